//! Rolling the shots that a ship has declared.

use super::Turn;
use super::attack::AttackPlan;
use super::declare::Declared;
use crate::model::{AttackKind, Cause, EventKind, Fault, FormulaError, Test, UnitIndex};
use crate::rulebook::{Ability, Weapon};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::nearby::Nearby;
use crate::rules::shot::{self, Recoil};
use crate::rules::{STRIKE_RANGE, capacitor, equipment};
use std::collections::BTreeMap;

/// What a shot does beside its attack on the target.
struct SideEffects {
    recoil: Recoil,
    /// How many more ships a hit catches.
    caught: usize,
    /// How near to the target they must be.
    radius: f64,
}

impl Turn<'_> {
    pub(super) fn fire_guns(&mut self, index: UnitIndex, declared: Vec<Declared>, ships: &Nearby) {
        let mut locks = BTreeMap::new();
        for shot in declared {
            if self.unit(shot.target).squadron().is_some() {
                self.flak
                    .entry(shot.target)
                    .or_default()
                    .push((index, shot.system));
                self.fired.insert((self.unit(index).id, shot.system));
                if let Some(row) = self.gun_entry(index, shot.system) {
                    self.use_up(index, shot.system, row);
                }
            } else if *locks
                .entry(shot.target)
                .or_insert_with(|| self.sees_through_dust(index, shot.target))
            {
                self.fire_gun(index, &shot, ships);
            } else {
                self.log_silence(index, &shot, Fault::LostInDust);
            }
        }
    }

    fn log_silence(&mut self, index: UnitIndex, shot: &Declared, fault: Fault) {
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

    pub(super) fn is_dusty(&self, index: UnitIndex, target: UnitIndex) -> bool {
        self.obstacles
            .dust_between(self.unit(index).position(), self.unit(target).position())
    }

    fn sees_through_dust(&mut self, index: UnitIndex, target: UnitIndex) -> bool {
        if !self.is_dusty(index, target) {
            return true;
        }
        self.test(index, "dust", Test::DustLock(self.unit(target).id), 4)
    }

    pub(super) fn fire_gun(&mut self, index: UnitIndex, declared: &Declared, ships: &Nearby) {
        let system = declared.system;
        let mut stream = self.system_stream(index, "fire", system);
        let mut side_stream = self.system_stream(index, "recoil", system);
        let (catalogue, row) = (&self.book.catalogue, self.gun_entry(index, system));
        let Some(row) = row.and_then(|row| {
            if declared.as_needle {
                catalogue.get("needle", row.index)
            } else {
                Some(row)
            }
        }) else {
            return;
        };
        if row.has(Ability::BoardingTorpedo)
            && let Some(ship) = self.ship_mut(index)
        {
            match equipment::torpedo_magazine(ship, catalogue) {
                Ok(magazine) => ship.systems[magazine].details.stock -= 1,
                Err(fault) => return self.log_silence(index, declared, fault),
            }
        }
        let plan = AttackPlan {
            system: Some(system),
            arc: Some(declared.arc),
            aim: declared.aim.clone(),
            ..self.plan_attack(AttackKind::Gun, index, declared.target, row)
        };
        let scope = self.scope(&plan);
        let charge = scope.keyword(&row.weapon.charge, &mut side_stream);
        // An earlier shot may have drained a capacitor that two weapons share.
        if let Ok(Some(change)) = charge
            && let Err(fault) = capacitor::check_draw(change, scope.charge)
        {
            return self.log_silence(index, declared, fault);
        }

        let shot = charge.and_then(|_| self.roll_attack(&plan, &mut stream));
        let side_effects = shot
            .clone()
            .and_then(|_| side_effects(&row.weapon, &scope, &mut side_stream));
        let shot = side_effects.as_ref().map_err(|&error| error).and(shot);
        let is_hit = self.finish_attack(&plan, shot, stream);
        self.fired.insert((self.unit(index).id, system));
        if let Ok(side_effects) = side_effects {
            if is_hit {
                self.blast(&plan, &side_effects, ships);
            }
            self.recoil(index, side_effects.recoil);
        }

        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        ship.systems[system].spent = row.weapon.once;
        if let (Ok(Some(change)), Some(store)) = (charge, capacitor::feeding(ship, system)) {
            capacitor::add(ship, store, change);
        }
    }

    /// A blast catches the ships nearest the target, friend or foe, and rolls afresh for each.
    fn blast(&mut self, shot: &AttackPlan, blast: &SideEffects, ships: &Nearby) {
        let (Some(system), 1..) = (shot.system, blast.caught) else {
            return;
        };
        let mut row = shot.row.clone();
        row.weapon.hit = None;
        let is_caught = |other| {
            other != shot.attacker
                && other != shot.target
                && self.unit(other).is_active()
                && self.ship(other).is_some()
        };
        let near = ships.within(blast.radius, self.unit(shot.target).position(), is_caught);
        for other in near.into_iter().take(blast.caught) {
            let plan = AttackPlan {
                system: shot.system,
                apparent_range: shot.apparent_range,
                aim: shot.aim.clone(),
                ..self.plan_attack(AttackKind::Blast, shot.attacker, other, &row)
            };
            let stream = self.system_stream(shot.attacker, "blast", system);
            self.attack(&plan, stream);
        }
    }

    fn recoil(&mut self, index: UnitIndex, recoil: Recoil) {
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

fn side_effects(
    weapon: &Weapon,
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<SideEffects, FormulaError> {
    let ships = scope.keyword(&weapon.aoe, stream)?;
    let radius = scope.keyword(&weapon.blast, stream)?;
    Ok(SideEffects {
        recoil: shot::recoil(weapon, scope, stream)?,
        caught: match (ships, radius) {
            (Some(ships), _) => usize::try_from(ships.saturating_sub(1)).unwrap_or(0),
            (None, Some(_)) => usize::MAX,
            (None, None) => 0,
        },
        radius: radius.map_or(STRIKE_RANGE, |radius| radius as f64),
    })
}
