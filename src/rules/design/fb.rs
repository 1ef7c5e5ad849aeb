//! Fleet Book design: hull, engines and systems all have mass, and add up to the ship's.

use super::{Appraisal, DesignFault, arcs_paid, screens_built};
use crate::model::{Hull, Rulebook, Ruleset, Sensors, Ship, SystemKind, Weapon};

pub fn appraise(ship: &Ship, mass: u32, book: &Rulebook) -> Appraisal {
    let mut appraisal = hull_and_engines(ship, mass.into());
    for (index, system) in ship.systems.iter().enumerate() {
        let cost = match book.factors.find(&system.name) {
            Some(row) if system.kind == SystemKind::Weapon => {
                let arcs = arcs_paid(&system.arcs, row, Ruleset::Fb);
                weapon(row, arcs).map(|(mass, most)| {
                    let system = index;
                    appraisal.forbid(arcs > most, DesignFault::Arcs { system, most });
                    (mass, 3 * mass)
                })
            }
            _ => fitting(system.kind),
        };
        match cost {
            Some((mass, points)) => appraisal.fit(mass, points),
            None => appraisal.unpriced.push(index),
        }
    }
    let kinds = || ship.systems.iter().map(|system| system.kind);
    let launcher = kinds().any(|kind| matches!(kind, SystemKind::SalvoLauncher { .. }));
    let magazine = kinds().any(|kind| matches!(kind, SystemKind::Magazine { .. }));
    appraisal.forbid(launcher && !magazine, DesignFault::LauncherWithoutMagazine);
    // A merchant's spare mass is its hold, and an unpriced system may weigh anything.
    let is_complete = !ship.merchant && appraisal.unpriced.is_empty();
    let short = appraisal.used < appraisal.room;
    appraisal.forbid(is_complete && short, DesignFault::Underweight);
    appraisal
}

/// Hull, armour, engines and screens, most of which go by the ship's mass.
fn hull_and_engines(ship: &Ship, mass: u64) -> Appraisal {
    let share = |percent: u64| match percent {
        0 => 0,
        _ => ((mass * percent + 50) / 100).max(1),
    };
    let hull = u64::from(ship.hull.as_ref().map_or(0, Hull::max));
    let drive = share(5 * u64::from(ship.thrust_rating.unwrap_or(0)));
    let jump = share(10 * u64::from(ship.has(SystemKind::Jump)));
    let structure = hull + u64::from(ship.armour.max) + drive + jump;
    let levels = screens_built(ship);
    let screens = share(5 * levels).max(3 * levels);
    let mut appraisal = Appraisal {
        used: structure + screens,
        room: mass,
        points: mass + 2 * structure + 3 * screens,
        ..Appraisal::default()
    };
    appraisal.forbid(
        hull < share(10),
        DesignFault::HullUnder { boxes: share(10) },
    );
    appraisal.forbid(levels > 2, DesignFault::Screens { most: 2 });
    appraisal
}

/// Mass and the most arcs.
fn weapon(row: &Weapon, arcs: u64) -> Option<(u64, u64)> {
    let extra = arcs.saturating_sub(1);
    Some(match (row.category.as_str(), row.index) {
        ("beam", 1) => (1, 6),
        ("beam", 2) => (if arcs > 3 { 3 } else { 2 }, 6),
        ("beam", class @ 3..=20) => ((1 << (class - 3)) * (4 + extra), 6),
        ("torpedo", 1) => (4 + extra, 3),
        ("needle", 1) => (2, 1),
        // The rule says one arc, but designs saved by ftShipBuilder give a pack three.
        ("submunition", 1) => (1, 3),
        _ => return None,
    })
}

/// Mass and points.
fn fitting(kind: SystemKind) -> Option<(u64, u64)> {
    use SystemKind as Kind;
    let mass = match kind {
        Kind::FireControl => return Some((1, 4)),
        Kind::AreaControl => return Some((2, 8)),
        Kind::Drive | Kind::Jump | Kind::Screen { .. } => 0,
        Kind::DamageControl | Kind::Core(_) | Kind::Sensors(Sensors::Basic) => 0,
        Kind::PointDefence => 1,
        Kind::Bay => 9,
        Kind::SalvoLauncher { .. } => 3,
        Kind::Magazine { salvos, extended } => u64::from(salvos) * (2 + u64::from(extended)),
        Kind::SalvoRack { extended } => 4 + u64::from(extended),
        _ => return None,
    };
    Some((mass, 3 * mass))
}
