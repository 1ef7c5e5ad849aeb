//! Working out a formula from the catalogue.

use super::beam::{BeamDice, Score};
use super::capacitor;
use super::defences::Defences;
use super::dice::DiceStream;
use super::sensors::needle_range;
use crate::model::{EDGE, FormulaError, Unit, limits};
use crate::rulebook::{
    Ability, CatalogueEntry, Edition, Formula, Function, Operator, Options, Property, Variable,
};

/// Stops nested `sum`s that roll no dice from running for ever.
const MOST_REPEATS: usize = 100_000;

/// What a formula's variables stand for in one shot.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub firer: &'a Unit,
    pub target: &'a Unit,
    pub edition: &'a Edition,
    pub range: f64,
    pub class: i64,
    /// The charge that this weapon can draw on.
    pub charge: u32,
    /// The to-hit die.
    pub roll: i64,
    /// Added to the die to hit.
    pub to_hit: i64,
    pub beam_dice: BeamDice,
    /// The target's, that bear on this shot.
    pub defences: &'a [&'a CatalogueEntry],
    /// The kills that point defence has scored on the attacker.
    pub shot_down: u32,
    /// How many of the attacking squadron's fighters roll.
    pub fighters: u32,
    /// How far the firer's sensors let a needle pick a system.
    pub needle_range: i64,
}

/// The value of a formula that rolls no dice, such as a price.
pub fn without_dice(
    formula: &Formula,
    variables: &dyn Fn(&Variable) -> i64,
) -> Result<i64, FormulaError> {
    let mut evaluator = Evaluator {
        variables,
        beam_dice: BeamDice::default(),
        stream: &mut DiceStream::practice(),
        repeats: 0,
    };
    Ok(evaluator.value(formula)?.total)
}

/// A keyword of an entry that depends on its class and a range alone.
pub fn by_class(entry: &CatalogueEntry, keyword: &Option<Formula>, range: f64) -> Option<i64> {
    let variables = |variable: &Variable| match variable {
        Variable::Range => (range - EDGE).ceil() as i64,
        _ => entry.index,
    };
    without_dice(keyword.as_ref()?, &variables).ok()
}

/// An entry's range, when it is the same for every shot.
pub fn reach(entry: &CatalogueEntry) -> Option<f64> {
    entry
        .weapon
        .range
        .as_ref()
        .filter(|range| range.is_fixed())?;
    Some(by_class(entry, &entry.weapon.range, 0.0)? as f64)
}

/// The dice that an entry rolls as point defence, or the times that a gunboat fires it.
pub fn shots(entry: &CatalogueEntry) -> u32 {
    by_class(entry, &entry.weapon.shots, 0.0)
        .unwrap_or(1)
        .clamp(0, 100) as u32
}

impl<'a> Scope<'a> {
    /// A shot from where the two stand, at a target without defences.
    pub fn new(
        firer: &'a Unit,
        target: &'a Unit,
        entry: &CatalogueEntry,
        options: &Options,
    ) -> Self {
        let modifier = firer
            .ship()
            .map_or(0, |ship| ship.state.this_turn.modifiers.to_hit);
        Self {
            firer,
            target,
            edition: options.edition,
            range: firer.position().distance(target.position()),
            class: entry.index,
            charge: 0,
            roll: 0,
            to_hit: modifier,
            beam_dice: BeamDice {
                modifier,
                rerolls: options.rerolls_sixes() && !entry.has(Ability::NoRerolls),
                ..BeamDice::default()
            },
            defences: &[],
            shot_down: 0,
            fighters: firer.squadron().map_or(0, |group| group.fighters),
            needle_range: firer.ship().map_or(0, needle_range),
        }
    }

    pub fn defences(&self) -> Defences<'a> {
        Defences {
            entries: self.defences,
            range: self.variable(&Variable::Range),
        }
    }

    pub fn number(&self, formula: &Formula, stream: &mut DiceStream) -> Result<i64, FormulaError> {
        Ok(self.score(formula, stream)?.total)
    }

    /// The value of a keyword that an entry may lack.
    pub fn keyword(
        &self,
        formula: &Option<Formula>,
        stream: &mut DiceStream,
    ) -> Result<Option<i64>, FormulaError> {
        formula
            .as_ref()
            .map(|formula| self.number(formula, stream))
            .transpose()
    }

    /// A formula's value, and the share of it that came from re-rolled beam dice.
    pub fn score(&self, formula: &Formula, stream: &mut DiceStream) -> Result<Score, FormulaError> {
        let mut evaluator = Evaluator {
            variables: &|variable| self.variable(variable),
            beam_dice: self.beam_dice,
            stream,
            repeats: 0,
        };
        evaluator.value(formula)
    }

    pub fn variable(&self, variable: &Variable) -> i64 {
        match variable {
            Variable::Range => (self.range - EDGE).ceil() as i64,
            Variable::Class => self.class,
            Variable::Roll => self.roll,
            Variable::Firer(Property::Charge) => self.charge.into(),
            Variable::Target(Property::Screens) => self.beam_dice.screen_level().into(),
            Variable::Firer(property) => self.property(self.firer, property),
            Variable::Target(property) => self.property(self.target, property),
            Variable::FightersLeft => self.fighters.into(),
            Variable::NeedleRange => self.needle_range,
            Variable::ShotDown => self.shot_down.into(),
            // The rest belong to prices and defences, or are counted as the dice fall.
            _ => 0,
        }
    }

    fn property(&self, unit: &Unit, property: &Property) -> i64 {
        let Some(ship) = unit.ship() else { return 0 };
        match property {
            Property::Mass => ship.mass.unwrap_or(0).into(),
            Property::Hull => ship.hull.as_ref().map_or(0, |hull| hull.left().into()),
            Property::Thrust => ship.thrust().unwrap_or(0).into(),
            Property::Velocity => unit.motion.velocity as i64,
            Property::Screens => super::protection::screen_level(ship, self.edition).into(),
            Property::Charge => ship
                .indexes()
                .map(|store| i64::from(capacitor::charge(ship, store)))
                .sum(),
            Property::Stat(name) => ship.stats.get(name).copied().unwrap_or(0),
        }
    }
}

struct Evaluator<'a, 'dice> {
    variables: &'a dyn Fn(&Variable) -> i64,
    beam_dice: BeamDice,
    stream: &'a mut DiceStream<'dice>,
    repeats: usize,
}

impl Evaluator<'_, '_> {
    fn value(&mut self, formula: &Formula) -> Result<Score, FormulaError> {
        match formula {
            Formula::Number(number) => Ok(Score::plain(*number)),
            Formula::Dice(dice) => {
                let dice = self.allow(i64::from(*dice))?;
                Ok(Score::plain(self.stream.sum(dice)))
            }
            Formula::Variable(Variable::SixesRolled) => Ok(Score::plain(
                self.stream.rolled.iter().filter(|&&die| die == 6).count() as i64,
            )),
            Formula::Variable(variable) => Ok(Score::plain((self.variables)(variable))),
            Formula::Negative(inner) => {
                operate(Score::plain(0), Operator::Subtract, self.value(inner)?)
            }
            Formula::Chain(first, rest) => {
                let first = self.value(first)?;
                rest.iter().try_fold(first, |left, (operator, right)| {
                    operate(left, *operator, self.value(right)?)
                })
            }
            Formula::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Formula]) -> Result<Score, FormulaError> {
        let first = self.value(&arguments[0])?;
        match function {
            Function::Min | Function::Max => arguments[1..].iter().try_fold(first, |best, next| {
                let next = self.value(next)?;
                let is_better = (next.total < best.total) == (function == Function::Min);
                Ok(if is_better { next } else { best })
            }),
            Function::If => self.value(&arguments[if first.total != 0 { 1 } else { 2 }]),
            Function::Band => {
                let range = (self.variables)(&Variable::Range);
                operate(
                    Score::plain((range - 1).max(0)),
                    Operator::Divide,
                    Score::plain(first.total),
                )
            }
            Function::Beam | Function::Unscreened => {
                let mut beam_dice = self.beam_dice;
                if function == Function::Unscreened {
                    (beam_dice.screens, beam_dice.extra_screen) = (0, false);
                }
                let dice = self.allow(first.total)?;
                Ok(beam_dice.roll(dice, self.stream))
            }
            Function::Plasma => {
                let dice = self.allow(first.total)?;
                Ok(self.beam_dice.roll_plasma(dice, self.stream))
            }
            Function::Digit => {
                let place = u32::try_from(self.value(&arguments[1])?.total).ok();
                let unit = place.and_then(|place| 10_i64.checked_pow(place));
                Ok(Score::plain(unit.map_or(0, |unit| first.total / unit % 10)))
            }
            Function::Face => {
                let most = arguments
                    .get(1)
                    .map_or(Ok(Score::plain(6)), |it| self.value(it))?;
                let dice = self.allow(1)?;
                let face = self.stream.sum(dice);
                Ok(Score::plain(
                    face * i64::from((first.total..=most.total).contains(&face)),
                ))
            }
            Function::Power => {
                let exponent = u32::try_from(self.value(&arguments[1])?.total).ok();
                let power = exponent.map_or(Some(0), |exponent| first.total.checked_pow(exponent));
                power.map(Score::plain).ok_or(FormulaError::Overflow)
            }
            Function::Sum => (0..first.total).try_fold(Score::plain(0), |sum, _| {
                self.repeats += 1;
                if self.repeats > MOST_REPEATS {
                    return Err(FormulaError::TooManyDice);
                }
                operate(sum, Operator::Add, self.value(&arguments[1])?)
            }),
        }
    }

    /// The number of dice to roll, if one shot may have that many more.
    fn allow(&self, dice: i64) -> Result<u32, FormulaError> {
        // The stream may hold a to-hit die too, which is not the formula's.
        let rolled = self.stream.rolled.len().saturating_sub(1);
        if dice > limits::FORMULA_DICE.saturating_sub(rolled) as i64 {
            return Err(FormulaError::TooManyDice);
        }
        Ok(dice.max(0) as u32)
    }
}

/// The piercing share follows the arithmetic, so `2 * beam(1)` doubles both.
fn operate(left: Score, operator: Operator, right: Score) -> Result<Score, FormulaError> {
    let (a, b) = (left.total, right.total);
    // Each closure is given the same part of the left side and of the right.
    let each = |work: &dyn Fn(i64, i64) -> Option<i64>| {
        let mut score = Score::plain(work(a, b).ok_or(FormulaError::Overflow)?);
        if left.piercing[0] != 0 || right.piercing[0] != 0 {
            for (depth, part) in score.piercing.iter_mut().enumerate() {
                *part = work(left.piercing[depth], right.piercing[depth])
                    .ok_or(FormulaError::Overflow)?;
            }
        }
        Ok(score)
    };
    let test = |holds: bool| Ok(Score::plain(holds.into()));
    match operator {
        Operator::Add => each(&i64::checked_add),
        Operator::Subtract => each(&i64::checked_sub),
        Operator::Multiply if left.piercing[0] != 0 => each(&|part, _| part.checked_mul(b)),
        Operator::Multiply => each(&|_, part| a.checked_mul(part)),
        Operator::Divide if b == 0 => Err(FormulaError::DivisionByZero),
        Operator::Divide => each(&|part, _| part.checked_div(b)),
        Operator::Less => test(a < b),
        Operator::AtMost => test(a <= b),
        Operator::Greater => test(a > b),
        Operator::AtLeast => test(a >= b),
        Operator::Equal => test(a == b),
        Operator::Unequal => test(a != b),
    }
}
