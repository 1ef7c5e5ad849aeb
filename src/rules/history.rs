//! Adding a turn to a battle's history.

use super::sensors;
use crate::model::{Battle, Cause, Event, EventKind, UnitId};
use crate::rulebook::{Fog, Options};

/// `battle` is as the `events` left it, with the history from before them.
pub fn add_to_history(battle: &mut Battle, events: &[Event], options: &Options) {
    let mut history = std::mem::take(&mut battle.history);
    let mut sightings = Vec::new();
    for Event { unit, what } in events {
        match (*unit, what) {
            (
                Some(victim),
                &EventKind::Damaged {
                    by: Cause::Unit(by) | Cause::Boarders(Some(by)),
                    armour,
                    hull,
                },
            ) => {
                if let (Some(ship), Ok(boxes @ 1..)) =
                    (responsible_ship(battle, by), u64::try_from(armour + hull))
                {
                    *history
                        .damage
                        .entry(victim)
                        .or_default()
                        .entry(ship)
                        .or_default() += boxes;
                }
            }
            (Some(attacker), EventKind::Attack(attack)) if options.fog == Fog::Sensors => {
                for (observer, seen) in [(attacker, attack.target), (attack.target, attacker)] {
                    let side = battle.unit(observer).and_then(|unit| unit.side.clone());
                    sightings.extend(side.map(|side| (side, seen)));
                }
            }
            _ => {}
        }
    }
    if options.fog == Fog::Sensors {
        let is_sighted = |side: &_, id| {
            history
                .sighted
                .get(side)
                .is_some_and(|ids| ids.contains(&id))
        };
        sightings.extend(sensors::in_passive_range(battle, options, |side, unit| {
            !is_sighted(side, unit.id)
        }));
    }
    for (side, id) in sightings {
        history.sighted.entry(side).or_default().insert(id);
    }
    // A squadron that has landed is forgotten.
    for (side, ids) in &mut history.sighted {
        ids.retain(|&id| sensors::learnt(battle, side, id).is_some());
    }
    battle.history = history;
}

/// The unit itself, or the ship that launched it. None for terrain.
fn responsible_ship(battle: &Battle, id: UnitId) -> Option<UnitId> {
    let mut line = std::iter::successors(battle.unit(id), |unit| battle.unit(unit.parent?)).take(3);
    line.find(|unit| unit.ship().is_some()).map(|unit| unit.id)
}
