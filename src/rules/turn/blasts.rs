//! Explosions that catch everything near them: bolts, antimatter, suicide charges and power cores.

use super::Turn;
use super::attack::AttackPlan;
use crate::model::{
    Action, AttackKind, Cause, Note, OrdnanceKind, Status, SystemIndex, Test, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry};
use crate::rules::STRIKE_RANGE;
use crate::rules::damage::Damage;

/// How far antimatter and a power core reach.
pub const EXPLOSION_RANGE: f64 = 3.0;

pub(super) fn blast_radius(row: &CatalogueEntry) -> f64 {
    if row.weapon.launches == Some(OrdnanceKind::Bolt) {
        STRIKE_RANGE
    } else {
        EXPLOSION_RANGE
    }
}

impl Turn<'_> {
    /// The ships and small craft that are within `radius` of a unit, and not behind a solid body.
    fn caught(&self, source: UnitIndex, radius: f64) -> Vec<UnitIndex> {
        let is_caught = |&other: &UnitIndex| {
            let unit = self.unit(other);
            other != source
                && unit.is_active()
                && self.is_within(radius, source, other)
                && (unit.ship().is_some() || unit.is_small_craft())
                && self
                    .obstacles
                    .blocking(self.unit(source).position(), unit.position())
                    .is_none()
        };
        self.battle.indexes().filter(is_caught).collect()
    }

    /// Rolls afresh for each unit, friend or foe.
    pub(super) fn blast_round(&mut self, source: UnitIndex, row: &CatalogueEntry, shot_down: u32) {
        for other in self.caught(source, blast_radius(row)) {
            if self
                .unit(other)
                .ordnance()
                .is_some_and(|it| it.kind == OrdnanceKind::Antimatter)
            {
                continue;
            }
            let is_fighters = self
                .squadron(other)
                .is_some_and(|group| !group.is_gunboats());
            if row.weapon.launches == Some(OrdnanceKind::Bolt)
                && self.ship(other).is_none()
                && !is_fighters
            {
                self.remove(other, Status::Destroyed);
            } else if row.weapon.launches != Some(OrdnanceKind::Antimatter)
                || self.is_within(EXPLOSION_RANGE - f64::from(shot_down), source, other)
            {
                let plan = AttackPlan {
                    shot_down,
                    ..self.plan_attack(AttackKind::Blast, source, other, row)
                };
                let stream = self.stream(source, "blast");
                self.attack(&plan, stream);
            }
        }
    }

    /// A die to its own ship, past armour, and one to everything within 1.
    pub(super) fn lose_antimatter(&mut self, index: UnitIndex, system: SystemIndex) {
        let by = Cause::Unit(self.unit(index).id);
        for other in std::iter::once(index).chain(self.caught(index, 1.0)) {
            let mut stream = self.system_stream(index, "explosion", system);
            let points = stream.sum(1);
            self.log_roll(other, Test::Antimatter, stream, false);
            match self.ship(other) {
                _ if other == index => {
                    self.queue_damage(index, Cause::Itself, Damage::past_armour(points))
                }
                Some(_) => self.queue_damage(other, by, Damage::plain(points)),
                None => self.shoot_down(other, points as u32),
            }
        }
    }

    /// True if the ship has blown itself up.
    pub(super) fn detonate_if_ordered(&mut self, index: UnitIndex) -> bool {
        let Some(ship) = self
            .ship(index)
            .filter(|_| self.is_told(index, Action::Detonate))
        else {
            return false;
        };
        let charges: Vec<SystemIndex> = self
            .book
            .catalogue
            .able(ship, Ability::SuicideCharge)
            .collect();
        for &charge in &charges {
            self.set_off_charge(index, charge);
        }
        if !charges.is_empty() {
            self.remove(index, Status::Destroyed);
        }
        !charges.is_empty()
    }

    /// A charge that has been hit, and not repaired, may go off by itself.
    pub(super) fn roll_for_damaged_charges(&mut self, index: UnitIndex) {
        let Some(ship) = self.ship(index) else { return };
        let damaged = ship.indexed().filter(|(at, system)| {
            !system.works() && !system.spent && self.is_able(index, *at, Ability::SuicideCharge)
        });
        for charge in damaged.map(|(at, _)| at).collect::<Vec<_>>() {
            let mut stream = self.system_stream(index, "explosion", charge);
            let holds = stream.d6() < 5;
            let points = if holds { 0 } else { stream.sum(3) };
            self.log_roll(index, Test::SuicideCharge, stream, holds);
            if !holds {
                self.queue_damage(index, Cause::Itself, Damage::past_armour(points));
                self.set_off_charge(index, charge);
            }
        }
    }

    fn set_off_charge(&mut self, index: UnitIndex, charge: SystemIndex) {
        let catalogue = &self.book.catalogue;
        let Some(system) = self.ship_mut(index).map(|ship| &mut ship.systems[charge]) else {
            return;
        };
        system.spent = true;
        if let Some(row) = catalogue.entry(system) {
            self.explode(index, row);
        }
    }

    pub(super) fn explode_core(&mut self, index: UnitIndex) {
        let row = self.book.catalogue.attack(Attacker::PowerCore);
        if let Some(row) = row.filter(|_| self.book.options.core_explosions) {
            self.explode(index, row);
        }
        self.destroy(index);
    }

    fn explode(&mut self, index: UnitIndex, row: &CatalogueEntry) {
        self.decloak(index);
        self.note(index, Note::Exploded);
        self.blast_round(index, row, 0);
    }
}
