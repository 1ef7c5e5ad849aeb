//! Scene to pixels.

mod backdrop;
mod canvas;
mod lettering;
mod sprites;
#[cfg(test)]
mod tests;

use super::art::Icon;
use super::scene::{Scene, Shape};
use super::space::{Rect, Spot};
use super::style::{BLACK, Paint, Palette, Pen};
use canvas::Canvas;
use image::{RgbImage, RgbaImage};
use lettering::Lettering;
use sprites::Sprites;

pub fn paint(scene: &Scene<'_>) -> RgbImage {
    let (width, height) = (scene.area.width() as u32, scene.area.height() as u32);
    let palette = &scene.palette;
    let image = match scene.backdrop.filter(|_| !palette.print) {
        Some(backdrop) if scene.tiled || backdrop.built_in => {
            backdrop::tiled(&backdrop.image, width, height)
        }
        Some(backdrop) => backdrop::covering(&backdrop.image, width, height),
        None => backdrop::plain(palette.background, width, height),
    };
    let mut painter = Painter {
        canvas: Canvas::new(image),
        palette,
        sprites: Sprites::new(palette.print),
        lettering: Lettering::new(palette.background, palette.print),
    };
    scene.shapes.iter().for_each(|shape| painter.draw(shape));
    let mut image = painter.canvas.image;
    if palette.print {
        image
            .iter_mut()
            .for_each(|level| *level = if *level < 136 { 0 } else { 255 });
    }
    image
}

/// An icon alone on a clear ground, bow up and centred.
pub fn portrait(icon: &Icon<'_>) -> RgbaImage {
    let half = icon.body(Spot::default(), 0.0).extent();
    let area = Rect::new(0, 0, (2.0 * half.x) as i32 + 2, (2.0 * half.y) as i32 + 2);
    let mut image = Sprites::default().turned(icon, area.centre(), 0.0, area);
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = u16::from(pixel[3]);
        for level in &mut pixel.0[..3] {
            *level = (u16::from(*level) * 255 / alpha).min(255) as u8;
        }
    }
    image
}

struct Painter<'a> {
    canvas: Canvas,
    palette: &'a Palette,
    sprites: Sprites,
    lettering: Lettering,
}

impl Painter<'_> {
    fn draw(&mut self, shape: &Shape<'_>) {
        let palette = self.palette;
        let ink = |paint: Paint| {
            if palette.print {
                printed(paint, palette)
            } else {
                paint
            }
        };
        let nib = |pen: Pen| Pen {
            paint: ink(pen.paint),
            ..pen
        };
        let canvas = &mut self.canvas;
        match *shape {
            Shape::Line { from, to, pen, .. } if palette.print => {
                canvas.line(from, to, nib(pen), (1.0, 1.0))
            }
            Shape::Line {
                from,
                to,
                pen,
                strength,
            } => canvas.line(from, to, pen, strength),
            Shape::Ring {
                centre,
                radius,
                pen,
            } => canvas.ring(centre, radius, nib(pen)),
            Shape::Disc {
                centre,
                radius,
                blur,
                paint,
            } => canvas.disc(centre, radius, blur, ink(paint)),
            Shape::Polygon { ref corners, paint } => canvas.polygon(corners, ink(paint)),
            Shape::Block { area, paint } => canvas.block(area, ink(paint)),
            Shape::Sprite {
                centre,
                facing,
                ref icon,
            } => self.sprites.draw(canvas, icon, centre, facing),
            Shape::Text {
                left,
                top,
                ref text,
                face,
                paint,
            } => {
                self.lettering
                    .write(canvas, (left, top), text, face, ink(paint));
            }
        }
    }
}

/// In print the background stays white, a faint wash is left out, and all else is black.
fn printed(paint: Paint, palette: &Palette) -> Paint {
    let colour = if paint.colour == palette.background {
        paint.colour
    } else {
        BLACK
    };
    Paint::new(colour, if paint.opacity < 0.3 { 0.0 } else { 1.0 })
}
