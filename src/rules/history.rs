//! Adding a turn to a battle's history.

use super::sensors;
use crate::model::{
    Battle, Body, Boxes, Cause, Event, EventKind, Insight, LogEntry, Logged, ScannedDamage, UnitId,
};
use crate::rulebook::{Fog, Options};
use std::collections::BTreeMap;

/// `battle` is as the `events` left it, with its turn counted, and the history from before them.
pub fn add_to_history(battle: &mut Battle, events: &[Event], options: &Options) {
    let mut history = std::mem::take(&mut battle.history);
    let mut sightings = Vec::new();
    add_to_logs(&mut history.logs, battle, events);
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

fn add_to_logs(logs: &mut BTreeMap<UnitId, Vec<LogEntry>>, battle: &Battle, events: &[Event]) {
    let turn = battle.turn + u32::from(battle.half_played.is_some());
    for event in events {
        let what = match event.what {
            EventKind::Threshold { row: Some(row), .. } => Logged::Threshold(row),
            EventKind::Damaged { by, armour, hull } if armour + hull != 0 => {
                let source = match by {
                    Cause::Unit(id) => battle.unit(id),
                    _ => None,
                };
                match source.filter(|it| it.is_ordnance() || matches!(it.body, Body::Mine { .. })) {
                    Some(ordnance) => Logged::Ordnance(ordnance.name.clone(), armour + hull),
                    None => Logged::Damage(by, armour + hull),
                }
            }
            _ => continue,
        };
        let Some(id) = event.unit else { continue };
        let log = logs.entry(id).or_default();
        let mut this_turn = log.iter_mut().rev().take_while(|entry| entry.turn == turn);
        if !this_turn.any(|entry| add_up(&mut entry.what, &what)) {
            log.push(LogEntry { turn, what });
        }
    }
}

/// Adds `more` to an entry for the same cause. False if it is another's.
fn add_up(entry: &mut Logged, more: &Logged) -> bool {
    let (sum, points) = match (entry, more) {
        (Logged::Damage(by, sum), Logged::Damage(also, points)) if by == also => (sum, *points),
        (Logged::Ordnance(by, sum), Logged::Ordnance(also, points)) if by == also => (sum, *points),
        _ => return false,
    };
    let is_alike = (*sum < 0) == (points < 0);
    *sum += if is_alike { points } else { 0 };
    is_alike
}

/// Keeps the damage of each ship that a side now sees by a scan, which shows it for one turn only.
pub(super) fn note_scans(battle: &mut Battle) {
    let turn = battle.turn + u32::from(battle.half_played.is_some());
    let mut scans = std::mem::take(&mut battle.history.scans);
    for (side, intel) in &battle.intel {
        let scanned = |(&id, &insight): (&UnitId, &Insight)| {
            let ship = battle
                .unit(id)
                .filter(|_| insight == Insight::Damage)?
                .ship()?;
            let hull = ship.hull.as_ref()?;
            let broken = ship.indexed().filter(|(_, system)| system.is_broken());
            let damage = ScannedDamage {
                turn,
                hull: Boxes {
                    max: hull.max(),
                    left: hull.left(),
                },
                armour: ship.armour.left(),
                broken: broken.map(|(at, _)| ship.label(at)).collect(),
            };
            Some((id, damage))
        };
        for (id, damage) in intel.iter().filter_map(scanned) {
            scans.entry(side.clone()).or_default().insert(id, damage);
        }
    }
    battle.history.scans = scans;
}
