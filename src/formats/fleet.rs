//! A file of ships, whichever way they are written.

use super::{Diagnostics, Reading, Source, design, report};
use crate::model::Record;
use crate::rulebook::Rulebook;

/// Reads Kochte-style reports or ftLibShip designs.
pub fn read(source: &Source, book: &Rulebook) -> Result<Reading<Vec<Record>>, Diagnostics> {
    if design::recognises(source) {
        design::read(source, book)
    } else {
        report::read(source, book)
    }
}
