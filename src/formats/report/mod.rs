//! Kochte-style ship reports: the layouts that people write, and the tidy one that we do.

mod arcs;
mod boarders;
mod captain;
mod clauses;
mod details;
mod draft;
mod facts;
mod key;
mod links;
mod names;
mod plot;
mod read;
mod squadron;
mod squadron_drafts;
mod status;
mod strength;
mod system;
#[cfg(test)]
mod tests;
mod track;
mod values;
mod write;

pub use captain::Captain;
pub use read::{read, read_within};
pub use status::describe;
pub use strength::{boat_kind, fighter_class, fighter_kind};
pub use values::{LARGEST, MOST_SYSTEMS, short};
pub use write::{summary, write, write_record};

use super::Source;
use crate::model::System;
use crate::rulebook::Rulebook;
use key::Key;
use std::collections::BTreeSet;

/// Whether the text looks like reports: it names a ship, or gives what only a ship has.
pub fn recognises(source: &Source) -> bool {
    let mut keys = source.lines().filter_map(|line| Key::of(line.text));
    keys.any(|(key, _)| matches!(key, Key::Name | Key::Location | Key::Hull))
}

/// Whether the text describes a ship, as a file of orders that names one does not.
pub fn has_a_ship(source: &Source) -> bool {
    let mut keys = source.lines().filter_map(|line| Key::of(line.text));
    keys.any(|(key, _)| matches!(key, Key::Mass | Key::Hull | Key::Class))
}

/// The stats that reports declare. The factors table needs them before the reports can be read.
pub fn declared_stats(source: &Source) -> BTreeSet<String> {
    let lines = source.lines().filter_map(|line| Key::of(line.text));
    lines
        .filter(|&(key, _)| key == Key::Stat)
        .flat_map(|(_, value)| values::stats(value).unwrap_or_default())
        .map(|(name, _)| name)
        .collect()
}

/// Reads one system's line. An unknown name is kept as an inert system, and links are left open.
pub fn system(text: &str, book: &Rulebook) -> Option<System> {
    let line = system::SystemLine::read(text.trim(), book);
    (line.facts.errors.is_empty() && line.copies == 1).then_some(line.facts.system)
}

/// Whether a line is a ship's `Ship Name:`.
pub fn starts_a_ship(line: &str) -> bool {
    matches!(Key::of(line), Some((Key::Name, _)))
}

pub fn has_a_key(line: &str) -> bool {
    Key::of(line).is_some()
}
