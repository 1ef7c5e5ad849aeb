//! Rolling a shot (Continuum 4.5 and 5), by its weapon's catalogue entry.

use super::beam::Score;
use super::damage::Damage;
use super::dice::DiceStream;
use super::formula::Scope;
use crate::model::{FormulaError, Modifiers, limits};
use crate::rulebook::{DamageKind, DamageTerm, Weapon};

/// What a hit does to the ship that it lands on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    pub damage: Damage,
    /// The system aimed at is destroyed.
    pub needle: bool,
    /// Every system is lost on this roll.
    pub emp: Option<u8>,
    pub stun: u32,
    pub modifiers: Modifiers,
}

/// What firing does to the ship that fires, hit or miss.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recoil {
    pub damage: Damage,
    pub stats: Vec<(String, i64)>,
}

/// The roll to hit, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShotRoll {
    pub needs: Option<i64>,
    /// None for a miss.
    pub effect: Option<Effect>,
    /// How many small craft it would kill, or parties it would carry.
    pub hits: u32,
}

/// Rolls to hit, and for the effect of a hit.
pub fn fire(
    weapon: &Weapon,
    mut scope: Scope,
    stream: &mut DiceStream,
) -> Result<ShotRoll, FormulaError> {
    // Only to bring an error in them to light.
    scope.keyword(&weapon.range, &mut DiceStream::practice())?;
    scope.keyword(&weapon.cone, &mut DiceStream::practice())?;

    let (own, defences) = (
        scope.keyword(&weapon.modifier, stream)?.unwrap_or(0),
        scope.defences(),
    );
    let modified = |base: i64, keyword| {
        Ok(base
            .saturating_add(own)
            .saturating_add(defences.modifier(keyword)?))
    };
    scope.to_hit = modified(scope.to_hit, |defence| &defence.to_hit)?;
    scope.beam_dice.modifier = modified(scope.beam_dice.modifier, |defence| &defence.beam_die)?;

    let needs = scope.keyword(&weapon.hit, stream)?;
    let least = if scope.beam_dice.sixes_only {
        6
    } else {
        i64::MIN
    };
    let to_hit = scope.to_hit.saturating_add(scope.beam_dice.modifier_to_all);
    let needs = needs.map(|needs| needs.saturating_sub(to_hit).max(least));
    if needs.is_some() || weapon.needle.is_some() || weapon.emp.is_some() {
        scope.roll = stream.d6().into();
    }
    if needs.is_some_and(|needs| scope.roll < needs) {
        return Ok(ShotRoll {
            needs,
            effect: None,
            hits: 0,
        });
    }
    let hits = weapon
        .hits
        .as_ref()
        .map_or(Ok(Score::plain(1)), |hits| scope.score(hits, stream))?;
    let effect = effect(weapon, hits, &scope, stream)?;
    let counts_hits = weapon.hits.is_some() || (needs.is_some() && !weapon.rolls_beam_dice());
    let hits = if counts_hits {
        hits.total
    } else {
        effect.damage.total()
    };
    let has_only_hits = weapon.damage.is_empty() && weapon.hits.is_some() && hits > 0;
    // A beam that scores nothing has missed, but a weapon that is all side effect has not.
    let scored =
        needs.is_some() || has_only_hits || effect != Effect::default() || stream.rolled.is_empty();
    Ok(ShotRoll {
        needs,
        effect: scored.then_some(effect),
        hits: hits.clamp(0, u32::MAX.into()) as u32,
    })
}

fn effect(
    weapon: &Weapon,
    hits: Score,
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<Effect, FormulaError> {
    if hits.total > limits::FORMULA_DICE as i64 {
        return Err(FormulaError::TooManyDice);
    }
    let mut damage = Damage::default();
    for (depth, &hits) in hits.by_depth().iter().enumerate() {
        for _ in 0..hits {
            add_damage(&mut damage, &weapon.damage, depth, scope, stream)?;
        }
    }
    let mut keyword = |formula| scope.keyword(formula, stream);
    Ok(Effect {
        damage,
        needle: keyword(&weapon.needle)?.is_some_and(|needs| scope.roll >= needs)
            | keyword(&weapon.knocks_out)?.is_some_and(|holds| holds != 0),
        emp: keyword(&weapon.emp)?
            .filter(|&needs| needs > 0)
            .map(|needs| needs.min(7) as u8),
        stun: keyword(&weapon.stun)?.unwrap_or(0).clamp(0, 1_000) as u32,
        modifiers: Modifiers {
            to_hit: keyword(&weapon.att)?.unwrap_or(0),
            screens: keyword(&weapon.def)?.unwrap_or(0),
        },
    })
}

pub fn recoil(
    weapon: &Weapon,
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<Recoil, FormulaError> {
    let mut recoil = Recoil::default();
    let undefended = Scope {
        defences: &[],
        ..*scope
    };
    add_damage(&mut recoil.damage, &weapon.to_self, 0, &undefended, stream)?;
    for (name, formula) in &weapon.stats {
        let change = scope.number(formula, stream)?;
        let stat = scope.firer.ship().and_then(|ship| ship.stats.get(name));
        stat.unwrap_or(&0)
            .checked_add(change)
            .ok_or(FormulaError::Overflow)?;
        recoil.stats.push((name.clone(), change));
    }
    Ok(recoil)
}

/// Rolls the damage of one hit that has passed `depth` layers of armour.
fn add_damage(
    damage: &mut Damage,
    terms: &[DamageTerm],
    depth: usize,
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<(), FormulaError> {
    for DamageTerm { amount, kinds } in terms {
        let mut score = scope.score(amount, stream)?;
        score.total = scope.defences().reduce(score.total)?;
        let [points, piercing @ ..] = score.by_depth();
        // Added beam dice are not shared out among the kinds.
        let piercing_kind = match kinds[..] {
            [first, ..] if kinds.iter().all(|&kind| kind == first) => first,
            _ => DamageKind::Plain,
        };
        if points != score.total {
            for (deeper, points) in (depth + 1..).zip(piercing) {
                damage.add(piercing_kind, deeper, points)?;
            }
        }
        let shares = kinds.len() as i64;
        for (place, &kind) in (0..).zip(kinds) {
            let has_odd_point = place < (points % shares).abs();
            damage.add(
                kind,
                depth,
                points / shares + points.signum() * i64::from(has_odd_point),
            )?;
        }
    }
    Ok(())
}
