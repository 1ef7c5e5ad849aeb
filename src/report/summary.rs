//! A turn in a few lines: what a player would want to hear first.

use super::dice_log::{departure, outcome};
use super::faults::explain_order;
use super::phrases::{self, count, listed};
use crate::model::{
    AttackKind, AttackResult, Body, EventKind, Fault, Hull, Insight, Note, Order, Status,
    SystemIndex, UnitId,
};
use crate::orders::write_edict;
use crate::view::{Contact, View, is_commanded};
use std::collections::{BTreeMap, BTreeSet};

/// Past this, the rest is left to the dice.
const MOST_LINES: usize = 24;

/// The news of the turn, gravest first. Orders that failed are told for `ships` only.
pub fn summary(view: &View, ships: &BTreeSet<UnitId>) -> Vec<String> {
    let (mut news, mut speakers) = (Summary::default(), Vec::new());
    for event in view.events() {
        match (event.unit.and_then(|id| view.contact(id)), &event.what) {
            (Some(unit), what) => news.take(view, unit, what, is_commanded(unit, ships)),
            (None, EventKind::Edict(edict)) => news
                .rulings
                .push(format!("The GM ordered: {}.", write_edict(edict))),
            (None, EventKind::Said(said)) => {
                speakers.push(said.from.as_deref().unwrap_or("the GM"))
            }
            (None, EventKind::Noted(Note::Cloaked(_))) => news
                .rulings
                .push("A ship has vanished under a cloaking field.".to_owned()),
            (None, _) => {}
        }
    }
    let mut units: Vec<(Contact, &UnitSummary)> = news
        .units
        .iter()
        .filter_map(|(&id, unit_summary)| Some((view.contact(id)?, unit_summary)))
        .collect();
    units.sort_by_key(|(unit, unit_summary)| {
        (
            unit.ship().is_none(),
            unit_summary.left.is_none(),
            !is_commanded(*unit, ships),
            -unit_summary.points,
            unit.number,
        )
    });
    let mut lines: Vec<String> = units
        .iter()
        .filter_map(|(unit, unit_summary)| unit_summary.sentence(view, *unit))
        .collect();
    if !news.shots_fired && !view.awaits_fire() {
        lines.push("No shots were fired.".to_owned());
    } else if news.shots_fired && news.units.values().all(|unit| unit.by.is_empty()) {
        lines.push("Shots were fired, but none did any damage.".to_owned());
    }
    speakers.dedup();
    if !speakers.is_empty() && !ships.is_empty() {
        news.problems.push(format!(
            "At the end of this mail: a word from {}.",
            listed(&speakers)
        ));
    }
    let sentence =
        |(action, names): (&(u8, &str), &Vec<String>)| format!("{}: {}.", action.1, listed(names));
    let actions: Vec<String> = news.actions.iter().map(sentence).collect();
    [
        super::objectives::news(view),
        shortened(news.rulings),
        shortened(lines),
        actions,
        shortened(news.problems),
    ]
    .concat()
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES + 1 {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("There are {more} more like these."));
    }
    lines
}

#[derive(Default)]
struct Summary<'a> {
    rulings: Vec<String>,
    units: BTreeMap<UnitId, UnitSummary<'a>>,
    /// Names under a rank and a label.
    actions: BTreeMap<(u8, &'static str), Vec<String>>,
    problems: Vec<String>,
    shots_fired: bool,
}

/// What was done to one unit.
#[derive(Default)]
struct UnitSummary<'a> {
    points: i64,
    kills: u32,
    by: Vec<&'a str>,
    lost: Vec<String>,
    mended: Vec<String>,
    adrift: bool,
    notes: Vec<Note>,
    left: Option<Status>,
}

impl<'a> Summary<'a> {
    fn take(&mut self, view: &'a View, unit: Contact<'a>, what: &EventKind, commanded: bool) {
        let name = view.name(unit.id);
        let system = |at: &SystemIndex| phrases::system(view, unit.id, *at);
        let mut action = |rank: u8, label: &'static str| {
            let names = self.actions.entry((rank, label)).or_default();
            let name = match unit.bogey_label() {
                Some(old) if matches!(what, EventKind::Detected { .. }) && old != name => {
                    format!("{name} ({old})")
                }
                _ => name.to_owned(),
            };
            if !names
                .iter()
                .rev()
                .take(MOST_LINES)
                .any(|known| *known == name)
            {
                names.push(name);
            }
        };
        match what {
            EventKind::Arrived => action(0, "Arrived"),
            EventKind::Detected {
                insight: Insight::Identified,
                ..
            } if unit.ship().is_some() => action(1, "Identified"),
            EventKind::Detected { .. } if unit.ship().is_some() => action(2, "Scanned"),
            EventKind::Detected { .. } if unit.parent.is_some() => action(1, "Identified"),
            EventKind::Launched => action(3, "Launched"),
            EventKind::Recovered => action(4, "Landed"),
            EventKind::JumpOpened => action(5, "Jumping out next turn"),
            EventKind::Drifted if commanded => {
                action(6, "No plot came, so these held course and speed by default")
            }
            EventKind::Trimmed { from, to } if commanded => {
                self.problems.push(format!(
                    "{name} had too little thrust for {from}, and flew {to}."
                ));
            }
            EventKind::OrderFailed {
                order: Order::Mission(_),
                fault: Fault::OutOfRange { .. },
            } if commanded => {
                action(7, "Still closing on their targets");
            }
            EventKind::OrderFailed { order, fault } if commanded => {
                let (words, why) = (
                    phrases::order(view, order),
                    explain_order(view, order, fault),
                );
                self.problems
                    .push(format!("{name} could not obey \"{words}\": {why}."));
            }
            EventKind::Edict(edict) => self
                .rulings
                .push(format!("The GM changed {name}: {}.", write_edict(edict))),
            EventKind::Attack(attack) => {
                self.shots_fired = true;
                let sees_the_boxes = view
                    .contact(attack.target)
                    .is_some_and(|target| target.insight == Insight::Damage);
                let unit_summary = self.units.entry(attack.target).or_default();
                match attack.result {
                    AttackResult::Hit(points @ 1..) => {
                        unit_summary.hit(name, if sees_the_boxes { 0 } else { points })
                    }
                    AttackResult::Kills(kills @ 1..) => {
                        unit_summary.kills += kills;
                        unit_summary.hit(name, 0);
                    }
                    AttackResult::Custom | AttackResult::Unworkable { .. }
                        if attack.kind == AttackKind::Gun =>
                    {
                        let (weapon, target) = (&attack.weapon, view.name(attack.target));
                        self.rulings.push(format!(
                            "{name} fired {weapon} at {target}: {}.",
                            outcome(&attack.result)
                        ));
                    }
                    _ => {}
                }
            }
            EventKind::Damaged { by, armour, hull } if armour + hull > 0 => {
                self.unit_summary(unit)
                    .hit(super::dice_log::cause(view, *by), armour + hull);
            }
            EventKind::SystemHit {
                system: at,
                halved: true,
            } => self
                .unit_summary(unit)
                .lost
                .push(format!("half its {}", system(at))),
            EventKind::SystemHit { system: at, .. } => {
                self.unit_summary(unit).lost.push(system(at))
            }
            EventKind::Repair {
                system: at,
                mended: true,
                ..
            } => self.unit_summary(unit).mended.push(system(at)),
            EventKind::Noted(note) if *note != Note::Evaded => self.unit_summary(unit).note(*note),
            EventKind::Adrift { .. } => self.unit_summary(unit).adrift = true,
            EventKind::Left(status) => self.unit_summary(unit).left = Some(*status),
            _ => {}
        }
    }

    fn unit_summary(&mut self, unit: Contact) -> &mut UnitSummary<'a> {
        self.units.entry(unit.id).or_default()
    }
}

impl<'a> UnitSummary<'a> {
    fn hit(&mut self, by: &'a str, points: i64) {
        self.points = self.points.saturating_add(points);
        if !self.by.contains(&by) {
            self.by.push(by);
        }
    }

    /// Parties that came from one unit are counted together.
    fn note(&mut self, note: Note) {
        for known in &mut self.notes {
            if let (
                Note::Boarded { from, parties },
                Note::Boarded {
                    from: again,
                    parties: more,
                },
            ) = (known, note)
                && *from == again
            {
                *parties += more;
                return;
            }
        }
        self.notes.push(note);
    }

    fn sentence(&self, view: &View, unit: Contact) -> Option<String> {
        let by = listed(&self.by);
        let mut clauses = Vec::new();
        match (&unit.body, self.left) {
            (Body::Missile(_) | Body::Salvo | Body::Ordnance(_) | Body::Mine { .. }, _) => {
                return None;
            }
            (_, Some(Status::Destroyed)) if !self.by.is_empty() => {
                return Some(format!("{} was destroyed by {by}.", unit.name));
            }
            (Body::Squadron(group), _) if self.kills > 0 => {
                clauses.push(format!(
                    "lost {} to {by} ({} left)",
                    count(
                        self.kills,
                        if group.is_gunboats() {
                            "gunboat"
                        } else {
                            "fighter"
                        }
                    ),
                    group.fighters
                ));
            }
            (Body::Ship(ship), _) if self.points > 0 => {
                let armour =
                    (ship.armour.max() > 0).then(|| format!(" and {} armour", ship.armour.left()));
                let left = |hull: &Hull| {
                    format!(
                        " ({} of {} hull{} left)",
                        hull.left(),
                        hull.max(),
                        armour.unwrap_or_default()
                    )
                };
                clauses.push(format!(
                    "took {} damage from {by}{}",
                    self.points,
                    ship.hull.as_ref().map(left).unwrap_or_default()
                ));
            }
            _ => {}
        }
        clauses.extend((!self.lost.is_empty()).then(|| format!("lost {}", listed(&self.lost))));
        clauses.extend(
            (!self.mended.is_empty()).then(|| format!("repaired {}", listed(&self.mended))),
        );
        clauses.extend(
            self.notes
                .iter()
                .map(|&note| super::rolls::note(view, note)),
        );
        clauses.extend(self.adrift.then(|| "is out of control".to_owned()));
        clauses.extend(self.left.map(|status| departure(unit, status).to_owned()));
        (!clauses.is_empty()).then(|| format!("{} {}.", unit.name, clauses.join("; ")))
    }
}
