//! Attacks by squadrons on ships (Continuum 8.7, 8.15 and 9.2), and their morale (8.17).

use super::endurance::{engage, spend_endurance, spend_payload};
use super::missions::{attack_range, mission, mission_target, usual_range};
use super::payloads::has_launched_payload;
use crate::model::{
    Action, Fault, FighterKind, FighterMod, Mission, Order, Squadron, Target, Test, UnitIndex,
};
use crate::rulebook::{Attacker, CatalogueEntry, MoraleRoll};
use crate::rules::formula::by_class;
use crate::rules::protection::check_range;
use crate::rules::reach;
use crate::rules::turn::combat::attack::{AttackPlan, plan_own_attack, strike_with};
use crate::rules::turn::combat::boarding::land_shuttles;
use crate::rules::turn::combat::state::Combat;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::Positions;

pub fn strafe(turn: &mut Turn, combat: &mut Combat, index: UnitIndex, target: UnitIndex) {
    let Some(group) = turn.squadron(index).cloned() else {
        return;
    };
    match group.kind {
        FighterKind::Gunboat => fire_boats(turn, index, &group, target),
        FighterKind::Assault => land_shuttles(turn, index, target),
        _ => fire_fighters(turn, index, &group, target),
    }
    // Gunboats that launched have paid for the turn.
    if group.is_gunboats() && has_launched_payload(turn, index) {
        combat.engaged.insert(turn.unit(index).id);
    }
    engage(turn, combat, index);
    let pursues = turn
        .edition()
        .fighters
        .stay_with_ships
        .then_some(turn.unit(target).id);
    if let Some(group) = turn.squadron_mut(index) {
        group.pursuing = pursues;
    }
}

/// A group that cannot use its main weapon falls back on light guns.
fn fire_fighters(turn: &mut Turn, index: UnitIndex, group: &Squadron, target: UnitIndex) {
    let Some(main) = plan_own_attack(turn, Attacker::Fighters(group.fights_as()), index, target)
    else {
        return;
    };
    let has_payload = main.entry.weapon.once || group.kind == FighterKind::Torpedo;
    let is_held = has_payload && (group.torpedoes_gone || turn.is_told(index, Action::HoldPayload));
    let is_usable = !is_held
        && main.entry.weapon.launches.is_none()
        && endurance_cost(main.entry) <= turn.edition().endurance(group).max(1);
    let Some(mut plan) = (if is_usable {
        Some(main)
    } else {
        plan_own_attack(turn, Attacker::UnloadedFighters, index, target)
    }) else {
        return;
    };
    if is_usable && has_payload {
        spend_payload(turn, index, None);
    } else if group.has(FighterMod::Ace) {
        let aim = turn.standing_aim(index);
        plan.fighters = Some(if aim.is_some() {
            group.fighters - 1
        } else {
            group.fighters + 1
        });
        if let (Some(_), Some(ace)) = (&aim, plan_own_attack(turn, Attacker::Ace, index, target)) {
            strike_with(turn, &AttackPlan { aim, ..ace });
        }
    }
    strike_with(turn, &plan);
    (1..endurance_cost(plan.entry)).for_each(|_| spend_endurance(turn, index));
}

fn fire_boats(turn: &mut Turn, index: UnitIndex, group: &Squadron, target: UnitIndex) {
    for (at, boat) in group
        .build
        .boats
        .iter()
        .enumerate()
        .filter(|(_, boat)| !boat.spent)
    {
        let Some(plan) = plan_own_attack(turn, Attacker::Gunboat(boat.kind), index, target) else {
            continue;
        };
        let weapon = &plan.entry.weapon;
        let is_held = weapon.once && turn.is_told(index, Action::HoldPayload);
        let is_in_reach =
            reach(plan.entry).is_none_or(|reach| turn.is_within(reach, index, target));
        if weapon.damage.is_empty() || weapon.launches.is_some() || is_held || !is_in_reach {
            continue;
        }
        if weapon.once {
            spend_payload(turn, index, Some(at));
        }
        strike_with(
            turn,
            &AttackPlan {
                aim: turn.standing_aim(index),
                ..plan
            },
        );
    }
}

fn endurance_cost(entry: &CatalogueEntry) -> u32 {
    by_class(entry, &entry.weapon.endurance, 0.0)
        .unwrap_or(1)
        .clamp(1, 100) as u32
}

pub fn squadron_target(
    turn: &mut Turn,
    combat: &Combat,
    index: UnitIndex,
    positions: &Positions,
) -> Option<UnitIndex> {
    let mission = mission(turn, index);
    let Mission::Attack(target) = &mission else {
        return None;
    };
    if turn.squadron(index)?.torpedoes_gone && has_launched_payload(turn, index) {
        return None;
    }
    let ship = mission_target(turn, index, positions)?;
    let reach = attack_range(turn, index, ship, positions);
    let fault = if combat.engaged.contains(&turn.unit(index).id) {
        Fault::InDogfight
    } else if reach < 0.0 {
        Fault::TargetGone(turn.unit(ship).id)
    } else if let Err(fault) = check_range(turn.range(index, ship), usual_range(turn, index), reach)
    {
        fault
    } else {
        let rolls_later = turn.edition().fighters.morale == MoraleRoll::AfterDefence;
        return (rolls_later || passes_morale(turn, index)).then_some(ship);
    };
    if matches!(target, Target::Unit(_)) {
        turn.log_failure(index, Order::Mission(mission), fault);
    }
    None
}

pub fn passes_morale(turn: &mut Turn, index: UnitIndex) -> bool {
    let is_shaken = |group: &&Squadron| {
        turn.book.options.morale
            && group.fighters < group.kind.full_strength()
            && !group.has(FighterMod::Robot)
    };
    let Some(fighters) = turn
        .squadron(index)
        .filter(is_shaken)
        .map(|group| group.fighters)
    else {
        return true;
    };
    let mut stream = turn.stream(index, "morale");
    let passed = u32::from(stream.d6()) <= fighters;
    turn.log_roll(index, Test::Morale, stream, passed);
    let counts = turn.edition().fighters.morale == MoraleRoll::BeforeDefence && !passed;
    if let Some(group) = turn.squadron_mut(index) {
        group.failed_morale = if counts { group.failed_morale + 1 } else { 0 };
    }
    passed
}
