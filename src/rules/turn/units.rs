//! What every step needs: looking units up, rolling, recording, and taking units on and off.

use super::Turn;
use crate::model::{
    Attack, AttackKind, AttackResult, Battle, Body, Event, EventKind, Insight, Ruleset, Ship,
    Squadron, Status, Test, Unit, UnitId,
};
use crate::rules::dice::{DiceStream, StreamKey};
use crate::rules::{beam, deploy, sensors};
use std::collections::BTreeMap;

pub(super) fn squadrons_by_carrier(battle: &Battle) -> BTreeMap<UnitId, Vec<UnitId>> {
    let mut squadrons_by_carrier: BTreeMap<UnitId, Vec<UnitId>> = BTreeMap::new();
    for unit in &battle.units {
        if let (Some(carrier), Some(_)) = (unit.parent, unit.squadron()) {
            squadrons_by_carrier
                .entry(carrier)
                .or_default()
                .push(unit.id);
        }
    }
    squadrons_by_carrier
}

impl<'a> Turn<'a> {
    pub(super) fn ruleset(&self) -> Ruleset {
        self.book.options.rules
    }

    pub(super) fn unit(&self, index: usize) -> &Unit {
        &self.battle.units[index]
    }

    /// The ship at `index`, while it is in play.
    pub(super) fn ship(&self, index: usize) -> Option<&Ship> {
        Some(self.unit(index))
            .filter(|unit| unit.is_active())?
            .ship()
    }

    pub(super) fn ship_mut(&mut self, index: usize) -> Option<&mut Ship> {
        self.battle.units[index].ship_mut()
    }

    /// The squadron at `index`, while it is in flight.
    pub(super) fn squadron(&self, index: usize) -> Option<&Squadron> {
        Some(self.unit(index))
            .filter(|unit| unit.is_active())?
            .squadron()
    }

    pub(super) fn squadron_mut(&mut self, index: usize) -> Option<&mut Squadron> {
        self.battle.units[index].squadron_mut()
    }

    /// The index of a unit that is in play.
    pub(super) fn find(&self, id: UnitId) -> Option<usize> {
        self.battle
            .index(id)
            .filter(|&index| self.unit(index).is_active())
    }

    pub(super) fn active(&self, wanted: fn(&Body) -> bool) -> Vec<usize> {
        let is_wanted =
            |&index: &usize| self.unit(index).is_active() && wanted(&self.unit(index).body);
        (0..self.battle.units.len()).filter(is_wanted).collect()
    }

    pub(super) fn ships(&self) -> Vec<usize> {
        self.active(|body| matches!(body, Body::Ship(_)))
    }

    pub(super) fn squadrons(&self) -> Vec<usize> {
        self.active(|body| matches!(body, Body::Squadron(_)))
    }

    /// The squadrons in a ship's bays.
    pub(super) fn aboard(&self, carrier: usize) -> Vec<usize> {
        let groups = self
            .squadrons_by_carrier
            .get(&self.unit(carrier).id)
            .into_iter()
            .flatten();
        groups
            .filter_map(|&id| self.battle.index(id))
            .filter(|&index| self.unit(index).status == Status::Aboard)
            .collect()
    }

    pub(super) fn range(&self, from: usize, to: usize) -> f64 {
        self.unit(from)
            .position()
            .distance(self.unit(to).position())
    }

    pub(super) fn is_within(&self, range: f64, from: usize, to: usize) -> bool {
        self.unit(from)
            .position()
            .within(range, self.unit(to).position())
    }

    /// Whether `other` is in play and an enemy of `index`.
    pub(super) fn is_enemy(&self, index: usize, other: usize) -> bool {
        self.unit(other).is_active() && self.unit(index).is_enemy_of(self.unit(other))
    }

    /// A ship's screen level against beams, fighters and mines, with `extra` levels.
    pub(super) fn screens(&self, index: usize, extra: u32) -> u32 {
        self.ship(index)
            .map_or(0, |ship| beam::screen_level(ship, extra, self.ruleset()))
    }

    /// Fresh dice for one purpose of one unit.
    pub(super) fn stream(
        &mut self,
        index: usize,
        purpose: &'static str,
        system: usize,
    ) -> DiceStream<'a> {
        self.stream_for(self.unit(index).id, purpose, system)
    }

    pub(super) fn stream_for(
        &mut self,
        unit: UnitId,
        purpose: &'static str,
        system: usize,
    ) -> DiceStream<'a> {
        let first = StreamKey {
            turn: self.number,
            move_half: self.move_half,
            unit,
            purpose,
            system,
            repeat: 0,
        };
        let used = self.streams.entry(first).or_default();
        let repeat = std::mem::replace(used, *used + 1);
        DiceStream::new(self.dice, StreamKey { repeat, ..first })
    }

    pub(super) fn log(&mut self, index: usize, what: EventKind) {
        let unit = Some(self.unit(index).id);
        self.events.push(Event { unit, what });
    }

    pub(super) fn log_roll(&mut self, index: usize, test: Test, stream: DiceStream, passed: bool) {
        let dice = stream.rolled;
        self.log(index, EventKind::Rolled { test, dice, passed });
    }

    /// An attack by a unit that is its own weapon.
    pub(super) fn attack(
        &self,
        kind: AttackKind,
        from: usize,
        to: usize,
        stream: DiceStream,
        result: AttackResult,
    ) -> Attack {
        Attack {
            kind,
            weapon: String::new(),
            system: None,
            target: self.unit(to).id,
            range: self.range(from, to),
            arc: None,
            needs: None,
            screens: 0,
            dice: stream.rolled,
            result,
        }
    }

    /// Records an attack, which shows attacker and target to each other.
    pub(super) fn log_attack(&mut self, index: usize, mut attack: Attack) {
        if let Some(target) = self.battle.index(attack.target) {
            self.reveal(target, index, Insight::Identified);
            self.reveal(index, target, Insight::Identified);
        }
        if let (Some(system), Some(ship)) = (attack.system, self.unit(index).ship()) {
            attack.weapon = ship.label(system);
        }
        self.log(index, EventKind::Attack(attack));
    }

    /// Lets the side of `observer` know this much of `subject`.
    pub(super) fn reveal(&mut self, subject: usize, observer: usize, insight: Insight) {
        let Some(by) = self.unit(observer).side.clone() else {
            return;
        };
        if sensors::learn(&mut self.battle, &self.book.options, &by, subject, insight) {
            self.log(subject, EventKind::Detected { by, insight });
        }
    }

    /// Takes a unit out of play, with the squadrons in its bays.
    pub(super) fn remove(&mut self, index: usize, status: Status) {
        let unit = &mut self.battle.units[index];
        (unit.status, unit.ended) = (status, Some(self.number));
        unit.standing.clear();
        if let (Some(group), Status::Destroyed) = (unit.squadron_mut(), status) {
            group.fighters = 0;
        }

        self.log(index, EventKind::Left(status));
        for group in self.aboard(index) {
            self.remove(group, status);
        }
    }

    /// Gives a unit the next number, as it comes on the table.
    pub(super) fn assign_number(&mut self, index: usize) {
        self.battle.numbered = self.battle.numbered.saturating_add(1);
        self.battle.units[index].number = self.battle.numbered;
    }

    /// Sends out a missile, a salvo or a mine. Its name says nothing of the ship that it came from.
    pub(super) fn launch(&mut self, parent: usize, class: &str, body: Body) -> &mut Unit {
        self.battle.numbered = self.battle.numbered.saturating_add(1);
        let (number, parent) = (self.battle.numbered, self.unit(parent));
        let from_parent = self
            .launched
            .iter()
            .rev()
            .take_while(|unit| unit.parent == Some(parent.id));
        let unit = Unit {
            id: deploy::id_of(&format!(
                "{}/turn {} launch {}",
                parent.id,
                self.number,
                from_parent.count()
            )),
            number,
            side: parent.side.clone(),
            parent: Some(parent.id),
            motion: parent.motion,
            ..Unit::new(format!("{class} {number}"), class, body)
        };
        self.events.push(Event {
            unit: Some(unit.id),
            what: EventKind::Launched,
        });
        self.launched.push_mut(unit)
    }

    /// Ends a step that launched things. Indexes from before it no longer hold.
    pub(super) fn add_launched(&mut self) {
        self.battle.units.append(&mut self.launched);
        self.battle.units.sort_by_key(|unit| unit.id);
    }
}
