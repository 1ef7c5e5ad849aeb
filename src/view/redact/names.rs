//! Telling apart ships of one name. It looks only at the names that the viewer knows, so a new name
//! gives nothing away.

use crate::model::words::{capitalised, fold};
use crate::model::{Unit, UnitId};
use crate::view::Viewer;
use std::collections::{BTreeMap, BTreeSet};

/// The viewer's own ship keeps its name, as does one on no side. The others get their sides' names in
/// front, and so do their squadrons.
pub(super) fn tell_apart(units: &mut [Unit], viewer: &Viewer) {
    let named = units
        .iter()
        .enumerate()
        .filter(|(_, it)| it.parent.is_none());
    let mut names: Vec<(String, usize)> = named.map(|(at, it)| (fold(&it.name), at)).collect();
    names.sort_unstable();
    let clashes = names
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|it| it.len() > 1 && !it[0].0.is_empty());
    let mut clashing: Vec<usize> = clashes.flatten().map(|it| it.1).collect();
    if clashing.is_empty() {
        return;
    }
    let is_own =
        |unit: &Unit| matches!(viewer, Viewer::Side(own) if unit.side.as_ref() == Some(own));
    clashing.sort_by_key(|&at| (!is_own(&units[at]), units[at].number));
    let mut taken = BTreeSet::new();
    let mut given: BTreeSet<String> = names.into_iter().map(|it| it.0).collect();
    let mut renamed: BTreeMap<UnitId, String> = BTreeMap::new();
    for at in clashing {
        let unit = &mut units[at];
        if (is_own(unit) || unit.side.is_none()) && taken.insert(fold(&unit.name)) {
            continue;
        }
        let side = unit.side.as_ref().filter(|_| !is_own(unit));
        let stem = side.map_or_else(
            || unit.name.clone(),
            |side| format!("{} {}", capitalised(side.name()), unit.name),
        );
        let mut choices =
            std::iter::once(stem.clone()).chain((2..).map(|it| format!("{stem} {it}")));
        unit.name = choices
            .find(|it| given.insert(fold(it)))
            .unwrap_or_default();
        renamed.insert(unit.id, unit.short_name().to_owned());
    }
    for unit in units {
        // A squadron whose letter is not known goes by its number.
        let letter = unit
            .squadron()
            .map(|it| &it.letter)
            .filter(|it| !it.is_empty());
        if let (Some(carrier), Some(letter)) = (unit.parent.and_then(|id| renamed.get(&id)), letter)
        {
            unit.name = format!("{carrier} {letter}");
        }
    }
}
