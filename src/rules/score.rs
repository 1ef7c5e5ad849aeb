//! Victory points (Continuum 4.12): for the enemy's losses, for objectives, and from the GM.

use super::design;
use crate::model::{Battle, Objective, Score, Ship, Side, Status, SystemKind, Unit};
use crate::rulebook::{Ability, Rulebook};
use std::collections::BTreeMap;

/// One side's victory points, by where they came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub side: Side,
    pub for_losses: u64,
    pub for_objectives: u64,
    pub awarded: i64,
}

impl Tally {
    /// Never below zero.
    pub fn score(&self) -> Score {
        Score {
            side: self.side.clone(),
            points: (self.for_losses + self.for_objectives).saturating_add_signed(self.awarded),
        }
    }
}

/// Each side's points, highest first. A ship that is under a cloaking field has fled only once
/// the game `is_over`.
///
/// A viewer counts only the objectives and ships that it knows. `status` gives a ship's status as the
/// viewer has it, or none if its loss is not known, and is told whether losses are shared by damage.
pub fn tallies(
    battle: &Battle,
    objectives: &[Objective],
    status: impl Fn(&Unit, bool) -> Option<Status>,
    book: &Rulebook,
    is_over: bool,
) -> Vec<Tally> {
    let sides = scoring_sides(battle);
    let is_shared = sides.len() > 2;
    let carriers = battle.squadrons_by_carrier();
    let mut for_losses: BTreeMap<&Side, u64> = BTreeMap::new();
    for unit in &battle.units {
        let (Some(owner), Some(ship), Some(status)) =
            (&unit.side, unit.ship(), status(unit, is_shared))
        else {
            continue;
        };
        let percent = percent_lost(ship, status, book, is_over).saturating_sub(ship.lost_at_start);
        if percent == 0 {
            continue;
        }
        let groups = carriers.get(&unit.id).into_iter().flatten();
        let groups: Vec<_> = groups
            .filter_map(|&id| battle.unit(id)?.squadron())
            .collect();
        let loss = u64::from(design::points(ship, &groups, book)) * u64::from(percent) / 100;
        let shares = match is_shared {
            true => shares_by_damage(battle, unit, loss),
            false => sides.iter().map(|&side| (side, loss)).collect(),
        };
        for (side, share) in shares {
            if !battle.alliances.unite(side, owner) {
                *for_losses.entry(side).or_default() += share;
            }
        }
    }
    let tally = |side: &Side| {
        let met = objectives
            .iter()
            .filter(|it| it.side == *side && it.met.is_some());
        let awards = battle.awards.iter().filter(|award| award.side == *side);
        Tally {
            side: side.clone(),
            for_losses: for_losses.get(side).copied().unwrap_or(0),
            for_objectives: met.map(|objective| u64::from(objective.points)).sum(),
            awarded: awards.map(|award| award.points).sum(),
        }
    };
    let mut tallies: Vec<Tally> = sides.into_iter().map(tally).collect();
    tallies
        .sort_by_cached_key(|tally| (std::cmp::Reverse(tally.score().points), tally.side.clone()));
    tallies
}

/// A side that has nothing but terrain is not in the game.
fn scoring_sides(battle: &Battle) -> Vec<&Side> {
    let is_terrain = |side: &Side| {
        let mut units = battle
            .units
            .iter()
            .filter(|unit| unit.side.as_ref() == Some(side))
            .peekable();
        units.peek().is_some() && units.all(|unit| unit.terrain().is_some())
    };
    let sides = battle.sides.iter();
    sides.filter(|side| !is_terrain(side)).collect()
}

/// Divides a loss by the boxes that each side took from the ship. The shares add up to the loss:
/// the points left over go to the largest remainders.
fn shares_by_damage<'a>(battle: &'a Battle, unit: &Unit, loss: u64) -> Vec<(&'a Side, u64)> {
    let mut boxes: BTreeMap<&Side, u128> = BTreeMap::new();
    for (&by, &taken) in battle.history.damage.get(&unit.id).into_iter().flatten() {
        if let Some(side) = battle.unit(by).and_then(|by| by.side.as_ref()) {
            *boxes.entry(side).or_default() += u128::from(taken);
        }
    }
    let all = boxes.values().sum::<u128>().max(1);
    let mut parts: Vec<(&Side, u128)> = boxes
        .into_iter()
        .map(|(side, boxes)| (side, boxes * u128::from(loss)))
        .collect();
    parts.sort_by_key(|(_, part)| std::cmp::Reverse(part % all));
    let left_over = parts.iter().map(|(_, part)| part % all).sum::<u128>() / all;
    let shares = parts.into_iter().zip(0..);
    shares
        .map(|((side, part), rank)| (side, (part / all) as u64 + u64::from(rank < left_over)))
        .collect()
}

/// Notes what a ship has lost before it comes on the table.
pub(super) fn note_starting_damage(unit: &mut Unit, book: &Rulebook) {
    let status = unit.status;
    if let Some(ship) = unit.ship_mut() {
        ship.lost_at_start = percent_lost(ship, status, book, false);
    }
}

fn percent_lost(ship: &Ship, status: Status, book: &Rulebook, is_over: bool) -> u8 {
    match status {
        Status::Removed | Status::Spent => 0,
        Status::Cloaked if is_over => 100,
        status if (status.is_gone() && status != Status::Exited) || ship.state.hulk => 100,
        _ if is_crippled(ship, book) => 50,
        _ if ship.hull.as_ref().is_some_and(|hull| hull.damage > 0) => book.edition().damage_score,
        _ => 0,
    }
}

fn is_crippled(ship: &Ship, book: &Rulebook) -> bool {
    let mut weapons = super::armament(ship, &book.catalogue)
        .filter(|(_, entry)| !entry.has(Ability::Auxiliary) && !entry.weapon.once)
        .peekable();
    let disarmed =
        weapons.peek().is_some() && !weapons.any(|(index, _)| ship.systems[index].works());
    let blinded = ship.has(SystemKind::FireControl) && ship.count(SystemKind::FireControl) == 0;
    let stalled = ship.thrust_rating > Some(0) && ship.thrust() == Some(0);
    disarmed || blinded || stalled || ship.hull.as_ref().is_some_and(|hull| hull.rows_lost() >= 2)
}
