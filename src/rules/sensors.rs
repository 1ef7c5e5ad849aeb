//! Sensors (More Thrust's rules): what each side's pick up. The view decides what that lets a player see.

use super::protection::Jamming;
use crate::model::{
    Battle, Body, Insight, Sensors, Ship, Side, Size, SystemKind, Target, Unit, UnitId, UnitIndex,
};
use crate::rulebook::{Ability, Fog, Options, Rulebook};
use std::collections::BTreeSet;

/// A ship identifies anything this near.
pub const PASSIVE_RANGE: f64 = 36.0;
/// An ordered scan reaches this far.
pub const SCAN_RANGE: f64 = 54.0;
/// Fighters must come closer.
const FIGHTER_RANGE: f64 = 12.0;

/// How much `side` knows of `unit`.
pub fn insight(battle: &Battle, options: &Options, side: &Side, unit: &Unit) -> Insight {
    if options.fog == Fog::Open || is_friend(battle, side, unit) {
        return Insight::Damage;
    }
    match unit.body {
        Body::Ship(_) | Body::Squadron(_) => {
            learnt(battle, side, unit.id).unwrap_or(Insight::Bogey)
        }
        Body::Terrain(_) => Insight::Damage,
        Body::Missile(_) | Body::Salvo | Body::Ordnance(_) | Body::Mine { .. } => {
            Insight::Identified
        }
    }
}

/// The most that a side or its allies have learnt of a unit.
pub(super) fn learnt(battle: &Battle, side: &Side, unit: UnitId) -> Option<Insight> {
    let sides = battle.alliances.allies_of(side).chain([side]);
    sides
        .filter_map(|side| battle.intel.get(side)?.get(&unit).copied())
        .max()
}

fn is_friend(battle: &Battle, side: &Side, unit: &Unit) -> bool {
    unit.side
        .as_ref()
        .is_some_and(|own| battle.alliances.unite(side, own))
}

/// How much every side has been told of `unit`. What scans have found is left out, as it would tell
/// the owner of them.
pub fn public_insight(battle: &Battle, options: &Options, unit: &Unit) -> Insight {
    let told = |side: &Side| {
        let is_sighted = battle.alliances.allies_of(side).chain([side]).any(|side| {
            battle
                .history
                .sighted
                .get(side)
                .is_some_and(|ids| ids.contains(&unit.id))
        });
        let is_learnt =
            options.fog == Fog::Sensors && can_be_a_bogey(unit) && !is_friend(battle, side, unit);
        match (is_learnt, is_sighted) {
            (false, _) => insight(battle, options, side, unit),
            (true, true) => Insight::Identified,
            (true, false) => Insight::Bogey,
        }
    };
    battle
        .sides
        .iter()
        .map(told)
        .min()
        .unwrap_or(Insight::Damage)
}

/// Raises what `side` knows of the unit at `index`. False if it knew as much already.
pub(super) fn learn(
    battle: &mut Battle,
    options: &Options,
    side: &Side,
    index: UnitIndex,
    level: Insight,
) -> bool {
    let unit = &battle.units[index];
    let is_news = insight(battle, options, side, unit) < level;
    if is_news {
        let intel = battle.intel.entry(side.clone()).or_default();
        intel.insert(unit.id, level);
    }
    is_news
}

/// Identifies every bogey within passive range, and lists them with the side that saw them.
pub(super) fn sight_passively(battle: &mut Battle, options: &Options) -> Vec<(Side, UnitId)> {
    if options.fog == Fog::Open {
        return Vec::new();
    }
    let sightings = in_passive_range(battle, options, |side, unit| {
        insight(battle, options, side, unit) == Insight::Bogey
    });
    for (side, id) in &sightings {
        battle
            .intel
            .entry(side.clone())
            .or_default()
            .insert(*id, Insight::Identified);
    }
    sightings
}

/// Each side, with each of the others' ships and squadrons that is `wanted` and that it can see.
pub(super) fn in_passive_range(
    battle: &Battle,
    options: &Options,
    wanted: impl Fn(&Side, &Unit) -> bool,
) -> Vec<(Side, UnitId)> {
    if battle.setting_up.is_some() {
        return Vec::new();
    }
    let obstacles = super::terrain::Obstacles::of(battle);
    let active = || battle.units.iter().filter(|unit| unit.is_active());
    let jamming = Jamming::of(battle, options.edition);
    let mut sightings = Vec::new();
    // By name, as the order of the sides comes from the order of the files.
    for side in BTreeSet::from_iter(&battle.sides) {
        let (own, others): (Vec<&Unit>, Vec<&Unit>) =
            active().partition(|unit| unit.side.as_ref() == Some(side));
        let eyes: Vec<_> = own
            .iter()
            .filter_map(|unit| Some((unit.position(), sight(unit)?)))
            .collect();
        let is_seen = |unit: &Unit| {
            let (place, lost) = (unit.position(), jamming.sensor_range(0.0, unit));
            eyes.iter().any(|&(eye, range)| {
                eye.within(range + lost, place) && obstacles.blocking(eye, place).is_none()
            })
        };
        let seen = others
            .into_iter()
            .filter(|unit| can_be_a_bogey(unit) && wanted(side, unit) && is_seen(unit));
        sightings.extend(seen.map(|unit| (side.clone(), unit.id)));
    }
    sightings
}

/// How far a ship's sensors let its needles pick a system.
pub(super) fn needle_range(ship: &Ship) -> i64 {
    match ship.count(SystemKind::Sensors(Sensors::Enhanced))
        + 2 * ship.count(SystemKind::Sensors(Sensors::Superior))
    {
        0 => 12,
        1 => 24,
        _ => i64::MAX,
    }
}

/// The size that a ship shows as until it is identified.
pub fn bogey_size(ship: &Ship, book: &Rulebook) -> Size {
    let decoys = [
        (Ability::CapitalDecoy, Size::Capital),
        (Ability::CruiserDecoy, Size::Cruiser),
    ];
    let shown = decoys
        .into_iter()
        .find(|&(decoy, _)| book.catalogue.has(ship, decoy));
    shown.map_or_else(|| book.edition().size(ship), |(_, size)| size)
}

fn can_be_a_bogey(unit: &Unit) -> bool {
    matches!(unit.body, Body::Ship(_) | Body::Squadron(_))
}

fn sight(unit: &Unit) -> Option<f64> {
    match &unit.body {
        Body::Ship(ship) if !ship.decoy && !ship.state.hulk => Some(PASSIVE_RANGE),
        Body::Squadron(_) => Some(FIGHTER_RANGE),
        _ => None,
    }
}

/// The boxes or fighters left to a unit, or a guess by its size where its damage cannot be seen.
pub fn apparent_strength(unit: &Unit, size: Option<Size>, sees_damage: bool) -> u32 {
    let boxes = unit
        .ship()
        .and_then(|ship| Some(ship.hull.as_ref()?.left() + ship.armour.left()));
    match (boxes.filter(|_| sees_damage), size) {
        (Some(boxes), _) => boxes,
        (_, None) => unit.squadron().map_or(0, |group| group.fighters),
        (_, Some(Size::Merchant | Size::Escort)) => 6,
        (_, Some(Size::Cruiser)) => 16,
        (_, Some(Size::Capital)) => 32,
    }
}

/// Whether a unit, which shows this size, is what a target stands for.
pub fn is_of_kind(target: &Target, unit: &Unit, size: Option<Size>) -> bool {
    match *target {
        Target::Unit(id) => unit.id == id,
        Target::Side(ref side) => unit.side.as_ref() == Some(side),
        Target::Size(wanted) => size == Some(wanted),
        Target::Fighters => unit.squadron().is_some_and(|it| !it.is_gunboats()),
        Target::Gunboats => unit.squadron().is_some_and(|it| it.is_gunboats()),
        Target::Nearest | Target::Weakest => true,
    }
}
