//! FTL jumps (Continuum 11): leaving and joining the battle.

use crate::model::{
    Body, Cause, Course, EventKind, Order, Status, SystemKind, Test, Unit, UnitIndex,
};
use crate::rules::damage::Damage;
use crate::rules::turn::damage::boxes::apply_hits;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;
use crate::rules::{capacitor, movement};

/// A jump this near a ship or a solid body is dangerous.
const CLEARANCE: f64 = 6.0;

pub fn open_jump_points(turn: &mut Turn) {
    let number = turn.number;
    for index in turn.ships() {
        let ordered = turn.given(index).contains(&Order::Jump);
        let Some(ship) = turn.ship_mut(index).filter(|_| ordered) else {
            continue;
        };
        ship.state.jumping_since = Some(number);
        if let Some(store) = capacitor::of_jump_engines(ship) {
            capacitor::add(ship, store, -i64::from(capacitor::FULL_CHARGE));
        }
        turn.log(index, EventKind::JumpOpened);
    }
    for (&id, orders) in &mut turn.orders.units {
        // Gunboats need no warming up, and keep the order until they leave.
        orders.retain(|order| {
            *order != Order::Jump
                || turn
                    .battle
                    .unit(id)
                    .is_some_and(|unit| unit.squadron().is_some())
        });
    }
}

fn is_jumping_out(turn: &Turn, index: UnitIndex) -> bool {
    turn.ship(index)
        .is_some_and(|ship| movement::is_jumping_out(ship, turn.number))
}

pub fn jump_out(turn: &mut Turn) {
    for index in turn
        .squadrons()
        .into_iter()
        .filter(|&index| turn.given(index).contains(&Order::Jump))
        .collect::<Vec<_>>()
    {
        let is_clear = !near_jump_point(turn, index)
            .iter()
            .any(|&other| is_massive(turn.unit(other)));
        remove(
            turn,
            index,
            if is_clear {
                Status::Jumped
            } else {
                Status::Destroyed
            },
        );
    }
    let leaving: Vec<UnitIndex> = turn
        .ships()
        .into_iter()
        .filter(|&index| is_jumping_out(turn, index))
        .collect();
    // All leave at one moment, so a ship is in danger even from one whose roll comes first.
    let neighbours = |&index: &UnitIndex| {
        let is_in_company = |other| {
            turn.edition().friends_jump_together
                && leaving.contains(&other)
                && turn.is_friend(index, other)
        };
        let mut near = near_jump_point(turn, index);
        near.retain(|&other| !is_in_company(other));
        (index, near)
    };
    for (index, mut near) in leaving.iter().map(neighbours).collect::<Vec<_>>() {
        // Another's failed jump may have wrecked this ship, or its engines.
        apply_hits(turn);
        if !is_jumping_out(turn, index) {
            continue;
        }
        if !near.iter().any(|&other| is_massive(turn.unit(other))) {
            remove(turn, index, Status::Jumped);
            continue;
        }
        near.retain(|&other| turn.unit(other).is_active());
        let mut stream = turn.stream(index, "jump");
        let die = stream.d6();
        if (2..=4).contains(&die) {
            turn.queue_damage(index, Cause::Jump, Damage::past_armour(stream.sum(1)));
        }
        turn.log_roll(index, Test::JumpOut, stream, (2..=4).contains(&die));
        apply_hits(turn);
        match die {
            1 => finish_the_move(turn, index),
            2..=4 if turn.unit(index).is_active() => remove(turn, index, Status::Jumped),
            2..=4 => {}
            _ => {
                remove(turn, index, Status::Destroyed);
                shock_wave(turn, &near, true);
            }
        }
    }
}

fn finish_the_move(turn: &mut Turn, index: UnitIndex) {
    let unit = &mut turn.battle.units[index];
    unit.motion.position = unit
        .position()
        .step(unit.motion.heading, unit.motion.velocity / 2.0);
    unit.trail.push(unit.motion.position);
    if let Some(ship) = unit.ship_mut() {
        ship.state.jumping_since = None;
    }
}

/// Reinforcements jump in off their mark. Those that come together do each other no harm.
pub fn arrive(turn: &mut Turn) {
    let is_due = |&index: &UnitIndex| matches!(turn.unit(index).status, Status::Due(due) if due <= turn.number);
    let arrivals: Vec<UnitIndex> = turn.battle.indexes().filter(is_due).collect();
    for &index in &arrivals {
        if turn
            .unit(index)
            .ship()
            .is_some_and(|ship| ship.has(SystemKind::Jump))
        {
            jump_in(turn, index);
        }
    }
    for index in arrivals {
        turn.battle.units[index].status = Status::Active;
        turn.assign_number(index);
        turn.log(index, EventKind::Arrived);
    }
}

fn jump_in(turn: &mut Turn, index: UnitIndex) {
    let mut stream = turn.stream(index, "jump");
    let is_exact = turn
        .unit(index)
        .ship()
        .is_some_and(|ship| turn.book.catalogue.advanced(ship, SystemKind::Jump) > 0);
    if !is_exact {
        let distance = f64::from(stream.d6());
        // Two dice make the d12: the second picks the half of the clock.
        let course =
            Course::NORTH.turned(i32::from(stream.d6()) + if stream.d6() > 3 { 6 } else { 0 });
        let motion = &mut turn.battle.units[index].motion;
        motion.position = motion.position.step(course.degrees(), distance);
    }
    let near = near_jump_point(turn, index);
    let is_clear = !near.iter().any(|&other| is_massive(turn.unit(other)));
    if !is_clear {
        let die = stream.sum(1);
        let points = if die == 6 { 6 * stream.sum(1) } else { die };
        turn.queue_damage(index, Cause::Jump, Damage::past_armour(points));
    }
    turn.log_roll(index, Test::JumpIn, stream, is_clear);
    shock_wave(turn, &near, turn.edition().arrivals_kill_craft && !is_clear);
}

fn near_jump_point(turn: &Turn, index: UnitIndex) -> Vec<UnitIndex> {
    let is_near = |&other: &UnitIndex| {
        let radius = turn
            .unit(other)
            .terrain()
            .map_or(0.0, |terrain| terrain.radius);
        other != index
            && turn.unit(other).is_active()
            && turn.is_within(CLEARANCE + radius, index, other)
    };
    turn.on_table(|_| true)
        .into_iter()
        .filter(is_near)
        .collect()
}

fn shock_wave(turn: &mut Turn, near: &[UnitIndex], kills_small_craft: bool) {
    for &other in near {
        match turn.unit(other).body {
            Body::Ship(_) => {
                let mut stream = turn.stream(other, "shock");
                turn.queue_damage(other, Cause::Jump, Damage::past_armour(stream.sum(2)));
                turn.log_roll(other, Test::JumpShock, stream, false);
            }
            _ if kills_small_craft && turn.unit(other).is_small_craft() => {
                remove(turn, other, Status::Destroyed);
            }
            _ => {}
        }
    }
}

fn is_massive(unit: &Unit) -> bool {
    unit.ship().is_some_and(|ship| !ship.decoy)
        || unit.terrain().is_some_and(|terrain| terrain.is_solid())
}
