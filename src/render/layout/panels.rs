//! The title and the instruments, and finding an empty place for any panel.

use super::Layout;
use super::axes::round_step;
use crate::render::scene::Shape;
use crate::render::space::{Rect, Spot, toward};
use crate::render::style::{Paint, Pen};
use pixels::Face;

/// The corner that a panel keeps to if it can.
#[derive(Clone, Copy)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// The most places tried along each side of the picture.
const TRIES: i32 = 48;

impl Layout<'_, '_> {
    /// Where panels may go: clear of the axes' numbers.
    pub(super) fn panel_space(&self) -> Rect {
        let area = self.occupancy.area.grown(-self.pixels(8.0));
        Rect {
            left: self.pixels(38.0),
            bottom: area.bottom - self.pixels(20.0),
            ..area
        }
    }

    /// Places for a panel, the best first: corners, then edges, then the middle.
    fn places(&self, width: i32, height: i32, corner: Corner, tries: i32) -> Vec<Rect> {
        let space = self.panel_space();
        let (across, down) = (space.width() - width, space.height() - height);
        if across < 0 || down < 0 {
            return Vec::new();
        }
        let stops = |slack: i32| {
            let tries = (slack / 8).clamp(1, tries);
            (0..=tries)
                .map(move |stop| (i64::from(slack) * i64::from(stop) / i64::from(tries)) as i32)
        };
        let mut steps: Vec<(i32, i32)> = stops(down)
            .flat_map(|y| stops(across).map(move |x| (x, y)))
            .collect();
        steps.sort_by_cached_key(|&(x, y)| {
            let (from_side, from_end) = (i64::from(x.min(across - x)), i64::from(y.min(down - y)));
            40 * from_side.min(from_end) + 8 * (from_side + from_end) + i64::from(x + 2 * y)
        });
        let place = |(x, y)| {
            let (x, y) = match corner {
                Corner::TopLeft => (x, y),
                Corner::TopRight => (across - x, y),
                Corner::BottomLeft => (x, down - y),
                Corner::BottomRight => (across - x, down - y),
            };
            Rect::new(space.left + x, space.top + y, width, height)
        };
        steps.into_iter().map(place).collect()
    }

    /// The best place that covers no unit and no writing.
    pub(super) fn empty_place(&self, width: i32, height: i32, corner: Corner) -> Option<Rect> {
        let is_bare = |place: &Rect| self.occupancy.lines.is_clear(*place);
        // A unit right beside a panel would have less room for its label.
        let is_roomy = |place: &Rect| {
            let around = place.grown(self.pixels(16.0));
            self.occupancy.solid.count(around) == self.occupancy.writing.count(around)
        };
        let is_free = |place: &Rect| self.occupancy.solid.is_clear(place.grown(3));
        let is_ideal = |place: &Rect| is_free(place) && is_bare(place) && is_roomy(place);
        let mut corners = self.places(width, height, corner, 1).into_iter();
        if let Some(place) = corners.find(is_ideal) {
            return Some(place);
        }
        let places = self.places(width, height, corner, TRIES);
        let free = || places.iter().copied().filter(is_free);
        let mut bare = free().filter(is_bare).peekable();
        let first = bare.peek().copied();
        let roomy = bare.take(1 + TRIES as usize).find(is_roomy);
        roomy.or(first).or_else(|| {
            free()
                .take(4 * TRIES as usize)
                .min_by_key(|&place| self.occupancy.lines.count(place))
        })
    }

    /// An empty place, or else the one along an edge that has the fewest units. They are drawn
    /// over the panel, so none is hidden.
    pub(super) fn any_place(&self, width: i32, height: i32, corner: Corner) -> Option<Rect> {
        self.empty_place(width, height, corner).or_else(|| {
            let places = self.places(width, height, corner, TRIES).into_iter();
            let unwritten = places.filter(|&place| self.occupancy.writing.is_clear(place));
            unwritten
                .take(4 * TRIES as usize)
                .min_by_key(|&place| self.occupancy.solid.count(place))
        })
    }

    /// Finds a panel any place, and takes it.
    fn claim(&mut self, width: i32, height: i32, corner: Corner) -> Option<Rect> {
        let panel = self.any_place(width, height, corner)?;
        self.occupancy.write(panel.grown(2));
        self.panels.push(panel);
        Some(panel)
    }

    pub(super) fn title(&mut self) {
        let (chart, palette) = (self.chart, self.chart.palette);
        let lines = [
            (
                &chart.title,
                Face::bold(13.0 * chart.magnify),
                palette.title,
            ),
            (&chart.subtitle, self.lettering(9.0), palette.legend_text),
        ];
        let most = self.panel_space().width();
        let written = lines.iter().filter(|(text, ..)| !text.is_empty());
        let lines: Vec<_> = written
            .map(|&(text, face, colour)| (face.shorten(text, most), face, colour))
            .collect();
        let Some(width) = lines.iter().map(|(text, face, _)| face.width(text)).max() else {
            return;
        };
        let height = lines.iter().map(|(_, face, _)| face.height()).sum();
        let Some(panel) = self.claim(width, height, Corner::TopLeft) else {
            let warning = "the picture is too small for its title";
            return self.warnings.push(warning.into());
        };
        let mut top = panel.top;
        for (text, face, colour) in lines {
            self.shapes.text(panel.left, top, &text, face, colour);
            top += face.height();
        }
    }

    /// A line of small print.
    pub(super) fn footnote(&mut self, text: &str) {
        let (face, colour) = (self.lettering(8.0), self.chart.palette.legend_text);
        if let Some(panel) = self.claim(face.width(text), face.height(), Corner::BottomRight) {
            self.shapes.text(panel.left, panel.top, text, face, colour);
        }
    }

    /// A bar as long as a beam's range band, or a round length where that would not suit.
    pub(super) fn scale_bar(&mut self) {
        let (chart, face) = (self.chart, self.lettering(8.0));
        let least = 50.0 * chart.magnify / chart.frame.scale;
        let band = [12.0, 6.0, 24.0, 36.0]
            .into_iter()
            .find(|length| (least..least * 3.4).contains(length));
        let length = band.unwrap_or_else(|| round_step(least));
        let text = format!("{length} MU");
        let bar = (length * chart.frame.scale).round().min(1e8) as i32;
        let thickness = self.pixels(5.0);
        let width = bar.max(face.width(&text)) + 1;
        let Some(panel) = self.claim(width, face.height() + thickness, Corner::BottomLeft) else {
            return;
        };
        let colour = chart.palette.axes_text;
        let part = |length| Rect::new(panel.left, panel.bottom - thickness, length, thickness);
        self.shapes.text(panel.left, panel.top, &text, face, colour);
        self.shapes.block(part(bar / 2), colour);
        self.shapes.border(part(bar + 1), colour.into());
    }

    /// The twelve courses.
    pub(super) fn clock_rose(&mut self) {
        let (chart, side) = (self.chart, self.pixels(80.0) | 1);
        let Some(panel) = self.claim(side, side, Corner::BottomRight) else {
            return;
        };
        let (centre, radius) = (panel.centre(), f64::from(side) / 2.0);
        let paint = Paint::new(chart.palette.background, 0.5);
        self.shapes.disc(centre, radius, 4.0, paint);
        let pen = Pen::new(chart.palette.axes, chart.magnify);
        self.shapes.push(Shape::Ring(centre, radius * 0.56, pen));
        for point in 1..=12 {
            let out = |share: f64| centre + toward(f64::from(point) * 30.0) * (radius * share);
            let (inner, colour) = match point % 3 {
                0 => (0.0, chart.palette.legend_text),
                _ => (0.4, chart.palette.axes_text),
            };
            self.shapes.line(out(inner), out(0.62), pen);
            let (text, face) = (point.to_string(), self.lettering(7.0));
            let half = Spot::new(face.width(&text) - 1, face.height() - 1) * 0.5;
            let Spot { x, y } = (out(0.83) - half).rounded();
            self.shapes.text(x as i32, y as i32, &text, face, colour);
        }
    }
}
