//! Matching the squadrons of a report to its bays.

use super::facts::ListedSystem;
use super::key::Key;
use super::squadron::{Fighter, SquadronLine};
use super::strength::{Strength, fighter_class};
use crate::formats::{Diagnostics, Line, excerpt};
use crate::model::words::single_spaced;
use crate::model::{Boat, BoatKind, Body, Record, Squadron, Status, SystemIndex, SystemKind, Unit};
use crate::rulebook::Edition;
use std::collections::BTreeSet;

/// One squadron, while its ship is being read.
pub struct SquadronDraft<'a> {
    pub line: Line<'a>,
    pub stated: SquadronLine,
    /// How many of the ship's systems stand above it.
    pub below: usize,
    pub given: BTreeSet<Key>,
    /// The number of the last `Fighter #n` line, once there is one.
    pub last_fighter: Option<u32>,
    bay: Option<usize>,
}

impl<'a> SquadronDraft<'a> {
    pub fn new(line: Line<'a>, stated: SquadronLine, below: usize) -> Self {
        Self {
            line,
            stated,
            below,
            given: BTreeSet::new(),
            last_fighter: None,
            bay: None,
        }
    }

    pub fn set(&mut self, key: Key, value: &str) -> Result<(), String> {
        if key == Key::Other {
            self.stated.add_note(&single_spaced(value));
            return Ok(());
        }
        if !self.given.insert(key) {
            return Err("this is given twice for one squadron".to_owned());
        }
        self.stated.motion.set(key, value)
    }

    pub fn add(&mut self, fighter: &Fighter) {
        let so_far = self.last_fighter.and(self.stated.strength.fighters);
        let alive = so_far.unwrap_or(0) + u32::from(!fighter.destroyed);
        self.stated.strength.fighters = Some(alive);
        self.last_fighter = Some(fighter.number);
        if !fighter.note.is_empty() {
            let note = format!("#{} {}", fighter.number, fighter.note);
            self.stated.add_note(&note);
        }
    }

    fn status(&self, bay: Option<&ListedSystem>, fighters: u32) -> Status {
        let flying = self.given.contains(&Key::Location)
            || self.last_fighter.is_some()
            || bay.is_some_and(|bay| bay.facts.launched);
        match self.stated.status {
            Some(status) if status.is_gone() || fighters > 0 => status,
            _ if fighters == 0 => Status::Destroyed,
            _ if flying => Status::Active,
            _ if bay.is_some_and(|bay| !bay.facts.system.works()) => Status::Destroyed,
            _ => Status::Aboard,
        }
    }

    fn squadron(
        &self,
        letter: String,
        in_bay: Option<Strength>,
        edition: &Edition,
        problems: &mut Diagnostics,
    ) -> Squadron {
        let seen = &self.stated;
        let mut strength = seen.strength.clone();
        strength.fill_from(in_bay.unwrap_or_default());
        let kind = strength.kind.unwrap_or_default();
        let listed = Some(strength.build.boats.len() as u32).filter(|&boats| boats > 1);
        let fighters = strength.fighters.or(listed).unwrap_or_else(|| {
            let full = kind.full_strength();
            let message = format!("no strength such as `4 fighters` is given, so it has {full}");
            problems.push(self.line.warning(message).field("squadron"));
            full
        });
        let mut group = Squadron {
            bay: self.bay.map(SystemIndex),
            torpedoes_gone: seen.torpedoes_gone,
            ready_on: seen.ready_on,
            spent_since: seen.spent_since,
            note: seen.note.clone(),
            build: strength.build,
            marines: strength.marines,
            ..Squadron::new(letter, kind, fighters)
        };
        let full = edition.full_endurance(&group);
        group.endurance_used = seen.endurance.map_or(0, |left| full.saturating_sub(left));
        if group.is_gunboats() {
            self.settle_boats(&mut group, problems);
        }
        group
    }

    /// Gives each gunboat a type. One type that is listed alone stands for them all.
    fn settle_boats(&self, group: &mut Squadron, problems: &mut Diagnostics) {
        let (boats, number) = (&mut group.build.boats, group.fighters as usize);
        let example = "list them like `3 gunboats: beam, beam, needle`";
        let (full, listed) = (group.kind.full_strength(), boats.len());
        match boats[..] {
            _ if number > full as usize => {
                let message = format!("a squadron has {full} gunboats at most");
                problems.push(self.line.error(message).field("squadron"));
            }
            _ if listed == number => {}
            [boat] => boats.resize(number, boat),
            [] => {
                let message = "no type of gunboat is given, so they carry beams";
                problems.push(self.line.warning(message).field("squadron").hint(example));
                let kind = BoatKind::Beam;
                boats.resize(number, Boat { kind, spent: false });
            }
            _ => {
                let message =
                    format!("it has {number} gunboats, but {listed} known types are listed");
                problems.push(self.line.error(message).field("squadron").hint(example));
            }
        }
    }
}

/// Gives a record its squadrons: those with lines of their own, and those that only a bay mentions.
pub fn attach_squadrons<'a>(
    record: &mut Record,
    mut groups: Vec<SquadronDraft<'a>>,
    systems: &[ListedSystem<'a>],
    edition: &Edition,
    problems: &mut Diagnostics,
) {
    for index in assign_bays(&mut groups, systems, problems) {
        let ListedSystem { line, facts, .. } = &systems[index];
        if facts.launched {
            let message = "its fighters were launched, but no squadron follows: they are left out";
            problems.push(line.warning(message).field(&facts.system.name));
        } else if let Some(held) = &facts.fighters
            && held.fighters != Some(0)
        {
            groups.push(SquadronDraft {
                bay: Some(index),
                ..SquadronDraft::new(*line, SquadronLine::default(), index + 1)
            });
        }
    }
    groups.sort_by_key(|group| group.line.number);
    for (group, letter) in groups.iter().zip(letters(&groups, problems)) {
        let bay = group.bay.map(|index| &systems[index]);
        let in_bay = bay.and_then(|bay| bay.facts.fighters.clone());
        let squadron = group.squadron(letter, in_bay, edition, problems);
        let status = group.status(bay, squadron.fighters);
        let unit = place(group, squadron, status, record, problems);
        record.squadrons.push(unit);
    }
}

/// Puts each squadron in a bay, and gives the bays that are left.
///
/// Squadrons listed together take the last free bays above them, in order.
fn assign_bays(
    groups: &mut [SquadronDraft],
    systems: &[ListedSystem],
    problems: &mut Diagnostics,
) -> BTreeSet<usize> {
    let is_bay = |&index: &usize| systems[index].facts.system.kind == SystemKind::Bay;
    let bays: Vec<usize> = (0..systems.len()).filter(is_bay).collect();
    let mut free: BTreeSet<usize> = bays.iter().copied().collect();
    for group in groups.iter_mut() {
        let Some(number @ 1..) = group.stated.bay else {
            continue;
        };
        group.bay = bays.get(number as usize - 1).copied();
        match group.bay {
            Some(bay) => _ = free.remove(&bay),
            None => problems.push(group.line.error(format!("the ship has no bay {number}"))),
        }
    }
    for group in groups.chunk_by_mut(|one, other| one.below == other.below) {
        let below = group[0].below;
        let unplaced = group.iter_mut().filter(|group| group.stated.bay.is_none());
        let unplaced: Vec<_> = unplaced.collect();
        let last = free.range(..below).rev().take(unplaced.len());
        let last: Vec<usize> = last.copied().collect();
        for (group, bay) in unplaced.into_iter().zip(last.into_iter().rev()) {
            group.bay = free.take(&bay);
        }
    }
    free
}

fn letters(groups: &[SquadronDraft], problems: &mut Diagnostics) -> Vec<String> {
    let mut taken = BTreeSet::new();
    for group in groups {
        if let Some(letter) = &group.stated.letter
            && !taken.insert(letter.to_uppercase())
        {
            let message = format!("the ship has another squadron {}", excerpt(letter));
            problems.push(group.line.error(message));
        }
    }
    let mut spare = (0..)
        .map(Squadron::nth_letter)
        .filter(|letter| !taken.contains(letter));
    let letter = |group: &SquadronDraft| group.stated.letter.clone().or_else(|| spare.next());
    groups.iter().filter_map(letter).collect()
}

fn place(
    group: &SquadronDraft,
    squadron: Squadron,
    mut status: Status,
    carrier: &Record,
    problems: &mut Diagnostics,
) -> Unit {
    let warning = |message: &str| group.line.warning(message).field("squadron");
    let full = squadron.kind.full_strength();
    if squadron.fighters > full {
        let message = format!("this is more than the {full} fighters of a full group");
        problems.push(warning(&message));
    }
    let located = group.given.contains(&Key::Location);
    if status == Status::Active && !located {
        if !carrier.placed || matches!(carrier.unit.status, Status::Due(_)) {
            status = Status::Aboard;
            problems.push(warning("it starts aboard, as its ship is not on the table"));
        } else if group.last_fighter.is_none() {
            problems.push(warning("it has no `Location`, so it starts with its ship"));
        }
    }
    let mut unsaid = carrier.unit.motion;
    if located {
        unsaid.velocity = 0.0;
    }
    let name = format!("{} {}", carrier.unit.short_name(), squadron.letter);
    Unit {
        status,
        ended: group.stated.ended,
        motion: group.stated.motion.or(unsaid),
        ..Unit::new(name, fighter_class(squadron.kind), Body::Squadron(squadron))
    }
}
