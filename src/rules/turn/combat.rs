//! Who fires when: all at once, or ship by ship.

use super::Turn;
use super::raid::Raid;
use crate::model::{Battle, Body, Event, Fire, Happening, Rulebook, Ruleset, Side};
use crate::rules::dice::Cup;
use crate::rules::nearby::Nearby;
use crate::rules::{STRIKE_RANGE, bears, deploy, reach, weapons};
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
            let foes = |range: f64| {
                targets.within(range, unit.position(), |other| {
                    unit.is_enemy_of(&battle.units[other])
                })
            };
            match &unit.body {
                Body::Ship(ship) => weapons(ship, &book.factors).any(|(system, row)| {
                    let in_arc = |other: usize| {
                        let foe = &battle.units[other];
                        foe.ship().is_some()
                            && bears(
                                ship,
                                system,
                                row,
                                &unit.motion,
                                foe.position(),
                                &book.options,
                            )
                            .is_ok()
                    };
                    ship.systems[system].ready()
                        && foes(reach(row).unwrap_or(f64::INFINITY))
                            .into_iter()
                            .any(in_arc)
                }),
                // Under fb a squadron has a second move to come.
                Body::Squadron(_) if book.options.rules == Ruleset::Fb => {
                    !foes(3.0 * STRIKE_RANGE).is_empty()
                }
                Body::Squadron(_) | Body::Missile(_) | Body::Salvo => {
                    !foes(STRIKE_RANGE).is_empty()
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
        let field = self.field();
        let mut raids = self.declare_raids(&field);
        self.allot_defences(&mut raids, &field);
        let alternating = self.book.options.fire == Fire::Alternating;
        // Under ft2, raiders strike a ship in its own turn to fire.
        if !(with_guns && alternating && self.ruleset() == Ruleset::Ft2) {
            self.press_home(std::mem::take(&mut raids));
        }
        if alternating {
            self.settle();
        }
        if with_guns {
            self.exchange_fire(&mut raids);
        }
        self.press_home(raids);
        self.settle();
    }

    fn press_home(&mut self, mut raids: Vec<Raid>) {
        raids.iter_mut().for_each(|raid| self.defend_against(raid));
        raids.iter().for_each(|raid| self.strike(raid));
    }

    /// Every ship's guns. Of `raids`, those on a ship that fires are played out and taken away.
    pub(super) fn exchange_fire(&mut self, raids: &mut Vec<Raid>) {
        let ships = Nearby::ships(&self.battle);
        match self.book.options.fire {
            Fire::Simultaneous => {
                for index in self.ships() {
                    let declared = self.declare(index, &ships);
                    self.fire_guns(index, declared, &ships);
                }
                self.settle();
            }
            Fire::Alternating => self.fire_by_turns(&ships, raids),
        }
    }

    fn fire_by_turns(&mut self, ships: &Nearby, raids: &mut Vec<Raid>) {
        let mut fleets: VecDeque<VecDeque<usize>> = self.fleets_by_initiative(ships);
        while let Some(mut fleet) = fleets.pop_front() {
            // A ship with nothing to shoot at does not use up its side's go.
            while let Some(index) = fleet.pop_front() {
                let declared = self.declare(index, ships);
                if declared.is_empty() {
                    continue;
                }
                let mut on_it: Vec<Raid> =
                    raids.extract_if(.., |raid| raid.target == index).collect();
                on_it.iter_mut().for_each(|raid| self.defend_against(raid));
                self.fire_guns(index, declared, ships);
                self.settle();
                on_it.iter().for_each(|raid| self.strike(raid));
                self.settle();
                fleets.push_back(fleet);
                break;
            }
        }
    }

    /// Each side's ships, heaviest first, with the side that fires first at the front.
    fn fleets_by_initiative(&mut self, ships: &Nearby) -> VecDeque<VecDeque<usize>> {
        let mut all = self.ships();
        all.sort_by_key(|&index| Reverse(self.ship(index).and_then(|ship| ship.mass)));
        let fleet = |side: Option<&Side>| -> VecDeque<usize> {
            all.iter()
                .copied()
                .filter(|&index| self.unit(index).side.as_ref() == side)
                .collect()
        };
        // By name, as the order of the sides comes from the order of the files.
        let mut sides = self.battle.sides.clone();
        sides.sort();
        let mut fleets: Vec<(Side, VecDeque<usize>)> = sides
            .into_iter()
            .map(|side| (side.clone(), fleet(Some(&side))))
            .collect();
        fleets.retain(|(_, fleet)| !fleet.is_empty());
        let neutrals = fleet(None);
        let has_a_shot =
            |&index: &usize| !self.plan_fire(index, ships, &Cup::practice()).0.is_empty();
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

    /// Under fb the highest die, and under ft2 the most ships. Ties roll again.
    fn win_initiative(&mut self, fleets: &[(Side, VecDeque<usize>)]) -> usize {
        let most = fleets
            .iter()
            .map(|(_, fleet)| fleet.len())
            .max()
            .unwrap_or(0);
        let mut tied: Vec<usize> = (0..fleets.len()).collect();
        tied.retain(|&at| self.ruleset() == Ruleset::Fb || fleets[at].1.len() == most);
        let mut rolls = Vec::new();
        while tied.len() > 1 {
            let mut roll = |at: usize| {
                self.cup_for(deploy::id_of(fleets[at].0.name()), "initiative", 0)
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
        let what = Happening::Initiative {
            rolls,
            first: fleets[winner].0.clone(),
        };
        self.events.push(Event { unit: None, what });
        winner
    }
}
