//! Point defence: which system fires at which attacker, and what it kills.

use super::Turn;
use super::steering::Positions;
use super::strike::Strike;
use crate::model::{
    Arcs, AttackKind, AttackResult, Body, Order, Ship, Status, SystemIndex, SystemKind, UnitIndex,
};
use crate::rulebook::Sequence;
use crate::rules::beam::AntiFighterDie;
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::{STRIKE_RANGE, mount, weapons};
use std::collections::BTreeMap;

impl Turn<'_> {
    /// With the interceptors option, a PDAF that is held or has nothing near it acts as a screen.
    pub(super) fn choose_interceptors(&mut self) {
        if !self.book.options.interceptors {
            return;
        }
        let small_craft = Nearby::of(&self.battle, |unit| {
            matches!(
                unit.body,
                Body::Squadron(_) | Body::Missile(_) | Body::Salvo
            )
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
            against.entry(strike.target).or_default().push(number);
        }
        let mut idle = Vec::new();
        // Ships under attack go first, so that the others can see where help is still needed.
        let mut ships = self.ships();
        ships.sort_by_key(|index| !against.contains_key(index));
        for index in ships {
            let own = against.get(&index).cloned().unwrap_or_default();
            let (friends, by_order) = self.friends_to_cover(index, &against, positions);
            let theirs: Vec<usize> = friends
                .iter()
                .flat_map(|friend| &against[friend])
                .copied()
                .collect();
            for (system, covers_friends) in self.defences(index, !own.is_empty(), positions) {
                let choices =
                    if covers_friends && !theirs.is_empty() && (by_order || own.is_empty()) {
                        &theirs
                    } else {
                        &own
                    };
                let worst = choices.iter().copied().max_by(|&a, &b| {
                    self.expected_damage(&strikes[a])
                        .total_cmp(&self.expected_damage(&strikes[b]))
                        .then(b.cmp(&a))
                });
                match worst {
                    Some(strike) => strikes[strike].defences.push((index, system)),
                    None if self.ship(index).is_some_and(|ship| {
                        ship.systems[system].kind == SystemKind::AreaDefence
                    }) =>
                    {
                        idle.push((index, system))
                    }
                    None => {}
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
        self.fire_at_nearby_groups(idle, positions);
    }

    /// Each of these ADAFs fires at the nearest enemy group in reach that is not in a dogfight.
    fn fire_at_nearby_groups(
        &mut self,
        adafs: Vec<(UnitIndex, SystemIndex)>,
        positions: &Positions,
    ) {
        let mut losses = Vec::new();
        for (index, system) in adafs {
            let in_the_open = |other| {
                self.is_enemy(index, other)
                    && self
                        .squadron(other)
                        .is_some_and(|group| group.dogfight.is_none())
            };
            let place = self.unit(index).position();
            if let Some(&group) = positions
                .squadrons
                .within(STRIKE_RANGE, place, in_the_open)
                .first()
            {
                losses.push((group, self.fire_defence(index, system, group)));
            }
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
            ship.count(SystemKind::AreaControl)
        };
        let needs_help = |other: UnitIndex| {
            other != index
                && against.contains_key(&other)
                && self.unit(other).is_friend_of(self.unit(index))
        };
        let mut friends =
            positions
                .ships
                .within(STRIKE_RANGE, self.unit(index).position(), needs_help);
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

    /// The systems that a ship can defend with, and whether each can cover a friend.
    fn defences(
        &self,
        index: UnitIndex,
        under_attack: bool,
        positions: &Positions,
    ) -> Vec<(SystemIndex, bool)> {
        let Some(ship) = self.ship(index).filter(|ship| !ship.adrift(self.number)) else {
            return Vec::new();
        };
        let lends = ship.count(SystemKind::AreaControl) > 0;
        let purpose_built = ship.working().filter_map(|(at, system)| match system.kind {
            SystemKind::PointDefence => Some((at, lends)),
            SystemKind::AreaDefence => Some((at, true)),
            _ => None,
        });
        let mut systems: Vec<(SystemIndex, bool)> = purpose_built
            .filter(|&(at, _)| !self.is_held_by_name(index, at))
            .collect();
        if under_attack {
            let beams = self.spare_beams(index, ship, positions);
            systems.extend(beams.into_iter().map(|at| (at, false)));
        }
        systems.retain(|&(at, _)| !self.fired.contains(&(self.unit(index).id, at)));
        systems
    }

    /// Small beams join in when they have no shot at a ship, or the ship is told to defend itself.
    fn spare_beams(
        &self,
        index: UnitIndex,
        ship: &Ship,
        positions: &Positions,
    ) -> Vec<SystemIndex> {
        if self.edition().flak_needs_fire_control && ship.count(SystemKind::FireControl) == 0 {
            return Vec::new();
        }
        let mut beams: Vec<SystemIndex> = weapons(ship, &self.book.catalogue)
            .filter(|&(at, row)| row.weapon.flak && ship.systems[at].ready())
            .map(|(at, _)| at)
            .collect();
        let guns_have_fired = self.book.options.sequence == Sequence::FireFirst;
        if !(beams.is_empty() || guns_have_fired || self.is_told_to_defend(index, index)) {
            let (shots, _) = self.plan_fire(index, &positions.ships, &DiceStream::practice());
            beams.retain(|&at| shots.iter().all(|shot| shot.system != at));
        }
        beams
    }

    /// The damage that one more system can expect to prevent.
    fn expected_damage(&self, strike: &Strike) -> f64 {
        let (strength, damage_each, kill_rate) = match &self.unit(strike.attacker).body {
            Body::Squadron(group) => (f64::from(group.fighters), 1.0, 2.0 / 3.0),
            Body::Missile(_) => (1.0, 7.0, 1.0 / 6.0),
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
                strike.kills += self.fire_defence(index, system, strike.attacker);
            }
        }
        match self.unit(strike.attacker).body {
            Body::Squadron(_) => {
                self.shoot_down(strike.attacker, std::mem::take(&mut strike.kills))
            }
            Body::Missile(_) if strike.kills > 0 => self.remove(strike.attacker, Status::Destroyed),
            _ => {}
        }
    }

    fn fire_defence(&mut self, index: UnitIndex, system: SystemIndex, attacker: UnitIndex) -> u32 {
        let is_beam = self.mount(index, system).is_some();
        let (die_kind, rerolls) = match self.unit(attacker).body {
            Body::Missile(_) => (AntiFighterDie::SixOnly, false),
            _ => (
                if is_beam {
                    AntiFighterDie::Light
                } else {
                    AntiFighterDie::Full
                },
                self.book.options.rerolls_sixes(),
            ),
        };
        let mut stream = self.system_stream(index, "defence", system);
        let kills = die_kind.roll(1, self.is_heavy(attacker), rerolls, &mut stream);
        let mut attack = self.attack_record(
            AttackKind::PointDefence,
            index,
            attacker,
            stream,
            AttackResult::Kills(kills),
        );
        attack.system = Some(system);
        self.log_attack(index, attack);
        kills
    }
}
