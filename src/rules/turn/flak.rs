//! Ships' guns against squadrons.

use super::Turn;
use crate::model::{Action, AttackKind, Note, UnitIndex};
use crate::rules::dice::DiceStream;
use crate::rules::nearby::Nearby;
use crate::rules::point_defence::KillDice;

/// A group without orders evades when this many guns fire at it.
const WORTH_EVADING: usize = 3;

impl Turn<'_> {
    /// Guns fire at gunboats with their usual dice, before the boats strike.
    pub(super) fn fire_at_gunboats(&mut self) {
        let is_boats = |turn: &Self, index: UnitIndex| {
            turn.squadron(index)
                .is_some_and(|group| group.is_gunboats())
        };
        if !self.battle.indexes().any(|index| is_boats(self, index)) {
            return;
        }
        let targets = Nearby::gun_targets(&self.battle, self.edition());
        for index in self.ships() {
            for shot in self.plan_fire(index, &targets, &DiceStream::practice()).0 {
                if is_boats(self, shot.target) {
                    self.fire_gun(index, &shot, &targets);
                }
            }
        }
    }

    /// Each gun that was aimed at a squadron rolls one die, unless the squadron evades them all.
    pub(super) fn resolve_flak(&mut self) {
        for (target, guns) in std::mem::take(&mut self.flak) {
            let Some(group) = self.squadron(target) else {
                continue;
            };
            let (endurance, dice) = (self.edition().endurance(group), KillDice::of_guns(group));
            let ordered = self.standing(target, |action| match action {
                Action::Evade(evades) => Some(*evades),
                _ => None,
            });
            if endurance > 0 && ordered.unwrap_or(guns.len() >= WORTH_EVADING && endurance >= 2) {
                self.spend_endurance(target);
                self.note(target, Note::Evaded);
                continue;
            }
            let kills = guns
                .into_iter()
                .map(|(index, system)| {
                    self.roll_kills(AttackKind::Gun, (index, Some(system)), target, dice, 1)
                })
                .sum();
            self.shoot_down(target, kills);
        }
    }
}
