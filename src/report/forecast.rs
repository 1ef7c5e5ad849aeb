//! What each unit will do under the orders so far: where it ends, and what it could hit from there.

use super::faults::{explain, explain_order};
use super::letter::Block;
use super::phrases::{self, listed, range, tenths, way};
use super::{effects, form};
use crate::model::{Fault, Order, OrderKind, Orders, Ship, Status, SystemIndex};
use crate::view::{Contact, FirePlan, FirePlanner, Forecast, TargetForecast, View};

/// Each ship's fire is worked out against every contact, so in a vast fleet only so many are.
const MOST_PLANNED: usize = 200;

/// An entry for each unit that has new orders, or a helm order.
pub(super) fn entries(view: &View, forecasts: &[Forecast], pending: &Orders) -> Vec<Block> {
    let planner = FirePlanner::new(view);
    let shown = forecasts
        .iter()
        .filter(|forecast| forecast.ordered || forecast.steered.is_some());
    let entry = |(number, forecast): (usize, &Forecast)| {
        let unit = view.contact(forecast.unit)?;
        let plan = (number < MOST_PLANNED)
            .then(|| planner.plan(forecast))
            .flatten();
        Some(Block::Entry(
            view.name(unit.id).to_owned(),
            lines(view, unit, forecast, plan, pending),
        ))
    };
    shown.enumerate().filter_map(entry).collect()
}

/// One unit's orders, each with what will come of it.
fn lines(
    view: &View,
    unit: Contact,
    forecast: &Forecast,
    plan: Option<FirePlan>,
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
                form::default_mission(view, group)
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
    let move_warnings = form::move_warnings(view, flight)
        .into_iter()
        .map(|warning| format!("WARNING: {warning}"));
    [end].into_iter().chain(move_warnings).collect()
}

fn fire(view: &View, ship: &Ship, plan: &FirePlan, has_own_lines: bool) -> Vec<String> {
    if let Some(fault) = &plan.silenced {
        return vec![format!(
            "no gun will fire, as {}",
            explain(view, fault, None)
        )];
    }
    let mut lines = Vec::new();
    match (plan.at_will.is_empty(), has_own_lines) {
        (true, _) => {}
        (_, true) => {
            lines.push("the other guns fire at will: each takes the nearest enemy".to_owned())
        }
        (_, false) => lines.push("fire at will: each weapon takes the nearest enemy".to_owned()),
    }
    lines.extend(
        plan.targets
            .iter()
            .map(|target_forecast| self::target_forecast(view, ship, target_forecast)),
    );
    if !plan.kept_back.is_empty() {
        let names = weapons(ship, &plan.kept_back);
        lines.push(format!(
            "kept back for an order that names it, or for \"fire everything\": {names}"
        ));
    }
    lines
}

fn target_forecast(view: &View, ship: &Ship, target_forecast: &TargetForecast) -> String {
    let name = view.name(target_forecast.target);
    let lies = match view.moves_before_firing() {
        true => format!("if {name} drifts, it is at"),
        false => format!("{name} is at"),
    };
    let guns = match target_forecast.blocked_by {
        Some(body) => format!("{} is in the way", view.name(body)),
        None if target_forecast.weapons.is_empty() => "no gun would bear".to_owned(),
        None => format!(
            "{} would bear, for a mean damage of {}",
            weapons(ship, &target_forecast.weapons),
            tenths(target_forecast.damage)
        ),
    };
    format!(
        "{lies} range {}, arc {}: {guns}",
        range(target_forecast.range),
        target_forecast.arc
    )
}

fn weapons(ship: &Ship, systems: &[SystemIndex]) -> String {
    let names: Vec<&String> = systems.iter().map(|&at| &ship.systems[at].name).collect();
    phrases::tallied(&names)
}
