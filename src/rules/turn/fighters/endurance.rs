//! Endurance and payloads (Continuum 8.13 and 8.15).

use crate::model::{Status, UnitIndex};
use crate::rules::turn::combat::state::Combat;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

/// Marks a group as having fought, which costs it a turn of endurance.
pub fn engage(turn: &mut Turn, combat: &mut Combat, index: UnitIndex) {
    if combat.engaged.insert(turn.unit(index).id) {
        spend_endurance(turn, index);
    }
}

/// Marks one boat's one-shot weapons as gone, or the whole group's.
pub fn spend_payload(turn: &mut Turn, index: UnitIndex, boat: Option<usize>) {
    let Some(group) = turn.squadron_mut(index) else {
        return;
    };
    if let Some(boat) = boat.and_then(|at| group.build.boats.get_mut(at)) {
        boat.spent = true;
    }
    group.torpedoes_gone = group.build.boats.iter().all(|boat| boat.spent);
}

pub fn spend_endurance(turn: &mut Turn, index: UnitIndex) {
    let edition = turn.edition();
    if let Some(group) = turn
        .squadron_mut(index)
        .filter(|group| edition.endurance(group) > 0)
    {
        group.endurance_used += 1;
    }
}

pub fn run_out_of_fuel(turn: &mut Turn, index: UnitIndex) {
    let (number, edition) = (turn.number, turn.edition());
    let Some(group) = turn
        .squadron_mut(index)
        .filter(|group| edition.endurance(group) == 0)
    else {
        return;
    };
    let since = *group.spent_since.get_or_insert(number);
    if edition
        .fighters
        .turns_of_reserve
        .is_some_and(|turns| number >= since + turns)
    {
        remove(turn, index, Status::Spent);
    }
}
