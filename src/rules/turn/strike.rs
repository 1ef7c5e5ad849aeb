//! Fighters, missiles and salvos against ships.

use super::Turn;
use super::damage::PendingHit;
use super::steering::Positions;
use crate::model::{
    Attack, AttackKind, AttackResult, Body, Cause, EDGE, Fault, FighterKind, Missile, Mission,
    Movement, Order, Ruleset, Squadron, Status, Target, Test, Warhead,
};
use crate::rules::STRIKE_RANGE;
use crate::rules::beam::BeamDice;
use crate::rules::dice::DiceStream;
use crate::rules::shot::Damage;

/// An attack on a ship that point defence has a chance to stop.
pub(super) struct Strike {
    pub attacker: usize,
    pub target: usize,
    /// Missiles of a salvo that have been shot down.
    pub kills: u32,
    /// The systems allotted to it, each with its ship.
    pub defences: Vec<(usize, usize)>,
}

pub(super) fn scored(points: i64) -> AttackResult {
    if points > 0 {
        AttackResult::Hit(points)
    } else {
        AttackResult::Miss
    }
}

impl Turn<'_> {
    pub(super) fn declare_strikes(&mut self, positions: &Positions) -> Vec<Strike> {
        let attackers =
            self.active(|body| matches!(body, Body::Squadron(_) | Body::Missile(_) | Body::Salvo));
        let strike = |attacker: usize| {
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

    fn squadron_target(&mut self, index: usize, positions: &Positions) -> Option<usize> {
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
            // Under fb, morale is rolled after point defence.
            return (self.ruleset() == Ruleset::Fb || self.passes_morale(index)).then_some(ship);
        };
        if matches!(target, Target::Unit(_)) {
            self.log_failure(index, Order::Mission(mission), fault);
        }
        None
    }

    fn passes_morale(&mut self, index: usize) -> bool {
        let fighters = self.squadron(index).map_or(0, |group| group.fighters);
        if !self.book.options.morale || fighters >= Squadron::FULL_STRENGTH {
            return true;
        }
        let mut stream = self.stream(index, "morale", 0);
        let passed = u32::from(stream.d6()) <= fighters;
        self.log_roll(index, Test::Morale, stream, passed);
        let counts = self.ruleset() == Ruleset::Ft2 && !passed;
        if let Some(group) = self.squadron_mut(index) {
            group.failed_morale = if counts { group.failed_morale + 1 } else { 0 };
        }
        passed
    }

    /// A missile holds out for its own target until its last move.
    fn missile_target(
        &self,
        index: usize,
        missile: &Missile,
        positions: &Positions,
    ) -> Option<usize> {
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

    fn salvo_target(&mut self, index: usize, positions: &Positions) -> Option<usize> {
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
        let mut stream = self.stream(index, "tie", 0);
        let fair_faces = 6 - 6 % nearest.len();
        let face = std::iter::repeat_with(|| usize::from(stream.d6()) - 1)
            .find(|&face| face < fair_faces)?;
        self.log_roll(index, Test::Tie, stream, true);
        Some(nearest[face % nearest.len()])
    }

    /// What is left of a raid hits home.
    pub(super) fn resolve_strike(&mut self, strike: &Strike) {
        let Strike {
            attacker, target, ..
        } = *strike;
        if !self.unit(attacker).is_active() || !self.unit(target).is_active() {
            return;
        }
        let mut stream = self.stream(attacker, "strike", 0);
        let mut pending = PendingHit::new(
            self.unit(target).id,
            Cause::Unit(self.unit(attacker).id),
            Damage::default(),
        );
        let screens = self.screens_met(strike);
        let kind = match self.unit(attacker).body.clone() {
            Body::Squadron(group) => {
                if self.ruleset() == Ruleset::Fb && !self.passes_morale(attacker) {
                    return;
                }
                pending.effect.damage = self.strafe(&group, screens, &mut stream);
                self.engage(attacker);
                if let Some(group) = self.squadron_mut(attacker) {
                    group.torpedoes_gone = group.kind == FighterKind::Torpedo;
                }
                AttackKind::Strafe
            }
            Body::Missile(missile) => {
                warhead(missile, screens, &mut pending, &mut stream);
                AttackKind::Missile
            }
            _ => {
                let hits = u32::from(stream.d6()).saturating_sub(strike.kills);
                pending.effect.damage = Damage::split(stream.sum(hits));
                AttackKind::Salvo
            }
        };
        let result = if pending.pulse.is_some() {
            AttackResult::Hit(0)
        } else {
            scored(pending.effect.damage.total())
        };
        let attack = self.attack(kind, attacker, target, stream, result);
        self.log_attack(attacker, Attack { screens, ..attack });
        self.pending_hits.push(pending);
        if kind != AttackKind::Strafe {
            self.remove(attacker, Status::Spent);
        }
    }

    /// Screens weaken fighters' guns and EMP warheads, and nothing else that raids.
    fn screens_met(
        &self,
        &Strike {
            attacker, target, ..
        }: &Strike,
    ) -> u32 {
        match &self.unit(attacker).body {
            Body::Squadron(group) if group.kind != FighterKind::Torpedo => {
                self.screens(target, self.interceptors(target, attacker))
            }
            Body::Missile(missile) if missile.warhead == Warhead::Emp => self.screens(target, 0),
            _ => 0,
        }
    }

    fn strafe(&self, group: &Squadron, screens: u32, stream: &mut DiceStream) -> Damage {
        if group.kind == FighterKind::Torpedo {
            let hits = (0..group.fighters)
                .map(|_| stream.sum(1))
                .filter(|&face| face >= 4);
            let hits: Vec<Damage> = hits.map(Damage::split).collect();
            return Damage {
                plain: hits.iter().map(|hit| hit.plain).sum(),
                armour: 0,
                hull: hits.iter().map(|hit| hit.hull).sum(),
            };
        }
        let beam_dice = BeamDice {
            screens,
            modifier: (group.kind == FighterKind::Attack).into(),
            rerolls: self.book.options.rerolls_sixes(),
        };
        beam_dice.roll(group.fighters, stream).into()
    }
}

fn warhead(missile: Missile, screens: u32, pending: &mut PendingHit, stream: &mut DiceStream) {
    match missile.warhead {
        Warhead::Normal => pending.effect.damage = Damage::plain(stream.sum(2)),
        Warhead::Emp => {
            pending.pulse = match stream.sum(1) - i64::from(screens) {
                5.. => Some(4),
                3..=4 => Some(5),
                _ => None,
            };
        }
        Warhead::Needle => {
            pending.effect.damage = Damage::plain(stream.sum(1));
            pending.effect.needle = stream.d6() >= 4;
            pending.aim = missile.aim;
        }
    }
}
