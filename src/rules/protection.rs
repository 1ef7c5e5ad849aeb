//! What keeps fire off a ship: screens, fields, stealth and ECM.

use crate::model::{Alliances, Battle, Point, Ship, Side, SystemKind, Unit, UnitId};
use crate::rulebook::{Ability, Catalogue, CatalogueEntry, Ecm, Edition};

/// How far area screens and area ECM reach.
pub const AREA_RANGE: f64 = 6.0;
/// A holofield fools no gun that is this near.
const HOLOFIELD_RANGE: f64 = 6.0;
const MOST_ECM: u32 = 3;

/// A ship's screen level, with `extra` levels from dust or interceptors.
pub fn screen_level(ship: &Ship, extra: u32, edition: &Edition) -> u32 {
    let own = match ship.state.special {
        special if special.shrouded => 2,
        _ if has_screens_down(ship) => 0,
        _ => ship.screen_levels(),
    };
    let levels = i64::from(own) + i64::from(extra);
    levels
        .saturating_add(ship.state.modifiers.screens)
        .clamp(0, edition.most_screens.into()) as u32
}

pub fn has_screens_down(ship: &Ship) -> bool {
    ship.state.special.cloaked || ship.state.special.nova_armed
}

/// The part of a ship's screen level that is advanced.
pub fn advanced_screens(ship: &Ship, catalogue: &Catalogue, edition: &Edition) -> u32 {
    let levels = catalogue
        .able(ship, Ability::Advanced)
        .map(|at| ship.systems[at].screen_level());
    if has_screens_down(ship) {
        0
    } else {
        levels.sum::<u32>().min(edition.most_screens)
    }
}

/// The levels that a ship's area screens give, of any kind or only advanced ones.
pub fn area_screens(ship: &Ship, only_advanced: bool, catalogue: &Catalogue) -> u32 {
    let entries = catalogue
        .able(ship, Ability::AreaScreen)
        .filter_map(|at| catalogue.entry(&ship.systems[at]));
    let levels = entries
        .filter(|entry| !only_advanced || entry.has(Ability::Advanced))
        .map(|entry| entry.index as u32);
    if has_screens_down(ship) {
        0
    } else {
        levels.sum()
    }
}

/// From 0 to 2. A stealth hull wears away as hull rows are lost.
pub fn stealth(ship: &Ship, catalogue: &Catalogue) -> u32 {
    let hulls = catalogue
        .able(ship, Ability::StealthHull)
        .filter_map(|at| catalogue.entry(&ship.systems[at]));
    let built = hulls.map(|entry| entry.index).max();
    let rows_lost = || ship.hull.as_ref().map_or(0, |hull| hull.rows_lost());
    let hull = match built.map(|level| (level, rows_lost())) {
        Some((2.., 0)) => 2,
        Some((2.., 1..=2) | (1, 0..=1)) => 1,
        _ => 0,
    };
    let special = ship.state.special;
    let fields = if special.stealth_off {
        0
    } else {
        catalogue.able(ship, Ability::StealthField).count() as u32
    };
    (hull + fields).min(if special.cloaked {
        0
    } else {
        2 - u32::from(special.active_sensors)
    })
}

/// How many times further off stealth makes a ship seem.
fn stealth_factor(ship: &Ship, catalogue: &Catalogue) -> f64 {
    [1.0, 1.2, 1.5][stealth(ship, catalogue) as usize]
}

/// Whether a holofield spoils a weapon's shot from this range.
pub fn meets_holofield(
    row: &CatalogueEntry,
    range: f64,
    target: &Ship,
    catalogue: &Catalogue,
) -> bool {
    range > HOLOFIELD_RANGE + crate::model::EDGE
        && !row.has(Ability::IgnoresHolofields)
        && catalogue.has(target, Ability::Holofield)
}

/// Whether a holofield changes a weapon's dice, and so leaves its range alone.
pub fn fires_volleys(row: &CatalogueEntry) -> bool {
    row.weapon.hit.is_none() && row.weapon.rolls_beam_dice()
}

/// The range that direct fire must reckon with.
pub fn apparent_range(
    row: &CatalogueEntry,
    range: f64,
    target: &Unit,
    catalogue: &Catalogue,
) -> f64 {
    let Some(ship) = target.ship() else {
        return range;
    };
    let factor = if ship.state.special.cloaked {
        2.0
    } else {
        stealth_factor(ship, catalogue)
    };
    let is_fooled = meets_holofield(row, range, ship, catalogue) && !fires_volleys(row);
    range * factor + if is_fooled { 12.0 } else { 0.0 }
}

/// Whether anything is left that point defence fire could not get through.
pub fn is_protected(ship: &Ship, catalogue: &Catalogue, edition: &Edition) -> bool {
    let fields = [
        Ability::AreaScreen,
        Ability::StealthField,
        Ability::Holofield,
        Ability::Reflex,
    ];
    ship.armour.left() > 0
        || screen_level(ship, 0, edition) > 0
        || ship.state.special.cloaked
        || fields.into_iter().any(|field| catalogue.has(ship, field))
}

/// The ECM on the table, in an edition where it shortens ranges.
pub struct Jamming {
    is_in_use: bool,
    alliances: Alliances,
    /// Each ship whose area ECM is on, with its levels.
    areas: Vec<(UnitId, Option<Side>, Point, u32)>,
}

impl Jamming {
    pub fn of(battle: &Battle, edition: &Edition) -> Self {
        let areas = battle
            .units
            .iter()
            .filter(|unit| unit.is_active())
            .filter_map(|unit| {
                let ship = unit.ship().filter(|ship| is_jamming_area(ship))?;
                Some((
                    unit.id,
                    unit.side.clone(),
                    unit.position(),
                    ship.count(SystemKind::Ecm { area: true }) as u32,
                ))
            });
        Self {
            is_in_use: edition.ecm == Ecm::ShortensRanges,
            alliances: battle.alliances.clone(),
            areas: areas.collect(),
        }
    }

    pub fn level(&self, unit: &Unit) -> u32 {
        if !self.is_in_use {
            return 0;
        }
        let own = match unit.ship() {
            Some(ship) if ship.state.special.ecm_off => 0,
            // Area ECM that is not covering an area still guards its own ship.
            Some(ship) => {
                (ship.count(SystemKind::Ecm { area: false })
                    + if is_jamming_area(ship) {
                        0
                    } else {
                        ship.count(SystemKind::Ecm { area: true })
                    }) as u32
            }
            None => unit.squadron().map_or(0, |group| group.build.ecm),
        };
        let covering = self.areas.iter().filter(|(id, side, place, _)| {
            *id == unit.id
                || (side
                    .as_ref()
                    .zip(unit.side.as_ref())
                    .is_some_and(|(one, other)| self.alliances.unite(one, other))
                    && place.within(AREA_RANGE, unit.position()))
        });
        (own + covering.map(|area| area.3).sum::<u32>()).min(MOST_ECM)
    }

    /// What is left of a sensor's range against a unit.
    pub fn sensor_range(&self, usual: f64, unit: &Unit) -> f64 {
        usual - 6.0 * f64::from(self.level(unit))
    }

    /// How near a squadron must be to attack a unit. Negative if it cannot at all.
    pub fn attack_range(&self, usual: f64, unit: &Unit, catalogue: &Catalogue) -> f64 {
        match unit.ship() {
            Some(ship) if ship.state.special.cloaked => -1.0,
            ship => {
                usual
                    - f64::from(
                        self.level(unit)
                            + u32::from(
                                ship.is_some_and(|ship| catalogue.has(ship, Ability::Holofield)),
                            ),
                    )
            }
        }
    }

    /// How near a missile must be to lock on to a ship.
    pub fn lock_range(&self, usual: f64, unit: &Unit, catalogue: &Catalogue) -> f64 {
        let factor = unit
            .ship()
            .map_or(1.0, |ship| stealth_factor(ship, catalogue));
        self.attack_range(usual / factor, unit, catalogue)
    }
}

/// Its own fire controls are blind while this is so.
pub fn is_jamming_area(ship: &Ship) -> bool {
    let special = ship.state.special;
    special.area_ecm && !special.cloaked && ship.count(SystemKind::Ecm { area: true }) > 0
}
