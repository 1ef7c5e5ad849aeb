//! Delivering the outbox.

use super::records::IncidentKind;
use super::{Game, Result};
use crate::mail::{Outcome, Problem, Queued, Smtp};
use crate::report::notices;
use crate::store;
use std::collections::BTreeSet;
use std::path::Path;

/// What became of the outbox.
#[derive(Debug, Default)]
pub struct Delivery {
    pub sent: usize,
    /// Refused for good, and moved to mail/failed.
    pub rejected: Vec<Problem>,
    /// Still queued.
    pub deferred: Vec<Problem>,
    /// Why the rest was not tried.
    pub failure: Option<Problem>,
    pub waiting: usize,
}

impl Game {
    pub fn can_send(&self) -> bool {
        self.config.smtp.is_some()
    }

    /// Brings the reports up to date with game.toml, and sends all that a server will take.
    pub fn send(&mut self) -> Result<Delivery> {
        self.catch_up()?;
        let mut delivery = Delivery::default();
        let account = self
            .config
            .smtp
            .clone()
            .zip(self.config.host.address.clone());
        if let Some((server, from)) = account {
            if !self.store().outbox()?.is_empty() {
                match Smtp::connect(&server, &from) {
                    Ok(mut smtp) => self.deliver(&mut smtp, &mut delivery)?,
                    Err(problem) => delivery.failure = Some(problem),
                }
            }
            self.note_delivery(&delivery)?;
        }
        delivery.waiting = self.store().outbox()?.len();
        Ok(delivery)
    }

    fn deliver(&mut self, smtp: &mut Smtp, delivery: &mut Delivery) -> Result<()> {
        if !self.round.timetable.posted && self.unsent_reports() > 0 {
            self.round
                .timetable
                .restart(&self.settings.schedule, self.now);
            self.save()?;
            self.catch_up()?;
        }
        // A rejection queues a notice for the GM, so the outbox is listed until nothing is new.
        let mut tried = BTreeSet::new();
        loop {
            let mut files = self.store().outbox()?;
            files.retain(|file| tried.insert(file.clone()));
            if files.is_empty() {
                return Ok(());
            }
            for file in &files {
                self.offer(smtp, file, delivery)?;
                if delivery.failure.is_some() {
                    return Ok(());
                }
            }
        }
    }

    fn offer(&mut self, smtp: &mut Smtp, file: &str, delivery: &mut Delivery) -> Result<()> {
        let path = Path::new(store::OUTBOX).join(file);
        let Some(raw) = self.store().read(&path)? else {
            return Ok(());
        };
        let named = |problem: Problem| Problem {
            what: format!("{file}: {}", problem.what),
            ..problem
        };
        match smtp.send(&raw) {
            Outcome::Delivered => {
                self.store().mark_sent(file)?;
                delivery.sent += 1;
            }
            Outcome::Deferred(problem) => delivery.deferred.push(named(problem)),
            Outcome::ServerFailed(problem) => delivery.failure = Some(problem),
            Outcome::Rejected(problem) => {
                let problem = named(problem);
                let mut change = self.store().begin()?;
                change.relocate(path, Path::new(store::FAILED).join(file));
                if Queued::read(&raw).ok().map(|queued| queued.to) != self.config.host.gm {
                    self.mail_gm(&change, &notices::undeliverable(&problem.to_string()))?;
                }
                self.log(IncidentKind::Bounce, problem.what.clone());
                self.commit(change, "rejection")?;
                delivery.rejected.push(problem);
            }
        }
        Ok(())
    }

    /// The reports are out when all were offered and some were taken: one slow recipient holds
    /// nobody up, but a server that takes nothing does.
    fn note_delivery(&mut self, delivery: &Delivery) -> Result<()> {
        let unsent = self.unsent_reports();
        let out = unsent == 0 || (delivery.failure.is_none() && unsent < self.round.reports.len());
        if let Some(problem) = &delivery.failure {
            self.log(IncidentKind::Outage, problem.what.clone());
        } else if self.round.timetable.posted || !out {
            return Ok(());
        }
        self.round.timetable.posted |= out;
        self.save()
    }

    fn unsent_reports(&self) -> usize {
        let issues = self.round.reports.values();
        issues
            .filter(|issue| self.store().is_unsent(&issue.envelope.file))
            .count()
    }
}
