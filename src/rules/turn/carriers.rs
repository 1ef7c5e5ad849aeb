//! Launching and recovering squadrons.

use super::Turn;
use super::steering::{CONTACT, MOST_FAILED_MORALE};
use super::strike::Strike;
use crate::model::{
    Action, Condition, EventKind, Fault, Mission, Order, OrderKind, Ship, Status, SystemIndex,
    Target, Test, UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::hangars;
use std::collections::BTreeMap;

impl Turn<'_> {
    pub(super) fn launch_squadrons(&mut self) {
        for carrier in self.ships() {
            self.arm_squadrons(carrier);
            let mut called_home = Vec::new();
            for order in self.given(carrier).to_vec() {
                match order {
                    Order::Launch(id) => self
                        .battle
                        .index(id)
                        .into_iter()
                        .for_each(|index| self.launch_squadron(carrier, index)),
                    Order::Recover(id) => called_home.push(id),
                    Order::Action(Action::CombatLanding) => called_home.extend(
                        self.squadrons_by_carrier
                            .get(&self.unit(carrier).id)
                            .into_iter()
                            .flatten(),
                    ),
                    _ => {}
                }
            }
            for index in called_home
                .into_iter()
                .filter_map(|id| self.find(id))
                .collect::<Vec<_>>()
            {
                self.battle.units[index].standing = vec![Order::Mission(Mission::Return)];
            }
        }
    }

    /// A multi-role group takes its role while it is aboard.
    fn arm_squadrons(&mut self, carrier: UnitIndex) {
        for index in self.aboard(carrier) {
            let role = self.standing(index, |action| match action {
                Action::Arm(role) => Some(*role),
                _ => None,
            });
            if let (Some(_), Some(group)) = (role, self.squadron_mut(index)) {
                group.build.role = role;
            }
        }
    }

    fn launch_squadron(&mut self, carrier: UnitIndex, index: UnitIndex) {
        let (number, motion) = (self.number, self.unit(carrier).motion);
        let unit = &mut self.battle.units[index];
        let (Status::Aboard, Some(group)) = (unit.status, unit.squadron_mut()) else {
            return;
        };
        group.launched = Some(number);
        (unit.status, unit.motion) = (Status::Active, motion);
        self.load_shuttles(carrier, index);
        self.battle.units[index]
            .standing
            .retain(|order| !matches!(order.kind(), OrderKind::Arm | OrderKind::Load));
        self.assign_number(index);
        self.log(index, EventKind::Launched);
    }

    /// Whether a ship has launched or recovered a squadron this turn.
    pub(super) fn has_used_its_deck(&self, carrier: UnitIndex) -> bool {
        let groups = self
            .squadrons_by_carrier
            .get(&self.unit(carrier).id)
            .into_iter()
            .flatten();
        groups.filter_map(|&id| self.battle.unit(id)).any(|unit| {
            // A group keeps its number until the turn after it lands.
            (unit.status == Status::Aboard && unit.number != 0)
                || unit
                    .squadron()
                    .is_some_and(|group| group.launched == Some(self.number))
        })
    }

    /// A steady carrier that fighters are about to attack tries to get groups away to meet them.
    pub(super) fn scramble(&mut self, strikes: &mut Vec<Strike>) {
        for carrier in self
            .ships()
            .into_iter()
            .filter(|_| self.book.options.scramble)
        {
            let is_steady = self.ship(carrier).is_some_and(|ship| {
                !ship.state.burned && !ship.is_covered() && !ship.adrift(self.number)
            });
            let attackers: Vec<UnitIndex> = strikes
                .iter()
                .filter(|it| it.target == Some(carrier) && self.squadron(it.attacker).is_some())
                .map(|it| it.attacker)
                .collect();
            let mut ready = self.aboard(carrier);
            ready.retain(|&at| {
                self.unit(at)
                    .squadron()
                    .is_some_and(|group| group.ready_on <= self.number && group.bay.is_some())
            });
            if !is_steady
                || attackers.is_empty()
                || ready.is_empty()
                || !self.is_told(carrier, Action::Scramble)
            {
                continue;
            }
            let mut stream = self.stream(carrier, "scramble");
            let die = stream.d6();
            self.log_roll(carrier, Test::Scramble, stream, die >= 4);
            if let (1, Some(bay)) = (
                die,
                self.unit(ready[0]).squadron().and_then(|group| group.bay),
            ) {
                self.hit_system(carrier, bay, Condition::Destroyed);
            }
            for (&group, &attacker) in ready
                .iter()
                .zip(attackers.iter().cycle())
                .take(usize::from(die >= 4) + usize::from(die == 6))
            {
                self.launch_squadron(carrier, group);
                // On a 4 the attack is made first, so the two meet in the next turn's dogfights.
                if die > 4 {
                    self.fight_at_close_quarters(group, attacker);
                    strikes.retain(|strike| strike.attacker != attacker);
                } else {
                    self.battle.units[group].standing = vec![Order::Mission(Mission::Intercept(
                        Target::Unit(self.unit(attacker).id),
                    ))];
                }
            }
        }
    }

    pub(super) fn recover_squadrons(&mut self) {
        let mut landings: BTreeMap<UnitIndex, usize> = BTreeMap::new();
        let mut homing = self.squadrons();
        // A group that its carrier has called for lands first.
        homing.sort_by_key(|&index| !self.is_called_home(index));
        for index in homing {
            let Some(carrier) = self.carrier_of(index) else {
                continue;
            };
            if self.mission(index) != Mission::Return {
                continue;
            }
            let is_combat_landing = self.is_told(carrier, Action::CombatLanding);
            let most = self.ship(carrier).map_or(0, |ship| {
                hangars::recovery_rate(ship, self.given(carrier), &self.battle, self.book)
            });
            let landing = if !self.is_within(CONTACT, index, carrier) {
                let range = self.range(index, carrier);
                Err(Fault::OutOfRange {
                    range,
                    reach: CONTACT,
                })
            } else if !self
                .unit(carrier)
                .plot
                .as_ref()
                .is_none_or(|plot| plot.is_steady())
            {
                Err(Fault::Manoeuvring)
            } else if self.ship(carrier).is_some_and(Ship::is_covered) {
                Err(Fault::Covered)
            } else if *landings
                .entry(carrier)
                .and_modify(|tried| *tried += 1)
                .or_insert(1)
                > most
                && !is_combat_landing
            {
                Err(Fault::TooMany { most: most as u32 })
            } else {
                self.free_bay(carrier, index).ok_or(Fault::NoRoomAboard)
            };
            match landing {
                Ok(bay) => self.land_squadron((carrier, bay), index, is_combat_landing),
                Err(Fault::OutOfRange { .. }) if !self.is_called_home(index) => {}
                Err(fault) => self.log_failure(carrier, Order::Recover(self.unit(index).id), fault),
            }
        }
        self.carry_squadrons();
    }

    /// A squadron's carrier, while it is in play.
    pub(super) fn carrier_of(&self, index: UnitIndex) -> Option<UnitIndex> {
        self.find(self.unit(index).parent?)
    }

    fn is_called_home(&self, index: UnitIndex) -> bool {
        let call = Order::Recover(self.unit(index).id);
        self.carrier_of(index)
            .is_some_and(|carrier| self.given(carrier).contains(&call))
    }

    /// The group's own bay if it can, else any that works and is empty.
    fn free_bay(&self, carrier: UnitIndex, index: UnitIndex) -> Option<SystemIndex> {
        let bay_of = |group: UnitIndex| self.unit(group).squadron()?.bay;
        let taken: Vec<SystemIndex> = self
            .aboard(carrier)
            .into_iter()
            .filter_map(bay_of)
            .collect();
        let bays = self.ship(carrier)?.working().filter(|(_, system)| {
            self.squadron(index)
                .is_some_and(|group| hangars::holds(system, group, &self.book.catalogue))
        });
        let free = bays.map(|(bay, _)| bay).filter(|bay| !taken.contains(bay));
        free.min_by_key(|&bay| {
            (
                self.is_able(carrier, bay, Ability::Rack),
                Some(bay) != bay_of(index),
            )
        })
    }

    fn land_squadron(
        &mut self,
        (carrier, bay): (UnitIndex, SystemIndex),
        index: UnitIndex,
        is_for_good: bool,
    ) {
        let (number, is_rack) = (self.number, self.is_able(carrier, bay, Ability::Rack));
        let mut stream = self.stream(index, "rearm");
        let unit = &mut self.battle.units[index];
        unit.status = Status::Aboard;
        unit.standing.clear();
        let Some(group) = unit.squadron_mut() else {
            return;
        };
        // A rack cannot re-arm what it holds.
        if is_rack || is_for_good {
            (group.bay, group.pursuing, group.ready_on) = (
                Some(bay),
                None,
                if is_for_good { u32::MAX } else { number + 1 },
            );
            return self.log(index, EventKind::Recovered);
        }
        group
            .build
            .boats
            .iter_mut()
            .for_each(|boat| boat.spent = false);
        let has_fought = group.endurance_used > 0 || group.torpedoes_gone;
        let ready_on = match has_fought.then(|| stream.d6()) {
            _ if group.failed_morale >= MOST_FAILED_MORALE => u32::MAX,
            Some(1) => u32::MAX,
            Some(2..=5) => number + 2,
            _ => number + 1,
        };
        let fresh = crate::model::Squadron::new(group.letter.clone(), group.kind, group.fighters);
        *group = crate::model::Squadron {
            bay: Some(bay),
            ready_on,
            build: std::mem::take(&mut group.build),
            marines: group.marines,
            ..fresh
        };
        self.log(index, EventKind::Recovered);
        if has_fought {
            self.log_roll(index, Test::Rearm, stream, ready_on != u32::MAX);
        }
    }

    /// Squadrons in their bays go where their carriers do.
    fn carry_squadrons(&mut self) {
        for index in self.battle.indexes() {
            if let (Status::Aboard, Some(carrier)) = (
                self.unit(index).status,
                self.unit(index)
                    .parent
                    .and_then(|id| self.battle.index(id))
                    .filter(|&at| self.ship(at).is_some()),
            ) {
                self.battle.units[index].motion = self.unit(carrier).motion;
            }
        }
    }
}
