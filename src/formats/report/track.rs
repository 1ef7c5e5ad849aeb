//! The `Damage Points` and `Armour` lines.

use super::values::{expected, is_none, whole};
use crate::model::limits::ARMOUR_LAYERS;
use crate::model::{Armour, Boxes, Hull, Layer, SpareBoxes};
use crate::rulebook::Edition;

/// A damage track as written. Its rows may have to wait for the ship's mass.
#[derive(Clone, Debug)]
pub struct DamageTrack {
    max: u32,
    left: u32,
    /// What is left of each row, or the full rows, or nothing.
    rows: Vec<u32>,
}

impl DamageTrack {
    pub fn read(text: &str) -> Result<Self, String> {
        let (totals, rows) = text.split_once(':').unwrap_or((text, ""));
        let (max, left) = boxes(totals, "a track such as `[12] 7: 0/3/4`")?;
        let rows = rows.split(['/', ' ', '\t']).filter(|row| !row.is_empty());
        let rows = rows.map(whole).collect::<Result<Vec<_>, _>>()?;
        let sum: u64 = rows.iter().copied().map(u64::from).sum();
        if !rows.is_empty() && sum != u64::from(max) && sum != u64::from(left) {
            return Err(format!(
                "the rows add up to {sum}, which is neither the {max} boxes of the full hull \
                 nor the {left} left"
            ));
        }
        Ok(Self { max, left, rows })
    }

    /// The hull, and whether the lengths of its damaged rows had to be guessed.
    pub fn hull(&self, mass: Option<u32>, edition: &Edition) -> (Hull, bool) {
        let damaged = |rows| Hull {
            rows,
            damage: self.max - self.left,
        };
        let regular = |rows, spare_boxes| damaged(Hull::new(self.max, rows, spare_boxes).rows);
        if self.rows.is_empty() {
            let rows = (edition.hull_rows)(mass.unwrap_or(self.max * 2));
            return (regular(rows, edition.spare_boxes), false);
        }
        if self.rows.iter().sum::<u32>() == self.max {
            return (damaged(self.rows.clone()), false);
        }
        let ways = [edition.spare_boxes, SpareBoxes::Last, SpareBoxes::First];
        let mut hulls = ways
            .into_iter()
            .map(|spare| regular(self.rows.len() as u32, spare));
        match hulls.find(|hull| hull.rows_left() == self.rows) {
            Some(hull) => (hull, false),
            None => (damaged(self.evened(edition)), true),
        }
    }

    /// Full rows for an irregular track: the lost boxes go back as evenly as they can.
    fn evened(&self, edition: &Edition) -> Vec<u32> {
        let gone = self.rows.iter().position(|&left| left > 0).unwrap_or(0);
        let boxes = self.max - self.left + self.rows[gone];
        let open_row = self.rows[gone].max(boxes / (gone as u32 + 1));
        let mut rows = Hull::new(boxes - open_row, gone as u32, edition.spare_boxes).rows;
        rows.truncate(gone);
        rows.push(open_row);
        rows.extend(&self.rows[gone + 1..]);
        rows
    }
}

/// Gives what is left of each row, or the full rows where that alone would not read back.
pub fn write(hull: &Hull, edition: &Edition) -> String {
    let mut track = DamageTrack {
        max: hull.max(),
        left: hull.left(),
        rows: hull.rows_left(),
    };
    let (read_back, guessed) = track.hull(None, edition);
    if guessed || read_back.rows != hull.rows {
        track.rows.clone_from(&hull.rows);
    }
    let rows: Vec<String> = track.rows.iter().map(u32::to_string).collect();
    format!("[{}] {}: {}", track.max, track.left, rows.join("/"))
}

/// Layers from the outside in, such as `[4] 2 | 3 + 2 regenerating`.
pub fn armour(text: &str) -> Result<Armour, String> {
    if is_none(text) {
        return Ok(Armour::default());
    }
    let layer = |text: &str| {
        let mut layer = Layer::default();
        for part in text.to_lowercase().split(" + ") {
            let (part, sort) = match part.split_once("regen") {
                Some((part, _)) => (part, &mut layer.regenerating),
                None => (part, &mut layer.plain),
            };
            let (max, left) = boxes(part, "boxes such as `5`, or `[5] 3` with 3 left")?;
            *sort = Boxes {
                max: sort.max.saturating_add(max),
                left: sort.left.saturating_add(left),
            };
        }
        Ok(layer)
    };
    let layers: Vec<Layer> = text.split('|').map(layer).collect::<Result<_, String>>()?;
    if layers.len() > ARMOUR_LAYERS {
        return Err(format!("this is past the limit of {ARMOUR_LAYERS} layers"));
    }
    Ok(Armour::of(layers))
}

pub fn write_armour(armour: &Armour) -> String {
    let layer = |layer: &Layer| {
        let sorts = [(layer.plain, ""), (layer.regenerating, " regenerating")].into_iter();
        let sorts = sorts.filter(|(boxes, _)| boxes.max > 0);
        let sorts: Vec<String> = sorts
            .map(|(Boxes { max, left }, word)| format!("[{max}] {left}{word}"))
            .collect();
        sorts.join(" + ")
    };
    let layers: Vec<String> = armour.layers.iter().map(layer).collect();
    layers.join(" | ")
}

/// The full number and the number left, from `[12] 7`, `(12) 7`, `7/12`, `7 of 12` or `12`.
fn boxes(text: &str, shape: &str) -> Result<(u32, u32), String> {
    let lower = text.trim().to_lowercase();
    let bracketed = lower.strip_prefix(['[', '(']);
    let bracketed = bracketed.and_then(|rest| rest.split_once([']', ')']));
    let fraction = lower.split_once('/').or(lower.split_once(" of "));
    let (max, left) = match (bracketed, fraction) {
        (Some((max, "")), _) => (max, max),
        (Some((max, left)), _) | (_, Some((left, max))) => (max, left),
        _ => (lower.as_str(), lower.as_str()),
    };
    let count = |part: &str| match crate::formats::number(part) {
        Some(_) => whole(part.trim()),
        None => Err(expected(shape, text.trim())),
    };
    let (max, left) = (count(max)?, count(left)?);
    if left > max {
        return Err(format!("{left} boxes cannot be left of {max}"));
    }
    Ok((max, left))
}
