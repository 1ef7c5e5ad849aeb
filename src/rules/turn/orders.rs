//! Taking in a turn's orders, and keeping the standing ones up to date.

use super::Turn;
use crate::model::{
    Bearing, Boarding, Broadcast, Event, EventKind, Fault, Mission, Order, OrderKind, Orders,
    Status, Target, UnitIndex,
};
use crate::rulebook::Ecm;
use crate::rules::check::{OrderValidator, can_be_named, drop_lost_targets};

impl Turn<'_> {
    pub(super) fn log_broadcasts(&mut self, broadcasts: &[Broadcast]) {
        let said = broadcasts.iter().cloned().map(EventKind::Said);
        self.events
            .extend(said.map(|what| Event { unit: None, what }));
    }

    pub(super) fn take_orders(&mut self, orders: &Orders) {
        self.orders = self.battle.half_played.clone().unwrap_or_default();
        self.orders.merge(Orders {
            units: orders.units.clone(),
            ..Orders::default()
        });
        for (&id, given) in &orders.units {
            if let Some(index) = self.battle.index(id) {
                self.log(index, EventKind::Ordered(given.clone()));
            }
        }
        self.forget_changed_sides();
        self.drop_failed_orders();
        for index in self.battle.indexes() {
            let mut standing = self.orders.in_force(self.unit(index));
            standing.retain(|order| order.kind().stands());
            self.ignore_repeated_mission(index);
            self.battle.units[index].standing = standing;
            self.obey_at_once(index);
        }
        // These have been acted on, and must not be checked again later in the turn.
        for orders in self.orders.units.values_mut() {
            orders.retain(|order| !order.kind().traits().at_once);
        }
    }

    /// A form sent back repeats each mission, which must not pull a group out of its dogfight.
    fn ignore_repeated_mission(&mut self, index: UnitIndex) {
        let unit = &self.battle.units[index];
        if let Some(given) = self.orders.units.get_mut(&unit.id) {
            given.retain(|order| {
                order.kind() != OrderKind::Mission || !unit.standing.contains(order)
            });
        }
    }

    fn obey_at_once(&mut self, index: UnitIndex) {
        let (ecm, aims_astern) = (self.edition().ecm, self.edition().sensors_aim_astern);
        for order in self.given(index).to_vec() {
            match (order, self.ship_mut(index)) {
                (Order::Ecm(on), Some(ship)) if ecm == Ecm::ShortensRanges => {
                    ship.state.special.ecm_off = !on
                }
                (Order::Ecm(on), Some(ship)) => ship.state.ecm = on,
                (Order::Scan(_), Some(ship)) => ship.state.special.scanned = aims_astern,
                (Order::Action(action), Some(_)) => self.set_control(index, action),
                (Order::Aimed(order), Some(_)) => self.divert_power(index, &order),
                (Order::Sweep, Some(ship)) => ship.state.sweeping = true,
                (Order::Surrender, _) => self.remove(index, Status::Surrendered),
                _ => {}
            }
        }
    }

    /// This turn's orders for a unit. Its standing orders are on the unit.
    pub(super) fn given(&self, index: UnitIndex) -> &[Order] {
        self.orders.of(self.unit(index).id)
    }

    pub(super) fn log_failure(&mut self, index: UnitIndex, order: Order, fault: Fault) {
        self.log(index, EventKind::OrderFailed { order, fault });
    }

    /// Sets aside what cannot be obeyed now. A plot that is only too dear is left to be trimmed.
    pub(super) fn drop_failed_orders(&mut self) {
        let validator = OrderValidator::new(&self.battle, self.book);
        let mut failures = Vec::new();
        for (&id, orders) in &mut self.orders.units {
            let Some(unit) = self
                .battle
                .unit(id)
                .filter(|unit| unit.ended != Some(self.number))
            else {
                orders.clear();
                continue;
            };
            let mut fail = |order: Order, fault| {
                let what = EventKind::OrderFailed { order, fault };
                failures.push(Event {
                    unit: Some(id),
                    what,
                });
            };
            for order in orders.iter_mut() {
                drop_lost_targets(order, |id| self.battle.unit(id));
            }
            orders.retain(|order| match validator.order(unit, order) {
                Ok(()) => true,
                Err(fault) if matches!(order, Order::Plot(_)) && can_be_trimmed(&fault) => true,
                Err(fault) => {
                    fail(order.clone(), fault);
                    false
                }
            });
            for (gone, (place, fault)) in validator.conflicts(unit, orders).into_iter().enumerate()
            {
                fail(orders.remove(place - gone), fault);
            }
        }
        self.events.append(&mut failures);
    }

    /// Drops what standing orders say of units that have left play, and of one-shots now spent.
    pub(super) fn forget_lost_targets(&mut self) {
        for index in self.battle.indexes() {
            let mut standing = std::mem::take(&mut self.battle.units[index].standing);
            let is_here = |id| self.battle.unit(id).is_some_and(can_be_named);
            let is_spent = |name: &str| {
                let ship = self.unit(index).ship();
                ship.is_some_and(|ship| {
                    ship.systems_named(name)
                        .iter()
                        .all(|&at| ship.systems[at].spent)
                })
            };
            standing.retain_mut(|order| {
                drop_lost_targets(order, |id| self.battle.unit(id));
                match *order {
                    Order::Fire(ref fire) => !fire.weapon.as_deref().is_some_and(is_spent),
                    Order::Mission(Mission::Intercept(Target::Unit(id))) => self.find(id).is_some(),
                    Order::Steer(ref steering) => match steering.target() {
                        Target::Unit(id) => self.find(id).is_some(),
                        _ => true,
                    },
                    Order::Defend(id)
                    | Order::Spare(id)
                    | Order::Board(Boarding { target: id, .. })
                    | Order::Train {
                        at: Bearing::Unit(id),
                        ..
                    }
                    | Order::Mission(Mission::Attack(Target::Unit(id)) | Mission::Screen(id)) => {
                        is_here(id)
                    }
                    _ => true,
                }
            });
            self.battle.units[index].standing = standing;
        }
    }

    /// The orders of the move half that are carried out in the fire half.
    pub(super) fn orders_for_the_fire_half(&self) -> Orders {
        let mut orders = self.orders.clone();
        orders.units.retain(|&id, orders| {
            orders.retain(|order| match order {
                Order::Aimed(order) => self
                    .battle
                    .index(id)
                    .is_some_and(|index| self.is_aimed_after_the_move(index, order)),
                _ => matches!(
                    order.kind(),
                    OrderKind::Repair | OrderKind::Detonate | OrderKind::DumpCore
                ),
            });
            !orders.is_empty()
        });
        orders
    }
}

fn can_be_trimmed(fault: &Fault) -> bool {
    use Fault::{BrakesPastZero, TooMuchForThrusters, TooMuchThrust, TooSharpATurn};
    matches!(
        fault,
        TooMuchThrust { .. }
            | TooSharpATurn { .. }
            | TooMuchForThrusters { .. }
            | BrakesPastZero { .. }
    )
}
