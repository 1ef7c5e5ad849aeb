//! The grammar of one shot from a weapon that has an order of its own: ordnance, or a spinal mount.
//!
//! Words that only the ship's record can settle, such as `fire spinal at Heron` and
//! `missile at Heron`, are read by `fire`, and the check turns them into shots.

use super::clause::Interpretation;
use super::commands::sole_target;
use super::objects::Objects;
use super::phrase::{name, point};
use super::special::unclear;
use super::vocabulary::Term;
use super::words::Words;
use super::write::{exact, quoted};
use crate::model::{
    Advice, AimOption, AimPoint, AimedOrder, Likeness, Order, OrdnanceKind, Shorthand,
};
use crate::rulebook::{Ability, CatalogueEntry, Role};

const MOST_SHOTS: u32 = 100;

const KINDS: [(Term, OrdnanceKind); 5] = [
    (Term::Missile, OrdnanceKind::Missile),
    (Term::Antimatter, OrdnanceKind::Antimatter),
    (Term::Rockets, OrdnanceKind::Rockets),
    (Term::Bolt, OrdnanceKind::Bolt),
    (Term::ShapedBolt, OrdnanceKind::Bolt),
];

const OPTIONS: [(Term, AimOption); 3] = [
    (Term::Burst, AimOption::Burst),
    (Term::Shaped, AimOption::Shaped),
    (Term::Regardless, AimOption::Regardless),
];

pub fn write(shot: &AimedOrder<String>) -> String {
    let at = match &shot.at {
        Some(AimPoint::Place(place)) => format!(" at {}", exact(*place)),
        Some(AimPoint::Unit(ship)) => format!(" at {}", quoted(ship)),
        None => String::new(),
    };
    let option = shot.option.map(|option| format!(" {option}"));
    let weapon = quoted(&shot.weapon);
    format!("fire {weapon}{at}{}", option.unwrap_or_default())
}

/// `fire WEAPON at TARGET`, or `fire Nova`.
pub fn after_verb(words: Words, objects: &Objects) -> Option<Interpretation> {
    if objects.names.unit(words.text()) == Likeness::Whole {
        return None;
    } else if words.has(Term::FireAt) {
        return at_target(words, true, objects);
    }
    let weapon = name(words.skip(Term::Determiner).text());
    let entry = entry(&weapon, objects)?;
    (entry.has(Ability::Nova) || entry.has(Ability::Wave)).then(|| {
        Interpretation::order(Order::Aimed(AimedOrder {
            weapon,
            at: None,
            option: None,
        }))
    })
}

/// `bolt at Heron`, or `2 missiles at 30,42`.
pub fn without_verb(words: Words, objects: &Objects) -> Option<Interpretation> {
    at_target(words, false, objects)
}

fn at_target(words: Words, has_verb: bool, objects: &Objects) -> Option<Interpretation> {
    let (counted, target) = words.split(Term::FireAt)?;
    let count = counted.before(1).number().filter(|_| counted.len() > 1);
    let named = counted.from(usize::from(count.is_some()));
    let named = named.skip(Term::Every).skip(Term::Determiner);
    let (target, option) = without_option(target, objects);
    let option = option.or(named.is(Term::ShapedBolt).then_some(AimOption::Shaped));
    let place = point(target.text());
    let is_plain = place.is_none() && option.is_none();

    let written = name(named.text());
    let singular = written.strip_suffix(['s', 'S']);
    let (weapon, is_plural) = match kind(named, objects) {
        Some(OrdnanceKind::Missile) if is_plain => return None,
        Some(OrdnanceKind::Rockets) if named.len() == 1 && count.is_some() => {
            let (pods, target) = (count?, target.text());
            let orders = [
                format!("rockets at {target}"),
                format!("{pods} rocket pods at {target}"),
            ];
            return unclear(
                Advice::new("this could count rockets or pods, and a pod fires both of its two"),
                orders,
            );
        }
        // A pod holds two, so `rockets` is one pod.
        Some(kind @ OrdnanceKind::Rockets) if named.len() == 1 => (kind.word().to_owned(), false),
        Some(kind) => (kind.word().to_owned(), singular.is_some()),
        None if entry(&written, objects).is_some() => (written, false),
        None if singular.is_some_and(|it| entry(it, objects).is_some()) => {
            (singular?.to_owned(), true)
        }
        None if is_plain || !has_verb || !objects.names.system(&written).is_known() => return None,
        None => {
            // Under fog, `fire beams at 3,4` is for two bogeys.
            objects.add_cost(u32::from(option.is_none()));
            (written, false)
        }
    };
    let at = match place {
        Some(place) => AimPoint::Place(place),
        None => AimPoint::Unit(sole_target(target, objects)?),
    };
    let order = Order::Aimed(AimedOrder {
        weapon,
        at: Some(at),
        option,
    });
    match count {
        Some(count @ 1..=MOST_SHOTS) => Some(Interpretation::orders(vec![order; count as usize])),
        Some(_) => None,
        None if is_plural || counted.starts_with(Term::Every) => {
            Some(Interpretation::shorthand(Shorthand::Repeated(order)))
        }
        None => Some(Interpretation::order(order)),
    }
}

/// The `bolts` of `cancel bolts`, as a shot at nothing.
pub fn of_kind(words: Words, objects: &Objects) -> Option<Order<String>> {
    Some(Order::Aimed(AimedOrder {
        weapon: kind(words, objects)?.word().to_owned(),
        at: None,
        option: None,
    }))
}

fn without_option<'w>(target: Words<'w>, objects: &Objects) -> (Words<'w>, Option<AimOption>) {
    let mut options = OPTIONS.iter();
    let found = options.find_map(|&(term, option)| Some((target.strip_end(term)?, option)));
    match found.filter(|_| objects.names.unit(target.text()) != Likeness::Whole) {
        Some((rest, option)) => (rest.skip_end(Term::Separator), Some(option)),
        None => (target, None),
    }
}

/// The kind of ordnance that the words are, if the game has it.
fn kind(words: Words, objects: &Objects) -> Option<OrdnanceKind> {
    let &(_, kind) = KINDS.iter().find(|(term, _)| words.is(*term))?;
    let mut entries = objects.book.catalogue.entries().iter();
    let launches = |entry: &CatalogueEntry| entry.weapon.launches == Some(kind);
    let is_known = entries.any(|entry| entry.role == Role::Gun && launches(entry));
    is_known.then_some(kind)
}

/// The entry of the aimed weapon that has just this name or label.
fn entry<'c>(label: &str, objects: &Objects<'c>) -> Option<&'c CatalogueEntry> {
    let name = label.rsplit_once('#').map_or(label, |(name, _)| name);
    let entry = objects.book.catalogue.find(name);
    entry.filter(|entry| entry.is_aimed())
}
