//! One direct-fire weapon against one ship: whether it can fire, and what it does.

use super::beam::BeamDice;
use super::capacitor;
use super::dice::DiceStream;
use super::formula::Scope;
use crate::model::{
    Arcs, DamageKind, DamageTerm, EDGE, Fault, FireOrder, FiringArc, Formula, FormulaError,
    Modifiers, Motion, Options, Order, Point, Ruleset, Ship, Target, Unit, Weapon,
};

/// A weapon on its ship.
#[derive(Clone, Copy)]
pub struct Mount<'a> {
    pub unit: &'a Unit,
    pub ship: &'a Ship,
    pub system: usize,
    pub row: &'a Weapon,
    pub options: &'a Options,
}

/// Damage by kind. A negative amount mends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    /// Armour, then hull.
    pub plain: i64,
    pub armour: i64,
    pub hull: i64,
}

impl Damage {
    pub fn plain(plain: i64) -> Self {
        Self {
            plain,
            ..Self::default()
        }
    }

    pub fn past_armour(hull: i64) -> Self {
        Self {
            hull,
            ..Self::default()
        }
    }

    /// Half to armour as far as it lasts, with the odd point, and half to the hull.
    pub fn split(points: i64) -> Self {
        Self {
            plain: points - points / 2,
            armour: 0,
            hull: points / 2,
        }
    }

    pub fn total(self) -> i64 {
        self.plain
            .saturating_add(self.armour)
            .saturating_add(self.hull)
    }

    fn add(&mut self, kind: DamageKind, points: i64) -> Result<(), FormulaError> {
        let pool = match kind {
            DamageKind::Plain => &mut self.plain,
            DamageKind::Armour => &mut self.armour,
            DamageKind::Hull => &mut self.hull,
        };
        *pool = pool.checked_add(points).ok_or(FormulaError::Overflow)?;
        Ok(())
    }
}

impl From<super::beam::Score> for Damage {
    fn from(score: super::beam::Score) -> Self {
        Self {
            plain: score.total - score.piercing,
            armour: 0,
            hull: score.piercing,
        }
    }
}

/// What a hit does to the ship that it lands on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    pub damage: Damage,
    /// The system aimed at is destroyed.
    pub needle: bool,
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
pub struct Shot {
    pub needs: Option<i64>,
    /// None for a miss.
    pub effect: Option<Effect>,
}

/// The arc of a ship's record that a place lies in. A rolled ship's sides are swapped.
pub fn arc_toward(motion: &Motion, ship: &Ship, place: Point, ruleset: Ruleset) -> FiringArc {
    let arc = FiringArc::at(motion.bearing(place), ruleset);
    if ship.state.rolled {
        arc.mirrored()
    } else {
        arc
    }
}

/// Whether a weapon could fire at `place` from `motion`, range aside.
pub fn bears(
    ship: &Ship,
    system: usize,
    row: &Weapon,
    motion: &Motion,
    place: Point,
    options: &Options,
) -> Result<FiringArc, Fault> {
    let arc = arc_toward(motion, ship, place, options.rules);
    let arcs = &ship.systems[system].arcs;
    let covered = match arcs {
        Arcs::Unlisted => row.turret || arc == FiringArc::Fore,
        listed => listed.covers(arc),
    };
    if !covered {
        return Err(Fault::OutOfArc(arc));
    }
    let may_fire_aft = match options.rules {
        Ruleset::Ft2 => arcs.names(FiringArc::Aft),
        Ruleset::Fb => options.aft_fire && !ship.state.burned,
    };
    if arc == FiringArc::Aft && !may_fire_aft {
        return Err(Fault::Astern);
    }
    Ok(arc)
}

/// A row's range, when it is the same for every shot.
pub fn reach(row: &Weapon) -> Option<f64> {
    match row.range {
        Some(Formula::Number(range)) => Some(range as f64),
        _ => None,
    }
}

impl<'a> Mount<'a> {
    /// The scope for a shot at a target behind `screens` levels.
    pub fn scope(&self, target: &'a Unit, screens: u32) -> Scope<'a> {
        let store = capacitor::feeding(self.ship, self.system);
        Scope {
            firer: self.unit,
            target,
            ruleset: self.options.rules,
            range: self.unit.position().distance(target.position()),
            class: self.row.index,
            charge: store.map_or(0, |store| capacitor::charge(self.ship, store)),
            roll: 0,
            beam_dice: BeamDice {
                screens,
                modifier: self.ship.state.modifiers.to_hit,
                rerolls: self.options.rerolls_sixes(),
            },
        }
    }

    /// The line of `orders` that this weapon obeys, or why it is not to fire.
    pub fn fire_order(&self, orders: &[Order]) -> Result<FireOrder, Fault> {
        // A numbered label is closer than a bare name, and of two equal lines the later counts.
        let closeness = |order: &Order| match order.weapon() {
            _ if !matches!(order, Order::Fire(_) | Order::Hold(_)) => None,
            None => Some(0),
            Some(name) => (self.ship.systems_named(name).contains(&self.system))
                .then(|| 1 + u8::from(name.contains('#'))),
        };
        let lines = orders
            .iter()
            .filter_map(|order| Some((closeness(order)?, order)));
        let line = lines.max_by_key(|&(closeness, _)| closeness);
        match line.map(|(_, order)| order) {
            Some(Order::Hold(_)) => Err(Fault::Held),
            line if self.row.once && line.and_then(Order::weapon).is_none() => {
                Err(Fault::AwaitsOrder)
            }
            Some(Order::Fire(order)) => Ok(order.clone()),
            _ => Ok(FireOrder::at(vec![Target::Nearest])),
        }
    }

    /// As [`Self::reaches`], for a forecast. A range that takes dice is rolled with practice ones.
    pub fn would_reach(&self, target: &'a Unit) -> bool {
        self.reaches(target, &DiceStream::practice()).is_ok()
    }

    /// Whether the target is of the right size, in range and in arc.
    ///
    /// A formula that cannot be worked out stops nothing here: the shot reports it.
    pub fn reaches(&self, target: &'a Unit, stream: &DiceStream) -> Result<FiringArc, Fault> {
        let (row, motion, place) = (self.row, &self.unit.motion, target.position());
        let size = target.ship().map(|ship| ship.size(self.options.rules));
        let suits =
            |size| !row.not.contains(&size) && (row.only.is_empty() || row.only.contains(&size));
        if !size.is_some_and(suits) {
            return Err(Fault::WrongKindOfTarget(target.id));
        }
        let limit = |formula: &Option<Formula>| {
            let formula = formula.as_ref()?;
            let limit = self.scope(target, 0).number(formula, &mut stream.clone());
            Some(limit.ok()? as f64)
        };
        let range = motion.position.distance(place);
        if let Some(reach) = reach(row).or_else(|| limit(&row.range))
            && range > reach + EDGE
        {
            return Err(Fault::OutOfRange { range, reach });
        }
        let arc = bears(self.ship, self.system, row, motion, place, self.options)?;
        let width = 360.0 / FiringArc::of(self.options.rules).len() as f64;
        let bearing = motion.bearing(place).abs();
        let off_centre = (bearing - (bearing / width).round() * width).abs();
        match limit(&row.cone) {
            Some(cone) if off_centre > cone / 2.0 + EDGE => Err(Fault::OutOfArc(arc)),
            _ => Ok(arc),
        }
    }
}

/// Rolls to hit, and for the effect of a hit.
pub fn fire(row: &Weapon, mut scope: Scope, stream: &mut DiceStream) -> Result<Shot, FormulaError> {
    // Only to bring a flaw in them to light.
    scope.keyword(&row.range, &mut DiceStream::practice())?;
    scope.keyword(&row.cone, &mut DiceStream::practice())?;
    let needs = scope.keyword(&row.hit, stream)?;
    let needs = needs.map(|needs| needs.saturating_sub(scope.beam_dice.modifier));
    if needs.is_some() || row.needle.is_some() {
        scope.roll = stream.d6().into();
    }
    if needs.is_some_and(|needs| scope.roll < needs) {
        return Ok(Shot {
            needs,
            effect: None,
        });
    }
    let effect = Effect {
        damage: damage(&row.damage, &scope, stream)?,
        needle: scope
            .keyword(&row.needle, stream)?
            .is_some_and(|needs| scope.roll >= needs),
        stun: scope
            .keyword(&row.stun, stream)?
            .unwrap_or(0)
            .clamp(0, 1_000) as u32,
        modifiers: Modifiers {
            to_hit: scope.keyword(&row.att, stream)?.unwrap_or(0),
            screens: scope.keyword(&row.def, stream)?.unwrap_or(0),
        },
    };
    // A beam that scores nothing has missed, but a weapon that is all side effect has not.
    let scored = needs.is_some() || effect != Effect::default() || stream.rolled.is_empty();
    Ok(Shot {
        needs,
        effect: scored.then_some(effect),
    })
}

pub fn recoil(
    row: &Weapon,
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<Recoil, FormulaError> {
    let mut recoil = Recoil {
        damage: damage(&row.to_self, scope, stream)?,
        stats: Vec::new(),
    };
    for (name, formula) in &row.stats {
        let change = scope.number(formula, stream)?;
        let stat = scope.firer.ship().and_then(|ship| ship.stats.get(name));
        stat.unwrap_or(&0)
            .checked_add(change)
            .ok_or(FormulaError::Overflow)?;
        recoil.stats.push((name.clone(), change));
    }
    Ok(recoil)
}

fn damage(
    damage_terms: &[DamageTerm],
    scope: &Scope,
    stream: &mut DiceStream,
) -> Result<Damage, FormulaError> {
    let mut damage = Damage::default();
    for DamageTerm { amount, kinds } in damage_terms {
        let score = scope.score(amount, stream)?;
        let for_armour_only = kinds.iter().all(|&kind| kind == DamageKind::Armour);
        let piercing = if for_armour_only {
            0
        } else {
            score.piercing.clamp(0, score.total.max(0))
        };
        damage.add(DamageKind::Hull, piercing)?;
        let (points, shares) = (score.total - piercing, kinds.len() as i64);
        for (place, &kind) in (0..).zip(kinds) {
            let odd = if place < (points % shares).abs() {
                points.signum()
            } else {
                0
            };
            damage.add(kind, points / shares + odd)?;
        }
    }
    Ok(damage)
}
