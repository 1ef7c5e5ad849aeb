//! Sensors (Continuum 12.1 to 12.4): passive sightings, ordered scans, and dummies seen through.

use crate::model::{
    EventKind, Fault, Insight, Order, Sensors, Status, SystemKind, Test, UnitId, UnitIndex,
};
use crate::rulebook::Fog;
use crate::rules::protection::Jamming;
use crate::rules::protection::check_range;
use crate::rules::sensors;
use crate::rules::sensors::SCAN_RANGE;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

const ADVANCED_SCAN_RANGE: f64 = 72.0;
const AREA_ECM_RANGE: f64 = 12.0;

pub fn detect(turn: &mut Turn) {
    if turn.book.options.fog == Fog::Open {
        return;
    }
    // What a ship was built with stays known, but its damage is news only when fresh.
    for insight in turn
        .battle
        .intel
        .values_mut()
        .flat_map(|intel| intel.values_mut())
    {
        *insight = (*insight).min(Insight::Systems);
    }
    for (by, id) in sensors::sight_passively(&mut turn.battle, &turn.book.options) {
        if let Some(index) = turn.battle.index(id) {
            turn.log(
                index,
                EventKind::Detected {
                    by,
                    insight: Insight::Identified,
                },
            );
        }
    }
    for index in turn.ships() {
        for order in turn.given(index).to_vec() {
            if let Order::Scan(target) = order
                && let Err(fault) = scan(turn, index, target)
            {
                turn.log_failure(index, order, fault);
            }
        }
    }
    unmask_dummies(turn);
}

pub fn unmask_dummies(turn: &mut Turn) {
    for index in turn.ships() {
        let id = turn.unit(index).id;
        let is_known = turn
            .battle
            .intel
            .values()
            .any(|intel| intel.contains_key(&id));
        if is_known && turn.ship(index).is_some_and(|ship| ship.decoy) {
            remove(turn, index, Status::Spent);
        }
    }
}

fn scan(turn: &mut Turn, index: UnitIndex, id: UnitId) -> Result<(), Fault> {
    let target = turn.find(id).ok_or(Fault::TargetGone(id))?;
    let is_advanced = turn
        .ship(index)
        .is_some_and(|ship| turn.book.catalogue.advanced(ship, SystemKind::FireControl) > 0);
    let reach = if is_advanced {
        ADVANCED_SCAN_RANGE
    } else {
        SCAN_RANGE
    };
    let jammed = Jamming::of(&turn.battle, turn.edition()).sensor_range(reach, turn.unit(target));
    check_range(turn.range(index, target), reach, reach)?;
    if let Some(body) = turn
        .cover
        .obstacles
        .blocking(turn.unit(index).position(), turn.unit(target).position())
    {
        return Err(Fault::BlockedBy(body));
    }
    check_range(turn.range(index, target), reach, jammed)?;
    let insight = read_sensors(turn, index, target);
    turn.reveal(target, index, insight);
    turn.reveal(index, target, Insight::Identified);
    Ok(())
}

fn read_sensors(turn: &mut Turn, index: UnitIndex, target: UnitIndex) -> Insight {
    let fitted = |kind| {
        turn.ship(index)
            .is_some_and(|ship| ship.count(SystemKind::Sensors(kind)) > 0)
    };
    let bonus = match (fitted(Sensors::Superior), fitted(Sensors::Enhanced)) {
        _ if turn.ship(target).is_none() => return Insight::Identified,
        (true, _) => 2,
        (_, true) => 0,
        _ => return Insight::Identified,
    };
    let mut stream = turn.stream(index, "scan");
    let reading =
        stream.sum(1) + bonus - jamming(turn, index, index) - jamming(turn, target, index);
    turn.log_roll(
        index,
        Test::Scan(turn.unit(target).id),
        stream,
        reading >= 3,
    );
    match reading {
        ..=2 => Insight::Identified,
        3 => Insight::Mass,
        4 => Insight::Drive,
        5 => Insight::Systems,
        6.. => Insight::Damage,
    }
}

/// The die that ECM over a ship takes off a scan. Only that ship's side sees it rolled.
fn jamming(turn: &mut Turn, index: UnitIndex, scanner: UnitIndex) -> i64 {
    let jams = |other: UnitIndex, needs_area: bool| {
        let is_jammer = |kind| matches!(kind, SystemKind::Ecm { area } if area || !needs_area);
        turn.ship(other).is_some_and(|ship| {
            ship.state.ecm && ship.working().any(|(_, system)| is_jammer(system.kind))
        })
    };
    let covers = |other: UnitIndex| {
        turn.is_friend(index, other)
            && turn.is_within(AREA_ECM_RANGE, other, index)
            && jams(other, true)
    };
    if !jams(index, false) && !turn.battle.indexes().any(covers) {
        return 0;
    }
    let mut stream = turn.stream(index, "ecm");
    let die = stream.sum(1);
    turn.log_roll(index, Test::Ecm(turn.unit(scanner).id), stream, true);
    die
}
