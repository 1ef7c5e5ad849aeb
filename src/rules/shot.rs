//! The one judgement of a shot (Continuum 4.4 to 4.7 and 7): the range, dice, screens, fields and defences
//! under which it is rolled. The turn rolls it, and whatever predicts the turn asks for its mean.

use super::defences::is_defence_against;
use super::dice::DiceStream;
use super::formula::Scope;
use super::point_defence::protection_of_boats;
use super::protection::{Protection, Scale};
use super::shot_roll::{self, ShotRoll};
use crate::model::{AttackKind, Field, FormulaError};
use crate::rulebook::{Ability, CatalogueEntry, Dust, Role};

/// The die that a ship needs to keep its target in sight in dust.
pub const DUST_LOCK: u8 = 4;

pub struct Shot<'a> {
    pub entry: &'a CatalogueEntry,
    /// What its formulas use, with the range as it seems. [`Self::scope`] adds the defences.
    pub values: Scope<'a>,
    pub defences: Vec<&'a CatalogueEntry>,
    pub fields: Vec<Field>,
    pub scale: Scale,
    /// The ship must first roll to keep the target in sight.
    pub is_in_dust: bool,
}

impl<'a> Shot<'a> {
    /// `values` are those of the same shot at a target without any protection.
    pub fn judge(
        entry: &'a CatalogueEntry,
        kind: AttackKind,
        mut values: Scope<'a>,
        protection: &Protection<'a>,
    ) -> Self {
        let (is_gun, is_strafe) = (kind == AttackKind::Gun, kind == AttackKind::Strafe);
        let is_gun_blast =
            kind == AttackKind::Blast && entry.role == Role::Gun && values.firer.ship().is_some();
        let extra = match kind {
            _ if is_gun || is_gun_blast => {
                u32::from(protection.is_in_dust) + protection.interceptors
            }
            AttackKind::Strafe => {
                u32::from(protection.is_in_dust && values.edition.dust == Dust::Inside)
                    + protection.interceptors
            }
            _ => 0,
        };
        let screens =
            protection.screen_level(entry.has(Ability::AdvancedScreens), extra, values.edition);
        let dice = &mut values.beam_dice;
        dice.screens = screens.min(values.edition.most_screens);
        dice.extra_screen = screens > dice.screens;

        // Fields spoil only the aim of direct fire, and only a gun's range.
        let is_direct = (is_gun || is_strafe) && !entry.is_aimed();
        let mut met = if is_direct {
            protection.fields.met_by(entry, values.range)
        } else {
            Default::default()
        };
        dice.holofield = met.holofield && entry.fires_volleys();
        dice.modifier_to_all = if met.cloak { -2 } else { 0 };
        met.stealth *= u32::from(is_gun);
        let scale = if is_gun {
            met.scale(entry)
        } else {
            Scale::TRUE
        };
        values.range = scale.seems(values.range);

        let modifier = values.target.squadron().map_or(0, protection_of_boats);
        values.beam_dice.modifier += modifier;
        values.to_hit += modifier;
        let defences = protection.defences.iter().copied();
        Self {
            entry,
            values,
            defences: defences
                .filter(|it| is_defence_against(it, entry))
                .collect(),
            fields: met.list(),
            scale,
            is_in_dust: protection.is_in_dust
                && is_gun
                && is_direct
                && !matches!(entry.role, Role::Attack(_)),
        }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope {
            defences: &self.defences,
            ..self.values
        }
    }

    pub fn roll(&self, stream: &mut DiceStream) -> Result<ShotRoll, FormulaError> {
        shot_roll::fire(&self.entry.weapon, self.scope(), stream)
    }

    /// The screen levels that weaken it.
    pub fn screens(&self) -> u32 {
        self.values.beam_dice.screen_level() * u32::from(self.entry.is_screened())
    }

    /// The chance that it is fired at all.
    pub fn chance(&self) -> f64 {
        if self.is_in_dust {
            f64::from(7 - DUST_LOCK) / 6.0
        } else {
            1.0
        }
    }
}
