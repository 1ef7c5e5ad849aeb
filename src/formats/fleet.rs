//! A file of ships, whichever way they are written.

use super::{Diagnostics, Reading, Source, design, report};
use crate::model::{Record, limits};
use crate::rulebook::Rulebook;

/// How much more may be read. It is counted as each ship is met, so that too much is never built.
#[derive(Clone, Copy)]
pub struct Allowance {
    ships: usize,
    /// Squadrons are counted among them.
    systems: usize,
    /// The lists and objects of one JSON file, each of which takes far more memory than text.
    pub(super) brackets: usize,
}

impl Allowance {
    /// Only the limits of any file hold.
    pub const ANY: Self = Self {
        ships: usize::MAX,
        systems: usize::MAX,
        brackets: usize::MAX,
    };
    /// For all the files of one player's mail.
    pub const MAIL: Self = Self {
        ships: limits::FLEET_SHIPS,
        systems: limits::FLEET_SYSTEMS,
        brackets: 50_000,
    };

    /// What is left after so many more, or else the limit that they are past.
    pub(super) fn less(self, ships: usize, systems: usize) -> Result<Self, String> {
        let past = |limit, what| format!("the mail is past the limit of {limit} {what}");
        Ok(Self {
            ships: self
                .ships
                .checked_sub(ships)
                .ok_or_else(|| past(limits::FLEET_SHIPS, "designs"))?,
            systems: self
                .systems
                .checked_sub(systems)
                .ok_or_else(|| past(limits::FLEET_SYSTEMS, "systems and squadrons"))?,
            ..self
        })
    }
}

/// Reads Kochte-style reports or ftLibShip designs.
pub fn read(source: &Source, book: &Rulebook) -> Result<Reading<Vec<Record>>, Diagnostics> {
    read_within(source, book, &mut { Allowance::ANY })
}

pub fn read_within(
    source: &Source,
    book: &Rulebook,
    allowance: &mut Allowance,
) -> Result<Reading<Vec<Record>>, Diagnostics> {
    if design::recognises(source) {
        design::read_within(source, book, allowance)
    } else {
        report::read_within(source, book, allowance)
    }
}

/// The words of a first line that starts with `#`.
pub fn comment(source: &Source) -> &str {
    let first = source
        .typed()
        .lines()
        .next()
        .and_then(|line| line.strip_prefix('#'));
    first.unwrap_or_default().trim()
}
