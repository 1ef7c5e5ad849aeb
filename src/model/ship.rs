//! A ship's record: what it was built with, and the state that it is in.

use super::words::fold;
use super::{Armour, Condition, Hull, Ruleset, System, SystemKind, is_default};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A map object with no report is a ship with nothing filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ship {
    pub mass: Option<u32>,
    /// As built. None means no limit.
    pub thrust_rating: Option<u32>,
    /// None for something that cannot be damaged.
    pub hull: Option<Hull>,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Armour,
    pub systems: Vec<System>,
    /// The GM's own counters, by lower-case name.
    #[serde(skip_serializing_if = "is_default")]
    pub stats: BTreeMap<String, i64>,
    /// The value that the record states, in place of the design formula's.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub merchant: bool,
    /// A dummy bogey, which vanishes when identified.
    #[serde(skip_serializing_if = "is_default")]
    pub decoy: bool,
    /// The lines of the record's damage log.
    #[serde(skip_serializing_if = "is_default")]
    pub log: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub state: ShipState,
}

/// What has been done to a ship, beyond its boxes and systems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShipState {
    /// Port and starboard arcs are swapped.
    pub rolled: bool,
    pub ecm: bool,
    /// The turn on which the jump was ordered.
    pub jumping_since: Option<u32>,
    /// The last turn on which a stun keeps the ship adrift.
    pub stunned_until: Option<u32>,
    /// The last turn on which a lost bridge keeps the ship out of control.
    pub bridge_out_until: Option<u32>,
    /// The turn at whose end a ship without life support becomes a hulk.
    pub air_until: Option<u32>,
    /// A needle has hit the main drive, which is now past repair.
    pub drive_needled: bool,
    /// Dead, but still drifting.
    pub hulk: bool,
    /// What `att` and `def` weapons did to the ship last turn.
    pub modifiers: Modifiers,
    /// What they have done this turn.
    pub next_modifiers: Modifiers,
    /// The main drive was used this turn.
    pub burned: bool,
    /// The crew are sweeping mines this turn, and not firing.
    pub sweeping: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers {
    pub to_hit: i64,
    pub screens: i64,
}

impl Ship {
    /// The thrust that the main drive can give now. None means no limit.
    pub fn thrust(&self) -> Option<u32> {
        let drives = self.systems.iter().filter(|s| s.kind == SystemKind::Drive);
        let (mut halves, mut whole) = (0, 0);
        for drive in drives {
            whole += 2;
            halves += match drive.condition {
                Condition::Working => 2,
                Condition::Halved => 1,
                Condition::Destroyed | Condition::Wrecked => 0,
            };
        }
        let rating = u64::from(self.thrust_rating?);
        Some((rating * halves).checked_div(whole).unwrap_or(rating) as u32)
    }

    /// The working systems, with their indexes.
    pub fn working(&self) -> impl Iterator<Item = (usize, &System)> {
        self.systems.iter().enumerate().filter(|(_, s)| s.works())
    }

    /// How many systems of this kind work.
    pub fn count(&self, kind: SystemKind) -> usize {
        self.working().filter(|(_, s)| s.kind == kind).count()
    }

    /// Whether the ship was built with a system of this kind.
    pub fn has(&self, kind: SystemKind) -> bool {
        self.systems.iter().any(|system| system.kind == kind)
    }

    /// The levels that the working generators give, before the ruleset's cap.
    pub fn screen_levels(&self) -> u32 {
        let level = |(_, system): (usize, &System)| match system.kind {
            SystemKind::Screen { level } => level,
            _ => 0,
        };
        self.working().map(level).fold(0, u32::saturating_add)
    }

    /// A system's name, numbered when the ship has several of that name: `C-Battery #2`.
    pub fn label(&self, index: usize) -> String {
        let Some(system) = self.systems.get(index) else {
            return format!("system {}", index.saturating_add(1));
        };
        let alike = |other: &&System| other.name.eq_ignore_ascii_case(&system.name);
        if self.systems.iter().filter(alike).count() == 1 {
            return system.name.clone();
        }
        let number = self.systems[..=index].iter().filter(alike).count();
        format!("{} #{number}", system.name)
    }

    /// The systems that a label or a bare name stands for.
    pub fn systems_named(&self, name: &str) -> Vec<usize> {
        let (name, number) = match name.rsplit_once('#') {
            Some((name, number)) => (name, number.trim().parse::<usize>().ok()),
            None => (name, None),
        };
        let name = fold(name);
        let alike = (0..self.systems.len()).filter(|&i| fold(&self.systems[i].name) == name);
        match number {
            Some(0) => Vec::new(),
            Some(number) => alike.skip(number - 1).take(1).collect(),
            None => alike.collect(),
        }
    }

    pub fn size(&self, ruleset: Ruleset) -> Size {
        match self.mass {
            _ if self.decoy => Size::Escort,
            _ if self.merchant => Size::Merchant,
            Some(mass) => Size::of_mass(mass, ruleset),
            None => Size::Cruiser,
        }
    }

    /// Whether the ship drifts on `turn`, deaf to orders.
    pub fn adrift(&self, turn: u32) -> bool {
        let until = self.state.stunned_until.max(self.state.bridge_out_until);
        self.state.hulk || until.is_some_and(|last| turn <= last)
    }
}

/// All that a bogey shows of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Merchant,
    Escort,
    Cruiser,
    Capital,
}

impl Size {
    pub const EVERY: [Self; 4] = [Self::Merchant, Self::Escort, Self::Cruiser, Self::Capital];

    /// Fleet Book masses run higher for the same ship, so its classes part higher too.
    pub fn of_mass(mass: u32, ruleset: Ruleset) -> Self {
        let (escort, cruiser) = match ruleset {
            Ruleset::Ft2 => (18, 36),
            Ruleset::Fb => (44, 100),
        };
        match mass {
            _ if mass <= escort => Self::Escort,
            _ if mass <= cruiser => Self::Cruiser,
            _ => Self::Capital,
        }
    }

    pub fn word(self) -> &'static str {
        ["merchant", "escort", "cruiser", "capital"][self as usize]
    }
}
