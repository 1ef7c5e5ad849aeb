//! Attacks (Continuum 4.4 to 4.9), by a gun, a squadron, ordnance or a ram: the roll, the record, and
//! the hit that waits to be applied.

use crate::model::{
    Arcs, Attack, AttackKind, AttackResult, Battle, Cause, FiringArc, FormulaError, Ship,
    SystemIndex, UnitId, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry, Rulebook};
use crate::rules::damage::Damage;
use crate::rules::dice::DiceStream;
use crate::rules::formula::Scope;
use crate::rules::protection::AREA_RANGE;
use crate::rules::shot::{Effect, Shot};
use crate::rules::turn::damage::hits::PendingHit;
use crate::rules::turn::fighters::losses::shoot_down;
use crate::rules::turn::state::Turn;
use crate::rules::{defences_against, mount, point_defence, protection, shot};

/// An attack that is about to be rolled.
#[derive(Clone)]
pub struct AttackPlan<'a> {
    pub kind: AttackKind,
    pub attacker: UnitIndex,
    pub target: UnitIndex,
    pub row: &'a CatalogueEntry,
    /// None for a unit that is its own weapon.
    pub system: Option<SystemIndex>,
    pub arc: Option<FiringArc>,
    /// What the dice log shows.
    pub range: f64,
    /// What the formulas use, which stealth and blasts make different.
    pub apparent_range: f64,
    /// How many fighters roll, where that is not all of them.
    pub fighters: Option<u32>,
    /// The class that the formulas use, where that is not the row's.
    pub class: Option<i64>,
    /// The system that a needle goes for.
    pub aim: Option<String>,
    /// The kills that point defence has scored on the attacker.
    pub shot_down: u32,
}

pub fn plan_attack<'r>(
    turn: &Turn,
    kind: AttackKind,
    attacker: UnitIndex,
    target: UnitIndex,
    row: &'r CatalogueEntry,
) -> AttackPlan<'r> {
    let range = turn.range(attacker, target);
    AttackPlan {
        kind,
        attacker,
        target,
        row,
        system: None,
        arc: None,
        range,
        apparent_range: if kind == AttackKind::Gun && !row.is_aimed() {
            protection::apparent_range(row, range, turn.unit(target), &turn.book.catalogue)
        } else {
            range
        },
        fighters: None,
        class: None,
        aim: None,
        shot_down: 0,
    }
}

/// The plan of a unit that is its own weapon. None if the catalogue gives it no attack.
pub fn plan_own_attack<'a>(
    turn: &Turn<'a>,
    by: Attacker,
    attacker: UnitIndex,
    target: UnitIndex,
) -> Option<AttackPlan<'a>> {
    let kind = match by {
        Attacker::Fighters(_)
        | Attacker::UnloadedFighters
        | Attacker::Ace
        | Attacker::Gunboat(_) => AttackKind::Strafe,
        Attacker::PowerCore => AttackKind::Blast,
        Attacker::ShapedCharge => AttackKind::Gun,
        Attacker::Missile(_) => AttackKind::Missile,
        Attacker::Salvo => AttackKind::Salvo,
        Attacker::Mine => AttackKind::Mine,
        Attacker::Ram => AttackKind::Ram,
    };
    Some(plan_attack(
        turn,
        kind,
        attacker,
        target,
        turn.book.catalogue.attack(by)?,
    ))
}

pub fn attack(turn: &mut Turn, plan: &AttackPlan, mut stream: DiceStream) {
    let shot = roll_attack(turn, plan, &mut stream);
    finish_attack(turn, plan, shot, stream);
}

pub fn roll_attack(
    turn: &Turn,
    plan: &AttackPlan,
    stream: &mut DiceStream,
) -> Result<Shot, FormulaError> {
    let defences = defences_met(turn, plan);
    let scope = Scope {
        defences: &defences,
        ..scope(turn, plan)
    };
    shot::fire(&plan.row.weapon, scope, stream)
}

/// Records an attack that has been rolled, and queues its hit. True if there is one.
pub fn finish_attack(
    turn: &mut Turn,
    plan: &AttackPlan,
    shot: Result<Shot, FormulaError>,
    stream: DiceStream,
) -> bool {
    let weapon = &plan.row.weapon;
    if turn.unit(plan.target).ship().is_none() {
        return finish_attack_on_craft(turn, plan, shot.ok(), stream);
    }
    let hits = shot.as_ref().map_or(0, |shot| shot.hits);
    let result = match &shot {
        Err(error) => AttackResult::Unworkable {
            row: plan.row.name.clone(),
            error: *error,
        },
        Ok(shot) if weapon.custom && (shot.effect.is_some() || shot.needs.is_none()) => {
            AttackResult::Custom
        }
        Ok(Shot {
            effect: Some(effect),
            ..
        }) => AttackResult::Hit(effect.damage.total()),
        Ok(_) if plan.kind == AttackKind::Ram => AttackResult::Hit(0),
        Ok(_) => AttackResult::Miss,
    };
    let attack = Attack {
        system: plan.system,
        arc: plan.arc,
        range: plan.range,
        needs: shot.as_ref().ok().and_then(|shot| shot.needs),
        screens: if plan.row.is_screened() {
            screens_met(turn, plan)
        } else {
            0
        },
        defences: defences_met(turn, plan)
            .iter()
            .map(|entry| entry.name.clone())
            .chain(fields_met(turn, plan))
            .collect(),
        weapon: if plan.system.is_none() && is_named_attack(turn, plan) {
            plan.row.name.clone()
        } else {
            String::new()
        },
        ..turn.attack_record(plan.kind, plan.attacker, plan.target, stream, result)
    };
    turn.log_attack(plan.attacker, attack);

    let effect = shot
        .ok()
        .and_then(|shot| shot.effect)
        .filter(|_| !weapon.custom);
    let is_hit = effect.is_some();
    // Whatever comes right up to a dummy exposes it, even with a miss.
    if is_hit || plan.system.is_none() {
        turn.hits.pending.push(PendingHit {
            target: turn.unit(plan.target).id,
            by: Cause::Unit(turn.unit(plan.attacker).id),
            effect: as_landed(turn, plan, effect.unwrap_or_default()),
            aim: plan.aim.clone(),
            emp_hits: if plan.row.has(Ability::EmpBeam) {
                hits
            } else {
                0
            },
            can_be_reflected: plan.row.is_screened() && !plan.row.has(Ability::AdvancedScreens),
        });
    }
    is_hit
}

/// A hit kills one craft, and a blast one for each point of damage.
fn finish_attack_on_craft(
    turn: &mut Turn,
    plan: &AttackPlan,
    shot: Option<Shot>,
    stream: DiceStream,
) -> bool {
    let kills = shot.map_or(0, |shot| shot.hits);
    let attack = Attack {
        system: plan.system,
        ..turn.attack_record(
            plan.kind,
            plan.attacker,
            plan.target,
            stream,
            AttackResult::Kills(kills),
        )
    };
    turn.log_attack(plan.attacker, attack);
    shoot_down(turn, plan.target, kills);
    kills > 0
}

/// Whether the attacker has several kinds of attack, so that the record must say which it made.
fn is_named_attack(turn: &Turn, plan: &AttackPlan) -> bool {
    let unit = turn.unit(plan.attacker);
    let is_group = unit.squadron().is_some() && turn.edition().fighters.has_mods;
    is_group || (plan.kind == AttackKind::Blast && unit.ship().is_some())
}

/// The effect, after what the target's fields and bearing do to it.
fn as_landed(turn: &Turn, plan: &AttackPlan, mut effect: Effect) -> Effect {
    let is_hidden = turn.has(plan.target, Ability::Holofield)
        || turn
            .ship(plan.target)
            .is_some_and(|ship| ship.state.special.cloaked);
    effect.needle &= !is_hidden;
    let from = turn.unit(plan.attacker).position();
    if turn.book.options.rear_attacks
        && plan.kind == AttackKind::Gun
        && effect.damage.total() > 0
        && mount::is_astern(&turn.unit(plan.target).motion, from, turn.edition())
    {
        effect.damage = Damage::past_armour(effect.damage.total());
    }
    effect
}

fn is_direct_fire(plan: &AttackPlan) -> bool {
    matches!(plan.kind, AttackKind::Gun | AttackKind::Strafe) && !plan.row.is_aimed()
}

/// The names of the fields that spoil the attacker's aim.
fn fields_met(turn: &Turn, plan: &AttackPlan) -> Vec<String> {
    let (Some(ship), true) = (turn.ship(plan.target), is_direct_fire(plan)) else {
        return Vec::new();
    };
    let catalogue = &turn.book.catalogue;
    let fields = [
        ("a cloak", ship.state.special.cloaked),
        (
            "a holofield",
            protection::meets_holofield(plan.row, plan.range, ship, catalogue),
        ),
        (
            "stealth",
            plan.kind == AttackKind::Gun && protection::stealth(ship, catalogue) > 0,
        ),
    ];
    fields
        .into_iter()
        .filter(|field| field.1)
        .map(|field| field.0.to_owned())
        .collect()
}

/// What the variables of an attack's formulas stand for.
pub fn scope<'s>(turn: &'s Turn, plan: &AttackPlan) -> Scope<'s> {
    let (attacker, target) = (turn.unit(plan.attacker), turn.unit(plan.target));
    let mut scope = match plan
        .system
        .and_then(|system| turn.mount(plan.attacker, system))
    {
        Some(mount) => mount.scope(target),
        None => Scope::new(attacker, target, plan.row, &turn.book.options),
    };
    (scope.range, scope.class) = (plan.apparent_range, plan.class.unwrap_or(plan.row.index));
    scope.fighters = plan.fighters.unwrap_or(scope.fighters);
    let (screens, dice) = (screens_met(turn, plan), &mut scope.beam_dice);
    dice.screens = screens.min(turn.edition().most_screens);
    dice.extra_screen = screens > dice.screens;
    if let (Some(ship), true) = (target.ship(), is_direct_fire(plan)) {
        dice.holofield =
            protection::meets_holofield(plan.row, plan.range, ship, &turn.book.catalogue)
                && protection::fires_volleys(plan.row);
        dice.modifier_to_all = if ship.state.special.cloaked { -2 } else { 0 };
    } else if let Some(group) = target.squadron() {
        let modifier = point_defence::protection_of_boats(group);
        (dice.modifier, scope.to_hit) = (dice.modifier + modifier, scope.to_hit + modifier);
    }
    scope.shot_down = plan.shot_down;
    scope
}

/// Dust adds a level against guns, and interceptors against guns and fighters. An area screen can
/// take the level one past the edition's limit.
fn screens_met(turn: &Turn, plan: &AttackPlan) -> u32 {
    let AttackPlan {
        kind,
        attacker,
        target,
        row,
        ..
    } = *plan;
    let (Some(ship), edition) = (turn.ship(target), turn.edition()) else {
        return 0;
    };
    let extra = match kind {
        AttackKind::Gun | AttackKind::Blast if plan.system.is_some() => {
            u32::from(is_dusty(turn, attacker, target)) + interceptors(turn, target, attacker)
        }
        AttackKind::Strafe => interceptors(turn, target, attacker),
        _ => 0,
    };
    let from = turn.unit(attacker).position();
    let only_advanced = row.has(Ability::AdvancedScreens);
    let own = if ship.state.special.fires_wave
        && mount::arc_toward(&turn.unit(target).motion, ship, from, edition) == FiringArc::Fore
    {
        0
    } else if only_advanced {
        protection::advanced_screens(ship, &turn.book.catalogue, edition)
    } else {
        protection::screen_level(ship, extra, edition)
    };
    let generators = turn.area_screens.iter().filter_map(|&id| turn.find(id));
    let covering = generators.filter(|&at| {
        turn.is_within(AREA_RANGE, at, target) && !turn.is_within(AREA_RANGE, at, attacker)
    });
    let levels = covering.filter_map(|at| {
        Some(protection::area_screens(
            turn.ship(at)?,
            only_advanced,
            &turn.book.catalogue,
        ))
    });
    (own + levels.max().unwrap_or(0)).min(edition.most_screens + 1)
}

fn defences_met<'a>(turn: &Turn<'a>, plan: &AttackPlan) -> Vec<&'a CatalogueEntry> {
    let ship = turn.ship(plan.target);
    ship.map_or_else(Vec::new, |ship| {
        defences_against(ship, plan.row, &turn.book.catalogue)
    })
}

pub fn with_area_screens(battle: &Battle, book: &Rulebook) -> Vec<UnitId> {
    let has_one = |ship: &Ship| {
        ship.find(|system| book.catalogue.is_able(system, Ability::AreaScreen))
            .is_some()
    };
    battle
        .units
        .iter()
        .filter(|unit| unit.ship().is_some_and(has_one))
        .map(|unit| unit.id)
        .collect()
}

/// The screen levels that a ship's intercepting PDAFs put between it and an attacker.
pub fn interceptors(turn: &Turn, index: UnitIndex, attacker: UnitIndex) -> u32 {
    let unit = turn.unit(index);
    let (Some(ship), Some(pdafs)) = (unit.ship(), turn.intercepting.get(&unit.id)) else {
        return 0;
    };
    let from = turn.unit(attacker).position();
    let arc = mount::arc_toward(&unit.motion, ship, from, turn.edition());
    let pdafs = pdafs.iter().map(|&at| &ship.systems[at]);
    let covering =
        pdafs.filter(|pdaf| pdaf.works() && (pdaf.arcs == Arcs::Unlisted || pdaf.arcs.covers(arc)));
    covering.count() as u32
}

pub fn is_dusty(turn: &Turn, index: UnitIndex, target: UnitIndex) -> bool {
    turn.obstacles
        .dust_between(turn.unit(index).position(), turn.unit(target).position())
}

pub fn strike_with(turn: &mut Turn, plan: &AttackPlan) {
    let stream = turn.stream(plan.attacker, "strike");
    attack(turn, plan, stream);
}
