//! Capacitors (the Babylon 5 house rules), which power heavy beams and jump points.

use crate::model::{Fault, Ship, System, SystemIndex, SystemKind};

/// What a capacitor holds unless its record says otherwise, and what a jump point costs.
pub const FULL_CHARGE: u32 = 6;

/// The capacitor that belongs to a system.
pub fn own(ship: &Ship, system: SystemIndex) -> Option<SystemIndex> {
    ship.find(
        |other| matches!(other.kind, SystemKind::Capacitor { feeds, .. } if feeds == Some(system)),
    )
}

/// The capacitor that a weapon draws on: its own, else the jump engines', else one that is nobody's.
pub fn feeding(ship: &Ship, weapon: SystemIndex) -> Option<SystemIndex> {
    let spare = |system: &System| matches!(system.kind, SystemKind::Capacitor { feeds: None, .. });
    own(ship, weapon)
        .or_else(|| of_jump_engines(ship))
        .or_else(|| ship.find(spare))
}

pub fn of_jump_engines(ship: &Ship) -> Option<SystemIndex> {
    let engines = ship.indexed();
    engines
        .filter(|(_, system)| system.kind == SystemKind::Jump)
        .find_map(|(index, _)| own(ship, index))
}

/// The charge in a capacitor. A broken one, or any other system, has none.
pub fn charge(ship: &Ship, store: SystemIndex) -> u32 {
    match ship.systems[store].kind {
        SystemKind::Capacitor { charge, .. } if ship.systems[store].works() => charge,
        _ => 0,
    }
}

/// Whether a shot can make this `change` to a capacitor. One that empties it needs something in it.
pub fn check_draw(change: i64, has: u32) -> Result<(), Fault> {
    if change > 0 || (has > 0 && change.unsigned_abs() <= u64::from(has)) {
        return Ok(());
    }
    let needs = u32::try_from(change.unsigned_abs())
        .unwrap_or(u32::MAX)
        .max(1);
    Err(Fault::LowCharge { needs, has })
}

/// Adds to a capacitor or draws from it, within its limits, and gives the new charge.
pub fn add(ship: &mut Ship, store: SystemIndex, amount: i64) -> u32 {
    let SystemKind::Capacitor {
        charge, capacity, ..
    } = &mut ship.systems[store].kind
    else {
        return 0;
    };
    *charge = i64::from(*charge)
        .saturating_add(amount)
        .clamp(0, i64::from(*capacity)) as u32;
    *charge
}

/// Gives the jump engines an empty capacitor. False if the ship has no jump engines.
pub fn fit_to_jump_engines(ship: &mut Ship) -> bool {
    let feeds = ship.find(|system| system.kind == SystemKind::Jump);
    let kind = SystemKind::Capacitor {
        charge: 0,
        capacity: FULL_CHARGE,
        feeds,
    };
    ship.systems
        .extend(feeds.map(|_| System::new("Jump Engine Capacitor", kind)));
    feeds.is_some()
}
