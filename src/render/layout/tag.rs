//! What a label is made of: the side's marker, the name or number, and a gauge beneath.

use crate::render::art::Footprint;
use crate::render::chart::{Chart, ChartUnit, Gauge};
use crate::render::scene::Shape;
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
    let shown = chart
        .units
        .iter()
        .zip(footprints)
        .filter(|(_, footprint)| footprint.is_some());
    let letters: usize = shown
        .map(|(unit, _)| unit.name.chars().take(40).count())
        .sum();
    let size = LETTERING * chart.magnify;
    let picture = f64::from(chart.frame.width) * f64::from(chart.frame.height);
    Face::regular(
        size * match letters as f64 * size * size / picture {
            ..0.12 => 1.0,
            ..0.3 => 0.89,
            _ => 0.78,
        },
    )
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
        let gauge = unit.gauge.filter(|_| number.is_none());
        Self {
            unit,
            palette: &chart.palette,
            magnify,
            text,
            face,
            gauge,
            padding: if chart.plates {
                (1.6 * magnify).round() as i32
            } else {
                0
            },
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
        match (text.is_ascii(), has_tail) {
            (false, _) => (0, 0),
            (true, true) => (face.ascent() - face.size - 1, 0),
            (true, false) => (
                face.ascent() - face.size - 1,
                face.height() - face.ascent() - 1,
            ),
        }
    }

    pub fn draw(self, area: Rect, shapes: &mut Vec<Shape<'_>>) {
        if self.padding > 0 {
            let edge = self
                .unit
                .side_style
                .map_or(self.palette.leader, |side_style| side_style.colour);
            shapes.push(Shape::Block {
                area,
                paint: Paint::new(self.palette.background, 0.8),
            });
            shapes.extend(Shape::border(area, Paint::new(edge, 0.45)));
        }
        let area = area.grown(-self.padding);
        let area = Rect {
            top: area.top - self.unused().0,
            ..area
        };
        let left = area.left + self.indent();
        let mut colour = self.palette.label;
        if let Some(side_style) = self.unit.side_style {
            let radius = f64::from(self.face.size) * 0.42;
            let middle =
                f64::from(area.top + self.face.ascent()) - f64::from(self.face.size + 1) / 2.0;
            marker(
                side_style,
                Spot::new(f64::from(area.left) + radius, middle),
                radius,
                shapes,
            );
            colour = mix(side_style.colour, colour, 0.4);
        }
        let top = area.top + self.face.height();
        shapes.push(Shape::text(left, area.top, &self.text, self.face, colour));
        if let Some(gauge) = self.gauge {
            self.draw_gauge(
                gauge,
                Rect::new(left, top, self.gauge_width(gauge), self.pixels(3.0)),
                shapes,
            );
        }
    }

    fn draw_gauge(&self, gauge: Gauge, area: Rect, shapes: &mut Vec<Shape<'_>>) {
        let mut block = |area: Rect, paint: Paint| shapes.push(Shape::Block { area, paint });
        let colour = self
            .unit
            .side_style
            .map_or(self.palette.label, |side_style| side_style.colour);
        block(area.grown(1), Paint::new(self.palette.background, 0.7));
        match gauge {
            Gauge::Hull(share) => {
                block(area, Paint::new(self.palette.label, 0.27));
                // The last box and the first box lost must both show.
                let length = (f64::from(area.width()) * share) as i32;
                let right = area.left + length.max((share > 0.0).into());
                block(Rect { right, ..area }, colour.into());
                if self.palette.print {
                    block(
                        Rect {
                            top: area.bottom - 1,
                            ..area
                        },
                        colour.into(),
                    );
                }
            }
            Gauge::Pips(count) => {
                for pip in 0..count.min(MOST_PIPS) as i32 {
                    let left = area.left + pip * self.pixels(5.0);
                    block(
                        Rect {
                            left,
                            right: left + area.height(),
                            ..area
                        },
                        colour.into(),
                    );
                }
            }
        }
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
pub fn marker(side_style: SideStyle, centre: Spot, radius: f64, shapes: &mut Vec<Shape<'_>>) {
    let corners: Vec<Spot> = side_style
        .marker
        .outline()
        .into_iter()
        .map(|corner| centre + corner * radius)
        .collect();
    if side_style.hollow {
        shapes.extend(Shape::outline(&corners, Pen::new(side_style.colour, 1.0)));
    } else {
        shapes.push(Shape::Polygon {
            corners,
            paint: side_style.colour.into(),
        });
    }
}
