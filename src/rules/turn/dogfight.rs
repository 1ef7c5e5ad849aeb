//! Fighters against fighters.

use super::Turn;
use super::steering::{CONTACT, Positions};
use crate::model::{
    Attack, AttackKind, AttackResult, FighterMod, Mission, Order, Squadron, Status, SystemIndex,
    Test, UnitIndex,
};
use crate::rulebook::Fire;
use crate::rules::STRIKE_RANGE;
use crate::rules::point_defence::KillDice;
use std::collections::BTreeSet;

impl Turn<'_> {
    /// The enemy group that a squadron is in a dogfight with: its target, or else the nearest.
    pub(super) fn in_contact(&self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let touching = positions
            .squadrons
            .within(CONTACT, self.unit(index).position(), |other| {
                // A truce holds only while both keep it.
                self.is_target(index, other)
                    || (self.is_enemy(index, other) && self.is_target(other, index))
            });
        let first = *touching.first()?;
        Some(
            self.mission_target(index, positions)
                .filter(|mission_target| touching.contains(mission_target))
                .unwrap_or(first),
        )
    }

    /// Lets groups leave last turn's dogfights, and lists those that stay.
    ///
    /// One that leaves takes a free attack from an enemy that stays, unless it is faster.
    pub(super) fn break_off_dogfights(&mut self) -> BTreeSet<UnitIndex> {
        let mut fights = Vec::new();
        for index in self.squadrons() {
            let enemy = self
                .squadron_mut(index)
                .and_then(|group| group.dogfight.take());
            let enemy = enemy
                .and_then(|id| self.find(id))
                .filter(|&enemy| self.is_within(CONTACT, index, enemy));
            fights.extend(enemy.map(|enemy| (index, enemy)));
        }
        let (leaving, staying): (Vec<_>, Vec<_>) = fights
            .into_iter()
            .partition(|&(index, enemy)| self.wants_out(index, enemy));
        let speed =
            |turn: &Self, at: UnitIndex| turn.squadron(at).map(|group| turn.edition().speed(group));
        let leaving: BTreeSet<UnitIndex> = leaving.into_iter().map(|(leaver, _)| leaver).collect();
        let mut pinned = BTreeSet::new();
        for (index, enemy) in staying {
            if !leaving.contains(&enemy) {
                pinned.insert(index);
            } else if self.squadron(enemy).is_some() && speed(self, enemy) <= speed(self, index) {
                let kills = self.fire_on_fighters(index, enemy);
                self.shoot_down(enemy, kills);
            }
        }
        pinned
    }

    /// A group fights on unless it is sent away, or is given some other task this turn.
    fn wants_out(&self, index: UnitIndex, enemy: UnitIndex) -> bool {
        let has_new_task = self
            .given(index)
            .iter()
            .any(|order| matches!(order, Order::Mission(_)));
        match self.mission(index) {
            Mission::Return => self.carrier_of(index).is_some(),
            Mission::MoveTo(place) => place != self.unit(index).position(),
            Mission::Intercept(target) if self.suits(&target, enemy) => false,
            _ => has_new_task,
        }
    }

    /// Groups in contact fire together. Then hunters and escorts fire from a distance.
    pub(super) fn dogfight(&mut self) {
        let positions = self.positions();
        let mut losses = Vec::new();
        for index in self.squadrons() {
            let Some(enemy) = self.in_contact(index, &positions) else {
                continue;
            };
            let id = self.unit(enemy).id;
            losses.push((index, enemy, self.fire_on_fighters(index, enemy)));
            if let Some(group) = self.squadron_mut(index) {
                group.dogfight = Some(id);
            }
        }
        self.count_losses(&mut losses);
        for (screen, attacker) in self.pair_off_screens(&positions) {
            self.fight_at_close_quarters(screen, attacker);
        }
        for index in self.squadrons() {
            if self.squadron(index).is_none() || self.engaged.contains(&self.unit(index).id) {
                continue;
            }
            if let Some(enemy) = self.distant_enemy(index, &positions) {
                losses.push((index, enemy, self.fire_on_fighters(index, enemy)));
            }
            if self.book.options.fire == Fire::Alternating {
                self.count_losses(&mut losses);
            }
        }
        self.count_losses(&mut losses);
    }

    /// Two groups that were not in contact fire together.
    pub(super) fn fight_at_close_quarters(&mut self, index: UnitIndex, enemy: UnitIndex) {
        let mut losses = [(index, enemy), (enemy, index)]
            .map(|(from, to)| (from, to, self.fire_on_fighters(from, to)))
            .to_vec();
        self.count_losses(&mut losses);
    }

    /// Takes off the kills that each group has scored on its enemy.
    fn count_losses(&mut self, losses: &mut Vec<(UnitIndex, UnitIndex, u32)>) {
        for (index, enemy, kills) in losses.drain(..) {
            self.engage(index);
            self.shoot_down(enemy, kills);
        }
    }

    fn distant_enemy(&self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let in_range = || {
            positions
                .squadrons
                .within(STRIKE_RANGE, self.unit(index).position(), |other| {
                    self.is_target(index, other)
                })
        };
        match self.mission(index) {
            Mission::Intercept(_) => self.mission_target(index, positions).filter(|&enemy| {
                self.is_within(self.attack_range(index, enemy, positions), index, enemy)
            }),
            Mission::Screen(ship) => {
                let ship = self.find(ship)?;
                in_range()
                    .into_iter()
                    .min_by(|&a, &b| self.range(a, ship).total_cmp(&self.range(b, ship)))
            }
            _ => None,
        }
    }

    /// Marks a group as having fought, which costs it a turn of endurance.
    pub(super) fn engage(&mut self, index: UnitIndex) {
        if self.engaged.insert(self.unit(index).id) {
            self.spend_endurance(index);
        }
    }

    fn fire_on_fighters(&mut self, index: UnitIndex, enemy: UnitIndex) -> u32 {
        let (own_roll, enemy_roll) = (self.roll_if_spent(index), self.roll_if_spent(enemy));
        let Some(group) = self.squadron(index) else {
            return 0;
        };
        let is_spent = self.edition().endurance(group) == 0 && own_roll.is_none();
        let dice = KillDice::of_fighters(group, is_spent, self.unit(enemy), &self.book.options);
        match (dice, own_roll, enemy_roll) {
            (None, ..) | (_, Some(..=4), _) | (_, _, Some(3..=4)) => 0,
            (Some(dice), ..) => self.roll_kills(
                AttackKind::Dogfight,
                (index, None),
                enemy,
                dice,
                dice_of(group),
            ),
        }
    }

    /// Where the rules have it, a group without endurance that is caught rolls once a turn: on 1 or 2
    /// it cannot fire back, on 3 or 4 it evades, and on 5 or 6 it fights.
    fn roll_if_spent(&mut self, index: UnitIndex) -> Option<u8> {
        let has_fought = self.engaged.contains(&self.unit(index).id);
        let is_spent = self.edition().endurance(self.squadron(index)?) == 0
            && (!has_fought || self.squadron(index)?.spent_since.is_some());
        if !is_spent || !self.edition().fighters.rolls_when_spent {
            return None;
        }
        let id = self.unit(index).id;
        if !self.spent_rolls.contains_key(&id) {
            let mut stream = self.stream(index, "spent");
            let die = stream.d6();
            self.log_roll(index, Test::SpentFighters, stream, die >= 3);
            self.spent_rolls.insert(id, die);
        }
        self.spent_rolls.get(&id).copied()
    }

    /// Rolls and records the fire of a squadron, or of one system of a ship, at a small craft.
    pub(super) fn roll_kills(
        &mut self,
        kind: AttackKind,
        (index, system): (UnitIndex, Option<SystemIndex>),
        target: UnitIndex,
        dice: KillDice,
        count: u32,
    ) -> u32 {
        let purpose = match kind {
            AttackKind::Dogfight => "dogfight",
            AttackKind::Gun => "fire",
            _ => "defence",
        };
        let mut stream = self.system_stream(index, purpose, system.unwrap_or(SystemIndex(0)));
        let mut kills = dice.roll(count, &mut stream);
        if kind == AttackKind::Dogfight && self.unit(target).squadron().is_some() {
            kills = kills.min(self.squadron(target).map_or(0, |group| group.fighters));
        }
        let attack = Attack {
            system,
            ..self.attack_record(kind, index, target, stream, AttackResult::Kills(kills))
        };
        self.log_attack(index, attack);
        kills
    }

    /// Takes craft off a squadron. Any kill is the end of ordnance that a line or a blast has caught.
    pub(super) fn shoot_down(&mut self, index: UnitIndex, kills: u32) {
        match self.squadron(index).map(|group| group.fighters) {
            Some(fighters) if fighters <= kills => self.remove(index, Status::Destroyed),
            Some(_) => {
                self.lose_boats(index, kills);
                if let Some(group) = self.squadron_mut(index) {
                    group.fighters -= kills;
                    group.marines = group.marines.min(group.fighters);
                }
            }
            None if kills > 0 && self.unit(index).is_active() && self.unit(index).is_ordnance() => {
                self.remove(index, Status::Destroyed)
            }
            None => {}
        }
    }

    /// Dice choose among gunboats that differ.
    fn lose_boats(&mut self, index: UnitIndex, kills: u32) {
        if kills == 0 || !self.squadron(index).is_some_and(Squadron::is_gunboats) {
            return;
        }
        let mut stream = self.stream(index, "losses");
        let Some(boats) = self.squadron_mut(index).map(|group| &mut group.build.boats) else {
            return;
        };
        for _ in 0..boats.len().min(kills as usize) {
            let are_alike = boats.iter().all(|boat| *boat == boats[0]);
            boats.remove(if are_alike {
                0
            } else {
                stream.pick(boats.len())
            });
        }
        if !stream.rolled.is_empty() {
            self.log_roll(index, Test::BoatsLost, stream, true);
        }
    }
}

/// A die for each craft, and one more for an ace.
pub(super) fn dice_of(group: &Squadron) -> u32 {
    group.fighters + u32::from(group.has(FighterMod::Ace))
}
