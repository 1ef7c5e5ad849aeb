//! A map with everything in its place, in pixels. Painting it takes no more decisions.

use super::art::{Backdrop, Footprint, Icon};
use super::space::{Rect, Spot};
use super::style::{Paint, Palette, Pen};
use crate::model::Rgb;
use pixels::Face;

#[derive(Default)]
pub struct Scene<'a> {
    pub area: Rect,
    pub palette: Palette,
    pub backdrop: Option<&'a Backdrop>,
    pub tiled: bool,
    pub shapes: Shapes<'a>,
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
    /// A centre and a radius.
    Ring(Spot, f64, Pen),
    /// `blur` is the width of its edge.
    Disc {
        centre: Spot,
        radius: f64,
        blur: f64,
        paint: Paint,
    },
    Polygon(Vec<Spot>, Paint),
    Block(Rect, Paint),
    /// A centre and a facing.
    Sprite(Spot, f64, Icon<'a>),
    /// One line of text with its top left corner at `left`, `top`, rimmed with the background.
    Text {
        left: i32,
        top: i32,
        text: String,
        face: Face,
        paint: Paint,
    },
}

/// What is to be painted, from the bottom up.
#[derive(Default)]
pub struct Shapes<'a>(Vec<Shape<'a>>);

impl<'a> Shapes<'a> {
    pub fn iter(&self) -> impl Iterator<Item = &Shape<'a>> {
        self.0.iter()
    }

    pub fn push(&mut self, shape: Shape<'a>) {
        self.0.push(shape);
    }

    pub fn append(&mut self, above: Self) {
        self.0.extend(above.0);
    }

    pub fn line(&mut self, from: Spot, to: Spot, pen: Pen) {
        self.push(Shape::Line {
            from,
            to,
            pen,
            strength: (1.0, 1.0),
        });
    }

    pub fn disc(&mut self, centre: Spot, radius: f64, blur: f64, paint: impl Into<Paint>) {
        self.push(Shape::Disc {
            centre,
            radius,
            blur,
            paint: paint.into(),
        });
    }

    pub fn block(&mut self, area: Rect, paint: impl Into<Paint>) {
        self.push(Shape::Block(area, paint.into()));
    }

    pub fn text(&mut self, left: i32, top: i32, text: &str, face: Face, colour: Rgb) {
        self.push(Shape::Text {
            left,
            top,
            text: text.to_owned(),
            face,
            paint: colour.into(),
        });
    }

    /// The sides of a polygon.
    pub fn outline(&mut self, corners: &[Spot], pen: Pen) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, pen);
        }
    }

    /// The outermost pixels of `area`.
    pub fn border(&mut self, area: Rect, paint: Paint) {
        for top in [area.top, area.bottom - 1] {
            self.block(Rect::new(area.left, top, area.width(), 1), paint);
        }
        for left in [area.left, area.right - 1] {
            self.block(Rect::new(left, area.top, 1, area.height()), paint);
        }
    }

    /// A box to write on, which all but hides what is beneath it.
    pub fn plate(&mut self, area: Rect, background: Rgb, edge: Paint) {
        self.block(area, Paint::new(background, 0.8));
        self.border(area, edge);
    }
}
