//! What differs from one edition of the rules to the next. The engine reads these policies, and
//! never asks which edition it is playing.

use super::Appraisal;
use crate::model::{ArcSet, FighterKind, Hull, Ship, Size, SpareBoxes, Squadron};
use serde::{Serialize, Serializer};
use std::fmt;

pub struct Edition {
    /// As game.toml and `--rules` spell it.
    pub name: &'static str,
    /// What follows "The rules are".
    pub title: &'static str,
    /// The files of its catalogue, in the order in which they are read.
    pub catalogue: &'static [&'static str],
    /// The catalogue of a game that was saved without one.
    pub first_catalogue: &'static str,
    /// Whether ftShipBuilder's designs are legal ships.
    pub takes_designs: bool,

    /// The most points of turn that this much thrust allows in a cinematic move.
    pub turn_allowance: fn(u32) -> u32,
    /// Whether a ship can roll in a cinematic move.
    pub can_roll: bool,

    pub arcs: ArcSet,
    pub aft_fire: AftFire,
    /// Whether a natural 6 on a beam die can add a die.
    pub rerolls_sixes: bool,
    pub most_screens: u32,
    pub initiative: Initiative,
    /// When ships fire by turns, fighters and missiles strike a ship just after its guns fire, and
    /// not before all guns.
    pub strikes_follow_guns: bool,
    /// Whether small beams need a working fire control to fire at fighters and missiles.
    pub flak_needs_fire_control: bool,

    /// The greatest mass of an escort, and of a cruiser.
    pub size_limits: [u32; 2],
    /// The greatest mass that each built-in sprite stands for, from the scout to the battleship.
    pub sprite_masses: [u32; 8],
    /// How many rows of hull boxes a ship of this mass has.
    pub hull_rows: fn(u32) -> u32,
    pub spare_boxes: SpareBoxes,
    /// The hull boxes of a ship of this mass, and whether it is a merchant. None if the designer chooses.
    pub hull_boxes: Option<fn(u32, bool) -> u32>,
    /// The lowest die that loses a system when this row is finished.
    pub threshold: fn(u32) -> u32,
    pub crew: Crew,
    pub repair: RepairRoll,

    pub fighters: FighterRules,
    /// Adds what the catalogue does not price, such as the hull, and checks the design's limits.
    /// It is given the ship's mass, and an appraisal that holds its systems.
    pub appraise: fn(&Ship, u32, &mut Appraisal),
}

/// When a gun may fire through the aft arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AftFire {
    /// If its record names that arc.
    WhenListed,
    /// With the `aft_fire` option, on a turn without the main drive.
    WhenCoasting,
}

/// Which side fires first. Dice settle a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initiative {
    MostShips,
    HighestDie,
}

/// Where a ship's damage control parties come from.
#[derive(Clone, Copy, Debug)]
pub enum Crew {
    /// They are systems, and are rolled for at a threshold. A ship that lists none has as many as
    /// its size and mass give.
    Systems(fn(Size, u32) -> u32),
    /// There is one for so much mass, and they are lost at even steps down the hull.
    InHull { warship: u32, merchant: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepairRoll {
    /// Each party rolls a die, and any 6 succeeds.
    DieForEachParty,
    /// One die is rolled, which needs 6 with one party, 5 with two and 4 with three.
    OneDie,
}

pub struct FighterRules {
    /// How far a group flies in a turn.
    pub speed: fn(FighterKind) -> f64,
    /// The turns of combat in a fresh group.
    pub endurance: fn(FighterKind) -> u32,
    /// The points of a full group.
    pub points: fn(FighterKind) -> u64,
    /// The part of a group's points that the price of its bay includes.
    pub points_in_bay: u64,
    pub half_move_on_launch: bool,
    /// How far a group may move again after the ships have, for a turn of endurance.
    pub second_move: Option<f64>,
    pub morale: MoraleRoll,
    /// Whether a group without endurance still obeys `move to`.
    pub moves_when_spent: bool,
    /// A group without endurance is lost if it is not aboard this many turns later.
    pub turns_of_reserve: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoraleRoll {
    /// Before point defence fires. Repeated failures send the group home for good.
    BeforeDefence,
    AfterDefence,
}

impl Edition {
    pub fn size(&self, ship: &Ship) -> Size {
        match ship.mass {
            _ if ship.decoy => Size::Escort,
            _ if ship.merchant => Size::Merchant,
            Some(mass) => self.size_of_mass(mass),
            None => Size::Cruiser,
        }
    }

    pub fn size_of_mass(&self, mass: u32) -> Size {
        match self.size_limits {
            [escort, _] if mass <= escort => Size::Escort,
            [_, cruiser] if mass <= cruiser => Size::Cruiser,
            _ => Size::Capital,
        }
    }

    /// A hull of so many boxes, in the rows that are usual for this mass.
    pub fn hull(&self, boxes: u32, mass: u32) -> Hull {
        Hull::new(boxes, (self.hull_rows)(mass), self.spare_boxes)
    }

    pub fn speed(&self, group: &Squadron) -> f64 {
        (self.fighters.speed)(group.kind)
    }

    pub fn full_endurance(&self, group: &Squadron) -> u32 {
        (self.fighters.endurance)(group.kind)
    }

    /// The turns of combat that a group has left.
    pub fn endurance(&self, group: &Squadron) -> u32 {
        self.full_endurance(group)
            .saturating_sub(group.endurance_used)
    }
}

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Edition {}

impl fmt::Debug for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Edition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// Half the thrust, rounded down, except that 1 gives 1.
pub fn half_thrust(thrust: u32) -> u32 {
    (thrust / 2).max(thrust.min(1))
}
