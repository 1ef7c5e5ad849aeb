//! The grammar of a move, in notation (`P2+4`, `TS1 MD3`) or in words (`hard to port, speed 10`).

use super::vocabulary::{Group, Term};
use super::words::{Tokens, Words};
use crate::model::limits::LARGEST;
use crate::model::{Course, Manoeuvre, Move, Push, Step};
use crate::rulebook::{Movement, Options};

const MOST_STEPS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Symbol {
    Number(u32),
    /// `3 o'clock`, or `east`.
    Direction(u32),
    /// Port is -1 and starboard 1.
    Side(i32),
    /// `-` and `+`.
    Sign(i32),
    /// `slow` and `accelerate`.
    Change(i32),
    Word(Term),
}

/// The parts of a plot that only some games have.
#[derive(Clone, Copy, Default)]
struct Extras {
    second_turn: bool,
    emergency: bool,
}

/// None if the text is anything but a move that every game has words for.
pub fn read(text: &str) -> Option<Move> {
    read_with(text, Extras::default())
}

/// None if the text is anything but a move in a game with these options.
pub fn read_in_game(text: &str, options: &Options) -> Option<Move> {
    let double_changes = options.edition.double_changes;
    let extras = Extras {
        second_turn: double_changes && options.movement == Movement::Cinematic,
        // Where the option is only off, the word is still read, so that the refusal can say why.
        emergency: options.emergency_thrust || double_changes,
    };
    read_with(text, extras)
}

fn read_with(text: &str, extras: Extras) -> Option<Move> {
    if text.trim() == "0" {
        return Some(Move::of(Step::Steady));
    }
    let tokens = Tokens::of_plot(text);
    // `North` alone is more likely a signature.
    let is_word = tokens.words().terms().next().is_some() || tokens.words().is(Term::Emergency);
    if tokens.words().len() == 1 && !is_word {
        return None;
    }
    let (symbols, has_words) = symbols(tokens.words(), extras)?;
    // `to stop` and the like give the reason for some other order.
    if tokens.words().starts_with(Term::To) && matches!(symbols[..], [Symbol::Word(Term::To), ..]) {
        return None;
    }
    let mut steps: Vec<Step> = Vec::new();
    let mut rest = symbols.as_slice();
    // In `S1, make it P1` the second turn takes the place of the first.
    let may_turn_twice = extras.second_turn && !tokens.words().has(Term::Instead);
    let is_two_turns = may_turn_twice
        && matches!(rest, [Symbol::Number(_), Symbol::Side(_), Symbol::Number(_), Symbol::Side(_), after @ ..]
            if !matches!(after, [Symbol::Number(_), ..]));
    if let Some((speed, after)) = start_speed(rest).filter(|_| !is_two_turns) {
        steps.push(Step::StartSpeed(speed));
        rest = after;
    }
    while !rest.is_empty() {
        let (step, length) = step(rest, &steps)?;
        let step = step.map(|step| match step {
            Step::Turn(points) if may_turn_twice && turns_back(points, &steps) => {
                Step::SecondTurn(points)
            }
            step => step,
        });
        let clashes = |step: &Step, other: &Step| {
            step.repeats(other) && !matches!((step, other), (Step::Vector(_), Step::Vector(_)))
        };
        let is_repeated = |step: &Step| steps.iter().any(|other| clashes(step, other));
        if step.as_ref().is_some_and(is_repeated) || steps.len() == MOST_STEPS {
            return None;
        }
        steps.extend(step);
        rest = &rest[length..];
    }
    let goal = steps
        .iter()
        .position(|step| matches!(step, Step::ToCourse { .. }));
    if let Some(at) =
        goal.filter(|_| tokens.words().has(Term::OnCourse) && !steps.iter().any(Step::turns))
    {
        steps[..=at].rotate_right(1);
    }
    let is_cinematic = |step: &Step| matches!(step, Step::Turn(_) | Step::Speed(_));
    let is_notation = !has_words
        && steps.iter().any(is_cinematic)
        && !steps.iter().any(|step| matches!(step, Step::Vector(_)));
    (!steps.is_empty()).then_some(Move { steps, is_notation })
}

fn turns_back(points: i32, before: &[Step]) -> bool {
    let is_opposite =
        |step: &Step| matches!(step, Step::Turn(first) if first.signum() * points.signum() < 0);
    before.iter().any(is_opposite)
}

/// Whether a word is a plot, or a piece of one, in notation: `P2`, `S1+2`, `-3` or `MD4`.
pub fn is_notation(word: &str) -> bool {
    // A longer number is a telephone's.
    let digits = word
        .split(|c: char| !c.is_ascii_digit())
        .map(str::len)
        .max();
    word.len() > 1 && matches!(digits, Some(1 | 2)) && read(word).is_some()
}

/// The symbols, and whether any is spelt out.
fn symbols(mut words: Words, extras: Extras) -> Option<(Vec<Symbol>, bool)> {
    use Symbol::{Change, Direction, Number, Side, Sign, Word};
    let (mut symbols, mut has_words) = (Vec::new(), false);
    while !words.is_empty() {
        let of_moves = words
            .terms()
            .filter(|(term, _)| matches!(term.group(), Group::MoveVerb | Group::MoveWord));
        // `heading` is a noun before it is a form of `head`.
        let longest = of_moves.min_by_key(|&(_, length)| usize::MAX - length);
        let emergency = words.strip(Term::Emergency).filter(|_| extras.emergency);
        if let Some(rest) = emergency.filter(|_| !words.starts_with(Term::Stop)) {
            symbols.push(Word(Term::Emergency));
            words = rest;
            continue;
        }
        let compass = ["north", "east", "south", "west"].iter();
        let compass = compass.zip([12, 3, 6, 9]).find(|it| *it.0 == words.first());
        let (symbol, length) = match (longest, compass) {
            _ if words.first() == "a" && matches!(words.from(1).first(), "point" | "notch") => {
                (Number(1), 2)
            }
            _ if words.first() == "couple" => (Number(2), 1),
            (Some((term, length)), _) => (Word(term), length),
            (_, Some((_, point))) => (Direction(point), 1),
            _ => (
                Number(words.before(1).number().filter(|&n| n <= LARGEST)?),
                1,
            ),
        };
        let is_spelt = words.first().len() > 2 && !matches!(symbol, Number(_));
        let precedes_letters = words.from(1).first().starts_with(char::is_alphabetic);
        let is_hyphen = words.first() == "-" && precedes_letters;
        words = words.from(length);
        let symbol = match (symbol, symbols.last()) {
            (Word(Term::MoveFiller), _) => continue,
            // The hyphen of `hard a-port`.
            (Word(Term::Minus), _) if is_hyphen && words.before(1).number().is_none() => continue,
            // The plus of `TS1+MD4`.
            (Word(Term::Plus), Some(Number(_))) if precedes_letters && words.first().len() == 2 => {
                continue;
            }
            // The colon of a label, as in `Speed: 10`.
            (Word(Term::Gives), None | Some(Word(_) | Change(_))) => continue,
            (Word(Term::OClock), Some(&Number(point))) => {
                symbols.pop();
                Direction(point)
            }
            (Word(Term::Degrees), Some(&Number(degrees))) if degrees.is_multiple_of(30) => {
                symbols.pop();
                Number(degrees / 30)
            }
            (Word(Term::Port), _) => Side(-1),
            (Word(Term::Starboard), _) => Side(1),
            (Word(Term::Minus), _) => Sign(-1),
            (Word(Term::Plus), _) => Sign(1),
            (Word(Term::Slower), _) => Change(-1),
            (Word(Term::Faster), _) => Change(1),
            (symbol, _) => symbol,
        };
        if matches!(symbol, Side(_) | Word(Term::Astern)) && symbols.last() == Some(&Word(Term::To))
        {
            symbols.pop();
        }
        // `increase the speed to 10`.
        let is_linked = matches!(words.first(), "from" | "to" | "by");
        if symbol == Word(Term::Speed) && is_linked && matches!(symbols.last(), Some(Change(_))) {
            continue;
        }
        // `accelerate up to 10`.
        if matches!(symbol, Change(_)) && symbols.last() == Some(&symbol) {
            continue;
        }
        has_words |= is_spelt && !matches!(symbol, Word(Term::Roll | Term::Steady));
        symbols.push(symbol);
    }
    Some((symbols, has_words))
}

/// In `1S-1` the number is the turn. It is the old velocity only if the turn has its own.
fn start_speed(symbols: &[Symbol]) -> Option<(u32, &[Symbol])> {
    use Symbol::{Change, Number, Side, Sign, Word};
    match *symbols {
        [Number(speed), Side(_) | Change(_), Number(_), ..]
        | [Number(speed), Number(_), Side(_), ..]
        | [Number(speed), Sign(_) | Word(Term::Steady), ..]
        | [Number(speed), Word(Term::Gives), Number(_)] => Some((speed, &symbols[1..])),
        _ => None,
    }
}

/// The step that the symbols start with, if they are more than a link, and how many it takes.
fn step(symbols: &[Symbol], before: &[Step]) -> Option<(Option<Step>, usize)> {
    let found = vector_step(symbols)
        .or_else(|| turn_step(symbols, before))
        .or_else(|| speed_step(symbols, before));
    if let Some((step, length)) = found {
        return Some((Some(step), length));
    }
    use Symbol::{Number, Word};
    use Term::{About, Ahead, Burn, Course, Face, Keep, Roll, Speed, Start, Steady, To, Turn};
    let is_number = |at: usize| matches!(symbols.get(at), Some(Number(_)));
    Some(match *symbols {
        [Word(Steady), ..] => (Some(Step::Steady), 1),
        [Word(Roll), ..] => (Some(Step::Roll), 1),
        [Word(Term::Emergency), ..] => (Some(Step::Emergency), 1),
        [Word(Ahead), ..] => (Some(Step::Keep), 1),
        [Word(About), ..] if before.contains(&Step::About) => (None, 1),
        [Word(Keep | Start), Word(Course | Speed | Face), ..] if !is_number(2) => {
            (Some(Step::Keep), 2)
        }
        [Word(Course | Speed), Word(Keep | Steady), ..] => (Some(Step::Keep), 2),
        // `turn 2, speed up` has two halves of steps, and is not `2 faster`.
        [Word(Turn), Number(_), ..] if !matches!(symbols.get(2), Some(Symbol::Side(_))) => {
            return None;
        }
        // Words that only lead in to a step.
        [Word(Turn | Keep), _, ..]
        | [Word(To), Word(_), ..]
        | [Word(Term::Push), Word(To | Term::Push), ..] => (None, 1),
        [Word(Term::Push), ..]
            if matches!(before.last()?, Step::Vector(Manoeuvre::Push(..)))
                && !is_number(1)
                && !is_number(2) =>
        {
            (None, 1)
        }
        [
            Word(Speed | Burn),
            Symbol::Sign(_) | Symbol::Change(_),
            Number(_),
            ..,
        ] => (None, 1),
        [Word(Course), Symbol::Side(_), ..] => (None, 1),
        // And those that trail one: `+2 speed`, `hold course and speed`, `port turn`.
        [Word(Speed | Course | Burn | Turn | Face), ..] if !is_number(1) => match before.last()? {
            Step::Keep | Step::Steady => (None, 1),
            last if last.changes_speed() && matches!(symbols[0], Word(Speed | Burn)) => (None, 1),
            last if last.turns() && symbols[0] == Word(Turn) => (None, 1),
            _ => return None,
        },
        _ => return None,
    })
}

fn vector_step(symbols: &[Symbol]) -> Option<(Step, usize)> {
    use Symbol::{Number, Side, Word};
    use Term::{
        Ahead, Astern, Burn, PushAstern, PushPort, PushStarboard, RotatePort, RotateStarboard,
    };
    let sideways = |way: i32| if way < 0 { Push::Port } else { Push::Starboard };
    let is_number = |at: usize| matches!(symbols.get(at), Some(Number(_)));
    let (manoeuvre, length) = match *symbols {
        [Word(Term::Push | Burn), Side(way), Number(thrust), ..]
        | [Word(Term::Push), Number(thrust), Side(way), ..]
        | [Number(thrust), Word(Term::Push), Side(way), ..] => {
            (Manoeuvre::Push(sideways(way), thrust), 3)
        }
        [Word(Term::Push), Word(Astern), Number(thrust), ..]
        | [Word(Term::Push), Number(thrust), Word(Astern), ..] => {
            (Manoeuvre::Push(Push::Astern, thrust), 3)
        }
        [Word(Astern), Word(Term::Push | Burn), Number(thrust), ..] => {
            (Manoeuvre::Push(Push::Astern, thrust), 3)
        }
        [Word(Burn), Word(Ahead | Burn), Number(thrust), ..] => (Manoeuvre::Burn(thrust), 3),
        [Word(Burn), Number(thrust), ..] => (Manoeuvre::Burn(thrust), 2),
        [Number(thrust), Word(Burn), ..] if !is_number(2) => (Manoeuvre::Burn(thrust), 2),
        [Word(RotatePort), Number(points), ..] => (Manoeuvre::Rotate(-(points as i32)), 2),
        [Word(RotateStarboard), Number(points), ..] => (Manoeuvre::Rotate(points as i32), 2),
        [Word(PushPort), Number(thrust), ..] => (Manoeuvre::Push(Push::Port, thrust), 2),
        [Word(PushStarboard), Number(thrust), ..] => (Manoeuvre::Push(Push::Starboard, thrust), 2),
        [Word(PushAstern), Number(thrust), ..] => (Manoeuvre::Push(Push::Astern, thrust), 2),
        _ => return None,
    };
    Some((Step::Vector(manoeuvre), length))
}

fn turn_step(symbols: &[Symbol], before: &[Step]) -> Option<(Step, usize)> {
    use Symbol::{Direction, Number, Side, Word};
    use Term::{About, Face, From, Full, Hard, Start, To, Turn};
    const COURSE: Symbol = Word(Term::Course);
    let course = |point: u32| match point {
        0..=12 => Course::new(point.into()),
        _ if point.is_multiple_of(30) => Course::new((point / 30).into()),
        _ => None,
    };
    let to = |point: u32, way: i32| {
        Some(Step::ToCourse {
            course: course(point)?,
            way,
        })
    };
    let is_side = |at: usize| matches!(symbols.get(at), Some(Side(_)));
    Some(match *symbols {
        [Word(Hard), Side(way), Number(points), ..] => (Step::Turn(way * points as i32), 3),
        [Side(way), Number(points), ..] | [Number(points), Side(way), ..] => {
            (Step::Turn(way * points as i32), 2)
        }
        [Number(points), Word(Turn), Side(way), ..]
            if !matches!(symbols.get(3), Some(Number(_))) =>
        {
            (Step::Turn(way * points as i32), 3)
        }
        [Word(Hard | Full), Word(Turn), Side(way), ..] => (Step::Hard(way), 3),
        [Word(Hard | Full | About), Side(way), ..] | [Side(way), Word(Hard | Full), ..] => {
            (Step::Hard(way), 2)
        }
        [Word(Turn | About), Number(180), ..] | [Word(About), Number(6), ..] => (Step::About, 2),
        [Word(About), ..] => (Step::About, 1),
        [Side(way), Word(To), COURSE | Word(Face), Number(point), ..] => (to(point, way)?, 4),
        [
            Side(way),
            Word(To) | COURSE,
            Number(point) | Direction(point),
            ..,
        ] => (to(point, way)?, 3),
        [Word(Start), COURSE | Word(Face), Number(point), ..] => {
            (Step::StartCourse(course(point)?), 3)
        }
        [COURSE | Word(Turn), Word(From), Number(point), ..]
        | [Word(From), COURSE, Number(point), ..] => (Step::StartCourse(course(point)?), 3),
        [
            COURSE | Word(Turn | Face),
            Word(To),
            Number(point) | Direction(point),
            ..,
        ] => (to(point, 0)?, 3),
        [COURSE, Number(point), Word(Term::Gives | To), Number(_), ..] => {
            (Step::StartCourse(course(point)?), 2)
        }
        [Word(Term::Gives), Number(point), ..]
            if matches!(before.last(), Some(Step::StartCourse(_))) =>
        {
            (to(point, 0)?, 2)
        }
        // In `course 2 port` the number is a turn.
        [COURSE | Word(Face), Number(point), ..]
            if !is_side(2) || matches!(symbols.get(3), Some(Number(_))) =>
        {
            (to(point, 0)?, 2)
        }
        [COURSE | Word(Turn | Face | To), Direction(point), ..] => (to(point, 0)?, 2),
        [Direction(point), ..] => (to(point, 0)?, 1),
        [Word(To), Number(point), ..]
            if matches!(
                before.last()?,
                Step::Turn(_) | Step::StartCourse(_) | Step::Vector(Manoeuvre::Rotate(_))
            ) =>
        {
            (to(point, 0)?, 2)
        }
        _ => return None,
    })
}

fn speed_step(symbols: &[Symbol], before: &[Step]) -> Option<(Step, usize)> {
    use Symbol::{Change, Number, Sign, Word};
    use Term::{Burn, From, Full, FullSpeed, Gives, Hard, Speed, Start, Stop, To};
    let to = |speed: u32, way: i32| Step::ToSpeed { speed, way };
    let utmost = |way: i32| if way < 0 { Step::Stop } else { Step::FullSpeed };
    let change = |way: i32, by: u32| Step::Speed(way * by as i32);
    Some(match *symbols {
        [Word(Gives), Number(speed)] | [Word(Gives), Number(speed), Word(Term::Emergency)]
            if !matches!(before.last(), Some(Step::StartSpeed(_))) =>
        {
            (Step::EndSpeed(speed), 2)
        }
        [Number(speed)] if matches!(before, [Step::StartSpeed(_), _, ..]) => {
            (Step::EndSpeed(speed), 1)
        }
        [Change(way), Sign(sign), Number(by), ..] if way == sign => (change(way, by), 3),
        [Change(way) | Sign(way), Number(by), ..] => (change(way, by), 2),
        [Number(by), Change(way), ..] if !matches!(symbols.get(2), Some(Number(_))) => {
            (change(way, by), 2)
        }
        [Change(way), Word(To), Word(Speed), Number(speed), ..] => (to(speed, way), 4),
        [Change(way), Word(To), Number(speed), ..] => (to(speed, way), 3),
        [Word(Speed), Word(To), Number(speed), ..] => (to(speed, 0), 3),
        // In `speed 8+4` the number is the old velocity.
        [
            Word(Speed),
            Number(speed),
            Sign(_) | Word(Gives | To),
            Number(_),
            ..,
        ] => (Step::StartSpeed(speed), 2),
        [Word(Gives), Number(speed), ..] if matches!(before.last()?, Step::StartSpeed(_)) => {
            (to(speed, 0), 2)
        }
        [Word(Speed), Number(speed), ..] => (to(speed, 0), 2),
        [Word(Term::Keep | Term::Steady), Number(speed)] => (to(speed, 0), 2),
        [Word(Start), Word(Speed), Number(speed), ..]
        | [Word(From), Word(Speed), Number(speed), ..]
        | [Change(_) | Word(Speed), Word(From), Number(speed), ..] => (Step::StartSpeed(speed), 3),
        [Word(To), Number(speed), ..]
            if matches!(before.last()?, Step::Speed(_) | Step::StartSpeed(_)) =>
        {
            (to(speed, 0), 2)
        }
        [
            Change(1) | Word(Speed | Burn),
            Word(To),
            Word(Full | FullSpeed),
            ..,
        ] => (Step::FullSpeed, 3),
        [Change(-1), Word(To), Word(Stop), ..] => (Step::Stop, 3),
        [Change(way), Word(Hard | Full), ..] | [Word(Hard | Full), Change(way), ..] => {
            (utmost(way), 2)
        }
        [Word(Full | Hard), Word(Speed | Burn), ..]
        | [Word(Speed | Burn), Word(Full | Hard), ..]
        | [Change(1), Word(FullSpeed), ..] => (Step::FullSpeed, 2),
        [Word(Term::Halve), Word(Speed), ..] | [Change(-1), Word(Term::Halve), ..] => {
            (Step::SpeedTimes(0.5), 2)
        }
        [Word(Term::Double), Word(Speed), ..] => (Step::SpeedTimes(2.0), 2),
        [Word(FullSpeed), Change(1)] => (Step::FullSpeed, 2),
        [Word(FullSpeed), ..] => (Step::FullSpeed, 1),
        [Word(Stop), ..] => (Step::Stop, 1),
        _ => return None,
    })
}
