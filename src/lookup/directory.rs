//! A view's units by every name that they answer to.

use crate::model::Insight;
use crate::model::words::{Directory, fold, words};
use crate::rulebook::Fog;
use crate::view::{Contact, View};
use std::borrow::Cow;
use std::collections::BTreeSet;

pub fn directory(view: &View) -> &Directory {
    view.directory.get_or_init(|| of(view))
}

pub fn at_places<'a>(
    view: &'a View,
    places: Option<&'a Vec<usize>>,
) -> impl Iterator<Item = Contact<'a>> {
    places
        .into_iter()
        .flatten()
        .map(|&place| view.nth_contact(place))
}

fn of(view: &View) -> Directory {
    let mut directory = Directory::default();
    for (place, contact) in view.contacts().enumerate() {
        let bogey_label = contact
            .bogey_label()
            .filter(|_| view.options().fog == Fog::Sensors);
        let bogey_label = bogey_label.filter(|label| *label != contact.name);
        for name in bogey_label.iter().chain([&contact.name]) {
            directory.exact.entry(fold(name)).or_default().push(place);
        }
        let short = directory.short.entry(fold(contact.short_name()));
        short.or_default().push(place);
        for class in keys(contact) {
            directory.by_class.entry(class).or_default().push(place);
        }
        let mut terms = words(&contact.name);
        // Hyphens are ignored, so `Sol-Ar` answers to `solar` as well as to `sol ar`.
        terms.extend(contact.name.split_whitespace().map(fold));
        if let Some(carrier) = contact.carrier() {
            terms.extend(words(view.name(carrier)));
            terms.extend(
                [
                    "squadron",
                    "squadrons",
                    "sqn",
                    "group",
                    "groups",
                    "flight",
                    "wing",
                    "fighter",
                    "fighters",
                ]
                .map(String::from),
            );
        }
        terms.extend(
            contact
                .squadron()
                .and_then(|group| spelling_word(&group.letter)),
        );
        terms.sort();
        terms.dedup();
        for term in terms {
            directory.by_word.entry(term).or_default().push(place);
        }
    }
    directory.exact.remove("");
    directory.short.remove("");
    directory
}

/// The contacts whose names hold every one of the words, or words that start with them.
pub fn containing(directory: &Directory, words: &[String], by_start: bool) -> Vec<usize> {
    /// Fewer letters than this are no one's name.
    const SHORTEST_START: usize = 3;
    let list = |word: &String| -> Cow<[usize]> {
        if !by_start || word.len() < SHORTEST_START || !word.chars().all(char::is_alphabetic) {
            return Cow::Borrowed(directory.by_word.get(word).map_or(&[], Vec::as_slice));
        }
        let longer = directory.by_word.range(word.clone()..);
        let longer = longer.take_while(|(known, _)| known.starts_with(word));
        let places: BTreeSet<usize> = longer.flat_map(|(_, places)| places).copied().collect();
        places.into_iter().collect()
    };
    let lists: Vec<Cow<[usize]>> = words.iter().map(list).collect();
    let shortest = lists.iter().min_by_key(|list| list.len());
    let in_all = |place: &usize| lists.iter().all(|list| list.binary_search(place).is_ok());
    shortest
        .into_iter()
        .flat_map(|list| list.iter().copied())
        .filter(in_all)
        .collect()
}

/// Every name of a kind that a contact answers to.
fn keys(contact: Contact) -> Vec<String> {
    if let Some(group) = contact.squadron() {
        let kind = (contact.insight >= Insight::Identified).then(|| fold(group.kind.word()));
        return kind.into_iter().chain(["fighter".to_owned()]).collect();
    }
    let words = words(&contact.class);
    let mut keys: Vec<String> = (0..words.len()).map(|at| words[at..].concat()).collect();
    if let Some(at @ 1..) = words.iter().position(|word| word == "class") {
        keys.extend([words[..at].concat(), words[..=at].concat()]);
    }
    keys.extend(
        contact
            .ship()
            .filter(|ship| ship.decoy)
            .map(|_| "dummy".to_owned()),
    );
    keys.sort();
    keys.dedup();
    keys
}

/// `bravo` for a squadron's letter B.
fn spelling_word(letter: &str) -> Option<String> {
    let mut words = "alpha bravo charlie delta echo foxtrot golf hotel".split(' ');
    words
        .find(|word| word[..1].eq_ignore_ascii_case(letter))
        .map(String::from)
}
