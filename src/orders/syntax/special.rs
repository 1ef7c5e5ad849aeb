//! The orders for systems that only some games have. In other games their words are not orders.

use super::cursor::Cursor;
use super::fire::{enemy_system, orders};
use crate::model::{
    Action, Bearing, Boarding, BoardingTask, Clause, FighterKind, FiringArc, Order, OrderKind,
    Shorthand,
};
use crate::orders::names::Among;
use crate::rulebook::{Ability, Attacker, Ecm, Launching, Role, Rulebook};
use strum::VariantArray;

const ARCS: &[(&str, FiringArc)] = &[
    ("f", FiringArc::Fore),
    ("fs", FiringArc::ForeStarboard),
    ("as", FiringArc::AftStarboard),
    ("a", FiringArc::Aft),
    ("ap", FiringArc::AftPort),
    ("fp", FiringArc::ForePort),
];

/// Whether a game's rules have such an order for any ship.
pub fn is_offered(kind: OrderKind, book: &Rulebook) -> bool {
    let (catalogue, edition) = (&book.catalogue, book.edition());
    let knows = |ability| catalogue.knows(ability);
    let mut entries = catalogue.entries().iter();
    match kind {
        OrderKind::Aimed => entries.any(|entry| entry.role == Role::Gun && entry.is_aimed()),
        OrderKind::Train => knows(Ability::Turret),
        OrderKind::Tune => entries.any(|entry| entry.mode.is_some()),
        OrderKind::Charge => knows(Ability::Wave),
        OrderKind::Shroud => knows(Ability::Shroud),
        OrderKind::Reflex => knows(Ability::Reflex),
        OrderKind::Cloak => knows(Ability::CloakDevice) || knows(Ability::CloakField),
        OrderKind::Stealth | OrderKind::ActiveSensors => {
            knows(Ability::StealthHull) || knows(Ability::StealthField)
        }
        OrderKind::AreaEcm => edition.ecm == Ecm::ShortensRanges,
        OrderKind::Detonate => knows(Ability::SuicideCharge),
        OrderKind::DumpCore => catalogue.attack(Attacker::PowerCore).is_some(),
        OrderKind::Board => edition.boarding.is_some(),
        OrderKind::BoardersFight | OrderKind::Repel => edition.has_boarding_parties(),
        OrderKind::Scramble => book.options.scramble,
        // Without the option it is still read, so that the refusal can say why.
        OrderKind::CombatLanding => {
            book.options.combat_landings || edition.fighters.launching == Launching::ByTubes
        }
        OrderKind::Arm | OrderKind::Load | OrderKind::HoldPayload => edition.fighters.has_mods,
        OrderKind::PressOn => edition.fighters.can_press_on,
        OrderKind::Evade => edition.guns_reach_squadrons,
        _ => true,
    }
}

pub fn action(action: Action) -> Option<Vec<Clause>> {
    orders([Order::Action(action)])
}

/// `Pulser #2 long`, `all short` or `short`. The check lists the settings if this is a wrong one.
pub fn tune(it: &mut Cursor) -> Option<Vec<Clause>> {
    let mut entries = it.tokens.names.book().catalogue.entries().iter();
    let is_mode = entries.any(|entry| entry.mode.as_deref() == Some(it.word(0)));
    let weapon = match is_mode || it.take("all") {
        true => "all".to_owned(),
        false => it.known(Among::Systems)?.0,
    };
    let mode = Some(it.word(0)).filter(|mode| mode.len() > 2)?.to_owned();
    it.at += 1;
    action(Action::Tune { weapon, mode }).filter(|_| it.is_at_break())
}

/// `Turret #2 FS`, `Turret at Heron`, or for every turret, `FS`.
pub fn train(it: &mut Cursor) -> Option<Vec<Clause>> {
    let start = it.at;
    if it.take("turrets|turret") {
        it.take("#");
        it.number();
    } else if it.is_at_name(Among::Systems) || it.clone().quoted().is_some() {
        it.known(Among::Systems)?;
    }
    let turret = match it.since(start).trim_matches('"') {
        "" => "all".to_owned(),
        turret => turret.to_owned(),
    };
    let at = match it.take("at") {
        true => Bearing::Unit(it.one_unit()?),
        false => Bearing::Arc(it.choose(ARCS).filter(|_| it.is_at_break())?),
    };
    orders([Order::Train { turret, at }])
}

/// A squadron of the ship's, by its letter or its name.
pub fn squadron(it: &mut Cursor) -> Option<String> {
    let letter = it.tokens.text_of(it.at..it.at + 1);
    let is_letter = letter.len() == 1 && letter.starts_with(char::is_alphabetic);
    if !is_letter || it.is_at_long_name(Among::Units) {
        return it.name(Among::Units);
    }
    it.at += 1;
    // `a squadron` does not say which, and `S1` is a turn.
    let is_article = letter == "a" && it.word(0).len() > 6;
    (!is_article && it.tokens.is_word_end(it.at)).then(|| letter.to_owned())
}

/// An order for the squadrons named before `link`, or with none named, for the unit itself.
fn for_squadrons(
    it: &mut Cursor,
    link: &str,
    order: fn(&mut Cursor) -> Option<Action>,
) -> Option<Vec<Clause>> {
    let unnamed = |it: &mut Cursor| {
        it.take(link);
        order(it)
    };
    if let Some(order) = it.attempt(unnamed) {
        return action(order);
    }
    let names = it.list(Among::Own, link, squadron)?;
    it.need(link)?;
    let order = Shorthand::ForSquadrons(names, order(it)?);
    Some(vec![Clause::Shorthand(order)])
}

pub fn arm(it: &mut Cursor) -> Option<Vec<Clause>> {
    for_squadrons(it, "as", |it| {
        let word = it.word(0).trim_end_matches('s');
        let kind = FighterKind::VARIANTS.iter().find(|it| it.word() == word)?;
        it.at += 1;
        Some(Action::Arm(*kind))
    })
}

pub fn load(it: &mut Cursor) -> Option<Vec<Clause>> {
    for_squadrons(it, "with", |it| {
        let marines = it.number()?;
        it.take("marines|marine");
        Some(Action::Load(marines))
    })
}

/// `Heron`, or `Heron with 2 marines, 1 dcp`.
pub fn board(it: &mut Cursor) -> Option<Vec<Clause>> {
    let target = it.one_unit()?;
    if !it.take("with") {
        return boarding(target, BoardingTask::Capture(None, 0));
    }
    let marines = it.attempt(|it| {
        let count = it.number();
        ((count.is_some() || it.take("all")) && it.take("marines|marine")).then_some(count)
    });
    let parties = it.attempt(|it| {
        it.take(",|and");
        it.number().filter(|_| it.take("dcps|dcp"))
    });
    let sent = (marines.unwrap_or(Some(0)), parties.unwrap_or(0));
    boarding(target, BoardingTask::Capture(sent.0, sent.1)).filter(|_| sent != (Some(0), 0))
}

pub fn raid(it: &mut Cursor) -> Option<Vec<Clause>> {
    let target = it.one_unit()?;
    let system = if it.take("aim|, aim") {
        Some(enemy_system(it)?)
    } else {
        None
    };
    boarding(target, BoardingTask::Raid(system))
}

pub fn boarding(target: String, task: BoardingTask) -> Option<Vec<Clause>> {
    orders([Order::Board(Boarding { target, task })])
}
