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
}

impl Sprites {
    pub fn new(print: bool) -> Self {
        Self {
            print,
            ..Self::default()
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, icon: &Icon<'_>, centre: Spot, facing: f64) {
        let body = icon.body(centre, facing);
        let area = Rect::around(
            centre,
            body.extent() + Spot::new(1, 1) * icon.zoom().max(1.0),
        )
        .within(canvas.area);
        if area.is_empty() {
            return;
        }
        let turned = self.turned(icon, centre, facing, area);
        let weight = (icon.opacity * 256.0) as u32;
        canvas.each(area, |pixel, x, y| {
            let [red, green, blue, alpha] = turned
                .get_pixel((x - area.left) as u32, (y - area.top) as u32)
                .0;
            if alpha > 0 {
                let kept = 255 - (u32::from(alpha) * weight >> 8);
                for (level, own) in pixel.iter_mut().zip([red, green, blue]) {
                    *level = ((u32::from(own) * weight >> 8)
                        + (u32::from(*level) * kept + 127) / 255)
                        .min(255) as u8;
                }
            }
        });
    }

    /// The part of the picture at `area`, with nothing in it but the icon.
    pub fn turned(&mut self, icon: &Icon<'_>, centre: Spot, facing: f64, area: Rect) -> RgbaImage {
        let (sprite, print) = (icon.sprite, self.print);
        // Bilinear sampling skips detail once it has to shrink by much more than a half.
        let halvings = (0..16)
            .take_while(|&count| icon.zoom() * f64::from(1 << count) < 0.6)
            .count() as u32;
        let prepared = self
            .prepared
            .entry((sprite, icon.tint, halvings))
            .or_insert_with(|| {
                let dyed = if print {
                    inverted(&sprite.image)
                } else {
                    tinted(&sprite.image, icon.tint)
                };
                Prepared {
                    image: (0..halvings).fold(dyed, |image, _| halved(&image)),
                    detail: 0.5_f64.powi(halvings as i32),
                }
            });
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
        let corner = Spot::new(area.left, area.top) - centre;
        let source = move |x: f32, y: f32| {
            let from_centre = corner + Spot::new(x, y);
            let within = |value: f64| value.clamp(-2.0, 1e9) as f32;
            (
                within(middle.x + from_centre.dot(across)),
                within(middle.y + from_centre.dot(down)),
            )
        };
        let mut turned = RgbaImage::new(area.width() as u32, area.height() as u32);
        warp_into_with(
            &prepared.image,
            source,
            Interpolation::Bilinear,
            Border::Constant(Rgba([0; 4])),
            &mut turned,
        );
        turned
    }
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
    for pixel in image.pixels_mut() {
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
    RgbaImage::from_fn(
        image.width().div_ceil(2),
        image.height().div_ceil(2),
        |x, y| {
            let mut sum = [2_u16; 4];
            for (right, below) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                if let Some(pixel) = image.get_pixel_checked(2 * x + right, 2 * y + below) {
                    sum = std::array::from_fn(|channel| sum[channel] + u16::from(pixel[channel]));
                }
            }
            Rgba(sum.map(|total| (total / 4) as u8))
        },
    )
}
