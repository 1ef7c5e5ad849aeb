//! Orders that are filed for squadrons, though they may be written on the carrier's line.

use super::checker::{Checker, Task};
use super::outcome::Done;
use crate::model::{Action, Order, OrderKind, Unit};

pub(super) fn is_for_squadrons(kind: OrderKind) -> bool {
    use OrderKind::{Arm, Evade, HoldPayload, Load, PressOn};
    matches!(kind, Arm | Load | Evade | HoldPayload | PressOn)
}

impl<'a> Checker<'a> {
    /// On a carrier's line it is for the squadrons just launched, or else for all that can obey it.
    pub(super) fn for_squadrons(&mut self, task: Task, unit: &'a Unit, action: &Action) -> Done {
        let view = self.view;
        let all = || {
            let groups = view.squadrons(unit.id).map(|group| group.unit);
            groups.filter(|group| !group.status.is_gone()).collect()
        };
        let mut groups: Vec<&Unit> = self.just_launched(task, unit).unwrap_or_else(all);
        if groups.is_empty() {
            groups.push(unit);
        }
        let order = |group| (group, Order::Action(action.clone()));
        self.accept_those_legal(task, groups.into_iter().map(order).collect())
    }

    pub(super) fn for_named_squadrons(
        &mut self,
        task: Task,
        unit: &'a Unit,
        names: &[String],
        action: &Action,
    ) -> Done {
        let view = self.view;
        let carrier = self.unit_or(unit.carrier(), unit);
        names.iter().try_for_each(|name| {
            let ids = self.named(task, carrier, |namer| namer.squadrons(name))?;
            let groups = ids.into_iter().filter_map(|id| view.contact(id));
            let orders = groups.map(|group| (group.unit, Order::Action(action.clone())));
            self.accept_those_legal(task, orders.collect())
        })
    }
}
