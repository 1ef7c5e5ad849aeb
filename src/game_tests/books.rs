//! Rulebooks that the games share, with the mean damages that they have worked out so far.

use crate::formats::{Source, factors};
use crate::rulebook::{Options, Rulebook};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// All that a catalogue depends on: the edition, the house rules and the declared stats.
type Key = (&'static str, String, BTreeSet<String>);

static BOOKS: Mutex<BTreeMap<Key, Rulebook>> = Mutex::new(BTreeMap::new());

pub fn with_rows(
    options: Options,
    rows: &str,
    stats: BTreeSet<String>,
) -> Result<Rulebook, String> {
    let mut books = BOOKS.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (options.edition.name, rows.to_owned(), stats);
    if !books.contains_key(&key) {
        let mut book = factors::book(options);
        factors::extend(&mut book, &Source::new("the rows", rows), &key.2)
            .map_err(|problems| problems.to_string())?;
        books.insert(key.clone(), book);
    }
    Ok(Rulebook {
        options,
        ..books[&key].clone()
    })
}
