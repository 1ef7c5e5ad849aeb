//! The end of a turn (Continuum 10.3): power cores blow, air gives out, and ordnance burns out.

use super::boxes::apply_hits;
use crate::model::{Action, Body, Core, EventKind, Note, Status, SystemKind, Test, UnitIndex};
use crate::rules::turn::combat::blasts::{explode_core, roll_for_damaged_charges};
use crate::rules::turn::fighters::endurance::run_out_of_fuel;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

/// Power cores blow, air and fuel give out, and missiles burn out.
pub fn end_of_turn_losses(turn: &mut Turn) {
    for index in turn.on_table(|_| true) {
        match &turn.unit(index).body {
            _ if turn.unit(index).status.is_gone() => {}
            Body::Ship(_) => {
                fail_core_systems(turn, index);
                roll_for_damaged_charges(turn, index);
            }
            Body::Ordnance(ordnance) if ordnance.moves_left > 0 => {}
            Body::Squadron(_) => run_out_of_fuel(turn, index),
            Body::Missile(missile) if missile.moves_left > 0 => {}
            Body::Missile(_) | Body::Salvo | Body::Ordnance(_) => {
                remove(turn, index, Status::Spent)
            }
            Body::Mine { .. } | Body::Terrain(_) => {}
        }
    }
    apply_hits(turn);
}

fn fail_core_systems(turn: &mut Turn, index: UnitIndex) {
    let (number, in_use) = (turn.number, turn.book.options.core_systems);
    let dumps = turn.is_told(index, Action::DumpCore);
    let Some(ship) = turn
        .ship_mut(index)
        .filter(|ship| in_use && !ship.state.hulk)
    else {
        return;
    };
    let core = SystemKind::Core(Core::Power);
    let unstable = ship.has(core) && ship.count(core) == 0;
    if unstable && dumps {
        ship.state.hulk = true;
        turn.note(index, Note::DumpedCore);
        return turn.log(index, EventKind::Adrift { until: None });
    }
    if ship.state.air_until.is_some_and(|last| number >= last) {
        ship.state.hulk = true;
        turn.log(index, EventKind::Adrift { until: None });
    }
    if unstable {
        let mut stream = turn.stream(index, "core");
        let holds = stream.d6() < 5;
        turn.log_roll(index, Test::PowerCore, stream, holds);
        if !holds {
            explode_core(turn, index);
        }
    }
}
