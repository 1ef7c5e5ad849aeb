//! One line of orders, without its message or comment: which of its readings are to be obeyed.

use super::clause::{Interpretation, Reference};
use super::objects::UNKNOWN;
use super::phrase::{first_clause, name};
use super::sentence::{self, After, Meaning, Piece};
use super::setup;
use super::vocabulary::{self, Term};
use super::words::{Tokens, Words};
use super::{Writer, advice, clause, edict, objects, prose, remark, special};
use crate::formats::excerpt;
use crate::model::{Action, Advice, Clause, Fix, Heading, Likeness, Manner, Member, Order, Skip};

/// A clause, with the words that it came from.
#[derive(Clone, Debug)]
pub struct Found {
    pub text: String,
    pub clause: Clause,
    pub manner: Manner,
    pub reference: Option<Reference>,
    /// Zero if every name in it is known.
    pub cost: u32,
}

/// What the lines above have settled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    /// The line is laid out as one of a unit's orders, so it is not chat.
    pub expects_order: bool,
    /// It follows `what if`.
    pub is_trial: bool,
}

pub fn read(text: &str, context: Context, writer: &Writer) -> Vec<Found> {
    let mut reader = Reader {
        writer,
        context,
        whole: text,
        after: After::AimPoint,
        found: Vec::new(),
        those: Vec::new(),
        named_from: 0,
    };
    let mut rest = without_postscript(text.trim());
    while !rest.is_empty() {
        let (clause, after) = first_clause(rest);
        let is_choosing = writer.names.is_setting_up() && !writer.names.is_gm();
        if let Some(change) = is_choosing.then(|| setup::fleet_change(clause)).flatten() {
            reader.push(clause, change);
            rest = after;
        } else if let Some((heading, after)) = exact_heading(rest, writer) {
            reader.heading(heading, Heading::of(&name(heading)));
            rest = after;
        } else {
            reader.clause(clause);
            rest = after;
        }
    }
    reader.found
}

/// Splits off `NAME:` where the name is exactly a unit's, whatever marks or keywords are in it.
pub fn exact_heading<'t>(text: &'t str, writer: &Writer) -> Option<(&'t str, &'t str)> {
    text.match_indices(':').take(3).find_map(|(at, _)| {
        // In plain text, a bold heading arrives as `*Heron:*`.
        let heading = text[..at].trim_matches(['*', ' ', '\t']);
        let is_name = writer.names.commanded(&name(heading)) == Likeness::Whole;
        is_name.then(|| (heading, text[at + 1..].trim_start_matches(['*', ' ', '\t'])))
    })
}

/// Without `PS`, unless that is a push to starboard.
pub fn without_postscript(text: &str) -> &str {
    let tokens = Tokens::of(text.split(';').next().unwrap_or_default());
    match tokens.words().strip(Term::Postscript) {
        Some(rest) if rest.before(1).number().is_none() => {
            &text[rest.skip(Term::Colon).skip(Term::Separator).offset()..]
        }
        _ => text,
    }
}

struct Reader<'a> {
    writer: &'a Writer<'a>,
    context: Context,
    whole: &'a str,
    after: After,
    found: Vec<Found>,
    /// The headings that `both` stands for, under each of which the next orders are repeated.
    those: Vec<Heading>,
    /// Where in `found` the headings start that a `they` could mean.
    named_from: usize,
}

impl Reader<'_> {
    fn push(&mut self, text: &str, clause: Clause) {
        self.found.push(Found {
            text: text.to_owned(),
            clause,
            manner: Manner::Plain,
            reference: None,
            cost: 0,
        });
    }

    fn heading(&mut self, text: &str, heading: Heading) {
        self.those.clear();
        self.push(text, Clause::Heading(heading));
        (self.after, self.context.expects_order) = (After::Heading, true);
    }

    fn refuse(&mut self, text: &str, mut advice: Advice) {
        if text != self.whole.trim_end_matches(['.', ',', '!', '?', ' ']) {
            advice.problem = advice
                .problem
                .replacen("this", &format!("\"{}\"", excerpt(text)), 1);
        }
        self.push(text, Clause::Unreadable(advice));
    }

    /// The text between two semicolons.
    fn clause(&mut self, text: &str) {
        // The whole of the orders may be in double quotes.
        let bare = name(text);
        if bare.len() < text.len()
            && !bare.contains('"')
            && !self.writer.names.unit(&bare).is_known()
            && self.after == After::Heading
        {
            return bare.split(';').for_each(|part| self.clause(part.trim()));
        }
        if let Some(edict) = edict::with_free_text(text, self.writer) {
            self.after = After::AimPoint;
            return self.push(text, edict);
        }
        let (text, remarks) = remark::take_out(text, self.writer);
        let text = objects::quote_targets(&text, self.writer.names);
        let tokens = Tokens::of(&text);
        let mut rest = tokens.words();
        while !rest.is_empty() {
            let (sentence, after) = first_sentence(rest, self.writer);
            self.sentence(sentence, rest.from(sentence.len()).first());
            rest = after;
        }
        for text in remarks {
            self.push(text, remark::clause(text, self.writer));
        }
    }

    fn sentence(&mut self, words: Words, closing_mark: &str) {
        let words = words.skip_end(Term::Separator);
        if let Some((before, tried)) = words.split(Term::WhatIf)
            && (before.skip(Term::Lead).is_empty() || before.last() == ":")
        {
            return self.what_if(words, before, tried.skip(Term::Colon).skip(Term::Separator));
        }
        if words.is_empty() {
            return;
        }
        let mut pieces = sentence::pieces(words, self.after, self.writer);
        if !self.context.expects_order && self.is_prose(&pieces) {
            pieces = vec![Piece {
                words,
                meaning: Meaning::Unread,
            }];
        }
        self.place_last_heading(&mut pieces);
        let is_all_read = pieces
            .iter()
            .all(|piece| !piece.is_unread() || prose::is_aside(piece.words));
        let has_orders = pieces.iter().any(Piece::is_orders);
        let is_exclaimed = closing_mark == "!" && self.headings().next().is_none();
        // `Could Heron turn to port?` asks for it to be done.
        let is_question = closing_mark == "?" && !words.has(Term::Please);
        let is_unsure = !is_all_read
            && ((is_question && !self.context.is_trial) || words.last() == "respectively");
        let mut follows_condition = false;
        for (at, piece) in pieces.iter().enumerate() {
            let next = pieces.get(at + 1);
            let is_qualified =
                follows_condition || is_unsure || next.is_some_and(starts_with_condition);
            match &piece.meaning {
                Meaning::Heading {
                    has_colon: false, ..
                } if self.is_not_heading(piece.words) => {}
                Meaning::Heading { heading, .. } => {
                    self.heading(piece.words.text(), heading.clone())
                }
                Meaning::Those => self.those(piece.words),
                Meaning::Except(names) => self.except(piece.words, names, next.is_some()),
                Meaning::Orders(reading)
                    if is_request(reading) && (next.is_some() || !is_all_read) =>
                {
                    self.push(piece.words.text(), Clause::PassedOver(Skip::Chat));
                }
                Meaning::Orders(_) if is_qualified => {
                    self.hold_back(
                        piece.words,
                        "this stands beside a condition, or other words that I cannot judge",
                    );
                }
                Meaning::Orders(reading)
                    if is_final(reading)
                        && (!is_all_read || is_exclaimed || closing_mark == "?") =>
                {
                    self.hold_back(
                        piece.words,
                        "this cannot be taken back, and may be only talk",
                    );
                }
                Meaning::Orders(reading) => {
                    if reading.cost < UNKNOWN || !self.loosely(piece.words) {
                        self.orders(piece.words, reading, is_question);
                    }
                }
                Meaning::Unread => {
                    let has_colon = words.after(piece.words).starts_with(Term::Colon);
                    let is_plain = !has_colon
                        && !is_qualified
                        && !is_question
                        && !prose::is_aside(piece.words);
                    // In `Commodore to Heron and Egret: +1`, Heron must not drop out unseen.
                    let is_part_of_heading = next
                        .is_some_and(|it| matches!(it.meaning, Meaning::Heading { .. }))
                        && prose::names_own_unit(
                            piece.words.from(piece.words.len() - 1),
                            self.writer,
                        );
                    if has_orders && (is_part_of_heading || prose::is_part_of_move(piece.words)) {
                        self.context.expects_order = true;
                    }
                    if !(is_plain && self.loosely(piece.words)) {
                        self.unread(piece.words, has_colon);
                    }
                    follows_condition |= is_conditional(piece) && !has_colon;
                }
            }
        }
        self.after = After::AimPoint;
    }

    /// A name that ends a sentence is the ship that it is for, unless the line has named one already.
    fn place_last_heading(&mut self, pieces: &mut [Piece]) {
        let is_heading = |piece: &Piece| matches!(piece.meaning, Meaning::Heading { .. });
        let [before @ .., last] = pieces else { return };
        if before.is_empty()
            || !matches!(
                last.meaning,
                Meaning::Heading {
                    has_colon: false,
                    ..
                }
            )
        {
            return;
        }
        let has_orders = before.iter().any(Piece::is_orders);
        if has_orders && !before.iter().any(is_heading) && self.headings().next().is_none() {
            pieces.rotate_right(1);
        } else {
            last.meaning = Meaning::Unread;
        }
    }

    /// Obeys an order that has idle words in it, and has the writer check. False if it is not one.
    fn loosely(&mut self, words: Words) -> bool {
        let Some(order) = advice::without_idle_words(words, self.writer) else {
            return false;
        };
        let tokens = Tokens::of(&order);
        let reading = clause::read(tokens.words(), self.writer).filter(|it| !is_final(it));
        let is_meant = self.context.expects_order || prose::is_meant_as_order(words, self.writer);
        let Some(reading) = reading.filter(|_| is_meant) else {
            return false;
        };
        self.orders(tokens.words(), &reading, false);
        let problem = format!(
            "\"{}\" was taken as \"{order}\", as I do not know the other words",
            excerpt(words.text())
        );
        self.push(words.text(), Clause::Doubtful(Advice::new(problem)));
        true
    }

    fn what_if(&mut self, whole: Words, heading: Words, tried: Words) {
        let (start, was_trial) = (self.found.len(), self.context.is_trial);
        self.context.is_trial = true;
        self.push(whole.text(), Clause::WhatIf);
        self.sentence(heading.skip(Term::Lead), "");
        let words = tried.text().split(' ').map(vocabulary::in_present);
        let present = words.collect::<Vec<_>>().join(" ");
        self.sentence(Tokens::of(&present).words(), "");
        let is_chat =
            |found: &Found| matches!(found.clause, Clause::PassedOver(_) | Clause::EndOfHeading);
        if !tried.is_empty() && self.found[start + 1..].iter().all(is_chat) {
            self.found.truncate(start);
            self.context.is_trial = was_trial;
            self.unread(whole, false);
        }
    }

    /// Whether the sentence has only the shape of an order, with no name or word of the game in it.
    fn is_prose(&self, pieces: &[Piece]) -> bool {
        let is_sure = |piece: &Piece| match &piece.meaning {
            Meaning::Heading { likeness, .. } => *likeness > Likeness::Unknown || pieces.len() == 1,
            Meaning::Orders(reading) => {
                reading.cost < UNKNOWN || prose::is_meant_as_order(piece.words, self.writer)
            }
            Meaning::Those | Meaning::Except(_) | Meaning::Unread => false,
        };
        !pieces.iter().any(is_sure)
    }

    /// In `fire A at Heron, the rest fire at Egret`, the rest are weapons and not ships. In
    /// `Gale and Wren: +2; all fire at Page`, all are those two.
    fn is_not_heading(&mut self, words: Words) -> bool {
        let follows_weapon = self.found.last().is_some_and(
            |found| matches!(&found.clause, Clause::Order(order) if order.weapon().is_some()),
        );
        let is_group = |heading: &mut Heading| heading.members.len() > 1;
        (follows_weapon && words.skip(Term::Determiner).is(Term::Rest))
            || (words.iter().eq(["all"]) && self.headings().next_back().is_some_and(is_group))
    }

    fn follows_heading(&self) -> bool {
        let last = self.found.last();
        last.is_some_and(|found| matches!(found.clause, Clause::Heading(_)))
    }

    fn headings(&mut self) -> impl DoubleEndedIterator<Item = &mut Heading> {
        self.found[self.named_from..]
            .iter_mut()
            .filter_map(|found| match &mut found.clause {
                Clause::Heading(heading) => Some(heading),
                _ => None,
            })
    }

    /// After `all except the frigates`, `they` are the frigates.
    fn those(&mut self, words: Words) {
        let mut named: Vec<Heading> = self.headings().map(|heading| heading.clone()).collect();
        if let Some(last) = named.last().filter(|last| !last.except.is_empty()) {
            named = last.except.iter().map(|name| Heading::of(name)).collect();
            self.heading("", named[0].clone());
        }
        // With no ships named on this line, it is refused as an unknown heading.
        if named.is_empty() && !self.context.expects_order {
            self.heading(words.text(), Heading::of(words.text()));
        }
        self.those = if named.len() > 1 { named } else { Vec::new() };
    }

    fn except(&mut self, words: Words, names: &[String], has_orders: bool) {
        let heading = self.headings().next_back();
        match heading {
            Some(heading) => heading.except.extend_from_slice(names),
            // A ship's own orders beat those of a group above.
            None if has_orders => {}
            None => {
                let advice = Advice::new(
                    "this must be on the line of the group, as in \"all except NAME: +2\"",
                );
                return self.refuse(words.text(), advice);
            }
        }
        // Any orders that follow are for the ships that were left out.
        let members = names.iter().cloned().map(Member::Named).collect();
        self.heading(
            words.text(),
            Heading {
                members,
                except: Vec::new(),
            },
        );
        self.named_from = self.found.len() - 1;
    }

    fn hold_back(&mut self, words: Words, problem: &str) {
        let fix = Fix::Order(words.text().to_owned());
        self.refuse(words.text(), Advice::new(problem).fixes([fix]));
    }

    fn orders(&mut self, words: Words, reading: &Interpretation, is_question: bool) {
        let found = |clause: Clause| Found {
            text: words.text().to_owned(),
            clause,
            manner: reading.manner,
            reference: reading.reference,
            cost: reading.cost,
        };
        let headings = self
            .those
            .iter()
            .map(|heading| Some(Clause::Heading(heading.clone())));
        let headings = headings.chain(self.those.is_empty().then_some(None));
        let clauses =
            headings.flat_map(|heading| heading.into_iter().chain(reading.clauses.iter().cloned()));
        self.found.extend(clauses.map(found));
        if reading.clauses.iter().any(Clause::is_order) {
            self.context.expects_order = true;
            if is_question && !self.context.is_trial {
                let advice = Advice::new("this ends in a question mark, but was taken as an order");
                self.push(
                    words.text(),
                    Clause::Doubtful(
                        advice.hint("to try orders without giving them, start with \"what if\""),
                    ),
                );
            }
        }
    }

    fn unread(&mut self, words: Words, has_colon: bool) {
        let is_beside_orders =
            self.context.expects_order && words.text().contains(char::is_alphanumeric);
        let is_order = !prose::is_aside(words)
            && ((is_beside_orders && (self.follows_heading() || !prose::is_narration(words)))
                || prose::is_meant_as_order(words, self.writer));
        if is_order {
            let is_headed = self.headings().next().is_some();
            self.refuse(words.text(), advice::on(words, is_headed, self.writer));
        } else {
            let skip = if is_beside_orders {
                Skip::Remark
            } else {
                Skip::Chat
            };
            self.push(words.text(), Clause::PassedOver(skip));
        }
        let is_beside_heading = self.headings().next().is_some();
        let is_surely_order = || {
            prose::starts_like_order(words)
                || special::example(words.first(), self.writer.book).is_some()
                || advice::corrected(words, self.writer).is_some()
                || (is_beside_heading
                    && !words.has(Term::HeadingSign)
                    && !prose::names_own_unit(words, self.writer))
        };
        let may_be_heading = match is_order {
            true => has_colon || !is_surely_order(),
            false => !is_beside_orders && prose::could_be_heading(words, has_colon),
        };
        if may_be_heading {
            self.push(words.text(), Clause::EndOfHeading);
        }
    }
}

fn is_request(reading: &Interpretation) -> bool {
    matches!(reading.clauses[..], [Clause::Request(_)])
}

/// Whether words that could not be read may be a condition on the orders after them.
///
/// A denial with a verb of its own, as in `don't bother turning`, is about that verb alone.
fn is_conditional(piece: &Piece) -> bool {
    let words = piece.words;
    let denies_next = words.has(Term::Denial) && !words.suffixes().any(prose::starts_with_verb);
    piece.is_unread() && (words.has(Term::Condition) || denies_next) && !prose::is_aside(words)
}

fn starts_with_condition(piece: &Piece) -> bool {
    is_conditional(piece) && piece.words.skip(Term::Lead).starts_with(Term::Condition)
}

/// Whether an order takes the ship out of the game, or risks that.
fn is_final(reading: &Interpretation) -> bool {
    let mut clauses = reading.clauses.iter();
    clauses.any(|clause| {
        matches!(
            clause,
            Clause::Order(
                Order::Surrender
                    | Order::Jump
                    | Order::Ram(_)
                    | Order::Action(Action::Detonate | Action::DumpCore | Action::CombatLanding)
            )
        )
    })
}

/// The words up to a full stop, and those after it. The stop of `Adm. Hipper` ends nothing.
fn first_sentence<'w>(words: Words<'w>, writer: &Writer) -> (Words<'w>, Words<'w>) {
    let is_end = |&at: &usize| {
        let (mark, round_it) = (
            words.from(at).first(),
            words.before(at + 2).from(at.saturating_sub(1)),
        );
        let is_name = || round_it.len() == 3 && writer.names.unit(round_it.text()).is_known();
        matches!(mark, "!" | "?")
            || (mark.chars().all(|c| c == '.') && !mark.is_empty() && !is_name())
    };
    let end = (0..words.len()).find(is_end).unwrap_or(words.len());
    (words.before(end), words.from(end + 1))
}
