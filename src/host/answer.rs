//! Acting on a player's message: filing their orders, and serving their requests.

use super::intake::{Pass, Visit, subject_words};
use super::pending::Pending;
use super::records::{Filer, Filing, IncidentKind, Round};
use super::{Game, Result, quote};

use crate::model::{Clause, Orders, Request};

use crate::report::count;
use crate::report::notices::{self, Refusal};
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
        let (favours, is_all) = favours(visit);
        let mut news = Vec::new();
        if !is_all {
            news.push(match &visit.pass {
                Pass::ThisRound => self.take_orders(change, visit, pending)?,
                Pass::Later(stage) => self.keep_for_later(change, visit, *stage)?,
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
        pending: &mut Pending,
    ) -> Result<String> {
        let place = self.place_for(visit);
        let is_overtaken = place < self.round.filings.len();
        let mut earlier = is_overtaken
            .then(|| self.pending_from(&self.round.filings[..place]))
            .transpose()?;
        let checked = self.check(visit, earlier.as_ref().unwrap_or(pending));
        let edited = self.edits_in_quote(visit, pending);
        let mut notes = self.relay(change, Some(&visit.player), &checked.messages)?;
        match (self.closed(visit), filing(visit)) {
            (Some(refusal), _) if checked.orders != Orders::default() => {
                return self.refuse(change, visit, &refusal);
            }
            (None, Some(filing)) => {
                earlier.as_mut().unwrap_or(pending).add(
                    &filing,
                    &visit.written.body.written,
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
        notes.extend(notices::quoted_form(&edited));
        let news = self.describe(visit, &checked, &edited);
        if !self.may_reply(visit) {
            return Ok(format!("{news} (no receipt: too many this hour)"));
        }
        self.send_receipt(change, visit, pending, &checked, &notes)?;
        Ok(news)
    }

    fn check(&self, visit: &Visit, earlier: &Pending) -> Checked {
        let author = visit.player.author();
        let view = self.view(&visit.player.viewer());
        view.check(&visit.written.sheet, &author, &earlier.orders)
    }

    /// What the quote holds that was neither on a form of ours nor in a mail of theirs.
    fn edits_in_quote(&self, visit: &Visit, pending: &Pending) -> Vec<String> {
        let (player, body) = (&visit.player, &visit.written.body);
        let blank = self.form(player, &Orders::default());
        let filled = self.form(player, &pending.orders);
        let typed = pending.stance(player).map_or("", |stance| &stance.written);
        quote::edits(&body.quoted, &[&blank, &filled, typed, &body.written])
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
    fn describe(&mut self, visit: &Visit, checked: &Checked, edited: &[String]) -> String {
        let mut news = match checked.orders.units.len() {
            0 if edited.is_empty() => "no orders".to_owned(),
            0 => "no orders, but some were typed inside the quote".to_owned(),
            units => format!("orders for {}", count(units, "unit")),
        };
        let slips: Vec<_> = checked
            .refusals
            .iter()
            .filter(|line| !line.is_chat)
            .collect();
        if let Some(first) = slips.first() {
            news += &format!(
                ", {} refused (first: {})",
                count(slips.len(), "line"),
                first.quote
            );
        }
        if !slips.is_empty() || !edited.is_empty() {
            self.log(
                IncidentKind::Refused,
                format!("{}: {news} ({})", visit.player.name, visit.file),
            );
        }
        news
    }

    /// Orders for the turn after one that was taken back cannot be checked until that is played.
    fn keep_for_later(&mut self, change: &Change, visit: &Visit, stage: Stage) -> Result<String> {
        let mut round = Round::read(self.store(), stage)?.unwrap_or_default();
        if round.played {
            return self.refuse(change, visit, &Refusal::Reopened);
        }
        round.filings.extend(filing(visit));
        round.write(change, stage)?;
        let Visit {
            player, written, ..
        } = visit;
        let checked =
            self.view(&player.viewer())
                .check(&written.sheet, &player.author(), &Orders::default());
        let mut notice = notices::kept_for_later(&stage.title());
        for note in self.relay(change, Some(player), &checked.messages)? {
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
fn favours(visit: &Visit) -> (Vec<Request>, bool) {
    let entries = visit.written.sheet.entries.iter();
    let business = entries.filter(|entry| !entry.is_chat());
    let clauses: Vec<&Clause> = business.map(|entry| &entry.clause).collect();
    let in_subject = |word: &str| {
        let is_reply = visit.mail.in_reply_to.is_some();
        clauses
            .iter()
            .all(|clause| matches!(clause, Clause::Unreadable { .. }))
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
