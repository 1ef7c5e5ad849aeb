//! Choosing each weapon's target, within the limits of fire control.

use super::Turn;
use crate::model::{
    Equipment, EventKind, Fault, FireOrder, FiringArc, Insight, SystemKind, Target, Weapon,
};
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::shot::{self, Mount};
use crate::rules::{capacitor, check, sensors, weapons};

/// A silent gun names no enemy beyond this, as finding one could mean searching the whole table.
const HORIZON: f64 = 120.0;

/// A shot that will be fired.
pub(super) struct Declared {
    pub system: usize,
    pub target: usize,
    pub arc: FiringArc,
    pub aim: Option<String>,
}

/// What one fire control is doing.
#[derive(PartialEq)]
struct FireControlUse {
    target: usize,
    /// Torpedo tubes and needles share a fire control only with their own kind.
    only_for: Option<String>,
}

/// A weapon that is free to fire, and its orders.
struct Gun<'a> {
    mount: Mount<'a>,
    order: FireOrder,
    stream: DiceStream<'a>,
}

/// Why a weapon is silent, and which target that is about.
type Silence = (Option<usize>, Fault);

impl<'a> Turn<'a> {
    pub(super) fn mount(&self, index: usize, system: usize) -> Option<Mount<'_>> {
        let ship = self.unit(index).ship()?;
        let fitted = ship
            .systems
            .get(system)
            .filter(|system| system.kind == SystemKind::Weapon)?;
        Some(Mount {
            unit: self.unit(index),
            ship,
            system,
            row: self.book.factors.find(&fitted.name)?,
            options: &self.book.options,
        })
    }

    /// Declares all of a ship's fire, and records why each other weapon is silent.
    pub(super) fn declare(&mut self, index: usize, ships: &Nearby) -> Vec<Declared> {
        let stream = self.stream(index, "reach", 0);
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
        index: usize,
        ships: &Nearby,
        stream: &DiceStream<'a>,
    ) -> (Vec<Declared>, Vec<(usize, Silence)>) {
        let (mut declared, mut silent, mut guns) = (Vec::new(), Vec::new(), Vec::new());
        let Some(ship) = self.ship(index) else {
            return (declared, silent);
        };
        for (system, _) in
            weapons(ship, &self.book.factors).filter(|&(at, _)| ship.systems[at].ready())
        {
            match self
                .mount(index, system)
                .map(|mount| self.gun(index, mount, stream))
            {
                Some(Ok(gun)) => guns.push(gun),
                Some(Err(fault)) => silent.push((system, (None, fault))),
                None => {}
            }
        }
        let reach = guns
            .iter()
            .map(|gun| shot::reach(gun.mount.row).unwrap_or(f64::INFINITY));
        let Some(reach) = reach.reduce(f64::max) else {
            return (declared, silent);
        };
        let enemies = ships.within(reach, self.unit(index).position(), |other| {
            self.is_enemy(index, other)
        });
        // Fire controls go first to weapons with their own line, then to targets high on the list.
        let first_choice = |gun: &Gun| {
            self.choose(index, gun, &enemies, |_| true)
                .map(|(rank, target, _)| (rank, self.range(index, target).to_bits()))
        };
        guns.sort_by_cached_key(|gun| (gun.order.weapon.is_none(), first_choice(gun)));
        let mut locks: Vec<FireControlUse> = Vec::new();
        for gun in guns {
            let aim = gun.order.aim.clone().or_else(|| self.standing_aim(index));
            let lock = |target| FireControlUse {
                target,
                only_for: exclusive_use(gun.mount.row, aim.as_deref()),
            };
            let has_spare = locks.len() < ship.count(SystemKind::FireControl);
            let system = gun.mount.system;
            match self.choose(index, &gun, &enemies, |target| {
                has_spare || locks.contains(&lock(target))
            }) {
                Some((_, target, arc)) => {
                    locks.extend(Some(lock(target)).filter(|lock| !locks.contains(lock)));
                    declared.push(Declared {
                        system,
                        target,
                        arc,
                        aim,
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
        index: usize,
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
        if ship.adrift(self.number) {
            return Err(Fault::Adrift);
        } else if ship.state.jumping_since.is_some() {
            return Err(Fault::Jumping);
        } else if ship.state.sweeping {
            return Err(Fault::Sweeping);
        } else if self.fired.contains(&(self.unit(index).id, system)) {
            return Err(Fault::Defending);
        }
        let order = mount.fire_order(&unit.standing)?;
        check::working(ship, Equipment::FireControl, |system| {
            system.kind == SystemKind::FireControl
        })?;
        let scope = mount.scope(unit, 0);
        if let Ok(Some(change)) = scope.keyword(&row.charge, &mut stream.clone()) {
            capacitor::check_draw(change, scope.charge)?;
        }
        Ok(Gun {
            mount,
            order,
            stream: stream.clone(),
        })
    }

    /// The first target on a gun's list that it can reach and lock on to, with its place on the list.
    fn choose(
        &self,
        index: usize,
        gun: &Gun,
        enemies: &[usize],
        can_lock: impl Fn(usize) -> bool,
    ) -> Option<(usize, usize, FiringArc)> {
        let shot_at = |other: usize| {
            can_lock(other)
                .then(|| self.line_of_fire(index, gun, other).ok())
                .flatten()
                .map(|arc| (other, arc))
        };
        gun.order
            .targets
            .iter()
            .enumerate()
            .find_map(|(rank, &target)| {
                let mut shots = enemies
                    .iter()
                    .filter(|&&other| self.suits(target, other))
                    .filter_map(|&other| shot_at(other));
                let (other, arc) = match target {
                    Target::Unit(id) => shot_at(self.find(id)?),
                    Target::Weakest => {
                        shots.min_by_key(|&(other, _)| self.strength_seen(index, other))
                    }
                    Target::Nearest | Target::Size(_) => shots.next(),
                }?;
                Some((rank, other, arc))
            })
    }

    fn line_of_fire(&self, index: usize, gun: &Gun, target: usize) -> Result<FiringArc, Fault> {
        let (from, to) = (self.unit(index).position(), self.unit(target).position());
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
    fn why_silent(&self, index: usize, gun: &Gun, enemies: &[usize], ships: &Nearby) -> Silence {
        if let Some((_, target, _)) = self.choose(index, gun, enemies, |_| true) {
            return (Some(target), Fault::FireControlsBusy);
        }
        let preferred = gun.order.targets.iter().find_map(|&target| match target {
            Target::Unit(id) => self.find(id),
            _ => ships.nearest_within(HORIZON, self.unit(index).position(), |other| {
                self.is_enemy(index, other) && self.suits(target, other)
            }),
        });
        let fault = preferred.and_then(|target| self.line_of_fire(index, gun, target).err());
        (preferred, fault.unwrap_or(Fault::NoTarget))
    }

    pub(super) fn suits(&self, target: Target, other: usize) -> bool {
        let unit = self.unit(other);
        match target {
            Target::Unit(id) => unit.id == id,
            Target::Size(size) => unit
                .ship()
                .is_some_and(|ship| ship.size(self.ruleset()) == size),
            Target::Nearest | Target::Weakest => true,
        }
    }

    /// The boxes or fighters left to `other`, or a guess by size where the side of `index` cannot tell.
    pub(super) fn strength_seen(&self, index: usize, other: usize) -> u32 {
        let unit = self.unit(other);
        let side = self.unit(index).side.as_ref();
        let insight =
            side.map(|side| sensors::insight(&self.battle, &self.book.options, side, unit));
        let size = unit.ship().map(|ship| ship.size(self.ruleset()));
        sensors::apparent_strength(unit, size, insight == Some(Insight::Damage))
    }
}

fn exclusive_use(row: &Weapon, aim: Option<&str>) -> Option<String> {
    if row.needle.is_some() {
        Some(format!("needle {}", aim.unwrap_or_default()))
    } else {
        row.own_control.then(|| row.name.clone())
    }
}
