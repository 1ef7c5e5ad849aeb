//! What a scenario adds to a battle: briefings, alliances, objectives and a set-up round's limits.

use super::{Bounds, EDGE, Point, Side, Unit, UnitId, is_default};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The scenario's own words. Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Briefings {
    pub title: String,
    pub everyone: String,
    /// Each is for that side alone.
    pub sides: BTreeMap<Side, String>,
}

/// The groups of sides that fight together. No side is in two of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alliances(Vec<BTreeSet<Side>>);

impl Alliances {
    /// An alliance is mutual, and takes in each side's other allies.
    pub fn join(&mut self, one: &Side, other: &Side) {
        let mut joined = BTreeSet::from([one.clone(), other.clone()]);
        let holds_either =
            |group: &mut BTreeSet<Side>| group.contains(one) || group.contains(other);
        joined.extend(self.0.extract_if(.., holds_either).flatten());
        self.0.push(joined);
    }

    /// Whether the two are one side, or allies.
    pub fn unite(&self, one: &Side, other: &Side) -> bool {
        one == other || self.allies_of(one).any(|ally| ally == other)
    }

    pub fn allies_of<'a>(&'a self, side: &'a Side) -> impl Iterator<Item = &'a Side> {
        let group = self.0.iter().find(|group| group.contains(side));
        group
            .into_iter()
            .flatten()
            .filter(move |ally| *ally != side)
    }

    /// Whether both units have a side, and those sides fight each other.
    pub fn are_enemies(&self, one: &Unit, other: &Unit) -> bool {
        matches!((&one.side, &other.side), (Some(one), Some(other)) if !self.unite(one, other))
    }

    /// Whether both units are of one side, or of allied sides.
    pub fn are_friends(&self, one: &Unit, other: &Unit) -> bool {
        matches!((&one.side, &other.side), (Some(one), Some(other)) if self.unite(one, other))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub side: Side,
    pub goal: Goal,
    /// The names, classes, sizes or sides that the scenario chose the ships by. With none, the
    /// goal is about every ship of the side, or for `Destroy` every enemy ship.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: Vec<String>,
    /// The ships that those words stand for.
    pub ships: Vec<UnitId>,
    /// How many of the ships it takes. None for all of them, or for one that holds a zone.
    pub count: Option<u32>,
    /// For how many turns in a row a zone must be held, or the ships survive. None for the end
    /// of the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    pub points: u32,
    /// Meeting it ends the game.
    pub wins: bool,
    /// Only its own side knows of it.
    pub secret: bool,
    /// For how many turns in a row its zone has now been held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: u32,
    /// The turn on which it was met.
    pub met: Option<u32>,
}

impl Objective {
    /// An open objective about all the ships that the goal can be about, and worth nothing.
    pub fn new(side: Side, goal: Goal) -> Self {
        Self {
            side,
            goal,
            named: Vec::new(),
            ships: Vec::new(),
            count: None,
            turns: None,
            points: 0,
            wins: false,
            secret: false,
            held: 0,
            met: None,
        }
    }

    /// How many of its ships it takes.
    pub fn needed(&self) -> usize {
        match (self.count, self.goal) {
            (Some(count), _) => count as usize,
            (None, Goal::Hold(_)) if self.named.is_empty() => 1,
            (None, _) => self.ships.len().max(1),
        }
    }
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

impl Goal {
    pub fn is_exit(self) -> bool {
        matches!(self, Self::ExitBy(_) | Self::ExitInto(_))
    }

    /// Whether a ship at this place has left by the goal.
    pub fn is_exit_at(self, table: &Bounds, place: Point) -> bool {
        match self {
            Self::ExitBy(edge) => edge.distance_past(table, place) > EDGE,
            Self::ExitInto(zone) => zone.contains(place),
            Self::Hold(_) | Self::Destroy | Self::Survive => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    North,
    South,
    East,
    West,
}

impl Edge {
    pub fn word(self) -> &'static str {
        ["north", "south", "east", "west"][self as usize]
    }

    /// The direction out of the table, in degrees.
    pub fn outward(self) -> f64 {
        [0.0, 180.0, 90.0, 270.0][self as usize]
    }

    /// The two ends of this edge of the table.
    pub fn ends(self, table: &Bounds) -> [Point; 2] {
        let first = [1, 3, 2, 0][self as usize];
        let corners = table.outline();
        [corners[first], corners[first + 1]]
    }

    /// How far a place is past this edge of the table. It is negative on the table's side.
    pub fn distance_past(self, table: &Bounds, place: Point) -> f64 {
        match self {
            Self::North => place.y - table.max.y,
            Self::South => table.min.y - place.y,
            Self::East => place.x - table.max.x,
            Self::West => table.min.x - place.x,
        }
    }
}

/// What a side's players may bring to the table in the set-up round, and where they may put it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deployment {
    pub side: Side,
    /// None if they bring no ships.
    pub points: Option<u32>,
    pub zone: Bounds,
    pub max_speed: u32,
    /// The names of systems that no ship which they bring may have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub banned: Vec<String>,
    /// The designs that they can take without sending any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shipyard: Vec<super::Navy>,
    /// The ships that came without a position, and are lined up unless they are given one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unplaced: BTreeSet<UnitId>,
}

/// Victory points that the GM has given to a side, or taken from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub side: Side,
    pub points: i64,
    /// May be empty.
    pub reason: String,
}
