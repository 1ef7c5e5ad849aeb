//! Finding each label a place: the cheapest free one among rings of places round its unit.

use super::occupancy::Occupancy;
use super::tag::Tag;
use crate::render::art::Footprint;
use crate::render::chart::Chart;
use crate::render::scene::Label;
use crate::render::space::{Rect, Spot, toward};
use crate::render::style::Leaders;
use pixels::Face;
use std::cmp::Reverse;
use std::collections::HashMap;

/// How far each ring is from the unit's edge, in pixels.
const GAPS: [f64; 13] = [
    4.0, 7.0, 10.0, 16.0, 24.0, 34.0, 46.0, 60.0, 78.0, 100.0, 126.0, 158.0, 196.0,
];
/// The rings close enough to do without a leader.
const NEAR: usize = 3;
/// A name any further out would be harder to follow than a number.
const NAMES: usize = 10;
/// The rings used when leaders are never drawn, or would be too many to follow.
const UNAIDED: usize = 4;
/// With fewer pixels than this to a unit, long leaders would only make a tangle.
const THRONG: f64 = 2_000.0;
const DIRECTIONS: usize = 24;

// Costs, measured in pixels of distance from the unit.
const COVERING_A_LINE: f64 = 0.45;
const COVERING_A_LEADER: f64 = 70.0;
const NEARER_A_RIVAL: f64 = 22.0;
const LEADER_OVER_A_UNIT: f64 = 1.5;
const LEADER_OVER_WRITING: f64 = 8.0;
const CROSSED_LEADERS: f64 = 25.0;

/// What became of the labels.
#[derive(Default)]
pub struct Labelling {
    pub labels: Vec<Label>,
    /// The units that were given numbers, from 1 on.
    pub numbered: Vec<usize>,
    /// The units with no room even for a number.
    pub left_out: Vec<usize>,
    most_numbers: usize,
}

impl Labelling {
    /// Gives back the room that the labels took, and tells which units could not have names.
    pub fn undo(self, occupancy: &mut Occupancy) -> Vec<usize> {
        for label in &self.labels {
            occupancy.erase(with_margin(label.area));
        }
        occupancy.leaders.clear();
        [self.numbered, self.left_out].concat()
    }
}

pub struct Labeller<'a> {
    chart: &'a Chart<'a>,
    face: Face,
    footprints: &'a [Option<Footprint>],
    neighbours: Neighbours,
    /// The units to label, the most hemmed in first, each with the size of its name's tag.
    queue: Vec<(usize, Spot)>,
    directions: [Spot; DIRECTIONS],
    /// How many rings out a label may go.
    rings: usize,
}

impl<'a> Labeller<'a> {
    pub fn new(
        chart: &'a Chart<'a>,
        face: Face,
        footprints: &'a [Option<Footprint>],
        occupancy: &Occupancy,
    ) -> Self {
        let around = Spot::new(50, 30) * chart.magnify;
        let mut shown = Vec::new();
        for (index, unit) in chart.units.iter().enumerate() {
            if let Some(footprint) = footprints[index]
                && !unit.name.is_empty()
            {
                shown.push((index, Rect::around(footprint.centre, around)));
            }
        }
        shown.sort_by_cached_key(|&(_, around)| Reverse(occupancy.solid.count(around)));
        let has_leaders = chart.palette.leaders != Leaders::Never;
        let each = f64::from(occupancy.area.width()) * f64::from(occupancy.area.height())
            / shown.len() as f64;
        let is_aided = has_leaders && each >= THRONG;
        let sized = |&(unit, _): &(usize, Rect)| (unit, Tag::new(chart, face, unit, None).size());
        Self {
            rings: if is_aided { GAPS.len() } else { UNAIDED },
            chart,
            face,
            footprints,
            neighbours: Neighbours::new(footprints),
            queue: shown.iter().map(sized).collect(),
            directions: std::array::from_fn(|step| toward((step * 360 / DIRECTIONS) as f64)),
        }
    }

    /// The width of the widest name.
    pub fn widest(&self) -> i32 {
        let widths = self.queue.iter().map(|(_, size)| size.x as i32);
        widths.max().unwrap_or(0)
    }

    /// Labels `crowded` units first, then the rest. A unit gets a number where its name fails.
    pub fn label(
        &self,
        occupancy: &mut Occupancy,
        crowded: &[usize],
        most_numbers: usize,
    ) -> Labelling {
        let mut done = Labelling {
            most_numbers,
            ..Labelling::default()
        };
        let mut is_crowded = vec![false; self.footprints.len()];
        // A few can have names if they choose first. Many would only push as many others out.
        let are_few = crowded.len() * 20 <= self.queue.len();
        for &unit in crowded.iter().take(most_numbers) {
            is_crowded[unit] = true;
            let size = Tag::new(self.chart, self.face, unit, None).size();
            if are_few && let Some(label) = self.place(occupancy, unit, size, NAMES) {
                done.labels.push(label);
            } else {
                self.number(occupancy, unit, &mut done);
            }
        }
        let mut waiting = self.queue.clone();
        waiting.retain(|&(unit, _)| !is_crowded[unit]);
        // All take a near place if they can, before any is allowed to wander into another's.
        for rings in [NEAR, NAMES] {
            waiting.retain(|&(unit, size)| {
                let label = self.place(occupancy, unit, size, rings);
                let unplaced = label.is_none();
                done.labels.extend(label);
                unplaced
            });
        }
        for (unit, _) in waiting {
            self.number(occupancy, unit, &mut done);
        }
        done
    }

    fn number(&self, occupancy: &mut Occupancy, unit: usize, done: &mut Labelling) {
        let number = Some(done.numbered.len() + 1);
        let size = Tag::new(self.chart, self.face, unit, number).size();
        let has_number = done.numbered.len() < done.most_numbers;
        if has_number && let Some(label) = self.place(occupancy, unit, size, GAPS.len()) {
            done.labels.push(Label { number, ..label });
            done.numbered.push(unit);
        } else {
            done.left_out.push(unit);
        }
    }

    fn place(
        &self,
        occupancy: &mut Occupancy,
        unit: usize,
        size: Spot,
        rings: usize,
    ) -> Option<Label> {
        let footprint = self.footprints[unit]?;
        let is_last_try = rings > NEAR;
        // The nearest ring would leave no leader to see.
        let first = usize::from(self.chart.palette.leaders == Leaders::Always);
        let rings = first..rings.min(self.rings);
        let reaches = self.directions.map(|direction| footprint.reach(direction));
        let mut best: Option<(f64, Label)> = None;
        for ring in rings {
            for (&direction, reach) in self.directions.iter().zip(reaches) {
                // Square to a unit reads best, and to its right best of all.
                let slant = (direction.x * direction.y).abs();
                let floor = GAPS[ring] + 14.0 * slant + 1.5 * direction.y.abs() - direction.x;
                if best.as_ref().is_some_and(|(cost, _)| *cost <= floor) {
                    continue;
                }
                let out = reach + GAPS[ring] * self.chart.magnify;
                let area = beside(footprint.centre + direction * out, direction, size);
                if !occupancy.is_free(with_margin(area)) {
                    continue;
                }
                let (faults, label) =
                    self.score_place(occupancy, unit, &footprint, area, ring >= NEAR);
                if best.as_ref().is_none_or(|(cost, _)| floor + faults < *cost) {
                    best = Some((floor + faults, label));
                }
            }
        }
        let (_, label) = best.filter(|(cost, _)| is_last_try || *cost < COVERING_A_LEADER)?;
        occupancy.write(with_margin(label.area));
        if let Some((from, to)) = label.leader {
            occupancy.leaders.fill_line(from, to);
        }
        Some(label)
    }

    /// The label that a free `area` would make, and the cost of what is wrong with it.
    fn score_place(
        &self,
        occupancy: &Occupancy,
        unit: usize,
        footprint: &Footprint,
        area: Rect,
        is_far: bool,
    ) -> (f64, Label) {
        let end = area.nearest(footprint.centre);
        let margin = footprint.distance(end) + 4.0 * self.chart.magnify;
        // A reader may judge by the label's nearest edge, or by its middle.
        let (middle, own) = (area.centre(), (area.centre() - footprint.centre).length());
        let is_nearer = |rival: Footprint| {
            rival.distance(area.nearest(rival.centre)) < margin
                || (middle - rival.centre).length() < own
        };
        let reach = Rect::around(middle, Spot::new(own, own));
        let mut rivals = self.neighbours.around(reach).filter(|&other| other != unit);
        let has_rival =
            !is_far && rivals.any(|other| self.footprints[other].is_some_and(is_nearer));
        let mut cost =
            COVERING_A_LINE * f64::from(occupancy.lines.count(area).min(80)) / self.chart.magnify;
        if is_far || has_rival {
            cost += NEARER_A_RIVAL;
        }
        if !occupancy.leaders.is_clear(area) {
            cost += COVERING_A_LEADER;
        }
        let has_leader = match self.chart.palette.leaders {
            Leaders::Never => false,
            Leaders::WhenNeeded => is_far || has_rival,
            Leaders::Always => true,
        };
        if has_leader {
            let way = (end - footprint.centre).direction();
            let start = footprint.centre + way * (footprint.reach(way) + 2.0);
            cost += LEADER_OVER_A_UNIT * f64::from(occupancy.solid.count_line(start, end))
                + LEADER_OVER_WRITING * f64::from(occupancy.writing.count_line(start, end))
                + CROSSED_LEADERS * f64::from(occupancy.leaders.count_line(start, end).min(2));
        }
        let label = Label {
            unit,
            number: None,
            area,
            leader: has_leader.then_some((footprint.centre, end)),
        };
        (cost, label)
    }
}

/// The margin keeps two names on one line from reading as one.
fn with_margin(area: Rect) -> Rect {
    Rect {
        left: area.left - 2,
        right: area.right + 2,
        ..area
    }
}

/// A box of `size` that has `anchor` on its edge, and lies beyond it in `direction`.
fn beside(anchor: Spot, direction: Spot, size: Spot) -> Rect {
    let side = direction * direction.x.abs().max(direction.y.abs()).recip();
    let left = anchor.x + (side.x - 1.0) * size.x / 2.0;
    let top = anchor.y + (side.y - 1.0) * size.y / 2.0;
    let whole = |value: f64| (value + 1.0).clamp(-1e8, 1e8) as i32;
    Rect::new(whole(left), whole(top), size.x as i32, size.y as i32)
}

/// The units in each square of the picture.
struct Neighbours(HashMap<(i32, i32), Vec<usize>>);

impl Neighbours {
    const SQUARE: i32 = 64;
    /// More than this in one square are a heap, and any of them will do as a rival.
    const MOST: usize = 16;

    fn new(footprints: &[Option<Footprint>]) -> Self {
        let mut squares: HashMap<_, Vec<usize>> = HashMap::new();
        for (unit, footprint) in footprints.iter().enumerate() {
            if let Some(Footprint { centre, .. }) = footprint {
                let [x, y] = [centre.x, centre.y].map(|pixel| pixel as i32 / Self::SQUARE);
                let units = squares.entry((x, y)).or_default();
                if units.len() < Self::MOST {
                    units.push(unit);
                }
            }
        }
        Self(squares)
    }

    fn around(&self, area: Rect) -> impl Iterator<Item = usize> {
        let near = area.grown(Self::SQUARE / 3);
        let span = |low: i32, high: i32| low / Self::SQUARE..=high / Self::SQUARE;
        let squares = span(near.top, near.bottom)
            .flat_map(move |y| span(near.left, near.right).map(move |x| (x, y)));
        squares
            .filter_map(|square| self.0.get(&square))
            .flatten()
            .copied()
    }
}
