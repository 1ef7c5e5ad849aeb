//! When a game is over, and who has won.

use super::design;
use crate::model::{Battle, Ending, Outcome, Score, Ship, Side, Status, SystemKind, Unit};
use crate::rulebook::{Ability, Rulebook};
use std::collections::{BTreeMap, BTreeSet};

/// The outcome, if the turn just played ends the game by the rules.
pub fn outcome_by_rules(battle: &Battle, book: &Rulebook) -> Option<Outcome> {
    let ships = || battle.units.iter().filter(|unit| unit.ship().is_some());
    let fights_on = |unit: &&Unit| {
        !unit.status.is_gone()
            && unit
                .ship()
                .is_some_and(|ship| !ship.decoy && !ship.state.hulk)
    };
    let fielded: BTreeSet<&Side> = ships().filter_map(|unit| unit.side.as_ref()).collect();
    let standing: BTreeSet<&Side> = ships()
        .filter(fights_on)
        .filter_map(|unit| unit.side.as_ref())
        .collect();
    if fielded.len() >= 2 && standing.len() <= 1 {
        let gave_up = |unit: &Unit| {
            let lost = unit
                .side
                .as_ref()
                .is_some_and(|side| !standing.contains(side));
            lost && unit.status == Status::Surrendered && unit.ended == Some(battle.turn)
        };
        let ending = if ships().any(gave_up) {
            Ending::Surrender
        } else {
            Ending::LastSideStanding
        };
        return Some(outcome(
            battle,
            book,
            ending,
            standing.first().copied().cloned(),
        ));
    }
    let out_of_time = book
        .options
        .turn_limit
        .is_some_and(|limit| battle.turn >= limit);
    out_of_time.then(|| outcome(battle, book, Ending::TurnLimit, None))
}

/// Without a `winner`, the side with the most victory points wins.
pub fn outcome(battle: &Battle, book: &Rulebook, ending: Ending, winner: Option<Side>) -> Outcome {
    let scores = scores(battle, book);
    let leader = match scores.as_slice() {
        [first, second, ..] if first.points > second.points => Some(first.side.clone()),
        _ => None,
    };
    Outcome {
        ending,
        winner: winner.or(leader),
        scores,
    }
}

/// Each side scores what all the others have lost.
fn scores(battle: &Battle, book: &Rulebook) -> Vec<Score> {
    let carriers = battle.squadrons_by_carrier();
    let mut losses: BTreeMap<&Side, u64> = BTreeMap::new();
    for unit in &battle.units {
        if let (Some(side), Some(ship)) = (&unit.side, unit.ship()) {
            let groups = carriers.get(&unit.id).into_iter().flatten();
            let groups: Vec<_> = groups
                .filter_map(|&id| battle.unit(id)?.squadron())
                .collect();
            let points = u64::from(design::points(ship, &groups, book));
            *losses.entry(side).or_default() += points * percent_lost(unit, ship, book) / 100;
        }
    }
    let all_losses: u64 = losses.values().sum();
    let score = |side: &Side| Score {
        side: side.clone(),
        points: all_losses - losses.get(side).unwrap_or(&0),
    };
    let mut scores: Vec<Score> = battle.sides.iter().map(score).collect();
    scores.sort_by_key(|score| (std::cmp::Reverse(score.points), score.side.clone()));
    scores
}

fn percent_lost(unit: &Unit, ship: &Ship, book: &Rulebook) -> u64 {
    match unit.status {
        Status::Removed | Status::Spent => 0,
        Status::Cloaked => 100,
        status if status.is_gone() || ship.state.hulk => 100,
        _ if is_crippled(ship, book) => 50,
        _ if ship.hull.as_ref().is_some_and(|hull| hull.damage > 0) => book.edition().damage_score,
        _ => 0,
    }
}

fn is_crippled(ship: &Ship, book: &Rulebook) -> bool {
    let mut weapons = super::armament(ship, &book.catalogue)
        .filter(|(_, row)| !row.has(Ability::Auxiliary))
        .peekable();
    let disarmed =
        weapons.peek().is_some() && !weapons.any(|(index, _)| ship.systems[index].works());
    let blinded = ship.has(SystemKind::FireControl) && ship.count(SystemKind::FireControl) == 0;
    let stalled = ship.thrust_rating > Some(0) && ship.thrust() == Some(0);
    disarmed || blinded || stalled || ship.hull.as_ref().is_some_and(|hull| hull.rows_lost() >= 2)
}
