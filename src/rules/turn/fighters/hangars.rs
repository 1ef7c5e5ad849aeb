//! Launch, recovery and re-arming (Continuum 8.1 to 8.4).

use super::missions::{CONTACT, home, mission};
use crate::model::{
    Action, EventKind, Fault, Mission, Note, Order, OrderKind, Ship, Squadron, Status, SystemIndex,
    Test, UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::hangars;
use crate::rules::squadrons::MOST_FAILED_MORALE;
use crate::rules::turn::combat::boarding::load_shuttles;
use crate::rules::turn::state::Turn;
use std::collections::BTreeMap;

pub fn launch_squadrons(turn: &mut Turn) {
    for carrier in turn.ships() {
        arm_squadrons(turn, carrier);
        let mut called_home = Vec::new();
        for order in turn.given(carrier).to_vec() {
            match order {
                Order::Launch(id) => turn
                    .battle
                    .index(id)
                    .into_iter()
                    .for_each(|index| launch_squadron(turn, carrier, index)),
                Order::Recover(id) => called_home.push(id),
                Order::Action(Action::CombatLanding) => called_home.extend(
                    turn.squadrons_by_carrier
                        .get(&turn.unit(carrier).id)
                        .into_iter()
                        .flatten(),
                ),
                _ => {}
            }
        }
        for index in called_home
            .into_iter()
            .filter_map(|id| turn.find(id))
            .collect::<Vec<_>>()
        {
            turn.battle.units[index].standing = vec![Order::Mission(Mission::Return)];
        }
    }
}

/// A multi-role group takes its role while it is aboard.
fn arm_squadrons(turn: &mut Turn, carrier: UnitIndex) {
    for index in turn.aboard(carrier) {
        let role = turn.standing(index, |action| match action {
            Action::Arm(role) => Some(*role),
            _ => None,
        });
        if let (Some(_), Some(group)) = (role, turn.squadron_mut(index)) {
            group.build.role = role;
        }
    }
}

pub fn launch_squadron(turn: &mut Turn, carrier: UnitIndex, index: UnitIndex) {
    let (number, motion) = (turn.number, turn.unit(carrier).motion);
    let unit = &mut turn.battle.units[index];
    let (Status::Aboard, Some(group)) = (unit.status, unit.squadron_mut()) else {
        return;
    };
    group.launched = Some(number);
    (unit.status, unit.motion) = (Status::Active, motion);
    load_shuttles(turn, carrier, index);
    turn.battle.units[index]
        .standing
        .retain(|order| !matches!(order.kind(), OrderKind::Arm | OrderKind::Load));
    turn.assign_number(index);
    turn.log(index, EventKind::Launched);
}

/// Whether a ship has launched or recovered a squadron this turn.
pub fn has_used_its_deck(turn: &Turn, carrier: UnitIndex) -> bool {
    let groups = turn
        .squadrons_by_carrier
        .get(&turn.unit(carrier).id)
        .into_iter()
        .flatten();
    groups.filter_map(|&id| turn.battle.unit(id)).any(|unit| {
        // A group keeps its number until the turn after it lands.
        (unit.status == Status::Aboard && unit.number != 0)
            || unit
                .squadron()
                .is_some_and(|group| group.launched == Some(turn.number))
    })
}

pub fn recover_squadrons(turn: &mut Turn) {
    let mut landings: BTreeMap<UnitIndex, usize> = BTreeMap::new();
    let mut homing = turn.squadrons();
    // A group that its carrier has called for lands first.
    homing.sort_by_key(|&index| !is_called_home(turn, index));
    for index in homing {
        let is_landing = matches!(mission(turn, index), Mission::Return | Mission::LandOn(_));
        let Some(carrier) = is_landing.then(|| home(turn, index)).flatten() else {
            continue;
        };
        let is_combat_landing = turn.is_told(carrier, Action::CombatLanding);
        let most = turn.ship(carrier).map_or(0, |ship| {
            hangars::recovery_rate(ship, turn.given(carrier), &turn.battle, turn.book)
        });
        let landing = if !turn.is_within(CONTACT, index, carrier) {
            let range = turn.range(index, carrier);
            Err(Fault::OutOfRange {
                range,
                reach: CONTACT,
            })
        } else if !turn
            .unit(carrier)
            .plot
            .as_ref()
            .is_none_or(|plot| plot.is_steady())
        {
            Err(Fault::Manoeuvring)
        } else if turn.ship(carrier).is_some_and(Ship::is_covered) {
            Err(Fault::Covered)
        } else if *landings
            .entry(carrier)
            .and_modify(|tried| *tried += 1)
            .or_insert(1)
            > most
            && !is_combat_landing
        {
            Err(Fault::TooMany { most: most as u32 })
        } else {
            free_bay(turn, carrier, index).ok_or(Fault::NoRoomAboard)
        };
        match landing {
            Ok(bay) => land_squadron(turn, (carrier, bay), index, is_combat_landing),
            Err(Fault::OutOfRange { .. }) if !is_called_home(turn, index) => {}
            Err(fault) if turn.carrier_of(index) != Some(carrier) => {
                let landing = Mission::LandOn(turn.unit(carrier).id);
                turn.log_failure(index, Order::Mission(landing), fault);
            }
            Err(fault) => turn.log_failure(carrier, Order::Recover(turn.unit(index).id), fault),
        }
    }
    carry_squadrons(turn);
}

fn is_called_home(turn: &Turn, index: UnitIndex) -> bool {
    let call = Order::Recover(turn.unit(index).id);
    turn.carrier_of(index)
        .is_some_and(|carrier| turn.given(carrier).contains(&call))
}

/// A bay that works and is empty: the group's own if it can, and last one that a group in flight needs.
fn free_bay(turn: &Turn, carrier: UnitIndex, index: UnitIndex) -> Option<SystemIndex> {
    let bay_of = |group: UnitIndex| turn.unit(group).squadron()?.bay;
    let taken: Vec<SystemIndex> = turn
        .aboard(carrier)
        .into_iter()
        .filter_map(bay_of)
        .collect();
    let bays = turn.ship(carrier)?.working().filter(|(_, system)| {
        turn.squadron(index)
            .is_some_and(|group| hangars::holds(system, group, &turn.book.catalogue))
    });
    let free = bays.map(|(bay, _)| bay).filter(|bay| !taken.contains(bay));
    let groups = turn
        .squadrons_by_carrier
        .get(&turn.unit(carrier).id)
        .into_iter()
        .flatten();
    let others = groups
        .filter_map(|&id| turn.find(id))
        .filter(|&it| it != index);
    let claimed: Vec<SystemIndex> = others.filter_map(bay_of).collect();
    free.min_by_key(|&bay| {
        (
            turn.is_able(carrier, bay, Ability::Rack),
            claimed.contains(&bay),
            Some(bay) != bay_of(index),
        )
    })
}

fn land_squadron(
    turn: &mut Turn,
    (carrier, bay): (UnitIndex, SystemIndex),
    index: UnitIndex,
    is_for_good: bool,
) {
    let from = turn
        .unit(index)
        .parent
        .filter(|&own| own != turn.unit(carrier).id);
    if let Some(from) = from {
        rehouse(turn, carrier, index);
        turn.note(index, Note::Rehoused(from));
    }
    let (number, is_rack) = (turn.number, turn.is_able(carrier, bay, Ability::Rack));
    let mut stream = turn.stream(index, "rearm");
    let unit = &mut turn.battle.units[index];
    unit.status = Status::Aboard;
    unit.standing.clear();
    let Some(group) = unit.squadron_mut() else {
        return;
    };
    // A rack cannot re-arm what it holds.
    if is_rack || is_for_good {
        (group.bay, group.pursuing, group.ready_on) = (
            Some(bay),
            None,
            if is_for_good { u32::MAX } else { number + 1 },
        );
        return turn.log(index, EventKind::Recovered);
    }
    group
        .build
        .boats
        .iter_mut()
        .for_each(|boat| boat.spent = false);
    let has_fought = group.endurance_used > 0 || group.torpedoes_gone;
    let ready_on = match has_fought.then(|| stream.d6()) {
        _ if group.failed_morale >= MOST_FAILED_MORALE => u32::MAX,
        Some(1) => u32::MAX,
        Some(2..=5) => number + 2,
        _ => number + 1,
    };
    let fresh = Squadron::new(group.letter.clone(), group.kind, group.fighters);
    *group = Squadron {
        bay: Some(bay),
        ready_on,
        build: std::mem::take(&mut group.build),
        marines: group.marines,
        ..fresh
    };
    turn.log(index, EventKind::Recovered);
    if has_fought {
        turn.log_roll(index, Test::Rearm, stream, ready_on != u32::MAX);
    }
}

/// A group that lands on another ship becomes that ship's, under the first letter that is free.
fn rehouse(turn: &mut Turn, carrier: UnitIndex, index: UnitIndex) {
    let ship = turn.unit(carrier).clone();
    let is_free = |letter: &String| {
        let mut groups = turn
            .battle
            .units
            .iter()
            .filter(|it| it.parent == Some(ship.id));
        groups.all(|it| it.squadron().is_none_or(|group| group.letter != *letter))
    };
    let letter = (0..)
        .map(Squadron::nth_letter)
        .find(is_free)
        .unwrap_or_default();
    let unit = &mut turn.battle.units[index];
    (unit.name, unit.parent, unit.captain) = (
        format!("{} {letter}", ship.short_name()),
        Some(ship.id),
        ship.captain,
    );
    if let Some(group) = unit.squadron_mut() {
        group.letter = letter;
    }
    turn.squadrons_by_carrier = turn.battle.squadrons_by_carrier();
}

/// Squadrons in their bays go where their carriers do.
fn carry_squadrons(turn: &mut Turn) {
    for index in turn.battle.indexes() {
        if let (Status::Aboard, Some(carrier)) = (
            turn.unit(index).status,
            turn.unit(index)
                .parent
                .and_then(|id| turn.battle.index(id))
                .filter(|&at| turn.ship(at).is_some()),
        ) {
            turn.battle.units[index].motion = turn.unit(carrier).motion;
        }
    }
}
