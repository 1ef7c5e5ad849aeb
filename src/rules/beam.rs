//! Scoring beam dice against ships, and defensive dice against small craft.

use super::dice::DiceStream;
use crate::model::{Ruleset, Ship};

/// Points of damage, of which some pass armour by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: i64,
    pub piercing: i64,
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
    /// Added dice meet no screen and pass armour by.
    pub fn roll(self, dice: u32, stream: &mut DiceStream) -> Score {
        let mut score = Score::default();
        roll_again_on_six(dice, self.rerolls, stream, |die, added| {
            if added {
                score.piercing += damage(die, 0);
            } else {
                score.total += damage(modified(die, self.modifier), self.screens);
            }
        });
        score.total += score.piercing;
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
pub fn screen_level(ship: &Ship, extra: u32, ruleset: Ruleset) -> u32 {
    let most = match ruleset {
        Ruleset::Ft2 => 3,
        Ruleset::Fb => 2,
    };
    let levels = i64::from(ship.screen_levels()) + i64::from(extra);
    levels
        .saturating_add(ship.state.modifiers.screens)
        .clamp(0, most) as u32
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

/// Rolls all of the first dice, then those that their natural sixes add, and so on.
fn roll_again_on_six(
    dice: u32,
    rerolls: bool,
    stream: &mut DiceStream,
    mut score: impl FnMut(u8, bool),
) {
    let (mut rolled, mut due) = (0, dice);
    while rolled < due {
        let die = stream.d6();
        score(die, rolled >= dice);
        due += u32::from(rerolls && die == 6);
        rolled += 1;
    }
}
