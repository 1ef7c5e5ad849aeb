//! The factors table: one direct-fire weapon a row. Built-in rows are read like a game's own.

mod formula;
mod row;
mod span;
#[cfg(test)]
mod tests;

pub use formula::is_stat_name;

use super::{Line, Problems, Reading, Source};
use crate::model::{Factors, Options, Rulebook, Ruleset, Weapon, limits};
use row::Row;
use span::Span;
use std::collections::{BTreeMap, BTreeSet};

/// The weapons that a ruleset comes with.
pub fn built_in(ruleset: Ruleset) -> Factors {
    let text = match ruleset {
        Ruleset::Ft2 => include_str!("../../../assets/factors/ft2.txt"),
        Ruleset::Fb => include_str!("../../../assets/factors/fb.txt"),
    };
    let source = Source::new("the built-in table", text);
    let mut factors = Factors::default();
    extend(&mut factors, &source, &BTreeSet::new()).expect("the built-in tables are tested");
    factors
}

/// A ruleset with its usual options and no house rules.
pub fn usual_book(rules: Ruleset) -> Rulebook {
    let options = Options {
        rules,
        ..Options::default()
    };
    let factors = built_in(rules);
    Rulebook { options, factors }
}

/// The built-in rows with a game's own. `declared_stats` are those that its reports name.
pub fn read(
    source: &Source,
    ruleset: Ruleset,
    declared_stats: &BTreeSet<String>,
) -> Result<Reading<Factors>, Problems> {
    let mut factors = built_in(ruleset);
    let Reading { warnings, .. } = extend(&mut factors, source, declared_stats)?;
    Ok(Reading {
        value: factors,
        warnings,
    })
}

/// Adds a table's rows to `factors`, and gives those rows.
pub fn extend(
    factors: &mut Factors,
    source: &Source,
    declared_stats: &BTreeSet<String>,
) -> Result<Reading<Vec<Weapon>>, Problems> {
    let mut problems = Problems::default();
    let mut rows = Vec::new();
    for (count, line) in source.lines().filter(is_row).enumerate() {
        if count == limits::CLASSES {
            let limit = limits::CLASSES;
            problems.push(line.error(format!("the table is past the limit of {limit} rows")));
            return Err(problems);
        }
        rows.extend(Row::read(line, &mut problems));
    }
    let mut stats = declared_stats.clone();
    stats.extend(rows.iter().flat_map(|row| row.declared.iter().cloned()));
    let mut first_lines = BTreeMap::new();
    for row in &rows {
        row.check_stats(&stats, &mut problems);
        let key = (&row.weapon.category, row.weapon.index);
        if let Some(earlier) = first_lines.insert(key, row.line.number) {
            let message = format!("replaces line {earlier}, which has this category and index");
            problems.push(row.line.warning(message));
        }
        row.check_names(factors, &mut problems);
        factors.insert(row.weapon.clone());
    }
    problems.finish(rows.into_iter().map(|row| row.weapon).collect())
}

/// Whether the text looks like a factors table: some line has the shape of a row.
pub fn recognises(source: &Source) -> bool {
    source.lines().take(200).any(|line| {
        let [category, index] = first_words(&line);
        let has_fields = Span::of(line.text).fields().len() >= 4;
        let text = line.text.to_lowercase();
        is_heading(&line)
            || (category.starts_with(char::is_alphabetic)
                && !line.text.contains(':')
                && index.parse::<i64>().is_ok()
                && (has_fields || text.contains("d6") || text.contains("beam(")))
    })
}

fn is_row(line: &Line) -> bool {
    let text = line.text.trim_start_matches([' ', '\t', '"']);
    !(text.is_empty() || text.starts_with('#') || text.starts_with("```") || is_heading(line))
}

/// The names of the columns, which a spreadsheet saves without a `#`.
fn is_heading(line: &Line) -> bool {
    let [first, second] = first_words(line);
    first.eq_ignore_ascii_case("category") && second.eq_ignore_ascii_case("index")
}

fn first_words<'a>(line: &Line<'a>) -> [&'a str; 2] {
    let words = line.text.split([' ', '\t', '"', ',', ';', '#']);
    let mut words = words.filter(|word| !word.is_empty());
    [(); 2].map(|()| words.next().unwrap_or_default())
}
