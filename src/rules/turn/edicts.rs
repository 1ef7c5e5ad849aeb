//! Carrying out the GM's edicts.

use super::Turn;
use crate::model::{
    Cause, Condition, Edict, Event, EventKind, GmOrder, Record, Setting, Status, UnitId, UnitIndex,
};
use crate::rules::damage::Damage;
use crate::rules::setting::{system_to_destroy, system_to_restore};
use crate::rules::{Obstacles, apply_setting, deploy};
use std::collections::BTreeSet;

impl Turn<'_> {
    /// Applies the edicts meant for before the move, or those meant for `after` all else.
    pub(super) fn apply_edicts(&mut self, decrees: &[GmOrder], after: bool) {
        for GmOrder { unit, edict, .. } in decrees.iter().filter(|decree| decree.after == after) {
            let index = unit.and_then(|id| self.battle.index(id));
            self.events.push(Event {
                unit: *unit,
                what: EventKind::Decreed(edict.clone()),
            });
            match (edict, index) {
                (Edict::Add { records, .. }, _) => self.add(records),
                (Edict::Award(award), _) => self.battle.awards.push(award.clone()),
                (Edict::End(_) | Edict::Draw, _) => self.gm_ending = Some(edict.clone()),
                (_, Some(index)) => self.apply_edict(index, edict),
                (_, None) => {}
            }
            self.apply_hits();
        }
        self.obstacles = Obstacles::of(&self.battle);
    }

    fn apply_edict(&mut self, index: UnitIndex, edict: &Edict) {
        match edict {
            Edict::Set(setting) => self.set(index, setting),
            Edict::Damage(points) => self.queue_damage(index, Cause::Gm, Damage::plain(*points)),
            Edict::Destroy(name) => {
                let ship = self.unit(index).ship();
                if let Some(system) = ship.and_then(|ship| system_to_destroy(ship, name)) {
                    self.lose_system(index, system, Condition::Destroyed);
                }
            }
            Edict::Restore(name) => {
                let ship = self.unit(index).ship();
                if let Some(system) = ship.and_then(|ship| system_to_restore(ship, name)) {
                    self.restore_system(index, system, Condition::Working);
                }
            }
            Edict::Fit(system) => {
                if let Some(ship) = self.ship_mut(index) {
                    ship.systems.push(system.clone());
                }
            }
            Edict::Remove => self.remove(index, Status::Removed),
            Edict::Add { .. }
            | Edict::Award(_)
            | Edict::End(_)
            | Edict::Draw
            | Edict::PlayOn
            | Edict::Withdraw => {}
        }
    }

    fn set(&mut self, index: UnitIndex, setting: &Setting) {
        let unit = &mut self.battle.units[index];
        let old_side = unit.side.clone();
        if apply_setting(unit, setting, self.book.options).is_err() {
            return;
        }
        let (id, comes_on) = (unit.id, unit.is_active() && unit.number == 0);
        match setting {
            Setting::Side(side) => {
                self.battle.enlist(id, side);
                if old_side.is_some_and(|old| old != *side) {
                    self.change_side(index);
                }
            }
            Setting::Position(_) | Setting::X(_) | Setting::Y(_) => unit.trail.clear(),
            Setting::Hull(0) | Setting::Fighters(0) if !unit.status.is_gone() => {
                self.remove(index, Status::Destroyed);
            }
            _ => {}
        }
        if comes_on {
            self.assign_number(index);
        }
    }

    fn add(&mut self, records: &[Record]) {
        let before: BTreeSet<UnitId> = self.battle.units.iter().map(|unit| unit.id).collect();
        deploy::add_units(&mut self.battle, records.to_vec(), self.book);
        self.squadrons_by_carrier = self.battle.squadrons_by_carrier();
        self.area_screens = super::attack::with_area_screens(&self.battle, self.book);
        for index in self.battle.indexes() {
            if self.unit(index).is_active() && !before.contains(&self.unit(index).id) {
                self.log(index, EventKind::Arrived);
            }
        }
    }
}
