//! Stepping through the written lines of a map file, with a view of those ahead.

use crate::formats::{Line, Source, number};
use crate::model::words::single_spaced;
use std::collections::VecDeque;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub line: Line<'a>,
    /// Trimmed, and without `HEADER:`.
    pub text: &'a str,
    /// A blank line before a record may be its empty name.
    pub after_blank: bool,
}

impl<'a> Entry<'a> {
    pub fn is_end(&self) -> bool {
        self.text == "*"
    }

    pub fn is_numbers(&self) -> bool {
        let mut values = self.values().peekable();
        values.peek().is_some() && values.all(|value| number(value).is_some())
    }

    /// Whether this can only be a name or a file name.
    pub fn is_words(&self) -> bool {
        !self.is_end() && !self.is_numbers()
    }

    /// The values that share the line. A lone comma between digits is a decimal comma.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.text.split([' ', '\t', ';']);
        let values = words.flat_map(|word| {
            let word = word.trim_end_matches(',');
            let is_list = word.matches([',', '.']).count() > 1;
            word.split(move |c| is_list && c == ',')
        });
        values.filter(|value| !value.is_empty())
    }

    /// The text with single spaces between its words.
    pub fn name(&self) -> String {
        single_spaced(self.text)
    }
}

/// The rest of a line that starts with `HEADER:`.
pub fn after_prefix(text: &str) -> Option<&str> {
    const PREFIX: &str = "HEADER:";
    let (start, rest) = text.trim_start().split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(rest)
}

pub struct Cursor<'a> {
    rest: Box<dyn Iterator<Item = Entry<'a>> + 'a>,
    ahead: VecDeque<Entry<'a>>,
}

impl<'a> Cursor<'a> {
    /// Enough to see a whole object.
    const SIGHT: usize = 8;

    pub fn new(source: &'a Source) -> Self {
        let mut blank = false;
        let mut rest = Box::new(source.lines().filter_map(move |line| {
            let text = after_prefix(line.text).unwrap_or(line.text).trim();
            let after_blank = std::mem::replace(&mut blank, text.is_empty());
            (!blank).then_some(Entry {
                line,
                text,
                after_blank,
            })
        }));
        let ahead = rest.by_ref().take(Self::SIGHT).collect();
        Self { rest, ahead }
    }

    pub fn peek(&self, skip: usize) -> Option<Entry<'a>> {
        self.ahead.get(skip).copied()
    }

    pub fn sees(&self, skip: usize, test: impl FnOnce(&Entry<'a>) -> bool) -> bool {
        self.ahead.get(skip).is_some_and(test)
    }

    /// How many numbers are in sight in a row, after `skip` lines.
    pub fn numbers_after(&self, skip: usize) -> usize {
        let run = self.ahead.iter().skip(skip).take_while(|e| e.is_numbers());
        run.map(|entry| entry.values().count()).sum()
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        self.ahead.extend(self.rest.next());
        self.ahead.pop_front()
    }
}
