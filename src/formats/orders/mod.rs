//! Reading and writing orders.
//!
//! Reading never fails: a line that makes no sense becomes an entry that says so, and the lines
//! around it still count. Names are checked later, against what the writer may know.

mod clause;
mod edict;
mod header;
mod phrase;
mod sheet;
mod tally;
#[cfg(test)]
mod tests;
mod write;

pub use header::{header, opening};
pub use sheet::read;
pub use write::{write_edict, write_heading, write_order};
