//! Finding the unit that a written name means, among those that the viewer knows.

use super::{Contact, View};
use crate::model::words::{fold, nearest, words};
use crate::model::{Order, UnitId};
use crate::rulebook::Fog;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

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
    /// Names without a navy's initials.
    short: BTreeMap<String, Vec<usize>>,
    pub(super) by_class: BTreeMap<String, Vec<usize>>,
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
            let short = directory.short.entry(fold(contact.short_name()));
            short.or_default().push(place);
            for class in super::classes::keys(contact) {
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
    fn containing(&self, words: &[String], by_start: bool) -> Vec<usize> {
        /// Fewer letters than this are no one's name.
        const SHORTEST_START: usize = 3;
        let list = |word: &String| -> Cow<[usize]> {
            if !by_start || word.len() < SHORTEST_START || !word.chars().all(char::is_alphabetic) {
                return Cow::Borrowed(self.by_word.get(word).map_or(&[], Vec::as_slice));
            }
            let longer = self.by_word.range(word.clone()..);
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
}

impl View {
    pub(super) fn directory(&self) -> &Directory {
        self.directory.get_or_init(|| Directory::of(self))
    }

    /// An order as the viewer would write it.
    pub fn with_names(&self, order: &Order) -> Order<String> {
        order.map(|&id| self.name(id).to_owned())
    }

    pub(super) fn at_places<'a>(
        &'a self,
        places: Option<&'a Vec<usize>>,
    ) -> impl Iterator<Item = Contact<'a>> {
        let places = places.into_iter().flatten();
        places.map(|&place| self.contact_at(self.by_number[place]))
    }

    /// The contacts that have just this name, with or without a navy's initials.
    pub fn called(&self, name: &str) -> impl Iterator<Item = Contact<'_>> {
        let (directory, name) = (self.directory(), fold(name));
        self.at_places(directory.exact.get(&name))
            .chain(self.at_places(directory.short.get(&name)))
    }

    /// The contacts that a name could mean, by the strictest test that any `allowed` one passes.
    pub fn matching(&self, name: &str, allowed: impl Fn(Contact) -> bool) -> Vec<Contact<'_>> {
        let directory = self.directory();
        let exact = |name: &str| {
            directory
                .exact
                .get(&fold(name))
                .cloned()
                .unwrap_or_default()
        };
        let mut places = exact(name);
        let is_allowed = |&place: &usize| allowed(self.contact_at(self.by_number[place]));
        if !places.iter().any(is_allowed) {
            places.extend(directory.containing(&words(name), false));
        }
        if places.is_empty() {
            places = bogey_label(name).map_or_else(Vec::new, |label| exact(&label));
        }
        if places.is_empty() && super::classes::members(self, name).is_empty() {
            let words = words(&name.replace("'s ", " "));
            places = directory.containing(
                words.strip_prefix(&["the".to_owned()]).unwrap_or(&words),
                true,
            );
        }
        let contact = |place: usize| self.contact_at(self.by_number[place]);
        places.into_iter().map(contact).collect()
    }

    /// The one `allowed` unit that a name means. A whole name beats a part, and a carrier its squadrons.
    pub fn resolve(&self, name: &str, allowed: impl Fn(Contact) -> bool) -> Result<UnitId, Miss> {
        let matches = self.matching(name, &allowed);
        let mut found: Vec<Contact> = matches
            .iter()
            .copied()
            .filter(|&contact| allowed(contact))
            .collect();
        let ids: BTreeSet<UnitId> = found.iter().map(|contact| contact.id).collect();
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

    /// The name that a slip was most likely for. A number is never taken for a slip.
    pub fn suggest(&self, name: &str, allowed: impl Fn(Contact) -> bool) -> Option<String> {
        const MOST_COMPARED: usize = 500;
        let digits = |name: &str| {
            name.chars()
                .filter(char::is_ascii_digit)
                .collect::<String>()
        };
        let wanted = digits(name);
        let candidates = self
            .contacts()
            .filter(|&contact| allowed(contact) && !contact.status.is_gone());
        let spellings = candidates
            .take(MOST_COMPARED)
            .flat_map(|contact| [contact.unit.name.as_str(), contact.unit.short_name()])
            .filter(|known| known.len().abs_diff(name.len()) <= name.len() / 2 + 1)
            .filter(|known| wanted.is_empty() || digits(known) == wanted);
        nearest(name, spellings).map(String::from)
    }
}

/// `bravo` for a squadron's letter B.
fn spelling_word(letter: &str) -> Option<String> {
    let mut words = "alpha bravo charlie delta echo foxtrot golf hotel".split(' ');
    words
        .find(|word| word[..1].eq_ignore_ascii_case(letter))
        .map(String::from)
}

/// `Bogey 12`, however it is spelt.
fn bogey_label(name: &str) -> Option<String> {
    const SPELLINGS: &str = "bogey bogeys bogie bogies bogy boggy boogie b contact contacts target";
    let name = fold(name);
    let (word, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let is_bogey = SPELLINGS.split(' ').any(|spelling| spelling == word);
    is_bogey.then(|| format!("Bogey {number}"))
}
