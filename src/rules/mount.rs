//! A gun on its ship: its orders, and what it can reach.

use super::capacitor;
use super::dice::DiceStream;
use super::formula::{Scope, without_dice};
use crate::model::{
    Arcs, EDGE, Fault, FireOrder, FiringArc, Motion, Order, Point, Ship, SystemIndex, Target, Unit,
};
use crate::rulebook::{AftFire, CatalogueEntry, Edition, Formula, Options};

/// A weapon on its ship.
#[derive(Clone, Copy)]
pub struct Mount<'a> {
    pub unit: &'a Unit,
    pub ship: &'a Ship,
    pub system: SystemIndex,
    pub row: &'a CatalogueEntry,
    pub options: &'a Options,
}

/// The arc of a ship's record that a place lies in. A rolled ship's sides are swapped.
pub fn arc_toward(motion: &Motion, ship: &Ship, place: Point, edition: &Edition) -> FiringArc {
    edition.arcs.at(motion.bearing(place), ship.state.rolled)
}

/// Whether a weapon could fire at `place` from `motion`, range aside.
pub fn bears(
    ship: &Ship,
    system: SystemIndex,
    row: &CatalogueEntry,
    motion: &Motion,
    place: Point,
    options: &Options,
) -> Result<FiringArc, Fault> {
    let arc = arc_toward(motion, ship, place, options.edition);
    let arcs = &ship.systems[system].arcs;
    let covered = match arcs {
        Arcs::Unlisted => row.weapon.turret || arc == FiringArc::Fore,
        listed => listed.covers(arc),
    };
    if !covered {
        return Err(Fault::OutOfArc(arc));
    }
    let may_fire_aft = match options.edition.aft_fire {
        AftFire::WhenListed => arcs.names(FiringArc::Aft),
        AftFire::WhenCoasting => options.aft_fire && !ship.state.burned,
    };
    if arc == FiringArc::Aft && !may_fire_aft {
        return Err(Fault::Astern);
    }
    Ok(arc)
}

/// A row's range, when it is the same for every shot.
pub fn reach(row: &CatalogueEntry) -> Option<f64> {
    let range = row.weapon.range.as_ref().filter(|range| range.is_fixed())?;
    Some(without_dice(range, &|_| row.index).ok()? as f64)
}

impl<'a> Mount<'a> {
    /// The scope for a shot at a target without defences.
    pub fn scope(&self, target: &'a Unit) -> Scope<'a> {
        let store = capacitor::feeding(self.ship, self.system);
        Scope {
            charge: store.map_or(0, |store| capacitor::charge(self.ship, store)),
            ..Scope::new(self.unit, target, self.row, self.options)
        }
    }

    /// The line of `orders` that this weapon obeys, or why it is not to fire.
    pub fn fire_order(&self, orders: &[Order]) -> Result<FireOrder, Fault> {
        // A numbered label is closer than a bare name, and of two equal lines the later counts.
        let closeness = |order: &Order| match order.weapon() {
            _ if !matches!(order, Order::Fire(_) | Order::Hold(_)) => None,
            None => Some(0),
            Some(name) => (self.ship.systems_named(name).contains(&self.system))
                .then(|| 1 + u8::from(name.contains('#'))),
        };
        let lines = orders
            .iter()
            .filter_map(|order| Some((closeness(order)?, order)));
        let line = lines.max_by_key(|&(closeness, _)| closeness);
        match line.map(|(_, order)| order) {
            Some(Order::Hold(_)) => Err(Fault::Held),
            line if self.row.weapon.once && line.and_then(Order::weapon).is_none() => {
                Err(Fault::AwaitsOrder)
            }
            Some(Order::Fire(order)) => Ok(order.clone()),
            _ => Ok(FireOrder::at(vec![Target::Nearest])),
        }
    }

    /// As [`Self::reaches`], for a forecast. A range that takes dice is rolled with practice ones.
    pub fn would_reach(&self, target: &'a Unit) -> bool {
        self.reaches(target, &DiceStream::practice()).is_ok()
    }

    /// Whether the target is of the right size, in range and in arc.
    ///
    /// A formula that cannot be worked out stops nothing here: the shot reports it.
    pub fn reaches(&self, target: &'a Unit, stream: &DiceStream) -> Result<FiringArc, Fault> {
        let (row, motion, place) = (self.row, &self.unit.motion, target.position());
        let size = target.ship().map(|ship| self.options.edition.size(ship));
        let suits = |size| {
            !row.weapon.not.contains(&size)
                && (row.weapon.only.is_empty() || row.weapon.only.contains(&size))
        };
        if !size.is_some_and(suits) {
            return Err(Fault::WrongKindOfTarget(target.id));
        }
        let limit = |formula: &Option<Formula>| {
            let formula = formula.as_ref()?;
            let limit = self.scope(target).number(formula, &mut stream.clone());
            Some(limit.ok()? as f64)
        };
        let range = motion.position.distance(place);
        if let Some(reach) = reach(row).or_else(|| limit(&row.weapon.range))
            && range > reach + EDGE
        {
            return Err(Fault::OutOfRange { range, reach });
        }
        let arc = bears(self.ship, self.system, row, motion, place, self.options)?;
        let width = self.options.edition.arcs.width();
        let bearing = motion.bearing(place).abs();
        let off_centre = (bearing - (bearing / width).round() * width).abs();
        match limit(&row.weapon.cone) {
            Some(cone) if off_centre > cone / 2.0 + EDGE => Err(Fault::OutOfArc(arc)),
            _ => Ok(arc),
        }
    }
}
