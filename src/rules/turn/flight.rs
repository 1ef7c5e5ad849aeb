//! Moving the ships, and those that fly off the map.

use super::Turn;
use crate::model::{Body, Edges, Happening, Plot, Status};
use crate::rules::Obstacles;
use crate::rules::movement::{self, Flight};

impl Turn<'_> {
    /// The plot that a unit will really fly.
    pub(super) fn plot_flown(&self, index: usize) -> Plot {
        let unit = self.unit(index);
        let thrust = unit.ship().and_then(|ship| ship.thrust());
        let plot = self.orders.plot(unit.id).unwrap_or(&Plot::STEADY);
        movement::trim(&unit.motion, thrust, plot, &self.book.options)
    }

    pub(super) fn flight(&self, index: usize) -> Flight {
        movement::fly(
            &self.unit(index).motion,
            &self.plot_flown(index),
            &self.book.options,
        )
    }

    pub(super) fn move_ships(&mut self) {
        for index in self.active(|body| matches!(body, Body::Ship(_) | Body::Terrain(_))) {
            let flown = self.plot_flown(index);
            let is_ship = self.ship(index).is_some();
            match self.orders.plot(self.unit(index).id).cloned() {
                Some(from) if from != flown => self.log(
                    index,
                    Happening::Trimmed {
                        from,
                        to: flown.clone(),
                    },
                ),
                None if is_ship && self.unit(index).side.is_some() => {
                    self.log(index, Happening::Drifted)
                }
                _ => {}
            }
            let Flight { mut end, mut trail } = self.flight(index);
            if self.is_jumping_out(index) {
                end.position = trail[0].between(end.position, 0.5);
                trail = vec![trail[0], end.position];
            }
            let unit = &mut self.battle.units[index];
            if let Some(ship) = unit.ship_mut() {
                ship.state.rolled ^= flown.rolls();
                ship.state.burned = movement::burns(&flown);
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
