//! Moving the ships, and those that fly off the map.

use super::Turn;
use crate::model::{Body, EventKind, Plot, Status, UnitIndex};
use crate::rulebook::Edges;
use crate::rules::Obstacles;
use crate::rules::movement::{self, Flight};

impl Turn<'_> {
    /// The plot that a unit will really fly.
    pub(super) fn plot_flown(&self, index: UnitIndex) -> Plot {
        let unit = self.unit(index);
        let thrust = unit.ship().and_then(|ship| ship.thrust());
        let plot = self.orders.plot(unit.id).unwrap_or(&Plot::STEADY);
        movement::trim(&unit.motion, thrust, plot, &self.book.options)
    }

    pub(super) fn flight(&self, index: UnitIndex) -> Flight {
        let (unit, plot) = (self.unit(index), self.plot_flown(index));
        movement::next_move(unit, &plot, self.number, &self.book.options)
    }

    /// A burn shuts the aft arc for the whole turn, even when the guns fire before the move.
    pub(super) fn note_burns(&mut self) {
        for index in self.ships() {
            let burns = movement::burns(&self.plot_flown(index));
            if let Some(ship) = self.ship_mut(index) {
                ship.state.burned = burns;
            }
        }
    }

    pub(super) fn move_ships(&mut self) {
        for index in self.active(|body| matches!(body, Body::Ship(_) | Body::Terrain(_))) {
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
            let unit = &mut self.battle.units[index];
            if let Some(ship) = unit.ship_mut() {
                ship.state.rolled ^= flown.rolls();
            }
            (unit.motion, unit.trail, unit.plot) = (end, trail, Some(flown));
        }
        self.obstacles = Obstacles::of(&self.battle);
    }

    pub(super) fn leave_by_the_edge(&mut self) {
        if self.book.options.edges == Edges::Open {
            return;
        }
        for index in self.active(|body| matches!(body, Body::Ship(_) | Body::Squadron(_))) {
            if !self.battle.bounds.contains(self.unit(index).position()) {
                self.remove(index, Status::Retreated);
            }
        }
    }
}
