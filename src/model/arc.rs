//! Firing arcs, of which a ship has four or six.

use super::EDGE;
use serde::{Deserialize, Serialize};
use std::fmt;

/// In the order that records list them, from port round the bow to astern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FiringArc {
    #[serde(rename = "AP")]
    AftPort,
    #[serde(rename = "P")]
    Port,
    #[serde(rename = "FP")]
    ForePort,
    #[serde(rename = "F")]
    Fore,
    #[serde(rename = "FS")]
    ForeStarboard,
    #[serde(rename = "S")]
    Starboard,
    #[serde(rename = "AS")]
    AftStarboard,
    #[serde(rename = "A")]
    Aft,
}

use FiringArc::{Aft, AftPort, AftStarboard, Fore, ForePort, ForeStarboard, Port, Starboard};

/// How the circle round a ship is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArcSet {
    Four,
    Six,
}

/// How a ship's arcs lie on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attitude {
    /// Port and starboard are swapped.
    pub rolled: bool,
    /// Every arc is turned 30 degrees clockwise.
    pub beta: bool,
}

impl ArcSet {
    /// Clockwise from the bow.
    pub fn all(self) -> &'static [FiringArc] {
        match self {
            Self::Four => &[Fore, Starboard, Aft, Port],
            Self::Six => &[Fore, ForeStarboard, AftStarboard, Aft, AftPort, ForePort],
        }
    }

    /// Of one arc, in degrees.
    pub fn width(self) -> f64 {
        360.0 / self.all().len() as f64
    }

    /// The arc of a ship's record that a bearing lies in. A boundary belongs to the arc nearer the
    /// bow.
    pub fn at(self, bearing: f64, attitude: Attitude) -> FiringArc {
        let mut bearing = if attitude.rolled { -bearing } else { bearing };
        if attitude.beta {
            bearing += if bearing < -150.0 { 330.0 } else { -30.0 };
        }
        let (arcs, width) = (self.all(), self.width());
        let steps = ((bearing.abs() - EDGE - width / 2.0) / width)
            .ceil()
            .max(0.0) as usize;
        let arc = arcs[steps.min(arcs.len() / 2)];
        if bearing < 0.0 { arc.mirrored() } else { arc }
    }

    /// The bow and both its neighbours: what `(3-arc)` means.
    pub fn forward(self) -> Arcs {
        let arcs = self.all();
        [arcs[arcs.len() - 1], arcs[0], arcs[1]]
            .into_iter()
            .collect()
    }
}

impl FiringArc {
    pub const EVERY: [Self; 8] = [
        AftPort,
        Port,
        ForePort,
        Fore,
        ForeStarboard,
        Starboard,
        AftStarboard,
        Aft,
    ];

    /// The same arc on the other side of the keel.
    fn mirrored(self) -> Self {
        match self {
            AftPort => AftStarboard,
            Port => Starboard,
            ForePort => ForeStarboard,
            ForeStarboard => ForePort,
            Starboard => Port,
            AftStarboard => AftPort,
            Fore | Aft => self,
        }
    }

    pub fn letters(self) -> &'static str {
        ["AP", "P", "FP", "F", "FS", "S", "AS", "A"][self as usize]
    }

    /// The other set's arcs that stand for this one.
    fn counterparts(self) -> &'static [Self] {
        match self {
            Port => &[ForePort, AftPort],
            Starboard => &[ForeStarboard, AftStarboard],
            ForePort | AftPort => &[Port],
            ForeStarboard | AftStarboard => &[Starboard],
            Fore | Aft => &[],
        }
    }
}

impl fmt::Display for FiringArc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

/// The arcs of a mount, as its record gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arcs {
    /// The record is silent, and the weapon's own default holds.
    #[default]
    Unlisted,
    /// `(all)`, which unlike a list does not name the aft arc.
    All,
    /// Sorted, without repeats. Build it with `collect`.
    #[serde(untagged)]
    Listed(Vec<FiringArc>),
}

impl Arcs {
    /// Whether the mount covers `arc`. A record written for the other set of arcs is translated.
    pub fn covers(&self, arc: FiringArc) -> bool {
        let named = |arc: &FiringArc| self.names(*arc);
        *self == Self::All || named(&arc) || arc.counterparts().iter().any(named)
    }

    pub fn names(&self, arc: FiringArc) -> bool {
        matches!(self, Self::Listed(arcs) if arcs.contains(&arc))
    }

    /// The arcs one by one.
    pub fn list(&self, set: ArcSet) -> &[FiringArc] {
        match self {
            Self::Unlisted => &[],
            Self::All => set.all(),
            Self::Listed(arcs) => arcs,
        }
    }
}

impl FromIterator<FiringArc> for Arcs {
    fn from_iter<I: IntoIterator<Item = FiringArc>>(arcs: I) -> Self {
        let mut arcs: Vec<FiringArc> = arcs.into_iter().collect();
        arcs.sort();
        arcs.dedup();
        if arcs.is_empty() {
            Self::Unlisted
        } else {
            Self::Listed(arcs)
        }
    }
}

/// Prints `P/F/S` or `all`, and nothing when unlisted.
impl fmt::Display for Arcs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unlisted => Ok(()),
            Self::All => f.pad("all"),
            Self::Listed(arcs) => {
                let letters: Vec<&str> = arcs.iter().map(|arc| arc.letters()).collect();
                f.pad(&letters.join("/"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Course, Motion, Point};

    #[test]
    fn bearings_fall_in_the_arc_nearer_the_bow() {
        let cases = [
            (12, (6.0, 8.0), 10.0, 36.870, Fore, ForeStarboard),
            (12, (10.0, 10.0), 14.142, 45.0, Fore, ForeStarboard),
            (12, (12.0, 0.0), 12.0, 90.0, Starboard, ForeStarboard),
            (12, (-6.0, -8.0), 10.0, -143.130, Aft, AftPort),
            (3, (-10.0, 1.0), 10.050, -174.289, Aft, Aft),
            (7, (0.0, 0.0), 0.0, 0.0, Fore, Fore),
        ];
        for (facing, (x, y), range, bearing, of_four, of_six) in cases {
            let ship = Motion::along(Point::default(), Course::new(facing).unwrap(), 0.0);
            let target = Point::new(x, y);
            assert!((ship.position.distance(target) - range).abs() < 0.001);
            assert!((ship.bearing(target) - bearing).abs() < 0.001);
            assert_eq!(
                ArcSet::Four.at(ship.bearing(target), Attitude::default()),
                of_four
            );
            assert_eq!(
                ArcSet::Six.at(ship.bearing(target), Attitude::default()),
                of_six
            );
        }
    }

    #[test]
    fn a_broadside_from_one_set_of_arcs_serves_in_the_other() {
        let port: Arcs = [Port].into_iter().collect();
        assert!(port.covers(ForePort) && port.covers(AftPort) && !port.covers(Fore));
        assert!(ArcSet::Six.forward().covers(Starboard));
    }
}
