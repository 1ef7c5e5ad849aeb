//! Chart to scene: everything gets its place in the picture.
//!
//! Units and marks are where the chart puts them. Panels then take what is empty, and labels fit
//! round all of that.

mod axes;
mod labels;
mod marks;
mod occupancy;
mod panels;
mod table;
mod tag;
#[cfg(test)]
mod tests;

use super::art::Footprint;
use super::chart::{Chart, Entry, Sample};
use super::scene::{Label, Scene, Shape};
use super::space::Rect;
use super::style::Pen;
use labels::Labeller;
use occupancy::Occupancy;
use pixels::Face;
use tag::Tag;

pub fn lay_out<'a>(chart: &Chart<'a>) -> Scene<'a> {
    let footprints: Vec<_> = chart
        .units
        .iter()
        .map(|unit| marks::footprint(chart, unit))
        .collect();
    let mut layout = Layout::new(chart, &footprints);
    if chart.grid {
        layout.grid();
    }
    if chart.backdrop.is_some_and(|backdrop| !backdrop.built_in) {
        layout.shadows(&footprints);
    }
    let below = layout.marks(&chart.below);
    let above = layout.marks(&chart.above);
    layout.shapes.extend(below);
    if chart.steady {
        layout.occupancy.lines.clear();
    }
    layout.axes();
    layout.title();
    layout.legend();
    if chart.clock_rose {
        layout.clock_rose();
    }
    if chart.scale_bar {
        layout.scale_bar();
    }
    let (mut labels, key) = layout.labels(&footprints);
    labels
        .iter_mut()
        .for_each(|label| move_with_unit(label, chart));
    layout.captions();
    layout.units(&footprints, &labels);
    layout.shapes.extend(above);
    for label in &labels {
        Tag::new(chart, layout.face, label.unit, label.number).draw(label.area, &mut layout.shapes);
    }
    layout.check_letters();
    let mut scene = Scene {
        area: layout.occupancy.area,
        palette: chart.palette,
        backdrop: chart.backdrop,
        tiled: chart.tiled,
        shapes: layout.shapes,
        footprints,
        labels,
        panels: layout.panels,
        key,
        warnings: layout.warnings,
    };
    if chart.outlines {
        outline(&mut scene);
    }
    scene
}

/// Moves a label along with a unit that is still under way.
fn move_with_unit(label: &mut Label, chart: &Chart<'_>) {
    let unit = &chart.units[label.unit];
    if let Some((place, _)) = unit.under_way {
        let step = chart
            .frame
            .rect()
            .grown(1 << 20)
            .nearest(chart.frame.spot(place))
            - chart.frame.spot(unit.place);
        label.area = label
            .area
            .moved(step.x.round() as i32, step.y.round() as i32);
        label.leader = label.leader.map(|(from, to)| (from + step, to + step));
    }
}

/// Draws the boxes that layout kept apart.
fn outline(scene: &mut Scene<'_>) {
    const COLOUR: [u8; 3] = [255, 70, 70];
    let boxes = scene
        .labels
        .iter()
        .map(|label| &label.area)
        .chain(&scene.panels);
    scene
        .shapes
        .extend(boxes.flat_map(|area| Shape::border(area.grown(1), COLOUR)));
    for footprint in scene.footprints.iter().flatten() {
        scene.shapes.extend(Shape::outline(
            &footprint.corners(),
            Pen::new(COLOUR, 1.0).dashed(2.0, 2.0),
        ));
    }
}

/// A scene in the making.
struct Layout<'c, 'a> {
    chart: &'c Chart<'a>,
    /// The lettering of labels.
    face: Face,
    occupancy: Occupancy,
    shapes: Vec<Shape<'a>>,
    panels: Vec<Rect>,
    warnings: Vec<String>,
}

impl<'c, 'a> Layout<'c, 'a> {
    fn new(chart: &'c Chart<'a>, footprints: &[Option<Footprint>]) -> Self {
        let mut occupancy = Occupancy::new(chart.frame.rect());
        footprints
            .iter()
            .flatten()
            .for_each(|footprint| occupancy.solid.fill_body(footprint));
        Self {
            chart,
            face: tag::face(chart, footprints),
            occupancy,
            shapes: Vec::new(),
            panels: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// A length at the chart's magnification.
    fn pixels(&self, length: f64) -> i32 {
        (length * self.chart.magnify).round() as i32
    }

    /// Places the labels, and a key if some must be numbers. Also gives what the key cannot hold.
    fn labels(&mut self, footprints: &[Option<Footprint>]) -> (Vec<Label>, Vec<String>) {
        let labeller = Labeller::new(self.chart, self.face, footprints, &self.occupancy);
        let trial = labeller.label(&mut self.occupancy, &[], usize::MAX);
        if trial.numbered.is_empty() && trial.left_out.is_empty() {
            return (trial.labels, Vec::new());
        }
        let crowded = trial.undo(&mut self.occupancy);
        // The key and the numbers take room too, so a few more names will fail the second time.
        let table = self.reserve_key(crowded.len() + crowded.len() / 3 + 3, labeller.widest());
        let most_numbers = match &table {
            _ if self.chart.key_continues => usize::MAX,
            Some(table) => table.capacity() - 1,
            None => 0,
        };
        let done = labeller.label(&mut self.occupancy, &crowded, most_numbers);
        let count = done.numbered.len() + done.left_out.len();
        if count == 0 {
            return (done.labels, Vec::new());
        }
        let shown = table
            .as_ref()
            .map_or(0, |table| table.shown(count))
            .min(done.numbered.len());
        let units = &self.chart.units;
        let numbered = done.numbered.iter().map(|&unit| &units[unit].name).zip(1..);
        if let Some(table) = table {
            let entry = |(name, number): (&String, usize)| Entry {
                sample: Sample::Number(number),
                text: name.clone(),
            };
            self.draw_table(
                &table,
                &numbered.clone().take(shown).map(entry).collect::<Vec<_>>(),
                count,
            );
        } else {
            self.footnote(&format!("No room for {count} names"));
        }
        let numbered = numbered
            .skip(shown)
            .map(|(name, number)| format!("{number}\t{name}"));
        let left_out = done
            .left_out
            .iter()
            .map(|&unit| format!("at {}\t{}", units[unit].place, units[unit].name));
        let key = numbered.chain(left_out).collect();
        (done.labels, key)
    }

    /// The units, over the leaders that run to their centres.
    fn units(&mut self, footprints: &[Option<Footprint>], labels: &[Label]) {
        let chart = self.chart;
        let mut needs_marker = vec![true; chart.units.len()];
        for label in labels {
            needs_marker[label.unit] = false;
            if let Some((from, to)) = label.leader {
                self.shapes.push(Shape::line(
                    from,
                    to,
                    Pen::new(chart.palette.leader, 1.1 * chart.magnify),
                ));
            }
        }
        for ((unit, footprint), needs_marker) in
            chart.units.iter().zip(footprints).zip(needs_marker)
        {
            self.unit(unit, *footprint, needs_marker);
        }
    }

    fn check_letters(&mut self) {
        let face = self.face;
        let mut texts = self
            .chart
            .units
            .iter()
            .map(|unit| &unit.name)
            .chain([&self.chart.title]);
        if let Some(letter) = texts.find_map(|text| text.chars().find(|&letter| !face.has(letter)))
        {
            self.warnings.push(format!(
                "the built-in font lacks some letters, such as `{letter}`, which show as boxes"
            ));
        }
    }
}
