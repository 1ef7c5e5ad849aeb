//! Sending the outbox, and making the clock wait for the reports that have not arrived.

use super::Game;
use crate::host::outbox::{Batch, Delivery, IncidentKind};
use crate::host::publisher::{self, Publisher, Standing, Trouble};
use crate::host::roster::Player;
use crate::host::schedule::Schedule;
use crate::host::{Error, Result};
use crate::mail::{Address, Queued, Smtp};
use crate::report::notices;
use crate::store;
use serde::Serialize;
use std::path::Path;

/// A report that the clock waits for, and that could not be delivered.
#[derive(Debug, Serialize)]
pub struct MissingReport {
    pub player: String,
    pub address: Address,
    pub why: String,
    /// It is still in the outbox, so the next `send` or `run` tries it again.
    pub queued: bool,
}

impl Game {
    pub fn can_send(&self) -> bool {
        self.context.config.smtp.is_some()
    }

    /// Brings the reports up to date with game.toml, and sends all that a server will take.
    pub fn send(&mut self) -> Result<Delivery> {
        self.catch_up()?;
        let mut delivery = Delivery::default();
        let config = &self.context.config;
        let Some((server, from)) = config.smtp.as_ref().zip(config.host.address.as_ref()) else {
            return Ok(delivery);
        };
        if self.store().outbox()?.is_empty() {
            return Ok(delivery);
        }
        let mut smtp = match Smtp::connect(server, from) {
            Ok(smtp) => smtp,
            Err(problem) => {
                delivery.failure = Some(problem);
                return self.note_delivery(&delivery).map(|()| delivery);
            }
        };
        self.date_awaited_reports()?;
        // A delivery can queue more mail: a new deadline, or a notice for the GM.
        while delivery.offer(self.store(), self.context.config.host.gm.as_ref(), |raw| {
            smtp.send(raw)
        })? {
            self.note_delivery(&delivery)?;
            self.catch_up()?;
        }
        Ok(delivery)
    }

    /// Queues the mail that was given up once more, and gives how many messages that was. Mail for
    /// an address that has left the game is withdrawn.
    pub fn retry_failed(&mut self) -> Result<usize> {
        let (context, mut queued) = (&self.context, 0);
        let mut batch = self.outbox.begin(context)?;
        for file in context.store().mail_in(store::FAILED)? {
            let raw = context.store().read(Path::new(store::FAILED).join(&file))?;
            let to = raw.and_then(|raw| Some(Queued::read(&raw).ok()?.to));
            if to.is_some_and(|to| {
                context.config.host.gm.as_ref() == Some(&to) || !context.roster.at(&to).is_empty()
            }) {
                batch.move_mail(&file, store::FAILED, store::OUTBOX);
                queued += 1;
            } else {
                batch.withdraw(&file);
            }
        }
        let change = batch.into_change();
        self.commit(change, "retry").map(|()| queued)
    }

    /// Queues the current report again, for one player or for all, in place of unsent copies.
    /// Gives the players' names.
    pub fn resend(&mut self, name: Option<&str>) -> Result<Vec<String>> {
        let mut readers = publisher::readers(&self.context);
        if let Some(name) = name {
            let roster = &self.context.roster;
            let found = roster.find(name);
            readers.retain(|(reader, _)| found.iter().any(|player| player.name == reader.name));
            let problem = match found[..] {
                [] => {
                    let known = roster.players.iter().map(|player| &*player.name);
                    return Err(Error::unknown("player", name, known));
                }
                [one, other, ..] if !name.contains('@') => {
                    Some(format!("`{name}` could be {} or {}", one.name, other.name))
                }
                _ => readers
                    .is_empty()
                    .then(|| format!("{name} has no address in game.toml")),
            };
            problem.map_or(Ok(()), |problem| Err(Error::Refused(problem)))?;
        }
        let names = readers
            .iter()
            .map(|(player, _)| player.name.clone())
            .collect();
        let mut batch = self.outbox.begin(&self.context)?;
        self.publisher.forget_leavers(&mut batch);
        let round = Standing {
            schedule: &self.schedule,
            pending: self.inbox.pending(),
        };
        self.publisher.resend(&mut batch, round, readers)?;
        let change = batch.into_change();
        self.commit(change, "resend").map(|()| names)
    }

    /// Tells the players and the GM of all that has changed since the last command.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        self.report_edits()?;
        if self.schedule.notes.played {
            return Ok(());
        }
        let mut batch = self.outbox.begin(&self.context)?;
        let round = Standing {
            schedule: &self.schedule,
            pending: self.inbox.pending(),
        };
        let has_changed = self.publisher.catch_up(&mut batch, round)?;
        let is_gm_told = warn_gm(&mut batch, &self.schedule, &mut self.publisher)?;
        let change = batch.into_change();
        match has_changed || is_gm_told {
            true => self.commit(change, "reports"),
            false => Ok(()),
        }
    }

    /// Notes whose reports the clock waits for, and starts it afresh when one of them arrives.
    /// True if it did that.
    pub(super) fn follow_reports(&mut self) -> bool {
        let (context, pending) = (&self.context, self.inbox.pending());
        // Orders from before a correction were written for a result that was taken back.
        let is_correction = self.schedule.notes.correction;
        let lacks_report = |player: &Player| {
            let report = self.publisher.reports.get(&player.name);
            report.is_some_and(|it| it.is_missing(context))
                && (is_correction || pending.answer_of(context, player).is_none())
        };
        let players = context.roster.players.iter();
        let players = players
            .filter(|it| context.is_in_play(it) && (is_correction || !pending.is_in(context, it)));
        let (without, with): (Vec<&Player>, Vec<&Player>) =
            players.partition(|it| lacks_report(it));
        let awaited = &self.schedule.notes.awaited_reports;
        let has_arrived = with.iter().any(|player| awaited.contains(&player.name));
        if has_arrived {
            self.schedule.restart();
        }
        // The autopilot stands in for one player without mail, but not for a server that takes none.
        let has_nobody_heard = self.publisher.is_every_report_missing(context);
        let awaited = without
            .into_iter()
            .filter(|player| !context.is_over() && (!player.autopilot || has_nobody_heard));
        self.schedule.notes.awaited_reports = awaited.map(|player| player.name.clone()).collect();
        has_arrived
    }

    pub fn missing_reports(&self) -> Vec<MissingReport> {
        let missing = |name: &String| {
            let report = self.publisher.reports.get(name)?;
            let trouble = report.trouble(&self.context)?;
            Some(MissingReport {
                player: name.clone(),
                address: report.envelope.to.clone(),
                why: trouble.describe(),
                queued: self.can_send() && self.store().is_unsent(&report.envelope.file),
            })
        };
        let awaited = self.schedule.notes.awaited_reports.iter();
        awaited.filter_map(missing).collect()
    }

    /// Gives the reports that are about to go out the deadline that their delivery will set.
    fn date_awaited_reports(&mut self) -> Result<()> {
        if !self.schedule.is_waiting_for_reports() {
            return Ok(());
        }
        let mut restarted = self.schedule.clone();
        restarted.restart();
        let batch = self.outbox.begin(&self.context)?;
        let round = Standing {
            schedule: &restarted,
            pending: self.inbox.pending(),
        };
        self.publisher.update_unsent(&batch, round)?;
        let change = batch.into_change();
        self.commit(change, "reports")
    }

    fn note_delivery(&mut self, delivery: &Delivery) -> Result<()> {
        self.follow_reports();
        let context = &self.context;
        self.publisher.note_delivery(context, delivery);
        let mut batch = self.outbox.begin(context)?;
        let awaited = self.schedule.notes.awaited_reports.iter();
        let awaited = awaited.filter_map(|name| self.publisher.reports.get(name));
        let awaited: Vec<&String> = awaited.map(|report| &report.envelope.file).collect();
        let mut news = Vec::new();
        for mail in delivery
            .given_up
            .iter()
            .filter(|it| context.store().is_unsent(&it.file))
        {
            batch.move_mail(&mail.file, store::OUTBOX, store::FAILED);
            let what = format!("{}: {}", mail.file, mail.problem.what);
            batch.log(IncidentKind::Bounce, what);
            // A report that holds up the turn has a notice of its own.
            if mail.to != context.config.host.gm && !awaited.contains(&&mail.file) {
                news.push(mail.problem.to_string());
            }
        }
        if !news.is_empty() {
            batch.mail_gm(&notices::undeliverable(&news))?;
        }
        let refusal = delivery.refused.first().map(|mail| &mail.problem);
        if let Some(problem) = delivery.failure.as_ref().or(refusal) {
            batch.log(IncidentKind::Outage, problem.what.clone());
        }
        let change = batch.into_change();
        self.commit(change, "delivery")
    }
}

/// Tells the GM, once, of each report that holds up the turn. False if there is nothing new to tell.
fn warn_gm(batch: &mut Batch, schedule: &Schedule, publisher: &mut Publisher) -> Result<bool> {
    // A delay gets until the deadline to clear, and one that stops all mail stops the notice too.
    let tells_of_delay =
        schedule.is_past_deadline() && !publisher.is_every_report_missing(batch.context);
    let mut missing = Vec::new();
    for name in &schedule.notes.awaited_reports {
        if let Some(report) = publisher.reports.get_mut(name).filter(|it| !it.is_gm_told)
            && let Some(trouble) = report.trouble(batch.context)
            && (!matches!(trouble, Trouble::Delayed(_)) || tells_of_delay)
        {
            report.is_gm_told = true;
            missing.push((name.as_str(), trouble.describe()));
        }
    }
    if !missing.is_empty() {
        batch.mail_gm(&notices::reports_missing(
            &batch.context.awaited().title(),
            &missing,
        ))?;
    }
    Ok(!missing.is_empty())
}
