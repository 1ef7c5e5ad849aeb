//! An opaque image, kept in the form that it was decoded to.

use crate::Rgb;
use image::{GrayImage, RgbImage};

#[derive(Clone)]
pub enum Raster {
    Direct(RgbImage),
    /// A third of the memory, and getting memory is much of the time that a small map takes.
    Indexed(GrayImage, Box<[Rgb; 256]>),
}

impl Raster {
    pub fn size(&self) -> (u32, u32) {
        match self {
            Self::Direct(image) => image.dimensions(),
            Self::Indexed(indices, _) => indices.dimensions(),
        }
    }

    /// Fills `pixels`, which must be no wider than the image, from the start of row `y`.
    pub fn read_row(&self, y: usize, pixels: &mut [Rgb]) {
        let start = y * self.size().0 as usize;
        let wanted = start..start + pixels.len();
        match self {
            Self::Direct(image) => pixels.copy_from_slice(&image.as_chunks().0[wanted]),
            Self::Indexed(indices, palette) => {
                for (pixel, &index) in pixels.iter_mut().zip(&indices.as_raw()[wanted]) {
                    *pixel = palette[usize::from(index)];
                }
            }
        }
    }

    /// The top left corner.
    pub fn corner(&self, width: u32, height: u32) -> RgbImage {
        let mut image = RgbImage::new(width, height);
        for (y, row) in image
            .as_chunks_mut()
            .0
            .chunks_mut(width as usize)
            .enumerate()
        {
            self.read_row(y, row);
        }
        image
    }
}
