//! Checks orders and plays turns. There is no clock, disk, mail or prose here.

mod capacitor;
mod deploy;
pub mod design;
mod sensors;
mod terrain;

pub use deploy::{Notice, Oddity, deploy};
pub use sensors::insight;

use crate::model::{Factors, Ship, SystemKind, Weapon};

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
