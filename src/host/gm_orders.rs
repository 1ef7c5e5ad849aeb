//! The GM's own orders. They are kept in the inbox like a player's, with the files that they add.

use super::reading::{read_file, try_offers};
use super::records::{Filer, Filing};
use super::{Error, Game, Result};
use crate::formats::orders::Text;
use crate::formats::{Diagnostic, Source, fleet};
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

impl Game {
    /// Files orders for any units, without a key. `add` finds its files in `folder`, in the
    /// current folder, or in the game's.
    pub fn file_orders(&mut self, source: &Source, folder: &Path) -> Result<Filed> {
        self.refuse_if_over()?;
        self.check_header(source)?;
        let mut pending = self.pending()?;
        let sheet = self.read_gms_file(source, &pending.orders);
        let mut files: Vec<String> = sheet.files().map(str::to_owned).collect();
        files.sort();
        files.dedup();
        let folders = [folder, Path::new(""), self.store().root()];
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
        let mut checked = self.check_gm(&sheet, &files, &added, &pending.orders, &mut warnings)?;

        let is_filed = checked.trial.is_none()
            || checked.orders != Orders::default()
            || !checked.messages.is_empty();
        let mut notes = Vec::new();
        if is_filed {
            let change = self.store().begin()?;
            let (file, raw) = self.wrap(source, &added)?;
            change.write(Path::new(store::INBOX).join(&file), raw)?;
            let filing = Filing {
                file,
                arrived: self.now,
                filer: Filer::Gm { files },
            };
            self.add_filing(&mut pending, &filing, &sheet, &checked);
            self.round.filings.push(filing);
            notes = self.relay(&change, None, &checked.messages)?;
            self.commit(change, "orders")?;
        }

        let gm = Author::Gm {
            files: BTreeMap::new(),
        };
        try_offers(self.view(&Viewer::Gm), &gm, &pending.orders, &mut checked);
        let receipt = self.brief(None, &pending.orders, &[], &notes, |briefing| {
            report::receipt(self.view(&Viewer::Gm), briefing, &checked)
        });
        Ok(Filed {
            receipt: receipt.text,
            is_filed,
            refused: checked.refused_lines().len(),
            warnings,
        })
    }

    /// Checks a filing of the GM's from the inbox.
    pub(super) fn recheck(
        &self,
        file: &Path,
        raw: &[u8],
        files: &[String],
        earlier: &Orders,
    ) -> Result<(OrderSheet, Checked)> {
        let name = self.store().path(file).display().to_string();
        let texts = mail::attachments(raw).into_iter();
        let texts: Vec<Source> = texts
            .map(|text| Source::new(&name, &String::from_utf8_lossy(&text)))
            .collect();
        let Some((orders, added)) = texts
            .split_first()
            .filter(|(_, added)| added.len() == files.len())
        else {
            return Err(self
                .store()
                .damaged(file, "an attachment is missing")
                .into());
        };
        let sheet = self.read_gms_file(orders, earlier);
        let checked = self.check_gm(&sheet, files, added, earlier, &mut Vec::new())?;
        Ok((sheet, checked))
    }

    /// The file may be a form that a player has filled in and handed over.
    fn read_gms_file(&self, source: &Source, earlier: &Orders) -> OrderSheet {
        let view = self.view(&Viewer::Gm);
        let forms = || {
            let seats = self
                .roster
                .players
                .iter()
                .map(|player| (self.view(&player.viewer()), &player.ships));
            let every_ship = self.every_ship();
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
        &self,
        sheet: &OrderSheet,
        names: &[String],
        added: &[Source],
        earlier: &Orders,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Checked> {
        let mut files = BTreeMap::new();
        for (name, source) in names.iter().zip(added) {
            let mut reading = fleet::read(source, &self.book)?;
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
                warnings.push(
                    warning.hint("once the ships have arrived, list them under a player there"),
                );
            }
            files.insert(name.clone(), reading.value);
        }
        let mut checked = self
            .view(&Viewer::Gm)
            .check(sheet, &Author::Gm { files }, earlier);
        self.check_messages(None, &mut checked);
        Ok(checked)
    }

    /// Last turn's file is easily filed again by mistake.
    fn check_header(&self, source: &Source) -> Result<()> {
        let header = Text::of_file(source).header(false).unwrap_or_default();
        let (name, turn) = (&self.settings.name, self.awaited().turn);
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
    fn wrap(&mut self, orders: &Source, added: &[Source]) -> Result<(String, Vec<u8>)> {
        let nobody = || "gm@example.org".parse().expect("that is an address");
        let envelope = self.envelope(
            "orders",
            "gm",
            &self.config.host.gm.clone().unwrap_or_else(nobody),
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
            subject: &self.subject(
                None,
                &format!("the GM's file for {}", self.awaited().title()),
            ),
            text: "The orders are attached, with any files that they add.",
            html: None,
            pictures: &[],
            attachments: &attachments.collect::<Vec<_>>(),
            message_id: &envelope.message_id,
            date: self.now,
            kind: Kind::Report,
        };
        Ok((envelope.file.clone(), message.compose()?))
    }
}
