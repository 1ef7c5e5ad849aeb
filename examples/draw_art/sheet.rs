//! A drawing board for sprites. Lengths are in map pixels from the centre, with the bow at +y.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// Sprite pixels to a map pixel. A GIF has no soft edges, so the renderer makes them by shrinking.
const DENSITY: f32 = 3.0;
const SIDE: u32 = 192;

// Only greys are used, as those take a side's colour. Black would be transparent.
pub const WHITE: u8 = 255;
pub const LIGHT: u8 = 225;
pub const MID: u8 = 175;
pub const DIM: u8 = 125;
pub const DARK: u8 = 55;

pub type Outline<'a> = &'a [(f32, f32)];

pub struct Sheet(Pixmap);

impl Sheet {
    pub fn new() -> Self {
        Self(Pixmap::new(SIDE, SIDE).expect("the sheet has an area"))
    }

    pub fn shape(&mut self, grey: u8, outline: Outline<'_>) {
        let mut path = PathBuilder::new();
        path.move_to(outline[0].0, outline[0].1);
        outline[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        path.close();
        self.fill(grey, &path.finish().expect("an outline has corners"));
    }

    /// A shape to starboard and its twin to port. The light comes from port.
    pub fn pair(&mut self, grey: u8, outline: Outline<'_>) {
        let port: Vec<_> = outline.iter().map(|&(x, y)| (-x, y)).collect();
        self.shape(grey - grey / 7, outline);
        self.shape(grey, &port);
    }

    /// A shape astride the keel, given by its starboard edge from bow to stern.
    pub fn hull(&mut self, grey: u8, edge: Outline<'_>) {
        let keel = [(0.0, edge[edge.len() - 1].1), (0.0, edge[0].1)];
        self.pair(grey, &[edge, &keel].concat());
    }

    /// A pair of boxes, from `inner` to `outer` on either side of the keel.
    pub fn boxes(&mut self, grey: u8, (inner, outer): (f32, f32), (fore, aft): (f32, f32)) {
        self.pair(
            grey,
            &[(inner, fore), (outer, fore), (outer, aft), (inner, aft)],
        );
    }

    pub fn disc(&mut self, grey: u8, (x, y): (f32, f32), radius: f32) {
        self.fill(
            grey,
            &PathBuilder::from_circle(x, y, radius).expect("a disc has a radius"),
        );
    }

    pub fn ring(&mut self, grey: u8, radius: f32, width: f32) {
        let circle = PathBuilder::from_circle(0.0, 0.0, radius).expect("a ring has a radius");
        self.stroke(grey, &circle, width);
    }

    pub fn line(&mut self, grey: u8, points: Outline<'_>, width: f32) {
        let mut path = PathBuilder::new();
        path.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        self.stroke(grey, &path.finish().expect("a line has two ends"), width);
    }

    pub fn turret(&mut self, (x, y): (f32, f32), radius: f32) {
        self.line(DARK, &[(x, y), (x, y + radius * 2.0)], radius * 0.7);
        self.disc(DARK, (x, y), radius);
        self.disc(LIGHT, (x, y), radius * 0.45);
    }

    /// A pair of drive nozzles that start at `y`, or a single one on the keel.
    pub fn drives(&mut self, (x, y): (f32, f32), half: f32) {
        self.pair(
            DIM,
            &[
                (x - half * 0.7, y),
                (x + half * 0.7, y),
                (x + half, y - 1.7),
                (x - half, y - 1.7),
            ],
        );
        self.pair(
            WHITE,
            &[
                (x - half * 0.8, y - 1.7),
                (x + half * 0.8, y - 1.7),
                (x, y - 3.4),
            ],
        );
    }

    /// The drawing, cropped evenly so that the centre stays the centre.
    pub fn into_frame(self) -> gif::Frame<'static> {
        let (side, middle) = (SIDE as usize, SIDE as usize / 2);
        let greys: Vec<u8> = self.0.pixels().iter().map(|pixel| pixel.red()).collect();
        let reach = |along: fn(usize, usize) -> usize| {
            let inked = (0..greys.len()).filter(|&index| greys[index] > 0);
            let furthest = inked
                .map(|index| (2 * along(index, side) + 1).abs_diff(side))
                .max();
            furthest.unwrap_or(1).div_ceil(2)
        };
        let (across, down) = (
            reach(|index, side| index % side),
            reach(|index, side| index / side),
        );
        let rows = greys.chunks(side).skip(middle - down).take(2 * down);
        let pixels: Vec<u8> = rows
            .flat_map(|row| &row[middle - across..middle + across])
            .copied()
            .collect();
        let palette: Vec<u8> = (0..=255).flat_map(|grey| [grey; 3]).collect();
        gif::Frame::from_palette_pixels(
            2 * across as u16,
            2 * down as u16,
            pixels,
            palette,
            Some(0),
        )
    }

    fn stroke(&mut self, grey: u8, path: &Path, width: f32) {
        let stroke = Stroke {
            width,
            ..Stroke::default()
        };
        self.fill(
            grey,
            &path.stroke(&stroke, DENSITY).expect("a stroke has a width"),
        );
    }

    fn fill(&mut self, grey: u8, path: &Path) {
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        paint.set_color_rgba8(grey, grey, grey, 255);
        let middle = SIDE as f32 / 2.0;
        let to_sheet = Transform::from_row(DENSITY, 0.0, 0.0, -DENSITY, middle, middle);
        self.0
            .fill_path(path, &paint, FillRule::Winding, to_sheet, None);
    }
}
