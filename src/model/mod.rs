//! The game's nouns. Nothing here reads text, rolls dice or touches the disk.

mod geometry;
pub mod limits;
mod map;
pub mod words;

pub use geometry::{Bounds, Course, EDGE, Motion, Point, sin_cos};
pub use map::{MapFile, MapHeader, MapObject, SpriteClass};
