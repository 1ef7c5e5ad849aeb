//! Text to model and back, with diagnostics that point at the line.

mod diagnostic;
mod source;

pub use diagnostic::{Diagnostic, Problems, Reading, excerpt};
pub use source::{Line, Source, number, whole_number};
