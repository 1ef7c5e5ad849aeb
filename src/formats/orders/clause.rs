//! The grammar of one order, such as `fire at Heron within 12`.
//!
//! Each rule is a verb and a reader for what follows it. Where several rules fit, the one whose
//! names are best known wins, and of equals the first.

use super::objects::{self, Objects};
use super::phrase::{measure, point};
use super::vocabulary::{Group, Term};
use super::words::{Tokens, Words};
use super::{Writer, edict, fire, heading, movement};
use crate::model::{
    Clause, Course, Likeness, Manner, Mission, Move, Names, Order, OrderKind, Request, Shorthand,
    Steering, Step, Target,
};

/// What some words could mean.
#[derive(Clone, Debug, Default)]
pub struct Interpretation {
    /// A list, as in `launch A, B`, gives several.
    pub clauses: Vec<Clause>,
    /// Zero if every name in it is known.
    pub cost: u32,
    pub manner: Manner,
    pub reference: Option<Reference>,
}

/// Something that a reading takes from the orders above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A bare `fire`: the target last named on the line, or else the nearest.
    Unsaid,
    /// `fire at her`, which is the same, but for which the nearest is only a guess.
    Pronoun,
    /// `the same target`.
    SameTarget,
    /// `follow her` or `cover her`: the friend last named on the line, or else the unit above.
    Friend,
    /// `ditto`: the orders of the unit above.
    Ditto,
    /// `same`, which could also mean as on the last turn.
    Same,
}

impl Interpretation {
    pub fn of(clause: Clause) -> Self {
        Self {
            clauses: vec![clause],
            ..Self::default()
        }
    }

    pub fn order(order: Order<String>) -> Self {
        Self::of(Clause::Order(order))
    }

    pub fn orders(orders: impl IntoIterator<Item = Order<String>>) -> Self {
        Self {
            clauses: orders.into_iter().map(Clause::Order).collect(),
            ..Self::default()
        }
    }

    fn shorthand(shorthand: Shorthand) -> Self {
        Self::of(Clause::Shorthand(shorthand))
    }

    fn mission(mission: Mission<String>) -> Self {
        Self::order(Order::Mission(mission))
    }

    /// Orders that are the same as those of the unit above, whose name is filled in later.
    fn ditto(reference: Reference) -> Self {
        Self {
            reference: Some(reference),
            ..Self::shorthand(Shorthand::SameAs(String::new(), None))
        }
    }
}

type Rule = fn(Words, &Objects) -> Option<Interpretation>;

/// Orders that are one term and nothing more.
fn plain_order(term: Term) -> Option<Interpretation> {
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
const RULES: &[(Term, Rule)] = &[
    (Term::HoldFire, fire::after_hold_fire),
    (Term::Attack, |rest, it| Some(Interpretation::mission(Mission::Attack(one_target(rest, it)?)))),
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
const VERBLESS_RULES: &[Rule] = &[
    fire::ordnance,
    fire::after_weapons,
    fire::before_hold,
    fire::after_target,
    move_toward,
];

/// The best reading of the words as one order, with any courtesies and labels round it.
pub fn read(words: Words, writer: &Writer) -> Option<Interpretation> {
    /// No writer puts more words than this before an order.
    const MOST_LEADS: usize = 6;
    let mut readings = Vec::new();
    let mut next = Some(without_rejected(words, writer));
    for _ in 0..=MOST_LEADS {
        let Some((words, manner)) = next else { break };
        readings.extend(with_tail(words, manner, writer));
        if readings.last().is_some_and(|reading| reading.cost == 0) {
            break;
        }
        next = without_lead(words, manner);
    }
    readings.into_iter().min_by_key(|reading| reading.cost)
}

/// In `S1+2, not P1+2` the second order is the one that the first replaces.
fn without_rejected<'w>(words: Words<'w>, writer: &Writer) -> (Words<'w>, Manner) {
    let is_rejected = |rest: Words| {
        rest.is(Term::Port)
            || rest.is(Term::Starboard)
            || movement::read(rest.text()).is_some()
            || writer.names.unit(rest.text()) == Likeness::Whole
    };
    match words.split(Term::Not) {
        Some((wanted, rest)) if !wanted.is_empty() && is_rejected(rest) => {
            (wanted, Manner::Instead)
        }
        _ => (words, Manner::Plain),
    }
}

fn without_lead(words: Words, manner: Manner) -> Option<(Words, Manner)> {
    let labels = [Term::Label, Term::FireLabel].into_iter();
    let labelled = labels.filter_map(|label| words.strip(label)?.strip(Term::Colon));
    let mut leads = (labelled.map(|rest| (rest, manner)))
        .chain(words.strip(Term::Also).map(|rest| (rest, Manner::Also)))
        .chain(
            words
                .strip(Term::Instead)
                .map(|rest| (rest, Manner::Instead)),
        )
        .chain(words.strip(Term::Lead).map(|rest| (rest, manner)));
    let (rest, manner) = leads.next()?;
    let is_mark = matches!(rest.first(), "," | ":");
    Some((rest.from(usize::from(is_mark)), manner))
}

/// The best reading with none, some or all of the closing words taken off.
fn with_tail(mut words: Words, mut manner: Manner, writer: &Writer) -> Option<Interpretation> {
    let (mut readings, mut must_stand) = (Vec::new(), false);
    loop {
        let stands = |clause: &Clause| match clause {
            Clause::Order(order) => order.kind().stands(),
            other => matches!(
                other,
                Clause::Shorthand(Shorthand::Everything(_) | Shorthand::Within(_))
            ),
        };
        let reading = core(words, writer).filter(|it| !must_stand || it.clauses.iter().all(stands));
        readings.extend(reading.map(|reading| Interpretation { manner, ..reading }));
        let mut tails = [Term::Tail, Term::EveryTurn, Term::Also, Term::Instead].into_iter();
        let tail = tails.find_map(|term| Some((term, words.strip_end(term)?)));
        let is_settled = readings.last().is_some_and(|reading| reading.cost == 0);
        let Some((term, rest)) = tail.filter(|_| !is_settled) else {
            return readings.into_iter().min_by_key(|reading| reading.cost);
        };
        match term {
            Term::EveryTurn => must_stand = true,
            Term::Also => manner = Manner::Also,
            Term::Instead => manner = Manner::Instead,
            _ => {}
        }
        words = rest.skip_end(Term::Separator);
    }
}

fn core(words: Words, writer: &Writer) -> Option<Interpretation> {
    if words.is_empty() {
        return None;
    } else if let Some(order) = after_means(words, writer) {
        return core(order, writer);
    }
    // `set speed 10` changes the ship's record if the GM writes it, and is a move from a player.
    let edict = gm_order(words, writer);
    if edict.is_some() && writer.names.is_gm() {
        return edict;
    } else if let Some(written) = movement::read(words.text())
        .or_else(|| out_of_order(words))
        .filter(|_| words.last() != ":")
    {
        return Some(Interpretation::of(Clause::Move(written)));
    }
    let mut whole = words.terms().filter(|&(_, length)| length == words.len());
    let plain = whole.find_map(|(term, _)| plain_order(term));
    if let Some(reading) = plain.or_else(|| request(words)).or_else(|| label(words)) {
        return Some(reading);
    }
    let try_rule = |rule: Rule, words: Words| {
        let objects = Objects::new(writer.names);
        let reading = rule(words, &objects)?;
        let reference = reading
            .reference
            .or(objects.has_pronoun.get().then_some(Reference::Pronoun));
        Some(Interpretation {
            cost: objects.cost(),
            reference,
            ..reading
        })
    };
    let with_verbs = RULES.iter().filter_map(|&(verb, rule)| {
        let rest = words.strip(verb).filter(|rest| rest.first() != ",")?;
        try_rule(rule, rest.strip(Term::Colon).unwrap_or(rest))
    });
    let labelled = words
        .strip(Term::FireLabel)
        .and_then(|rest| rest.strip(Term::Colon));
    let readings = (edict.into_iter())
        .chain(with_verbs)
        .chain(labelled.and_then(|rest| try_rule(fire::after_verb, rest)))
        .chain(
            VERBLESS_RULES
                .iter()
                .filter_map(|&rule| try_rule(rule, words)),
        );
    let best = readings.min_by_key(|reading| reading.cost);
    match best {
        Some(reading) if reading.cost == 0 => Some(reading),
        best => with_heading(words, writer).or(best),
    }
}

/// The order in `use the ADFC to cover Heron`.
fn after_means<'w>(words: Words<'w>, writer: &Writer) -> Option<Words<'w>> {
    let (means, order) = words.strip(Term::Use)?.split(Term::To)?;
    let is_for_means = order.starts_with(Term::Defend) || order.starts_with(Term::Scan);
    (is_for_means && is_means(means, writer.names)).then_some(order)
}

fn is_means(words: Words, names: &dyn Names) -> bool {
    let means = words.skip(Term::Determiner);
    means.is(Term::Defend) || means.is(Term::Scan) || names.system(means.text()).is_known()
}

/// `burn 4 after rotating 1 to port`.
fn out_of_order(words: Words) -> Option<Move> {
    let at = words
        .iter()
        .position(|word| matches!(word, "after" | "before"))?;
    let [a, b] = [words.before(at), words.from(at + 1)].map(|part| movement::read(part.text()));
    let (first, second) = if words.from(at).first() == "after" {
        (b?, a?)
    } else {
        (a?, b?)
    };
    let clashes = |step: &Step| second.steps.iter().any(|other| step.repeats(other));
    (!first.steps.iter().any(clashes)).then(|| Move {
        steps: [&first.steps[..], &second.steps].concat(),
        ..first
    })
}

fn request(words: Words) -> Option<Interpretation> {
    let request = match Some(words.first()).filter(|_| words.is(Term::Request))? {
        "status" => Request::Status,
        "resend" => Request::Resend,
        "help" => Request::Help,
        "wait" => Request::Wait,
        _ => Request::Ready,
    };
    Some(Interpretation::of(Clause::Request(request)))
}

/// A label with nothing after it, or with `none`.
fn label(words: Words) -> Option<Interpretation> {
    let value = |label: Term| words.strip(label)?.strip(Term::Colon);
    let layout = Interpretation::of(Clause::PassedOver(crate::model::Skip::Layout));
    match (value(Term::FireLabel), value(Term::Label)) {
        (Some(value), _) if value.is(Term::Nothing) || value.is(Term::Hold) => {
            Some(Interpretation::order(Order::Hold(None)))
        }
        (Some(value), _) if value.is_empty() => Some(layout),
        (_, Some(value)) if value.is_empty() || value.is(Term::Nothing) => Some(layout),
        _ => None,
    }
}

/// Those that take any name cost as much as an unknown one, unless it is known or the GM wrote it.
fn gm_order(words: Words, writer: &Writer) -> Option<Interpretation> {
    use crate::model::Edict::{Add, Destroy, Fit, Restore};
    let clause = edict::read(words.text(), writer.book)?;
    let is_sure = match &clause {
        Clause::Edict {
            edict: Destroy(name) | Restore(name),
            ..
        } => writer.names.system(name).is_known(),
        Clause::Edict {
            edict: Add { file, .. },
            ..
        } => file.contains('.'),
        Clause::Edict { edict: Fit(_), .. } => false,
        _ => true,
    };
    let cost = if is_sure || writer.names.is_gm() {
        0
    } else {
        objects::UNKNOWN
    };
    Some(Interpretation {
        cost,
        ..Interpretation::of(clause)
    })
}

/// An order with its ships inside it: `+2 for the cruisers`, or `slow the fleet to 4`.
fn with_heading(words: Words, writer: &Writer) -> Option<Interpretation> {
    const LONGEST_HEADING: usize = 5;
    let links = [
        (Term::For, None),
        (Term::With, Some(OrderKind::Fire)),
        (Term::From, Some(OrderKind::Launch)),
    ];
    let at_end = links.into_iter().filter_map(|(link, kind)| {
        let (order, whom) = words.split(link)?;
        Some((order.text().to_owned(), whom, kind))
    });
    let verbs = words
        .terms()
        .filter(|(term, _)| term.group() == Group::MoveVerb);
    let after_verb = verbs.flat_map(|(_, length)| {
        let (verb, rest) = (words.before(length).text(), words.from(length));
        let ends = (1..rest.len().min(LONGEST_HEADING + 1)).rev();
        ends.map(move |end| {
            (
                format!("{verb} {}", rest.from(end).text()),
                rest.before(end),
                None,
            )
        })
    });
    at_end.chain(after_verb).find_map(|(order, whom, kind)| {
        let (heading, _) = heading::read(whom, writer.names).filter(|it| it.1.is_known())?;
        let tokens = Tokens::of(&order);
        let is_of_kind =
            |clause: &Clause| matches!(clause, Clause::Order(order) if kind == Some(order.kind()));
        let mut reading = core(tokens.words(), writer)
            .filter(|it| it.cost == 0 && (kind.is_none() || it.clauses.iter().all(is_of_kind)))
            // `wait for the carrier` is not said to the referee.
            .filter(|it| !matches!(it.clauses[..], [Clause::Request(_)]))?;
        reading.clauses.insert(0, Clause::Heading(heading));
        Some(reading)
    })
}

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
    let name = fire::aim(words)?;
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
    use OrderKind::{
        Aim, Defend, Jump, Launch, Mine, Missile, Ram, Recover, Repair, Salvo, Scan, Steer,
        Surrender, Sweep,
    };
    #[rustfmt::skip]
    const KINDS: [(Term, OrderKind); 15] = [
        (Term::Launch, Launch), (Term::Recover, Recover), (Term::Defend, Defend), (Term::Scan, Scan),
        (Term::Salvo, Salvo), (Term::Missile, Missile), (Term::Repair, Repair), (Term::Aim, Aim),
        (Term::Mine, Mine), (Term::Sweep, Sweep), (Term::Jump, Jump), (Term::Ram, Ram),
        (Term::Surrender, Surrender), (Term::Follow, Steer), (Term::CloseOn, Steer),
    ];
    let words = words.skip(Term::Determiner);
    let (rest, kind) = KINDS
        .iter()
        .find_map(|&(verb, kind)| Some((words.strip(verb)?, kind)))?;
    let named = match kind {
        _ if rest.is_empty() || rest.is(Term::Fighters) => {
            return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None)));
        }
        Launch => squadrons(rest, Order::Launch, objects)?,
        Recover => squadrons(rest, Order::Recover, objects)?,
        Defend => each(rest, Order::Defend, objects)?,
        Scan => scan(rest, objects)?,
        Steer | Ram => {
            objects
                .unit(without_at(rest))
                .filter(|_| objects.cost() == 0)?;
            return Some(Interpretation::shorthand(Shorthand::Cancel(kind, None)));
        }
        _ => return None,
    };
    cancelled(named, kind)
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
