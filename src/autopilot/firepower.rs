//! How much damage a ship can be expected to do from where it stands.

use crate::model::{EDGE, Insight, Motion, Point, Size, SystemIndex, SystemKind};
use crate::rulebook::{Ability, CatalogueEntry, Options, Rulebook};
use crate::rules;
use crate::view::{Contact, View};
use std::collections::BTreeMap;

/// Every weapon's range bands are multiples of this.
const BAND: f64 = 6.0;
const BANDS: usize = 10;

const WORTH_OF_HITS: f64 = 1.0;

type Curve = [f64; BANDS];

/// The average damage of each ship's working weapons, band by band.
pub(super) struct Firepower {
    book: Rulebook,
    /// By the unit's number: each weapon's system, row and curve.
    guns: BTreeMap<u32, Vec<(SystemIndex, usize, Curve)>>,
}

impl Firepower {
    pub fn of(view: &View) -> Self {
        let book = view.rulebook().clone();
        // Re-rolls favour no range over another, and without them the odds are quick to count.
        let options = Options {
            rerolls: false,
            ..book.options
        };
        let mut curves: BTreeMap<usize, Curve> = BTreeMap::new();
        let mut guns = BTreeMap::new();
        for unit in view.contacts().filter(|unit| unit.is_on_table()) {
            let Some(ship) = unit
                .ship()
                .filter(|ship| ship.count(SystemKind::FireControl) > 0)
            else {
                continue;
            };
            let ready = rules::armament(ship, &book.catalogue).filter(|&(at, row)| {
                let is_usable = !row.has(Ability::Auxiliary)
                    || (row.has(Ability::Transporter)
                        && book.catalogue.has(ship, Ability::Marines));
                ship.systems[at].ready() && is_usable
            });
            let gun = |(system, weapon): (SystemIndex, &CatalogueEntry)| {
                let row = book
                    .catalogue
                    .entries()
                    .iter()
                    .position(|row| std::ptr::eq(row, weapon))?;
                let at_band = |band: usize| {
                    let damage = rules::average_damage(
                        weapon,
                        BAND * (band + 1) as f64,
                        &Default::default(),
                        &options,
                    );
                    // A weapon whose hits do something else is still worth bringing into range.
                    damage.map_or(0.0, |damage| {
                        if damage == 0.0 && weapon.weapon.hits.is_some() {
                            WORTH_OF_HITS
                        } else {
                            damage
                        }
                    })
                };
                Some((
                    system,
                    row,
                    *curves
                        .entry(row)
                        .or_insert_with(|| std::array::from_fn(at_band)),
                ))
            };
            guns.insert(unit.number, ready.filter_map(gun).collect());
        }
        Self { book, guns }
    }

    /// What `unit` would do to a ship at `place`, if it stood at `motion`.
    pub fn against(&self, unit: Contact, motion: &Motion, place: Point) -> f64 {
        let band = ((motion.position.distance(place) - EDGE) / BAND) as usize;
        if unit.insight < Insight::Systems {
            let is_astern = motion.bearing(place).abs() > 150.0;
            return if is_astern {
                0.0
            } else {
                typical_firepower(unit) * (1.0 - band as f64 / 6.0).max(0.0)
            };
        }
        let (Some(ship), Some(guns), true) =
            (unit.ship(), self.guns.get(&unit.number), band < BANDS)
        else {
            return 0.0;
        };
        let rows = self.book.catalogue.entries();
        let bearing = guns.iter().filter(|(system, row, curve)| {
            curve[band] > 0.0
                && rules::bears(
                    ship,
                    *system,
                    &rows[*row],
                    motion,
                    place,
                    &self.book.options,
                )
                .is_ok()
        });
        bearing.map(|(_, _, curve)| curve[band]).sum()
    }

    /// The furthest range at which a ship does nearly its most. None if it is unarmed.
    pub fn best_range(&self, unit: Contact) -> Option<f64> {
        let guns = self.guns.get(&unit.number)?;
        let total: Curve =
            std::array::from_fn(|band| guns.iter().map(|(_, _, curve)| curve[band]).sum());
        let most = total.iter().copied().fold(0.0, f64::max);
        let band = total
            .iter()
            .rposition(|&damage| most > 0.0 && damage >= 0.8 * most)?;
        // Well inside the band, as the enemy will not keep still.
        Some(BAND * (band + 1) as f64 - BAND / 2.0)
    }
}

/// The close-range damage of a typical ship of this size.
pub(super) fn typical_firepower(unit: Contact) -> f64 {
    match unit.size {
        Some(Size::Capital) => 8.0,
        Some(Size::Cruiser) => 4.5,
        Some(Size::Escort) => 2.5,
        Some(Size::Merchant) | None => 1.0,
    }
}
