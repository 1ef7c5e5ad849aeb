//! Emergency thrust (Continuum 3.6).

use super::ships::plot_flown;
use crate::model::{Condition, EventKind, Order, SystemKind, Test, UnitId};
use crate::rules::movement;
use crate::rules::movement::Drive;
use crate::rules::turn::damage::systems::hit_system;
use crate::rules::turn::state::Turn;

/// Cuts back the plots that fail, and gives a ship's id for each hit that its drive is to take.
pub fn roll_emergency_thrust(turn: &mut Turn) -> Vec<UnitId> {
    let mut hits = Vec::new();
    for index in turn.ships() {
        let (unit, options) = (turn.unit(index), &turn.book.options);
        let (id, plot, drive) = (
            unit.id,
            plot_flown(turn, index),
            Drive::of(unit, turn.number, turn.book),
        );
        let (needs, has) = (movement::cost(&plot), drive.limits(false, options));
        let excesses = u32::from(needs.0 > has.0) + u32::from(needs.1 > has.1);
        if !plot.is_emergency() || excesses == 0 {
            continue;
        }
        let usual = movement::trim(&unit.motion, drive, &plot.without_emergency(), options);
        let mut stream = turn.stream(index, "emergency");
        let Some(ship) = turn.ship_mut(index) else {
            continue;
        };
        stream.sum(excesses + ship.state.special.emergencies);
        ship.state.special.emergencies += 1;
        let strain: u8 = stream
            .rolled
            .iter()
            .map(|&die| u8::from(die >= 4) + u8::from(die == 6))
            .fold(0, u8::saturating_add);
        turn.log_roll(index, Test::EmergencyThrust, stream, strain < 2);
        hits.extend(std::iter::repeat_n(
            id,
            usize::from(strain >= 1) + usize::from(strain >= 4),
        ));
        if strain >= 2 {
            turn.log(
                index,
                EventKind::Trimmed {
                    from: plot,
                    to: usual.clone(),
                },
            );
            let orders = turn.orders.units.entry(id).or_default();
            orders.retain(|order| !matches!(order, Order::Plot(_)));
            orders.push(Order::Plot(usual));
        }
    }
    hits
}

pub fn strain_drives(turn: &mut Turn, hits: &[UnitId]) {
    for &id in hits {
        let drive = turn.battle.index(id).and_then(|index| {
            Some((
                index,
                turn.ship(index)?
                    .find(|system| system.kind == SystemKind::Drive && system.works())?,
            ))
        });
        if let Some((index, drive)) = drive {
            hit_system(turn, index, drive, Condition::Destroyed);
        }
    }
}
