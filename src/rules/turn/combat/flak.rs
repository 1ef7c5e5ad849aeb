//! Ships' guns against squadrons (Continuum 8.6 and 9.1).

use super::fire_control::plan_fire;
use super::guns::fire_gun;
use super::state::Combat;
use crate::model::{Action, AttackKind, Note, UnitIndex};
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::point_defence::KillDice;
use crate::rules::turn::fighters::endurance::spend_endurance;
use crate::rules::turn::fighters::losses::{roll_kills, shoot_down};
use crate::rules::turn::state::Turn;

/// A group without orders evades when this many guns fire at it.
const WORTH_EVADING: usize = 3;

/// Guns fire at gunboats with their usual dice, before the boats strike.
pub fn fire_at_gunboats(turn: &mut Turn, combat: &mut Combat) {
    let is_boats = |turn: &Turn, index: UnitIndex| {
        turn.squadron(index)
            .is_some_and(|group| group.is_gunboats())
    };
    if !turn.battle.indexes().any(|index| is_boats(turn, index)) {
        return;
    }
    let targets = Nearby::gun_targets(&turn.battle, turn.edition());
    for index in turn.ships() {
        for shot in plan_fire(turn, combat, index, &targets, &DiceStream::practice()).0 {
            if is_boats(turn, shot.target) {
                fire_gun(turn, combat, index, &shot, &targets);
            }
        }
    }
}

/// Each gun that was aimed at a squadron rolls one die, unless the squadron evades them all.
pub fn resolve_flak(turn: &mut Turn, combat: &mut Combat) {
    for (target, guns) in std::mem::take(&mut combat.flak) {
        let Some(group) = turn.squadron(target) else {
            continue;
        };
        let (endurance, dice) = (turn.edition().endurance(group), KillDice::of_guns(group));
        let ordered = turn.standing(target, |action| match action {
            Action::Evade(evades) => Some(*evades),
            _ => None,
        });
        if endurance > 0 && ordered.unwrap_or(guns.len() >= WORTH_EVADING && endurance >= 2) {
            spend_endurance(turn, target);
            turn.note(target, Note::Evaded);
            continue;
        }
        let kills = guns
            .into_iter()
            .map(|(index, system)| {
                roll_kills(
                    turn,
                    AttackKind::Gun,
                    (index, Some(system)),
                    target,
                    dice,
                    1,
                )
            })
            .sum();
        shoot_down(turn, target, kills);
    }
}
