//! A captain for ships that have none. It sees only its side's view, and gives ordinary orders.

mod firepower;
mod helm;
mod objectives;
mod systems;

use crate::model::{
    AimPoint, FighterKind, FireOrder, Insight, Mission, Order, Orders, Plot, Ship, Status,
    SystemKind, Target, UnitId,
};
use crate::rulebook::Ability;
use crate::rules::helm::Hazards;
use crate::rules::{self, SCAN_RANGE};
use crate::view::{Contact, View};
use firepower::Firepower;
use objectives::Task;
use std::collections::BTreeSet;

/// A ship plans against this many of the nearest enemies.
const ENEMIES_WATCHED: usize = 5;
/// One-shot weapons are saved for this range.
const POINT_BLANK: f64 = 9.0;
/// An enemy that an objective turns on counts for this many times as much, and as this much nearer.
const WANTED: f64 = 3.0;
const MISSILE_RANGE: f64 = 30.0;

/// Orders for `ships` and their squadrons, none of which the order check will refuse.
pub fn orders(view: &View, ships: &BTreeSet<UnitId>) -> Orders {
    let is_ship = |unit: &Contact| unit.is_active() && unit.ship().is_some();
    let captain = Captain {
        view,
        ships: view.contacts().filter(is_ship).collect(),
        firepower: Firepower::of(view),
        hazards: view.hazards(),
    };
    let mut orders = Orders::default();
    for unit in view
        .fleet(ships)
        .into_iter()
        .filter(|unit| unit.is_on_table() || unit.status == Status::Aboard)
    {
        let wishes = match unit.ship() {
            Some(ship) => captain.ship_orders(unit, ship),
            None if unit.status == Status::Aboard => captain.arming(unit),
            None => squadron_orders(view, unit),
        };
        let mut given = view.feasible(&unit, wishes);
        given.sort_by_key(Order::kind);
        if !given.is_empty() && !unit.name.is_empty() {
            orders.units.insert(unit.id, given);
        }
    }
    orders
}

struct Captain<'a> {
    view: &'a View,
    /// Every ship on the table.
    ships: Vec<Contact<'a>>,
    firepower: Firepower,
    hazards: Hazards,
}

impl<'a> Captain<'a> {
    fn ship_orders(&self, unit: Contact<'a>, ship: &Ship) -> Vec<Order> {
        let enemies = self.enemies(unit);
        let task = self.task(unit, ship);
        let mut orders = self.launches(unit, &enemies);
        let steady = !orders.is_empty() || self.awaits_squadron(unit);
        let is_safe = || self.danger(unit, task, &self.flight(unit, &Plot::STEADY)) == 0.0;
        let plot = if self.view.awaits_fire() || (steady && is_safe()) {
            Plot::STEADY
        } else {
            self.best_plot(unit, ship, task, &enemies)
        };
        let end = if self.view.awaits_fire() {
            unit.motion
        } else {
            self.flight(unit, &plot).end
        };
        orders.push(Order::Plot(plot.clone()));
        let Some(&nearest) = enemies.first() else {
            return orders;
        };
        // Fire goes where it takes the largest share of what is left.
        let share = |enemy: &Contact| {
            self.firepower
                .against(unit, &end, self.expected(*enemy).position)
                / hull_left(*enemy)
                * if self.is_wanted(unit, *enemy) {
                    WANTED
                } else {
                    1.0
                }
        };
        let focus = enemies
            .iter()
            .rev()
            .max_by(|a, b| share(a).total_cmp(&share(b)))
            .unwrap_or(&nearest);
        orders.push(fire(
            None,
            vec![Target::Unit(focus.id), Target::Nearest],
            None,
        ));
        orders.extend(self.system_orders(&systems::Prospect {
            unit,
            ship,
            plot: &plot,
            end,
            enemies: &enemies,
            focus: *focus,
        }));
        orders.extend(self.one_shots(ship));
        orders.extend(ordnance(unit, ship, &enemies));
        let is_worth_a_scan = |enemy: &&Contact| {
            enemy.insight == Insight::Bogey && end.position.within(SCAN_RANGE, enemy.motion.drift())
        };
        orders.extend(
            enemies
                .iter()
                .filter(is_worth_a_scan)
                .map(|enemy| Order::Scan(enemy.id)),
        );
        orders
    }

    /// The nearest enemies that are, or may be, worth fighting.
    fn enemies(&self, unit: Contact) -> Vec<Contact<'a>> {
        let fights = |enemy: &Contact| {
            enemy.insight < Insight::Damage || enemy.ship().is_some_and(|ship| ship.hull.is_some())
        };
        let enemies = self.ships.iter().filter(|enemy| {
            self.view.is_target(&unit, enemy) && !enemy.name.is_empty() && fights(enemy)
        });
        let mut enemies: Vec<(f64, Contact)> = enemies
            .map(|enemy| {
                let weight = if self.is_wanted(unit, *enemy) {
                    WANTED
                } else {
                    1.0
                };
                (unit.position().distance(enemy.position()) / weight, *enemy)
            })
            .collect();
        let by_range = |a: &(f64, Contact), b: &(f64, Contact)| {
            a.0.total_cmp(&b.0).then(a.1.number.cmp(&b.1.number))
        };
        if enemies.len() > ENEMIES_WATCHED {
            enemies.select_nth_unstable_by(ENEMIES_WATCHED, by_range);
            enemies.truncate(ENEMIES_WATCHED);
        }
        enemies.sort_by(by_range);
        enemies.into_iter().map(|(_, enemy)| enemy).collect()
    }

    /// Squadrons go out when the enemy is about two of their moves away.
    fn launches(&self, carrier: Contact, enemies: &[Contact]) -> Vec<Order> {
        let Some(enemy) = enemies.first() else {
            return Vec::new();
        };
        let range = carrier.motion.drift().distance(enemy.motion.drift());
        let has_marines = carrier
            .ship()
            .is_some_and(|ship| self.view.rulebook().catalogue.has(ship, Ability::Marines));
        let is_due = |unit: &Contact| {
            let speed = unit
                .squadron()
                .map_or(0.0, |group| self.view.options().edition.speed(group));
            let is_empty = unit
                .squadron()
                .is_some_and(|group| group.kind == FighterKind::Assault && group.marines == 0)
                && !has_marines;
            unit.status == Status::Aboard && !is_empty && range <= 2.0 * speed + 18.0
        };
        let groups = self.view.squadrons(carrier.id).filter(is_due);
        self.view.feasible(
            &carrier,
            groups.map(|group| Order::Launch(group.id)).collect(),
        )
    }

    /// Whether a spent squadron can land this turn, if the ship holds steady.
    fn awaits_squadron(&self, carrier: Contact) -> bool {
        let edition = self.view.options().edition;
        let has_a_bay = carrier
            .ship()
            .is_some_and(|ship| ship.count(SystemKind::Bay) > 0);
        let can_land = |unit: Contact| {
            let group = unit
                .squadron()
                .filter(|group| edition.endurance(group) == 0 || group.torpedoes_gone);
            unit.is_active()
                && group.is_some_and(|group| {
                    unit.position()
                        .within(edition.speed(group), carrier.motion.drift())
                })
        };
        has_a_bay && self.view.squadrons(carrier.id).any(can_land)
    }

    fn one_shots(&self, ship: &Ship) -> Vec<Order> {
        let weapons = rules::weapons(ship, &self.view.rulebook().catalogue);
        let names: BTreeSet<&String> = weapons
            .filter(|(_, row)| row.weapon.once)
            .map(|(at, _)| &ship.systems[at].name)
            .collect();
        names
            .into_iter()
            .map(|name| fire(Some(name.clone()), vec![Target::Nearest], Some(POINT_BLANK)))
            .collect()
    }
}

fn fire(weapon: Option<String>, targets: Vec<Target>, within: Option<f64>) -> Order {
    Order::Fire(FireOrder {
        weapon,
        targets,
        within,
        aim: None,
    })
}

fn hull_left(enemy: Contact) -> f64 {
    let hull = enemy.ship().and_then(|ship| ship.hull.as_ref());
    hull.map_or(firepower::typical_firepower(enemy) * 4.0, |hull| {
        hull.left().max(1).into()
    })
}

/// As many salvos and missiles as might be fired. The order check weeds out those that cannot be.
fn ordnance(unit: Contact, ship: &Ship, enemies: &[Contact]) -> Vec<Order> {
    let mut orders = Vec::new();
    for (_, system) in ship.working() {
        match system.kind {
            SystemKind::SalvoLauncher { .. } | SystemKind::SalvoRack { .. } => {
                orders.extend(
                    enemies
                        .iter()
                        .map(|enemy| Order::Salvo(AimPoint::Unit(enemy.id))),
                );
            }
            SystemKind::Missile(_) if !system.spent => {
                let is_ahead = |enemy: &&Contact| {
                    let place = enemy.motion.drift();
                    unit.position().within(MISSILE_RANGE, place)
                        && unit.motion.bearing(place).abs() <= 45.0
                };
                orders.extend(
                    enemies
                        .iter()
                        .find(is_ahead)
                        .map(|enemy| Order::Missile(enemy.id)),
                );
            }
            _ => {}
        }
    }
    orders
}

/// A squadron's own instincts serve, once any task left from a human captain is cleared.
fn squadron_orders(view: &View, unit: Contact) -> Vec<Order> {
    let Some(group) = unit.squadron() else {
        return Vec::new();
    };
    let mission = match view.options().edition.endurance(group) {
        _ if group.torpedoes_gone => Mission::Return,
        0 => Mission::Return,
        _ if group.hunts_ships() => Mission::Attack(Target::Nearest),
        _ => Mission::Intercept(Target::Nearest),
    };
    let order = Order::Mission(mission);
    if unit.standing.contains(&order) {
        Vec::new()
    } else {
        vec![order]
    }
}
