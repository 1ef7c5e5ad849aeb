//! Point defence (Continuum 6.4, 7.10 to 7.15 and 8.8): scoring dice against fighters, gunboats and ordnance.

use super::beam::{BeamDice, modified, roll_again_on_six};
use super::dice::DiceStream;
use crate::model::{Body, FighterKind, FighterMod, OrdnanceKind, Squadron, Unit};
use crate::rulebook::{Ability, CatalogueEntry, Options, PointDefenceRules};

/// What fires at a small craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defender {
    /// A point defence system, or a fighter.
    Full,
    /// The smallest guns.
    Light,
    Scattergun,
}

impl Defender {
    /// None for a system that is no use as point defence.
    pub fn of(entry: &CatalogueEntry) -> Option<Self> {
        if entry.has(Ability::Scattergun) {
            Some(Self::Scattergun)
        } else if entry.has(Ability::PdsDie) {
            Some(Self::Full)
        } else {
            entry.weapon.flak.then_some(Self::Light)
        }
    }
}

/// Whether a group is built to attack ships, and so fights other fighters badly.
pub fn is_poor_dogfighter(group: &Squadron) -> bool {
    use FighterKind::{Fast, Heavy, Interceptor, LongRange, Standard};
    !matches!(
        group.fights_as(),
        Interceptor | Standard | Heavy | Fast | LongRange
    )
}

/// What a die kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Table {
    /// 4 or 5 kills one, and 6 two.
    Full,
    /// As `Full`, with one added to every die.
    Interceptor,
    /// 5 or 6 kills one.
    Light,
    SixOnly,
    /// As many as the die shows, and this many more.
    Face(u32),
    HalfFace,
    BeamDie,
}

#[derive(Clone, Copy, Debug)]
pub struct KillDice {
    table: Table,
    /// Added to each of the first dice.
    modifier: i64,
    /// The target shrugs off a 4.
    ignores_fours: bool,
    pub rerolls: bool,
}

impl KillDice {
    fn plain(table: Table) -> Self {
        Self {
            table,
            modifier: 0,
            ignores_fours: false,
            rerolls: false,
        }
    }

    /// One die of a ship's gun, where only a 6 kills.
    pub fn of_guns(target: &Squadron) -> Self {
        Self {
            modifier: protection_of_boats(target),
            ..Self::plain(Table::SixOnly)
        }
    }

    /// None if the defender cannot harm the target.
    pub fn against(defender: Defender, target: &Unit, options: &Options) -> Option<Self> {
        use Defender::{Full, Light, Scattergun};
        let rerolling = |table| Self {
            rerolls: options.rerolls_sixes(),
            ..Self::plain(table)
        };
        let usual = rerolling(if defender == Light {
            Table::Light
        } else {
            Table::Full
        });
        let has_arcs = options.edition.point_defence == PointDefenceRules::WithArcs;
        let kind = match &target.body {
            Body::Squadron(group) if group.is_gunboats() => {
                let dice = match defender {
                    Full => Self::plain(Table::SixOnly),
                    Light => return None,
                    Scattergun => rerolling(Table::BeamDie),
                };
                return Some(Self {
                    modifier: protection_of_boats(group),
                    ..dice
                });
            }
            Body::Squadron(group) => {
                let (is_heavy, is_light) = (group.has(FighterMod::Heavy), group.kind.is_light());
                return Some(match defender {
                    Scattergun if is_heavy => Self::plain(Table::HalfFace),
                    Scattergun => Self::plain(Table::Face(is_light.into())),
                    _ if !has_arcs => Self {
                        ignores_fours: is_heavy,
                        ..usual
                    },
                    _ => Self {
                        modifier: i64::from(is_light) - i64::from(is_heavy && defender == Full),
                        ..usual
                    },
                });
            }
            Body::Missile(_) => OrdnanceKind::Missile,
            Body::Ordnance(ordnance) => ordnance.kind,
            _ => OrdnanceKind::Salvo,
        };
        match (kind, defender) {
            (OrdnanceKind::Nova, _) | (OrdnanceKind::Bolt, Light) => None,
            (OrdnanceKind::Bolt, Full) => Some(Self::plain(Table::SixOnly)),
            (OrdnanceKind::Bolt, Scattergun) => Some(Self::plain(Table::BeamDie)),
            (_, Scattergun) => Some(Self::plain(Table::Face(0))),
            (OrdnanceKind::Salvo | OrdnanceKind::Rockets, _) => Some(usual),
            (_, Full) if has_arcs => Some(Self::plain(Table::Light)),
            _ => Some(Self::plain(Table::SixOnly)),
        }
    }

    /// The dice of a group that fires at another, or at ordnance.
    pub fn of_fighters(
        group: &Squadron,
        is_spent: bool,
        target: &Unit,
        options: &Options,
    ) -> Option<Self> {
        use FighterKind::{Attack, Interceptor, Torpedo};
        let (kind, enemy) = (group.fights_as(), target.squadron());
        if !options.edition.fighters.has_mods {
            let table = match kind {
                _ if is_spent => Table::SixOnly,
                Attack | Torpedo => Table::SixOnly,
                Interceptor => Table::Interceptor,
                _ => Table::Full,
            };
            return Some(Self {
                table,
                ..Self::against(Defender::Full, target, options)?
            });
        }
        let light = Self {
            rerolls: options.rerolls_sixes(),
            ..Self::plain(Table::Light)
        };
        let dice = match enemy {
            Some(enemy) if is_spent || group.is_gunboats() => return Some(Self::of_guns(enemy)),
            Some(enemy) if enemy.is_gunboats() => Self {
                modifier: protection_of_boats(enemy),
                ..light
            },
            Some(_) => Self::against(Defender::Full, target, options)?,
            None if is_spent || group.is_gunboats() || matches!(kind, Attack | Torpedo) => {
                return None;
            }
            None => Self::against(Defender::Light, target, options)
                .or_else(|| Self::against(Defender::Full, target, options))?,
        };
        let skill = match kind {
            Interceptor => 1,
            _ if is_poor_dogfighter(group) => -2,
            _ => 0,
        };
        Some(Self {
            modifier: dice.modifier + skill - i64::from(group.has(FighterMod::Turkey)),
            ..dice
        })
    }

    pub fn roll(self, dice: u32, stream: &mut DiceStream) -> u32 {
        if self.table == Table::BeamDie {
            let beam = BeamDice {
                modifier: self.modifier,
                rerolls: self.rerolls,
                ..BeamDice::default()
            };
            return beam.roll(dice, stream).total as u32;
        }
        let mut kills = 0;
        roll_again_on_six(dice, self.rerolls, stream, |die, depth| {
            let modifier = i64::from(self.table == Table::Interceptor)
                + if depth == 0 { self.modifier } else { 0 };
            kills += match (self.table, modified(die, modifier)) {
                (Table::Face(more), face) => u32::from(face) + more,
                (Table::HalfFace, face) => u32::from(face).div_ceil(2),
                (Table::Full | Table::Interceptor, 6) => 2,
                (Table::Full | Table::Interceptor, 4) => u32::from(!self.ignores_fours),
                (Table::Full | Table::Interceptor | Table::Light, 5) | (_, 6) => 1,
                _ => 0,
            };
        });
        kills
    }
}

/// What is added to all fire at a squadron, if it is of heavy or screened gunboats.
pub fn protection_of_boats(group: &Squadron) -> i64 {
    -i64::from(group.is_gunboats() && group.has(FighterMod::Heavy))
}
