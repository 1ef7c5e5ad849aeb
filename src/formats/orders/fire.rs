//! The grammar of `fire` and `hold`.

use super::clause::{Interpretation, Reference};
use super::movement;
use super::objects::{self, Objects};
use super::vocabulary::Term;
use super::words::Words;
use crate::model::{AimPoint, Clause, FireOrder, Likeness, Order, Shorthand, Target};
use crate::rulebook::Ability;

/// Which weapons a line is for.
enum Weapons {
    /// Those without a line of their own.
    General,
    Everything,
    Named(Vec<String>),
    /// These, while the others hold their fire.
    Only(Vec<String>),
    /// The general line, while these hold their fire.
    Except(Vec<String>),
    /// Salvos or missiles, and how many. None is as many as the ship can fire.
    Ordnance(Term, Option<u32>),
}

/// `fire [WEAPONS] [at] TARGETS`, and the clauses that may follow.
pub fn after_verb(words: Words, objects: &Objects) -> Option<Interpretation> {
    let (words, options) = options(words, objects)?;
    let words = words.skip(Term::Colon);
    let is_target = || objects.names.unit(words.text()) == Likeness::Whole;
    if let Some((weapons, targets)) = words.split(Term::FireAt).filter(|_| !is_target()) {
        let weapons = self::weapons(weapons, objects)?;
        return line(weapons, Some(targets), options, objects);
    }
    // `give Heron everything`.
    if let Some(targets) = words
        .strip_end(Term::Everything)
        .filter(|it| objects.names.unit(it.text()).is_known())
    {
        return line(Weapons::Everything, Some(targets), options, objects);
    }
    // Without `at`, the words are the weapons or the targets.
    let probe = objects.probe();
    match weapons(words, &probe)
        .filter(|_| probe.cost() == 0 && !is_target() && words.number().is_none())
    {
        Some(weapons) => line(weapons, None, options, objects),
        None => line(Weapons::General, Some(words), options, objects),
    }
}

/// `WEAPONS [fire] at TARGETS`, where only a known weapon shows that it is an order.
pub fn after_weapons<'w>(words: Words<'w>, objects: &Objects) -> Option<Interpretation> {
    let is_used = words.starts_with(Term::Use);
    let (words, options) = options(words.skip(Term::Use), objects)?;
    let verb = |rest: Words<'w>| {
        rest.strip(Term::Fire).or(rest
            .skip(Term::FireAt)
            .skip(Term::Auxiliary)
            .strip(Term::Fire))
    };
    // `B screen Heron` is a mission, though the ship has a system called Screen.
    let is_enemy = |rest: &Words| {
        let names = objects.names;
        names.unit(rest.text()) == Likeness::Whole
            && (names.is_gm() || !names.commanded(rest.text()).is_known())
    };
    let targets = |rest| match verb(rest) {
        Some(targets) => Some(targets.skip(Term::FireAt)),
        None => rest
            .strip(Term::FireAt)
            // `c=2` is a course, and not the C-Battery at Bogey 2.
            .filter(|targets| rest.first() != "=" || targets.number().is_none())
            .or(Some(rest).filter(is_enemy)),
    };
    let mut cuts = (1..words.len()).map(|at| (words.before(at), words.from(at)));
    let cut = cuts.find_map(|(named, rest)| Some((named, rest, targets(rest)?)));
    let (named, rest, targets) =
        cut.or(is_used.then_some((words, words.before(0), words.before(0))))?;
    // `all`, `everything` and `the rest` can also be ships, and a bare number can be anything.
    let plain = named.skip(Term::Determiner);
    let is_vague = plain.is(Term::All) || plain.is(Term::Rest);
    let may_be_ships = is_vague
        && (!rest.starts_with(Term::FireAt)
            || !(plain.is(Term::Rest) || plain.is(Term::Everything)));
    if named.before(1).number().is_some() && rounds(named).is_none() {
        return None;
    }
    let weapons = weapons(named, objects).filter(|_| objects.cost() == 0 && !may_be_ships)?;
    line(
        weapons,
        Some(targets).filter(|it| !it.is_empty()),
        options,
        objects,
    )
}

/// `TARGET with WEAPONS`, or `TARGET is my target`.
pub fn after_target(words: Words, objects: &Objects) -> Option<Interpretation> {
    let stated = words
        .strip_end(Term::FireLabel)
        .map(|rest| rest.skip_end(Term::Determiner));
    let stated = stated
        .filter(|rest| rest.last() == "is")
        .map(|rest| rest.before(rest.len() - 1));
    let target = stated.or(words.split(Term::With).map(|(target, _)| target))?;
    let is_enemy = objects.names.unit(target.text()) == Likeness::Whole
        && !objects.names.commanded(target.text()).is_known();
    after_verb(stated.unwrap_or(words), objects).filter(|_| is_enemy && objects.cost() == 0)
}

/// `alpha strike TARGETS`.
pub fn everything(words: Words, objects: &Objects) -> Option<Interpretation> {
    let (words, options) = options(words, objects)?;
    let targets = Some(words.skip(Term::FireAt)).filter(|words| !words.is_empty());
    line(Weapons::Everything, targets, options, objects)
}

/// `launch salvo at TARGET`, or with no verb, `2 missiles at TARGET`.
pub fn ordnance(words: Words, objects: &Objects) -> Option<Interpretation> {
    let mut cuts = (1..=words.len().min(4)).rev();
    let (weapons, rest) = cuts.find_map(|at| Some((rounds(words.before(at))?, words.from(at))))?;
    let targets = rest.strip(Term::FireAt).unwrap_or(rest);
    line(weapons, Some(targets), Options::default(), objects)
}

/// What may follow `hold fire`: nothing, `until within 12`, or the weapons to hold.
pub fn after_hold_fire(words: Words, objects: &Objects) -> Option<Interpretation> {
    if let Some(rest) = words.strip(Term::Until) {
        return until_within(Weapons::General, rest, objects);
    }
    if words.is_empty() {
        return Some(Interpretation::order(Order::Hold(None)));
    }
    hold(words.skip(Term::At), objects).filter(|_| objects.cost() < objects::UNKNOWN)
}

/// The `at green` of `hold fire at green`, or the `with green and gold` of a `truce`.
pub fn truce(words: Words, objects: &Objects) -> Option<Interpretation> {
    let sides = words.skip(Term::FireAt).skip(Term::With).list().into_iter();
    let truces = sides.map(|side| objects.side(side).map(Order::Truce));
    let truces: Vec<Order<String>> = truces.collect::<Option<_>>()?;
    (!truces.is_empty()).then(|| Interpretation::orders(truces))
}

/// To hold fire until a range is to fire within it.
fn until_within(weapons: Weapons, words: Words, objects: &Objects) -> Option<Interpretation> {
    let (ship, range) = words
        .split(Term::Within)
        .unwrap_or((words.before(0), words));
    let (within, subject) = (Some(objects::range(range)?), subject(ship, objects));
    let is_read = subject.is_some() || ship.skip(Term::RangeFiller).is_empty();
    let options = Options {
        within,
        subject,
        ..Options::default()
    };
    line(weapons, None, options, objects).filter(|_| is_read)
}

/// `WEAPONS hold`.
pub fn before_hold(words: Words, objects: &Objects) -> Option<Interpretation> {
    let weapons = words
        .strip_end(Term::HoldFire)
        .or(words.strip_end(Term::Hold))?
        .skip_end(Term::Auxiliary);
    let is_ship = objects.names.commanded(weapons.text()).is_known();
    let weapons = Some(weapons).filter(|it| {
        it.strip_end(Term::Separator).is_none() && movement::read(it.text()).is_none()
    })?;
    hold(weapons, objects).filter(|_| {
        objects.cost() == 0 && !is_ship && !weapons.skip(Term::Determiner).is(Term::Rest)
    })
}

pub fn hold(words: Words, objects: &Objects) -> Option<Interpretation> {
    if let Some((held, rest)) = words.split(Term::Until) {
        return until_within(Weapons::Named(objects.systems(held)?), rest, objects);
    }
    let plain = words.skip(Term::Determiner);
    if plain.is(Term::Rest) || plain.is(Term::AllGuns) {
        return Some(Interpretation::order(Order::Hold(None)));
    }
    let weapons = objects.systems(words.skip_end(Term::Aboard))?.into_iter();
    Some(Interpretation::orders(
        weapons.map(|name| Order::Hold(Some(name))),
    ))
}

#[derive(Default)]
struct Options {
    within: Option<f64>,
    aim: Option<String>,
    with: Option<Weapons>,
    /// The ship in `when Heron is in range`, which is the target if no other is named.
    subject: Option<String>,
}

/// Takes `within N`, `aim SYSTEM` and `with WEAPONS` off the end, in any order.
fn options<'w>(mut words: Words<'w>, objects: &Objects) -> Option<(Words<'w>, Options)> {
    let mut options = Options::default();
    for at in (0..words.len()).rev() {
        let clause = words.from(at).skip_end(Term::Separator);
        let is_idle = |condition: Words| {
            condition.strip_end(Term::CanFire).is_some() && !condition.has(Term::Separator)
        };
        if let Some(condition) = clause.strip(Term::If).filter(|&it| is_idle(it)) {
            words = words.before(at).skip_end(Term::If);
            options.subject = subject(condition, objects);
        } else if let Some(range) = clause.strip(Term::Within) {
            let Some(range) = objects::range(range) else {
                continue;
            };
            options.within.replace(range).is_none().then_some(())?;
            (words, options.subject) = without_condition(words.before(at), objects);
        } else if let Some(system) = clause.strip(Term::Aim).filter(|system| !system.is_empty()) {
            options
                .aim
                .replace(aim(system, objects)?)
                .is_none()
                .then_some(())?;
            words = words.before(at);
        } else if let Some(named) = clause.strip(Term::With) {
            let weapons = weapons(named, objects)?;
            options.with.replace(weapons).is_none().then_some(())?;
            words = words.before(at);
        }
    }
    Some((words.skip_end(Term::Separator), options))
}

/// Without the `only if she is` before a range, and with any ship that those words name.
fn without_condition<'w>(words: Words<'w>, objects: &Objects) -> (Words<'w>, Option<String>) {
    let condition = |at: usize| {
        let rest = words.from(at).strip(Term::If)?;
        let ship = subject(rest, objects);
        (ship.is_some() || rest.skip(Term::RangeFiller).is_empty())
            .then(|| (words.before(at).skip_end(Term::If), ship))
    };
    (0..words.len())
        .rev()
        .find_map(condition)
        .unwrap_or((words, None))
}

/// The `Heron` of `Heron is in range`.
fn subject(condition: Words, objects: &Objects) -> Option<String> {
    let name = condition
        .skip(Term::Determiner)
        .skip_end(Term::CanFire)
        .skip_end(Term::Aboard)
        .skip_end(Term::RangeFiller)
        .text();
    (objects.names.unit(name) == Likeness::Whole).then(|| name.to_owned())
}

/// A system of an enemy's, or a list of them for EMP hits to be dealt round.
pub fn aim(words: Words, objects: &Objects) -> Option<String> {
    let has_emp = objects.book.catalogue.knows(Ability::EmpBeam);
    let list = || emp_list(words.strip(Term::At).unwrap_or(words)).filter(|_| has_emp);
    one_system(words).or_else(list)
}

/// A list holds only what an EMP hit can test, so that `aim Drive, jump` is two orders.
pub fn emp_list(words: Words) -> Option<String> {
    let items = words.list().into_iter();
    let systems = items.map(|item| {
        let item = item.skip(Term::Determiner);
        item.is(Term::EmpTarget).then(|| item.text())
    });
    let systems: Vec<&str> = systems.collect::<Option<_>>()?;
    (systems.len() > 1).then(|| systems.join(", "))
}

/// A system of an enemy's, whose name cannot be checked.
pub fn one_system(words: Words) -> Option<String> {
    let words = words.strip(Term::At).unwrap_or(words);
    let name = super::phrase::name(words.text());
    let is_one_name = !words.has(Term::Separator) && !words.has(Term::FireAt);
    (is_one_name && !name.is_empty()).then_some(name)
}

fn weapons(words: Words, objects: &Objects) -> Option<Weapons> {
    if let Some(named) = words.strip(Term::Only).or(words.strip_end(Term::Only)) {
        return objects.systems(named).map(Weapons::Only);
    } else if let Some((all, named)) = words.split(Term::Except) {
        let is_all = matches!(
            weapons(all, objects)?,
            Weapons::General | Weapons::Everything
        );
        return objects
            .systems(named)
            .filter(|_| is_all)
            .map(Weapons::Except);
    }
    let plain = words.skip(Term::Determiner);
    let is = |term: Term| plain.is(term) || plain.skip(Term::Every).skip(Term::Determiner).is(term);
    if is(Term::Everything) {
        return Some(Weapons::Everything);
    }
    let kind = plain.skip(Term::Every).skip(Term::Determiner).text();
    let is_general =
        is(Term::AllGuns) || (is(Term::Batteries) && !objects.names.system(kind).is_known());
    if words.is_empty() || is_general || plain.is(Term::All) || plain.is(Term::Rest) {
        return Some(Weapons::General);
    }
    rounds(words).or_else(|| objects.systems(words).map(Weapons::Named))
}

/// `a salvo`, `2 missiles` or `all missiles`.
fn rounds(words: Words) -> Option<Weapons> {
    const MOST_ROUNDS: u32 = 100;
    let (count, kind) = match words.before(1).number() {
        Some(count) => (Some(count), words.from(1)),
        None => (None, words.skip(Term::Every).skip(Term::Determiner)),
    };
    let term = [Term::Salvo, Term::Missile]
        .into_iter()
        .find(|&term| kind.is(term))?;
    let count = count.or((!kind.last().ends_with('s')).then_some(1));
    count
        .is_none_or(|count| (1..=MOST_ROUNDS).contains(&count))
        .then_some(Weapons::Ordnance(term, count))
}

fn line(
    weapons: Weapons,
    targets: Option<Words>,
    options: Options,
    objects: &Objects,
) -> Option<Interpretation> {
    let weapons = match (weapons, options.with) {
        (Weapons::General, Some(with)) => with,
        (weapons, None) => weapons,
        _ => return None,
    };
    if let Weapons::Ordnance(kind, count) = weapons {
        let is_plain = options.within.is_none() && options.aim.is_none();
        return launch_rounds(kind, count, targets.filter(|_| is_plain)?, objects);
    }
    let reference = match targets {
        Some(words) if words.skip(Term::Determiner).is(Term::SameTarget) => {
            Some(Reference::SameTarget)
        }
        None if options.subject.is_none() => Some(Reference::Unsaid),
        _ => None,
    };
    if let (Weapons::General, Some(Reference::Unsaid), Some(range)) =
        (&weapons, reference, options.within)
    {
        return Some(Interpretation::of(Clause::Shorthand(Shorthand::Within(
            range,
        ))));
    }
    let fire = FireOrder {
        weapon: None,
        targets: match (targets, options.subject) {
            _ if reference.is_some() => vec![Target::Nearest],
            (None, Some(ship)) => vec![Target::Unit(ship)],
            (targets, _) => objects.gun_targets(targets?)?,
        },
        within: options.within,
        aim: options.aim,
    };
    objects.add_cost(objects::BARE * u32::from(targets.is_none()));
    let own_line = |name: String| {
        Order::Fire(FireOrder {
            weapon: Some(name),
            ..fire.clone()
        })
    };
    let reading = match weapons {
        Weapons::Everything => Interpretation::of(Clause::Shorthand(Shorthand::Everything(fire))),
        Weapons::Named(names) => Interpretation::orders(names.into_iter().map(own_line)),
        Weapons::Only(names) => {
            Interpretation::orders(names.into_iter().map(own_line).chain([Order::Hold(None)]))
        }
        Weapons::Except(names) => {
            let held = names.into_iter().map(|name| Order::Hold(Some(name)));
            Interpretation::orders([Order::Fire(fire)].into_iter().chain(held))
        }
        Weapons::General | Weapons::Ordnance(..) => Interpretation::order(Order::Fire(fire)),
    };
    Some(Interpretation {
        reference,
        ..reading
    })
}

fn launch_rounds(
    kind: Term,
    count: Option<u32>,
    target: Words,
    objects: &Objects,
) -> Option<Interpretation> {
    let order = match (kind, super::phrase::point(target.text())) {
        (Term::Salvo, Some(place)) => Order::Salvo(AimPoint::Place(place)),
        (Term::Salvo, None) => Order::Salvo(AimPoint::Unit(super::commands::sole_target(
            target, objects,
        )?)),
        _ => Order::Missile(super::commands::sole_target(target, objects)?),
    };
    Some(match count {
        Some(count) => Interpretation::orders((0..count).map(|_| order.clone())),
        None => Interpretation::of(Clause::Shorthand(Shorthand::Repeated(order))),
    })
}
