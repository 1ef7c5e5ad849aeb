//! The bottom layer of a picture: a plain colour, or an image tiled or scaled.

use crate::model::Rgb;
use image::{RgbImage, imageops};

fn from_rows(width: u32, height: u32, mut row: impl FnMut(usize, &mut Vec<u8>)) -> RgbImage {
    let mut bytes = Vec::with_capacity(3 * width as usize * height as usize);
    (0..height as usize).for_each(|y| row(y, &mut bytes));
    RgbImage::from_raw(width, height, bytes).expect("every row is as wide as the picture")
}

fn row_of(image: &RgbImage, y: usize) -> &[u8] {
    let length = 3 * image.width() as usize;
    &image.as_raw()[y * length..][..length]
}

pub fn plain(colour: Rgb, width: u32, height: u32) -> RgbImage {
    let row = colour.repeat(width as usize);
    from_rows(width, height, |_, bytes| bytes.extend_from_slice(&row))
}

pub fn tiled(tile: &RgbImage, width: u32, height: u32) -> RgbImage {
    from_rows(width, height, |y, bytes| {
        let row = row_of(tile, y % tile.height() as usize);
        let end = bytes.len() + 3 * width as usize;
        while bytes.len() < end {
            bytes.extend_from_slice(&row[..row.len().min(end - bytes.len())]);
        }
    })
}

/// Scaled to cover the picture without distortion, from the top left.
pub fn covering(image: &RgbImage, width: u32, height: u32) -> RgbImage {
    let step = (f64::from(image.width()) / f64::from(width))
        .min(f64::from(image.height()) / f64::from(height));
    if step == 1.0 {
        return tiled(image, width, height);
    }
    if step > 2.0 {
        // Interpolating would skip whole stars, so each pixel averages all that it stands for.
        let seen = |pixels: u32| (f64::from(pixels) * step).round() as u32;
        return imageops::thumbnail(
            &*imageops::crop_imm(image, 0, 0, seen(width), seen(height)),
            width,
            height,
        );
    }
    interpolated(image, step, width, height)
}

/// Bilinear scaling in whole numbers, which is several times as fast as `imageops::resize`.
fn interpolated(image: &RgbImage, step: f64, width: u32, height: u32) -> RgbImage {
    // The two source pixels on either side, and the second one's weight out of 256.
    let between = |pixel: usize, count: u32| {
        let at = ((pixel as f64 + 0.5) * step - 0.5).clamp(0.0, f64::from(count - 1));
        (
            at as usize,
            (at as usize + 1).min(count as usize - 1),
            (at.fract() * 256.0) as u16,
        )
    };
    let mix = |first: u8, second: u8, weight: u16| {
        ((u16::from(first) * (256 - weight) + u16::from(second) * weight + 128) >> 8) as u8
    };
    let columns: Vec<_> = (0..width as usize)
        .map(|x| between(x, image.width()))
        .collect();
    let mut line = Vec::new();
    from_rows(width, height, |y, bytes| {
        let (above, below, weight) = between(y, image.height());
        line.clear();
        line.extend(
            row_of(image, above)
                .iter()
                .zip(row_of(image, below))
                .map(|(&a, &b)| mix(a, b, weight)),
        );
        let (pixels, _) = line.as_chunks::<3>();
        bytes.extend(columns.iter().flat_map(|&(left, right, weight)| {
            let (left, right) = (pixels[left], pixels[right]);
            [0, 1, 2].map(|channel| mix(left[channel], right[channel], weight))
        }));
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A square that is red on the left and blue on the right.
    fn halves(side: u32) -> RgbImage {
        RgbImage::from_fn(side, side, |x, _| {
            if x < side / 2 {
                [200, 0, 0]
            } else {
                [0, 0, 200]
            }
            .into()
        })
    }

    #[test]
    fn a_background_covers_from_the_top_left_without_distortion() {
        // A square covers 30 by 40 at 40 a side, so its middle is at 20.
        for side in [10, 40, 60, 400] {
            let picture = covering(&halves(side), 30, 40);
            assert_eq!(
                [picture[(16, 39)].0, picture[(23, 39)].0],
                [[200, 0, 0], [0, 0, 200]],
                "{side}"
            );
        }
    }

    #[test]
    fn a_tile_repeats() {
        let picture = tiled(&halves(10), 27, 13);
        assert_eq!(
            [picture[(24, 12)].0, picture[(25, 12)].0],
            [[200, 0, 0], [0, 0, 200]]
        );
    }
}
