//! Point defence: which system fires at which attacker, and what it kills.

use super::Turn;
use super::steering::Positions;
use super::strike::Strike;
use crate::model::{
    Arcs, AttackKind, Body, Cause, Event, EventKind, Order, Ordnance, OrdnanceKind, Ship, Squadron,
    Status, System, SystemIndex, SystemKind, UnitIndex,
};
use crate::rulebook::{Ability, CatalogueEntry, PointDefenceRules, Role, Sequence};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::point_defence::{Defender, KillDice};
use crate::rules::{STRIKE_RANGE, mount, shots};
use std::collections::BTreeMap;

/// How far an area defence system reaches, with one die in place of two.
const LONG_REACH: f64 = 12.0;

/// A system that can fire at small craft this turn.
#[derive(Clone, Copy)]
struct DefenceMount {
    system: SystemIndex,
    defender: Defender,
    covers_friends: bool,
    /// It rolls one die at long reach, or two nearer, which may go to different attackers.
    has_long_reach: bool,
    is_one_shot: bool,
}

impl Turn<'_> {
    /// With the interceptors option, a PDAF that is held or has nothing near it acts as a screen.
    pub(super) fn choose_interceptors(&mut self) {
        if !self.book.options.interceptors {
            return;
        }
        let small_craft = Nearby::of(&self.battle, |unit| {
            unit.squadron().is_some() || unit.is_ordnance()
        });
        for index in self.ships() {
            let Some(ship) = self.ship(index).filter(|ship| !ship.adrift(self.number)) else {
                continue;
            };
            let (id, place) = (self.unit(index).id, self.unit(index).position());
            let is_calm = small_craft
                .within(STRIKE_RANGE, place, |other| self.is_enemy(index, other))
                .is_empty();
            let pdafs = ship
                .working()
                .filter(|(_, system)| system.kind == SystemKind::PointDefence);
            let idle = pdafs
                .map(|(system, _)| system)
                .filter(|&system| is_calm || self.is_held_by_name(index, system));
            let idle: Vec<SystemIndex> = idle.collect();
            self.fired.extend(idle.iter().map(|&system| (id, system)));
            self.intercepting.insert(id, idle);
        }
    }

    /// The screen levels that a ship's intercepting PDAFs put between it and an attacker.
    pub(super) fn interceptors(&self, index: UnitIndex, attacker: UnitIndex) -> u32 {
        let unit = self.unit(index);
        let (Some(ship), Some(pdafs)) = (unit.ship(), self.intercepting.get(&unit.id)) else {
            return 0;
        };
        let from = self.unit(attacker).position();
        let arc = mount::arc_toward(&unit.motion, ship, from, self.edition());
        let pdafs = pdafs.iter().map(|&at| &ship.systems[at]);
        let covering = pdafs
            .filter(|pdaf| pdaf.works() && (pdaf.arcs == Arcs::Unlisted || pdaf.arcs.covers(arc)));
        covering.count() as u32
    }

    fn is_held_by_name(&self, index: UnitIndex, system: SystemIndex) -> bool {
        let Some(ship) = self.ship(index) else {
            return false;
        };
        let holds = |order: &Order| matches!(order, Order::Hold(Some(name)) if ship.systems_named(name).contains(&system));
        self.unit(index).standing.iter().any(holds)
    }

    /// Allots every system before any is rolled. Area defences with no strike to meet fire at once.
    pub(super) fn allot_defences(&mut self, strikes: &mut [Strike], positions: &Positions) {
        let mut against: BTreeMap<UnitIndex, Vec<usize>> = BTreeMap::new();
        for (number, strike) in strikes.iter().enumerate() {
            strike
                .threatened
                .iter()
                .for_each(|&ship| against.entry(ship).or_default().push(number));
        }
        let mut idle = Vec::new();
        // Ships under attack go first, so that the others can see where help is still needed.
        let mut ships = self.ships();
        ships.sort_by_key(|index| !against.contains_key(index));
        for index in ships {
            let own = against.get(&index).cloned().unwrap_or_default();
            let (friends, by_order) = self.friends_to_cover(index, &against, positions);
            for mount in self.defences(index, !own.is_empty() || !friends.is_empty(), positions) {
                let reach = if mount.has_long_reach {
                    LONG_REACH
                } else {
                    STRIKE_RANGE
                };
                // A scattergun may hit the friend that it covers, so it needs an order.
                let covers = mount.covers_friends
                    && (by_order || (own.is_empty() && mount.defender != Defender::Scattergun));
                let friends = friends
                    .iter()
                    .filter(|&&friend| covers && self.is_within(reach, index, friend));
                let theirs: Vec<usize> = friends
                    .flat_map(|friend| &against[friend])
                    .copied()
                    .collect();
                let choices = if theirs.is_empty() { &own } else { &theirs };
                let Some(first) = self.worst_threat(index, mount, choices, strikes) else {
                    idle.extend(
                        self.can_engage_groups(index, mount)
                            .then_some((index, mount)),
                    );
                    continue;
                };
                strikes[first].defences.push((index, mount.system));
                let is_near =
                    |strike: usize| self.is_within(STRIKE_RANGE, index, strikes[strike].attacker);
                if mount.has_long_reach && is_near(first) {
                    let near: Vec<usize> = choices
                        .iter()
                        .copied()
                        .filter(|&strike| is_near(strike))
                        .collect();
                    let second = self
                        .worst_threat(index, mount, &near, strikes)
                        .unwrap_or(first);
                    strikes[second].defences.push((index, mount.system));
                }
            }
        }
        for strike in strikes.iter() {
            let taken = strike
                .defences
                .iter()
                .map(|&(index, system)| (self.battle.units[index].id, system));
            self.fired.extend(taken);
        }
        self.fire_at_nearby_groups(idle, strikes, positions);
    }

    /// The strike that a mount can do most about. One-shot mounts go one to an attacker.
    fn worst_threat(
        &self,
        index: UnitIndex,
        mount: DefenceMount,
        choices: &[usize],
        strikes: &[Strike],
    ) -> Option<usize> {
        let is_one_shot = |&(ship, system): &(UnitIndex, SystemIndex)| {
            self.defence_entry(ship, system)
                .is_some_and(|row| row.weapon.once)
        };
        let open = choices.iter().copied().filter(|&at| {
            self.can_fire_at(index, mount, strikes[at].attacker)
                && !(mount.is_one_shot && strikes[at].defences.iter().any(is_one_shot))
        });
        open.max_by(|&a, &b| {
            self.expected_damage(&strikes[a])
                .total_cmp(&self.expected_damage(&strikes[b]))
                .then(b.cmp(&a))
        })
    }

    fn can_fire_at(&self, index: UnitIndex, mount: DefenceMount, attacker: UnitIndex) -> bool {
        let (Some(ship), craft) = (self.ship(index), self.unit(attacker)) else {
            return false;
        };
        if KillDice::against(mount.defender, craft, &self.book.options).is_none() {
            return false;
        }
        if self.edition().point_defence == PointDefenceRules::AllRound {
            return true;
        }
        let (system, motion) = (&ship.systems[mount.system], &self.unit(index).motion);
        let arc = mount::arc_toward(motion, ship, craft.position(), self.edition());
        let bears = match system.details.turret.and_then(|turret| ship.system(turret)) {
            Some(turret) => mount::turret_facing(turret) == arc,
            None => system.arcs == Arcs::Unlisted || system.arcs.covers(arc),
        };
        // Of the light guns, those that roll to hit cannot fire astern.
        let is_blind = mount.defender == Defender::Light
            && mount::is_astern(motion, craft.position(), self.edition())
            && self
                .defence_entry(index, mount.system)
                .is_some_and(|row| row.weapon.hit.is_some());
        let is_out_of_reach = craft.squadron().is_some_and(Squadron::is_gunboats)
            && !self.is_within(
                if mount.has_long_reach {
                    LONG_REACH
                } else {
                    STRIKE_RANGE
                },
                index,
                attacker,
            );
        bears && !is_blind && !is_out_of_reach
    }

    /// Whether a mount with no strike to meet may fire at a group that is only passing.
    fn can_engage_groups(&self, index: UnitIndex, mount: DefenceMount) -> bool {
        let by_control = self.edition().point_defence == PointDefenceRules::WithArcs
            && mount.covers_friends
            && !mount.is_one_shot;
        self.ship(index).is_some_and(|ship| {
            ship.systems[mount.system].kind == SystemKind::AreaDefence || by_control
        })
    }

    fn defence_entry(&self, index: UnitIndex, system: SystemIndex) -> Option<&CatalogueEntry> {
        self.book
            .catalogue
            .entry(self.unit(index).ship()?.system(system)?)
    }

    /// How many friends a ship's ADFCs can cover.
    fn area_controls(&self, index: UnitIndex, ship: &Ship) -> usize {
        let controls = ship.count(SystemKind::AreaControl);
        let is_busy = || ship.state.jumping_since.is_some() || self.has_used_its_deck(index);
        if controls == 0
            || (self.edition().point_defence == PointDefenceRules::WithArcs && is_busy())
        {
            0
        } else if self.book.catalogue.advanced(ship, SystemKind::AreaControl) > 0 {
            usize::MAX
        } else {
            controls
        }
    }

    /// Phasers act as area defence systems on a ship that has an advanced fire control and a `defend` order.
    fn has_defending_phasers(&self, index: UnitIndex) -> bool {
        let is_ordered = self
            .unit(index)
            .standing
            .iter()
            .any(|order| matches!(order, Order::Defend(_)));
        is_ordered
            && self
                .ship(index)
                .is_some_and(|ship| self.book.catalogue.advanced(ship, SystemKind::FireControl) > 0)
    }

    /// The targets that a ship's guns must do without, as its phasers took an advanced fire control.
    pub(super) fn controls_given_to_phasers(&self, index: UnitIndex) -> usize {
        let has_fired = |ship: &Ship| {
            self.book
                .catalogue
                .able(ship, Ability::Phaser)
                .any(|at| self.fired.contains(&(self.unit(index).id, at)))
        };
        2 * usize::from(
            self.has_defending_phasers(index) && self.ship(index).is_some_and(has_fired),
        )
    }

    /// Each of these mounts fires at the nearest enemy group in reach that is not in a dogfight, or else
    /// at a missile that waits for its second stage.
    fn fire_at_nearby_groups(
        &mut self,
        mounts: Vec<(UnitIndex, DefenceMount)>,
        strikes: &mut [Strike],
        positions: &Positions,
    ) {
        let mut losses = Vec::new();
        for (index, mount) in mounts {
            let is_open =
                |other| self.is_target(index, other) && self.can_fire_at(index, mount, other);
            let in_the_open = |other| {
                is_open(other)
                    && self
                        .squadron(other)
                        .is_some_and(|group| group.dogfight.is_none())
            };
            let is_waiting = |strike: &&mut Strike| {
                strike.threatened.is_empty()
                    && self.unit(strike.attacker).is_small_craft()
                    && self.is_within(STRIKE_RANGE, index, strike.attacker)
                    && is_open(strike.attacker)
            };
            if let Some(group) = positions.squadrons.nearest_within(
                STRIKE_RANGE,
                self.unit(index).position(),
                in_the_open,
            ) {
                losses.push((group, self.fire_defence(index, mount.system, group, None)));
            } else if let Some(strike) = strikes.iter_mut().find(is_waiting) {
                strike.defences.push((index, mount.system));
            } else {
                continue;
            }
            self.fired.insert((self.unit(index).id, mount.system));
        }
        for (group, kills) in losses {
            self.shoot_down(group, kills);
        }
    }

    /// The friends under attack that a ship will cover, and whether it was ordered to.
    fn friends_to_cover(
        &self,
        index: UnitIndex,
        against: &BTreeMap<UnitIndex, Vec<usize>>,
        positions: &Positions,
    ) -> (Vec<UnitIndex>, bool) {
        let Some(ship) = self.ship(index).filter(|_| !against.is_empty()) else {
            return (Vec::new(), false);
        };
        let most = if ship.count(SystemKind::AreaDefence) > 0 {
            usize::MAX
        } else {
            self.area_controls(index, ship)
                .max(self.has(index, Ability::Scattergun).into())
        };
        let reach = if self.has(index, Ability::LongReach) || self.has_defending_phasers(index) {
            LONG_REACH
        } else {
            STRIKE_RANGE
        };
        let needs_help = |other: UnitIndex| {
            other != index && against.contains_key(&other) && self.is_friend(index, other)
        };
        let mut friends = positions
            .ships
            .within(reach, self.unit(index).position(), needs_help);
        let is_named = |&other: &UnitIndex| self.is_told_to_defend(index, other);
        let by_order = friends.iter().any(is_named);
        if by_order || is_named(&index) {
            friends.retain(is_named);
        }
        friends.sort_by_key(|friend| std::cmp::Reverse(against[friend].len()));
        friends.truncate(most);
        (friends, by_order)
    }

    fn is_told_to_defend(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.unit(index)
            .standing
            .contains(&Order::Defend(self.unit(other).id))
    }

    /// The systems that a ship can defend with. Guns come last, and only if it `is_needed`.
    fn defences(
        &self,
        index: UnitIndex,
        is_needed: bool,
        positions: &Positions,
    ) -> Vec<DefenceMount> {
        let Some(ship) = self
            .ship(index)
            .filter(|ship| ship.check_can_fire(self.number).is_ok())
        else {
            return Vec::new();
        };
        let lends = self.area_controls(index, ship) > 0;
        let (mut mounts, mut guns) = (Vec::new(), Vec::new());
        for (system, fitted) in ship.working().filter(|&(at, system)| {
            !system.spent && !self.fired.contains(&(self.unit(index).id, at))
        }) {
            let row = self.book.catalogue.entry(fitted);
            let has = |ability| row.is_some_and(|row| row.has(ability));
            let Some(defender) = defender_of(fitted, row) else {
                continue;
            };
            let mount = DefenceMount {
                system,
                defender,
                covers_friends: fitted.kind == SystemKind::AreaDefence
                    || defender == Defender::Scattergun
                    || (lends && defender == Defender::Full),
                has_long_reach: has(Ability::LongReach)
                    || (has(Ability::Phaser) && self.has_defending_phasers(index)),
                is_one_shot: row.is_some_and(|row| row.weapon.once),
            };
            if row.is_some_and(|row| row.role == Role::Gun && !row.has(Ability::Auxiliary))
                || (has(Ability::Auxiliary) && self.has_own_line(index, system))
            {
                guns.push(mount);
            } else if !self.is_held_by_name(index, system) {
                mounts.push(mount);
            }
        }
        if is_needed {
            mounts.extend(self.spare_guns(index, ship, guns, positions));
        }
        mounts
    }

    /// Guns join in when they have no shot at a ship, or the ship is told to defend itself.
    fn spare_guns(
        &self,
        index: UnitIndex,
        ship: &Ship,
        mut guns: Vec<DefenceMount>,
        positions: &Positions,
    ) -> Vec<DefenceMount> {
        if self.edition().flak_needs_fire_control && ship.count(SystemKind::FireControl) == 0 {
            return Vec::new();
        }
        let guns_have_fired = self.book.options.sequence == Sequence::FireFirst;
        if !(guns.is_empty() || guns_have_fired || self.is_told_to_defend(index, index)) {
            let (shots, _) = self.plan_fire(index, &positions.ships, &DiceStream::practice());
            guns.retain(|gun| shots.iter().all(|shot| shot.system != gun.system));
        }
        guns
    }

    /// The damage that one more system can expect to prevent.
    fn expected_damage(&self, strike: &Strike) -> f64 {
        let (strength, damage_each, kill_rate) = match &self.unit(strike.attacker).body {
            Body::Squadron(group) => (f64::from(group.fighters), 1.0, 2.0 / 3.0),
            Body::Missile(_) => (1.0, 7.0, 1.0 / 6.0),
            Body::Ordnance(Ordnance {
                kind: OrdnanceKind::Missile,
                ..
            }) => (1.0, 10.5, 1.0 / 3.0),
            Body::Ordnance(Ordnance {
                kind: OrdnanceKind::Bolt,
                ..
            }) => (3.0, 3.5, 1.0 / 6.0),
            _ => (3.5, 3.5, 2.0 / 3.0),
        };
        let survives = (1.0 - kill_rate / f64::max(strength, 1.0)).max(0.0);
        strike
            .defences
            .iter()
            .fold(damage_each * kill_rate, |expected_damage, _| {
                expected_damage * survives
            })
    }

    /// Rolls all that was allotted to a strike. Kills beyond its strength are lost.
    pub(super) fn defend_against(&mut self, strike: &mut Strike) {
        if !self.unit(strike.attacker).is_active() {
            return;
        }
        for (index, system) in std::mem::take(&mut strike.defences) {
            if self
                .ship(index)
                .is_some_and(|ship| ship.systems[system].works())
            {
                strike.kills += self.fire_defence(index, system, strike.attacker, strike.target);
            }
        }
        match self.unit(strike.attacker).body {
            Body::Squadron(_) => {
                self.shoot_down(strike.attacker, std::mem::take(&mut strike.kills))
            }
            _ if self.is_stopped(strike.attacker, strike.kills) => {
                self.remove(strike.attacker, Status::Destroyed)
            }
            _ => {}
        }
    }

    /// `covered` is the ship that the attacker is going for.
    fn fire_defence(
        &mut self,
        index: UnitIndex,
        system: SystemIndex,
        attacker: UnitIndex,
        covered: Option<UnitIndex>,
    ) -> u32 {
        let book = self.book;
        let Some(fitted) = self.ship_mut(index).map(|ship| &mut ship.systems[system]) else {
            return 0;
        };
        let row = book.catalogue.entry(fitted);
        fitted.spent |= row.is_some_and(|row| row.weapon.once && row.role != Role::Gun)
            || row.is_some_and(|row| row.has(Ability::Scattergun));
        let defender = defender_of(fitted, row);
        let Some(mut dice) = defender
            .and_then(|defender| KillDice::against(defender, self.unit(attacker), &book.options))
        else {
            return 0;
        };
        dice.rerolls &= !row.is_some_and(|row| row.has(Ability::EmpBeam));
        let kills = self.roll_kills(
            AttackKind::PointDefence,
            (index, Some(system)),
            attacker,
            dice,
            row.map_or(1, shots),
        );
        let rolled_one = matches!(self.events.last(), Some(Event { what: EventKind::Attack(attack), .. }) if attack.dice.first() == Some(&1));
        if let Some(friend) = covered.filter(|&friend| {
            friend != index && rolled_one && defender == Some(Defender::Scattergun)
        }) {
            self.queue_damage(friend, Cause::Unit(self.unit(index).id), Damage::plain(1));
        }
        kills
    }
}

fn defender_of(system: &System, row: Option<&CatalogueEntry>) -> Option<Defender> {
    match system.kind {
        SystemKind::PointDefence | SystemKind::AreaDefence => Some(Defender::Full),
        _ => row.and_then(Defender::of),
    }
}
