//! A change of side, which is in no book: what it does to the orders of the ship that changes, and to
//! those that name it.

use crate::model::{
    Battle, BoardingTask, Body, Mission, Order, Steering, Target, Unit, UnitId, UnitIndex,
};
use crate::rules::turn::state::Turn;
use std::collections::BTreeSet;

/// How one unit stands to the others, now that some have changed side.
struct Relations<'a> {
    battle: &'a Battle,
    changed: &'a BTreeSet<UnitId>,
    unit: &'a Unit,
}

impl Relations<'_> {
    /// None where neither has changed side, so that what was ordered still holds.
    fn is_new_friend(&self, id: UnitId) -> Option<bool> {
        let is_new = self.changed.contains(&id) || self.changed.contains(&self.unit.id);
        let other = self.battle.unit(id).filter(|_| is_new)?;
        Some(self.battle.alliances.are_friends(self.unit, other))
    }

    fn may_attack(&self, id: UnitId) -> bool {
        self.is_new_friend(id) != Some(true)
    }

    fn may_aim_at(&self, target: &Target) -> bool {
        match (target, &self.unit.side) {
            (&Target::Unit(id), _) => self.may_attack(id),
            (Target::Side(side), Some(own)) => !self.battle.alliances.unite(own, side),
            _ => true,
        }
    }

    /// Whether an order still makes sense, once any new friends are struck off its list.
    fn keep(&self, order: &mut Order) -> bool {
        match order {
            Order::Fire(fire) => {
                fire.targets.retain(|target| self.may_aim_at(target));
                if fire.targets.is_empty() {
                    fire.targets.push(Target::Nearest);
                }
                true
            }
            Order::Mission(Mission::Attack(target) | Mission::Intercept(target))
            | Order::Steer(Steering::CloseOn(target) | Steering::KeepRange(target, _)) => {
                self.may_aim_at(target)
            }
            Order::Defend(id)
            | Order::Mission(Mission::Screen(id) | Mission::LandOn(id))
            | Order::Steer(Steering::Follow(id)) => self.is_new_friend(*id) != Some(false),
            Order::Board(boarding) if boarding.task == BoardingTask::Reinforce => {
                self.is_new_friend(boarding.target) != Some(false)
            }
            Order::Launch(_) | Order::Recover(_) | Order::Scan(_) => true,
            // Whatever else names a unit is aimed at it.
            _ => order
                .try_map(|&id| self.may_attack(id).then_some(id).ok_or(()))
                .is_ok(),
        }
    }
}

/// Call it once the unit is on its new side.
pub fn change_side(turn: &mut Turn, index: UnitIndex, changed: &mut BTreeSet<UnitId>) {
    let Battle {
        units, alliances, ..
    } = &mut turn.battle;
    let (id, side) = (units[index].id, units[index].side.clone());
    for unit in units
        .iter_mut()
        .filter(|unit| unit.id == id || unit.parent == Some(id))
    {
        unit.standing.clear();
        changed.insert(unit.id);
    }
    if let (Some(ship), Some(side)) = (units[index].ship_mut(), side) {
        ship.boarders
            .retain(|party| !alliances.unite(&party.side, &side));
    }
    forget_changed_sides(turn, changed);
}

/// Drops every attack on a unit that has just become a friend, and all help for one that has
/// just stopped being one.
pub fn forget_changed_sides(turn: &mut Turn, changed: &BTreeSet<UnitId>) {
    if changed.is_empty() {
        return;
    }
    for index in turn.battle.indexes() {
        let mut unit = turn.unit(index).clone();
        let relations = Relations {
            battle: &turn.battle,
            changed,
            unit: &turn.battle.units[index],
        };
        unit.standing.retain_mut(|order| relations.keep(order));
        if let Some(given) = turn.orders.units.get_mut(&unit.id) {
            given.retain_mut(|order| relations.keep(order));
        }
        match &mut unit.body {
            Body::Missile(missile) => _ = missile.target.take_if(|id| !relations.may_attack(*id)),
            Body::Ordnance(marker) => _ = marker.target.take_if(|id| !relations.may_attack(*id)),
            _ => {}
        }
        turn.battle.units[index] = unit;
    }
}
