//! Reflex fields (Continuum 7.25), which may throw damage back at the attacker.

use super::hits::PendingHit;
use crate::model::{AttackKind, AttackResult, Cause, Test, UnitId, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::damage::Damage;
use crate::rules::turn::fighters::losses::shoot_down;
use crate::rules::turn::state::Turn;
use std::collections::BTreeMap;

/// Rolls once for all that each attacker has done to each ship whose field is up.
pub fn reflect_hits(turn: &mut Turn) {
    let mut volleys: BTreeMap<(UnitIndex, UnitId), Vec<PendingHit>> = BTreeMap::new();
    for hit in std::mem::take(&mut turn.hits.pending) {
        let is_up = |&target: &UnitIndex| {
            turn.ship(target)
                .is_some_and(|ship| ship.state.this_turn.reflex)
                && turn.has(target, Ability::Reflex)
        };
        match (turn.find(hit.target).filter(is_up), hit.by) {
            (Some(target), Cause::Unit(by))
                if hit.can_be_reflected && hit.effect.damage.total() > 0 =>
            {
                volleys.entry((target, by)).or_default().push(hit)
            }
            _ => turn.hits.pending.push(hit),
        }
    }
    for ((target, by), hits) in volleys {
        let total: i64 = hits.iter().map(|hit| hit.effect.damage.total()).sum();
        let mut stream = turn.stream(target, "reflex");
        let die = stream.d6();
        turn.log_roll(target, Test::Reflex(by), stream.clone(), die > 1);
        let half = total - total / 2;
        match (die, turn.find(by)) {
            (1, _) => turn.hits.pending.extend(hits),
            (2, _) => turn.queue_damage(target, Cause::Unit(by), Damage::plain(half)),
            (5.., Some(group)) if turn.squadron(group).is_some() => {
                let scorers: u32 = hits.iter().map(|hit| hit.scorers).sum();
                let kills = scorers.min(turn.squadron(group).map_or(0, |it| it.fighters));
                let mut record = turn.attack_record(
                    AttackKind::PointDefence,
                    target,
                    group,
                    stream,
                    AttackResult::Kills(kills),
                );
                record.system = turn
                    .ship(target)
                    .and_then(|ship| turn.book.catalogue.able(ship, Ability::Reflex).next());
                turn.log_attack(target, record);
                shoot_down(turn, group, kills);
            }
            (5.., Some(firer)) => turn.queue_damage(
                firer,
                Cause::Unit(turn.unit(target).id),
                Damage::plain(if die == 5 { half } else { total }),
            ),
            _ => {}
        }
    }
}
