//! The orders so far, worked out afresh from the round's mail in order of arrival.

use super::records::{Filer, Filing};
use super::roster::Player;
use super::{Game, Result};
use crate::formats::orders::Earlier;
use crate::mail::{Address, Incoming};
use crate::model::{OrderSheet, Orders, Request, UnitId};
use crate::report;
use crate::store;
use crate::view::{Author, Checked, Viewer};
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
    /// How many more lines they were then asked to check.
    pub doubtful: usize,
    /// When that mail arrived, if they are owed time to mend it.
    pub to_mend: Option<Timestamp>,
    pub ready: bool,
    pub waits: bool,
    /// All that they wrote, which may come back in a quote.
    pub written: Earlier,
    /// The form in each of their receipts.
    pub forms: Vec<String>,
}

impl Stance {
    pub fn is_in(&self) -> bool {
        self.ordered.is_some() || self.ready
    }

    fn take(&mut self, arrived: Timestamp, checked: &Checked) {
        let has_orders = !checked.orders.units.is_empty();
        if has_orders {
            self.ordered = Some(arrived);
        }
        if has_orders || checked.needs_mending() {
            let refused = checked.refused_lines().into_iter();
            self.refused = refused.map(|line| line.quote.clone()).collect();
            self.doubtful = checked.doubtful_lines().len();
            self.to_mend = checked.needs_mending().then_some(arrived);
        }
        for request in &checked.requests {
            match request {
                Request::Wait => (self.waits, self.ready) = (true, false),
                Request::Ready => (self.waits, self.ready, self.to_mend) = (false, true, None),
                Request::Status | Request::Resend | Request::Help => {}
            }
        }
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

    pub fn stance_of(&self, name: &str) -> Option<&Stance> {
        self.stances.iter().find(|stance| stance.name == name)
    }
}

impl Game {
    /// Takes in a filing that arrived after all the others.
    pub(super) fn add_filing(
        &self,
        pending: &mut Pending,
        filing: &Filing,
        sheet: &OrderSheet,
        checked: &Checked,
    ) {
        pending.orders.merge(checked.orders.clone());
        let Filer::Player {
            name,
            address,
            side,
            ships,
        } = &filing.filer
        else {
            return pending.by_gm.extend(checked.orders.units.keys());
        };
        let known = pending
            .stances
            .iter()
            .position(|stance| stance.name == *name);
        let mut stance = known
            .map(|index| pending.stances.remove(index))
            .unwrap_or(Stance {
                name: name.clone(),
                address: address.clone(),
                viewer: Viewer::Side(side.clone()),
                ordered: None,
                refused: Vec::new(),
                doubtful: 0,
                to_mend: None,
                ready: false,
                waits: false,
                written: Earlier::default(),
                forms: Vec::new(),
            });
        stance.take(filing.arrived, checked);
        stance.written.add(sheet);
        stance.forms.push(report::form_body(
            self.view(&stance.viewer),
            ships,
            &pending.orders,
        ));
        stance.forms.dedup();
        pending.stances.push(stance);
    }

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
            let (sheet, checked) = match &filing.filer {
                Filer::Gm { files } => self.recheck(&file, &raw, files, &pending.orders)?,
                Filer::Player {
                    name, side, ships, ..
                } => {
                    let mail = Incoming::parse(&raw, None);
                    let mail = mail.map_err(|why| self.store().damaged(&file, why))?;
                    let view = self.view(&Viewer::Side(side.clone()));
                    let sheet = self.read_mail(&mail, view, name, ships, pending);
                    let author = Author::Player {
                        name: name.clone(),
                        ships: ships.clone(),
                    };
                    let mut checked = view.check(&sheet, &author, &pending.orders);
                    if let Some(player) = self.roster.players.iter().find(|it| it.name == *name) {
                        self.check_messages(Some(player), &mut checked);
                    }
                    (sheet, checked)
                }
            };
            self.add_filing(pending, filing, &sheet, &checked);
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
