//! Objectives: which ships they are about, and when they are met.

use crate::model::words::fold;
use crate::model::{Battle, Bounds, Goal, Objective, Point, Side, Status, Unit};
use crate::rulebook::Rulebook;

/// Works out the ships of each objective that is not met yet. Call it when ships have been added.
pub fn choose_ships(battle: &mut Battle, book: &Rulebook) {
    let mut objectives = std::mem::take(&mut battle.objectives);
    for objective in objectives.iter_mut().filter(|it| it.met.is_none()) {
        let is_chosen = |unit: &&Unit| {
            let mut words = objective.named.iter();
            objective.ships.contains(&unit.id)
                || match objective.named.is_empty() {
                    true => is_usual_ship(battle, objective, unit),
                    false => words.any(|word| is_named(battle, objective, word, unit, book)),
                }
        };
        let ships = battle.units.iter().filter(is_chosen);
        objective.ships = ships.map(|unit| unit.id).collect();
    }
    battle.objectives = objectives;
}

/// Whether a word of an objective stands for this unit. A class or a size stands only for the
/// ships that the goal is usually about, while a name or a side may be an ally's.
pub fn is_named(
    battle: &Battle,
    objective: &Objective,
    word: &str,
    unit: &Unit,
    book: &Rulebook,
) -> bool {
    let (Some(ship), Some(side)) = (unit.ship(), &unit.side) else {
        return false;
    };
    let wanted = fold(word);
    let is_friend = battle.alliances.unite(&objective.side, side);
    let is_possible = match objective.goal {
        Goal::Destroy => !is_friend,
        Goal::Survive => true,
        Goal::ExitBy(_) | Goal::ExitInto(_) | Goal::Hold(_) => is_friend,
    };
    let is_called = |words: [String; 2]| !ship.is_brought && words.contains(&wanted);
    let by_name = is_called([&*unit.name, unit.short_name()].map(fold)) || *side == Side::new(word);
    let by_kind = book.edition().size(ship).is_called(word)
        || is_called([fold(&unit.class), fold(&unit.class) + "s"]);
    (by_name && is_possible && is_real(unit)) || (by_kind && is_usual_ship(battle, objective, unit))
}

/// An enemy ship for `Destroy`, and one of the side's own for any other goal.
fn is_usual_ship(battle: &Battle, objective: &Objective, unit: &Unit) -> bool {
    let is_about = |side: &Side| match objective.goal {
        Goal::Destroy => !battle.alliances.unite(&objective.side, side),
        _ => *side == objective.side,
    };
    is_real(unit) && unit.side.as_ref().is_some_and(is_about)
}

/// A ship that is no dummy, and was not a wreck when it was put on the table.
fn is_real(unit: &Unit) -> bool {
    unit.ship().is_some_and(|ship| !ship.decoy) && !unit.status.is_gone()
}

/// A ship's move as far as the place where it leaves by an objective, if it does.
pub(super) fn path_to_exit(battle: &Battle, unit: &Unit) -> Option<Vec<Point>> {
    unit.ship().filter(|ship| !ship.state.hulk)?;
    let mut objectives = battle
        .objectives
        .iter()
        .filter(|it| it.goal.is_exit() && is_friendly_ship(battle, it, unit));
    objectives.find_map(|objective| match objective.goal {
        Goal::ExitInto(zone) => {
            let mut legs = unit.trail.windows(2).enumerate();
            let (leg, entry) =
                legs.find_map(|(at, leg)| Some((at, zone.entry(leg[0], leg[1])?)))?;
            Some([&unit.trail[..=leg], &[entry]].concat())
        }
        goal => goal
            .is_exit_at(&battle.bounds, unit.position())
            .then(|| unit.trail.clone()),
    })
}

/// Whether a unit is one of an objective's ships, and has not gone over to the enemy.
fn is_friendly_ship(battle: &Battle, objective: &Objective, unit: &Unit) -> bool {
    let is_friend = |side: &Side| battle.alliances.unite(&objective.side, side);
    objective.ships.contains(&unit.id) && unit.side.as_ref().is_some_and(is_friend)
}

/// Whether a unit has left the table by this objective.
pub fn has_left_by(battle: &Battle, objective: &Objective, unit: &Unit) -> bool {
    unit.status == Status::Exited
        && objective.ships.contains(&unit.id)
        && objective.goal.is_exit_at(&battle.bounds, unit.position())
}

/// How many of an objective's ships now count toward it.
pub fn progress(battle: &Battle, objective: &Objective) -> usize {
    let is_hulk = |unit: &Unit| unit.ship().is_some_and(|ship| ship.state.hulk);
    let counts = |unit: &&Unit| match objective.goal {
        Goal::ExitBy(_) | Goal::ExitInto(_) => has_left_by(battle, objective, unit),
        Goal::Hold(zone) => is_in(&zone, unit) && is_friendly_ship(battle, objective, unit),
        Goal::Destroy => {
            is_hulk(unit)
                || matches!(
                    unit.status,
                    Status::Destroyed | Status::Captured | Status::Surrendered
                )
        }
        Goal::Survive => {
            !is_hulk(unit) && (!unit.status.is_gone() || unit.status == Status::Exited)
        }
    };
    let ships = objective.ships.iter().filter_map(|&id| battle.unit(id));
    ships.filter(counts).count()
}

/// A dummy, a hulk or a ship under a cloaking field neither holds a zone nor contests it.
fn is_in(zone: &Bounds, unit: &Unit) -> bool {
    let can_hold = unit
        .ship()
        .is_some_and(|ship| !ship.decoy && !ship.state.hulk);
    can_hold && unit.is_active() && zone.contains(unit.position())
}

fn is_fulfilled(battle: &Battle, objective: &Objective) -> bool {
    let is_contested = |zone: &Bounds| {
        let mut sides = battle
            .units
            .iter()
            .filter(|unit| is_in(zone, unit))
            .filter_map(|unit| unit.side.as_ref());
        sides.any(|side| !battle.alliances.unite(&objective.side, side))
    };
    progress(battle, objective) >= objective.needed()
        && !matches!(objective.goal, Goal::Hold(zone) if is_contested(&zone))
}

/// Marks the objectives that the turn just played has met.
pub(super) fn end_turn(battle: &mut Battle) {
    mark(battle, |objective, turn, is_fulfilled| {
        match (objective.goal, objective.turns) {
            (Goal::Hold(_), Some(turns)) => {
                objective.held = if is_fulfilled { objective.held + 1 } else { 0 };
                objective.held >= turns
            }
            (Goal::Survive, Some(turns)) => turn >= turns,
            (Goal::Hold(_) | Goal::Survive, None) => false,
            _ => true,
        }
    });
}

/// Marks the objectives that are judged when the game ends.
pub(super) fn end_game(battle: &mut Battle) {
    mark(battle, |objective, _, _| {
        matches!(
            (objective.goal, objective.turns),
            (Goal::Hold(_), None) | (Goal::Survive, _)
        )
    });
}

/// `is_due` is given each open objective, the turn, and whether its ships fulfil it now.
fn mark(battle: &mut Battle, is_due: impl Fn(&mut Objective, u32, bool) -> bool) {
    let mut objectives = std::mem::take(&mut battle.objectives);
    for objective in objectives.iter_mut().filter(|it| it.met.is_none()) {
        // A ship that the GM has taken out must not make an objective impossible.
        objective.ships.retain(|&id| {
            battle
                .unit(id)
                .is_some_and(|unit| unit.status != Status::Removed)
        });
        let is_fulfilled = is_fulfilled(battle, objective);
        if is_due(objective, battle.turn, is_fulfilled) && is_fulfilled {
            objective.met = Some(battle.turn);
        }
    }
    battle.objectives = objectives;
}
