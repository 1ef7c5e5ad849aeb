//! Terrain (Continuum 17): asteroids, dust and meteors in the path of a ship.

use crate::model::{Cause, Status, SystemKind, TerrainKind, Test, UnitIndex};
use crate::rules::beam::BeamDice;
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::protection;
use crate::rules::terrain::Obstacle;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

const SAFE_IN_DUST: f64 = 12.0;

pub fn cross_terrain(turn: &mut Turn) {
    for index in turn.ships() {
        let crossed: Vec<Obstacle> = turn
            .cover
            .obstacles
            .along(&turn.unit(index).trail)
            .collect();
        for obstacle in crossed {
            cross_obstacle(turn, index, obstacle);
        }
    }
}

fn cross_obstacle(turn: &mut Turn, index: UnitIndex, obstacle: Obstacle) {
    let Some(ship) = turn.ship(index).filter(|ship| ship.hull.is_some()) else {
        return;
    };
    let thrust = if ship.adrift(turn.number) {
        Some(0)
    } else {
        ship.thrust()
    };
    let catalogue = &turn.book.catalogue;
    let dodging = 1.0 + f64::from(catalogue.advanced(ship, SystemKind::Drive) > 0);
    let screens = protection::advanced_screens(ship, catalogue, turn.edition());
    let kind = match obstacle.terrain.kind {
        TerrainKind::AsteroidField if !turn.edition().dodges_asteroid_fields => {
            TerrainKind::MeteorSwarm
        }
        kind => kind,
    };
    let velocity = turn.unit(index).motion.velocity;
    let needs = velocity - thrust.map_or(velocity, |thrust| dodging * f64::from(thrust));
    let dodges =
        |stream: &mut DiceStream| needs <= 1.0 || (needs <= 6.0 && f64::from(stream.d6()) >= needs);
    let mut stream = turn.stream(index, "hazard");
    let test = Test::Hazard(obstacle.id);
    let points = match kind {
        TerrainKind::Asteroid | TerrainKind::Planet => {
            let clears = dodges(&mut stream);
            turn.log_roll(index, test, stream, clears);
            if !clears {
                remove(turn, index, Status::Destroyed);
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
    turn.log_roll(index, test, stream, points == 0);
    let damage = if kind == TerrainKind::MeteorSwarm {
        Damage::past_armour(points)
    } else {
        Damage::plain(points)
    };
    turn.queue_damage(index, Cause::Unit(obstacle.id), damage);
}
