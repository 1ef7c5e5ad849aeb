//! Acting on a player's message: filing their orders, and serving their requests.

use super::intake::{Pass, Visit, subject_words};
use super::pending::Pending;
use super::reading::try_offers;
use super::records::{Filer, Filing, IncidentKind, Round};
use super::{Game, Result};
use crate::model::{Clause, OrderSheet, Orders, Request};
use crate::report::notices::{self, Refusal};
use crate::report::{count, problem_counts};
use crate::store::{Change, Stage};
use crate::view::Checked;

impl Game {
    /// Does what a message asks, as far as its key allows, and says what that was.
    pub(super) fn answer(
        &mut self,
        change: &mut Change,
        visit: &Visit,
        pending: &mut Option<Pending>,
    ) -> Result<String> {
        let pending = match pending {
            Some(pending) => pending,
            None => pending.insert(self.pending()?),
        };
        let sheet = self.read(visit, pending);
        let (favours, is_all) = favours(visit, &sheet);
        let mut news = Vec::new();
        if !is_all {
            news.push(match &visit.pass {
                Pass::ThisRound => self.take_orders(change, visit, sheet, pending)?,
                Pass::Later(stage) => self.keep_for_later(change, visit, &sheet, *stage)?,
                Pass::Refused(refusal) => self.refuse(change, visit, refusal)?,
            });
        }
        for favour in favours {
            news.push(self.serve(change, visit, favour)?.to_owned());
        }
        Ok(format!("{}: {}", visit.player.name, news.join("; ")))
    }

    fn take_orders(
        &mut self,
        change: &Change,
        visit: &Visit,
        sheet: OrderSheet,
        pending: &mut Pending,
    ) -> Result<String> {
        let place = self.place_for(visit);
        let is_overtaken = place < self.round.filings.len();
        let mut earlier = is_overtaken
            .then(|| self.pending_from(&self.round.filings[..place]))
            .transpose()?;
        let sheet = earlier
            .as_ref()
            .map_or(sheet, |earlier| self.read(visit, earlier));
        let mut checked = self.check(visit, &sheet, &earlier.as_ref().unwrap_or(pending).orders);
        let mut notes = self.relay(change, Some(&visit.player), &checked.messages)?;
        match (self.closed(visit), filing(visit)) {
            (Some(refusal), _) if checked.orders != Orders::default() => {
                return self.refuse(change, visit, &refusal);
            }
            (None, Some(filing)) => {
                self.add_filing(
                    earlier.as_mut().unwrap_or(pending),
                    &filing,
                    &sheet,
                    &checked,
                );
                self.round.filings.insert(place, filing);
                if let Some(mut again) = earlier {
                    self.add_filings(&mut again, &self.round.filings[place + 1..])?;
                    *pending = again;
                    notes.push(notices::OVERTAKEN.to_owned());
                }
            }
            _ => {}
        }
        notes.extend(self.request_notes(&checked.requests, pending));
        let news = self.describe(visit, &checked);
        if !self.may_reply(visit) {
            return Ok(format!("{news} (no receipt: too many this hour)"));
        }
        try_offers(
            self.view(&visit.player.viewer()),
            &visit.player.author(),
            &pending.orders,
            &mut checked,
        );
        self.send_receipt(change, visit, pending, &checked, &notes)?;
        Ok(news)
    }

    fn read(&self, visit: &Visit, earlier: &Pending) -> OrderSheet {
        let Visit { mail, player, .. } = visit;
        self.read_mail(
            mail,
            self.view(&player.viewer()),
            &player.name,
            &player.ships,
            earlier,
        )
    }

    fn check(&self, visit: &Visit, sheet: &OrderSheet, earlier: &Orders) -> Checked {
        let view = self.view(&visit.player.viewer());
        let mut checked = view.check(sheet, &visit.player.author(), earlier);
        self.check_messages(Some(&visit.player), &mut checked);
        checked
    }

    /// Where a message belongs among the round's filings.
    fn place_for(&self, visit: &Visit) -> usize {
        let is_before = |filing: &Filing| {
            !visit.arrival.witnessed || filing.arrived.as_second() <= visit.arrival.time.as_second()
        };
        let last_before = self.round.filings.iter().rposition(is_before);
        last_before.map_or(0, |index| index + 1)
    }

    /// Why the round takes no more orders from players, if it does not.
    fn closed(&self, visit: &Visit) -> Option<Refusal> {
        if self.round.played {
            return Some(Refusal::Reopened);
        }
        // When the GM plays each turn by hand, orders are welcome until then.
        let cutoff = self
            .cutoff()
            .filter(|_| !self.settings.schedule.notify_only)?;
        (visit.arrival.time > cutoff).then(|| Refusal::Late {
            arrived: self.spell(visit.arrival.time),
            cutoff: self.spell(cutoff),
        })
    }

    fn request_notes(&self, requests: &[Request], pending: &Pending) -> Vec<String> {
        let note = |request: &Request| match request {
            Request::Wait => Some(notices::WAITING.to_owned()),
            Request::Ready => Some(notices::READY.to_owned()),
            Request::Status => Some(notices::who_owes(&self.debtors(pending))),
            Request::Resend | Request::Help => None,
        };
        requests.iter().filter_map(note).collect()
    }

    /// The GM's summary. What did not count is also noted for `status`.
    fn describe(&mut self, visit: &Visit, checked: &Checked) -> String {
        let mut parts = vec![match checked.orders.units.len() {
            0 if checked.trial.is_some() => "a trial of orders, which files nothing".to_owned(),
            0 => "no orders".to_owned(),
            units => format!("orders for {}", count(units, "unit")),
        }];
        let (refused, doubtful) = (checked.refused_lines(), checked.doubtful_lines());
        parts.extend(problem_counts(refused.len(), doubtful.len()));
        let mut news = parts.join(", ");
        if let Some(first) = refused.first().or(doubtful.first()) {
            news += &format!(" (first: {})", first.quote);
            self.log(
                IncidentKind::Refused,
                format!("{}: {news} ({})", visit.player.name, visit.file),
            );
        }
        news
    }

    /// Orders for the turn after one that was taken back cannot be checked until that is played.
    fn keep_for_later(
        &mut self,
        change: &Change,
        visit: &Visit,
        sheet: &OrderSheet,
        stage: Stage,
    ) -> Result<String> {
        let mut round = Round::read(self.store(), stage)?.unwrap_or_default();
        if round.played {
            return self.refuse(change, visit, &Refusal::Reopened);
        }
        round.filings.extend(filing(visit));
        round.write(change, stage)?;
        let checked = self.check(visit, sheet, &Orders::default());
        let mut notice = notices::kept_for_later(&stage.title());
        for note in self.relay(change, Some(&visit.player), &checked.messages)? {
            notice.text += &format!("\n{note}\n");
        }
        self.reply(change, visit, &notice)?;
        Ok(format!(
            "orders kept until {} has been played again",
            stage.title()
        ))
    }

    fn refuse(&mut self, change: &Change, visit: &Visit, refusal: &Refusal) -> Result<String> {
        let news = format!("refused, as {}", refusal.reason());
        let entry = format!(
            "{} ({}): {news} ({})",
            visit.player.name, visit.from, visit.file
        );
        self.log(IncidentKind::Refused, entry);
        self.reply(change, visit, &refusal.notice())?;
        Ok(news)
    }
}

/// The requests that need no key, and whether the message holds nothing else.
fn favours(visit: &Visit, sheet: &OrderSheet) -> (Vec<Request>, bool) {
    let clauses: Vec<&Clause> = sheet.business().map(|entry| &entry.clause).collect();
    let in_subject = |word: &str| {
        let is_reply = visit.mail.in_reply_to.is_some();
        clauses
            .iter()
            .all(|clause| matches!(clause, Clause::Unreadable(_)))
            && !is_reply
            && subject_words(visit.mail).any(|own| own == word)
    };
    let favours: Vec<Request> = [(Request::Help, "help"), (Request::Resend, "resend")]
        .into_iter()
        .filter(|&(favour, word)| clauses.contains(&&Clause::Request(favour)) || in_subject(word))
        .map(|(favour, _)| favour)
        .collect();
    let is_favour =
        |clause: &&Clause| matches!(clause, Clause::Request(asked) if favours.contains(asked));
    let is_all = !favours.is_empty() && clauses.iter().all(is_favour);
    (favours, is_all)
}

fn filing(visit: &Visit) -> Option<Filing> {
    Some(Filing {
        file: visit.file.to_owned(),
        arrived: visit.arrival.time,
        filer: Filer::Player {
            name: visit.player.name.clone(),
            address: visit.from.clone(),
            side: visit.player.side.clone()?,
            ships: visit.player.ships.clone(),
        },
    })
}
