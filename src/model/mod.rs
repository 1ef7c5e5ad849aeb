//! The game's nouns. Nothing here reads text, rolls dice or touches the disk.

mod colours;
mod geometry;
pub mod limits;
mod map;
mod picture;
pub mod words;

pub use colours::{Colours, Rgb};
pub use geometry::{Bounds, Course, EDGE, Motion, Point, sin_cos};
pub use map::{MapFile, MapHeader, MapObject, SpriteClass};
pub use picture::BadSize;
