//! What each kind of squadron does to the ship that it reaches.

use super::Turn;
use super::attack::AttackPlan;
use crate::model::{Action, FighterKind, FighterMod, Squadron, UnitIndex};
use crate::rulebook::{Attacker, CatalogueEntry};
use crate::rules::formula::without_dice;
use crate::rules::mount;

impl Turn<'_> {
    pub(super) fn strafe(&mut self, index: UnitIndex, target: UnitIndex) {
        let Some(group) = self.squadron(index).cloned() else {
            return;
        };
        match group.kind {
            FighterKind::Gunboat => self.fire_boats(index, &group, target),
            FighterKind::Assault => self.land_shuttles(index, target),
            _ => self.fire_fighters(index, &group, target),
        }
        // Gunboats that launched have paid for the turn.
        if !(group.is_gunboats() && self.has_launched_payload(index)) {
            self.engage(index);
        }
        let pursues = self
            .edition()
            .fighters
            .stay_with_ships
            .then_some(self.unit(target).id);
        if let Some(group) = self.squadron_mut(index) {
            group.pursuing = pursues;
        }
    }

    /// A group that cannot use its main weapon falls back on light guns.
    fn fire_fighters(&mut self, index: UnitIndex, group: &Squadron, target: UnitIndex) {
        let Some(main) = self.plan_own_attack(Attacker::Fighters(group.fights_as()), index, target)
        else {
            return;
        };
        let has_payload = main.row.weapon.once || group.kind == FighterKind::Torpedo;
        let is_held =
            has_payload && (group.torpedoes_gone || self.is_told(index, Action::HoldPayload));
        let is_usable = !is_held
            && main.row.weapon.launches.is_none()
            && endurance_cost(main.row) <= self.edition().endurance(group).max(1);
        let Some(mut plan) = (if is_usable {
            Some(main)
        } else {
            self.plan_own_attack(Attacker::UnloadedFighters, index, target)
        }) else {
            return;
        };
        if is_usable && has_payload {
            self.spend_payload(index, None);
        } else if group.has(FighterMod::Ace) {
            let aim = self.standing_aim(index);
            plan.fighters = Some(if aim.is_some() {
                group.fighters - 1
            } else {
                group.fighters + 1
            });
            if let (Some(_), Some(ace)) = (&aim, self.plan_own_attack(Attacker::Ace, index, target))
            {
                self.strike_with(&AttackPlan { aim, ..ace });
            }
        }
        self.strike_with(&plan);
        (1..endurance_cost(plan.row)).for_each(|_| self.spend_endurance(index));
    }

    fn fire_boats(&mut self, index: UnitIndex, group: &Squadron, target: UnitIndex) {
        for (at, boat) in group
            .build
            .boats
            .iter()
            .enumerate()
            .filter(|(_, boat)| !boat.spent)
        {
            let Some(plan) = self.plan_own_attack(Attacker::Gunboat(boat.kind), index, target)
            else {
                continue;
            };
            let weapon = &plan.row.weapon;
            let is_held = weapon.once && self.is_told(index, Action::HoldPayload);
            let is_in_reach =
                mount::reach(plan.row).is_none_or(|reach| self.is_within(reach, index, target));
            if weapon.damage.is_empty() || weapon.launches.is_some() || is_held || !is_in_reach {
                continue;
            }
            if weapon.once {
                self.spend_payload(index, Some(at));
            }
            self.strike_with(&AttackPlan {
                aim: self.standing_aim(index),
                ..plan
            });
        }
    }

    fn strike_with(&mut self, plan: &AttackPlan) {
        let stream = self.stream(plan.attacker, "strike");
        self.attack(plan, stream);
    }

    /// Marks one boat's one-shot weapons as gone, or the whole group's.
    pub(super) fn spend_payload(&mut self, index: UnitIndex, boat: Option<usize>) {
        let Some(group) = self.squadron_mut(index) else {
            return;
        };
        if let Some(boat) = boat.and_then(|at| group.build.boats.get_mut(at)) {
            boat.spent = true;
        }
        group.torpedoes_gone = group.build.boats.iter().all(|boat| boat.spent);
    }
}

fn endurance_cost(row: &CatalogueEntry) -> u32 {
    let cost = row
        .weapon
        .endurance
        .as_ref()
        .and_then(|cost| without_dice(cost, &|_| row.index).ok());
    cost.unwrap_or(1).clamp(1, 100) as u32
}
