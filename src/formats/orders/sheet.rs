//! Reading a whole mail or file, line by line, into entries.

use super::clause::Reference;
use super::frame::{self, History, Marked, Role, Text};
use super::line::{self, Context, Found};
use super::phrase::{after_word, first_clause, without_bullet};
use super::speech::{self, Ending, Opening, Sign};
use super::tally::Tally;
use super::vocabulary::Term;
use super::words::Tokens;
use super::{Writer, prose};
use crate::formats::excerpt;
use crate::model::{
    Advice, Audience, Clause, Entry, Fix, Heading, Manner, Member, Mission, Order, OrderSheet,
    Place, SheetHeader, Shorthand, Skip, Steering, Step, Target,
};
use std::iter::Peekable;
use std::vec::IntoIter;

/// Longer than any order, and short enough that a line's cost need not be watched.
pub const LONGEST_LINE: usize = 2_000;

/// Reads the parts of one mail, or one file, in order.
pub fn read(texts: &[Text], history: &History, writer: &Writer) -> OrderSheet {
    let mut reader = Reader {
        writer,
        sheet: OrderSheet::default(),
        tally: Tally::default(),
        place: Place::default(),
        lines: Vec::new().into_iter().peekable(),
        context: Context::default(),
        headings: Vec::new(),
        last_targets: None,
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
    tally: Tally,
    /// Of the line being read.
    place: Place,
    lines: Peekable<IntoIter<Marked<'a>>>,
    context: Context,
    /// The first name in each heading so far.
    headings: Vec<String>,
    /// The targets last named, and the number of their line.
    last_targets: Option<(Vec<Target<String>>, usize)>,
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
                    crate::model::limits::ORDERS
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
            Clause::Heading(heading) => self.headings.push(match heading.members.first() {
                Some(Member::Named(name) | Member::Every(name)) => name.clone(),
                _ => String::new(),
            }),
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
    fn next_line(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<crate::formats::Line<'a>> {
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
        if self.headings.is_empty() {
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
            let doubt = self.fill_in(&mut found);
            // With no ship named yet, `all stop` and `nobody fires` are for the fleet.
            let starts_with = |word: &str| after_word(&found.text, word).is_some();
            let is_for_fleet = match found.clause {
                Clause::Move(_) => starts_with("all") && self.headings.is_empty(),
                _ => found.clause.is_order() && (starts_with("nobody") || starts_with("no one")),
            };
            if is_for_fleet {
                self.push("all", Clause::Heading(Heading::all()));
            }
            if let Some(targets) = targets_of(&mut found.clause) {
                self.last_targets = Some((targets, self.place.line));
            }
            self.push_entry(found.text.clone(), found.clause, found.manner);
            doubt
                .into_iter()
                .for_each(|doubt| self.push(&found.text, Clause::Doubtful(doubt)));
        }
    }

    /// Puts in what `her`, `the same target` or `ditto` stands for. Gives any doubt about that.
    fn fill_in(&self, found: &mut Found) -> Option<Advice> {
        let reference = found.reference?;
        let above = self
            .headings
            .iter()
            .rev()
            .nth(1)
            .filter(|name| !name.is_empty());
        let last_turn = Fix::Order("same as last turn".to_owned());
        let targets = self.last_targets.as_ref();
        let targets = targets
            .filter(|(_, line)| reference == Reference::SameTarget || *line == self.place.line);
        match (&mut found.clause, targets, above) {
            (
                Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)),
                Some((targets, _)),
                _,
            ) => fire.targets.clone_from(targets),
            (Clause::Order(Order::Scan(name)), Some((targets, _)), _) => {
                if let Target::Unit(target) = &targets[0] {
                    name.clone_from(target);
                }
            }
            (Clause::Order(Order::Steer(Steering::Follow(leader))), _, Some(above)) => {
                leader.clone_from(above)
            }
            (clause, ..) if reference == Reference::Leader => {
                *clause = Clause::Unreadable(Advice::new("this does not say whom to follow"));
            }
            (clause, Some((targets, _)), _) if reference == Reference::Pronoun => {
                sole_target(clause)
                    .into_iter()
                    .for_each(|target| target.clone_from(&targets[0]));
            }
            (clause, None, _) if reference == Reference::SameTarget => {
                let advice = Advice::new("no order above this one names a target");
                let advice = advice.hint(
                    "name the target. Last turn's fire orders stand without being sent again",
                );
                *clause =
                    Clause::Unreadable(advice.fixes([Fix::Order("fire at nearest".to_owned())]));
            }
            (Clause::Shorthand(Shorthand::SameAs(ship, _)), _, Some(above)) => {
                ship.clone_from(above);
                let advice = Advice::new(format!("this was taken to mean the same as {above}"));
                return (reference == Reference::Same).then(|| advice.fixes([last_turn]));
            }
            (clause @ Clause::Shorthand(Shorthand::SameAs(..)), ..) => {
                let advice = Advice::new("this does not say the same as what")
                    .hint("write \"same as\" and a ship's name");
                *clause = Clause::Unreadable(advice.fixes([last_turn]));
            }
            _ => {}
        }
        None
    }

    /// Reads a message, with the lines that it runs on to. Gives any orders after it on its line.
    fn message<'t>(&mut self, line: &'t str, opening: &Opening, typed: &str) -> &'t str {
        let (label, first) = (&line[opening.start..opening.text], &line[opening.text..]);
        let is_public = speech::is_public(opening.audience.as_ref());
        let as_typed = |end: usize| {
            typed
                .chars()
                .take(first[..end].chars().count())
                .collect::<String>()
        };
        // A longer one will be refused in any case.
        let ending = match first.len() > super::tally::MOST_SPOKEN_KIB << 10 {
            true => Ending::Open,
            false => speech::ending(first, is_public, self.writer),
        };
        match ending {
            Ending::Unclear(at) if is_public => self.unclear_message(label, first, &first[at..]),
            Ending::Unclear(at) => {
                self.whole_message(opening, label, typed.to_owned(), line);
                self.doubt_within_message(first[at..].trim());
            }
            Ending::Orders(end, rest) => {
                self.say(opening, label, &as_typed(end));
                self.doubt_after_message(first[rest..].trim());
                return first[rest..].trim();
            }
            Ending::Open => self.whole_message(opening, label, typed.to_owned(), line),
        }
        ""
    }

    fn whole_message(
        &mut self,
        opening: &Opening,
        label: &str,
        mut text: String,
        first_line: &str,
    ) {
        let is_public = speech::is_public(opening.audience.as_ref());
        let mut above = first_line.to_owned();
        while text.trim().is_empty() && self.next_line(str::is_empty).is_some() {}
        let mut unsure = None;
        loop {
            let (writer, mut sign) = (self.writer, Sign::None);
            let next = self.next_line(|next| {
                sign = speech::sign_below(&above, next, opening, writer);
                sign <= Sign::Resembles
            });
            let Some(next) = next else {
                self.say(opening, label, &text);
                let next = self.lines.peek().map(|next| next.line.text.trim());
                if let Some(next) = next.filter(|_| sign == Sign::Reads) {
                    self.doubt_after_message(next);
                }
                break;
            };
            above = next.text.trim().to_owned();
            if sign == Sign::Resembles && is_public {
                let whole = format!("{} {above}", text.trim().replace('\n', " "));
                return self.unclear_message(label, &whole, &above);
            } else if sign == Sign::Resembles {
                unsure.get_or_insert_with(|| above.clone());
            }
            text = format!("{text}\n{}", next.typed.trim());
        }
        unsure.inspect(|line| self.doubt_within_message(line));
    }

    fn doubt_within_message(&mut self, words: &str) {
        let problem = format!(
            "\"{}\" was sent as part of the message, and not obeyed",
            excerpt(words)
        );
        let advice = Advice::new(problem).hint("if it is an order, send it on a line of its own");
        self.push(words, Clause::Doubtful(advice));
    }

    fn say(&mut self, opening: &Opening, label: &str, text: &str) {
        let text = text.trim().to_owned();
        let clause = match opening.audience.clone() {
            _ if text.is_empty() => Clause::Unreadable(Advice::new("this message is empty")),
            Some(Audience::Named(whom)) if whom.is_empty() => {
                let fixes = ["all", "side", "gm"]
                    .map(|whom| Fix::Line(format!("say {whom}: {}", excerpt(&text))));
                Clause::Unreadable(Advice::new("this message is for nobody").fixes(fixes))
            }
            Some(to) => Clause::Say { to, text },
            None => Clause::Comment(text),
        };
        self.push(label, clause);
    }

    fn doubt_after_message(&mut self, orders: &str) {
        let problem = format!(
            "\"{}\" was taken as orders, and not as part of the message",
            excerpt(orders)
        );
        let advice =
            Advice::new(problem).hint("to send such words in a message, put them in double quotes");
        self.push(orders, Clause::Doubtful(advice));
    }

    fn unclear_message(&mut self, label: &str, whole: &str, doubtful: &str) {
        let doubtful = doubtful.trim();
        let problem = format!(
            "\"{}\" could be an order, so this message was not sent and nothing in it was obeyed",
            excerpt(doubtful)
        );
        let order = match speech::sign(doubtful, self.writer) {
            Sign::Certain if doubtful.contains(':') => Some(Fix::Line(doubtful.to_owned())),
            Sign::Certain | Sign::Reads => Some(Fix::Order(doubtful.to_owned())),
            _ => None,
        };
        let quoted = Fix::Line(format!("{label} \"{}\"", whole.trim().replace('"', "'")));
        self.push(
            label,
            Clause::Unreadable(Advice::new(problem).fixes([quoted]).fixes(order)),
        );
    }
}

/// Without a `Turn 3` or `Turn 3 orders:` at the top, which is no turn of three points.
fn without_title(text: &str) -> &str {
    let tokens = Tokens::of(text);
    let words = tokens.words();
    let rest = words.from(2).skip(Term::Label);
    let is_ended = rest.is_empty()
        || (rest.len() + 2 < words.len() && matches!(rest.first(), ":" | "-" | "." | ","))
        || rest.first() == ":";
    match words.first() == "turn" && words.from(1).first().parse::<u32>().is_ok() && is_ended {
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

fn targets_of(clause: &mut Clause) -> Option<Vec<Target<String>>> {
    match clause {
        Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)) => {
            Some(fire.targets.clone())
        }
        Clause::Order(Order::Scan(name)) => Some(vec![Target::Unit(name.clone())]),
        _ => Some(vec![sole_target(clause)?.clone()]),
    }
}

fn sole_target(clause: &mut Clause) -> Option<&mut Target<String>> {
    match clause {
        Clause::Order(
            Order::Steer(Steering::CloseOn(target) | Steering::KeepRange(target, _))
            | Order::Mission(Mission::Attack(target)),
        ) => Some(target),
        Clause::Move(written) => written.steps.iter_mut().find_map(|step| match step {
            Step::Face { target, .. } => Some(target),
            _ => None,
        }),
        _ => None,
    }
}
