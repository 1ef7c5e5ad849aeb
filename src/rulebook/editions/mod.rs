//! The editions, one to a file. Nothing outside this folder names one.

mod continuum;
mod fb;
mod ft2;

use super::Edition;
use serde::{Deserialize, Deserializer, de::Error};
use std::sync::LazyLock;

pub static EVERY: [&Edition; 3] = [&ft2::EDITION, &fb::EDITION, &continuum::EDITION];
/// The one that has all of ftShipBuilder's systems.
pub static LATEST: &Edition = &continuum::EDITION;
/// For a game or a file that names no edition.
pub static USUAL: &Edition = &ft2::EDITION;
/// For ftShipBuilder's designs, when no edition is named.
pub static FOR_DESIGNS: &Edition = &fb::EDITION;

pub fn named(name: &str) -> Option<&'static Edition> {
    let mut editions = EVERY.into_iter();
    editions.find(|edition| edition.name.eq_ignore_ascii_case(name))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<&'static Edition, D::Error> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| EVERY.map(|it| it.name).into());
    let name = String::deserialize(from)?;
    named(&name).ok_or_else(|| Error::unknown_variant(&name, &NAMES))
}

/// For tests.
#[cfg(test)]
pub fn edition(name: &str) -> &'static Edition {
    named(name).unwrap()
}
