//! Words that stand for several orders, or for orders that depend on the unit.

use super::checker::{Checker, Task};
use super::draft;
use super::headings::Closeness;
use super::outcome::{Done, Reason, Refusal, Role};
use super::squadrons::is_for_squadrons;
use crate::forecast;
use crate::lookup;
use crate::model::{
    Clause, Course, Fault, FireOrder, Mission, Move, Order, OrderKind, Plot, Point, Ship,
    Shorthand, Status, Target, Unit, UnitId,
};
use crate::rules;
use std::collections::BTreeSet;

impl<'a> Checker<'a> {
    pub(super) fn shorthand(&mut self, task: Task, unit: &'a Unit, shorthand: &Shorthand) -> Done {
        match shorthand {
            Shorthand::Everything(fire) => self.fire_everything(task, unit, fire),
            Shorthand::Within(range) => self.fire_within(task, unit, *range),
            Shorthand::Repeated(written) => self.repeat(task, unit, written),
            Shorthand::SameAsLastTurn => self.same_as_last_turn(task, unit),
            Shorthand::SameAs(name, kind) => self.same_as(task, unit, name, *kind),
            Shorthand::Cancel(kind, written) => self.cancel(task, unit, *kind, written.as_ref()),
            Shorthand::ForSquadrons(names, action) => {
                self.for_named_squadrons(task, unit, names, action)
            }
            Shorthand::Fly(distance, course) => self.fly(task, unit, *distance, *course),
        }
    }

    fn fire_everything(&mut self, task: Task, unit: &'a Unit, fire: &FireOrder<String>) -> Done {
        let one_shots = unit.ship().into_iter().flat_map(|ship| {
            let weapons = rules::weapons(ship, &self.view.rulebook().catalogue);
            let ready = weapons.filter(|&(at, row)| row.weapon.once && ship.systems[at].ready());
            ready.map(|(at, _)| Some(ship.systems[at].name.clone()))
        });
        let weapons: BTreeSet<Option<String>> = one_shots.chain([None]).collect();
        let mut lines = weapons
            .into_iter()
            .map(|it| Order::Fire(fire.for_weapon(it)));
        lines.try_for_each(|line| self.order(task, unit, &line))
    }

    /// Puts a range on the general fire order, whatever its targets.
    fn fire_within(&mut self, task: Task, unit: &Unit, range: f64) -> Done {
        let general = self.so_far(unit).into_iter().find_map(|order| match order {
            Order::Fire(fire) if fire.weapon.is_none() => Some(fire),
            _ => None,
        });
        let order = Order::Fire(FireOrder {
            within: Some(range),
            ..general.unwrap_or_else(|| FireOrder::at(vec![Target::Nearest]))
        });
        self.check(unit, &order)?;
        self.accept(task, unit, order, true).map(drop)
    }

    fn repeat(&mut self, task: Task, unit: &Unit, written: &Order<String>) -> Done {
        if let Some(done) = self.take_shots(task, unit, written, true) {
            return done;
        }
        let order = self.named(task, unit, |it| it.orders(written))?.remove(0);
        self.check(unit, &order)?;
        let most = unit.ship().map_or(1, |ship| ship.systems.len());
        let mut orders = forecast::feasible(self.view, unit, vec![order; most]).into_iter();
        orders.try_for_each(|order| self.accept(task, unit, order, false).map(drop))
    }

    /// Fire orders and missions stand in any case, so only the move is given again.
    fn same_as_last_turn(&mut self, task: Task, unit: &'a Unit) -> Done {
        if unit.ship().is_none() {
            return Ok(());
        }
        let steering = unit.standing.iter().find(|it| it.kind().is_move());
        let last = Order::Plot(unit.plot.clone().unwrap_or(Plot::STEADY));
        self.order(task, unit, &self.view.with_names(steering.unwrap_or(&last)))
    }

    fn same_as(&mut self, task: Task, unit: &'a Unit, name: &str, only: Option<OrderKind>) -> Done {
        let (view, model) = (self.view, self.model(task, unit, name)?);
        let mut orders = self.so_far(model);
        if model.ship().is_some() && !orders.iter().any(|order| order.kind().is_move()) {
            orders.push(Order::Plot(Plot::STEADY));
        }
        let has_weapon = |order: &Order| {
            unit.ship().is_some_and(|ship| match order.weapon() {
                Some(name) => !ship.systems_named(name).is_empty(),
                None => forecast::is_armed(view, ship),
            })
        };
        orders.retain(|order| match order.kind() {
            kind if kind.is_move() => only != Some(OrderKind::Fire) && !view.awaits_fire(),
            _ if only == Some(OrderKind::Plot) => false,
            OrderKind::Fire => has_weapon(order) || (only.is_some() && order.weapon().is_none()),
            kind => matches!(kind, OrderKind::Mission | OrderKind::Spare),
        });
        // The same as `speed 10` is speed 10, and not the change that took another ship there.
        let written = self.draft(model.id).written_move.clone();
        let goals = written.map(|it| it.0).filter(Move::is_only_goals);
        orders.iter().try_for_each(|order| match (order, &goals) {
            (Order::Plot(_), Some(goals)) => self.take_move(task, unit, goals),
            _ => self.order(task, unit, &view.with_names(order)),
        })
    }

    fn cancel(
        &mut self,
        task: Task,
        unit: &Unit,
        kind: OrderKind,
        written: Option<&Order<String>>,
    ) -> Done {
        if let Some(Order::Aimed(shot)) = written {
            return self.cancel_shots(unit, &shot.weapon);
        }
        let Some(written) = written else {
            return self.cancel_kind(unit, kind);
        };
        let orders = self.named(task, unit, |namer| match written {
            Order::Launch(name) | Order::Recover(name) => {
                let groups = namer.squadrons(name)?.into_iter();
                Ok(groups.map(|id| written.map(|_| id)).collect())
            }
            _ => namer.orders(written),
        })?;
        for order in orders {
            self.draft(unit.id).cancel(kind, Some(order));
        }
        Ok(())
    }

    fn cancel_kind(&mut self, unit: &Unit, kind: OrderKind) -> Done {
        let is_cloaked = |ship: &Ship| ship.state.special.cloak_until.is_some();
        match kind {
            OrderKind::Cloak if unit.ship().is_some_and(is_cloaked) => {
                return Err(Reason::illegal(unit.id, Fault::CloakIsUp).into());
            }
            OrderKind::Missile => self.cancel_heavy_missiles(unit),
            kind if is_for_squadrons(kind) => {
                for group in self.view.squadrons(unit.id) {
                    self.draft(group.id).cancel(kind, None);
                }
            }
            _ => {}
        }
        self.draft(unit.id).cancel(kind, None);
        Ok(())
    }

    fn fly(&mut self, task: Task, unit: &'a Unit, distance: f64, course: Course) -> Done {
        let carrier = unit.parent.filter(|_| unit.status == Status::Aboard);
        let start = self.unit_or(carrier, unit);
        let end = start.position().step(course.degrees(), distance);
        let tenth = |value: f64| (value * 10.0).round() / 10.0;
        let place = Point::new(tenth(end.x), tenth(end.y));
        self.order(task, unit, &Order::Mission(Mission::MoveTo(place)))
    }

    /// A unit's orders in force, with those of this mail so far.
    pub(super) fn so_far(&self, unit: &Unit) -> Vec<Order> {
        let given = self.given(unit.id).iter().map(|given| given.order.clone());
        draft::in_force_after(unit, self.earlier, &given.collect::<Vec<_>>())
    }

    /// The friend that a unit is to do the same as.
    fn model(&mut self, task: Task, unit: &Unit, name: &str) -> Result<&'a Unit, Refusal> {
        let found = self.named(task, unit, |namer| namer.units(name, Role::Friend))?;
        let model = found.first().and_then(|&id| self.view.contact(id));
        Ok(model.ok_or(Reason::unknown(name, Role::Friend))?.unit)
    }

    /// Does each `same as` once the ship that it names has all of its own orders.
    pub(super) fn copy_in_turn(&mut self, copies: Vec<Task>) {
        let view = self.view;
        let model_of = |task: &Task| match &self.entries[task.entry].clause {
            Clause::Shorthand(Shorthand::SameAs(name, _)) => {
                lookup::resolve(view, name, |other| other.own).ok()
            }
            _ => None,
        };
        let mut waiting = Vec::from_iter(copies.iter().map(|task| (*task, model_of(task))));
        // Under a group's heading, the ship that is named is one of the group.
        waiting.retain(|(task, model)| {
            *model != Some(task.unit) || task.rank.closeness == Closeness::Own
        });
        while !waiting.is_empty() {
            let unsettled: BTreeSet<UnitId> = waiting.iter().map(|(task, _)| task.unit).collect();
            let is_ready = |model: Option<UnitId>| model.is_none_or(|id| !unsettled.contains(&id));
            let ready = Vec::from_iter(waiting.extract_if(.., |it| is_ready(it.1)));
            if ready.is_empty() {
                let circular = waiting.iter().map(|it| (it.0, Reason::Circular.into()));
                return self.failures.extend(circular);
            }
            ready.into_iter().for_each(|(task, _)| self.perform(task));
        }
    }
}
