//! Dice that show what a case says, and complain when it says too much or too little.

use crate::model::{Battle, SystemIndex, Unit};
use crate::rules::{Dice, StreamKey};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// One `dice` line: `UNIT PURPOSE (SYSTEM): FACES`.
pub struct Run {
    head: String,
    unit: String,
    purpose: String,
    system: Option<String>,
    faces: Vec<u8>,
    /// The faces end in `...`, so the last one repeats.
    endless: bool,
    used: usize,
}

impl Run {
    pub fn read(text: &str) -> Option<Self> {
        let (head, faces) = text.split_once(": ")?;
        let (roller, system) = match head.split_once(" (") {
            Some((roller, system)) => (roller, Some(system.strip_suffix(')')?.to_owned())),
            None => (head, None),
        };
        let (unit, purpose) = roller.rsplit_once(' ')?;
        let face = |word: &str| {
            word.parse::<u8>()
                .ok()
                .filter(|face| (1..=6).contains(face))
        };
        let words = faces.trim_end_matches('.').split(' ');
        Some(Self {
            head: head.to_owned(),
            unit: unit.to_owned(),
            purpose: purpose.to_owned(),
            system,
            faces: words.map(face).collect::<Option<_>>()?,
            endless: faces.ends_with("..."),
            used: 0,
        })
    }

    fn is_for(&self, key: &StreamKey, unit: Option<&Unit>) -> bool {
        let label = || Some(unit?.ship()?.label(SystemIndex(key.system)));
        self.purpose == key.purpose
            && (self.unit == "any" || self.unit == roller(unit))
            && (self.system.is_none() || self.system == label())
    }

    fn next(&mut self) -> Option<u8> {
        let repeated = self.faces.last().filter(|_| self.endless);
        let face = *self.faces.get(self.used).or(repeated)?;
        self.used += 1;
        Some(face)
    }
}

/// Missiles, salvos and mines may have no name yet when the turn starts, so they share one.
fn roller(unit: Option<&Unit>) -> &str {
    let named = unit.filter(|unit| unit.ship().is_some() || unit.squadron().is_some());
    named.map_or("ordnance", |unit| &unit.name)
}

pub struct Script {
    /// The battle before the turn, which gives units and systems their names.
    battle: Battle,
    runs: RefCell<Vec<Run>>,
    /// The engine may look at a die twice.
    shown: RefCell<BTreeMap<(StreamKey, usize), u8>>,
    missing: RefCell<Vec<String>>,
}

impl Script {
    pub fn new(battle: &Battle, runs: Vec<Run>) -> Self {
        Self {
            battle: battle.clone(),
            runs: runs.into(),
            shown: RefCell::default(),
            missing: RefCell::default(),
        }
    }

    /// Checks that the dice rolled were exactly those scripted.
    pub fn finish(self) -> Result<(), String> {
        let mut problems = self.missing.into_inner();
        let runs = self.runs.into_inner();
        let spare = runs.iter().filter(|run| run.used < run.faces.len());
        problems.extend(spare.map(|run| format!("only {} rolled for {}", run.used, run.head)));
        if problems.is_empty() {
            Ok(())
        } else {
            Err(problems.join("; "))
        }
    }

    fn draw(&self, key: &StreamKey) -> u8 {
        let unit = self.battle.unit(key.unit);
        let mut runs = self.runs.borrow_mut();
        let mut fitting = runs.iter_mut().filter(|run| run.is_for(key, unit));
        fitting.find_map(Run::next).unwrap_or_else(|| {
            let mut missing = self.missing.borrow_mut();
            missing.push(format!("no die for {} {}", roller(unit), key.purpose));
            // Never a 6 and never a tie, either of which could roll again without end.
            (missing.len() % 5) as u8 + 1
        })
    }
}

impl Dice for Script {
    fn face(&self, key: &StreamKey, nth: usize) -> u8 {
        let mut shown = self.shown.borrow_mut();
        *shown.entry((*key, nth)).or_insert_with(|| self.draw(key))
    }
}
