//! Choosing targets (Continuum 4.4): which units an order such as `nearest cruiser` stands for.

use super::state::Turn;
use crate::model::{Insight, Target, UnitIndex};
use crate::rules::nearby::Nearby;
use crate::rules::protection::Jamming;
use crate::rules::sensors;

/// Where the ships and squadrons are, for choosing among them.
pub struct Positions {
    pub ships: Nearby,
    pub squadrons: Nearby,
    pub jamming: Jamming,
}

pub fn suits(turn: &Turn, target: &Target, other: UnitIndex) -> bool {
    let unit = turn.unit(other);
    match *target {
        Target::Unit(id) => unit.id == id,
        Target::Side(ref side) => unit.side.as_ref() == Some(side),
        Target::Size(size) => unit
            .ship()
            .is_some_and(|ship| turn.edition().size(ship) == size),
        Target::Fighters | Target::Gunboats => unit
            .squadron()
            .is_some_and(|group| group.is_gunboats() == (*target == Target::Gunboats)),
        Target::Nearest | Target::Weakest => true,
    }
}

/// The boxes or fighters left to `other`, or a guess by size where the side of `index` cannot tell.
pub fn strength_seen(turn: &Turn, index: UnitIndex, other: UnitIndex) -> u32 {
    let unit = turn.unit(other);
    let side = turn.unit(index).side.as_ref();
    let insight = side.map(|side| sensors::insight(&turn.battle, &turn.book.options, side, unit));
    let size = unit.ship().map(|ship| turn.edition().size(ship));
    sensors::apparent_strength(unit, size, insight == Some(Insight::Damage))
}

pub fn positions(turn: &Turn) -> Positions {
    Positions {
        ships: Nearby::ships(&turn.battle),
        squadrons: Nearby::squadrons(&turn.battle),
        jamming: Jamming::of(&turn.battle, turn.edition()),
    }
}
