//! Scoring beam dice against ships, and defensive dice against small craft.

use super::dice::DiceStream;
use crate::model::Ship;
use crate::model::limits::ARMOUR_LAYERS;
use crate::rulebook::Edition;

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
            ..Self::default()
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
    /// Added to each of the first dice.
    pub modifier: i64,
    pub rerolls: bool,
}

impl BeamDice {
    /// An added die meets no screen, and goes one layer of armour deeper than the die before it.
    pub fn roll(self, dice: u32, stream: &mut DiceStream) -> Score {
        let mut score = Score::default();
        roll_again_on_six(dice, self.rerolls, stream, |die, depth| match depth {
            0 => score.add(damage(modified(die, self.modifier), self.screens), 0),
            _ => score.add(damage(die, 0), depth),
        });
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

fn modified(die: u8, modifier: i64) -> u8 {
    i64::from(die).saturating_add(modifier).clamp(1, 6) as u8
}

/// A ship's screen level, with `extra` levels from dust or interceptors.
pub fn screen_level(ship: &Ship, extra: u32, edition: &Edition) -> u32 {
    let levels = i64::from(ship.screen_levels()) + i64::from(extra);
    levels
        .saturating_add(ship.state.modifiers.screens)
        .clamp(0, edition.most_screens.into()) as u32
}

/// How good a gun is against fighters and missiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AntiFighterDie {
    /// Point defence and most fighters: 4 or 5 kills one, and 6 two.
    Full,
    /// Interceptors add one to the die.
    Interceptor,
    /// The smallest beams: 5 or 6 kills one.
    Light,
    /// Only a 6 kills.
    SixOnly,
}

impl AntiFighterDie {
    /// Heavy fighters shrug off a 4.
    pub fn roll(self, dice: u32, heavy: bool, rerolls: bool, stream: &mut DiceStream) -> u32 {
        let mut kills = 0;
        roll_again_on_six(dice, rerolls, stream, |die, _| {
            kills += match (self, modified(die, i64::from(self == Self::Interceptor))) {
                (Self::Full | Self::Interceptor, 6) => 2,
                (Self::Full | Self::Interceptor, 4) => u32::from(!heavy),
                (Self::Full | Self::Interceptor | Self::Light, 5) | (_, 6) => 1,
                _ => 0,
            };
        });
        kills
    }
}

/// Rolls all of the first dice, then those that their natural sixes add, and so on. `score` is given
/// each die, and how many sixes led to it.
fn roll_again_on_six(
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
