//! Colours, and what shapes are drawn with.

/// Red, green and blue.
pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const WHITE: Rgb = [255, 255, 255];

/// A colour, and how much of what is beneath it hides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub colour: Rgb,
    pub opacity: f32,
}

impl Paint {
    pub const fn new(colour: Rgb, opacity: f32) -> Self {
        Self { colour, opacity }
    }
}

impl From<Rgb> for Paint {
    fn from(colour: Rgb) -> Self {
        Self::new(colour, 1.0)
    }
}

/// How a line is drawn. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub paint: Paint,
    pub width: f64,
    /// The lengths of a dash and of the gap after it.
    pub dash: Option<(f64, f64)>,
}

impl Pen {
    pub fn new(paint: impl Into<Paint>, width: f64) -> Self {
        Self {
            paint: paint.into(),
            width,
            dash: None,
        }
    }

    pub fn dashed(self, dash: f64, gap: f64) -> Self {
        Self {
            dash: Some((dash, gap)),
            ..self
        }
    }

    pub fn scaled(self, by: f64) -> Self {
        let dash = self.dash.map(|(dash, gap)| (dash * by, gap * by));
        Self {
            width: self.width * by,
            dash,
            ..self
        }
    }
}
