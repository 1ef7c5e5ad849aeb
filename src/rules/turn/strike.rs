//! Fighters, missiles and salvos against ships.

use super::Turn;
use super::attack::AttackPlan;
use super::steering::Positions;
use crate::model::{
    Body, EDGE, Fault, FighterMod, Missile, Mission, Order, Ordnance, OrdnanceKind, Squadron,
    Status, SystemIndex, Target, Test, UnitIndex,
};
use crate::rulebook::{Attacker, MoraleRoll, Movement};
use crate::rules::STRIKE_RANGE;

const GUNBOAT_RANGE: f64 = 12.0;

/// An attack on a ship that point defence has a chance to stop.
pub(super) struct Strike {
    pub attacker: UnitIndex,
    /// None for a marker that goes off where it stands, or that waits for its second stage.
    pub target: Option<UnitIndex>,
    /// The ships that have reason to fire at it.
    pub threatened: Vec<UnitIndex>,
    /// What has been shot out of a salvo or a marker.
    pub kills: u32,
    /// The systems allotted to it, each with its ship.
    pub defences: Vec<(UnitIndex, SystemIndex)>,
}

impl Turn<'_> {
    pub(super) fn declare_strikes(&mut self, positions: &Positions) -> Vec<Strike> {
        let attackers = self.on_table(|body| {
            matches!(
                body,
                Body::Squadron(_) | Body::Missile(_) | Body::Salvo | Body::Ordnance(_)
            )
        });
        let strike = |attacker: UnitIndex| {
            let target = match self.unit(attacker).body.clone() {
                Body::Missile(missile) => self.missile_target(attacker, &missile, positions),
                Body::Salvo => self.salvo_target(attacker, positions),
                Body::Ordnance(ordnance) => {
                    return self.marker_strike(attacker, &ordnance, positions);
                }
                _ => self.squadron_target(attacker, positions),
            }?;
            Some(Strike {
                attacker,
                target: Some(target),
                threatened: vec![target],
                kills: 0,
                defences: Vec::new(),
            })
        };
        attackers.into_iter().filter_map(strike).collect()
    }

    fn marker_strike(
        &mut self,
        index: UnitIndex,
        ordnance: &Ordnance,
        positions: &Positions,
    ) -> Option<Strike> {
        let (from, is_blast) = (
            self.unit(index).position(),
            ordnance.bursts || ordnance.kind == OrdnanceKind::Bolt,
        );
        let target = match ordnance.kind {
            OrdnanceKind::Nova => return None,
            _ if is_blast => None,
            OrdnanceKind::Rockets => {
                let target = self.find(ordnance.target?)?;
                let place = self.unit(target).position().toward(from, 1.0);
                super::ordnance::put_at(&mut self.battle.units[index], place);
                Some(target)
            }
            _ => self.salvo_target(index, positions),
        };
        let threatened = match is_blast {
            true => positions.ships.within(
                super::blasts::blast_radius(self.marker_entry(index)?),
                from,
                |other| self.is_enemy(index, other),
            ),
            false => target.into_iter().collect(),
        };
        (is_blast || target.is_some() || ordnance.moves_left > 0).then_some(Strike {
            attacker: index,
            target,
            threatened,
            kills: ordnance.lost,
            defences: Vec::new(),
        })
    }

    /// How near a squadron must be to attack a unit.
    pub(super) fn attack_range(
        &self,
        index: UnitIndex,
        target: UnitIndex,
        positions: &Positions,
    ) -> f64 {
        let is_boats = self.squadron(index).is_some_and(Squadron::is_gunboats);
        positions.jamming.attack_range(
            if is_boats {
                GUNBOAT_RANGE
            } else {
                STRIKE_RANGE
            },
            self.unit(target),
            &self.book.catalogue,
        )
    }

    fn squadron_target(&mut self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let mission = self.mission(index);
        let Mission::Attack(target) = &mission else {
            return None;
        };
        if self.squadron(index)?.torpedoes_gone && self.has_launched_payload(index) {
            return None;
        }
        let ship = self.mission_target(index, positions)?;
        let reach = self.attack_range(index, ship, positions);
        let fault = if self.engaged.contains(&self.unit(index).id) {
            Fault::InDogfight
        } else if reach < 0.0 {
            Fault::TargetGone(self.unit(ship).id)
        } else if !self.is_within(reach, index, ship) {
            Fault::OutOfRange {
                range: self.range(index, ship),
                reach,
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
        let is_shaken = |group: &&Squadron| {
            self.book.options.morale
                && group.fighters < group.kind.full_strength()
                && !group.has(FighterMod::Robot)
        };
        let Some(fighters) = self
            .squadron(index)
            .filter(is_shaken)
            .map(|group| group.fighters)
        else {
            return true;
        };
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
        let own = missile.target.and_then(|id| self.find_target(index, id));
        let place = self.unit(index).position();
        let any = || {
            positions
                .ships
                .within(STRIKE_RANGE, place, |other| self.is_target(index, other))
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
                self.is_target(index, other)
                    && self.is_within(
                        positions
                            .jamming
                            .lock_range(reach, self.unit(other), &self.book.catalogue),
                        index,
                        other,
                    )
            });
        let least = self.range(index, *nearest.first()?);
        nearest.retain(|&other| self.range(index, other) <= least + EDGE);
        nearest.sort_unstable();
        nearest.truncate(6);
        if let [only] = nearest[..] {
            return Some(only);
        }
        let mut stream = self.stream(index, "tie");
        let chosen = nearest[stream.pick(nearest.len())];
        self.log_roll(index, Test::Tie, stream, true);
        Some(chosen)
    }

    /// What point defence has left of a strike attacks its ship.
    pub(super) fn resolve_strike(&mut self, strike: &Strike) {
        let attacker = strike.attacker;
        if !self.unit(attacker).is_active()
            || strike
                .target
                .is_some_and(|target| !self.unit(target).is_active())
        {
            return;
        }
        let (by, aim, target) = match (&self.unit(attacker).body, strike.target) {
            (Body::Ordnance(_), _) | (_, None) => return self.resolve_ordnance(strike),
            (Body::Squadron(_), Some(target)) => {
                if self.edition().fighters.morale == MoraleRoll::BeforeDefence
                    || self.passes_morale(attacker)
                {
                    self.strafe(attacker, target);
                }
                return;
            }
            (Body::Missile(missile), Some(target)) => (
                Attacker::Missile(missile.warhead),
                missile.aim.clone(),
                target,
            ),
            (_, Some(target)) => (Attacker::Salvo, None, target),
        };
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
        self.remove(attacker, Status::Spent);
    }
}
