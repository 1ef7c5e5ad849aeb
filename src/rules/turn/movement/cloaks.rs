//! Cloaks (Continuum 7.20 and 7.21): devices, which blur a ship, and fields, which take it off the map.

use crate::model::{Note, Status, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::mount;
use crate::rules::turn::state::Turn;

/// A cloaking device hides nothing that is faster than this.
const FASTEST_CLOAKED: f64 = 24.0;

pub fn has_whole_field(turn: &Turn, index: UnitIndex) -> bool {
    turn.ship(index)
        .is_some_and(|ship| mount::has_whole_field(ship, &turn.book.catalogue))
}

/// A field covers this turn's move, and a device starts after it.
pub fn order_cloak(turn: &mut Turn, index: UnitIndex, turns: u32) {
    let until = turn.number.saturating_add(turns) - u32::from(has_whole_field(turn, index));
    if let Some(ship) = turn.ship_mut(index) {
        ship.state.special.cloak_until = Some(until);
    }
}

fn cloaking_ships(turn: &Turn) -> Vec<(UnitIndex, u32)> {
    let until = |index| Some((index, turn.ship(index)?.state.special.cloak_until?));
    turn.ships().into_iter().filter_map(until).collect()
}

pub fn raise_cloaking_fields(turn: &mut Turn) {
    for (index, until) in cloaking_ships(turn) {
        if has_whole_field(turn, index)
            && turn
                .ship(index)
                .is_some_and(|ship| !ship.state.special.cloaked)
        {
            turn.battle.units[index].status = Status::Cloaked;
            set_cloaked(turn, index, Some(until));
        }
    }
}

/// Ends the cloaks that have run their time, and starts the devices.
pub fn update_cloaks(turn: &mut Turn) {
    for (index, until) in cloaking_ships(turn) {
        let unit = turn.unit(index);
        if turn.number >= until {
            decloak(turn, index);
        } else if unit.status != Status::Cloaked {
            set_cloaked(
                turn,
                index,
                Some(until).filter(|_| unit.motion.velocity <= FASTEST_CLOAKED),
            );
        }
    }
}

pub fn drop_broken_cloaks(turn: &mut Turn) {
    for (index, until) in cloaking_ships(turn) {
        if !turn.has(index, Ability::CloakDevice) && !turn.has(index, Ability::CloakField) {
            decloak(turn, index);
        } else if !has_whole_field(turn, index) && turn.unit(index).status == Status::Cloaked {
            reappear(turn, index);
            turn.note(index, Note::Cloaked(Some(until)));
        }
    }
}

pub fn decloak(turn: &mut Turn, index: UnitIndex) {
    reappear(turn, index);
    set_cloaked(turn, index, None);
    if let Some(ship) = turn.ship_mut(index) {
        ship.state.special.cloak_until = None;
    }
}

/// Nobody saw the way that it came.
fn reappear(turn: &mut Turn, index: UnitIndex) {
    let unit = &mut turn.battle.units[index];
    if unit.status == Status::Cloaked {
        unit.status = Status::Active;
        unit.trail.clear();
    }
}

fn set_cloaked(turn: &mut Turn, index: UnitIndex, until: Option<u32>) {
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    if std::mem::replace(&mut ship.state.special.cloaked, until.is_some()) != until.is_some() {
        turn.note(
            index,
            if until.is_some() {
                Note::Cloaked(until)
            } else {
                Note::Decloaked
            },
        );
    }
}
