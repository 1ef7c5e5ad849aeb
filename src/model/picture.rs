//! How large a picture a map makes.

use super::{MapHeader, limits};

/// Why a map cannot be drawn at its bounds and scale.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadSize {
    #[error("the picture would be less than a pixel wide or high")]
    Empty,
    #[error(
        "the picture would be {0:.0} by {1:.0} pixels, which is past the limit of {limit} megapixels",
        limit = limits::PIXELS / 1_000_000
    )]
    TooLarge(f64, f64),
}

impl MapHeader {
    /// The width and height in pixels.
    pub fn picture_size(&self) -> Result<(u32, u32), BadSize> {
        let width = (self.bounds.width() * self.scale).round();
        let height = (self.bounds.height() * self.scale).round();
        if !(width >= 1.0 && height >= 1.0) {
            Err(BadSize::Empty)
        } else if width * height > limits::PIXELS as f64 {
            Err(BadSize::TooLarge(width, height))
        } else {
            Ok((width as u32, height as u32))
        }
    }
}
