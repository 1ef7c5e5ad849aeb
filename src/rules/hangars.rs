//! How many squadrons a ship can launch and recover, and which bays hold which.

use crate::model::{Battle, Order, OrderKind, Ship, Squadron, System, SystemKind, Unit, class};
use crate::rulebook::{Ability, Catalogue, Launching, Rulebook};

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
