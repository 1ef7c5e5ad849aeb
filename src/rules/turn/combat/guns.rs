//! Ship fire (Continuum 4.4 and 5): rolling the shots that a ship has declared.

use super::attack::{AttackPlan, attack, finish_attack, judge, plan_attack, roll_attack};
use super::boarding::carry_boarders;
use super::fire_control::Declared;
use super::state::Combat;
use crate::model::{
    AttackKind, Cause, Condition, EventKind, Fault, FormulaError, SystemIndex, Test, UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::shot::{DUST_LOCK, Shot};
use crate::rules::shot_roll::{self, Recoil};
use crate::rules::turn::damage::systems::lose_system;
use crate::rules::turn::ordnance::launching::use_up;
use crate::rules::turn::state::Turn;
use crate::rules::{STRIKE_RANGE, capacitor, equipment};
use std::collections::BTreeMap;

/// What a shot does beside its attack on the target.
struct SideEffects {
    recoil: Recoil,
    /// What its capacitor gains, or loses.
    charge: i64,
    /// The range that the shot was rolled at, and so its blast is.
    range: f64,
    /// How many more ships a hit catches.
    caught: usize,
    /// How near to the target they must be.
    radius: f64,
}

pub fn fire_guns(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    declared: Vec<Declared>,
    ships: &Nearby,
) {
    let mut locks = BTreeMap::new();
    for shot in declared {
        if turn.unit(shot.target).squadron().is_some() {
            combat
                .flak
                .entry(shot.target)
                .or_default()
                .push((index, shot.system));
            combat.fired.insert((turn.unit(index).id, shot.system));
            use_up(
                turn,
                index,
                shot.system,
                &turn.book.catalogue.entries()[shot.entry],
            );
        } else if *locks
            .entry(shot.target)
            .or_insert_with(|| sees_through_dust(turn, index, shot.target))
        {
            fire_gun(turn, combat, index, &shot, ships);
        } else {
            log_silence(turn, index, &shot, Fault::LostInDust);
        }
    }
}

fn log_silence(turn: &mut Turn, index: UnitIndex, shot: &Declared, fault: Fault) {
    let target = Some(turn.unit(shot.target).id);
    turn.log(
        index,
        EventKind::Silent {
            system: shot.system,
            target,
            fault,
        },
    );
}

fn sees_through_dust(turn: &mut Turn, index: UnitIndex, target: UnitIndex) -> bool {
    let (from, target) = (turn.unit(index).position(), turn.unit(target));
    let test = Test::DustLock(target.id);
    let is_in_dust = turn
        .cover
        .shelter(&turn.battle, turn.book, from, target)
        .is_in_dust;
    !is_in_dust || turn.test(index, "dust", test, DUST_LOCK)
}

pub fn fire_gun(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    declared: &Declared,
    ships: &Nearby,
) {
    let (system, catalogue) = (declared.system, &turn.book.catalogue);
    let stream = turn.system_stream(index, "fire", system);
    let mut recoil_dice = turn.system_stream(index, "recoil", system);
    // An earlier shot may have emptied a magazine or a capacitor that two weapons share.
    if let Some(Err(fault)) = turn
        .mount(index, system)
        .map(|it| it.check_stores(&recoil_dice))
    {
        return log_silence(turn, index, declared, fault);
    }
    let plan = AttackPlan {
        system: Some(system),
        arc: Some(declared.arc),
        aim: declared.aim.clone(),
        ..plan_attack(
            turn,
            AttackKind::Gun,
            index,
            declared.target,
            &catalogue.entries()[declared.entry],
        )
    };
    let shot = judge(turn, &plan);
    let side_effects = side_effects(&shot, &mut recoil_dice);
    let mut rolled = roll_attack(turn, &plan, &shot, stream);
    if let Err(error) = side_effects {
        rolled.roll = Err(error);
    }
    let side_effects = side_effects.ok().filter(|_| rolled.roll.is_ok());
    let hits = rolled.roll.as_ref().map_or(0, |roll| roll.hits);
    let ones = rolled.record.dice.iter().filter(|&&die| die == 1).count();
    let is_hit = finish_attack(turn, &plan, rolled);
    if ones >= 2 && plan.entry.has(Ability::BurnsOut) {
        lose_system(turn, index, system, Condition::Wrecked);
    }
    if is_hit && turn.ship(plan.target).is_some() {
        carry_boarders(turn, combat, &plan, hits);
    }
    combat.fired.insert((turn.unit(index).id, system));
    use_up(turn, index, system, plan.entry);
    if plan.entry.has(Ability::BoardingTorpedo)
        && let Some(ship) = turn.ship_mut(index)
        && let Ok(magazine) = equipment::torpedo_magazine(ship, catalogue)
    {
        ship.systems[magazine].details.stock -= 1;
    }
    if let Some(side_effects) = side_effects {
        if is_hit {
            blast(turn, &plan, &side_effects, ships);
        }
        recoil(turn, index, system, side_effects);
    }
}

/// A blast catches the ships nearest the target, friend or foe, and rolls afresh for each.
fn blast(turn: &mut Turn, shot: &AttackPlan, blast: &SideEffects, ships: &Nearby) {
    let (Some(system), 1..) = (shot.system, blast.caught) else {
        return;
    };
    let mut entry = shot.entry.clone();
    entry.weapon.hit = None;
    let is_caught = |other| {
        other != shot.attacker
            && other != shot.target
            && turn.unit(other).is_active()
            && turn.ship(other).is_some()
    };
    let near = ships.within(blast.radius, turn.unit(shot.target).position(), is_caught);
    for other in near.into_iter().take(blast.caught) {
        let plan = AttackPlan {
            system: shot.system,
            rolled_at: Some(blast.range),
            aim: shot.aim.clone(),
            ..plan_attack(turn, AttackKind::Blast, shot.attacker, other, &entry)
        };
        let stream = turn.system_stream(shot.attacker, "blast", system);
        attack(turn, &plan, stream);
    }
}

fn recoil(turn: &mut Turn, index: UnitIndex, system: SystemIndex, effects: SideEffects) {
    let SideEffects { recoil, charge, .. } = effects;
    if recoil.damage != Damage::default() {
        turn.queue_damage(index, Cause::Itself, recoil.damage);
    }
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    if let Some(store) = capacitor::feeding(ship, system).filter(|_| charge != 0) {
        capacitor::add(ship, store, charge);
    }
    for (name, change) in recoil.stats {
        let stat = ship.stats.entry(name).or_default();
        *stat = stat.saturating_add(change);
    }
}

fn side_effects(shot: &Shot, stream: &mut DiceStream) -> Result<SideEffects, FormulaError> {
    let (weapon, scope) = (&shot.entry.weapon, &shot.values);
    let charge = scope.keyword(&weapon.charge, stream)?.unwrap_or(0);
    let ships = scope.keyword(&weapon.aoe, stream)?;
    let radius = scope.keyword(&weapon.blast, stream)?;
    Ok(SideEffects {
        recoil: shot_roll::recoil(weapon, scope, stream)?,
        charge,
        range: scope.range,
        caught: match (ships, radius) {
            (Some(ships), _) => usize::try_from(ships.saturating_sub(1)).unwrap_or(0),
            (None, Some(_)) => usize::MAX,
            (None, None) => 0,
        },
        radius: radius.map_or(STRIKE_RANGE, |radius| radius as f64),
    })
}
