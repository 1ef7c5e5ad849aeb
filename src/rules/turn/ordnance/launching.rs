//! Launching ordnance (Continuum 6.2): putting a new missile, marker or mine on the table.

use crate::model::{
    Body, Course, Event, EventKind, Motion, Ordnance, Point, SystemIndex, Unit, UnitIndex,
};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::deploy;
use crate::rules::turn::state::Turn;

/// What a phase has launched. It joins the battle when the phase ends, so that indexes hold.
pub struct Launched {
    /// Keeps the ids of one phase's units apart from another's.
    phase: &'static str,
    units: Vec<Unit>,
}

impl Launched {
    pub fn new(phase: &'static str) -> Self {
        Self {
            phase,
            units: Vec::new(),
        }
    }
}

/// Moves a marker straight to a place, and faces it the way that it went.
pub fn put_at(marker: &mut Unit, place: Point) {
    marker.trail = vec![marker.position(), place];
    marker.motion = Motion::along(
        place,
        Course::nearest(marker.position().direction(place)),
        0.0,
    );
}

pub fn launch_marker<'l>(
    turn: &mut Turn,
    launched: &'l mut Launched,
    parent: UnitIndex,
    ordnance: Ordnance,
    place: Point,
) -> &'l mut Unit {
    let marker = launch(
        turn,
        launched,
        parent,
        ordnance.kind.word(),
        Body::Ordnance(ordnance),
    );
    put_at(marker, place);
    marker
}

/// Spends a one-shot weapon, or starts the rest of one that needs it.
pub fn use_up(turn: &mut Turn, index: UnitIndex, system: SystemIndex, entry: &CatalogueEntry) {
    let number = turn.number;
    let Some(system) = turn.ship_mut(index).map(|ship| &mut ship.systems[system]) else {
        return;
    };
    system.spent = entry.weapon.once;
    if entry.has(Ability::Rests) {
        system.details.ready_on = number + 2;
    }
}

/// Sends out a missile, a salvo or a mine. Its name says nothing of the ship that it came from.
pub fn launch<'l>(
    turn: &mut Turn,
    launched: &'l mut Launched,
    parent: UnitIndex,
    class: &str,
    body: Body,
) -> &'l mut Unit {
    turn.battle.numbered = turn.battle.numbered.saturating_add(1);
    let (number, parent) = (turn.battle.numbered, turn.unit(parent));
    let from_parent = launched
        .units
        .iter()
        .filter(|unit| unit.parent == Some(parent.id));
    let unit = Unit {
        id: deploy::id_of(&format!(
            "{}/turn {} {} {}",
            parent.id,
            turn.number,
            launched.phase,
            from_parent.count()
        )),
        number,
        side: parent.side.clone(),
        parent: Some(parent.id),
        motion: parent.motion,
        ..Unit::new(format!("{class} {number}"), class, body)
    };
    turn.events.push(Event {
        unit: Some(unit.id),
        what: EventKind::Launched,
    });
    launched.units.push_mut(unit)
}

/// Ends a step that launched things. Indexes from before it no longer hold.
pub fn add_launched(turn: &mut Turn, launched: &mut Launched) {
    turn.battle.units.append(&mut launched.units);
    turn.battle.units.sort_by_key(|unit| unit.id);
}
