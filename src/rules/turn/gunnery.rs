//! Rolling the shots that a ship has declared.

use super::Turn;
use super::damage::PendingHit;
use super::declare::Declared;
use crate::model::{AttackKind, AttackResult, Cause, EventKind, Fault, FormulaError, Test};
use crate::rules::capacitor;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::nearby::Nearby;
use crate::rules::shot::{self, Damage, Mount, Recoil, Shot};
use std::collections::BTreeMap;

/// Everything that one pull of the trigger does.
struct GunResult {
    shot: Shot,
    recoil: Recoil,
    /// How many more ships a hit catches, and how near to the target.
    blast: (usize, f64),
}

impl Turn<'_> {
    pub(super) fn fire_guns(&mut self, index: usize, declared: Vec<Declared>, ships: &Nearby) {
        let mut locks = BTreeMap::new();
        for shot in declared {
            if *locks
                .entry(shot.target)
                .or_insert_with(|| self.sees_through_dust(index, shot.target))
            {
                self.fire_gun(index, &shot, ships);
            } else {
                self.log_silence(index, &shot, Fault::LostInDust);
            }
        }
    }

    fn log_silence(&mut self, index: usize, shot: &Declared, fault: Fault) {
        let target = Some(self.unit(shot.target).id);
        self.log(
            index,
            EventKind::Silent {
                system: shot.system,
                target,
                fault,
            },
        );
    }

    fn is_dusty(&self, index: usize, target: usize) -> bool {
        self.obstacles
            .dust_between(self.unit(index).position(), self.unit(target).position())
    }

    fn sees_through_dust(&mut self, index: usize, target: usize) -> bool {
        if !self.is_dusty(index, target) {
            return true;
        }
        let mut stream = self.stream(index, "dust", 0);
        let passed = stream.d6() >= 4;
        self.log_roll(index, Test::DustLock(self.unit(target).id), stream, passed);
        passed
    }

    fn scope_for<'s>(&'s self, mount: Mount<'s>, index: usize, target: usize) -> Scope<'s> {
        let extra = u32::from(self.is_dusty(index, target)) + self.interceptors(target, index);
        mount.scope(self.unit(target), self.screens(target, extra))
    }

    fn fire_gun(&mut self, index: usize, declared: &Declared, ships: &Nearby) {
        let &Declared { system, target, .. } = declared;
        let (mut stream, mut side_stream) = (
            self.stream(index, "fire", system),
            self.stream(index, "recoil", system),
        );
        let Some(mount) = self.mount(index, system) else {
            return;
        };
        let scope = self.scope_for(mount, index, target);
        let charge = scope.keyword(&mount.row.charge, &mut side_stream);
        // An earlier shot may have drained a capacitor that two weapons share.
        if let Ok(Some(change)) = charge
            && let Err(fault) = capacitor::check_draw(change, scope.charge)
        {
            return self.log_silence(index, declared, fault);
        }
        let worked = charge.and_then(|_| gun_result(mount, scope, &mut stream, &mut side_stream));
        let (once, custom) = (mount.row.once, mount.row.custom);
        let result = match &worked {
            Err(error) => AttackResult::Unworkable {
                row: mount.row.name.clone(),
                error: *error,
            },
            Ok(GunResult { shot, .. })
                if custom && (shot.effect.is_some() || shot.needs.is_none()) =>
            {
                AttackResult::Custom
            }
            Ok(GunResult { shot, .. }) => result_of(shot),
        };
        let mut attack = self.attack(AttackKind::Gun, index, target, stream, result);
        (attack.system, attack.arc) = (Some(system), Some(declared.arc));
        attack.screens = screens_met(mount, &scope);
        attack.needs = worked
            .as_ref()
            .ok()
            .and_then(|gun_result| gun_result.shot.needs);
        self.log_attack(index, attack);
        self.fired.insert((self.unit(index).id, system));
        if let Ok(GunResult {
            shot,
            recoil,
            blast,
        }) = worked
        {
            if shot.effect.is_some() && !custom {
                self.deal(index, target, shot, declared);
                self.blast(index, declared, blast, ships);
            }
            self.recoil(index, recoil);
        }
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        ship.systems[system].spent = once;
        if let (Ok(Some(change)), Some(store)) = (charge, capacitor::feeding(ship, system)) {
            capacitor::add(ship, store, change);
        }
    }

    fn deal(&mut self, index: usize, target: usize, shot: Shot, declared: &Declared) {
        let (target, by) = (self.unit(target).id, Cause::Unit(self.unit(index).id));
        self.pending_hits
            .extend(shot.effect.map(|effect| PendingHit {
                effect,
                aim: declared.aim.clone(),
                ..PendingHit::new(target, by, Damage::default())
            }));
    }

    /// A blast catches the ships nearest the target, friend or foe, and rolls afresh for each.
    fn blast(
        &mut self,
        index: usize,
        declared: &Declared,
        (most, radius): (usize, f64),
        ships: &Nearby,
    ) {
        if most == 0 {
            return;
        }
        let &Declared { system, target, .. } = declared;
        let is_caught = |other| other != index && other != target && self.unit(other).is_active();
        for other in ships
            .within(radius, self.unit(target).position(), is_caught)
            .into_iter()
            .take(most)
        {
            let mut stream = self.stream(index, "blast", system);
            let Some(mount) = self.mount(index, system) else {
                return;
            };
            let scope = Scope {
                range: self.range(index, target),
                ..self.scope_for(mount, index, other)
            };
            let row = crate::model::Weapon {
                hit: None,
                ..mount.row.clone()
            };
            let shot = shot::fire(&row, scope, &mut stream);
            let result = shot.as_ref().map_or_else(
                |&error| AttackResult::Unworkable {
                    row: row.name,
                    error,
                },
                result_of,
            );
            let mut attack = self.attack(AttackKind::Blast, index, other, stream, result);
            (attack.system, attack.screens) = (Some(system), screens_met(mount, &scope));
            self.log_attack(index, attack);
            if let Ok(shot) = shot {
                self.deal(index, other, shot, declared);
            }
        }
    }

    fn recoil(&mut self, index: usize, recoil: Recoil) {
        if recoil.damage != Damage::default() {
            self.queue_damage(index, Cause::Itself, recoil.damage);
        }
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        for (name, change) in recoil.stats {
            let stat = ship.stats.entry(name).or_default();
            *stat = stat.saturating_add(change);
        }
    }
}

fn gun_result(
    mount: Mount,
    scope: Scope,
    stream: &mut DiceStream,
    side_stream: &mut DiceStream,
) -> Result<GunResult, FormulaError> {
    let row = mount.row;
    let shot = shot::fire(row, scope, stream)?;
    let (ships, radius) = (
        scope.keyword(&row.aoe, side_stream)?,
        scope.keyword(&row.blast, side_stream)?,
    );
    let others = match (ships, radius) {
        (Some(ships), _) => usize::try_from(ships.saturating_sub(1)).unwrap_or(0),
        (None, Some(_)) => usize::MAX,
        (None, None) => 0,
    };
    Ok(GunResult {
        shot,
        recoil: shot::recoil(row, &scope, side_stream)?,
        blast: (
            others,
            radius.map_or(crate::rules::STRIKE_RANGE, |radius| radius as f64),
        ),
    })
}

fn screens_met(mount: Mount, scope: &Scope) -> u32 {
    if mount.row.is_screened() {
        scope.beam_dice.screens
    } else {
        0
    }
}

fn result_of(shot: &Shot) -> AttackResult {
    shot.effect.as_ref().map_or(AttackResult::Miss, |effect| {
        AttackResult::Hit(effect.damage.total())
    })
}
