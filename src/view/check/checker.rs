//! Going through the entries, each for each of its units, and gathering what comes of them.

use super::draft::{Draft, Given, Rank};
use super::headings::{Closeness, Scopes};
use super::naming::Namer;
use super::{Fates, guesses};
use crate::model::{Clause, Entry, Heading, Order, Orders, Shorthand, Skip, Unit, UnitId, limits};
use crate::rules::check::OrderValidator;
use crate::view::{Author, Change, Offer, Problem, Reason, Role, View};
use std::collections::{BTreeMap, BTreeSet};

/// One entry, for one of its units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub entry: usize,
    pub unit: UnitId,
    pub rank: Rank,
}

pub(super) struct Checker<'a> {
    pub view: &'a View,
    pub validator: &'a OrderValidator<'a>,
    pub entries: &'a [Entry],
    pub scopes: &'a Scopes,
    pub author: &'a Author,
    pub earlier: &'a Orders,
    pub fates: &'a mut Fates,
    pub drafts: BTreeMap<UnitId, Draft>,
    /// The last entry that is chat.
    pub last_chat: Option<usize>,
    pub failures: Vec<(Task, Problem)>,
    pub obeyed: BTreeSet<usize>,
}

/// The orders to file for each unit, and how they change those that it had.
pub fn check(
    view: &View,
    entries: &[Entry],
    scopes: &Scopes,
    author: &Author,
    earlier: &Orders,
    fates: &mut Fates,
) -> (BTreeMap<UnitId, Vec<Order>>, Vec<Change>) {
    let mut checker = Checker {
        view,
        validator: &OrderValidator::new(&view.known, &view.book),
        entries,
        scopes,
        author,
        earlier,
        fates,
        drafts: BTreeMap::new(),
        last_chat: None,
        failures: Vec::new(),
        obeyed: BTreeSet::new(),
    };
    let (mut copies, mut count) = (Vec::new(), 0);
    for (at, entry) in entries.iter().enumerate() {
        match &entry.clause {
            Clause::PassedOver(Skip::Chat) => checker.last_chat = Some(at),
            Clause::FormLine {
                unit,
                order,
                is_deleted,
            } => checker.form_line(at, unit, order, *is_deleted),
            clause if clause.is_order() => {
                let tasks = checker.tasks(at, limits::ORDERS.saturating_sub(count));
                count += tasks.len();
                match clause {
                    Clause::Shorthand(Shorthand::SameAs(..)) => copies.extend(tasks),
                    _ => tasks.into_iter().for_each(|task| checker.perform(task)),
                }
            }
            _ => {}
        }
    }
    checker.last_chat = None;
    checker.copy_in_turn(copies);
    checker.finish()
}

impl<'a> Checker<'a> {
    pub(super) fn draft(&mut self, unit: UnitId) -> &mut Draft {
        self.drafts.entry(unit).or_default()
    }

    /// The unit's orders in this mail so far.
    pub(super) fn given(&self, unit: UnitId) -> &[Given] {
        self.drafts.get(&unit).map_or(&[], |draft| &draft.given)
    }

    fn tasks(&mut self, at: usize, most: usize) -> Vec<Task> {
        let (scope, entry) = (self.scopes.of(at), &self.entries[at]);
        let units = match &scope.units {
            Ok(units) if units.len() > most => Err(Reason::TooManyOrders(limits::ORDERS)),
            Ok(units) => Ok(units),
            Err(reason) => Err(reason.clone()),
        };
        let is_copy = matches!(
            entry.clause,
            Clause::Shorthand(Shorthand::SameAs(..) | Shorthand::SameAsLastTurn)
        );
        // `all` takes in the squadrons only for their own kind of order.
        let is_mission = matches!(
            entry.clause,
            Clause::Order(Order::Mission(_) | Order::Clear)
        );
        let is_for = |unit: UnitId, closeness: Closeness| {
            closeness > Closeness::All
                || is_mission
                || self
                    .view
                    .contact(unit)
                    .is_some_and(|it| it.ship().is_some())
        };
        let tasks = units.and_then(|units| {
            let units = units
                .iter()
                .filter(|&(&unit, &closeness)| is_for(unit, closeness));
            let task = |(&unit, &closeness)| Task {
                entry: at,
                unit,
                rank: Rank {
                    closeness,
                    is_spelt_out: !is_copy,
                },
            };
            Some(units.map(task).collect::<Vec<_>>())
                .filter(|tasks| !tasks.is_empty())
                .ok_or(Reason::EmptyGroup)
        });
        tasks.unwrap_or_else(|reason| {
            let is_unheaded = matches!(reason, Reason::NoHeading | Reason::NoUnit);
            let offers = if is_unheaded {
                scope.offers(&entry.text)
            } else {
                Vec::new()
            };
            self.fates.refuse(at, Problem { reason, offers });
            Vec::new()
        })
    }

    pub(super) fn perform(&mut self, task: Task) {
        let Some(unit) = self.view.contact(task.unit).map(|contact| contact.unit) else {
            return;
        };
        let done = match &self.entries[task.entry].clause {
            Clause::Move(written) => self.take_move(task, unit, written),
            Clause::Order(order) => self.order(task, unit, order),
            Clause::Shorthand(shorthand) => self.shorthand(task, unit, shorthand),
            _ => Ok(()),
        };
        match done {
            Ok(()) => _ = self.obeyed.insert(task.entry),
            Err(problem) => self.failures.push((task, problem)),
        }
    }

    fn form_line(&mut self, at: usize, name: &str, written: &Order<String>, is_deleted: bool) {
        let view = self.view;
        let unit = view.resolve(name, |unit| self.author.commands(unit)).ok();
        let Some(unit) = unit
            .and_then(|id| view.contact(id))
            .filter(|unit| !unit.status.is_gone())
        else {
            return;
        };
        let filed = self.earlier.in_force(&unit).into_iter();
        let order = filed
            .into_iter()
            .find(|order| view.with_names(order) == *written);
        let is_sent_back = !self.entries[at].place.is_quoted;
        let draft = self.draft(unit.id);
        draft.kept.insert(written.kind());
        match order {
            _ if !is_deleted => _ = draft.unchanged.insert(written.kind(), is_sent_back),
            Some(order) => draft.deleted.push((order, at)),
            None => {}
        }
        match written {
            _ if is_deleted => {}
            Order::Plot(plot) => draft.form_plot = Some(plot.clone()),
            Order::Deploy(placement) => draft.form_placement = Some(*placement),
            _ => {}
        }
    }

    /// Looks names up for a unit, noting any guess, and offering what a wrong name may have been.
    pub(super) fn named<T>(
        &mut self,
        task: Task,
        unit: &Unit,
        find: impl FnOnce(&mut Namer) -> Result<T, Reason>,
    ) -> Result<T, Problem> {
        let mut namer = Namer {
            view: self.view,
            validator: self.validator,
            unit,
            doubts: Vec::new(),
        };
        let found = find(&mut namer);
        namer
            .doubts
            .into_iter()
            .for_each(|doubt| self.fates.doubt(task.entry, doubt));
        found.map_err(|reason| {
            let Reason::Name {
                written,
                miss,
                role,
            } = &reason
            else {
                return reason.into();
            };
            let heading = match role {
                Role::SystemOf(_) | Role::SquadronOf(_) => Some(Heading::of(&unit.name)),
                _ => self.scopes.of(task.entry).heading(),
            };
            let text = &self.entries[task.entry].text;
            let offer = |guess: &String| {
                let (before, after) = text.rsplit_once(written.as_str())?;
                Some(Offer::Text {
                    heading: heading.clone(),
                    text: format!("{before}{guess}{after}"),
                })
            };
            let offers = guesses(miss).iter().filter_map(offer).collect();
            Problem { reason, offers }
        })
    }

    fn finish(mut self) -> (BTreeMap<UnitId, Vec<Order>>, Vec<Change>) {
        for (task, problem) in std::mem::take(&mut self.failures) {
            self.report_failure(task, problem);
        }
        let (mut units, mut changes) = (BTreeMap::new(), Vec::new());
        for (&id, draft) in &self.drafts {
            let Some(unit) = self.view.contact(id) else {
                continue;
            };
            let settled = draft.settle(&unit, self.earlier, |order| {
                self.validator.order(&unit, order).is_ok()
            });
            settled
                .doubts
                .into_iter()
                .for_each(|(entry, doubt)| self.fates.doubt(entry, doubt));
            changes.extend(settled.change);
            if !settled.orders.is_empty() {
                units.insert(id, settled.orders);
            }
        }
        changes.sort_by_cached_key(|change| self.view.name(change.unit).to_lowercase());
        (units, changes)
    }
}
