//! Messages: where one starts, and where it ends and orders begin again.

use super::line::{self, Context, Found};
use super::phrase::{name, unquoted, without_bullet};
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use super::{Writer, heading, movement, prose};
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
    let head = &line[..line.floor_char_boundary(super::sheet::LONGEST_LINE)];
    let spaced = head.replace(';', ",");
    let tokens = Tokens::of(&spaced);
    let words = tokens.words();
    let comment = words.iter().position(|word| word == "#");
    (0..comment.unwrap_or(words.len())).find_map(|at| {
        let before = words.before(at);
        let (label, text) = label(words.from(at), writer)?;
        let starts_clause = before.is_empty()
            || before.strip_end(Term::Separator).is_some()
            || before.last() == ":"
            || before.is(Term::Postscript)
            || before.is(Term::Lead);
        let said = label.strip(Term::Say).map(|whom| whom.skip(Term::At));
        let to = audience(said.unwrap_or(label));
        let audience = match label.first() {
            "comment" if label.len() == 1 && starts_clause => None,
            "say" if writer.names.commanded(label.text()) == Likeness::Whole => return None,
            "say" if starts_clause || !matches!(to, Audience::Named(_)) => Some(to),
            // Other words can also start orders, as in `signal to all: +2`.
            verb if starts_clause
                && is_hearer(&to, said.map(|_| verb), writer)
                && !writer.names.commanded(label.text()).is_known()
                && (is_enemy(&to, writer)
                    || (matches!(to, Audience::Named(_)) && is_plain_verb(verb))
                    || (to == Audience::Gm && line.ends_with('?'))
                    || sign(line[text..].trim(), writer) < Sign::Reads) =>
            {
                Some(to)
            }
            _ => return None,
        };
        let start = words.from(before.skip_end(Term::Lead).len()).offset();
        Some(Opening {
            start,
            text,
            audience,
        })
    })
}

/// The words before a message, and the offset of its text. That starts after a colon, at a double
/// quote, after a comma or dash that follows a call to the GM, or straight after `tell the GM`.
fn label<'w>(words: Words<'w>, writer: &Writer) -> Option<(Words<'w>, usize)> {
    const LONGEST: usize = 9;
    let mut cuts = (1..words.len().min(LONGEST + 1)).map(|at| (words.before(at), words.from(at)));
    let hearer = |label: Words| audience(label.skip(Term::Say).skip(Term::At));
    let marked = cuts.clone().find_map(|(label, rest)| {
        let is_quote =
            label.len() > 1 && rest.first().starts_with('"') && rest.from(1).first() != ":";
        let is_call = matches!(rest.first(), "," | "-")
            && rest.len() > 1
            && (hearer(label) == Audience::Gm || matches!(label.first(), "message" | "msg"));
        (is_quote || is_call || rest.first() == ":")
            .then(|| (label, rest.offset() + usize::from(!is_quote)))
    });
    let is_told = |&(label, _): &(Words, Words)| {
        matches!(label.first(), "tell" | "ask")
            && (hearer(label) == Audience::Gm || is_enemy(&hearer(label), writer))
    };
    marked.or_else(|| {
        cuts.rfind(is_told)
            .map(|(label, rest)| (label, rest.offset()))
    })
}

/// Whether a label without `say` is surely that of a message. `verb` is its first word, if any.
fn is_hearer(to: &Audience, verb: Option<&str>, writer: &Writer) -> bool {
    let Audience::Named(whom) = to else {
        return *to == Audience::Gm || verb.is_some_and(|verb| verb != "for");
    };
    let tokens = Tokens::of(whom);
    let is_own = heading::read(tokens.words(), writer.names).is_some_and(|it| it.1.is_known());
    let is_known = is_enemy(to, writer) || writer.names.unit(whom) == Likeness::Whole;
    let is_named = |verb| is_known || is_plain_verb(verb);
    !whom.is_empty() && !is_own && verb.is_some_and(is_named)
}

/// Whether the verb can only start a message, as `to` and `signal` cannot.
fn is_plain_verb(verb: &str) -> bool {
    matches!(verb, "tell" | "message" | "msg")
}

fn is_enemy(to: &Audience, writer: &Writer) -> bool {
    matches!(to, Audience::Named(whom) if whom == OPPONENT || writer.names.is_side(whom))
}

fn audience(words: Words) -> Audience {
    let plain = words.skip(Term::Determiner);
    let terms = [
        (Term::Everyone, Audience::All),
        (Term::Side, Audience::Side),
        (Term::Gm, Audience::Gm),
    ];
    if let Some((_, audience)) = terms.into_iter().find(|&(term, _)| plain.is(term)) {
        return audience;
    }
    let is_opponent = words.is(Term::Opponent)
        || words
            .strip(Term::Determiner)
            .is_some_and(|rest| rest.is(Term::Opponent));
    let before_title = plain.strip_end(Term::Title).filter(|whom| !whom.is_empty());
    let after_title = plain.strip(Term::Title).filter(|rest| rest.first() == "of");
    Audience::Named(match (before_title, after_title) {
        _ if is_opponent => OPPONENT.to_owned(),
        (Some(whom), _) => name(whom.text().trim_end_matches("'s")),
        (_, Some(rest)) => name(rest.from(1).skip(Term::Determiner).text()),
        _ => name(words.text()),
    })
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
            true => is_known || has_order || (is_alone && heading::is_wide(heading)),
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
    const MOST_LINKS: usize = 50;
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
            Sign::Certain | Sign::Reads => return Ending::Unclear(rest),
            Sign::Resembles if is_public => return Ending::Unclear(rest),
            _ => {}
        }
    }
    // `Good luck and I'll burn 2`.
    let links = unquoted(text).filter(|&(at, _)| {
        is_public
            && [" and ", " then ", " also "]
                .iter()
                .any(|link| text[at..].starts_with(link))
    });
    for (at, _) in links.take(MOST_LINKS) {
        let rest = text[at..]
            .trim_start()
            .split_once(' ')
            .map_or("", |(_, rest)| rest);
        let tokens = Tokens::of(rest);
        let is_telling =
            prose::has_number(tokens.words()) || prose::names_own_unit(tokens.words(), writer);
        if is_telling && sign(rest, writer) >= Sign::Reads {
            return match text[..at].ends_with('"') {
                true => Ending::Orders(at, text.len() - rest.len()),
                false => Ending::Unclear(text.len() - rest.len()),
            };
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

/// How like an order the line below a message is. Anything else that ends the message is certain.
pub fn sign_below(above: &str, line: &str, opening: &Opening, writer: &Writer) -> Sign {
    if line.is_empty() || line.starts_with("# ") || starts_message(line, writer) {
        return Sign::Certain;
    }
    let (is_open, is_public) = (runs_on(above), is_public(opening.audience.as_ref()));
    match sign(without_bullet(line), writer) {
        // A comment tells of the battle, in the same words as orders.
        Sign::Reads | Sign::Resembles if opening.audience.is_none() || (is_open && !is_public) => {
            Sign::None
        }
        Sign::Reads if is_open || (is_public && line.ends_with('!')) => Sign::Resembles,
        Sign::None if is_public && !matches!(ending(line, true, writer), Ending::Open) => {
            Sign::Resembles
        }
        sign => sign,
    }
}

fn starts_message(line: &str, writer: &Writer) -> bool {
    let tokens = Tokens::of(line.split(':').next().unwrap_or_default());
    let lacks_colon = tokens.words().first() == "say"
        && matches!(tokens.words().from(1).first(), "all" | "side" | "gm");
    lacks_colon || opening(line, writer).is_some_and(|opening| opening.start == 0)
}

/// Whether a line of a message stops in the middle of a sentence.
fn runs_on(line: &str) -> bool {
    /// Mail programs wrap lines at about 72 columns.
    const WRAPPED: usize = 60;
    let last = line.rsplit(' ').next().unwrap_or_default();
    let is_linked = Tokens::of(last)
        .words()
        .strip_end(Term::Connective)
        .is_some();
    is_linked || (line.len() >= WRAPPED && !line.ends_with(['.', '!', '?', '"', ')']))
}
