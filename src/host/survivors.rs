//! Reading a game's survivors and their captains, for the next battle of a campaign.

use super::{Archive, Error, Result};
use crate::formats::{Diagnostic, Source};
use crate::mail::Mailbox;
use crate::model::Skill;
use crate::model::words::count;
use crate::model::{Record, Side, Unit};
use crate::report;
use crate::rulebook::Edition;
use crate::rules::{self, campaign};
use crate::store;
use crate::view::{View, Viewer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Survivors {
    /// The game's folder, as the GM gave it.
    pub folder: String,
    pub records: Vec<Record>,
    /// Those who had a side, whether or not any ship of theirs is left.
    pub players: Vec<(Side, Mailbox)>,
    pub autopilot_sides: BTreeMap<Side, Skill>,
    pub edition: &'static Edition,
    pub house_rules: Option<Source>,
    pub images: PathBuf,
    pub warnings: Vec<Diagnostic>,
}

impl Survivors {
    /// `repair` is the share of each ship's damage that is mended, in percent.
    pub fn read(folder: &Path, repair: u32) -> Result<Self> {
        let archive = Archive::open(folder)?;
        let settings = archive.settings()?;
        let state = archive.store.state(archive.store.latest()?)?;
        let roster = archive
            .roster(&settings, &state.battle, &archive.aliases()?)?
            .value;
        let book = archive.rulebook(&state)?;
        let battle = roster.command(&state.battle, |player| player.with_address());
        let view = View::new(&battle, &[], &book, Viewer::Gm);
        let survivor = |unit: &Unit| {
            let mut record = campaign::survivor(&battle, unit, &settings.name);
            record.unit.captain.clone_from(&unit.captain);
            if let Some(ship) = record.unit.ship_mut() {
                ship.id
                    .get_or_insert(rules::ship_id(&state.seed_hash, unit.id));
                let log = report::damage_log(&view, unit.id).into_iter();
                ship.log
                    .extend(log.map(|line| format!("{line} ({})", settings.name)));
                if let mended @ 1.. = campaign::repair(ship, repair, &book) {
                    ship.log.push(format!(
                        "{} mended in dock after {}",
                        count(mended, "pt"),
                        settings.name
                    ));
                }
            }
            record
        };
        let ships = view.contacts().filter(|unit| campaign::survives(unit));
        let records: Vec<Record> = ships.map(|unit| survivor(&unit)).collect();
        let folder = folder.display().to_string();
        if records.is_empty() {
            return Err(Error::Refused(format!("no ship has survived in {folder}")));
        }
        let unfinished = format!(
            "is not over, so its ships come as they stood after {}",
            state.stage().title()
        );
        let players = roster.players.iter().filter_map(|player| {
            Some((
                player.side.clone()?,
                Mailbox::named(&player.name, player.addresses.first()?.clone()),
            ))
        });
        Ok(Self {
            warnings: Vec::from_iter(
                battle
                    .outcome
                    .is_none()
                    .then(|| Diagnostic::warning(&folder, unfinished)),
            ),
            folder,
            records,
            players: players.collect(),
            autopilot_sides: roster.autopilot_sides,
            edition: state.options.edition,
            house_rules: archive.store.house_rules(None)?,
            images: archive.store.path(store::IMAGES),
        })
    }
}
