//! Ramming (Continuum 16.7).

use crate::model::{Fault, Order, Test, UnitIndex};
use crate::rulebook::Attacker;
use crate::rules::turn::combat::attack::{attack, plan_own_attack};
use crate::rules::turn::state::Turn;

const RAMMING_RANGE: f64 = 2.0;

pub fn ram(turn: &mut Turn) {
    for index in turn.ships() {
        let ordered = turn.given(index).iter().find_map(|order| match order {
            Order::Ram(target) => Some(*target),
            _ => None,
        });
        let Some(id) = ordered else { continue };
        match turn.find(id) {
            Some(target) if turn.is_within(RAMMING_RANGE, index, target) => {
                try_to_ram(turn, index, target)
            }
            Some(target) => {
                let (range, reach) = (turn.range(index, target), RAMMING_RANGE);
                turn.log_failure(index, Order::Ram(id), Fault::OutOfRange { range, reach });
            }
            None => turn.log_failure(index, Order::Ram(id), Fault::TargetGone(id)),
        }
    }
}

/// The crew must roll a 6 to go through with it, and then outfly the target.
fn try_to_ram(turn: &mut Turn, index: UnitIndex, target: UnitIndex) {
    let thrust =
        |at: UnitIndex| i64::from(turn.ship(at).and_then(|ship| ship.thrust()).unwrap_or(0));
    let (ours, theirs) = (thrust(index), thrust(target));
    let mut stream = turn.stream(index, "ram");
    let strikes = stream.d6() == 6 && stream.sum(1) + ours > stream.sum(1) + theirs;
    turn.log_roll(index, Test::Ram(turn.unit(target).id), stream, strikes);
    if !strikes {
        return;
    }
    for (from, to) in [(index, target), (target, index)] {
        if let Some(plan) = plan_own_attack(turn, Attacker::Ram, from, to) {
            let stream = turn.stream_for(turn.unit(from).id, "ram", 1);
            attack(turn, &plan, stream);
        }
    }
}
