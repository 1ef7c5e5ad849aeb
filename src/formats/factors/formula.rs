//! Formulas, and amounts of damage.

use super::span::{RowError, Span};
use crate::formats::excerpt;
use crate::model::limits::{FORMULA_DEPTH, FORMULA_DICE};
use crate::model::words::nearest;
use crate::rulebook::{DamageKind, DamageTerm, Formula, Function, Operator, Property, Variable};

/// From the loosest binding to the tightest, as in C. A mark comes before any that it starts with.
const PRECEDENCE: [&[(&str, Operator)]; 4] = [
    &[("==", Operator::Equal), ("!=", Operator::Unequal)],
    &[
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];

/// Each with an example of its use.
const FUNCTIONS: [(&str, Function, &str); 11] = [
    ("min", Function::Min, "min(d6, 4)"),
    ("max", Function::Max, "max(0, d6 - 2)"),
    ("if", Function::If, "if(range < 6, 2d6, d6)"),
    ("band", Function::Band, "band(12)"),
    ("beam", Function::Beam, "beam(3)"),
    ("unscreened", Function::Unscreened, "unscreened(3)"),
    ("digit", Function::Digit, "digit(heat, 0)"),
    ("sum", Function::Sum, "sum(3, d6 > 4)"),
    ("face", Function::Face, "face(4)"),
    ("plasma", Function::Plasma, "plasma(2)"),
    ("power", Function::Power, "power(2, class)"),
];

pub const VARIABLES: [&str; 9] = [
    "range", "class", "roll", "mass", "hull", "thrust", "velocity", "screens", "charge",
];

const KINDS: [(&str, &[DamageKind]); 8] = {
    use DamageKind::{Armour, Hull, Piercing, Plain, SemiPiercing};
    [
        ("none", &[Plain]),
        ("armour", &[Armour]),
        ("armor", &[Armour]),
        ("hull", &[Hull]),
        ("sap", &[SemiPiercing]),
        ("ap", &[Piercing]),
        ("perfect", &[Hull]),
        ("prismatic", &[Plain, Armour, Hull]),
    ]
};

/// Whether a formula could name a stat called this, which is in lower case.
pub fn is_stat_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !VARIABLES.contains(&name)
        && !name.starts_with("target_")
        && dice(name).is_none()
}

/// The variables of a formula that rolls no dice.
pub type Variables = &'static [(&'static str, Variable)];

pub const OF_PRICE: Variables = &[
    ("class", Variable::Class),
    ("arcs", Variable::Arcs),
    ("level", Variable::Stock),
    ("stock", Variable::Stock),
    ("ship_mass", Variable::Firer(Property::Mass)),
    ("thrust", Variable::Firer(Property::Thrust)),
    ("boxes", Variable::Boxes),
    ("carried", Variable::Carried),
    ("advanced_controls", Variable::AdvancedControls),
    ("tubes", Variable::Tubes),
    ("mass", Variable::SystemMass),
];
/// A system's mass cannot be worked out from itself.
pub const OF_MASS: Variables = OF_PRICE.split_last().unwrap().1;
pub const OF_CLASS: Variables = &[("class", Variable::Class)];
pub const OF_THRESHOLD: Variables = &[("ship_mass", Variable::Firer(Property::Mass))];
pub const OF_DEFENCE: Variables = &[
    ("class", Variable::Class),
    ("range", Variable::Range),
    ("damage", Variable::Damage),
];

/// Reads all of `text` as a formula that rolls no dice, and knows only these variables.
pub fn without_dice(text: Span, variables: Variables) -> Result<Formula, RowError> {
    let mut parser = Parser {
        rest: text,
        depth: 0,
        stats: &mut Vec::new(),
        only: Some(variables),
    };
    let formula = parser.chain(0)?;
    match parser.rest {
        _ if dice_in(&formula) > 0 => Err(text.error("this keyword rolls no dice")),
        rest if rest.is_empty() => Ok(formula),
        rest => Err(unexpected(rest, "an operator or a comma")),
    }
}

/// A stat that a formula names, and where.
pub type Mention<'a> = (String, Span<'a>);

/// Reads all of `text` as one formula.
pub fn formula<'a>(text: Span<'a>, stats: &mut Vec<Mention<'a>>) -> Result<Formula, RowError> {
    match leading_formula(text, stats)? {
        (formula, rest) if rest.is_empty() => Ok(formula),
        (_, rest) => Err(unexpected(rest, "an operator or a comma")),
    }
}

/// Reads `AMOUNT KINDS`, or several joined by `|`.
pub fn damage_terms<'a>(
    text: Span<'a>,
    stats: &mut Vec<Mention<'a>>,
) -> Result<Vec<DamageTerm>, RowError> {
    let mut rolled = 0_usize;
    let spread = |part| {
        let (amount, rest) = leading_formula(part, stats)?;
        rolled = rolled.saturating_add(dice_in(&amount));
        within_dice_limit(rolled, part)?;
        let kinds = kinds(rest)?;
        Ok(DamageTerm { amount, kinds })
    };
    text.split(b'|').map(spread).collect()
}

fn kinds(text: Span) -> Result<Vec<DamageKind>, RowError> {
    if text.is_empty() {
        return Ok(vec![DamageKind::Plain]);
    }
    let mut kinds = Vec::new();
    for word in text.split(b',') {
        let named = |(name, _): &&(&str, _)| word.text.eq_ignore_ascii_case(name);
        let Some((_, shares)) = KINDS.iter().find(named) else {
            let error = unexpected(word, "an operator or a kind of damage");
            return Err(
                error.hint("the kinds are none, armour, hull, sap, ap, perfect and prismatic")
            );
        };
        kinds.extend(*shares);
    }
    Ok(kinds)
}

fn leading_formula<'a>(
    text: Span<'a>,
    stats: &mut Vec<Mention<'a>>,
) -> Result<(Formula, Span<'a>), RowError> {
    let mut parser = Parser {
        rest: text,
        depth: 0,
        stats,
        only: None,
    };
    let formula = parser.chain(0)?;
    within_dice_limit(dice_in(&formula), text)?;
    Ok((formula, parser.rest))
}

fn within_dice_limit(dice: usize, at: Span) -> Result<(), RowError> {
    if dice > FORMULA_DICE {
        return Err(at.error(format!("this is past the limit of {FORMULA_DICE} dice")));
    }
    Ok(())
}

/// The dice that can be counted without firing. The rest are counted as they are rolled.
fn dice_in(formula: &Formula) -> usize {
    let times = |count: &Formula| match count {
        Formula::Number(count) => usize::try_from(*count).unwrap_or(usize::MAX),
        _ => 1,
    };
    match formula {
        Formula::Number(_) | Formula::Variable(_) => 0,
        Formula::Dice(count) => *count as usize,
        Formula::Negative(inner) => dice_in(inner),
        Formula::Chain(first, rest) => {
            let others = rest.iter().map(|(_, operand)| dice_in(operand));
            others.fold(dice_in(first), usize::saturating_add)
        }
        Formula::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Beam | Function::Unscreened | Function::Plasma, [count]) => {
                times(count).max(dice_in(count))
            }
            (Function::Face, _) => arguments.iter().map(dice_in).fold(1, usize::saturating_add),
            (Function::Sum, [count, each]) => times(count).saturating_mul(dice_in(each)),
            (Function::If, [test, yes, no]) => {
                dice_in(test).saturating_add(dice_in(yes).max(dice_in(no)))
            }
            _ => arguments.iter().map(dice_in).fold(0, usize::saturating_add),
        },
    }
}

fn unexpected(found: Span, expected: &str) -> RowError {
    let error = found.error(match found.text {
        "" => format!("expected {expected}, but found nothing more"),
        text => format!("expected {expected}, but found `{}`", excerpt(text)),
    });
    match found.text.chars().next() {
        Some('.') => error.hint("formulas use whole numbers: write 1.5 * x as 3 * x / 2"),
        Some('=') => error.hint("equality is written =="),
        _ => error,
    }
}

/// The count and the sides of `2d6` or `d6`.
fn dice(word: &str) -> Option<(&str, &str)> {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = word.split_once('d');
    parts.filter(|(count, sides)| digits(count) && digits(sides) && !sides.is_empty())
}

struct Parser<'a, 's> {
    rest: Span<'a>,
    depth: usize,
    stats: &'s mut Vec<Mention<'a>>,
    /// None for the variables of a shot, and any stat.
    only: Option<Variables>,
}

impl<'a> Parser<'a, '_> {
    fn take(&mut self, mark: &str) -> bool {
        let after = self.rest.after(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn chain(&mut self, level: usize) -> Result<Formula, RowError> {
        let Some(operators) = PRECEDENCE.get(level) else {
            return self.operand();
        };
        let first = self.chain(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(mark, _)| self.take(mark)) {
            rest.push((operator, self.chain(level + 1)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            Formula::Chain(Box::new(first), rest)
        })
    }

    fn deeper<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, RowError>,
    ) -> Result<T, RowError> {
        if self.depth == FORMULA_DEPTH {
            let message = format!("this is nested past the limit of {FORMULA_DEPTH} deep");
            return Err(self.rest.error(message));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    fn close(&mut self) -> Result<(), RowError> {
        if self.take(")") {
            Ok(())
        } else {
            Err(unexpected(self.rest, "an operator or `)`"))
        }
    }

    fn operand(&mut self) -> Result<Formula, RowError> {
        if self.take("-") {
            return Ok(Formula::Negative(Box::new(self.deeper(Self::operand)?)));
        }
        if self.take("+") {
            return self.deeper(Self::operand);
        }
        if self.take("(") {
            let inner = self.deeper(|parser| parser.chain(0))?;
            return self.close().map(|()| inner);
        }
        let (word, rest) = self.rest.word();
        if word.is_empty() {
            return Err(unexpected(rest, "a number, a die, a name or `(`"));
        }
        self.rest = rest;
        let name = word.text.to_lowercase();
        if name.starts_with(|c: char| c.is_ascii_digit()) || dice(&name).is_some() {
            amount(&name, word)
        } else if self.take("(") {
            self.call(&name, word)
        } else {
            self.variable(&name, word).map(Formula::Variable)
        }
    }

    fn call(&mut self, name: &str, word: Span) -> Result<Formula, RowError> {
        let Some(&(_, function, example)) = FUNCTIONS.iter().find(|known| known.0 == name) else {
            let names = FUNCTIONS.map(|known| known.0);
            let error = word.error(format!("there is no function `{}`", excerpt(name)));
            return Err(error.hint(match nearest(name, names) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the functions are {}", names.join(", ")),
            }));
        };
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.take(",") {
            arguments.push(self.deeper(|parser| parser.chain(0))?);
        }
        self.close()?;
        if !function.arguments().contains(&arguments.len()) {
            let (given, needed) = (arguments.len(), *function.arguments().start());
            let error = word.error(format!(
                "`{name}` needs {needed} in its brackets, not {given}"
            ));
            return Err(error.hint(format!("for example, {example}")));
        }
        Ok(Formula::Call(function, arguments))
    }

    fn variable(&mut self, name: &str, word: Span<'a>) -> Result<Variable, RowError> {
        if let Some(variables) = self.only {
            let found = variables.iter().find(|(known, _)| *known == name);
            return found.map(|(_, variable)| variable.clone()).ok_or_else(|| {
                let names: Vec<&str> = variables.iter().map(|(name, _)| *name).collect();
                let error = word.error(format!("`{}` is not a variable here", excerpt(name)));
                error.hint(format!("this keyword knows {}", names.join(", ")))
            });
        }
        let mut property = |name: &str| match name {
            "mass" => Property::Mass,
            "hull" => Property::Hull,
            "thrust" => Property::Thrust,
            "velocity" => Property::Velocity,
            "screens" => Property::Screens,
            "charge" => Property::Charge,
            stat => {
                self.stats.push((stat.to_owned(), word));
                Property::Stat(stat.to_owned())
            }
        };
        Ok(match (name, name.strip_prefix("target_")) {
            ("fighters_left", _) => Variable::FightersLeft,
            ("sixes_rolled", _) => Variable::SixesRolled,
            ("needle_range", _) => Variable::NeedleRange,
            ("shot_down", _) => Variable::ShotDown,
            ("range", _) => Variable::Range,
            ("class", _) => Variable::Class,
            ("roll", _) => Variable::Roll,
            (_, Some(name)) => Variable::Target(property(name)),
            (_, None) => Variable::Firer(property(name)),
        })
    }
}

/// A number or some dice.
fn amount(text: &str, word: Span) -> Result<Formula, RowError> {
    match dice(text) {
        Some(("", "6")) => Ok(Formula::Dice(1)),
        Some((count, "6")) => Ok(Formula::Dice(count.parse().unwrap_or(u32::MAX))),
        Some(_) => Err(word.error("dice have six sides: write d6, 2d6 and so on")),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            let past = |_| word.error(format!("this number is past the limit of {}", i64::MAX));
            text.parse().map(Formula::Number).map_err(past)
        }
        None => Err(unexpected(word, "a number or dice").hint("multiplying needs a *")),
    }
}
