//! Choosing each weapon's target, within the limits of fire control.

use super::Turn;
use crate::model::{
    Equipment, EventKind, Fault, FireOrder, FiringArc, Insight, SystemIndex, SystemKind, Target,
    UnitIndex,
};
use crate::rulebook::CatalogueEntry;
use crate::rules::dice::DiceStream;
use crate::rules::mount::{self, Mount};
use crate::rules::nearby::Nearby;
use crate::rules::{capacitor, equipment, sensors, weapons};

/// A silent gun names no enemy beyond this, as finding one could mean searching the whole table.
const HORIZON: f64 = 120.0;

/// A shot that will be fired.
pub(super) struct Declared {
    pub system: SystemIndex,
    pub target: UnitIndex,
    pub arc: FiringArc,
    pub aim: Option<String>,
}

/// What one fire control is doing.
#[derive(PartialEq)]
struct FireControlUse {
    target: UnitIndex,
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
            options: &self.book.options,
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
        for (system, _) in
            weapons(ship, &self.book.catalogue).filter(|&(at, _)| ship.systems[at].ready())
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
            .map(|gun| mount::reach(gun.mount.row).unwrap_or(f64::INFINITY));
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
        equipment::working(ship, Equipment::FireControl, |system| {
            system.kind == SystemKind::FireControl
        })?;
        let scope = mount.scope(unit);
        if let Ok(Some(change)) = scope.keyword(&row.weapon.charge, &mut stream.clone()) {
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

    fn line_of_fire(
        &self,
        index: UnitIndex,
        gun: &Gun,
        target: UnitIndex,
    ) -> Result<FiringArc, Fault> {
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
        let preferred = gun.order.targets.iter().find_map(|&target| match target {
            Target::Unit(id) => self.find(id),
            _ => ships.nearest_within(HORIZON, self.unit(index).position(), |other| {
                self.is_enemy(index, other) && self.suits(target, other)
            }),
        });
        let fault = preferred.and_then(|target| self.line_of_fire(index, gun, target).err());
        (preferred, fault.unwrap_or(Fault::NoTarget))
    }

    pub(super) fn suits(&self, target: Target, other: UnitIndex) -> bool {
        let unit = self.unit(other);
        match target {
            Target::Unit(id) => unit.id == id,
            Target::Size(size) => unit
                .ship()
                .is_some_and(|ship| self.edition().size(ship) == size),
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
