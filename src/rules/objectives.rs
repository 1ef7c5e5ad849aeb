//! Objectives: which ships they are about, and when they are met.

use crate::model::words::fold;
use crate::model::{Battle, Goal, Objective, Side, Unit};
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
    let is_kind = |kind: &str| [fold(kind), fold(kind) + "s"].contains(&wanted);
    let is_friend = battle.alliances.unite(&objective.side, side);
    let is_possible = match objective.goal {
        Goal::Destroy => !is_friend,
        Goal::Survive => true,
        Goal::ExitBy(_) | Goal::ExitInto(_) | Goal::Hold(_) => is_friend,
    };
    let by_name =
        [&*unit.name, unit.short_name()].map(fold).contains(&wanted) || *side == Side::new(word);
    let by_kind = is_kind(book.edition().size(ship).word()) || is_kind(&unit.class);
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
