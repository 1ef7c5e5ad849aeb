//! What a mail must say that a view does not hold.

use super::Game;
use super::roster::{Player, takes_a_captain};
use crate::mail::Picture;
use crate::model::{Orders, UnitId};
use crate::render::{self, Art, Move};
use crate::report::{self, Briefing, Figure};
use crate::store::Stage;
use crate::view::View;
use std::collections::BTreeSet;

/// A map that is shown in a mail.
pub struct Plate<'a> {
    pub file: &'static str,
    pub caption: &'static str,
    pub png: &'a [u8],
}

impl Plate<'_> {
    pub fn picture(&self) -> Picture<'_> {
        Picture {
            content_id: self.file,
            file_name: self.file,
            png: self.png,
        }
    }
}

impl Game {
    /// Lends `write` the briefing for a player, or with none, for the GM.
    pub(super) fn brief<T>(
        &self,
        player: Option<&Player>,
        pending: &Orders,
        plates: &[Plate],
        notes: &[String],
        write: impl FnOnce(&Briefing) -> T,
    ) -> T {
        let figure = |plate: &Plate| Figure {
            id: plate.file,
            caption: plate.caption,
        };
        let playing = player.filter(|player| player.side.is_some());
        let shows_hash = self.stage() == Stage::START || self.is_over();
        let host = self.config.host.address.as_ref();
        write(&Briefing {
            game: &self.settings.name,
            player: player.map_or("GM", |player| &player.name),
            ships: &player.map_or_else(|| self.every_ship(), |player| player.ships.clone()),
            key: playing.map(|player| self.key(player)).as_deref(),
            deadline: self.deadline_text().as_deref(),
            reply_to: host.map(|host| host.address.as_str()),
            subject: &self.subject(player, "orders"),
            figures: &plates.iter().map(figure).collect::<Vec<_>>(),
            pending,
            correction: self.round.correction,
            seed_hash: shows_hash.then_some(&self.state.seed_hash),
            seed: self.is_over().then(|| self.seed.to_string()).as_deref(),
            notes,
        })
    }

    /// The ships that the GM's receipt and form are about.
    pub(super) fn every_ship(&self) -> BTreeSet<UnitId> {
        let ships = self
            .battle
            .units
            .iter()
            .filter(|unit| takes_a_captain(unit));
        ships.map(|ship| ship.id).collect()
    }

    pub(super) fn form(&self, player: &Player, pending: &Orders) -> String {
        let view = self.view(&player.viewer());
        self.brief(Some(player), pending, &[], &[], |briefing| {
            report::form(view, briefing)
        })
    }
}

/// A map of where the orders so far would take these ships, if any of them has a plot.
pub fn preview(
    art: &Art,
    view: &View,
    orders: &Orders,
    ships: &BTreeSet<UnitId>,
) -> Option<Vec<u8>> {
    let forecasts = view.forecast(orders, ships);
    forecasts
        .iter()
        .find_map(|it| orders.plot(it.unit).or(it.steered.as_ref()))?;
    let forecasts = forecasts.into_iter();
    let flights = forecasts.filter_map(|forecast| Some((forecast.unit, forecast.flight?)));
    let moves = flights.map(|(unit, flight)| Move {
        unit,
        path: flight.trail,
        facing: flight.end.facing,
    });
    Some(render::preview(
        art,
        &view.after_decrees(&orders.decrees),
        &moves.collect::<Vec<_>>(),
    ))
}
