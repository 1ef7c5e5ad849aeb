//! The shape of a set of orders: its block, headings, messages and continued lines.

use super::phrase::{
    after_word, bare, first_clause, first_word, name, split_at_mark, without_bullet,
};
use super::tally::{MOST_ITEMS, Tally};
use super::{clause, header};
use crate::formats::{Line, Source, excerpt};
use crate::model::words::{fold, nearest, words};
use crate::model::{Audience, Clause, Entry, OrderSheet, Rulebook};
use std::collections::BTreeSet;
use std::iter::Peekable;

/// Longer than any order, and short enough that a line's cost need not be watched.
const LONGEST_LINE: usize = 2_000;
/// How many words of names a stray word is compared with, in search of a misspelling.
const MOST_COMPARED: usize = 500;

/// Reads orders. `names` are the units that the writer knows of, which tells headings from chat.
pub fn read(source: &Source, names: &[&str], book: &Rulebook) -> OrderSheet {
    let name_words = names.iter().flat_map(|name| words(name));
    let mut reader = Reader {
        book,
        names: names.iter().map(|name| fold(name)).collect(),
        name_words: name_words.filter(|word| word.chars().count() > 1).collect(),
        sheet: OrderSheet::default(),
        tally: Tally::default(),
    };
    let mut inside = !source
        .lines()
        .any(|line| header::opening(line.text).is_some());
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        if reader.tally.is_full() {
            let problem = format!(
                "the orders are past the limit of {MOST_ITEMS} orders and targets, \
                 so nothing from here on was read"
            );
            reader.refuse(line, &problem, None, true);
            break;
        } else if header::opening(line.text).is_some() {
            inside = reader.open_block(line, &mut lines);
        } else if is_end(line.text) {
            inside = false;
        } else if inside {
            reader.line(line, &mut lines);
        } else {
            reader.line_outside(line);
        }
    }
    reader.sheet
}

struct Reader<'a> {
    book: &'a Rulebook,
    names: BTreeSet<String>,
    name_words: BTreeSet<String>,
    sheet: OrderSheet,
    tally: Tally,
}

impl Reader<'_> {
    fn push(&mut self, line: Line, clause: Clause) {
        let clause = match self.tally.count(&clause) {
            Some(limit) => Clause::Unreadable {
                problem: format!("this is past the limit of {limit} in one mail or file"),
                hint: None,
                ends_unit: matches!(clause, Clause::Say { .. } | Clause::Comment(_)),
            },
            None => clause,
        };
        self.sheet.entries.push(Entry {
            line: line.number,
            quote: excerpt(line.typed.trim()),
            clause,
        });
    }

    fn refuse(&mut self, line: Line, problem: &str, hint: Option<String>, ends_unit: bool) {
        let clause = Clause::Unreadable {
            problem: problem.to_owned(),
            hint,
            ends_unit,
        };
        self.push(line, clause);
    }

    /// Takes in an ORDERS line. False if it is for some other game or turn than the first was.
    fn open_block<'s>(
        &mut self,
        line: Line,
        lines: &mut Peekable<impl Iterator<Item = Line<'s>>>,
    ) -> bool {
        // A narrow screen wraps the line before or after the word `key`.
        let ends_with_key = line.text.to_lowercase().ends_with(" key");
        let wrapped =
            lines.next_if(|next| ends_with_key || after_word(next.text.trim(), "key").is_some());
        let text = format!("{} {}", line.text, wrapped.map_or("", |next| next.text));
        let found = header::opening(&text).unwrap_or_default();
        let first = self.sheet.header.get_or_insert_default();
        if *first == Default::default() {
            *first = found;
        } else if *first != found {
            let hint = "send each game's and turn's orders in a mail of their own".to_owned();
            self.refuse(
                line,
                "this block is not for the game and turn of the first",
                Some(hint),
                true,
            );
            return false;
        }
        true
    }

    /// Chat round the block is passed over, but orders there must not vanish without a word.
    fn line_outside(&mut self, line: Line) {
        let text = line.text.trim();
        if text.len() > LONGEST_LINE {
            return;
        }
        let is_order = || clause::read(bare(text), self.book).is_some();
        if !is_comment(text) && (self.is_heading(text) || speech(text).is_some() || is_order()) {
            let hint = "move it between those lines".to_owned();
            self.refuse(
                line,
                "this is outside the ORDERS and END lines",
                Some(hint),
                true,
            );
        }
    }

    fn line<'s>(
        &mut self,
        mut line: Line<'s>,
        lines: &mut Peekable<impl Iterator<Item = Line<'s>>>,
    ) {
        let mut rest = without_bullet(line.text.trim_start());
        if rest.len() > LONGEST_LINE && speech(rest).is_none() {
            let problem = format!("this line is past the limit of {LONGEST_LINE} bytes for orders");
            return self.refuse(line, &problem, None, true);
        }
        while !rest.is_empty() && !is_comment(rest) {
            if let Some((audience, text)) = speech(rest) {
                return self.speech(line, audience, text, lines);
            }
            if let Some((heading, after)) = self.heading(rest) {
                if !self.is_move_label(heading) {
                    self.push(line, Clause::Heading(name(heading.trim_matches('*'))));
                }
                // In plain text, a bold heading arrives as `*Heron:*`.
                rest = after.trim_start_matches(['*', ' ']);
                continue;
            }
            let (text, after) = first_clause(rest);
            if after.is_empty() && is_unfinished(text) && !self.tally.is_full() {
                (line, rest) = self.continued(line, text, lines);
            } else {
                self.clauses(line, text);
                rest = after;
            }
        }
    }

    /// Joins an order that ends in a comma or `at` to the lines that finish it. Gives the last
    /// of them, and what is left of it.
    fn continued<'s>(
        &mut self,
        line: Line<'s>,
        start: &str,
        lines: &mut Peekable<impl Iterator<Item = Line<'s>>>,
    ) -> (Line<'s>, &'s str) {
        let mut text = start.to_owned();
        let (mut last, mut rest) = (line, "");
        while rest.is_empty() && is_unfinished(&text) && text.len() < LONGEST_LINE {
            while lines.next_if(Line::is_blank).is_some() {}
            let carries_on = |next: &Line| {
                let (clause, _) = first_clause(next.text.trim());
                let starts_anew = clause.contains(':') || clause::starts_with_verb(clause);
                let is_frame = is_end(clause) || header::opening(clause).is_some();
                !starts_anew && !is_frame && next.text.len() <= LONGEST_LINE
            };
            let Some(next) = lines.next_if(carries_on) else {
                break;
            };
            let (clause, after) = first_clause(next.text.trim());
            text = format!("{text} {clause}");
            (last, rest) = (next, after);
        }
        self.clauses(line, &text);
        (last, rest)
    }

    fn clauses(&mut self, line: Line, mut text: &str) {
        while let Some((first, rest)) = clause::run_on(text) {
            self.clause(line, first);
            text = rest;
        }
        self.clause(line, text);
    }

    fn clause(&mut self, line: Line, text: &str) {
        let text = bare(text);
        if text.is_empty() {
            return;
        }
        if let Some(clauses) = clause::read(text, self.book) {
            return clauses
                .into_iter()
                .for_each(|clause| self.push(line, clause));
        }
        let starts_line = without_bullet(line.text.trim_start()).starts_with(text);
        if starts_line && self.starts_with_name(text) {
            let hint = "put a colon after the name, as in \"NAME: S1+2\"".to_owned();
            return self.refuse(
                line,
                "this starts with a unit's name, but is not a heading",
                Some(hint),
                true,
            );
        }
        let (problem, hint) = clause::complaint(text);
        let problem = if text == bare(line.text) {
            problem
        } else {
            problem.replacen("this", &format!("\"{}\"", excerpt(text)), 1)
        };
        self.refuse(line, &problem, hint, false);
    }

    /// Splits off `NAME:`. An order is tried first, unless the name is exactly a unit's.
    fn heading<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let exact = text
            .match_indices(':')
            .take(3)
            .find(|&(at, _)| self.is_name(&text[..at]));
        if let Some((at, _)) = exact {
            return Some((&text[..at], text[at + 1..].trim()));
        }
        let (clause, _) = first_clause(text);
        let (heading, _) = split_at_mark(clause, ':')?;
        let is_order = clause::read(bare(clause), self.book).is_some();
        (!is_order).then(|| {
            (
                heading,
                split_at_mark(text, ':').map_or("", |(_, rest)| rest),
            )
        })
    }

    /// `Move:` before a plot, as ship reports have it, unless it could be part of a unit's name.
    fn is_move_label(&self, text: &str) -> bool {
        let label = fold(text);
        ["move", "movement", "movementplot", "plot"].contains(&label.as_str())
            && !words(text)
                .iter()
                .all(|word| self.name_words.contains(word))
    }

    fn is_name(&self, text: &str) -> bool {
        let name = fold(text);
        !name.is_empty() && self.names.contains(&name)
    }

    /// Whether a line among prose is a heading. A misspelt one counts, or its orders would be
    /// sent to everyone as part of a message.
    fn is_heading(&self, text: &str) -> bool {
        let Some((heading, rest)) = self.heading(without_bullet(text)) else {
            return false;
        };
        let (first, _) = first_clause(rest);
        let is_known = |word: &String| self.name_words.contains(word) || word.chars().count() == 1;
        self.is_name(heading)
            || (words(heading).iter().all(is_known) && !fold(heading).is_empty())
            || clause::read(bare(first), self.book).is_some()
            || (rest.is_empty() && words(heading).len() <= 3 && self.starts_with_name(heading))
    }

    /// Whether a line under a message is something else, which its hearers must not get.
    fn interrupts_speech(&self, text: &str) -> bool {
        let whom = after_word(text, "say").map(|rest| first_word(rest).0);
        whom.is_some_and(|whom| ["all", "side", "gm"].contains(&whom.as_str()))
            || ["wait", "ready", "status", "resend"].contains(&bare(text).to_lowercase().as_str())
            || self.is_heading(text)
            || self.lacks_its_colon(text)
    }

    /// `Heron S1+2`, which is as secret as if it had its colon.
    fn lacks_its_colon(&self, text: &str) -> bool {
        let (clause, _) = first_clause(text);
        let mut rests = clause
            .match_indices(' ')
            .take(4)
            .map(|(at, _)| bare(&clause[at..]));
        let is_order = |rest: &str| {
            let first = clause::run_on(rest).map_or(rest, |(first, _)| bare(first));
            clause::read(first, self.book).is_some()
        };
        self.starts_with_name(clause) && rests.any(is_order)
    }

    fn starts_with_name(&self, text: &str) -> bool {
        let Some(word) = words(&first_word(text).0).into_iter().next() else {
            return false;
        };
        let known = self
            .name_words
            .iter()
            .take(MOST_COMPARED)
            .map(String::as_str);
        let is_misspelt = word.chars().count() > 4 && nearest(&word, known).is_some();
        self.is_name(text)
            || (!clause::starts_with_verb(text) && (self.name_words.contains(&word) || is_misspelt))
    }

    fn speech<'s>(
        &mut self,
        line: Line<'s>,
        audience: Option<Audience>,
        start: &str,
        lines: &mut Peekable<impl Iterator<Item = Line<'s>>>,
    ) {
        // The typed line has as many characters as the plain one, so they can be counted off.
        let before = line
            .typed
            .chars()
            .count()
            .saturating_sub(start.chars().count());
        let mut text: String = line.typed.chars().skip(before).collect();
        while text.is_empty() && lines.next_if(Line::is_blank).is_some() {}
        let carries_on = |next: &Line| {
            let text = next.text.trim();
            let is_frame = is_end(text) || header::opening(text).is_some();
            let is_business = text.len() <= LONGEST_LINE && self.interrupts_speech(text);
            !(text.is_empty() || is_frame || is_business || speech(text).is_some())
        };
        while let Some(next) = lines.next_if(carries_on) {
            text.push('\n');
            text.push_str(next.typed.trim());
        }
        let text = text.trim().to_owned();
        match audience {
            _ if text.is_empty() => self.refuse(line, "this message is empty", None, true),
            Some(Audience::Named(whom)) if whom.is_empty() => {
                let hint = "start with \"say all:\", \"say side:\" or \"say gm:\"".to_owned();
                self.refuse(line, "this message is for nobody", Some(hint), true);
            }
            Some(to) => self.push(line, Clause::Say { to, text }),
            None => self.push(line, Clause::Comment(text)),
        }
    }
}

/// `say WHO: TEXT`, or `comment: TEXT` with no audience.
fn speech(text: &str) -> Option<(Option<Audience>, &str)> {
    let (opening, message) = split_at_mark(text, ':')?;
    if opening.eq_ignore_ascii_case("comment") {
        return Some((None, message));
    }
    let whom = after_word(opening, "say")?;
    let whom = after_word(whom, "to").unwrap_or(whom);
    let audience = match whom.to_lowercase().as_str() {
        "all" | "everyone" => Audience::All,
        "side" | "team" => Audience::Side,
        "gm" | "referee" => Audience::Gm,
        _ => Audience::Named(name(whom)),
    };
    Some((Some(audience), message))
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#')
}

fn is_end(text: &str) -> bool {
    let (clause, rest) = first_clause(text);
    rest.is_empty() && ["end", "endorders", "endoforders"].contains(&fold(clause).as_str())
}

/// Only an order continues: `Hello Sam,` must not swallow the line below it.
fn is_unfinished(text: &str) -> bool {
    let is_order = clause::starts_with_verb(text) || crate::formats::plot::read(text).is_some();
    is_order && (text.ends_with(',') || text.to_lowercase().ends_with(" at"))
}
