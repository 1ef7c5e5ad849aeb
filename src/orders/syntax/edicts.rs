//! The orders that only the GM may give.

use super::cursor::Cursor;
use crate::formats::report;
use crate::model::limits::LARGEST;
use crate::model::{Award, Clause, Course, Edict, Setting, Side};
use crate::orders::names::Among;

type Rule<T> = fn(&mut Cursor) -> Option<T>;

#[rustfmt::skip]
const EDICTS: &[(&str, Rule<Edict>)] = &[
    ("set", |it| setting(it).map(Edict::Set)),
    ("damage", |it| signed(it).map(Edict::Damage)),
    ("destroy", |it| it.name(Among::Systems).map(Edict::Destroy)),
    ("restore", |it| it.name(Among::Systems).map(Edict::Restore)),
    ("fit", |it| report::system(&text(it)?, it.tokens.names.book()).map(Edict::Fit)),
    ("remove", |it| it.is_at_break().then_some(Edict::Remove)),
    ("add", |it| Some(Edict::Add { file: text(it)?, records: Vec::new() })),
    ("award", award),
    ("end game winner", |it| Some(Edict::End(Some(Side::new(&text(it)?))))),
    ("end game draw|end game as a draw|end game in a draw", |_| Some(Edict::Draw)),
    ("end game", |it| (it.is_done() || it.sees(";|.")).then_some(Edict::End(None))),
    ("cancel end game|cancel draw", |_| Some(Edict::PlayOn)),
];

#[rustfmt::skip]
const SETTINGS: &[(&str, Rule<Setting>)] = &[
    ("name", |it| text(it).map(Setting::Name)),
    ("class", |it| text(it).map(Setting::Class)),
    ("side", |it| Some(Setting::Side(Side::new(&text(it)?)))),
    ("position|location", |it| it.point().map(Setting::Position)),
    ("x", |it| it.decimal().map(Setting::X)),
    ("y", |it| it.decimal().map(Setting::Y)),
    ("heading|course", |it| it.range().filter(|&points| points <= 12.0).map(Setting::Heading)),
    ("facing", |it| Course::new(it.number()?.into()).map(Setting::Facing)),
    ("velocity|speed", |it| length(it).map(Setting::Velocity)),
    ("radius", |it| length(it).map(Setting::Radius)),
    ("mass", |it| it.number().map(Setting::Mass)),
    ("thrust", |it| it.number().map(Setting::Thrust)),
    ("hull", |it| it.number().map(Setting::Hull)),
    ("armour|armor", |it| it.number().map(Setting::Armour)),
    ("points", |it| it.number().map(Setting::Points)),
    ("salvos", |it| it.number().map(Setting::Salvos)),
    ("mines", |it| it.number().map(Setting::Mines)),
    ("fighters", |it| it.number().map(Setting::Fighters)),
    ("endurance", |it| it.number().map(Setting::Endurance)),
    ("arrival|arrives", |it| it.number().map(Setting::Arrival)),
    ("charge", |it| named_number(it).and_then(|(of, charge)| Some(Setting::Charge(of, charge.try_into().ok()?)))),
    ("stat", |it| named_number(it).and_then(|(stat, value)| Some(Setting::Stat(stat?.to_lowercase(), value)))),
];

pub fn read(it: &mut Cursor) -> Option<Clause> {
    let after = it.take("after");
    let edict = it.choose(EDICTS)?(it)?;
    Some(Clause::Edict { after, edict })
}

fn setting(it: &mut Cursor) -> Option<Setting> {
    let value = it.choose(SETTINGS)?;
    it.take("to|=");
    value(it)
}

fn text(it: &mut Cursor) -> Option<String> {
    it.free_text(";")
}

fn length(it: &mut Cursor) -> Option<f64> {
    it.range().filter(|&length| length <= LARGEST.into())
}

fn signed(it: &mut Cursor) -> Option<i64> {
    let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() <= LARGEST.into();
    it.attempt(|it| Some(it.decimal().filter(is_whole)? as i64))
}

/// The number that ends an order, and any name before it.
fn named_number(it: &mut Cursor) -> Option<(Option<String>, i64)> {
    let start = it.at;
    loop {
        let name = it.since(start).trim_matches('"');
        let is_apart = !it.peek(0)?.is_glued;
        if let Some(number) = it.attempt(|it| signed(it).filter(|_| is_apart && it.is_at_break())) {
            return Some(((!name.is_empty()).then(|| name.to_owned()), number));
        }
        it.at += 1;
    }
}

/// `50 points to blue for the rescue`, or `blue 50`.
fn award(it: &mut Cursor) -> Option<Edict> {
    const POINTS: &str = "victory points|points|point|pts|vps|vp";
    let (side, points) = match signed(it) {
        Some(points) => {
            it.take(POINTS);
            it.take("to");
            (Side::new(&it.free_text("for")?), points)
        }
        None => (it.side()?, signed(it)?),
    };
    it.take(POINTS);
    let reason = it
        .take("for")
        .then(|| text(it))
        .flatten()
        .unwrap_or_default();
    Some(Edict::Award(Award {
        side,
        points,
        reason,
    }))
}
