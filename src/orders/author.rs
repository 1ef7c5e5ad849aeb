//! Who wrote a set of orders.

use crate::model::{Orders, Record, UnitId};
use crate::view::{Contact, is_commanded};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub enum Author {
    /// Squadrons follow their carrier.
    Player {
        name: String,
        ships: BTreeSet<UnitId>,
    },
    /// With the records of each file that an `add` line names.
    Gm {
        files: BTreeMap<String, Vec<Record>>,
    },
}

impl Author {
    /// The author with the ships that they are bringing under these orders.
    pub fn with_brought(&self, orders: &Orders) -> Self {
        match self {
            Self::Player { name, ships } => Self::Player {
                name: name.clone(),
                ships: orders.with_brought(name, ships),
            },
            Self::Gm { .. } => self.clone(),
        }
    }

    pub fn commands(&self, unit: Contact) -> bool {
        match self {
            Self::Gm { .. } => true,
            Self::Player { ships, .. } => is_commanded(unit, ships),
        }
    }

    pub fn is_gm(&self) -> bool {
        matches!(self, Self::Gm { .. })
    }
}
