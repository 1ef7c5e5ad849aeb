//! What a battle's events have added up to. It is saved beside the battle, and can be worked out
//! again from the turns of a game that has none.

use super::{Side, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// For each ship, the boxes that each other ship has taken from it, with its guns, fighters and ordnance.
    pub damage: BTreeMap<UnitId, BTreeMap<UnitId, u64>>,
    /// The units that each side has identified by coming near or by an attack, which their owners
    /// can see. A scan is secret, and so does not count.
    pub sighted: BTreeMap<Side, BTreeSet<UnitId>>,
}
