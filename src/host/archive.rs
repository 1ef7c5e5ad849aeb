//! Reading a game's past. This works as well on the public copy of a finished game.

use super::NewBattle;
use super::keys::Keys;
use super::notes::GameNotes;
use super::roster::{Aliases, Roster};
use super::{Error, Result};
use crate::formats::ftmap::{self, Headings};
use crate::formats::settings::{Secrets, Settings};
use crate::formats::{Reading, Source, factors};
use crate::model::{Battle, Event, Side, Unit, UnitId};
use crate::render::Art;
use crate::rulebook::{Options, Rulebook};
use crate::rules;
use crate::store::{self, Stage, State, Store};
use crate::view::{Miss, View, Viewer};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// How long a command waits for another to leave the game.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// The tables that a stage is played under, as text.
#[derive(Clone, Debug)]
pub struct Tables {
    pub catalogue: Source,
    pub house_rules: Option<Source>,
}

pub struct Archive {
    pub store: Store,
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self> {
        let store = Store::open(folder, PATIENCE)?;
        Ok(Self { store })
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::read(&self.source(store::SETTINGS)?)?)
    }

    pub fn secrets(&self) -> Result<Secrets> {
        Ok(Secrets::read(&self.source(store::SECRETS)?)?)
    }

    /// The same for every copy of a game but a trial, and for no other game. None if the folder
    /// holds no game that can be played.
    pub fn identity(folder: &Path) -> Option<String> {
        let secrets = Secrets::read(&Source::open(&folder.join(store::SECRETS)).ok()?).ok()?;
        Some(Keys::new(secrets.key_secret?).tag())
    }

    /// The map's header, with its images.
    pub fn art(&self, settings: &Settings) -> Result<Art> {
        // Only the header matters, and any heading is valid in degrees.
        let map = ftmap::read(&self.source(store::MAP)?, Headings::Degrees)?.value;
        let folders = [self.store.path(store::IMAGES)];
        Ok(Art::load(&map.header, &folders, settings.sprites_point)?)
    }

    /// The rules that a stage was played under.
    pub fn rulebook(&self, state: &State) -> Result<Rulebook> {
        let tables = Tables {
            catalogue: state.catalogue(),
            house_rules: self.store.house_rules(Some(state.stage()))?,
        };
        let stats = declared_stats(&state.battle.units);
        Ok(Rulebook {
            revision: state.revision,
            ..rulebook(state.options, &tables, &stats)?.value
        })
    }

    /// The rules that the stage after `state` would be played under.
    pub(super) fn next_rules(
        &self,
        settings: &Settings,
        state: &State,
    ) -> Result<(Rulebook, Tables)> {
        // A game keeps its catalogue, so that a later release never arms a system that was inert.
        let catalogue = match settings.options.edition {
            edition if edition == state.options.edition => state.catalogue(),
            edition => factors::built_in(edition),
        };
        let tables = Tables {
            catalogue,
            house_rules: self.store.house_rules(None)?,
        };
        let book = rulebook(
            settings.options,
            &tables,
            &declared_stats(&state.battle.units),
        )?;
        Ok((book.value, tables))
    }

    /// The game as it now stands, without its seed or its players.
    pub fn position(&self) -> Result<NewBattle> {
        let (settings, state) = (
            self.settings()?,
            state(&self.store, self.store.latest()?, None)?,
        );
        let roster = self
            .roster(&settings, &state.battle, &self.aliases()?)?
            .value;
        Ok(NewBattle {
            battle: roster.command(&state.battle, |player| player.name.clone()),
            book: self.next_rules(&settings, &state)?.0,
            art: self.art(&settings)?,
        })
    }

    /// All that happened since the report before: both halves, if they were played in one go.
    pub fn news(&self, state: &State) -> Result<Vec<Event>> {
        let stage = state.stage();
        let mut events = Vec::new();
        if state.at_once {
            events = self.store.events(Stage {
                whole: false,
                ..stage
            })?;
        }
        events.extend(self.store.events(stage)?);
        Ok(events)
    }

    /// A stage, by default the latest, as the GM or one side knows it. Captains are today's.
    pub fn view(&self, stage: Option<Stage>, side: Option<&str>) -> Result<View> {
        let stages = self.store.stages()?;
        let latest = state(&self.store, self.store.latest()?, None)?;
        let roster = self.roster(&self.settings()?, &latest.battle, &self.aliases()?)?;
        let mut roster = roster.value;
        let state = match stage.filter(|&stage| stage != latest.stage()) {
            None => latest,
            Some(stage) if stages.contains(&stage) => {
                roster.enlisted.clear();
                self::state(&self.store, stage, None)?
            }
            Some(stage) => {
                let (asked, latest) = (stage.title(), latest.stage().title());
                return Err(Error::Refused(format!(
                    "there is no {asked}: the latest is {latest}"
                )));
            }
        };
        let sides = roster.command(&state.battle, |_| String::new());
        let viewer = side.map_or(Ok(Viewer::Gm), |side| viewer(&sides, side))?;
        let mut battle = roster.command(&state.battle, |player| match player.addresses.first() {
            Some(_) if viewer == Viewer::Gm || viewer == player.viewer() => player.with_address(),
            _ => player.name.clone(),
        });
        for unit in &mut battle.units {
            let id = rules::ship_id(&state.seed_hash, unit.id);
            if let Some(ship) = unit.ship_mut() {
                ship.id.get_or_insert(id);
            }
        }
        Ok(View::new(
            &battle,
            &self.news(&state)?,
            &self.rulebook(&state)?,
            viewer,
        ))
    }

    /// The unit that `name` means to the viewer.
    pub fn unit(view: &View, name: &str) -> Result<UnitId> {
        view.resolve(name, |_| true).map_err(|miss| match miss {
            Miss::Ambiguous(names) => {
                Error::Refused(format!("`{name}` could be {}", names.join(" or ")))
            }
            _ => Error::unknown("ship", name, view.contacts().map(|unit| view.name(unit.id))),
        })
    }

    /// A public copy has no ledger, and needs none.
    pub(super) fn aliases(&self) -> Result<Aliases> {
        Ok(GameNotes::read(&self.store)?
            .unwrap_or_default()
            .past
            .aliases)
    }

    pub(super) fn roster(
        &self,
        settings: &Settings,
        battle: &Battle,
        aliases: &Aliases,
    ) -> Result<Reading<Roster>> {
        let file = self.store.path(store::SETTINGS).display().to_string();
        Ok(Roster::read(&file, settings, battle, aliases)?)
    }

    pub(super) fn source(&self, file: &str) -> Result<Source> {
        Ok(Source::open(&self.store.path(file))?)
    }
}

/// A side by its name, or by its folder's. `gm` and `public` serve unless a side has that name.
pub(super) fn viewer(battle: &Battle, name: &str) -> Result<Viewer> {
    let folders = store::side_folders(&battle.sides);
    let wanted = Side::new(name);
    let mut sides = battle.sides.iter().zip(folders);
    match sides.find(|(side, folder)| **side == wanted || folder == wanted.name()) {
        Some((side, _)) => Ok(Viewer::Side(side.clone())),
        None if wanted.name() == "gm" => Ok(Viewer::Gm),
        None if wanted.name() == "public" => Ok(Viewer::Public),
        None => Err(Error::unknown(
            "side",
            name,
            battle.sides.iter().map(Side::name),
        )),
    }
}

pub(super) fn rulebook(
    options: Options,
    tables: &Tables,
    stats: &BTreeSet<String>,
) -> Result<Reading<Rulebook>> {
    Ok(factors::read(
        options,
        &tables.catalogue,
        tables.house_rules.as_ref(),
        stats,
    )?)
}

/// A stage with its history, which is worked out from the turns if the game is too old to have one.
/// That is quicker given the stage `before` it.
pub(super) fn state(store: &Store, stage: Stage, before: Option<&State>) -> Result<State> {
    let mut state = store.state(stage)?;
    if state.has_history() {
        return Ok(state);
    }
    let mut earlier = store.stages()?;
    earlier.retain(|&other| other < stage && before.is_none_or(|known| other > known.stage()));
    let mut history = before
        .map(|known| known.battle.history.clone())
        .unwrap_or_default();
    let mut add = |state: &mut State| -> Result<()> {
        state.battle.history = std::mem::take(&mut history);
        let events = store.events(state.stage())?;
        rules::add_to_history(&mut state.battle, &events, &state.options);
        history = state.battle.history.clone();
        Ok(())
    };
    for stage in earlier {
        add(&mut store.state(stage)?)?;
    }
    add(&mut state)?;
    Ok(state)
}

/// The GM's own counters that these units carry, which house rules may use.
pub(super) fn declared_stats<'a>(units: impl IntoIterator<Item = &'a Unit>) -> BTreeSet<String> {
    let ships = units.into_iter().filter_map(Unit::ship);
    ships.flat_map(|ship| ship.stats.keys().cloned()).collect()
}
