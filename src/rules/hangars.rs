//! Hangars (Continuum 8.1 and 13.12): how many squadrons a ship can launch and recover, and where each can land.

use crate::model::{
    Battle, Order, OrderKind, Ship, Squadron, Status, System, SystemKind, Unit, UnitId, class,
};
use crate::rulebook::{Ability, Catalogue, Launching, Rulebook};
use std::collections::BTreeMap;

/// The least mass of a boat bay that can re-arm gunboats.
const GUNBOAT_BAY: u32 = 24;

/// The groups that a ship can launch in a turn, beside those on racks.
pub fn launch_rate(unit: &Unit, ship: &Ship, book: &Rulebook) -> usize {
    match book.edition().fighters.launching {
        Launching::ByClass => {
            let is_carrier = class::is_carrier(&unit.class) && !ship.is_brought;
            1 + usize::from(ship.built(SystemKind::Bay) >= 4 || is_carrier)
        }
        Launching::ByTubes => tubes(ship, &book.catalogue).unwrap_or(ship.count(SystemKind::Bay)),
    }
}

/// A tube that has launched a group this turn, by one of these `orders`, cannot recover one.
pub fn recovery_rate(ship: &Ship, orders: &[Order], battle: &Battle, book: &Rulebook) -> usize {
    let takes_a_tube = |order: &&Order| {
        order.kind() == OrderKind::Launch && !is_rack_launch(order, ship, battle, &book.catalogue)
    };
    let launched = orders.iter().filter(takes_a_tube).count();
    match book.edition().fighters.launching {
        Launching::ByClass => 1,
        Launching::ByTubes => tubes(ship, &book.catalogue)
            .map(|tubes| tubes.saturating_sub(launched))
            .unwrap_or(ship.count(SystemKind::Bay).div_ceil(2).max(1)),
    }
}

/// The launch tubes that work. None for a ship that was built without any.
fn tubes(ship: &Ship, catalogue: &Catalogue) -> Option<usize> {
    ship.find(|system| catalogue.is_able(system, Ability::LaunchTube))?;
    Some(catalogue.able(ship, Ability::LaunchTube).count())
}

pub(super) fn is_rack_launch(
    order: &Order,
    ship: &Ship,
    battle: &Battle,
    catalogue: &Catalogue,
) -> bool {
    let Order::Launch(group) = order else {
        return false;
    };
    let group = battle.unit(*group).and_then(Unit::squadron);
    group.is_some_and(|group| is_on_rack(group, ship, catalogue))
}

pub(super) fn is_on_rack(group: &Squadron, ship: &Ship, catalogue: &Catalogue) -> bool {
    group
        .bay
        .and_then(|bay| ship.system(bay))
        .is_some_and(|bay| catalogue.is_able(bay, Ability::Rack))
}

/// Whether a ship has a working bay of a kind that a group can land in, empty or not.
pub(super) fn can_take(ship: &Ship, group: &Squadron, catalogue: &Catalogue) -> bool {
    ship.working().any(|(_, bay)| holds(bay, group, catalogue))
}

/// The ship that a squadron returns to. If its own is gone or full, that is the nearest of its side with
/// a bay that no other group needs. `groups` is [`Battle::squadrons_by_carrier`].
pub fn home<'b>(
    unit: &Unit,
    battle: &'b Battle,
    groups: &BTreeMap<UnitId, Vec<UnitId>>,
    catalogue: &Catalogue,
) -> Option<&'b Unit> {
    let group = unit.squadron()?;
    let has_room = |ship: &Unit, needs_bay: fn(Status) -> bool| {
        let is_taken = |bay| {
            let mut others = groups
                .get(&ship.id)
                .into_iter()
                .flatten()
                .filter_map(|&id| battle.unit(id));
            others.any(|it| {
                needs_bay(it.status) && it.squadron().is_some_and(|it| it.bay == Some(bay))
            })
        };
        let mut bays = ship.ship().into_iter().flat_map(Ship::working);
        bays.any(|(at, bay)| holds(bay, group, catalogue) && !is_taken(at))
    };
    let own = unit
        .parent
        .and_then(|id| battle.unit(id))
        .filter(|it| !it.status.is_gone());
    let elsewhere = || {
        let friends = battle
            .units
            .iter()
            .filter(|it| it.is_active() && it.side == unit.side);
        let with_room = friends.filter(|it| has_room(it, |status| !status.is_gone()));
        with_room.min_by_key(|it| it.position().distance(unit.position()).to_bits())
    };
    let must_divert = !own.is_some_and(|it| has_room(it, |status| status == Status::Aboard));
    must_divert
        .then(elsewhere)
        .flatten()
        .or(own.filter(|it| it.is_active()))
}

/// Whether a group can land in a system.
pub(super) fn holds(system: &System, group: &Squadron, catalogue: &Catalogue) -> bool {
    let has = |ability| catalogue.is_able(system, ability);
    match group.is_gunboats() {
        true => {
            has(Ability::GunboatRack)
                || (has(Ability::BoatBay) && system.details.stock >= GUNBOAT_BAY)
        }
        false => {
            system.kind == SystemKind::Bay
                && !has(Ability::GunboatRack)
                && (!has(Ability::Rack) || group.has(crate::model::FighterMod::Robot))
        }
    }
}
