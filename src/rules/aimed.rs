//! Ordnance and spinal mounts (Continuum 5 and 6), which fire by an order of their own: whether one can, and where its marker goes.

use super::formula::reach;
use super::mount::arc_toward;
use super::{Obstacles, equipment};
use crate::model::{
    AimOption, AimedOrder, Arcs, EDGE, Equipment, Fault, OrdnanceKind, Point, Ship, SystemIndex,
    Unit,
};
use crate::rulebook::{Ability, CatalogueEntry, Edition, Rulebook};

/// The charge that a wave gun needs.
pub const WAVE_CHARGE: u32 = 6;
/// The least and the most that each stage of a two-stage missile flies.
pub const STAGE: [f64; 2] = [16.0, 24.0];

/// The system that an order is for, with its entry, if it can fire on `turn`.
pub fn ready<'b>(
    ship: &Ship,
    order: &AimedOrder,
    turn: u32,
    book: &'b Rulebook,
) -> Result<(SystemIndex, &'b CatalogueEntry), Fault> {
    let index = *ship
        .systems_named(&order.weapon)
        .first()
        .ok_or(Fault::NotAWeapon)?;
    let system = &ship.systems[index];
    let entry = book
        .catalogue
        .gun(system)
        .filter(|entry| entry.is_aimed())
        .ok_or(Fault::NotAWeapon)?;
    let takes_option = match order.option {
        None => true,
        Some(AimOption::Burst) => entry.weapon.launches == Some(OrdnanceKind::Antimatter),
        Some(AimOption::Shaped) if !book.options.shaped_charges => {
            return Err(Fault::NotInTheseRules);
        }
        Some(AimOption::Shaped) => entry.weapon.launches == Some(OrdnanceKind::Bolt),
        Some(AimOption::Regardless) => entry.weapon.width.is_some(),
    };
    if !takes_option {
        Err(Fault::NoSuchSetting)
    } else if !system.works() {
        Err(Fault::KnockedOut(Equipment::Weapons))
    } else if system.spent {
        Err(Fault::NoneLeft(Equipment::Weapons))
    } else if system.details.ready_on > turn {
        Err(Fault::Resting(system.details.ready_on))
    } else if entry.has(Ability::Wave) && system.details.stock < WAVE_CHARGE {
        Err(Fault::LowCharge {
            needs: WAVE_CHARGE,
            has: system.details.stock,
        })
    } else if fires_ahead(entry) {
        Ok((index, entry))
    } else {
        equipment::fire_controls(ship, &book.catalogue).map(|_| (index, entry))
    }
}

/// Whether it takes no aim, and all of its ship's power.
pub fn fires_ahead(entry: &CatalogueEntry) -> bool {
    entry.has(Ability::Nova) || entry.has(Ability::Wave)
}

/// The marker that an order puts on the table before the move, if it is such an order.
pub fn launches(entry: &CatalogueEntry, order: &AimedOrder) -> Option<OrdnanceKind> {
    entry
        .weapon
        .launches
        .filter(|_| order.option != Some(AimOption::Shaped))
}

/// Where a marker that is aimed at `goal` is put.
pub fn place_marker(
    unit: &Unit,
    ship: &Ship,
    (system, entry): (SystemIndex, &CatalogueEntry),
    goal: Point,
    obstacles: &Obstacles,
    edition: &Edition,
) -> Result<Point, Fault> {
    let place = match entry.has(Ability::TwoStage) {
        true => first_stage(unit.position(), goal)?,
        false => goal,
    };
    check_launch(
        unit,
        ship,
        system,
        place,
        reach(entry).unwrap_or(f64::INFINITY),
        edition,
    )?;
    obstacles
        .blocking(unit.position(), place)
        .map_or(Ok(place), |body| Err(Fault::BlockedBy(body)))
}

/// A goal beyond the first stage's reach is left a whole second stage away, where that can be.
pub fn first_stage(from: Point, goal: Point) -> Result<Point, Fault> {
    let ([least, most], range) = (STAGE, from.distance(goal));
    if range < least - EDGE {
        Err(Fault::TooClose { range, least })
    } else if range <= most + EDGE {
        Ok(goal)
    } else {
        Ok(from.toward(goal, (range - least).clamp(least, most)))
    }
}

/// Whether a launcher reaches a place. One without listed arcs covers the forward three.
pub fn check_launch(
    unit: &Unit,
    ship: &Ship,
    launcher: SystemIndex,
    place: Point,
    reach: f64,
    edition: &Edition,
) -> Result<(), Fault> {
    let arc = arc_toward(&unit.motion, ship, place, edition);
    let turret = ship.systems[launcher]
        .details
        .turret
        .and_then(|at| ship.system(at));
    let covered = match &ship.systems[launcher].arcs {
        // The launch is judged before turrets turn.
        _ if let Some(turret) = turret => match turret.works() {
            true => super::mount::can_train(turret, arc),
            false => super::mount::turret_facing(turret) == arc,
        },
        Arcs::Unlisted => edition.arcs.forward().covers(arc),
        arcs => arcs.covers(arc),
    };
    if !unit.position().within(reach, place) {
        Err(Fault::OutOfRange {
            range: unit.position().distance(place),
            reach,
        })
    } else if covered {
        Ok(())
    } else {
        Err(Fault::OutOfArc(arc))
    }
}
