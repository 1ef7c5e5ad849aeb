//! Who fires when: all at once, or ship by ship.

use super::Turn;
use super::strike::Strike;
use crate::model::{Battle, Body, Event, EventKind, Ordnance, OrdnanceKind, Side, UnitIndex};
use crate::rulebook::{Fire, Initiative, Rulebook};
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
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
                            .filter(|(_, row)| row.weapon.launches.is_none())
                            .any(|(system, row)| {
                                let in_arc = |other: UnitIndex| {
                                    let enemy = &battle.units[other];
                                    (enemy.ship().is_some() || book.edition().guns_reach_squadrons)
                                        && bears(
                                            ship,
                                            system,
                                            row,
                                            &unit.motion,
                                            enemy.position(),
                                            &book.options,
                                        )
                                        .is_ok()
                                };
                                ship.systems[system].ready()
                                    && enemies(reach(row).unwrap_or(f64::INFINITY))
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

impl Turn<'_> {
    /// Point defence, then fighters and missiles, and guns unless they have fired already.
    pub(super) fn attack_ships(&mut self, with_guns: bool) {
        if with_guns {
            self.choose_interceptors();
        }
        let positions = self.positions();
        let mut strikes = self.declare_strikes(&positions);
        self.scramble(&mut strikes);
        self.intercept_strikes(&mut strikes);
        self.allot_defences(&mut strikes, &positions);
        self.fire_at_gunboats();
        let alternating = self.book.options.fire == Fire::Alternating;
        if !(with_guns && alternating && self.edition().strikes_follow_guns) {
            self.resolve_strikes(std::mem::take(&mut strikes));
        }
        if alternating || self.edition().strikes_count_at_once {
            self.apply_hits();
        }
        if with_guns {
            self.exchange_fire(&mut strikes);
        }
        self.resolve_strikes(strikes);
        // Guns, boarders and suicide charges share one threshold check.
        self.mark_hits();
        self.fight_boarders();
        self.ships()
            .into_iter()
            .for_each(|index| _ = self.detonate_if_ordered(index));
        self.apply_hits();
    }

    fn resolve_strikes(&mut self, mut strikes: Vec<Strike>) {
        // Blasts come last, or they would destroy what strikes at the same moment.
        let is_blast = |ordnance: &Ordnance| {
            matches!(ordnance.kind, OrdnanceKind::Antimatter | OrdnanceKind::Bolt)
        };
        strikes.sort_by_key(|strike| self.unit(strike.attacker).ordnance().is_some_and(is_blast));
        strikes
            .iter_mut()
            .for_each(|strike| self.defend_against(strike));
        strikes
            .iter()
            .for_each(|strike| self.resolve_strike(strike));
    }

    /// Every ship's guns. Of `strikes`, those on a ship that fires are played out and taken away.
    pub(super) fn exchange_fire(&mut self, strikes: &mut Vec<Strike>) {
        self.advance_novas();
        self.ships()
            .into_iter()
            .for_each(|index| self.fire_aimed_weapons(index));
        let ships = Nearby::gun_targets(&self.battle, self.edition());
        match self.book.options.fire {
            Fire::Simultaneous => {
                for index in self.ships() {
                    let declared = self.declare(index, &ships);
                    self.fire_guns(index, declared, &ships);
                }
            }
            Fire::Alternating => self.fire_by_turns(&ships, strikes),
        }
        self.resolve_flak();
    }

    fn fire_by_turns(&mut self, ships: &Nearby, strikes: &mut Vec<Strike>) {
        let mut fleets: VecDeque<VecDeque<UnitIndex>> = self.fleets_by_initiative(ships);
        while let Some(mut fleet) = fleets.pop_front() {
            // A ship with nothing to shoot at does not use up its side's go.
            while let Some(index) = fleet.pop_front() {
                let declared = self.declare(index, ships);
                if declared.is_empty() {
                    continue;
                }
                let mut on_it: Vec<Strike> = strikes
                    .extract_if(.., |strike| strike.target == Some(index))
                    .collect();
                on_it
                    .iter_mut()
                    .for_each(|strike| self.defend_against(strike));
                self.fire_guns(index, declared, ships);
                self.apply_hits();
                on_it.iter().for_each(|strike| self.resolve_strike(strike));
                self.apply_hits();
                fleets.push_back(fleet);
                break;
            }
        }
    }

    /// Each side's ships, heaviest first, with the side that fires first at the front.
    fn fleets_by_initiative(&mut self, ships: &Nearby) -> VecDeque<VecDeque<UnitIndex>> {
        let mut all = self.ships();
        all.sort_by_key(|&index| Reverse(self.ship(index).and_then(|ship| ship.mass)));
        let fleet = |side: Option<&Side>| -> VecDeque<UnitIndex> {
            all.iter()
                .copied()
                .filter(|&index| self.unit(index).side.as_ref() == side)
                .collect()
        };
        // By name, as the order of the sides comes from the order of the files.
        let mut sides = self.battle.sides.clone();
        sides.sort();
        let mut fleets: Vec<(Side, VecDeque<UnitIndex>)> = sides
            .into_iter()
            .map(|side| (side.clone(), fleet(Some(&side))))
            .collect();
        fleets.retain(|(_, fleet)| !fleet.is_empty());
        let neutrals = fleet(None);
        let has_a_shot = |&index: &UnitIndex| {
            !self
                .plan_fire(index, ships, &DiceStream::practice())
                .0
                .is_empty()
        };
        if all.iter().any(has_a_shot) {
            let first = self.win_initiative(&fleets);
            fleets.rotate_left(first);
        }
        fleets
            .into_iter()
            .map(|(_, fleet)| fleet)
            .chain([neutrals])
            .collect()
    }

    /// The place of the fleet that fires first. Ties roll again.
    fn win_initiative(&mut self, fleets: &[(Side, VecDeque<UnitIndex>)]) -> usize {
        let most = fleets
            .iter()
            .map(|(_, fleet)| fleet.len())
            .max()
            .unwrap_or(0);
        let mut tied: Vec<usize> = (0..fleets.len()).collect();
        tied.retain(|&at| {
            self.edition().initiative == Initiative::HighestDie || fleets[at].1.len() == most
        });
        let mut rolls = Vec::new();
        while tied.len() > 1 {
            let mut roll = |at: usize| {
                self.stream_for(deploy::id_of(fleets[at].0.name()), "initiative", 0)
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
        self.events.push(Event { unit: None, what });
        winner
    }
}
