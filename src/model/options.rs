//! The rules that a game is played under.

use super::Factors;
use serde::{Deserialize, Serialize};

/// The options and the weapons table together.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub options: Options,
    pub factors: Factors,
}

/// The choices in game.toml that bear on play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub rules: Ruleset,
    pub movement: Movement,
    pub sequence: Sequence,
    pub fire: Fire,
    pub fog: Fog,
    pub edges: Edges,
    /// The first leg of an odd velocity is the shorter whole number, not an exact half.
    pub whole_mu: bool,
    /// Under fb, a natural 6 on a beam die adds a die.
    pub rerolls: bool,
    /// Under fb, a ship that used no main drive may fire through its aft arc.
    pub aft_fire: bool,
    /// Ships have a bridge, life support and a power core that can be hit.
    pub core_systems: bool,
    /// A squadron below full strength must pass a roll to attack.
    pub morale: bool,
    /// Each idle PDAF gives a level of screen.
    pub interceptors: bool,
    /// The game ends after this turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_limit: Option<u32>,
}

impl Options {
    pub fn rerolls_sixes(&self) -> bool {
        self.rules == Ruleset::Fb && self.rerolls
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Ruleset::Ft2,
            movement: Movement::Cinematic,
            sequence: Sequence::Standard,
            fire: Fire::Simultaneous,
            fog: Fog::Open,
            edges: Edges::Open,
            whole_mu: false,
            rerolls: true,
            aft_fire: false,
            core_systems: false,
            morale: false,
            interceptors: false,
            turn_limit: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruleset {
    /// The second edition, with More Thrust and the Babylon 5 heavy beams.
    #[default]
    Ft2,
    /// Fleet Book 1.
    Fb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Movement {
    Cinematic,
    Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sequence {
    /// Move, then fire from target lists.
    Standard,
    /// Guns fire before anything has moved.
    FireFirst,
    /// One round of orders to move, and another to fire.
    TwoPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fire {
    /// All fire is rolled before any damage counts.
    Simultaneous,
    /// Ship by ship, as on the table.
    Alternating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fog {
    /// All is seen but orders.
    Open,
    /// Ships are bogeys until they are identified.
    Sensors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edges {
    /// The map grows to hold every ship.
    Open,
    /// Leaving the map is leaving the game.
    Retreat,
}
