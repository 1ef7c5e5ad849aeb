//! The rules that a game is played under, as data: its edition, its options and its catalogue.

mod ability;
mod appraisal;
mod bands;
mod catalogue;
mod edition;
pub mod editions;
mod formula;
mod options;
mod weapon;

pub use ability::*;
pub use appraisal::*;
pub use bands::*;
pub use catalogue::*;
pub use edition::*;
pub use formula::*;
pub use weapon::*;

pub use options::*;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Rulebook {
    pub options: Options,
    pub catalogue: Arc<Catalogue>,
    pub revision: Revision,
    pub bands: BandsCache,
}

/// The referee's corrections that a turn was played with. Every new turn has them all; the
/// earlier behaviour is kept so that `verify` can play an old turn again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Revision {
    #[default]
    First,
    /// Losses score for those who caused them, a ship that changes side drops its orders, a damage
    /// log is kept, a rack's launch leaves the tubes free, and stealth limits a spinal mount.
    Scenarios,
    /// The history keeps what a side's last scan showed of each ship's damage.
    Scans,
}

impl Revision {
    pub const LATEST: Self = Self::Scans;
}

impl Rulebook {
    pub fn edition(&self) -> &'static Edition {
        self.options.edition
    }
}
