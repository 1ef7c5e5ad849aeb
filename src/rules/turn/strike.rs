//! Fighters, missiles and salvos against ships.

use super::Turn;
use super::attack::AttackPlan;
use super::steering::Positions;
use crate::model::{
    Body, EDGE, Fault, FighterKind, Missile, Mission, Order, Squadron, Status, SystemIndex, Target,
    Test, UnitIndex,
};
use crate::rulebook::{Attacker, MoraleRoll, Movement};
use crate::rules::STRIKE_RANGE;

/// An attack on a ship that point defence has a chance to stop.
pub(super) struct Strike {
    pub attacker: UnitIndex,
    pub target: UnitIndex,
    /// Missiles of a salvo that have been shot down.
    pub kills: u32,
    /// The systems allotted to it, each with its ship.
    pub defences: Vec<(UnitIndex, SystemIndex)>,
}

impl Turn<'_> {
    pub(super) fn declare_strikes(&mut self, positions: &Positions) -> Vec<Strike> {
        let attackers =
            self.active(|body| matches!(body, Body::Squadron(_) | Body::Missile(_) | Body::Salvo));
        let strike = |attacker: UnitIndex| {
            let target = match self.unit(attacker).body.clone() {
                Body::Missile(missile) => self.missile_target(attacker, &missile, positions),
                Body::Salvo => self.salvo_target(attacker, positions),
                _ => self.squadron_target(attacker, positions),
            }?;
            Some(Strike {
                attacker,
                target,
                kills: 0,
                defences: Vec::new(),
            })
        };
        attackers.into_iter().filter_map(strike).collect()
    }

    fn squadron_target(&mut self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let mission @ Mission::Attack(target) = self.mission(index) else {
            return None;
        };
        let ship = self.mission_target(index, positions)?;
        let fault = if self.engaged.contains(&self.unit(index).id) {
            Fault::InDogfight
        } else if !self.is_within(STRIKE_RANGE, index, ship) {
            Fault::OutOfRange {
                range: self.range(index, ship),
                reach: STRIKE_RANGE,
            }
        } else {
            let rolls_later = self.edition().fighters.morale == MoraleRoll::AfterDefence;
            return (rolls_later || self.passes_morale(index)).then_some(ship);
        };
        if matches!(target, Target::Unit(_)) {
            self.log_failure(index, Order::Mission(mission), fault);
        }
        None
    }

    fn passes_morale(&mut self, index: UnitIndex) -> bool {
        let fighters = self.squadron(index).map_or(0, |group| group.fighters);
        if !self.book.options.morale || fighters >= Squadron::FULL_STRENGTH {
            return true;
        }
        let mut stream = self.stream(index, "morale");
        let passed = u32::from(stream.d6()) <= fighters;
        self.log_roll(index, Test::Morale, stream, passed);
        let counts = self.edition().fighters.morale == MoraleRoll::BeforeDefence && !passed;
        if let Some(group) = self.squadron_mut(index) {
            group.failed_morale = if counts { group.failed_morale + 1 } else { 0 };
        }
        passed
    }

    /// A missile holds out for its own target until its last move.
    fn missile_target(
        &self,
        index: UnitIndex,
        missile: &Missile,
        positions: &Positions,
    ) -> Option<UnitIndex> {
        let own = missile.target.and_then(|id| self.find(id));
        let place = self.unit(index).position();
        let any = || {
            positions
                .ships
                .within(STRIKE_RANGE, place, |other| self.is_enemy(index, other))
                .first()
                .copied()
        };
        match own {
            Some(target) if self.is_within(STRIKE_RANGE, index, target) => Some(target),
            Some(_) if missile.moves_left > 0 => None,
            _ => any(),
        }
    }

    fn salvo_target(&mut self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let reach = match self.book.options.movement {
            Movement::Cinematic => STRIKE_RANGE,
            Movement::Vector => STRIKE_RANGE / 2.0,
        };
        let mut nearest = positions
            .ships
            .within(reach, self.unit(index).position(), |other| {
                self.is_enemy(index, other)
            });
        let least = self.range(index, *nearest.first()?);
        nearest.retain(|&other| self.range(index, other) <= least + EDGE);
        nearest.sort_unstable();
        nearest.truncate(6);
        if let [only] = nearest[..] {
            return Some(only);
        }
        let mut stream = self.stream(index, "tie");
        let fair_faces = 6 - 6 % nearest.len();
        let face = std::iter::repeat_with(|| usize::from(stream.d6()) - 1)
            .find(|&face| face < fair_faces)?;
        self.log_roll(index, Test::Tie, stream, true);
        Some(nearest[face % nearest.len()])
    }

    /// What point defence has left of a strike attacks its ship.
    pub(super) fn resolve_strike(&mut self, strike: &Strike) {
        let Strike {
            attacker, target, ..
        } = *strike;
        if !self.unit(attacker).is_active() || !self.unit(target).is_active() {
            return;
        }
        let (by, aim) = match &self.unit(attacker).body {
            Body::Squadron(group) => (Attacker::Fighters(group.kind), None),
            Body::Missile(missile) => (Attacker::Missile(missile.warhead), missile.aim.clone()),
            _ => (Attacker::Salvo, None),
        };
        let is_squadron = self.squadron(attacker).is_some();
        let rolls_morale =
            is_squadron && self.edition().fighters.morale == MoraleRoll::AfterDefence;
        if rolls_morale && !self.passes_morale(attacker) {
            return;
        }
        if let Some(plan) = self.plan_own_attack(by, attacker, target) {
            let stream = self.stream(attacker, "strike");
            self.attack(
                &AttackPlan {
                    aim,
                    shot_down: strike.kills,
                    ..plan
                },
                stream,
            );
        }
        match self.squadron_mut(attacker) {
            Some(group) => {
                group.torpedoes_gone = group.kind == FighterKind::Torpedo;
                self.engage(attacker);
            }
            None => self.remove(attacker, Status::Spent),
        }
    }
}
