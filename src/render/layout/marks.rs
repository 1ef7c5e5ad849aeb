//! Turning units and marks into shapes.

use super::Layout;
use super::tag::marker;
use crate::model::Point;
use crate::render::art::Footprint;
use crate::render::chart::{Annotation, Chart, ChartUnit};
use crate::render::scene::Shape;
use crate::render::space::{Rect, Spot, toward};
use crate::render::style::{Paint, Pen};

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
    let corners = vec![tip, base + side, tip - way * (length * 0.72), base - side];
    Shape::Polygon(corners, paint)
}

impl<'a> Layout<'_, 'a> {
    /// Darkens a busy background round each unit.
    pub(super) fn shadows(&mut self, footprints: &[Option<Footprint>]) {
        let paint = Paint::new(self.chart.palette.background, 0.55);
        for Footprint { centre, half, .. } in footprints.iter().flatten() {
            let radius = half.x.max(half.y) + 2.0;
            self.shapes.disc(*centre, radius, 14.0, paint);
        }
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
        self.shapes.push(Shape::Sprite(centre, facing, unit.icon));
        let Some(footprint) = footprint else { return };
        if !chart.frame.bounds.contains(unit.place) {
            let paint = unit.icon.tint.unwrap_or(chart.palette.label).into();
            let Footprint { centre, up, half } = footprint;
            let tip = centre + up * half.y;
            self.shapes.push(arrowhead(tip, up, 2.0 * half.y, paint));
        } else if let Some(colour) = chart.palette.locus {
            self.shapes.disc(centre.rounded(), 1.5, 1.0, colour);
        }
        if let Some(side_style) = unit.side_style.filter(|_| needs_marker) {
            let (way, radius) = (toward(135.0), 2.8 * chart.magnify);
            let is_moving = unit.under_way.is_some();
            let centre = if is_moving { centre } else { footprint.centre };
            let beside = centre + way * (footprint.reach(way) + radius);
            marker(side_style, beside, radius, &mut self.shapes);
        }
    }

    /// Draws `marks`, and notes the space that they take. Captions come later.
    pub(super) fn marks(&mut self, marks: &[Annotation<'a>]) {
        let (frame, magnify) = (self.chart.frame, self.chart.magnify);
        for mark in marks {
            match *mark {
                Annotation::Line(ref points, pen) => self.path(points, pen, 1.0),
                Annotation::Trail(ref points, pen) => self.path(points, pen, FAINTEST),
                Annotation::Arrow { from, to, pen } => {
                    self.path(&[from, to], pen, 1.0);
                    let (from, tip) = (frame.spot(from), frame.spot(to));
                    let head = arrowhead(tip, (tip - from).direction(), 8.0 * magnify, pen.paint);
                    self.shapes.push(head);
                }
                Annotation::Ring(centre, radius, pen) => {
                    let (centre, pen) = (frame.spot(centre), pen.scaled(magnify));
                    self.shapes
                        .push(Shape::Ring(centre, radius * frame.scale, pen));
                }
                Annotation::Disc {
                    centre,
                    radius,
                    softness,
                    paint,
                } => {
                    let (centre, radius) = (frame.spot(centre), radius * frame.scale);
                    let core = Rect::around(centre, Spot::new(radius, radius) * 0.85);
                    self.occupancy.lines.fill(core);
                    let blur = (radius * softness).max(1.0);
                    self.shapes.disc(centre, radius, blur, paint);
                }
                Annotation::Ghost(place, facing, icon) => {
                    let body = icon.footprint(frame.spot(place), facing);
                    self.occupancy.lines.fill_body(&body);
                    self.shapes.push(Shape::Sprite(body.centre, facing, icon));
                }
                Annotation::Burst { place, size } => self.burst(frame.spot(place), size * magnify),
                Annotation::Area(ref corners, paint) => {
                    let corners = corners.iter().map(|&corner| frame.spot(corner));
                    self.shapes.push(Shape::Polygon(corners.collect(), paint));
                }
                Annotation::Caption(..) => {}
            }
        }
    }

    pub(super) fn captions(&mut self) {
        let face = self.lettering(8.0);
        for mark in self.chart.below.iter().chain(&self.chart.above) {
            if let Annotation::Caption(place, text, colour) = mark {
                let half = Spot::new(face.width(text), face.height()) * 0.5;
                let area = Rect::around(self.chart.frame.spot(*place), half);
                if !area.is_empty() && self.occupancy.is_free(area) {
                    self.occupancy.write(area);
                    self.shapes.text(area.left, area.top, text, face, *colour);
                }
            }
        }
    }

    /// A line through `points` that starts at `strength` and ends at full strength.
    fn path(&mut self, points: &[Point], pen: Pen, strength: f32) {
        let pen = pen.scaled(self.chart.magnify);
        let strength_at =
            |point: usize| strength + (1.0 - strength) * point as f32 / (points.len() - 1) as f32;
        for (index, leg) in points.windows(2).enumerate() {
            let (from, to) = (self.chart.frame.spot(leg[0]), self.chart.frame.spot(leg[1]));
            if from != to {
                self.occupancy.lines.fill_line(from, to);
                self.shapes.push(Shape::Line {
                    from,
                    to,
                    pen,
                    strength: (strength_at(index), strength_at(index + 1)),
                });
            }
        }
    }

    fn burst(&mut self, centre: Spot, size: f64) {
        const SPIKES: [f64; 14] = [
            1.0, 0.36, 0.72, 0.4, 0.95, 0.34, 0.66, 0.4, 1.0, 0.36, 0.7, 0.38, 0.86, 0.34,
        ];
        let star = |size: f64, paint: Paint| {
            let corners = SPIKES.iter().zip(0..).map(|(spike, step)| {
                centre + toward(12.0 + f64::from(step) * 360.0 / 14.0) * (spike * size)
            });
            Shape::Polygon(corners.collect(), paint)
        };
        let core = Rect::around(centre, Spot::new(size, size) * 0.8);
        self.occupancy.lines.fill(core);
        let glow = Paint::new([255, 90, 30], 0.29);
        self.shapes.disc(centre, size * 0.8, size * 1.4, glow);
        self.shapes
            .push(star(size, Paint::new([255, 110, 50], 0.9)));
        self.shapes.push(star(size * 0.55, [255, 244, 200].into()));
    }
}
