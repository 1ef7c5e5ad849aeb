//! Fighters against fighters.

use super::Turn;
use super::steering::{CONTACT, Positions};
use crate::model::{AttackKind, AttackResult, FighterKind, Mission, Order, Status, UnitIndex};
use crate::rulebook::Fire;
use crate::rules::STRIKE_RANGE;
use crate::rules::beam::AntiFighterDie;
use std::collections::BTreeSet;

impl Turn<'_> {
    /// The enemy group that a squadron is in a dogfight with: its target, or else the nearest.
    pub(super) fn in_contact(&self, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
        let touching = positions
            .squadrons
            .within(CONTACT, self.unit(index).position(), |other| {
                self.is_enemy(index, other)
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
            Mission::Intercept(target) if self.suits(target, enemy) => false,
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
                    self.is_enemy(index, other)
                })
        };
        match self.mission(index) {
            Mission::Intercept(_) => self
                .mission_target(index, positions)
                .filter(|&enemy| self.is_within(STRIKE_RANGE, index, enemy)),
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
        let Some(group) = self.squadron(index) else {
            return 0;
        };
        let die_kind = match group.kind {
            _ if self.edition().endurance(group) == 0 => AntiFighterDie::SixOnly,
            FighterKind::Attack | FighterKind::Torpedo => AntiFighterDie::SixOnly,
            FighterKind::Interceptor => AntiFighterDie::Interceptor,
            _ => AntiFighterDie::Full,
        };
        let dice = group.fighters;
        let mut stream = self.stream(index, "dogfight");
        let kills = die_kind.roll(
            dice,
            self.is_heavy(enemy),
            self.book.options.rerolls_sixes(),
            &mut stream,
        );
        let kills = kills.min(self.squadron(enemy).map_or(0, |group| group.fighters));
        self.log_attack(
            index,
            self.attack_record(
                AttackKind::Dogfight,
                index,
                enemy,
                stream,
                AttackResult::Kills(kills),
            ),
        );
        kills
    }

    pub(super) fn is_heavy(&self, index: UnitIndex) -> bool {
        self.squadron(index)
            .is_some_and(|group| group.kind == FighterKind::Heavy)
    }

    pub(super) fn shoot_down(&mut self, index: UnitIndex, kills: u32) {
        match self.squadron(index).map(|group| group.fighters) {
            Some(fighters) if fighters <= kills => self.remove(index, Status::Destroyed),
            Some(_) => self
                .squadron_mut(index)
                .into_iter()
                .for_each(|group| group.fighters -= kills),
            None => {}
        }
    }
}
