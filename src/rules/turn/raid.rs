//! Fighters, missiles and salvos against ships.

use super::Turn;
use super::damage::Blow;
use super::steering::Field;
use crate::model::{
    Attack, AttackKind, AttackResult, Body, Cause, EDGE, Fault, FighterKind, Missile, Mission,
    Movement, Order, Ruleset, Squadron, Status, Target, Test, Warhead,
};
use crate::rules::STRIKE_RANGE;
use crate::rules::beam::Volley;
use crate::rules::dice::Cup;
use crate::rules::shot::Damage;

/// An attack on a ship that point defence has a chance to stop.
pub(super) struct Raid {
    pub raider: usize,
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
    pub(super) fn declare_raids(&mut self, field: &Field) -> Vec<Raid> {
        let raiders =
            self.active(|body| matches!(body, Body::Squadron(_) | Body::Missile(_) | Body::Salvo));
        let raid = |raider: usize| {
            let target = match self.unit(raider).body.clone() {
                Body::Missile(missile) => self.missile_target(raider, &missile, field),
                Body::Salvo => self.salvo_target(raider, field),
                _ => self.squadron_target(raider, field),
            }?;
            Some(Raid {
                raider,
                target,
                kills: 0,
                defences: Vec::new(),
            })
        };
        raiders.into_iter().filter_map(raid).collect()
    }

    fn squadron_target(&mut self, index: usize, field: &Field) -> Option<usize> {
        let mission @ Mission::Attack(target) = self.mission(index) else {
            return None;
        };
        let ship = self.quarry(index, field)?;
        let fault = if self.engaged.contains(&self.unit(index).id) {
            Fault::InDogfight
        } else if !self.is_within(STRIKE_RANGE, index, ship) {
            Fault::OutOfRange {
                range: self.range(index, ship),
                reach: STRIKE_RANGE,
            }
        } else {
            // Under fb, morale is rolled after point defence.
            return (self.ruleset() == Ruleset::Fb || self.keeps_nerve(index)).then_some(ship);
        };
        if matches!(target, Target::Unit(_)) {
            self.log_failure(index, Order::Mission(mission), fault);
        }
        None
    }

    fn keeps_nerve(&mut self, index: usize) -> bool {
        let fighters = self.squadron(index).map_or(0, |group| group.fighters);
        if !self.book.options.morale || fighters >= Squadron::FULL_STRENGTH {
            return true;
        }
        let mut cup = self.cup(index, "morale", 0);
        let passed = u32::from(cup.d6()) <= fighters;
        self.log_roll(index, Test::Morale, cup, passed);
        let counts = self.ruleset() == Ruleset::Ft2 && !passed;
        if let Some(group) = self.squadron_mut(index) {
            group.balks = if counts { group.balks + 1 } else { 0 };
        }
        passed
    }

    /// A missile holds out for its own target until its last move.
    fn missile_target(&self, index: usize, missile: &Missile, field: &Field) -> Option<usize> {
        let own = missile.target.and_then(|id| self.find(id));
        let place = self.unit(index).position();
        let any = || {
            field
                .ships
                .within(STRIKE_RANGE, place, |other| self.is_foe(index, other))
                .first()
                .copied()
        };
        match own {
            Some(target) if self.is_within(STRIKE_RANGE, index, target) => Some(target),
            Some(_) if missile.moves_left > 0 => None,
            _ => any(),
        }
    }

    fn salvo_target(&mut self, index: usize, field: &Field) -> Option<usize> {
        let reach = match self.book.options.movement {
            Movement::Cinematic => STRIKE_RANGE,
            Movement::Vector => STRIKE_RANGE / 2.0,
        };
        let mut nearest = field
            .ships
            .within(reach, self.unit(index).position(), |other| {
                self.is_foe(index, other)
            });
        let least = self.range(index, *nearest.first()?);
        nearest.retain(|&other| self.range(index, other) <= least + EDGE);
        nearest.sort_unstable();
        nearest.truncate(6);
        if let [only] = nearest[..] {
            return Some(only);
        }
        let mut cup = self.cup(index, "tie", 0);
        let fair_faces = 6 - 6 % nearest.len();
        let face =
            std::iter::repeat_with(|| usize::from(cup.d6()) - 1).find(|&face| face < fair_faces)?;
        self.log_roll(index, Test::Tie, cup, true);
        Some(nearest[face % nearest.len()])
    }

    /// What is left of a raid hits home.
    pub(super) fn strike(&mut self, raid: &Raid) {
        let Raid { raider, target, .. } = *raid;
        if !self.unit(raider).is_active() || !self.unit(target).is_active() {
            return;
        }
        let mut cup = self.cup(raider, "strike", 0);
        let mut blow = Blow::new(
            self.unit(target).id,
            Cause::Unit(self.unit(raider).id),
            Damage::default(),
        );
        let screens = self.screens_met(raid);
        let kind = match self.unit(raider).body.clone() {
            Body::Squadron(group) => {
                if self.ruleset() == Ruleset::Fb && !self.keeps_nerve(raider) {
                    return;
                }
                blow.effect.damage = self.strafe(&group, screens, &mut cup);
                self.engage(raider);
                if let Some(group) = self.squadron_mut(raider) {
                    group.torpedoes_gone = group.kind == FighterKind::Torpedo;
                }
                AttackKind::Strafe
            }
            Body::Missile(missile) => {
                warhead(missile, screens, &mut blow, &mut cup);
                AttackKind::Missile
            }
            _ => {
                let hits = u32::from(cup.d6()).saturating_sub(raid.kills);
                blow.effect.damage = Damage::split(cup.sum(hits));
                AttackKind::Salvo
            }
        };
        let result = if blow.pulse.is_some() {
            AttackResult::Hit(0)
        } else {
            scored(blow.effect.damage.total())
        };
        let attack = self.attack(kind, raider, target, cup, result);
        self.log_attack(raider, Attack { screens, ..attack });
        self.blows.push(blow);
        if kind != AttackKind::Strafe {
            self.remove(raider, Status::Spent);
        }
    }

    /// Screens weaken fighters' guns and EMP warheads, and nothing else that raids.
    fn screens_met(&self, &Raid { raider, target, .. }: &Raid) -> u32 {
        match &self.unit(raider).body {
            Body::Squadron(group) if group.kind != FighterKind::Torpedo => {
                self.screens(target, self.interceptors(target, raider))
            }
            Body::Missile(missile) if missile.warhead == Warhead::Emp => self.screens(target, 0),
            _ => 0,
        }
    }

    fn strafe(&self, group: &Squadron, screens: u32, cup: &mut Cup) -> Damage {
        if group.kind == FighterKind::Torpedo {
            let hits = (0..group.fighters)
                .map(|_| cup.sum(1))
                .filter(|&face| face >= 4);
            let hits: Vec<Damage> = hits.map(Damage::split).collect();
            return Damage {
                plain: hits.iter().map(|hit| hit.plain).sum(),
                armour: 0,
                hull: hits.iter().map(|hit| hit.hull).sum(),
            };
        }
        let volley = Volley {
            screens,
            modifier: (group.kind == FighterKind::Attack).into(),
            rerolls: self.book.options.rerolls_sixes(),
        };
        volley.roll(group.fighters, cup).into()
    }
}

fn warhead(missile: Missile, screens: u32, blow: &mut Blow, cup: &mut Cup) {
    match missile.warhead {
        Warhead::Normal => blow.effect.damage = Damage::plain(cup.sum(2)),
        Warhead::Emp => {
            blow.pulse = match cup.sum(1) - i64::from(screens) {
                5.. => Some(4),
                3..=4 => Some(5),
                _ => None,
            };
        }
        Warhead::Needle => {
            blow.effect.damage = Damage::plain(cup.sum(1));
            blow.effect.needle = cup.d6() >= 4;
            blow.aim = missile.aim;
        }
    }
}
