//! Each kind of order in the language: how it is read, how it is written, and its lines in `help`.
//!
//! A rule is a verb and a reader for what follows it.

use super::clause::{Interpretation, Reference, is_means};
use super::objects::{self, Objects};
use super::phrase::{measure, point};
use super::vocabulary::Term;
use super::words::Words;
use super::write::{exact, quoted, target, write_aim, write_fire};
use super::{aimed, boarding, fire, movement, special};
use crate::model::{
    AimPoint, Clause, Course, Likeness, Mission, Move, Order, OrderKind, Shorthand, Steering, Step,
    Target,
};
use strum::VariantArray;

/// The part of `help` that an order stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Helm,
    Firing,
    Ship,
    /// For a ship, in a game with fog.
    Sensors,
    Squadron,
    /// For a system that few ships have. Its examples are made from the reader's own ships.
    Special,
}

pub struct Usage {
    pub topic: Topic,
    /// Orders, each with what it does.
    pub examples: &'static [(&'static str, &'static str)],
    /// The verbs that may follow `cancel`.
    cancelled_by: &'static [Term],
}

#[rustfmt::skip]
pub fn usage(kind: OrderKind) -> Usage {
    use Topic::{Firing, Helm, Sensors, Ship, Special, Squadron};
    let (topic, cancelled_by, examples): (_, &[_], &[_]) = match kind {
        // Plots differ with the game's movement, and `help` has a section for each.
        OrderKind::Plot => (Ship, &[], &[]),
        OrderKind::Deploy => (Special, &[Term::Deploy], &[]),
        OrderKind::Steer => (Helm, &[Term::Follow, Term::CloseOn], &[
            ("follow Osprey", "keep formation with a friend"),
            ("close on Heron", "make for it; or close on nearest"),
            ("keep range 30 from Heron", "stand off at that range"),
        ]),
        OrderKind::Fire => (Firing, &[], &[
            ("fire at Heron, nearest", "each weapon takes the first target that it can reach"),
            ("fire at weakest within 12", "also a size, such as capital, or a class, such as the carrier"),
            ("fire B-Battery #2 at Heron", "one weapon's own line; one-shot weapons need one"),
            ("fire everything at Heron", "one-shot weapons too"),
            ("hold fire", "or hold one weapon: hold B-Battery"),
            ("fire at will", "back to the nearest enemy"),
        ]),
        OrderKind::Truce => (Firing, &[], &[
            ("fire at red", "the nearest ship of that side"),
            ("hold fire at red", "keep a truce with that side, until: end truce"),
        ]),
        OrderKind::Aim => (Firing, &[Term::Aim], &[("aim Fire Control", "what needle beams and needle missiles go for")]),
        OrderKind::Repair => (Ship, &[Term::Repair], &[("repair Drive, Fire Control", "otherwise the crew choose")]),
        OrderKind::Defend => (Ship, &[Term::Defend], &[("defend Osprey", "lend area defences to a friend within 6")]),
        OrderKind::Launch => (Ship, &[Term::Launch], &[("launch A", "the ship must hold course and speed")]),
        OrderKind::Recover => (Ship, &[Term::Recover], &[("recover A", "likewise")]),
        OrderKind::Salvo => (Ship, &[Term::Salvo], &[("salvo at Heron", "at where it would drift to; or salvo at 40,25")]),
        OrderKind::Missile => (Ship, &[Term::Missile], &[("missile at Heron", "one missile for each such line")]),
        OrderKind::Mine => (Ship, &[Term::Mine], &[("mine", "drop a mine")]),
        OrderKind::Sweep => (Ship, &[Term::Sweep], &[("sweep", "clear mines, in place of firing")]),
        OrderKind::Scan => (Sensors, &[Term::Scan], &[("scan Bogey 3", "identify it at up to 54, and show yourself")]),
        OrderKind::Ecm => (Sensors, &[], &[("ecm on", "spoil enemy scans, and your own; ecm off")]),
        OrderKind::Jump => (Ship, &[Term::Jump], &[("jump", "no thrust or fire now, and gone next turn")]),
        OrderKind::Ram => (Ship, &[Term::Ram], &[("ram Heron", "needs to end within 2, and a lucky roll")]),
        OrderKind::Surrender => (Ship, &[Term::Surrender], &[("surrender", "take this ship out of the game")]),
        OrderKind::Mission => (Squadron, &[], &[
            ("attack Heron", "or attack nearest"),
            ("intercept Heron A", "or intercept nearest"),
            ("screen Kestrel", "escort a friend against fighters"),
            ("move to 40,25", "fly there and wait"),
            ("return", "go home to re-arm"),
        ]),
        OrderKind::Aimed => (Special, &[Term::Bolt, Term::Rockets, Term::Antimatter], &[]),
        OrderKind::Train => (Special, &[Term::Turret, Term::Train], &[]),
        OrderKind::Tune => (Special, &[Term::Tune], &[]),
        OrderKind::Charge => (Special, &[Term::Charge], &[]),
        OrderKind::Shroud => (Special, &[Term::Shroud], &[]),
        OrderKind::Reflex => (Special, &[Term::Reflex], &[]),
        OrderKind::Cloak => (Special, &[Term::Cloak], &[]),
        OrderKind::Stealth => (Special, &[Term::StealthOn, Term::StealthOff], &[]),
        OrderKind::ActiveSensors => (Special, &[Term::GoActive, Term::GoPassive], &[]),
        OrderKind::AreaEcm => (Special, &[Term::AreaEcmOn, Term::AreaEcmOff], &[]),
        OrderKind::Detonate => (Special, &[Term::Detonate], &[]),
        OrderKind::DumpCore => (Special, &[Term::DumpCore], &[]),
        OrderKind::Board => (Special, &[Term::Board, Term::Raid, Term::Reinforce], &[]),
        OrderKind::BoardersFight => (Special, &[Term::BoardersFight, Term::BoardersWreck], &[]),
        OrderKind::Repel => (Special, &[Term::Repel], &[]),
        OrderKind::Scramble => (Special, &[Term::Scramble], &[]),
        OrderKind::CombatLanding => (Special, &[Term::CombatLanding, Term::RecoverAllNow], &[]),
        OrderKind::Arm => (Special, &[Term::Arm], &[]),
        OrderKind::Load => (Special, &[Term::Load], &[]),
        OrderKind::Evade => (Special, &[Term::Evade, Term::Stand], &[]),
        OrderKind::HoldPayload => (Special, &[Term::HoldPayload], &[]),
        OrderKind::Clear => (Ship, &[], &[
            ("cancel launch", "take back one kind of order"),
            ("clear", "cancel all of this unit's orders"),
        ]),
    };
    Usage { topic, examples, cancelled_by }
}

pub fn write_order(order: &Order<String>) -> String {
    let with = |verb: &str, name: &str| format!("{verb} {}", quoted(name));
    match order {
        Order::Deploy(placement) => super::setup::write(placement),
        Order::Plot(plot) => plot.to_string(),
        Order::Steer(Steering::Follow(ship)) => with("follow", ship),
        Order::Steer(Steering::CloseOn(ship)) => format!("close on {}", target(ship)),
        Order::Steer(Steering::KeepRange(ship, range)) => {
            format!("keep range {range} from {}", target(ship))
        }
        Order::Fire(fire) => write_fire(fire),
        Order::Hold(None) => "hold fire".to_owned(),
        Order::Hold(Some(weapon)) => with("hold", weapon),
        Order::FireAtWill => "fire at will".to_owned(),
        Order::Truce(side) => with("hold fire at", side.name()),
        Order::Aim(system) => write_aim(system),
        Order::Repair(systems) => {
            let systems: Vec<String> = systems.iter().map(|system| quoted(system)).collect();
            format!("repair {}", systems.join(", "))
        }
        Order::Defend(ship) => with("defend", ship),
        Order::Launch(group) => with("launch", group),
        Order::Recover(group) => with("recover", group),
        Order::Salvo(AimPoint::Place(place)) => format!("salvo at {}", exact(*place)),
        Order::Salvo(AimPoint::Unit(ship)) => with("salvo at", ship),
        Order::Missile(ship) => with("missile at", ship),
        Order::Mine => "mine".to_owned(),
        Order::Sweep => "sweep".to_owned(),
        Order::Scan(ship) => with("scan", ship),
        Order::Ecm(true) => "ecm on".to_owned(),
        Order::Ecm(false) => "ecm off".to_owned(),
        Order::Jump => "jump".to_owned(),
        Order::Ram(ship) => with("ram", ship),
        Order::Surrender => "surrender".to_owned(),
        Order::Mission(Mission::Attack(ship)) => format!("attack {}", target(ship)),
        Order::Mission(Mission::Intercept(group)) => format!("intercept {}", target(group)),
        Order::Mission(Mission::Screen(ship)) => with("screen", ship),
        Order::Mission(Mission::MoveTo(place)) => format!("move to {}", exact(*place)),
        Order::Mission(Mission::Return) => "return".to_owned(),
        Order::Aimed(shot) => aimed::write(shot),
        Order::Board(boarding) => boarding::write(boarding),
        Order::Train { turret, at } => special::write_train(turret, at),
        Order::Action(action) => special::write_action(action),
        Order::Clear => "clear".to_owned(),
    }
}

pub type Rule = fn(Words, &Objects) -> Option<Interpretation>;

/// Orders that are one term and nothing more.
pub fn plain_order(term: Term) -> Option<Interpretation> {
    Some(match term {
        Term::FireAtWill => Interpretation::order(Order::FireAtWill),
        Term::Mine => Interpretation::order(Order::Mine),
        Term::Sweep => Interpretation::order(Order::Sweep),
        Term::EcmOn => Interpretation::order(Order::Ecm(true)),
        Term::EcmOff => Interpretation::order(Order::Ecm(false)),
        Term::Jump => Interpretation::order(Order::Jump),
        Term::Surrender => Interpretation::order(Order::Surrender),
        Term::Clear => Interpretation::order(Order::Clear),
        Term::Return => Interpretation::mission(Mission::Return),
        Term::SameAsLastTurn => Interpretation::shorthand(Shorthand::SameAsLastTurn),
        Term::Ditto => Interpretation::ditto(Reference::Ditto),
        Term::Same => Interpretation::ditto(Reference::Same),
        _ => return None,
    })
}

#[rustfmt::skip]
pub const RULES: &[(Term, Rule)] = &[
    (Term::HoldFire, fire::truce),
    (Term::Truce, fire::truce),
    (Term::EndTruce, end_truce),
    (Term::HoldFire, fire::after_hold_fire),
    (Term::Attack, attack),
    (Term::Attack, fire::after_verb),
    (Term::SameFireAs, |rest, it| same_as(rest, Some(OrderKind::Fire), it)),
    (Term::Fire, fire::after_verb),
    (Term::FireEverything, fire::everything),
    (Term::Hold, fire::hold),
    (Term::Aim, aim),
    (Term::Repair, |rest, it| Some(Interpretation::order(Order::Repair(it.systems(without_at(rest))?)))),
    (Term::Defend, defend),
    (Term::Launch, fire::ordnance),
    (Term::Launch, launch),
    (Term::Launch, fire::after_weapons),
    (Term::Use, |rest, it| squadrons(rest.strip_end(Term::Airborne)?, Order::Launch, it)),
    (Term::Hold, keep_aboard),
    (Term::Recover, |rest, it| squadrons(rest, Order::Recover, it)),
    (Term::Scan, scan),
    (Term::Use, |rest, it| scan(rest.skip(Term::Determiner).strip(Term::Scan)?, it)),
    (Term::Ram, |rest, it| Some(Interpretation::order(Order::Ram(sole_target(without_at(rest), it)?)))),
    (Term::Intercept, |rest, it| Some(Interpretation::mission(Mission::Intercept(one_target(rest, it)?)))),
    (Term::Screen, screen),
    (Term::MoveTo, move_to),
    (Term::Return, return_to),
    (Term::Follow, keep_range),
    (Term::CloseOn, keep_range),
    (Term::Follow, follow),
    (Term::CloseOn, |rest, it| steer(Steering::CloseOn(one_target(rest.skip(Term::Toward), it)?))),
    (Term::KeepRange, keep_range),
    (Term::Face, |rest, it| face(Move::default(), rest, false, it)),
    (Term::SameMoveAs, |rest, it| same_as(rest, Some(OrderKind::Plot), it)),
    (Term::SameAs, |rest, it| same_as(rest, None, it)),
    (Term::Cancel, cancel),
    (Term::Cancel, |rest, it| fire::hold(rest, it).filter(|_| it.cost() == 0)),
    (Term::FireAtWill, |rest, it| fire::after_verb(Some(rest).filter(|it| it.starts_with(Term::FireAt))?, it)),
];

/// Orders that start with no verb of their own.
pub const VERBLESS_RULES: &[Rule] = &[
    fire::ordnance,
    fire::after_weapons,
    fire::before_hold,
    fire::after_target,
    move_toward,
];

fn without_at(words: Words) -> Words {
    words
        .strip(Term::At)
        .filter(|rest| !rest.is_empty())
        .unwrap_or(words)
}

/// One target, or with no words the nearest.
fn one_target(words: Words, objects: &Objects) -> Option<Target<String>> {
    if words.is_empty() {
        objects.add_cost(objects::BARE);
        return Some(Target::Nearest);
    }
    let [target] = objects.targets(without_at(words))?.try_into().ok()?;
    Some(target)
}

/// For a ship it is an order to fire, and so takes what guns can fire at.
fn attack(words: Words, objects: &Objects) -> Option<Interpretation> {
    let target = match objects.probe().gun_targets(without_at(words)).as_deref() {
        Some([squadrons @ (Target::Fighters | Target::Gunboats)]) => squadrons.clone(),
        _ => one_target(words, objects)?,
    };
    Some(Interpretation::mission(Mission::Attack(target)))
}

/// For an order that ends up with one unit. The check chooses the unit that a keyword stands for.
pub fn sole_target(words: Words, objects: &Objects) -> Option<String> {
    let [target] = objects.targets(words)?.try_into().ok()?;
    (!objects.has_pronoun.get()).then(|| name_of(target))
}

fn name_of(target: Target<String>) -> String {
    match target {
        Target::Unit(name) => name,
        keyword => keyword.keyword().unwrap_or_default().to_owned(),
    }
}

fn each(
    words: Words,
    order: fn(String) -> Order<String>,
    objects: &Objects,
) -> Option<Interpretation> {
    let targets = objects.targets(words)?.into_iter();
    (!objects.has_pronoun.get()).then(|| Interpretation::orders(targets.map(name_of).map(order)))
}

/// With no name, it is for the friend last named, as in `follow Heron and give her cover`.
fn defend(words: Words, objects: &Objects) -> Option<Interpretation> {
    let friends = without_at(without_means(words.skip(Term::Defend), objects));
    if friends.is_empty() || friends.is(Term::Pronoun) {
        objects.add_cost(objects::BARE);
        let reference = Some(Reference::Friend);
        return Some(Interpretation {
            reference,
            ..Interpretation::order(Order::Defend(String::new()))
        });
    }
    each(friends, Order::Defend, objects)
}

fn scan(words: Words, objects: &Objects) -> Option<Interpretation> {
    let targets = objects.targets(without_at(without_means(words, objects)))?;
    Some(Interpretation::orders(
        targets.into_iter().map(name_of).map(Order::Scan),
    ))
}

/// Without `with the ADFC`, where the ship has only one way to obey.
fn without_means<'w>(words: Words<'w>, objects: &Objects) -> Words<'w> {
    let cut = words
        .split(Term::With)
        .filter(|&(_, means)| is_means(means, objects.names));
    cut.map_or(words, |(order, _)| order)
}

/// `aim Drive`. With a ship's name it can only mean `fire`.
fn aim(words: Words, objects: &Objects) -> Option<Interpretation> {
    let name = fire::aim(words, objects)?;
    let is_ship =
        objects.names.unit(&name) == Likeness::Whole && !objects.names.system(&name).is_known();
    if is_ship {
        return fire::after_verb(words, objects);
    }
    Some(Interpretation::order(Order::Aim(name)))
}

/// `launch A`, and with a mission: `launch A at Heron`, `send A to screen Egret`.
fn launch(words: Words, objects: &Objects) -> Option<Interpretation> {
    let cut = words
        .split(Term::At)
        .filter(|_| objects.names.unit(words.text()) < Likeness::Whole);
    let Some((groups, task)) = cut else {
        return squadrons(
            words.strip_end(Term::Airborne).unwrap_or(words),
            Order::Launch,
            objects,
        );
    };
    let missions = RULES
        .iter()
        .filter(|(verb, _)| matches!(verb, Term::Attack | Term::Intercept | Term::Screen));
    let mut missions = missions.filter_map(|&(verb, rule)| Some((rule, task.strip(verb)?)));
    let mission = match missions.next() {
        Some((rule, rest)) => rule(rest, objects)?,
        None => match task.strip(Term::Defend) {
            Some(friend) => screen(friend, objects)?,
            None => Interpretation::mission(Mission::Attack(one_target(task, objects)?)),
        },
    };
    let mut reading = squadrons(groups, Order::Launch, objects)?;
    reading.clauses.extend(mission.clauses);
    Some(reading)
}

fn squadrons(
    words: Words,
    order: fn(String) -> Order<String>,
    objects: &Objects,
) -> Option<Interpretation> {
    let plain = words.skip(Term::Determiner);
    let is_all = plain.is(Term::Fighters)
        || plain
            .skip(Term::Every)
            .skip(Term::Determiner)
            .is(Term::Fighters);
    // `a squadron` does not say which, and is not squadron A.
    let is_any = words.text().starts_with("a ") && words.from(1).first().len() > 3;
    if is_any {
        return None;
    } else if words.is_empty() || is_all {
        objects.add_cost(objects::BARE * u32::from(words.is_empty()));
        return Some(Interpretation::order(order("all".to_owned())));
    }
    // `A B`.
    let letters: Vec<&str> = words.text().split(' ').collect();
    if letters
        .iter()
        .all(|letter| letter.len() == 1 && letter.starts_with(char::is_alphabetic))
    {
        return Some(Interpretation::orders(
            letters.into_iter().map(String::from).map(order),
        ));
    }
    Some(Interpretation::orders(
        objects.units(words)?.into_iter().map(order),
    ))
}

/// `keep the fighters aboard`.
fn keep_aboard(words: Words, objects: &Objects) -> Option<Interpretation> {
    cancelled(
        squadrons(words.strip_end(Term::Aboard)?, Order::Launch, objects)?,
        OrderKind::Launch,
    )
}

fn screen(words: Words, objects: &Objects) -> Option<Interpretation> {
    let friend = sole_target(without_at(words), objects)?;
    Some(Interpretation::mission(Mission::Screen(friend)))
}

/// `move to 40,25`, or `move 12 on course 3`.
fn move_to(words: Words, _: &Objects) -> Option<Interpretation> {
    if let Some(place) = words
        .strip(Term::To)
        .and_then(|rest| point(rest.skip(Term::Toward).text()))
    {
        return Some(Interpretation::mission(Mission::MoveTo(place)));
    }
    let distance = measure(words.first()).filter(|distance| *distance >= 0.0)?;
    let course: Course = match movement::read(words.from(1).text())?.steps[..] {
        [Step::ToCourse { course, way: 0 }] => course,
        _ => return None,
    };
    Some(Interpretation::shorthand(Shorthand::Fly(distance, course)))
}

/// `return to the carrier`. A squadron has only one home, so the name is not kept.
fn return_to(words: Words, objects: &Objects) -> Option<Interpretation> {
    let home = without_at(words);
    let is_home = home.skip(Term::Determiner).is(Term::Home)
        || objects.names.commanded(home.text()).is_known();
    is_home.then(|| Interpretation::mission(Mission::Return))
}

/// `follow Heron`, or `follow her`, which is the unit above.
fn follow(words: Words, objects: &Objects) -> Option<Interpretation> {
    let leader = without_at(words);
    if leader.is(Term::Pronoun) {
        let reference = Some(Reference::Friend);
        return Some(Interpretation {
            reference,
            ..steer(Steering::Follow(String::new()))?
        });
    }
    steer(Steering::Follow(sole_target(leader, objects)?))
}

fn steer(steering: Steering<String>) -> Option<Interpretation> {
    Some(Interpretation::order(Order::Steer(steering)))
}

/// `keep range 30 from Heron`, or `keep Heron at range 30`.
fn keep_range(words: Words, objects: &Objects) -> Option<Interpretation> {
    let words = words.skip(Term::To);
    let range_first = || {
        let mut cuts = (1..words.len()).rev();
        cuts.find_map(|at| {
            Some((
                objects::range(words.before(at))?,
                words.from(at).strip(Term::RangeFrom)?,
            ))
        })
    };
    let target_first = || {
        let (target, range) = without_at(words)
            .split(Term::At)
            .filter(|(target, _)| !target.is_empty())?;
        Some((
            objects::range(range)?,
            target.skip(Term::RangeFiller).skip(Term::RangeFrom),
        ))
    };
    // A bare number could be a speed.
    let alone = || {
        Some((
            objects::range(words).filter(|_| words.has(Term::RangeWord))?,
            words.before(0),
        ))
    };
    let (range, target) = alone().or_else(range_first).or_else(target_first)?;
    steer(Steering::KeepRange(one_target(target, objects)?, range))
}

/// `turn toward Heron`, `burn 4 toward Heron`, `turn away from Heron`. Without a turn or a change of
/// speed, as in `head toward Heron`, it is a standing order.
fn move_toward(words: Words, objects: &Objects) -> Option<Interpretation> {
    let (verb, target, away) = match words.split(Term::Away) {
        Some((verb, target)) => (verb, target, true),
        None => words
            .split(Term::Toward)
            .map(|(verb, target)| (verb, target, false))?,
    };
    let goes = verb.is(Term::MoveTo)
        || matches!(verb.first(), "steer" | "advance" | "sail" | "run") && verb.len() == 1;
    let only_turns = verb.is(Term::Turn)
        || verb.is(Term::Face)
        || verb.skip(Term::Turn).skip(Term::MoveFiller).is_empty();
    match movement::read(verb.text()) {
        _ if verb.is_empty() => None,
        _ if goes && !away => steer(Steering::CloseOn(one_target(target, objects)?)),
        _ if goes || only_turns => face(Move::default(), target, away, objects),
        // In `S1 toward Heron` the rest is the reason.
        Some(written) if written.steps.iter().any(Step::turns) => {
            objects.target(target)?;
            Some(Interpretation::of(Clause::Move(written)))
        }
        written => face(written?, target, away, objects),
    }
}

fn face(mut written: Move, target: Words, away: bool, objects: &Objects) -> Option<Interpretation> {
    let target = objects.target(target.skip(Term::Toward))?;
    written.steps.insert(0, Step::Face { target, away });
    written.is_notation = false;
    Some(Interpretation::of(Clause::Move(written)))
}

fn same_as(words: Words, kind: Option<OrderKind>, objects: &Objects) -> Option<Interpretation> {
    let name = if words.last() == "does" {
        words.before(words.len() - 1)
    } else {
        words
    };
    let ship = objects.unit(name)?;
    Some(Interpretation::shorthand(Shorthand::SameAs(ship, kind)))
}

/// `cancel launch`, or `do not launch A`.
fn cancel(words: Words, objects: &Objects) -> Option<Interpretation> {
    use OrderKind::{Aimed, Board, Charge, Defend, Launch, Ram, Recover, Scan, Steer, Train};
    let words = words.skip(Term::Determiner);
    let after_verb = |&kind: &OrderKind| {
        let mut verbs = usage(kind).cancelled_by.iter();
        verbs.find_map(|&verb| Some((words.strip(verb)?, kind)))
    };
    let is_meant = |&(rest, kind): &(Words, OrderKind)| match kind {
        // Without a wave gun, to charge is to close on the enemy.
        Charge if rest.is_empty() => special::has_wave_gun(objects),
        Charge if !rest.skip(Term::Determiner).is(Term::WaveGun) => false,
        // Most synonyms of `train` are also those of a turn.
        Train if !words.has(Term::Turret) && !words.first().starts_with("train") => false,
        _ => special::is_offered(kind, objects.book),
    };
    // `sweep sensors` is a scan, and not `sweep`.
    let (rest, kind) = OrderKind::VARIANTS
        .iter()
        .filter_map(after_verb)
        .filter(is_meant)
        .min_by_key(|&(rest, kind)| (rest.len(), usage(kind).topic != Topic::Special))?;
    let named = match kind {
        Aimed => Interpretation::order(aimed::of_kind(words, objects)?),
        Charge => return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None))),
        Train if rest.skip(Term::Determiner).is(Term::Turret) => {
            return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None)));
        }
        _ if rest.is_empty() || rest.is(Term::Fighters) => {
            return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None)));
        }
        Launch => squadrons(rest, Order::Launch, objects)?,
        Recover => squadrons(rest, Order::Recover, objects)?,
        Defend => each(rest, Order::Defend, objects)?,
        Scan => scan(rest, objects)?,
        Steer | Ram | Board => {
            objects
                .unit(without_at(rest))
                .filter(|_| objects.cost() == 0)?;
            return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None)));
        }
        _ => return None,
    };
    cancelled(named, kind)
}

/// `end truce`, or `end truce with green`.
fn end_truce(words: Words, objects: &Objects) -> Option<Interpretation> {
    match words.is_empty() {
        true => Some(Interpretation::shorthand(Shorthand::Cancel(
            OrderKind::Truce,
            None,
        ))),
        false => cancelled(fire::truce(words, objects)?, OrderKind::Truce),
    }
}

/// Turns some orders into their cancellation.
fn cancelled(orders: Interpretation, kind: OrderKind) -> Option<Interpretation> {
    let cancel = |clause| match clause {
        Clause::Order(Order::Launch(name) | Order::Recover(name)) if name == "all" => {
            Clause::Shorthand(Shorthand::Cancel(kind, None))
        }
        Clause::Order(order) => Clause::Shorthand(Shorthand::Cancel(kind, Some(order))),
        other => other,
    };
    Some(Interpretation {
        clauses: orders.clauses.into_iter().map(cancel).collect(),
        ..orders
    })
}
