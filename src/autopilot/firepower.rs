//! How much damage a ship can be expected to do from where it stands.

use crate::model::{EDGE, Insight, Motion, Point, Ship, Size, SystemKind, sin_cos};
use crate::rulebook::{Ability, CatalogueEntry, Options, Rulebook};
use crate::rules::{self, Protection};
use crate::view::{Contact, View};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Every weapon's range bands are multiples of this.
const BAND: f64 = 6.0;
const BANDS: usize = 10;
/// Every arc is a whole number of sectors of 15 degrees, which are counted from the bow.
const SECTORS: usize = 12;
const WORTH_OF_HITS: f64 = 1.0;
const MOST_SCREENS: usize = 3;

/// The east and north parts of each clock point, from 1.
static BOWS: LazyLock<[(f64, f64); 12]> =
    LazyLock::new(|| std::array::from_fn(|at| sin_cos(30.0 * (at + 1) as f64)));
/// The cosine of each sector's far edge, which itself belongs to the sector.
static EDGES: LazyLock<[f64; SECTORS - 1]> =
    LazyLock::new(|| std::array::from_fn(|at| sin_cos(15.0 * (at + 1) as f64 + EDGE).1));

/// The mean damage of one ship's working weapons. A search looks it up many thousand times a turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Battery {
    /// By band, then starboard or port, then sector.
    damage: [[[f64; SECTORS]; 2]; BANDS],
    /// The furthest range at which it does nearly its most. None if it has no known weapon.
    pub best_range: Option<f64>,
    /// The most that it does to one target.
    pub strongest: f64,
    /// The share of that which each level of screen stops.
    stopped: [f64; MOST_SCREENS + 1],
}

impl Battery {
    /// What it would do to an unscreened ship at `place`, if it stood at `motion`.
    pub fn against(&self, motion: &Motion, place: Point) -> f64 {
        let (east, north) = (place.x - motion.position.x, place.y - motion.position.y);
        let range = (east * east + north * north).sqrt();
        let Some(band) = self.damage.get(((range - EDGE) / BAND) as usize) else {
            return 0.0;
        };
        let (bow_east, bow_north) = BOWS[usize::from(motion.facing.point()) - 1];
        let ahead = east * bow_east + north * bow_north;
        let sector = EDGES.iter().filter(|&&edge| ahead < edge * range).count();
        band[usize::from(east * bow_north - north * bow_east < -EDGE)][sector]
    }

    /// The share of its damage that gets through so many screens.
    pub fn through(&self, screens: u32) -> f64 {
        1.0 - self.stopped[(screens as usize).min(MOST_SCREENS)]
    }

    /// For a ship whose systems are not known.
    fn typical(unit: Contact) -> Self {
        let strongest = typical_firepower(unit);
        let at = |band: usize, sector: usize| {
            if sector >= 10 {
                0.0
            } else {
                strongest * (1.0 - band as f64 / 6.0).max(0.0)
            }
        };
        Self {
            damage: std::array::from_fn(|band| [std::array::from_fn(|sector| at(band, sector)); 2]),
            strongest,
            stopped: [0.0, 0.2, 0.4, 0.6],
            ..Self::default()
        }
    }

    fn of(ship: &Ship, book: &Rulebook) -> Self {
        let (mut battery, mut total, mut screened) =
            (Self::default(), [0.0; BANDS], [0.0; MOST_SCREENS + 1]);
        let ready = rules::armament(ship, &book.catalogue).filter(|&(at, row)| {
            let is_usable = !row.has(Ability::Auxiliary)
                || (row.has(Ability::Transporter) && book.catalogue.has(ship, Ability::Marines));
            ship.systems[at].ready() && is_usable && ship.count(SystemKind::FireControl) > 0
        });
        for (system, row) in ready {
            let curve = curve(row, 0, book);
            for (side, sector) in
                (0..2).flat_map(|side| (0..SECTORS).map(move |sector| (side, sector)))
            {
                let bearing = (15.0 * sector as f64 + 7.5) * [1.0, -1.0][side];
                let place = Point::default().step(bearing, BAND * BANDS as f64);
                if rules::bears(ship, system, row, &Motion::default(), place, &book.options).is_ok()
                {
                    (0..BANDS).for_each(|band| battery.damage[band][side][sector] += curve[band]);
                }
            }
            (0..BANDS).for_each(|band| total[band] += curve[band]);
            for (screens, sum) in (0..).zip(&mut screened) {
                *sum += if screens > 0 && row.is_screened() {
                    self::curve(row, screens, book)[0]
                } else {
                    curve[0]
                };
            }
        }
        let most = total.iter().copied().fold(0.0, f64::max);
        let band = total
            .iter()
            .rposition(|&damage| most > 0.0 && damage >= 0.8 * most);
        // Well inside the band, as the enemy will not keep still.
        battery.best_range = band.map(|band| BAND * (band + 1) as f64 - BAND / 2.0);
        battery.strongest = battery
            .damage
            .as_flattened()
            .as_flattened()
            .iter()
            .copied()
            .fold(0.0, f64::max);
        battery.stopped = screened.map(|sum| {
            if screened[0] > 0.0 {
                1.0 - sum / screened[0]
            } else {
                0.0
            }
        });
        battery
    }
}

fn curve(row: &CatalogueEntry, screens: u32, book: &Rulebook) -> [f64; BANDS] {
    let bands = rules::damage_bands(
        row,
        &Protection {
            screens,
            defences: Vec::new(),
        },
        book,
    );
    std::array::from_fn(|band| match bands.mean_at(BAND * (band + 1) as f64) {
        // A weapon whose hits do something else is still worth bringing into range.
        Some(0.0) if row.weapon.hits.is_some() => WORTH_OF_HITS,
        mean => mean.unwrap_or(0.0),
    })
}

/// The battery of each ship on the table, by its number.
pub(super) struct Firepower {
    batteries: BTreeMap<u32, Battery>,
    unarmed: Battery,
}

impl Firepower {
    pub fn of(view: &View) -> Self {
        // Re-rolls favour no range over another, and without them the odds are quick to count.
        let mut book = view.rulebook().clone();
        book.options = Options {
            rerolls: false,
            ..book.options
        };
        let battery = |unit: Contact| {
            let ship = unit.ship().filter(|_| unit.is_on_table())?;
            Some((
                unit.number,
                if unit.insight < Insight::Systems {
                    Battery::typical(unit)
                } else {
                    Battery::of(ship, &book)
                },
            ))
        };
        Self {
            batteries: view.contacts().filter_map(battery).collect(),
            unarmed: Battery::default(),
        }
    }

    pub fn battery(&self, unit: Contact) -> &Battery {
        self.batteries.get(&unit.number).unwrap_or(&self.unarmed)
    }

    pub fn against(&self, unit: Contact, motion: &Motion, place: Point) -> f64 {
        self.battery(unit).against(motion, place)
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
