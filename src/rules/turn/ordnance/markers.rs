//! Heavy and antimatter missiles, rockets and plasma bolts (Continuum 6.5 to 6.8). Each is a marker that
//! attacks by the catalogue entry which launched it.

use super::launching::{Launched, launch_marker, put_at, use_up};
use super::salvos::salvo_target;
use crate::model::{
    AimOption, AimPoint, AimedOrder, AttackKind, Body, Motion, Ordnance, OrdnanceKind, Point,
    Status, Test, UnitIndex,
};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::aimed;
use crate::rules::check::OrderValidator;
use crate::rules::nearby::Nearby;
use crate::rules::turn::combat::attack::strike_with;
use crate::rules::turn::combat::attack::{AttackPlan, plan_attack};
use crate::rules::turn::combat::blasts::{blast_radius, blast_round};
use crate::rules::turn::combat::state::Strike;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::Positions;

const ROCKETS_IN_A_POD: u32 = 2;
/// The kills that stop an antimatter missile.
const ANTIMATTER_STRENGTH: u32 = 3;

pub fn launch_aimed(
    turn: &mut Turn,
    launched: &mut Launched,
    index: UnitIndex,
    order: &AimedOrder,
) {
    let Some(ship) = turn.ship(index) else { return };
    let place = OrderValidator::new(&turn.battle, turn.book).aimed(turn.unit(index), ship, order);
    let (Ok(Some(place)), Ok((system, entry))) =
        (place, aimed::ready(ship, order, turn.number, turn.book))
    else {
        return;
    };
    use_up(turn, index, system, entry);
    let target = order
        .at
        .and_then(AimPoint::unit)
        .and_then(|id| turn.find(id));
    launch_at(turn, launched, index, entry, place, target, |ordnance| {
        ordnance.bursts = order.option == Some(AimOption::Burst)
    });
}

/// Rockets are rolled for now, and those that hit wait at the launcher until ships have moved.
pub fn launch_at(
    turn: &mut Turn,
    launched: &mut Launched,
    index: UnitIndex,
    entry: &CatalogueEntry,
    mut place: Point,
    target: Option<UnitIndex>,
    amend: impl FnOnce(&mut Ordnance),
) {
    let Some(kind) = entry.weapon.launches else {
        return;
    };
    let mut ordnance = Ordnance::new(kind, (entry.category.clone(), entry.index));
    (ordnance.target, ordnance.moves_left) = (
        target.map(|at| turn.unit(at).id),
        entry.has(Ability::TwoStage).into(),
    );
    amend(&mut ordnance);
    if let (OrdnanceKind::Rockets, Some(target)) = (kind, target) {
        let bands = [6.0, 12.0]
            .into_iter()
            .filter(|&band| !turn.is_within(band, index, target))
            .count() as u8;
        let needs = 2 + bands + u8::from(turn.squadron(target).is_some());
        let mut stream = turn.stream(index, "rockets");
        ordnance.lost = (0..ROCKETS_IN_A_POD)
            .filter(|_| stream.d6() < needs)
            .count() as u32;
        turn.log_roll(
            index,
            Test::Rockets(turn.unit(target).id),
            stream,
            ordnance.lost < ROCKETS_IN_A_POD,
        );
        if ordnance.lost == ROCKETS_IN_A_POD {
            return;
        }
        place = turn.unit(index).position();
    }
    launch_marker(turn, launched, index, ordnance, place);
}

/// Each two-stage marker that found no target makes for where its own would drift to.
pub fn fly_second_stages(turn: &mut Turn) {
    let ships = Nearby::ships(&turn.battle);
    let waits = |body: &Body| matches!(body, Body::Ordnance(it) if it.moves_left > 0 && it.kind != OrdnanceKind::Nova);
    for index in turn.on_table(waits) {
        let Motion {
            position, facing, ..
        } = turn.unit(index).motion;
        let own = turn
            .unit(index)
            .ordnance()
            .and_then(|it| turn.find_target(index, it.target?));
        let target = own.or_else(|| ships.nearest(position, |other| turn.is_target(index, other)));
        let goal = target.map_or(position.step(facing.degrees(), aimed::STAGE[1]), |at| {
            turn.unit(at).motion.drift()
        });
        let swing = turn.unit(index).motion.bearing(goal).clamp(-30.0, 30.0);
        let marker = &mut turn.battle.units[index];
        put_at(
            marker,
            position.step(
                facing.degrees() + swing,
                position
                    .distance(goal)
                    .clamp(aimed::STAGE[0], aimed::STAGE[1]),
            ),
        );
        if let Body::Ordnance(ordnance) = &mut marker.body {
            ordnance.moves_left -= 1;
        }
    }
}

/// Whether so many kills leave nothing of a marker.
pub fn is_stopped(turn: &Turn, index: UnitIndex, kills: u32) -> bool {
    let strength = match turn.unit(index).ordnance().map(|it| it.kind) {
        Some(OrdnanceKind::Antimatter) => ANTIMATTER_STRENGTH,
        Some(OrdnanceKind::Rockets) => ROCKETS_IN_A_POD,
        // A gunboat's bolt is of class 1, whatever its row's index.
        Some(OrdnanceKind::Bolt) => turn.marker_entry(index).map_or(0, |entry| {
            if entry.weapon.once {
                1
            } else {
                entry.index as u32
            }
        }),
        Some(OrdnanceKind::Missile) => 1,
        _ if matches!(turn.unit(index).body, Body::Missile(_)) => 1,
        _ => u32::MAX,
    };
    kills >= strength
}

pub fn resolve_ordnance(turn: &mut Turn, strike: &Strike) {
    let (index, shot_down) = (strike.attacker, strike.kills);
    let (Some(entry), Some(ordnance)) = (
        turn.marker_entry(index),
        turn.unit(index).ordnance().cloned(),
    ) else {
        return;
    };
    match (ordnance.kind, strike.target) {
        (OrdnanceKind::Antimatter, Some(target)) => {
            let place = turn.unit(target).position();
            let marker = &mut turn.battle.units[index];
            marker.motion.position = place;
            marker.trail.push(place);
            blast_round(turn, index, entry, shot_down);
        }
        (kind, None) if kind == OrdnanceKind::Bolt || ordnance.bursts => {
            blast_round(turn, index, entry, shot_down)
        }
        (kind, Some(target)) => {
            let kind = if kind == OrdnanceKind::Salvo {
                AttackKind::Salvo
            } else {
                AttackKind::Missile
            };
            let plan = AttackPlan {
                shot_down,
                ..plan_attack(turn, kind, index, target, entry)
            };
            strike_with(turn, &plan);
        }
        (_, None) => {
            if let Body::Ordnance(waiting) = &mut turn.battle.units[index].body {
                waiting.lost = shot_down;
            }
            return;
        }
    }
    remove(turn, index, Status::Spent);
}

pub fn marker_strike(
    turn: &mut Turn,
    index: UnitIndex,
    ordnance: &Ordnance,
    positions: &Positions,
) -> Option<Strike> {
    let (from, is_blast) = (
        turn.unit(index).position(),
        ordnance.bursts || ordnance.kind == OrdnanceKind::Bolt,
    );
    let target = match ordnance.kind {
        OrdnanceKind::Nova => return None,
        _ if is_blast => None,
        OrdnanceKind::Rockets => {
            let target = turn.find(ordnance.target?)?;
            let place = turn.unit(target).position().toward(from, 1.0);
            put_at(&mut turn.battle.units[index], place);
            Some(target)
        }
        _ => salvo_target(turn, index, positions),
    };
    let threatened = match is_blast {
        true => positions
            .ships
            .within(blast_radius(turn.marker_entry(index)?), from, |other| {
                turn.is_enemy(index, other)
            }),
        false => target.into_iter().collect(),
    };
    (is_blast || target.is_some() || ordnance.moves_left > 0).then_some(Strike {
        attacker: index,
        target,
        threatened,
        kills: ordnance.lost,
        defences: Vec::new(),
    })
}
