//! Working out a formula from the factors table.

use super::beam::{BeamDice, Score};
use super::capacitor;
use super::dice::DiceStream;
use crate::model::{
    EDGE, Formula, FormulaError, Function, Operator, Property, Ruleset, Unit, Variable, limits,
};

/// Stops nested `sum`s that roll no dice from running for ever.
const MOST_REPEATS: usize = 100_000;

/// What a formula's variables stand for in one shot.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub firer: &'a Unit,
    pub target: &'a Unit,
    pub ruleset: Ruleset,
    pub range: f64,
    pub class: i64,
    /// The charge that this weapon can draw on.
    pub charge: u32,
    /// The to-hit die.
    pub roll: i64,
    pub beam_dice: BeamDice,
}

impl Scope<'_> {
    pub fn number(&self, formula: &Formula, stream: &mut DiceStream) -> Result<i64, FormulaError> {
        Ok(self.score(formula, stream)?.total)
    }

    /// The value of a keyword that a row may lack.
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
        let mut working = Evaluator {
            scope: self,
            stream,
            repeats: 0,
        };
        working.value(formula)
    }

    fn variable(&self, variable: &Variable) -> i64 {
        match variable {
            Variable::Range => (self.range - EDGE).ceil() as i64,
            Variable::Class => self.class,
            Variable::Roll => self.roll,
            Variable::Firer(Property::Charge) => self.charge.into(),
            Variable::Target(Property::Screens) => self.beam_dice.screens.into(),
            Variable::Firer(property) => self.property(self.firer, property),
            Variable::Target(property) => self.property(self.target, property),
        }
    }

    fn property(&self, unit: &Unit, property: &Property) -> i64 {
        let Some(ship) = unit.ship() else { return 0 };
        match property {
            Property::Mass => ship.mass.unwrap_or(0).into(),
            Property::Hull => ship.hull.as_ref().map_or(0, |hull| hull.left().into()),
            Property::Thrust => ship.thrust().unwrap_or(0).into(),
            Property::Velocity => unit.motion.velocity as i64,
            Property::Screens => super::beam::screen_level(ship, 0, self.ruleset).into(),
            Property::Charge => {
                let stores = 0..ship.systems.len();
                stores
                    .map(|store| i64::from(capacitor::charge(ship, store)))
                    .sum()
            }
            Property::Stat(name) => ship.stats.get(name).copied().unwrap_or(0),
        }
    }
}

struct Evaluator<'a, 'dice> {
    scope: &'a Scope<'a>,
    stream: &'a mut DiceStream<'dice>,
    repeats: usize,
}

impl Evaluator<'_, '_> {
    fn value(&mut self, formula: &Formula) -> Result<Score, FormulaError> {
        match formula {
            Formula::Number(number) => Ok(plain(*number)),
            Formula::Dice(dice) => {
                let dice = self.allow(i64::from(*dice))?;
                Ok(plain(self.stream.sum(dice)))
            }
            Formula::Variable(variable) => Ok(plain(self.scope.variable(variable))),
            Formula::Negative(inner) => operate(plain(0), Operator::Subtract, self.value(inner)?),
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
                let range = self.scope.variable(&Variable::Range);
                operate(
                    plain((range - 1).max(0)),
                    Operator::Divide,
                    plain(first.total),
                )
            }
            Function::Beam | Function::Unscreened => {
                let mut beam_dice = self.scope.beam_dice;
                if function == Function::Unscreened {
                    beam_dice.screens = 0;
                }
                let dice = self.allow(first.total)?;
                Ok(beam_dice.roll(dice, self.stream))
            }
            Function::Digit => {
                let place = u32::try_from(self.value(&arguments[1])?.total).ok();
                let unit = place.and_then(|place| 10_i64.checked_pow(place));
                Ok(plain(unit.map_or(0, |unit| first.total / unit % 10)))
            }
            Function::Sum => (0..first.total).try_fold(plain(0), |sum, _| {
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
        // The cup may hold a to-hit die too, which is not the formula's.
        let rolled = self.stream.rolled.len().saturating_sub(1);
        if dice > limits::FORMULA_DICE.saturating_sub(rolled) as i64 {
            return Err(FormulaError::TooManyDice);
        }
        Ok(dice.max(0) as u32)
    }
}

fn plain(total: i64) -> Score {
    Score { total, piercing: 0 }
}

/// The piercing share follows the arithmetic, so `2 * beam(1)` doubles both.
fn operate(left: Score, operator: Operator, right: Score) -> Result<Score, FormulaError> {
    let (a, b) = (left.total, right.total);
    let (total, piercing) = match operator {
        Operator::Add => (a.checked_add(b), left.piercing.checked_add(right.piercing)),
        Operator::Subtract => (a.checked_sub(b), left.piercing.checked_sub(right.piercing)),
        Operator::Multiply if left.piercing != 0 => {
            (a.checked_mul(b), left.piercing.checked_mul(b))
        }
        Operator::Multiply => (a.checked_mul(b), a.checked_mul(right.piercing)),
        Operator::Divide if b == 0 => return Err(FormulaError::DivisionByZero),
        Operator::Divide => (a.checked_div(b), left.piercing.checked_div(b)),
        Operator::Less => return Ok(plain((a < b).into())),
        Operator::AtMost => return Ok(plain((a <= b).into())),
        Operator::Greater => return Ok(plain((a > b).into())),
        Operator::AtLeast => return Ok(plain((a >= b).into())),
        Operator::Equal => return Ok(plain((a == b).into())),
        Operator::Unequal => return Ok(plain((a != b).into())),
    };
    let (total, piercing) = total.zip(piercing).ok_or(FormulaError::Overflow)?;
    Ok(Score { total, piercing })
}
