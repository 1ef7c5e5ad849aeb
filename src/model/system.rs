//! What a ship carries.

use super::{Arcs, is_default};
use serde::{Deserialize, Serialize};

/// One line of a ship's record. Systems are never taken off a ship, so an index names one for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct System {
    /// Without the number that tells equal systems apart; see [`super::Ship::label`].
    pub name: String,
    pub kind: SystemKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arcs: Arcs,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Condition,
    /// A one-shot weapon, missile or rack that has been used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: bool,
    /// What the record says that it last did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl System {
    pub fn new(name: impl Into<String>, kind: SystemKind) -> Self {
        Self {
            name: name.into(),
            kind,
            arcs: Arcs::Unlisted,
            condition: Condition::Working,
            spent: false,
            note: String::new(),
        }
    }

    pub fn works(&self) -> bool {
        matches!(self.condition, Condition::Working | Condition::Halved)
    }

    /// Hit at all, even if it still works at half strength.
    pub fn is_broken(&self) -> bool {
        self.condition != Condition::Working
    }

    /// Working, and not used up.
    pub fn ready(&self) -> bool {
        self.works() && !self.spent
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    #[default]
    Working,
    /// A main drive or a volatile capacitor after its first hit.
    Halved,
    Destroyed,
    /// Destroyed past the help of damage control, as by a needle beam.
    Wrecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SystemKind {
    /// A direct-fire weapon if the factors table has a row of its name. Otherwise it has no effect.
    Weapon,
    Capacitor {
        charge: u32,
        capacity: u32,
        /// The weapon or jump engines that it belongs to.
        feeds: Option<usize>,
    },
    FireControl,
    /// One generator, which gives `level` levels.
    Screen {
        level: u32,
    },
    Drive,
    Jump,
    /// One party.
    DamageControl,
    /// A PDAF or a PDS, which defends its own ship.
    PointDefence,
    /// An ADAF.
    AreaDefence,
    /// An ADFC, which lends the ship's point defence to one friend.
    AreaControl,
    Bay,
    Sensors(Sensors),
    Ecm {
        area: bool,
    },
    /// One More Thrust missile.
    Missile(Warhead),
    SalvoLauncher {
        /// None for the first magazine that has a salvo.
        magazine: Option<usize>,
    },
    SalvoRack {
        extended: bool,
    },
    Magazine {
        salvos: u32,
        extended: bool,
    },
    MineLayer {
        mines: u32,
    },
    MineSweeper,
    Core(Core),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sensors {
    Basic,
    Enhanced,
    Superior,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Warhead {
    Normal,
    Emp,
    Needle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Core {
    Bridge,
    LifeSupport,
    Power,
}

impl Core {
    pub const EVERY: [Self; 3] = [Self::Bridge, Self::LifeSupport, Self::Power];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bridge => "Bridge",
            Self::LifeSupport => "Life Support",
            Self::Power => "Power Core",
        }
    }
}
