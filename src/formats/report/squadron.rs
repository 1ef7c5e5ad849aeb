//! The lines that describe fighters: `Fighter Squadron A: 3 heavy fighters` and `Fighter #2`.

use super::clauses::{after_marks, count, part_name, says_destroyed, take_facts};
use super::status;
use super::strength::Strength;
use super::values::PartialMotion;
use crate::model::Status;
use crate::model::words::{fold, single_spaced};
use crate::rulebook::Edition;

/// What a report says of one squadron.
#[derive(Clone, Debug, Default)]
pub struct SquadronLine {
    pub letter: Option<String>,
    pub strength: Strength,
    pub status: Option<Status>,
    pub ended: Option<u32>,
    /// `bay 2` counts from 1, and `no bay` is 0.
    pub bay: Option<u32>,
    pub endurance: Option<u32>,
    pub torpedoes_gone: bool,
    pub ready_on: u32,
    pub spent_since: Option<u32>,
    pub motion: PartialMotion,
    pub note: String,
}

impl SquadronLine {
    /// Reads a squadron's own line. None if it is some other line.
    pub fn read(line: &str, edition: &Edition) -> Option<Self> {
        let line = single_spaced(line);
        let (name, rest) = part_name(&line);
        let is_one_of = |word: &str, list: &[&str]| list.contains(&fold(word).as_str());
        let mut words = name.split(' ').peekable();
        let mut lead = Vec::new();
        while let Some(word) = words.next_if(|word| !is_one_of(word, &["squadron", "group"])) {
            lead.push(word);
        }
        words.next()?;
        let lead = lead.join(" ").to_lowercase();
        let mut stated = Self {
            strength: match lead.as_str() {
                "" => Strength::default(),
                lead => Strength::read(&[lead], edition)?,
            },
            letter: words.next().map(|word| match word.trim_start_matches('#') {
                short if short.len() <= 2 => short.to_uppercase(),
                name => name.to_owned(),
            }),
            ..Self::default()
        };
        stated.describe(rest, edition);
        words.next().is_none().then_some(stated)
    }

    /// Takes the facts from some clauses, and the rest as a note.
    pub fn describe(&mut self, text: &str, edition: &Edition) {
        let note = take_facts(after_marks(text), |words| {
            self.take(words, edition).is_some()
        });
        self.add_note(&note);
    }

    fn take(&mut self, words: &[&str], edition: &Edition) -> Option<()> {
        match *words {
            ["aboard"] | ["in", "bay"] | ["on", "board"] => self.status = Some(Status::Aboard),
            ["in", "flight"] | ["launched"] => self.status = Some(Status::Active),
            ["no", "bay"] => self.bay = Some(0),
            ["bay", n] => self.bay = Some(count(n)?),
            ["endurance", n] | ["endurance", n, "of", _] => self.endurance = Some(count(n)?),
            // The rest of the clause is a note.
            ["endurance", n, ..] => {
                self.endurance = Some(count(n)?);
                return None;
            }
            ["torpedoes" | "payload", "gone"] => self.torpedoes_gone = true,
            ["grounded"] => self.ready_on = u32::MAX,
            ["ready", "on", "turn", n] => self.ready_on = count(n)?,
            ["exhausted", "on", "turn", n] => self.spent_since = Some(count(n)?),
            [word, "on", "turn", n] => {
                (self.status, self.ended) = (Some(status::named(word)?), Some(count(n)?));
            }
            [word] if status::named(word).is_some() => self.status = status::named(word),
            [n] | [n, "left"] | [n, "of", "6" | "8"] if count(n).is_some() => {
                self.strength.fighters = count(n)
            }
            _ if says_destroyed(words) => self.status = Some(Status::Destroyed),
            _ if self.strength.take_detail(words, edition).is_some() => {}
            _ => self.strength.fill_from(Strength::read(words, edition)?),
        }
        Some(())
    }

    pub fn add_note(&mut self, note: &str) {
        if !self.note.is_empty() && !note.is_empty() {
            self.note.push_str("; ");
        }
        self.note.push_str(note);
    }
}

/// A line about one fighter.
pub struct Fighter {
    pub number: u32,
    pub destroyed: bool,
    pub note: String,
}

impl Fighter {
    pub fn read(line: &str) -> Option<Self> {
        let line = single_spaced(line);
        let (name, rest) = part_name(&line);
        let number = count(fold(name).strip_prefix("fighter")?)?;
        let mut destroyed = false;
        let note = take_facts(after_marks(rest), |words| {
            destroyed |= says_destroyed(words);
            says_destroyed(words)
        });
        Some(Self {
            number,
            destroyed,
            note,
        })
    }
}
