//! The orders so far, worked out afresh from the round's mail in order of arrival.

use super::records::{Filer, Filing};
use super::roster::Player;
use super::{Game, Result};
use crate::formats::{Source, orders};
use crate::mail::{Address, Body, Incoming};
use crate::model::{Clause, OrderSheet, Orders, Request, UnitId};
use crate::store;
use crate::view::{Author, Checked, View, Viewer};
use jiff::Timestamp;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Debug, Default)]
pub struct Pending {
    pub orders: Orders,
    stances: Vec<Stance>,
    /// The units that the GM has given orders to.
    by_gm: BTreeSet<UnitId>,
}

/// What one player has sent in a round.
#[derive(Debug)]
pub struct Stance {
    name: String,
    address: Address,
    viewer: Viewer,
    /// When their latest orders arrived.
    pub ordered: Option<Timestamp>,
    /// The lines that did not count, the last time that they tried to give orders.
    pub refused: Vec<String>,
    /// One of them seems to be an order, and not just a greeting.
    pub is_botched: bool,
    pub ready: bool,
    pub waits: bool,
    /// All that they typed, which may come back in a quote.
    pub written: String,
}

impl Stance {
    pub fn is_in(&self) -> bool {
        self.ordered.is_some() || self.ready
    }
}

impl Pending {
    /// A player is the same player after a change of name, or of address, but not of both.
    pub fn stance(&self, player: &Player) -> Option<&Stance> {
        self.stances.iter().rfind(|stance| {
            stance.name == player.name
                || (stance.viewer == player.viewer() && player.addresses.contains(&stance.address))
        })
    }

    /// Takes in a filing that arrived after all the others.
    pub fn add(&mut self, filing: &Filing, written: &str, checked: &Checked) {
        self.orders.merge(checked.orders.clone());
        let Filer::Player {
            name,
            address,
            side,
            ..
        } = &filing.filer
        else {
            return self.by_gm.extend(checked.orders.units.keys());
        };
        let known = self.stances.iter().position(|stance| stance.name == *name);
        let mut stance = known
            .map(|index| self.stances.remove(index))
            .unwrap_or(Stance {
                name: name.clone(),
                address: address.clone(),
                viewer: Viewer::Side(side.clone()),
                ordered: None,
                refused: Vec::new(),
                is_botched: false,
                ready: false,
                waits: false,
                written: String::new(),
            });
        stance.written.extend([written, "\n"]);
        if !checked.orders.units.is_empty() {
            stance.ordered = Some(filing.arrived);
        }
        let is_botched = checked.refusals.iter().any(|line| !line.is_chat);
        if is_botched || !checked.orders.units.is_empty() {
            stance.refused = checked
                .refusals
                .iter()
                .filter(|line| !line.is_chat)
                .map(|line| line.quote.clone())
                .collect();
            stance.is_botched = is_botched;
        }
        for request in &checked.requests {
            match request {
                Request::Wait => (stance.waits, stance.ready) = (true, false),
                Request::Ready => (stance.waits, stance.ready) = (false, true),
                Request::Status | Request::Resend | Request::Help => {}
            }
        }
        self.stances.push(stance);
    }
}

/// The part of a mail that holds its orders, and how they read.
pub struct Written {
    pub body: Body,
    pub sheet: OrderSheet,
}

impl Written {
    pub fn of(mail: &Incoming, view: &View) -> Self {
        let read = |text: &str| read_sheet(&Source::new("your mail", text), view);
        let body = mail.body(|text| has_business(&read(text)));
        let sheet = read(&body.written);
        Self { body, sheet }
    }
}

pub fn read_sheet(source: &Source, view: &View) -> OrderSheet {
    orders::read(source, &view.names(), view.rulebook())
}

/// Whether a text is more than chat.
fn has_business(sheet: &OrderSheet) -> bool {
    let mut clauses = sheet.entries.iter().map(|entry| &entry.clause);
    clauses.any(|clause| !matches!(clause, Clause::Unreadable { .. }))
}

impl Game {
    pub(super) fn pending(&self) -> Result<Pending> {
        self.pending_from(&self.round.filings)
    }

    pub(super) fn pending_from(&self, filings: &[Filing]) -> Result<Pending> {
        let mut pending = Pending::default();
        self.add_filings(&mut pending, filings)?;
        Ok(pending)
    }

    /// A message that the GM has taken out of the inbox no longer counts.
    pub(super) fn add_filings(&self, pending: &mut Pending, filings: &[Filing]) -> Result<()> {
        for filing in filings {
            let file = Path::new(store::INBOX).join(&filing.file);
            let Some(raw) = self.store().read(&file)? else {
                continue;
            };
            let (written, checked) = match &filing.filer {
                Filer::Gm { files } => (
                    String::new(),
                    self.recheck(&file, &raw, files, &pending.orders)?,
                ),
                Filer::Player {
                    name, side, ships, ..
                } => {
                    let mail = Incoming::parse(&raw, None);
                    let mail = mail.map_err(|why| self.store().damaged(&file, why))?;
                    let view = self.view(&Viewer::Side(side.clone()));
                    let Written { body, sheet } = Written::of(&mail, view);
                    let author = Author::Player {
                        name: name.clone(),
                        ships: ships.clone(),
                    };
                    (body.written, view.check(&sheet, &author, &pending.orders))
                }
            };
            pending.add(filing, &written, &checked);
        }
        Ok(())
    }

    /// Whether a player has anything left to give orders to.
    pub(super) fn is_in_play(&self, player: &Player) -> bool {
        self.live_ships(player).next().is_some()
    }

    /// A lost carrier is here while its squadrons fly on.
    fn live_ships(&self, player: &Player) -> impl Iterator<Item = UnitId> {
        let units = self.battle.units.iter();
        let live = units.filter(|unit| {
            unit.is_active() && (unit.parent.is_none() || unit.squadron().is_some())
        });
        live.map(|unit| unit.parent.unwrap_or(unit.id))
            .filter(|id| player.ships.contains(id))
    }

    /// Whether a player's orders are in, from them or, for every ship, from the GM.
    pub(super) fn is_in(&self, player: &Player, pending: &Pending) -> bool {
        let by_gm = || {
            self.live_ships(player)
                .all(|ship| pending.by_gm.contains(&ship))
        };
        pending.stance(player).is_some_and(Stance::is_in) || (self.is_in_play(player) && by_gm())
    }

    pub(super) fn owes(&self, player: &Player, pending: &Pending) -> bool {
        let expected = !player.autopilot && !self.is_over() && self.is_in_play(player);
        expected && !self.is_in(player, pending)
    }

    /// The names of those who owe orders.
    pub(super) fn debtors(&self, pending: &Pending) -> Vec<String> {
        let players = self.roster.players.iter();
        let debtors = players.filter(|player| self.owes(player, pending));
        debtors.map(|player| player.name.clone()).collect()
    }
}
