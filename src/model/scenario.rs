//! What a scenario adds to a battle: its objectives, and the limits of its set-up round.

use super::{Bounds, Side, UnitId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub side: Side,
    pub goal: Goal,
    pub ships: Vec<UnitId>,
    /// How many of the ships it takes. None for all of them.
    pub count: Option<u32>,
    pub points: u32,
    /// Meeting it ends the game.
    pub wins: bool,
    /// Only its own side knows of it.
    pub secret: bool,
    /// The turn on which it was met.
    pub met: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    ExitBy(Edge),
    ExitInto(Bounds),
    Hold(Bounds),
    Destroy,
    Survive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    North,
    South,
    East,
    West,
}

/// What a side's players may bring to the table, and where they may put it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deployment {
    pub side: Side,
    pub points: Option<u32>,
    pub zone: Option<Bounds>,
}
