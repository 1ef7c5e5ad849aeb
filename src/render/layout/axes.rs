//! The axes along the left and bottom edges, their numbers, and the grid.

use super::Layout;
use crate::model::Point;
use crate::render::scene::Shape;
use crate::render::space::{Rect, Spot};
use pixels::Face;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let powers = std::iter::successors(Some(1.0_f64), |power| Some(power * 10.0));
    let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    steps
        .find(|&step| step >= least || step.is_infinite())
        .unwrap_or(least)
}

/// The multiples of `step` from `low` to `high`.
fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(move |count| count as f64 * step)
}

impl Layout<'_, '_> {
    /// MU between numbers: 10, as in ftmap, unless they would run together.
    fn axis_step(&self) -> f64 {
        round_step((24.0 * self.chart.magnify / self.chart.frame.scale).max(10.0))
    }

    /// Each multiple of `step` with its pixel: the columns, then the rows.
    fn graduations(&self, step: f64) -> [Vec<(f64, i32)>; 2] {
        /// A thinner strip has no room for axes, and may be millions of pixels long.
        const THINNEST: u32 = 32;
        let frame = self.chart.frame;
        if frame.width.min(frame.height) < THINNEST {
            return [Vec::new(), Vec::new()];
        }
        let (min, max) = (frame.bounds.min, frame.bounds.max);
        let spot = |value: f64| frame.spot(Point::new(value, value)).rounded();
        [
            multiples(min.x, max.x, step)
                .map(|x| (x, spot(x).x as i32))
                .collect(),
            multiples(min.y, max.y, step)
                .map(|y| (y, spot(y).y as i32))
                .collect(),
        ]
    }

    pub(super) fn grid(&mut self) {
        let (area, pen) = (self.occupancy.area, self.chart.palette.grid);
        let [columns, rows] = self.graduations(self.axis_step());
        let columns = columns
            .iter()
            .map(|&(_, x)| Rect::new(x, 0, 1, area.bottom));
        let rows = rows
            .iter()
            .filter(|&&(_, y)| y > 0)
            .map(|&(_, y)| Rect::new(0, y, area.right, 1));
        self.shapes
            .extend(columns.chain(rows).map(|area| match pen.dash {
                // A block paints faster than a line.
                None => Shape::Block {
                    area,
                    paint: pen.paint,
                },
                Some(_) => Shape::line(
                    Spot::new(area.left, area.top),
                    Spot::new(area.right - 1, area.bottom - 1),
                    pen,
                ),
            }));
    }

    pub(super) fn axes(&mut self) {
        let (area, step) = (self.occupancy.area, self.axis_step());
        let mut blocks = vec![
            Rect { right: 1, ..area },
            Rect {
                top: area.bottom - 1,
                ..area
            },
        ];
        for (step, length) in [(step / 10.0, 3.0), (step / 2.0, 6.0), (step, 10.0)] {
            // Any closer, and ticks merge into a bar.
            if step * self.chart.frame.scale >= 2.0 {
                let length = self.pixels(length);
                let [columns, rows] = self.graduations(step);
                blocks.extend(
                    columns
                        .iter()
                        .map(|&(_, x)| Rect::new(x, area.bottom - length, 1, length)),
                );
                blocks.extend(rows.iter().map(|&(_, y)| Rect::new(0, y, length, 1)));
            }
        }
        let paint = self.chart.palette.axes.into();
        self.shapes
            .extend(blocks.into_iter().map(|area| Shape::Block { area, paint }));
        self.axis_numbers(step);
    }

    fn axis_numbers(&mut self, step: f64) {
        let face = Face::regular(8.0 * self.chart.magnify);
        let (area, inset, height) = (self.occupancy.area, self.pixels(12.0), face.height());
        let [columns, rows] = self.graduations(step);
        let sized = |(value, pixel): (f64, i32)| {
            let text = value.to_string();
            (face.width(&text), text, pixel)
        };
        let columns = columns.into_iter().map(sized).map(|(width, text, x)| {
            (
                Rect::new(
                    x - width / 2,
                    area.bottom - inset - height + 2,
                    width,
                    height,
                ),
                text,
            )
        });
        let rows = rows
            .into_iter()
            .map(sized)
            .map(|(width, text, y)| (Rect::new(inset + 1, y - height / 2, width, height), text));
        for (place, text) in columns.chain(rows) {
            if area.holds(place) && self.occupancy.writing.is_clear(place.grown(2)) {
                self.occupancy.write(place);
                self.shapes.push(Shape::text(
                    place.left,
                    place.top,
                    text,
                    face,
                    self.chart.palette.axes_text,
                ));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_round_numbers() {
        assert_eq!(
            [0.2, 10.0, 10.1, 21.0, 730.0].map(round_step),
            [1.0, 10.0, 20.0, 50.0, 1000.0]
        );
        assert_eq!(
            multiples(-15.0, 20.0, 10.0).collect::<Vec<_>>(),
            [-10.0, 0.0, 10.0, 20.0]
        );
    }
}
