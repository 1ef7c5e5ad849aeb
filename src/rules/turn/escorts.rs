//! Squadrons that stay with a ship, and squadrons that defend one against fighters and ordnance.

use super::Turn;
use super::steering::{Positions, STAND_OFF};
use super::strike::Strike;
use crate::model::{AttackKind, Mission, Test, UnitIndex};
use crate::rulebook::{Ability, Attacker};
use crate::rules::point_defence::{Defender, KillDice};
use crate::rules::{STRIKE_RANGE, shots};

/// A group screens a ship only while it is this near.
const SCREEN_RANGE: f64 = 3.0;

impl Turn<'_> {
    fn screened_ship(&self, index: UnitIndex) -> Option<UnitIndex> {
        let Mission::Screen(ship) = self.mission(index) else {
            return None;
        };
        self.find(ship)
            .filter(|&ship| self.is_within(SCREEN_RANGE, index, ship))
    }

    /// Takes out of `groups` those that screen a ship, or go on attacking the one that they attacked last turn.
    pub(super) fn attach_to_ships(
        &mut self,
        groups: &mut Vec<UnitIndex>,
    ) -> Vec<(UnitIndex, UnitIndex)> {
        let mut attached = Vec::new();
        if self.edition().fighters.stay_with_ships {
            let positions = self.positions();
            groups.retain(|&index| {
                let pursued = self
                    .squadron_mut(index)
                    .and_then(|group| group.pursuing.take())
                    .and_then(|id| self.find(id));
                let ship =
                    self.screened_ship(index).or(pursued
                        .filter(|&ship| self.mission_target(index, &positions) == Some(ship)));
                attached.extend(ship.map(|ship| (index, ship)));
                ship.is_none()
            });
        }
        attached
    }

    /// They keep up with their ships, however fast. A ship that has cloaked leaves them behind.
    pub(super) fn keep_up(&mut self, attached: &[(UnitIndex, UnitIndex)]) {
        for &(index, ship) in attached {
            let end = self.unit(ship).motion;
            let goal = match self.unit(ship).is_active() {
                true => end.position.step(
                    end.facing.degrees()
                        + self.approach_angle(index)
                        + if self.is_enemy(index, ship) {
                            150.0
                        } else {
                            0.0
                        },
                    STAND_OFF,
                ),
                false => self.unit(index).position(),
            };
            self.fly_squadron(index, goal, f64::INFINITY);
        }
    }

    /// Each screening group that is free, with the one attacker that must fight it.
    pub(super) fn pair_off_screens(&self, positions: &Positions) -> Vec<(UnitIndex, UnitIndex)> {
        let mut pairs: Vec<(UnitIndex, UnitIndex)> = Vec::new();
        let is_free = |index: UnitIndex| !self.engaged.contains(&self.unit(index).id);
        for screen in self
            .squadrons()
            .into_iter()
            .filter(|&index| self.edition().fighters.stay_with_ships && is_free(index))
        {
            let Some(ship) = self.screened_ship(screen) else {
                continue;
            };
            let attacks = |other: UnitIndex| {
                self.is_enemy(screen, other)
                    && is_free(other)
                    && self.mission_target(other, positions) == Some(ship)
                    && pairs.iter().all(|pair| pair.1 != other)
            };
            let attacker = positions.squadrons.nearest_within(
                STRIKE_RANGE,
                self.unit(ship).position(),
                attacks,
            );
            pairs.extend(attacker.map(|attacker| (screen, attacker)));
        }
        pairs
    }

    /// Free groups that hunt or screen fire at the nearest ordnance, and gunboats lend their point defence.
    pub(super) fn intercept_strikes(&mut self, strikes: &mut [Strike]) {
        if !self.edition().fighters.intercept_ordnance || strikes.is_empty() {
            return;
        }
        for index in self.squadrons() {
            let Some(group) = self.squadron(index).cloned() else {
                continue;
            };
            let options = &self.book.options;
            if group.is_gunboats() {
                let rows =
                    group.build.boats.iter().filter_map(|boat| {
                        self.book.catalogue.attack(Attacker::Gunboat(boat.kind))
                    });
                for row in rows
                    .filter(|row| row.weapon.damage.is_empty())
                    .collect::<Vec<_>>()
                {
                    let covers = |strike: &&mut Strike| {
                        self.is_enemy(index, strike.attacker)
                            && strike
                                .threatened
                                .iter()
                                .any(|&ship| self.is_within(STRIKE_RANGE, index, ship))
                    };
                    let Some(strike) = strikes
                        .iter_mut()
                        .filter(covers)
                        .min_by_key(|strike| strike.kills)
                    else {
                        break;
                    };
                    let Some(dice) =
                        KillDice::against(Defender::Full, self.unit(strike.attacker), options)
                    else {
                        continue;
                    };
                    let is_doubled = row.has(Ability::LongReach)
                        && self.is_within(STRIKE_RANGE, index, strike.attacker);
                    strike.kills += self.roll_kills(
                        AttackKind::PointDefence,
                        (index, None),
                        strike.attacker,
                        dice,
                        shots(row) + u32::from(is_doubled),
                    );
                }
            } else if !self.engaged.contains(&self.unit(index).id)
                && matches!(
                    self.mission(index),
                    Mission::Intercept(_) | Mission::Screen(_)
                )
            {
                let near = strikes.iter_mut().filter(|strike| {
                    self.unit(strike.attacker).is_ordnance()
                        && self.is_enemy(index, strike.attacker)
                        && self.is_within(STRIKE_RANGE, index, strike.attacker)
                        && !self.is_stopped(strike.attacker, strike.kills)
                });
                let Some(strike) =
                    near.min_by_key(|strike| self.range(index, strike.attacker).to_bits())
                else {
                    continue;
                };
                let Some(dice) =
                    KillDice::of_fighters(&group, false, self.unit(strike.attacker), options)
                else {
                    continue;
                };
                let kills = self.roll_kills(
                    AttackKind::Dogfight,
                    (index, None),
                    strike.attacker,
                    dice,
                    super::dogfight::dice_of(&group),
                );
                strike.kills += kills;
                self.engage(index);
                self.fly_through_debris(index, kills);
            }
        }
    }

    /// Each kill costs a fighter on a 6.
    fn fly_through_debris(&mut self, index: UnitIndex, kills: u32) {
        if kills > 0 {
            let mut stream = self.stream(index, "debris");
            let lost = (0..kills).filter(|_| stream.d6() == 6).count() as u32;
            self.log_roll(index, Test::Debris, stream, lost == 0);
            self.shoot_down(index, lost);
        }
    }
}
