//! Putting mail in the outbox.

use super::briefing::Plate;
use super::records::{Envelope, IncidentKind};
use super::roster::Player;
use super::{Game, Result};
use crate::mail::{Address, Incoming, Kind, Outgoing};
use crate::report::Letter;
use crate::report::notices::{self, Notice};
use crate::store::{self, Change};
use std::path::Path;

/// What a message says.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub subject: &'a str,
    pub text: &'a str,
    pub html: Option<&'a str>,
    pub plates: &'a [Plate<'a>],
    pub answering: Option<&'a Incoming>,
}

impl<'a> Content<'a> {
    pub fn plain(subject: &'a str, text: &'a str) -> Self {
        Self {
            subject,
            text,
            html: None,
            plates: &[],
            answering: None,
        }
    }

    pub fn letter(subject: &'a str, letter: &'a Letter, plates: &'a [Plate<'a>]) -> Self {
        Self {
            html: Some(&letter.html),
            plates,
            ..Self::plain(subject, &letter.text)
        }
    }

    pub fn answering(self, mail: &'a Incoming) -> Self {
        Self {
            answering: Some(mail),
            ..self
        }
    }
}

impl Game {
    /// A fresh file name and Message-ID. Names sort in the order in which mail was queued.
    pub(super) fn envelope(&mut self, kind: &str, name: &str, to: &Address) -> Envelope {
        self.ledger.serial += 1;
        let (serial, stage) = (self.ledger.serial, self.stage());
        let host = self.config.host.address.as_ref();
        let domain = host.map_or("example.org", |host| host.address.domain());
        // The time keeps ids apart when a game is restored from a backup.
        let unique = format!("{serial} {}", self.now);
        Envelope {
            to: to.clone(),
            file: format!("{serial:06}-{kind}-{stage}-{}.eml", store::slug(name)),
            message_id: self.keys.message_id(&unique, domain),
        }
    }

    pub(super) fn queue(
        &self,
        change: &Change,
        envelope: &Envelope,
        content: Content,
    ) -> Result<()> {
        let kind = content.answering.map_or(Kind::Report, |mail| Kind::Reply {
            message_id: mail.message_id.as_deref(),
            references: &mail.references,
        });
        let message = Outgoing {
            to: &envelope.to,
            subject: content.subject,
            text: content.text,
            html: content.html,
            pictures: &content
                .plates
                .iter()
                .map(Plate::picture)
                .collect::<Vec<_>>(),
            attachments: &[],
            message_id: &envelope.message_id,
            date: self.now,
            kind,
        };
        let file = Path::new(store::OUTBOX).join(&envelope.file);
        Ok(change.write(file, message.compose()?)?)
    }

    /// A subject that names the game, and carries the player's key so that a plain reply counts.
    pub(super) fn subject(&self, player: Option<&Player>, topic: &str) -> String {
        let playing = player.filter(|player| player.side.is_some() && !self.is_over());
        let key = playing.map(|player| (self.awaited().turn, self.key(player)));
        notices::subject(&self.settings.name, key, topic)
    }

    /// Queues a notice for a player who has an address, and gives its file name.
    pub(super) fn tell(
        &mut self,
        change: &Change,
        player: &Player,
        notice: &Notice,
    ) -> Result<Option<String>> {
        let Some(to) = player.addresses.first() else {
            return Ok(None);
        };
        let envelope = self.envelope(notice.kind, &player.name, to);
        let subject = self.subject(Some(player), &notice.topic);
        self.queue(change, &envelope, Content::plain(&subject, &notice.text))?;
        Ok(Some(envelope.file))
    }

    /// Notes something for `status`, and mails it too if config.toml has the GM's address.
    pub(super) fn tell_gm(&mut self, change: &Change, notice: &Notice) -> Result<()> {
        self.log(IncidentKind::Notice, notice.text.trim_end().to_owned());
        self.mail_gm(change, notice)
    }

    pub(super) fn mail_gm(&mut self, change: &Change, notice: &Notice) -> Result<()> {
        let Some(to) = self.config.host.gm.clone() else {
            return Ok(());
        };
        let envelope = self.envelope(notice.kind, "gm", &to);
        let subject = self.subject(None, &notice.topic);
        self.queue(change, &envelope, Content::plain(&subject, &notice.text))
    }

    /// Takes a message out of the outbox. False if it has gone already.
    pub(super) fn withdraw(&self, change: &mut Change, file: &str) -> bool {
        let [from, to] =
            [store::OUTBOX, store::WITHDRAWN].map(|folder| Path::new(folder).join(file));
        change.relocate(from, to);
        self.store().is_unsent(file)
    }
}
