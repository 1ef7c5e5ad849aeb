//! Making damage count: boxes, threshold checks and lost systems.

use super::Turn;
use crate::model::{
    Cause, Condition, Core, EventKind, Ship, Status, System, SystemIndex, SystemKind, SystemRoll,
    Test, UnitId, UnitIndex,
};
use crate::rulebook::Crew;
use crate::rules::capacitor;
use crate::rules::damage::Damage;
use crate::rules::shot::Effect;
use std::collections::BTreeMap;

/// A hit that has been rolled.
pub(super) struct PendingHit {
    pub target: UnitId,
    pub by: Cause,
    pub effect: Effect,
    /// The system that a needle goes for. Without one it picks its own.
    pub aim: Option<String>,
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
        });
    }

    /// Applies every hit rolled so far. Each ship hit then has one threshold check at the most.
    pub(super) fn apply_hits(&mut self) {
        // A check can blow up a capacitor, which is a new hit.
        while !self.pending_hits.is_empty() {
            let mut rows_before = BTreeMap::new();
            for pending in std::mem::take(&mut self.pending_hits) {
                let Some(index) = self.battle.index(pending.target) else {
                    continue;
                };
                let unit = self.unit(index);
                let Some(ship) = unit.ship().filter(|_| !unit.status.is_gone()) else {
                    continue;
                };
                match &ship.hull {
                    _ if ship.decoy => self.remove(index, Status::Spent),
                    Some(hull) => {
                        rows_before.entry(index).or_insert(hull.rows_lost());
                        self.apply_hit(index, &pending);
                    }
                    None => {}
                }
            }
            for (index, before) in rows_before {
                self.check_losses(index, before);
            }
        }
    }

    fn apply_hit(&mut self, index: UnitIndex, pending: &PendingHit) {
        let number = self.number;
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
            .then(|| needle_target(ship, pending.aim.as_deref()))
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
            self.threshold(index, None, needs);
        }
    }

    fn check_losses(&mut self, index: UnitIndex, rows_before: u32) {
        let Some(hull) = self.unit(index).ship().and_then(|ship| ship.hull.as_ref()) else {
            return;
        };
        let row = hull.rows_lost();
        if hull.left() == 0 {
            self.remove(index, Status::Destroyed);
        } else if row > rows_before {
            let for_the_row = (self.edition().threshold)(row);
            let extra_rows = row - rows_before - 1;
            self.threshold(
                index,
                Some(row),
                for_the_row.saturating_sub(extra_rows).max(1) as u8,
            );
        }
    }

    fn threshold(&mut self, index: UnitIndex, row: Option<u32>, needs: u8) {
        let Some(ship) = self.unit(index).ship() else {
            return;
        };
        let at_risk = ship
            .working()
            .filter(|(_, system)| self.is_rolled_for(system));
        let at_risk: Vec<(SystemIndex, bool)> = at_risk
            .map(|(at, system)| (at, matches!(system.kind, SystemKind::Core(_))))
            .collect();
        let roll = |(system, is_core): (SystemIndex, bool)| {
            let die = self.system_stream(index, "threshold", system).d6();
            let lost = die >= needs + u8::from(is_core);
            SystemRoll { system, die, lost }
        };
        let rolls: Vec<SystemRoll> = at_risk.into_iter().map(roll).collect();
        self.log(
            index,
            EventKind::Threshold {
                row,
                needs,
                rolls: rolls.clone(),
            },
        );
        for SystemRoll { system, .. } in rolls.into_iter().filter(|roll| roll.lost) {
            if !self.absorb_in_capacitor(index, system) {
                self.hit_system(index, system, Condition::Destroyed);
            }
        }
    }

    fn is_rolled_for(&self, system: &System) -> bool {
        match system.kind {
            SystemKind::Capacitor { .. } => false,
            SystemKind::DamageControl => matches!(self.edition().crew, Crew::Systems(_)),
            SystemKind::Core(_) => self.book.options.core_systems,
            _ => !system.spent,
        }
    }

    /// A `volatile` weapon's failed roll falls on its capacitor. True if the weapon survives.
    fn absorb_in_capacitor(&mut self, index: UnitIndex, weapon: SystemIndex) -> bool {
        let mount = self
            .mount(index, weapon)
            .filter(|mount| mount.row.weapon.volatile);
        let Some(store) = mount.and_then(|mount| capacitor::own(mount.ship, weapon)) else {
            return false;
        };
        let mut stream = self.system_stream(index, "capacitor", weapon);
        let die = stream.d6();
        let Some(ship) = self.ship_mut(index) else {
            return false;
        };
        let charge = capacitor::charge(ship, store);
        capacitor::add(ship, store, i64::MIN);
        let System {
            kind, condition, ..
        } = &mut ship.systems[store];
        let survives = die < 3 || (die < 6 && *condition == Condition::Working);
        if let (SystemKind::Capacitor { capacity, .. }, 3..=5, true) = (kind, die, survives) {
            *capacity /= 2;
            *condition = Condition::Halved;
        }
        self.log_roll(index, Test::Capacitor, stream, survives);
        if die == 6 {
            self.queue_damage(index, Cause::Itself, Damage::past_armour(charge.into()));
        }
        survives
    }

    /// One hit on a system, which a main drive survives at half thrust.
    fn hit_system(&mut self, index: UnitIndex, system: SystemIndex, loss: Condition) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let hit = &ship.systems[system];
        let is_drive = hit.kind == SystemKind::Drive;
        let halves =
            is_drive && hit.condition == Condition::Working && ship.thrust_rating > Some(1);
        ship.state.drive_needled |= is_drive && loss == Condition::Wrecked;
        self.lose_system(index, system, if halves { Condition::Halved } else { loss });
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
        match kind {
            SystemKind::Bay => {
                for group in self.aboard(index) {
                    if self
                        .unit(group)
                        .squadron()
                        .is_some_and(|group| group.bay == Some(system))
                    {
                        self.remove(group, Status::Destroyed);
                    }
                }
            }
            SystemKind::Core(core @ (Core::Bridge | Core::LifeSupport)) => {
                self.lose_core(index, core)
            }
            _ => {}
        }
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

/// The system named; else, as the gunner cannot see the record, the drive or a fire control.
fn needle_target(ship: &Ship, aim: Option<&str>) -> Option<SystemIndex> {
    let aim = aim.unwrap_or_default();
    let (named, described) = (ship.systems_named(aim), ship.systems_described(aim));
    let exposed = ship
        .working()
        .filter(|(_, system)| !matches!(system.kind, SystemKind::Core(_)));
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
