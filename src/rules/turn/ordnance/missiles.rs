//! Missiles that fly by themselves (More Thrust, page 3).

use super::launching::{Launched, launch};
use crate::model::{Body, Missile, Motion, Point, SystemKind, UnitId, UnitIndex};
use crate::rules::nearby::Nearby;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::Positions;
use crate::rules::{STRIKE_RANGE, equipment};

const MISSILE_SPEED: u8 = 18;
const MISSILE_MOVES: u32 = 3;

pub fn launch_missile(turn: &mut Turn, launched: &mut Launched, index: UnitIndex, target: UnitId) {
    let aim = turn.standing_aim(index);
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    let Ok(ready) = equipment::missiles(ship) else {
        return;
    };
    let rail = &mut ship.systems[ready[0]];
    let SystemKind::Missile(warhead) = rail.kind else {
        return;
    };
    rail.spent = true;
    let missile = Missile {
        warhead,
        target: Some(target),
        aim,
        moves_left: MISSILE_MOVES,
    };
    launch(turn, launched, index, "Missile", Body::Missile(missile));
}

/// Each missile makes for where its target would drift to. With that gone, it takes the nearest.
pub fn steer_missiles(turn: &mut Turn) {
    let ships = Nearby::ships(&turn.battle);
    for index in turn.on_table(|body| matches!(body, Body::Missile(_))) {
        let Body::Missile(missile) = &turn.unit(index).body else {
            continue;
        };
        let start = turn.unit(index).motion;
        let target = missile.target.and_then(|id| turn.find_target(index, id));
        let target =
            target.or_else(|| ships.nearest(start.position, |other| turn.is_target(index, other)));
        let straight_on = start
            .position
            .step(start.facing.degrees(), MISSILE_SPEED.into());
        let goal = target.map_or(straight_on, |target| turn.unit(target).motion.drift());
        let target = target.map(|target| turn.unit(target).id);
        let unit = &mut turn.battle.units[index];
        (unit.motion, unit.trail) = home_in(&start, goal);
        if let Body::Missile(missile) = &mut unit.body {
            missile.target = target;
            missile.moves_left = missile.moves_left.saturating_sub(1);
        }
    }
}

/// The flight that ends nearest the goal: up to 18, with up to two points of turn at the midpoint.
fn home_in(start: &Motion, goal: Point) -> (Motion, Vec<Point>) {
    let flight = |points: i32, distance: u8| {
        let (course, leg) = (start.facing.turned(points), f64::from(distance) / 2.0);
        let midpoint = start.position.step(start.facing.degrees(), leg);
        let end = midpoint.step(course.degrees(), leg);
        (
            Motion::along(end, course, distance.into()),
            vec![start.position, midpoint, end],
        )
    };
    let flights = [0, -1, 1, -2, 2]
        .into_iter()
        .flat_map(|points| (1..=MISSILE_SPEED).map(move |distance| (points, distance)));
    let miss = |(end, _): &(Motion, Vec<Point>)| end.position.distance(goal);
    let best = flights
        .map(|(points, distance)| flight(points, distance))
        .min_by(|a, b| miss(a).total_cmp(&miss(b)));
    best.unwrap_or_else(|| flight(0, MISSILE_SPEED))
}

/// A missile holds out for its own target until its last move.
pub fn missile_target(
    turn: &Turn,
    index: UnitIndex,
    missile: &Missile,
    positions: &Positions,
) -> Option<UnitIndex> {
    let own = missile.target.and_then(|id| turn.find_target(index, id));
    let place = turn.unit(index).position();
    let any = || {
        positions
            .ships
            .within(STRIKE_RANGE, place, |other| turn.is_target(index, other))
            .first()
            .copied()
    };
    match own {
        Some(target) if turn.is_within(STRIKE_RANGE, index, target) => Some(target),
        Some(_) if missile.moves_left > 0 => None,
        _ => any(),
    }
}
