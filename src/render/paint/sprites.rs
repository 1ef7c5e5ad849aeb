//! Painting icons: which stamp each takes, and where it goes.

use crate::model::Rgb;
use crate::render::art::{Icon, Sprite};
use crate::render::space::{Rect, Spot, toward};
use pixels::{Canvas, Placing, Stamp};
use std::collections::HashMap;

/// The sprites of one picture, each prepared once for a colour and a size.
#[derive(Default)]
pub struct Sprites {
    prepared: HashMap<(*const Sprite, Option<Rgb>, u32), Stamp>,
    print: bool,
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
        let (stamp, placing) = self.place(icon, centre, facing);
        stamp.draw(canvas, placing, area, icon.opacity);
    }

    /// The stamp for an icon, and how to lay it down.
    pub fn place(&mut self, icon: &Icon<'_>, centre: Spot, facing: f64) -> (&Stamp, Placing) {
        let (sprite, print) = (icon.sprite, self.print);
        // Bilinear sampling skips detail once it has to shrink by much more than a half.
        let halvings = (0..16)
            .take_while(|&count| icon.zoom() * f64::from(1 << count) < 0.6)
            .count() as u32;
        let stamp = self.prepared.entry((sprite, icon.tint, halvings));
        let stamp = stamp.or_insert_with(|| Stamp::new(&sprite.image, icon.tint, halvings, print));
        let up = toward(facing - sprite.bow);
        let size = Spot::new(sprite.image.width(), sprite.image.height());
        let centre = if icon.zoom() == 1.0 {
            on_the_grid(centre, size, up)
        } else {
            centre
        };
        let placing = Placing {
            centre,
            up,
            zoom: icon.zoom(),
            bold: !sprite.is_built_in(),
        };
        (stamp, placing)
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
