//! Missions (Continuum 8.5 to 8.7): what each squadron is about, and whom it goes for.

use crate::model::{Mission, Order, Squadron, Target, UnitIndex};
use crate::rules::squadrons::{is_spent, usual_mission};
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::{Positions, strength_seen, suits};
use crate::rules::{STRIKE_RANGE, hangars};

/// A group screens a ship only while it is this near.
const SCREEN_RANGE: f64 = 3.0;
/// Groups this near are in a dogfight, and a group this near its carrier can land.
pub const CONTACT: f64 = 1.0;
const GUNBOAT_RANGE: f64 = 12.0;

pub fn screened_ship(turn: &Turn, index: UnitIndex) -> Option<UnitIndex> {
    let Mission::Screen(ship) = mission(turn, index) else {
        return None;
    };
    turn.find(ship)
        .filter(|&ship| turn.is_within(SCREEN_RANGE, index, ship))
}

fn ordered_mission(turn: &Turn, index: UnitIndex) -> Option<Mission> {
    turn.unit(index)
        .standing
        .iter()
        .find_map(|order| match order {
            Order::Mission(mission) => Some(mission.clone()),
            _ => None,
        })
}

/// What a squadron is about: its orders while it can follow them, else what it is fit for.
pub fn mission(turn: &Turn, index: UnitIndex) -> Mission {
    let Some(group) = turn.unit(index).squadron() else {
        return Mission::Return;
    };
    let is_gone = |id| turn.find_target(index, id).is_none();
    let ordered = ordered_mission(turn, index).filter(|mission| match *mission {
        Mission::Attack(_) if !turn.edition().can_attack_ships(group) => false,
        Mission::Attack(Target::Unit(id))
        | Mission::Intercept(Target::Unit(id))
        | Mission::Screen(id) => !is_gone(id),
        Mission::LandOn(id) => turn.find(id).is_some(),
        _ => true,
    });
    match ordered {
        Some(Mission::MoveTo(place)) if turn.edition().fighters.moves_when_spent => {
            Mission::MoveTo(place)
        }
        Some(landing @ Mission::LandOn(_)) => landing,
        Some(mission) if !is_spent(group, turn.edition()) => mission,
        _ => usual_mission(group, turn.edition(), || home(turn, index).is_some()),
    }
}

/// The ship that a squadron would land on.
pub fn home(turn: &Turn, index: UnitIndex) -> Option<UnitIndex> {
    let ordered = match ordered_mission(turn, index) {
        Some(Mission::LandOn(ship)) => turn.find(ship),
        _ => None,
    };
    ordered.or_else(|| {
        turn.find(
            hangars::home(
                turn.unit(index),
                &turn.battle,
                &turn.squadrons_by_carrier,
                &turn.book.catalogue,
            )?
            .id,
        )
    })
}

/// The ship or group that a mission is against. One that can be struck now comes first.
pub fn mission_target(turn: &Turn, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
    let (target, among) = match mission(turn, index) {
        Mission::Attack(target) => (target, &positions.ships),
        Mission::Intercept(target) => (target, &positions.squadrons),
        _ => return None,
    };
    let place = turn.unit(index).position();
    let is_cloaked = |other| {
        turn.ship(other)
            .is_some_and(|ship| ship.state.special.cloaked)
    };
    let suits = |other| {
        turn.is_target(index, other) && !is_cloaked(other) && suits(turn, index, &target, other)
    };
    let weakest_within = |range| {
        among
            .within(range, place, suits)
            .into_iter()
            .min_by_key(|&other| strength_seen(turn, index, other))
    };
    match target {
        Target::Unit(id) => turn.find(id),
        Target::Weakest => weakest_within(STRIKE_RANGE).or_else(|| weakest_within(f64::INFINITY)),
        Target::Nearest | Target::Side(_) | Target::Fighters | Target::Gunboats => {
            among.nearest(place, suits)
        }
        Target::Size(_) => among
            .nearest(place, suits)
            .or_else(|| among.nearest(place, |other| turn.is_target(index, other))),
    }
}

/// How near a squadron must be to attack a unit.
pub fn attack_range(
    turn: &Turn,
    index: UnitIndex,
    target: UnitIndex,
    positions: &Positions,
) -> f64 {
    positions.jamming.attack_range(
        usual_range(turn, index),
        turn.unit(target),
        &turn.book.catalogue,
    )
}

pub fn usual_range(turn: &Turn, index: UnitIndex) -> f64 {
    let is_boats = turn.squadron(index).is_some_and(Squadron::is_gunboats);
    if is_boats {
        GUNBOAT_RANGE
    } else {
        STRIKE_RANGE
    }
}
