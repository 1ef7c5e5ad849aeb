//! Minding a game unattended: reminding the players, and deciding when a turn is due.

use super::pending::Pending;
use super::{Game, Result, Turned};
use crate::report::notices;
use jiff::{SignedDuration, Timestamp};

/// How long an early run waits for a player who has had a line refused, or called in doubt.
const TIME_TO_MEND: SignedDuration = SignedDuration::from_hours(1);

/// Whether the next turn can be played, or what it waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Due {
    Over,
    /// A turn was taken back, and the GM must play it again.
    Undone,
    Paused,
    /// These players owe orders.
    Owed(Vec<String>),
    /// These players asked to wait.
    Held(Vec<String>),
    /// Nobody owes orders, but nothing is to be played before the deadline, if there is one.
    NotEarly,
    /// All orders are in, and may be corrected until then.
    At(Timestamp),
    /// It would be played, but orders may be lying unread in the mailbox.
    AfterFetch,
    AllIn,
    PastDeadline,
}

impl Due {
    pub fn is_now(&self) -> bool {
        matches!(self, Self::AllIn | Self::PastDeadline)
    }
}

/// What [`Game::tend`] did.
#[derive(Debug, Default)]
pub struct Tended {
    pub reminded: Vec<String>,
    pub turned: Option<Turned>,
    /// The GM was told that the turn is ready.
    pub announced: bool,
}

impl Game {
    /// Plays the turn if it is due, or else reminds those who owe orders. `fetched` says that all
    /// mail has just been taken in.
    pub fn tend(&mut self, fetched: bool) -> Result<Tended> {
        self.catch_up()?;
        let pending = self.pending()?;
        let mut tended = Tended::default();
        match self.due(&pending, fetched) {
            due if due.is_now() && self.settings.schedule.notify_only => {
                tended.announced = !self.round.announced;
                self.announce(&pending)?;
            }
            due if due.is_now() => tended.turned = Some(self.play_orders(&pending)?),
            Due::Owed(_) if fetched => tended.reminded = self.remind(&pending)?,
            _ => {}
        }
        Ok(tended)
    }

    pub(super) fn due(&self, pending: &Pending, fetched: bool) -> Due {
        if self.is_over() {
            return Due::Over;
        } else if self.round.played {
            return Due::Undone;
        } else if self.settings.schedule.paused {
            return Due::Paused;
        }
        let cutoff = self.cutoff().filter(|&cutoff| cutoff < self.now);
        match (self.due_early(pending), cutoff) {
            (_, Some(cutoff)) if self.ledger.fetched > Some(cutoff) => Due::PastDeadline,
            (Due::AllIn, _) if fetched => Due::AllIn,
            (Due::AllIn, _) | (_, Some(_)) => Due::AfterFetch,
            (waiting, None) => waiting,
        }
    }

    fn due_early(&self, pending: &Pending) -> Due {
        let schedule = &self.settings.schedule;
        let owed = self.debtors(pending);
        let players = self.roster.players.iter();
        let stances: Vec<_> = players
            .filter_map(|p| Some((p, pending.stance(p)?)))
            .collect();
        let holders = stances.iter().filter(|(_, stance)| stance.waits);
        let holders: Vec<String> = holders.map(|(player, _)| player.name.clone()).collect();
        // With nobody to wait for, only a game of autopilots without a deadline plays itself.
        let has_orders = stances.iter().any(|(_, stance)| stance.is_in())
            || !pending.orders.units.is_empty()
            || (schedule.deadline.is_none() && self.is_all_autopilot());
        let settled = stances.iter().flat_map(|(_, stance)| {
            let corrected = stance.ordered.filter(|_| !stance.ready);
            let waits = [
                (corrected, schedule.early_after),
                (stance.to_mend, TIME_TO_MEND),
            ];
            waits
                .into_iter()
                .filter_map(|(start, length)| start?.checked_add(length).ok())
        });
        match settled.max().filter(|&time| time > self.now) {
            _ if !owed.is_empty() => Due::Owed(owed),
            _ if !holders.is_empty() => Due::Held(holders),
            _ if !schedule.early || !has_orders => Due::NotEarly,
            Some(time) => Due::At(time),
            None => Due::AllIn,
        }
    }

    /// Whether the autopilot has a side to fly, and no player has a ship left.
    fn is_all_autopilot(&self) -> bool {
        let mut players = self.roster.players.iter();
        !self.roster.autopilot_sides.is_empty() && !players.any(|player| self.is_in_play(player))
    }

    fn remind(&mut self, pending: &Pending) -> Result<Vec<String>> {
        let timetable = &self.round.timetable;
        let called_for = timetable.calls_for_reminder(&self.settings.schedule, self.now);
        let Some(deadline) = self
            .deadline_text()
            .filter(|_| called_for && self.is_posted())
        else {
            return Ok(Vec::new());
        };
        let change = self.store().begin()?;
        let mut reminded = Vec::new();
        for player in self.roster.players.clone() {
            if self.owes(&player, pending) {
                let form = self.form(&player, &pending.orders);
                let notice = notices::reminder(&self.awaited().title(), &deadline, &form);
                if let Some(file) = self.tell(&change, &player, &notice)? {
                    self.round.mail.push(file);
                    reminded.push(player.name);
                }
            }
        }
        self.round.timetable.reminded = Some(self.now);
        self.commit(change, "reminders")?;
        Ok(reminded)
    }

    fn announce(&mut self, pending: &Pending) -> Result<()> {
        if std::mem::replace(&mut self.round.announced, true) {
            return Ok(());
        }
        let change = self.store().begin()?;
        let notice = notices::turn_ready(&self.awaited().title(), &self.debtors(pending));
        self.tell_gm(&change, &notice)?;
        self.commit(change, "notice")
    }
}
