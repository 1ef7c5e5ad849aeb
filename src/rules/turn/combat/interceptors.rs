//! PDAFs as interceptors (the Babylon 5 house rules), which act as screens.

use super::state::Combat;
use crate::model::{Order, SystemIndex, SystemKind, UnitIndex};
use crate::rules::STRIKE_RANGE;
use crate::rules::nearby::Nearby;
use crate::rules::turn::state::Turn;

/// With the interceptors option, a PDAF that is held or has nothing near it acts as a screen.
pub fn choose_interceptors(turn: &mut Turn, combat: &mut Combat) {
    if !turn.book.options.interceptors {
        return;
    }
    let small_craft = Nearby::of(&turn.battle, |unit| {
        unit.squadron().is_some() || unit.is_ordnance()
    });
    for index in turn.ships() {
        let Some(ship) = turn.ship(index).filter(|ship| !ship.adrift(turn.number)) else {
            continue;
        };
        let (id, place) = (turn.unit(index).id, turn.unit(index).position());
        let is_calm = small_craft
            .within(STRIKE_RANGE, place, |other| turn.is_enemy(index, other))
            .is_empty();
        let pdafs = ship
            .working()
            .filter(|(_, system)| system.kind == SystemKind::PointDefence);
        let idle = pdafs
            .map(|(system, _)| system)
            .filter(|&system| is_calm || is_held_by_name(turn, index, system));
        let idle: Vec<SystemIndex> = idle.collect();
        combat.fired.extend(idle.iter().map(|&system| (id, system)));
        turn.cover.interceptors.insert(id, idle);
    }
}

pub fn is_held_by_name(turn: &Turn, index: UnitIndex, system: SystemIndex) -> bool {
    let Some(ship) = turn.ship(index) else {
        return false;
    };
    let holds = |order: &Order| matches!(order, Order::Hold(Some(name)) if ship.systems_named(name).contains(&system));
    turn.unit(index).standing.iter().any(holds)
}
