//! When squadrons go out and come back, and what they do if left to themselves.

use super::Captain;
use crate::forecast;
use crate::model::{FighterKind, Mission, Order, Status, SystemKind};
use crate::rulebook::Ability;
use crate::view::Contact;

impl Captain<'_> {
    /// Squadrons go out when the enemy is within two of their moves, and a margin.
    pub(super) fn launches(
        &self,
        carrier: Contact,
        enemies: &[Contact],
        margin: f64,
    ) -> Vec<Order> {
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
            unit.status == Status::Aboard && !is_empty && range <= 2.0 * speed + margin
        };
        let groups = self.view.squadrons(carrier.id).filter(is_due);
        forecast::feasible(
            self.view,
            &carrier,
            groups.map(|group| Order::Launch(group.id)).collect(),
        )
    }

    /// Whether a spent squadron can land this turn, if the ship holds steady.
    pub(super) fn awaits_squadron(&self, carrier: Contact) -> bool {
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
}

/// None if the squadron has this mission already.
pub(super) fn mission_order(unit: Contact, mission: Mission) -> Option<Order> {
    Some(Order::Mission(mission)).filter(|order| !unit.standing.contains(order))
}
