//! The answer to a set of orders: what was understood, what was not, and what is still missing.

use super::faults::explain_order;
use super::letter::{Block, Letter};
use super::phrases::{self, coming_turn, count, listed, way};
use super::{Briefing, diagnose, form};
use crate::formats::orders::write_edict;
use crate::model::{Audience, Body, Edict, Order, OrderKind, Orders, Status};
use crate::view::{Checked, Contact, Forecast, Refusal, View, Viewer};

/// A mail of prose has a problem on every line, and the first ones say enough.
const MOST_PROBLEMS: usize = 50;

/// The receipt for `checked`, which `briefing.pending` already includes.
///
/// `file` names the GM's file. It is None for a mail.
pub fn receipt(view: &View, briefing: &Briefing, checked: &Checked, file: Option<&str>) -> Letter {
    let forecasts = view.forecast(briefing.pending, briefing.ships);
    // People greet and sign a mail, but every line of the GM's file is meant as an order.
    let is_chat = |refusal: &&Refusal| file.is_none() && refusal.is_chat;
    let (chat, slips): (Vec<&Refusal>, Vec<&Refusal>) = checked.refusals.iter().partition(is_chat);
    let mut blocks = vec![
        Block::Title(format!(
            "{}: orders for {}",
            briefing.game,
            coming_turn(view)
        )),
        Block::Lead(verdict(checked, &slips, &forecasts)),
    ];
    blocks.extend(briefing.notes.iter().map(|note| Block::note(note)));
    blocks.extend(problems(view, &slips, file));
    let units = || {
        forecasts
            .iter()
            .filter_map(|forecast| Some((view.contact(forecast.unit)?, forecast)))
    };
    let mut understood: Vec<Block> = units()
        .filter(|(_, forecast)| forecast.ordered)
        .map(|(unit, forecast)| {
            Block::Entry(
                view.name(unit.id).to_owned(),
                lines(view, unit, forecast, briefing.pending),
            )
        })
        .collect();
    understood.extend(decrees(view, briefing.pending));
    understood.extend(messages(checked));
    if !understood.is_empty() {
        blocks.push(Block::heading("The orders as they now stand"));
        blocks.append(&mut understood);
    }
    blocks.extend(briefing.figures.iter().map(Block::picture));
    let is_owed = |(unit, forecast): &(Contact, &Forecast)| {
        !forecast.ordered && unit.is_active() && unit.ship().is_some()
    };
    let owed: Vec<&str> = units()
        .filter(is_owed)
        .map(|(unit, _)| view.name(unit.id))
        .collect();
    if !owed.is_empty() {
        let default = if view.awaits_fire() {
            "keeps its standing orders"
        } else {
            "holds course and speed, and keeps its standing orders"
        };
        blocks.push(Block::heading("Still without orders"));
        blocks.push(Block::Paragraph(format!(
            "{}. A ship without orders {default}.",
            listed(&owed)
        )));
    }
    blocks.extend(passed_over(&chat));
    if briefing.key.is_some() {
        let by = briefing
            .deadline
            .map(|deadline| format!(" by {deadline}"))
            .unwrap_or_default();
        blocks.push(Block::Paragraph(format!(
            "To change anything, reply{by} with just the new lines. A new order replaces only that unit's order of the same kind."
        )));
        blocks.push(form::button(briefing, &form::form(view, briefing)));
    }
    Letter::of(&blocks)
}

fn verdict(checked: &Checked, slips: &[&Refusal], forecasts: &[Forecast]) -> String {
    let took_something = checked.orders != Orders::default()
        || !checked.messages.is_empty()
        || !checked.requests.is_empty();
    let mut lines: Vec<usize> = slips.iter().map(|refusal| refusal.line).collect();
    lines.dedup();
    let refused = count(lines.len() as i64, "line");
    match (lines.is_empty(), took_something) {
        (true, false) => "No orders were found, so nothing has changed.".to_owned(),
        (true, true)
            if forecasts
                .iter()
                .any(|forecast| !forecast.conflicts.is_empty()) =>
        {
            "Your orders are in, but see the warning below.".to_owned()
        }
        (true, true) if !checked.refusals.is_empty() => "Your orders are in.".to_owned(),
        (true, true) => "Every line was understood.".to_owned(),
        (false, true) => format!("{refused} had a problem. Everything else counts."),
        (false, false) => format!("{refused} had a problem, and nothing has changed."),
    }
}

fn problems(view: &View, slips: &[&Refusal], file: Option<&str>) -> Vec<Block> {
    let problem = |refusal: &&Refusal| {
        let problem = diagnose(view, refusal, file.unwrap_or_default());
        let place = file.map(|file| format!("{file}, ")).unwrap_or_default();
        let label = format!(
            "{place}line {}: {}",
            refusal.line,
            problem.quote.unwrap_or_default()
        );
        let hint = problem.hint.map(|hint| format!("hint: {hint}"));
        Block::Entry(
            label,
            std::iter::once(problem.message).chain(hint).collect(),
        )
    };
    let mut blocks: Vec<Block> = slips.iter().take(MOST_PROBLEMS).map(problem).collect();
    if let more @ 1.. = slips.len() - blocks.len() {
        blocks.push(Block::Paragraph(format!("There are {more} more problems.")));
    }
    if !blocks.is_empty() {
        blocks.insert(0, Block::heading("Not accepted"));
    }
    blocks
}

/// Chat is shown too, since it may be an order that a mail program has cut in two.
fn passed_over(chat: &[&Refusal]) -> Vec<Block> {
    if chat.is_empty() {
        return Vec::new();
    }
    let line = |refusal: &&Refusal| format!("line {}: {}", refusal.line, refusal.quote);
    vec![
        Block::heading("Not understood as orders"),
        Block::Bullets(chat.iter().take(MOST_PROBLEMS).map(line).collect()),
        Block::paragraph(
            "Nobody else sees these lines. For a message, write \"say all:\" or \"say gm:\" before it.",
        ),
    ]
}

/// One unit's orders, each with what will come of it.
fn lines(view: &View, unit: Contact, forecast: &Forecast, pending: &Orders) -> Vec<String> {
    let has = |kind: OrderKind| forecast.orders.iter().any(|order| order.kind() == kind);
    let mut lines = Vec::new();
    if let Some(flight) = &forecast.flight {
        let plot = pending.plot(unit.id).map_or(
            "no plot, so it holds course and speed".to_owned(),
            ToString::to_string,
        );
        lines.push(format!(
            "{plot}: ends at {}, {}",
            flight.end.position,
            way(view, &flight.end)
        ));
        lines.extend(
            form::perils(view, flight)
                .iter()
                .map(|peril| format!("WARNING: {peril}")),
        );
    }
    let others = forecast
        .orders
        .iter()
        .filter(|order| order.kind() != OrderKind::Plot);
    lines.extend(others.map(|order| phrases::order(view, order)));
    match &unit.body {
        Body::Ship(ship) if !has(OrderKind::Fire) && view.is_armed(ship) => {
            lines.push("fire at will: each weapon takes the nearest enemy".to_owned());
        }
        Body::Squadron(group) if !has(OrderKind::Mission) => {
            lines.push(format!("no mission, so it {}", form::instinct(view, group)))
        }
        _ => {}
    }
    let is_launching = unit
        .parent
        .is_some_and(|carrier| pending.of(carrier).contains(&Order::Launch(unit.id)));
    if let (Status::Aboard, Some(group), false) = (unit.status, unit.squadron(), is_launching) {
        lines.push(format!(
            "it stays aboard until its ship is ordered to \"launch {}\"",
            group.letter
        ));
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

/// The GM's pending orders, which players hear of only once they have been carried out.
fn decrees(view: &View, pending: &Orders) -> Option<Block> {
    let line = |decree: &crate::model::Decree| {
        let unit = decree
            .unit
            .map(|id| format!("{}: ", view.name(id)))
            .unwrap_or_default();
        let when = if decree.after {
            "at the end of the turn"
        } else {
            "before the move"
        };
        let ships = match &decree.edict {
            Edict::Add { records, .. } => {
                format!(
                    " ({})",
                    listed(
                        &records
                            .iter()
                            .map(|record| &record.unit.name)
                            .collect::<Vec<_>>()
                    )
                )
            }
            _ => String::new(),
        };
        format!("{unit}{}{ships}, {when}", write_edict(&decree.edict))
    };
    let is_shown = *view.viewer() == Viewer::Gm && !pending.decrees.is_empty();
    is_shown.then(|| {
        Block::Entry(
            "By the GM's order".to_owned(),
            pending.decrees.iter().map(line).collect(),
        )
    })
}

fn messages(checked: &Checked) -> impl Iterator<Item = Block> {
    let public = checked
        .orders
        .broadcasts
        .iter()
        .map(|said| ("To all, with the turn's report:".to_owned(), &said.text));
    let private = checked.messages.iter().map(|message| {
        let to = match &message.to {
            Audience::All => "all",
            Audience::Side => "your side",
            Audience::Gm => "the GM",
            Audience::Named(name) => name,
        };
        (format!("To {to}:"), &message.text)
    });
    public.chain(private).map(|(who, words)| Block::Quote {
        who,
        words: words.clone(),
    })
}
