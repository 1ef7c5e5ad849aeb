//! The one path of every attack on a ship, by a gun, a squadron, ordnance or a ram: the target's
//! defences, the roll, the record, and the hit that waits to be applied.

use super::Turn;
use super::damage::PendingHit;
use crate::model::{
    Attack, AttackKind, AttackResult, Battle, Cause, FiringArc, FormulaError, Ship, SystemIndex,
    UnitId, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry, Rulebook};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::protection::{self, AREA_RANGE};
use crate::rules::shot::Effect;
use crate::rules::shot::{self, Shot};
use crate::rules::{defences_against, mount, point_defence};

/// An attack that is about to be rolled.
#[derive(Clone)]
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
    /// What the formulas use, which stealth and blasts make different.
    pub apparent_range: f64,
    /// How many fighters roll, where that is not all of them.
    pub fighters: Option<u32>,
    /// The class that the formulas use, where that is not the row's.
    pub class: Option<i64>,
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
        let range = self.range(attacker, target);
        AttackPlan {
            kind,
            attacker,
            target,
            row,
            system: None,
            arc: None,
            range,
            apparent_range: if kind == AttackKind::Gun && !row.is_aimed() {
                protection::apparent_range(row, range, self.unit(target), &self.book.catalogue)
            } else {
                range
            },
            fighters: None,
            class: None,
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
            Attacker::Fighters(_)
            | Attacker::UnloadedFighters
            | Attacker::Ace
            | Attacker::Gunboat(_) => AttackKind::Strafe,
            Attacker::PowerCore => AttackKind::Blast,
            Attacker::ShapedCharge => AttackKind::Gun,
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
        if self.unit(plan.target).ship().is_none() {
            return self.finish_attack_on_craft(plan, shot.ok(), stream);
        }
        let hits = shot.as_ref().map_or(0, |shot| shot.hits);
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
            screens: if plan.row.is_screened() {
                self.screens_met(plan)
            } else {
                0
            },
            defences: self
                .defences_met(plan)
                .iter()
                .map(|entry| entry.name.clone())
                .chain(self.fields_met(plan))
                .collect(),
            weapon: if plan.system.is_none() && self.is_named_attack(plan) {
                plan.row.name.clone()
            } else {
                String::new()
            },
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
                effect: self.as_landed(plan, effect.unwrap_or_default()),
                aim: plan.aim.clone(),
                emp_hits: if plan.row.has(Ability::EmpBeam) {
                    hits
                } else {
                    0
                },
                can_be_reflected: plan.row.is_screened() && !plan.row.has(Ability::AdvancedScreens),
            });
        }
        if is_hit {
            self.carry_boarders(plan, hits);
        }
        is_hit
    }

    /// A hit kills one craft, and a blast one for each point of damage.
    fn finish_attack_on_craft(
        &mut self,
        plan: &AttackPlan,
        shot: Option<Shot>,
        stream: DiceStream,
    ) -> bool {
        let kills = shot.map_or(0, |shot| shot.hits);
        let attack = Attack {
            system: plan.system,
            ..self.attack_record(
                plan.kind,
                plan.attacker,
                plan.target,
                stream,
                AttackResult::Kills(kills),
            )
        };
        self.log_attack(plan.attacker, attack);
        self.shoot_down(plan.target, kills);
        kills > 0
    }

    /// Whether the attacker has several kinds of attack, so that the record must say which it made.
    fn is_named_attack(&self, plan: &AttackPlan) -> bool {
        let unit = self.unit(plan.attacker);
        let is_group = unit.squadron().is_some() && self.edition().fighters.has_mods;
        is_group || (plan.kind == AttackKind::Blast && unit.ship().is_some())
    }

    /// The effect, after what the target's fields and bearing do to it.
    fn as_landed(&self, plan: &AttackPlan, mut effect: Effect) -> Effect {
        let is_hidden = self.has(plan.target, Ability::Holofield)
            || self
                .ship(plan.target)
                .is_some_and(|ship| ship.state.special.cloaked);
        effect.needle &= !is_hidden;
        let from = self.unit(plan.attacker).position();
        if self.book.options.rear_attacks
            && plan.kind == AttackKind::Gun
            && effect.damage.total() > 0
            && mount::is_astern(&self.unit(plan.target).motion, from, self.edition())
        {
            effect.damage = Damage::past_armour(effect.damage.total());
        }
        effect
    }

    fn is_direct_fire(plan: &AttackPlan) -> bool {
        matches!(plan.kind, AttackKind::Gun | AttackKind::Strafe) && !plan.row.is_aimed()
    }

    /// The names of the fields that spoil the attacker's aim.
    fn fields_met(&self, plan: &AttackPlan) -> Vec<String> {
        let (Some(ship), true) = (self.ship(plan.target), Self::is_direct_fire(plan)) else {
            return Vec::new();
        };
        let catalogue = &self.book.catalogue;
        let fields = [
            ("a cloak", ship.state.special.cloaked),
            (
                "a holofield",
                protection::meets_holofield(plan.row, plan.range, ship, catalogue),
            ),
            (
                "stealth",
                plan.kind == AttackKind::Gun && protection::stealth(ship, catalogue) > 0,
            ),
        ];
        fields
            .into_iter()
            .filter(|field| field.1)
            .map(|field| field.0.to_owned())
            .collect()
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
        (scope.range, scope.class) = (plan.apparent_range, plan.class.unwrap_or(plan.row.index));
        scope.fighters = plan.fighters.unwrap_or(scope.fighters);
        let (screens, dice) = (self.screens_met(plan), &mut scope.beam_dice);
        dice.screens = screens.min(self.edition().most_screens);
        dice.extra_screen = screens > dice.screens;
        if let (Some(ship), true) = (target.ship(), Self::is_direct_fire(plan)) {
            dice.holofield =
                protection::meets_holofield(plan.row, plan.range, ship, &self.book.catalogue)
                    && protection::fires_volleys(plan.row);
            dice.modifier_to_all = if ship.state.special.cloaked { -2 } else { 0 };
        } else if let Some(group) = target.squadron() {
            let modifier = point_defence::protection_of_boats(group);
            (dice.modifier, scope.to_hit) = (dice.modifier + modifier, scope.to_hit + modifier);
        }
        scope.shot_down = plan.shot_down;
        scope
    }

    /// Dust adds a level against guns, and interceptors against guns and fighters. An area screen can
    /// take the level one past the edition's limit.
    fn screens_met(&self, plan: &AttackPlan) -> u32 {
        let AttackPlan {
            kind,
            attacker,
            target,
            row,
            ..
        } = *plan;
        let (Some(ship), edition) = (self.ship(target), self.edition()) else {
            return 0;
        };
        let extra = match kind {
            AttackKind::Gun | AttackKind::Blast if plan.system.is_some() => {
                u32::from(self.is_dusty(attacker, target)) + self.interceptors(target, attacker)
            }
            AttackKind::Strafe => self.interceptors(target, attacker),
            _ => 0,
        };
        let from = self.unit(attacker).position();
        let only_advanced = row.has(Ability::AdvancedScreens);
        let own = if ship.state.special.fires_wave
            && mount::arc_toward(&self.unit(target).motion, ship, from, edition) == FiringArc::Fore
        {
            0
        } else if only_advanced {
            protection::advanced_screens(ship, &self.book.catalogue, edition)
        } else {
            protection::screen_level(ship, extra, edition)
        };
        let generators = self.area_screens.iter().filter_map(|&id| self.find(id));
        let covering = generators.filter(|&at| {
            self.is_within(AREA_RANGE, at, target) && !self.is_within(AREA_RANGE, at, attacker)
        });
        let levels = covering.filter_map(|at| {
            Some(protection::area_screens(
                self.ship(at)?,
                only_advanced,
                &self.book.catalogue,
            ))
        });
        (own + levels.max().unwrap_or(0)).min(edition.most_screens + 1)
    }

    fn defences_met(&self, plan: &AttackPlan) -> Vec<&'a CatalogueEntry> {
        let ship = self.ship(plan.target);
        ship.map_or_else(Vec::new, |ship| {
            defences_against(ship, plan.row, &self.book.catalogue)
        })
    }
}

pub(super) fn with_area_screens(battle: &Battle, book: &Rulebook) -> Vec<UnitId> {
    let has_one = |ship: &Ship| {
        ship.find(|system| book.catalogue.is_able(system, Ability::AreaScreen))
            .is_some()
    };
    battle
        .units
        .iter()
        .filter(|unit| unit.ship().is_some_and(has_one))
        .map(|unit| unit.id)
        .collect()
}
