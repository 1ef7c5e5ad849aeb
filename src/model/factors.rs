//! The weapons table. Every direct-fire weapon is a row of it.

use super::Size;
use super::words::fold;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Factors {
    rows: Vec<Weapon>,
    by_name: BTreeMap<String, usize>,
}

impl Factors {
    /// Adds a row, or replaces the one with its category and index.
    pub fn insert(&mut self, weapon: Weapon) {
        let same = |row: &Weapon| row.category == weapon.category && row.index == weapon.index;
        let place = self.rows.iter().position(same).unwrap_or(self.rows.len());
        // A replaced row's names keep pointing here, so ships that carry it stay armed.
        for name in weapon.aliases.iter().chain([&weapon.name]) {
            self.by_name.insert(fold(name), place);
        }
        match self.rows.get_mut(place) {
            Some(row) => *row = weapon,
            None => self.rows.push(weapon),
        }
    }

    /// The row with this name or alias, however it is spelt.
    pub fn find(&self, name: &str) -> Option<&Weapon> {
        self.by_name.get(&fold(name)).map(|&row| &self.rows[row])
    }

    pub fn rows(&self) -> &[Weapon] {
        &self.rows
    }
}

/// One row of the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    /// In lower case.
    pub category: String,
    pub index: i64,
    pub name: String,
    pub aliases: Vec<String>,
    pub damage: Vec<DamageTerm>,
    pub to_self: Vec<DamageTerm>,
    /// None for no limit.
    pub range: Option<Formula>,
    /// `hit`: the lowest die that hits. None for no roll.
    pub hit: Option<Formula>,
    pub once: bool,
    /// Gained by a shot, or spent when negative.
    pub charge: Option<Formula>,
    /// `aoe`: the most ships hit, the target included.
    pub aoe: Option<Formula>,
    /// How near to the target they must be.
    pub blast: Option<Formula>,
    /// Turns adrift.
    pub stun: Option<Formula>,
    /// `att`: added to the target's to-hit dice next turn.
    pub att: Option<Formula>,
    /// `def`: added to the target's screen level next turn.
    pub def: Option<Formula>,
    pub only: Vec<Size>,
    pub not: Vec<Size>,
    /// `stat NAME`: added to the firer's stat after the shot. Names are in lower case.
    pub stats: Vec<(String, Formula)>,
    pub custom: bool,
    /// `needle`: the lowest to-hit die that destroys the system aimed at.
    pub needle: Option<Formula>,
    /// `own_control`: needs a fire control that serves only weapons of this row.
    pub own_control: bool,
    /// `flak`: may give up its shot to fire at fighters and missiles.
    pub flak: bool,
    /// `turret`: without listed arcs it bears all round, and not just forward.
    pub turret: bool,
    /// `cone`: fires only within this many degrees, centred on its arc.
    pub cone: Option<Formula>,
    /// `recharge`: what its own capacitor gains each turn, in place of a die.
    pub recharge: Option<Formula>,
    /// `volatile`: a failed threshold roll falls on its capacitor, which may explode.
    pub volatile: bool,
}

impl Weapon {
    /// Whether it rolls beam dice, which screens weaken.
    pub fn is_screened(&self) -> bool {
        self.damage
            .iter()
            .any(|spread| spread.amount.calls(Function::Beam))
    }
}

/// An amount of damage, shared equally among its kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageTerm {
    pub amount: Formula,
    /// Never empty. The first takes the odd point.
    pub kinds: Vec<DamageKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    /// `none`: armour, then hull.
    Plain,
    Armour,
    /// `hull` or `perfect`: past armour.
    Hull,
}

/// Whole-number arithmetic with dice. It is never deeper than [`super::limits::FORMULA_DEPTH`].
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(i64),
    /// The sum of this many dice.
    Dice(u32),
    Variable(Variable),
    Negative(Box<Self>),
    /// The first operand, then operators of equal precedence, applied from left to right.
    Chain(Box<Self>, Vec<(Operator, Self)>),
    /// With as many arguments as [`Function::arguments`] allows.
    Call(Function, Vec<Self>),
}

impl Formula {
    pub fn calls(&self, wanted: Function) -> bool {
        match self {
            Self::Number(_) | Self::Dice(_) | Self::Variable(_) => false,
            Self::Negative(inner) => inner.calls(wanted),
            Self::Chain(first, rest) => {
                first.calls(wanted) || rest.iter().any(|(_, next)| next.calls(wanted))
            }
            Self::Call(function, arguments) => {
                *function == wanted || arguments.iter().any(|argument| argument.calls(wanted))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    /// `if(test, then, else)`, which rolls only the branch taken.
    If,
    Band,
    Beam,
    Unscreened,
    /// `digit(x, place)`, where the units are place 0.
    Digit,
    /// `sum(n, formula)`: the formula worked out afresh n times.
    Sum,
}

impl Function {
    pub fn arguments(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Min | Self::Max => 2..=usize::MAX,
            Self::If => 3..=3,
            Self::Band | Self::Beam | Self::Unscreened => 1..=1,
            Self::Digit | Self::Sum => 2..=2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    /// Rounded up to a whole number.
    Range,
    Class,
    /// `roll`: the to-hit die, or 0 when there was none.
    Roll,
    Firer(Property),
    Target(Property),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    Mass,
    Hull,
    Thrust,
    Velocity,
    Screens,
    Charge,
    /// In lower case.
    Stat(String),
}
