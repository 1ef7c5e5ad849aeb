//! Ship fire (Continuum 4.4 and 5): rolling the shots that a ship has declared.

use super::attack::{AttackPlan, attack, finish_attack, is_dusty, plan_attack, roll_attack, scope};
use super::boarding::carry_boarders;
use super::fire_control::Declared;
use super::state::Combat;
use crate::model::{AttackKind, Cause, EventKind, Fault, FormulaError, Test, UnitIndex};
use crate::rulebook::{Ability, Weapon};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::nearby::Nearby;
use crate::rules::shot::Recoil;
use crate::rules::turn::ordnance::launching::use_up;
use crate::rules::turn::state::Turn;
use crate::rules::{STRIKE_RANGE, capacitor, equipment, shot};
use std::collections::BTreeMap;

/// What a shot does beside its attack on the target.
struct SideEffects {
    recoil: Recoil,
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
            if let Some(row) = turn.gun_entry(index, shot.system) {
                use_up(turn, index, shot.system, row);
            }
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
    if !is_dusty(turn, index, target) {
        return true;
    }
    turn.test(index, "dust", Test::DustLock(turn.unit(target).id), 4)
}

pub fn fire_gun(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    declared: &Declared,
    ships: &Nearby,
) {
    let system = declared.system;
    let mut stream = turn.system_stream(index, "fire", system);
    let mut side_stream = turn.system_stream(index, "recoil", system);
    let (catalogue, row) = (&turn.book.catalogue, turn.gun_entry(index, system));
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
        && let Some(ship) = turn.ship_mut(index)
    {
        match equipment::torpedo_magazine(ship, catalogue) {
            Ok(magazine) => ship.systems[magazine].details.stock -= 1,
            Err(fault) => return log_silence(turn, index, declared, fault),
        }
    }
    let plan = AttackPlan {
        system: Some(system),
        arc: Some(declared.arc),
        aim: declared.aim.clone(),
        ..plan_attack(turn, AttackKind::Gun, index, declared.target, row)
    };
    let scope = scope(turn, &plan);
    let charge = scope.keyword(&row.weapon.charge, &mut side_stream);
    // An earlier shot may have drained a capacitor that two weapons share.
    if let Ok(Some(change)) = charge
        && let Err(fault) = capacitor::check_draw(change, scope.charge)
    {
        return log_silence(turn, index, declared, fault);
    }

    let shot = charge.and_then(|_| roll_attack(turn, &plan, &mut stream));
    let side_effects = shot
        .clone()
        .and_then(|_| side_effects(&row.weapon, &scope, &mut side_stream));
    let shot = side_effects.as_ref().map_err(|&error| error).and(shot);
    let hits = shot.as_ref().map_or(0, |shot| shot.hits);
    let is_hit = finish_attack(turn, &plan, shot, stream);
    if is_hit && turn.ship(plan.target).is_some() {
        carry_boarders(turn, combat, &plan, hits);
    }
    combat.fired.insert((turn.unit(index).id, system));
    if let Ok(side_effects) = side_effects {
        if is_hit {
            blast(turn, &plan, &side_effects, ships);
        }
        recoil(turn, index, side_effects.recoil);
    }

    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    ship.systems[system].spent = row.weapon.once;
    if let (Ok(Some(change)), Some(store)) = (charge, capacitor::feeding(ship, system)) {
        capacitor::add(ship, store, change);
    }
}

/// A blast catches the ships nearest the target, friend or foe, and rolls afresh for each.
fn blast(turn: &mut Turn, shot: &AttackPlan, blast: &SideEffects, ships: &Nearby) {
    let (Some(system), 1..) = (shot.system, blast.caught) else {
        return;
    };
    let mut row = shot.row.clone();
    row.weapon.hit = None;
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
            apparent_range: shot.apparent_range,
            aim: shot.aim.clone(),
            ..plan_attack(turn, AttackKind::Blast, shot.attacker, other, &row)
        };
        let stream = turn.system_stream(shot.attacker, "blast", system);
        attack(turn, &plan, stream);
    }
}

fn recoil(turn: &mut Turn, index: UnitIndex, recoil: Recoil) {
    if recoil.damage != Damage::default() {
        turn.queue_damage(index, Cause::Itself, recoil.damage);
    }
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    for (name, change) in recoil.stats {
        let stat = ship.stats.entry(name).or_default();
        *stat = stat.saturating_add(change);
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
