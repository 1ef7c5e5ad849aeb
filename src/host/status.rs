//! Where a game stands, for the GM.

use super::pending::Pending;
use super::records::{Incident, IncidentKind};
use super::roster::{Player, takes_a_captain};
use super::{Due, Game, Result};
use crate::mail::Address;
use crate::model::{Outcome, Side};
use jiff::Timestamp;
use serde::Serialize;

/// The shape of `status --json`.
#[derive(Debug, Serialize)]
pub struct Status {
    pub game: String,
    /// The turns played in full.
    pub turn: u32,
    /// `move` or `fire` in a two-phase game.
    pub half: Option<&'static str>,
    pub outcome: Option<Outcome>,
    pub deadline: Option<Timestamp>,
    /// False while the deadline waits for the reports to go out.
    pub reports_sent: bool,
    pub paused: bool,
    /// `run` would play the turn now, after a fetch.
    pub ready: bool,
    #[serde(skip)]
    pub due: Due,
    pub players: Vec<PlayerStatus>,
    pub autopilot_sides: Vec<Side>,
    /// Ships on a side that neither a player nor the autopilot commands.
    pub without_captain: Vec<String>,
    /// How many messages wait to be sent.
    pub outbox: usize,
    pub bounces: Vec<Incident>,
    /// Everything else that is worth the GM's notice.
    pub log: Vec<Incident>,
}

#[derive(Debug, Serialize)]
pub struct PlayerStatus {
    pub name: String,
    pub addresses: Vec<Address>,
    /// None for a spectator.
    pub side: Option<Side>,
    /// Those still in the game.
    pub ships: Vec<String>,
    pub key: Option<String>,
    pub orders_in: bool,
    pub owes_orders: bool,
    pub arrived: Option<Timestamp>,
    pub lines_refused: usize,
    /// Lines that the receipt asked them to check.
    pub lines_in_doubt: usize,
    pub asked_to_wait: bool,
    pub autopilot: bool,
    pub turns_missed: u32,
}

impl Game {
    pub fn status(&self) -> Result<Status> {
        let pending = self.pending()?;
        let due = self.due(&pending, true);
        let incidents = self.ledger.log.iter().cloned();
        let (bounces, log) = incidents.partition(|incident| incident.kind == IncidentKind::Bounce);
        let players = self.roster.players.iter();
        Ok(Status {
            game: self.settings.name.clone(),
            turn: self.battle.turn,
            half: match (self.stage().whole, self.awaited().whole) {
                (false, _) => Some("fire"),
                (_, false) => Some("move"),
                _ => None,
            },
            outcome: self.battle.outcome.clone(),
            deadline: self.round.timetable.deadline,
            reports_sent: self.is_posted(),
            paused: matches!(due, Due::Paused | Due::Undone),
            ready: due.is_now() || due == Due::AfterFetch,
            due,
            players: players
                .map(|player| self.player_status(player, &pending))
                .collect(),
            autopilot_sides: self.roster.autopilot_sides.iter().cloned().collect(),
            without_captain: self.without_captain(),
            outbox: self.store().outbox()?.len(),
            bounces,
            log,
        })
    }

    fn player_status(&self, player: &Player, pending: &Pending) -> PlayerStatus {
        let stance = pending.stance(player);
        let ships = player.ships.iter().filter_map(|&id| self.battle.unit(id));
        let mut ships: Vec<String> = ships
            .filter(|ship| !ship.status.is_gone())
            .map(|ship| ship.name.clone())
            .collect();
        ships.sort();
        PlayerStatus {
            name: player.name.clone(),
            addresses: player.addresses.clone(),
            side: player.side.clone(),
            ships,
            key: player.side.as_ref().map(|_| self.key(player)),
            orders_in: self.is_in(player, pending),
            owes_orders: self.owes(player, pending),
            arrived: stance.and_then(|stance| stance.ordered),
            lines_refused: stance.map_or(0, |stance| stance.refused.len()),
            lines_in_doubt: stance.map_or(0, |stance| stance.doubtful),
            asked_to_wait: stance.is_some_and(|stance| stance.waits),
            autopilot: player.autopilot,
            turns_missed: self.round.missed.get(&player.name).copied().unwrap_or(0),
        }
    }

    fn without_captain(&self) -> Vec<String> {
        let is_manned = |side: &Side| !self.roster.autopilot_sides.contains(side);
        let ships = self
            .battle
            .units
            .iter()
            .filter(|unit| takes_a_captain(unit) && !unit.status.is_gone());
        let ships = ships
            .filter(|ship| ship.captain.is_none() && ship.side.as_ref().is_some_and(is_manned));
        let mut names: Vec<String> = ships.map(|ship| ship.name.clone()).collect();
        names.sort();
        names
    }
}
