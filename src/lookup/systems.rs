//! Finding the system that a written name means, on one of the viewer's own ships.

use super::units::Miss;
use crate::model::words::{fold, nearest, words};
use crate::model::{Ship, System, SystemKind};
use crate::rulebook::{Ability, Catalogue, Role};

/// The name, or numbered label, by which the record knows what was written.
///
/// Where loose words fit several systems, those that are `likely` for the order are preferred.
pub fn resolve(
    ship: &Ship,
    written: &str,
    catalogue: &Catalogue,
    likely: impl Fn(&System) -> bool,
) -> Result<String, Miss> {
    if let Some(label) = abbreviated(ship, written) {
        return Ok(label);
    }
    let whole = by_name(ship, written, catalogue, &likely);
    let numbered = written.rsplit_once(['#', ' ']).and_then(|(name, number)| {
        let number: usize = number.trim().parse().ok()?;
        Some((name.trim_end_matches([' ', '#']), number))
    });
    let (name, number) = match (whole, numbered) {
        (Ok(name), _) if !written.contains('#') => return Ok(name),
        (_, Some(numbered)) => numbered,
        (whole, None) => return whole,
    };
    let name = by_name(ship, name, catalogue, &likely)?;
    match ship.systems_named(&format!("{name} #{number}")).first() {
        Some(&system) => Ok(ship.label(system)),
        None => Err(Miss::Unknown {
            suggestion: Some(name),
        }),
    }
}

/// `B2` as the ship's `B-Battery #2`. On a ship that has none, it is a class 2 beam.
fn abbreviated(ship: &Ship, written: &str) -> Option<String> {
    let (letter, number) = written.split_at_checked(1)?;
    let number: usize = number.parse().ok()?;
    let found = ship.systems_named(&format!("{}-Battery #{number}", letter.to_uppercase()));
    Some(ship.label(*found.first()?))
}

/// As [`resolve`], but a plural such as `batteries` stands for every kind that it fits.
pub fn resolve_all(
    ship: &Ship,
    written: &str,
    catalogue: &Catalogue,
    likely: impl Fn(&System) -> bool,
) -> Result<Vec<String>, Miss> {
    match resolve(ship, written, catalogue, likely) {
        Err(Miss::Ambiguous(names)) if written.ends_with(['s', 'S']) => Ok(names),
        found => found.map(|name| vec![name]),
    }
}

/// The weapons that a `fire` or `hold` line means. A turret stands for the weapons in it.
///
/// `beams` leaves out a Spinal Beam, which costs a turn's thrust, unless the ship has no others.
pub fn weapons(ship: &Ship, written: &str, catalogue: &Catalogue) -> Result<Vec<String>, Miss> {
    let names = resolve_all(ship, written, catalogue, |system| {
        let entry = catalogue.entry(system);
        system.kind == SystemKind::Other
            && !entry.is_some_and(|entry| entry.is_aimed() || entry.role == Role::Fitting)
    })?;
    let mut turrets: Vec<_> = names.iter().flat_map(|it| ship.systems_named(it)).collect();
    turrets.retain(|&at| catalogue.is_able(&ship.systems[at], Ability::Turret));
    let is_inside = |system: &System| {
        system
            .details
            .turret
            .is_some_and(|at| turrets.contains(&at))
    };
    let inside = ship.indexed().filter(|(_, system)| is_inside(system));
    let inside: Vec<String> = inside.map(|(at, _)| ship.label(at)).collect();
    Ok(if inside.is_empty() { names } else { inside })
}

/// The settings that a system has.
pub fn modes(system: &System, catalogue: &Catalogue) -> Vec<String> {
    let entry = catalogue.entry(system).filter(|entry| entry.mode.is_some());
    let entries = entry.into_iter().flat_map(|entry| catalogue.modes(entry));
    entries.filter_map(|entry| entry.mode.clone()).collect()
}

fn by_name(
    ship: &Ship,
    written: &str,
    catalogue: &Catalogue,
    likely: &impl Fn(&System) -> bool,
) -> Result<String, Miss> {
    let folded = fold(written);
    let wanted: Vec<String> = words(written).iter().map(|word| singular(word)).collect();
    let entry = catalogue.find(written);
    let has_words = |name: &str| {
        let name: Vec<String> = words(name).iter().map(|word| singular(word)).collect();
        !wanted.is_empty() && wanted.iter().all(|word| name.contains(word))
    };
    let tests: [&dyn Fn(&System) -> bool; 5] = [
        &|system| fold(&system.name) == folded,
        &|system| {
            nicknames(system.kind).contains(&folded.as_str())
                || (entry.is_some() && catalogue.find(&system.name) == entry)
        },
        &|system| has_words(&system.name),
        &|system| {
            let aliases = catalogue
                .find(&system.name)
                .map_or(&[][..], |entry| &entry.aliases);
            aliases.iter().any(|alias| has_words(alias))
        },
        &|system| is_short_for(&folded, &system.name),
    ];
    for fits in tests {
        let mut found: Vec<&System> = ship.systems.iter().filter(|system| fits(system)).collect();
        if found.iter().any(|system| likely(system)) {
            found.retain(|system| likely(system));
        }
        let mut names: Vec<String> = found
            .into_iter()
            .map(|system| system.name.clone())
            .collect();
        names.sort_by_key(|name| fold(name));
        names.dedup_by_key(|name| fold(name));
        match names.len() {
            0 => {}
            1 => return Ok(names.remove(0)),
            _ => return Err(Miss::Ambiguous(names)),
        }
    }
    let suggestion = nearest(
        written,
        ship.systems.iter().map(|system| system.name.as_str()),
    );
    Err(Miss::Unknown {
        suggestion: suggestion.map(String::from),
    })
}

/// `k4` or `k4s` for a K-Gun-4, and `pt` for a Pulse Torpedo: initials from the first on, and any class.
fn is_short_for(folded: &str, name: &str) -> bool {
    if !(2..=5).contains(&folded.len()) {
        return false;
    }
    let (class, words): (Vec<String>, Vec<String>) = words(name)
        .into_iter()
        .partition(|word| word.parse::<u32>().is_ok());
    let initials: String = words
        .iter()
        .filter(|word| *word != "class")
        .filter_map(|word| word.chars().next())
        .collect();
    let is_short = |short: &str| match short.strip_suffix(&class.concat()) {
        Some(letters) if !class.is_empty() => !letters.is_empty() && initials.starts_with(letters),
        _ => short.len() > 1 && short == initials,
    };
    is_short(folded) || folded.strip_suffix('s').is_some_and(is_short)
}

fn nicknames(kind: SystemKind) -> &'static [&'static str] {
    match kind {
        SystemKind::Drive => &["drive", "maindrive", "engine", "engines", "thrust"],
        SystemKind::Jump => &["ftl", "ftldrive", "jump", "jumpdrive", "jumpengines"],
        SystemKind::FireControl => &["fc", "firecon"],
        SystemKind::Bay => &["bay", "hangar", "hangarbay", "fighterbay"],
        _ => &[],
    }
}

/// Near enough for comparing: `batteries` and `battery` both give `batter`.
fn singular(word: &str) -> String {
    let stem = ["ies", "oes", "s", "y", "o"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    // `3s` and `Bs` are the class 3 beams and the B-Batteries.
    stem.filter(|stem| stem.len() > 2 || (stem.len() == 1 && word.ends_with('s')))
        .unwrap_or(word)
        .to_owned()
}
