//! Dogfights (Continuum 8.6, 8.9 and 8.10): fighters against fighters.

use super::endurance::engage;
use super::losses::{dice_of, roll_kills, shoot_down};
use super::missions::{CONTACT, attack_range, home, mission, mission_target, screened_ship};
use crate::model::{Action, AttackKind, Mission, Note, Order, Test, UnitIndex};
use crate::rulebook::Fire;
use crate::rules::STRIKE_RANGE;
use crate::rules::point_defence::{KillDice, is_poor_dogfighter};
use crate::rules::turn::combat::state::Combat;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::{Positions, positions, suits};
use std::collections::BTreeSet;

fn touching(turn: &Turn, index: UnitIndex, positions: &Positions) -> Vec<UnitIndex> {
    positions
        .squadrons
        .within(CONTACT, turn.unit(index).position(), |other| {
            // A truce holds only while both keep it.
            turn.is_target(index, other)
                || (turn.is_enemy(index, other) && turn.is_target(other, index))
        })
}

/// The enemy group that a squadron is in a dogfight with: its target, or else the nearest.
pub fn in_contact(turn: &Turn, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
    let touching = touching(turn, index, positions);
    let first = *touching.first()?;
    Some(
        mission_target(turn, index, positions)
            .filter(|target| touching.contains(target))
            .unwrap_or(first),
    )
}

/// Lets groups leave last turn's dogfights, and lists those that stay.
///
/// One that leaves takes a free attack from an enemy that stays, unless it is faster.
pub fn break_off_dogfights(turn: &mut Turn, combat: &mut Combat) -> BTreeSet<UnitIndex> {
    let mut fights = Vec::new();
    for index in turn.squadrons() {
        let enemy = turn
            .squadron_mut(index)
            .and_then(|group| group.dogfight.take());
        let enemy = enemy
            .and_then(|id| turn.find(id))
            .filter(|&enemy| turn.is_within(CONTACT, index, enemy));
        fights.extend(enemy.map(|enemy| (index, enemy)));
    }
    let (leaving, staying): (Vec<_>, Vec<_>) = fights
        .into_iter()
        .partition(|&(index, enemy)| wants_out(turn, index, enemy));
    let speed =
        |turn: &Turn, at: UnitIndex| turn.squadron(at).map(|group| turn.edition().speed(group));
    let leaving: BTreeSet<UnitIndex> = leaving.into_iter().map(|(leaver, _)| leaver).collect();
    let mut pinned = BTreeSet::new();
    for (index, enemy) in staying {
        if !leaving.contains(&enemy) {
            pinned.insert(index);
        } else if turn.squadron(enemy).is_some() && speed(turn, enemy) <= speed(turn, index) {
            let kills = fire_on_fighters(turn, combat, index, enemy);
            shoot_down(turn, enemy, kills);
        }
    }
    pinned
}

/// A group fights on unless it is sent away, or is given some other task this turn.
fn wants_out(turn: &Turn, index: UnitIndex, enemy: UnitIndex) -> bool {
    let has_new_task = turn
        .given(index)
        .iter()
        .any(|order| matches!(order, Order::Mission(_)));
    match mission(turn, index) {
        Mission::Return | Mission::LandOn(_) => home(turn, index).is_some(),
        Mission::MoveTo(place) => place != turn.unit(index).position(),
        Mission::Intercept(target) if suits(turn, index, &target, enemy) => false,
        _ => has_new_task,
    }
}

/// Groups in contact fire together. Then hunters and escorts fire from a distance.
pub fn dogfight(turn: &mut Turn, combat: &mut Combat) {
    let positions = positions(turn);
    let mut losses = Vec::new();
    let mut pressing = turn.squadrons();
    pressing.retain(|&index| presses_on(turn, index, &positions));
    for index in turn.squadrons() {
        let Some(enemy) = in_contact(turn, index, &positions) else {
            continue;
        };
        if pressing.contains(&index) {
            turn.note(index, Note::PressedOn);
            continue;
        }
        let id = turn.unit(enemy).id;
        losses.push((index, enemy, fire_on_fighters(turn, combat, index, enemy)));
        if let Some(group) = turn.squadron_mut(index) {
            group.dogfight = (!pressing.contains(&enemy)).then_some(id);
        }
    }
    count_losses(turn, combat, &mut losses);
    for (screen, attacker) in pair_off_screens(turn, combat, &positions) {
        fight_at_close_quarters(turn, combat, screen, attacker);
    }
    for index in turn.squadrons() {
        if turn.squadron(index).is_none() || combat.engaged.contains(&turn.unit(index).id) {
            continue;
        }
        if let Some(enemy) = distant_enemy(turn, index, &positions) {
            losses.push((index, enemy, fire_on_fighters(turn, combat, index, enemy)));
        }
        if turn.book.options.fire == Fire::Alternating {
            count_losses(turn, combat, &mut losses);
        }
    }
    count_losses(turn, combat, &mut losses);
}

/// A group that is caught within reach of its ship may take the enemy's fire unanswered, and attack.
/// Without orders it does so if it is a poor dogfighter, or if it has two craft for each of theirs.
fn presses_on(turn: &Turn, index: UnitIndex, positions: &Positions) -> bool {
    let Some(group) = turn
        .squadron(index)
        .filter(|_| turn.edition().fighters.can_press_on)
    else {
        return false;
    };
    let enemies = touching(turn, index, positions);
    let target = enemies
        .first()
        .and_then(|_| mission_target(turn, index, positions));
    let Some(ship) = target.filter(|&it| turn.ship(it).is_some()) else {
        return false;
    };
    let is_screened = enemies
        .iter()
        .any(|&it| screened_ship(turn, it) == Some(ship));
    let craft: u32 = enemies
        .iter()
        .filter_map(|&it| Some(turn.squadron(it)?.fighters))
        .sum();
    let ordered = turn.standing(index, |action| match action {
        Action::PressOn(presses) => Some(*presses),
        _ => None,
    });
    !is_screened
        && turn.is_within(attack_range(turn, index, ship, positions), index, ship)
        && ordered.unwrap_or(is_poor_dogfighter(group) || group.fighters >= 2 * craft)
}

/// Two groups that were not in contact fire together.
pub fn fight_at_close_quarters(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    enemy: UnitIndex,
) {
    let mut losses = [(index, enemy), (enemy, index)]
        .map(|(from, to)| (from, to, fire_on_fighters(turn, combat, from, to)))
        .to_vec();
    count_losses(turn, combat, &mut losses);
}

/// Takes off the kills that each group has scored on its enemy.
fn count_losses(
    turn: &mut Turn,
    combat: &mut Combat,
    losses: &mut Vec<(UnitIndex, UnitIndex, u32)>,
) {
    for (index, enemy, kills) in losses.drain(..) {
        engage(turn, combat, index);
        shoot_down(turn, enemy, kills);
    }
}

fn distant_enemy(turn: &Turn, index: UnitIndex, positions: &Positions) -> Option<UnitIndex> {
    let in_range = || {
        positions
            .squadrons
            .within(STRIKE_RANGE, turn.unit(index).position(), |other| {
                turn.is_target(index, other)
            })
    };
    match mission(turn, index) {
        Mission::Intercept(_) => mission_target(turn, index, positions).filter(|&enemy| {
            turn.is_within(attack_range(turn, index, enemy, positions), index, enemy)
        }),
        Mission::Screen(ship) => {
            let ship = turn.find(ship)?;
            in_range()
                .into_iter()
                .min_by(|&a, &b| turn.range(a, ship).total_cmp(&turn.range(b, ship)))
        }
        _ => None,
    }
}

fn fire_on_fighters(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    enemy: UnitIndex,
) -> u32 {
    let (own_roll, enemy_roll) = (
        roll_if_spent(turn, combat, index),
        roll_if_spent(turn, combat, enemy),
    );
    let Some(group) = turn.squadron(index) else {
        return 0;
    };
    let is_spent = turn.edition().endurance(group) == 0 && own_roll.is_none();
    let dice = KillDice::of_fighters(group, is_spent, turn.unit(enemy), &turn.book.options);
    match (dice, own_roll, enemy_roll) {
        (None, ..) | (_, Some(..=4), _) | (_, _, Some(3..=4)) => 0,
        (Some(dice), ..) => roll_kills(
            turn,
            AttackKind::Dogfight,
            (index, None),
            enemy,
            dice,
            dice_of(group),
        ),
    }
}

/// Where the rules have it, a group without endurance that is caught rolls once a turn: on 1 or 2
/// it cannot fire back, on 3 or 4 it evades, and on 5 or 6 it fights.
fn roll_if_spent(turn: &mut Turn, combat: &mut Combat, index: UnitIndex) -> Option<u8> {
    let has_fought = combat.engaged.contains(&turn.unit(index).id);
    let is_spent = turn.edition().endurance(turn.squadron(index)?) == 0
        && (!has_fought || turn.squadron(index)?.spent_since.is_some());
    if !is_spent || !turn.edition().fighters.rolls_when_spent {
        return None;
    }
    let id = turn.unit(index).id;
    Some(*combat.spent_rolls.entry(id).or_insert_with(|| {
        let mut stream = turn.stream(index, "spent");
        let die = stream.d6();
        turn.log_roll(index, Test::SpentFighters, stream, die >= 3);
        die
    }))
}

/// Each screening group that is free, with the one attacker that must fight it.
fn pair_off_screens(
    turn: &Turn,
    combat: &Combat,
    positions: &Positions,
) -> Vec<(UnitIndex, UnitIndex)> {
    let mut pairs: Vec<(UnitIndex, UnitIndex)> = Vec::new();
    let is_free = |index: UnitIndex| !combat.engaged.contains(&turn.unit(index).id);
    for screen in turn
        .squadrons()
        .into_iter()
        .filter(|&index| turn.edition().fighters.stay_with_ships && is_free(index))
    {
        let Some(ship) = screened_ship(turn, screen) else {
            continue;
        };
        let attacks = |other: UnitIndex| {
            turn.is_enemy(screen, other)
                && is_free(other)
                && mission_target(turn, other, positions) == Some(ship)
                && pairs.iter().all(|pair| pair.1 != other)
        };
        let attacker =
            positions
                .squadrons
                .nearest_within(STRIKE_RANGE, turn.unit(ship).position(), attacks);
        pairs.extend(attacker.map(|attacker| (screen, attacker)));
    }
    pairs
}
