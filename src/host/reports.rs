//! Each stage's maps and reports, for the turn's folder and for the players' mail.

use super::briefing::Plate;
use super::pending::Pending;
use super::post::Content;
use super::records::{Envelope, Issue};
use super::roster::Player;
use super::{Error, Game, Result, threads};
use crate::formats::ftmap::{self, Headings};
use crate::mail::Address;
use crate::model::{Battle, Event, Movement};
use crate::report::{self, notices};
use crate::store::{self, Change};
use crate::view::{View, Viewer};
use crate::{render, render::Art};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

/// Writes one file of a stage, given by its path within the stage's folder.
pub type Sink<'a> = &'a (dyn Fn(PathBuf, &[u8]) -> Result<()> + Sync);

/// A report that has its envelope, and is yet to be written.
pub struct Edition {
    player: Player,
    envelope: Envelope,
}

impl Game {
    /// Queues the current report again, for one player or for all, in place of unsent copies.
    /// Gives the players' names.
    pub fn resend(&mut self, name: Option<&str>) -> Result<Vec<String>> {
        let mut readers = self.readers();
        if let Some(name) = name {
            let found = self.roster.find(name);
            readers.retain(|(reader, _)| found.iter().any(|player| player.name == reader.name));
            match found[..] {
                [] => {
                    return Err(Error::unknown(
                        "player",
                        name,
                        self.roster.players.iter().map(|p| &*p.name),
                    ));
                }
                [one, other, ..] if !name.contains('@') => {
                    return Err(Error::Refused(format!(
                        "`{name}` could be {} or {}",
                        one.name, other.name
                    )));
                }
                _ if readers.is_empty() => {
                    return Err(Error::Refused(format!(
                        "{name} has no address in game.toml"
                    )));
                }
                _ => {}
            }
        }
        let names = readers
            .iter()
            .map(|(player, _)| player.name.clone())
            .collect();
        let mut change = self.store().begin()?;
        self.forget_leavers(&mut change);
        self.reissue(&mut change, readers)?;
        self.commit(change, "resend")?;
        Ok(names)
    }

    /// Tells the players of what has changed since their reports were written: a new player, key or
    /// command gets a fresh report, and a new deadline a fresh report or a notice.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        if self.round.played {
            return Ok(());
        }
        let deadline = self.deadline_text();
        let mut change = self.store().begin()?;
        let mut changed = self.forget_leavers(&mut change);
        let mut editions = Vec::new();
        for (player, to) in self.readers() {
            let command = self.command_digest(&player);
            let issue = self.round.reports.get_mut(&player.name);
            match issue.filter(|issue| issue.command == command) {
                None => editions.push(self.fresh_edition(&mut change, player, &to)),
                Some(issue) if issue.deadline == deadline => continue,
                Some(issue) => {
                    issue.deadline.clone_from(&deadline);
                    let envelope = issue.envelope.clone();
                    if self.store().is_unsent(&envelope.file) {
                        editions.push(Edition { player, envelope });
                    } else {
                        let notice = notices::new_deadline(
                            deadline.as_deref(),
                            self.settings.schedule.paused,
                        );
                        let file = self.tell(&change, &player, &notice)?;
                        self.round.mail.extend(file);
                    }
                }
            }
            changed = true;
        }
        if changed {
            self.rewrite(&change, &editions)?;
            self.commit(change, "reports")?;
        }
        Ok(())
    }

    pub(super) fn reissue(
        &mut self,
        change: &mut Change,
        readers: Vec<(Player, Address)>,
    ) -> Result<()> {
        let editions = self.fresh_editions(change, readers);
        self.rewrite(change, &editions)
    }

    /// Writes the present stage's maps and reports, and queues everyone's mail. Gives how many.
    pub(super) fn publish(&mut self, change: &mut Change, events: &[Event]) -> Result<usize> {
        let editions = self.fresh_editions(change, self.readers());
        let (folder, change) = (self.stage().folder(), &*change);
        let sink = |file: PathBuf, bytes: &[u8]| Ok(change.write(folder.join(file), bytes)?);
        let pending = self.pending()?;
        self.for_each_view(
            &self.battle,
            events,
            Some(&sink),
            |_| true,
            |art, view, map| self.mail_view(change, &editions, &pending, art, view, map),
        )?;
        Ok(editions.len())
    }

    /// Writes a stage's maps and reports, and mails nothing.
    pub(super) fn depict(&self, battle: &Battle, events: &[Event], sink: Sink) -> Result<()> {
        self.for_each_view(battle, events, Some(sink), |_| true, |_, _, _| Ok(()))
    }

    fn rewrite(&self, change: &Change, editions: &[Edition]) -> Result<()> {
        if editions.is_empty() {
            return Ok(());
        }
        let (events, pending) = (self.archive.news(&self.state)?, self.pending()?);
        let has_readers = |viewer: &Viewer| {
            editions
                .iter()
                .any(|edition| edition.player.viewer() == *viewer)
        };
        self.for_each_view(
            &self.battle,
            &events,
            None,
            has_readers,
            |art, view, map| self.mail_view(change, editions, &pending, art, view, map),
        )
    }

    /// Makes each wanted view and draws its map, once and on threads.
    fn for_each_view(
        &self,
        battle: &Battle,
        events: &[Event],
        sink: Option<Sink>,
        wanted: impl Fn(&Viewer) -> bool,
        then: impl Fn(&Art, &View, &[u8]) -> Result<()> + Sync,
    ) -> Result<()> {
        let sides = battle.sides.iter().cloned().map(Viewer::Side);
        let mut viewers: Vec<(Viewer, String)> =
            sides.zip(store::side_folders(&battle.sides)).collect();
        if self
            .roster
            .players
            .iter()
            .any(|player| player.side.is_none())
        {
            viewers.push((Viewer::Public, "public".to_owned()));
        }
        viewers.push((Viewer::Gm, "gm".to_owned()));
        viewers.retain(|(viewer, _)| wanted(viewer));
        let art = self.art()?;
        threads::each(&viewers, |(viewer, folder)| {
            let view = View::new(battle, events, &self.book, viewer.clone());
            let map = render::map(art, &view);
            if let Some(sink) = sink {
                let folder = Path::new(folder);
                sink(folder.join("map.png"), &map)?;
                sink(folder.join("map.ft"), map_data(art, &view).as_bytes())?;
                sink(folder.join("report.txt"), report::gazette(&view).as_bytes())?;
            }
            then(art, &view, &map)
        })
    }

    fn mail_view(
        &self,
        change: &Change,
        editions: &[Edition],
        pending: &Pending,
        art: &Art,
        view: &View,
        map: &[u8],
    ) -> Result<()> {
        let editions: Vec<&Edition> = editions
            .iter()
            .filter(|edition| edition.player.viewer() == *view.viewer())
            .collect();
        if editions.is_empty() {
            return Ok(());
        }
        let close_up = render::close_up(art, view);
        let plate = |file, caption, png| Plate { file, caption, png };
        let mut plates = vec![plate("map.png", "The map", map)];
        plates.extend(
            close_up
                .as_deref()
                .map(|png| plate("close-up.png", "A close-up", png)),
        );
        threads::each(&editions, |Edition { player, envelope }| {
            let notes = self.report_notes(player, pending);
            let letter = self.brief(Some(player), &pending.orders, &plates, &notes, |briefing| {
                report::turn_report(view, briefing)
            });
            let topic = notices::report_topic(view, self.round.correction);
            let subject = self.subject(Some(player), &topic);
            self.queue(
                change,
                envelope,
                Content::letter(&subject, &letter, &plates),
            )
        })
    }

    fn report_notes(&self, player: &Player, pending: &Pending) -> Vec<String> {
        let mut notes = Vec::new();
        if self.round.piloted.contains(&player.name) {
            notes.push(notices::PILOTED.to_owned());
        } else if self.round.missed.contains_key(&player.name) && self.stage().whole {
            notes.push(notices::MISSED.to_owned());
        }
        if self.round.played {
            notes.push(notices::ORDERS_STAND.to_owned());
        } else if let Some(stance) = pending.stance(player).filter(|_| self.round.correction) {
            notes.push(notices::checked_again(&stance.refused));
        }
        notes
    }

    /// Everyone who has an address, with the one that their reports go to.
    fn readers(&self) -> Vec<(Player, Address)> {
        let players = self.roster.players.iter();
        players
            .filter_map(|player| Some((player.clone(), player.addresses.first()?.clone())))
            .collect()
    }

    fn fresh_editions(
        &mut self,
        change: &mut Change,
        readers: Vec<(Player, Address)>,
    ) -> Vec<Edition> {
        let edition = |(player, to)| self.fresh_edition(change, player, &to);
        readers.into_iter().map(edition).collect()
    }

    fn fresh_edition(&mut self, change: &mut Change, player: Player, to: &Address) -> Edition {
        let envelope = self.envelope("report", &player.name, to);
        let issue = Issue {
            envelope: envelope.clone(),
            command: self.command_digest(&player),
            deadline: self.deadline_text(),
        };
        if let Some(old) = self.round.reports.insert(player.name.clone(), issue) {
            self.withdraw(change, &old.envelope.file);
        }
        self.round.mail.push(envelope.file.clone());
        Edition { player, envelope }
    }

    /// Withdraws the unsent reports of those who are no longer in game.toml. True if there are any.
    fn forget_leavers(&mut self, change: &mut Change) -> bool {
        let readers = self.readers();
        let has_left =
            |name: &String, _: &mut Issue| !readers.iter().any(|(player, _)| player.name == *name);
        let leavers: Vec<_> = self.round.reports.extract_if(.., has_left).collect();
        for (_, issue) in &leavers {
            self.withdraw(change, &issue.envelope.file);
        }
        !leavers.is_empty()
    }

    fn command_digest(&self, player: &Player) -> String {
        let mut hash =
            Sha256::new_with_prefix(format!("{} {}", self.settings.name, self.key(player)));
        for ship in &player.ships {
            hash.update(ship.0.to_be_bytes());
        }
        hex::encode(&hash.finalize()[..8])
    }
}

fn map_data(art: &Art, view: &View) -> String {
    let headings = match view.options().movement {
        Movement::Cinematic => Headings::Clock,
        Movement::Vector => Headings::Degrees,
    };
    let map = report::map_file(view, art.header(), |unit| {
        render::sprite_class(art, view, &unit)
    });
    ftmap::write(&map, headings)
}
