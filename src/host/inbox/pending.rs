//! The orders so far, worked out from the round's mail in order of arrival.

use super::reading::{Sender, Written};
use super::{Received, gm_orders};
use crate::host::Result;
use crate::host::context::Context;
use crate::host::roster::Player;
use crate::mail::{Address, Incoming};
use crate::model::{OrderSheet, Orders, Request, Side, UnitId};
use crate::view::{Author, Checked, Viewer};
use crate::{report, store};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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

impl Filing {
    /// A fleet is its player's under their present name, and leaves the set-up round with them.
    fn as_it_stands(&self, context: &Context) -> Option<Self> {
        let mut filing = self.clone();
        if let Filer::Player {
            name,
            address,
            side,
            ..
        } = &mut filing.filer
            && context.is_setting_up()
        {
            let mut players = context
                .roster
                .players
                .iter()
                .filter(|it| it.side.as_ref() == Some(side));
            let player = players.find(|it| it.name == *name || it.addresses.contains(address))?;
            name.clone_from(&player.name);
        }
        Some(filing)
    }

    pub fn path(&self) -> PathBuf {
        Path::new(store::INBOX).join(&self.file)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Pending {
    pub orders: Orders,
    submissions: Vec<Submission>,
    /// The units that the GM has given orders to.
    by_gm: BTreeSet<UnitId>,
    /// By player. It is saved apart, as only a new mail needs it.
    #[serde(skip)]
    pub(super) written: BTreeMap<String, Written>,
}

/// What one player has sent in a round.
#[derive(Debug, Serialize, Deserialize)]
pub struct Submission {
    name: String,
    address: Address,
    side: Side,
    /// Those that they commanded when they last wrote.
    ships: BTreeSet<UnitId>,
    /// Those that they have given orders to.
    units: BTreeSet<UnitId>,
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
}

impl Submission {
    pub fn is_in(&self) -> bool {
        self.ordered.is_some() || self.ready
    }

    fn take(&mut self, arrived: Timestamp, checked: &Checked) {
        let has_orders = checked.orders.has_orders();
        if has_orders {
            self.ordered = Some(arrived);
            self.units.extend(checked.orders.units.keys());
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
                Request::Status
                | Request::Resend
                | Request::Help
                | Request::Plan
                | Request::Advise => {}
            }
        }
    }
}

impl Pending {
    pub(super) fn of(context: &Context, received: &Received, filings: &[Filing]) -> Result<Self> {
        let mut pending = Self::default();
        pending.add_stored(context, received, filings)?;
        Ok(pending)
    }

    /// A player is the same player after a change of name, or of address, but not of both.
    pub fn submission(&self, player: &Player) -> Option<&Submission> {
        self.submissions.iter().rfind(|sent| {
            sent.name == player.name
                || (player.side.as_ref() == Some(&sent.side)
                    && player.addresses.contains(&sent.address))
        })
    }

    /// What a player has sent, unless they have since been handed a ship that has no orders.
    pub fn answer_of(&self, context: &Context, player: &Player) -> Option<&Submission> {
        self.submission(player).filter(|sent| {
            let mut ships = context.live_ships(player);
            ships.all(|ship| sent.ships.contains(&ship) || !self.orders.of(ship).is_empty())
        })
    }

    /// Whether a player's orders are in, from them or, for every ship, from the GM.
    pub fn is_in(&self, context: &Context, player: &Player) -> bool {
        let by_gm = || {
            let mut ships = context.live_ships(player).peekable();
            ships.peek().is_some() && ships.all(|ship| self.by_gm.contains(&ship))
        };
        self.answer_of(context, player)
            .is_some_and(Submission::is_in)
            || by_gm()
    }

    pub fn owes(&self, context: &Context, player: &Player) -> bool {
        let expected =
            player.autopilot.is_none() && !context.is_over() && context.is_in_play(player);
        expected && !self.is_in(context, player)
    }

    /// The names of those who owe orders.
    pub fn missing_orders(&self, context: &Context) -> Vec<String> {
        let players = context.roster.players.iter();
        let owing = players.filter(|player| self.owes(context, player));
        owing.map(|player| player.name.clone()).collect()
    }

    /// The player's own orders that stand here, and that `later` does not have.
    pub(super) fn lost_in(&self, later: &Self, player: &Player) -> Orders {
        let units = self
            .submission(player)
            .into_iter()
            .flat_map(|sent| &sent.units);
        let mut lost = Orders::default();
        for &unit in units.filter(|unit| !self.by_gm.contains(unit)) {
            let kept = later.orders.of(unit);
            for order in self.orders.of(unit).iter().filter(|it| !kept.contains(it)) {
                lost.units.entry(unit).or_default().push(order.clone());
            }
        }
        let fleet = self.orders.fleet_of(&player.name);
        lost.fleets.extend(
            fleet
                .filter(|_| later.orders.fleet_of(&player.name).is_none())
                .cloned(),
        );
        lost
    }

    /// Takes in a filing that arrived after all the others.
    pub(super) fn add(
        &mut self,
        context: &Context,
        filing: &Filing,
        sheet: &OrderSheet,
        checked: &Checked,
    ) {
        self.orders.merge(checked.orders.clone());
        let Filer::Player {
            name,
            address,
            side,
            ships,
        } = &filing.filer
        else {
            return self.by_gm.extend(checked.orders.units.keys());
        };
        let known = self.submissions.iter().position(|sent| sent.name == *name);
        let mut sent = known
            .map(|index| self.submissions.remove(index))
            .unwrap_or(Submission {
                name: name.clone(),
                address: address.clone(),
                side: side.clone(),
                ships: BTreeSet::new(),
                units: BTreeSet::new(),
                ordered: None,
                refused: Vec::new(),
                doubtful: 0,
                to_mend: None,
                ready: false,
                waits: false,
            });
        sent.ships.clone_from(ships);
        sent.take(filing.arrived, checked);
        self.submissions.push(sent);
        let view = context.view(&Viewer::Side(side.clone()));
        let written = self.written.entry(name.clone()).or_default();
        written.lines.add(sheet);
        written.forms.push(report::form_body(
            view,
            &self.orders.with_brought(name, ships),
            &self.orders,
        ));
        written.forms.dedup();
    }

    /// A message that the GM has taken out of the inbox no longer counts.
    pub(super) fn add_stored(
        &mut self,
        context: &Context,
        received: &Received,
        filings: &[Filing],
    ) -> Result<()> {
        for filing in filings {
            let file = filing.path();
            let Some(raw) = context.store().read(&file)? else {
                continue;
            };
            let Some(filing) = &filing.as_it_stands(context) else {
                continue;
            };
            let (sheet, checked) = match &filing.filer {
                Filer::Gm { files } => {
                    gm_orders::recheck(context, &file, &raw, files, &self.orders)?
                }
                Filer::Player {
                    name, side, ships, ..
                } => {
                    let mail = Incoming::parse(&raw, None);
                    let mail = mail.map_err(|why| context.store().damaged(&file, why))?;
                    let sender =
                        Sender::new(context, &Viewer::Side(side.clone()), name, ships, self);
                    let sheet = sender.read(&mail, context.keys.is_answered_by(&mail));
                    let author = Author::Player {
                        name: name.clone(),
                        ships: ships.clone(),
                    };
                    let mut checked = sender.view.check(&sheet, &author, &self.orders);
                    if let Some(player) = context.roster.player(name) {
                        received.relay.check(context, Some(player), &mut checked);
                    }
                    (sheet, checked)
                }
            };
            self.add(context, filing, &sheet, &checked);
        }
        Ok(())
    }
}
