//! Damage to armour and hull (Continuum 4.8 and 4.9).

use super::hits::{PendingHit, Unchecked};
use super::reflex_fields::reflect_hits;
use super::systems::{hit_system, needle_target};
use super::thresholds::{Losses, check_losses, threshold};
use crate::model::{Condition, EventKind, Status, UnitIndex};
use crate::rules::shot_roll::Effect;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

/// Applies every hit rolled so far. Each ship hit then has one threshold check at the most.
pub fn apply_hits(turn: &mut Turn) {
    // A check can blow up a capacitor, which is a new hit.
    while !turn.hits.pending.is_empty() || !turn.hits.unchecked.is_empty() {
        mark_hits(turn);
        for (index, unchecked) in std::mem::take(&mut turn.hits.unchecked) {
            check_losses(turn, index, unchecked);
        }
    }
}

/// Crosses off the boxes of every hit rolled so far, and leaves the checks for later.
pub fn mark_hits(turn: &mut Turn) {
    reflect_hits(turn);
    for pending in std::mem::take(&mut turn.hits.pending) {
        let Some(index) = turn.battle.index(pending.target) else {
            continue;
        };
        let unit = &turn.battle.units[index];
        let Some(ship) = unit.ship().filter(|_| !unit.status.is_gone()) else {
            continue;
        };
        match &ship.hull {
            _ if ship.decoy => remove(turn, index, Status::Spent),
            Some(hull) => {
                let unchecked = turn
                    .hits
                    .unchecked
                    .entry(index)
                    .or_insert_with(|| Unchecked::new(hull.rows_lost()));
                unchecked.add(&pending);
                apply_hit(turn, index, &pending);
            }
            None => {}
        }
    }
}

fn apply_hit(turn: &mut Turn, index: UnitIndex, pending: &PendingHit) {
    let (number, catalogue) = (turn.number, &turn.book.catalogue);
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    let Effect {
        damage,
        needle,
        emp,
        stun,
        modifiers,
    } = pending.effect;
    let (armour, hull) = damage.cross_off(ship);
    let next = &mut ship.state.next_modifiers;
    next.to_hit = next.to_hit.saturating_add(modifiers.to_hit);
    next.screens = next.screens.saturating_add(modifiers.screens);
    let until = (stun > 0).then_some(number + stun);
    ship.state.stunned_until = ship.state.stunned_until.max(until);
    let aimed_at = needle
        .then(|| needle_target(ship, pending.aim.as_deref(), catalogue))
        .flatten();
    if (armour, hull) != (0, 0) {
        turn.log(
            index,
            EventKind::Damaged {
                by: pending.by,
                armour,
                hull,
            },
        );
    }
    if until.is_some() {
        turn.log(index, EventKind::Adrift { until });
    }
    if let Some(system) = aimed_at {
        hit_system(turn, index, system, Condition::Wrecked);
    }
    if let Some(needs) = emp {
        threshold(turn, index, None, needs, Losses::default());
    }
}
