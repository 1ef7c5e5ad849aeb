//! A table's average damage by range, for balancing a house rule.

use crate::cli::console::widest;
use crate::model::words::count;
use crate::rulebook::{CatalogueEntry, Role, Rulebook};
use crate::rules::{average_damage, is_defence_against};
use serde_json::{Value, json};

const RANGES: [u32; 10] = [3, 6, 9, 12, 18, 24, 30, 36, 48, 60];

/// Each row with its average at each of [`RANGES`].
pub struct Averages<'a>(Vec<(&'a CatalogueEntry, [Option<f64>; RANGES.len()])>);

impl<'a> Averages<'a> {
    pub fn of(rows: &'a [CatalogueEntry], book: &Rulebook) -> Self {
        let averages = |row| RANGES.map(|range| average_damage(row, range.into(), None, book));
        let guns = rows.iter().filter(|row| row.role == Role::Gun);
        Self(guns.map(|row| (row, averages(row))).collect())
    }

    pub fn lines(&self) -> Vec<String> {
        // A name longer than this pushes its own figures along, and leaves the other rows alone.
        const WIDEST: usize = 40;
        if self.0.is_empty() {
            return Vec::new();
        }
        let width = widest(self.0.iter().map(|(row, _)| &row.name)).clamp("Range".len(), WIDEST);
        let line = |name: &str, cells: [String; RANGES.len()]| {
            let cells = cells.map(|cell| format!(" {cell:>6}")).concat();
            format!("  {name:width$}{cells}")
        };
        let mut lines = vec![
            "  Average damage to an unscreened ship of mass 40, misses included:".to_owned(),
            line("Range", RANGES.map(|range| range.to_string())),
        ];
        for (row, averages) in &self.0 {
            let cell = |mean: Option<f64>| mean.map_or("-".to_owned(), |mean| format!("{mean:.2}"));
            lines.push(line(&row.name, averages.map(cell)));
        }
        lines.push("  A dash is out of range, or a shot that the GM settles.".to_owned());
        lines
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.0.iter().map(|(row, averages)| {
            let at = |(range, mean): (&u32, &Option<f64>)| {
                let mean = mean.map(|mean| (mean * 1000.0).round() / 1000.0);
                (range.to_string(), json!(mean))
            };
            json!({
                "name": row.name,
                "category": row.category,
                "index": row.index,
                "aliases": row.aliases,
                "average_damage": RANGES.iter().zip(averages).map(at).collect::<Value>(),
            })
        })
    }
}

/// `2 weapons and 1 defence`.
pub fn contents(rows: &[CatalogueEntry]) -> String {
    let of_role = |role| rows.iter().filter(|row| row.role == role).count();
    let (guns, defences) = (of_role(Role::Gun), of_role(Role::Defence));
    let others = [
        (defences, "defence"),
        (rows.len() - guns - defences, "other row"),
    ];
    let others = others.into_iter().filter(|&(number, _)| number > 0);
    let kinds = [(guns, "weapon")].into_iter().chain(others);
    let counts: Vec<String> = kinds.map(|(number, kind)| count(number, kind)).collect();
    crate::report::listed(&counts)
}

/// What each defence does to the first gun of each category that it works against.
pub fn defences(rows: &[CatalogueEntry], book: &Rulebook) -> Vec<String> {
    const RANGE: f64 = 6.0;
    const MOST_SHOWN: usize = 20;
    let mut lines = Vec::new();
    let defences = rows.iter().filter(|row| row.role == Role::Defence);
    for defence in defences.take(MOST_SHOWN) {
        let name = &defence.name;
        lines.push(format!(
            "  {name} changes the average damage at range {RANGE}:"
        ));
        let guns = book.catalogue.entries().iter();
        let mut guns: Vec<_> = guns
            .filter(|gun| gun.role == Role::Gun && is_defence_against(defence, gun))
            .collect();
        guns.dedup_by_key(|gun| &gun.category);
        for gun in guns.into_iter().take(MOST_SHOWN) {
            let mean = |defence| average_damage(gun, RANGE, defence, book);
            if let (Some(before), Some(after)) = (mean(None), mean(Some(defence))) {
                lines.push(format!("    {}: from {before:.2} to {after:.2}", gun.name));
            }
        }
    }
    lines
}
