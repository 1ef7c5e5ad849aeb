//! What a label is made of: the side's marker, the name or number, and a gauge beneath.

use crate::model::Rgb;
use crate::render::art::Footprint;
use crate::render::chart::{Chart, ChartUnit, Gauge};
use crate::render::scene::{Shape, Shapes};
use crate::render::space::{Rect, Spot};
use crate::render::style::{Paint, Palette, Pen, SideStyle, mix};
use pixels::Face;

/// The height of a label's capitals before it is magnified.
pub const LETTERING: f64 = 9.0;
const LONGEST_NAME: f64 = 260.0;
const BAR_LENGTH: f64 = 30.0;
const MOST_PIPS: u32 = 12;

/// The lettering of a chart's labels, which is smaller the more of the picture they would fill.
pub fn face(chart: &Chart<'_>, footprints: &[Option<Footprint>]) -> Face {
    let units = chart.units.iter().zip(footprints);
    let shown = units.filter_map(|(unit, footprint)| footprint.and(Some(unit)));
    let letters: usize = shown.map(|unit| unit.name.chars().take(40).count()).sum();
    let size = LETTERING * chart.magnify;
    let picture = f64::from(chart.frame.width) * f64::from(chart.frame.height);
    let share = match letters as f64 * size * size / picture {
        ..0.12 => 1.0,
        ..0.3 => 0.89,
        _ => 0.78,
    };
    Face::regular(size * share)
}

pub struct Tag<'a> {
    unit: &'a ChartUnit<'a>,
    palette: &'a Palette,
    magnify: f64,
    text: String,
    face: Face,
    gauge: Option<Gauge>,
    /// The margin of its plate. Without one it is 0.
    padding: i32,
}

impl<'a> Tag<'a> {
    /// The tag of the chart's unit number `unit`, with its name unless it has a `number`.
    pub fn new(chart: &'a Chart<'a>, face: Face, unit: usize, number: Option<usize>) -> Self {
        let (unit, magnify) = (&chart.units[unit], chart.magnify);
        let text = match number {
            Some(number) => number.to_string(),
            None => face.shorten(&unit.name, (LONGEST_NAME * magnify) as i32),
        };
        let padding = if chart.plates { 1.6 * magnify } else { 0.0 };
        Self {
            unit,
            palette: &chart.palette,
            magnify,
            text,
            face,
            gauge: unit.gauge.filter(|_| number.is_none()),
            padding: padding.round() as i32,
        }
    }

    pub fn size(&self) -> Spot {
        let (above, below) = self.unused();
        let (width, height) = match self.gauge {
            Some(gauge) => (self.gauge_width(gauge), self.pixels(4.0)),
            None => (0, 0),
        };
        Spot::new(
            self.indent() + self.face.width(&self.text).max(width) + 2 * self.padding,
            self.face.height() + height - above - below + 2 * self.padding,
        )
    }

    /// The rows of a line of text, above and below, that no accent or tail reaches into.
    fn unused(&self) -> (i32, i32) {
        let (face, text) = (self.face, self.text.as_str());
        let has_tail = self.gauge.is_some()
            || text.contains(|letter: char| "gjpqyJQ,;()[]{}/|_@$".contains(letter));
        let above = face.ascent() - face.size - 1;
        match (text.is_ascii(), has_tail) {
            (false, _) => (0, 0),
            (true, true) => (above, 0),
            (true, false) => (above, face.height() - face.ascent() - 1),
        }
    }

    pub fn draw(self, area: Rect, shapes: &mut Shapes<'_>) {
        if self.padding > 0 {
            let edge = Paint::new(self.colour_or(self.palette.leader), 0.45);
            shapes.plate(area, self.palette.background, edge);
        }
        let mut area = area.grown(-self.padding);
        area.top -= self.unused().0;
        let left = area.left + self.indent();
        let mut colour = self.palette.label;
        if let Some(side_style) = self.unit.side_style {
            let radius = f64::from(self.face.size) * 0.42;
            let middle =
                f64::from(area.top + self.face.ascent()) - f64::from(self.face.size + 1) / 2.0;
            let centre = Spot::new(f64::from(area.left) + radius, middle);
            marker(side_style, centre, radius, shapes);
            colour = mix(side_style.colour, colour, 0.4);
        }
        let top = area.top + self.face.height();
        shapes.text(left, area.top, &self.text, self.face, colour);
        if let Some(gauge) = self.gauge {
            let area = Rect::new(left, top, self.gauge_width(gauge), self.pixels(3.0));
            self.draw_gauge(gauge, area, shapes);
        }
    }

    fn draw_gauge(&self, gauge: Gauge, area: Rect, shapes: &mut Shapes<'_>) {
        let colour = self.colour_or(self.palette.label);
        shapes.block(area.grown(1), Paint::new(self.palette.background, 0.7));
        match gauge {
            Gauge::Hull(share) => {
                shapes.block(area, Paint::new(self.palette.label, 0.27));
                // The last box and the first box lost must both show.
                let length = (f64::from(area.width()) * share) as i32;
                let right = area.left + length.max((share > 0.0).into());
                shapes.block(Rect { right, ..area }, colour);
                if self.palette.print {
                    let top = area.bottom - 1;
                    shapes.block(Rect { top, ..area }, colour);
                }
            }
            Gauge::Pips(count) => {
                let first = Rect::new(area.left, area.top, area.height(), area.height());
                for pip in 0..count.min(MOST_PIPS) as i32 {
                    shapes.block(first.moved(pip * self.pixels(5.0), 0), colour);
                }
            }
        }
    }

    /// The colour of the unit's side, if there are sides.
    fn colour_or(&self, plain: Rgb) -> Rgb {
        self.unit.side_style.map_or(plain, |style| style.colour)
    }

    fn gauge_width(&self, gauge: Gauge) -> i32 {
        match gauge {
            Gauge::Hull(_) => self.pixels(BAR_LENGTH),
            Gauge::Pips(count) => count.min(MOST_PIPS) as i32 * self.pixels(5.0),
        }
    }

    fn indent(&self) -> i32 {
        self.unit.side_style.map_or(0, |_| self.pixels(11.0))
    }

    fn pixels(&self, length: f64) -> i32 {
        (length * self.magnify).round() as i32
    }
}

/// A side's marker.
pub fn marker(style: SideStyle, centre: Spot, radius: f64, shapes: &mut Shapes<'_>) {
    let outline = style.marker.outline().into_iter();
    let corners: Vec<Spot> = outline.map(|corner| centre + corner * radius).collect();
    if style.hollow {
        shapes.outline(&corners, Pen::new(style.colour, 1.0));
    } else {
        shapes.push(Shape::Polygon(corners, style.colour.into()));
    }
}
