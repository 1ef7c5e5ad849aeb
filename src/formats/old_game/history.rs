//! Following an old game's ships from one file to the next, by name.

use super::damage_log;
use crate::model::words::fold;
use crate::model::{Battle, Helm, Plot, Point, SetupIssue, SetupNote, Status, Unit, UnitId};
use crate::rulebook::Movement;
use std::collections::BTreeMap;

/// The battle so far. Units get their ids here, counting from 1 as they first appear.
#[derive(Default)]
pub struct History {
    battle: Battle,
    /// The indexes of the units that each name has stood for.
    by_name: BTreeMap<Name, Vec<usize>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Given(String),
    /// An object without a label goes by its class.
    Class(String),
}

impl History {
    /// Moves on to the turn that a file shows. `listed` and `notices` come from deploying it.
    pub fn advance(
        &mut self,
        turn: u32,
        listed: Battle,
        notices: Vec<SetupNote>,
        movement: Movement,
    ) -> &Battle {
        let known = self.battle.units.len();
        let indexes = self.identify(&listed.units, notices);
        let id = |listed: UnitId| UnitId(indexes[&listed] as u64 + 1);
        let mut is_listed = vec![false; known];
        for mut unit in listed.units {
            let index = indexes[&unit.id];
            (unit.id, unit.parent, unit.number) = (id(unit.id), unit.parent.map(id), 0);
            unit.ended = unit.status.is_gone().then_some(turn);
            if let Some(earlier) = self.battle.units.get(index).filter(|_| index < known) {
                carry_over(&mut unit, earlier, movement);
                is_listed[index] = true;
            }
            self.insert(index, unit);
        }
        let units = self.battle.units.iter_mut().zip(is_listed);
        for (unit, _) in units.filter(|(unit, is_listed)| !is_listed && !unit.status.is_gone()) {
            (unit.status, unit.ended) = (Status::Removed, Some(turn));
            unit.trail.clear();
        }
        for side in listed.sides {
            if !self.battle.sides.contains(&side) {
                self.battle.sides.push(side);
            }
        }
        (self.battle.turn, self.battle.bounds) = (turn, listed.bounds);
        &self.battle
    }

    /// The index of each listed unit: a known unit's, or the next free one.
    fn identify(&mut self, listed: &[Unit], notices: Vec<SetupNote>) -> BTreeMap<UnitId, usize> {
        /// Past this many units of one name, the nearest is not sought among them all.
        const COMPARED: usize = 500;
        let renamed = notices.into_iter().filter_map(|notice| match notice.about {
            SetupIssue::Renamed(name) => Some((name, notice.ship)),
            _ => None,
        });
        let written: BTreeMap<String, String> = renamed.collect();
        let (known, mut unclaimed) = (&self.battle.units, self.by_name.clone());
        let (mut indexes, mut next) = (BTreeMap::new(), known.len());
        for unit in listed {
            let name = match fold(written.get(&unit.name).unwrap_or(&unit.name)) {
                name if name.is_empty() => Name::Class(fold(&unit.class)),
                name => Name::Given(name),
            };
            let start = unit.trail.first().copied().unwrap_or(unit.position());
            let candidates = unclaimed.entry(name.clone()).or_default();
            let gap = |&at: &usize| known[candidates[at]].position().distance(start);
            let nearest =
                (0..candidates.len().min(COMPARED)).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let index = nearest.map_or(next, |at| candidates.swap_remove(at));
            if index == next {
                self.by_name.entry(name).or_default().push(index);
                next += 1;
            }
            indexes.insert(unit.id, index);
        }
        indexes
    }

    /// New units must be inserted in the order of their indexes.
    fn insert(&mut self, index: usize, mut unit: Unit) {
        if unit.number == 0 && (unit.is_active() || unit.parent.is_none()) {
            self.battle.numbered += 1;
            unit.number = self.battle.numbered;
        }
        match self.battle.units.get_mut(index) {
            Some(earlier) => *earlier = unit,
            None => self.battle.units.push(unit),
        }
    }
}

fn carry_over(unit: &mut Unit, earlier: &Unit, movement: Movement) {
    unit.number = earlier.number;
    if unit.side.is_none() {
        unit.side.clone_from(&earlier.side);
    }
    if unit.status == earlier.status {
        unit.ended = earlier.ended;
    }
    if earlier.is_active() {
        rebuild_trail(unit, earlier, movement);
    }
    if let (Some(ship), Some(earlier)) = (unit.ship_mut(), earlier.ship()) {
        ship.log = damage_log::joined(&earlier.log, &ship.log);
    }
}

/// Makes a unit's trail start where it was: by two legs if a turn fits, or else straight.
fn rebuild_trail(unit: &mut Unit, earlier: &Unit, movement: Movement) {
    /// Old games measured by hand.
    const SLACK: f64 = 1.5;
    let stated = unit.plot.as_ref().map_or(0, Plot::turn);
    let swung = earlier.motion.facing.turn_to(unit.motion.facing);
    let start = earlier.position();
    let fits = |trail: &[Point]| movement == Movement::Cinematic && trail[0].within(SLACK, start);
    let flown = [stated, swung].map(|turn| (turn, unit.motion.trail(turn)));
    match flown.into_iter().find(|(_, trail)| fits(trail)) {
        Some((turn, trail)) => {
            unit.trail = vec![start, trail[1], trail[2]];
            if turn != stated {
                let helm = Helm {
                    turn,
                    speed: (unit.motion.velocity - earlier.motion.velocity).round() as i32,
                    ..Helm::default()
                };
                unit.plot = Some(Plot::Cinematic(helm));
            }
        }
        None => unit.trail = vec![start, unit.position()],
    }
}
