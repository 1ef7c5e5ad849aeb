//! Finding what a written name means, among the units and systems that a view holds.

pub mod classes;
mod directory;
pub mod systems;
mod units;

pub use units::*;
