//! Words that did not read as an order: whether they were meant as one, and what to advise.

use super::objects::UNKNOWN;
use super::vocabulary::{self, Group, Term};
use super::words::{Tokens, Words};
use super::{Writer, clause, edict, movement};
use crate::model::{Advice, Clause, Fix, Likeness};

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
/// An unreadable order has no more words than this. A longer line is prose unless it shows otherwise.
const LONGEST_ORDER: usize = 12;

/// A greeting, or the reason for an order.
pub fn is_aside(words: Words) -> bool {
    is_reason(words) || (words.starts_with(Term::Pleasantry) && !has_order_words(words))
}

/// `to close the range`.
pub fn is_reason(words: Words) -> bool {
    let is_sideways = |word: &str| {
        word.len() > 1 && {
            let tokens = Tokens::of(word);
            tokens.words().is(Term::Port) || tokens.words().is(Term::Starboard)
        }
    };
    let mistyped = |word: &str| vocabulary::corrections(word).into_iter().any(is_sideways);
    words.strip(Term::Purpose).is_some_and(|rest| {
        let has_figures = rest
            .iter()
            .any(|word| word.contains(|c: char| c.is_ascii_digit()));
        (rest.len() > 1 || words.len() > rest.len() + 1)
            && !has_figures
            && !rest.has(Term::Condition)
            && !is_sideways(rest.first())
            && !mistyped(rest.first())
    })
}

/// Whether the words tell of something, as `I expect he will turn` does, and have no figure in them.
pub fn is_narration(words: Words) -> bool {
    let is_person = |word: &str| {
        matches!(
            word,
            "i" | "im" | "ive" | "he" | "hes" | "youll" | "your" | "youre" | "his"
        )
    };
    words.len() > 3
        && !has_number(words)
        && !starts_like_order(words)
        && words.iter().any(is_person)
}

fn has_number(words: Words) -> bool {
    let is_small = |rest: Words| {
        let digits = rest
            .first()
            .chars()
            .take_while(char::is_ascii_digit)
            .count();
        let is_ordinal = ["st", "nd", "rd", "th", "am", "pm"].contains(&&rest.first()[digits..]);
        (matches!(digits, 1 | 2) && !is_ordinal)
            || rest.before(1).number().is_some_and(|number| number < 100)
    };
    words.suffixes().any(is_small) || has_notation(words)
}

pub fn has_manuals_verb(words: Words) -> bool {
    manuals_verb(words).is_some()
}

/// Whether the words hold a plot, or a verb that is rare outside orders.
fn has_order_words(words: Words) -> bool {
    has_notation(words) || words.suffixes().any(|rest| manuals_verb(rest).is_some())
}

pub fn has_notation(words: Words) -> bool {
    // `+44 20 7946 0000` is a telephone's number.
    let digits = words.text().chars().filter(char::is_ascii_digit).count();
    let is_telephone = digits >= 7
        && words
            .iter()
            .any(|word| word.len() > 2 && word.parse::<u64>().is_ok());
    !is_telephone && words.iter().any(movement::is_notation)
}

/// The verb that the words start with, if it is in the manual's own spelling.
fn manuals_verb(words: Words) -> Option<Term> {
    let mut verbs = words.terms().map(|(term, _)| term);
    verbs.find(|&term| {
        let is_everyday = matches!(
            term,
            Term::KeepRange
                | Term::Keep
                | Term::SameAs
                | Term::Ditto
                | Term::Mine
                | Term::Clear
                | Term::Face
                | Term::Turn
                | Term::MoveTo
                | Term::CloseOn
        );
        term.is_verb() && !is_everyday && words.text().to_lowercase().starts_with(term.word())
    })
}

fn starts_with_verb(words: Words) -> bool {
    words.terms().any(|(term, _)| term.is_verb())
}

/// Whether the words start as an order does, however they go on.
pub fn starts_like_order(words: Words) -> bool {
    let words = words.skip(Term::Lead);
    starts_with_verb(words)
        || movement::is_notation(words.first())
        || edict::example(words.first()).is_some()
}

pub fn names_a_unit(words: Words, writer: &Writer) -> bool {
    words.suffixes().take(4 * LONGEST_ORDER).any(|rest| {
        let is_word = rest.first().len() > 2 && rest.terms().next().is_none();
        is_word
            && (1..=2)
                .any(|length| writer.names.unit(rest.before(length).text()) == Likeness::Whole)
    })
}

/// Whether words that could not be read were most likely meant as an order.
///
/// It takes some sign of the game, so that no mail program's boilerplate needs to be known.
pub fn is_meant_as_order(words: Words, writer: &Writer) -> bool {
    let plain = words.skip(Term::Lead);
    let is_short = plain.len() <= LONGEST_ORDER;
    let has_number = has_number(plain);
    let of_moves = [
        Term::Port,
        Term::Starboard,
        Term::Speed,
        Term::Course,
        Term::Push,
        Term::Burn,
        Term::Fighters,
        Term::AllGuns,
    ];
    let is_about_moving = plain.suffixes().any(|rest| {
        rest.first().len() > 4 && of_moves.iter().any(|&term| rest.starts_with(term))
            || rest.first() == "port"
    });
    let has_verb = plain.suffixes().any(starts_with_verb);
    is_secret(words, writer)
        || (is_short && manuals_verb(plain).is_some())
        || (is_short && plain.first() == "say")
        || (is_short
            && starts_like_order(plain)
            && (has_number || is_about_moving || plain.len() == 1))
        || (is_short && is_about_moving && has_number)
        || (is_short && writer.names.commanded(plain.before(1).text()) == Likeness::Whole)
        || ((has_verb || has_number)
            && !words.starts_with(Term::Pleasantry)
            && names_a_unit(words, writer))
        || (is_about_moving && plain.starts_with(Term::Use))
        || (is_short && is_misspelt_order(words, writer))
}

pub fn is_misspelt_order(words: Words, writer: &Writer) -> bool {
    corrected(words, writer).is_some()
}

/// Whether unreadable words are so like an order that an enemy must not be sent them.
pub fn is_secret(words: Words, writer: &Writer) -> bool {
    let plain = words.skip(Term::Lead).skip(Term::Determiner);
    let after_name = (1..=3).filter(|&length| {
        writer
            .names
            .commanded(plain.before(length).text())
            .is_known()
    });
    let mut rests =
        after_name.map(|length| plain.from(length).skip(Term::Colon).skip(Term::Auxiliary));
    let is_command = |words: Words| {
        manuals_verb(words).is_some()
            || words.starts_with(Term::Turn)
            || words.starts_with(Term::Speed)
    };
    has_notation(words)
        || rests.any(is_command)
        || (is_command(plain) && names_a_unit(plain, writer))
}

/// Whether a line of chat could be naming the ships that the next orders are for.
pub fn could_be_heading(words: Words, has_colon: bool) -> bool {
    let has_letters = words.text().contains(char::is_alphanumeric);
    let is_greeting =
        words.starts_with(Term::Pleasantry) && words.len() <= 4 && !words.has(Term::Separator);
    has_letters && !is_greeting && (has_colon || words.len() <= 3 || words.has(Term::HeadingSign))
}

/// What to say about words that were meant as an order, and could not be read.
pub fn advice(words: Words, writer: &Writer) -> Advice {
    let unknown = Advice::new("this is not an order that I know");
    if let Some(order) = corrected(words, writer) {
        return unknown
            .hint(format!("did you mean \"{order}\"?"))
            .fixes([Fix::Order(order)]);
    }
    let plain = words.skip(Term::Lead);
    if let Some(advice) = unfinished_move(plain).or_else(|| message_without_colon(plain)) {
        return advice;
    }
    let fixes = salvaged(words, writer).map(Fix::Order);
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
        .or(edict::example(plain.first()));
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
fn corrected(words: Words, writer: &Writer) -> Option<String> {
    words.suffixes().take(LONGEST_ORDER).find_map(|rest| {
        let (start, slip) = (rest.offset() - words.offset(), rest.before(1).text());
        let (before, after) = (&words.text()[..start], &words.text()[start + slip.len()..]);
        let guesses = vocabulary::corrections(rest.first()).into_iter();
        let mut guesses = guesses.map(|word| format!("{before}{word}{after}"));
        // One word that is near a verb is as likely a signature.
        guesses.find(|text| (words.len() > 1 || slip.len() > 5) && reads(text, writer))
    })
}

/// The longest run of the words that is an order. None if they say what not to do.
fn salvaged(words: Words, writer: &Writer) -> Option<String> {
    let words = words.before(2 * LONGEST_ORDER);
    let is_denied = |run: Words| {
        let before = words.before(words.len() - run.len());
        before
            .iter()
            .any(|word| matches!(word, "not" | "dont" | "never" | "no"))
    };
    let starts = words
        .suffixes()
        .filter(|&run| !is_denied(run) && run.len() > 0);
    let runs = starts.flat_map(|run| (1..=run.len()).map(move |length| run.before(length)));
    let is_order = |run: &Words| {
        let reading =
            clause::read(*run, writer).filter(|it| it.cost == 0 && it.reference.is_none());
        let is_whole =
            movement::is_notation(run.first()) || (run.len() > 1 && starts_with_verb(*run));
        is_whole && reading.is_some_and(|it| it.clauses.iter().all(Clause::is_order))
    };
    let best = runs
        .filter(is_order)
        .min_by_key(|run| usize::MAX - run.len())?;
    Some(best.skip_end(Term::Separator).text().to_owned())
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
    let text = rest.from(1).skip(Term::Separator).text();
    let fix = Fix::Line(format!("say {}: {text}", rest.before(1).text()));
    Some(Advice::new("this message has no colon after whom it is for").fixes([fix]))
}
