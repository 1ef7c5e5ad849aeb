//! A move, in notation (`P2+4`, `TS1 MD3`) or in the manual's words (`hard to port, speed 10`).

use super::cursor::Cursor;
use super::tokens::{Kind, Tokens};
use crate::model::{Course, Move, Step};
use crate::orders::names::Among;
use crate::rulebook::Movement;

const MOST_STEPS: usize = 100;
/// A larger number before a sign is a telephone's, and not the speed that a move starts with.
const FASTEST_START: u32 = 99;
const WAYS: &[(&str, i32)] = &[("p|port", -1), ("s|starboard", 1)];

#[rustfmt::skip]
const PLAIN: &[(&str, Step)] = &[
    ("steady|coast|no change|hold course and speed", Step::Steady),
    ("hold course|hold speed", Step::Keep),
    ("roll", Step::Roll),
    ("hard to port", Step::Hard(-1)),
    ("hard to starboard", Step::Hard(1)),
    ("come about", Step::About),
    ("full speed", Step::FullSpeed),
    ("all stop", Step::Stop),
    ("halve speed", Step::SpeedTimes(0.5)),
    ("double speed", Step::SpeedTimes(2.0)),
];

type Numbered = fn(u32) -> Option<Step>;

/// The steps that are some words and then a number.
#[rustfmt::skip]
const NUMBERED: &[(&str, Numbered)] = &[
    ("accelerate to", |speed| to_speed(speed, 1)),
    ("slow to", |speed| to_speed(speed, -1)),
    ("accelerate", |change| Step::in_notation("+", change)),
    ("decelerate", |change| Step::in_notation("-", change)),
    ("speed|to speed|end speed", |speed| to_speed(speed, 0)),
    ("start speed", |speed| Some(Step::StartSpeed(speed))),
    ("course|heading|face|to course|to heading", |point| to_course(point, 0)),
    ("port to course", |point| to_course(point, -1)),
    ("starboard to course", |point| to_course(point, 1)),
    ("start course", |point| Course::new(point.into()).map(Step::StartCourse)),
    ("burn", |thrust| Step::in_notation("md", thrust)),
    ("push port", |thrust| Step::in_notation("pp", thrust)),
    ("push starboard", |thrust| Step::in_notation("ps", thrust)),
    ("push astern", |thrust| Step::in_notation("pr", thrust)),
];

pub fn to_speed(speed: u32, way: i32) -> Option<Step> {
    Some(Step::ToSpeed { speed, way })
}

pub fn to_course(point: u32, way: i32) -> Option<Step> {
    Course::new(point.into()).map(|course| Step::ToCourse { course, way })
}

pub fn read(it: &mut Cursor) -> Option<Move> {
    let (options, start) = (it.tokens.names.book().options, it.at);
    let may_turn_twice = options.edition.double_changes && options.movement == Movement::Cinematic;
    let mut written = Move {
        steps: Vec::from_iter(it.attempt(start_speed)),
        is_notation: false,
    };
    let mut next = |it: &mut Cursor| {
        if !written.steps.is_empty() {
            it.take(",");
            let is_notation = it.peek(1).is_some_and(|next| next.is_glued);
            let may_be_ship = it.whole(Among::Own).is_some() && !is_notation;
            let is_apart = it.gap().contains('\t') || take_dash(&mut it.clone());
            (!may_be_ship && !is_apart && written.steps.len() < MOST_STEPS).then_some(())?;
        }
        written.add(step(it, &written.steps)?, may_turn_twice)
    };
    while it.attempt(&mut next).is_some() {}
    let steps = written.steps;
    let is_word = |word: &str| word.len() > 2 && !matches!(word, "roll" | "emergency");
    let mut tokens = it.tokens.list[start..it.at].iter();
    let is_notation = !tokens.any(|token| token.kind == Kind::Word && is_word(&token.word))
        && !steps.iter().any(|step| matches!(step, Step::Vector(_)));
    (!steps.is_empty()).then_some(Move { steps, is_notation })
}

/// Whether a plot such as `S1` or `MD4` stands here, which is like no other writing.
pub fn is_plot(it: &Cursor) -> bool {
    let is_notation = it.word(0).len() <= 2 && it.peek(1).is_some_and(|next| next.is_glued);
    is_notation
        && !it.tokens.is_inside_word(it.at)
        && it.peek(0).is_some_and(|token| token.kind == Kind::Word)
        && read(&mut it.clone()).is_some()
}

pub fn has_plot(tokens: &Tokens) -> bool {
    tokens.places().any(|it| is_plot(&it))
}

/// Takes a hyphen that is a dash or a bullet. Before a number it is a minus sign, unless that number
/// starts a turn or counts shots, as in `- 2 to port`.
pub fn take_dash(it: &mut Cursor) -> bool {
    let mut after = it.clone();
    if !after.take("-") {
        return false;
    }
    let is_apart = after.peek(0).is_some_and(|token| !token.is_glued);
    let is_turn = turn(&mut after.clone()).is_some();
    let mut counted = after.clone();
    let is_count = counted.number().is_some()
        && counted.sees("point|points|x|salvo|salvos|missile|missiles|bolt|bolts|rocket");
    let is_cell = after.gap().len() > 1 || after.gap() == "\t";
    let is_dash = after.number().is_none() || is_cell || (is_apart && (is_count || is_turn));
    is_dash && it.take("-")
}

/// The `8` of `8P2+4`. In `1S-1` the number is the turn, as that has no other.
fn start_speed(it: &mut Cursor) -> Option<Step> {
    if turn(&mut it.clone()).is_some() {
        return None;
    }
    let speed = it.number().filter(|&speed| speed <= FASTEST_START)?;
    let mut after = it.clone();
    after.take(",");
    let is_before_move = matches!(
        step(&mut after, &[])?,
        Step::Turn(_) | Step::Speed(_) | Step::Steady
    );
    is_before_move.then_some(Step::StartSpeed(speed))
}

fn step(it: &mut Cursor, before: &[Step]) -> Option<Step> {
    let options = it.tokens.names.book().options;
    // Where the option is only off, the word is still read, so that the refusal can say why.
    if (options.emergency_thrust || options.edition.double_changes) && it.take("emergency") {
        return Some(Step::Emergency);
    }
    let numbered = |it: &mut Cursor| {
        let make = it.choose(NUMBERED)?;
        it.take(":");
        make(it.number()?)
    };
    let end_speed = |it: &mut Cursor| {
        let has_start = matches!(before, [Step::StartSpeed(_), _, ..]);
        (!before.is_empty() && (it.take(":|=") || has_start)).then_some(())?;
        it.number().map(Step::EndSpeed)
    };
    let face = |it: &mut Cursor| {
        let away = it.choose(&[("face|turn toward", false), ("turn away from", true)])?;
        let target = it.target()?;
        Some(Step::Face { target, away })
    };
    let notation = |it: &mut Cursor| {
        let letters = it.word(0);
        it.at += 1;
        Step::in_notation(letters, it.number()?)
    };
    (it.attempt(notation))
        .or_else(|| it.attempt(numbered))
        .or_else(|| it.choose(PLAIN))
        .or_else(|| it.attempt(turn))
        .or_else(|| it.attempt(end_speed))
        .or_else(|| it.attempt(face))
}

/// `S1`, `1S`, `port 2` or `rotate 2 to port`.
fn turn(it: &mut Cursor) -> Option<Step> {
    it.take("turn|rotate");
    if let Some(way) = it.choose(WAYS) {
        return Some(Step::Turn(way * it.number()? as i32));
    }
    let points = it.number()?;
    let has_link = it.take("to");
    let way = it.choose(WAYS)?;
    // In `8 P2` the turn is 2, but `2 starboard 1 port` is two turns.
    let mut after = it.clone();
    let has_own_number = !has_link
        && after.number().is_some()
        && (after.choose(WAYS).is_none() || after.number().is_some());
    (!has_own_number).then_some(Step::Turn(way * points as i32))
}
