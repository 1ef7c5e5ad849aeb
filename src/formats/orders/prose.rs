//! Words that did not read as an order: whether they were meant as one.

use super::vocabulary::{self, Term};
use super::words::{Tokens, Words};
use super::{Writer, advice, edict, movement, special};
use crate::model::Likeness;

/// An unreadable order has no more words than this. A longer line is prose unless it shows otherwise.
pub const LONGEST_ORDER: usize = 12;

/// A greeting, or the reason for an order.
pub fn is_aside(words: Words) -> bool {
    is_reason(words)
        || (words.starts_with(Term::Pleasantry) && !has_order_words(words) && !is_correction(words))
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
            && !rest.has(Term::Denial)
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

pub fn has_number(words: Words) -> bool {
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
    has_notation(words)
        || is_about_moving(words)
        || words.suffixes().any(|rest| manuals_verb(rest).is_some())
}

/// Whether unreadable words beside an order could be more of that order.
pub fn is_part_of_move(words: Words) -> bool {
    has_number(words) || is_about_moving(words)
}

/// Whether the words hold one that is rare outside the game, such as `starboard` or `thrust`.
fn is_about_moving(words: Words) -> bool {
    use Term::{AllGuns, Batteries, Burn, Course, Fighters, Port, Push, Speed, Starboard};
    let terms = [
        Port, Starboard, Speed, Course, Push, Burn, Fighters, AllGuns, Batteries,
    ];
    let is_term = |rest: Words| terms.iter().any(|&term| rest.starts_with(term));
    let is_everyday = |word: &str| matches!(word, "right" | "everything" | "groups");
    words.suffixes().any(|rest| {
        rest.first() == "port"
            || (rest.first().len() > 4 && !is_everyday(rest.first()) && is_term(rest))
    })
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

pub fn starts_with_verb(words: Words) -> bool {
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

pub fn names_own_unit(words: Words, writer: &Writer) -> bool {
    let mut names = words.iter().filter(|word| word.len() > 2);
    let is_name = |word: &str| writer.names.commanded(word) == Likeness::Whole;
    names.any(|word| is_name(word) || word.strip_suffix('s').is_some_and(is_name))
}

/// Whether a character in a story seems to be giving orders, within double quotes.
pub fn has_quoted_order(words: Words, writer: &Writer) -> bool {
    let tokens = words.suffixes().map(|rest| rest.before(1).text());
    let mut quotes = tokens.filter_map(|token| token.strip_prefix('"')?.strip_suffix('"'));
    quotes.any(|quote| {
        let tokens = Tokens::of(quote);
        let spoken = tokens.words();
        let is_telling = has_number(spoken)
            || has_order_words(spoken)
            || spoken.has(Term::Stop)
            || spoken.has(Term::Burn)
            || names_a_unit(spoken, writer);
        spoken.len() > 1
            && is_telling
            && spoken.suffixes().any(starts_with_verb)
            && !writer.names.unit(quote).is_known()
    })
}

fn is_game_word(word: &str) -> bool {
    matches!(
        word,
        "burn"
            | "burns"
            | "push"
            | "thrust"
            | "starboard"
            | "squadron"
            | "squadrons"
            | "fighters"
            | "velocity"
    )
}

/// `make that 2`, which would otherwise leave the order before it standing.
fn is_correction(words: Words) -> bool {
    let mut rests = words
        .suffixes()
        .filter_map(|rest| rest.strip(Term::Instead));
    rests.any(|rest| rest.skip(Term::Separator).before(1).number().is_some() || has_notation(rest))
}

/// Whether the words hold a verb of firing and one of the writer's systems.
fn is_about_firing(words: Words, writer: &Writer) -> bool {
    let is_system = |rest: Words| {
        let word = rest.first();
        word.len() > 2 && rest.terms().next().is_none() && writer.names.system(word).is_known()
    };
    (words.has(Term::Fire) || words.has(Term::HoldFire)) && words.suffixes().any(is_system)
}

/// Whether words that could not be read were most likely meant as an order.
///
/// It takes some sign of the game, so that no mail program's boilerplate needs to be known.
pub fn is_meant_as_order(words: Words, writer: &Writer) -> bool {
    let plain = words.skip(Term::Lead);
    let is_short = plain.len() <= LONGEST_ORDER;
    let has_number = has_number(plain);
    let is_about_moving = is_about_moving(plain);
    let has_verb = plain.suffixes().any(starts_with_verb);
    is_secret(words, writer)
        || (is_short && manuals_verb(plain).is_some())
        || (is_short && special::example(plain.first(), writer.book).is_some())
        || (is_short && plain.first() == "say")
        || (is_short
            && starts_like_order(plain)
            && (has_number || is_about_moving || plain.len() == 1))
        || (is_short
            && is_about_moving
            && (has_number || plain.suffixes().any(|rest| rest.starts_with(Term::Fire))))
        || (is_short && writer.names.commanded(plain.before(1).text()) == Likeness::Whole)
        || ((has_verb || has_number)
            && !words.starts_with(Term::Pleasantry)
            && names_a_unit(words, writer))
        || (is_about_moving && plain.starts_with(Term::Use))
        || (is_short && is_about_firing(plain, writer))
        || (has_number && plain.len() <= 2 * LONGEST_ORDER && plain.iter().any(is_game_word))
        || is_correction(words)
        || has_quoted_order(words, writer)
        || (is_short && advice::corrected(words, writer).is_some())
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
            || special::example(words.first(), writer.book).is_some()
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
