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

use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Rulebook {
    pub options: Options,
    pub catalogue: Arc<Catalogue>,
    pub bands: BandsCache,
}

impl Rulebook {
    /// With nothing in its catalogue.
    pub fn empty(options: Options) -> Self {
        Self {
            options,
            catalogue: Arc::default(),
            bands: BandsCache::default(),
        }
    }

    pub fn edition(&self) -> &'static Edition {
        self.options.edition
    }
}
