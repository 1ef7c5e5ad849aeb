//! Places in a picture. x grows to the right and y downward, and a pixel's centre is whole.

use crate::model::{BadSize, Bounds, MapHeader, Point, sin_cos};
use std::ops::{Add, Mul, Sub};

/// A place in the picture, or a step across it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }

    /// One pixel's step, `degrees` clockwise from up.
    pub fn heading(degrees: f64) -> Self {
        let (sin, cos) = sin_cos(degrees);
        Self::new(sin, -cos)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// One pixel's step the same way, or upward if this is no step at all.
    pub fn direction(self) -> Self {
        match self.length() {
            0.0 => Self::new(0, -1),
            length => self * length.recip(),
        }
    }

    /// After a quarter turn clockwise.
    pub fn starboard(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn rounded(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Spot {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A block of whole pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    /// The pixels within `reach` of `centre` along each axis.
    pub fn around(centre: Spot, reach: Spot) -> Self {
        // Outside any picture, yet small enough to add and subtract.
        let whole = |value: f64| value.clamp(-1e8, 1e8) as i32;
        Self {
            left: whole((centre.x - reach.x).ceil()),
            top: whole((centre.y - reach.y).ceil()),
            right: whole((centre.x + reach.x).floor()) + 1,
            bottom: whole((centre.y + reach.y).floor()) + 1,
        }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub fn centre(self) -> Spot {
        Spot::new(self.left + self.right - 1, self.top + self.bottom - 1) * 0.5
    }

    pub fn moved(self, across: i32, down: i32) -> Self {
        Self::new(
            self.left + across,
            self.top + down,
            self.width(),
            self.height(),
        )
    }

    pub fn grown(self, by: i32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.width() + 2 * by,
            self.height() + 2 * by,
        )
    }

    /// The part that is also in `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn holds(self, other: Self) -> bool {
        other.within(self) == other
    }

    pub fn nearest(self, spot: Spot) -> Spot {
        Spot::new(
            spot.x.min(f64::from(self.right - 1)).max(self.left.into()),
            spot.y.min(f64::from(self.bottom - 1)).max(self.top.into()),
        )
    }

    /// The part of a straight line that is inside, so that a far end costs no time.
    pub fn clip(self, from: Spot, to: Spot) -> Option<(Spot, Spot)> {
        let step = to - from;
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        let axes = [
            (from.x, step.x, self.left, self.right),
            (from.y, step.y, self.top, self.bottom),
        ];
        for (start, step, low, high) in axes {
            let (low, high) = (f64::from(low) - start, f64::from(high - 1) - start);
            if step != 0.0 {
                enter = enter.max((low / step).min(high / step));
                leave = leave.min((low / step).max(high / step));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        let at = |share: f64| self.nearest(from + step * share);
        (enter <= leave).then(|| (at(enter), at(leave)))
    }
}

/// The part of the table that a picture shows, and at what size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub bounds: Bounds,
    /// Pixels per MU.
    pub scale: f64,
    pub width: u32,
    pub height: u32,
}

impl Frame {
    /// Exactly what a header asks for.
    pub fn of(header: &MapHeader) -> Result<Self, BadSize> {
        let (width, height) = header.picture_size()?;
        Ok(Self {
            bounds: header.bounds,
            scale: header.scale,
            width,
            height,
        })
    }

    /// `bounds`, with `pixels` along the longer side.
    pub fn fitting(bounds: Bounds, pixels: u32) -> Self {
        let scale = f64::from(pixels) / bounds.width().max(bounds.height());
        let side = |length: f64| ((length * scale).round() as u32).clamp(1, pixels.max(1));
        Self {
            bounds,
            scale,
            width: side(bounds.width()),
            height: side(bounds.height()),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    pub fn spot(&self, place: Point) -> Spot {
        // An absurd scale must not make a far place infinite.
        let pixels = |length: f64| (length * self.scale).clamp(-1e30, 1e30);
        let up = pixels(place.y - self.bounds.min.y);
        Spot::new(
            pixels(place.x - self.bounds.min.x),
            f64::from(self.height) - up,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_to_the_picture() {
        let picture = Rect::new(0, 0, 101, 51);
        let (from, to) = picture
            .clip(Spot::new(50, 10), Spot::new(1_000_050, 10))
            .unwrap();
        assert_eq!(
            (from, to.rounded()),
            (Spot::new(50, 10), Spot::new(100, 10))
        );
        assert_eq!(picture.clip(Spot::new(-5, 60), Spot::new(200, 52)), None);
        assert_eq!(picture.clip(Spot::new(-5, 0), Spot::new(-5, 40)), None);
    }
}
