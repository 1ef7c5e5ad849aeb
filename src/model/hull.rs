//! The damage track.

use serde::{Deserialize, Serialize};

/// Which rows are the longer ones, when the boxes do not divide evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpareBoxes {
    First,
    Last,
}

/// Rows of hull boxes, which damage fills in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hull {
    /// The boxes in each row of the undamaged ship.
    pub rows: Vec<u32>,
    pub damage: u32,
}

impl Hull {
    /// Shares `boxes` among `rows`.
    pub fn new(boxes: u32, rows: u32, spare_boxes: SpareBoxes) -> Self {
        let rows = rows.max(1);
        let spare = boxes % rows;
        let longer = |row: u32| match spare_boxes {
            SpareBoxes::Last => row >= rows - spare,
            SpareBoxes::First => row < spare,
        };
        let row = |row| boxes / rows + u32::from(longer(row));
        Self {
            rows: (0..rows).map(row).collect(),
            damage: 0,
        }
    }

    pub fn max(&self) -> u32 {
        self.rows.iter().copied().fold(0, u32::saturating_add)
    }

    pub fn left(&self) -> u32 {
        self.max().saturating_sub(self.damage)
    }

    /// The boxes left in each row.
    pub fn rows_left(&self) -> Vec<u32> {
        let mut damage = self.damage;
        let left = |&boxes: &u32| {
            let lost = damage.min(boxes);
            damage -= lost;
            boxes - lost
        };
        self.rows.iter().map(left).collect()
    }

    /// How many rows are crossed off whole.
    pub fn rows_lost(&self) -> u32 {
        let rows = self.rows.iter().zip(self.rows_left());
        rows.filter(|&(&boxes, left)| boxes > 0 && left == 0)
            .count() as u32
    }
}
