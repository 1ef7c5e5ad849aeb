//! The mailroom's notes, kept under `mail/`. Neither grows with the length of the game.

use super::Result;
use super::roster::Aliases;
use super::timetable::Timetable;
use crate::mail::{Address, Mark};
use crate::model::{Side, UnitId};
use crate::store::{Change, Stage, Store};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const LEDGER: &str = "mail/ledger.json";

/// What lasts from turn to turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// When the game was made. Older mail in the mailbox is not for it.
    pub started: Option<Timestamp>,
    /// How far the mailbox has been read.
    pub mark: Mark,
    /// When the last complete fetch began.
    pub fetched: Option<Timestamp>,
    /// How many messages have been queued.
    pub serial: u64,
    /// When each player was answered within the last hour.
    pub replies: BTreeMap<String, Vec<Timestamp>>,
    /// Stages that were taken back, and have yet to be played again.
    pub undone: BTreeSet<Stage>,
    pub aliases: Aliases,
    pub log: Vec<Incident>,
}

/// Something that `status` shows to the GM.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Incident {
    pub at: Timestamp,
    /// The turn that was awaited.
    pub turn: u32,
    pub kind: IncidentKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IncidentKind {
    /// Our mail came back, or a server refused it for good.
    Bounce,
    /// A player's mail, or a part of it, did not count.
    Refused,
    Stranger,
    /// A vacation reply or the like.
    Automatic,
    Unreadable,
    /// A server could not be used.
    Outage,
    /// A message or notice for the GM.
    Notice,
}

impl Ledger {
    pub fn read(store: &Store) -> Result<Self> {
        Ok(store.read_json(LEDGER)?.unwrap_or_default())
    }

    pub fn write(&self, change: &Change) -> Result<()> {
        Ok(change.write_json(LEDGER, self)?)
    }

    /// Keeps the latest few of each kind, so that a flood of one hides no other.
    pub fn record(&mut self, incident: Incident) {
        const KEPT: usize = 25;
        let kind = incident.kind;
        self.log.retain(|old| old.text != incident.text);
        self.log.push(incident);
        if self.log.iter().filter(|old| old.kind == kind).count() > KEPT
            && let Some(oldest) = self.log.iter().position(|old| old.kind == kind)
        {
            self.log.remove(oldest);
        }
    }
}

/// The round of orders that follows one stage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    pub timetable: Timetable,
    /// In order of arrival.
    pub filings: Vec<Filing>,
    /// Its orders have been played. It can then be the current round only after an undo.
    pub played: bool,
    /// The stage before it was played more than once.
    pub correction: bool,
    /// The GM has been told that it is ready to play.
    pub announced: bool,
    /// Each player's latest report.
    pub reports: BTreeMap<String, Issue>,
    /// Its reports and reminders, which an undo withdraws if they are unsent.
    pub mail: Vec<String>,
    /// Digests of the private messages passed on, as a corrected mail often repeats them.
    pub relayed: BTreeSet<String>,
    /// For how many turns in a row each player has sent nothing.
    pub missed: BTreeMap<String, u32>,
    /// The players whose ships the autopilot flew in the stage before.
    pub piloted: BTreeSet<String>,
}

/// A message in the inbox that counts towards a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Filing {
    pub file: String,
    pub arrived: Timestamp,
    pub filer: Filer,
}

/// Who sent a filing, as they stood then: orders that got a receipt outlast a change of player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Filer {
    Player {
        name: String,
        address: Address,
        side: Side,
        ships: BTreeSet<UnitId>,
    },
    /// The orders are attached, and after them the `files` that they add.
    Gm { files: Vec<String> },
}

/// A report that was queued, and what it told its player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Issue {
    pub envelope: Envelope,
    /// A digest of the game's name, the key and the player's ships.
    pub command: String,
    pub deadline: Option<String>,
}

/// What stays the same each time that a message is tried.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Envelope {
    pub to: Address,
    /// Its name in the outbox.
    pub file: String,
    pub message_id: String,
}

impl Round {
    pub fn read(store: &Store, after: Stage) -> Result<Option<Self>> {
        Ok(store.read_json(Self::file(after))?)
    }

    pub fn write(&self, change: &Change, after: Stage) -> Result<()> {
        Ok(change.write_json(Self::file(after), self)?)
    }

    fn file(after: Stage) -> String {
        format!("mail/rounds/after-{after}.json")
    }
}
