//! The end of a game (Continuum 4.12): when it is over, and who has won.

use super::{objectives, score};
use crate::model::{Battle, Edict, Ending, Outcome, Score, Side, Status, Unit};
use crate::rulebook::Rulebook;
use std::collections::BTreeSet;

/// Judges the objectives at the end of a turn, and ends the game if the rules or the GM say so.
/// `gm_ending` may name the winner, or call a draw.
pub(super) fn judge(battle: &mut Battle, book: &Rulebook, gm_ending: Option<&Edict>) {
    objectives::end_turn(battle);
    let is_last_turn = book
        .options
        .turn_limit
        .is_some_and(|limit| battle.turn >= limit);
    // Those who may win. With none, any side may.
    let (mut ending, mut contenders) = match (&gm_ending, without_enemies(battle)) {
        (Some(Edict::End(winner)), _) => (Ending::GmsWord, winner.iter().cloned().collect()),
        (Some(_), _) => (Ending::GmsWord, BTreeSet::new()),
        _ if !winning_by_objective(battle).is_empty() => {
            (Ending::Objective, winning_by_objective(battle))
        }
        (None, Some(ending)) => ending,
        (None, None) if is_last_turn => (Ending::TurnLimit, BTreeSet::new()),
        (None, None) => return,
    };
    objectives::end_game(battle);
    let winning = winning_by_objective(battle);
    let is_decided = matches!(gm_ending, Some(Edict::End(Some(_)) | Edict::Draw));
    if ending != Ending::Objective && !winning.is_empty() && !is_decided {
        (ending, contenders) = (Ending::Objective, winning);
    }
    let tallies = score::tallies(
        battle,
        &battle.objectives,
        |unit, _| Some(unit.status),
        book,
        true,
    );
    let scores: Vec<Score> = tallies.iter().map(score::Tally::score).collect();
    let winner = winner(battle, &scores, &contenders).filter(|_| gm_ending != Some(&Edict::Draw));
    let allies = winner
        .iter()
        .flat_map(|side| battle.alliances.allies_of(side));
    battle.outcome = Some(Outcome {
        ending,
        allies: allies.cloned().collect(),
        winner,
        scores,
    });
}

fn winning_by_objective(battle: &Battle) -> BTreeSet<Side> {
    let won = battle
        .objectives
        .iter()
        .filter(|it| it.wins && it.met == Some(battle.turn));
    won.map(|objective| objective.side.clone()).collect()
}

/// If no two enemies are left in the fight: how that came about, and who may have won.
fn without_enemies(battle: &Battle) -> Option<(Ending, BTreeSet<Side>)> {
    let sides_with = |wanted: &dyn Fn(&Unit) -> bool| -> BTreeSet<Side> {
        let ships = battle
            .units
            .iter()
            .filter(|unit| unit.ship().is_some() && wanted(unit));
        ships.filter_map(|unit| unit.side.clone()).collect()
    };
    let has_enemies = |sides: &BTreeSet<Side>| {
        sides.first().is_some_and(|first| {
            sides
                .iter()
                .any(|side| !battle.alliances.unite(first, side))
        })
    };
    let standing = sides_with(&|unit| {
        !unit.status.is_gone()
            && unit
                .ship()
                .is_some_and(|ship| !ship.decoy && !ship.state.hulk)
    });
    if has_enemies(&standing) || !has_enemies(&sides_with(&|_| true)) {
        return None;
    }
    // A side that has left by its objective has not given up the field.
    let undefeated = &standing | &sides_with(&|unit| unit.status == Status::Exited);
    let gave_up =
        sides_with(&|unit| unit.status == Status::Surrendered && unit.ended == Some(battle.turn));
    Some(if has_enemies(&undefeated) {
        (Ending::Exit, BTreeSet::new())
    } else if gave_up.is_subset(&standing) {
        (Ending::LastSideStanding, undefeated)
    } else {
        (Ending::Surrender, undefeated)
    })
}

/// The best of the `contenders`, or of all sides if there are none. Allies add up their points, and
/// a tie between enemies is a draw.
fn winner(battle: &Battle, scores: &[Score], contenders: &BTreeSet<Side>) -> Option<Side> {
    if contenders.len() == 1 {
        return contenders.first().cloned();
    }
    let are_allied = |one: &Side, other: &Side| battle.alliances.unite(one, other);
    let with_allies = |side: &Side| -> u64 {
        let allied = scores.iter().filter(|score| are_allied(side, &score.side));
        allied.map(|score| score.points).sum()
    };
    let mut sides: Vec<&Side> = scores.iter().map(|score| &score.side).collect();
    sides.retain(|side| contenders.is_empty() || contenders.contains(side));
    sides.sort_by_key(|side| std::cmp::Reverse(with_allies(side)));
    let &first = sides.first()?;
    let has_won = match sides.iter().find(|side| !are_allied(first, side)) {
        Some(second) => with_allies(first) > with_allies(second),
        None => !contenders.is_empty(),
    };
    has_won.then(|| first.clone())
}
