//! Threshold checks (Continuum 4.11) and EMP tests (5.4).

use super::hits::Unchecked;
use super::systems::hit_system;
use crate::model::{
    Cause, Condition, EventKind, OrdnanceKind, Ship, System, SystemIndex, SystemKind, SystemRoll,
    Test, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, Catalogue, Crew, Property, Variable};
use crate::rules::capacitor;
use crate::rules::damage::Damage;
use crate::rules::formula::without_dice;
use crate::rules::turn::combat::blasts::{destroy, lose_antimatter};
use crate::rules::turn::state::Turn;

/// What led to a threshold check.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    /// The rows that were finished beyond the first.
    extra_rows: u32,
    only_by_boarders: bool,
}

/// Boarders are lost at a threshold as systems are, but not on the turn that they land.
fn roll_for_boarders(turn: &mut Turn, index: UnitIndex, needs: u8) {
    let number = turn.number;
    if turn
        .ship(index)
        .is_none_or(|ship| ship.boarders.iter().all(|boarder| boarder.landed == number))
    {
        return;
    }
    let mut stream = turn.stream(index, "boarders-threshold");
    if let Some(ship) = turn.ship_mut(index) {
        ship.boarders
            .retain(|boarder| boarder.landed == number || stream.d6() < needs);
    }
    let all_live = stream.rolled.iter().all(|&die| die < needs);
    turn.log_roll(index, Test::BoardersSurvive, stream, all_live);
}

pub fn check_losses(turn: &mut Turn, index: UnitIndex, unchecked: Unchecked) {
    let unit = turn.unit(index);
    let Some(hull) = unit
        .ship()
        .and_then(|ship| ship.hull.as_ref())
        .filter(|_| !unit.status.is_gone())
    else {
        return;
    };
    if hull.left() == 0 {
        return destroy(turn, index);
    }
    let row = hull.rows_lost();
    let rows = row.saturating_sub(unchecked.rows_before);
    test_emp_hits(turn, index, &unchecked.emp_hits, rows);
    if let Some(extra_rows) = rows.checked_sub(1) {
        let needs = (turn.edition().threshold)(row)
            .saturating_sub(extra_rows)
            .max(1) as u8;
        threshold(
            turn,
            index,
            Some(row),
            needs,
            Losses {
                extra_rows,
                only_by_boarders: unchecked.only_by_boarders,
            },
        );
    }
}

/// The hits are dealt round the systems that their firers listed.
fn test_emp_hits(turn: &mut Turn, index: UnitIndex, hits: &[Option<String>], rows_lost: u32) {
    let Some(ship) = turn.ship(index) else { return };
    let pick = |(nth, aim): (usize, &Option<String>)| {
        let systems = emp_targets(ship, aim.as_deref(), &turn.book.catalogue);
        systems.get(nth % systems.len().max(1)).copied()
    };
    let tested: Vec<SystemIndex> = hits.iter().enumerate().filter_map(pick).collect();
    let fails_on = (7 - hits.len().min(3) as u32).saturating_sub(rows_lost);
    for system in tested {
        if !turn
            .ship(index)
            .is_some_and(|ship| ship.systems[system].works())
        {
            continue;
        }
        let mut stream = turn.system_stream(index, "emp", system);
        let holds = u32::from(stream.d6()) < fails_on;
        turn.log_roll(index, Test::Emp(system), stream, holds);
        if !holds {
            hit_system(turn, index, system, Condition::Destroyed);
        }
    }
}

pub fn threshold(turn: &mut Turn, index: UnitIndex, row: Option<u32>, needs: u8, losses: Losses) {
    let Some(ship) = turn.unit(index).ship() else {
        return;
    };
    let at_risk = ship.working().flat_map(|(at, system)| {
        std::iter::repeat_n(
            (at, threshold_modifier(turn, ship, system)),
            threshold_dice(turn, system, losses),
        )
    });
    let at_risk: Vec<(SystemIndex, i64)> = at_risk.collect();
    let roll = |(system, modifier): (SystemIndex, i64)| {
        let die = turn.system_stream(index, "threshold", system).d6();
        SystemRoll {
            system,
            die,
            lost: (i64::from(die) + modifier).min(6) >= needs.into(),
        }
    };
    let rolls: Vec<SystemRoll> = at_risk.into_iter().map(roll).collect();
    turn.log(
        index,
        EventKind::Threshold {
            row,
            needs,
            rolls: rolls.clone(),
        },
    );
    for SystemRoll { system, die, .. } in rolls.into_iter().filter(|roll| roll.lost) {
        if turn.unit(index).status.is_gone() || absorb_in_capacitor(turn, index, system) {
            continue;
        }
        explode_stores(turn, index, system, losses);
        let is_for_good = die == 6 && turn.is_able(index, system, Ability::Fragile);
        hit_system(
            turn,
            index,
            system,
            if is_for_good {
                Condition::Wrecked
            } else {
                Condition::Destroyed
            },
        );
    }
    if row.is_some() && !losses.only_by_boarders {
        roll_for_boarders(turn, index, needs);
    }
}

/// How many times a system is rolled for.
fn threshold_dice(turn: &Turn, system: &System, losses: Losses) -> usize {
    let (options, has) = (&turn.book.options, |ability| {
        turn.book.catalogue.is_able(system, ability)
    });
    let is_whole = system.condition == Condition::Working;
    match system.kind {
        SystemKind::Capacitor { .. } => 0,
        SystemKind::DamageControl => (!matches!(
            turn.edition().crew,
            Crew::InHull {
                extra_parties: false,
                ..
            }
        ))
        .into(),
        SystemKind::Core(_) => options.core_systems.into(),
        SystemKind::Drive if options.drive_damage && losses.extra_rows > 0 && is_whole => 2,
        _ if has(Ability::CloakField) && !has(Ability::OneBox) && is_whole => 2,
        _ if has(Ability::BuiltIn) || (has(Ability::Marines) && losses.only_by_boarders) => 0,
        _ => (!system.spent).into(),
    }
}

fn threshold_modifier(turn: &Turn, ship: &Ship, system: &System) -> i64 {
    let formula = turn
        .book
        .catalogue
        .entry(system)
        .and_then(|entry| entry.threshold.as_ref());
    let mass = |variable: &Variable| {
        if *variable == Variable::Firer(Property::Mass) {
            ship.mass.unwrap_or(0).into()
        } else {
            0
        }
    };
    let own = formula.and_then(|formula| without_dice(formula, &mass).ok());
    own.unwrap_or(-i64::from(matches!(system.kind, SystemKind::Core(_))))
}

/// An antimatter missile goes off as it is lost, and a hangar may.
fn explode_stores(turn: &mut Turn, index: UnitIndex, system: SystemIndex, losses: Losses) {
    if turn
        .gun_entry(index, system)
        .is_some_and(|entry| entry.weapon.launches == Some(OrdnanceKind::Antimatter))
    {
        return lose_antimatter(turn, index, system);
    }
    let can_explode = |bay: &System| {
        bay.kind == SystemKind::Bay
            && (turn.book.options.hangar_explosions
                || turn
                    .book
                    .catalogue
                    .entry(bay)
                    .is_some_and(|entry| entry.weapon.volatile))
    };
    if turn
        .ship(index)
        .is_none_or(|ship| !can_explode(&ship.systems[system]))
    {
        return;
    }
    let is_armed = |group: UnitIndex| {
        turn.unit(group).squadron().is_some_and(|group| {
            !group.torpedoes_gone
                && turn
                    .book
                    .catalogue
                    .attack(Attacker::Fighters(group.kind))
                    .is_some_and(|entry| entry.weapon.once && !entry.weapon.damage.is_empty())
        })
    };
    let has_payload = turn.in_bay(index, system).into_iter().any(is_armed);
    let mut stream = turn.system_stream(index, "explosion", system);
    let holds = u32::from(stream.d6()) > 2 + losses.extra_rows;
    if !holds {
        let points = (stream.sum(1) + 1) / 2 * (1 + i64::from(has_payload));
        turn.queue_damage(index, Cause::Itself, Damage::plain(points));
    }
    turn.log_roll(index, Test::HangarExplosion, stream, holds);
}

/// A `volatile` weapon's failed roll falls on its capacitor. True if the weapon survives.
fn absorb_in_capacitor(turn: &mut Turn, index: UnitIndex, weapon: SystemIndex) -> bool {
    let mount = turn
        .mount(index, weapon)
        .filter(|mount| mount.entry.weapon.volatile);
    let Some(store) = mount.and_then(|mount| capacitor::own(mount.ship, weapon)) else {
        return false;
    };
    let mut stream = turn.system_stream(index, "capacitor", weapon);
    let die = stream.d6();
    let Some(ship) = turn.ship_mut(index) else {
        return false;
    };
    let charge = capacitor::charge(ship, store);
    capacitor::add(ship, store, i64::MIN);
    let System {
        kind, condition, ..
    } = &mut ship.systems[store];
    let survives = die < 3 || (die < 6 && *condition == Condition::Working);
    if let (SystemKind::Capacitor { capacity, .. }, 3..=5, true) = (kind, die, survives) {
        *capacity /= 2;
        *condition = Condition::Halved;
    }
    turn.log_roll(index, Test::Capacitor, stream, survives);
    if die == 6 {
        turn.queue_damage(index, Cause::Itself, Damage::past_armour(charge.into()));
    }
    survives
}

/// The working systems that an EMP hit can be meant for: those listed, or else the fire controls,
/// the drive and the screens.
fn emp_targets(ship: &Ship, list: Option<&str>, catalogue: &Catalogue) -> Vec<SystemIndex> {
    use Ability::{AreaScreen, CloakDevice, CloakField, Holofield, StealthField, Turret};
    let rank = |system: &System| match system.kind {
        SystemKind::FireControl => Some(0),
        SystemKind::Drive => Some(1),
        SystemKind::Screen { .. } => Some(2),
        SystemKind::Jump | SystemKind::Ecm { .. } => Some(3),
        _ => [
            AreaScreen,
            CloakDevice,
            CloakField,
            Holofield,
            StealthField,
            Turret,
        ]
        .into_iter()
        .any(|ability| catalogue.is_able(system, ability))
        .then_some(3),
    };
    let mut exposed: Vec<(u8, SystemIndex)> = ship
        .working()
        .filter_map(|(at, system)| Some((rank(system)?, at)))
        .collect();
    exposed.sort_unstable();
    let names = list.into_iter().flat_map(|list| list.split(", "));
    let listed = names.flat_map(|name| {
        Some(ship.systems_named(name))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| ship.systems_described(name))
    });
    let listed: Vec<SystemIndex> = listed
        .filter(|&at| exposed.iter().any(|it| it.1 == at))
        .collect();
    let last_rank = exposed.first().map_or(0, |first| first.0.max(2));
    if listed.is_empty() {
        exposed
            .into_iter()
            .filter(|it| it.0 <= last_rank)
            .map(|it| it.1)
            .collect()
    } else {
        listed
    }
}
