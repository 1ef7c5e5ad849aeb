//! Orders for one-shot guns, salvos and missiles.

use super::systems::Prospect;
use super::{Captain, fire};
use crate::model::{Order, Ship, SystemKind, Target};
use crate::rules;
use crate::view::Contact;
use std::collections::BTreeSet;

/// One-shot weapons are saved for this range.
pub(super) const POINT_BLANK: f64 = 9.0;

impl Captain<'_> {
    pub(super) fn one_shots(&self, ship: &Ship, targets: &[Target], within: f64) -> Vec<Order> {
        let weapons = rules::weapons(ship, &self.view.rulebook().catalogue);
        let names: BTreeSet<&String> = weapons
            .filter(|(_, entry)| entry.weapon.once)
            .map(|(at, _)| &ship.systems[at].name)
            .collect();
        names
            .into_iter()
            .map(|name| fire(Some(name.clone()), targets.to_vec(), Some(within)))
            .collect()
    }
}

/// As many salvos and missiles as might be fired. The order check weeds out those that cannot be.
pub(super) fn launches(prospect: &Prospect, missile_range: f64) -> Vec<Order> {
    let Prospect {
        unit,
        ship,
        enemies,
        ..
    } = *prospect;
    let mut orders = Vec::new();
    for (_, system) in ship.working() {
        match system.kind {
            SystemKind::SalvoLauncher { .. } | SystemKind::SalvoRack { .. } => {
                orders.extend(
                    enemies
                        .iter()
                        .map(|enemy| Order::Salvo(prospect.aim_at(*enemy))),
                );
            }
            SystemKind::Missile(_) if !system.spent => {
                let is_ahead = |enemy: &&Contact| {
                    let place = enemy.motion.drift();
                    unit.position().within(missile_range, place)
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
