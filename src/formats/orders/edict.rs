//! The orders that only the GM may give.

use super::Writer;
use super::phrase::{after_word, first_word, measure, name, point};
use crate::formats::{number, report, whole_number};
use crate::model::limits::LARGEST;
use crate::model::{Award, Clause, Course, Edict, Setting, Side};
use crate::rulebook::Rulebook;

const VERBS: &[(&str, &str)] = &[
    (
        "set",
        "set FIELD VALUE, where FIELD is name, class, side, position, x, y, heading, facing, \
         velocity, mass, thrust, hull, armour, points, charge, salvos, mines, fighters, \
         endurance, radius, arrival or stat NAME",
    ),
    ("damage", "damage 3"),
    ("destroy", "destroy SYSTEM"),
    ("restore", "restore SYSTEM"),
    ("fit", "fit B-Battery (F/S)"),
    ("remove", "remove"),
    ("add", "add FILE"),
    ("after", "after damage 3"),
    ("award", "award 50 to SIDE, or award 50 to SIDE for REASON"),
    ("end", "end game, or end game winner SIDE"),
];

/// How to write the order that starts with this word.
pub fn example(verb: &str) -> Option<&'static str> {
    let found = VERBS.iter().find(|(known, _)| *known == verb);
    found.map(|(_, example)| *example)
}

/// An order of the GM's that ends in a name or a place, in which brackets and marks are not grammar.
pub fn with_free_text(text: &str, writer: &Writer) -> Option<Clause> {
    use Setting::{Class, Name, Position};
    if !writer.names.is_gm() {
        return None;
    }
    let clause = read(text.trim_end_matches(['.', ',', ' ']), writer.book)?;
    let Clause::Edict { edict, .. } = &clause else {
        return None;
    };
    let is_free = matches!(
        edict,
        Edict::Set(Name(_) | Class(_) | Setting::Side(_) | Position(_))
            | Edict::Add { .. }
            | Edict::Award(_)
            | Edict::End(_)
    );
    is_free.then_some(clause)
}

pub fn read(text: &str, book: &Rulebook) -> Option<Clause> {
    let later = after_word(text, "after");
    let (verb, rest) = first_word(later.unwrap_or(text));
    let object = || Some(name(rest)).filter(|name| !name.is_empty());
    let edict = match verb.as_str() {
        "set" => Edict::Set(setting(rest)?),
        "damage" => {
            Edict::Damage(whole_number(rest).filter(|points| points.abs() <= LARGEST.into())?)
        }
        "destroy" => Edict::Destroy(object()?),
        "restore" => Edict::Restore(object()?),
        "fit" => Edict::Fit(report::system(rest, book)?),
        "remove" if rest.is_empty() => Edict::Remove,
        "add" => Edict::Add {
            file: object()?,
            records: Vec::new(),
        },
        "award" => Edict::Award(award(rest)?),
        "end" => Edict::End(winner(after_word(rest, "game")?)?),
        _ => return None,
    };
    Some(Clause::Edict {
        after: later.is_some(),
        edict,
    })
}

/// `50 points to blue for the rescue`, or `blue 50`.
fn award(text: &str) -> Option<Award> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is = |word: &&str, list: &[&str]| list.iter().any(|it| word.eq_ignore_ascii_case(it));
    let end = words
        .iter()
        .position(|word| is(word, &["for"]))
        .unwrap_or(words.len());
    let mut side = words[..end].to_vec();
    side.retain(|word| {
        !is(
            word,
            &["to", "victory", "points", "point", "pts", "vp", "vps"],
        )
    });
    let at = side.iter().position(|word| whole_number(word).is_some())?;
    let points = whole_number(side.remove(at)).filter(|points| points.abs() <= LARGEST.into())?;
    (!side.is_empty()).then(|| Award {
        side: Side::new(&name(&side.join(" "))),
        points,
        reason: words.get(end + 1..).unwrap_or_default().join(" "),
    })
}

fn winner(text: &str) -> Option<Option<Side>> {
    if text.is_empty() {
        return Some(None);
    }
    let side = after_word(text, "winner").filter(|side| !side.is_empty())?;
    Some(Some(Side::new(&name(side))))
}

fn setting(text: &str) -> Option<Setting> {
    let (field, value) = first_word(text);
    let value = after_word(value, "to")
        .or(after_word(value, "="))
        .unwrap_or(value);
    let words = || Some(name(value)).filter(|name| !name.is_empty());
    let length = || measure(value).filter(|length| (0.0..=f64::from(LARGEST)).contains(length));
    Some(match field.as_str() {
        "name" => Setting::Name(words()?),
        "class" => Setting::Class(words()?),
        "side" => Setting::Side(Side::new(&words()?)),
        "position" | "location" => Setting::Position(point(value)?),
        "x" => Setting::X(measure(value)?),
        "y" => Setting::Y(measure(value)?),
        "heading" | "course" => {
            Setting::Heading(number(value).filter(|points| (0.0..=12.0).contains(points))?)
        }
        "facing" => Setting::Facing(Course::new(whole_number(value)?)?),
        "velocity" | "speed" => Setting::Velocity(length()?),
        "radius" => Setting::Radius(length()?),
        "mass" => Setting::Mass(count(value)?),
        "thrust" => Setting::Thrust(count(value)?),
        "hull" => Setting::Hull(count(value)?),
        "armour" | "armor" => Setting::Armour(count(value)?),
        "points" => Setting::Points(count(value)?),
        "salvos" => Setting::Salvos(count(value)?),
        "mines" => Setting::Mines(count(value)?),
        "fighters" => Setting::Fighters(count(value)?),
        "endurance" => Setting::Endurance(count(value)?),
        "arrival" | "arrives" => Setting::Arrival(count(value)?),
        "charge" => match value.rsplit_once(' ') {
            Some((capacitor, charge)) => Setting::Charge(Some(name(capacitor)), count(charge)?),
            None => Setting::Charge(None, count(value)?),
        },
        "stat" => {
            let (stat, value) = first_word(value);
            Setting::Stat(stat, value.parse().ok()?)
        }
        _ => return None,
    })
}

fn count(text: &str) -> Option<u32> {
    let count = whole_number(text).filter(|count| (0..=i64::from(LARGEST)).contains(count))?;
    Some(count as u32)
}
