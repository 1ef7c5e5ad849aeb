//! Painting sprites: recoloured, shrunk by halves to near their size, then turned and blended.

use super::canvas::Canvas;
use crate::model::Rgb;
use crate::render::art::{Icon, Sprite};
use crate::render::space::{Rect, Spot};
use image::{Rgba, RgbaImage};
use imageproc::geometric_transformations::{Border, Interpolation, warp_into_with};
use std::collections::HashMap;

/// The most that a colour's channels differ while it still counts as a grey.
const GREY: u8 = 12;

/// The sprites of one picture, each prepared once for a colour and a size.
#[derive(Default)]
pub struct Sprites {
    prepared: HashMap<(*const Sprite, Option<Rgb>, u32), Prepared>,
    print: bool,
}

struct Prepared {
    image: RgbaImage,
    /// Its pixels to one of the sprite's own.
    detail: f64,
    /// For each corner between pixels, row by row, whether any of the four round it is drawn.
    inked: Vec<bool>,
}

impl Prepared {
    fn new(icon: &Icon<'_>, halvings: u32, print: bool) -> Self {
        let image = &icon.sprite.image;
        let dyed = if print {
            inverted(image)
        } else {
            tinted(image, icon.tint)
        };
        let image = (0..halvings).fold(dyed, |image, _| halved(&image));
        let row = image.width() as usize + 1;
        let mut inked = vec![false; row * (image.height() as usize + 1)];
        for (x, y, _) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
            let corner = y as usize * row + x as usize;
            for near in [corner, corner + 1, corner + row, corner + row + 1] {
                inked[near] = true;
            }
        }
        Self {
            image,
            detail: f64::from(1 << halvings).recip(),
            inked,
        }
    }

    fn is_inked(&self, at: Spot) -> bool {
        let row = self.image.width() as usize + 1;
        let (x, y) = ((at.x + 1.0) as u32 as usize, (at.y + 1.0) as u32 as usize);
        at.x > -1.0 && at.y > -1.0 && x < row && self.inked.get(y * row + x) == Some(&true)
    }

    /// The colours at `places`, which lie between pixels.
    fn sample(&self, places: &[(i32, Spot)]) -> RgbaImage {
        let source = |index: f32, _: f32| {
            let (_, at) = places[(index as usize).min(places.len() - 1)];
            (at.x as f32, at.y as f32)
        };
        let mut colours = RgbaImage::new(places.len() as u32, 1);
        warp_into_with(
            &self.image,
            source,
            Interpolation::Bilinear,
            Border::Constant(Rgba([0; 4])),
            &mut colours,
        );
        colours
    }
}

impl Sprites {
    pub fn new(print: bool) -> Self {
        Self {
            print,
            ..Self::default()
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, icon: &Icon<'_>, centre: Spot, facing: f64) {
        let reach =
            icon.footprint(centre, facing).extent() + Spot::new(1, 1) * icon.zoom().max(1.0);
        let area = Rect::around(centre, reach).within(canvas.area);
        if area.is_empty() {
            return;
        }
        let weight = (icon.opacity * 256.0) as u32;
        self.turn(icon, centre, facing, area, |x, y, colour| {
            let [red, green, blue, alpha] = colour.0.map(|level| (u32::from(level) * weight) >> 8);
            for (level, own) in canvas.pixel(x, y).iter_mut().zip([red, green, blue]) {
                *level = (own + (u32::from(*level) * (255 - alpha) + 127) / 255).min(255) as u8;
            }
        });
    }

    /// Gives `put` the column, row and colour of each pixel of `area` that the icon touches.
    pub fn turn(
        &mut self,
        icon: &Icon<'_>,
        centre: Spot,
        facing: f64,
        area: Rect,
        mut put: impl FnMut(i32, i32, Rgba<u8>),
    ) {
        let (sprite, print) = (icon.sprite, self.print);
        // Bilinear sampling skips detail once it has to shrink by much more than a half.
        let halvings = (0..16)
            .take_while(|&count| icon.zoom() * f64::from(1 << count) < 0.6)
            .count() as u32;
        let prepared = self.prepared.entry((sprite, icon.tint, halvings));
        let prepared = prepared.or_insert_with(|| Prepared::new(icon, halvings, print));
        let up = Spot::heading(facing - sprite.bow);
        let size = Spot::new(sprite.image.width(), sprite.image.height());
        let centre = if icon.zoom() == 1.0 {
            on_the_grid(centre, size, up)
        } else {
            centre
        };
        let step = prepared.detail / icon.zoom();
        let (across, down) = (up.starboard() * step, up * -step);
        let middle = size * (prepared.detail / 2.0) - Spot::new(0.5, 0.5);
        let mut places = Vec::new();
        for y in area.top..area.bottom {
            let row = (area.left..area.right).map(|x| {
                let from_centre = Spot::new(x, y) - centre;
                (
                    x,
                    middle + Spot::new(from_centre.dot(across), from_centre.dot(down)),
                )
            });
            // Most of a turned sprite's box is empty, and sampling is the slow part.
            places.clear();
            places.extend(row.filter(|&(_, at)| prepared.is_inked(at)));
            if places.is_empty() {
                continue;
            }
            for (&(x, _), &colour) in places.iter().zip(prepared.sample(&places).pixels()) {
                put(
                    x,
                    y,
                    if sprite.is_built_in() {
                        colour
                    } else {
                        emboldened(colour)
                    },
                );
            }
        }
    }
}

/// Makes a part-covered pixel stronger. Old sprites are drawn in lines one pixel wide, which look
/// dim once turning has spread them over two.
fn emboldened(pixel: Rgba<u8>) -> Rgba<u8> {
    let gain = 255 + u32::from(255 - pixel[3]) * 2 / 3;
    Rgba(pixel.0.map(|level| (u32::from(level) * gain / 255) as u8))
}

/// Moves an upright or level sprite by up to half a pixel, so that its pixels stay sharp.
fn on_the_grid(centre: Spot, size: Spot, up: Spot) -> Spot {
    let size = match (up.x == 0.0, up.y == 0.0) {
        (true, _) => size,
        (_, true) => Spot::new(size.y, size.x),
        _ => return centre,
    };
    let half = (size - Spot::new(1, 1)) * 0.5;
    // An even side cannot be centred on a pixel. ftmap leans it up and to the left.
    (centre - half - Spot::new(0.01, 0.01)).rounded() + half
}

fn brightness(pixel: &Rgba<u8>) -> u8 {
    pixel[0].max(pixel[1]).max(pixel[2])
}

fn tinted(image: &RgbaImage, tint: Option<Rgb>) -> RgbaImage {
    let mut image = image.clone();
    let Some(tint) = tint else { return image };
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let level = brightness(pixel);
        if level - pixel[0].min(pixel[1]).min(pixel[2]) <= GREY {
            let [red, green, blue] =
                tint.map(|part| (u16::from(part) * u16::from(level) / 255) as u8);
            pixel.0 = [red, green, blue, pixel[3]];
        }
    }
    image
}

/// Black where the sprite is bright, judged by its own brightest so that a dim one still prints.
fn inverted(image: &RgbaImage) -> RgbaImage {
    let least = image.pixels().map(brightness).max().unwrap_or(0) / 3;
    let mut image = image.clone();
    for pixel in image.pixels_mut() {
        let level = if brightness(pixel) > least {
            0
        } else {
            pixel[3]
        };
        pixel.0 = [level, level, level, pixel[3]];
    }
    image
}

fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width().div_ceil(2), image.height().div_ceil(2));
    let mut sums = vec![[2_u16; 4]; width as usize * height as usize];
    for (y, row) in image
        .as_chunks::<4>()
        .0
        .chunks(image.width() as usize)
        .enumerate()
    {
        for (sum, pair) in sums[y / 2 * width as usize..].iter_mut().zip(row.chunks(2)) {
            for pixel in pair {
                *sum = std::array::from_fn(|channel| sum[channel] + u16::from(pixel[channel]));
            }
        }
    }
    let means = sums.as_flattened().iter().map(|sum| (sum / 4) as u8);
    RgbaImage::from_raw(width, height, means.collect()).expect("there is a sum for each pixel")
}
