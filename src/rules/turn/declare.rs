//! Choosing each weapon's target, within the limits of fire control.

use super::Turn;
use crate::model::{
    EventKind, Fault, FireOrder, FiringArc, Insight, Order, SystemIndex, Target, UnitIndex,
};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::dice::DiceStream;
use crate::rules::mount::{self, Mount};
use crate::rules::nearby::Nearby;
use crate::rules::{armament, capacitor, equipment, sensors};
use std::collections::BTreeMap;

/// A silent gun names no enemy beyond this, as finding one could mean searching the whole table.
const HORIZON: f64 = 120.0;

/// A shot that will be fired.
pub(super) struct Declared {
    pub system: SystemIndex,
    pub target: UnitIndex,
    pub arc: FiringArc,
    pub aim: Option<String>,
    /// A phaser fires as a needle beam.
    pub as_needle: bool,
}

/// What one fire control is doing.
struct FireControlUse {
    target: UnitIndex,
    /// Torpedo tubes and needles share a fire control only with their own kind.
    only_for: Option<String>,
    /// The system that its needles go for, where other weapons may share it with them.
    aim: Option<String>,
}

impl FireControlUse {
    fn can_serve(&self, other: &Self) -> bool {
        let aims_agree = self.aim.is_none() || other.aim.is_none() || self.aim == other.aim;
        self.target == other.target && self.only_for == other.only_for && aims_agree
    }
}

/// A weapon that is free to fire, and its orders.
struct Gun<'a> {
    mount: Mount<'a>,
    order: FireOrder,
    stream: DiceStream<'a>,
    as_needle: bool,
}

/// Why a weapon is silent, and which target that is about.
type Silence = (Option<UnitIndex>, Fault);

impl<'a> Turn<'a> {
    pub(super) fn gun_entry(
        &self,
        index: UnitIndex,
        system: SystemIndex,
    ) -> Option<&'a CatalogueEntry> {
        self.book
            .catalogue
            .gun(self.unit(index).ship()?.system(system)?)
    }

    pub(super) fn mount(&self, index: UnitIndex, system: SystemIndex) -> Option<Mount<'_>> {
        Some(Mount {
            unit: self.unit(index),
            ship: self.unit(index).ship()?,
            system,
            row: self.gun_entry(index, system)?,
            book: self.book,
        })
    }

    /// Declares all of a ship's fire, and records why each other weapon is silent.
    pub(super) fn declare(&mut self, index: UnitIndex, ships: &Nearby) -> Vec<Declared> {
        let stream = self.stream(index, "reach");
        let (declared, silent) = self.plan_fire(index, ships, &stream);
        for (system, (target, fault)) in silent {
            let target = target.map(|target| self.unit(target).id);
            self.log(
                index,
                EventKind::Silent {
                    system,
                    target,
                    fault,
                },
            );
        }
        declared
    }

    pub(super) fn plan_fire(
        &self,
        index: UnitIndex,
        ships: &Nearby,
        stream: &DiceStream<'a>,
    ) -> (Vec<Declared>, Vec<(SystemIndex, Silence)>) {
        let (mut declared, mut silent, mut guns) = (Vec::new(), Vec::new(), Vec::new());
        let Some(ship) = self.ship(index) else {
            return (declared, silent);
        };
        for (system, row) in armament(ship, &self.book.catalogue)
            .filter(|&(at, row)| ship.systems[at].ready() && !row.is_aimed())
        {
            match self
                .mount(index, system)
                .map(|mount| self.gun(index, mount, stream))
            {
                Some(Ok(gun)) => guns.push(gun),
                Some(Err(_))
                    if row.has(Ability::Auxiliary) && !self.has_own_line(index, system) => {}
                Some(Err(fault)) => silent.push((system, (None, fault))),
                None => {}
            }
        }
        let reach = guns
            .iter()
            .map(|gun| mount::reach(gun.mount.row).unwrap_or(f64::INFINITY));
        let Some(reach) = reach.reduce(f64::max) else {
            return (declared, silent);
        };
        let enemies = ships.within(reach, self.unit(index).position(), |other| {
            self.is_target(index, other)
        });
        // Fire controls go first to weapons with their own line, then to targets high on the list.
        let first_choice = |gun: &Gun| {
            self.choose(index, gun, &enemies, |_| true)
                .map(|(rank, target, _)| (rank, self.range(index, target).to_bits()))
        };
        guns.sort_by_cached_key(|gun| (gun.order.weapon.is_none(), first_choice(gun)));
        let busy = self.aimed_targets(index).into_iter();
        let mut locks: Vec<FireControlUse> = busy
            .map(|target| FireControlUse {
                target,
                only_for: None,
                aim: None,
            })
            .collect();
        let controls = equipment::fire_controls(ship, &self.book.catalogue)
            .unwrap_or(0)
            .saturating_sub(self.controls_given_to_phasers(index));
        let mut turrets: BTreeMap<SystemIndex, UnitIndex> = BTreeMap::new();
        for gun in guns {
            let aim = gun.order.aim.clone().or_else(|| self.standing_aim(index));
            let lock = |target| FireControlUse {
                target,
                only_for: exclusive_use(gun.mount.row, aim.as_deref()),
                aim: gun
                    .mount
                    .row
                    .weapon
                    .knocks_out
                    .as_ref()
                    .map(|_| aim.clone().unwrap_or_default()),
            };
            let has_spare = locks.len() < controls;
            let system = gun.mount.system;
            let turret = ship.systems[system].details.turret;
            let shared = turret.and_then(|turret| turrets.get(&turret).copied());
            match self.choose(index, &gun, &enemies, |target| {
                shared.is_none_or(|shared| shared == target)
                    && (has_spare || locks.iter().any(|held| held.can_serve(&lock(target))))
            }) {
                Some((_, target, arc)) => {
                    let wanted = lock(target);
                    match locks.iter_mut().find(|held| held.can_serve(&wanted)) {
                        Some(held) => held.aim = wanted.aim.or(held.aim.take()),
                        None => locks.push(wanted),
                    }
                    turrets.extend(turret.map(|turret| (turret, target)));
                    declared.push(Declared {
                        system,
                        target,
                        arc,
                        aim,
                        as_needle: gun.as_needle,
                    });
                }
                None => silent.push((system, self.why_silent(index, &gun, &enemies, ships))),
            }
        }
        declared.sort_by_key(|shot| shot.system);
        (declared, silent)
    }

    /// A weapon with its orders, unless something keeps it from firing at anything.
    fn gun<'g>(
        &self,
        index: UnitIndex,
        mount: Mount<'g>,
        stream: &DiceStream<'g>,
    ) -> Result<Gun<'g>, Fault> {
        let Mount {
            ship,
            system,
            row,
            unit,
            ..
        } = mount;
        ship.check_can_fire(self.number)?;
        if ship.state.special.cloak_until.is_some() && self.has_whole_field(index) {
            return Err(Fault::Covered);
        } else if ship.state.jumping_since.is_some() {
            return Err(Fault::Jumping);
        } else if ship.state.sweeping {
            return Err(Fault::Sweeping);
        } else if self.fired.contains(&(self.unit(index).id, system)) {
            return Err(Fault::Defending);
        }
        let mut order = mount.fire_order(&unit.standing)?;
        equipment::fire_controls(ship, &self.book.catalogue)?;
        if ship.systems[system].details.ready_on > self.number {
            return Err(Fault::Resting(ship.systems[system].details.ready_on));
        }
        let carries_parties = row.has(Ability::BoardingTorpedo) || row.has(Ability::Transporter);
        if row.has(Ability::BoardingTorpedo) {
            equipment::torpedo_magazine(ship, &self.book.catalogue)?;
        }
        // A gun with no ship to fire at turns on small craft, unless the shot would cost it something.
        let is_free = !(row.weapon.once
            || row.weapon.charge.is_some()
            || carries_parties
            || row.has(Ability::Auxiliary));
        if self.edition().guns_reach_squadrons && is_free {
            order.targets.extend([Target::Gunboats, Target::Fighters]);
        }
        let scope = mount.scope(unit);
        if let Ok(Some(change)) = scope.keyword(&row.weapon.charge, &mut stream.clone()) {
            capacitor::check_draw(change, scope.charge)?;
        }
        let needle = mount.as_needle(&order);
        Ok(Gun {
            mount: Mount {
                row: needle.unwrap_or(row),
                ..mount
            },
            order,
            stream: stream.clone(),
            as_needle: needle.is_some(),
        })
    }

    /// Whether a `fire` line names this system.
    pub(super) fn has_own_line(&self, index: UnitIndex, system: SystemIndex) -> bool {
        let names = |order: &Order| {
            matches!(order, Order::Fire(_))
                && order
                    .weapon()
                    .zip(self.ship(index))
                    .is_some_and(|(name, ship)| ship.systems_named(name).contains(&system))
        };
        self.unit(index).standing.iter().any(names)
    }

    /// As [`Self::suits`], for a gun, which fires at a squadron only when its list says so.
    fn suits_gun(&self, target: &Target, other: UnitIndex) -> bool {
        let may_be_craft = matches!(
            target,
            Target::Unit(_) | Target::Fighters | Target::Gunboats
        );
        (may_be_craft || self.unit(other).ship().is_some()) && self.suits(target, other)
    }

    /// The first target on a gun's list that it can reach and lock on to, with its place on the list.
    fn choose(
        &self,
        index: UnitIndex,
        gun: &Gun,
        enemies: &[UnitIndex],
        can_lock: impl Fn(UnitIndex) -> bool,
    ) -> Option<(usize, UnitIndex, FiringArc)> {
        let shot_at = |other: UnitIndex| {
            can_lock(other)
                .then(|| self.line_of_fire(index, gun, other).ok())
                .flatten()
                .map(|arc| (other, arc))
        };
        gun.order
            .targets
            .iter()
            .enumerate()
            .find_map(|(rank, target)| {
                let mut shots = enemies
                    .iter()
                    .filter(|&&other| self.suits_gun(target, other))
                    .filter_map(|&other| shot_at(other));
                let (other, arc) = match *target {
                    Target::Unit(id) => shot_at(self.find_target(index, id)?),
                    Target::Weakest => {
                        shots.min_by_key(|&(other, _)| self.strength_seen(index, other))
                    }
                    _ => shots.next(),
                }?;
                Some((rank, other, arc))
            })
    }

    fn line_of_fire(
        &self,
        index: UnitIndex,
        gun: &Gun,
        target: UnitIndex,
    ) -> Result<FiringArc, Fault> {
        let (from, to) = (self.unit(index).position(), self.unit(target).position());
        if self
            .squadron(target)
            .is_some_and(|group| group.dogfight.is_some())
        {
            return Err(Fault::InDogfight);
        }
        let arc = gun.mount.reaches(self.unit(target), &gun.stream)?;
        if let Some(reach) = gun.order.within.filter(|&reach| !from.within(reach, to)) {
            return Err(Fault::OutOfRange {
                range: from.distance(to),
                reach,
            });
        }
        self.obstacles
            .blocking(from, to)
            .map_or(Ok(arc), |body| Err(Fault::BlockedBy(body)))
    }

    /// Why a gun found no shot, told of the target that it would most have liked.
    fn why_silent(
        &self,
        index: UnitIndex,
        gun: &Gun,
        enemies: &[UnitIndex],
        ships: &Nearby,
    ) -> Silence {
        if let Some((_, target, _)) = self.choose(index, gun, enemies, |_| true) {
            return (Some(target), Fault::FireControlsBusy);
        }
        let preferred = gun.order.targets.iter().find_map(|target| match *target {
            Target::Unit(id) => self.find(id),
            _ => ships.nearest_within(HORIZON, self.unit(index).position(), |other| {
                self.is_target(index, other) && self.suits_gun(target, other)
            }),
        });
        let fault = preferred.and_then(|target| {
            match self.battle.keeps_truce(self.unit(index), self.unit(target)) {
                true => Some(Fault::Truce),
                false => self.line_of_fire(index, gun, target).err(),
            }
        });
        (preferred, fault.unwrap_or(Fault::NoTarget))
    }

    pub(super) fn suits(&self, target: &Target, other: UnitIndex) -> bool {
        let unit = self.unit(other);
        match *target {
            Target::Unit(id) => unit.id == id,
            Target::Side(ref side) => unit.side.as_ref() == Some(side),
            Target::Size(size) => unit
                .ship()
                .is_some_and(|ship| self.edition().size(ship) == size),
            Target::Fighters | Target::Gunboats => unit
                .squadron()
                .is_some_and(|group| group.is_gunboats() == (*target == Target::Gunboats)),
            Target::Nearest | Target::Weakest => true,
        }
    }

    /// The boxes or fighters left to `other`, or a guess by size where the side of `index` cannot tell.
    pub(super) fn strength_seen(&self, index: UnitIndex, other: UnitIndex) -> u32 {
        let unit = self.unit(other);
        let side = self.unit(index).side.as_ref();
        let insight =
            side.map(|side| sensors::insight(&self.battle, &self.book.options, side, unit));
        let size = unit.ship().map(|ship| self.edition().size(ship));
        sensors::apparent_strength(unit, size, insight == Some(Insight::Damage))
    }
}

fn exclusive_use(row: &CatalogueEntry, aim: Option<&str>) -> Option<String> {
    if row.weapon.needle.is_some() {
        Some(format!("needle {}", aim.unwrap_or_default()))
    } else {
        row.weapon.own_control.then(|| row.name.clone())
    }
}
