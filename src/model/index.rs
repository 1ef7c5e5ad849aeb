//! Places in the game's lists. Each has its own type, so that one cannot be used for another.

use super::{System, Unit};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A unit's place in a battle. It holds only until units are added or taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitIndex(pub usize);

/// A system's place in its ship's record, which never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SystemIndex(pub usize);

/// An entry's place in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(pub usize);

impl Index<UnitIndex> for Vec<Unit> {
    type Output = Unit;

    fn index(&self, index: UnitIndex) -> &Unit {
        &self[index.0]
    }
}

impl IndexMut<UnitIndex> for Vec<Unit> {
    fn index_mut(&mut self, index: UnitIndex) -> &mut Unit {
        &mut self[index.0]
    }
}

impl Index<SystemIndex> for Vec<System> {
    type Output = System;

    fn index(&self, index: SystemIndex) -> &System {
        &self[index.0]
    }
}

impl IndexMut<SystemIndex> for Vec<System> {
    fn index_mut(&mut self, index: SystemIndex) -> &mut System {
        &mut self[index.0]
    }
}
