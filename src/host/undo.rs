//! Taking a turn back.

use super::records::Round;
use super::{Error, Game, Result};
use crate::store::{self, Stage};
use std::path::PathBuf;

const LABEL: &str = "undo";

#[derive(Debug)]
pub struct Undone {
    pub stage: Stage,
    /// Where its folder went.
    pub kept: PathBuf,
    /// How many of its messages had not yet been sent.
    pub withdrawn: usize,
}

impl Game {
    /// Whether opening the game finished an `undo` that had been stopped.
    pub fn finished_an_undo(&self) -> bool {
        self.store().finished() == Some(LABEL)
    }

    /// Takes back what the last `turn` played. Nothing is deleted, and all orders are kept.
    pub fn undo(&mut self) -> Result<Undone> {
        let stage = self.stage();
        let mut stages = self.store().stages()?;
        let count = if self.state.at_once { 2 } else { 1 };
        let undone = stages.split_off(stages.len().saturating_sub(count));
        let Some(&before) = stages.last() else {
            return Err(Error::Refused(
                "no turn has been played, so there is none to take back".into(),
            ));
        };
        let earlier = self.store().state(before)?;
        let mut change = self.store().begin()?;
        for &half in &undone {
            change.relocate(half.folder(), self.shelf(half));
        }
        let kept = self.store().path(self.shelf(stage));
        let round = std::mem::take(&mut self.round);
        let files = round.mail.iter();
        let withdrawn = files
            .filter(|file| self.withdraw(&mut change, file))
            .count();
        let orders_only = Round {
            filings: round.filings,
            played: round.played,
            relayed: round.relayed,
            ..Round::default()
        };
        orders_only.write(&change, stage)?;
        self.ledger.undone.insert(stage);
        self.move_to(earlier)?;
        self.round.played = true;
        self.keep_time();
        self.commit(change, LABEL)?;
        Ok(Undone {
            stage,
            kept,
            withdrawn,
        })
    }

    /// A free place for a stage that is taken back, however often that has happened.
    fn shelf(&self, stage: Stage) -> PathBuf {
        let mut places =
            (1..).map(|count| PathBuf::from(store::UNDONE).join(format!("{stage}.{count}")));
        places
            .find(|place| !self.store().has(place))
            .unwrap_or_default()
    }
}
