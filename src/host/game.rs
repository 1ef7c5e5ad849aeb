//! A game that is open for one command: its settings, its present state and its round of orders.

use super::archive::{self, Archive, PATIENCE};
use super::keys::Keys;
use super::records::{Incident, IncidentKind, Ledger, Round};
use super::roster::{Player, Roster};
use super::timetable::{self, Clock, Timetable};
use super::{Error, Result};
use crate::formats::settings::Settings;
use crate::formats::{Diagnostic, Source};
use crate::mail::Config;
use crate::model::{Battle, Rulebook};
use crate::render::Art;
use crate::rules::Seed;
use crate::store::{self, Change, Stage, State, Store};
use crate::view::{View, Viewer};
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// What a game needs from outside its folder.
#[derive(Clone, Debug)]
pub struct Office {
    pub config: Config,
    pub clock: Clock,
}

/// After a method has failed, what is in memory may be ahead of the disk: open the game again.
pub struct Game {
    pub(super) archive: Archive,
    pub(super) config: Config,
    /// When the command began.
    pub(super) now: Timestamp,
    pub(super) settings: Settings,
    pub(super) seed: Seed,
    pub(super) keys: Keys,
    /// The rules for the next turn.
    pub(super) book: Rulebook,
    pub(super) house_rules: Option<Source>,
    pub(super) ledger: Ledger,
    /// The latest stage, as it is stored.
    pub(super) state: State,
    /// The same, with the sides and captains of game.toml.
    pub(super) battle: Battle,
    pub(super) roster: Roster,
    pub(super) round: Round,
    /// Without events. Each is made when it is first wanted.
    views: BTreeMap<Viewer, OnceLock<View>>,
    art: OnceLock<Art>,
    warnings: Vec<Diagnostic>,
}

impl Game {
    /// Opens a game, waiting a while if another command has it.
    pub fn open(folder: &Path, office: &Office) -> Result<Self> {
        Self::load(Store::open(folder, PATIENCE)?, office)
    }

    /// Opens a game only if it is free. After a wait, `turn` or `undo` could hit the wrong turn.
    pub fn open_if_free(folder: &Path, office: &Office) -> Result<Self> {
        Self::load(Store::open(folder, Duration::ZERO)?, office)
    }

    fn load(store: Store, office: &Office) -> Result<Self> {
        let state = store.state(store.latest()?)?;
        Self::at(state, store, office)
    }

    pub(super) fn at(state: State, store: Store, office: &Office) -> Result<Self> {
        let archive = Archive { store };
        let settings = archive.settings()?;
        let secrets = archive.secrets()?;
        let Some(key_secret) = secrets.key_secret else {
            return Err(Error::Refused(format!(
                "{} has no key_secret, so this copy can be shown and verified, but not played",
                archive.store.path(store::SECRETS).display()
            )));
        };
        let house_rules = archive.store.house_rules(None)?;
        let stats = archive::declared_stats(&state.battle.units);
        let book = archive::rulebook(settings.options, house_rules.as_ref(), &stats)?;
        let mut game = Self {
            ledger: Ledger::read(&archive.store)?,
            archive,
            config: office.config.clone(),
            now: office.clock.now(),
            settings,
            seed: Seed(secrets.seed),
            keys: Keys::new(key_secret),
            book: book.value,
            house_rules,
            state,
            battle: Battle::default(),
            roster: Roster::default(),
            round: Round::default(),
            views: BTreeMap::new(),
            art: OnceLock::new(),
            warnings: Vec::new(),
        };
        game.take_seats()?;
        Ok(game)
    }

    /// Moves to another stage, in memory.
    pub(super) fn move_to(&mut self, state: State) -> Result<()> {
        let aliases = &mut self.ledger.aliases;
        aliases.remember(&self.roster, &self.state.battle, &state.battle);
        self.state = state;
        self.take_seats()
    }

    fn take_seats(&mut self) -> Result<()> {
        let roster = self
            .archive
            .roster(&self.settings, &self.state.battle, &self.ledger)?;
        (self.roster, self.warnings) = (roster.value, roster.warnings);
        self.battle = self.captained(&self.state.battle);
        let sides = self.battle.sides.iter().cloned().map(Viewer::Side);
        let viewers = sides.chain([Viewer::Gm, Viewer::Public]);
        self.views = viewers.map(|viewer| (viewer, OnceLock::new())).collect();
        self.round = Round::read(self.store(), self.stage())?.unwrap_or_else(|| Round {
            timetable: Timetable::open(self.now),
            ..Round::default()
        });
        self.keep_time();
        Ok(())
    }

    /// Captains go by name, so that no player learns another's address.
    pub(super) fn captained(&self, battle: &Battle) -> Battle {
        self.roster.command(battle, |player| player.name.clone())
    }

    pub(super) fn keep_time(&mut self) {
        let schedule = &self.settings.schedule;
        let paused = schedule.paused || self.round.played || self.is_over();
        self.round.timetable.revise(schedule, paused, self.now);
    }

    pub fn store(&self) -> &Store {
        &self.archive.store
    }

    /// Doubts about game.toml.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The latest stage that has been played.
    pub fn stage(&self) -> Stage {
        self.state.stage()
    }

    /// The stage that orders are now for.
    pub fn awaited(&self) -> Stage {
        self.stage().next(&self.book.options)
    }

    pub fn is_over(&self) -> bool {
        self.state.battle.outcome.is_some()
    }

    /// A side that is not on the table knows only what everyone does.
    pub(super) fn view(&self, viewer: &Viewer) -> &View {
        let Some(view) = self.views.get(viewer) else {
            return self.view(&Viewer::Public);
        };
        view.get_or_init(|| View::new(&self.battle, &[], &self.book, viewer.clone()))
    }

    pub(super) fn art(&self) -> Result<&Art> {
        if let Some(art) = self.art.get() {
            return Ok(art);
        }
        let art = self.archive.art(&self.settings)?;
        Ok(self.art.get_or_init(|| art))
    }

    pub(super) fn key(&self, player: &Player) -> String {
        self.keys.key(player, self.stage())
    }

    /// A time in the schedule's zone.
    pub fn spell(&self, time: Timestamp) -> String {
        timetable::spell(&self.settings.schedule, time)
    }

    pub(super) fn deadline_text(&self) -> Option<String> {
        self.round.timetable.deadline.map(|time| self.spell(time))
    }

    /// Whether the players can have had their reports. Without a server, the GM hands them out.
    pub(super) fn is_posted(&self) -> bool {
        self.round.timetable.posted || self.config.smtp.is_none()
    }

    /// The last moment for orders. Nobody is held to one before the reports have gone out.
    pub(super) fn cutoff(&self) -> Option<Timestamp> {
        let cutoff = self.round.timetable.cutoff(&self.settings.schedule);
        cutoff.filter(|_| self.is_posted())
    }

    pub(super) fn log(&mut self, kind: IncidentKind, text: String) {
        self.ledger.record(Incident {
            at: self.now,
            turn: self.awaited().turn,
            kind,
            text,
        });
    }

    /// Makes a change, together with all that was noted in the ledger and the round.
    pub(super) fn commit(&self, change: Change, label: &str) -> Result<()> {
        self.ledger.write(&change)?;
        self.round.write(&change, self.stage())?;
        Ok(change.commit(label)?)
    }

    pub(super) fn save(&self) -> Result<()> {
        self.commit(self.store().begin()?, "notes")
    }
}
