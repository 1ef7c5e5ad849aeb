//! What the viewer's own units will do under the orders given so far.

use super::{Contact, View};
use crate::model::{Body, Fault, Order, Orders, Plot, Ship, Unit, UnitId};
use crate::rules::Obstacles;
use crate::rules::check::{Umpire, launch_rate};
use crate::rules::movement::{self, Flight};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub unit: UnitId,
    /// Its standing orders, as this turn's amend them.
    pub orders: Vec<Order>,
    /// Whether it has been given any order this turn.
    pub ordered: bool,
    /// A ship's move. The referee steers a squadron, so its move cannot be told ahead.
    pub flight: Option<Flight>,
    /// Orders that its other orders will keep it from obeying.
    pub conflicts: Vec<(Order, Fault)>,
}

/// What a ship's orders must keep within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// Points of turn in a cinematic move.
    pub turn: u32,
    pub thrusters: u32,
    pub launches: usize,
}

/// Whether a unit is one of `ships`, or a squadron of one.
pub fn is_commanded(contact: Contact, ships: &BTreeSet<UnitId>) -> bool {
    let carrier = contact.parent.filter(|_| contact.squadron().is_some());
    ships.contains(&contact.id) || carrier.is_some_and(|carrier| ships.contains(&carrier))
}

impl View {
    /// These ships by name, each followed by its squadrons, whether in play or not.
    pub fn fleet(&self, ships: &BTreeSet<UnitId>) -> Vec<Contact<'_>> {
        let listed = ships.iter().filter_map(|&id| self.contact(id));
        let is_listed_anyway = |contact: &Contact| {
            contact
                .parent
                .is_some_and(|carrier| ships.contains(&carrier))
        };
        let mut heads: Vec<Contact> = listed
            .filter(|contact| !is_listed_anyway(contact))
            .collect();
        heads.sort_by_cached_key(|contact| (contact.name.to_lowercase(), contact.number));
        heads
            .into_iter()
            .flat_map(|head| std::iter::once(head).chain(self.squadrons(head.id)))
            .collect()
    }

    pub fn allowance(&self, unit: &Unit, ship: &Ship) -> Allowance {
        let thrust = ship.thrust().unwrap_or(u32::MAX);
        Allowance {
            turn: movement::turn_allowance(thrust, self.options().rules),
            thrusters: movement::thrusters(thrust),
            launches: launch_rate(unit, ship),
        }
    }

    /// Whether a ship is known to carry a direct-fire weapon.
    pub fn is_armed(&self, ship: &Ship) -> bool {
        crate::rules::weapons(ship, &self.book.factors)
            .next()
            .is_some()
    }

    /// Those of `orders` that a unit could obey together.
    pub fn feasible(&self, unit: &Unit, mut orders: Vec<Order>) -> Vec<Order> {
        let umpire = Umpire::new(&self.known, &self.book);
        orders.retain(|order| umpire.order(unit, order).is_ok());
        for (at, _) in umpire.conflicts(unit, &orders).into_iter().rev() {
            orders.remove(at);
        }
        orders
    }

    /// The terrain on the table.
    pub fn obstacles(&self) -> Obstacles {
        Obstacles::of(&self.known)
    }

    /// The terrain that a move would cross, where it stands now.
    pub fn hazards(&self, flight: &Flight) -> Vec<UnitId> {
        self.obstacles()
            .along(&flight.trail)
            .map(|body| body.id)
            .collect()
    }

    /// A forecast for each of these ships and squadrons that is still in the game.
    pub fn forecast(&self, orders: &Orders, ships: &BTreeSet<UnitId>) -> Vec<Forecast> {
        let umpire = Umpire::new(&self.known, &self.book);
        let forecast = |contact: Contact| {
            let unit = self.as_decreed(contact.unit, orders.decrees.iter());
            let mut in_force = orders.in_force(&unit);
            in_force.retain(|order| umpire.order(&unit, order).is_ok());
            let conflicts = umpire.conflicts(&unit, &in_force).into_iter();
            let conflicts: Vec<(Order, Fault)> = conflicts
                .map(|(at, fault)| (in_force[at].clone(), fault))
                .collect();
            let plot = orders
                .plot(unit.id)
                .filter(|_| !in_force.contains(&Order::Jump));
            let moves = unit.is_active()
                && !self.awaits_fire()
                && matches!(unit.body, Body::Ship(_) | Body::Terrain(_));
            Forecast {
                unit: unit.id,
                orders: in_force,
                ordered: !orders.of(unit.id).is_empty(),
                flight: moves.then(|| {
                    let plot = plot.unwrap_or(&Plot::STEADY);
                    movement::next_move(&unit, plot, self.turn() + 1, self.options())
                }),
                conflicts,
            }
        };
        let fleet = self.fleet(ships).into_iter();
        fleet
            .filter(|contact| contact.own && !contact.status.is_gone())
            .map(forecast)
            .collect()
    }
}
