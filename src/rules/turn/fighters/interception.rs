//! Fighters and gunboats against ordnance (Continuum 6.4, 8.12 and 9.2).

use super::endurance::engage;
use super::losses::{dice_of, roll_kills, shoot_down};
use super::missions::mission;
use crate::model::{AttackKind, Mission, Test, UnitIndex};
use crate::rulebook::{Ability, Attacker};
use crate::rules::point_defence::{Defender, KillDice};
use crate::rules::turn::combat::state::{Combat, Strike};
use crate::rules::turn::ordnance::markers::is_stopped;
use crate::rules::turn::state::Turn;
use crate::rules::{STRIKE_RANGE, shots};

/// Free groups that hunt or screen fire at the nearest ordnance, and gunboats lend their point defence.
pub fn intercept_strikes(turn: &mut Turn, combat: &mut Combat, strikes: &mut [Strike]) {
    if !turn.edition().fighters.intercept_ordnance || strikes.is_empty() {
        return;
    }
    for index in turn.squadrons() {
        let Some(group) = turn.squadron(index).cloned() else {
            continue;
        };
        let options = &turn.book.options;
        if group.is_gunboats() {
            let rows = group
                .build
                .boats
                .iter()
                .filter_map(|boat| turn.book.catalogue.attack(Attacker::Gunboat(boat.kind)));
            for entry in rows
                .filter(|entry| entry.weapon.damage.is_empty())
                .collect::<Vec<_>>()
            {
                let covers = |strike: &&mut Strike| {
                    turn.is_enemy(index, strike.attacker)
                        && strike
                            .threatened
                            .iter()
                            .any(|&ship| turn.is_within(STRIKE_RANGE, index, ship))
                };
                let Some(strike) = strikes
                    .iter_mut()
                    .filter(covers)
                    .min_by_key(|strike| strike.kills)
                else {
                    break;
                };
                let Some(dice) =
                    KillDice::against(Defender::Full, turn.unit(strike.attacker), options)
                else {
                    continue;
                };
                let is_doubled = entry.has(Ability::LongReach)
                    && turn.is_within(STRIKE_RANGE, index, strike.attacker);
                strike.kills += roll_kills(
                    turn,
                    AttackKind::PointDefence,
                    (index, None),
                    strike.attacker,
                    dice,
                    shots(entry) + u32::from(is_doubled),
                );
            }
        } else if !combat.engaged.contains(&turn.unit(index).id)
            && matches!(
                mission(turn, index),
                Mission::Intercept(_) | Mission::Screen(_)
            )
        {
            let near = strikes.iter_mut().filter(|strike| {
                turn.unit(strike.attacker).is_ordnance()
                    && turn.is_enemy(index, strike.attacker)
                    && turn.is_within(STRIKE_RANGE, index, strike.attacker)
                    && !is_stopped(turn, strike.attacker, strike.kills)
            });
            let Some(strike) =
                near.min_by_key(|strike| turn.range(index, strike.attacker).to_bits())
            else {
                continue;
            };
            let Some(dice) =
                KillDice::of_fighters(&group, false, turn.unit(strike.attacker), options)
            else {
                continue;
            };
            let kills = roll_kills(
                turn,
                AttackKind::Dogfight,
                (index, None),
                strike.attacker,
                dice,
                dice_of(&group),
            );
            strike.kills += kills;
            engage(turn, combat, index);
            fly_through_debris(turn, index, kills);
        }
    }
}

/// Each kill costs a fighter on a 6.
fn fly_through_debris(turn: &mut Turn, index: UnitIndex, kills: u32) {
    if kills > 0 {
        let mut stream = turn.stream(index, "debris");
        let lost = (0..kills).filter(|_| stream.d6() == 6).count() as u32;
        turn.log_roll(index, Test::Debris, stream, lost == 0);
        shoot_down(turn, index, lost);
    }
}
