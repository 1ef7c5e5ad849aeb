//! A line as a row of phrases, with the fewest words unread, and of equals the longest phrase first.

use super::matcher::Matcher;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub enum Piece {
    Read(Rc<str>),
    /// The rest of a clause, or the whole of one, in a sentence that has orders.
    Unread(Range<usize>),
    /// A whole sentence, or what stands before `so`.
    Aside(Range<usize>),
    /// Why the orders before it are given.
    Reason(Range<usize>),
}

/// The place of a piece, and whether the words there may be left unread.
type Start = (usize, bool);

struct Parting<'m, 'a> {
    matcher: &'m mut Matcher<'a>,
    may_skip: bool,
    known: HashMap<Start, Option<Vec<Piece>>>,
}

pub fn pieces(matcher: &mut Matcher, may_skip: bool) -> Vec<Piece> {
    let (unread, known) = (Piece::Unread(0..matcher.tokens.list.len()), HashMap::new());
    let mut parting = Parting {
        matcher,
        may_skip,
        known,
    };
    parting.from((0, true)).unwrap_or(vec![unread])
}

/// A word that could change an order costs more than any aside, so it is left out last.
pub fn unread_count(pieces: &[Piece]) -> usize {
    let length = |piece: &Piece| match piece {
        Piece::Read(_) => 0,
        Piece::Aside(range) | Piece::Reason(range) => range.len(),
        Piece::Unread(range) => range.len() * 2,
    };
    pieces.iter().map(length).sum()
}

impl Parting<'_, '_> {
    fn from(&mut self, start: Start) -> Option<Vec<Piece>> {
        if start.0 == self.matcher.tokens.list.len() {
            return Some(Vec::new());
        } else if let Some(known) = self.known.get(&start) {
            return known.clone();
        }
        let mut best: Option<Vec<Piece>> = None;
        for (piece, next) in self.choices(start) {
            let found = self.from(next).map(|rest| [vec![piece], rest].concat());
            best = best
                .into_iter()
                .chain(found)
                .min_by_key(|it| unread_count(it));
            if best.as_deref().is_some_and(|best| unread_count(best) == 0) {
                break;
            }
        }
        self.known.insert(start, best.clone());
        best
    }

    /// The token after the first match of a rule from here on, or else the end of the line.
    fn after(&mut self, rule: &str, at: usize) -> usize {
        let length = self.matcher.tokens.list.len();
        let found = self.matcher.find(rule, at..length);
        found.map_or(length, |(end, _)| end)
    }

    fn choices(&mut self, (at, may_stop): Start) -> Vec<(Piece, Start)> {
        let mut choices = Vec::new();
        for (end, text) in self
            .matcher
            .matches("phrase", at)
            .iter()
            .filter(|it| it.0 > at)
        {
            // `Stop by any time` is no order with a remark after it.
            let is_telling = text.is_empty() || self.matcher.find("telling", at..*end).is_some();
            choices.push((
                Piece::Read(text.clone()),
                (*end, self.may_skip && is_telling),
            ));
        }
        if !self.may_skip {
            return choices;
        }
        let (clause, sentence) = (self.after("clause_end", at), self.after("sentence_end", at));
        let mut add =
            |piece: fn(Range<usize>) -> Piece, end| choices.push((piece(at..end), (end, true)));
        let is_first = at == 0 || self.matcher.sees("sentence_end", at - 1);
        if !is_first && may_stop && self.matcher.sees("reason", at) {
            add(Piece::Reason, clause);
            add(Piece::Reason, sentence);
        } else if is_first {
            add(Piece::Aside, sentence);
            add(Piece::Aside, self.after("therefore", at).min(sentence));
        }
        if may_stop {
            add(Piece::Unread, clause);
        }
        choices
    }
}
