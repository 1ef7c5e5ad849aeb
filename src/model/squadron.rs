//! Fighter groups.

use super::{SystemIndex, UnitId, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squadron {
    /// The `A` of `Heron A`.
    pub letter: String,
    pub kind: FighterKind,
    pub fighters: u32,
    /// The bay that it sits in or flew from, as an index into its carrier's systems.
    pub bay: Option<SystemIndex>,
    /// The turns of combat that it has flown since it last re-armed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endurance_used: u32,
    /// Torpedo fighters that have made their one strike.
    #[serde(default, skip_serializing_if = "is_default")]
    pub torpedoes_gone: bool,
    /// The turn on which it last launched.
    #[serde(default, skip_serializing_if = "is_default")]
    pub launched: Option<u32>,
    /// The first turn on which it can launch again. `u32::MAX` is never.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready_on: u32,
    /// The turn on which it ran out of endurance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent_since: Option<u32>,
    /// Morale rolls failed in a row.
    #[serde(default, rename = "balks", skip_serializing_if = "is_default")]
    pub failed_morale: u32,
    /// The group that it ended the last turn in a dogfight with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dogfight: Option<UnitId>,
    /// The record's `Other` line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl Squadron {
    pub const FULL_STRENGTH: u32 = 6;

    /// A fresh group.
    pub fn new(letter: impl Into<String>, kind: FighterKind, fighters: u32) -> Self {
        Self {
            letter: letter.into(),
            kind,
            fighters,
            bay: None,
            endurance_used: 0,
            torpedoes_gone: false,
            launched: None,
            ready_on: 0,
            spent_since: None,
            failed_morale: 0,
            dogfight: None,
            note: String::new(),
        }
    }

    pub fn can_attack_ships(&self) -> bool {
        self.kind != FighterKind::Interceptor && !self.torpedoes_gone
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FighterKind {
    #[default]
    Standard,
    Heavy,
    Fast,
    Interceptor,
    Attack,
    LongRange,
    Torpedo,
}

impl FighterKind {
    pub const EVERY: [Self; 7] = [
        Self::Standard,
        Self::Heavy,
        Self::Fast,
        Self::Interceptor,
        Self::Attack,
        Self::LongRange,
        Self::Torpedo,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Heavy => "heavy",
            Self::Fast => "fast",
            Self::Interceptor => "interceptor",
            Self::Attack => "attack",
            Self::LongRange => "long-range",
            Self::Torpedo => "torpedo",
        }
    }
}
