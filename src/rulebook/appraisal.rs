//! What a design weighs and costs, and the design rules that it breaks.

use crate::model::SystemIndex;

/// A ship as the design rules see it. Damage changes nothing, but spent salvos do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appraisal {
    /// The mass that is fitted: the edition says whether hull and engines count.
    pub used: u64,
    /// The mass that may be fitted.
    pub room: u64,
    /// The ship with its fighters.
    pub points: u64,
    /// The part of `points` that is the fighters'.
    pub fighter_points: u64,
    /// The systems that the rules give no mass or points, and which are left out of both.
    pub unpriced: Vec<SystemIndex>,
    pub faults: Vec<DesignFault>,
}

/// A design rule that a ship breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DesignFault {
    Overweight,
    /// The masses must add up to the ship's own.
    Underweight,
    Thrust {
        most: u32,
    },
    /// The mass fixes the hull.
    HullNot {
        boxes: u32,
    },
    HullUnder {
        boxes: u64,
    },
    Armour,
    Screens {
        most: u32,
    },
    Parties {
        most: u32,
    },
    Arcs {
        system: SystemIndex,
        most: u64,
    },
    MoreSquadronsThanBays,
    LauncherWithoutMagazine,
}

impl Appraisal {
    pub fn fit(&mut self, mass: u64, points: u64) {
        self.used = self.used.saturating_add(mass);
        self.points = self.points.saturating_add(points);
    }

    pub fn forbid(&mut self, is_broken: bool, fault: DesignFault) {
        self.faults.extend(is_broken.then_some(fault));
    }
}
