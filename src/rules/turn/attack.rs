//! The one path of every attack on a ship, by a gun, a squadron, ordnance or a ram: the target's
//! defences, the roll, the record, and the hit that waits to be applied.

use super::Turn;
use super::damage::PendingHit;
use crate::model::{
    Attack, AttackKind, AttackResult, Cause, FiringArc, FormulaError, SystemIndex, UnitIndex,
};
use crate::rulebook::{Attacker, CatalogueEntry};
use crate::rules::defences_against;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::shot::{self, Shot};

/// An attack that is about to be rolled.
pub(super) struct AttackPlan<'a> {
    pub kind: AttackKind,
    pub attacker: UnitIndex,
    pub target: UnitIndex,
    pub row: &'a CatalogueEntry,
    /// None for a unit that is its own weapon.
    pub system: Option<SystemIndex>,
    pub arc: Option<FiringArc>,
    /// What the dice log shows.
    pub range: f64,
    /// The ship whose range the formulas use, which for a blast is not the one that is caught.
    pub aimed_at: UnitIndex,
    /// The system that a needle goes for.
    pub aim: Option<String>,
    /// The kills that point defence has scored on the attacker.
    pub shot_down: u32,
}

impl<'a> Turn<'a> {
    pub(super) fn plan_attack<'r>(
        &self,
        kind: AttackKind,
        attacker: UnitIndex,
        target: UnitIndex,
        row: &'r CatalogueEntry,
    ) -> AttackPlan<'r> {
        AttackPlan {
            kind,
            attacker,
            target,
            row,
            system: None,
            arc: None,
            range: self.range(attacker, target),
            aimed_at: target,
            aim: None,
            shot_down: 0,
        }
    }

    /// The plan of a unit that is its own weapon. None if the catalogue gives it no attack.
    pub(super) fn plan_own_attack(
        &self,
        by: Attacker,
        attacker: UnitIndex,
        target: UnitIndex,
    ) -> Option<AttackPlan<'a>> {
        let kind = match by {
            Attacker::Fighters(_) => AttackKind::Strafe,
            Attacker::Missile(_) => AttackKind::Missile,
            Attacker::Salvo => AttackKind::Salvo,
            Attacker::Mine => AttackKind::Mine,
            Attacker::Ram => AttackKind::Ram,
        };
        Some(self.plan_attack(kind, attacker, target, self.book.catalogue.attack(by)?))
    }

    pub(super) fn attack(&mut self, plan: &AttackPlan, mut stream: DiceStream) {
        let shot = self.roll_attack(plan, &mut stream);
        self.finish_attack(plan, shot, stream);
    }

    pub(super) fn roll_attack(
        &self,
        plan: &AttackPlan,
        stream: &mut DiceStream,
    ) -> Result<Shot, FormulaError> {
        let defences = self.defences_met(plan);
        let scope = Scope {
            defences: &defences,
            ..self.scope(plan)
        };
        shot::fire(&plan.row.weapon, scope, stream)
    }

    /// Records an attack that has been rolled, and queues its hit. True if there is one.
    pub(super) fn finish_attack(
        &mut self,
        plan: &AttackPlan,
        shot: Result<Shot, FormulaError>,
        stream: DiceStream,
    ) -> bool {
        let weapon = &plan.row.weapon;
        let result = match &shot {
            Err(error) => AttackResult::Unworkable {
                row: plan.row.name.clone(),
                error: *error,
            },
            Ok(shot) if weapon.custom && (shot.effect.is_some() || shot.needs.is_none()) => {
                AttackResult::Custom
            }
            Ok(Shot {
                effect: Some(effect),
                ..
            }) => AttackResult::Hit(effect.damage.total()),
            Ok(_) if plan.kind == AttackKind::Ram => AttackResult::Hit(0),
            Ok(_) => AttackResult::Miss,
        };
        let attack = Attack {
            system: plan.system,
            arc: plan.arc,
            range: plan.range,
            needs: shot.as_ref().ok().and_then(|shot| shot.needs),
            screens: if weapon.is_screened() {
                self.screens_met(plan)
            } else {
                0
            },
            defences: self
                .defences_met(plan)
                .iter()
                .map(|entry| entry.name.clone())
                .collect(),
            ..self.attack_record(plan.kind, plan.attacker, plan.target, stream, result)
        };
        self.log_attack(plan.attacker, attack);

        let effect = shot
            .ok()
            .and_then(|shot| shot.effect)
            .filter(|_| !weapon.custom);
        let is_hit = effect.is_some();
        // Whatever comes right up to a dummy exposes it, even with a miss.
        if is_hit || plan.system.is_none() {
            self.pending_hits.push(PendingHit {
                target: self.unit(plan.target).id,
                by: Cause::Unit(self.unit(plan.attacker).id),
                effect: effect.unwrap_or_default(),
                aim: plan.aim.clone(),
            });
        }
        is_hit
    }

    /// What the variables of an attack's formulas stand for.
    pub(super) fn scope<'s>(&'s self, plan: &AttackPlan) -> Scope<'s> {
        let (attacker, target) = (self.unit(plan.attacker), self.unit(plan.target));
        let mut scope = match plan
            .system
            .and_then(|system| self.mount(plan.attacker, system))
        {
            Some(mount) => mount.scope(target),
            None => Scope::new(attacker, target, plan.row, &self.book.options),
        };
        scope.range = self.range(plan.attacker, plan.aimed_at);
        scope.beam_dice.screens = self.screens_met(plan);
        scope.shot_down = plan.shot_down;
        scope
    }

    /// Dust adds a level against guns, and interceptors against guns and fighters.
    fn screens_met(
        &self,
        &AttackPlan {
            kind,
            attacker,
            target,
            ..
        }: &AttackPlan,
    ) -> u32 {
        let extra = match kind {
            AttackKind::Gun | AttackKind::Blast => {
                u32::from(self.is_dusty(attacker, target)) + self.interceptors(target, attacker)
            }
            AttackKind::Strafe => self.interceptors(target, attacker),
            _ => 0,
        };
        self.screens(target, extra)
    }

    fn defences_met(&self, plan: &AttackPlan) -> Vec<&'a CatalogueEntry> {
        let ship = self.ship(plan.target);
        ship.map_or_else(Vec::new, |ship| {
            defences_against(ship, plan.row, &self.book.catalogue)
        })
    }
}
