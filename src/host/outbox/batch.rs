//! Putting mail in the outbox, as part of one change to the game's folder.

use super::{IncidentKind, Outbox};
use crate::host::Result;
use crate::host::context::Context;
use crate::host::roster::Player;
use crate::mail::{Address, Attachment, Incoming, Kind, Outgoing, Picture};
use crate::report::notices::Notice;
use crate::report::{Figure, Letter};
use crate::store::{self, Change};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// What stays the same each time that a message is tried.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Envelope {
    pub to: Address,
    /// Its name in the outbox.
    pub file: String,
    pub message_id: String,
}

/// What a message says.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub subject: &'a str,
    pub text: &'a str,
    pub html: Option<&'a str>,
    pub figures: &'a [Figure],
    pub attachments: &'a [Attachment<'a>],
    pub answering: Option<&'a Incoming>,
}

impl<'a> Content<'a> {
    pub fn plain(subject: &'a str, text: &'a str) -> Self {
        Self {
            subject,
            text,
            html: None,
            figures: &[],
            attachments: &[],
            answering: None,
        }
    }

    pub fn letter(subject: &'a str, letter: &'a Letter, figures: &'a [Figure]) -> Self {
        Self {
            html: Some(&letter.html),
            figures,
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

/// A change in the making. Its mail is queued only if the change is committed.
pub struct Batch<'a> {
    pub context: &'a Context,
    pub change: Change,
    outbox: &'a mut Outbox,
}

impl Outbox {
    pub fn begin<'a>(&'a mut self, context: &'a Context) -> Result<Batch<'a>> {
        Ok(self.resume(context, context.store().begin()?))
    }

    pub fn resume<'a>(&'a mut self, context: &'a Context, change: Change) -> Batch<'a> {
        Batch {
            context,
            change,
            outbox: self,
        }
    }
}

impl Batch<'_> {
    pub fn into_change(self) -> Change {
        self.change
    }

    pub fn log(&mut self, kind: IncidentKind, text: String) {
        self.outbox.log(self.context, kind, text);
    }

    /// A fresh file name and Message-ID. Names sort in the order in which mail was queued.
    pub fn envelope(&mut self, kind: &str, name: &str, to: &Address) -> Envelope {
        self.outbox.serial += 1;
        let (serial, context) = (self.outbox.serial, self.context);
        let domain = context.own_address().map_or("example.org", Address::domain);
        // The time keeps ids apart when a game is restored from a backup.
        let unique = format!("{serial} {}", context.now);
        let (stage, name) = (context.stage(), store::slug(name));
        Envelope {
            to: to.clone(),
            file: format!("{serial:06}-{kind}-{stage}-{name}.eml"),
            message_id: context.keys.message_id(&unique, domain),
        }
    }

    pub fn queue(&self, envelope: &Envelope, content: Content) -> Result<()> {
        let file = Path::new(store::OUTBOX).join(&envelope.file);
        Ok(self.change.write(file, self.compose(envelope, content)?)?)
    }

    pub fn compose(&self, envelope: &Envelope, content: Content) -> Result<Vec<u8>> {
        let kind = content.answering.map_or(Kind::Report, |mail| Kind::Reply {
            message_id: mail.message_id.as_deref(),
            references: &mail.references,
        });
        let pictures = content.figures.iter().map(|figure| Picture {
            content_id: &figure.file,
            file_name: &figure.file,
            png: &figure.png,
        });
        let message = Outgoing {
            to: &envelope.to,
            subject: content.subject,
            text: content.text,
            html: content.html,
            pictures: &pictures.collect::<Vec<_>>(),
            attachments: content.attachments,
            message_id: &envelope.message_id,
            date: self.context.now,
            kind,
        };
        Ok(message.compose()?)
    }

    /// Queues a notice for a player who has an address, and gives its file name.
    pub fn tell(&mut self, player: &Player, notice: &Notice) -> Result<Option<String>> {
        let Some(to) = player.addresses.first() else {
            return Ok(None);
        };
        let envelope = self.envelope(notice.kind, &player.name, to);
        let subject = self.context.subject(Some(player), &notice.topic);
        self.queue(&envelope, Content::plain(&subject, &notice.text))?;
        Ok(Some(envelope.file))
    }

    /// Notes something for `status`, and mails it too if config.toml has the GM's address.
    pub fn tell_gm(&mut self, notice: &Notice) -> Result<()> {
        self.log(IncidentKind::Notice, notice.text.trim_end().to_owned());
        self.mail_gm(notice)
    }

    pub fn mail_gm(&mut self, notice: &Notice) -> Result<()> {
        let Some(to) = &self.context.config.host.gm else {
            return Ok(());
        };
        let envelope = self.envelope(notice.kind, "gm", to);
        let subject = self.context.subject(None, &notice.topic);
        self.queue(&envelope, Content::plain(&subject, &notice.text))
    }

    pub fn move_mail(&mut self, file: &str, from: &str, to: &str) {
        let [from, to] = [from, to].map(|folder| Path::new(folder).join(file));
        self.change.relocate(from, to);
    }

    /// Makes sure that a message is never sent. False if it is not waiting to be.
    pub fn withdraw(&mut self, file: &str) -> bool {
        self.move_mail(file, store::OUTBOX, store::WITHDRAWN);
        self.move_mail(file, store::FAILED, store::WITHDRAWN);
        self.context.store().is_unsent(file)
    }
}
