//! What the orders for special systems do, and what those systems do without any, in plain words.

use super::phrases::{count, tallied};
use crate::forecast;
use crate::model::{
    Action, AimOption, AimedOrder, Bearing, BoardingTask, FighterKind, FireOrder, Mission, Order,
    OrderKind, Orders, OrdnanceKind, Plot, Ship, SystemIndex, Target,
};
use crate::rulebook::{Ability, CatalogueEntry, Ecm};
use crate::view::{Contact, View};

/// What an order does. None for one of those that every game has, which say it themselves.
pub(super) fn of_order<U>(view: &View, unit: Contact, order: &Order<U>) -> Option<String> {
    let entry = entry(view, unit, order);
    let has = |ability| entry.is_some_and(|entry| entry.has(ability));
    let is_one_shot = entry.is_some_and(|entry| entry.weapon.once);
    let words = match order {
        Order::Aimed(shot) => return Some(of_shot(shot, entry?)),
        Order::Action(action) => return Some(of_action(view, unit, action, entry)),
        Order::Train {
            at: Bearing::Arc(_),
            ..
        } => "its weapons bear on that arc only",
        Order::Train { .. } => "each turn it points at where that ship would drift to",
        Order::Board(boarding) => match boarding.task {
            BoardingTask::Capture(..) if can(view, unit, Ability::Transporter) => {
                "each transporter hit sends one party, to take the ship"
            }
            BoardingTask::Capture(..) => {
                "the parties cross only within 6, with speed within 1 and course within 1 point"
            }
            BoardingTask::Raid(_) => "a transporter hit sends one marine to destroy a system",
            BoardingTask::Reinforce => "each transporter hit sends that friend one party",
        },
        Order::Mission(Mission::LandOn(_)) => {
            "it becomes that ship's, and may take the bay of one of its squadrons in flight"
        }
        Order::Ecm(on) if view.options().edition.ecm == Ecm::ShortensRanges => match on {
            true => "missiles, fighters and sensors must come closer to this ship",
            false => "its own ECM stays off until \"ecm on\"",
        },
        Order::Aim(_) if unit.squadron().is_some() => {
            "its ace, or its needle boats, shoot for that system"
        }
        Order::Aim(_) if can(view, unit, Ability::EmpBeam) => {
            "EMP hits are dealt round these systems"
        }
        Order::Fire(FireOrder { aim: Some(_), .. }) if has(Ability::Phaser) => {
            "with an advanced fire control, it fires as a needle beam"
        }
        Order::Fire(_) if has(Ability::Scattergun) => "it spends its one shot on a ship within 6",
        Order::Fire(_) if has(Ability::Feeble) => {
            "it can hurt only a ship within 6 that has no armour, screen or field left"
        }
        Order::Fire(fire) if fire.targets.iter().any(is_squadrons) => {
            "against a squadron each gun rolls one die, and a 6 kills"
        }
        Order::Hold(_) if is_one_shot && (has(Ability::Scattergun) || has(Ability::PdsDie)) => {
            "it is kept back, even from fighters and missiles"
        }
        _ => return None,
    };
    Some(words.to_owned())
}

fn is_squadrons<U>(target: &Target<U>) -> bool {
    matches!(target, Target::Fighters | Target::Gunboats)
}

fn can(view: &View, unit: Contact, ability: Ability) -> bool {
    let catalogue = &view.rulebook().catalogue;
    unit.ship().is_some_and(|ship| catalogue.has(ship, ability))
}

/// The entry of the system that an order names.
fn entry<'v, U>(view: &'v View, unit: Contact, order: &Order<U>) -> Option<&'v CatalogueEntry> {
    let ship = unit.ship()?;
    let system = ship.system(*ship.systems_named(order.system()?).first()?)?;
    view.rulebook().catalogue.entry(system)
}

fn of_shot<U>(shot: &AimedOrder<U>, entry: &CatalogueEntry) -> String {
    let effect = match (entry.weapon.launches, shot.option) {
        _ if entry.has(Ability::Nova) => {
            "it sweeps dead ahead for three turns, hitting friends too; this turn the ship has no thrust, screens or other weapons"
        }
        _ if entry.has(Ability::Wave) => {
            "it fires dead ahead, hitting friends too; this turn no other weapon fires, and screens do not cover the F arc"
        }
        (_, Some(AimOption::Shaped)) => "it is fired straight at the ship, with no blast",
        (_, Some(AimOption::Burst)) => "it bursts at that place, and hits everything within 3",
        (None, Some(AimOption::Regardless)) => {
            "it hits everything on that line, even a friend; next turn the ship cannot thrust or turn"
        }
        (None, _) => {
            "it hits everything on that line, unless a friend is on it; next turn the ship cannot thrust or turn"
        }
        (Some(OrdnanceKind::Bolt), _) => "its blast hits everything within 6, friends too",
        (Some(OrdnanceKind::Rockets), _) => "two rockets are fired at that ship",
        (Some(OrdnanceKind::Antimatter), _) => {
            "it seeks the nearest enemy within 6 of where it is aimed, and its blast hits everything within 3"
        }
        (Some(_), _) => "it seeks the nearest enemy within 6 of where it is aimed",
    };
    match entry.has(Ability::Rests) {
        true => format!("{effect}; the weapon then rests for a turn"),
        false => effect.to_owned(),
    }
}

fn of_action(
    view: &View,
    unit: Contact,
    action: &Action,
    entry: Option<&CatalogueEntry>,
) -> String {
    let words = match action {
        Action::Tune { mode, .. } => {
            let is_late = view.turn() > 0;
            return match entry.is_some_and(|entry| entry.has(Ability::Retunes)) {
                true if is_late => format!("it changes to {mode}, which costs this turn's fire"),
                true => format!("it starts as {mode}; a later change costs a turn's fire"),
                false => format!("it is set to {mode} for the whole battle"),
            };
        }
        Action::Cloak(turns) => {
            let effect = match can(view, unit, Ability::CloakField) {
                true => {
                    "the ship leaves the enemy's map, and can neither see nor fire. It comes back after the last of those moves, in time for the guns"
                }
                false => "the ship is hard to hit, but cannot fire, launch or use screens",
            };
            let turns = count(*turns, "turn");
            return format!("for {turns}, which cannot be cut short, {effect}");
        }
        Action::Arm(kind) => return format!("it will fly as {} fighters", kind.word()),
        Action::Charge => "it gains a die of charge each turn, and can fire once it has 6",
        Action::Shroud => {
            "for this turn it acts as screen 2, and nothing fires, not even point defence"
        }
        Action::Reflex => {
            "for this turn beams may be turned back on the firer, but the ship cannot fire or launch"
        }
        Action::Stealth(true) => "the stealth field shortens enemy ranges",
        Action::Stealth(false) => "the stealth field stays off until \"stealth on\"",
        Action::ActiveSensors(true) => {
            "it can fire beyond 24, and has only level 1 of stealth until \"go passive\""
        }
        Action::ActiveSensors(false) => {
            "it has all of its stealth, and at level 2 cannot fire beyond 24"
        }
        Action::AreaEcm(true) => {
            "friends within 6 are covered, but this ship cannot use fire controls until \"area ecm off\""
        }
        Action::AreaEcm(false) => "the ship can use its fire controls again",
        Action::Detonate => {
            "the ship blows itself up this turn, and the blast hits everything within 3"
        }
        Action::DumpCore => {
            "the power core is thrown out before it can explode, and the ship is left without power"
        }
        Action::BoardersFight(true) => "its boarders fight the defending marines",
        Action::BoardersFight(false) => "its boarders all wreck the ship, and fight nobody",
        Action::Repel(_) => "so many damage control parties fight boarders, and repair nothing",
        Action::Scramble => {
            "if fighters attack while it holds steady, it tries to launch at once, at a risk to a hangar"
        }
        Action::CombatLanding => "every group lands at once, and none of them flies again",
        Action::Load(_) => "the shuttles take so many marines from their ship",
        Action::Evade(true) => {
            "it spends 1 endurance to dodge ships' guns whenever they fire at it"
        }
        Action::Evade(false) => "it never spends endurance to dodge ships' guns",
        Action::PressOn(true) => {
            "if it is caught within reach of its target, it takes the enemy fighters' fire and attacks"
        }
        Action::PressOn(false) => "if enemy fighters catch it, it fights them and does not attack",
        Action::HoldPayload => "it attacks with guns only, until \"use payload\"",
    };
    words.to_owned()
}

/// What a ship's plot risks, and what its special systems do for want of an order.
pub(super) fn notes(view: &View, unit: Contact, orders: &[Order], pending: &Orders) -> Vec<String> {
    let Some(ship) = unit.ship().filter(|_| !view.awaits_fire()) else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    for order in orders {
        match order {
            Order::Plot(plot) => notes.extend(plot_notes(plot).map(String::from)),
            Order::Launch(group) => notes.extend(
                view.contact(*group)
                    .and_then(|group| launch_note(group, pending)),
            ),
            _ => {}
        }
    }
    let has = |kind: OrderKind| orders.iter().any(|order| order.kind() == kind);
    let without = |kind: OrderKind, wanted: &dyn Fn(SystemIndex, &CatalogueEntry) -> bool| {
        let named = orders.iter().filter(|order| order.kind() == kind);
        let named = named.filter_map(Order::system);
        let named: Vec<SystemIndex> = named.flat_map(|name| ship.systems_named(name)).collect();
        let systems = forecast::entries(view, ship);
        let systems = systems.filter(|&(at, entry)| wanted(at, entry) && !named.contains(&at));
        systems.collect::<Vec<_>>()
    };
    let is_unset = |at: SystemIndex, entry: &CatalogueEntry| {
        view.turn() == 0 && entry.mode.is_some() && ship.systems[at].details.mode.is_empty()
    };
    for alike in without(OrderKind::Tune, &is_unset).chunk_by(|a, b| a.1.mode == b.1.mode) {
        let (names, entry) = (names(ship, alike), alike[0].1);
        let lasts = match entry.has(Ability::Retunes) {
            true => "",
            false => " for the whole battle",
        };
        let mode = entry.mode.as_deref().unwrap_or_default();
        notes.push(format!(
            "with no \"tune\" order, set to {mode}{lasts}: {names}"
        ));
    }
    let is_aimed = |at: SystemIndex, entry: &CatalogueEntry| {
        entry.is_aimed() && forecast::has_rested(view, &ship.systems[at])
    };
    let is_idle_transporter =
        |_, entry: &CatalogueEntry| entry.has(Ability::Transporter) && !has(OrderKind::Board);
    let idle = [
        (
            without(OrderKind::Aimed, &is_aimed),
            "silent without an order of its own",
        ),
        (
            without(OrderKind::Train, &|_, entry| entry.has(Ability::Turret)),
            "with no \"train\" order, it turns toward its target",
        ),
        (
            without(OrderKind::Board, &is_idle_transporter),
            "idle without \"board\", \"raid\" or \"reinforce\"",
        ),
    ];
    let idle = idle.into_iter().filter(|(systems, _)| !systems.is_empty());
    notes.extend(idle.map(|(systems, words)| format!("{words}: {}", names(ship, &systems))));
    if !ship.boarders.is_empty() && !has(OrderKind::Repel) {
        notes.push("with no \"repel\" order, damage control parties fight the boarders in threes, after any repair to a core system".to_owned());
    }
    notes
}

fn names(ship: &Ship, systems: &[(SystemIndex, &CatalogueEntry)]) -> String {
    let names = systems.iter().map(|&(at, _)| &ship.systems[at].name);
    tallied(&names.collect::<Vec<_>>())
}

fn plot_notes(plot: &Plot) -> impl Iterator<Item = &'static str> {
    let turns_twice = matches!(plot, Plot::Cinematic(helm) if helm.second_turn != 0);
    let notes = [
        (
            turns_twice,
            "the first turn is made at the start of the move, and the second at its midpoint",
        ),
        (
            plot.is_emergency(),
            "emergency thrust may damage the drive, and if it fails the plot is cut to the usual limits",
        ),
    ];
    notes
        .into_iter()
        .filter_map(|(applies, note)| applies.then_some(note))
}

fn launch_note(unit: Contact, pending: &Orders) -> Option<String> {
    let group = unit.squadron()?;
    let lacks = |kind| pending.in_force(&unit).iter().all(|it| it.kind() != kind);
    let default = match group.kind {
        FighterKind::MultiRole if lacks(OrderKind::Arm) => {
            let role = group.fights_as().word();
            format!("\"arm\" order, so it flies as {role} fighters")
        }
        FighterKind::Assault if lacks(OrderKind::Load) => {
            "\"load\" order, so it takes all the marines that fit".to_owned()
        }
        _ => return None,
    };
    Some(format!("{} has no {default}", unit.name))
}
