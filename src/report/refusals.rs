//! What was wrong with a line of orders, or may be, and how to fix it.

use super::faults::{explain, explain_order};
use super::phrases::{self, listed, tenths};
use crate::formats::excerpt;
use crate::lookup::Miss;
use crate::model::{Action, AimOption, AimedOrder, Fault, Order, OrdnanceKind, Place};
use crate::orders::{Fate, LineResult, Means, Offer, Reason, Role, Weight};
use crate::view::View;

/// `line 3: Heron: +2`, with the file's name if it is in one.
pub(super) fn label(place: &Place) -> String {
    let Place {
        is_earlier,
        file,
        line,
        is_quoted,
        quote,
    } = place;
    match file {
        Some(file) if *line == 0 => format!("the attachment {file}"),
        Some(file) => format!("{file}, line {line}: {quote}"),
        None if *is_earlier => format!("in your earlier mail: {quote}"),
        None if *is_quoted => format!("in the quote: {quote}"),
        None => format!("line {line}: {quote}"),
    }
}

/// What is wrong with a line, any hints, and its offers. What holds for several units is said once.
pub(super) fn lines(view: &View, line: &LineResult) -> Vec<String> {
    let is_excused = line.fate == Fate::Read;
    let findings = line
        .findings
        .iter()
        .filter(|it| (it.weight == Weight::Excused) == is_excused);
    let mut said: Vec<(Vec<&str>, String, Option<String>)> = Vec::new();
    for finding in findings {
        let (message, hint) = explained(view, &finding.problem.reason);
        let unit = match finding.problem.reason {
            Reason::Illegal { unit, .. } | Reason::Lacks(unit, _) => Some(view.name(unit)),
            _ => None,
        };
        match said.iter_mut().find(|it| it.1 == message && it.2 == hint) {
            Some((units, ..)) => units.extend(unit.filter(|unit| !units.contains(unit))),
            None => said.push((Vec::from_iter(unit), message, hint)),
        }
    }
    let mut lines = Vec::from_iter(
        line.read_as
            .iter()
            .filter(|_| line.fate > Fate::Read)
            .map(|text| format!("Read as: {text}")),
    );
    for (units, message, hint) in said {
        match &units[..] {
            [] => lines.extend(Some(message).filter(|message| !message.is_empty())),
            units => lines.push(format!("{}: {message}", listed(units))),
        }
        let is_only_hint = line.fate == Fate::NotRead;
        lines.extend(hint.map(|hint| {
            if is_only_hint {
                hint
            } else {
                format!("hint: {hint}")
            }
        }));
    }
    if line.fate == Fate::Doubtful
        && line
            .findings
            .iter()
            .any(|it| it.weight >= Weight::RefusedForOne)
    {
        lines.push("the rest of this line counts".to_owned());
    } else if line.fate == Fate::Refused && line.has_several_orders {
        lines.push("none of the orders on this line counts".to_owned());
    }
    lines.extend(line.offers.iter().map(
        |Offer {
             number,
             text,
             needs_number,
             ..
         }| match (number, needs_number) {
            (0, _) => format!("you could send: {text}"),
            (_, false) => format!("offer {number}: {text}"),
            (_, true) => format!("offer {number}, only with \"yes {number}\": {text}"),
        },
    ));
    lines
}

/// `"+2" and "hold fire"`.
pub(super) fn quoted(view: &View, orders: &[Order]) -> String {
    let each = orders
        .iter()
        .map(|order| format!("\"{}\"", phrases::order(view, order)));
    listed(&each.collect::<Vec<_>>())
}

/// The problem, and a hint.
fn explained(view: &View, reason: &Reason) -> (String, Option<String>) {
    let one = |order: &Order| quoted(view, std::slice::from_ref(order));
    let (message, hint): (String, Option<&str>) = match reason {
        Reason::Remark(advice) => return (advice.problem.clone(), advice.hint.clone()),
        Reason::Name {
            written,
            role,
            miss,
        } => return name(view, &excerpt(written), *role, miss),
        Reason::Illegal {
            order, fault, fits, ..
        } => {
            let why = order.as_ref().map_or_else(
                || explain(view, fault, None),
                |order| {
                    of_special(order, fault).unwrap_or_else(|| explain_order(view, order, fault))
                },
            );
            return (why, fits.as_ref().map(|plot| format!("{plot} fits")));
        }
        Reason::NoHeading => (
            "it is not clear which unit this is for".into(),
            Some("start with the unit's name"),
        ),
        Reason::NoUnit => (
            "this is under a line that was refused, so it is not clear which unit it is for".into(),
            Some("send it again under a correct name"),
        ),
        Reason::BelowChat => (
            "this stands below a line that was not read, and would undo an order above it".into(),
            None,
        ),
        Reason::DropsRestOfMove(unit) => (
            format!(
                "this replaces the whole move of {}, and not only a part",
                view.name(*unit)
            ),
            Some("to keep the other part, send the move again in full"),
        ),
        Reason::EmptyGroup => (
            "no unit is left in that group".into(),
            Some("\"the rest\" leaves out every unit that you have named"),
        ),
        Reason::TooManyOrders(limit) => (
            format!(
                "this is past the limit of {limit} such orders in one mail or file, counting each unit of a group"
            ),
            None,
        ),
        Reason::Circular => (
            "these ships are each to do the same as another".into(),
            Some("give one of them orders of its own"),
        ),
        Reason::Escort => (
            "a ship can follow another, or lend it area defences, and this could be either".into(),
            None,
        ),
        Reason::Ally(ally) => (
            format!(
                "{} is your ally's, and the order will be obeyed all the same",
                view.name(*ally)
            ),
            None,
        ),
        Reason::GmOnly => ("only the GM can give this order".into(), None),
        Reason::MissingFile => ("that file was not handed in with these orders".into(), None),
        Reason::Replaces(unit, old) => (
            format!(
                "{} cannot do both, so this took the place of {} above",
                view.name(*unit),
                one(old)
            ),
            None,
        ),
        Reason::Needless(unit, kept) => (
            format!(
                "this looks like a line left over from the form, so {} keeps {}",
                view.name(*unit),
                one(kept)
            ),
            None,
        ),
        Reason::Drops(unit, old) => (
            format!(
                "this took the place of {}, which {} had before",
                quoted(view, old),
                view.name(*unit)
            ),
            Some("\"also\" adds an order to the earlier ones of its kind"),
        ),
        Reason::StillStands(unit, order) => (
            format!(
                "{} still has {}, as taking a line out of the form does not cancel it",
                view.name(*unit),
                one(order)
            ),
            None,
        ),
        Reason::CannotStop(unit, speed) => (
            format!(
                "{} cannot stop in one turn, and slows to {}",
                view.name(*unit),
                tenths(*speed)
            ),
            None,
        ),
        Reason::TakenAsSize(class, size) => (
            format!(
                "no contact is known to be of the class \"{}\", so this was taken as \"{}\"",
                excerpt(class),
                size.word()
            ),
            None,
        ),
        Reason::Lacks(_, means) => (format!("the ship has no {}", word_for(*means)), None),
        Reason::NotAimed(weapon) => (
            format!("{weapon} fires at ships, and takes no place and no word such as \"burst\""),
            Some("name a target, and nothing after it"),
        ),
        Reason::OneTarget(weapon) => (
            format!("{weapon} takes one ship or place, and no list, range or system to aim for"),
            None,
        ),
        Reason::DeadAhead(weapon) => (
            format!("{weapon} fires dead ahead, and takes no target"),
            Some("leave the target out, and steer so that it lies off the bow"),
        ),
        Reason::Settings(weapon, modes) if modes.is_empty() => {
            (format!("{weapon} has no settings"), None)
        }
        Reason::Settings(weapon, modes) => (
            format!("the settings of {weapon} are {}", listed(modes)),
            None,
        ),
    };
    (message, hint.map(String::from))
}

/// For the faults whose usual words would not name the cause of such an order's refusal.
fn of_special(order: &Order, fault: &Fault) -> Option<String> {
    let option_off = |option: &str| format!("this game does not use the option for {option}");
    let words = match (order, fault) {
        (Order::Plot(plot), Fault::NotInTheseRules) if plot.is_emergency() => {
            return Some(option_off("emergency thrust"));
        }
        (Order::Action(Action::CombatLanding), Fault::NotInTheseRules) => {
            return Some(option_off("combat landings"));
        }
        (Order::Action(Action::DumpCore), Fault::NotInTheseRules) => {
            return Some(option_off("core systems"));
        }
        (
            Order::Aimed(AimedOrder {
                option: Some(AimOption::Shaped),
                ..
            }),
            Fault::NotInTheseRules,
        ) => {
            return Some(option_off("shaped charges"));
        }
        (Order::Train { turret, .. }, Fault::OutOfArc(arc)) => {
            return Some(format!("{turret} cannot be trained on {arc}"));
        }
        (Order::Action(Action::Arm(_)), Fault::NoSuchSetting) => {
            "only a multi-role group can be armed, and only as standard, interceptor or attack"
        }
        (Order::Action(Action::Load(_)), Fault::NoSuchSetting) => {
            "only assault shuttles carry marines"
        }
        (Order::Action(Action::HoldPayload), Fault::NoSuchSetting) => {
            "these fighters carry no payload"
        }
        (Order::Action(Action::DumpCore), Fault::NotBroken) => {
            "only a damaged power core can be dumped"
        }
        (Order::Action(Action::Stealth(_)), Fault::NotFitted(_)) => {
            "only a stealth field can be switched, and the ship has none"
        }
        (
            Order::Action(
                Action::Evade(_) | Action::HoldPayload | Action::Arm(_) | Action::Load(_),
            ),
            Fault::WrongKindOfUnit,
        ) => "this order is for squadrons, and the ship has none",
        (Order::Aimed(shot), Fault::LowCharge { needs, has }) => {
            let weapon = &shot.weapon;
            return Some(format!(
                "{weapon} needs {needs} charge, and has {has}; \"charge Wave Gun\" builds it up"
            ));
        }
        (Order::Board(_), Fault::TooMany { most }) => {
            return Some(format!("the ship has only {most} of those parties"));
        }
        _ => return None,
    };
    Some(words.to_owned())
}

fn word_for(means: Means) -> &'static str {
    match means {
        Means::Ordnance(OrdnanceKind::Missile) => "heavy missile",
        Means::Ordnance(OrdnanceKind::Salvo) => "salvo launcher",
        Means::Ordnance(OrdnanceKind::Antimatter) => "antimatter missile",
        Means::Ordnance(OrdnanceKind::Rockets) => "rocket pod",
        Means::Ordnance(OrdnanceKind::Bolt) => "plasma bolt launcher",
        Means::Ordnance(OrdnanceKind::Nova) => "nova cannon",
        Means::TunableWeapon => "weapon that can be tuned",
    }
}

fn name(view: &View, written: &str, role: Role, miss: &Miss) -> (String, Option<String>) {
    let wanted = match role {
        Role::Heading => "unit of yours".to_owned(),
        Role::Target | Role::Guide => "contact".to_owned(),
        Role::Friend => "ship on your side".to_owned(),
        Role::SquadronOf(carrier) => format!("squadron of {}", view.name(carrier)),
        Role::SystemOf(ship) => format!("system on {}", view.name(ship)),
        Role::Side => "side".to_owned(),
    };
    match miss {
        Miss::Unknown { suggestion } => (
            format!("no {wanted} is called \"{written}\""),
            suggestion
                .as_ref()
                .map(|name| format!("did you mean {name}?")),
        ),
        Miss::Ambiguous(names) => (
            format!("\"{written}\" fits {}", listed(names)),
            Some("write more of the name".to_owned()),
        ),
        Miss::Elsewhere(unit) => {
            let unit = view.name(*unit);
            let message = match role {
                Role::Heading => format!("{unit} is not yours to command"),
                Role::Target => format!("{unit} is on your own side"),
                Role::Guide => format!("{unit} cannot steer by itself"),
                _ => format!("{unit} is not a {wanted}"),
            };
            (message, None)
        }
    }
}
