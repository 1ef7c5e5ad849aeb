//! The map as ftmap describes it: a header, classes of sprite, and objects.

use super::{Bounds, Motion};

/// Everything in a map file but its objects.
#[derive(Clone, Debug, PartialEq)]
pub struct MapHeader {
    pub title: String,
    /// An image file, or none for black.
    pub background: Option<String>,
    pub trails: bool,
    pub bounds: Bounds,
    /// Pixels per MU.
    pub scale: f64,
    pub classes: Vec<SpriteClass>,
}

/// A kind of object and the picture that stands for it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteClass {
    pub name: String,
    pub sprite: String,
    pub scale: f64,
    pub in_legend: bool,
}

/// One thing on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    /// Empty for an object without a label.
    pub name: String,
    /// An index into the header's classes.
    pub class: usize,
    pub motion: Motion,
    /// The change of heading in the move just made, in points, starboard positive.
    pub turn: i32,
}

/// A whole ftmap data file. A header file is one without objects.
#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub header: MapHeader,
    pub objects: Vec<MapObject>,
}
