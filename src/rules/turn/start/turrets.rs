//! Turrets (Continuum 5.22).

use crate::model::{Bearing, FiringArc, Order, Point, SystemIndex, Target, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::mount;
use crate::rules::nearby::Nearby;
use crate::rules::turn::movement::ships::{flight, plot_flown};
use crate::rules::turn::state::Turn;

/// A turret that has been knocked out stays as it was.
pub fn train_turrets(turn: &mut Turn) {
    let ships = Nearby::ships(&turn.battle);
    for index in turn.ships() {
        let Some(ship) = turn.ship(index).filter(|ship| !ship.adrift(turn.number)) else {
            continue;
        };
        let turrets = turn.book.catalogue.able(ship, Ability::Turret);
        let arcs: Vec<_> = turrets
            .filter_map(|turret| Some((turret, arc_for(turn, index, turret, &ships)?)))
            .collect();
        for (turret, arc) in arcs {
            if let Some(ship) = turn.ship_mut(index) {
                ship.systems[turret].details.facing = Some(arc);
            }
        }
    }
}

/// The arc ordered, or the one nearest to where the turret's target would drift to.
fn arc_for(
    turn: &Turn,
    index: UnitIndex,
    turret: SystemIndex,
    ships: &Nearby,
) -> Option<FiringArc> {
    let (unit, ship) = (turn.unit(index), turn.ship(index)?);
    let can_train = |arc: FiringArc| mount::can_train(&ship.systems[turret], arc);
    let ordered = unit.standing.iter().rev().find_map(|order| match order {
        Order::Train { turret: name, at } if ship.systems_named(name).contains(&turret) => {
            Some(*at)
        }
        _ => None,
    });
    let target = match ordered {
        Some(Bearing::Arc(arc)) => return Some(arc).filter(|&arc| can_train(arc)),
        Some(Bearing::Unit(id)) => turn.find(id),
        None => named_target(turn, index, turret),
    };
    let target =
        target.or_else(|| ships.nearest(unit.position(), |other| turn.is_target(index, other)))?;
    let (end, goal): (_, Point) = match turn.book.options.sequence {
        crate::rulebook::Sequence::FireFirst => (unit.motion, turn.unit(target).position()),
        _ => (flight(turn, index).end, turn.unit(target).motion.drift()),
    };
    let mut attitude = ship.attitude();
    attitude.rolled ^= plot_flown(turn, index).rolls();
    let (arcs, bearing) = (turn.edition().arcs, end.bearing(goal));
    let swings = (0..=6)
        .flat_map(|step| [step, -step])
        .map(|step| (bearing + 30.0 * f64::from(step) + 180.0).rem_euclid(360.0) - 180.0);
    swings
        .map(|bearing| arcs.at(bearing, attitude))
        .find(|&arc| can_train(arc))
}

/// The first ship that the orders of a turret's weapons name.
fn named_target(turn: &Turn, index: UnitIndex, turret: SystemIndex) -> Option<UnitIndex> {
    let weapon = turn
        .ship(index)?
        .find(|system| system.details.turret == Some(turret))?;
    match *turn
        .mount(index, weapon)?
        .fire_order(&turn.unit(index).standing)
        .ok()?
        .targets
        .first()?
    {
        Target::Unit(id) => turn.find(id),
        _ => None,
    }
}
