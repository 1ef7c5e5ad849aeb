//! Reducing a picture to 256 colours, for a GIF or a smaller PNG.

use crate::Rgb;
use color_quant::NeuQuant;
use image::RgbImage;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub const MOST_COLOURS: usize = 256;
/// The commonest colours are kept exactly, so that flat areas do not shift.
const COMMON: usize = 24;
/// About how many runs of pixels the other colours are learned from.
const SAMPLES: usize = 24_000;

/// Up to 256 colours, and the nearest of them to any other.
pub struct ColourTable {
    exact: Vec<Rgb>,
    learned: Option<NeuQuant>,
}

impl ColourTable {
    /// A table of just these colours.
    pub fn of(exact: Vec<Rgb>) -> Self {
        Self {
            exact,
            learned: None,
        }
    }

    /// A table of up to `colours` that suits `image`, and has all of `keep` in it.
    pub fn new(image: &RgbImage, keep: &[Rgb], colours: usize) -> Self {
        if let Some(exact) = few_colours(image, colours) {
            return Self::of(exact);
        }
        let stride = runs(image)
            .count()
            .div_ceil(SAMPLES * colours / MOST_COLOURS);
        let sampled: Vec<&[Rgb]> = runs(image).step_by(stride).collect();
        let mut areas = BTreeMap::<Rgb, usize>::new();
        sampled
            .iter()
            .for_each(|run| *areas.entry(run[0]).or_default() += run.len());
        let mut common: Vec<Rgb> = areas.keys().copied().collect();
        common.sort_by_key(|colour| Reverse(areas[colour]));
        let exact: BTreeSet<Rgb> = keep
            .iter()
            .take(colours / 2)
            .chain(common.iter().take(COMMON * colours / MOST_COLOURS))
            .copied()
            .collect();
        let samples: Vec<u8> = sampled.iter().flat_map(|run| opaque(run[0])).collect();
        let learned = Some(NeuQuant::new(1, colours - exact.len(), &samples));
        Self {
            exact: exact.into_iter().collect(),
            learned,
        }
    }

    /// Red, green and blue of each colour in turn.
    pub fn palette(&self) -> Vec<u8> {
        let learned = self.learned.iter().flat_map(NeuQuant::color_map_rgb);
        self.exact
            .iter()
            .flatten()
            .copied()
            .chain(learned)
            .collect()
    }

    /// Each pixel's place in the palette. The image need not be the one that the table was made for.
    pub fn indices(&self, image: &RgbImage) -> Vec<u8> {
        // The search is slow and a map has few colours, so the latest answers are remembered.
        // An exact table serves many small pictures, so it gets a cache that is quick to clear.
        let bits = if self.learned.is_some() { 16 } else { 12 };
        let mut recent: Vec<Option<(Rgb, u8)>> = vec![None; 1 << bits];
        let mut indices = Vec::with_capacity(image.len() / 3);
        for run in runs(image) {
            let colour = run[0];
            let slot = &mut recent[(u32::from_le_bytes(opaque(colour)).wrapping_mul(0x9e37_79b1)
                >> (32 - bits)) as usize];
            let index = match *slot {
                Some((known, index)) if known == colour => index,
                _ => slot.insert((colour, self.nearest(colour))).1,
            };
            indices.resize(indices.len() + run.len(), index);
        }
        indices
    }

    fn nearest(&self, colour: Rgb) -> u8 {
        let distance = |other: &[u8]| -> u32 {
            colour
                .iter()
                .zip(other)
                .map(|(a, &b)| u32::from(a.abs_diff(b)).pow(2))
                .sum()
        };
        let exact = self
            .exact
            .iter()
            .enumerate()
            .map(|(index, other)| (distance(other), index));
        let learned = self.learned.iter().filter_map(|learned| {
            let index = learned.index_of(&opaque(colour));
            Some((distance(&learned.lookup(index)?), self.exact.len() + index))
        });
        exact
            .chain(learned)
            .min()
            .map_or(0, |(_, index)| index as u8)
    }
}

fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Each stretch of pixels of one colour.
fn runs(image: &RgbImage) -> impl Iterator<Item = &[Rgb]> {
    let mut rest = image.as_chunks::<3>().0;
    std::iter::from_fn(move || {
        // Most of a picture is sky, so each byte is compared with the next pixel's, eight at a time.
        let bytes = rest.as_flattened();
        let words = bytes.get(3..)?.as_chunks::<8>().0.iter();
        let words = words.zip(bytes.as_chunks::<8>().0);
        let known = 1 + words.take_while(|(next, word)| next == word).count() * 8 / 3;
        let more = rest[known..].iter().take_while(|&&it| it == rest[0]);
        rest.split_off(..known + more.count())
    })
}

/// All of an image's colours, if a palette can hold them.
fn few_colours(image: &RgbImage, most: usize) -> Option<Vec<Rgb>> {
    let mut colours = BTreeSet::new();
    let fits = runs(image).all(|run| !colours.insert(run[0]) || colours.len() <= most);
    fits.then(|| colours.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reduced(image: &RgbImage, keep: &[Rgb]) -> Vec<Rgb> {
        let table = ColourTable::new(image, keep, MOST_COLOURS);
        let palette = table.palette();
        assert!(palette.len() <= 3 * MOST_COLOURS);
        table
            .indices(image)
            .iter()
            .map(|&index| palette.as_chunks().0[usize::from(index)])
            .collect()
    }

    #[test]
    fn runs_of_every_length_are_found_whole() {
        let pixels = (1..=20).flat_map(|length| [7, 7, length].repeat(length.into()));
        let image = RgbImage::from_vec(210, 1, pixels.collect()).unwrap();
        assert!(runs(&image).map(<[Rgb]>::len).eq(1..=20));
    }

    #[test]
    fn a_picture_of_few_colours_is_unchanged() {
        let image = RgbImage::from_fn(16, 16, |x, y| [x as u8, y as u8, 77].into());
        assert_eq!(reduced(&image, &[]).concat(), *image.as_raw());
    }

    #[test]
    fn kept_colours_are_exact_and_the_rest_are_near() {
        let mut image = RgbImage::from_fn(128, 128, |x, y| [x as u8, y as u8, 40].into());
        image[(0, 0)].0 = [255, 0, 255];
        let pixels = reduced(&image, &[[255, 0, 255]]);
        assert_eq!(pixels[0], [255, 0, 255]);
        let errors = pixels
            .concat()
            .into_iter()
            .zip(image.iter())
            .map(|(a, &b)| a.abs_diff(b));
        assert!(errors.max() < Some(20));
    }
}
