//! Turning each entry into the orders that it means for each of its units.

use super::draft::{self, Draft, Given, Rank};
use super::headings::{Closeness, Scopes};
use super::naming::Namer;
use super::{Fates, guesses, missed};
use crate::model::{
    Clause, Entry, Fault, FireOrder, Heading, Manner, Mission, Move, Order, OrderKind, Orders,
    Plot, Shorthand, Skip, Status, Steering, Target, Unit, UnitId, limits,
};
use crate::rules::{self, check::Umpire};
use crate::view::{Author, Change, Fate, Miss, Offer, Problem, Reason, Role, View};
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
    pub umpire: &'a Umpire<'a>,
    pub entries: &'a [Entry],
    pub scopes: &'a Scopes,
    author: &'a Author,
    pub earlier: &'a Orders,
    pub fates: &'a mut Fates,
    pub drafts: BTreeMap<UnitId, Draft>,
    /// The last entry that is chat.
    last_chat: Option<usize>,
    failures: Vec<(Task, Problem)>,
    obeyed: BTreeSet<usize>,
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
        umpire: &Umpire::new(&view.known, &view.book),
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

    fn perform(&mut self, task: Task) {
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
        let named = |order: &Order| order.map(|&id| view.name(id).to_owned());
        let order = filed.into_iter().find(|order| named(order) == *written);
        let is_sent_back = !self.entries[at].place.is_quoted;
        let draft = self.draft(unit.id);
        draft.kept.insert(written.kind());
        match order {
            _ if !is_deleted => _ = draft.unchanged.insert(written.kind(), is_sent_back),
            Some(order) => draft.deleted.push((order, at)),
            None => {}
        }
        if let (Order::Plot(plot), false) = (written, is_deleted) {
            draft.form_plot = Some(plot.clone());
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
            umpire: self.umpire,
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

    fn order(
        &mut self,
        task: Task,
        unit: &'a Unit,
        written: &Order<String>,
    ) -> Result<(), Problem> {
        match written {
            Order::Plot(plot) => return self.take_move(task, unit, &Move::from(plot)),
            Order::Launch(name) | Order::Recover(name) => {
                return self.launch(task, unit, written, name);
            }
            // The GM's `clear` also withdraws edicts, which is all that it can do for a wreck.
            Order::Clear if unit.status.is_gone() && matches!(self.author, Author::Gm { .. }) => {
                return Ok(());
            }
            Order::Mission(_) if unit.ship().is_some() => {
                let launched = self.just_launched(task, unit);
                if !launched.is_empty() {
                    return launched
                        .into_iter()
                        .try_for_each(|group| self.order(task, group, written));
                }
            }
            _ => {}
        }
        let written = in_its_own_terms(unit, written);
        if let Some(done) = self.take_helm_order(task, unit, &written) {
            return done;
        }
        for order in self.named(task, unit, |namer| namer.orders(&written))? {
            let order = self.by_its_target(unit, order)?;
            self.check(unit, &order)?;
            self.accept(task, unit, order, false)?;
        }
        Ok(())
    }

    /// The squadrons that the words just before a mission launch, as in `launch A and attack Heron`.
    fn just_launched(&self, task: Task, carrier: &Unit) -> Vec<&'a Unit> {
        let (view, place) = (self.view, &self.entries[task.entry].place);
        let before = task
            .entry
            .checked_sub(1)
            .map(|at| &self.entries[at])
            .filter(|entry| entry.place == *place);
        let given = self
            .drafts
            .get(&carrier.id)
            .into_iter()
            .flat_map(|draft| &draft.given);
        let launches = given.filter(|given| {
            before.is_some_and(|before| {
                self.entries[given.entry].text == before.text
                    && self.entries[given.entry].place == *place
            })
        });
        let group = |given: &Given| match given.order {
            Order::Launch(id) => Some(view.contact(id)?.unit),
            _ => None,
        };
        launches.filter_map(group).collect()
    }

    /// Settles what a word such as `follow` means once it is known whom it names.
    fn by_its_target(&self, unit: &Unit, order: Order) -> Result<Order, Problem> {
        let is_friend = |id: UnitId| {
            self.view
                .contact(id)
                .is_some_and(|other| other.is_friend_of(unit))
        };
        Ok(match (order, unit.squadron().is_some()) {
            (Order::Steer(Steering::Follow(id)), true) if is_friend(id) => {
                Order::Mission(Mission::Screen(id))
            }
            (Order::Steer(Steering::Follow(id)), false) if !is_friend(id) => {
                Order::Steer(Steering::CloseOn(Target::Unit(id)))
            }
            (Order::Mission(Mission::Screen(id)), false) => {
                let readings = [Order::Steer(Steering::Follow(id)), Order::Defend(id)].into_iter();
                let mut legal: Vec<Order> = readings
                    .filter(|order| self.umpire.order(unit, order).is_ok())
                    .collect();
                if legal.len() == 1 {
                    return Ok(legal.remove(0));
                }
                let offer = |order| Offer::Orders {
                    unit: unit.id,
                    orders: vec![order],
                    also: false,
                };
                return Err(Problem {
                    reason: Reason::Escort,
                    offers: legal.into_iter().map(offer).collect(),
                });
            }
            (order, _) => order,
        })
    }

    fn check(&self, unit: &Unit, order: &Order) -> Result<(), Problem> {
        self.umpire.order(unit, order).map_err(|fault| {
            let instead = match *order {
                Order::Defend(friend) => Some(Order::Steer(Steering::Follow(friend))),
                Order::Mission(Mission::Attack(_)) => {
                    Some(Order::Mission(Mission::Intercept(Target::Nearest)))
                }
                Order::Mission(Mission::Intercept(target)) => {
                    Some(Order::Mission(Mission::Attack(target)))
                }
                _ => None,
            };
            let instead = instead.filter(|order| self.umpire.order(unit, order).is_ok());
            Problem {
                reason: Reason::Illegal {
                    unit: unit.id,
                    order: Some(Box::new(order.clone())),
                    fault,
                    fits: None,
                },
                offers: Vec::from_iter(instead.map(|order| Offer::Orders {
                    unit: unit.id,
                    orders: vec![order],
                    also: false,
                })),
            }
        })
    }

    /// Adds a legal order to a unit's draft. False if an order that it would replace was kept.
    pub(super) fn accept(
        &mut self,
        task: Task,
        unit: &Unit,
        order: Order,
        continues_move: bool,
    ) -> Result<bool, Problem> {
        let (entries, scopes) = (self.entries, self.scopes);
        let entry = &entries[task.entry];
        let draft = self.drafts.entry(unit.id).or_default();
        // The text of a mail and its attachment may give the same orders.
        if draft
            .given
            .iter()
            .any(|old| old.order == order && entries[old.entry].place.file != entry.place.file)
        {
            return Ok(false);
        }
        let rival = draft
            .rival(&order, task.rank)
            .filter(|old| !old.order.is_default() && entry.manner != Manner::Instead);
        let is_filed_above = |old: &Given| {
            entries[old.entry..task.entry]
                .iter()
                .any(|it| it.clause == Clause::WhatIf)
        };
        if let Some(old) = rival.filter(|old| old.entry > task.entry || !is_filed_above(old)) {
            let offer = |order: &Order| Offer::Orders {
                unit: unit.id,
                orders: vec![order.clone()],
                also: order.kind().adds_up(),
            };
            let is_same_heading = scopes.numbers[old.entry] == scopes.numbers[task.entry];
            let heading_at = entries[..task.entry]
                .iter()
                .rposition(|entry| matches!(entry.clause, Clause::Heading(_)));
            if self
                .last_chat
                .is_some_and(|chat| chat > old.entry && Some(chat) > heading_at)
            {
                return Err(Problem {
                    reason: Reason::BelowChat,
                    offers: vec![offer(&order)],
                });
            } else if order.is_default()
                && is_same_heading
                && entry.place != entries[old.entry].place
            {
                // It is most likely a line of the form, which has lost the comment that would show that.
                let reason = Reason::Needless(unit.id, old.order.clone());
                self.fates.doubt(
                    task.entry,
                    Problem {
                        reason,
                        offers: vec![offer(&order)],
                    },
                );
                return Ok(false);
            } else if !continues_move {
                let both = both_targets(&old.order, &order);
                let offers = [Some(&old.order), both.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(offer)
                    .collect();
                let reason = Reason::Replaces(unit.id, old.order.clone());
                self.fates.doubt(task.entry, Problem { reason, offers });
            }
        }
        match entry.manner {
            Manner::Also => _ = draft.kept.insert(order.kind()),
            Manner::Instead => _ = draft.replaced_on_purpose.insert(order.kind()),
            Manner::Plain => {}
        }
        draft.accept(Given {
            order,
            rank: task.rank,
            entry: task.entry,
        });
        Ok(true)
    }

    /// These are for the carrier, even when they are written under the squadron's name.
    fn launch(
        &mut self,
        task: Task,
        unit: &'a Unit,
        written: &Order<String>,
        name: &str,
    ) -> Result<(), Problem> {
        let view = self.view;
        let carrier = unit
            .parent
            .and_then(|id| view.contact(id))
            .map_or(unit, |carrier| carrier.unit);
        let order = |id: UnitId| written.map(|_| id);
        let wing: Vec<UnitId> = view.squadrons(carrier.id).map(|group| group.id).collect();
        let groups = match name.eq_ignore_ascii_case("all") {
            true if carrier.id != unit.id => vec![unit.id],
            true if wing.is_empty() => {
                return Err(Reason::Illegal {
                    unit: unit.id,
                    order: None,
                    fault: Fault::NotFitted(crate::model::Equipment::Bay),
                    fits: None,
                }
                .into());
            }
            true => {
                let feasible = view.feasible(carrier, wing.iter().map(|&id| order(id)).collect());
                let chosen: Vec<UnitId> = wing
                    .iter()
                    .copied()
                    .filter(|&id| feasible.contains(&order(id)))
                    .collect();
                // Failing any, the first is tried, so that the refusal says why.
                if chosen.is_empty() {
                    vec![wing[0]]
                } else {
                    chosen
                }
            }
            false => self.named(task, carrier, |namer| namer.squadrons(name))?,
        };
        groups.into_iter().try_for_each(|id| {
            self.check(carrier, &order(id))?;
            self.accept(task, carrier, order(id), false).map(drop)
        })
    }

    fn shorthand(
        &mut self,
        task: Task,
        unit: &'a Unit,
        shorthand: &Shorthand,
    ) -> Result<(), Problem> {
        let view = self.view;
        let named = |order: &Order| order.map(|&id| view.name(id).to_owned());
        match shorthand {
            Shorthand::Everything(fire) => {
                self.order(task, unit, &Order::Fire(fire.clone()))?;
                let Some(ship) = unit.ship() else {
                    return Ok(());
                };
                let one_shots = rules::weapons(ship, &view.book.factors)
                    .filter(|&(at, row)| row.once && ship.systems[at].ready());
                let names: BTreeSet<&String> =
                    one_shots.map(|(at, _)| &ship.systems[at].name).collect();
                let line = |name: &String| {
                    Order::Fire(FireOrder {
                        weapon: Some(name.clone()),
                        ..fire.clone()
                    })
                };
                names
                    .into_iter()
                    .try_for_each(|name| self.order(task, unit, &line(name)))
            }
            Shorthand::Within(range) => {
                let general = self
                    .so_far(unit)
                    .into_iter()
                    .find(|order| matches!(order, Order::Fire(_)) && order.weapon().is_none());
                let mut fire = match general {
                    Some(Order::Fire(fire)) => fire,
                    _ => FireOrder::at(vec![Target::Nearest]),
                };
                fire.within = Some(*range);
                self.check(unit, &Order::Fire(fire.clone()))?;
                self.accept(task, unit, Order::Fire(fire), true).map(drop)
            }
            Shorthand::Repeated(written) => {
                let order = self
                    .named(task, unit, |namer| namer.orders(written))?
                    .remove(0);
                self.check(unit, &order)?;
                let most = unit.ship().map_or(1, |ship| ship.systems.len());
                let orders = view.feasible(unit, vec![order; most]);
                orders
                    .into_iter()
                    .try_for_each(|order| self.accept(task, unit, order, false).map(drop))
            }
            Shorthand::SameAsLastTurn if unit.ship().is_none() => Ok(()),
            Shorthand::SameAsLastTurn => {
                let steering = unit
                    .standing
                    .iter()
                    .find(|order| order.kind() == OrderKind::Steer);
                let last = Order::Plot(unit.plot.clone().unwrap_or(Plot::STEADY));
                self.order(task, unit, &named(steering.unwrap_or(&last)))
            }
            Shorthand::SameAs(name, kind) => {
                let model = self.model(task, unit, name)?;
                let mut orders = self.so_far(model);
                if model.ship().is_some() && !orders.iter().any(|order| order.kind().is_move()) {
                    orders.push(Order::Plot(Plot::STEADY));
                }
                let is_wanted = |order: &&Order| match kind {
                    Some(kind) => {
                        kind.replaces(order.kind())
                            || (*kind == OrderKind::Fire && order.kind() == OrderKind::Mission)
                    }
                    None => {
                        order.kind().is_move()
                            || matches!(order.kind(), OrderKind::Fire | OrderKind::Mission)
                    }
                };
                let has_weapon = |order: &&Order| {
                    order.weapon().is_none_or(|name| {
                        unit.ship()
                            .is_some_and(|ship| !ship.systems_named(name).is_empty())
                    })
                };
                let can_fire = |order: &&Order| {
                    order.kind() != OrderKind::Fire
                        || kind.is_some()
                        || unit.ship().is_some_and(|ship| view.is_armed(ship))
                };
                let has_moved = |order: &&Order| !(order.kind().is_move() && view.awaits_fire());
                let mut copied = orders
                    .iter()
                    .filter(is_wanted)
                    .filter(has_weapon)
                    .filter(can_fire)
                    .filter(has_moved);
                copied.try_for_each(|order| self.order(task, unit, &named(order)))
            }
            Shorthand::Cancel(kind, written) => {
                let orders = match written {
                    Some(written @ (Order::Launch(name) | Order::Recover(name))) => {
                        let groups = self.named(task, unit, |namer| namer.squadrons(name))?;
                        groups
                            .into_iter()
                            .map(|id| Some(written.map(|_| id)))
                            .collect()
                    }
                    Some(written) => self
                        .named(task, unit, |namer| namer.orders(written))?
                        .into_iter()
                        .map(Some)
                        .collect(),
                    None => vec![None],
                };
                orders
                    .into_iter()
                    .for_each(|order| self.draft(unit.id).cancel(*kind, order));
                Ok(())
            }
            Shorthand::Fly(distance, course) => {
                let carrier = unit
                    .parent
                    .and_then(|id| view.contact(id))
                    .filter(|_| unit.status == Status::Aboard);
                let place = carrier
                    .map_or(unit.position(), |carrier| carrier.position())
                    .step(course.degrees(), *distance);
                let tenth = |value: f64| (value * 10.0).round() / 10.0;
                self.order(
                    task,
                    unit,
                    &Order::Mission(Mission::MoveTo(crate::model::Point::new(
                        tenth(place.x),
                        tenth(place.y),
                    ))),
                )
            }
        }
    }

    /// A unit's orders in force, with those of this mail so far.
    fn so_far(&self, unit: &Unit) -> Vec<Order> {
        let given = self
            .drafts
            .get(&unit.id)
            .into_iter()
            .flat_map(|draft| &draft.given);
        draft::in_force_after(
            unit,
            self.earlier,
            &given.map(|given| given.order.clone()).collect::<Vec<_>>(),
        )
    }

    /// The friend that a unit is to do the same as.
    fn model(&mut self, task: Task, unit: &Unit, name: &str) -> Result<&'a Unit, Problem> {
        let found = self.named(task, unit, |namer| {
            namer.target(&Target::Unit(name.to_owned()), Role::Friend)
        })?;
        let model = if let Target::Unit(id) = found {
            self.view.contact(id)
        } else {
            None
        };
        let unknown = || missed(name, Role::Friend)(Miss::Unknown { suggestion: None }).into();
        model.map(|model| model.unit).ok_or_else(unknown)
    }

    /// Does each `same as` once the ship that it names has all of its own orders.
    fn copy_in_turn(&mut self, copies: Vec<Task>) {
        let view = self.view;
        let model_of = |task: &Task| match &self.entries[task.entry].clause {
            Clause::Shorthand(Shorthand::SameAs(name, _)) => {
                view.resolve(name, |other| other.own).ok()
            }
            _ => None,
        };
        let mut waiting: Vec<(Task, Option<UnitId>)> =
            copies.iter().map(|task| (*task, model_of(task))).collect();
        // Under a group's heading, the ship that is named is one of the group.
        waiting.retain(|(task, model)| {
            *model != Some(task.unit) || task.rank.closeness == Closeness::Own
        });
        while !waiting.is_empty() {
            let unsettled: BTreeSet<UnitId> = waiting.iter().map(|(task, _)| task.unit).collect();
            let ready: Vec<_> = waiting
                .extract_if(.., |(_, model)| {
                    !model.is_some_and(|id| unsettled.contains(&id))
                })
                .collect();
            if ready.is_empty() {
                return self.failures.extend(
                    waiting
                        .into_iter()
                        .map(|(task, _)| (task, Reason::Circular.into())),
                );
            }
            ready.into_iter().for_each(|(task, _)| self.perform(task));
        }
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
                self.umpire.order(&unit, order).is_ok()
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

    fn report_failure(&mut self, task: Task, mut problem: Problem) {
        let draft = self.drafts.get(&task.unit);
        let is_of_group =
            task.rank.closeness < Closeness::Listed && self.obeyed.contains(&task.entry);
        if let Reason::Illegal { order, fault, .. } = &problem.reason {
            if order
                .as_ref()
                .zip(draft)
                .is_some_and(|(order, draft)| draft.is_beaten(order, task.rank))
            {
                return;
            }
            let lacks_means = matches!(
                fault,
                Fault::NotFitted(_)
                    | Fault::WrongKindOfUnit
                    | Fault::CannotAttackShips
                    | Fault::StillAboard
                    | Fault::OutOfPlay(_)
            );
            if is_of_group && lacks_means {
                return self
                    .fates
                    .add(task.entry, Fate::Excused(problem.reason.into()));
            }
        }
        if is_of_group
            && matches!(
                problem.reason,
                Reason::Name {
                    role: Role::SystemOf(_),
                    ..
                }
            )
        {
            return self
                .fates
                .add(task.entry, Fate::Excused(problem.reason.into()));
        }
        // Sent by itself, a mended line would replace the good ones of its kind.
        let has_kind = |kind: OrderKind| {
            kind.adds_up()
                && draft
                    .is_some_and(|draft| draft.given.iter().any(|given| given.order.kind() == kind))
        };
        if matches!(&self.entries[task.entry].clause, Clause::Order(order) if has_kind(order.kind()))
        {
            for offer in &mut problem.offers {
                if let Offer::Text { text, .. } = offer {
                    text.insert_str(0, "also ");
                }
            }
        }
        self.fates.refuse(task.entry, problem);
    }
}

/// Players use one set of verbs for ships and squadrons alike.
fn in_its_own_terms(unit: &Unit, written: &Order<String>) -> Order<String> {
    let mission = |mission| Order::Mission(mission);
    match (written.clone(), unit.squadron().is_some()) {
        (Order::Mission(Mission::Attack(target)), false) => {
            Order::Fire(FireOrder::at(vec![target]))
        }
        (Order::Mission(Mission::Intercept(target)), false) => {
            Order::Steer(Steering::CloseOn(target))
        }
        (
            Order::Fire(FireOrder {
                weapon: None,
                targets,
                within: None,
                aim: None,
            }),
            true,
        ) if matches!(targets[..], [_] | [_, Target::Nearest]) => {
            mission(Mission::Attack(targets[0].clone()))
        }
        (Order::Steer(Steering::CloseOn(target)), true) => mission(Mission::Attack(target)),
        (Order::Defend(friend), true) => mission(Mission::Screen(friend)),
        (order, _) => order,
    }
}

/// Two lines for the same weapons, as one line with both lists of targets.
fn both_targets(first: &Order, second: &Order) -> Option<Order> {
    let (Order::Fire(first), Order::Fire(second)) = (first, second) else {
        return None;
    };
    let targets = [&first.targets[..], &second.targets].concat();
    Some(Order::Fire(FireOrder {
        targets,
        ..second.clone()
    }))
}
