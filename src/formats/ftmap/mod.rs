//! ftmap's data files: a header, classes of sprite, `*`, objects, `*`, with one value a line.
//!
//! Nothing marks where a record starts, so the reader goes by shape: two lines of text, then
//! numbers. That lets it find its place again after a dropped line and report the rest.

mod cursor;
mod fields;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{read, read_with};
pub use write::write;

use super::Source;
use crate::rulebook::Movement;
use cursor::{Cursor, Entry, after_prefix};

/// How a file gives its objects' headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Headings {
    /// Clock points, as under cinematic movement.
    #[default]
    Clock,
    /// Degrees clockwise from up, as under vector movement. This is ftmap's `-t`.
    Degrees,
}

impl From<Movement> for Headings {
    fn from(movement: Movement) -> Self {
        match movement {
            Movement::Cinematic => Self::Clock,
            Movement::Vector => Self::Degrees,
        }
    }
}

/// Whether `source` starts as map data does. It may still be full of mistakes.
pub fn recognises(source: &Source) -> bool {
    let cursor = Cursor::new(source);
    let numbers = (1..8)
        .filter_map(|skip| cursor.peek(skip))
        .filter(Entry::is_numbers);
    cursor.sees(0, |first| after_prefix(first.line.text).is_some())
        || numbers.flat_map(|entry| entry.values()).count() >= 4
}

/// The lines that start with `HEADER:`, if there are any, and the rest. Both keep their numbers.
pub fn split_header(source: &Source) -> Option<(Source, Source)> {
    let part = |is_header: bool| {
        let lines = source.lines().map(|line| {
            let is_kept = after_prefix(line.text).is_some() == is_header;
            if is_kept { line.typed } else { "" }
        });
        Source::new(source.name(), &lines.collect::<Vec<_>>().join("\n"))
    };
    let has_header = source.lines().any(|line| after_prefix(line.text).is_some());
    has_header.then(|| (part(true), part(false)))
}
