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
        let place = |(x, y): (i32, i32)| match corner {
            Corner::TopLeft => (x, y),
            Corner::TopRight => (across - x, y),
            Corner::BottomLeft => (x, down - y),
            Corner::BottomRight => (across - x, down - y),
        };
        steps
            .into_iter()
            .map(place)
            .map(|(x, y)| Rect::new(space.left + x, space.top + y, width, height))
            .collect()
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
        let mut corners = self.places(width, height, corner, 1).into_iter();
        if let Some(place) =
            corners.find(|place| is_free(place) && is_bare(place) && is_roomy(place))
        {
            return Some(place);
        }
        let places = self.places(width, height, corner, TRIES);
        let free = || places.iter().copied().filter(is_free);
        let mut bare = free().filter(is_bare);
        let first = bare.next();
        let roomy = first
            .into_iter()
            .chain(bare.take(TRIES as usize))
            .find(is_roomy);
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

    pub(super) fn claim(&mut self, panel: Rect) {
        self.occupancy.write(panel.grown(2));
        self.panels.push(panel);
    }

    pub(super) fn title(&mut self) {
        let chart = self.chart;
        let lines = [
            (
                &chart.title,
                Face::bold(13.0 * chart.magnify),
                chart.palette.title,
            ),
            (
                &chart.subtitle,
                Face::regular(9.0 * chart.magnify),
                chart.palette.legend_text,
            ),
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
        let Some(panel) = self.any_place(width, height, Corner::TopLeft) else {
            return self
                .warnings
                .push("the picture is too small for its title".into());
        };
        self.claim(panel);
        let mut top = panel.top;
        for (text, face, colour) in lines {
            self.shapes
                .push(Shape::text(panel.left, top, text, face, colour));
            top += face.height();
        }
    }

    /// A line of small print.
    pub(super) fn footnote(&mut self, text: &str) {
        let face = Face::regular(8.0 * self.chart.magnify);
        if let Some(panel) = self.any_place(face.width(text), face.height(), Corner::BottomRight) {
            self.claim(panel);
            self.shapes.push(Shape::text(
                panel.left,
                panel.top,
                text,
                face,
                self.chart.palette.legend_text,
            ));
        }
    }

    /// A bar as long as a beam's range band, or a round length where that would not suit.
    pub(super) fn scale_bar(&mut self) {
        let (chart, face) = (self.chart, Face::regular(8.0 * self.chart.magnify));
        let least = 50.0 * chart.magnify / chart.frame.scale;
        let band = [12.0, 6.0, 24.0, 36.0]
            .into_iter()
            .find(|length| (least..least * 3.4).contains(length));
        let length = band.unwrap_or_else(|| round_step(least));
        let text = format!("{length} MU");
        let (bar, thickness) = (
            (length * chart.frame.scale).round().min(1e8) as i32,
            self.pixels(5.0),
        );
        let width = bar.max(face.width(&text)) + 1;
        let Some(panel) = self.any_place(width, face.height() + thickness, Corner::BottomLeft)
        else {
            return;
        };
        self.claim(panel);
        let (area, colour) = (
            Rect::new(panel.left, panel.bottom - thickness, bar + 1, thickness),
            chart.palette.axes_text,
        );
        self.shapes
            .push(Shape::text(panel.left, panel.top, text, face, colour));
        self.shapes.push(Shape::Block {
            area: Rect {
                right: area.left + bar / 2,
                ..area
            },
            paint: colour.into(),
        });
        self.shapes.extend(Shape::border(area, colour));
    }

    /// The twelve courses.
    pub(super) fn clock_rose(&mut self) {
        let (chart, side) = (self.chart, self.pixels(80.0) | 1);
        let Some(panel) = self.any_place(side, side, Corner::BottomRight) else {
            return;
        };
        self.claim(panel);
        let (centre, radius) = (panel.centre(), f64::from(side) / 2.0);
        let paint = Paint::new(chart.palette.background, 0.5);
        self.shapes.push(Shape::Disc {
            centre,
            radius,
            blur: 4.0,
            paint,
        });
        let pen = Pen::new(chart.palette.axes, chart.magnify);
        self.shapes.push(Shape::Ring {
            centre,
            radius: radius * 0.56,
            pen,
        });
        for point in 1..=12 {
            let way = toward(f64::from(point) * 30.0);
            let (inner, colour) = match point % 3 {
                0 => (0.0, chart.palette.legend_text),
                _ => (0.4, chart.palette.axes_text),
            };
            self.shapes.push(Shape::line(
                centre + way * (radius * inner),
                centre + way * (radius * 0.62),
                pen,
            ));
            let (text, face) = (point.to_string(), Face::regular(7.0 * chart.magnify));
            let half = Spot::new(face.width(&text) - 1, face.height() - 1) * 0.5;
            let corner = (centre + way * (radius * 0.83) - half).rounded();
            self.shapes.push(Shape::text(
                corner.x as i32,
                corner.y as i32,
                text,
                face,
                colour,
            ));
        }
    }
}
