//! How many squadrons a ship can launch and recover, and which bays hold which.

use crate::model::{Battle, Order, OrderKind, Ship, Squadron, System, SystemKind, Unit, class};
use crate::rulebook::{Ability, Catalogue, Launching, Rulebook};
use std::collections::BTreeSet;

/// The least mass of a boat bay that can re-arm gunboats.
const GUNBOAT_BAY: u32 = 24;

/// The groups that a ship can launch in a turn, beside those on racks.
pub fn launch_rate(unit: &Unit, ship: &Ship, book: &Rulebook) -> usize {
    match book.edition().fighters.launching {
        Launching::ByClass => {
            1 + usize::from(ship.built(SystemKind::Bay) >= 4 || class::is_carrier(&unit.class))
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

/// The ship that a squadron returns to. If its own is gone or has no bay left, that is the nearest of
/// its side with a bay that no other group needs.
pub(super) fn home<'b>(unit: &Unit, battle: &'b Battle, catalogue: &Catalogue) -> Option<&'b Unit> {
    let group = unit.squadron()?;
    let own = unit
        .parent
        .and_then(|id| battle.unit(id))
        .filter(|it| !it.status.is_gone());
    let is_lost = own
        .and_then(Unit::ship)
        .is_none_or(|ship| !can_take(ship, group, catalogue));
    let elsewhere = || {
        let living = battle.units.iter().filter(|it| !it.status.is_gone());
        let claimed: BTreeSet<_> = living
            .filter_map(|it| Some((it.parent?, it.squadron()?.bay?)))
            .collect();
        let has_room = |other: &&Unit| {
            let mut bays = other.ship().into_iter().flat_map(Ship::working);
            bays.any(|(at, bay)| holds(bay, group, catalogue) && !claimed.contains(&(other.id, at)))
        };
        let friends = battle
            .units
            .iter()
            .filter(|it| it.is_active() && it.side == unit.side);
        friends
            .filter(has_room)
            .min_by_key(|it| it.position().distance(unit.position()).to_bits())
    };
    is_lost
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
