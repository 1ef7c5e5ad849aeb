//! Taking in mail from a mailbox or from files.

use super::intake::{Arrival, Fate};
use super::pending::Pending;
use super::records::IncidentKind;
use super::{Error, Game, Result};
use crate::formats::Diagnostic;
use crate::mail::{self, FetchError, Imap, Problem, Unreadable};
use crate::store;
use std::path::Path;

/// What a fetch brought.
#[derive(Debug, Default)]
pub struct Haul {
    /// A line on each message that was new to this game.
    pub news: Vec<String>,
    /// How many had been taken in before.
    pub known: usize,
    /// Those that are not for this game.
    pub foreign: Vec<String>,
    pub unreadable: Vec<Diagnostic>,
    /// How many messages were queued in answer.
    pub queued: u64,
    /// Why the mailbox was not read to its end.
    pub failure: Option<Problem>,
}

impl Game {
    pub fn has_mailbox(&self) -> bool {
        self.config.imap.is_some()
    }

    /// Takes in the mail at `from`, or else the mailbox's, and queues the answers.
    pub fn fetch(&mut self, from: Option<&Path>) -> Result<Haul> {
        let mut haul = Haul::default();
        let serial = self.ledger.serial;
        self.fetch_strays(&mut haul)?;
        match from {
            Some(path) => self.fetch_files(path, &mut haul)?,
            None => self.fetch_mailbox(&mut haul)?,
        }
        // Files say nothing of what may be waiting in a mailbox.
        if haul.failure.is_none() && (from.is_none() || !self.has_mailbox()) {
            self.ledger.fetched = Some(self.now);
        }
        self.save()?;
        haul.queued = self.ledger.serial - serial;
        Ok(haul)
    }

    /// Takes in what the GM has saved into the inbox by hand.
    pub fn fetch_strays(&mut self, haul: &mut Haul) -> Result<()> {
        let known = haul.known;
        for name in self.strays()? {
            self.fetch_files(&self.store().path(store::INBOX).join(name), haul)?;
        }
        // They stay where they were put, and are no news the second time.
        haul.known = known;
        Ok(())
    }

    /// The files in the inbox that the game did not put there itself.
    pub fn strays(&self) -> Result<Vec<String>> {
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

    fn fetch_files(&mut self, path: &Path, haul: &mut Haul) -> Result<()> {
        let source = mail::Source::open(path).map_err(|cause| {
            Diagnostic::error(
                &path.display().to_string(),
                format!("cannot be read: {cause}"),
            )
        })?;
        haul.unreadable.extend(source.skipped.iter().map(|file| {
            Diagnostic::warning(&file.display().to_string(), "is not a .eml or .mbox file")
        }));
        let mut pending = None;
        for message in &source.messages {
            let arrival = Arrival {
                time: message.arrived.min(self.now),
                witnessed: message.clock != mail::Clock::FileTime,
            };
            self.take(&message.name, message.read(), arrival, &mut pending, haul)?;
        }
        Ok(())
    }

    fn fetch_mailbox(&mut self, haul: &mut Haul) -> Result<()> {
        /// The server's clock may be behind ours.
        const SKEW: jiff::SignedDuration = jiff::SignedDuration::from_mins(10);
        let Some(mailbox) = self.config.imap.clone() else {
            return Err(Error::Refused(
                "there is no mailbox to fetch from\n    hint: add [imap] to config.toml, or \
                 give saved mail with --from"
                    .to_owned(),
            ));
        };
        let since = self
            .ledger
            .started
            .and_then(|time| time.checked_sub(SKEW).ok());
        let (mark, mut pending) = (self.ledger.mark.clone(), None);
        let fetched = Imap::connect(&mailbox)
            .map_err(FetchError::Server)
            .and_then(|mut imap| {
                imap.fetch(&mark, since, |message| {
                    let arrival = Arrival {
                        time: message.arrived.min(self.now),
                        witnessed: true,
                    };
                    self.ledger.mark = message.mark;
                    self.take(&message.name, message.raw, arrival, &mut pending, haul)
                })
            });
        match fetched {
            Ok(mark) => self.ledger.mark = mark,
            Err(FetchError::Keep(error)) => return Err(error),
            Err(FetchError::Server(problem)) => {
                self.log(IncidentKind::Outage, problem.what.clone());
                haul.failure = Some(problem);
            }
        }
        Ok(())
    }

    pub(super) fn take(
        &mut self,
        name: &str,
        raw: std::result::Result<Vec<u8>, Unreadable>,
        arrival: Arrival,
        pending: &mut Option<Pending>,
        haul: &mut Haul,
    ) -> Result<()> {
        let own = self.config.host.address.as_ref().map(|host| &host.address);
        match raw.and_then(|raw| Ok((mail::Incoming::parse(&raw, own)?, raw))) {
            Ok((mail, raw)) => match self.receive(&mail, &raw, arrival, pending)? {
                Fate::Known => haul.known += 1,
                Fate::Foreign => haul.foreign.push(name.to_owned()),
                Fate::New(news) => haul.news.push(news),
            },
            Err(why) => {
                self.log(IncidentKind::Unreadable, format!("{name}: {why}"));
                let warning = Diagnostic::warning(name, format!("was passed over: {why}"));
                haul.unreadable.push(warning);
            }
        }
        Ok(())
    }
}
