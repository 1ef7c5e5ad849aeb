//! The fight aboard a ship (Continuum 12.7).

use super::boarding::board_from_alongside;
use crate::model::{
    Action, Boarder, Cause, Condition, Core, Status, SystemKind, Test, UnitId, UnitIndex,
};
use crate::rules::crew;
use crate::rules::crew::MOST_ON_A_JOB;
use crate::rules::damage::Damage;
use crate::rules::turn::damage::boxes::mark_hits;
use crate::rules::turn::damage::systems::lose_system;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;
use std::collections::{BTreeMap, BTreeSet};

/// Gives the damage control parties of each ship that have fought, and so repair nothing.
pub fn fight_boarders(turn: &mut Turn) -> BTreeMap<UnitId, u32> {
    let mut repelling = BTreeMap::new();
    if !turn.edition().has_boarding_parties() {
        return repelling;
    }
    turn.ships()
        .into_iter()
        .for_each(|index| board_from_alongside(turn, index));
    for index in turn.ships() {
        let has_hull = |turn: &Turn| {
            turn.ship(index)
                .and_then(|ship| ship.hull.as_ref())
                .is_some_and(|hull| hull.left() > 0)
        };
        if turn
            .ship(index)
            .is_some_and(|ship| !ship.boarders.is_empty())
            && has_hull(turn)
        {
            repelling.insert(turn.unit(index).id, fight_aboard(turn, index));
            mark_hits(turn);
            if !has_hull(turn) {
                remove(turn, index, Status::Captured);
            }
        }
    }
    repelling
}

fn fight_aboard(turn: &mut Turn, index: UnitIndex) -> u32 {
    let Some(ship) = turn.ship(index) else {
        return 0;
    };
    let mut marines = crew::marines(ship, &turn.book.catalogue);
    let boarders = boarders_by_task(turn, &ship.boarders, marines.len());
    let crews = crews_to_repel(turn, index).min(MOST_ON_A_JOB * boarders.len() as u32);
    let mut dead = BTreeSet::new();
    let teams = crews.div_ceil(MOST_ON_A_JOB) as usize;
    for team in 0..teams {
        let parties = (crews - team as u32 * MOST_ON_A_JOB).min(MOST_ON_A_JOB);
        dead.extend(
            turn.test(index, "repel", Test::Repel { parties }, 7 - parties as u8)
                .then_some(team),
        );
    }
    // Marines and the boarders who fight them roll together.
    let fighters = (0..boarders.len())
        .filter(|at| boarders[*at].1 && !dead.contains(at))
        .count();
    let targets: Vec<usize> = (teams..boarders.len())
        .chain(0..teams)
        .filter(|at| !dead.contains(at))
        .collect();
    for &target in targets.iter().cycle().take(marines.len()) {
        dead.extend(
            turn.test(index, "marines", Test::Repel { parties: 0 }, 4)
                .then_some(target),
        );
    }
    for _ in 0..fighters {
        if let (true, Some(&marine)) =
            (turn.test(index, "boarders", Test::Melee, 4), marines.last())
        {
            lose_system(turn, index, marine, Condition::Wrecked);
            marines.pop();
        }
    }
    let alive: Vec<(Boarder, bool)> = boarders
        .into_iter()
        .enumerate()
        .filter(|(at, _)| !dead.contains(at))
        .map(|(_, boarder)| boarder)
        .collect();
    let mut wrecked: BTreeMap<_, i64> = BTreeMap::new();
    alive
        .iter()
        .filter(|(_, fights)| !fights)
        .for_each(|(boarder, _)| *wrecked.entry(boarder.from).or_default() += 1);
    for (from, points) in wrecked {
        turn.queue_damage(index, Cause::Boarders(from), Damage::past_armour(points));
    }
    if let Some(ship) = turn.ship_mut(index) {
        ship.boarders = alive.into_iter().map(|(boarder, _)| boarder).collect();
    }
    crews
}

/// Each boarder, and whether it fights the marines. Wreckers come first.
fn boarders_by_task(turn: &Turn, boarders: &[Boarder], marines: usize) -> Vec<(Boarder, bool)> {
    let ordered = |boarder: &Boarder| {
        turn.standing(turn.battle.index(boarder.from?)?, |action| match action {
            Action::BoardersFight(fights) => Some(*fights),
            _ => None,
        })
    };
    let tasks = boarders.iter().enumerate().map(|(nth, boarder)| {
        (
            boarder.clone(),
            marines > 0 && ordered(boarder).unwrap_or(nth < marines),
        )
    });
    let mut tasks: Vec<(Boarder, bool)> = tasks.collect();
    tasks.sort_by_key(|&(_, fights)| fights);
    tasks
}

/// Without an order, all the parties that a broken core system can spare.
fn crews_to_repel(turn: &Turn, index: UnitIndex) -> u32 {
    let Some(ship) = turn.ship(index).filter(|ship| !ship.state.hulk) else {
        return 0;
    };
    let parties = crew::parties(ship, turn.edition());
    let broken_cores = Core::EVERY
        .into_iter()
        .map(SystemKind::Core)
        .filter(|&core| ship.has(core) && ship.count(core) == 0)
        .count() as u32;
    let ordered = turn.standing(index, |action| match action {
        Action::Repel(parties) => Some(*parties),
        _ => None,
    });
    ordered
        .unwrap_or(parties.saturating_sub(MOST_ON_A_JOB * broken_cores))
        .min(parties)
}
