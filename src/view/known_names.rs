//! The names that one writer knows, as the reader of orders asks about them.

use super::{Author, Contact, Miss, View, classes, systems};
use crate::model::words::fold;
use crate::model::{Likeness, Names, Ship, Side};
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};

/// No name is longer, so longer text is not looked up.
const LONGEST: usize = 800;
/// Text with more words than this is not compared with every name in search of a slip.
const MOST_WORDS_COMPARED: usize = 3;

pub struct KnownNames<'a> {
    view: &'a View,
    author: &'a Author,
    /// A ship with every system that the writer's ships have.
    systems: OnceCell<Ship>,
    /// The reader asks about the same words many times over.
    answers: RefCell<HashMap<(Question, String), Likeness>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Unit,
    Commanded,
    System,
}

impl View {
    pub fn names<'a>(&'a self, author: &'a Author) -> KnownNames<'a> {
        KnownNames {
            view: self,
            author,
            systems: OnceCell::new(),
            answers: RefCell::default(),
        }
    }
}

impl KnownNames<'_> {
    fn ask(&self, question: Question, name: &str) -> Likeness {
        if name.len() > LONGEST {
            return Likeness::Unknown;
        }
        let mut answers = self.answers.borrow_mut();
        *answers
            .entry((question, name.to_owned()))
            .or_insert_with(|| match question {
                Question::Unit => self.of_unit(name, |_| true, classes::is_class(name)),
                Question::Commanded => self.of_unit(
                    name,
                    |unit| self.author.commands(unit),
                    self.is_own_side(name),
                ),
                Question::System => self.of_system(name),
            })
    }

    fn is_own_side(&self, name: &str) -> bool {
        self.view.contacts().any(|unit| {
            unit.side
                .as_ref()
                .is_some_and(|side| side.name().eq_ignore_ascii_case(name))
                && self.author.commands(unit)
        })
    }

    fn of_unit(&self, name: &str, allowed: impl Fn(Contact) -> bool, is_group: bool) -> Likeness {
        let view = self.view;
        let mut called = view.called(name).filter(|&unit| allowed(unit));
        if has_marks(name) {
            let is_exact = called.any(|unit| {
                unit.name.eq_ignore_ascii_case(name) || unit.short_name().eq_ignore_ascii_case(name)
            });
            return if is_exact {
                Likeness::Whole
            } else {
                Likeness::Unknown
            };
        }
        if called.next().is_some() {
            Likeness::Whole
        } else if is_group
            || view.matching(name, &allowed).into_iter().any(&allowed)
            || !classes::find(view, name, &allowed).is_empty()
        {
            Likeness::Part
        } else if name.split(' ').count() <= MOST_WORDS_COMPARED
            && view.suggest(name, &allowed).is_some()
        {
            Likeness::Misspelt
        } else {
            Likeness::Unknown
        }
    }

    fn of_system(&self, name: &str) -> Likeness {
        let ship = self.systems.get_or_init(|| {
            let ships = self
                .view
                .contacts()
                .filter(|&unit| self.author.commands(unit));
            let labelled = ships.filter_map(|unit| unit.unit.ship()).flat_map(|ship| {
                let systems = ship.indexed();
                systems.map(|(at, system)| (ship.label(at), system))
            });
            let systems = labelled
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .cloned()
                .collect();
            Ship {
                systems,
                ..Ship::default()
            }
        });
        let folded = fold(
            name.trim_end_matches(|c: char| c.is_ascii_digit())
                .strip_suffix('#')
                .unwrap_or(name),
        );
        if !has_marks(name)
            && ship
                .systems
                .iter()
                .any(|system| fold(&system.name) == folded)
        {
            return Likeness::Whole;
        }
        match systems::resolve(ship, name, &self.view.book.catalogue, |_| true) {
            _ if has_marks(name) => Likeness::Unknown,
            Ok(_) | Err(Miss::Ambiguous(_)) => Likeness::Part,
            // A wrong number is for the check to refuse.
            Err(Miss::Unknown {
                suggestion: Some(_),
            }) if name.matches('#').count() == 1 => Likeness::Part,
            Err(Miss::Unknown {
                suggestion: Some(_),
            }) => Likeness::Misspelt,
            Err(_) => Likeness::Unknown,
        }
    }
}

/// Names are matched without their punctuation, but `Bogey 1, 2` and `Bogey 1 +2` are not Bogey 12.
fn has_marks(name: &str) -> bool {
    name.contains([',', '+', '/', '&', ';']) || name.contains(" -") || name.starts_with('-')
}

impl Names for KnownNames<'_> {
    fn unit(&self, name: &str) -> Likeness {
        self.ask(Question::Unit, name)
    }

    fn commanded(&self, name: &str) -> Likeness {
        self.ask(Question::Commanded, name)
    }

    fn system(&self, name: &str) -> Likeness {
        self.ask(Question::System, name)
    }

    fn is_side(&self, name: &str) -> bool {
        self.view.sides().contains(&Side::new(name))
    }

    fn has_one_enemy(&self) -> bool {
        let is_enemy = |unit: &Contact| unit.side.is_some() && unit.is_active() && !unit.own;
        self.view.contacts().filter(is_enemy).take(2).count() == 1
    }

    fn is_setting_up(&self) -> bool {
        self.view.is_setting_up()
    }

    fn is_gm(&self) -> bool {
        matches!(self.author, Author::Gm { .. })
    }
}
