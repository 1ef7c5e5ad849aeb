//! One unit's new orders, settled against one another and against those that it had.

use super::headings::Closeness;
use crate::model::Placement;
use crate::model::{Move, Order, OrderKind, Orders, Plot, Unit};
use crate::view::{Change, Offer, Problem, Reason};
use std::collections::{BTreeMap, BTreeSet};

/// Of two orders that a unit cannot both have, the one of higher rank stays, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub closeness: Closeness,
    /// It is not just taken over from another ship, or from last turn.
    pub is_spelt_out: bool,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub order: Order,
    pub rank: Rank,
    pub entry: usize,
}

impl Given {
    /// Whether it leaves no room for an order of lower rank. Only a weapon's own line shares.
    fn beats(&self, order: &Order, rank: Rank) -> bool {
        let takes_all = self.order.kind().replaces(order.kind()) && self.order.system().is_none();
        self.rank > rank && (takes_all || self.order.excludes(order))
    }
}

#[derive(Debug, Default)]
pub struct Draft {
    pub given: Vec<Given>,
    /// The move so far, which a further piece adds to, and the entry of its last piece.
    pub written_move: Option<(Move, Rank, usize)>,
    /// The plot on a form that came back unchanged.
    pub form_plot: Option<Plot>,
    /// The same for a ship that was only lined up.
    pub form_placement: Option<Placement>,
    /// Kinds whose earlier orders stay, as far as the new ones leave room.
    pub kept: BTreeSet<OrderKind>,
    /// Kinds with a line on a form that came back unchanged, and whether it was sent and not quoted.
    pub unchanged: BTreeMap<OrderKind, bool>,
    /// Lines that were taken out of a form, each with the entry that says so.
    pub deleted: Vec<(Order, usize)>,
    pub cancelled: Vec<(OrderKind, Option<Order>)>,
    /// Kinds whose earlier orders are meant to go.
    pub replaced_on_purpose: BTreeSet<OrderKind>,
}

/// What a draft comes to.
pub struct Settled {
    pub orders: Vec<Order>,
    pub change: Option<Change>,
    /// Each with its entry.
    pub doubts: Vec<(usize, Problem)>,
}

impl Draft {
    pub fn is_beaten(&self, order: &Order, rank: Rank) -> bool {
        self.given.iter().any(|given| given.beats(order, rank))
    }

    /// The different order of the same rank that this one would take the place of.
    pub fn rival(&self, order: &Order, rank: Rank) -> Option<&Given> {
        let is_rival =
            |old: &&Given| old.rank == rank && order.excludes(&old.order) && old.order != *order;
        self.given
            .iter()
            .find(is_rival)
            .filter(|_| *order != Order::Clear)
    }

    pub fn accept(&mut self, new: Given) {
        if self.is_beaten(&new.order, new.rank) {
            return;
        }
        if new.order.kind().replaces(OrderKind::Plot) {
            self.written_move = None;
        }
        self.given.retain(|old| {
            let is_replaced = old.rank == new.rank && new.order.excludes(&old.order);
            !is_replaced && !new.beats(&old.order, old.rank)
        });
        self.given.push(new);
    }

    pub fn cancel(&mut self, kind: OrderKind, order: Option<Order>) {
        self.cancelled.push((kind, order));
        let cancelled = &self.cancelled[self.cancelled.len() - 1..];
        self.given
            .retain(|given| !is_cancelled(cancelled, &given.order));
    }

    /// Whether an earlier order was cancelled, or taken out of the form.
    pub fn takes_out(&self, order: &Order) -> bool {
        is_cancelled(&self.cancelled, order) || self.deleted.iter().any(|(old, _)| old == order)
    }

    /// `stands` says whether an earlier order could still be obeyed.
    pub fn settle(
        &self,
        unit: &Unit,
        earlier: &Orders,
        stands: impl Fn(&Order) -> bool,
    ) -> Settled {
        let before = earlier.in_force(unit);
        let given: Vec<Order> = self.given.iter().map(|given| given.order.clone()).collect();
        let mut orders = self.kept_orders(&before, &given);
        orders.retain(stands);
        orders.extend(given.iter().cloned());
        // Settings are made in order, and one weapon's own must outlast that of its whole kind.
        let is_for_one = |order: &Order| {
            order.kind() == OrderKind::Tune && order.system().is_some_and(|it| it.contains('#'))
        };
        orders.sort_by_key(|order| (order.kind(), is_for_one(order)));
        let mut after = in_force_after(unit, earlier, &orders);
        let is_withdrawn =
            |order: &Order| is_cancelled(&self.cancelled, order) && !given.contains(order);
        if after.iter().any(is_withdrawn) {
            // Only `clear` takes an order away without giving another.
            after.retain(|order| !is_withdrawn(order));
            orders = [&[Order::Clear], &after[..]].concat();
        }
        let removed: Vec<Order> = before
            .iter()
            .filter(|old| !after.contains(old) && !old.is_default())
            .cloned()
            .collect();
        let is_news = |order: &&Order| {
            let count = |orders: &[Order]| orders.iter().filter(|other| other == order).count();
            count(&after) > count(&before)
                || (**order == Order::FireAtWill
                    && removed.iter().any(|old| old.kind() == OrderKind::Fire))
        };
        let added: Vec<Order> = given.iter().filter(is_news).cloned().collect();
        let mut doubts = self.dropped(unit, &removed, earlier);
        for (order, entry) in self.deleted.iter().filter(|(order, _)| {
            !order.is_default() && after.contains(order) && !given.contains(order)
        }) {
            let others = after.iter().filter(|other| *other != order).cloned();
            let offer = Offer::Orders {
                unit: unit.id,
                orders: [Order::Clear].into_iter().chain(others).collect(),
                also: false,
            };
            doubts.push((
                *entry,
                Problem {
                    reason: Reason::StillStands(unit.id, order.clone().into()),
                    offers: vec![offer],
                },
            ));
        }
        let change = (!added.is_empty() || !removed.is_empty()).then_some(Change {
            unit: unit.id,
            added,
            removed,
        });
        Settled {
            orders,
            change,
            doubts,
        }
    }

    /// The earlier orders that must be given again, since new ones replace all of their kind.
    fn kept_orders(&self, before: &[Order], given: &[Order]) -> Vec<Order> {
        let mut orders = Vec::new();
        let is_deleted = |order: &Order| self.deleted.iter().any(|(deleted, _)| deleted == order);
        for &kind in self.kept.iter().filter(|_| !given.contains(&Order::Clear)) {
            let is_given = given.iter().any(|order| order.kind().replaces(kind));
            let is_sent_back = self.unchanged.get(&kind) == Some(&true);
            let is_thinned = self.unchanged.contains_key(&kind)
                && before
                    .iter()
                    .any(|old| old.kind() == kind && is_deleted(old));
            if !is_given && !is_sent_back && !is_thinned {
                continue;
            }
            let has_room = |old: &&Order| {
                kind.replaces(old.kind())
                    && !is_deleted(old)
                    && !given.iter().any(|new| new.excludes(old))
                    && !orders.contains(*old)
            };
            let kept: Vec<Order> = before.iter().filter(has_room).cloned().collect();
            // A form that is sent back as it is counts as the ship's orders.
            orders.extend(match kind {
                _ if is_given || !kept.is_empty() => None,
                OrderKind::Plot if !before.iter().any(|old| old.kind().is_move()) => {
                    Some(Order::Plot(Plot::STEADY))
                }
                OrderKind::Fire => Some(Order::FireAtWill),
                OrderKind::Deploy => self.form_placement.map(Order::Deploy),
                _ => None,
            });
            orders.extend(kept);
        }
        orders
    }

    /// Doubts about this turn's orders that went only for being of the same kind as a new one.
    fn dropped(&self, unit: &Unit, removed: &[Order], earlier: &Orders) -> Vec<(usize, Problem)> {
        let is_meant = |old: &Order| {
            let silences = |new: &Order| {
                old.kind() == OrderKind::Fire
                    && matches!(new, Order::Hold(None) | Order::FireAtWill)
            };
            self.given
                .iter()
                .any(|new| new.order.excludes(old) || silences(&new.order))
                || self.replaced_on_purpose.contains(&old.kind())
                || self.deleted.iter().any(|(deleted, _)| deleted == old)
                || is_cancelled(&self.cancelled, old)
        };
        let lost: Vec<&Order> = removed
            .iter()
            .filter(|old| earlier.of(unit.id).contains(old) && !is_meant(old))
            .collect();
        let doubt = |orders: &[&Order]| {
            let cause = self
                .given
                .iter()
                .find(|new| new.order.kind() == orders[0].kind())?;
            let orders: Vec<Order> = orders.iter().copied().cloned().collect();
            let offers = vec![Offer::Orders {
                unit: unit.id,
                orders: orders.clone(),
                also: true,
            }];
            Some((
                cause.entry,
                Problem {
                    reason: Reason::Drops(unit.id, orders),
                    offers,
                },
            ))
        };
        lost.chunk_by(|a, b| a.kind() == b.kind())
            .filter_map(doubt)
            .collect()
    }
}

fn is_cancelled(cancelled: &[(OrderKind, Option<Order>)], order: &Order) -> bool {
    let mut cancelled = cancelled.iter();
    cancelled
        .any(|(kind, only)| *kind == order.kind() && only.as_ref().is_none_or(|only| only == order))
}

/// A unit's orders in force once `later` ones have been filed.
pub fn in_force_after(unit: &Unit, earlier: &Orders, later: &[Order]) -> Vec<Order> {
    let of_unit = |orders: &[Order]| Orders {
        units: BTreeMap::from([(unit.id, orders.to_vec())]),
        ..Orders::default()
    };
    let mut orders = of_unit(earlier.of(unit.id));
    orders.merge(of_unit(later));
    orders.in_force(unit)
}
