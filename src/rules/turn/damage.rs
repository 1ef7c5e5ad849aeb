//! Making damage count: boxes and lost systems.

use super::Turn;
use super::thresholds::Losses;
use super::thresholds::Unchecked;
use crate::model::{
    Cause, Condition, Core, EventKind, Ship, Status, System, SystemIndex, SystemKind, Test, UnitId,
    UnitIndex,
};
use crate::rulebook::{Ability, Catalogue};
use crate::rules::capacitor;
use crate::rules::damage::Damage;
use crate::rules::shot::Effect;

/// A hit that has been rolled.
pub(super) struct PendingHit {
    pub target: UnitId,
    pub by: Cause,
    pub effect: Effect,
    /// The system that a needle goes for. Without one it picks its own.
    pub aim: Option<String>,
    /// Each of these tests one system.
    pub emp_hits: u32,
    /// It is from a weapon that standard screens weaken.
    pub can_be_reflected: bool,
}

impl Turn<'_> {
    /// For damage that is no attack, such as a collision.
    pub(super) fn queue_damage(&mut self, target: UnitIndex, by: Cause, damage: Damage) {
        self.pending_hits.push(PendingHit {
            target: self.unit(target).id,
            by,
            effect: Effect {
                damage,
                ..Effect::default()
            },
            aim: None,
            emp_hits: 0,
            can_be_reflected: false,
        });
    }

    /// Applies every hit rolled so far. Each ship hit then has one threshold check at the most.
    pub(super) fn apply_hits(&mut self) {
        // A check can blow up a capacitor, which is a new hit.
        while !self.pending_hits.is_empty() || !self.unchecked.is_empty() {
            self.mark_hits();
            for (index, unchecked) in std::mem::take(&mut self.unchecked) {
                self.check_losses(index, unchecked);
            }
        }
    }

    /// Crosses off the boxes of every hit rolled so far, and leaves the checks for later.
    pub(super) fn mark_hits(&mut self) {
        self.reflect_hits();
        for pending in std::mem::take(&mut self.pending_hits) {
            let Some(index) = self.battle.index(pending.target) else {
                continue;
            };
            let unit = &self.battle.units[index];
            let Some(ship) = unit.ship().filter(|_| !unit.status.is_gone()) else {
                continue;
            };
            match &ship.hull {
                _ if ship.decoy => self.remove(index, Status::Spent),
                Some(hull) => {
                    let unchecked = self
                        .unchecked
                        .entry(index)
                        .or_insert_with(|| Unchecked::new(hull.rows_lost()));
                    unchecked.add(&pending);
                    self.apply_hit(index, &pending);
                }
                None => {}
            }
        }
    }

    fn apply_hit(&mut self, index: UnitIndex, pending: &PendingHit) {
        let (number, catalogue) = (self.number, &self.book.catalogue);
        let Some(ship) = self.ship_mut(index) else {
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
            self.log(
                index,
                EventKind::Damaged {
                    by: pending.by,
                    armour,
                    hull,
                },
            );
        }
        if until.is_some() {
            self.log(index, EventKind::Adrift { until });
        }
        if let Some(system) = aimed_at {
            self.hit_system(index, system, Condition::Wrecked);
        }
        if let Some(needs) = emp {
            self.threshold(index, None, needs, Losses::default());
        }
    }

    /// One hit on a system, which a main drive or a cloaking field survives at half strength.
    pub(super) fn hit_system(&mut self, index: UnitIndex, system: SystemIndex, loss: Condition) {
        let catalogue = &self.book.catalogue;
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let hit = &ship.systems[system];
        let is_drive = hit.kind == SystemKind::Drive;

        let condition = match hit.condition {
            Condition::Working if has_two_boxes(ship, hit, catalogue) => Condition::Halved,
            _ if catalogue.is_able(hit, Ability::Unrepairable) => Condition::Wrecked,
            _ => loss,
        };
        ship.state.drive_needled |= is_drive && loss == Condition::Wrecked;
        self.lose_system(index, system, condition);
    }

    pub(super) fn lose_system(
        &mut self,
        index: UnitIndex,
        system: SystemIndex,
        condition: Condition,
    ) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        ship.systems[system].condition = condition;
        let kind = ship.systems[system].kind;
        if kind == SystemKind::Jump {
            ship.state.jumping_since = None;
            if let Some(store) = capacitor::own(ship, system) {
                capacitor::add(ship, store, i64::MIN);
            }
        }
        let halved = condition == Condition::Halved;
        self.log(index, EventKind::SystemHit { system, halved });
        for group in self.in_bay(index, system) {
            self.remove(group, Status::Destroyed);
        }
        if let SystemKind::Core(core @ (Core::Bridge | Core::LifeSupport)) = kind {
            self.lose_core(index, core);
        }
        if self.is_able(index, system, Ability::Wave) {
            let charge = self.ship_mut(index).map_or(0, |ship| {
                std::mem::take(&mut ship.systems[system].details.stock)
            });
            self.queue_damage(index, Cause::Itself, Damage::past_armour(charge.into()));
        }
        if self.is_able(index, system, Ability::Flaw) {
            self.destroy(index);
        }
    }

    pub(super) fn is_able(&self, index: UnitIndex, system: SystemIndex, ability: Ability) -> bool {
        self.unit(index)
            .ship()
            .is_some_and(|ship| self.book.catalogue.is_able(&ship.systems[system], ability))
    }

    fn lose_core(&mut self, index: UnitIndex, core: Core) {
        let mut stream = self.stream_for(self.unit(index).id, "core", core as usize + 1);
        let (turns, number) = (u32::from(stream.d6()), self.number);
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        if core == Core::LifeSupport {
            ship.state.air_until = Some(number + turns);
            return self.log_roll(index, Test::LifeSupport, stream, false);
        }
        let until = (turns < 6).then_some(number + turns - 1);
        ship.state.bridge_out_until = until.or(Some(u32::MAX));
        self.log_roll(index, Test::Bridge, stream, false);
        self.log(index, EventKind::Adrift { until });
    }

    pub(super) fn restore_system(
        &mut self,
        index: UnitIndex,
        system: SystemIndex,
        condition: Condition,
    ) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let system = &mut ship.systems[system];
        (system.condition, system.spent) = (condition, false);
        match system.kind {
            SystemKind::Core(Core::Bridge) => ship.state.bridge_out_until = None,
            SystemKind::Core(Core::LifeSupport) => ship.state.air_until = None,
            SystemKind::Drive => ship.state.drive_needled = false,
            _ => {}
        }
    }
}

pub(super) fn has_two_boxes(ship: &Ship, system: &System, catalogue: &Catalogue) -> bool {
    (system.kind == SystemKind::Drive && ship.thrust_rating > Some(1))
        || catalogue.is_able(system, Ability::CloakField)
}

/// The system named; else, as the gunner cannot see the record, the drive or a fire control.
pub(super) fn needle_target(
    ship: &Ship,
    aim: Option<&str>,
    catalogue: &Catalogue,
) -> Option<SystemIndex> {
    // A list is for EMP hits, and a needle takes the first on it.
    let aim = aim
        .and_then(|aim| aim.split(", ").next())
        .unwrap_or_default();
    let (named, described) = (ship.systems_named(aim), ship.systems_described(aim));
    let exposed = ship.working().filter(|(_, system)| {
        let is_hidden = [
            Ability::BuiltIn,
            Ability::Marines,
            Ability::SuicideCharge,
            Ability::Flaw,
        ]
        .into_iter()
        .any(|ability| catalogue.is_able(system, ability));
        let is_party =
            system.kind == SystemKind::DamageControl && catalogue.knows(Ability::Marines);
        !is_hidden && !is_party && !matches!(system.kind, SystemKind::Core(_))
    });
    let preference = |&(index, system): &(SystemIndex, &System)| {
        (
            !named.contains(&index),
            !described.contains(&index),
            system.kind != SystemKind::Drive,
            system.kind != SystemKind::FireControl,
        )
    };
    exposed.min_by_key(preference).map(|(index, _)| index)
}
