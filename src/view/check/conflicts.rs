//! Orders that clash within one mail, and failures that are not the writer's fault.

use super::checker::{Checker, Task};
use super::draft::Given;
use super::headings::Closeness;
use crate::model::{Clause, Fault, FireOrder, Manner, Order, OrderKind, Unit};
use crate::view::{Fate, Offer, Problem, Reason, Role};

impl Checker<'_> {
    /// Adds a legal order to a unit's draft. False if an order that it would replace was kept.
    pub(super) fn accept(
        &mut self,
        task: Task,
        unit: &Unit,
        order: Order,
        continues_move: bool,
    ) -> Result<bool, Problem> {
        let entries = self.entries;
        let entry = &entries[task.entry];
        // The text of a mail and its attachment may give the same orders.
        let is_copy =
            |old: &Given| old.order == order && entries[old.entry].place.file != entry.place.file;
        if self.given(unit.id).iter().any(is_copy) {
            return Ok(false);
        }
        if let Some(old) = self.rival(task, unit, &order) {
            let offer = |order: &Order| Offer::Orders {
                unit: unit.id,
                orders: vec![order.clone()],
                also: order.kind().adds_up(),
            };
            let is_same_heading = self.scopes.numbers[old.entry] == self.scopes.numbers[task.entry];
            if self.is_below_chat(task, &old) {
                let (reason, offers) = (Reason::BelowChat, vec![offer(&order)]);
                return Err(Problem { reason, offers });
            } else if order.is_default()
                && is_same_heading
                && entry.place != entries[old.entry].place
            {
                // It is most likely a line of the form, without the comment that would show that.
                let (reason, offers) = (
                    Reason::Needless(unit.id, old.order.into()),
                    vec![offer(&order)],
                );
                self.fates.doubt(task.entry, Problem { reason, offers });
                return Ok(false);
            } else if !continues_move {
                let both = both_targets(&old.order, &order);
                let offers = [&old.order].into_iter().chain(&both).map(offer).collect();
                let reason = Reason::Replaces(unit.id, old.order.into());
                self.fates.doubt(task.entry, Problem { reason, offers });
            }
        }
        let draft = self.draft(unit.id);
        match entry.manner {
            Manner::Also => _ = draft.kept.insert(order.kind()),
            Manner::Instead => _ = draft.replaced_on_purpose.insert(order.kind()),
            // A truce with one side says nothing of a truce with another.
            Manner::Plain if order.kind() == OrderKind::Truce => {
                _ = draft.kept.insert(OrderKind::Truce)
            }
            Manner::Plain => {}
        }
        let (rank, entry) = (task.rank, task.entry);
        draft.accept(Given { order, rank, entry });
        Ok(true)
    }

    /// The order of this mail that a new one would replace, unless the writer surely means it to.
    fn rival(&self, task: Task, unit: &Unit, order: &Order) -> Option<Given> {
        let old = self.drafts.get(&unit.id)?.rival(order, task.rank)?;
        let between = self.entries.get(old.entry..task.entry).unwrap_or_default();
        let is_meant = old.order.is_default()
            || self.entries[task.entry].manner == Manner::Instead
            || between.iter().any(|entry| entry.clause == Clause::WhatIf);
        (!is_meant).then(|| old.clone())
    }

    /// Whether chat, and no heading after it, stands between an earlier order and this one.
    fn is_below_chat(&self, task: Task, old: &Given) -> bool {
        let chat = self.last_chat.filter(|&chat| chat > old.entry);
        let below = chat.and_then(|chat| self.entries.get(chat..task.entry));
        below.is_some_and(|below| {
            !below
                .iter()
                .any(|it| matches!(it.clause, Clause::Heading(_)))
        })
    }

    pub(super) fn report_failure(&mut self, task: Task, mut problem: Problem) {
        if let Reason::Illegal {
            order: Some(order), ..
        } = &problem.reason
            && self.draft(task.unit).is_beaten(order, task.rank)
        {
            return;
        }
        let is_of_group =
            task.rank.closeness < Closeness::Listed && self.obeyed.contains(&task.entry);
        if is_of_group && lacks_means(&problem.reason) {
            return self
                .fates
                .add(task.entry, Fate::Excused(problem.reason.into()));
        }
        // Sent by itself, a mended line would replace the good ones of its kind.
        if let Clause::Order(order) = &self.entries[task.entry].clause
            && order.kind().adds_up()
            && self
                .given(task.unit)
                .iter()
                .any(|given| given.order.kind() == order.kind())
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

/// Whether an order failed only because the unit is not one that could ever obey it.
fn lacks_means(reason: &Reason) -> bool {
    use Fault::{CannotAttackShips, NotFitted, OutOfPlay, StillAboard, WrongKindOfUnit};
    match reason {
        Reason::Illegal { fault, .. } => matches!(
            fault,
            NotFitted(_) | WrongKindOfUnit | CannotAttackShips | StillAboard | OutOfPlay(_)
        ),
        Reason::Lacks(..) => true,
        Reason::Name { role, .. } => matches!(role, Role::SystemOf(_)),
        _ => false,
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
