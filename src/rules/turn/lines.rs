//! Weapons that fire by an order of their own after the move: spinal mounts, which attack everything
//! along a line, and shaped charges.

use super::Turn;
use super::attack::AttackPlan;
use crate::model::{
    AimOption, AimPoint, AimedOrder, AttackKind, Body, EDGE, Fault, Motion, Order, Ordnance,
    OrdnanceKind, Point, SystemIndex, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry, Variable};
use crate::rules::formula::without_dice;
use crate::rules::{aimed, equipment, mount};

/// A nova round does no harm nearer to its ship than this.
const NOVA_ARMING_RANGE: f64 = 6.0;
/// The turns that a nova round burns on after the one on which it was fired.
const NOVA_MOVES: u32 = 2;

/// The stretch that a weapon sweeps.
#[derive(Clone, Copy)]
struct Line {
    start: Point,
    degrees: f64,
    /// Where along it the harm begins and ends.
    span: [f64; 2],
    /// How far the shot has come on earlier turns.
    flown: f64,
}

impl Turn<'_> {
    pub(super) fn is_aimed_after_the_move(&self, index: UnitIndex, order: &AimedOrder) -> bool {
        let ready = self
            .ship(index)
            .and_then(|ship| aimed::ready(ship, order, self.number, self.book).ok());
        ready.is_some_and(|(_, row)| {
            aimed::launches(row, order).is_none() && !aimed::fires_ahead(row)
        })
    }

    pub(super) fn fire_aimed_weapons(&mut self, index: UnitIndex) {
        for order in self.given(index).to_vec() {
            if let Order::Aimed(aimed) = &order
                && self.is_aimed_after_the_move(index, aimed)
                && let Err(fault) = self.fire_aimed(index, aimed)
            {
                self.log_failure(index, order, fault);
            }
        }
        self.fire_ahead(index);
    }

    /// What the fire controls of a ship's aimed weapons are locked on to. A place counts as the ship itself.
    pub(super) fn aimed_targets(&self, index: UnitIndex) -> Vec<UnitIndex> {
        let has_fired = |order: &AimedOrder| {
            self.ship(index)
                .and_then(|ship| ship.systems_named(&order.weapon).first().copied())
                .is_some_and(|system| self.fired.contains(&(self.unit(index).id, system)))
        };
        let mut targets: Vec<UnitIndex> = self
            .given(index)
            .iter()
            .filter_map(|order| match order {
                Order::Aimed(order) if has_fired(order) => match order.at? {
                    AimPoint::Unit(id) => self.battle.index(id),
                    AimPoint::Place(_) => Some(index),
                },
                _ => None,
            })
            .collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    fn fire_aimed(&mut self, index: UnitIndex, order: &AimedOrder) -> Result<(), Fault> {
        let (unit, ship) = (self.unit(index), self.ship(index).ok_or(Fault::NoTarget)?);
        ship.check_can_fire(self.number)?;
        let (system, row) = aimed::ready(ship, order, self.number, self.book)?;
        let (goal, target) = match order.at.ok_or(Fault::NoTarget)? {
            AimPoint::Place(place) => (place, None),
            AimPoint::Unit(id) => self
                .find(id)
                .map(|at| (self.unit(at).position(), Some(at)))
                .ok_or(Fault::TargetGone(id))?,
        };
        let (range, reach) = (
            unit.position().distance(goal),
            mount::reach(row).unwrap_or(f64::INFINITY),
        );
        let tracked = self.aimed_targets(index);
        if !tracked.contains(&target.unwrap_or(index))
            && tracked.len() >= equipment::fire_controls(ship, &self.book.catalogue)?
        {
            return Err(Fault::FireControlsBusy);
        }
        if target.is_some() && range > reach + EDGE {
            return Err(Fault::OutOfRange { range, reach });
        }
        if target.is_some() {
            mount::check_stealthy_reach(ship, range, &self.book.catalogue)?;
        }
        if let Some(body) = target.and_then(|_| self.obstacles.blocking(unit.position(), goal)) {
            return Err(Fault::BlockedBy(body));
        }
        if let (Some(AimOption::Shaped), Some(target)) = (order.option, target) {
            aimed::check_launch(unit, ship, system, goal, reach, self.edition())?;
            let plan = self
                .plan_own_attack(Attacker::ShapedCharge, index, target)
                .ok_or(Fault::NotInTheseRules)?;
            let stream = self.system_stream(index, "fire", system);
            self.attack(
                &AttackPlan {
                    system: Some(system),
                    class: Some(row.index),
                    ..plan
                },
                stream,
            );
        } else {
            if unit.motion.bearing(goal).abs() > evaluate(row, &row.weapon.cone, range) / 2.0 + EDGE
            {
                return Err(Fault::OffTheBow);
            }
            let line = Line {
                start: unit.position(),
                degrees: unit.position().direction(goal),
                span: [0.0, reach],
                flown: 0.0,
            };
            let mut swept = self
                .swept(index, row, line)
                .into_iter()
                .map(|(other, _)| self.unit(other));
            if let Some(friend) = swept.find(|other| {
                self.battle.alliances.are_friends(other, unit) && !other.is_ordnance()
            }) && order.option != Some(AimOption::Regardless)
            {
                return Err(Fault::FriendInTheWay(friend.id));
            }
            self.sweep(index, Some(system), row, line);
            let number = self.number;
            if let Some(ship) = self.ship_mut(index) {
                ship.state.special.spinal_fired_on = Some(number);
            }
        }
        self.fired.insert((self.unit(index).id, system));
        self.use_up(index, system, row);
        Ok(())
    }

    /// A nova cannon or a wave gun that was ordered to fire.
    fn fire_ahead(&mut self, index: UnitIndex) {
        let Some(ship) = self
            .ship(index)
            .filter(|ship| !ship.adrift(self.number) && !ship.is_covered())
        else {
            return;
        };
        let (special, motion) = (ship.state.special, self.unit(index).motion);
        let is_armed = |&(at, row): &(SystemIndex, &CatalogueEntry)| {
            let system = &ship.systems[at];
            system.ready()
                && ((special.nova_armed && row.has(Ability::Nova))
                    || (special.fires_wave
                        && row.has(Ability::Wave)
                        && system.details.stock >= aimed::WAVE_CHARGE))
        };
        if !special.nova_armed && !special.fires_wave {
            return;
        }
        let Some((system, row)) = crate::rules::armament(ship, &self.book.catalogue).find(is_armed)
        else {
            return;
        };
        let span = [
            if special.nova_armed {
                NOVA_ARMING_RANGE
            } else {
                0.0
            },
            mount::reach(row).unwrap_or(0.0),
        ];
        self.sweep(
            index,
            Some(system),
            row,
            Line {
                start: motion.position,
                degrees: motion.facing.degrees(),
                span,
                flown: 0.0,
            },
        );
        if special.nova_armed {
            let round = Ordnance {
                moves_left: NOVA_MOVES,
                ..Ordnance::new(OrdnanceKind::Nova, (row.category.clone(), row.index))
            };
            let end = motion.position.step(motion.facing.degrees(), span[1]);
            let marker = self.launch_marker(index, round, end);
            marker.motion = Motion::along(end, motion.facing, span[1]);
        } else if let Some(ship) = self.ship_mut(index) {
            ship.systems[system].details.stock = 0;
        }
    }

    /// Each nova round from an earlier turn sweeps on by itself.
    pub(super) fn advance_novas(&mut self) {
        for index in self.on_table(
            |body| matches!(body, Body::Ordnance(round) if round.kind == OrdnanceKind::Nova),
        ) {
            let (Some(row), Some(round)) = (self.marker_entry(index), self.unit(index).ordnance())
            else {
                continue;
            };
            let (motion, length) = (self.unit(index).motion, mount::reach(row).unwrap_or(0.0));
            let flown = length * f64::from(NOVA_MOVES + 1 - round.moves_left.min(NOVA_MOVES));
            self.sweep(
                index,
                None,
                row,
                Line {
                    start: motion.position,
                    degrees: motion.facing.degrees(),
                    span: [0.0, length],
                    flown,
                },
            );
            let unit = &mut self.battle.units[index];
            unit.motion.position = motion.position.step(motion.facing.degrees(), length);
            unit.trail = vec![motion.position, unit.position()];
            if let Body::Ordnance(round) = &mut unit.body {
                round.moves_left = round.moves_left.saturating_sub(1);
            }
        }
    }

    /// Everything whose centre is within half the weapon's width of a line, each with its range.
    fn swept(&self, source: UnitIndex, row: &CatalogueEntry, line: Line) -> Vec<(UnitIndex, f64)> {
        let (east, north) = crate::model::sin_cos(line.degrees);
        let in_line = |other: UnitIndex| {
            let (unit, place) = (self.unit(other), self.unit(other).position());
            let (dx, dy) = (place.x - line.start.x, place.y - line.start.y);
            let (along, across) = (dx * east + dy * north, dx * north - dy * east);
            let is_target = other != source
                && unit.is_active()
                && (unit.ship().is_some() || unit.is_small_craft());
            let is_inside = is_target
                && (line.span[0] - EDGE..=line.span[1] + EDGE).contains(&along)
                && across.abs()
                    <= evaluate(row, &row.weapon.width, line.flown + along) / 4.0 + EDGE;
            (is_inside && self.obstacles.blocking(line.start, place).is_none())
                .then_some((other, line.flown + along))
        };
        let mut swept: Vec<(UnitIndex, f64)> = self.battle.indexes().filter_map(in_line).collect();
        swept.sort_by(|a, b| a.1.total_cmp(&b.1));
        swept
    }

    fn sweep(
        &mut self,
        source: UnitIndex,
        system: Option<SystemIndex>,
        row: &CatalogueEntry,
        line: Line,
    ) {
        for (other, range) in self.swept(source, row, line) {
            let kind = if system.is_some() {
                AttackKind::Gun
            } else {
                AttackKind::Blast
            };
            let plan = AttackPlan {
                system,
                apparent_range: range,
                ..self.plan_attack(kind, source, other, row)
            };
            let stream = self.system_stream(source, "fire", system.unwrap_or(SystemIndex(0)));
            self.attack(&plan, stream);
        }
    }
}

/// A keyword that depends on the class and the range alone.
fn evaluate(row: &CatalogueEntry, keyword: &Option<crate::rulebook::Formula>, range: f64) -> f64 {
    let variables = |variable: &Variable| {
        if *variable == Variable::Range {
            (range - EDGE).ceil() as i64
        } else {
            row.index
        }
    };
    keyword
        .as_ref()
        .and_then(|formula| without_dice(formula, &variables).ok())
        .unwrap_or(0) as f64
}
