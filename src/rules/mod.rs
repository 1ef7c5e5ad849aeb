//! Checks orders and plays turns. There is no clock, disk, mail or prose here.
//!
//! The modules at this level are the rules as pure functions. [`turn`] strings them together.

mod beam;
mod capacitor;
pub mod check;
mod crew;
mod deploy;
pub mod design;
mod dice;
mod formula;
pub mod helm;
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
pub use deploy::{deploy, inspect};
pub use dice::Seed;
#[cfg(test)]
pub use dice::{Dice, StreamKey};
pub use odds::average_damage;
pub use sensors::{SCAN_RANGE, apparent_strength, insight};
pub use setting::{apply_setting, foresee};
pub use shot::{Mount, arc_toward, bears, reach};
pub use terrain::Obstacles;
pub use turn::{anything_in_range, play};

use crate::model::{Factors, Ship, SystemKind, Weapon};

/// How near fighters, missiles and area defences must be to their targets.
pub const STRIKE_RANGE: f64 = 6.0;

/// A ship's direct-fire weapons, working or not, each with its row of the table.
pub fn weapons<'a, 'f>(
    ship: &'a Ship,
    factors: &'f Factors,
) -> impl Iterator<Item = (usize, &'f Weapon)> + use<'a, 'f> {
    let mounts = ship.systems.iter().enumerate();
    mounts
        .filter(|(_, system)| system.kind == SystemKind::Weapon)
        .filter_map(|(index, system)| Some((index, factors.find(&system.name)?)))
}
