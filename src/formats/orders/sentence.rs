//! Parting a sentence into headings, orders and words that are neither.
//!
//! People run orders together in many ways, so every way of cutting the sentence is given a cost,
//! and the cheapest wins. A sentence that reads as one order with known names is never cut.

use super::clause::{self, Interpretation, Reference};
use super::objects::{BARE, MISSPELT, UNKNOWN};
use super::vocabulary::Term;
use super::words::Words;
use super::{Writer, heading, prose};
use crate::model::{Clause, Heading, Likeness, Order};
use std::collections::HashMap;
use std::rc::Rc;

/// The cost of each piece, of a cut with no mark at it, and of words that are not understood.
const PIECE: u32 = 1;
const UNMARKED_CUT: u32 = 3;
const UNREAD: u32 = 50;
/// Of a heading that names nothing known, which only its colon shows to be one.
const UNKNOWN_HEADING: u32 = 20;
/// Of a greeting or a reason, which is expected beside orders.
const ASIDE: u32 = 8;
/// A piece with more words than this is tried only if it ends the sentence, which bounds the work.
const LONGEST_PIECE: usize = 24;

#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub words: Words<'a>,
    pub meaning: Meaning,
}

impl Piece<'_> {
    pub fn is_orders(&self) -> bool {
        matches!(self.meaning, Meaning::Orders(_))
    }

    pub fn is_unread(&self) -> bool {
        matches!(self.meaning, Meaning::Unread)
    }
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Heading {
        heading: Heading,
        likeness: Likeness,
        has_colon: bool,
    },
    /// `both`, or `they`: the ships that the line has named.
    Those,
    /// `except Swift`, after the orders of a group.
    Except(Vec<String>),
    Orders(Interpretation),
    Unread,
}

/// What stands before a piece, which limits what the piece can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum After {
    /// The start of the sentence, or a mark such as a comma.
    AimPoint,
    /// A heading with its colon.
    Heading,
    /// A name without a colon, which is a heading only if an order follows.
    Name,
    /// An order, with no mark after it.
    Order,
}

/// The cheapest way to read a sentence from some word on.
struct Cut<'a> {
    cost: u32,
    piece: Option<(Piece<'a>, Rc<Cut<'a>>)>,
}

pub fn pieces<'a>(words: Words<'a>, after: After, writer: &Writer) -> Vec<Piece<'a>> {
    let whole = |meaning| vec![Piece { words, meaning }];
    if let Some(reading) = clause::read(words, writer).filter(|reading| reading.cost == 0) {
        return whole(Meaning::Orders(reading));
    }
    let mut cutter = Cutter {
        words,
        writer,
        best: HashMap::new(),
        readings: HashMap::new(),
    };
    let Some(mut cut) = cutter.best(0, after) else {
        return whole(Meaning::Unread);
    };
    let mut pieces = Vec::new();
    while let Some((piece, rest)) = cut.piece.clone() {
        pieces.push(piece);
        cut = rest;
    }
    pieces
}

struct Cutter<'a, 'w> {
    words: Words<'a>,
    writer: &'w Writer<'w>,
    best: HashMap<(usize, After), Option<Rc<Cut<'a>>>>,
    readings: HashMap<(usize, usize), Option<Interpretation>>,
}

impl<'a> Cutter<'a, '_> {
    fn best(&mut self, start: usize, after: After) -> Option<Rc<Cut<'a>>> {
        let length = self.words.len();
        if start == length {
            let end = Cut {
                cost: 0,
                piece: None,
            };
            return Some(Rc::new(end));
        } else if let Some(known) = self.best.get(&(start, after)) {
            return known.clone();
        }
        let mut best: Option<Cut> = None;
        // Of equal costs, the longer first piece wins.
        let ends = (start + 1..length.min(start + LONGEST_PIECE)).chain([length]);
        for end in ends.rev() {
            let words = self.words.before(end).from(start);
            for (meaning, cost, next, kind) in self.options(start, end, after) {
                let Some(rest) = self.best(next, kind) else {
                    continue;
                };
                let cost = cost.saturating_add(PIECE).saturating_add(rest.cost);
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    let piece = Some((Piece { words, meaning }, rest));
                    best = Some(Cut { cost, piece });
                }
            }
        }
        let best = best.map(Rc::new);
        self.best.insert((start, after), best.clone());
        best
    }

    /// What the words from `start` to `end` could be: each meaning with its cost, where the next
    /// piece would start, and what that would stand after.
    fn options(
        &mut self,
        start: usize,
        end: usize,
        after: After,
    ) -> Vec<(Meaning, u32, usize, After)> {
        let (words, rest) = (self.words.before(end).from(start), self.words.from(end));
        let position = |rest: Words| self.words.len() - rest.len();
        let past_marks = position(rest.skip(Term::Separator));
        let is_marked = rest.is_empty() || past_marks > end;
        let past_colon = rest.strip(Term::Colon).map(position);
        let mut options = self.heading_options(words, rest, after);
        if words.is(Term::Those) && !rest.is_empty() {
            options.push((
                Meaning::Those,
                0,
                position(rest.skip(Term::Auxiliary)),
                After::Name,
            ));
        }
        let past_verb = position(rest.skip(Term::Auxiliary));
        if let Some(names) = heading::exceptions(words, self.writer.names) {
            let next = past_colon.unwrap_or(past_marks.max(past_verb));
            let (cost, kind) = if is_marked || next > end {
                (0, After::AimPoint)
            } else {
                (UNMARKED_CUT, After::Name)
            };
            options.push((Meaning::Except(names), cost, next, kind));
        }
        let reading = self.readings.entry((start, end)).or_insert_with(|| {
            let has_loose_end = words.strip_end(Term::Separator).is_some();
            clause::read(words, self.writer).filter(|_| !has_loose_end)
        });
        // An unknown name is the end of an order only where a mark says so.
        let fits = |reading: &Interpretation| {
            reading.cost < UNKNOWN
                || (is_marked && (after != After::Order || prose::has_manuals_verb(words)))
        };
        // In `S1 to close on Heron` the rest is a reason, but in `launch A to attack` it is a mission.
        let is_reason = |reading: &Interpretation| {
            let is_mission = matches!(reading.clauses[..], [Clause::Order(Order::Mission(_))]);
            after == After::Order && words.starts_with(Term::Purpose) && !is_mission
        };
        if let Some(reading) = reading.clone().filter(|it| fits(it) && !is_reason(it)) {
            let (cost, is_vague) = (
                reading.cost,
                matches!(
                    reading.reference,
                    Some(Reference::Pronoun | Reference::Unsaid)
                ) || reading.cost == BARE,
            );
            let mut add = |cost, next, after| {
                options.push((Meaning::Orders(reading.clone()), cost, next, after))
            };
            if is_marked {
                add(cost, past_marks, After::AimPoint);
            }
            match past_colon {
                Some(next) if cost == 0 && next < self.words.len() => {
                    add(2 * UNMARKED_CUT, next, After::AimPoint)
                }
                // A bare `fire` is not cut from the words after it.
                None if !rest.is_empty() && !is_vague => {
                    add(cost + UNMARKED_CUT, end, After::Order)
                }
                _ => {}
            }
        }
        if let Some(next) = past_colon.or(is_marked.then_some(past_marks)) {
            let cost = match after {
                After::Order if prose::is_reason(words) => Some(ASIDE),
                // Cheaper than leaving the name unread too, so that the advice has its heading.
                After::Name => (prose::starts_like_order(words)
                    || prose::has_number(words)
                    || self.words.before(start).last() == ",")
                    .then_some(UNREAD - 2 * PIECE),
                After::Order => prose::starts_like_order(words).then_some(UNREAD),
                _ if prose::is_aside(words) => Some(ASIDE),
                _ => Some(UNREAD),
            };
            let cost = cost.map(|cost| cost + words.len() as u32);
            options.extend(cost.map(|cost| (Meaning::Unread, cost, next, After::AimPoint)));
        }
        options
    }

    fn heading_options(
        &self,
        words: Words,
        rest: Words,
        after: After,
    ) -> Vec<(Meaning, u32, usize, After)> {
        /// An unknown heading with more words than this is prose.
        const LONGEST_UNKNOWN: usize = 3;
        let names = self.writer.names;
        let past_colon = rest
            .strip_end(Term::Colon)
            .filter(|label| label.is(Term::Label))
            .map(|_| rest.from(rest.len()));
        let past_colon = rest.strip(Term::Colon).or(past_colon);
        let is_loose = words.strip_end(Term::Separator).is_some();
        let Some((heading, likeness)) =
            heading::read(words, names).filter(|_| !is_loose && after != After::Name)
        else {
            return Vec::new();
        };
        let is_alone =
            words.len() == self.words.len() - rest.len() && rest.skip(Term::Auxiliary).is_empty();
        let is_foreign = || names.unit(words.text()) == Likeness::Whole;
        let cost = match (likeness, past_colon) {
            // After `Heron:`, `all` is the weapons or the engines.
            (_, None)
                if (after == After::Heading
                    || (after == After::Order
                        && words.len() == 1
                        && words.first() != "everyone"))
                    && heading::is_wide(&heading) =>
            {
                return Vec::new();
            }
            // `Hold fire, Heron.`
            (Likeness::Whole, None) if !is_alone && rest.is_empty() && after == After::AimPoint => {
                UNMARKED_CUT
            }
            (_, None) if !is_alone && rest.skip(Term::Auxiliary).is_empty() => return Vec::new(),
            // A short word alone is more likely the writer's name.
            (Likeness::Part | Likeness::Misspelt, None)
                if is_alone
                    && (2..5).contains(&words.text().len())
                    && words.text() != words.text().to_uppercase()
                    && !words.text().ends_with('s') =>
            {
                return Vec::new();
            }
            (Likeness::Whole | Likeness::Part, _) | (Likeness::Misspelt, Some(_)) => 0,
            (Likeness::Misspelt, _) => MISSPELT,
            _ if after != After::Order && is_foreign() => MISSPELT,
            (_, Some(_))
                if after != After::Order
                    && words.len() <= LONGEST_UNKNOWN
                    && !prose::is_aside(words) =>
            {
                UNKNOWN_HEADING
            }
            _ => return Vec::new(),
        };
        let has_colon = past_colon.is_some();
        let meaning = Meaning::Heading {
            heading,
            likeness,
            has_colon,
        };
        let kind = if has_colon {
            After::Heading
        } else {
            After::Name
        };
        let bodies = std::iter::successors(Some(past_colon.unwrap_or(rest)), |body| {
            body.strip(Term::Auxiliary)
        });
        let option = |body: Words| (meaning.clone(), cost, self.words.len() - body.len(), kind);
        bodies.take(4).map(option).collect()
    }
}
