//! What every step needs: looking units up, rolling, recording, and taking units on and off.

use super::Turn;
use crate::model::{
    Action, Attack, AttackKind, AttackResult, Body, Event, EventKind, Insight, Note, Order,
    OrdnanceKind, Ship, Squadron, Status, SystemIndex, Test, Unit, UnitId, UnitIndex,
};
use crate::rulebook::{Ability, Edition};
use crate::rules::dice::{DiceStream, StreamKey};
use crate::rules::{deploy, sensors};

impl<'a> Turn<'a> {
    pub(super) fn edition(&self) -> &'static Edition {
        self.book.edition()
    }

    pub(super) fn unit(&self, index: UnitIndex) -> &Unit {
        &self.battle.units[index]
    }

    /// The ship at `index`, while it is on the table, cloaked or not.
    pub(super) fn ship(&self, index: UnitIndex) -> Option<&Ship> {
        Some(self.unit(index))
            .filter(|unit| unit.is_on_table())?
            .ship()
    }

    pub(super) fn ship_mut(&mut self, index: UnitIndex) -> Option<&mut Ship> {
        self.battle.units[index].ship_mut()
    }

    /// The squadron at `index`, while it is in flight.
    pub(super) fn squadron(&self, index: UnitIndex) -> Option<&Squadron> {
        Some(self.unit(index))
            .filter(|unit| unit.is_active())?
            .squadron()
    }

    pub(super) fn squadron_mut(&mut self, index: UnitIndex) -> Option<&mut Squadron> {
        self.battle.units[index].squadron_mut()
    }

    /// The index of a unit that is in play, and not under a cloaking field.
    pub(super) fn find(&self, id: UnitId) -> Option<UnitIndex> {
        self.battle
            .index(id)
            .filter(|&index| self.unit(index).is_active())
    }

    /// The units on the table, cloaked or not.
    pub(super) fn on_table(&self, wanted: fn(&Body) -> bool) -> Vec<UnitIndex> {
        let is_wanted =
            |&index: &UnitIndex| self.unit(index).is_on_table() && wanted(&self.unit(index).body);
        self.battle.indexes().filter(is_wanted).collect()
    }

    pub(super) fn ships(&self) -> Vec<UnitIndex> {
        self.on_table(|body| matches!(body, Body::Ship(_)))
    }

    pub(super) fn squadrons(&self) -> Vec<UnitIndex> {
        self.on_table(|body| matches!(body, Body::Squadron(_)))
    }

    /// The squadrons in a ship's bays.
    pub(super) fn aboard(&self, carrier: UnitIndex) -> Vec<UnitIndex> {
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

    pub(super) fn in_bay(&self, carrier: UnitIndex, bay: SystemIndex) -> Vec<UnitIndex> {
        let mut groups = self.aboard(carrier);
        groups.retain(|&group| {
            self.unit(group)
                .squadron()
                .is_some_and(|group| group.bay == Some(bay))
        });
        groups
    }

    pub(super) fn range(&self, from: UnitIndex, to: UnitIndex) -> f64 {
        self.unit(from)
            .position()
            .distance(self.unit(to).position())
    }

    pub(super) fn is_within(&self, range: f64, from: UnitIndex, to: UnitIndex) -> bool {
        self.unit(from)
            .position()
            .within(range, self.unit(to).position())
    }

    /// Whether `other` is in play and an enemy of `index`.
    pub(super) fn is_enemy(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.unit(other).is_active()
            && self
                .battle
                .alliances
                .are_enemies(self.unit(index), self.unit(other))
    }

    /// Whether `other` is an enemy that `index` keeps no truce with.
    pub(super) fn is_target(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.unit(other).is_active() && self.battle.is_target(self.unit(index), self.unit(other))
    }

    pub(super) fn is_friend(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.battle
            .alliances
            .are_friends(self.unit(index), self.unit(other))
    }

    /// The unit that an order names as a target, if it is in play and no truce covers it.
    pub(super) fn find_target(&self, index: UnitIndex, id: UnitId) -> Option<UnitIndex> {
        self.find(id)
            .filter(|&other| !self.battle.keeps_truce(self.unit(index), self.unit(other)))
    }

    /// Fresh dice for one purpose of one unit.
    pub(super) fn stream(&mut self, index: UnitIndex, purpose: &'static str) -> DiceStream<'a> {
        self.stream_for(self.unit(index).id, purpose, 0)
    }

    pub(super) fn system_stream(
        &mut self,
        index: UnitIndex,
        purpose: &'static str,
        system: SystemIndex,
    ) -> DiceStream<'a> {
        self.stream_for(self.unit(index).id, purpose, system.0)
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

    pub(super) fn log(&mut self, index: UnitIndex, what: EventKind) {
        let unit = Some(self.unit(index).id);
        self.events.push(Event { unit, what });
    }

    pub(super) fn note(&mut self, index: UnitIndex, note: Note) {
        self.log(index, EventKind::Noted(note));
    }

    /// Rolls one die and records it. True if it shows `needs` or more.
    pub(super) fn test(
        &mut self,
        index: UnitIndex,
        purpose: &'static str,
        test: Test,
        needs: u8,
    ) -> bool {
        let mut stream = self.stream(index, purpose);
        let passed = stream.d6() >= needs;
        self.log_roll(index, test, stream, passed);
        passed
    }

    /// The first of a unit's standing actions that `pick` takes.
    pub(super) fn standing<T>(
        &self,
        index: UnitIndex,
        pick: impl Fn(&Action) -> Option<T>,
    ) -> Option<T> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Action(action) => pick(action),
                _ => None,
            })
    }

    /// Whether a unit has this order, from this turn or an earlier one.
    pub(super) fn is_told(&self, index: UnitIndex, action: Action) -> bool {
        let order = Order::Action(action);
        self.given(index).contains(&order) || self.unit(index).standing.contains(&order)
    }

    pub(super) fn has(&self, index: UnitIndex, ability: Ability) -> bool {
        self.ship(index)
            .is_some_and(|ship| self.book.catalogue.has(ship, ability))
    }

    pub(super) fn log_roll(
        &mut self,
        index: UnitIndex,
        test: Test,
        stream: DiceStream,
        passed: bool,
    ) {
        let dice = stream.rolled;
        self.log(index, EventKind::Rolled { test, dice, passed });
    }

    /// The record of an attack, without its details.
    pub(super) fn attack_record(
        &self,
        kind: AttackKind,
        from: UnitIndex,
        to: UnitIndex,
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
            defences: Vec::new(),
            dice: stream.rolled,
            result,
        }
    }

    /// Records an attack, which shows attacker and target to each other.
    pub(super) fn log_attack(&mut self, index: UnitIndex, mut attack: Attack) {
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
    pub(super) fn reveal(&mut self, subject: UnitIndex, observer: UnitIndex, insight: Insight) {
        let Some(by) = self.unit(observer).side.clone() else {
            return;
        };
        if sensors::learn(&mut self.battle, &self.book.options, &by, subject, insight) {
            self.log(subject, EventKind::Detected { by, insight });
        }
    }

    /// Takes a unit out of play, with the squadrons in its bays.
    pub(super) fn remove(&mut self, index: UnitIndex, status: Status) {
        self.decloak(index);
        let unit = &mut self.battle.units[index];
        (unit.status, unit.ended) = (status, Some(self.number));
        // Its fighters and ordnance fly on, and keep its truces.
        unit.standing
            .retain(|order| matches!(order, Order::Truce(_) | Order::Spare(_)));
        if let (Some(group), Status::Destroyed) = (unit.squadron_mut(), status) {
            (group.fighters, group.marines) = (0, 0);
            group.build.boats.clear();
        }

        self.log(index, EventKind::Left(status));
        for group in self.aboard(index) {
            self.remove(group, status);
        }
    }

    /// Gives a unit the next number, as it comes on the table.
    pub(super) fn assign_number(&mut self, index: UnitIndex) {
        self.battle.numbered = self.battle.numbered.saturating_add(1);
        self.battle.units[index].number = self.battle.numbered;
    }

    /// Sends out a missile, a salvo or a mine. Its name says nothing of the ship that it came from.
    pub(super) fn launch(&mut self, parent: UnitIndex, class: &str, body: Body) -> &mut Unit {
        self.battle.numbered = self.battle.numbered.saturating_add(1);
        let (number, parent) = (self.battle.numbered, self.unit(parent));
        let from_parent = self
            .launched
            .iter()
            .filter(|unit| unit.parent == Some(parent.id));
        let unit = Unit {
            id: deploy::id_of(&format!(
                "{}/turn {} {} {}",
                parent.id,
                self.number,
                if class == OrdnanceKind::Nova.word() {
                    "nova"
                } else {
                    "launch"
                },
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
