//! Cloaking devices, which blur a ship, and cloaking fields, which take it off the map.

use super::Turn;
use crate::model::{Condition, Note, Status, UnitIndex};
use crate::rulebook::Ability;

/// A cloaking device hides nothing that is faster than this.
const FASTEST_CLOAKED: f64 = 24.0;

impl Turn<'_> {
    /// A field that has lost one of its two boxes is only a device.
    pub(super) fn has_whole_field(&self, index: UnitIndex) -> bool {
        self.ship(index).is_some_and(|ship| {
            self.book
                .catalogue
                .able(ship, Ability::CloakField)
                .any(|at| ship.systems[at].condition == Condition::Working)
        })
    }

    /// A field covers this turn's move, and a device starts after it.
    pub(super) fn order_cloak(&mut self, index: UnitIndex, turns: u32) {
        let until = self.number.saturating_add(turns) - u32::from(self.has_whole_field(index));
        if let Some(ship) = self.ship_mut(index) {
            ship.state.special.cloak_until = Some(until);
        }
    }

    fn cloaking_ships(&self) -> Vec<(UnitIndex, u32)> {
        let until = |index| Some((index, self.ship(index)?.state.special.cloak_until?));
        self.ships().into_iter().filter_map(until).collect()
    }

    pub(super) fn raise_cloaking_fields(&mut self) {
        for (index, until) in self.cloaking_ships() {
            if self.has_whole_field(index)
                && self
                    .ship(index)
                    .is_some_and(|ship| !ship.state.special.cloaked)
            {
                self.battle.units[index].status = Status::Cloaked;
                self.set_cloaked(index, Some(until));
            }
        }
    }

    /// Ends the cloaks that have run their time, and starts the devices.
    pub(super) fn update_cloaks(&mut self) {
        for (index, until) in self.cloaking_ships() {
            let unit = self.unit(index);
            if self.number >= until {
                self.decloak(index);
            } else if unit.status != Status::Cloaked {
                self.set_cloaked(
                    index,
                    Some(until).filter(|_| unit.motion.velocity <= FASTEST_CLOAKED),
                );
            }
        }
    }

    pub(super) fn drop_broken_cloaks(&mut self) {
        for (index, until) in self.cloaking_ships() {
            if !self.has(index, Ability::CloakDevice) && !self.has(index, Ability::CloakField) {
                self.decloak(index);
            } else if !self.has_whole_field(index) && self.unit(index).status == Status::Cloaked {
                self.reappear(index);
                self.note(index, Note::Cloaked(Some(until)));
            }
        }
    }

    pub(super) fn decloak(&mut self, index: UnitIndex) {
        self.reappear(index);
        self.set_cloaked(index, None);
        if let Some(ship) = self.ship_mut(index) {
            ship.state.special.cloak_until = None;
        }
    }

    /// Nobody saw the way that it came.
    fn reappear(&mut self, index: UnitIndex) {
        let unit = &mut self.battle.units[index];
        if unit.status == Status::Cloaked {
            unit.status = Status::Active;
            unit.trail.clear();
        }
    }

    fn set_cloaked(&mut self, index: UnitIndex, until: Option<u32>) {
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        if std::mem::replace(&mut ship.state.special.cloaked, until.is_some()) != until.is_some() {
            self.note(
                index,
                if until.is_some() {
                    Note::Cloaked(until)
                } else {
                    Note::Decloaked
                },
            );
        }
    }
}
