//! Starting a game: its files are read, its fleets deployed, and its opening mail queued.

use super::archive::Tables;
use super::{Environment, Error, Game, Result, archive, new_players};
use crate::formats::ftmap::{self, Headings};
use crate::formats::settings::{Secrets, Settings, Template, game_name};
use crate::formats::{Diagnostic, Problems, Reading, Source, factors, fleet, report as reports};
use crate::mail::Mailbox;
use crate::model::{Battle, Record, Side, limits};
use crate::render::Art;
use crate::report;
use crate::rulebook::Rulebook;
use crate::rules::{self, Seed};
use crate::store::{self, Change, Draft, State};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// All that a new game is made from.
pub struct Setup {
    pub map: Source,
    pub headings: Headings,
    /// With no side, each ship's report gives its own.
    pub fleets: Vec<(Option<Side>, Source)>,
    pub house_rules: Option<Source>,
    /// Where images are looked for, before the built-in art.
    pub image_folders: Vec<PathBuf>,
    /// Keys and values for game.toml. Later ones win.
    pub options: Vec<(String, String)>,
    pub players: Vec<(Side, Mailbox)>,
    /// A side without a player gets the autopilot. Otherwise its ships wait for the GM's orders.
    pub autopilot_fills_in: bool,
    /// None for a random one.
    pub seed: Option<Seed>,
    pub key_secret: Option<[u8; 32]>,
}

#[derive(Debug)]
pub struct Started {
    pub warnings: Vec<Diagnostic>,
    pub units: usize,
    pub reports: usize,
}

impl Setup {
    pub fn new(map: Source) -> Self {
        Self {
            map,
            headings: Headings::Clock,
            fleets: Vec::new(),
            house_rules: None,
            image_folders: Vec::new(),
            options: Vec::new(),
            players: Vec::new(),
            autopilot_fills_in: false,
            seed: None,
            key_secret: None,
        }
    }

    /// Makes the game in `folder`. If this fails, nothing is left behind.
    pub fn start(&self, folder: &Path, environment: &Environment) -> Result<Started> {
        let mut template = self.template(folder)?;
        let settings = Settings::read(&Source::new(store::SETTINGS, &template.text()))?;
        let Reading {
            value: (battle, art),
            mut warnings,
        } = self.deploy(&settings)?;
        warnings.extend(new_players::add_players(
            &battle,
            &self.players,
            self.autopilot_fills_in,
            &mut template,
        )?);
        let units = battle
            .units
            .iter()
            .filter(|unit| unit.parent.is_none())
            .count();
        let secrets = Secrets {
            seed: self.seed.map_or_else(random, |seed| Ok(seed.0))?,
            key_secret: Some(self.key_secret.map_or_else(random, Ok)?),
            trial_from: None,
        };
        let state = State::new(
            battle,
            settings.options,
            Seed(secrets.seed).hash(),
            &self.tables(&settings).catalogue,
        );

        let (draft, store) = Draft::begin(folder)?;
        let change = store.begin()?;
        change.write(store::SETTINGS, template.text())?;
        change.write_private(store::SECRETS, &secrets.write())?;
        self.copy_files(&change, &art)?;
        change.write_state(&state, &[], self.house_rules.as_ref())?;
        change.commit("new")?;
        let reports = Game::open_play(store, state, environment)?;
        draft.publish()?;
        Ok(Started {
            warnings,
            units,
            reports,
        })
    }

    /// Reads the map, the fleets and the art, and sets out the table.
    fn deploy(&self, settings: &Settings) -> Result<Reading<(Battle, Art)>> {
        let sources = self.fleets.iter().map(|(_, source)| source);
        let stats = sources.flat_map(reports::declared_stats).collect();
        let book = archive::rulebook(settings.options, &self.tables(settings), &stats)?;
        let mut problems = Problems(book.warnings);
        let map = problems.keep(ftmap::read(&self.map, self.headings));
        let records = self.records(&book.value, &mut problems);
        let Some(map) = map.filter(|_| !problems.has_errors()) else {
            return Err(problems.into());
        };
        let art = Art::load(&map.header, &self.image_folders, settings.sprites_point)?;
        for text in art.warnings() {
            problems.push(Diagnostic::warning(self.map.name(), text));
        }
        for name in unportable_images(&art) {
            let text = format!(
                "names the image {name}, which Windows or macOS could not keep under that name"
            );
            let warning = Diagnostic::warning(self.map.name(), text);
            problems.push(
                warning.hint("rename it if the game's folder may ever move to such a computer"),
            );
        }
        let (battle, notices) = rules::deploy(&map, records, &book.value);
        self.check_size(&battle)?;
        for notice in &notices {
            problems.push(Diagnostic::warning("the fleets", report::notice(notice)));
        }
        Ok(Reading {
            value: (battle, art),
            warnings: problems.0,
        })
    }

    fn tables(&self, settings: &Settings) -> Tables {
        Tables {
            catalogue: factors::built_in(settings.options.edition),
            house_rules: self.house_rules.clone(),
        }
    }

    fn template(&self, folder: &Path) -> Result<Template> {
        let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let name = game_name(&whole.file_name().unwrap_or_default().to_string_lossy());
        let mut template = Template::new();
        template.set("name", &name)?;
        let refused = self
            .options
            .iter()
            .filter_map(|(key, value)| template.set(key, value).err());
        Problems(refused.flat_map(|problems| problems.0).collect()).finish(())?;
        Ok(template)
    }

    fn records(&self, book: &Rulebook, problems: &mut Problems) -> Vec<Record> {
        let mut all = Vec::new();
        for (side, source) in &self.fleets {
            let mut records = problems.keep(fleet::read(source, book)).unwrap_or_default();
            for Record { unit, .. } in &mut records {
                let own = side
                    .as_ref()
                    .and_then(|side| unit.side.replace(side.clone()));
                if let Some(own) = own.filter(|own| Some(own) != side.as_ref()) {
                    let message = format!(
                        "puts {} on the side {own}, which --fleet overrules",
                        unit.name
                    );
                    problems.push(Diagnostic::warning(source.name(), message));
                }
            }
            if let Some(stray) = records.iter().find(|record| record.unit.side.is_none()) {
                let error =
                    Diagnostic::error(source.name(), format!("gives {} no side", stray.unit.name));
                problems.push(error.hint(format!("write --fleet SIDE={}", source.name())));
            }
            all.append(&mut records);
        }
        all
    }

    fn check_size(&self, battle: &Battle) -> Result<()> {
        let (count, limit) = (battle.units.len(), limits::OBJECTS);
        if count > limit {
            return Err(Error::Refused(format!(
                "the map and fleets hold {count} objects, which is past the limit of {limit}"
            )));
        }
        Ok(())
    }

    /// A game holds copies of all that it uses, so that it can be moved.
    fn copy_files(&self, change: &Change, art: &Art) -> Result<()> {
        change.write(store::MAP, self.map.typed())?;
        if let Some(source) = &self.house_rules {
            change.write(store::FACTORS, source.typed())?;
        }
        for (number, (_, source)) in (1..).zip(&self.fleets) {
            let name = format!("{number}-{}", store::file_name(source.name()));
            change.write(Path::new(store::FLEETS).join(name), source.typed())?;
        }
        for (name, path) in art.files() {
            let bytes = std::fs::read(path).map_err(|cause| {
                Diagnostic::error(
                    &path.display().to_string(),
                    format!("cannot be read: {cause}"),
                )
            })?;
            change.write(Path::new(store::IMAGES).join(name), bytes)?;
        }
        let folders = [
            store::FLEETS,
            store::IMAGES,
            store::INBOX,
            store::OUTBOX,
            store::SENT,
        ];
        Ok(folders
            .iter()
            .try_for_each(|folder| change.make_folder(folder))?)
    }
}

/// Those that have a device's name, or differ from another only in letter case.
fn unportable_images(art: &Art) -> Vec<&str> {
    let mut by_folded_name = BTreeMap::new();
    let files = art.files().filter(|&(name, path)| {
        let first = *by_folded_name.entry(name.to_lowercase()).or_insert(path);
        !store::is_portable(name)
            || (first != path && std::fs::read(first).ok() != std::fs::read(path).ok())
    });
    files.map(|(name, _)| name).collect()
}

pub(super) fn random() -> Result<[u8; 32]> {
    let mut bits = [0; 32];
    getrandom::fill(&mut bits)
        .map_err(|why| Error::Refused(format!("the system gave no random numbers: {why}")))?;
    Ok(bits)
}
