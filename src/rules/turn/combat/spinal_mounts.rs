//! Spinal mounts (Continuum 5.23) and shaped charges (6.8), which fire by an order of their own.

use super::attack::{AttackPlan, attack, plan_own_attack};
use super::fire_control::aimed_targets;
use super::line_of_fire::{Line, sweep, swept};
use super::state::Combat;
use crate::model::{AimOption, AimPoint, AimedOrder, EDGE, Fault, Order, UnitIndex};
use crate::rulebook::Attacker;
use crate::rules::formula::by_class;
use crate::rules::turn::ordnance::launching::use_up;
use crate::rules::turn::state::Turn;
use crate::rules::{aimed, equipment, mount, reach};

pub fn is_aimed_after_the_move(turn: &Turn, index: UnitIndex, order: &AimedOrder) -> bool {
    let ready = turn
        .ship(index)
        .and_then(|ship| aimed::ready(ship, order, turn.number, turn.book).ok());
    ready.is_some_and(|(_, entry)| {
        aimed::launches(entry, order).is_none() && !aimed::fires_ahead(entry)
    })
}

pub fn fire_aimed_weapons(turn: &mut Turn, combat: &mut Combat, index: UnitIndex) {
    for order in turn.given(index).to_vec() {
        if let Order::Aimed(aimed) = &order
            && is_aimed_after_the_move(turn, index, aimed)
            && let Err(fault) = fire_aimed(turn, combat, index, aimed)
        {
            turn.log_failure(index, order, fault);
        }
    }
}

fn fire_aimed(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    order: &AimedOrder,
) -> Result<(), Fault> {
    let (unit, ship) = (turn.unit(index), turn.ship(index).ok_or(Fault::NoTarget)?);
    ship.check_can_fire(turn.number)?;
    let (system, entry) = aimed::ready(ship, order, turn.number, turn.book)?;
    let (goal, target) = match order.at.ok_or(Fault::NoTarget)? {
        AimPoint::Place(place) => (place, None),
        AimPoint::Unit(id) => turn
            .find(id)
            .map(|at| (turn.unit(at).position(), Some(at)))
            .ok_or(Fault::TargetGone(id))?,
    };
    let (range, reach) = (
        unit.position().distance(goal),
        reach(entry).unwrap_or(f64::INFINITY),
    );
    let tracked = aimed_targets(turn, combat, index);
    if !tracked.contains(&target.unwrap_or(index))
        && tracked.len() >= equipment::fire_controls(ship, &turn.book.catalogue)?
    {
        return Err(Fault::FireControlsBusy);
    }
    if target.is_some() && range > reach + EDGE {
        return Err(Fault::OutOfRange { range, reach });
    }
    if target.is_some() {
        mount::check_stealthy_reach(ship, range, &turn.book.catalogue)?;
    }
    if let Some(body) = target.and_then(|_| turn.cover.obstacles.blocking(unit.position(), goal)) {
        return Err(Fault::BlockedBy(body));
    }
    if let (Some(AimOption::Shaped), Some(target)) = (order.option, target) {
        aimed::check_launch(unit, ship, system, goal, reach, turn.edition())?;
        let plan = plan_own_attack(turn, Attacker::ShapedCharge, index, target)
            .ok_or(Fault::NotInTheseRules)?;
        let stream = turn.system_stream(index, "fire", system);
        attack(
            turn,
            &AttackPlan {
                system: Some(system),
                class: Some(entry.index),
                ..plan
            },
            stream,
        );
    } else {
        if unit.motion.bearing(goal).abs()
            > by_class(entry, &entry.weapon.cone, range).unwrap_or(0) as f64 / 2.0 + EDGE
        {
            return Err(Fault::OffTheBow);
        }
        let line = Line {
            start: unit.position(),
            degrees: unit.position().direction(goal),
            span: [0.0, reach],
            flown: 0.0,
        };
        let mut swept = swept(turn, index, entry, line)
            .into_iter()
            .map(|(other, _)| turn.unit(other));
        if let Some(friend) = swept
            .find(|other| turn.battle.alliances.are_friends(other, unit) && !other.is_ordnance())
            && order.option != Some(AimOption::Regardless)
        {
            return Err(Fault::FriendInTheWay(friend.id));
        }
        sweep(turn, index, Some(system), entry, line);
        let number = turn.number;
        if let Some(ship) = turn.ship_mut(index) {
            ship.state.special.spinal_fired_on = Some(number);
        }
    }
    combat.fired.insert((turn.unit(index).id, system));
    use_up(turn, index, system, entry);
    Ok(())
}
