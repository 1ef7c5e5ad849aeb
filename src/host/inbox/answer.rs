//! Acting on a player's message: filing their orders, and serving their requests.

use super::admission::{KeyCheck, PlayerMail, subject_words};
use super::pending::{Filer, Filing, Pending};
use super::reading::{Sender, drop_invalid_suggestions};
use super::relay::Relay;
use super::reply::{log_refusal, queue_advice, queue_help, queue_reply};
use super::{Inbox, rate_limit};
use crate::formats::orders::TextLimit;
use crate::host::Result;
use crate::host::context::Context;
use crate::host::notes::RoundNotes;
use crate::host::outbox::{Batch, IncidentKind};
use crate::host::schedule::Schedule;
use crate::mail::Address;
use crate::model::{Clause, OrderSheet, Orders, Request};
use crate::report::notices::{self, Refusal};
use crate::report::{count, problem_counts};
use crate::store::Stage;
use crate::view::Checked;
use jiff::Timestamp;

impl Inbox {
    /// Does what a message asks, as far as its key allows, and says what that was.
    pub(super) fn answer(
        &mut self,
        batch: &mut Batch,
        schedule: &Schedule,
        sent: &PlayerMail,
        resend_to: &mut Option<Address>,
    ) -> Result<String> {
        let context = batch.context;
        if let Some(summary) = self.count_mail(batch, sent)? {
            return Ok(format!("{}: {summary}", sent.player.name));
        }
        let sheet = read(
            context,
            sent,
            self.cache.pending_mut(context, &self.received)?,
        );
        let (requests, is_all) = keyless_requests(sent, &sheet);
        // A set-up round that waits for a fleet still takes one.
        let is_held = !context
            .sides_without_fleet(&self.pending().orders)
            .is_empty();
        let missed_cutoff = schedule
            .missed_cutoff(sent.arrival.time)
            .filter(|_| !is_held);
        let mut summary = Vec::new();
        if !is_all {
            summary.push(match (&sent.key, missed_cutoff) {
                (KeyCheck::ThisRound, None) => self.take_orders(batch, schedule, sent, sheet)?,
                (KeyCheck::ThisRound, Some(cutoff)) => {
                    let [arrived, cutoff] =
                        [sent.arrival.time, cutoff].map(|it| schedule.format_time(it));
                    self.refuse(batch, sent, &Refusal::Late { arrived, cutoff })?
                }
                (KeyCheck::Later(stage), _) => self.keep_for_later(batch, sent, &sheet, *stage)?,
                (KeyCheck::Refused(refusal), _) => self.refuse(batch, sent, refusal)?,
            });
        }
        for request in requests {
            let done = match (self.reply_permit(sent, context.now), request) {
                (None, _) => "not answered, as they are past the limit on answers",
                (_, Request::Resend) => {
                    *resend_to = Some(sent.from.clone());
                    "report sent again"
                }
                (_, Request::Plan) => self
                    .send_plan(batch, schedule, sent)
                    .map(|()| "planning page sent")?,
                (_, Request::Advise) => queue_advice(batch, sent)?,
                _ => queue_help(batch, sent).map(|()| "help sent")?,
            };
            summary.push(done.to_owned());
        }
        Ok(format!("{}: {}", sent.player.name, summary.join("; ")))
    }

    /// Refuses a mail that is past the round's limit, unread. Only the first such mail is answered.
    fn count_mail(&mut self, batch: &mut Batch, sent: &PlayerMail) -> Result<Option<String>> {
        if matches!(sent.key, KeyCheck::Refused(_)) {
            return Ok(None);
        }
        let mails = &mut self.usage(sent).mails;
        *mails += 1;
        let refusal = Refusal::TooMany(rate_limit::MAILS);
        if *mails == rate_limit::MAILS + 1 {
            queue_reply(batch, sent, &refusal.notice())?;
            batch.mail_gm(&notices::flooding(&sent.player.name, rate_limit::MAILS))?;
        }
        Ok((*mails > rate_limit::MAILS).then(|| log_refusal(batch, sent, &refusal)))
    }

    fn take_orders(
        &mut self,
        batch: &mut Batch,
        schedule: &Schedule,
        sent: &PlayerMail,
        mut sheet: OrderSheet,
    ) -> Result<String> {
        let (context, received) = (batch.context, &self.received);
        let place = self.place_for(sent, context.now);
        let mut earlier = None;
        if place < received.filings.len() {
            let pending = Pending::of(context, received, &received.filings[..place])?;
            sheet = read(context, sent, earlier.insert(pending));
        }
        let orders = &earlier.as_ref().unwrap_or(self.pending()).orders;
        let mut checked = check(context, sent, &sheet, orders, &received.relay);
        let steers_schedule = |it: &Request| matches!(it, Request::Wait | Request::Ready);
        let is_reopened = schedule.notes.played;
        if is_reopened
            && (checked.orders != Orders::default() || checked.requests.iter().any(steers_schedule))
        {
            return self.refuse(batch, sent, &Refusal::Reopened);
        }
        let mut notes = self
            .received
            .relay
            .pass_on(batch, Some(sent.player), &checked.messages)?;
        if let Some(filing) = filing(sent).filter(|_| !is_reopened) {
            let received = &self.received;
            let pending = self.cache.pending_mut(context, received)?;
            if let Some(earlier) = earlier {
                *pending = earlier;
                notes.push(notices::OVERTAKEN.to_owned());
            }
            pending.add(context, &filing, &sheet, &checked);
            pending.add_stored(context, received, &received.filings[place..])?;
            self.received.filings.insert(place, filing);
            if checked.orders.has_orders() || checked.requests.contains(&Request::Ready) {
                self.received.warned.remove(&sent.player.name);
            }
        }
        notes.extend(self.request_notes(context, &checked.requests));
        let summary = describe(batch, sent, &checked);
        let Some(reply_permit) = self.reply_permit(sent, context.now) else {
            return Ok(format!(
                "{summary} (no receipt, as they are past the limit on answers)"
            ));
        };
        notes.extend(reply_permit.last);
        let view = context.view(&sent.player.viewer());
        drop_invalid_suggestions(
            view,
            &sent.player.author(),
            &self.pending().orders,
            &mut checked,
        );
        self.send_receipt(batch, schedule, sent, &checked, &notes)?;
        Ok(summary)
    }

    /// Where a message belongs among the round's filings. One that is dated after `now` came before
    /// the clock was set back, and so before this.
    fn place_for(&self, sent: &PlayerMail, now: Timestamp) -> usize {
        let is_before = |filing: &Filing| {
            !sent.arrival.witnessed
                || filing.arrived > now
                || filing.arrived.as_second() <= sent.arrival.time.as_second()
        };
        let last_before = self.received.filings.iter().rposition(is_before);
        last_before.map_or(0, |index| index + 1)
    }

    fn request_notes(&self, context: &Context, requests: &[Request]) -> Vec<String> {
        let note = |request: &Request| match request {
            Request::Wait => Some(notices::WAITING.to_owned()),
            Request::Ready => Some(notices::READY.to_owned()),
            Request::Status => Some(notices::who_owes(&self.pending().missing_orders(context))),
            Request::Resend | Request::Help | Request::Plan | Request::Advise => None,
        };
        requests.iter().filter_map(note).collect()
    }

    /// Orders for the turn after one that was taken back cannot be checked until that is played.
    fn keep_for_later(
        &mut self,
        batch: &mut Batch,
        sent: &PlayerMail,
        sheet: &OrderSheet,
        stage: Stage,
    ) -> Result<String> {
        let mut round = RoundNotes::read(batch.context.store(), stage)?.unwrap_or_default();
        if round.schedule.played {
            return self.refuse(batch, sent, &Refusal::Reopened);
        }
        let relay = &mut round.received.relay;
        let checked = check(batch.context, sent, sheet, &Orders::default(), relay);
        let notes = relay.pass_on(batch, Some(sent.player), &checked.messages)?;
        round.received.filings.extend(filing(sent));
        round.write(&batch.change, stage)?;
        self.reply(
            batch,
            sent,
            notices::kept_for_later(&stage.title()).with_notes(notes),
        )?;
        Ok(format!(
            "orders kept until {} has been played again",
            stage.title()
        ))
    }
}

fn read(context: &Context, sent: &PlayerMail, earlier: &Pending) -> OrderSheet {
    let PlayerMail { mail, player, .. } = sent;
    let mut sender = Sender::new(
        context,
        &player.viewer(),
        &player.name,
        &player.ships,
        earlier,
    );
    // Anyone can forge such mail, so it must cost little.
    if matches!(sent.key, KeyCheck::Refused(_)) {
        sender.limit = TextLimit::REQUEST;
    }
    sender.read(mail, context.keys.is_answered_by(mail))
}

fn check(
    context: &Context,
    sent: &PlayerMail,
    sheet: &OrderSheet,
    earlier: &Orders,
    relay: &Relay,
) -> Checked {
    let view = context.view(&sent.player.viewer());
    let mut checked = view.check(sheet, &sent.player.author(), earlier);
    relay.check(context, Some(sent.player), &mut checked);
    checked
}

/// The GM's summary. What did not count is also noted for `status`.
fn describe(batch: &mut Batch, sent: &PlayerMail, checked: &Checked) -> String {
    let fleets = checked.orders.fleets.iter();
    let mut parts: Vec<String> = fleets
        .map(|fleet| format!("a fleet of {}", count(fleet.ships.len(), "ship")))
        .collect();
    parts.push(match checked.orders.units.len() {
        0 if checked.trial.is_some() => "a trial of orders, which files nothing".to_owned(),
        0 if !parts.is_empty() => "none placed by it".to_owned(),
        0 => "no orders".to_owned(),
        units => format!("orders for {}", count(units, "unit")),
    });
    let (refused, doubtful) = (checked.refused_lines(), checked.doubtful_lines());
    parts.extend(problem_counts(refused.len(), doubtful.len()));
    let mut summary = parts.join(", ");
    if let Some(first) = refused.first().or(doubtful.first()) {
        summary += &format!(" (first: {})", first.quote);
        batch.log(
            IncidentKind::Refused,
            format!("{}: {summary} ({})", sent.player.name, sent.file),
        );
    }
    summary
}

/// The requests that need no key, and whether the message holds nothing else.
fn keyless_requests(sent: &PlayerMail, sheet: &OrderSheet) -> (Vec<Request>, bool) {
    let clauses: Vec<&Clause> = sheet.business().map(|entry| &entry.clause).collect();
    let in_subject = |word: &str| {
        let is_reply = sent.mail.in_reply_to.is_some();
        clauses
            .iter()
            .all(|clause| matches!(clause, Clause::Unreadable(_)))
            && !is_reply
            && subject_words(sent.mail).any(|own| own == word)
    };
    let requests: Vec<Request> = [
        (Request::Help, "help"),
        (Request::Resend, "resend"),
        (Request::Plan, "plan"),
        (Request::Advise, "advise"),
    ]
    .into_iter()
    .filter(|&(request, word)| clauses.contains(&&Clause::Request(request)) || in_subject(word))
    .map(|(request, _)| request)
    .collect();
    let is_request =
        |clause: &&Clause| matches!(clause, Clause::Request(asked) if requests.contains(asked));
    let is_all = !requests.is_empty() && clauses.iter().all(is_request);
    (requests, is_all)
}

fn filing(sent: &PlayerMail) -> Option<Filing> {
    Some(Filing {
        file: sent.file.to_owned(),
        arrived: sent.arrival.time,
        filer: Filer::Player {
            name: sent.player.name.clone(),
            address: sent.from.clone(),
            side: sent.player.side.clone()?,
            ships: sent.player.ships.clone(),
        },
    })
}
