//! Second edition design: the mass fixes the hull, and systems fill a share of it.

use super::{Appraisal, DesignFault, arcs_paid, built, screens_built};
use crate::model::{Hull, Rulebook, Ruleset, Sensors, Ship, Size, SystemKind, Weapon};

pub fn appraise(ship: &Ship, mass: u32, book: &Rulebook) -> Appraisal {
    let mut appraisal = hull_and_engines(ship, mass);
    for (index, system) in ship.systems.iter().enumerate() {
        let cost = match book.factors.find(&system.name) {
            Some(row) if system.kind == SystemKind::Weapon => {
                let arcs = arcs_paid(&system.arcs, row, Ruleset::Ft2);
                weapon(row, arcs).map(|(mass, points, most)| {
                    let system = index;
                    appraisal.forbid(arcs > most, DesignFault::Arcs { system, most });
                    (mass, points)
                })
            }
            _ => fitting(system.kind),
        };
        match cost {
            Some((mass, points)) => appraisal.fit(mass, points),
            None => appraisal.unpriced.push(index),
        }
    }
    extras(&mut appraisal, ship, mass);
    let boxes = Hull::ft2(mass, ship.merchant).max();
    let odd_hull = ship.hull.as_ref().is_some_and(|hull| hull.max() != boxes);
    appraisal.forbid(odd_hull, DesignFault::HullNot { boxes });
    appraisal.forbid(ship.armour.max > 0, DesignFault::Armour);
    appraisal.forbid(
        ship.thrust_rating > Some(8),
        DesignFault::Thrust { most: 8 },
    );
    appraisal.forbid(screens_built(ship) > 3, DesignFault::Screens { most: 3 });
    appraisal
}

/// Hull and engines, which cost points but take no room. Part of a point is rounded up.
fn hull_and_engines(ship: &Ship, mass: u32) -> Appraisal {
    let size = ship.size(Ruleset::Ft2);
    let (mass, jumps) = (u64::from(mass), ship.has(SystemKind::Jump));
    let push = mass * u64::from(ship.thrust_rating.unwrap_or(0));
    let drive = match size {
        _ if mass > 100 => 2 * push,
        Size::Escort => push.div_ceil(4),
        Size::Cruiser => push.div_ceil(2),
        Size::Capital | Size::Merchant => push,
    };
    let (hull, room) = match (ship.merchant, jumps) {
        (true, _) => ((3 * mass).div_ceil(2), mass.div_ceil(10)),
        (false, true) => (2 * mass, mass.div_ceil(2)),
        (false, false) => (2 * mass, (3 * mass).div_ceil(4)),
    };
    Appraisal {
        room,
        points: hull + drive + if jumps { mass } else { 0 },
        ..Appraisal::default()
    }
}

/// The fire controls and damage control parties beyond those that come with the hull.
fn extras(appraisal: &mut Appraisal, ship: &Ship, mass: u32) {
    let free = match ship.size(Ruleset::Ft2) {
        Size::Merchant | Size::Escort => 1,
        Size::Cruiser => 2,
        Size::Capital => 3,
    };
    let controls = built(ship, SystemKind::FireControl).saturating_sub(free) as u64;
    appraisal.fit(3 * controls, 10 * controls);
    let free = if mass < 6 { 0 } else { free };
    let parties = built(ship, SystemKind::DamageControl).saturating_sub(free);
    appraisal.fit(0, 10 * parties as u64);
    appraisal.forbid(parties > free, DesignFault::Parties { most: 2 * free });
}

/// Mass, points and the most arcs.
fn weapon(row: &Weapon, arcs: u64) -> Option<(u64, u64, u64)> {
    Some(match (row.category.as_str(), row.index) {
        ("beam", 1) => (1, 2 + arcs, 3),
        ("beam", 2) => (2, 3 + 2 * arcs, 3),
        ("beam", 3) => (3, 4 + 3 * arcs, 3),
        ("torpedo", 1) => (5, 15, 1),
        ("needle", 1) => (2, 6, 1),
        ("submunition", 1) => (1, 3, 1),
        _ => return None,
    })
}

/// Mass and points.
fn fitting(kind: SystemKind) -> Option<(u64, u64)> {
    use SystemKind as Kind;
    Some(match kind {
        Kind::Drive | Kind::Jump | Kind::FireControl | Kind::DamageControl | Kind::Core(_) => {
            (0, 0)
        }
        Kind::Sensors(Sensors::Basic) => (0, 0),
        Kind::Sensors(Sensors::Enhanced) => (1, 15),
        Kind::Sensors(Sensors::Superior) => (2, 30),
        Kind::PointDefence => (1, 3),
        Kind::AreaDefence | Kind::MineLayer { .. } => (3, 10),
        Kind::Screen { level } => (3 * u64::from(level), 25 * u64::from(level)),
        Kind::Bay => (6, 20),
        Kind::Missile(_) => (2, 6),
        Kind::MineSweeper => (5, 20),
        Kind::Ecm { area: false } => (2, 20),
        Kind::Ecm { area: true } => (3, 30),
        _ => return None,
    })
}
