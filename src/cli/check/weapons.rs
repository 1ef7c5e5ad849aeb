//! A table's average damage by range, for balancing a house rule.

use crate::model::{Options, Weapon};
use crate::rules::average_damage;
use serde_json::{Value, json};

const RANGES: [u32; 10] = [3, 6, 9, 12, 18, 24, 30, 36, 48, 60];

/// Each row with its average at each of [`RANGES`].
pub struct Averages<'a>(Vec<(&'a Weapon, [Option<f64>; RANGES.len()])>);

impl<'a> Averages<'a> {
    pub fn of(rows: &'a [Weapon], options: &Options) -> Self {
        let averages = |row| RANGES.map(|range| average_damage(row, range.into(), 0, options));
        Self(rows.iter().map(|row| (row, averages(row))).collect())
    }

    pub fn lines(&self) -> Vec<String> {
        // A name longer than this pushes its own figures along, and leaves the other rows alone.
        const WIDEST: usize = 40;
        let names = self.0.iter().map(|(row, _)| row.name.chars().count());
        let width = names.max().unwrap_or(0).clamp("Range".len(), WIDEST);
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
