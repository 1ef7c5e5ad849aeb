//! The order of fire (Continuum 2.6, phases 7 to 13): all at once, or ship by ship.

use super::fire_control::{declare, plan_fire};
use super::flak::{fire_at_gunboats, resolve_flak};
use super::guns::fire_guns;
use super::interceptors::choose_interceptors;
use super::nova_and_wave::{advance_novas, fire_ahead};
use super::point_defence::{allot_defences, defend_against};
use super::spinal_mounts::fire_aimed_weapons;
use super::state::{Combat, Strike};
use super::strikes::{declare_strikes, resolve_strike};
use crate::model::{Battle, Body, Event, EventKind, Ordnance, OrdnanceKind, Side, UnitIndex};
use crate::rulebook::{Fire, Initiative, Rulebook};
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::turn::damage::boxes::apply_hits;
use crate::rules::turn::fighters::interception::intercept_strikes;
use crate::rules::turn::fighters::scramble::scramble;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::positions;
use crate::rules::{STRIKE_RANGE, armament, bears, deploy, reach};
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Whether anyone could attack anyone where they now stand, so that fire orders are worth asking for.
pub fn anything_in_range(battle: &Battle, book: &Rulebook) -> bool {
    let targets = Nearby::of(battle, |unit| {
        unit.ship().is_some() || unit.squadron().is_some()
    });
    battle
        .units
        .iter()
        .filter(|unit| unit.is_active())
        .any(|unit| {
            let enemies = |range: f64| {
                targets.within(range, unit.position(), |other| {
                    battle.alliances.are_enemies(unit, &battle.units[other])
                })
            };
            match &unit.body {
                Body::Ship(ship) => {
                    !ship.boarders.is_empty()
                        || armament(ship, &book.catalogue)
                            .filter(|(_, entry)| entry.weapon.launches.is_none())
                            .any(|(system, entry)| {
                                let in_arc = |other: UnitIndex| {
                                    let enemy = &battle.units[other];
                                    (enemy.ship().is_some() || book.edition().guns_reach_squadrons)
                                        && bears(
                                            ship,
                                            system,
                                            entry,
                                            &unit.motion,
                                            enemy.position(),
                                            &book.options,
                                        )
                                        .is_ok()
                                };
                                ship.systems[system].ready()
                                    && enemies(reach(entry).unwrap_or(f64::INFINITY))
                                        .into_iter()
                                        .any(in_arc)
                            })
                }
                Body::Squadron(_) => {
                    let second_move = book.edition().fighters.second_move.unwrap_or(0.0);
                    !enemies(second_move + STRIKE_RANGE).is_empty()
                }
                Body::Missile(_) | Body::Salvo | Body::Ordnance(_) => {
                    !enemies(STRIKE_RANGE).is_empty()
                }
                Body::Mine { .. } | Body::Terrain(_) => false,
            }
        })
}

/// Point defence, then fighters and missiles, and guns unless they have fired already.
pub fn attack_ships(turn: &mut Turn, combat: &mut Combat, with_guns: bool) {
    if with_guns {
        choose_interceptors(turn, combat);
    }
    let positions = positions(turn);
    let mut strikes = declare_strikes(turn, combat, &positions);
    scramble(turn, combat, &mut strikes);
    intercept_strikes(turn, combat, &mut strikes);
    allot_defences(turn, combat, &mut strikes, &positions);
    fire_at_gunboats(turn, combat);
    let alternating = turn.book.options.fire == Fire::Alternating;
    if !(with_guns && alternating && turn.edition().strikes_follow_guns) {
        resolve_strikes(turn, combat, std::mem::take(&mut strikes));
    }
    if alternating || !turn.edition().strikes_follow_guns {
        apply_hits(turn);
    }
    if with_guns {
        exchange_fire(turn, combat, &mut strikes);
    }
    resolve_strikes(turn, combat, strikes);
}

fn resolve_strikes(turn: &mut Turn, combat: &mut Combat, mut strikes: Vec<Strike>) {
    // Blasts come last, or they would destroy what strikes at the same moment.
    let is_blast = |ordnance: &Ordnance| {
        matches!(ordnance.kind, OrdnanceKind::Antimatter | OrdnanceKind::Bolt)
    };
    strikes.sort_by_key(|strike| turn.unit(strike.attacker).ordnance().is_some_and(is_blast));
    strikes
        .iter_mut()
        .for_each(|strike| defend_against(turn, strike));
    strikes
        .iter()
        .for_each(|strike| resolve_strike(turn, combat, strike));
}

/// Every ship's guns. Of `strikes`, those on a ship that fires are played out and taken away.
pub fn exchange_fire(turn: &mut Turn, combat: &mut Combat, strikes: &mut Vec<Strike>) {
    advance_novas(turn);
    for index in turn.ships() {
        fire_aimed_weapons(turn, combat, index);
        fire_ahead(turn, combat, index);
    }
    let ships = Nearby::gun_targets(&turn.battle, turn.edition());
    match turn.book.options.fire {
        Fire::Simultaneous => {
            for index in turn.ships() {
                let declared = declare(turn, combat, index, &ships);
                fire_guns(turn, combat, index, declared, &ships);
            }
        }
        Fire::Alternating => fire_by_turns(turn, combat, &ships, strikes),
    }
    resolve_flak(turn, combat);
}

fn fire_by_turns(turn: &mut Turn, combat: &mut Combat, ships: &Nearby, strikes: &mut Vec<Strike>) {
    let mut fleets: VecDeque<VecDeque<UnitIndex>> = fleets_by_initiative(turn, combat, ships);
    while let Some(mut fleet) = fleets.pop_front() {
        // A ship with nothing to shoot at does not use up its side's go.
        while let Some(index) = fleet.pop_front() {
            let declared = declare(turn, combat, index, ships);
            if declared.is_empty() {
                continue;
            }
            let mut on_it: Vec<Strike> = strikes
                .extract_if(.., |strike| strike.target == Some(index))
                .collect();
            on_it
                .iter_mut()
                .for_each(|strike| defend_against(turn, strike));
            fire_guns(turn, combat, index, declared, ships);
            apply_hits(turn);
            on_it
                .iter()
                .for_each(|strike| resolve_strike(turn, combat, strike));
            apply_hits(turn);
            fleets.push_back(fleet);
            break;
        }
    }
}

/// Each side's ships, heaviest first, with the side that fires first at the front.
fn fleets_by_initiative(
    turn: &mut Turn,
    combat: &Combat,
    ships: &Nearby,
) -> VecDeque<VecDeque<UnitIndex>> {
    let mut all = turn.ships();
    all.sort_by_key(|&index| Reverse(turn.ship(index).and_then(|ship| ship.mass)));
    let fleet = |side: Option<&Side>| -> VecDeque<UnitIndex> {
        all.iter()
            .copied()
            .filter(|&index| turn.unit(index).side.as_ref() == side)
            .collect()
    };
    // By name, as the order of the sides comes from the order of the files.
    let mut sides = turn.battle.sides.clone();
    sides.sort();
    let mut fleets: Vec<(Side, VecDeque<UnitIndex>)> = sides
        .into_iter()
        .map(|side| (side.clone(), fleet(Some(&side))))
        .collect();
    fleets.retain(|(_, fleet)| !fleet.is_empty());
    let neutrals = fleet(None);
    let has_a_shot = |&index: &UnitIndex| {
        !plan_fire(turn, combat, index, ships, &DiceStream::practice())
            .0
            .is_empty()
    };
    if all.iter().any(has_a_shot) {
        let first = win_initiative(turn, &fleets);
        fleets.rotate_left(first);
    }
    fleets
        .into_iter()
        .map(|(_, fleet)| fleet)
        .chain([neutrals])
        .collect()
}

/// The place of the fleet that fires first. Ties roll again.
fn win_initiative(turn: &mut Turn, fleets: &[(Side, VecDeque<UnitIndex>)]) -> usize {
    let most = fleets
        .iter()
        .map(|(_, fleet)| fleet.len())
        .max()
        .unwrap_or(0);
    let mut tied: Vec<usize> = (0..fleets.len()).collect();
    tied.retain(|&at| {
        turn.edition().initiative == Initiative::HighestDie || fleets[at].1.len() == most
    });
    let mut rolls = Vec::new();
    while tied.len() > 1 {
        let mut roll = |at: usize| {
            turn.stream_for(deploy::id_of(fleets[at].0.name()), "initiative", 0)
                .d6()
        };
        let dice: Vec<(usize, u8)> = tied.iter().map(|&at| (at, roll(at))).collect();
        let best = dice.iter().map(|&(_, die)| die).max();
        rolls.extend(dice.iter().map(|&(at, die)| (fleets[at].0.clone(), die)));
        tied = dice
            .into_iter()
            .filter(|&(_, die)| Some(die) == best)
            .map(|(at, _)| at)
            .collect();
    }
    let Some(&winner) = tied.first() else {
        return 0;
    };
    let what = EventKind::Initiative {
        rolls,
        first: fleets[winner].0.clone(),
    };
    turn.events.push(Event { unit: None, what });
    winner
}
