//! Which system each capacitor feeds, and which magazine each launcher draws on.

use super::names::{equipment, owner_named_by};
use crate::model::words::fold;
use crate::model::{Ship, System, SystemIndex, SystemKind};
use crate::rulebook::Catalogue;

/// A ship's systems by folded name.
pub struct Owners<'a> {
    systems: &'a [System],
    names: Vec<String>,
    catalogue: &'a Catalogue,
}

impl<'a> Owners<'a> {
    pub fn of(systems: &'a [System], catalogue: &'a Catalogue) -> Self {
        let names = systems.iter().map(|system| fold(&system.name)).collect();
        Self {
            systems,
            names,
            catalogue,
        }
    }

    /// The system that a capacitor names, else `above`: the less indented one above it.
    ///
    /// `HBW Capacitor` names every HBW, so of those it takes `above`, else the nearest before it.
    pub fn of_capacitor(
        &self,
        SystemIndex(capacitor): SystemIndex,
        above: Option<SystemIndex>,
    ) -> Option<SystemIndex> {
        let above = above.map(|above| above.0);
        let owner = owner_named_by(&self.systems[capacitor].name).unwrap_or_default();
        let kind = equipment(&owner, self.catalogue)
            .or_else(|| equipment(&format!("{owner} drive"), self.catalogue));
        let kind = kind.map(|(_, kind)| kind);
        let can_own = |&index: &usize| !is_capacitor(&self.systems[index]);
        let is_named = |&index: &usize| {
            let by_name = !owner.is_empty() && self.names[index].starts_with(&owner);
            by_name || Some(self.systems[index].kind) == kind
        };
        let nearest_first = (0..capacitor).rev().chain(capacitor..self.systems.len());
        let mut candidates = above.into_iter().chain(nearest_first).filter(can_own);
        candidates
            .find(is_named)
            .or(above.filter(can_own))
            .map(SystemIndex)
    }

    /// The system with a label such as `HBW-2 #2`, whose `#` may have been dropped.
    pub fn labelled(&self, label: &str) -> Option<SystemIndex> {
        let nth = |name: &str, number: usize| {
            let name = fold(name);
            let mut alike = (0..self.names.len()).filter(|&index| self.names[index] == name);
            alike.nth(number.checked_sub(1)?)
        };
        let numbered = label.rsplit_once(' ');
        let numbered = numbered.and_then(|(name, number)| nth(name, number.parse().ok()?));
        numbered.or_else(|| nth(label, 1)).map(SystemIndex)
    }
}

fn is_capacitor(system: &System) -> bool {
    matches!(system.kind, SystemKind::Capacitor { .. })
}

/// The indexes of a ship's magazines, which launchers number from 1.
pub fn magazines(ship: &Ship) -> impl Iterator<Item = SystemIndex> {
    let is_magazine =
        |&i: &SystemIndex| matches!(ship.systems[i].kind, SystemKind::Magazine { .. });
    ship.indexes().filter(is_magazine)
}

/// The indexes of a ship's bays, which squadrons number from 1.
pub fn bays(ship: &Ship) -> impl Iterator<Item = SystemIndex> {
    ship.indexes()
        .filter(|&index| ship.systems[index].kind == SystemKind::Bay)
}
