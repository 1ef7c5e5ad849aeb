//! Blasts (Continuum 6.6, 6.8, 7.9 and 10.3): bolts, antimatter, suicide charges and power cores.

use super::attack::{AttackPlan, attack, plan_attack};
use crate::model::{
    Action, AttackKind, Cause, Note, OrdnanceKind, Status, SystemIndex, Test, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry};
use crate::rules::STRIKE_RANGE;
use crate::rules::damage::Damage;
use crate::rules::turn::fighters::losses::shoot_down;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::movement::cloaks::decloak;
use crate::rules::turn::state::Turn;

/// How far antimatter and a power core reach.
pub const EXPLOSION_RANGE: f64 = 3.0;

pub fn blast_radius(entry: &CatalogueEntry) -> f64 {
    if entry.weapon.launches == Some(OrdnanceKind::Bolt) {
        STRIKE_RANGE
    } else {
        EXPLOSION_RANGE
    }
}

/// The ships and small craft that are within `radius` of a unit, and not behind a solid body.
fn caught(turn: &Turn, source: UnitIndex, radius: f64) -> Vec<UnitIndex> {
    let is_caught = |&other: &UnitIndex| {
        let unit = turn.unit(other);
        other != source
            && unit.is_active()
            && turn.is_within(radius, source, other)
            && (unit.ship().is_some() || unit.is_small_craft())
            && turn
                .cover
                .obstacles
                .blocking(turn.unit(source).position(), unit.position())
                .is_none()
    };
    turn.battle.indexes().filter(is_caught).collect()
}

/// Rolls afresh for each unit, friend or foe.
pub fn blast_round(turn: &mut Turn, source: UnitIndex, entry: &CatalogueEntry, shot_down: u32) {
    for other in caught(turn, source, blast_radius(entry)) {
        if turn
            .unit(other)
            .ordnance()
            .is_some_and(|it| it.kind == OrdnanceKind::Antimatter)
        {
            continue;
        }
        let is_fighters = turn
            .squadron(other)
            .is_some_and(|group| !group.is_gunboats());
        if entry.weapon.launches == Some(OrdnanceKind::Bolt)
            && turn.ship(other).is_none()
            && !is_fighters
        {
            remove(turn, other, Status::Destroyed);
        } else if entry.weapon.launches != Some(OrdnanceKind::Antimatter)
            || turn.is_within(EXPLOSION_RANGE - f64::from(shot_down), source, other)
        {
            let plan = AttackPlan {
                shot_down,
                ..plan_attack(turn, AttackKind::Blast, source, other, entry)
            };
            let stream = turn.stream(source, "blast");
            attack(turn, &plan, stream);
        }
    }
}

/// A die to its own ship, past armour, and one to everything within 1.
pub fn lose_antimatter(turn: &mut Turn, index: UnitIndex, system: SystemIndex) {
    let by = Cause::Unit(turn.unit(index).id);
    for other in std::iter::once(index).chain(caught(turn, index, 1.0)) {
        let mut stream = turn.system_stream(index, "explosion", system);
        let points = stream.sum(1);
        turn.log_roll(other, Test::Antimatter, stream, false);
        match turn.ship(other) {
            _ if other == index => {
                turn.queue_damage(index, Cause::Itself, Damage::past_armour(points))
            }
            Some(_) => turn.queue_damage(other, by, Damage::plain(points)),
            None => shoot_down(turn, other, points as u32),
        }
    }
}

/// True if the ship has blown itself up.
pub fn detonate_if_ordered(turn: &mut Turn, index: UnitIndex) -> bool {
    let Some(ship) = turn
        .ship(index)
        .filter(|_| turn.is_told(index, Action::Detonate))
    else {
        return false;
    };
    let charges: Vec<SystemIndex> = turn
        .book
        .catalogue
        .able(ship, Ability::SuicideCharge)
        .collect();
    for &charge in &charges {
        set_off_charge(turn, index, charge);
    }
    if !charges.is_empty() {
        remove(turn, index, Status::Destroyed);
    }
    !charges.is_empty()
}

/// A charge that has been hit, and not repaired, may go off by itself.
pub fn roll_for_damaged_charges(turn: &mut Turn, index: UnitIndex) {
    let Some(ship) = turn.ship(index) else { return };
    let damaged = ship.indexed().filter(|(at, system)| {
        !system.works() && !system.spent && turn.is_able(index, *at, Ability::SuicideCharge)
    });
    for charge in damaged.map(|(at, _)| at).collect::<Vec<_>>() {
        let mut stream = turn.system_stream(index, "explosion", charge);
        let holds = stream.d6() < 5;
        let points = if holds { 0 } else { stream.sum(3) };
        turn.log_roll(index, Test::SuicideCharge, stream, holds);
        if !holds {
            turn.queue_damage(index, Cause::Itself, Damage::past_armour(points));
            set_off_charge(turn, index, charge);
        }
    }
}

fn set_off_charge(turn: &mut Turn, index: UnitIndex, charge: SystemIndex) {
    let catalogue = &turn.book.catalogue;
    let Some(system) = turn.ship_mut(index).map(|ship| &mut ship.systems[charge]) else {
        return;
    };
    system.spent = true;
    if let Some(entry) = catalogue.entry(system) {
        explode(turn, index, entry);
    }
}

pub fn explode_core(turn: &mut Turn, index: UnitIndex) {
    let entry = turn.book.catalogue.attack(Attacker::PowerCore);
    if let Some(entry) = entry.filter(|_| turn.book.options.core_explosions) {
        explode(turn, index, entry);
    }
    destroy(turn, index);
}

fn explode(turn: &mut Turn, index: UnitIndex, entry: &CatalogueEntry) {
    decloak(turn, index);
    turn.note(index, Note::Exploded);
    blast_round(turn, index, entry, 0);
}

/// A suicide charge that has been ordered goes off as its ship dies.
pub fn destroy(turn: &mut Turn, index: UnitIndex) {
    if !detonate_if_ordered(turn, index) && !turn.unit(index).status.is_gone() {
        remove(turn, index, Status::Destroyed);
    }
}
