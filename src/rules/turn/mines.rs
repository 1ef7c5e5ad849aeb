//! Mines, and sweeping them.

use super::Turn;
use crate::model::{Body, EDGE, Status, SystemKind, Test, UnitIndex};
use crate::rulebook::Attacker;
use crate::rules::equipment;

const TRIGGER_RANGE: f64 = 3.0;

impl Turn<'_> {
    /// Drops a mine where the ship starts its move.
    pub(super) fn lay_mine(&mut self, index: UnitIndex) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let Some(layer) = equipment::loaded_layer(ship) else {
            return;
        };
        if let SystemKind::MineLayer { mines } = &mut ship.systems[layer].kind {
            *mines -= 1;
        }
        let laid = self.number;
        self.launch(index, "Mine", Body::Mine { laid })
            .motion
            .velocity = 0.0;
    }

    pub(super) fn trigger_mines(&mut self) {
        let ships = self.ships();
        for mine in self.on_table(|body| matches!(body, Body::Mine { .. })) {
            if matches!(self.unit(mine).body, Body::Mine { laid } if laid >= self.number) {
                continue;
            }
            let enemies = ships.iter().filter(|&&ship| self.is_target(mine, ship));
            let mut passing: Vec<(bool, f64, UnitIndex)> = enemies
                .map(|&ship| (!self.is_sweeping(ship), self.nearest_pass(ship, mine), ship))
                .filter(|&(_, distance, _)| distance <= TRIGGER_RANGE + EDGE)
                .collect();
            // Sweepers have their chance first, and then the mine goes for the closest ship.
            passing.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            for (_, _, ship) in passing {
                if self.unit(mine).is_active()
                    && (!self.is_sweeping(ship) || self.sweep_sets_off(ship, mine))
                {
                    self.detonate(mine, ship);
                }
            }
        }
    }

    fn is_sweeping(&self, index: UnitIndex) -> bool {
        self.ship(index)
            .is_some_and(|ship| ship.state.sweeping && ship.count(SystemKind::MineSweeper) > 0)
    }

    fn nearest_pass(&self, ship: UnitIndex, mine: UnitIndex) -> f64 {
        let place = self.unit(mine).position();
        let legs = self.unit(ship).trail.windows(2);
        legs.map(|leg| place.distance_to_leg(leg[0], leg[1]))
            .fold(f64::INFINITY, f64::min)
    }

    fn sweep_sets_off(&mut self, ship: UnitIndex, mine: UnitIndex) -> bool {
        let mut stream = self.stream(ship, "sweep");
        let die = stream.d6();
        self.log_roll(ship, Test::Sweep(self.unit(mine).id), stream, die >= 3);
        if die >= 3 {
            self.remove(mine, Status::Destroyed);
        }
        die == 1
    }

    fn detonate(&mut self, mine: UnitIndex, ship: UnitIndex) {
        if let Some(mut plan) = self.plan_own_attack(Attacker::Mine, mine, ship) {
            plan.range = self.nearest_pass(ship, mine);
            let stream = self.stream(mine, "strike");
            self.attack(&plan, stream);
        }
        self.remove(mine, Status::Spent);
    }
}
