//! Reflex fields, which may throw damage back at the attacker.

use super::Turn;
use super::damage::PendingHit;
use crate::model::{Cause, Test, UnitId, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::damage::Damage;
use std::collections::BTreeMap;

impl Turn<'_> {
    /// Rolls once for all that each attacker has done to each ship whose field is up.
    pub(super) fn reflect_hits(&mut self) {
        let mut volleys: BTreeMap<(UnitIndex, UnitId), Vec<PendingHit>> = BTreeMap::new();
        for hit in std::mem::take(&mut self.pending_hits) {
            let is_up = |&target: &UnitIndex| {
                self.ship(target)
                    .is_some_and(|ship| ship.state.special.reflex)
                    && self.has(target, Ability::Reflex)
            };
            match (self.find(hit.target).filter(is_up), hit.by) {
                (Some(target), Cause::Unit(by))
                    if hit.can_be_reflected && hit.effect.damage.total() > 0 =>
                {
                    volleys.entry((target, by)).or_default().push(hit)
                }
                _ => self.pending_hits.push(hit),
            }
        }
        for ((target, by), hits) in volleys {
            let total: i64 = hits.iter().map(|hit| hit.effect.damage.total()).sum();
            let mut stream = self.stream(target, "reflex");
            let die = stream.d6();
            self.log_roll(target, Test::Reflex(by), stream, die > 1);
            let half = total - total / 2;
            match (die, self.find(by)) {
                (1, _) => self.pending_hits.extend(hits),
                (2, _) => self.queue_damage(target, Cause::Unit(by), Damage::plain(half)),
                (5.., Some(group)) if self.squadron(group).is_some() => {
                    self.shoot_down(group, total as u32)
                }
                (5.., Some(firer)) => self.queue_damage(
                    firer,
                    Cause::Unit(self.unit(target).id),
                    Damage::plain(if die == 5 { half } else { total }),
                ),
                _ => {}
            }
        }
    }
}
