//! The grammar of the orders for systems that only some games have.
//!
//! A rule counts only in a game that offers its kind of order, so elsewhere its words mean what
//! they would without it: `scramble` launches fighters, and `board` is only a word.

use super::clause::Interpretation;
use super::commands::{Rule, sole_target};
use super::objects::Objects;
use super::setup;
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use super::write::quoted;
use super::{aimed, boarding};
use crate::model::words::count;
use crate::model::{
    Action, Advice, Bearing, Clause, FighterKind, FiringArc, Fix, Order, OrderKind, Shorthand,
};
use crate::rulebook::{Ability, Attacker, Ecm, Launching, Role, Rulebook};
use strum::VariantArray;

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
        OrderKind::Board | OrderKind::BoardersFight | OrderKind::Repel => edition.boarding,
        OrderKind::Scramble => book.options.scramble,
        // Without the option it is still read, so that the refusal can say why.
        OrderKind::CombatLanding => {
            book.options.combat_landings || edition.fighters.launching == Launching::ByTubes
        }
        OrderKind::Arm | OrderKind::Load | OrderKind::HoldPayload => edition.fighters.has_mods,
        OrderKind::Evade => edition.guns_reach_squadrons,
        _ => true,
    }
}

/// Orders that are one term and nothing more.
const PLAIN: &[(Term, Action)] = &[
    (Term::Shroud, Action::Shroud),
    (Term::Reflex, Action::Reflex),
    (Term::StealthOn, Action::Stealth(true)),
    (Term::StealthOff, Action::Stealth(false)),
    (Term::GoActive, Action::ActiveSensors(true)),
    (Term::GoPassive, Action::ActiveSensors(false)),
    (Term::AreaEcmOn, Action::AreaEcm(true)),
    (Term::AreaEcmOff, Action::AreaEcm(false)),
    (Term::Detonate, Action::Detonate),
    (Term::DumpCore, Action::DumpCore),
    (Term::BoardersFight, Action::BoardersFight(true)),
    (Term::BoardersWreck, Action::BoardersFight(false)),
    (Term::Scramble, Action::Scramble),
    (Term::CombatLanding, Action::CombatLanding),
    (Term::Evade, Action::Evade(true)),
    (Term::Stand, Action::Evade(false)),
    (Term::HoldPayload, Action::HoldPayload),
];

/// Terms that take back a kind of order.
const CANCELLING: &[(Term, OrderKind)] = &[
    (Term::ShroudOff, OrderKind::Shroud),
    (Term::ReflexOff, OrderKind::Reflex),
    (Term::CloakOff, OrderKind::Cloak),
    (Term::UsePayload, OrderKind::HoldPayload),
];

#[rustfmt::skip]
const RULES: &[(Term, OrderKind, Rule)] = &[
    (Term::Deploy, OrderKind::Deploy, setup::deploy),
    (Term::Fire, OrderKind::Aimed, aimed::after_verb),
    (Term::Launch, OrderKind::Aimed, aimed::after_verb),
    (Term::Arm, OrderKind::Aimed, aimed::after_verb),
    (Term::Train, OrderKind::Train, train),
    (Term::Tune, OrderKind::Tune, tune),
    (Term::Set, OrderKind::Tune, |rest, it| tune(rest, it).filter(|_| names_mode(rest, it))),
    (Term::Charge, OrderKind::Charge, charge),
    (Term::Cloak, OrderKind::Cloak, cloak),
    (Term::Board, OrderKind::Board, boarding::board),
    (Term::Raid, OrderKind::Board, boarding::raid),
    (Term::Reinforce, OrderKind::Board, boarding::reinforce),
    (Term::Launch, OrderKind::Board, boarding::send),
    (Term::Transport, OrderKind::Board, boarding::send),
    (Term::Repel, OrderKind::Repel, boarding::repel),
    (Term::RecoverAllNow, OrderKind::CombatLanding, |rest, it| action(Action::CombatLanding).filter(|_| rest.is_empty() && it.book.options.combat_landings)),
    (Term::Arm, OrderKind::Arm, arm),
    (Term::Load, OrderKind::Load, load),
];

/// Each rule that the words could be an order of, with what it is to read.
pub fn rules<'w>(words: Words<'w>, book: &Rulebook) -> impl Iterator<Item = (Rule, Words<'w>)> {
    let with_verbs = RULES.iter().filter_map(move |&(verb, kind, rule)| {
        let rest = words.strip(verb).filter(|rest| rest.first() != ",")?;
        is_offered(kind, book).then(|| (rule, rest.skip(Term::Colon)))
    });
    let verbless: [Rule; 4] = [
        setup::without_verb,
        plain,
        train_without_verb,
        aimed::without_verb,
    ];
    with_verbs.chain(verbless.map(|rule| (rule, words)))
}

/// How to write each order, for someone who has got it wrong.
#[rustfmt::skip]
const EXAMPLES: &[(&str, OrderKind, &str)] = &[
    
    ("bolt", OrderKind::Aimed, "bolt at NAME, or bolt at X,Y"),
    ("rockets", OrderKind::Aimed, "rockets at NAME"),
    ("antimatter", OrderKind::Aimed, "antimatter at NAME, or antimatter at X,Y burst"),
    ("train", OrderKind::Train, "train Turret at NAME, or train Turret FS. The arcs are F, FS, AS, A, AP and FP"),
    ("tune", OrderKind::Tune, "tune WEAPON SETTING, as in tune Pulser long"),
    ("shroud", OrderKind::Shroud, "shroud, which lasts for one turn"),
    ("reflex", OrderKind::Reflex, "reflex, which lasts for one turn"),
    ("cloak", OrderKind::Cloak, "cloak 3, for three turns"),
    ("stealth", OrderKind::Stealth, "stealth on, or stealth off"),
    ("detonate", OrderKind::Detonate, "detonate"),
    ("board", OrderKind::Board, "board NAME, or board NAME with 2 marines, 1 dcp"),
    ("raid", OrderKind::Board, "raid NAME aim SYSTEM"),
    ("reinforce", OrderKind::Board, "reinforce SHIP"),
    ("boarders", OrderKind::BoardersFight, "boarders fight, or boarders wreck"),
    ("repel", OrderKind::Repel, "repel with 2, for two damage control parties"),
    ("arm", OrderKind::Arm, "arm A as interceptor"),
    ("load", OrderKind::Load, "load A with 4 marines"),
    ("evade", OrderKind::Evade, "evade, under a squadron's name"),
];

/// How to write the order that starts with this word, if the game has one.
pub fn example(word: &str, book: &Rulebook) -> Option<&'static str> {
    let found = EXAMPLES.iter().find(|(verb, ..)| *verb == word);
    found.and_then(|&(_, kind, example)| is_offered(kind, book).then_some(example))
}

/// The game's verbs that a word may be a slip for.
pub fn corrections<'a>(word: &'a str, book: &'a Rulebook) -> impl Iterator<Item = &'static str> {
    let is_near = move |verb: &str| {
        word.len() > 3
            && word.len().abs_diff(verb.len()) <= 1
            && strsim::osa_distance(word, verb) == 1
    };
    let near = EXAMPLES
        .iter()
        .filter(move |&&(verb, kind, _)| is_near(verb) && is_offered(kind, book));
    near.map(|&(verb, ..)| verb)
}

pub fn write_action(action: &Action) -> String {
    match action {
        Action::Tune { weapon, mode } => format!("tune {} {mode}", quoted(weapon)),
        Action::Charge => "charge Wave Gun".to_owned(),
        Action::Cloak(turns) => format!("cloak {turns}"),
        Action::Repel(parties) => format!("repel with {parties}"),
        Action::Arm(kind) => format!("arm as {}", kind.word()),
        Action::Load(marines) => format!("load {}", count(*marines, "marine")),
        Action::Shroud => Term::Shroud.word().to_owned(),
        Action::Reflex => Term::Reflex.word().to_owned(),
        Action::Stealth(on) => either(*on, Term::StealthOn, Term::StealthOff),
        Action::ActiveSensors(on) => either(*on, Term::GoActive, Term::GoPassive),
        Action::AreaEcm(on) => either(*on, Term::AreaEcmOn, Term::AreaEcmOff),
        Action::Detonate => Term::Detonate.word().to_owned(),
        Action::DumpCore => Term::DumpCore.word().to_owned(),
        Action::BoardersFight(on) => either(*on, Term::BoardersFight, Term::BoardersWreck),
        Action::Scramble => Term::Scramble.word().to_owned(),
        Action::CombatLanding => Term::RecoverAllNow.word().to_owned(),
        Action::Evade(on) => either(*on, Term::Evade, Term::Stand),
        Action::HoldPayload => Term::HoldPayload.word().to_owned(),
    }
}

/// A squadron's order as it is written on its carrier's line, if it can name the squadron there.
pub fn write_for_squadron(letter: &str, order: &Order<String>) -> Option<String> {
    let letter = quoted(letter);
    match order {
        Order::Action(Action::Arm(kind)) => Some(format!("arm {letter} as {}", kind.word())),
        Order::Action(Action::Load(marines)) => {
            Some(format!("load {letter} with {}", count(*marines, "marine")))
        }
        _ => None,
    }
}

pub fn write_train(turret: &str, at: &Bearing<String>) -> String {
    let turret = quoted(turret);
    match at {
        Bearing::Arc(arc) => format!("train {turret} {arc}"),
        Bearing::Unit(ship) if arc(Tokens::of(ship).words()).is_some() => {
            format!("train {turret} at \"{ship}\"")
        }
        Bearing::Unit(ship) => format!("train {turret} at {}", quoted(ship)),
    }
}

fn either(is_first: bool, first: Term, second: Term) -> String {
    if is_first { first } else { second }.word().to_owned()
}

pub fn action(action: Action) -> Option<Interpretation> {
    Some(Interpretation::order(Order::Action(action)))
}

fn plain(words: Words, objects: &Objects) -> Option<Interpretation> {
    // `raise the shroud`, or `switch on the reflex field`.
    let switched = words.strip(Term::SwitchOn);
    let bare = switched.map(|rest| rest.skip(Term::Determiner));
    let is = |term: Term| {
        words.is(term)
            || (matches!(term, Term::Shroud | Term::Reflex) && bare.is_some_and(|it| it.is(term)))
    };
    let (order, kind) = match PLAIN.iter().find(|(term, _)| is(*term)) {
        Some((_, action)) => {
            let order = Order::Action(action.clone());
            let kind = order.kind();
            (Interpretation::order(order), kind)
        }
        None => {
            let &(_, kind) = CANCELLING.iter().find(|(term, _)| words.is(*term))?;
            let cancel = Shorthand::Cancel(kind, None);
            (Interpretation::shorthand(cancel), kind)
        }
    };
    is_offered(kind, objects.book).then_some(order)
}

/// `charge Wave Gun`. For a fleet without one, `charge` alone is a helm order.
fn charge(words: Words, objects: &Objects) -> Option<Interpretation> {
    if words.is_empty() && has_wave_gun(objects) {
        let advice = Advice::new("\"charge\" could be for the wave gun or for the helm");
        return unclear(
            advice,
            ["charge Wave Gun", "close on nearest"].map(String::from),
        );
    }
    action(Action::Charge).filter(|_| words.skip(Term::Determiner).is(Term::WaveGun))
}

pub fn has_wave_gun(objects: &Objects) -> bool {
    let mut entries = objects.book.catalogue.entries().iter();
    entries.any(|entry| entry.has(Ability::Wave) && objects.names.system(&entry.name).is_known())
}

/// Refuses words that could be either of two orders, and offers both.
pub fn unclear(advice: Advice, orders: [String; 2]) -> Option<Interpretation> {
    let advice = advice.fixes(orders.map(Fix::Order));
    Some(Interpretation::of(Clause::Unreadable(advice)))
}

/// `cloak 3`, or `cloak for three turns`.
fn cloak(words: Words, _: &Objects) -> Option<Interpretation> {
    let turns = words.skip(Term::For).skip_end(Term::Turns).number()?;
    action(Action::Cloak(turns)).filter(|_| turns > 0)
}

/// `tune Pulser #2 long`, `tune all to short range`, or with no weapon, `tune short`.
fn tune(words: Words, objects: &Objects) -> Option<Interpretation> {
    let is_known_mode = names_mode(words, objects);
    let words = words.skip_end(Term::Setting);
    let named = words.before(words.len().checked_sub(1)?).skip_end(Term::At);
    let is_all = named.is_empty() || named.is(Term::Every) || named.is(Term::Everything);
    let weapons = match is_all {
        true => vec!["all".to_owned()],
        false => objects.systems(named)?,
    };
    // The check lists the settings for someone who has named a weapon and a wrong one.
    let is_word = words.last().chars().all(char::is_alphabetic);
    let is_sure = is_known_mode || (is_word && !named.is_empty() && objects.cost() == 0);
    let mode = words.last().to_owned();
    let order = |weapon| {
        let mode = mode.clone();
        Order::Action(Action::Tune { weapon, mode })
    };
    is_sure.then(|| Interpretation::orders(weapons.into_iter().map(order)))
}

fn names_mode(words: Words, objects: &Objects) -> bool {
    let last = words.skip_end(Term::Setting).last();
    let mut entries = objects.book.catalogue.entries().iter();
    entries.any(|entry| entry.mode.as_deref() == Some(last))
}

/// `train Turret #2 FS`, `train the turrets on Heron`, or with no turret, `train FS`.
fn train(words: Words, objects: &Objects) -> Option<Interpretation> {
    let order = |turret: &str, at| {
        let turret = turret.to_owned();
        Some(Interpretation::order(Order::Train { turret, at }))
    };
    if let Some(arc) = arc(words) {
        return order("all", Bearing::Arc(arc));
    }
    let named = words.skip(Term::Every).skip(Term::Determiner);
    let is_number = |rest: &Words| rest.first().trim_start_matches('#').parse::<u32>().is_ok();
    let rest = named.strip(Term::Turret)?;
    let rest = rest.from(usize::from(is_number(&rest)));
    let turret = named.before(named.len() - rest.len()).text();
    if let Some(arc) = arc(rest) {
        return order(turret, Bearing::Arc(arc));
    }
    let target = rest.strip(Term::Toward).or(rest.strip(Term::FireAt))?;
    if target.is(Term::Port) || target.is(Term::Starboard) {
        let advice = Advice::new("this does not say which arc on that side");
        let side = if target.is(Term::Port) { 'P' } else { 'S' };
        return unclear(
            advice,
            ['F', 'A'].map(|end| format!("train {turret} {end}{side}")),
        );
    }
    order(turret, Bearing::Unit(sole_target(target, objects)?))
}

/// `Turret FS`. With a ship's name, `Turret at Heron` is an order to fire.
fn train_without_verb(words: Words, objects: &Objects) -> Option<Interpretation> {
    let has_arc =
        words.starts_with(Term::Turret) && (1..=2).any(|at| arc(words.from(at)).is_some());
    let is_order = has_arc && is_offered(OrderKind::Train, objects.book);
    train(Some(words).filter(|_| is_order)?, objects)
}

/// `FS`, `fore starboard` or `to the aft arc`.
fn arc(words: Words) -> Option<FiringArc> {
    const ARCS: [(Term, FiringArc); 6] = [
        (Term::ForeArc, FiringArc::Fore),
        (Term::ForeStarboardArc, FiringArc::ForeStarboard),
        (Term::AftStarboardArc, FiringArc::AftStarboard),
        (Term::AftArc, FiringArc::Aft),
        (Term::AftPortArc, FiringArc::AftPort),
        (Term::ForePortArc, FiringArc::ForePort),
    ];
    let words = words.strip(Term::FireAt).unwrap_or(words);
    let words = words.from(usize::from(words.first() == "the"));
    let words = words.skip(Term::Arc).skip_end(Term::Arc);
    ARCS.iter().find(|it| words.is(it.0)).map(|it| it.1)
}

/// `arm A as interceptor`, or under the squadron's name, `arm as interceptor`.
fn arm(words: Words, objects: &Objects) -> Option<Interpretation> {
    let (groups, role) = words.split(Term::As).unwrap_or((words.before(0), words));
    let role = role.skip(Term::Determiner).skip_end(Term::Fighters);
    let word = Some(role.first()).filter(|_| role.len() == 1)?;
    let mut kinds = FighterKind::VARIANTS.iter();
    let kind = kinds.find(|kind| kind.word() == word.strip_suffix('s').unwrap_or(word))?;
    for_squadrons(groups, Action::Arm(*kind), objects)
}

/// `load A with 4 marines`, `load 4 marines into A`, or under the squadron's name, `load 4 marines`.
fn load(words: Words, objects: &Objects) -> Option<Interpretation> {
    let marines_first = words
        .split(Term::FireAt)
        .map(|(load, groups)| (groups, load));
    let cut = words.split(Term::With).or(marines_first);
    let (groups, marines) = cut.unwrap_or((words.before(0), words));
    let marines = marines.skip_end(Term::Marines).number()?;
    for_squadrons(groups, Action::Load(marines), objects)
}

fn for_squadrons(groups: Words, order: Action, objects: &Objects) -> Option<Interpretation> {
    if groups.is_empty() || groups.skip(Term::Determiner).is(Term::Fighters) {
        return action(order);
    }
    let is_letter = |item: &Words| item.text().len() == 1;
    let letters = groups.list();
    let names = match letters.iter().all(is_letter) {
        true => letters.iter().map(|it| it.text().to_owned()).collect(),
        false => objects.units(groups)?,
    };
    Some(Interpretation::shorthand(Shorthand::ForSquadrons(
        names, order,
    )))
}
