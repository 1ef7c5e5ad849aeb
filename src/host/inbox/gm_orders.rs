//! The GM's own orders. They are kept in the inbox like a player's, with the files that they add.

use super::accepted::{Accepted, Filer, Filing};
use super::{Inbox, gm_file};
use crate::formats::reply::Text;
use crate::formats::{Diagnostic, Source};
use crate::host::context::Context;
use crate::host::mailing::Mailing;
use crate::host::outbox::Batch;
use crate::host::schedule::Schedule;
use crate::host::{Error, Result};
use crate::mail::{Attachment, Kind, Outgoing};
use crate::model::Orders;
use crate::orders::{self, Author, Names, OpenOffers, Weight};
use crate::report;
use crate::store;
use crate::view::Viewer;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Debug)]
pub struct Filed {
    pub receipt: String,
    /// False if it was all under `what if`.
    pub is_filed: bool,
    pub refused: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Inbox {
    pub fn file_gm_orders(
        &mut self,
        batch: &mut Batch,
        schedule: &Schedule,
        source: &Source,
        folder: &Path,
    ) -> Result<Filed> {
        let context = batch.context;
        check_header(context, source)?;
        let earlier = self.pending().orders.clone();
        let sheet = gm_file::read(context, source, &earlier);
        let mut files: Vec<String> = sheet.files().map(str::to_owned).collect();
        files.sort();
        files.dedup();
        let folders = [folder, Path::new(""), context.store().root()];
        let find = |file: &String| {
            let mut places = folders.iter().map(|folder| folder.join(file));
            Source::open(
                &places
                    .find(|place| place.exists())
                    .unwrap_or_else(|| file.into()),
            )
        };
        let added = files
            .iter()
            .map(find)
            .collect::<std::result::Result<Vec<_>, _>>()?;
        let mut warnings = Vec::new();
        let mut checked = gm_file::check(context, &sheet, &files, &added, &earlier, &mut warnings)?;

        let is_filed = checked.trial.is_none()
            || checked.orders != Orders::default()
            || !checked.messages.is_empty();
        let mut notes = Vec::new();
        if is_filed {
            let (file, raw) = wrap(batch, source, &added)?;
            batch
                .change
                .write(Path::new(store::INBOX).join(&file), raw)?;
            let filing = Filing {
                file,
                arrived: context.now,
                filer: Filer::Gm { files },
            };
            let place = self.received.filings.len();
            self.record
                .insert(context, place, filing.clone(), Accepted::of(&checked));
            self.received.filings.push(filing);
            notes = self
                .received
                .relay
                .pass_on(batch, None, &checked.messages)?;
        }

        let gm = Author::Gm {
            files: BTreeMap::new(),
        };
        let view = context.view(&Viewer::Gm).deployed(&earlier);
        orders::add_offers(
            &mut checked,
            &sheet,
            &Names::new(&view, &gm),
            &earlier,
            &OpenOffers::default(),
        );
        let mailing = Mailing {
            context,
            schedule,
            player: None,
            pending: &self.pending().orders,
            is_newcomer: false,
        };
        let receipt = mailing.write(&[], &notes, |addressee| {
            report::receipt(context.view(&Viewer::Gm), addressee, &checked)
        });
        Ok(Filed {
            receipt: receipt.text,
            is_filed,
            refused: checked
                .lines
                .iter()
                .filter(|line| {
                    !line.is_trial && line.findings.iter().any(|it| it.weight >= Weight::NotRead)
                })
                .count(),
            warnings,
        })
    }
}

/// Last turn's file is easily filed again by mistake.
fn check_header(context: &Context, source: &Source) -> Result<()> {
    let header = Text::of_file(source).header(false).unwrap_or_default();
    let (name, turn) = (&context.settings.name, context.awaited().turn);
    let message = match (header.game, header.turn) {
        (Some(game), _) if game != *name => {
            format!("is for the game {game}, and this is {name}")
        }
        (_, Some(other)) if other != turn => {
            format!("is for turn {other}, and this is turn {turn}")
        }
        _ => return Ok(()),
    };
    let error = Diagnostic::error(source.name(), message);
    Err(Error::from(
        error.hint("mend its ORDERS line, or take that out"),
    ))
}

/// The files as one message, and its name in the inbox.
fn wrap(batch: &mut Batch, orders: &Source, added: &[Source]) -> Result<(String, Vec<u8>)> {
    let context = batch.context;
    let nobody = || "gm@example.org".parse().expect("that is an address");
    let envelope = batch.envelope(
        "orders",
        "gm",
        &context.config.host.gm.clone().unwrap_or_else(nobody),
    );
    let sources: Vec<&Source> = [orders].into_iter().chain(added).collect();
    let names: Vec<String> = sources
        .iter()
        .map(|source| store::file_name(source.name()))
        .collect();
    let attachments = sources
        .iter()
        .zip(&names)
        .map(|(source, file_name)| Attachment {
            file_name,
            content_type: "text/plain; charset=utf-8",
            bytes: source.typed().as_bytes(),
        });
    let message = Outgoing {
        to: &envelope.to,
        subject: &context.subject(
            None,
            &format!("the GM's file for {}", context.round_title()),
        ),
        text: "The orders are attached, with any files that they add.",
        html: None,
        pictures: &[],
        attachments: &attachments.collect::<Vec<_>>(),
        message_id: &envelope.message_id,
        date: context.now,
        kind: Kind::Report,
    };
    Ok((envelope.file.clone(), message.compose()?))
}
