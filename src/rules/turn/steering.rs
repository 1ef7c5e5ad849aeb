//! Flying squadrons by their missions, since players write orders before they see the move.

use super::Turn;
use crate::model::{Course, FighterMod, Mission, Motion, Order, Point, Target, UnitIndex};
use crate::rules::STRIKE_RANGE;
use crate::rules::nearby::Nearby;
use crate::rules::protection::Jamming;

/// Groups this near are in a dogfight, and a group this near its carrier can land.
pub const CONTACT: f64 = 1.0;
/// Where failures count, a group that fails its morale this often in a row goes home for good.
pub const MOST_FAILED_MORALE: u32 = 3;
/// Attackers and escorts stop this short of a ship, so that both show on the map.
pub const STAND_OFF: f64 = 2.0;

const GUNBOAT_SECOND_MOVE: f64 = 9.0;

/// Where the ships and squadrons are, for choosing among them.
pub(super) struct Positions {
    pub ships: Nearby,
    pub squadrons: Nearby,
    pub jamming: Jamming,
}

impl Turn<'_> {
    pub(super) fn positions(&self) -> Positions {
        Positions {
            ships: Nearby::ships(&self.battle),
            squadrons: Nearby::squadrons(&self.battle),
            jamming: Jamming::of(&self.battle, self.edition()),
        }
    }

    pub(super) fn ordered_mission(&self, index: UnitIndex) -> Option<Mission> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Mission(mission) => Some(mission.clone()),
                _ => None,
            })
    }

    /// What a squadron is about: its orders while it can follow them, else what it is fit for.
    pub(super) fn mission(&self, index: UnitIndex) -> Mission {
        let Some(group) = self.unit(index).squadron() else {
            return Mission::Return;
        };
        let is_spent =
            self.edition().endurance(group) == 0 || group.failed_morale >= MOST_FAILED_MORALE;
        let is_gone = |id| self.find_target(index, id).is_none();
        let ordered = self
            .ordered_mission(index)
            .filter(|mission| match *mission {
                Mission::Attack(_) if !self.edition().can_attack_ships(group) => false,
                Mission::Attack(Target::Unit(id))
                | Mission::Intercept(Target::Unit(id))
                | Mission::Screen(id) => !is_gone(id),
                _ => true,
            });
        match ordered {
            Some(Mission::MoveTo(place)) if self.edition().fighters.moves_when_spent => {
                Mission::MoveTo(place)
            }
            _ if is_spent => Mission::Return,
            Some(mission) => mission,
            None if group.hunts_ships() => Mission::Attack(Target::Nearest),
            None if group.torpedoes_gone && self.carrier_of(index).is_some() => Mission::Return,
            None => Mission::Intercept(Target::Nearest),
        }
    }

    /// The ship or group that a mission is against. One that can be struck now comes first.
    pub(super) fn mission_target(
        &self,
        index: UnitIndex,
        positions: &Positions,
    ) -> Option<UnitIndex> {
        let (target, among) = match self.mission(index) {
            Mission::Attack(target) => (target, &positions.ships),
            Mission::Intercept(target) => (target, &positions.squadrons),
            _ => return None,
        };
        let place = self.unit(index).position();
        let is_cloaked = |other| {
            self.ship(other)
                .is_some_and(|ship| ship.state.special.cloaked)
        };
        let suits = |other| {
            self.is_target(index, other) && !is_cloaked(other) && self.suits(&target, other)
        };
        let weakest_within = |range| {
            among
                .within(range, place, suits)
                .into_iter()
                .min_by_key(|&other| self.strength_seen(index, other))
        };
        match target {
            Target::Unit(id) => self.find(id),
            Target::Weakest => {
                weakest_within(STRIKE_RANGE).or_else(|| weakest_within(f64::INFINITY))
            }
            Target::Nearest | Target::Side(_) | Target::Fighters | Target::Gunboats => {
                among.nearest(place, suits)
            }
            Target::Size(_) => among
                .nearest(place, suits)
                .or_else(|| among.nearest(place, |other| self.is_target(index, other))),
        }
    }

    /// Interceptors move last, so that they can see where their target has gone.
    /// Gives the groups that will move with a ship instead, each with its ship.
    pub(super) fn steer_squadrons(&mut self) -> Vec<(UnitIndex, UnitIndex)> {
        let pinned = self.break_off_dogfights();
        let mut groups = self.squadrons();
        groups.retain(|index| !pinned.contains(index));
        let attached = self.attach_to_ships(&mut groups);
        let hunts = |&index: &UnitIndex| matches!(self.mission(index), Mission::Intercept(_));
        let (hunters, others): (Vec<UnitIndex>, Vec<UnitIndex>) =
            groups.into_iter().partition(hunts);
        for wave in [others, hunters] {
            let positions = self.positions();
            for index in wave {
                let goal = self
                    .goal(index, &positions)
                    .unwrap_or(self.unit(index).position());
                self.fly_squadron(index, goal, self.allowance(index));
                self.make_robots_second_move(index, goal);
            }
        }
        for index in pinned {
            self.battle.units[index].motion.velocity = 0.0;
        }
        attached
    }

    /// Robots make theirs before ships move, and only if it brings their goal within reach.
    fn make_robots_second_move(&mut self, index: UnitIndex, goal: Point) {
        let (Some(group), Some(second_move)) = (self.squadron(index), self.second_move(index))
        else {
            return;
        };
        let gap = self.unit(index).position().distance(goal);
        let attacks = matches!(self.mission(index), Mission::Attack(_))
            && self.edition().endurance(group) >= 2;
        if group.has(FighterMod::Robot)
            && attacks
            && gap > STRIKE_RANGE - STAND_OFF
            && gap <= second_move + STRIKE_RANGE - STAND_OFF
        {
            self.fly_squadron(index, goal, second_move);
            self.spend_endurance(index);
        }
    }

    fn second_move(&self, index: UnitIndex) -> Option<f64> {
        let usual = self.edition().fighters.second_move?;
        Some(if self.squadron(index)?.is_gunboats() {
            GUNBOAT_SECOND_MOVE
        } else {
            usual
        })
    }

    fn allowance(&self, index: UnitIndex) -> f64 {
        let Some(group) = self.squadron(index) else {
            return 0.0;
        };
        let just_launched =
            self.edition().fighters.half_move_on_launch && group.launched == Some(self.number);
        self.edition().speed(group) / if just_launched { 2.0 } else { 1.0 }
    }

    /// A friend's plot is known, but an enemy is expected to drift.
    fn goal(&self, index: UnitIndex, positions: &Positions) -> Option<Point> {
        let from = self.unit(index).position();
        // Where a ship that is about to vanish will be is a secret from the enemy, who can see its squadrons.
        let move_of = |ship: UnitIndex| match self
            .ship(ship)
            .is_some_and(|it| it.state.special.cloak_until.is_some())
            && self.has_whole_field(ship)
        {
            true => self.unit(ship).motion,
            false => self.flight(ship).end,
        };
        let escort = |ship: UnitIndex| {
            let end = move_of(ship);
            end.position
                .step(end.facing.degrees() + self.approach_angle(index), STAND_OFF)
        };
        let goal = match (self.mission(index), self.mission_target(index, positions)) {
            (Mission::MoveTo(place), _) => place,
            (Mission::Screen(ship), _) => escort(self.find(ship)?),
            (Mission::Return, _) => move_of(self.carrier_of(index)?).position,
            (Mission::Attack(_), Some(ship)) => {
                let drift = self.unit(ship).motion.drift();
                drift.step(
                    drift.direction(from) + self.approach_angle(index),
                    STAND_OFF,
                )
            }
            (Mission::Intercept(_), Some(group)) => {
                self.unit(group).position().toward(from, CONTACT * 0.9)
            }
            (_, None) => escort(self.carrier_of(index)?),
        };
        Some(goal)
    }

    /// Fans out groups that would otherwise all fly to one spot.
    pub(super) fn approach_angle(&self, index: UnitIndex) -> f64 {
        [0.0, 50.0, -50.0, 100.0, -100.0][self.unit(index).number as usize % 5]
    }

    pub(super) fn fly_squadron(&mut self, index: UnitIndex, goal: Point, allowance: f64) {
        let unit = &mut self.battle.units[index];
        let (start, end) = (unit.position(), unit.position().toward(goal, allowance));
        let course = if start == end {
            unit.motion.facing
        } else {
            Course::nearest(start.direction(end))
        };
        if unit.trail.is_empty() {
            unit.trail.push(start);
        }
        unit.trail.push(end);
        unit.motion = Motion::along(end, course, start.distance(end).round());
    }

    /// Where the edition allows it, a group that has just missed its ship spends endurance on a second move.
    pub(super) fn make_second_moves(&mut self) {
        if self.edition().fighters.second_move.is_none() {
            return;
        }
        let positions = self.positions();
        for index in self.squadrons() {
            let ship = self
                .mission_target(index, &positions)
                .filter(|&mission_target| self.ship(mission_target).is_some());
            let (Some(ship), Some(group), Some(second_move)) =
                (ship, self.squadron(index), self.second_move(index))
            else {
                continue;
            };
            let reach = self.attack_range(index, ship, &positions);
            let can_strike_after = self.edition().endurance(group) >= 2
                && !group.has(FighterMod::Robot)
                && reach > 0.0
                && self.is_within(second_move + reach, index, ship);
            if can_strike_after
                && !self.is_within(reach, index, ship)
                && self.in_contact(index, &positions).is_none()
            {
                let goal = self
                    .unit(ship)
                    .position()
                    .toward(self.unit(index).position(), reach.min(2.0 * STAND_OFF));
                self.fly_squadron(index, goal, second_move);
                self.spend_endurance(index);
            }
        }
    }

    pub(super) fn spend_endurance(&mut self, index: UnitIndex) {
        let edition = self.edition();
        if let Some(group) = self
            .squadron_mut(index)
            .filter(|group| edition.endurance(group) > 0)
        {
            group.endurance_used += 1;
        }
    }
}
