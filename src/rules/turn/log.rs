//! Rolling a turn's dice, and recording what happens.

use super::state::Turn;
use crate::model::{
    Attack, AttackKind, AttackResult, Event, EventKind, Fault, Insight, Note, Order, SystemIndex,
    Test, UnitId, UnitIndex,
};
use crate::rules::dice::DiceStream;
use crate::rules::sensors;

impl<'a> Turn<'a> {
    pub fn log_failure(&mut self, index: UnitIndex, order: Order, fault: Fault) {
        self.log(index, EventKind::OrderFailed { order, fault });
    }

    /// Fresh dice for one purpose of one unit.
    pub fn stream(&mut self, index: UnitIndex, purpose: &'static str) -> DiceStream<'a> {
        self.stream_for(self.unit(index).id, purpose, 0)
    }

    pub fn system_stream(
        &mut self,
        index: UnitIndex,
        purpose: &'static str,
        system: SystemIndex,
    ) -> DiceStream<'a> {
        self.stream_for(self.unit(index).id, purpose, system.0)
    }

    pub fn stream_for(
        &mut self,
        unit: UnitId,
        purpose: &'static str,
        system: usize,
    ) -> DiceStream<'a> {
        self.dice.stream(self.number, unit, purpose, system)
    }

    pub fn log(&mut self, index: UnitIndex, what: EventKind) {
        let unit = Some(self.unit(index).id);
        self.events.push(Event { unit, what });
    }

    pub fn note(&mut self, index: UnitIndex, note: Note) {
        self.log(index, EventKind::Noted(note));
    }

    /// Rolls one die and records it. True if it shows `needs` or more.
    pub fn test(&mut self, index: UnitIndex, purpose: &'static str, test: Test, needs: u8) -> bool {
        let mut stream = self.stream(index, purpose);
        let passed = stream.d6() >= needs;
        self.log_roll(index, test, stream, passed);
        passed
    }

    pub fn log_roll(&mut self, index: UnitIndex, test: Test, stream: DiceStream, passed: bool) {
        let dice = stream.rolled;
        self.log(index, EventKind::Rolled { test, dice, passed });
    }

    /// The record of an attack, without its details.
    pub fn attack_record(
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
            fields: Vec::new(),
            dice: stream.rolled,
            result,
        }
    }

    /// Records an attack, which shows attacker and target to each other.
    pub fn log_attack(&mut self, index: UnitIndex, mut attack: Attack) {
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
    pub fn reveal(&mut self, subject: UnitIndex, observer: UnitIndex, insight: Insight) {
        let Some(by) = self.unit(observer).side.clone() else {
            return;
        };
        if sensors::learn(&mut self.battle, &self.book.options, &by, subject, insight) {
            self.log(subject, EventKind::Detected { by, insight });
        }
    }
}
