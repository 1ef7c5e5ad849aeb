//! Finding the weapons that a `tune` order is for, and the turrets that a `train` order is for.

use super::checker::{Checker, Task};
use super::outcome::{Done, Fix, Means, Reason, Role, missed};
use crate::lookup::systems;
use crate::model::{Action, Bearing, Equipment, Fault, Order, Ship, System, Unit};
use crate::rulebook::Ability;
use std::collections::BTreeSet;

impl Checker<'_> {
    /// `all` is every weapon that has the setting.
    pub(super) fn tune(&mut self, task: Task, unit: &Unit, weapon: &str, mode: &str) -> Done {
        let (ship, catalogue) = (ship_of(unit)?, &self.view.rulebook().catalogue);
        let is_tunable = |system: &System| !systems::modes(system, catalogue).is_empty();
        let modes_of = |name: &str| {
            let first = ship.systems_named(name).first().copied();
            first.map_or_else(Vec::new, |at| systems::modes(&ship.systems[at], catalogue))
        };
        let mut names = match weapon {
            _ if ship.find(is_tunable).is_none() => {
                return Err(Reason::Lacks(unit.id, Means::TunableWeapon).into());
            }
            "all" => {
                let tunable = ship.systems.iter().filter(|system| is_tunable(system));
                let names: BTreeSet<&String> = tunable.map(|system| &system.name).collect();
                names.into_iter().cloned().collect()
            }
            _ => systems::resolve_all(ship, weapon, catalogue, is_tunable)
                .map_err(missed(weapon, Role::SystemOf(unit.id)))?,
        };
        let has_mode = |name: &String| modes_of(name).iter().any(|known| known == mode);
        if names.iter().any(has_mode) {
            names.retain(has_mode);
        }
        let order = |weapon: &str, mode: &str| {
            let (weapon, mode) = (weapon.to_owned(), mode.to_owned());
            Order::Action(Action::Tune { weapon, mode })
        };
        names.iter().try_for_each(|name| {
            if !has_mode(name) {
                let modes = modes_of(name);
                let offer = |mode: &String| Fix::order(unit.id, order(name, mode));
                return Err(
                    Reason::Settings(name.clone(), modes.clone()).with(modes.iter().map(offer))
                );
            }
            self.file(task, unit, order(name, mode))
        })
    }

    /// Without a number it is for every turret that can be trained there.
    pub(super) fn train(
        &mut self,
        task: Task,
        unit: &Unit,
        turret: &str,
        at: &Bearing<String>,
    ) -> Done {
        let (ship, catalogue) = (ship_of(unit)?, &self.view.rulebook().catalogue);
        let is_turret = |system: &System| catalogue.is_able(system, Ability::Turret);
        let turrets = Vec::from_iter(ship.indexes().filter(|&at| is_turret(&ship.systems[at])));
        let labels = match turret {
            _ if turrets.is_empty() => {
                return Err(Reason::illegal(unit.id, Fault::NotFitted(Equipment::Turret)).into());
            }
            _ if turret.ends_with(|c: char| c.is_ascii_digit()) => {
                let label = systems::resolve(ship, turret, catalogue, is_turret);
                vec![label.map_err(missed(turret, Role::SystemOf(unit.id)))?]
            }
            _ => turrets.into_iter().map(|at| ship.label(at)).collect(),
        };
        let mut orders = Vec::new();
        for turret in labels {
            let at = at.clone();
            let written = Order::Train { turret, at };
            let found = self.named(task, unit, |namer| namer.orders(&written))?;
            orders.extend(found.into_iter().map(|order| (unit, order)));
        }
        self.accept_those_legal(task, orders)
    }

    /// Accepts each order that is legal. If none is, the refusal of the first says why.
    pub(super) fn accept_those_legal(
        &mut self,
        task: Task,
        mut orders: Vec<(&Unit, Order)>,
    ) -> Done {
        let is_legal = |(unit, order): &(&Unit, Order)| self.validator.order(unit, order).is_ok();
        if orders.iter().any(is_legal) {
            orders.retain(is_legal);
        }
        let mut orders = orders.into_iter();
        orders.try_for_each(|(unit, order)| self.file(task, unit, order))
    }
}

fn ship_of(unit: &Unit) -> Result<&Ship, Reason> {
    let ship = unit.ship();
    ship.ok_or_else(|| Reason::illegal(unit.id, Fault::WrongKindOfUnit))
}
