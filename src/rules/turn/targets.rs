//! Choosing targets (Continuum 4.4): which units an order such as `nearest cruiser` stands for.

use super::state::Turn;
use crate::model::{Insight, Size, Target, UnitIndex};
use crate::rules::nearby::Nearby;
use crate::rules::protection::Jamming;
use crate::rules::sensors;

/// Where the ships and squadrons are, for choosing among them.
pub struct Positions {
    pub ships: Nearby,
    pub squadrons: Nearby,
    pub jamming: Jamming,
}

/// Whether `other` is what a target stands for, as far as the side of `index` can tell.
pub fn suits(turn: &Turn, index: UnitIndex, target: &Target, other: UnitIndex) -> bool {
    let size = matches!(target, Target::Size(_)).then(|| seen(turn, index, other).0);
    sensors::is_of_kind(target, turn.unit(other), size.flatten())
}

/// The boxes or fighters left to `other`, or a guess by size where the side of `index` cannot tell.
pub fn strength_seen(turn: &Turn, index: UnitIndex, other: UnitIndex) -> u32 {
    let (size, insight) = seen(turn, index, other);
    sensors::apparent_strength(turn.unit(other), size, insight == Some(Insight::Damage))
}

fn seen(turn: &Turn, index: UnitIndex, other: UnitIndex) -> (Option<Size>, Option<Insight>) {
    let (unit, side) = (turn.unit(other), turn.unit(index).side.as_ref());
    let insight = side.map(|side| sensors::insight(&turn.battle, &turn.book.options, side, unit));
    let size = unit.ship().map(|ship| match insight {
        Some(Insight::Bogey) => sensors::bogey_size(ship, turn.book),
        _ => turn.edition().size(ship),
    });
    (size, insight)
}

pub fn positions(turn: &Turn) -> Positions {
    Positions {
        ships: Nearby::ships(&turn.battle),
        squadrons: Nearby::squadrons(&turn.battle),
        jamming: Jamming::of(&turn.battle, turn.edition()),
    }
}
