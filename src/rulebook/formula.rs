//! The formulas of the catalogue.

/// Whole-number arithmetic with dice. It is never deeper than [`crate::model::limits::FORMULA_DEPTH`].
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
    /// Whether it is arithmetic on numbers and `class` alone.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Number(_) | Self::Variable(Variable::Class) => true,
            Self::Chain(first, rest) => {
                first.is_fixed() && rest.iter().all(|(_, next)| next.is_fixed())
            }
            Self::Dice(_) | Self::Variable(_) | Self::Negative(_) | Self::Call(..) => false,
        }
    }

    /// Whether it, or any part of it, passes a test.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Number(_) | Self::Dice(_) | Self::Variable(_) => false,
                Self::Negative(inner) => inner.any(test),
                Self::Chain(first, rest) => first.any(test) || rest.iter().any(|it| it.1.any(test)),
                Self::Call(_, arguments) => arguments.iter().any(|it| it.any(test)),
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
    /// `face(n)`: the face of a die that shows n or more, and otherwise 0.
    Face,
    /// `power(x, n)`.
    Power,
    /// `plasma(n)`: n dice, each doing its face less 2 and the screen level.
    Plasma,
}

impl Function {
    pub fn arguments(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Min | Self::Max => 2..=usize::MAX,
            Self::If => 3..=3,
            Self::Band | Self::Beam | Self::Unscreened | Self::Plasma => 1..=1,
            Self::Face => 1..=2,
            Self::Digit | Self::Sum | Self::Power => 2..=2,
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
    /// The strength of an attacking squadron.
    FightersLeft,
    /// The kills that point defence has scored on an attacking salvo.
    ShotDown,
    /// How many natural sixes the shot has rolled so far.
    SixesRolled,
    /// How far the firer's sensors let a needle pick a system.
    NeedleRange,
    /// In a price: the ship's hull and armour boxes.
    Boxes,
    /// In a price: the mass of the weapons in a turret.
    Carried,
    /// In a price: how many advanced fire controls the ship has.
    AdvancedControls,
    /// In a price: how many launch tubes the ship has.
    Tubes,
    /// In a defence: the damage of the hit.
    Damage,
    /// In a price: the arcs that the mount covers.
    Arcs,
    /// In a price: a screen's level, or the rounds that a system holds.
    Stock,
    /// In `points`: what `mass` came to.
    SystemMass,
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
