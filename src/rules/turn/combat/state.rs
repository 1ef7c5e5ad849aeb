//! What the combat phases (Continuum 2.6, phases 7 to 11) keep track of.

use crate::model::{SystemIndex, Unit, UnitId, UnitIndex};
use crate::rules::turn::ordnance::launching::Launched;
use std::collections::{BTreeMap, BTreeSet};

/// An attack on a ship that point defence has a chance to stop.
pub struct Strike {
    pub attacker: UnitIndex,
    /// None for a marker that goes off where it stands, or that waits for its second stage.
    pub target: Option<UnitIndex>,
    /// The ships that have reason to fire at it.
    pub threatened: Vec<UnitIndex>,
    /// What has been shot out of a salvo or a marker.
    pub kills: u32,
    /// The systems allotted to it, each with its ship.
    pub defences: Vec<(UnitIndex, SystemIndex)>,
}

/// Some fighting comes before the move: a parting shot in a dogfight, and all guns under `fire-first`.
pub struct Combat {
    /// Systems that have had their one shot of the turn.
    pub fired: BTreeSet<(UnitId, SystemIndex)>,
    /// Squadrons that have had their one fight of the turn.
    pub engaged: BTreeSet<UnitId>,
    /// Fighters that have begun an attack on a ship.
    pub attacking: BTreeSet<UnitId>,
    /// What each squadron without endurance rolled when it was caught.
    pub spent_rolls: BTreeMap<UnitId, u8>,
    /// The shots at each squadron that wait to see whether it evades.
    pub flak: BTreeMap<UnitIndex, Vec<(UnitIndex, SystemIndex)>>,
    pub novas: Launched,
}

impl Combat {
    /// Whether a squadron is so mixed up with others that a ship cannot pick it out (Continuum 8.6).
    pub fn is_busy(&self, unit: &Unit) -> bool {
        let is_dogfighting = unit.squadron().is_some_and(|it| it.dogfight.is_some());
        is_dogfighting || self.engaged.contains(&unit.id) || self.attacking.contains(&unit.id)
    }
}

impl Default for Combat {
    fn default() -> Self {
        Self {
            fired: BTreeSet::new(),
            engaged: BTreeSet::new(),
            attacking: BTreeSet::new(),
            spent_rolls: BTreeMap::new(),
            flak: BTreeMap::new(),
            novas: Launched::new("nova"),
        }
    }
}
