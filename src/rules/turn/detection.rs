//! The sensor sweep after the move: passive sightings, ordered scans, and dummies seen through.

use super::Turn;
use crate::model::{
    EventKind, Fault, Insight, Order, Sensors, Status, SystemKind, Test, UnitId, UnitIndex,
};
use crate::rulebook::Fog;
use crate::rules::protection::Jamming;
use crate::rules::sensors::{self, SCAN_RANGE};

const ADVANCED_SCAN_RANGE: f64 = 72.0;
const AREA_ECM_RANGE: f64 = 12.0;

impl Turn<'_> {
    pub(super) fn detect(&mut self) {
        if self.book.options.fog == Fog::Open {
            return;
        }
        // What a ship was built with stays known, but its damage is news only when fresh.
        for insight in self
            .battle
            .intel
            .values_mut()
            .flat_map(|intel| intel.values_mut())
        {
            *insight = (*insight).min(Insight::Systems);
        }
        for (by, id) in sensors::sight_passively(&mut self.battle, &self.book.options) {
            if let Some(index) = self.battle.index(id) {
                self.log(
                    index,
                    EventKind::Detected {
                        by,
                        insight: Insight::Identified,
                    },
                );
            }
        }
        for index in self.ships() {
            for order in self.given(index).to_vec() {
                if let Order::Scan(target) = order
                    && let Err(fault) = self.scan(index, target)
                {
                    self.log_failure(index, order, fault);
                }
            }
        }
        self.unmask_dummies();
    }

    pub(super) fn unmask_dummies(&mut self) {
        for index in self.ships() {
            let id = self.unit(index).id;
            let is_known = self
                .battle
                .intel
                .values()
                .any(|intel| intel.contains_key(&id));
            if is_known && self.ship(index).is_some_and(|ship| ship.decoy) {
                self.remove(index, Status::Spent);
            }
        }
    }

    fn scan(&mut self, index: UnitIndex, id: UnitId) -> Result<(), Fault> {
        let target = self.find(id).ok_or(Fault::TargetGone(id))?;
        let is_advanced = self
            .ship(index)
            .is_some_and(|ship| self.book.catalogue.advanced(ship, SystemKind::FireControl) > 0);
        let reach = Jamming::of(&self.battle, self.edition()).sensor_range(
            if is_advanced {
                ADVANCED_SCAN_RANGE
            } else {
                SCAN_RANGE
            },
            self.unit(target),
        );
        if !self.is_within(reach, index, target) {
            return Err(Fault::OutOfRange {
                range: self.range(index, target),
                reach,
            });
        }
        if let Some(body) = self
            .obstacles
            .blocking(self.unit(index).position(), self.unit(target).position())
        {
            return Err(Fault::BlockedBy(body));
        }
        let insight = self.read_sensors(index, target);
        self.reveal(target, index, insight);
        self.reveal(index, target, Insight::Identified);
        Ok(())
    }

    fn read_sensors(&mut self, index: UnitIndex, target: UnitIndex) -> Insight {
        let fitted = |kind| {
            self.ship(index)
                .is_some_and(|ship| ship.count(SystemKind::Sensors(kind)) > 0)
        };
        let bonus = match (fitted(Sensors::Superior), fitted(Sensors::Enhanced)) {
            _ if self.ship(target).is_none() => return Insight::Identified,
            (true, _) => 2,
            (_, true) => 0,
            _ => return Insight::Identified,
        };
        let mut stream = self.stream(index, "scan");
        let reading =
            stream.sum(1) + bonus - self.jamming(index, index) - self.jamming(target, index);
        self.log_roll(
            index,
            Test::Scan(self.unit(target).id),
            stream,
            reading >= 3,
        );
        match reading {
            ..=2 => Insight::Identified,
            3 => Insight::Mass,
            4 => Insight::Drive,
            5 => Insight::Systems,
            6.. => Insight::Damage,
        }
    }

    /// The die that ECM over a ship takes off a scan. Only that ship's side sees it rolled.
    fn jamming(&mut self, index: UnitIndex, scanner: UnitIndex) -> i64 {
        let jams = |other: UnitIndex, needs_area: bool| {
            let is_jammer = |kind| matches!(kind, SystemKind::Ecm { area } if area || !needs_area);
            self.ship(other).is_some_and(|ship| {
                ship.state.ecm && ship.working().any(|(_, system)| is_jammer(system.kind))
            })
        };
        let covers = |other: UnitIndex| {
            self.is_friend(index, other)
                && self.is_within(AREA_ECM_RANGE, other, index)
                && jams(other, true)
        };
        if !jams(index, false) && !self.battle.indexes().any(covers) {
            return 0;
        }
        let mut stream = self.stream(index, "ecm");
        let die = stream.sum(1);
        self.log_roll(index, Test::Ecm(self.unit(scanner).id), stream, true);
        die
    }
}
