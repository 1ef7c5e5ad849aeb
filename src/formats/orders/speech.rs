//! Messages: where one starts, and where it ends and orders begin again.

use super::line::{self, Context, Found};
use super::phrase::{name, unquoted};
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use super::{Writer, movement, prose};
use crate::model::{Audience, Clause, Likeness, Member, OPPONENT};

/// No order is longer, so a longer stretch of a message is only searched for plots.
const LONGEST_ORDER: usize = 300;

/// `say WHO:`, or the GM's `comment:`, within a line.
pub struct Opening {
    /// Where it starts, and where its text does.
    pub start: usize,
    pub text: usize,
    /// None for a comment.
    pub audience: Option<Audience>,
}

/// How like an order some words of a message are, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    None,
    /// They cannot be read, but hold a plot, or a command beside a unit's name.
    Resembles,
    /// They read as orders, but are words that anyone might say.
    Reads,
    /// They have a heading, a plot in notation, or a request.
    Certain,
}

/// Where a line's message ends.
pub enum Ending {
    /// At the end of the line.
    Open,
    /// Here, and orders follow from there.
    Orders(usize, usize),
    /// The words from here on could be either.
    Unclear(usize),
}

pub fn opening(line: &str, writer: &Writer) -> Option<Opening> {
    /// The most words between `say` and its colon.
    const LONGEST_AUDIENCE: usize = 8;
    let head = &line[..line.floor_char_boundary(super::sheet::LONGEST_LINE)];
    let colons = unquoted(head).filter(|&(_, c)| c == ':');
    colons.map(|(at, _)| at).next().or(head.find('"'))?;
    let spaced = head.replace(';', ",");
    let tokens = Tokens::of(&spaced);
    let words = tokens.words();
    (0..words.len()).find_map(|at| {
        let (before, rest) = (words.before(at), words.from(at));
        // The text starts after a colon, or at a double quote.
        let mut marks = rest.before(LONGEST_AUDIENCE + 2).iter().enumerate().skip(1);
        let (length, mark) = marks.find(|&(at, word)| {
            word == ":" || (at > 1 && word.starts_with('"') && rest.from(at + 1).first() != ":")
        })?;
        let (label, text) = (
            rest.before(length),
            rest.from(length).offset() + usize::from(mark == ":"),
        );
        let starts_clause = before.is_empty()
            || before.strip_end(Term::Separator).is_some()
            || before.last() == ":";
        let starts_clause = starts_clause || before.is(Term::Postscript) || before.is(Term::Lead);
        let audience = match label
            .strip(Term::Say)
            .map(|whom| audience(whom.skip(Term::At)))
        {
            _ if before.iter().any(|word| word == "#") => return None,
            None if label.len() == 1 && label.first() == "comment" && starts_clause => None,
            None if starts_clause
                && audience(label) == Audience::Gm
                && !writer.names.commanded(label.text()).is_known() =>
            {
                Some(Audience::Gm)
            }
            Some(Audience::Named(_)) if !starts_clause => return None,
            Some(audience) if label.first() == "say" => Some(audience),
            // These words can also start orders, as in `signal to all: +2`.
            Some(Audience::Named(whom)) if whom.is_empty() || is_group(&whom, writer) => {
                return None;
            }
            Some(Audience::Named(whom))
                if !matches!(label.first(), "tell" | "message" | "msg")
                    && whom != OPPONENT
                    && writer.names.unit(&whom) < Likeness::Whole =>
            {
                return None;
            }
            Some(audience) if starts_clause && sign(line[text..].trim(), writer) == Sign::None => {
                Some(audience)
            }
            _ => return None,
        };
        let start = before.skip_end(Term::Lead).len();
        Some(Opening {
            start: words.from(start).offset(),
            text,
            audience,
        })
    })
}

fn is_group(whom: &str, writer: &Writer) -> bool {
    let tokens = Tokens::of(whom);
    super::heading::read(tokens.words(), writer.names)
        .is_some_and(|(_, likeness)| likeness.is_known())
}

fn audience(words: Words) -> Audience {
    let plain: Vec<&str> = words.skip(Term::Determiner).iter().collect();
    match plain[..] {
        ["all" | "everyone" | "everybody"] | ["all", "players"] => Audience::All,
        ["side" | "team" | "allies"] => Audience::Side,
        ["gm" | "referee" | "ref" | "umpire"] => Audience::Gm,
        _ if words
            .strip(Term::Determiner)
            .is_some_and(|rest| rest.is(Term::Opponent))
            || words.is(Term::Opponent) =>
        {
            Audience::Named(OPPONENT.to_owned())
        }
        [_, .., "captain" | "commander"] => Audience::Named(name(
            words.before(words.len() - 1).text().trim_end_matches("'s"),
        )),
        ["captain" | "commander", "of", _, ..] => Audience::Named(name(
            words
                .skip(Term::Determiner)
                .from(2)
                .skip(Term::Determiner)
                .text(),
        )),
        _ => Audience::Named(name(words.text())),
    }
}

/// Whether another side may read it. A name may be anyone's.
pub fn is_public(audience: Option<&Audience>) -> bool {
    matches!(audience, Some(Audience::All | Audience::Named(_)))
}

pub fn sign(text: &str, writer: &Writer) -> Sign {
    if text.len() > LONGEST_ORDER {
        let has_plot = text.split_whitespace().any(is_plot);
        return if has_plot {
            Sign::Resembles
        } else {
            Sign::None
        };
    }
    let tokens = Tokens::of(text);
    let found = line::read(text, Context::default(), writer);
    let is_order =
        |found: &Found| found.clause.is_order() && found.cost == 0 && found.reference.is_none();
    let has_order = found.iter().any(is_order);
    let is_all_read = found.iter().all(|found| {
        is_order(found)
            || matches!(
                found.clause,
                Clause::Heading(_) | Clause::Edict { .. } | Clause::Doubtful(_)
            )
    });
    let heading = found.first().and_then(|found| match &found.clause {
        Clause::Heading(heading) => Some(heading),
        _ => None,
    });
    let is_heading = heading.is_some_and(|heading| {
        let is_named = |member: &Member| matches!(member, Member::Named(name) if writer.names.commanded(name) > Likeness::Unknown);
        let (is_known, is_alone) = (heading.members.iter().all(is_named), found.len() == 1);
        match text.contains(':') {
            true => is_known || has_order || (is_alone && super::heading::is_wide(heading)),
            false => is_known && is_alone,
        }
    });
    match &found[..] {
        [
            Found {
                clause: Clause::Request(_),
                ..
            },
        ] if text.trim_end_matches('.').chars().all(char::is_alphabetic)
            && !text.eq_ignore_ascii_case("help") =>
        {
            Sign::Certain
        }
        [
            Found {
                clause: Clause::WhatIf,
                ..
            },
            ..,
        ] if found.len() == 1 || has_order => Sign::Certain,
        _ if is_heading || (has_order && is_all_read && prose::has_notation(tokens.words())) => {
            Sign::Certain
        }
        _ if has_order && is_all_read => Sign::Reads,
        _ if prose::is_secret(tokens.words(), writer) => Sign::Resembles,
        _ => Sign::None,
    }
}

/// Notation that is unlike any other writing, as `+1` is not.
fn is_plot(word: &str) -> bool {
    let word = word.trim_matches(['.', ',', '!', '?', ';', '(', ')']);
    word.contains(char::is_alphabetic) && movement::is_notation(word)
}

/// Where a message ends on one of its lines. Words in double quotes are always part of it.
pub fn ending(text: &str, is_public: bool, writer: &Writer) -> Ending {
    let is_cut = |&(at, c): &(usize, char)| {
        let is_spaced = text[at + c.len_utf8()..].starts_with(' ');
        c == ';' || (is_spaced && (".!?,".contains(c) || (c == '-' && text[..at].ends_with(' '))))
    };
    let cuts: Vec<(usize, char)> = unquoted(text).filter(is_cut).collect();
    let ends = cuts.iter().skip(1).map(|&(at, _)| at).chain([text.len()]);
    for (&(at, mark), end) in cuts.iter().zip(ends) {
        let piece = text[at + 1..end].trim();
        let (kept, rest) = (at + usize::from(".!?".contains(mark)), at + 1);
        // One word after a comma or a stop is an exclamation, as in `Ready, aim, fire`.
        let is_one_word = !piece.contains(' ') && !movement::is_notation(piece);
        match sign(piece, writer) {
            Sign::Certain | Sign::Reads if mark == ';' => return Ending::Orders(kept, rest),
            _ if is_one_word => {}
            Sign::Certain if piece.contains(':') || (is_public && mark != ',') => {
                return Ending::Orders(kept, rest);
            }
            Sign::Reads
                if mark == ',' && !prose::names_a_unit(Tokens::of(piece).words(), writer) => {}
            Sign::Certain | Sign::Reads | Sign::Resembles if is_public => {
                return Ending::Unclear(rest);
            }
            _ => {}
        }
    }
    let bare: String = unquoted(text).map(|(_, c)| c).collect();
    let mut words = bare.split_whitespace().filter(|_| is_public);
    let is_secret = |word: &&str| is_plot(word) || line::exact_heading(word, writer).is_some();
    match words.find(is_secret).and_then(|word| text.find(word)) {
        Some(at) => Ending::Unclear(at),
        None => Ending::Open,
    }
}

/// Whether a line of a message stops in the middle of a sentence.
pub fn runs_on(line: &str) -> bool {
    /// Mail programs wrap lines at about 72 columns.
    const WRAPPED: usize = 60;
    let last = line.rsplit(' ').next().unwrap_or_default();
    let is_linked = Tokens::of(last)
        .words()
        .strip_end(Term::Connective)
        .is_some();
    is_linked || (line.len() >= WRAPPED && !line.ends_with(['.', '!', '?', '"', ')']))
}
