//! Turning units and marks into shapes.

use super::Layout;
use super::tag::marker;
use crate::model::Point;
use crate::render::art::Footprint;
use crate::render::chart::{Annotation, Chart, ChartUnit};
use crate::render::scene::Shape;
use crate::render::space::{Rect, Spot, toward};
use crate::render::style::{Paint, Pen};
use pixels::Face;

const ARROW: f64 = 7.0;
const FAINTEST: f32 = 0.35;

/// The space that a unit takes: that of its sprite, or of its arrow if it is outside the frame.
pub fn footprint(chart: &Chart<'_>, unit: &ChartUnit<'_>) -> Option<Footprint> {
    let (area, spot) = (chart.frame.rect(), chart.frame.spot(unit.place));
    let footprint = unit.icon.footprint(spot, unit.facing);
    if chart.frame.bounds.contains(unit.place) {
        return Some(footprint);
    }
    let size = ARROW * chart.magnify;
    let centre = area.grown(-(size as i32) - 2).nearest(spot);
    chart.arrows.then(|| Footprint {
        centre,
        up: (spot - centre).direction(),
        half: Spot::new(size * 0.8, size),
    })
}

fn arrowhead<'a>(tip: Spot, way: Spot, length: f64, paint: Paint) -> Shape<'a> {
    let (base, side) = (tip - way * length, way.starboard() * (length * 0.4));
    Shape::Polygon {
        corners: vec![tip, base + side, tip - way * (length * 0.72), base - side],
        paint,
    }
}

impl<'a> Layout<'_, 'a> {
    /// Darkens a busy background round each unit.
    pub(super) fn shadows(&mut self, footprints: &[Option<Footprint>]) {
        let paint = Paint::new(self.chart.palette.background, 0.55);
        self.shapes
            .extend(footprints.iter().flatten().map(|footprint| {
                let radius = footprint.half.x.max(footprint.half.y) + 2.0;
                Shape::Disc {
                    centre: footprint.centre,
                    radius,
                    blur: 14.0,
                    paint,
                }
            }));
    }

    /// Draws a unit. One without a label wears its side's marker itself.
    pub(super) fn unit(
        &mut self,
        unit: &ChartUnit<'a>,
        footprint: Option<Footprint>,
        needs_marker: bool,
    ) {
        let (place, facing) = unit.under_way.unwrap_or((unit.place, unit.facing));
        let (chart, centre) = (self.chart, self.chart.frame.spot(place));
        self.shapes.push(Shape::Sprite {
            centre,
            facing,
            icon: unit.icon,
        });
        let Some(footprint) = footprint else { return };
        if !chart.frame.bounds.contains(unit.place) {
            let paint = unit.icon.tint.unwrap_or(chart.palette.label).into();
            self.shapes.push(arrowhead(
                footprint.centre + footprint.up * footprint.half.y,
                footprint.up,
                2.0 * footprint.half.y,
                paint,
            ));
        } else if let Some(colour) = chart.palette.locus {
            self.shapes.push(Shape::Disc {
                centre: centre.rounded(),
                radius: 1.5,
                blur: 1.0,
                paint: colour.into(),
            });
        }
        if let Some(side_style) = unit.side_style.filter(|_| needs_marker) {
            let (way, radius) = (toward(135.0), 2.8 * chart.magnify);
            let centre = if unit.under_way.is_some() {
                centre
            } else {
                footprint.centre
            };
            marker(
                side_style,
                centre + way * (footprint.reach(way) + radius),
                radius,
                &mut self.shapes,
            );
        }
    }

    /// The shapes of `marks`, with the space that they take noted. Captions come later.
    pub(super) fn marks(&mut self, marks: &[Annotation<'a>]) -> Vec<Shape<'a>> {
        let mut shapes = Vec::new();
        let (frame, magnify) = (self.chart.frame, self.chart.magnify);
        for mark in marks {
            match *mark {
                Annotation::Line { ref points, pen } => self.path(points, pen, 1.0, &mut shapes),
                Annotation::Trail { ref points, pen } => {
                    self.path(points, pen, FAINTEST, &mut shapes)
                }
                Annotation::Arrow { from, to, pen } => {
                    self.path(&[from, to], pen, 1.0, &mut shapes);
                    let (from, tip) = (frame.spot(from), frame.spot(to));
                    shapes.push(arrowhead(
                        tip,
                        (tip - from).direction(),
                        8.0 * magnify,
                        pen.paint,
                    ));
                }
                Annotation::Ring {
                    centre,
                    radius,
                    pen,
                } => {
                    shapes.push(Shape::Ring {
                        centre: frame.spot(centre),
                        radius: radius * frame.scale,
                        pen: pen.scaled(magnify),
                    });
                }
                Annotation::Disc {
                    centre,
                    radius,
                    softness,
                    paint,
                } => {
                    let (centre, radius) = (frame.spot(centre), radius * frame.scale);
                    self.occupancy
                        .lines
                        .fill(Rect::around(centre, Spot::new(radius, radius) * 0.85));
                    shapes.push(Shape::Disc {
                        centre,
                        radius,
                        blur: (radius * softness).max(1.0),
                        paint,
                    });
                }
                Annotation::Ghost {
                    place,
                    facing,
                    icon,
                } => {
                    let centre = frame.spot(place);
                    self.occupancy
                        .lines
                        .fill_body(&icon.footprint(centre, facing));
                    shapes.push(Shape::Sprite {
                        centre,
                        facing,
                        icon,
                    });
                }
                Annotation::Burst { place, size } => {
                    self.burst(frame.spot(place), size * magnify, &mut shapes)
                }
                Annotation::Area { ref corners, paint } => shapes.push(Shape::Polygon {
                    corners: corners.iter().map(|&corner| frame.spot(corner)).collect(),
                    paint,
                }),
                Annotation::Caption { .. } => {}
            }
        }
        shapes
    }

    pub(super) fn captions(&mut self) {
        let face = Face::regular(8.0 * self.chart.magnify);
        for mark in self.chart.below.iter().chain(&self.chart.above) {
            if let Annotation::Caption { place, text, paint } = mark {
                let half = Spot::new(face.width(text), face.height()) * 0.5;
                let area = Rect::around(self.chart.frame.spot(*place), half);
                if !area.is_empty() && self.occupancy.is_free(area) {
                    self.occupancy.write(area);
                    self.shapes
                        .push(Shape::text(area.left, area.top, text, face, *paint));
                }
            }
        }
    }

    /// A line through `points` that starts at `strength` and ends at full strength.
    fn path(&mut self, points: &[Point], pen: Pen, strength: f32, shapes: &mut Vec<Shape<'a>>) {
        let pen = pen.scaled(self.chart.magnify);
        let strength_at =
            |point: usize| strength + (1.0 - strength) * point as f32 / (points.len() - 1) as f32;
        for (index, leg) in points.windows(2).enumerate() {
            let (from, to) = (self.chart.frame.spot(leg[0]), self.chart.frame.spot(leg[1]));
            if from != to {
                self.occupancy.lines.fill_line(from, to);
                shapes.push(Shape::Line {
                    from,
                    to,
                    pen,
                    strength: (strength_at(index), strength_at(index + 1)),
                });
            }
        }
    }

    fn burst(&mut self, centre: Spot, size: f64, shapes: &mut Vec<Shape<'a>>) {
        const SPIKES: [f64; 14] = [
            1.0, 0.36, 0.72, 0.4, 0.95, 0.34, 0.66, 0.4, 1.0, 0.36, 0.7, 0.38, 0.86, 0.34,
        ];
        let star = |size: f64, paint: Paint| {
            let steps = SPIKES
                .iter()
                .zip(0..)
                .map(|(spike, step)| (spike, 12.0 + f64::from(step) * 360.0 / 14.0));
            let corners = steps.map(|(spike, degrees)| centre + toward(degrees) * (spike * size));
            Shape::Polygon {
                corners: corners.collect(),
                paint,
            }
        };
        self.occupancy
            .lines
            .fill(Rect::around(centre, Spot::new(size, size) * 0.8));
        shapes.extend([
            Shape::Disc {
                centre,
                radius: size * 0.8,
                blur: size * 1.4,
                paint: Paint::new([255, 90, 30], 0.29),
            },
            star(size, Paint::new([255, 110, 50], 0.9)),
            star(size * 0.55, [255, 244, 200].into()),
        ]);
    }
}
