//! Mines, and sweeping them.

use super::Turn;
use crate::model::{AttackKind, Body, Cause, EDGE, Status, SystemKind, Test};
use crate::rules::beam::BeamDice;
use crate::rules::check;

const TRIGGER_RANGE: f64 = 3.0;
const MINE_DICE: u32 = 2;

impl Turn<'_> {
    /// Drops a mine where the ship starts its move.
    pub(super) fn lay_mine(&mut self, index: usize) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let Some(layer) = check::loaded_layer(ship) else {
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
        for mine in self.active(|body| matches!(body, Body::Mine { .. })) {
            if matches!(self.unit(mine).body, Body::Mine { laid } if laid >= self.number) {
                continue;
            }
            let enemies = ships.iter().filter(|&&ship| self.is_enemy(mine, ship));
            let mut passing: Vec<(bool, f64, usize)> = enemies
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

    fn is_sweeping(&self, index: usize) -> bool {
        self.ship(index)
            .is_some_and(|ship| ship.state.sweeping && ship.count(SystemKind::MineSweeper) > 0)
    }

    fn nearest_pass(&self, ship: usize, mine: usize) -> f64 {
        let place = self.unit(mine).position();
        let legs = self.unit(ship).trail.windows(2);
        legs.map(|leg| place.distance_to_leg(leg[0], leg[1]))
            .fold(f64::INFINITY, f64::min)
    }

    fn sweep_sets_off(&mut self, ship: usize, mine: usize) -> bool {
        let mut stream = self.stream(ship, "sweep", 0);
        let die = stream.d6();
        self.log_roll(ship, Test::Sweep(self.unit(mine).id), stream, die >= 3);
        if die >= 3 {
            self.remove(mine, Status::Destroyed);
        }
        die == 1
    }

    fn detonate(&mut self, mine: usize, ship: usize) {
        let beam_dice = BeamDice {
            screens: self.screens(ship, 0),
            modifier: 0,
            rerolls: self.book.options.rerolls_sixes(),
        };
        let mut stream = self.stream(mine, "strike", 0);
        let score = beam_dice.roll(MINE_DICE, &mut stream);
        let mut attack = self.attack(
            AttackKind::Mine,
            mine,
            ship,
            stream,
            super::strike::scored(score.total),
        );
        attack.range = self.nearest_pass(ship, mine);
        attack.screens = beam_dice.screens;
        self.log_attack(mine, attack);
        self.queue_damage(ship, Cause::Unit(self.unit(mine).id), score.into());
        self.remove(mine, Status::Spent);
    }
}
