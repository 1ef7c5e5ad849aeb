//! Words that were meant as an order and could not be read: the nearest order, and what to advise.

use super::objects::UNKNOWN;
use super::prose::{
    LONGEST_ORDER, has_notation, has_quoted_order, names_own_unit, starts_like_order,
    starts_with_verb,
};
use super::vocabulary::{self, Group, Term};
use super::words::{Tokens, Words};
use super::{Writer, clause, edict, movement, special};
use crate::model::{Advice, Clause, Fix, Likeness, OrderKind};
use std::cmp::Reverse;

/// How to write each order, for someone who has got it wrong.
const EXAMPLES: &[(Term, &str)] = &[
    (Term::Fire, "fire at NAME, NAME within 12"),
    (Term::Hold, "hold fire, or hold WEAPON"),
    (Term::Aim, "aim Fire Control"),
    (Term::Repair, "repair SYSTEM, SYSTEM"),
    (Term::Defend, "defend SHIP"),
    (Term::Launch, "launch A"),
    (Term::Recover, "recover A"),
    (Term::Salvo, "salvo at NAME, or salvo at X,Y"),
    (Term::Missile, "missile at NAME"),
    (Term::Mine, "mine"),
    (Term::Sweep, "sweep"),
    (Term::Scan, "scan Bogey 3"),
    (Term::Jump, "jump"),
    (Term::Ram, "ram NAME"),
    (Term::Surrender, "surrender"),
    (Term::Attack, "attack NAME"),
    (Term::Intercept, "intercept GROUP"),
    (Term::Screen, "screen SHIP"),
    (
        Term::MoveTo,
        "S1+2 for a ship, or move to X,Y for a squadron",
    ),
    (Term::Return, "return"),
    (Term::Follow, "follow SHIP"),
    (Term::CloseOn, "close on NAME"),
    (Term::Cancel, "cancel launch, or clear"),
    (Term::Say, "say all: your message"),
];

const MOVE_HINT: &str = "write a move as S1+2, which turns 1 point to starboard and speeds up by 2, \
    or as \"course 4, speed 8\". Under vector movement, write TP2 MD4";
const HELP_HINT: &str = "reply \"help\" for every order, or put \"say gm:\" before a question";

/// The order that is left without words such as `gently`, which mean nothing in the game.
///
/// A move may have them anywhere after its start. In any other order they could narrow a name, as
/// in `launch heavy fighters`, so they may only trail it.
pub fn without_idle_words(words: Words, writer: &Writer) -> Option<String> {
    let words = Some(words.skip(Term::Lead))
        .filter(|&words| words.len() <= 2 * LONGEST_ORDER && starts_like_order(words))?;
    let is_idle: Vec<bool> = words.suffixes().map(|rest| is_idle(rest, writer)).collect();
    let is_unknown = |at: usize| at > 0 && is_idle[at] && words.from(at).terms().next().is_none();
    let kept = (0..words.len()).filter(|&at| !is_unknown(at));
    let kept: Vec<&str> = kept.map(|at| words.from(at).before(1).text()).collect();
    let as_move = Some(kept.join(" "))
        .filter(|text| movement::read_in_game(text, &writer.book.options).is_some());
    let ends = (1..words.len()).rev().take_while(|&end| is_idle[end]);
    let mut starts = ends.filter(|&end| !words.from(end).starts_with(Term::ListSeparator));
    let is_order = |&end: &usize| is_sure_order(words.before(end), writer);
    as_move.or_else(|| Some(words.before(starts.find(is_order)?).text().to_owned()))
}

/// Whether the first word could be left out without changing an order.
fn is_idle(words: Words, writer: &Writer) -> bool {
    let word = words.first();
    let has_meaning = |(term, _): (Term, usize)| match term.group() {
        Group::Other => matches!(
            term,
            Term::Condition
                | Term::Denial
                | Term::Qualifier
                | Term::Except
                | Term::Within
                | Term::Nearest
                | Term::Weakest
                | Term::EveryTurn
                | Term::Everything
                | Term::Fighters
                | Term::AllGuns
        ),
        _ => term != Term::MoveFiller,
    };
    let is_name = || writer.names.unit(word).max(writer.names.system(word)) > Likeness::Unknown;
    // Without one of these an order would be another one, which the game also has.
    let is_option = match word {
        "emergency" => writer.book.options.emergency_thrust,
        "burst" | "shaped" | "regardless" => special::is_offered(OrderKind::Aimed, writer.book),
        _ => false,
    };
    (word.len() > 1 || word == "a" && words.len() > 1)
        && !is_option
        && word.chars().all(char::is_alphabetic)
        && words.before(1).number().is_none()
        && !words.terms().any(has_meaning)
        && (words.terms().next().is_some()
            || (!is_name() && vocabulary::corrections(word).is_empty()))
}

/// Whether the words are wholly an order, with every name in it known.
fn is_sure_order(words: Words, writer: &Writer) -> bool {
    let reading = clause::read(words, writer).filter(|it| it.cost == 0 && it.reference.is_none());
    let is_whole =
        movement::is_notation(words.first()) || (words.len() > 1 && starts_with_verb(words));
    let has_loose_end = [Term::At, Term::Separator, Term::Determiner]
        .into_iter()
        .any(|term| words.strip_end(term).is_some());
    is_whole && !has_loose_end && reading.is_some_and(|it| it.clauses.iter().all(Clause::is_order))
}

/// What to say about words that were meant as an order, and could not be read.
/// `is_headed` says that their own line has named the ship that they are for.
pub fn on(words: Words, is_headed: bool, writer: &Writer) -> Advice {
    let unknown = Advice::new("this is not an order that I know");
    if has_quoted_order(words, writer) {
        let hint = "write the orders on a line of their own, without the quotation marks";
        return Advice::new("words in quotation marks are not taken as orders").hint(hint);
    } else if let Some(order) = corrected(words, writer) {
        return unknown
            .hint(format!("did you mean \"{order}\"?"))
            .fixes([Fix::Order(order)]);
    }
    let plain = words.skip(Term::Lead);
    if writer.names.is_setting_up() {
        return unknown.hint(super::setup::HINT);
    }
    if matches!(words.first(), "if" | "would" | "what" | "where") && names_own_unit(words, writer) {
        let hint = "to try orders without giving them, write \"what if\" on a line above them";
        return Advice::new("this seems to be a question that I cannot answer").hint(hint);
    } else if writer.names.unit(plain.text()) == Likeness::Whole && !names_own_unit(plain, writer) {
        let fix = Fix::Order(format!("fire at {}", plain.text()));
        return Advice::new("this is only a name").fixes([fix]);
    } else if let Some(advice) = unfinished_move(plain).or_else(|| message_without_colon(plain)) {
        return advice;
    }
    // An order that names one of the writer's ships may not be for the ship above it.
    let is_for_ship_above = is_headed || !names_own_unit(words, writer);
    let fixes = longest_order(words, writer)
        .or_else(|| verb_with_unit(words, writer))
        .filter(|_| is_for_ship_above)
        .map(Fix::Order);
    if words.has(Term::Condition) && fixes.is_some() {
        let hint = "orders are for this turn, and take no condition but a range, as in \"fire at NAME within 12\"";
        return Advice::new("this depends on something that I cannot judge")
            .hint(hint)
            .fixes(fixes);
    }
    let of_verb = EXAMPLES
        .iter()
        .find(|(verb, _)| plain.first() == verb.word());
    let example = of_verb
        .map(|(_, example)| *example)
        .or(special::example(plain.first(), writer.book))
        .or(edict::example(plain.first()).filter(|_| writer.names.is_gm()));
    let is_move = |rest: Words| {
        rest.first().len() > 3
            && rest.terms().any(|(term, _)| {
                term.group() == Group::MoveVerb
                    || matches!(
                        term,
                        Term::Port | Term::Starboard | Term::Speed | Term::Course
                    )
            })
    };
    let advice = match example {
        Some(example) => Advice::new(format!(
            "this is not a form of \"{}\" that I know",
            plain.first()
        ))
        .hint(format!("write it like this: {example}")),
        None if has_notation(words) || words.suffixes().any(is_move) => unknown.hint(MOVE_HINT),
        None => unknown.hint(HELP_HINT),
    };
    advice.fixes(fixes)
}

fn reads(text: &str, writer: &Writer) -> bool {
    let tokens = Tokens::of(text);
    clause::read(tokens.words(), writer)
        .is_some_and(|reading| reading.cost < UNKNOWN && reading.reference.is_none())
}

/// The order that the words make once one misspelt word is put right.
pub fn corrected(words: Words, writer: &Writer) -> Option<String> {
    words.suffixes().take(LONGEST_ORDER).find_map(|rest| {
        let (start, slip) = (rest.offset() - words.offset(), rest.before(1).text());
        let (before, after) = (&words.text()[..start], &words.text()[start + slip.len()..]);
        let guesses = vocabulary::corrections(rest.first()).into_iter();
        let guesses = guesses.chain(special::corrections(rest.first(), writer.book));
        let mut guesses = guesses.map(|word| format!("{before}{word}{after}"));
        // One word that is near a verb is as likely a signature.
        guesses.find(|text| (words.len() > 1 || slip.len() > 5) && reads(text, writer))
    })
}

/// The longest run of the words that is an order. None if they say what not to do.
fn longest_order(words: Words, writer: &Writer) -> Option<String> {
    let words = words.before(2 * LONGEST_ORDER);
    let is_denied = |run: Words| words.before(words.len() - run.len()).has(Term::Denial);
    let starts = words.suffixes().filter(|&run| !is_denied(run));
    let runs = starts.flat_map(|run| (1..=run.len()).map(move |length| run.before(length)));
    let orders = runs.filter(|&run| is_sure_order(run, writer));
    Some(
        orders
            .min_by_key(|run| Reverse(run.len()))?
            .text()
            .to_owned(),
    )
}

/// The order that a verb and a unit's name make, wherever they stand among the words.
fn verb_with_unit(words: Words, writer: &Writer) -> Option<String> {
    let words = Some(words.before(2 * LONGEST_ORDER)).filter(|words| !words.has(Term::Denial))?;
    let names = words
        .suffixes()
        .flat_map(|rest| [2, 1].map(|length| rest.before(length).text().trim_end_matches("'s")));
    let name = names
        .into_iter()
        .find(|name| name.len() > 2 && writer.names.unit(name) == Likeness::Whole)?;
    let terms = words.suffixes().flat_map(|rest| {
        let tokens = Tokens::of(vocabulary::in_present(rest.first()));
        rest.terms()
            .chain(tokens.words().terms())
            .collect::<Vec<_>>()
    });
    let mut verbs = terms.filter_map(|(term, _)| match term {
        Term::Fire | Term::AllGuns => Some("fire at"),
        Term::CloseOn => Some("close on"),
        Term::Attack | Term::Defend | Term::Scan | Term::Follow | Term::Screen => Some(term.word()),
        _ => None,
    });
    let verb = verbs
        .next()
        .or(words.iter().any(|word| word == "at").then_some("fire at"))?;
    Some(format!("{verb} {name}"))
}

/// `turn 2`, `turn to port` and `slow down`, which leave out which way or how much.
fn unfinished_move(words: Words) -> Option<Advice> {
    let offer = |problem: &str, orders: [String; 2]| {
        Some(Advice::new(problem).fixes(orders.map(Fix::Order)))
    };
    let rest = words
        .skip(Term::Turn)
        .skip(Term::To)
        .skip(Term::MoveFiller)
        .skip_end(Term::MoveFiller);
    let how_much = "this does not say by how much";
    match rest.number() {
        Some(points) if words.starts_with(Term::Turn) => offer(
            "this does not say which way",
            ["port", "starboard"].map(|side| format!("turn {points} to {side}")),
        ),
        Some(speed) if words.len() == 1 => offer(
            "this could be a speed or a change of speed",
            [format!("speed {speed}"), format!("accelerate {speed}")],
        ),
        _ if rest.is(Term::Port) => offer(
            how_much,
            ["turn 1 to port", "hard to port"].map(String::from),
        ),
        _ if rest.is(Term::Starboard) => offer(
            how_much,
            ["turn 1 to starboard", "hard to starboard"].map(String::from),
        ),
        _ if rest.is(Term::Faster) || rest.is(Term::Burn) => {
            offer(how_much, ["accelerate 1", "full speed"].map(String::from))
        }
        _ if rest.is(Term::Slower) => {
            offer(how_much, ["decelerate 1", "all stop"].map(String::from))
        }
        _ if rest.is(Term::Hold) => offer(
            "this could be the guns or the course",
            ["hold fire", "steady"].map(String::from),
        ),
        _ => None,
    }
}

/// `say all good luck`.
fn message_without_colon(words: Words) -> Option<Advice> {
    let rest = Some(words.from(1).skip(Term::To))
        .filter(|rest| words.first() == "say" && rest.len() > 1)?;
    let is_audience = [Term::Everyone, Term::Side, Term::Gm]
        .into_iter()
        .any(|term| rest.before(1).is(term));
    let fix = Fix::Line(match is_audience {
        true => format!(
            "say {}: {}",
            rest.first(),
            rest.from(1).skip(Term::Separator).text()
        ),
        false => format!("say all: {}", rest.text()),
    });
    Some(Advice::new("this message has no colon after whom it is for").fixes([fix]))
}
