//! What was wrong with a line of orders, or may be, and how to fix it.

use super::faults::{explain, explain_order};
use super::phrases::{self, listed, tenths};
use crate::formats::excerpt;
use crate::lookup::Miss;
use crate::model::{Action, AimOption, Fault, Mission, Order, OrdnanceKind, Place, Remark, UnitId};
use crate::orders::{Fate, LineResult, Means, Reason, Role, Weight};
use crate::view::View;

/// `line 3: Heron: +2`, with the file's name if it is in one.
pub(super) fn label(place: &Place) -> String {
    let (line, quote) = (place.line, &place.quote);
    match &place.file {
        Some(file) if line == 0 => format!("the attachment {file}"),
        Some(file) => format!("{file}, line {line}: {quote}"),
        None if place.is_earlier => format!("in your earlier mail: {quote}"),
        None if place.is_quoted => format!("in the quote: {quote}"),
        None => format!("line {line}: {quote}"),
    }
}

/// What is wrong with a line, any hints, and its offers. What holds for several units is said once.
pub(super) fn lines(view: &View, line: &LineResult) -> Vec<String> {
    let is_excused = line.fate == Fate::Read;
    let findings = || line.findings.iter();
    let mut said: Vec<(Vec<&str>, Remark)> = Vec::new();
    for finding in findings().filter(|it| (it.weight == Weight::Excused) == is_excused) {
        let remark = explained(view, &finding.problem.reason);
        let unit = match finding.problem.reason {
            Reason::Illegal { unit, .. } | Reason::Lacks(unit, _) => Some(view.name(unit)),
            _ => None,
        };
        match said.iter_mut().find(|(_, known)| *known == remark) {
            Some((units, _)) => units.extend(unit.filter(|unit| !units.contains(unit))),
            None => said.push((Vec::from_iter(unit), remark)),
        }
    }
    let read_as = line.read_as.iter().filter(|_| line.fate > Fate::Read);
    let mut lines = Vec::from_iter(read_as.map(|text| format!("Read as: {text}")));
    for (units, Remark { problem, hint }) in said {
        match &units[..] {
            [] => lines.extend(Some(problem).filter(|problem| !problem.is_empty())),
            units => lines.push(format!("{}: {problem}", listed(units))),
        }
        lines.extend(hint.map(|hint| match line.fate {
            Fate::NotRead => hint,
            _ => format!("hint: {hint}"),
        }));
    }
    if line.fate == Fate::Doubtful && findings().any(|it| it.weight >= Weight::RefusedForOne) {
        lines.push("the rest of this line counts".to_owned());
    } else if line.fate == Fate::Refused && line.has_several_orders {
        lines.push("none of the orders on this line counts".to_owned());
    }
    for offer in &line.offers {
        let text = &offer.text;
        lines.push(match (offer.number, offer.needs_number) {
            (0, _) => format!("you could send: {text}"),
            (number, false) => format!("offer {number}: {text}"),
            (number, true) => format!("offer {number}, only with \"yes {number}\": {text}"),
        });
    }
    lines
}

/// `"+2" and "hold fire"`.
pub(super) fn quoted(view: &View, orders: &[Order]) -> String {
    let each = orders
        .iter()
        .map(|order| format!("\"{}\"", phrases::order(view, order)));
    listed(&each.collect::<Vec<_>>())
}

fn explained(view: &View, reason: &Reason) -> Remark {
    let one = |order: &Order| quoted(view, std::slice::from_ref(order));
    let name = |unit: &UnitId| view.name(*unit);
    match reason {
        Reason::Remark(remark) => remark.clone(),
        Reason::Name {
            written,
            role,
            miss,
        } => of_name(view, &excerpt(written), *role, miss),
        Reason::Illegal {
            order, fault, fits, ..
        } => Remark {
            problem: match order {
                Some(order) => {
                    of_special(order, fault).unwrap_or_else(|| explain_order(view, order, fault))
                }
                None => explain(view, fault, None),
            },
            hint: fits.as_ref().map(|plot| format!("{plot} fits")),
        },
        Reason::NoHeading => {
            Remark::new("it is not clear which unit this is for").hint("start with the unit's name")
        }
        Reason::NoUnit => Remark::new(
            "this is under a line that was refused, so it is not clear which unit it is for",
        )
        .hint("send it again under a correct name"),
        Reason::BelowChat => Remark::new(
            "this stands below a line that was not read, and would undo an order above it",
        ),
        Reason::DropsRestOfMove(unit) => Remark::new(format!(
            "this replaces the whole move of {}, and not only a part",
            name(unit)
        ))
        .hint("to keep the other part, send the move again in full"),
        Reason::EmptyGroup => Remark::new("no unit is left in that group")
            .hint("\"the rest\" leaves out every unit that you have named"),
        Reason::TooManyOrders(limit) => Remark::new(format!(
            "this is past the limit of {limit} such orders in one mail or file, counting each unit of a group"
        )),
        Reason::Circular => Remark::new("these ships are each to do the same as another")
            .hint("give one of them orders of its own"),
        Reason::Escort => Remark::new(
            "a ship can follow another, or lend it area defences, and this could be either",
        ),
        Reason::Ally(ally) => Remark::new(format!(
            "{} is your ally's, and the order will be obeyed all the same",
            name(ally)
        )),
        Reason::GmOnly => Remark::new("only the GM can give this order"),
        Reason::MissingFile => Remark::new("that file was not handed in with these orders"),
        Reason::Replaces(unit, old) => Remark::new(format!(
            "{} cannot do both, so this took the place of {} above",
            name(unit),
            one(old)
        )),
        Reason::Needless(unit, kept) => Remark::new(format!(
            "this looks like a line left over from the form, so {} keeps {}",
            name(unit),
            one(kept)
        )),
        Reason::Drops(unit, old) => Remark::new(format!(
            "this took the place of {}, which {} had before",
            quoted(view, old),
            name(unit)
        ))
        .hint("\"also\" adds an order to the earlier ones of its kind"),
        Reason::StillStands(unit, order) => Remark::new(format!(
            "{} still has {}, as taking a line out of the form does not cancel it",
            name(unit),
            one(order)
        )),
        Reason::CannotStop(unit, speed) => Remark::new(format!(
            "{} cannot stop in one turn, and slows to {}",
            name(unit),
            tenths(*speed)
        )),
        Reason::TakenAsSize(class, size) => Remark::new(format!(
            "no contact is known to be of the class \"{}\", so this was taken as \"{}\"",
            excerpt(class),
            size.word()
        )),
        Reason::Lacks(_, means) => Remark::new(format!("the ship has no {}", word_for(*means))),
        Reason::NotAimed(weapon) => Remark::new(format!(
            "{weapon} fires at ships, and takes no place and no word such as \"burst\""
        ))
        .hint("name a target, and nothing after it"),
        Reason::OneTarget(weapon) => Remark::new(format!(
            "{weapon} takes one ship or place, and no list, range or system to aim for"
        )),
        Reason::DeadAhead(weapon) => {
            Remark::new(format!("{weapon} fires dead ahead, and takes no target"))
                .hint("leave the target out, and steer so that it lies off the bow")
        }
        Reason::Settings(weapon, modes) => Remark::new(match modes.is_empty() {
            true => format!("{weapon} has no settings"),
            false => format!("the settings of {weapon} are {}", listed(modes)),
        }),
    }
}

/// For the faults whose usual words would not name the cause of such an order's refusal.
fn of_special(order: &Order, fault: &Fault) -> Option<String> {
    let words = match (order, fault) {
        (Order::Board(_), Fault::NotInTheseRules) => {
            "under these rules a ship sends all that it can spare, so write only \"board\" and the target"
        }
        (Order::Mission(Mission::Return), Fault::TargetGone(_)) => {
            "its ship is not in play, and no other has a bay to spare"
        }
        (Order::Recover(_) | Order::Mission(Mission::LandOn(_)), Fault::TooMany { most }) => {
            return Some(format!("the ship can recover only {most} a turn"));
        }
        (_, Fault::NotInTheseRules) => {
            let option = match order {
                Order::Plot(plot) if plot.is_emergency() => "emergency thrust",
                Order::Action(Action::CombatLanding) => "combat landings",
                Order::Action(Action::DumpCore) => "core systems",
                Order::Aimed(shot) if shot.option == Some(AimOption::Shaped) => "shaped charges",
                _ => return None,
            };
            return Some(format!("this game does not use the option for {option}"));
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
                Action::Evade(_)
                | Action::PressOn(_)
                | Action::HoldPayload
                | Action::Arm(_)
                | Action::Load(_),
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

fn of_name(view: &View, written: &str, role: Role, miss: &Miss) -> Remark {
    let wanted = match role {
        Role::Heading => "unit of yours".to_owned(),
        Role::Target | Role::Guide => "contact".to_owned(),
        Role::Friend => "ship on your side".to_owned(),
        Role::SquadronOf(carrier) => format!("squadron of {}", view.name(carrier)),
        Role::SystemOf(ship) => format!("system on {}", view.name(ship)),
        Role::Side => "side".to_owned(),
    };
    match miss {
        Miss::Unknown { suggestion } => Remark {
            problem: format!("no {wanted} is called \"{written}\""),
            hint: suggestion.as_ref().map(|it| format!("did you mean {it}?")),
        },
        Miss::Ambiguous(names) => Remark::new(format!("\"{written}\" fits {}", listed(names)))
            .hint("write more of the name"),
        Miss::Elsewhere(unit) => {
            let unit = view.name(*unit);
            Remark::new(match role {
                Role::Heading => format!("{unit} is not yours to command"),
                Role::Target => format!("{unit} is on your own side"),
                Role::Guide => format!("{unit} cannot steer by itself"),
                _ => format!("{unit} is not a {wanted}"),
            })
        }
    }
}
