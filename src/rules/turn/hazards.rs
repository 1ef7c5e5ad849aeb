//! Collisions: with terrain by accident, and with ships on purpose.

use super::Turn;
use crate::model::{Cause, Fault, Order, Status, SystemKind, TerrainKind, Test, UnitIndex};
use crate::rulebook::Attacker;
use crate::rules::beam::BeamDice;
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::protection;
use crate::rules::terrain::Obstacle;

const SAFE_IN_DUST: f64 = 12.0;
const RAMMING_RANGE: f64 = 2.0;

impl Turn<'_> {
    pub(super) fn cross_terrain(&mut self) {
        for index in self.ships() {
            let crossed: Vec<Obstacle> = self.obstacles.along(&self.unit(index).trail).collect();
            for obstacle in crossed {
                self.cross_obstacle(index, obstacle);
            }
        }
    }

    fn cross_obstacle(&mut self, index: UnitIndex, obstacle: Obstacle) {
        let Some(ship) = self.ship(index).filter(|ship| ship.hull.is_some()) else {
            return;
        };
        let thrust = if ship.adrift(self.number) {
            Some(0)
        } else {
            ship.thrust()
        };
        let catalogue = &self.book.catalogue;
        let dodging = 1.0 + f64::from(catalogue.advanced(ship, SystemKind::Drive) > 0);
        let screens = protection::advanced_screens(ship, catalogue, self.edition());
        let passes_armour = obstacle.terrain.kind == TerrainKind::MeteorSwarm;
        let velocity = self.unit(index).motion.velocity;
        let needs = velocity - thrust.map_or(velocity, |thrust| dodging * f64::from(thrust));
        let dodges = |stream: &mut DiceStream| {
            needs <= 1.0 || (needs <= 6.0 && f64::from(stream.d6()) >= needs)
        };
        let mut stream = self.stream(index, "hazard");
        let test = Test::Hazard(obstacle.id);
        let points = match obstacle.terrain.kind {
            TerrainKind::Asteroid | TerrainKind::Planet => {
                let clears = dodges(&mut stream);
                self.log_roll(index, test, stream, clears);
                if !clears {
                    self.remove(index, Status::Destroyed);
                }
                return;
            }
            TerrainKind::DustCloud if velocity > SAFE_IN_DUST => {
                BeamDice {
                    screens,
                    ..BeamDice::default()
                }
                .roll(1, &mut stream)
                .total
            }
            TerrainKind::DustCloud => return,
            TerrainKind::AsteroidField if dodges(&mut stream) => 0,
            TerrainKind::AsteroidField => stream.sum((velocity / 6.0).clamp(1.0, 1_000.0) as u32),
            TerrainKind::MeteorSwarm => stream.sum((velocity / 6.0).min(1_000.0) as u32),
        };
        self.log_roll(index, test, stream, points == 0);
        let damage = if passes_armour {
            Damage::past_armour(points)
        } else {
            Damage::plain(points)
        };
        self.queue_damage(index, Cause::Unit(obstacle.id), damage);
    }

    pub(super) fn ram(&mut self) {
        for index in self.ships() {
            let ordered = self.given(index).iter().find_map(|order| match order {
                Order::Ram(target) => Some(*target),
                _ => None,
            });
            let Some(id) = ordered else { continue };
            match self.find(id) {
                Some(target) if self.is_within(RAMMING_RANGE, index, target) => {
                    self.try_to_ram(index, target)
                }
                Some(target) => {
                    let (range, reach) = (self.range(index, target), RAMMING_RANGE);
                    self.log_failure(index, Order::Ram(id), Fault::OutOfRange { range, reach });
                }
                None => self.log_failure(index, Order::Ram(id), Fault::TargetGone(id)),
            }
        }
    }

    /// The crew must roll a 6 to go through with it, and then outfly the target.
    fn try_to_ram(&mut self, index: UnitIndex, target: UnitIndex) {
        let thrust =
            |at: UnitIndex| i64::from(self.ship(at).and_then(|ship| ship.thrust()).unwrap_or(0));
        let (ours, theirs) = (thrust(index), thrust(target));
        let mut stream = self.stream(index, "ram");
        let strikes = stream.d6() == 6 && stream.sum(1) + ours > stream.sum(1) + theirs;
        self.log_roll(index, Test::Ram(self.unit(target).id), stream, strikes);
        if !strikes {
            return;
        }
        for (from, to) in [(index, target), (target, index)] {
            if let Some(plan) = self.plan_own_attack(Attacker::Ram, from, to) {
                let stream = self.stream_for(self.unit(from).id, "ram", 1);
                self.attack(&plan, stream);
            }
        }
    }
}
