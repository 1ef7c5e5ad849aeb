//! The axes along the left and bottom edges, their numbers, and the grid.

use super::Layout;
use crate::model::Point;
use crate::render::space::{Rect, Spot};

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
        let columns = multiples(min.x, max.x, step).map(|x| (x, spot(x).x as i32));
        let rows = multiples(min.y, max.y, step).map(|y| (y, spot(y).y as i32));
        [columns.collect(), rows.collect()]
    }

    pub(super) fn grid(&mut self) {
        let (area, pen) = (self.occupancy.area, self.chart.palette.grid);
        let [columns, rows] = self.graduations(self.axis_step());
        let mut rule = |area: Rect| match pen.dash {
            // A block paints faster than a line.
            None => self.shapes.block(area, pen.paint),
            Some(_) => {
                let end = Spot::new(area.right - 1, area.bottom - 1);
                self.shapes.line(Spot::new(area.left, area.top), end, pen);
            }
        };
        for (_, x) in columns {
            rule(Rect::new(x, 0, 1, area.bottom));
        }
        for (_, y) in rows.into_iter().filter(|&(_, y)| y > 0) {
            rule(Rect::new(0, y, area.right, 1));
        }
    }

    pub(super) fn axes(&mut self) {
        let (area, step) = (self.occupancy.area, self.axis_step());
        let (colour, top) = (self.chart.palette.axes, area.bottom - 1);
        self.shapes.block(Rect { right: 1, ..area }, colour);
        self.shapes.block(Rect { top, ..area }, colour);
        for (step, length) in [(step / 10.0, 3.0), (step / 2.0, 6.0), (step, 10.0)] {
            // Any closer, and ticks merge into a bar.
            if step * self.chart.frame.scale >= 2.0 {
                let length = self.pixels(length);
                let [columns, rows] = self.graduations(step);
                for (_, x) in columns {
                    let tick = Rect::new(x, area.bottom - length, 1, length);
                    self.shapes.block(tick, colour);
                }
                for (_, y) in rows {
                    self.shapes.block(Rect::new(0, y, length, 1), colour);
                }
            }
        }
        self.axis_numbers(step);
    }

    fn axis_numbers(&mut self, step: f64) {
        let (face, colour) = (self.lettering(8.0), self.chart.palette.axes_text);
        let (area, inset, height) = (self.occupancy.area, self.pixels(12.0), face.height());
        let [columns, rows] = self.graduations(step);
        let mut write = |text: String, left: i32, top: i32| {
            let place = Rect::new(left, top, face.width(&text), height);
            if area.holds(place) && self.occupancy.writing.is_clear(place.grown(2)) {
                self.occupancy.write(place);
                self.shapes.text(left, top, &text, face, colour);
            }
        };
        for (value, x) in columns {
            let text = value.to_string();
            let left = x - face.width(&text) / 2;
            write(text, left, area.bottom - inset - height + 2);
        }
        for (value, y) in rows {
            write(value.to_string(), inset + 1, y - height / 2);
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
