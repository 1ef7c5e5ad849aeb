//! The grammar of the set-up round: placing a ship, and choosing ships from the attached designs.

use super::clause::Interpretation;
use super::objects::Objects;
use super::phrase::{measure, name};
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use super::write::exact;
use crate::model::{Clause, Course, FleetChange, Heading, Order, Placement, Point};

pub const HINT: &str = "place a ship with \"NAME: deploy at 12,40 course 2 speed 5\", and choose ships with \"take 3 NAME\"";

pub fn write(Placement { at, course, speed }: &Placement) -> String {
    let course = course.map(|course| format!(" course {course}"));
    let speed = speed.map(|speed| format!(" speed {speed}"));
    format!(
        "deploy at {}{}{}",
        exact(*at),
        course.unwrap_or_default(),
        speed.unwrap_or_default()
    )
}

/// What follows `deploy`: `at 12,40 course 2 speed 5`, perhaps with the ship's name first.
pub fn deploy(words: Words, objects: &Objects) -> Option<Interpretation> {
    let order = |words| Some(Clause::Order(Order::Deploy(placement(words)?)));
    if let Some(order) = order(words) {
        return Some(Interpretation::of(order));
    }
    let (ship, order) =
        (1..words.len()).find_map(|at| Some((words.before(at), order(words.from(at))?)))?;
    let ship = name(ship.skip(Term::Determiner).text());
    objects
        .names
        .commanded(&ship)
        .is_known()
        .then(|| Interpretation {
            clauses: vec![Clause::Heading(Heading::of(&ship)), order],
            ..Interpretation::default()
        })
}

/// In the set-up round, a place needs no verb.
pub fn without_verb(words: Words, objects: &Objects) -> Option<Interpretation> {
    let placement = placement(words).filter(|_| objects.names.is_setting_up())?;
    Some(Interpretation::order(Order::Deploy(placement)))
}

fn placement(words: Words) -> Option<Placement> {
    let is_mark = |word: &str| {
        matches!(
            word,
            "(" | ")" | "," | ":" | "=" | "and" | "at" | "on" | "with" | "to" | "@"
        )
    };
    let mut rest = words.iter().filter(|word| !is_mark(word));
    let (mut coordinates, mut course, mut speed) = (Vec::new(), None, None);
    while let Some(word) = rest.next() {
        let tokens = Tokens::of(word);
        let mut number = || Tokens::of(rest.next()?).words().number();
        if tokens.words().is(Term::Course) || word == "facing" {
            course
                .replace(Course::new(number()?.into())?)
                .is_none()
                .then_some(())?;
        } else if tokens.words().is(Term::Speed) {
            speed.replace(number()?).is_none().then_some(())?;
        } else if !matches!(word, "position" | "location") {
            coordinates.push(measure(word)?);
        }
    }
    let [x, y] = coordinates[..] else { return None };
    Some(Placement {
        at: Point::new(x, y),
        course,
        speed,
    })
}

/// A line that changes the writer's fleet. Its names may be new, so it is read without knowing any.
pub fn fleet_change(text: &str) -> Option<Clause> {
    let tokens = Tokens::of(text.trim_end_matches(['.', ' ']));
    let words = tokens.words();
    let under_name = || {
        let (heading, rest) = words.split(Term::Colon)?;
        change(rest, Some(heading.text()).filter(|it| !it.is_empty()))
    };
    change(words, None)
        .or_else(under_name)
        .map(Clause::FleetChange)
}

/// `heading` is the ship or design that the line starts with, if it starts with one.
fn change(words: Words, heading: Option<&str>) -> Option<FleetChange> {
    /// More words than this are no name.
    const LONGEST_NAME: usize = 5;
    let words = words.skip(Term::Lead);
    let subject = |words: Words| match (words.skip(Term::Determiner).text(), heading) {
        ("", heading) => heading.map(name),
        (text, None) if words.len() <= LONGEST_NAME && !words.has(Term::Colon) => Some(name(text)),
        _ => None,
    };
    if let Some(rest) = words.strip(Term::Rename) {
        let (old, new) = rest.split(Term::NewName).unwrap_or((rest.before(0), rest));
        return Some(FleetChange::Rename {
            old: subject(old)?,
            new: name(new.text()),
        });
    } else if let Some(rest) = words.strip(Term::LeaveOut) {
        if rest.is(Term::All) {
            return Some(FleetChange::Drop("all".to_owned()));
        }
        // `drop me a line` is chat.
        return subject(rest)
            .filter(|_| !matches!(rest.first(), "me" | "us"))
            .map(FleetChange::Drop);
    }
    let rest = words.skip(Term::Take);
    let (wanted, names) = rest.split(Term::Named).unwrap_or((rest, rest.before(0)));
    let (count, design) = counted(
        wanted.skip_end(Term::Separator),
        words.starts_with(Term::Take),
    )?;
    Some(FleetChange::Take {
        design: subject(design)?,
        count,
        names: list(names.skip(Term::Colon)),
    })
}

/// `3 x Heron`, `3x Heron` or `Heron x3`. After a verb, `3 Heron`, `3 of the Heron` and `no Heron` too.
fn counted(words: Words<'_>, has_verb: bool) -> Option<(u32, Words<'_>)> {
    const TIMES: [char; 2] = ['x', '\u{d7}'];
    let (first, rest) = (words.before(1), words.from(1));
    let is_times = |word: &str| word.chars().count() == 1 && word.starts_with(TIMES);
    let number = first
        .number()
        .or(matches!(first.first(), "no" | "none").then_some(0));
    if let Some(count) = first
        .first()
        .strip_suffix(TIMES)
        .and_then(|digits| digits.parse().ok())
    {
        return Some((count, rest));
    } else if let Some(count) = number.filter(|_| has_verb || is_times(rest.first())) {
        return Some((
            count,
            rest.from(usize::from(is_times(rest.first()) || rest.first() == "of")),
        ));
    }
    let (before, last) = (words.before(words.len().checked_sub(1)?), words.last());
    match last.strip_prefix(TIMES) {
        Some(digits) => Some((digits.parse().ok()?, before)),
        None if is_times(before.last()) => {
            Some((last.parse().ok()?, before.before(before.len() - 1)))
        }
        None => None,
    }
}

/// `A, B and C`. Only the last `and` parts two names, so that one can be Bread and Butter.
fn list(words: Words) -> Vec<String> {
    let mut names: Vec<&str> = words.text().split(',').map(str::trim).collect();
    if let Some(last) = names.pop() {
        let parted = last
            .rsplit_once(" and ")
            .filter(|_| !last.starts_with('"') || last.matches('"').count() > 2);
        match (last.strip_prefix("and "), parted) {
            (Some(last), _) => names.push(last),
            (None, Some((one, other))) => names.extend([one, other]),
            (None, None) => names.push(last),
        }
    }
    names
        .into_iter()
        .map(name)
        .filter(|name| !name.is_empty())
        .collect()
}
