//! What each side's sensors pick up. The view decides what that lets a player see.

use crate::model::{Battle, Body, Fog, Insight, Options, Side, Size, Unit, UnitId};
use std::collections::BTreeSet;

/// A ship identifies anything this near.
pub const PASSIVE_RANGE: f64 = 36.0;
/// An ordered scan reaches this far.
pub const SCAN_RANGE: f64 = 54.0;
/// Fighters must come closer.
const FIGHTER_RANGE: f64 = 12.0;

/// How much `side` knows of `unit`.
pub fn insight(battle: &Battle, options: &Options, side: &Side, unit: &Unit) -> Insight {
    if options.fog == Fog::Open || unit.side.as_ref() == Some(side) {
        return Insight::Damage;
    }
    let learnt = battle.intel.get(side).and_then(|intel| intel.get(&unit.id));
    match unit.body {
        Body::Ship(_) | Body::Squadron(_) => learnt.copied().unwrap_or(Insight::Bogey),
        Body::Terrain(_) => Insight::Damage,
        Body::Missile(_) | Body::Salvo | Body::Mine { .. } => Insight::Identified,
    }
}

/// Raises what `side` knows of the unit at `index`. False if it knew as much already.
pub(super) fn learn(
    battle: &mut Battle,
    options: &Options,
    side: &Side,
    index: usize,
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
    let mut sightings = Vec::new();
    if options.fog == Fog::Open {
        return sightings;
    }
    let obstacles = super::terrain::Obstacles::of(battle);
    // By name, as the order of the sides comes from the order of the files.
    let sides: BTreeSet<Side> = battle.sides.iter().cloned().collect();
    for side in sides {
        let ours = |unit: &&Unit| unit.is_active() && unit.side.as_ref() == Some(&side);
        let eyes = battle.units.iter().filter(ours);
        let eyes: Vec<_> = eyes
            .filter_map(|unit| Some((unit.position(), sight(unit)?)))
            .collect();
        for index in 0..battle.units.len() {
            let unit = &battle.units[index];
            let place = unit.position();
            let seen = unit.is_active()
                && insight(battle, options, &side, unit) == Insight::Bogey
                && eyes.iter().any(|&(eye, range)| {
                    eye.within(range, place) && obstacles.blocking(eye, place).is_none()
                });
            if seen {
                sightings.push((side.clone(), unit.id));
                learn(battle, options, &side, index, Insight::Identified);
            }
        }
    }
    sightings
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
        .and_then(|ship| Some(ship.hull.as_ref()?.left() + ship.armour.left));
    match (boxes.filter(|_| sees_damage), size) {
        (Some(boxes), _) => boxes,
        (_, None) => unit.squadron().map_or(0, |group| group.fighters),
        (_, Some(Size::Merchant | Size::Escort)) => 6,
        (_, Some(Size::Cruiser)) => 16,
        (_, Some(Size::Capital)) => 32,
    }
}
