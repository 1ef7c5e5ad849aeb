//! The damage track.

use super::{Ruleset, Size};
use serde::{Deserialize, Serialize};

/// Keeps the track of an absurdly large ship short enough to print.
const MOST_ROWS: u32 = 100;

/// Rows of hull boxes, which damage fills in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hull {
    /// The boxes in each row of the undamaged ship.
    pub rows: Vec<u32>,
    pub damage: u32,
}

impl Hull {
    /// Shares `boxes` among `rows`. Spare boxes go to the last rows in ft2, and the first in fb.
    pub fn new(boxes: u32, rows: u32, ruleset: Ruleset) -> Self {
        let rows = rows.max(1);
        let spare = boxes % rows;
        let longer = |row: u32| match ruleset {
            Ruleset::Ft2 => row >= rows - spare,
            Ruleset::Fb => row < spare,
        };
        let row = |row| boxes / rows + u32::from(longer(row));
        Self {
            rows: (0..rows).map(row).collect(),
            damage: 0,
        }
    }

    /// How many rows a ship of this mass has.
    pub fn rows_for(mass: u32, ruleset: Ruleset) -> u32 {
        match (ruleset, Size::of_mass(mass, ruleset)) {
            (Ruleset::Fb, _) => 4,
            (_, Size::Escort) => 2,
            (_, Size::Cruiser) => 3,
            _ => (4 + mass.saturating_sub(100).div_ceil(50)).min(MOST_ROWS),
        }
    }

    /// The hull that ft2 gives a ship of this mass.
    pub fn ft2(mass: u32, merchant: bool) -> Self {
        let boxes = mass.div_ceil(if merchant { 4 } else { 2 });
        Self::new(boxes, Self::rows_for(mass, Ruleset::Ft2), Ruleset::Ft2)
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

/// One row of boxes that is lost before the hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Armour {
    pub max: u32,
    pub left: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ft2_puts_spare_boxes_last() {
        let mut hull = Hull::ft2(90, false);
        assert_eq!(hull.rows, [11, 11, 11, 12]);
        hull.damage = 39;
        assert_eq!(hull.rows_left(), [0, 0, 0, 6]);
        assert_eq!((hull.left(), hull.rows_lost()), (6, 3));
        assert_eq!(Hull::ft2(101, false).rows.len(), 5);
    }

    #[test]
    fn fb_puts_spare_boxes_first() {
        assert_eq!(Hull::new(27, 4, Ruleset::Fb).rows, [7, 7, 7, 6]);
        assert_eq!(Hull::new(2, 4, Ruleset::Fb).rows, [1, 1, 0, 0]);
    }
}
