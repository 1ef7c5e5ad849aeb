//! Sending mail out: queuing it as files, delivering those, and logging what the GM should know.

mod batch;
mod delivery;
mod log;

pub use batch::{Batch, Content, Envelope};
pub use delivery::Delivery;
pub use log::{Incident, IncidentKind};

use super::Result;
use super::context::Context;
use crate::mail::{Address, Kind, Mailbox, Outgoing};
use crate::report::notices;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    /// How many messages have been queued.
    serial: u64,
    log: Vec<Incident>,
}

impl Outbox {
    pub fn queued_so_far(&self) -> u64 {
        self.serial
    }

    pub fn incidents(&self) -> &[Incident] {
        &self.log
    }

    pub fn log(&mut self, context: &Context, kind: IncidentKind, text: String) {
        let incident = Incident {
            at: context.now,
            turn: context.awaited().turn,
            kind,
            text,
        };
        log::record(&mut self.log, incident);
    }
}

/// What `mail-test --send` sends.
pub fn test_message(from: &Mailbox, to: &Address, now: Timestamp) -> Result<Vec<u8>> {
    let notice = notices::mail_test();
    let message = Outgoing {
        to,
        subject: &notice.topic,
        text: &notice.text,
        html: None,
        pictures: &[],
        attachments: &[],
        message_id: &format!("test.{}@{}", now.as_nanosecond(), from.address.domain()),
        date: now,
        kind: Kind::Report,
    };
    Ok(message.compose()?)
}
