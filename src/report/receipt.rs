//! The answer to a set of orders: what it changed, what became of each line, and how things stand.

use super::deployment;
use super::letter::{Block, Letter};
use super::phrases::{coming_turn, count, listed};
use super::{Briefing, forecast, form, refusals};
use crate::formats::excerpt;
use crate::formats::orders::write_edict;
use crate::model::{Audience, Edict, GmOrder, Orders, Place, Skip};
use crate::view::{Change, Checked, Fate, Forecast, Problem, Verdict, View, Viewer, is_commanded};

/// A mail of prose has a problem on every line, and the first ones say enough.
pub const MOST_LISTED: usize = 50;

/// The receipt for `checked`, whose filed orders `briefing.pending` already includes.
pub fn receipt(view: &View, briefing: &Briefing, checked: &Checked) -> Letter {
    let shown = checked.tried_on(briefing.pending);
    let (untried, view) = (view, &*view.deployed(&shown));
    let ships = shown.with_brought(briefing.player, briefing.ships);
    let forecasts = view.forecast(&shown, &ships);
    let source = if *view.viewer() == Viewer::Gm {
        "file"
    } else {
        "mail"
    };
    let (changed, standing) = match checked.trial {
        Some(_) => (
            format!("What this {source} would change"),
            "The orders as they would stand",
        ),
        None => (
            format!("What this {source} changed"),
            "The orders as they now stand",
        ),
    };
    let mut blocks = vec![
        Block::Title(format!(
            "{}: orders for {}",
            briefing.game,
            coming_turn(view)
        )),
        Block::Lead(verdict(checked, &forecasts)),
    ];
    blocks.extend(briefing.notes.iter().map(|note| Block::note(note)));
    let changes = checked
        .changes
        .iter()
        .map(|change| self::change(view, change));
    let fleets = checked
        .trial
        .as_ref()
        .unwrap_or(&checked.orders)
        .fleets
        .iter();
    let fleets =
        fleets.map(|fleet| format!("Your fleet now has {}.", count(fleet.ships.len(), "ship")));
    Block::section(&mut blocks, &changed, bullets(fleets.chain(changes)));
    Block::section(
        &mut blocks,
        "Not accepted",
        problems(view, checked.refusals()),
    );
    Block::section(
        &mut blocks,
        "Please check",
        problems(view, checked.doubts()),
    );
    let units = match view.is_setting_up() {
        true => deployment::standing(view, &ships, &shown),
        false => forecast::entries(&view.after_edicts(&shown.decrees), &forecasts, &shown),
    };
    let orders = units
        .into_iter()
        .chain(decrees(view, briefing, &shown))
        .chain(messages(checked));
    Block::section(&mut blocks, standing, orders);
    blocks.extend(briefing.figures.iter().map(Block::picture));
    Block::section(
        &mut blocks,
        "Still without orders",
        without_orders(view, &forecasts).filter(|_| !view.is_setting_up()),
    );
    Block::section(&mut blocks, "Passed over", passed_over(view, checked));
    if briefing.key.is_some() {
        let by = briefing
            .deadline
            .map(|deadline| format!(" by {deadline}"))
            .unwrap_or_default();
        let form = form::form(untried, briefing);
        blocks.extend([
            Block::heading("Your form as it now stands"),
            Block::Paragraph(format!(
                "To change anything, reply{by} with just the new lines, or edit this form. A new order replaces only that unit's order of the same kind."
            )),
            form::buttons(briefing, &form), Block::Lines(form), form::planner_text(briefing),
        ]);
    }
    Letter::of(&blocks)
}

/// `2 lines refused` and `1 line in doubt`, for the console and `status`.
pub fn problem_counts(refused: usize, doubtful: usize) -> Vec<String> {
    let counts = [(refused, "refused"), (doubtful, "in doubt")].into_iter();
    let counts = counts.filter(|&(lines, _)| lines > 0);
    counts
        .map(|(lines, fate)| format!("{} {fate}", count(lines, "line")))
        .collect()
}

fn verdict(checked: &Checked, forecasts: &[Forecast]) -> String {
    let has_orders = checked.orders.has_orders() || !checked.orders.decrees.is_empty();
    let took_something = checked.orders != Orders::default()
        || !checked.messages.is_empty()
        || !checked.requests.is_empty();
    let (refused, doubtful) = (
        checked.refused_lines().len(),
        checked.doubtful_lines().len(),
    );
    let is_listed =
        |verdict: &Verdict| matches!(verdict.fate, Fate::PassedOver(Skip::Chat | Skip::Remark));
    let has_warning = forecasts
        .iter()
        .any(|forecast| !forecast.conflicts.is_empty());
    match (refused, doubtful) {
        _ if checked.trial.is_some() && has_orders => "Only the lines above \"what if\" were filed. To give the others, send them again without it.".to_owned(),
        _ if checked.trial.is_some() => "This was only a trial, and nothing was filed. To give these orders, send them again without \"what if\".".to_owned(),
        (1.., _) if took_something => format!("{} had a problem. Everything else counts.", count(refused, "line")),
        (1.., _) => format!("{} had a problem, and nothing has changed.", count(refused, "line")),
        (_, 1..) if has_orders => format!("Your orders are in, but please check {} below.", count(doubtful, "line")),
        (_, 1..) => format!("No orders have changed. Please check {} below.", count(doubtful, "line")),
        _ if has_warning && took_something => "Your orders are in, but see the warning below.".to_owned(),
        _ if took_something && !checked.verdicts.iter().any(is_listed) => "Every line was understood.".to_owned(),
        _ if has_orders => "Your orders are in.".to_owned(),
        _ => "No orders were found, so nothing has changed.".to_owned(),
    }
}

fn change(
    view: &View,
    Change {
        unit,
        added,
        removed,
    }: &Change,
) -> String {
    let (name, new, old) = (
        view.name(*unit),
        refusals::quoted(view, added),
        refusals::quoted(view, removed),
    );
    match (added.is_empty(), removed.is_empty()) {
        (true, _) => format!("{name} no longer has {old}."),
        (_, true) => format!("{name} now has {new}."),
        _ => format!("{name} now has {new}, which replaces {old}."),
    }
}

/// A list of the first so many lines, and a count of the others.
fn bullets(mut lines: impl Iterator<Item = String>) -> Option<Block> {
    let mut listed: Vec<String> = lines.by_ref().take(MOST_LISTED).collect();
    if let more @ 1.. = lines.count() {
        listed.push(format!("There are {more} more."));
    }
    (!listed.is_empty()).then_some(Block::Bullets(listed))
}

fn problems<'a>(
    view: &View,
    problems: impl Iterator<Item = (&'a Verdict, &'a Problem)>,
) -> Vec<Block> {
    let problems: Vec<_> = problems.collect();
    // The last is always shown, as it may say that the rest of the mail was not read.
    let (above, last) = problems.split_at(problems.len().saturating_sub(1));
    let more = above.len().saturating_sub(MOST_LISTED - 1);
    let listed = [&above[..above.len() - more], last].concat();
    let entry = |of_line: &[(&Verdict, &Problem)]| {
        let lines = of_line
            .iter()
            .flat_map(|(_, problem)| refusals::lines(view, problem));
        Block::Entry(refusals::label(&of_line[0].0.place), lines.collect())
    };
    let more = (more > 0).then(|| {
        Block::Paragraph(format!(
            "There are {more} more problems, as a receipt lists at most {MOST_LISTED}."
        ))
    });
    listed
        .chunk_by(|a, b| a.0.place == b.0.place)
        .map(entry)
        .chain(more)
        .collect()
}

fn without_orders(view: &View, forecasts: &[Forecast]) -> Option<Block> {
    let unordered = forecasts
        .iter()
        .filter(|forecast| !forecast.ordered && forecast.steered.is_none());
    let ships = unordered
        .filter_map(|forecast| view.contact(forecast.unit))
        .filter(|unit| unit.is_on_table() && unit.ship().is_some());
    let names: Vec<&str> = ships.map(|unit| view.name(unit.id)).collect();
    let default = match view.awaits_fire() {
        true => "keeps its standing orders",
        false => "holds course and speed, and keeps its standing orders",
    };
    (!names.is_empty()).then(|| {
        Block::Paragraph(format!(
            "{}. A ship without orders {default}.",
            listed(&names)
        ))
    })
}

/// The writer's own words are all shown, since any may be an order that was not recognised.
fn passed_over(view: &View, checked: &Checked) -> Vec<Block> {
    let line = |verdict: &Verdict| {
        let (place, label) = (&verdict.place, refusals::label(&verdict.place));
        let is_part = verdict.text.len() + 3 < place.quote.len();
        Some(match &verdict.fate {
            Fate::PassedOver(Skip::Chat | Skip::Remark) if is_part => refusals::label(&Place {
                quote: format!("... {} ...", excerpt(&verdict.text)),
                ..place.clone()
            }),
            Fate::PassedOver(Skip::Chat | Skip::Remark | Skip::Attachment) => label,
            Fate::PassedOver(Skip::Signature) => format!("{label} (your signature)"),
            Fate::Excused(problem) => {
                format!("{label} ({})", refusals::explained(view, &problem.reason).0)
            }
            _ => return None,
        })
    };
    let mut lines: Vec<String> = checked.verdicts.iter().filter_map(line).collect();
    lines.dedup();
    let of_fate = |skip: Skip| {
        checked
            .verdicts
            .iter()
            .filter(move |it| it.fate == Fate::PassedOver(skip))
    };
    if let added @ 1.. = of_fate(Skip::Boilerplate).count() {
        lines.push(format!(
            "{} that your mail program added",
            count(added, "line")
        ));
    }
    let advice = "These are not orders, and nobody else sees them. For a message, write \"say all:\" or \"say gm:\" before it.";
    let advice = of_fate(Skip::Chat).next().map(|_| Block::paragraph(advice));
    bullets(lines.into_iter())
        .into_iter()
        .chain(advice)
        .collect()
}

/// The GM's pending orders. A player is shown those that their own receipt allows for.
fn decrees(view: &View, briefing: &Briefing, pending: &Orders) -> Option<Block> {
    let line = |decree: &GmOrder| {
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
    let is_theirs = |decree: &&GmOrder| {
        decree
            .unit
            .and_then(|id| view.contact(id))
            .is_some_and(|unit| is_commanded(unit, briefing.ships))
    };
    let lines: Vec<String> = match view.viewer() {
        Viewer::Gm => pending.decrees.iter().map(line).collect(),
        _ => pending.decrees.iter().filter(is_theirs).map(line).collect(),
    };
    (!lines.is_empty()).then(|| Block::Entry("By the GM's order".to_owned(), lines))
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
