//! What a weapon does on average, for balancing a house rule and for choosing a range.

use super::dice::{Dice, DiceStream, StreamKey};
use super::formula::Scope;
use super::{capacitor, shot};
use crate::model::{Body, EDGE, Ship, Unit};
use crate::rulebook::{CatalogueEntry, Options};
use std::cell::Cell;

/// Up to this many dice, every way that they can fall is counted.
const MOST_COUNTED: usize = 6;
const TRIALS: u32 = 20_000;

/// The mean damage of a shot between two ships of mass 40, at full charge, against `screens` levels
/// and some `defences`.
///
/// None when the target is out of range, or the GM settles the shot.
pub fn average_damage(
    row: &CatalogueEntry,
    range: f64,
    screens: u32,
    defences: &[&CatalogueEntry],
    options: &Options,
) -> Option<f64> {
    let ship = Ship {
        mass: Some(40),
        thrust_rating: Some(4),
        hull: Some(options.edition.hull(20, 40)),
        ..Ship::default()
    };
    let unit = Unit::new("", "", Body::Ship(Box::new(ship)));
    let mut scope = Scope {
        range,
        charge: capacitor::FULL_CHARGE,
        defences,
        ..Scope::new(&unit, &unit, row, options)
    };
    scope.beam_dice.screens = screens;
    let reach = scope
        .keyword(&row.weapon.range, &mut DiceStream::practice())
        .ok()?;
    if row.weapon.custom || reach.is_some_and(|reach| range > reach as f64 + EDGE) {
        return None;
    }
    let damage = |stream: &mut DiceStream| {
        let effect = shot::fire(&row.weapon, scope, stream).ok()?.effect;
        Some(effect.map_or(0.0, |effect| effect.damage.total() as f64))
    };
    counted(&damage, &mut Vec::new()).or_else(|| sampled(&damage))
}

/// Dice that show the given faces, and note when more are asked for.
struct FixedDice<'a> {
    faces: &'a [u8],
    ran_out: Cell<bool>,
}

impl Dice for FixedDice<'_> {
    fn face(&self, _: &StreamKey, nth: usize) -> u8 {
        self.ran_out.set(nth >= self.faces.len());
        self.faces.get(nth).copied().unwrap_or(1)
    }
}

/// The exact mean, given the first dice. None if it takes too many.
fn counted(damage: &impl Fn(&mut DiceStream) -> Option<f64>, faces: &mut Vec<u8>) -> Option<f64> {
    let dice = FixedDice {
        faces,
        ran_out: Cell::new(false),
    };
    let mut stream = DiceStream::new(&dice, StreamKey::PRACTICE);
    let result = damage(&mut stream);
    if !dice.ran_out.get() {
        return result;
    }
    if stream.rolled.len() > MOST_COUNTED {
        return None;
    }
    let mut sum = 0.0;
    // Sixes first: where they roll again without end, that is found at once.
    for face in (1..=6).rev() {
        faces.push(face);
        sum += counted(damage, faces)?;
        faces.pop();
    }
    Some(sum / 6.0)
}

/// Dice that are far quicker than a game's, from the SplitMix64 generator.
struct FastDice;

impl Dice for FastDice {
    fn face(&self, key: &StreamKey, nth: usize) -> u8 {
        let place = u64::from(key.repeat) << 32 | nth as u64;
        let mut mixed = (place + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % 6) as u8 + 1
    }
}

fn sampled(damage: &impl Fn(&mut DiceStream) -> Option<f64>) -> Option<f64> {
    let (mut stream, mut sum, mut trials, mut dice) =
        (DiceStream::new(&FastDice, StreamKey::PRACTICE), 0.0, 0, 0);
    // A shot of many dice averages itself out, so it needs fewer trials.
    while trials < TRIALS && dice < 4 * TRIALS as usize {
        sum += damage(&mut stream)?;
        dice += stream.rolled.len();
        trials += 1;
        stream = stream.next_trial();
    }
    Some(sum / f64::from(trials))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::factors;
    use crate::rules::beam::BeamDice;

    fn average(weapon: &str, range: f64) -> Option<f64> {
        let book = factors::usual_book(crate::rulebook::editions::USUAL);
        average_damage(
            book.catalogue.find(weapon).unwrap(),
            range,
            0,
            &[],
            &book.options,
        )
    }

    #[test]
    fn averages_match_the_odds_worked_by_hand() {
        let near = |found: Option<f64>, expected: f64, slack: f64| {
            (found.unwrap() - expected).abs() < slack
        };
        assert!(near(average("A-Battery", 20.0), 4.0 / 3.0, 1e-9));
        // Half the shots hit, for 3 or 6.
        assert!(near(average("HBW-3", 15.0), 2.25, 1e-9));
        assert_eq!(average("C-Battery", 12.5), None);
    }

    #[test]
    fn seeded_beam_dice_average_two_thirds_or_four_fifths_with_rerolls() {
        for (rerolls, exact) in [(false, 2.0 / 3.0), (true, 0.8)] {
            let beam_dice = BeamDice {
                rerolls,
                ..BeamDice::default()
            };
            let mean = beam_dice.roll(40_000, &mut DiceStream::practice()).total as f64 / 40_000.0;
            // Three and a half standard errors.
            assert!((mean - exact).abs() < 0.02, "{mean}");
        }
    }
}
