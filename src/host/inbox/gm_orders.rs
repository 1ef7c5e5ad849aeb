//! The GM's own orders. They are kept in the inbox like a player's, with the files that they add.

use super::Inbox;
use super::pending::{Filer, Filing};
use super::reading::{drop_invalid_suggestions, read_file};
use super::relay::Relay;
use crate::formats::orders::Text;
use crate::formats::{Diagnostic, Source, fleet};
use crate::host::briefing::Brief;
use crate::host::context::Context;
use crate::host::outbox::Batch;
use crate::host::schedule::Schedule;
use crate::host::{Error, Result};
use crate::mail::{self, Attachment, Kind, Outgoing};
use crate::model::{OrderSheet, Orders};
use crate::report;
use crate::store;
use crate::view::{Author, Checked, Viewer};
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
        let pending = self.cache.pending_mut(context, &self.received)?;
        let sheet = read_gms_file(context, source, &pending.orders);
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
        let mut checked = check_gm(
            context,
            &sheet,
            &files,
            &added,
            &pending.orders,
            &mut warnings,
        )?;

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
            pending.add(context, &filing, &sheet, &checked);
            self.received.filings.push(filing);
            notes = self
                .received
                .relay
                .pass_on(batch, None, &checked.messages)?;
        }

        let gm = Author::Gm {
            files: BTreeMap::new(),
        };
        drop_invalid_suggestions(
            context.view(&Viewer::Gm),
            &gm,
            &pending.orders,
            &mut checked,
        );
        let brief = Brief {
            context,
            schedule,
            player: None,
            pending: &pending.orders,
            is_newcomer: false,
        };
        let receipt = brief.write(&[], &notes, |briefing| {
            report::receipt(context.view(&Viewer::Gm), briefing, &checked)
        });
        Ok(Filed {
            receipt: receipt.text,
            is_filed,
            refused: checked.refused_lines().len(),
            warnings,
        })
    }
}

/// Checks a filing of the GM's from the inbox.
pub fn recheck(
    context: &Context,
    file: &Path,
    raw: &[u8],
    files: &[String],
    earlier: &Orders,
) -> Result<(OrderSheet, Checked)> {
    let name = context.store().path(file).display().to_string();
    let texts = mail::attachments(raw).into_iter();
    let texts: Vec<Source> = texts
        .map(|text| Source::new(&name, &String::from_utf8_lossy(&text)))
        .collect();
    let Some((orders, added)) = texts
        .split_first()
        .filter(|(_, added)| added.len() == files.len())
    else {
        return Err(context
            .store()
            .damaged(file, "an attachment is missing")
            .into());
    };
    let sheet = read_gms_file(context, orders, earlier);
    let checked = check_gm(context, &sheet, files, added, earlier, &mut Vec::new())?;
    Ok((sheet, checked))
}

/// The file may be a form that a player has filled in and handed over.
fn read_gms_file(context: &Context, source: &Source, earlier: &Orders) -> OrderSheet {
    let view = &*context.view(&Viewer::Gm).deployed(earlier);
    let forms = || {
        let seats = context
            .roster
            .players
            .iter()
            .map(|player| (context.view(&player.viewer()), &player.ships));
        let every_ship = context.every_ship();
        let seats: Vec<_> = [(view, &every_ship)].into_iter().chain(seats).collect();
        let of = |orders: &Orders| -> Vec<String> {
            seats
                .iter()
                .map(|(view, ships)| report::form_body(view, ships, orders))
                .collect()
        };
        [of(&Orders::default()), of(earlier)].concat()
    };
    let files = BTreeMap::new();
    read_file(source, view, &Author::Gm { files }, &forms)
}

fn check_gm(
    context: &Context,
    sheet: &OrderSheet,
    names: &[String],
    added: &[Source],
    earlier: &Orders,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked> {
    let mut files = BTreeMap::new();
    for (name, source) in names.iter().zip(added) {
        let mut reading = fleet::read(source, &context.book)?;
        warnings.extend(reading.warnings);
        let captains = reading
            .value
            .iter_mut()
            .filter_map(|record| record.unit.captain.take());
        if captains.count() > 0 {
            let warning = Diagnostic::warning(
                source.name(),
                "names a captain, but in a running game only game.toml does that",
            );
            warnings
                .push(warning.hint("once the ships have arrived, list them under a player there"));
        }
        files.insert(name.clone(), reading.value);
    }
    let mut checked = context
        .view(&Viewer::Gm)
        .check(sheet, &Author::Gm { files }, earlier);
    // The GM's messages have no limit, so what was said before does not matter.
    Relay::default().check(context, None, &mut checked);
    Ok(checked)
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
