//! The catalogue's defences: which of them bear on an attack, and what they do to it.

use super::formula::without_dice;
use crate::model::FormulaError;
use crate::rulebook::{CatalogueEntry, Defence, Formula, Variable};

pub fn is_defence_against(entry: &CatalogueEntry, attack: &CatalogueEntry) -> bool {
    let Defence {
        beam_die,
        to_hit,
        takes,
        against,
    } = &entry.defence;
    let has_effect = takes.is_some()
        || (beam_die.is_some() && attack.weapon.rolls_beam_dice())
        || (to_hit.is_some() && attack.weapon.hit.is_some());
    has_effect && (against.is_empty() || against.contains(&attack.category))
}

/// The defences that one attack meets.
#[derive(Clone, Copy, Default)]
pub struct Defences<'a> {
    pub entries: &'a [&'a CatalogueEntry],
    /// Of the attack, rounded up.
    pub range: i64,
}

impl Defences<'_> {
    /// The sum of one keyword over all of them.
    pub fn modifier(self, keyword: fn(&Defence) -> &Option<Formula>) -> Result<i64, FormulaError> {
        self.entries
            .iter()
            .try_fold(0_i64, |sum, entry| match keyword(&entry.defence) {
                Some(formula) => Ok(sum.saturating_add(self.value(formula, entry, 0)?)),
                None => Ok(sum),
            })
    }

    /// What is left of a hit's damage. Each defence works on what the one before it has left.
    pub fn reduce(self, damage: i64) -> Result<i64, FormulaError> {
        self.entries
            .iter()
            .try_fold(damage, |damage, entry| match &entry.defence.takes {
                Some(formula) if damage > 0 => Ok(self.value(formula, entry, damage)?.max(0)),
                _ => Ok(damage),
            })
    }

    fn value(
        self,
        formula: &Formula,
        entry: &CatalogueEntry,
        damage: i64,
    ) -> Result<i64, FormulaError> {
        without_dice(formula, &|variable| match variable {
            Variable::Damage => damage,
            Variable::Range => self.range,
            Variable::Class => entry.index,
            _ => 0,
        })
    }
}
