//! Mines and minesweepers (Continuum 6.9, 6.10 and 12.5).

use super::launching::{Launched, launch};
use crate::model::{Body, EDGE, Status, SystemKind, Test, UnitIndex};
use crate::rulebook::Attacker;
use crate::rules::equipment;
use crate::rules::turn::combat::attack::plan_own_attack;
use crate::rules::turn::combat::attack::strike_with;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

const TRIGGER_RANGE: f64 = 3.0;

/// Drops a mine where the ship starts its move.
pub fn lay_mine(turn: &mut Turn, launched: &mut Launched, index: UnitIndex) {
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    let Some(layer) = equipment::loaded_layer(ship) else {
        return;
    };
    if let SystemKind::MineLayer { mines } = &mut ship.systems[layer].kind {
        *mines -= 1;
    }
    let laid = turn.number;
    launch(turn, launched, index, "Mine", Body::Mine { laid })
        .motion
        .velocity = 0.0;
}

pub fn trigger_mines(turn: &mut Turn) {
    let ships = turn.ships();
    for mine in turn.on_table(|body| matches!(body, Body::Mine { .. })) {
        if matches!(turn.unit(mine).body, Body::Mine { laid } if laid >= turn.number) {
            continue;
        }
        let enemies = ships.iter().filter(|&&ship| turn.is_target(mine, ship));
        let mut passing: Vec<(bool, f64, UnitIndex)> = enemies
            .map(|&ship| {
                (
                    !is_sweeping(turn, ship),
                    nearest_pass(turn, ship, mine),
                    ship,
                )
            })
            .filter(|&(_, distance, _)| distance <= TRIGGER_RANGE + EDGE)
            .collect();
        // Sweepers have their chance first, and then the mine goes for the closest ship.
        passing.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (_, _, ship) in passing {
            if turn.unit(mine).is_active()
                && (!is_sweeping(turn, ship) || sweep_sets_off(turn, ship, mine))
            {
                detonate(turn, mine, ship);
            }
        }
    }
}

fn is_sweeping(turn: &Turn, index: UnitIndex) -> bool {
    turn.ship(index).is_some_and(|ship| {
        ship.state.this_turn.sweeping && ship.count(SystemKind::MineSweeper) > 0
    })
}

fn nearest_pass(turn: &Turn, ship: UnitIndex, mine: UnitIndex) -> f64 {
    let place = turn.unit(mine).position();
    let legs = turn.unit(ship).trail.windows(2);
    legs.map(|leg| place.distance_to_leg(leg[0], leg[1]))
        .fold(f64::INFINITY, f64::min)
}

fn sweep_sets_off(turn: &mut Turn, ship: UnitIndex, mine: UnitIndex) -> bool {
    let mut stream = turn.stream(ship, "sweep");
    let die = stream.d6();
    turn.log_roll(ship, Test::Sweep(turn.unit(mine).id), stream, die >= 3);
    if die >= 3 {
        remove(turn, mine, Status::Destroyed);
    }
    die == 1
}

fn detonate(turn: &mut Turn, mine: UnitIndex, ship: UnitIndex) {
    if let Some(mut plan) = plan_own_attack(turn, Attacker::Mine, mine, ship) {
        plan.range = nearest_pass(turn, ship, mine);
        strike_with(turn, &plan);
    }
    remove(turn, mine, Status::Spent);
}
