//! Attacks (Continuum 4.4 to 4.9), by a gun, a squadron, ordnance or a ram: the roll, the record, and
//! the hit that waits to be applied.

use crate::model::{
    Attack, AttackKind, AttackResult, Cause, FiringArc, FormulaError, SystemIndex, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry, Role};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::mount;
use crate::rules::protection::{Fields, Protection};
use crate::rules::shot::Shot;
use crate::rules::shot_roll::{Effect, ShotRoll};
use crate::rules::turn::damage::hits::PendingHit;
use crate::rules::turn::fighters::losses::shoot_down;
use crate::rules::turn::state::{ExpectedShot, Turn};

/// An attack that is about to be rolled.
#[derive(Clone)]
pub struct AttackPlan<'a> {
    pub kind: AttackKind,
    pub attacker: UnitIndex,
    pub target: UnitIndex,
    pub entry: &'a CatalogueEntry,
    /// None for a unit that is its own weapon.
    pub system: Option<SystemIndex>,
    pub arc: Option<FiringArc>,
    /// What the dice log shows.
    pub range: f64,
    /// The range that the formulas use, for a line or a blast where that is not the one to the target.
    pub rolled_at: Option<f64>,
    /// How many fighters roll, where that is not all of them.
    pub fighters: Option<u32>,
    /// The class that the formulas use, where that is not the entry's.
    pub class: Option<i64>,
    /// The system that a needle goes for.
    pub aim: Option<String>,
    /// The kills that point defence has scored on the attacker.
    pub shot_down: u32,
}

pub fn plan_attack<'r>(
    turn: &Turn,
    kind: AttackKind,
    attacker: UnitIndex,
    target: UnitIndex,
    entry: &'r CatalogueEntry,
) -> AttackPlan<'r> {
    AttackPlan {
        kind,
        attacker,
        target,
        entry,
        system: None,
        arc: None,
        range: turn.range(attacker, target),
        rolled_at: None,
        fighters: None,
        class: None,
        aim: None,
        shot_down: 0,
    }
}

/// The plan of a unit that is its own weapon. None if the catalogue gives it no attack.
pub fn plan_own_attack<'a>(
    turn: &Turn<'a>,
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
    Some(plan_attack(
        turn,
        kind,
        attacker,
        target,
        turn.book.catalogue.attack(by)?,
    ))
}

/// An attack whose dice have been rolled.
pub struct RolledAttack {
    pub roll: Result<ShotRoll, FormulaError>,
    pub record: Attack,
    scorers: u32,
    /// In a rehearsal, the mean damage of a gun.
    mean: Option<f64>,
}

pub fn attack(turn: &mut Turn, plan: &AttackPlan, stream: DiceStream) {
    let rolled = roll_attack(turn, plan, &judge(turn, plan), stream);
    finish_attack(turn, plan, rolled);
}

/// The attack of a unit that is its own weapon.
pub fn strike_with(turn: &mut Turn, plan: &AttackPlan) {
    let stream = turn.stream(plan.attacker, "strike");
    attack(turn, plan, stream);
}

pub fn judge<'t>(turn: &'t Turn, plan: &AttackPlan<'t>) -> Shot<'t> {
    let (attacker, target, book) = (turn.unit(plan.attacker), turn.unit(plan.target), turn.book);
    let mut values = match plan.system.and_then(|it| turn.mount(plan.attacker, it)) {
        Some(mount) => mount.scope(target),
        None => Scope::new(attacker, target, plan.entry, &book.options),
    };
    values.range = plan.rolled_at.unwrap_or(values.range);
    values.class = plan.class.unwrap_or(plan.entry.index);
    values.fighters = plan.fighters.unwrap_or(values.fighters);
    values.shot_down = plan.shot_down;
    let shelter = turn
        .cover
        .shelter(&turn.battle, book, attacker.position(), target);
    Shot::judge(
        plan.entry,
        plan.kind,
        values,
        &Protection::of(target, &shelter, book),
    )
}

pub fn roll_attack(
    turn: &Turn,
    plan: &AttackPlan,
    shot: &Shot,
    mut stream: DiceStream,
) -> RolledAttack {
    let roll = shot.roll(&mut stream);
    // Each gunboat makes an attack of its own, with however many dice.
    let is_boat = matches!(plan.entry.role, Role::Attack(Attacker::Gunboat(_)));
    let scorers = if is_boat { 1 } else { stream.scorers.max(1) };
    let mut record = turn.attack_record(
        plan.kind,
        plan.attacker,
        plan.target,
        stream,
        AttackResult::Miss,
    );
    record.system = plan.system;
    if turn.unit(plan.target).ship().is_some() {
        (record.arc, record.screens) = (plan.arc, shot.screens());
        record.needs = roll.as_ref().ok().and_then(|roll| roll.needs);
        record.defences = shot.defences.iter().map(|it| it.name.clone()).collect();
        record.fields.clone_from(&shot.fields);
        if plan.system.is_none() && is_named_attack(turn, plan) {
            record.weapon.clone_from(&plan.entry.name);
        }
    }
    let is_forecast = turn.expected.is_some() && plan.kind == AttackKind::Gun;
    let mean = is_forecast.then(|| shot.mean(turn.book).unwrap_or(0.0));
    RolledAttack {
        roll,
        record,
        scorers,
        mean,
    }
}

/// Records an attack, and queues its hit. True if there is one.
pub fn finish_attack(turn: &mut Turn, plan: &AttackPlan, rolled: RolledAttack) -> bool {
    let RolledAttack {
        roll,
        mut record,
        scorers,
        mean,
    } = rolled;
    if let (Some(expected), Some(system), Some(mean)) = (&mut turn.expected, plan.system, mean) {
        let target = plan.target;
        expected.push(ExpectedShot {
            system,
            target,
            mean,
        });
    }
    let (is_custom, hits) = (
        plan.entry.weapon.custom,
        roll.as_ref().map_or(0, |it| it.hits),
    );
    // A hit kills one craft, and a blast one for each point of damage.
    if turn.unit(plan.target).ship().is_none() {
        record.result = AttackResult::Kills(hits);
        turn.log_attack(plan.attacker, record);
        shoot_down(turn, plan.target, hits);
        return hits > 0;
    }
    record.range = plan.range;
    record.result = match &roll {
        Err(error) => AttackResult::Unworkable {
            row: plan.entry.name.clone(),
            error: *error,
        },
        Ok(roll) if is_custom && (roll.effect.is_some() || roll.needs.is_none()) => {
            AttackResult::Custom
        }
        Ok(ShotRoll {
            effect: Some(it), ..
        }) => AttackResult::Hit(it.damage.total()),
        Ok(_) if plan.kind == AttackKind::Ram => AttackResult::Hit(0),
        Ok(_) => AttackResult::Miss,
    };
    turn.log_attack(plan.attacker, record);
    let effect = roll.ok().and_then(|it| it.effect).filter(|_| !is_custom);
    let is_hit = effect.is_some();
    // Whatever comes right up to a dummy exposes it, even with a miss.
    if is_hit || plan.system.is_none() {
        turn.hits.pending.push(PendingHit {
            target: turn.unit(plan.target).id,
            by: Cause::Unit(turn.unit(plan.attacker).id),
            effect: as_landed(turn, plan, effect.unwrap_or_default()),
            aim: plan.aim.clone(),
            emp_hits: if plan.entry.has(Ability::EmpBeam) {
                hits
            } else {
                0
            },
            scorers,
            can_be_reflected: plan.entry.is_screened() && !plan.entry.has(Ability::AdvancedScreens),
        });
    }
    is_hit
}

/// Whether the attacker has several kinds of attack, so that the record must say which it made.
fn is_named_attack(turn: &Turn, plan: &AttackPlan) -> bool {
    let unit = turn.unit(plan.attacker);
    let is_group = unit.squadron().is_some() && turn.edition().fighters.has_mods;
    is_group || (plan.kind == AttackKind::Blast && unit.ship().is_some())
}

/// The effect, after what the target's fields and bearing do to it.
fn as_landed(turn: &Turn, plan: &AttackPlan, mut effect: Effect) -> Effect {
    let fields = || Fields::of(turn.unit(plan.target), &turn.book.catalogue);
    effect.needle = effect.needle && !fields().holofield && !fields().cloak;
    let from = turn.unit(plan.attacker).position();
    if turn.book.options.rear_attacks
        && plan.kind == AttackKind::Gun
        && effect.damage.total() > 0
        && mount::is_astern(&turn.unit(plan.target).motion, from, turn.edition())
    {
        effect.damage = Damage::past_armour(effect.damage.total());
    }
    effect
}
