//! Checks orders and plays turns. There is no clock, disk, mail or prose here.
//!
//! The modules at this level are the rules as pure functions. [`turn`] strings them together.

mod beam;
mod capacitor;
pub mod check;
mod crew;
mod damage;
mod defences;
mod deploy;
pub mod design;
mod dice;
mod equipment;
mod formula;
pub mod helm;
mod history;
mod mount;
pub mod movement;
mod nearby;
mod odds;
mod salvo;
mod sensors;
mod setting;
mod shot;
mod terrain;
mod turn;
mod victory;

pub use beam::screen_level;
pub use defences::{defences_against, is_defence_against};
pub use deploy::{deploy, inspect, ship_id};
pub use dice::Seed;
#[cfg(test)]
pub use dice::{Dice, StreamKey};
pub use history::add_to_history;
pub use mount::{Mount, arc_toward, bears, reach};
pub use odds::average_damage;
pub use sensors::{SCAN_RANGE, apparent_strength, insight, public_insight};
pub use setting::{apply_setting, foresee};
pub use terrain::Obstacles;
pub use turn::{anything_in_range, play};

use crate::model::{Ship, SystemIndex};
use crate::rulebook::{Catalogue, CatalogueEntry};

/// How near fighters, missiles and area defences must be to their targets.
pub const STRIKE_RANGE: f64 = 6.0;

/// A ship's guns, working or not, each with its catalogue entry.
pub fn weapons<'a, 'c>(
    ship: &'a Ship,
    catalogue: &'c Catalogue,
) -> impl Iterator<Item = (SystemIndex, &'c CatalogueEntry)> + use<'a, 'c> {
    ship.indexed()
        .filter_map(|(index, system)| Some((index, catalogue.gun(system)?)))
}
