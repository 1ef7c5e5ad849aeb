//! Damage control (Continuum 10.4), and armour that regenerates (7.8).

use super::systems::{has_two_boxes, restore_system};
use crate::model::{Condition, EventKind, Layer, Order, SystemIndex, Test, UnitId, UnitIndex};
use crate::rulebook::RepairRoll;
use crate::rules::crew;
use crate::rules::turn::state::Turn;
use std::collections::BTreeMap;

pub fn repair_systems(turn: &mut Turn, repelling: &BTreeMap<UnitId, u32>) {
    for index in turn.ships() {
        let Some(ship) = turn.ship(index).filter(|ship| !ship.state.hulk) else {
            continue;
        };
        let ordered = turn.given(index).iter().flat_map(|order| match order {
            Order::Repair(systems) => systems.as_slice(),
            _ => &[],
        });
        let ordered: Vec<String> = ordered.cloned().collect();
        let busy = repelling.get(&turn.unit(index).id).copied().unwrap_or(0);
        for (system, parties) in crew::assign(ship, &ordered, busy, turn.book) {
            repair(turn, index, system, parties);
        }
    }
}

fn repair(turn: &mut Turn, index: UnitIndex, system: SystemIndex, parties: u32) {
    let (dice, needs) = match turn.edition().repair {
        RepairRoll::DieForEachParty => (parties, 6),
        RepairRoll::OneDie => (1, 7 - parties as u8),
        RepairRoll::OneLowDie => (1, parties as u8),
    };
    let mut stream = turn.system_stream(index, "repair", system);
    stream.sum(dice);
    let rolls_low = turn.edition().repair == RepairRoll::OneLowDie;
    let mended = stream.rolled.iter().any(|&die| {
        if rolls_low {
            die <= needs
        } else {
            die >= needs
        }
    });
    let dice = stream.rolled;
    turn.log(
        index,
        EventKind::Repair {
            system,
            needs,
            dice,
            mended,
        },
    );
    let Some(ship) = turn.ship(index).filter(|_| mended) else {
        return;
    };
    let broken = &ship.systems[system];
    let by_stages = !broken.works() && has_two_boxes(ship, broken, &turn.book.catalogue);
    restore_system(
        turn,
        index,
        system,
        if by_stages {
            Condition::Halved
        } else {
            Condition::Working
        },
    );
}

/// Each damaged box of regenerating armour comes back on 5 or 6, and dies on 1.
pub fn regrow_armour(turn: &mut Turn) {
    for index in turn.ships() {
        let is_damaged = |layer: &Layer| layer.regenerating.left < layer.regenerating.max;
        if !turn
            .ship(index)
            .is_some_and(|ship| ship.armour.layers.iter().any(is_damaged))
        {
            continue;
        }
        let (mut stream, mut mended, mut dead) = (turn.stream(index, "regrowth"), 0, 0);
        for layer in turn
            .ship_mut(index)
            .into_iter()
            .flat_map(|ship| &mut ship.armour.layers)
        {
            let boxes = &mut layer.regenerating;
            for _ in boxes.left..boxes.max {
                match stream.d6() {
                    1 => (boxes.max, dead) = (boxes.max - 1, dead + 1),
                    5.. => (boxes.left, mended) = (boxes.left + 1, mended + 1),
                    _ => {}
                }
            }
        }
        if let Some(ship) = turn.ship_mut(index) {
            ship.armour.layers.retain(|layer| layer.max() > 0);
        }
        turn.log_roll(index, Test::Regrowth { mended, dead }, stream, mended > 0);
    }
}
