//! A battle between one fleet and its own image, in which only the captains differ.

use super::{deploy, sensors};
use crate::model::{Battle, Point, Side, Status, Unit, UnitId};
use crate::rulebook::Rulebook;

/// The side that the image is given.
pub const MIRROR: &str = "mirror";

/// The terrain, one side's ships, and their copies turned about the middle of the table. There
/// are no objectives.
pub fn mirror(battle: &Battle, side: &Side, book: &Rulebook) -> Battle {
    let (image, centre) = (Side::new(MIRROR), battle.bounds.centre());
    let twin = |id: UnitId| deploy::id_of(&format!("{id}/{MIRROR}"));
    let is_kept = |unit: &&Unit| {
        unit.side.as_ref() == Some(side)
            && !unit.status.is_gone()
            && (unit.ship().is_some() || unit.squadron().is_some())
    };
    let own: Vec<Unit> = battle
        .units
        .iter()
        .filter(is_kept)
        .map(|unit| Unit {
            standing: Vec::new(),
            trail: Vec::new(),
            plot: None,
            ..unit.clone()
        })
        .collect();
    let reflected = |unit: &Unit| {
        let mut unit = Unit {
            id: twin(unit.id),
            parent: unit.parent.map(twin),
            side: Some(image.clone()),
            name: format!("Mirror {}", unit.name),
            ..unit.clone()
        };
        let motion = &mut unit.motion;
        motion.position = Point::new(
            2.0 * centre.x - motion.position.x,
            2.0 * centre.y - motion.position.y,
        );
        (motion.facing, motion.heading) =
            (motion.facing.turned(6), (motion.heading + 180.0) % 360.0);
        unit
    };
    let terrain = battle
        .units
        .iter()
        .filter(|unit| unit.terrain().is_some() && unit.status == Status::Active);
    let units = terrain
        .cloned()
        .chain(own.iter().map(reflected))
        .chain(own.iter().cloned())
        .collect();
    let mut mirrored = Battle {
        turn: battle.turn,
        turns_before: battle.turn,
        bounds: battle.bounds,
        sides: vec![side.clone(), image.clone()],
        ..Battle::default()
    };
    deploy::add_numbered(&mut mirrored, units);
    sensors::sight_passively(&mut mirrored, &book.options);
    mirrored
}
