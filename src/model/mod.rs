//! The game's nouns. Nothing here reads text, rolls dice or touches the disk.

mod arc;
mod battle;
mod colours;
mod edict;
mod event;
mod factors;
mod fault;
mod geometry;
mod hull;
pub mod limits;
mod map;
mod notice;
mod options;
mod order;
mod orders;
mod picture;
mod plot;
mod sheet;
mod ship;
mod squadron;
mod step;
mod system;
mod unit;
pub mod words;

pub use arc::*;
pub use battle::*;
pub use colours::*;
pub use edict::*;
pub use event::*;
pub use factors::*;
pub use fault::*;
pub use geometry::*;
pub use hull::*;
pub use map::*;
pub use notice::*;
pub use options::*;
pub use order::*;
pub use orders::*;
pub use picture::*;
pub use plot::*;
pub use sheet::*;
pub use ship::*;
pub use squadron::*;
pub use step::*;
pub use system::*;
pub use unit::*;

/// Lets saved games leave out what is at its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
