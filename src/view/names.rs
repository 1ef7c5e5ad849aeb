//! Finding the unit that a written name means, among those that the viewer knows.

use super::{Contact, View};
use crate::model::words::{fold, nearest, words};
use crate::model::{Fog, UnitId};
use std::collections::BTreeMap;

/// Why a name did not lead to one thing.
#[derive(Clone, Debug, PartialEq)]
pub enum Miss {
    Unknown {
        suggestion: Option<String>,
    },
    Ambiguous(Vec<String>),
    /// It names this unit, which is not among those that the order may name.
    Elsewhere(UnitId),
}

/// The viewer's contacts by name, as places in the roll call.
#[derive(Clone, Debug, Default)]
pub(super) struct Directory {
    exact: BTreeMap<String, Vec<usize>>,
    by_word: BTreeMap<String, Vec<usize>>,
    /// The labels of the units that have been identified since.
    labels: Vec<String>,
}

impl Directory {
    fn of(view: &View) -> Self {
        let mut directory = Self::default();
        for (place, contact) in view.contacts().enumerate() {
            let bogey_label = contact
                .bogey_label()
                .filter(|_| view.options().fog == Fog::Sensors);
            let bogey_label = bogey_label.filter(|label| *label != contact.name);
            for name in bogey_label.iter().chain([&contact.name]) {
                directory.exact.entry(fold(name)).or_default().push(place);
            }
            directory.labels.extend(bogey_label);
            let mut terms = words(&contact.name);
            // Hyphens are ignored, so `Sol-Ar` answers to `solar` as well as to `sol ar`.
            terms.extend(contact.name.split_whitespace().map(fold));
            if let (Some(carrier), Some(_)) = (contact.parent, contact.squadron()) {
                terms.extend(words(view.name(carrier)));
                terms.extend(["squadron", "group"].map(String::from));
            }
            terms.sort();
            terms.dedup();
            for term in terms {
                directory.by_word.entry(term).or_default().push(place);
            }
        }
        directory.exact.remove("");
        directory
    }

    /// The contacts whose names hold every one of the words.
    fn containing(&self, name: &str) -> Vec<usize> {
        let lists: Option<Vec<&Vec<usize>>> = words(name)
            .iter()
            .map(|word| self.by_word.get(word))
            .collect();
        let lists = lists.unwrap_or_default();
        let shortest = lists.iter().min_by_key(|list| list.len());
        let in_all = |place: &usize| lists.iter().all(|list| list.binary_search(place).is_ok());
        shortest
            .into_iter()
            .flat_map(|list| list.iter().copied())
            .filter(in_all)
            .collect()
    }
}

impl View {
    /// Every name that the viewer could use for a unit.
    pub fn names(&self) -> Vec<&str> {
        let labels = self.directory().labels.iter().map(String::as_str);
        self.contacts()
            .map(|contact| contact.unit.name.as_str())
            .chain(labels)
            .collect()
    }

    fn directory(&self) -> &Directory {
        self.directory.get_or_init(|| Directory::of(self))
    }

    /// The one `allowed` unit that a name means. A whole name beats a part, and a carrier its wing.
    pub fn resolve(&self, name: &str, allowed: impl Fn(Contact) -> bool) -> Result<UnitId, Miss> {
        let directory = self.directory();
        let contacts = |places: &[usize]| -> Vec<Contact> {
            places
                .iter()
                .map(|&place| self.contact_at(self.roll_call[place]))
                .collect()
        };
        let mut matches = contacts(directory.exact.get(&fold(name)).map_or(&[], Vec::as_slice));
        if !matches.iter().any(|&contact| allowed(contact)) {
            matches.extend(contacts(&directory.containing(name)));
        }
        if matches.is_empty()
            && let Some(("the" | "The" | "THE", rest)) = name.split_once(' ')
        {
            matches = contacts(&directory.containing(rest));
        }
        let mut found: Vec<Contact> = matches
            .iter()
            .copied()
            .filter(|&contact| allowed(contact))
            .collect();
        let ids: std::collections::BTreeSet<UnitId> =
            found.iter().map(|contact| contact.id).collect();
        found.retain(|contact| !contact.parent.is_some_and(|carrier| ids.contains(&carrier)));
        if found.iter().any(|contact| !contact.status.is_gone()) {
            found.retain(|contact| !contact.status.is_gone());
        }
        match (
            found.as_slice(),
            matches
                .iter()
                .min_by_key(|contact| contact.parent.is_some()),
        ) {
            ([one], _) => Ok(one.id),
            ([], Some(other)) => Err(Miss::Elsewhere(other.id)),
            ([], None) => Err(Miss::Unknown {
                suggestion: self.suggest(name, allowed),
            }),
            _ => Err(Miss::Ambiguous(
                found.iter().map(|contact| contact.name.clone()).collect(),
            )),
        }
    }

    fn suggest(&self, name: &str, allowed: impl Fn(Contact) -> bool) -> Option<String> {
        const MOST_COMPARED: usize = 500;
        let candidates = self
            .contacts()
            .filter(|&contact| allowed(contact) && !contact.status.is_gone());
        let spellings = candidates
            .take(MOST_COMPARED)
            .flat_map(|contact| [contact.unit.name.as_str(), contact.unit.short_name()]);
        nearest(name, spellings).map(String::from)
    }
}
