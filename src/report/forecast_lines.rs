//! What each unit will do under the orders so far: where it ends, and what it could hit from there.

use super::faults::{explain, explain_order};
use super::letter::Block;
use super::phrases::{self, listed, range, tenths, way};
use super::{effects, form};
use crate::forecast::{self, FireForecast, Forecast, TargetForecast};
use crate::model::{Fault, Order, OrderKind, Orders, Ship, Status, SystemIndex, UnitId};
use crate::view::{Contact, View};

/// Each ship's fire is worked out against every contact, so in a vast fleet only so many are.
const MOST_PLANNED: usize = 200;

/// An entry for each unit that has new orders, or a helm order.
pub(super) fn entries(view: &View, forecasts: &[Forecast], pending: &Orders) -> Vec<Block> {
    let shown = forecasts
        .iter()
        .filter(|it| it.ordered || it.steered.is_some());
    let planned: Vec<UnitId> = shown.clone().take(MOST_PLANNED).map(|it| it.unit).collect();
    let mut plans = forecast::fire(view, pending, forecasts, &planned);
    let entry = |forecast: &Forecast| {
        let (unit, plan) = (view.contact(forecast.unit)?, plans.remove(&forecast.unit));
        Some(Block::Entry(
            view.name(unit.id).to_owned(),
            lines(view, unit, forecast, plan, pending),
        ))
    };
    shown.filter_map(entry).collect()
}

/// One unit's orders, each with what will come of it.
fn lines(
    view: &View,
    unit: Contact,
    forecast: &Forecast,
    plan: Option<FireForecast>,
    pending: &Orders,
) -> Vec<String> {
    let mut lines = movement(view, forecast);
    let has_own_lines = forecast.orders.iter().any(|order| order.weapon().is_some());
    let order_line = |order: &Order| match phrases::order(view, order) {
        words if has_own_lines && order.kind() == OrderKind::Fire && order.weapon().is_none() => {
            format!("the other guns: {words}")
        }
        words => words,
    };
    let order_line = |order: &Order| match effects::of_order(view, unit, order) {
        Some(effect) => format!("{}: {effect}", order_line(order)),
        None => order_line(order),
    };
    lines.extend(
        forecast
            .orders
            .iter()
            .filter(|order| !order.kind().is_move())
            .map(order_line),
    );
    if let Some((plan, ship)) = plan.zip(unit.ship()) {
        lines.extend(fire(view, ship, &plan, has_own_lines));
    }
    lines.extend(effects::notes(view, unit, &forecast.orders, pending));
    if let Some(group) = unit.squadron() {
        if !forecast
            .orders
            .iter()
            .any(|order| order.kind() == OrderKind::Mission)
        {
            lines.push(format!(
                "no mission, so it {}",
                form::default_mission(view, &unit)
            ));
        }
        let is_launching = unit
            .parent
            .is_some_and(|carrier| pending.of(carrier).contains(&Order::Launch(unit.id)));
        if unit.status == Status::Aboard && !is_launching {
            lines.push(format!(
                "it stays aboard until its ship is ordered to \"launch {}\"",
                group.letter
            ));
        }
    }
    for alike in forecast.left_aboard.chunk_by(|a, b| a.1 == b.1) {
        let names: Vec<&str> = alike.iter().map(|&(group, _)| view.name(group)).collect();
        let why = match &alike[0].1 {
            Fault::TooMany { most } => format!("the ship can launch only {most} a turn"),
            fault => explain(view, fault, None),
        };
        lines.push(format!("{} will stay aboard, as {why}", listed(&names)));
    }
    for (order, fault) in &forecast.conflicts {
        let (words, why) = (
            phrases::order(view, order),
            explain_order(view, order, fault),
        );
        lines.push(format!("WARNING: \"{words}\" will not happen, as {why}"));
    }
    lines
}

fn movement(view: &View, forecast: &Forecast) -> Vec<String> {
    let Some(flight) = &forecast.flight else {
        return Vec::new();
    };
    let order = forecast.orders.iter().find(|order| order.kind().is_move());
    let words = match (
        order.map(|order| phrases::order(view, order)),
        &forecast.steered,
    ) {
        (Some(order), Some(plot)) => format!("{order}, which this turn gives {plot}"),
        (Some(plot), None) => plot,
        (None, _) => "no plot, so it holds course and speed".to_owned(),
    };
    let end = format!(
        "{words}: ends at {}, {}",
        flight.end.position,
        way(view, &flight.end)
    );
    let warnings = form::move_warnings(view, flight).into_iter();
    [end]
        .into_iter()
        .chain(warnings.map(|it| format!("WARNING: {it}")))
        .collect()
}

fn fire(view: &View, ship: &Ship, plan: &FireForecast, has_own_lines: bool) -> Vec<String> {
    let mut lines = Vec::from_iter(plan.targets.iter().map(|it| target_line(view, ship, it)));
    if let Some(fault) = &plan.silenced {
        let others = if lines.is_empty() { "" } else { "other " };
        lines.push(format!(
            "no {others}gun will fire, as {}",
            explain(view, fault, None)
        ));
        return lines;
    }
    let at_will = match has_own_lines {
        true => "the other guns fire at will: each takes the nearest enemy",
        false => "fire at will: each weapon takes the nearest enemy",
    };
    lines.splice(..0, plan.is_at_will.then(|| at_will.to_owned()));
    lines.extend(
        by_fault(ship, &plan.idle).filter_map(|(names, fault)| match fault {
            Fault::Held | Fault::NoTarget | Fault::Defending => None,
            Fault::AwaitsOrder => Some(format!(
                "kept back for an order that names it, or for \"fire everything\": {names}"
            )),
            _ => Some(format!(
                "{names} will not fire, as {}",
                explain(view, fault, None)
            )),
        }),
    );
    lines
}

fn target_line(view: &View, ship: &Ship, forecast: &TargetForecast) -> String {
    let (name, guns) = (view.name(forecast.target), weapons(ship, &forecast.weapons));
    let is_ship = view
        .contact(forecast.target)
        .is_some_and(|it| it.ship().is_some());
    let lies = match view.moves_before_firing() {
        true if forecast.is_plotted => format!("after its move, {name} is at"),
        true if is_ship => format!("if {name} drifts, it is at"),
        true => format!("if {name} stays where it is, it is at"),
        false => format!("{name} is at"),
    };
    let mut parts = Vec::from_iter((!guns.is_empty()).then(|| match is_ship {
        true => format!(
            "{guns} would bear, for a mean damage of {}",
            tenths(forecast.damage)
        ),
        false => format!("{guns} would bear"),
    }));
    parts.extend(
        by_fault(ship, &forecast.silent).filter_map(|(names, fault)| {
            let why = explain(view, fault, Some(forecast.target));
            match fault {
                // The range and the arc say as much.
                Fault::OutOfRange { .. } | Fault::OutOfArc(_) | Fault::Astern | Fault::NoTarget => {
                    None
                }
                Fault::BlockedBy(_) => Some(why),
                Fault::FireControlsBusy => {
                    Some(format!("no fire control would be free for {names}"))
                }
                _ => Some(format!("{names} would not fire, as {why}")),
            }
        }),
    );
    let outcome = match parts.is_empty() {
        true if forecast.is_in_reach => "no gun would be left for it".to_owned(),
        true => "no gun would bear".to_owned(),
        false => parts.join("; "),
    };
    format!(
        "{lies} range {}, arc {}: {outcome}",
        range(forecast.range),
        forecast.arc
    )
}

/// Each fault once, with the names of its weapons.
fn by_fault<'a>(
    ship: &'a Ship,
    silent: &'a [(SystemIndex, Fault)],
) -> impl Iterator<Item = (String, &'a Fault)> {
    let firsts = silent
        .iter()
        .enumerate()
        .filter(|(at, it)| silent[..*at].iter().all(|other| other.1 != it.1));
    firsts.map(|(_, (_, fault))| {
        let systems = silent.iter().filter(|it| it.1 == *fault).map(|it| it.0);
        (weapons(ship, &Vec::from_iter(systems)), fault)
    })
}

fn weapons(ship: &Ship, systems: &[SystemIndex]) -> String {
    let names: Vec<&String> = systems.iter().map(|&at| &ship.systems[at].name).collect();
    phrases::tallied(&names)
}
