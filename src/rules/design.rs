//! What a design weighs and costs, and whether it is legal.

#[cfg(test)]
mod tests;

use super::formula::without_dice;
use crate::model::{Arcs, Ship, Squadron, SystemIndex, SystemKind};
use crate::rulebook::{Design, 
    AftFire, Appraisal, CatalogueEntry, DesignFault, Edition, Formula, Property, Rulebook, Variable,
};

/// None for a ship whose mass is not known.
pub fn appraise(ship: &Ship, squadrons: &[&Squadron], book: &Rulebook) -> Option<Appraisal> {
    let (edition, mass) = (book.edition(), ship.mass?);
    let mut appraisal = Appraisal::default();
    for index in ship.indexes() {
        if add_system(ship, index, book, &mut appraisal).is_none() {
            appraisal.unpriced.push(index);
        }
    }
    let prices = vec![(0, 0); ship.systems.len()];
(edition.appraise)(&Design { ship, mass, squadrons, catalogue: &book.catalogue, prices: &prices }, &mut appraisal);

    let groups = squadrons
        .iter()
        .map(|group| (edition.fighters.points)(group));
    appraisal.fighter_points = groups.sum();
    let bays = ship.built(SystemKind::Bay);
    let paid = bays.min(squadrons.len()) as u64 * edition.fighters.points_in_bay;
    appraisal.fit(0, appraisal.fighter_points - paid);
    appraisal.forbid(squadrons.len() > bays, DesignFault::MoreSquadronsThanBays);
    appraisal.forbid(appraisal.used > appraisal.room, DesignFault::Overweight);
    Some(appraisal)
}

/// What a ship is worth in victory points: as its record states, else by the design rules.
pub fn points(ship: &Ship, squadrons: &[&Squadron], book: &Rulebook) -> u32 {
    let by_design = || appraise(ship, squadrons, book).map_or(0, |appraisal| appraisal.points);
    ship.points
        .unwrap_or_else(|| u32::try_from(by_design()).unwrap_or(u32::MAX))
}

/// None if the catalogue gives the system no price that can be worked out.
fn add_system(
    ship: &Ship,
    index: SystemIndex,
    book: &Rulebook,
    appraisal: &mut Appraisal,
) -> Option<()> {
    let system = &ship.systems[index];
    let entry = book.catalogue.entry(system)?;
    let arcs = arcs_paid(&system.arcs, entry, book.edition());
    let value = |formula: &Option<Formula>, system_mass: u64| {
        let value = without_dice(formula.as_ref()?, &|variable| match variable {
            Variable::Class => entry.index,
            Variable::Arcs => arcs as i64,
            Variable::Stock => system.kind.stock().unwrap_or(0).into(),
            Variable::SystemMass => system_mass as i64,
            Variable::Firer(Property::Mass) => ship.mass.unwrap_or(0).into(),
            Variable::Firer(Property::Thrust) => ship.thrust_rating.unwrap_or(0).into(),
            _ => 0,
        });
        u64::try_from(value.ok()?).ok()
    };
    let mass = value(&entry.price.mass, 0)?;
    appraisal.fit(mass, value(&entry.price.points, mass)?);
    if let Some(most) = value(&entry.price.most_arcs, mass) {
        appraisal.forbid(
            arcs > most,
            DesignFault::Arcs {
                system: index,
                most,
            },
        );
    }
    Some(())
}

/// The arcs that a mount pays for. All round leaves out an aft arc that must be listed to be used.
fn arcs_paid(arcs: &Arcs, entry: &CatalogueEntry, edition: &Edition) -> u64 {
    let all = edition.arcs.all();
    match arcs {
        Arcs::Unlisted if !entry.weapon.turret => 1,
        Arcs::Unlisted | Arcs::All => {
            all.len() as u64 - u64::from(edition.aft_fire == AftFire::WhenListed)
        }
        Arcs::Listed(_) => all.iter().filter(|&&arc| arcs.covers(arc)).count() as u64,
    }
}
