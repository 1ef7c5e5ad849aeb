//! Fighters against fighters.

use super::Turn;
use super::steering::{CONTACT, Field};
use crate::model::{AttackKind, AttackResult, FighterKind, Fire, Mission, Order, Status};
use crate::rules::STRIKE_RANGE;
use crate::rules::beam::Flak;
use std::collections::BTreeSet;

impl Turn<'_> {
    /// The enemy group that a squadron is in a dogfight with: its quarry, or else the nearest.
    pub(super) fn in_contact(&self, index: usize, field: &Field) -> Option<usize> {
        let touching = field
            .squadrons
            .within(CONTACT, self.unit(index).position(), |other| {
                self.is_foe(index, other)
            });
        let first = *touching.first()?;
        Some(
            self.quarry(index, field)
                .filter(|quarry| touching.contains(quarry))
                .unwrap_or(first),
        )
    }

    /// Lets groups leave last turn's dogfights, and lists those that stay.
    ///
    /// One that leaves takes a free attack from a foe that stays, unless it is faster.
    pub(super) fn break_off_dogfights(&mut self) -> BTreeSet<usize> {
        let mut fights = Vec::new();
        for index in self.squadrons() {
            let foe = self
                .squadron_mut(index)
                .and_then(|group| group.dogfight.take());
            let foe = foe
                .and_then(|id| self.find(id))
                .filter(|&foe| self.is_within(CONTACT, index, foe));
            fights.extend(foe.map(|foe| (index, foe)));
        }
        let (leaving, staying): (Vec<_>, Vec<_>) = fights
            .into_iter()
            .partition(|&(index, foe)| self.wants_out(index, foe));
        let speed = |turn: &Self, at: usize| {
            turn.squadron(at)
                .map(|group| group.kind.speed(turn.ruleset()))
        };
        let leaving: BTreeSet<usize> = leaving.into_iter().map(|(leaver, _)| leaver).collect();
        let mut pinned = BTreeSet::new();
        for (index, foe) in staying {
            if !leaving.contains(&foe) {
                pinned.insert(index);
            } else if self.squadron(foe).is_some() && speed(self, foe) <= speed(self, index) {
                let kills = self.fire_on_fighters(index, foe);
                self.shoot_down(foe, kills);
            }
        }
        pinned
    }

    /// A group fights on unless it is sent away, or is given some other task this turn.
    fn wants_out(&self, index: usize, foe: usize) -> bool {
        let has_new_task = self
            .given(index)
            .iter()
            .any(|order| matches!(order, Order::Mission(_)));
        match self.mission(index) {
            Mission::Return => self.home(index).is_some(),
            Mission::MoveTo(place) => place != self.unit(index).position(),
            Mission::Intercept(target) if self.suits(target, foe) => false,
            _ => has_new_task,
        }
    }

    /// Groups in contact fire together. Then hunters and escorts fire from a distance.
    pub(super) fn dogfight(&mut self) {
        let field = self.field();
        let mut losses = Vec::new();
        for index in self.squadrons() {
            let Some(foe) = self.in_contact(index, &field) else {
                continue;
            };
            let id = self.unit(foe).id;
            losses.push((index, foe, self.fire_on_fighters(index, foe)));
            if let Some(group) = self.squadron_mut(index) {
                group.dogfight = Some(id);
            }
        }
        self.count_losses(&mut losses);
        for index in self.squadrons() {
            if self.squadron(index).is_none() || self.engaged.contains(&self.unit(index).id) {
                continue;
            }
            if let Some(foe) = self.distant_foe(index, &field) {
                losses.push((index, foe, self.fire_on_fighters(index, foe)));
            }
            if self.book.options.fire == Fire::Alternating {
                self.count_losses(&mut losses);
            }
        }
        self.count_losses(&mut losses);
    }

    /// Takes off the kills that each group has scored on its foe.
    fn count_losses(&mut self, losses: &mut Vec<(usize, usize, u32)>) {
        for (index, foe, kills) in losses.drain(..) {
            self.engage(index);
            self.shoot_down(foe, kills);
        }
    }

    fn distant_foe(&self, index: usize, field: &Field) -> Option<usize> {
        let in_range = || {
            field
                .squadrons
                .within(STRIKE_RANGE, self.unit(index).position(), |other| {
                    self.is_foe(index, other)
                })
        };
        match self.mission(index) {
            Mission::Intercept(_) => self
                .quarry(index, field)
                .filter(|&foe| self.is_within(STRIKE_RANGE, index, foe)),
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
    pub(super) fn engage(&mut self, index: usize) {
        if self.engaged.insert(self.unit(index).id) {
            self.spend_endurance(index);
        }
    }

    fn fire_on_fighters(&mut self, index: usize, foe: usize) -> u32 {
        let Some(group) = self.squadron(index) else {
            return 0;
        };
        let flak = match group.kind {
            _ if group.endurance(self.ruleset()) == 0 => Flak::Feeble,
            FighterKind::Attack | FighterKind::Torpedo => Flak::Feeble,
            FighterKind::Interceptor => Flak::Keen,
            _ => Flak::Full,
        };
        let dice = group.fighters;
        let mut cup = self.cup(index, "dogfight", 0);
        let kills = flak.roll(
            dice,
            self.is_heavy(foe),
            self.book.options.rerolls_sixes(),
            &mut cup,
        );
        let kills = kills.min(self.squadron(foe).map_or(0, |group| group.fighters));
        self.log_attack(
            index,
            self.attack(
                AttackKind::Dogfight,
                index,
                foe,
                cup,
                AttackResult::Kills(kills),
            ),
        );
        kills
    }

    pub(super) fn is_heavy(&self, index: usize) -> bool {
        self.squadron(index)
            .is_some_and(|group| group.kind == FighterKind::Heavy)
    }

    pub(super) fn shoot_down(&mut self, index: usize, kills: u32) {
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
