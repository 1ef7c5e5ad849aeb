//! The options that a GM chooses for a game.

use super::{Edition, editions};
use serde::{Deserialize, Serialize};

/// The choices in game.toml that bear on play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(rename = "rules", deserialize_with = "editions::deserialize")]
    pub edition: &'static Edition,
    pub movement: Movement,
    pub sequence: Sequence,
    pub fire: Fire,
    pub fog: Fog,
    pub edges: Edges,
    /// The first leg of an odd velocity is the shorter whole number, not an exact half.
    pub whole_mu: bool,
    /// Where the edition has the rule, a natural 6 on a beam die adds a die.
    pub rerolls: bool,
    /// Where the edition has the rule, a ship that used no main drive may fire through its aft arc.
    pub aft_fire: bool,
    /// Ships have a bridge, life support and a power core that can be hit.
    pub core_systems: bool,
    /// A squadron below full strength must pass a roll to attack.
    pub morale: bool,
    /// Each idle PDAF gives a level of screen.
    pub interceptors: bool,
    /// A plot marked `emergency` may go past the drive's limits, at a risk to the drive.
    pub emergency_thrust: bool,
    /// Guns that fire from a ship's aft arc pass its armour by.
    pub rear_attacks: bool,
    /// The drive is rolled for twice when two or more hull rows go at once.
    pub drive_damage: bool,
    /// A power core that explodes damages everything within 3.
    pub core_explosions: bool,
    /// A plasma bolt launcher may fire straight at a ship.
    pub shaped_charges: bool,
    /// A carrier that is about to be attacked may roll to launch fighters at once.
    pub scramble: bool,
    /// A carrier may recover every group at once, and none of them flies again.
    pub combat_landings: bool,
    /// A hangar that is lost at a threshold may explode.
    pub hangar_explosions: bool,
    /// Victory points go by combat points value, and not by points.
    pub cpv: bool,
    /// The game ends after this turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_limit: Option<u32>,
}

impl Options {
    pub fn rerolls_sixes(&self) -> bool {
        self.edition.rerolls_sixes && self.rerolls
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            edition: editions::USUAL,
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
            emergency_thrust: false,
            rear_attacks: false,
            drive_damage: false,
            core_explosions: false,
            shaped_charges: false,
            scramble: false,
            combat_landings: false,
            hangar_explosions: false,
            cpv: false,
            turn_limit: None,
        }
    }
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
