//! The names of systems: those that the rules know, and the rows of the factors table.

use crate::model::words::{fold, nearest};
use crate::model::{Core, Factors, Sensors, SystemKind, Warhead};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const CAPACITOR: SystemKind = SystemKind::Capacitor {
    charge: 0,
    capacity: 6,
    feeds: None,
};

/// The usual name of each kind comes first.
#[rustfmt::skip]
const NAMES: &[(SystemKind, &str)] = &[
    (SystemKind::FireControl, "Fire Control, Firecon, Fire Control System, FCS, FC"),
    (SystemKind::Screen { level: 1 }, "Screen, Screen Generator, Shield, Shield Generator"),
    (SystemKind::Screen { level: 1 }, "Level 1 Screen, Screen Level 1, Screen-1"),
    (SystemKind::Screen { level: 2 }, "Level 2 Screen, Screen Level 2, Screen-2"),
    (SystemKind::Screen { level: 3 }, "Level 3 Screen, Screen Level 3, Screen-3"),
    (SystemKind::Drive, "Thrust Engines, Thrust Engine, Main Drive, Drive, Engines, Engine"),
    (SystemKind::Drive, "Main Engines, Main Engine, Thrust Drive, Normal Space Drive"),
    (SystemKind::Jump, "Jump Engines, Jump Engine, Jump Drive, FTL Drive, FTL, FTL Engine"),
    (SystemKind::DamageControl, "Damage Control, Damage Control Party, Damage Control Team, DCP"),
    (SystemKind::DamageControl, "Damage Control Parties"),
    (SystemKind::PointDefence, "PDAF, PDS, Point Defence, Point Defense"),
    (SystemKind::PointDefence, "Point Defence System, Point Defense System"),
    (SystemKind::AreaDefence, "ADAF, Area Defence, Area Defense"),
    (SystemKind::AreaControl, "ADFC, Area Defence Fire Control, Area Defense Fire Control"),
    (SystemKind::Bay, "Hangar Bay, Hanger Bay, Fighter Bay, Hangar, Hanger, Fighter Hangar, Bay"),
    (SystemKind::Sensors(Sensors::Basic), "Basic Sensors, Standard Sensors, Sensors, Scanners"),
    (SystemKind::Sensors(Sensors::Enhanced), "Enhanced Sensors, Enhanced Scanners"),
    (SystemKind::Sensors(Sensors::Superior), "Superior Sensors, Superior Scanners"),
    (SystemKind::Ecm { area: false }, "ECM, ECM System, Individual ECM"),
    (SystemKind::Ecm { area: true }, "Area ECM, Area Effect ECM"),
    (SystemKind::Missile(Warhead::Normal), "Missile, Standard Missile, MT Missile, Heavy Missile"),
    (SystemKind::Missile(Warhead::Emp), "EMP Missile"),
    (SystemKind::Missile(Warhead::Needle), "Needle Missile"),
    (SystemKind::SalvoLauncher { magazine: None }, "Salvo Launcher, Salvo Missile Launcher, SML"),
    (SystemKind::SalvoRack { extended: false }, "Salvo Rack, Salvo Missile Rack, SMR"),
    (SystemKind::SalvoRack { extended: true }, "ER Salvo Rack, Extended Range Salvo Rack"),
    (SystemKind::Magazine { salvos: 0, extended: false }, "Magazine, Salvo Missile Magazine"),
    (SystemKind::Magazine { salvos: 0, extended: false }, "Missile Magazine, Salvo Magazine"),
    (SystemKind::Magazine { salvos: 0, extended: true }, "ER Magazine, Extended Range Magazine"),
    (SystemKind::MineLayer { mines: 3 }, "Minelayer"),
    (SystemKind::MineSweeper, "Minesweeper"),
    (SystemKind::Core(Core::Bridge), "Bridge, Command Bridge"),
    (SystemKind::Core(Core::LifeSupport), "Life Support"),
    (SystemKind::Core(Core::Power), "Power Core"),
    (CAPACITOR, "Capacitor"),
];

fn names() -> impl Iterator<Item = (&'static str, SystemKind)> {
    let each = |&(kind, names): &(_, &'static str)| names.split(", ").map(move |name| (name, kind));
    NAMES.iter().flat_map(each)
}

static FOLDED: LazyLock<BTreeMap<String, (&str, SystemKind)>> =
    LazyLock::new(|| names().map(|known| (fold(known.0), known)).collect());

/// The name that we give a system of this kind, stock aside.
pub fn usual_name(kind: SystemKind) -> &'static str {
    let same_variant = |known| std::mem::discriminant(&known) == std::mem::discriminant(&kind);
    let exact = names().find(|&(_, known)| known == kind);
    let found = exact.or_else(|| names().find(|&(_, known)| same_variant(known)));
    found.map_or("Weapon", |(name, _)| name)
}

/// The proper spelling and the kind of a system that is not a row of the table.
pub fn built_in(name: &str) -> Option<(String, SystemKind)> {
    let folded = fold(name);
    let singular = || FOLDED.get(folded.strip_suffix('s')?);
    match FOLDED.get(&folded).or_else(singular) {
        Some(&(name, kind)) => Some((name.to_owned(), kind)),
        None => owner_named_by(name).map(|_| (name.to_owned(), CAPACITOR)),
    }
}

/// The proper spelling and the kind of any known system. The table has the first word.
pub fn find(name: &str, factors: &Factors) -> Option<(String, SystemKind)> {
    let row = |name: &str| {
        let (row, folded) = (factors.find(name)?, fold(name));
        let mut spellings = std::iter::once(&row.name).chain(&row.aliases);
        let proper = spellings.find(|spelling| fold(spelling) == folded);
        Some((proper.unwrap_or(&row.name).clone(), SystemKind::Weapon))
    };
    let singular = || row(&fold(name).strip_suffix('s')?.replace("batterie", "battery"));
    row(name).or_else(|| built_in(name)).or_else(singular)
}

/// What stands before `Capacitor` in a capacitor's name, folded. None for any other system.
pub fn owner_named_by(name: &str) -> Option<String> {
    let folded = fold(name);
    let owner = folded.trim_end_matches('s').strip_suffix("capacitor");
    owner.map(String::from)
}

pub fn nearest_known<'a>(name: &str, factors: &'a Factors) -> Option<&'a str> {
    let rows = factors.rows().iter();
    let weapons = rows.flat_map(|row| std::iter::once(&row.name).chain(&row.aliases));
    let known: Vec<&str> = weapons
        .map(String::as_str)
        .chain(names().map(|(name, _)| -> &'a str { name }))
        .collect();
    let start = crate::formats::excerpt(&fold(name));
    let likeness = |known: &&str| (strsim::jaro(&start, &fold(known)) * 1e6) as u32;
    nearest(name, known.iter().copied()).or_else(|| known.into_iter().rev().max_by_key(likeness))
}
