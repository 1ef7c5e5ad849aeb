//! Finding the catalogue's systems by the names that reports use.

use crate::model::SystemKind;
use crate::model::words::{fold, nearest};
use crate::rulebook::{Catalogue, CatalogueEntry, Role};

/// The entry's own spelling of one of its names, and its kind.
fn spelt(entry: &CatalogueEntry, name: &str) -> (String, SystemKind) {
    let folded = fold(name);
    let proper = entry.names().find(|spelling| fold(spelling) == folded);
    (proper.unwrap_or(&entry.name).clone(), entry.kind())
}

/// The proper spelling and the kind of a piece of equipment.
pub fn equipment(name: &str, catalogue: &Catalogue) -> Option<(String, SystemKind)> {
    let exact = |name: &str| Some(spelt(catalogue.find_equipment(name)?, name));
    let singular = || exact(fold(name).strip_suffix('s')?);
    let capacitor = || {
        let (_, kind) = owner_named_by(name).and(exact("Capacitor"))?;
        Some((name.to_owned(), kind))
    };
    exact(name).or_else(singular).or_else(capacitor)
}

/// The proper spelling and the kind of any known system. A gun or a defence has the first word.
pub fn find(name: &str, catalogue: &Catalogue) -> Option<(String, SystemKind)> {
    let exact = |name: &str| Some(spelt(catalogue.find(name)?, name));
    let singular = || exact(&fold(name).strip_suffix('s')?.replace("batterie", "battery"));
    let fitted = || Some(spelt(catalogue.find_equipment(name)?, name));
    exact(name)
        .or_else(fitted)
        .or_else(singular)
        .or_else(|| equipment(name, catalogue))
}

/// What stands before `Capacitor` in a capacitor's name, folded. None for any other system.
pub fn owner_named_by(name: &str) -> Option<String> {
    let folded = fold(name);
    let owner = folded.trim_end_matches('s').strip_suffix("capacitor");
    owner.map(String::from)
}

pub fn nearest_known<'a>(name: &str, catalogue: &'a Catalogue) -> Option<&'a str> {
    let entries = catalogue.entries().iter();
    let systems = entries.filter(|entry| !matches!(entry.role, Role::Attack(_)));
    let names = systems.flat_map(CatalogueEntry::names);
    let known: Vec<&str> = names.map(String::as_str).collect();
    let start = crate::formats::excerpt(&fold(name));
    let likeness = |known: &&str| (strsim::jaro(&start, &fold(known)) * 1e6) as u32;
    nearest(name, known.iter().copied()).or_else(|| known.into_iter().rev().max_by_key(likeness))
}
