//! Leaving and joining the battle faster than light.

use super::Turn;
use crate::model::{
    Body, Cause, Course, EventKind, Order, Status, SystemKind, Test, Unit, UnitIndex,
};
use crate::rules::damage::Damage;
use crate::rules::{capacitor, movement};

/// A jump this near a ship or a solid body is dangerous.
const CLEARANCE: f64 = 6.0;

impl Turn<'_> {
    pub(super) fn open_jump_points(&mut self) {
        let number = self.number;
        for index in self.ships() {
            let ordered = self.given(index).contains(&Order::Jump);
            let Some(ship) = self.ship_mut(index).filter(|_| ordered) else {
                continue;
            };
            ship.state.jumping_since = Some(number);
            if let Some(store) = capacitor::of_jump_engines(ship) {
                capacitor::add(ship, store, -i64::from(capacitor::FULL_CHARGE));
            }
            self.log(index, EventKind::JumpOpened);
        }
        for (&id, orders) in &mut self.orders.units {
            // Gunboats need no warming up, and keep the order until they leave.
            orders.retain(|order| {
                *order != Order::Jump
                    || self
                        .battle
                        .unit(id)
                        .is_some_and(|unit| unit.squadron().is_some())
            });
        }
    }

    fn is_jumping_out(&self, index: UnitIndex) -> bool {
        self.ship(index)
            .is_some_and(|ship| movement::is_jumping_out(ship, self.number))
    }

    pub(super) fn jump_out(&mut self) {
        for index in self
            .squadrons()
            .into_iter()
            .filter(|&index| self.given(index).contains(&Order::Jump))
            .collect::<Vec<_>>()
        {
            let is_clear = !self
                .near_jump_point(index)
                .iter()
                .any(|&other| is_massive(self.unit(other)));
            self.remove(
                index,
                if is_clear {
                    Status::Jumped
                } else {
                    Status::Destroyed
                },
            );
        }
        let leaving: Vec<UnitIndex> = self
            .ships()
            .into_iter()
            .filter(|&index| self.is_jumping_out(index))
            .collect();
        for &index in &leaving {
            // Another's failed jump may have wrecked this ship, or its engines.
            self.apply_hits();
            if !self.is_jumping_out(index) {
                continue;
            }
            // A squadron of ships may leave together without harm.
            let mut near = self.near_jump_point(index);
            near.retain(|other| !(leaving.contains(other) && self.is_friend(index, *other)));
            if !near.iter().any(|&other| is_massive(self.unit(other))) {
                self.remove(index, Status::Jumped);
                continue;
            }
            let mut stream = self.stream(index, "jump");
            let die = stream.d6();
            if (2..=4).contains(&die) {
                self.queue_damage(index, Cause::Jump, Damage::past_armour(stream.sum(1)));
            }
            self.log_roll(index, Test::JumpOut, stream, (2..=4).contains(&die));
            self.apply_hits();
            match die {
                1 => self.finish_the_move(index),
                2..=4 if self.unit(index).is_active() => self.remove(index, Status::Jumped),
                2..=4 => {}
                _ => {
                    self.remove(index, Status::Destroyed);
                    self.shock_wave(&near, true);
                }
            }
        }
    }

    fn finish_the_move(&mut self, index: UnitIndex) {
        let unit = &mut self.battle.units[index];
        unit.motion.position = unit
            .position()
            .step(unit.motion.heading, unit.motion.velocity / 2.0);
        unit.trail.push(unit.motion.position);
        if let Some(ship) = unit.ship_mut() {
            ship.state.jumping_since = None;
        }
    }

    /// Reinforcements jump in off their mark. Those that come together do each other no harm.
    pub(super) fn arrive(&mut self) {
        let is_due = |&index: &UnitIndex| matches!(self.unit(index).status, Status::Due(turn) if turn <= self.number);
        let arrivals: Vec<UnitIndex> = self.battle.indexes().filter(is_due).collect();
        for &index in &arrivals {
            if self
                .unit(index)
                .ship()
                .is_some_and(|ship| ship.has(SystemKind::Jump))
            {
                self.jump_in(index);
            }
        }
        for index in arrivals {
            self.battle.units[index].status = Status::Active;
            self.assign_number(index);
            self.log(index, EventKind::Arrived);
        }
    }

    fn jump_in(&mut self, index: UnitIndex) {
        let mut stream = self.stream(index, "jump");
        let is_exact = self
            .unit(index)
            .ship()
            .is_some_and(|ship| self.book.catalogue.advanced(ship, SystemKind::Jump) > 0);
        if !is_exact {
            let distance = f64::from(stream.d6());
            // Two dice make the d12: the second picks the half of the clock.
            let course =
                Course::NORTH.turned(i32::from(stream.d6()) + if stream.d6() > 3 { 6 } else { 0 });
            let motion = &mut self.battle.units[index].motion;
            motion.position = motion.position.step(course.degrees(), distance);
        }
        let near = self.near_jump_point(index);
        let is_clear = !near.iter().any(|&other| is_massive(self.unit(other)));
        if !is_clear {
            let die = stream.sum(1);
            let points = if die == 6 { 6 * stream.sum(1) } else { die };
            self.queue_damage(index, Cause::Jump, Damage::past_armour(points));
        }
        self.log_roll(index, Test::JumpIn, stream, is_clear);
        self.shock_wave(&near, self.edition().arrivals_kill_craft && !is_clear);
    }

    fn near_jump_point(&self, index: UnitIndex) -> Vec<UnitIndex> {
        let is_near = |&other: &UnitIndex| {
            let radius = self
                .unit(other)
                .terrain()
                .map_or(0.0, |terrain| terrain.radius);
            other != index
                && self.unit(other).is_active()
                && self.is_within(CLEARANCE + radius, index, other)
        };
        self.on_table(|_| true)
            .into_iter()
            .filter(is_near)
            .collect()
    }

    fn shock_wave(&mut self, near: &[UnitIndex], kills_small_craft: bool) {
        for &other in near {
            match self.unit(other).body {
                Body::Ship(_) => {
                    let mut stream = self.stream(other, "shock");
                    self.queue_damage(other, Cause::Jump, Damage::past_armour(stream.sum(2)));
                    self.log_roll(other, Test::JumpShock, stream, false);
                }
                _ if kills_small_craft && self.unit(other).is_small_craft() => {
                    self.remove(other, Status::Destroyed);
                }
                _ => {}
            }
        }
    }
}

fn is_massive(unit: &Unit) -> bool {
    unit.ship().is_some_and(|ship| !ship.decoy)
        || unit.terrain().is_some_and(|terrain| terrain.is_solid())
}
