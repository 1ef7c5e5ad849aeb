//! Launching ordnance, and flying More Thrust missiles.

use super::Turn;
use crate::model::{
    AimPoint, Body, Missile, Motion, Order, Ordnance, OrdnanceKind, Point, SystemKind, UnitId,
    UnitIndex,
};
use crate::rulebook::Attacker;
use crate::rules::check::OrderValidator;
use crate::rules::equipment;
use crate::rules::nearby::Nearby;

const MISSILE_SPEED: u8 = 18;
const MISSILE_MOVES: u32 = 3;

impl Turn<'_> {
    pub(super) fn launch_ordnance(&mut self) {
        self.fly_second_stages();
        for index in self.ships() {
            let mut marks = Vec::new();
            for order in self.given(index).to_vec() {
                match order {
                    Order::Missile(target) => self.launch_missile(index, target),
                    Order::Salvo(mark) => marks.push(mark),
                    Order::Mine => self.lay_mine(index),
                    Order::Aimed(order) => self.launch_aimed(index, &order),
                    _ => {}
                }
            }
            if !marks.is_empty() {
                self.fire_salvos(index, &marks);
            }
        }
        self.launch_payloads();
        self.add_launched();
    }

    /// The system that a ship's `aim` order names.
    pub(super) fn standing_aim(&self, index: UnitIndex) -> Option<String> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Aim(system) => Some(system.clone()),
                _ => None,
            })
    }

    fn launch_missile(&mut self, index: UnitIndex, target: UnitId) {
        let aim = self.standing_aim(index);
        let Some(ship) = self.ship_mut(index) else {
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
        self.launch(index, "Missile", Body::Missile(missile));
    }

    fn fire_salvos(&mut self, index: UnitIndex, marks: &[AimPoint]) {
        let Some(mut stores) = self.ship(index).cloned() else {
            return;
        };
        let validator = OrderValidator::new(&self.battle, self.book);
        let (mut tubes, mut salvos) = (Vec::new(), Vec::new());
        for mark in marks {
            if let Ok(fired) = validator.salvo(self.unit(index), &mut stores, mark, &tubes) {
                tubes.push(fired.tube);
                salvos.push((fired, *mark));
            }
        }
        self.battle.units[index].body = Body::Ship(Box::new(stores));
        for (fired, mark) in salvos {
            match self
                .book
                .catalogue
                .attack(Attacker::Salvo)
                .filter(|_| fired.has_second_stage)
            {
                Some(row) => {
                    let salvo = Ordnance {
                        moves_left: 1,
                        target: mark.unit(),
                        ..Ordnance::new(OrdnanceKind::Salvo, (row.category.clone(), row.index))
                    };
                    self.launch_marker(index, salvo, fired.place);
                }
                None => {
                    super::ordnance::put_at(self.launch(index, "Salvo", Body::Salvo), fired.place)
                }
            }
        }
    }

    /// Each missile makes for where its target would drift to. With that gone, it takes the nearest.
    pub(super) fn steer_missiles(&mut self) {
        let ships = Nearby::ships(&self.battle);
        for index in self.on_table(|body| matches!(body, Body::Missile(_))) {
            let Body::Missile(missile) = &self.unit(index).body else {
                continue;
            };
            let start = self.unit(index).motion;
            let target = missile.target.and_then(|id| self.find_target(index, id));
            let target = target
                .or_else(|| ships.nearest(start.position, |other| self.is_target(index, other)));
            let straight_on = start
                .position
                .step(start.facing.degrees(), MISSILE_SPEED.into());
            let goal = target.map_or(straight_on, |target| self.unit(target).motion.drift());
            let target = target.map(|target| self.unit(target).id);
            let unit = &mut self.battle.units[index];
            (unit.motion, unit.trail) = home_in(&start, goal);
            if let Body::Missile(missile) = &mut unit.body {
                missile.target = target;
                missile.moves_left = missile.moves_left.saturating_sub(1);
            }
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
