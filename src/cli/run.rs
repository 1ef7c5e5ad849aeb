//! `run`: everything that a game needs, once or in a loop.

use super::console::{self, say};
use super::{Error, Globals, Result, mailroom, status, turn};
use crate::formats::settings;
use crate::host::{Archive, Due, Game};
use crate::report::count;
use crate::store;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem run narrows
  ftpbem run games/* --every 5m
  */10 * * * * cd ~/thrust && ftpbem run --quiet games/*      (a line for crontab)")]
pub struct Args {
    /// The games' folders. Trouble with one does not stop the others
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// Keep going, with this pause between passes, such as 90s or 5m
    #[arg(long, value_name = "DURATION", value_parser = pause)]
    every: Option<Duration>,
    /// Take mail from a Maildir, an mbox or a folder of .eml files, not from a server
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// Say nothing of a game in which nothing happens
    #[arg(short, long)]
    quiet: bool,
}

fn pause(text: &str) -> std::result::Result<Duration, String> {
    let pause = settings::duration(text)?.unsigned_abs();
    if pause < Duration::from_secs(1) {
        return Err("expected at least a second".to_owned());
    }
    Ok(pause)
}

impl Args {
    pub fn run(mut self, globals: &Globals) -> Result<()> {
        // A mistake in config.toml ends even a loop, while the GM is there to see it.
        globals.environment()?;
        let mut listed = BTreeSet::new();
        self.games.retain(|folder| {
            let found = folder.canonicalize().unwrap_or_else(|_| folder.clone());
            !store::is_system_file(folder) && listed.insert(found)
        });
        loop {
            let copies = self.refuse_copies();
            let games = self.games.iter();
            let troubled =
                games.filter(|folder| copies.contains(folder) || !self.mind(folder, globals));
            let troubled = troubled.count();
            let Some(pause) = self.every else {
                return match troubled {
                    0 => Ok(()),
                    _ => Err(Error::Refused(format!(
                        "{} had trouble; the next run will try again",
                        count(troubled, "game")
                    ))),
                };
            };
            self.quiet = true;
            std::thread::sleep(pause);
        }
    }

    /// The folders that hold the same game as another. Each would answer its mail and play its turns.
    fn refuse_copies(&self) -> Vec<&PathBuf> {
        let mut by_game: BTreeMap<String, Vec<&PathBuf>> = BTreeMap::new();
        for folder in &self.games {
            if let Some(identity) = Archive::identity(folder) {
                by_game.entry(identity).or_default().push(folder);
            }
        }
        by_game.retain(|_, folders| folders.len() > 1);
        for folders in by_game.values() {
            let names: Vec<String> = folders.iter().map(|it| it.display().to_string()).collect();
            console::complain(Error::Refused(format!(
                "{} are copies of one game, so none of them was run\n    hint: run only the real \
                 one; `ftpbem trial` makes a copy that is safe to experiment on",
                names.join(" and ")
            )));
        }
        by_game.into_values().flatten().collect()
    }

    /// One pass over one game. False if anything went wrong.
    fn mind(&self, folder: &Path, globals: &Globals) -> bool {
        let mut pass = Pass {
            folder,
            named: self.games.len() == 1 && self.every.is_none(),
            eventful: false,
            sound: true,
        };
        let opened = globals.open(folder);
        let game = pass
            .attempt(opened.and_then(|game| game.check_players_before_running().map(|()| game)));
        let Some(mut game) = game else {
            return false;
        };
        let tended = pass.tend(&mut game, self.from.as_deref());
        if pass.attempt(tended).is_none() {
            // Receipts should go out even if the turn cannot be played.
            drop(game);
            match pass.attempt(globals.open(folder)) {
                Some(fresh) => game = fresh,
                None => return false,
            }
        }
        let sent = pass.send(&mut game, self.quiet);
        pass.attempt(sent);
        pass.sound
    }
}

struct Pass<'a> {
    folder: &'a Path,
    /// The reader knows which game the output is about.
    named: bool,
    eventful: bool,
    sound: bool,
}

impl Pass<'_> {
    fn speak_up(&mut self) {
        if !std::mem::replace(&mut self.named, true) {
            say!(
                "== {}, {}",
                self.folder.display(),
                jiff::Timestamp::now().strftime("%F %R UTC")
            );
        }
        self.eventful = true;
    }

    fn attempt<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let complain = |error| {
            self.speak_up();
            self.sound = false;
            console::complain(error);
        };
        outcome.map_err(complain).ok()
    }

    fn tend(&mut self, game: &mut Game, from: Option<&Path>) -> Result<()> {
        let mut fetched = match from.is_some() || game.has_mailbox() {
            true => game.fetch(from)?,
            false => game.fetch_strays()?,
        };
        if !fetched.news.is_empty() || !fetched.warnings.is_empty() {
            self.speak_up();
        }
        mailroom::print_news(&fetched);
        let failure = fetched.failure.take().map(Error::from);
        let is_complete = self.attempt(failure.map_or(Ok(()), Err)).is_some();
        let tended = game.tend(is_complete)?;
        if !tended.reminded.is_empty() {
            self.speak_up();
            say!("Reminded {}.", tended.reminded.join(", "));
        }
        if tended.announced {
            self.speak_up();
            say!("Told the GM that {} is ready.", game.awaited().title());
        }
        if let Some(turned) = &tended.turned {
            self.speak_up();
            turn::print_turned(game, turned)?;
        }
        Ok(())
    }

    fn send(&mut self, game: &mut Game, quiet: bool) -> Result<()> {
        let delivery = game.send()?;
        let waiting = game.store().outbox()?.len();
        if !quiet || (game.can_send() && delivery.sent + waiting + delivery.given_up.len() > 0) {
            self.speak_up();
        }
        self.attempt(mailroom::print_delivery(game, &delivery));
        if self.eventful && !game.can_send() && waiting > 0 {
            let why = if game.is_trial() {
                "As this is a trial"
            } else {
                "With no [smtp] to send through"
            };
            let outbox = game.store().path(store::OUTBOX);
            say!(
                "{why}, {} holds {}.",
                outbox.display(),
                count(waiting, "message")
            );
        }
        match game.due(true) {
            due @ Due::NoReport => return Err(Error::Refused(status::outlook(game, &due))),
            due if self.eventful => say!("{}", status::outlook(game, &due)),
            _ => {}
        }
        Ok(())
    }
}
