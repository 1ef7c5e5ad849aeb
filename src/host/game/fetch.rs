//! Bringing mail to the inbox from a mailbox or from files.

use super::crashes::Attempt;
use super::{FetchReport, Game};
use crate::formats::Diagnostic;
use crate::host::inbox::{self, Arrival, Disposition, FileSummary, Progress};
use crate::host::outbox::IncidentKind;
use crate::host::publisher::RoundState;
use crate::host::{Error, Result};
use crate::mail::{self, Address, Bounce, Imap, ImapConfig, Incoming, MailboxPosition, Unreadable};
use crate::report::notices;
use crate::store;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A fetch that is stopped has to look at no more than this many messages again.
const SAVE_EVERY: usize = 500;

impl Game {
    pub fn has_mailbox(&self) -> bool {
        self.context.config.imap.is_some()
    }

    /// Takes in the mail at `from`, or else the mailbox's, and queues the answers.
    pub fn fetch(&mut self, from: Option<&Path>) -> Result<FetchReport> {
        let queued = self.outbox.queued_so_far();
        let mut report = self.fetch_unfiled()?;
        match (from, self.context.config.imap.clone()) {
            (Some(path), _) => self.fetch_files(path, &mut report)?,
            (None, Some(mailbox)) => self.fetch_mailbox(&mailbox, &mut report)?,
            (None, None) => {
                let why = if self.is_trial() {
                    "a trial never reads a mailbox\n    hint: give saved mail with --from"
                } else {
                    "there is no mailbox to fetch from\n    hint: add [imap] to config.toml, or \
                     give saved mail with --from"
                };
                return Err(Error::Refused(why.to_owned()));
            }
        }
        // Files say nothing of what may be waiting in a mailbox.
        if report.failure.is_none() && (from.is_none() || !self.has_mailbox()) {
            self.inbox.progress.fetched = Some(self.context.now);
        }
        self.save()?;
        report.queued = self.outbox.queued_so_far() - queued;
        Ok(report)
    }

    /// Takes in what the GM has saved into the inbox by hand.
    pub fn fetch_unfiled(&mut self) -> Result<FetchReport> {
        let mut report = FetchReport::default();
        let voided = "had orders that an edit to the game has voided, and is being told which";
        for name in self.report_edits()? {
            report.warnings.push(Diagnostic::warning(&name, voided));
        }
        let unfiled = self.unfiled_mail()?;
        for name in &unfiled {
            self.fetch_files(&self.store().path(store::INBOX).join(name), &mut report)?;
        }
        if !unfiled.is_empty() {
            self.save()?;
        }
        // They stay where they were put, and are not reported a second time.
        report.known = 0;
        Ok(report)
    }

    /// The files in the inbox that the game did not put there itself.
    pub fn unfiled_mail(&self) -> Result<Vec<String>> {
        let is_ours = |name: &str| {
            let parts: Vec<&str> = name.trim_end_matches(".eml").split('-').collect();
            match parts[..] {
                ["from", _, .., hash] => hash.len() == 32 && hex::decode(hash).is_ok(),
                [serial, "orders", .., "gm"] => serial.parse::<u64>().is_ok(),
                _ => false,
            }
        };
        let mut names = self.store().list(store::INBOX)?;
        names.retain(|name| !is_ours(name));
        Ok(names)
    }

    /// Opens only the files that are new or have changed since the last fetch from `path`.
    fn fetch_files(&mut self, path: &Path, report: &mut FetchReport) -> Result<()> {
        let name = |path: &Path| path.display().to_string();
        let mut source = mail::Source::open(path)
            .map_err(|cause| Diagnostic::error(name(path), format!("cannot be read: {cause}")))?;
        let before = self.inbox.seen(&self.context)?.files_at(path);
        let mut summaries: BTreeMap<PathBuf, FileSummary> = BTreeMap::new();
        let mut is_new = |file: &PathBuf| {
            if file != path && store::is_system_file(file) {
                return false;
            }
            let blank = FileSummary::blank(file);
            let known = before.get(&blank.stamp);
            known.inspect(|summary| report.recall(&name(file), summary));
            summaries.insert(file.clone(), known.cloned().unwrap_or(blank));
            known.is_none()
        };
        source.files.retain(&mut is_new);
        source.skipped.retain(&mut is_new);
        for file in &source.skipped {
            let summary = summaries.entry(file.clone()).or_default();
            report.warn(summary, &name(file), "is not a .eml or .mbox file");
        }
        for message in source.messages() {
            let arrival = Arrival {
                time: message.arrived.min(self.context.now),
                witnessed: message.clock != mail::Clock::FileTime,
            };
            let summary = summaries.entry(message.path.clone()).or_default();
            let headers = message.start().and_then(|start| self.headers(&start));
            let disposition = match self.is_foreign(headers.as_ref()) {
                true => Ok(Disposition::Foreign),
                false => self.take(&message.name, headers, message.read(), arrival)?,
            };
            report.count(summary, &message.name, disposition);
        }
        let seen = self.inbox.seen(&self.context)?;
        seen.note_files(path, summaries.into_values());
        Ok(())
    }

    fn fetch_mailbox(&mut self, mailbox: &ImapConfig, report: &mut FetchReport) -> Result<()> {
        let connected = Imap::connect(mailbox).map_err(Error::from);
        let outcome = connected.and_then(|mut imap| {
            let read = self.read_mailbox(&mut imap, report);
            for alert in imap.alerts() {
                let is_new = !self.outbox.incidents().iter().any(|it| it.text == alert);
                let warning = is_new.then(|| Diagnostic::warning("the mailbox", &alert));
                report.warnings.extend(warning);
                self.outbox.log(&self.context, IncidentKind::Outage, alert);
            }
            read
        });
        let Err(Error::Server(problem)) = outcome else {
            return outcome;
        };
        self.outbox
            .log(&self.context, IncidentKind::Outage, problem.what.clone());
        report.failure = Some(problem);
        Ok(())
    }

    /// The junk folder is read too, as orders are vouched for by their key and address.
    fn read_mailbox(&mut self, imap: &mut Imap, report: &mut FetchReport) -> Result<()> {
        self.read_folder(imap, |progress| &mut progress.mark, report)?;
        if imap.turn_to_junk()? {
            self.read_folder(imap, |progress| &mut progress.junk_mark, report)?;
        }
        Ok(())
    }

    fn read_folder(
        &mut self,
        imap: &mut Imap,
        mark: fn(&mut Progress) -> &mut MailboxPosition,
        report: &mut FetchReport,
    ) -> Result<()> {
        let progress = &mut self.inbox.progress;
        let since = progress.earliest_mail(self.context.now);
        imap.list(mark(progress), since)?;
        for count in 1.. {
            let next = imap.next();
            mark(&mut self.inbox.progress).clone_from(imap.mark());
            let Some(listed) = next? else { break };
            if count % SAVE_EVERY == 0 {
                self.save()?;
            }
            let arrival = Arrival {
                time: listed.arrived.min(self.context.now),
                witnessed: true,
            };
            let headers = listed.headers.as_ref().and_then(|raw| self.headers(raw));
            let disposition = if self.is_foreign(headers.as_ref()) {
                Ok(Disposition::Foreign)
            } else if let Some(raw) = imap.download(&listed)? {
                self.take(&listed.name, headers, raw, arrival)?
            } else {
                continue;
            };
            report.count(&mut FileSummary::default(), &listed.name, disposition);
        }
        Ok(())
    }

    /// Takes in one message that is already in memory, as if it had just arrived.
    pub fn deliver_now(&mut self, name: &str, raw: &[u8], report: &mut FetchReport) -> Result<()> {
        let arrival = Arrival {
            time: self.context.now,
            witnessed: true,
        };
        let disposition = self.take(name, None, Ok(raw.to_vec()), arrival)?;
        report.count(&mut FileSummary::default(), name, disposition);
        Ok(())
    }

    fn headers(&self, start: &[u8]) -> Option<Incoming> {
        Incoming::parse_headers(start, self.context.own_address())
    }

    fn is_foreign(&self, headers: Option<&Incoming>) -> bool {
        headers.is_some_and(|headers| inbox::is_plainly_foreign(&self.context, headers))
    }

    /// Acts on one message, in a change of its own, or else gives why it cannot be read.
    fn take(
        &mut self,
        name: &str,
        headers: Option<Incoming>,
        raw: Result<Vec<u8>, Unreadable>,
        arrival: Arrival,
    ) -> Result<Result<Disposition, Unreadable>> {
        let (context, schedule, inbox) = (&self.context, &self.schedule, &mut self.inbox);
        let mut attempt = Attempt::of(raw.as_deref().unwrap_or_default(), context.store());
        if context.store().has(attempt.kept_as()) {
            return Ok(Ok(Disposition::Known));
        }
        let (parsed, crashed) = match raw {
            Ok(raw) if attempt.has_crashed() => (Err(Unreadable::SetAside), Some(raw)),
            Ok(raw) => {
                attempt.begin_parsing();
                (
                    Incoming::parse(&raw, context.own_address()).map(|mail| (mail, raw)),
                    None,
                )
            }
            Err(why) => (Err(why), None),
        };
        if let Ok((mail, _)) = &parsed
            && let Some(disposition) = inbox.skip_if_irrelevant(context, mail)?
        {
            return Ok(Ok(disposition));
        }
        let mut batch = self.outbox.begin(context)?;
        if let Some(raw) = &crashed {
            batch.change.write(attempt.kept_as(), raw)?;
            batch.mail_gm(&notices::set_aside(
                name,
                &attempt.kept_as().display().to_string(),
            ))?;
        }
        let disposition = match parsed {
            Ok((mail, raw)) => {
                attempt.begin_answering();
                let taken = inbox.receive(&mut batch, schedule, &mail, &raw, arrival)?;
                if let Some(to) = &taken.resend_to {
                    let round = RoundState::of(schedule, inbox);
                    self.publisher.resend_on_request(&mut batch, round, to)?;
                }
                let mut summary = taken.summary;
                if let mail::Class::Bounce(bounce) = &mail.class {
                    let why = bounce.diagnostic.as_deref();
                    let why = why.unwrap_or("no reason was given");
                    let lost = self.publisher.note_bounce(context, bounce, why);
                    summary = format!("{}: {why} ({})", bounced(bounce, &lost), taken.file);
                    batch.log(IncidentKind::Bounce, summary.clone());
                }
                Ok(Disposition::New(summary))
            }
            Err(why) => {
                batch.log(IncidentKind::Unreadable, format!("{name}: {why}"));
                if let Some(headers) = headers.filter(|_| !matches!(why, Unreadable::Io(_))) {
                    inbox.refuse_unreadable(&mut batch, &headers, &why, arrival)?;
                }
                Err(why)
            }
        };
        // A stop during the commit is no fault of the mail's. One that is being set aside stays marked until then.
        let _marked = crashed.map(|_| attempt);
        let change = batch.into_change();
        self.commit(change, "mail").map(|()| disposition)
    }
}

/// `lost` has the name and address of each player whose report it was.
fn bounced(bounce: &Bounce, lost: &[(String, Address)]) -> String {
    let Some((_, address)) = lost.first() else {
        let to = bounce.recipient.as_ref().map_or("someone", Address::as_str);
        return format!("mail to {to} bounced");
    };
    let names: Vec<&str> = lost.iter().map(|(name, _)| name.as_str()).collect();
    let names = names.join(" and ");
    format!("mail to {address} bounced, so the report for {names} was lost")
}
