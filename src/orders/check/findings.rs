//! What has been found wrong with each entry, and what that comes to for each line.

use super::outcome::{Fate, Finding, LineResult, Reason, Refusal, Weight};
use crate::model::{Clause, Entry, Heading, Place};
use std::collections::BTreeMap;

/// Beside each entry.
#[derive(Clone)]
pub struct Findings(Vec<Vec<Finding>>);

impl Findings {
    pub fn new(entries: usize) -> Self {
        Self(vec![Vec::new(); entries])
    }

    pub fn add(&mut self, entry: usize, weight: Weight, problem: impl Into<Refusal>) {
        let problem = problem.into();
        let new = Finding {
            entry,
            weight,
            problem,
        };
        // A name that is wrong for one member of a group is wrong for the next.
        if self.0[entry].last() != Some(&new) {
            self.0[entry].push(new);
        }
    }

    pub fn refuse(&mut self, entry: usize, problem: impl Into<Refusal>) {
        self.add(entry, Weight::Refused, problem);
    }

    pub fn doubt(&mut self, entry: usize, problem: impl Into<Refusal>) {
        self.add(entry, Weight::Doubt, problem);
    }

    pub fn is_refused(&self, entry: usize) -> bool {
        self.0[entry].iter().any(|it| it.weight == Weight::Refused)
    }

    /// Takes over the refusals of an entry from another check of the same entries.
    pub fn keep_refusals(&mut self, entry: usize, other: &Self) {
        self.0[entry].clone_from(&other.0[entry]);
        self.0[entry].retain(|it| it.weight == Weight::Refused);
    }

    /// None if there is nothing to say of the line that has these entries.
    pub fn of_line(
        &self,
        line: &[usize],
        all: &[Entry],
        heading: Option<Heading>,
    ) -> Option<LineResult> {
        let place = &all[line[0]].place;
        let clauses = || line.iter().map(|&at| &all[at].clause);
        let mut findings = Vec::from_iter(line.iter().flat_map(|&at| self.0[at].clone()));
        // The writer has seen an earlier mail's doubts.
        let is_void = |it: &Finding| matches!(it.weight, Weight::NotRead | Weight::Refused);
        findings.retain(|it| !place.is_earlier || is_void(it));
        if findings.iter().any(|it| all[it.entry].clause.is_heading()) {
            findings.retain(|it| it.problem.reason != Reason::NoUnit);
        }
        let is_fleet = |it: &Clause| matches!(it, Clause::Fleet(_) | Clause::FleetChange(_));
        let fate = match findings.iter().map(|it| it.weight).max() {
            // A fleet is judged before the orders beside it, and stands without them.
            Some(Weight::Refused) if clauses().any(is_fleet) => Fate::Doubtful,
            Some(Weight::Refused) => Fate::Refused,
            Some(Weight::NotRead) => Fate::NotRead,
            Some(Weight::Doubt | Weight::RefusedForOne) => Fate::Doubtful,
            Some(Weight::Excused) | None => Fate::Read,
        };
        let read_as = clauses().find_map(|clause| match clause {
            Clause::ReadAs(text) => Some(text.clone()),
            _ => None,
        });
        (read_as.is_some() || !findings.is_empty()).then(|| LineResult {
            place: place.clone(),
            fate,
            read_as,
            findings,
            offers: Vec::new(),
            has_several_orders: clauses().filter(|it| it.is_order()).count() > 1,
            is_trial: false,
            entries: line.to_vec(),
            heading,
        })
    }
}

/// The entries of each line, in the order in which the lines start.
pub fn by_line(entries: &[Entry]) -> Vec<Vec<usize>> {
    let (mut lines, mut numbers) = (Vec::<Vec<usize>>::new(), BTreeMap::<&Place, usize>::new());
    for (at, entry) in entries.iter().enumerate() {
        let number = *numbers.entry(&entry.place).or_insert(lines.len());
        lines.resize(lines.len().max(number + 1), Vec::new());
        lines[number].push(at);
    }
    lines
}
