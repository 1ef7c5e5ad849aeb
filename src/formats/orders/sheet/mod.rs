//! Reading a whole mail or file, line by line, into entries.

mod message;
mod reference;

use super::frame::{self, History, Marked, Role, Text};
use super::line::{self, Context, Found};
use super::phrase::{after_word, first_clause, without_bullet};
use super::tally::TextCount;
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use super::{Writer, prose, speech};
use crate::formats::{Line, excerpt};
use crate::model::{
    Advice, Clause, Entry, Fix, Heading, Manner, OrderSheet, Place, SheetHeader, Skip, limits,
};
use reference::Named;
use std::iter::Peekable;
use std::vec::IntoIter;

/// Longer than any order, and short enough that a line's cost need not be watched.
pub const LONGEST_LINE: usize = 2_000;

/// Reads the parts of one mail, or one file, in order.
pub fn read(texts: &[Text], history: &History, writer: &Writer) -> OrderSheet {
    let mut reader = Reader {
        writer,
        sheet: OrderSheet::default(),
        tally: TextCount::default(),
        place: Place::default(),
        lines: Vec::new().into_iter().peekable(),
        context: Context::default(),
        named: Named::new(writer.names),
    };
    let mut first = SheetHeader::default();
    for text in texts {
        reader.lines = frame::mark(text, &mut first, history, writer)
            .into_iter()
            .peekable();
        reader.text(text);
    }
    reader.sheet
}

struct Reader<'a> {
    writer: &'a Writer<'a>,
    sheet: OrderSheet,
    tally: TextCount,
    /// Of the line being read.
    place: Place,
    lines: Peekable<IntoIter<Marked<'a>>>,
    context: Context,
    named: Named,
}

impl<'a> Reader<'a> {
    fn text(&mut self, text: &Text) {
        self.place = Place {
            file: text.file.clone(),
            ..Place::default()
        };
        if !self.sheet.entries.is_empty() {
            self.push("", Clause::EndOfHeading);
        }
        let mut is_in_quote = false;
        while let Some(Marked {
            line,
            is_quoted,
            before,
            role,
        }) = self.lines.next()
        {
            self.place.line = line.number;
            self.place.is_quoted = is_quoted;
            self.place.quote = excerpt(line.typed.trim());
            if self.tally.is_full() {
                let problem = format!(
                    "the orders are past the limit of {} orders and targets, so nothing from here on was read",
                    limits::ORDERS
                );
                return self.push("", Clause::Unreadable(Advice::new(problem)));
            }
            before
                .into_iter()
                .for_each(|clause| self.push(line.text.trim(), clause));
            if line.is_blank() {
                continue;
            }
            let was_in_quote =
                std::mem::replace(&mut is_in_quote, matches!(role, Role::Quote | Role::Unseen));
            match role {
                Role::Read => self.line(line.text, line.typed),
                Role::Outside => self.line_outside(line.text.trim()),
                Role::Settled(clauses) => clauses
                    .into_iter()
                    .for_each(|clause| self.push(line.text.trim(), clause)),
                Role::Quote | Role::Unseen if was_in_quote => {}
                Role::Quote | Role::Unseen => {
                    self.push("", Clause::PassedOver(Skip::Quote));
                    self.push("", Clause::EndOfHeading);
                }
            }
        }
    }

    fn push(&mut self, text: &str, clause: Clause) {
        self.push_entry(text.to_owned(), clause, Manner::Plain);
    }

    fn push_entry(&mut self, text: String, clause: Clause, manner: Manner) {
        let clause = match self.tally.count(&clause) {
            Some(limit) => Clause::Unreadable(Advice::new(format!(
                "this is past the limit of {limit} in one mail or file"
            ))),
            None => clause,
        };
        match &clause {
            Clause::Heading(heading) => self.named.note_heading(heading),
            Clause::WhatIf => self.context.is_trial = true,
            _ => {}
        }
        let place = self.place.clone();
        self.sheet.entries.push(Entry {
            place,
            text,
            clause,
            manner,
        });
    }

    /// The next line, if it is to be read and `wanted`.
    fn next_line(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<Line<'a>> {
        let is_quoted = self.place.is_quoted;
        let is_next = |next: &Marked| {
            let is_read = matches!(next.role, Role::Read) && next.before.is_empty();
            is_read && next.is_quoted == is_quoted && wanted(next.line.text.trim())
        };
        self.lines.next_if(is_next).map(|next| next.line)
    }

    /// Chat round the block is passed over, but orders there must not vanish without a word.
    fn line_outside(&mut self, text: &str) {
        let is_message = speech::opening(text, self.writer).is_some();
        let found = match text.len() > LONGEST_LINE || text.starts_with('#') || is_message {
            true => Vec::new(),
            false => line::read(without_bullet(text), Context::default(), self.writer),
        };
        let is_for_referee =
            |found: &Found| matches!(found.clause, Clause::WhatIf | Clause::Request(_));
        let has_heading = found
            .iter()
            .any(|found| matches!(found.clause, Clause::Heading(_)));
        if !found.is_empty() && found.iter().all(is_for_referee) {
            found
                .into_iter()
                .for_each(|found| self.push(text, found.clause));
        } else if is_message || found.iter().any(|found| found.clause.is_business()) {
            let is_read = !found
                .iter()
                .any(|found| matches!(found.clause, Clause::Unreadable(_)));
            let fix = (is_read && (has_heading || is_message))
                .then(|| Fix::Line(line::without_postscript(text).to_owned()));
            let advice = Advice::new("this is outside the ORDERS and END lines");
            let advice =
                advice.hint("move it between those lines, or send it in a reply of its own");
            self.push(text, Clause::Unreadable(advice.fixes(fix)));
            self.push(text, Clause::EndOfHeading);
        } else {
            self.push(text, Clause::PassedOver(Skip::Remark));
        }
    }

    fn line(&mut self, text: &str, typed: &str) {
        let mut rest = without_bullet(text.trim_start());
        let is_set_in = rest.len() < text.len();
        let last = self
            .sheet
            .entries
            .iter()
            .rfind(|entry| entry.clause != Clause::PassedOver(Skip::Layout));
        let last = last.filter(|last| last.place.line + 1 >= self.place.line || is_set_in);
        self.context.expects_order = last.is_some_and(|last| {
            matches!(last.clause, Clause::Heading(_)) || (is_set_in && last.clause.is_order())
        });
        if !self.named.has_heading() {
            rest = without_title(rest);
        }
        if rest.is_empty() || rest.starts_with('#') {
            return self.push(text.trim(), Clause::PassedOver(Skip::Layout));
        }
        while !rest.is_empty() {
            let opening = speech::opening(rest, self.writer);
            let orders = &rest[..opening.as_ref().map_or(rest.len(), |opening| opening.start)];
            if orders.len() > LONGEST_LINE {
                let problem =
                    format!("this line is past the limit of {LONGEST_LINE} bytes for orders");
                self.push("", Clause::Unreadable(Advice::new(problem)));
                return self.push("", Clause::EndOfHeading);
            }
            let Some(opening) = opening else {
                let joined = self.continued(orders);
                return self.orders(&joined);
            };
            self.orders(orders);
            // The typed line has as many characters as the plain one, so they can be counted off.
            let skipped = typed
                .chars()
                .count()
                .saturating_sub(rest[opening.text..].chars().count());
            let start = typed
                .char_indices()
                .nth(skipped)
                .map_or(typed.len(), |(at, _)| at);
            rest = self.message(rest, &opening, &typed[start..]);
        }
    }

    /// Joins an order that ends in a comma or a word such as `at` to the lines that finish it.
    fn continued(&mut self, start: &str) -> String {
        let mut text = start.to_owned();
        while text.len() < LONGEST_LINE && is_unfinished(&text) {
            while self.next_line(str::is_empty).is_some() {}
            let carries_on = |next: &str| {
                let (clause, _) = first_clause(next);
                let tokens = Tokens::of(clause);
                let starts_anew = clause.contains(':')
                    || (tokens.words().len() > 1 && prose::starts_like_order(tokens.words()));
                next.len() <= LONGEST_LINE && !starts_anew
            };
            let Some(next) = self.next_line(carries_on) else {
                break;
            };
            text = format!("{text} {}", next.text.trim());
        }
        text
    }

    fn orders(&mut self, text: &str) {
        for mut found in line::read(text, self.context, self.writer) {
            let doubt = self.named.resolve(&mut found, self.place.line);
            // With no ship named yet, `all stop` and `nobody fires` are for the fleet.
            let starts_with = |word: &str| after_word(&found.text, word).is_some();
            let is_for_fleet = match found.clause {
                Clause::Move(_) => starts_with("all") && !self.named.has_heading(),
                _ if found.clause.is_order() => {
                    let text = found.text.to_lowercase();
                    ["nobody", "no one", "no ship"]
                        .iter()
                        .any(|words| text.contains(words))
                }
                _ => false,
            };
            if is_for_fleet {
                self.push("all", Clause::Heading(Heading::all()));
            }
            self.push_entry(found.text.clone(), found.clause, found.manner);
            doubt
                .into_iter()
                .for_each(|doubt| self.push(&found.text, Clause::Doubtful(doubt)));
        }
    }
}

/// Without the `Turn 3` of a title, which is no turn of three points.
fn without_title(text: &str) -> &str {
    let tokens = Tokens::of(text);
    let words = tokens.words();
    let is_turn_number =
        |words: Words| words.first() == "turn" && words.from(1).first().parse::<u32>().is_ok();
    let (start, end) = (
        words.before(words.len().saturating_sub(2)),
        words.from(words.len().saturating_sub(2)),
    );
    if start.iter().any(|word| word == "orders") && is_turn_number(end) {
        return &text[..start.skip_end(Term::Separator).text().len()];
    }
    let rest = words.from(2).skip(Term::Label);
    let is_ended = rest.is_empty()
        || (rest.len() + 2 < words.len() && matches!(rest.first(), ":" | "-" | "." | ","))
        || rest.first() == ":";
    match is_turn_number(words) && is_ended {
        true => &text[rest.from(1).offset()..],
        false => text,
    }
}

/// Only an order continues: `Hello Sam,` must not swallow the line below it.
fn is_unfinished(text: &str) -> bool {
    let last = text.rsplit([';', ':', '.']).next().unwrap_or_default();
    let tokens = Tokens::of(last);
    let has_order = tokens
        .words()
        .suffixes()
        .take(4)
        .any(prose::starts_like_order);
    let is_greeting = tokens.words().starts_with(Term::Pleasantry);
    has_order
        && !is_greeting
        && !last.contains("# ")
        && tokens.words().strip_end(Term::Unfinished).is_some()
}
