//! The catalogue and a game's factors.txt, which are tables of the same form.

mod formula;
mod keywords;
mod row;
mod span;
#[cfg(test)]
mod tests;

pub use formula::is_stat_name;

use super::{Diagnostics, Line, Reading, Source};
use crate::model::limits;
use crate::rulebook::{Catalogue, CatalogueEntry, Edition, Options, Rulebook};
use row::Row;
use span::Span;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

/// An edition's catalogue, with no house rules.
pub fn book(options: Options) -> Rulebook {
    // A catalogue is slow to read, and depends only on the edition.
    static BOOKS: Mutex<BTreeMap<&str, Rulebook>> = Mutex::new(BTreeMap::new());
    let mut books = BOOKS.lock().unwrap_or_else(PoisonError::into_inner);
    let book = books.entry(options.edition.name).or_insert_with(|| {
        let mut book = Rulebook::empty(options);
        extend(&mut book, &built_in(options.edition), &BTreeSet::new())
            .expect("the built-in catalogues are tested");
        book
    });
    Rulebook {
        options,
        ..book.clone()
    }
}

fn built_in(edition: &Edition) -> Source {
    Source::new("the built-in catalogue", &edition.catalogue.join("\n"))
}

/// An edition with its usual options.
pub fn usual_book(edition: &'static Edition) -> Rulebook {
    book(Options {
        edition,
        ..Options::default()
    })
}

/// An edition's catalogue with a game's house rules. `declared_stats` are those that its reports name.
pub fn read(
    options: Options,
    house_rules: Option<&Source>,
    declared_stats: &BTreeSet<String>,
) -> Result<Reading<Rulebook>, Diagnostics> {
    let mut value = book(options);
    let added = house_rules.map(|rules| extend(&mut value, rules, declared_stats));
    let warnings = added.transpose()?.map_or(Vec::new(), |it| it.warnings);
    Ok(Reading { value, warnings })
}

/// Adds a table's rows to the catalogue, and gives their entries.
pub fn extend(
    book: &mut Rulebook,
    source: &Source,
    declared_stats: &BTreeSet<String>,
) -> Result<Reading<Vec<CatalogueEntry>>, Diagnostics> {
    // The means that were worked out for the old entries no longer hold.
    book.bands = Default::default();
    let catalogue: &mut Catalogue = Arc::make_mut(&mut book.catalogue);
    let mut problems = Diagnostics::default();
    let mut rows: Vec<Row> = Vec::new();
    let mut first_lines = BTreeMap::new();
    let mut count = 0;
    for line in source.lines() {
        // An edition's catalogue is several tables, and a later one may mean to replace a row.
        if is_heading(&line) {
            first_lines.clear();
        }
        if !is_row(&line) {
            continue;
        }
        count += 1;
        for row in Row::read(line, catalogue, &mut problems) {
            let entry = &row.entry;
            let key = (entry.role.group(), entry.category.clone(), entry.index);
            if let Some(earlier) = first_lines
                .insert(key, line.number)
                .filter(|_| !row.is_amendment)
            {
                let message = format!("replaces line {earlier}, which has this category and index");
                problems.push(line.warning(message));
            }
            row.check_names(catalogue, &mut problems);
            catalogue.insert(entry.clone());
            rows.push(row);
        }
        if rows.len().max(count) > limits::CLASSES {
            let limit = limits::CLASSES;
            problems.push(line.error(format!("the table is past the limit of {limit} rows")));
            return Err(problems);
        }
    }
    let mut stats = declared_stats.clone();
    stats.extend(rows.iter().flat_map(|row| row.declared.iter().cloned()));
    for same_line in rows.chunk_by(|a, b| a.line.number == b.line.number) {
        same_line[0].check_stats(&stats, &mut problems);
        same_line[0].check_categories(catalogue, &mut problems);
    }
    problems.finish(rows.into_iter().map(|row| row.entry).collect())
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
