//! Switches (Continuum 5.19, 5.21 and 7): fields, stealth, ECM and tuning, which are set as the turn starts.

use crate::model::{Action, AimedOrder, Note, ShipState, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::aimed;
use crate::rules::turn::movement::cloaks::order_cloak;
use crate::rules::turn::state::Turn;

pub fn set_control(turn: &mut Turn, index: UnitIndex, action: Action) {
    let Some(ShipState {
        special, this_turn, ..
    }) = turn.ship_mut(index).map(|ship| &mut ship.state)
    else {
        return;
    };
    match action {
        Action::Shroud => {
            this_turn.shrouded = true;
            turn.note(index, Note::Shrouded);
        }
        Action::Reflex => this_turn.reflex = true,
        Action::Stealth(on) => special.stealth_off = !on,
        Action::ActiveSensors(on) => special.active_sensors = on,
        Action::AreaEcm(on) => special.area_ecm = on,
        Action::Cloak(turns) => order_cloak(turn, index, turns),
        Action::Tune { weapon, mode } => tune(turn, index, &weapon, &mode),
        _ => {}
    }
}

/// After the first turn, a change costs the weapon its shot.
fn tune(turn: &mut Turn, index: UnitIndex, name: &str, mode: &str) {
    let (number, catalogue) = (turn.number, &turn.book.catalogue);
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    for at in ship.systems_named(name) {
        let system = &mut ship.systems[at];
        if catalogue
            .entry(system)
            .is_some_and(|entry| entry.mode.as_deref() != Some(mode))
        {
            (system.details.mode, system.entry.0) = (mode.to_owned(), None);
            system.details.ready_on = if number > 1 { number + 1 } else { 0 };
        }
    }
}

/// A nova cannon or a wave gun takes the ship's power for the whole turn.
pub fn divert_power(turn: &mut Turn, index: UnitIndex, order: &AimedOrder) {
    let (number, book) = (turn.number, turn.book);
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    if let Ok((_, entry)) = aimed::ready(ship, order, number, book) {
        ship.state.this_turn.nova_armed |= entry.has(Ability::Nova);
        ship.state.this_turn.fires_wave |= entry.has(Ability::Wave);
    }
}
