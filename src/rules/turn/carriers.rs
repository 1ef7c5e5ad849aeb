//! Launching and recovering squadrons.

use super::Turn;
use super::steering::{CONTACT, MOST_FAILED_MORALE};
use crate::model::{
    EventKind, Fault, Mission, Order, Status, SystemIndex, SystemKind, Test, UnitIndex,
};
use std::collections::BTreeSet;

impl Turn<'_> {
    pub(super) fn launch_squadrons(&mut self) {
        let number = self.number;
        for carrier in self.ships() {
            for order in self.given(carrier).to_vec() {
                let (Order::Launch(id) | Order::Recover(id)) = order else {
                    continue;
                };
                let Some(index) = self.battle.index(id) else {
                    continue;
                };
                let motion = self.unit(carrier).motion;
                let unit = &mut self.battle.units[index];
                if order == Order::Recover(id) {
                    unit.standing = vec![Order::Mission(Mission::Return)];
                } else if let (Status::Aboard, Some(group)) = (unit.status, unit.squadron_mut()) {
                    group.launched = Some(number);
                    (unit.status, unit.motion) = (Status::Active, motion);
                    self.assign_number(index);
                    self.log(index, EventKind::Launched);
                }
            }
        }
    }

    pub(super) fn recover_squadrons(&mut self) {
        let mut busy_decks = BTreeSet::new();
        let mut homing = self.squadrons();
        // A group that its carrier has called for lands first.
        homing.sort_by_key(|&index| !self.is_called_home(index));
        for index in homing {
            let Some(carrier) = self.carrier_of(index) else {
                continue;
            };
            if self.mission(index) != Mission::Return {
                continue;
            }
            let landing = if !self.is_within(CONTACT, index, carrier) {
                let range = self.range(index, carrier);
                Err(Fault::OutOfRange {
                    range,
                    reach: CONTACT,
                })
            } else if !self
                .unit(carrier)
                .plot
                .as_ref()
                .is_none_or(|plot| plot.is_steady())
            {
                Err(Fault::Manoeuvring)
            } else if !busy_decks.insert(carrier) {
                Err(Fault::TooMany { most: 1 })
            } else {
                self.free_bay(carrier, index).ok_or(Fault::NoRoomAboard)
            };
            match landing {
                Ok(bay) => self.land_squadron(index, bay),
                Err(Fault::OutOfRange { .. }) if !self.is_called_home(index) => {}
                Err(fault) => self.log_failure(carrier, Order::Recover(self.unit(index).id), fault),
            }
        }
        self.carry_squadrons();
    }

    /// A squadron's carrier, while it is in play.
    pub(super) fn carrier_of(&self, index: UnitIndex) -> Option<UnitIndex> {
        self.find(self.unit(index).parent?)
    }

    fn is_called_home(&self, index: UnitIndex) -> bool {
        let call = Order::Recover(self.unit(index).id);
        self.carrier_of(index)
            .is_some_and(|carrier| self.given(carrier).contains(&call))
    }

    /// The group's own bay if it can, else any that works and is empty.
    fn free_bay(&self, carrier: UnitIndex, index: UnitIndex) -> Option<SystemIndex> {
        let bay_of = |group: UnitIndex| self.unit(group).squadron()?.bay;
        let taken: Vec<SystemIndex> = self
            .aboard(carrier)
            .into_iter()
            .filter_map(bay_of)
            .collect();
        let bays = self
            .ship(carrier)?
            .working()
            .filter(|(_, system)| system.kind == SystemKind::Bay);
        let free = bays.map(|(bay, _)| bay).filter(|bay| !taken.contains(bay));
        free.min_by_key(|&bay| Some(bay) != bay_of(index))
    }

    fn land_squadron(&mut self, index: UnitIndex, bay: SystemIndex) {
        let number = self.number;
        let mut stream = self.stream(index, "rearm");
        let unit = &mut self.battle.units[index];
        unit.status = Status::Aboard;
        unit.standing.clear();
        let Some(group) = unit.squadron_mut() else {
            return;
        };
        let has_fought = group.endurance_used > 0 || group.torpedoes_gone;
        let ready_on = match has_fought.then(|| stream.d6()) {
            _ if group.failed_morale >= MOST_FAILED_MORALE => u32::MAX,
            Some(1) => u32::MAX,
            Some(2..=5) => number + 2,
            _ => number + 1,
        };
        let fresh = crate::model::Squadron::new(group.letter.clone(), group.kind, group.fighters);
        *group = crate::model::Squadron {
            bay: Some(bay),
            ready_on,
            ..fresh
        };
        self.log(index, EventKind::Recovered);
        if has_fought {
            self.log_roll(index, Test::Rearm, stream, ready_on != u32::MAX);
        }
    }

    /// Squadrons in their bays go where their carriers do.
    fn carry_squadrons(&mut self) {
        for index in self.battle.indexes() {
            if let (Status::Aboard, Some(carrier)) =
                (self.unit(index).status, self.carrier_of(index))
            {
                self.battle.units[index].motion = self.unit(carrier).motion;
            }
        }
    }
}
