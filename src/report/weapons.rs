//! Each kind of weapon that the reader has or is known to face: its reach, and its mean damage.

use super::letter::{Block, Cell};
use super::phrases::tenths;
use crate::model::SystemKind;
use crate::rulebook::{Band, Bands, CatalogueEntry};
use crate::rules;
use crate::view::{Contact, View};

const KEY: &str = "This is the mean damage of one shot at an unscreened ship, within each range.";
const MOST_KINDS: usize = 30;

/// The reader's own come first.
pub(super) fn tables(view: &View, ships: &[Contact]) -> Vec<Block> {
    let in_play = ships
        .iter()
        .copied()
        .chain(view.contacts())
        .filter(|unit| !unit.status.is_gone());
    let mut kinds: Vec<(&str, &CatalogueEntry)> = Vec::new();
    for ship in in_play.filter_map(|unit| unit.unit.ship()) {
        for (at, entry) in rules::armament(ship, &view.rulebook().catalogue) {
            let system = &ship.systems[at];
            let is_gun = system.kind == SystemKind::Other && system.ready();
            if is_gun
                && kinds.len() < MOST_KINDS
                && !kinds.iter().any(|known| std::ptr::eq(known.1, entry))
            {
                kinds.push((
                    if entry.mode.is_some() {
                        &entry.name
                    } else {
                        &system.name
                    },
                    entry,
                ));
            }
        }
    }
    if kinds.is_empty() {
        return Vec::new();
    }
    let rows: Vec<(&str, String)> = kinds
        .iter()
        .map(|&(name, entry)| {
            (
                name,
                by_range(&rules::usual_bands(
                    entry,
                    &Default::default(),
                    view.rulebook(),
                )),
            )
        })
        .collect();
    let lines = rows.iter().map(|(name, bands)| format!("{name}: {bands}"));
    let cells = rows
        .iter()
        .map(|(name, bands)| vec![Cell::strong(name), Cell::plain(bands.clone())]);
    vec![
        Block::Bullets(lines.collect()).text_only(),
        Block::Table(&[], cells.collect()),
        Block::paragraph(KEY),
    ]
}

/// `2.0 within 12, 1.3 within 24, 0.7 within 36`.
fn by_range(bands: &Bands) -> String {
    const MOST_BANDS: usize = 8;
    let mean = |band: &Band| {
        band.mean
            .filter(|&mean| mean != 0.0)
            .map(|mean| format!("{mean:.1}"))
    };
    if !bands.0.iter().any(|band| mean(band).is_some()) {
        return format!("reach {}, with no plain damage", tenths(bands.reach()));
    }
    let distinct: Vec<&Band> = bands
        .0
        .chunk_by(|a, b| mean(a) == mean(b))
        .filter_map(<[Band]>::last)
        .collect();
    // A weapon that weakens by the MU is given at some ranges only.
    let shown = distinct
        .iter()
        .rev()
        .step_by(distinct.len().div_ceil(MOST_BANDS))
        .rev();
    let parts = shown.map(|band| {
        format!(
            "{} within {}",
            mean(band).unwrap_or("none".to_owned()),
            tenths(band.to)
        )
    });
    parts.collect::<Vec<_>>().join(", ")
}
