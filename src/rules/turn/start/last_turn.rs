//! The sequence of play (Continuum 2.6): what lasts for one turn only is taken away as the next starts.

use crate::model::{Body, Ship, Status, ThisTurn, Unit};
use crate::rulebook::Rulebook;
use crate::rules::deploy;
use crate::rules::turn::state::Turn;

/// Takes away what belonged to the last turn alone.
pub fn clear_last_turn(turn: &mut Turn) {
    let is_ordnance = |unit: &Unit| unit.is_ordnance() || matches!(unit.body, Body::Mine { .. });
    turn.battle
        .units
        .retain(|unit| unit.is_active() || !is_ordnance(unit));
    for unit in &mut turn.battle.units {
        unit.trail.clear();
        unit.plot = None;
        // A group back in its bay is out of sight, and is a new contact when it launches again.
        if unit.status == Status::Aboard && std::mem::take(&mut unit.number) != 0 {
            turn.battle
                .intel
                .values_mut()
                .for_each(|intel| _ = intel.remove(&unit.id));
        }
        match &mut unit.body {
            Body::Ship(ship) => clear_ship(ship, turn.book),
            Body::Squadron(group) => group.note.clear(),
            _ => {}
        }
    }
}

fn clear_ship(ship: &mut Ship, book: &Rulebook) {
    ship.systems
        .iter_mut()
        .for_each(|system| system.note.clear());
    ship.state.this_turn = ThisTurn {
        modifiers: std::mem::take(&mut ship.state.next_modifiers),
        ..ThisTurn::default()
    };
    if book.options.core_systems {
        deploy::fit_core_systems(ship);
    }
}
