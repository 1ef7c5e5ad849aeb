//! Finding the systems that an order needs.

use crate::model::{Equipment, Fault, Ship, System, SystemIndex, SystemKind};
use crate::rulebook::{Ability, Catalogue};

/// The working systems of one kind, or why there are none.
pub(super) fn working(
    ship: &Ship,
    equipment: Equipment,
    is_one: impl Fn(&System) -> bool,
) -> Result<Vec<SystemIndex>, Fault> {
    let found: Vec<SystemIndex> = ship
        .working()
        .filter(|(_, system)| is_one(system))
        .map(|(index, _)| index)
        .collect();
    if !found.is_empty() {
        Ok(found)
    } else if ship.systems.iter().any(is_one) {
        Err(Fault::KnockedOut(equipment))
    } else {
        Err(Fault::NotFitted(equipment))
    }
}

/// The missiles that are ready to launch.
pub(super) fn missiles(ship: &Ship) -> Result<Vec<SystemIndex>, Fault> {
    let mut ready = working(ship, Equipment::Missiles, |system| {
        matches!(system.kind, SystemKind::Missile(_))
    })?;
    ready.retain(|&index| !ship.systems[index].spent);
    if ready.is_empty() {
        Err(Fault::NoneLeft(Equipment::Missiles))
    } else {
        Ok(ready)
    }
}

pub(super) fn loaded_layer(ship: &Ship) -> Option<SystemIndex> {
    let mut layers = ship
        .working()
        .filter(|(_, system)| matches!(system.kind, SystemKind::MineLayer { mines: 1.. }));
    layers.next().map(|(index, _)| index)
}

/// As [`working`], for the systems that have an ability.
pub(super) fn able(
    ship: &Ship,
    equipment: Equipment,
    ability: Ability,
    catalogue: &Catalogue,
) -> Result<Vec<SystemIndex>, Fault> {
    working(ship, equipment, |system| catalogue.is_able(system, ability))
}

/// How many targets a ship's fire controls can track.
pub(super) fn fire_controls(ship: &Ship, catalogue: &Catalogue) -> Result<usize, Fault> {
    working(ship, Equipment::FireControl, |system| {
        system.kind == SystemKind::FireControl
    })?;
    if super::protection::is_jamming_area(ship) {
        return Err(Fault::Jammed);
    }
    Ok(most_targets(ship, catalogue))
}

/// The same, whether or not the ship has jammed them.
pub fn most_targets(ship: &Ship, catalogue: &Catalogue) -> usize {
    ship.count(SystemKind::FireControl) + catalogue.advanced(ship, SystemKind::FireControl)
}

/// A working magazine that has a boarding torpedo in it.
pub(super) fn torpedo_magazine(ship: &Ship, catalogue: &Catalogue) -> Result<SystemIndex, Fault> {
    let mut magazines = catalogue.able(ship, Ability::TorpedoMagazine);
    magazines
        .find(|&at| ship.systems[at].details.stock > 0)
        .ok_or(Fault::NoneLeft(Equipment::Torpedoes))
}
