//! ftmap's data files: a header, classes of sprite, `*`, objects, `*`, with one value a line.
//!
//! Nothing marks where a record starts, so the reader goes by shape: two lines of text, then
//! numbers. That lets it find its place again after a dropped line and report the rest.

mod cursor;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{read, recognises};
pub use write::write;

/// How a file gives its objects' headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Headings {
    /// Clock points, as under cinematic movement.
    #[default]
    Clock,
    /// Degrees clockwise from up, as under vector movement. This is ftmap's `-t`.
    Degrees,
}
