//! Making damage count: boxes, threshold checks and lost systems.

use super::Turn;
use crate::model::words::words;
use crate::model::{
    Cause, Condition, Core, EventKind, Ruleset, Ship, Status, System, SystemKind, SystemRoll, Test,
    UnitId,
};
use crate::rules::capacitor;
use crate::rules::shot::{Damage, Effect};
use std::collections::BTreeMap;

/// A hit that has been rolled.
pub(super) struct PendingHit {
    pub target: UnitId,
    pub by: Cause,
    pub effect: Effect,
    /// The system that a needle goes for. Without one it picks its own.
    pub aim: Option<String>,
    /// An EMP warhead loses every system on this roll.
    pub pulse: Option<u8>,
}

impl PendingHit {
    pub fn new(target: UnitId, by: Cause, damage: Damage) -> Self {
        Self {
            target,
            by,
            effect: Effect {
                damage,
                ..Effect::default()
            },
            aim: None,
            pulse: None,
        }
    }
}

impl Turn<'_> {
    pub(super) fn queue_damage(&mut self, target: usize, by: Cause, damage: Damage) {
        self.pending_hits
            .push(PendingHit::new(self.unit(target).id, by, damage));
    }

    /// Lands every blow rolled so far. Each ship hit then has one threshold check at the most.
    pub(super) fn apply_hits(&mut self) {
        // A check can blow up a capacitor, which deals a new blow.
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

    fn apply_hit(&mut self, index: usize, pending: &PendingHit) {
        let number = self.number;
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let Effect {
            damage,
            needle,
            stun,
            modifiers,
        } = pending.effect;
        let (armour, hull) = cross_off(ship, damage);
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
        if let Some(needs) = pending.pulse {
            self.threshold(index, None, needs);
        }
    }

    fn check_losses(&mut self, index: usize, rows_before: u32) {
        let Some(hull) = self.unit(index).ship().and_then(|ship| ship.hull.as_ref()) else {
            return;
        };
        let row = hull.rows_lost();
        if hull.left() == 0 {
            self.remove(index, Status::Destroyed);
        } else if row > rows_before {
            let for_the_row = 7 - row.min(3);
            let extra_rows = row - rows_before - 1;
            self.threshold(
                index,
                Some(row),
                for_the_row.saturating_sub(extra_rows).max(1) as u8,
            );
        }
    }

    fn threshold(&mut self, index: usize, row: Option<u32>, needs: u8) {
        let Some(ship) = self.unit(index).ship() else {
            return;
        };
        let at_risk = ship
            .working()
            .filter(|(_, system)| self.is_rolled_for(system));
        let at_risk: Vec<(usize, bool)> = at_risk
            .map(|(at, system)| (at, matches!(system.kind, SystemKind::Core(_))))
            .collect();
        let roll = |(system, is_core): (usize, bool)| {
            let die = self.stream(index, "threshold", system).d6();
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
            SystemKind::DamageControl => self.ruleset() == Ruleset::Ft2,
            SystemKind::Core(_) => self.book.options.core_systems,
            _ => !system.spent,
        }
    }

    /// A `volatile` weapon's failed roll falls on its capacitor. True if the weapon survives.
    fn absorb_in_capacitor(&mut self, index: usize, weapon: usize) -> bool {
        let mount = self.mount(index, weapon).filter(|mount| mount.row.volatile);
        let Some(store) = mount.and_then(|mount| capacitor::own(mount.ship, weapon)) else {
            return false;
        };
        let mut stream = self.stream(index, "capacitor", weapon);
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
    fn hit_system(&mut self, index: usize, system: usize, loss: Condition) {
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

    pub(super) fn lose_system(&mut self, index: usize, system: usize, condition: Condition) {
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

    fn lose_core(&mut self, index: usize, core: Core) {
        let mut stream = self.stream(index, "core", core as usize + 1);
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

    pub(super) fn restore_system(&mut self, index: usize, system: usize, condition: Condition) {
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

/// Crosses off boxes, and gives how many armour and hull boxes went. Mending starts with the hull.
fn cross_off(ship: &mut Ship, damage: Damage) -> (i64, i64) {
    let Some(hull) = &mut ship.hull else {
        return (0, 0);
    };
    let take = |left: i64, max: u32, points: i64| left.saturating_sub(points).clamp(0, max.into());
    let (armour_before, hull_before) = (i64::from(ship.armour.left), i64::from(hull.left()));
    let mut armour = take(armour_before, ship.armour.max, damage.armour);
    let on_hull = if damage.plain >= 0 {
        (damage.plain - armour).max(0)
    } else {
        damage.plain.max(-i64::from(hull.damage))
    };
    armour = take(armour, ship.armour.max, damage.plain - on_hull);
    let left = take(hull_before, hull.max(), on_hull.saturating_add(damage.hull));
    ship.armour.left = armour as u32;
    hull.damage = hull.max() - left as u32;
    (armour_before - armour, hull_before - left)
}

/// The system named; else, as the gunner cannot see the record, the drive or a fire control.
fn needle_target(ship: &Ship, aim: Option<&str>) -> Option<usize> {
    let exposed = || {
        ship.working()
            .filter(|(_, system)| !matches!(system.kind, SystemKind::Core(_)))
    };
    let named = aim.map(|aim| ship.systems_named(aim)).unwrap_or_default();
    let aim = words(aim.unwrap_or_default());
    let is_called = |system: &System| {
        let name = words(&system.name);
        let is_drive = system.kind == SystemKind::Drive;
        let fits = |word: &String| {
            name.contains(word) || (is_drive && ["main", "drive"].contains(&word.as_str()))
        };
        !aim.is_empty() && aim.iter().all(fits)
    };
    let preference = |&(index, system): &(usize, &System)| {
        let kind = system.kind;
        (
            !named.contains(&index),
            !is_called(system),
            kind != SystemKind::Drive,
            kind != SystemKind::FireControl,
        )
    };
    exposed().min_by_key(preference).map(|(index, _)| index)
}
