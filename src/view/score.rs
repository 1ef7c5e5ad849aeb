//! The running score, from what the viewer knows.

use super::View;
use crate::model::{Insight, Score, Status, UnitId};
use crate::rulebook::Fog;
use crate::rules::Tally;

impl View {
    /// Each side's points so far, highest first. Under fog, only the losses that the viewer knows of count.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The final score once there is one, which everyone is told.
    pub fn scores(&self) -> Vec<Score> {
        match self.outcome() {
            Some(outcome) => outcome.scores.clone(),
            None => self.tallies().iter().map(Tally::score).collect(),
        }
    }

    /// The ships that are out of the fight, but whose worth the viewer does not know.
    pub fn unscored_losses(&self) -> Vec<UnitId> {
        let is_lost = |status: Status| {
            status.is_gone() && !matches!(status, Status::Exited | Status::Spent | Status::Removed)
        };
        let ships = self
            .contacts()
            .filter(|unit| unit.ship().is_some() && unit.insight < Insight::Damage);
        ships
            .filter(|unit| is_lost(unit.status))
            .map(|unit| unit.id)
            .collect()
    }

    /// Whether fog may hide some of the losses that score.
    pub fn is_score_partial(&self) -> bool {
        self.options().fog == Fog::Sensors
            && self.viewer != super::Viewer::Gm
            && self.outcome().is_none()
    }
}
