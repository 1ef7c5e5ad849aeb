//! Beam and plasma dice (Continuum 4.5 to 4.7), as they are scored against ships.

use super::dice::DiceStream;
use crate::model::limits::ARMOUR_LAYERS;
use std::collections::VecDeque;

/// Points of damage, or a number of hits. Those from added dice pass layers of armour by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: i64,
    /// How much of the total passes at least one layer, at least two, and so on.
    pub piercing: [i64; ARMOUR_LAYERS],
}

impl Score {
    pub fn plain(total: i64) -> Self {
        Self {
            total,
            piercing: [0; ARMOUR_LAYERS],
        }
    }

    fn add(&mut self, points: i64, depth: usize) {
        self.total += points;
        self.piercing
            .iter_mut()
            .take(depth)
            .for_each(|deep| *deep += points);
    }

    /// The part of the total that passes no layer, then just one, and so on.
    pub fn by_depth(self) -> [i64; ARMOUR_LAYERS + 1] {
        let (mut parts, mut rest) = ([0; ARMOUR_LAYERS + 1], self.total);
        if self.piercing[0] == 0 {
            parts[0] = rest;
            return parts;
        }
        for (part, deeper) in parts.iter_mut().zip(self.piercing.into_iter().chain([0])) {
            let deeper = deeper.clamp(0, rest.max(0));
            (*part, rest) = (rest - deeper, deeper);
        }
        parts
    }
}

/// How a volley of beam dice is scored.
#[derive(Clone, Copy, Debug, Default)]
pub struct BeamDice {
    pub screens: u32,
    /// An area screen has raised the level past the edition's limit, which stops added dice.
    pub extra_screen: bool,
    /// Added to each of the first dice.
    pub modifier: i64,
    /// Added to every die, as against a cloaked ship.
    pub modifier_to_all: i64,
    pub rerolls: bool,
    pub holofield: bool,
    /// The shot is aimed astern by enhanced sensors.
    pub sixes_only: bool,
}

impl BeamDice {
    /// An added die meets no screen, and goes one layer of armour deeper than the die before it.
    pub fn roll(self, dice: u32, stream: &mut DiceStream) -> Score {
        self.score(dice, stream, |die, is_added| {
            match (is_added, self.sixes_only) {
                (false, true) if die < 6 => 0,
                _ if self.holofield => i64::from(die >= 5),
                (false, _) => damage(die, self.screens),
                (true, sixes_only) => damage(die, sixes_only.into()),
            }
        })
    }

    /// Each die does its face, less 2 and the screen level.
    pub fn roll_plasma(self, dice: u32, stream: &mut DiceStream) -> Score {
        self.score(dice, stream, |die, is_added| {
            let screens = if is_added {
                self.sixes_only.into()
            } else {
                self.screen_level()
            };
            let points = i64::from(die) - 2 - i64::from(screens) - i64::from(self.holofield);
            if self.sixes_only && !is_added && die < 6 {
                0
            } else {
                points.max(0)
            }
        })
    }

    pub fn screen_level(self) -> u32 {
        self.screens + u32::from(self.extra_screen)
    }

    /// `points` is given each modified die, and whether a six added it.
    fn score(self, dice: u32, stream: &mut DiceStream, points: impl Fn(u8, bool) -> i64) -> Score {
        let (mut score, mut scorers) = (Score::plain(0), 0);
        // For each die that a six has added, whether a die that led to it has scored.
        let mut has_scored = VecDeque::new();
        let rerolls = self.rerolls && !self.extra_screen;
        roll_again_on_six(dice, rerolls, stream, |die, depth| {
            let modifier = if depth == 0 { self.modifier } else { 0 };
            let points = points(
                modified(die, modifier.saturating_add(self.modifier_to_all)),
                depth > 0,
            );
            score.add(points, depth);
            let is_counted = depth > 0 && has_scored.pop_front() == Some(true);
            scorers += u32::from(points > 0 && !is_counted);
            if rerolls && die == 6 {
                has_scored.push_back(is_counted || points > 0);
            }
        });
        stream.scorers += scorers;
        score
    }
}

fn damage(die: u8, screens: u32) -> i64 {
    match (die, screens) {
        (6, 0 | 1) => 2,
        (6, _) | (5, 0..=2) | (4, 0) => 1,
        _ => 0,
    }
}

pub(super) fn modified(die: u8, modifier: i64) -> u8 {
    i64::from(die).saturating_add(modifier).clamp(1, 6) as u8
}

/// Rolls all of the first dice, then those that their natural sixes add, and so on. `score` is given
/// each die, and how many sixes led to it.
pub(super) fn roll_again_on_six(
    mut dice: u32,
    rerolls: bool,
    stream: &mut DiceStream,
    mut score: impl FnMut(u8, usize),
) {
    let mut depth = 0;
    while dice > 0 {
        for _ in 0..std::mem::take(&mut dice) {
            let die = stream.d6();
            score(die, depth);
            dice += u32::from(rerolls && die == 6);
        }
        depth += 1;
    }
}
