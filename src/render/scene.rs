//! A map with everything in its place, in pixels. Painting it takes no more decisions.

use super::art::{Backdrop, Footprint, Icon};
use super::space::{Rect, Spot};
use super::style::{Paint, Palette, Pen};
use pixels::Face;

#[derive(Default)]
pub struct Scene<'a> {
    pub area: Rect,
    pub palette: Palette,
    pub backdrop: Option<&'a Backdrop>,
    pub tiled: bool,
    /// From the bottom up.
    pub shapes: Vec<Shape<'a>>,
    /// The space that each unit takes, or its arrow at the edge. None for one that is not shown.
    pub footprints: Vec<Option<Footprint>>,
    pub labels: Vec<Label>,
    /// The title, the legend, the key and the instruments.
    pub panels: Vec<Rect>,
    /// A line for each unit whose name the picture has no room for, even in its key.
    pub key: Vec<String>,
    pub warnings: Vec<String>,
}

/// A unit's name, or its number in the key.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// An index into the chart's units.
    pub unit: usize,
    pub number: Option<usize>,
    pub area: Rect,
    /// From the unit to the label.
    pub leader: Option<(Spot, Spot)>,
}

pub enum Shape<'a> {
    /// `strength` scales the pen's opacity, from one end to the other.
    Line {
        from: Spot,
        to: Spot,
        pen: Pen,
        strength: (f32, f32),
    },
    Ring {
        centre: Spot,
        radius: f64,
        pen: Pen,
    },
    /// `blur` is the width of its edge.
    Disc {
        centre: Spot,
        radius: f64,
        blur: f64,
        paint: Paint,
    },
    Polygon {
        corners: Vec<Spot>,
        paint: Paint,
    },
    Block {
        area: Rect,
        paint: Paint,
    },
    Sprite {
        centre: Spot,
        facing: f64,
        icon: Icon<'a>,
    },
    /// One line of text with its top left corner at `left`, `top`, rimmed with the background.
    Text {
        left: i32,
        top: i32,
        text: String,
        face: Face,
        paint: Paint,
    },
}

impl Shape<'_> {
    pub fn line(from: Spot, to: Spot, pen: Pen) -> Self {
        Self::Line {
            from,
            to,
            pen,
            strength: (1.0, 1.0),
        }
    }

    pub fn text(
        left: i32,
        top: i32,
        text: impl Into<String>,
        face: Face,
        paint: impl Into<Paint>,
    ) -> Self {
        Self::Text {
            left,
            top,
            text: text.into(),
            face,
            paint: paint.into(),
        }
    }

    /// The sides of a polygon.
    pub fn outline(corners: &[Spot], pen: Pen) -> impl Iterator<Item = Self> {
        let next = corners.iter().cycle().skip(1);
        corners
            .iter()
            .zip(next)
            .map(move |(&from, &to)| Self::line(from, to, pen))
    }

    /// The outermost pixels of `area`.
    pub fn border(area: Rect, paint: impl Into<Paint>) -> [Self; 4] {
        let paint = paint.into();
        let sides = [
            Rect {
                bottom: area.top + 1,
                ..area
            },
            Rect {
                top: area.bottom - 1,
                ..area
            },
            Rect {
                right: area.left + 1,
                ..area
            },
            Rect {
                left: area.right - 1,
                ..area
            },
        ];
        sides.map(|area| Self::Block { area, paint })
    }
}
