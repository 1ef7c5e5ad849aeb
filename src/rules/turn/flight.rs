//! Moving the ships, and those that fly off the map.

use super::Turn;
use crate::model::{
    Body, Condition, EventKind, Order, Plot, Status, SystemKind, Test, UnitId, UnitIndex,
};
use crate::rulebook::Edges;
use crate::rules::movement::{self, Drive, Flight};
use crate::rules::{Obstacles, objectives};

impl Turn<'_> {
    /// The plot that a unit will really fly.
    pub(super) fn plot_flown(&self, index: UnitIndex) -> Plot {
        let unit = self.unit(index);

        let plot = self.orders.plot(unit.id).unwrap_or(&Plot::STEADY);
        movement::trim(
            &unit.motion,
            Drive::of(unit, self.number, self.book),
            plot,
            &self.book.options,
        )
    }

    pub(super) fn flight(&self, index: UnitIndex) -> Flight {
        let (unit, plot) = (self.unit(index), self.plot_flown(index));
        movement::next_move(unit, &plot, self.number, &self.book.options)
    }

    /// A burn shuts the aft arc for the whole turn, even when the guns fire before the move.
    pub(super) fn note_burns(&mut self) {
        for index in self.ships() {
            let burns = movement::burns(&self.plot_flown(index), self.edition());
            if let Some(ship) = self.ship_mut(index) {
                ship.state.burned = burns;
            }
        }
    }

    /// Cuts back the plots that fail, and gives a ship's id for each hit that its drive is to take.
    pub(super) fn roll_emergency_thrust(&mut self) -> Vec<UnitId> {
        let mut hits = Vec::new();
        for index in self.ships() {
            let (unit, options) = (self.unit(index), &self.book.options);
            let (id, plot, drive) = (
                unit.id,
                self.plot_flown(index),
                Drive::of(unit, self.number, self.book),
            );
            let (needs, has) = (movement::cost(&plot), drive.limits(false, options));
            let excesses = u32::from(needs.0 > has.0) + u32::from(needs.1 > has.1);
            if !plot.is_emergency() || excesses == 0 {
                continue;
            }
            let usual = movement::trim(&unit.motion, drive, &plot.without_emergency(), options);
            let mut stream = self.stream(index, "emergency");
            let Some(ship) = self.ship_mut(index) else {
                continue;
            };
            stream.sum(excesses + ship.state.special.emergencies);
            ship.state.special.emergencies += 1;
            let strain: u8 = stream
                .rolled
                .iter()
                .map(|&die| u8::from(die >= 4) + u8::from(die == 6))
                .fold(0, u8::saturating_add);
            self.log_roll(index, Test::EmergencyThrust, stream, strain < 2);
            hits.extend(std::iter::repeat_n(
                id,
                usize::from(strain >= 1) + usize::from(strain >= 4),
            ));
            if strain >= 2 {
                self.log(
                    index,
                    EventKind::Trimmed {
                        from: plot,
                        to: usual.clone(),
                    },
                );
                let orders = self.orders.units.entry(id).or_default();
                orders.retain(|order| !matches!(order, Order::Plot(_)));
                orders.push(Order::Plot(usual));
            }
        }
        hits
    }

    pub(super) fn strain_drives(&mut self, hits: &[UnitId]) {
        for &id in hits {
            let drive = self.battle.index(id).and_then(|index| {
                Some((
                    index,
                    self.ship(index)?
                        .find(|system| system.kind == SystemKind::Drive && system.works())?,
                ))
            });
            if let Some((index, drive)) = drive {
                self.hit_system(index, drive, Condition::Destroyed);
            }
        }
    }

    pub(super) fn move_ships(&mut self) {
        for index in self.on_table(|body| matches!(body, Body::Ship(_) | Body::Terrain(_))) {
            let flown = self.plot_flown(index);
            let is_ship = self.ship(index).is_some();
            match self.orders.plot(self.unit(index).id).cloned() {
                Some(from) if from != flown => self.log(
                    index,
                    EventKind::Trimmed {
                        from,
                        to: flown.clone(),
                    },
                ),
                None if is_ship && self.unit(index).side.is_some() => {
                    self.log(index, EventKind::Drifted)
                }
                _ => {}
            }
            let Flight { end, trail } = self.flight(index);
            let (number, weak_drives_rest) = (self.number, self.edition().weak_drives_rest);
            let unit = &mut self.battle.units[index];
            if let Some(ship) = unit.ship_mut() {
                ship.state.rolled ^= flown.rolls();
                ship.state.special.turned_on =
                    (weak_drives_rest && ship.thrust() == Some(1) && flown.turn() != 0)
                        .then_some(number);
            }
            (unit.motion, unit.trail, unit.plot) = (end, trail, Some(flown));
        }
        self.obstacles = Obstacles::of(&self.battle);
    }

    /// A ship that an exit objective is about leaves as soon as it is past the edge, or in the zone.
    pub(super) fn leave_by_objectives(&mut self) {
        for index in self.ships() {
            let Some(path) = objectives::path_to_exit(&self.battle, self.unit(index)) else {
                continue;
            };
            let unit = &mut self.battle.units[index];
            unit.motion.position = path.last().copied().unwrap_or(unit.position());
            unit.trail = path;
            self.remove(index, Status::Exited);
        }
    }

    pub(super) fn leave_by_the_edge(&mut self) {
        if self.book.options.edges == Edges::Open {
            return;
        }
        for index in self.on_table(|body| matches!(body, Body::Ship(_) | Body::Squadron(_))) {
            if !self.battle.bounds.contains(self.unit(index).position()) {
                self.remove(index, Status::Retreated);
            }
        }
    }
}
