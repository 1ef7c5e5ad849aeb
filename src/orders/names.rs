//! The names that one writer knows, which are found in a line before any keyword is.

use super::author::Author;
use crate::lookup;
use crate::lookup::{Miss, classes, systems};
use crate::model::words::{fold, nearest, words};
use crate::model::{Ship, Side, UnitId};
use crate::rulebook::Rulebook;
use crate::view::{Contact, View};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What a name is looked for among.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Among {
    /// Every contact.
    Units,
    /// The units that the writer commands.
    Own,
    /// The contacts' classes that have several words, in the singular and the plural.
    Classes,
    /// The systems on the writer's own units.
    Systems,
}

/// How some words fit the known names, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Unknown,
    /// The start of a name, or some of its words.
    Part,
    /// A class, a size or a side.
    Group,
    Whole,
}

pub struct Names<'a> {
    pub view: &'a View,
    pub author: &'a Author,
    /// Each whole name as it is spelt, under its [`key`].
    whole: BTreeMap<String, Vec<(Among, String)>>,
    /// A ship with every system that the writer's ships have.
    systems: Ship,
    own_sides: BTreeSet<Side>,
    /// The same words are asked about many times over.
    answers: RefCell<HashMap<(Among, String), Fit>>,
}

/// Adds a word to the key of a name. Numbers stay apart, so that `Bogey 1 2` is not Bogey 12.
pub fn extend_key(key: &mut String, word: &str) {
    if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
        key.push(' ');
    }
    key.push_str(word);
}

fn key(name: &str) -> String {
    let mut key = String::new();
    for word in words(name) {
        extend_key(&mut key, &word);
    }
    key
}

impl<'a> Names<'a> {
    pub fn new(view: &'a View, author: &'a Author) -> Self {
        let mut whole: BTreeMap<String, Vec<(Among, String)>> = BTreeMap::new();
        let mut add = |among: Among, name: &str| {
            let (known, new) = (whole.entry(key(name)).or_default(), (among, name.into()));
            if !known.contains(&new) {
                known.push(new);
            }
        };
        let (mut labelled, mut own_sides) = (BTreeMap::new(), BTreeSet::new());
        for unit in view.contacts() {
            add(Among::Units, &unit.name);
            add(Among::Units, unit.short_name());
            for ending in ["", "s"].iter().filter(|_| unit.class.contains(' ')) {
                add(Among::Classes, &format!("{}{ending}", unit.class));
            }
            if author.commands(unit) {
                add(Among::Own, &unit.name);
                add(Among::Own, unit.short_name());
                own_sides.extend(unit.side.clone());
                for ship in unit.unit.ship().iter() {
                    labelled.extend(ship.indexed().map(|(at, system)| (ship.label(at), system)));
                }
            }
        }
        let systems = Ship {
            systems: labelled.into_values().cloned().collect(),
            ..Ship::default()
        };
        for system in &systems.systems {
            add(Among::Systems, &system.name);
        }
        whole.remove("");
        let answers = RefCell::default();
        Self {
            view,
            author,
            whole,
            systems,
            own_sides,
            answers,
        }
    }

    pub fn book(&self) -> &'a Rulebook {
        self.view.rulebook()
    }

    /// The whole names that have this key. None if no name even starts so.
    pub fn whole(&self, key: &str) -> Option<&[(Among, String)]> {
        let (first, names) = self.whole.range(key.to_owned()..).next()?;
        let names = if first == key { names.as_slice() } else { &[] };
        first.starts_with(key).then_some(names)
    }

    pub fn fit(&self, among: Among, name: &str) -> Fit {
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry((among, name.to_owned()));
        *answer.or_insert_with(|| match among {
            _ if fold(name).is_empty() => Fit::Unknown,
            // `weapons` are all of them, and not just the Heavy Beam Weapons.
            Among::Systems if matches!(fold(name).trim_end_matches('s'), "weapon" | "gun") => {
                Fit::Unknown
            }
            Among::Systems => self.fit_of_system(name),
            _ => self.fit_of_unit(among, name),
        })
    }

    fn allows(&self, among: Among, unit: Contact) -> bool {
        among == Among::Units || self.author.commands(unit)
    }

    fn fit_of_unit(&self, among: Among, name: &str) -> Fit {
        let (view, allowed) = (self.view, |unit: Contact| self.allows(among, unit));
        let is_group = match among {
            Among::Own => self.own_sides.contains(&Side::new(name)),
            _ => classes::is_class(name),
        };
        if lookup::called(view, name).any(allowed) {
            Fit::Whole
        } else if is_group || !classes::find(view, name, allowed).is_empty() {
            Fit::Group
        } else if lookup::matching(view, name, allowed)
            .into_iter()
            .any(allowed)
        {
            Fit::Part
        } else {
            Fit::Unknown
        }
    }

    fn fit_of_system(&self, name: &str) -> Fit {
        match systems::resolve(&self.systems, name, &self.book().catalogue, |_| true) {
            Ok(_) | Err(Miss::Ambiguous(_)) => Fit::Part,
            Err(_) => Fit::Unknown,
        }
    }

    /// The name that some unknown words are most likely a slip for.
    pub fn respelt(&self, among: Among, name: &str) -> Option<String> {
        match among {
            Among::Systems => {
                let known = self.systems.systems.iter().map(|it| it.name.as_str());
                nearest(name, known).map(String::from)
            }
            _ => lookup::suggest(self.view, name, |unit| self.allows(among, unit)),
        }
    }

    /// Whether a player's name for some units is that of none but their own.
    pub fn is_only_own(&self, name: &str) -> bool {
        let mut called = lookup::called(self.view, name).peekable();
        !self.author.is_gm()
            && called.peek().is_some()
            && called.all(|unit| self.author.commands(unit))
    }

    /// Whether some words are the writer's own name, whole or in part.
    pub fn is_writer(&self, text: &str) -> bool {
        let Author::Player { name, .. } = self.author else {
            return false;
        };
        let (typed, own) = (words(text), words(name));
        !typed.is_empty() && typed.iter().all(|word| own.contains(word))
    }

    pub fn side(&self, name: &str) -> Option<Side> {
        Some(Side::new(name)).filter(|side| self.view.sides().contains(side))
    }

    pub fn commands(&self, unit: UnitId) -> bool {
        let unit = self.view.contact(unit);
        unit.is_some_and(|unit| self.author.commands(unit))
    }

    /// How many ships a player commands. For the GM, none.
    pub fn fleet_size(&self) -> usize {
        match self.author {
            Author::Player { ships, .. } => ships.len(),
            Author::Gm { .. } => 0,
        }
    }

    /// How many of the writer's units are of a class.
    pub fn class_size(&self, class: &str) -> usize {
        classes::find(self.view, class, |unit| self.author.commands(unit)).len()
    }

    pub fn has_one_enemy(&self) -> bool {
        let is_enemy = |unit: &Contact| unit.side.is_some() && unit.is_active() && !unit.own;
        self.view.contacts().filter(is_enemy).take(2).count() == 1
    }
}
