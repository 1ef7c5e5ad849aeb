//! Fire control (Continuum 5.2): choosing each weapon's target.

use super::state::Combat;
use crate::model::{
    AimPoint, AimedOrder, EventKind, Fault, FireOrder, FiringArc, Order, Ship, SystemIndex,
    SystemKind, Target, UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::dice::DiceStream;
use crate::rules::mount::Mount;
use crate::rules::nearby::Nearby;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::{strength_seen, suits};
use crate::rules::{equipment, mount, reach};
use std::collections::BTreeMap;

/// A silent gun names no enemy beyond this, as finding one could mean searching the whole table.
const HORIZON: f64 = 120.0;

/// A shot that will be fired.
pub struct Declared {
    pub system: SystemIndex,
    pub target: UnitIndex,
    pub arc: FiringArc,
    pub aim: Option<String>,
    /// The place in the catalogue of what it fires as, which for a phaser may be a needle beam.
    pub entry: usize,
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
struct Gun<'t> {
    mount: Mount<'t>,
    order: FireOrder,
    stream: DiceStream<'t>,
    combat: &'t Combat,
}

/// Why a weapon is silent, and which target that is about.
type Silence = (Option<UnitIndex>, Fault);

/// Declares all of a ship's fire, and records why each other weapon is silent.
pub fn declare(
    turn: &mut Turn,
    combat: &Combat,
    index: UnitIndex,
    ships: &Nearby,
) -> Vec<Declared> {
    let stream = turn.stream(index, "reach");
    let (declared, silent) = plan_fire(turn, combat, index, ships, &stream);
    for (system, (target, fault)) in silent {
        let target = target.map(|target| turn.unit(target).id);
        turn.log(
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

pub fn plan_fire<'a>(
    turn: &Turn<'a>,
    combat: &Combat,
    index: UnitIndex,
    ships: &Nearby,
    stream: &DiceStream<'a>,
) -> (Vec<Declared>, Vec<(SystemIndex, Silence)>) {
    let (mut declared, mut silent, mut guns) = (Vec::new(), Vec::new(), Vec::new());
    let Some(ship) = turn.ship(index) else {
        return (declared, silent);
    };
    for mount in Mount::all(turn.unit(index), turn.book).filter(|it| !it.entry.is_aimed()) {
        match gun(turn, combat, mount, stream) {
            Ok(gun) => guns.push(gun),
            Err(_)
                if mount.entry.has(Ability::Auxiliary)
                    && !has_own_line(turn, index, mount.system) => {}
            Err(fault) => silent.push((mount.system, (None, fault))),
        }
    }
    let reach = guns
        .iter()
        .map(|gun| reach(gun.mount.entry).unwrap_or(f64::INFINITY));
    let Some(reach) = reach.reduce(f64::max) else {
        return (declared, silent);
    };
    let enemies = ships.within(reach, turn.unit(index).position(), |other| {
        turn.is_target(index, other)
    });
    // Fire controls go first to weapons with their own line, then to targets high on the list.
    let first_choice = |gun: &Gun| {
        choose(turn, index, gun, &enemies, |_| true)
            .map(|(rank, target, _)| (rank, turn.range(index, target).to_bits()))
    };
    guns.sort_by_cached_key(|gun| (gun.order.weapon.is_none(), first_choice(gun)));
    let busy = aimed_targets(turn, combat, index).into_iter();
    let mut locks: Vec<FireControlUse> = busy
        .map(|target| FireControlUse {
            target,
            only_for: None,
            aim: None,
        })
        .collect();
    let controls = equipment::fire_controls(ship, &turn.book.catalogue)
        .unwrap_or(0)
        .saturating_sub(controls_given_to_phasers(turn, combat, index));
    let mut turrets: BTreeMap<SystemIndex, UnitIndex> = BTreeMap::new();
    for gun in guns {
        let aim = gun.order.aim.clone().or_else(|| turn.standing_aim(index));
        let lock = |target| FireControlUse {
            target,
            only_for: gun.mount.exclusive_control(aim.as_deref()),
            aim: gun
                .mount
                .entry
                .weapon
                .knocks_out
                .as_ref()
                .map(|_| aim.clone().unwrap_or_default()),
        };
        let is_self_aiming = gun.mount.entry.has(Ability::SelfAiming);
        let has_spare = is_self_aiming || locks.len() < controls;
        let system = gun.mount.system;
        let turret = ship.systems[system].details.turret;
        let shared = turret.and_then(|turret| turrets.get(&turret).copied());
        match choose(turn, index, &gun, &enemies, |target| {
            shared.is_none_or(|shared| shared == target)
                && (has_spare || locks.iter().any(|held| held.can_serve(&lock(target))))
        }) {
            Some((_, target, arc)) => {
                let wanted = lock(target);
                match locks.iter_mut().find(|held| held.can_serve(&wanted)) {
                    _ if is_self_aiming => {}
                    Some(held) => held.aim = wanted.aim.or(held.aim.take()),
                    None => locks.push(wanted),
                }
                turrets.extend(turret.map(|turret| (turret, target)));
                declared.push(Declared {
                    system,
                    target,
                    arc,
                    aim,
                    entry: turn
                        .book
                        .catalogue
                        .place_of(gun.mount.entry)
                        .unwrap_or_default(),
                });
            }
            None => silent.push((system, why_silent(turn, index, &gun, &enemies, ships))),
        }
    }
    declared.sort_by_key(|shot| shot.system);
    (declared, silent)
}

/// A weapon with its orders, unless something keeps it from firing at anything.
fn gun<'t>(
    turn: &Turn,
    combat: &'t Combat,
    mount: Mount<'t>,
    stream: &DiceStream<'t>,
) -> Result<Gun<'t>, Fault> {
    let Mount {
        ship, entry, unit, ..
    } = mount;
    mount::check_guns_free(ship, turn.number, &turn.book.catalogue)?;
    if combat.fired.contains(&(unit.id, mount.system)) {
        return Err(Fault::Defending);
    }
    let mut order = mount.fire_order(&unit.standing)?;
    mount.check_can_fire(turn.number, stream)?;
    // A gun with no ship to fire at turns on small craft, unless the shot would cost it something.
    let is_free = !(entry.weapon.once
        || entry.weapon.charge.is_some()
        || entry.has(Ability::BoardingTorpedo)
        || entry.has(Ability::Auxiliary));
    if turn.edition().guns_reach_squadrons && is_free {
        order.targets.extend([Target::Gunboats, Target::Fighters]);
    }
    let entry = mount.as_needle(&order).unwrap_or(entry);
    Ok(Gun {
        mount: Mount { entry, ..mount },
        order,
        stream: stream.clone(),
        combat,
    })
}

/// Whether a `fire` line names this system.
pub fn has_own_line(turn: &Turn, index: UnitIndex, system: SystemIndex) -> bool {
    let names = |order: &Order| {
        matches!(order, Order::Fire(_))
            && order
                .weapon()
                .zip(turn.ship(index))
                .is_some_and(|(name, ship)| ship.systems_named(name).contains(&system))
    };
    turn.unit(index).standing.iter().any(names)
}

/// As [`suits`], for a gun, which fires at a squadron only when its list says so.
fn suits_gun(turn: &Turn, index: UnitIndex, target: &Target, other: UnitIndex) -> bool {
    let may_be_craft = matches!(
        target,
        Target::Unit(_) | Target::Fighters | Target::Gunboats
    );
    (may_be_craft || turn.unit(other).ship().is_some()) && suits(turn, index, target, other)
}

/// The first target on a gun's list that it can reach and lock on to, with its place on the list.
fn choose(
    turn: &Turn,
    index: UnitIndex,
    gun: &Gun,
    enemies: &[UnitIndex],
    can_lock: impl Fn(UnitIndex) -> bool,
) -> Option<(usize, UnitIndex, FiringArc)> {
    let shot_at = |other: UnitIndex| {
        can_lock(other)
            .then(|| line_of_fire(turn, gun, other).ok())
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
                .filter(|&&other| suits_gun(turn, index, target, other))
                .filter_map(|&other| shot_at(other));
            let (other, arc) = match *target {
                Target::Unit(id) => shot_at(turn.find_target(index, id)?),
                Target::Weakest => {
                    shots.min_by_key(|&(other, _)| strength_seen(turn, index, other))
                }
                _ => shots.next(),
            }?;
            Some((rank, other, arc))
        })
}

fn line_of_fire(turn: &Turn, gun: &Gun, target: UnitIndex) -> Result<FiringArc, Fault> {
    if gun.combat.is_busy(turn.unit(target)) {
        return Err(Fault::Engaged);
    }
    gun.mount.reaches(
        turn.unit(target),
        gun.order.within,
        &turn.cover.obstacles,
        &gun.stream,
    )
}

/// Why a gun found no shot, told of the target that it would most have liked.
fn why_silent(
    turn: &Turn,
    index: UnitIndex,
    gun: &Gun,
    enemies: &[UnitIndex],
    ships: &Nearby,
) -> Silence {
    if let Some((_, target, _)) = choose(turn, index, gun, enemies, |_| true) {
        return (Some(target), Fault::FireControlsBusy);
    }
    let preferred = gun.order.targets.iter().find_map(|target| match *target {
        Target::Unit(id) => turn.find(id),
        _ => ships.nearest_within(HORIZON, turn.unit(index).position(), |other| {
            turn.is_target(index, other) && suits_gun(turn, index, target, other)
        }),
    });
    let fault = preferred.and_then(|target| {
        match turn.battle.keeps_truce(turn.unit(index), turn.unit(target)) {
            true => Some(Fault::Truce),
            false => line_of_fire(turn, gun, target).err(),
        }
    });
    (preferred, fault.unwrap_or(Fault::NoTarget))
}

/// Phasers act as area defence systems on a ship that has an advanced fire control and a `defend` order.
pub fn has_defending_phasers(turn: &Turn, index: UnitIndex) -> bool {
    let is_ordered = turn
        .unit(index)
        .standing
        .iter()
        .any(|order| matches!(order, Order::Defend(_)));
    is_ordered
        && turn
            .ship(index)
            .is_some_and(|ship| turn.book.catalogue.advanced(ship, SystemKind::FireControl) > 0)
}

/// The targets that a ship's guns must do without, as its phasers took an advanced fire control.
fn controls_given_to_phasers(turn: &Turn, combat: &Combat, index: UnitIndex) -> usize {
    let has_fired = |ship: &Ship| {
        turn.book
            .catalogue
            .able(ship, Ability::Phaser)
            .any(|at| combat.fired.contains(&(turn.unit(index).id, at)))
    };
    2 * usize::from(has_defending_phasers(turn, index) && turn.ship(index).is_some_and(has_fired))
}

/// What the fire controls of a ship's aimed weapons are locked on to. A place counts as the ship itself.
pub fn aimed_targets(turn: &Turn, combat: &Combat, index: UnitIndex) -> Vec<UnitIndex> {
    let has_fired = |order: &AimedOrder| {
        turn.ship(index)
            .and_then(|ship| ship.systems_named(&order.weapon).first().copied())
            .is_some_and(|system| combat.fired.contains(&(turn.unit(index).id, system)))
    };
    let mut targets: Vec<UnitIndex> = turn
        .given(index)
        .iter()
        .filter_map(|order| match order {
            Order::Aimed(order) if has_fired(order) => match order.at? {
                AimPoint::Unit(id) => turn.battle.index(id),
                AimPoint::Place(_) => Some(index),
            },
            _ => None,
        })
        .collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
