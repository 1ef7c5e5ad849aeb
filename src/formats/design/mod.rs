//! Ship designs in the JSON of ftLibShip, which ftShipBuilder and ftGameViewer save.

mod links;
mod node;
mod saved_game;
mod ship;
mod squadrons;
mod system;
#[cfg(test)]
mod tests;

use super::fleet::Allowance;
use super::{Diagnostic, Diagnostics, Reading, Source};
use crate::model::{Record, limits};
use crate::rulebook::{Edition, Rulebook, editions};
use node::Node;
use serde_json::Value;
use std::cell::RefCell;

/// Whether the text starts as JSON does, and not as `[Fwd] our fleet` might.
pub fn recognises(source: &Source) -> bool {
    // JSON has no comments, but a file that starts with one should be told so.
    let lines = source
        .text()
        .lines()
        .skip_while(|line| line.starts_with("//"));
    let mut marks = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), _) | (Some('['), Some('{' | '[' | ']') | None)
    )
}

/// Reads one ship, a fleet, a list of fleets or a saved game. Only the last gives positions.
pub fn read_within(
    source: &Source,
    book: &Rulebook,
    allowance: &mut Allowance,
) -> Result<Reading<Vec<Record>>, Diagnostics> {
    if source.text().matches(['[', '{']).count() > allowance.brackets {
        let message = format!(
            "is past the limit of {} lists and objects",
            allowance.brackets
        );
        return Err(Diagnostic::error(source.name(), message).into());
    }
    let (text, json) = parse(source)?;
    let findings = RefCell::default();
    let root = Node::root(&json, &findings);
    let is_saved_game = saved_game::is_one(&root);
    let ships = match is_saved_game {
        true => saved_game::placements(&root),
        false => gather(root.clone()),
    };
    if ships.is_empty() {
        root.error("has no ship in it");
    }
    if ships.len() > limits::OBJECTS {
        let message = format!("is past the limit of {} ships", limits::OBJECTS);
        return Err(Diagnostic::error(source.name(), message).into());
    }
    let designs = || {
        ships.iter().map(|ship| {
            if is_saved_game {
                ship.get("object")
            } else {
                ship.clone()
            }
        })
    };
    if !ships.is_empty() && !designs().any(|design| ship::is_one(&design)) {
        let error = Diagnostic::error(
            source.name(),
            "this JSON holds no design of ftShipBuilder's",
        );
        return Err(error
            .hint("send the JSON file that ftShipBuilder saves, or a ship report")
            .into());
    }
    let left = allowance.less(ships.len(), designs().map(|it| ship::parts(&it)).sum());
    *allowance = left.map_err(|limit| Diagnostic::error(source.name(), limit))?;
    let read = |(node, number)| match is_saved_game {
        true => saved_game::read(node, number, book),
        false => ship::read(node, number, book),
    };
    let records = ships.iter().zip(1..).map(read).collect();
    let findings = findings.take();
    let lacking = findings.lacking.warning(source, book.edition());
    let mut problems = findings.locate(source, text);
    problems.extend(lacking.or_else(|| wrong_edition(source, book.edition())));
    problems.finish(records)
}

fn wrong_edition(source: &Source, edition: &Edition) -> Option<Diagnostic> {
    let (given, meant) = (edition.name, editions::FOR_DESIGNS.name);
    let message = format!("these are Fleet Book designs, but the rules are {given}");
    let hint = format!("they are meant for `--rules {meant}`");
    (!edition.takes_designs).then(|| Diagnostic::warning(source.name(), message).hint(hint))
}

/// Curly quotes may be part of a name, or an editor may have put them round every string.
fn parse(source: &Source) -> Result<(&str, Value), Diagnostics> {
    let attempt = |text| serde_json::from_str(text).map(|value| (text, value));
    let parsed = attempt(source.typed()).or_else(|first| attempt(source.text()).or(Err(first)));
    parsed.map_err(|cause| {
        let cause_text = cause.to_string();
        let reason = cause_text.split(" at line ").next().unwrap_or_default();
        let error = Diagnostic::error(source.name(), format!("this is not valid JSON: {reason}"));
        node::point(error, source, &cause).into()
    })
}

/// The ships in a fleet, or in lists of ships and fleets.
fn gather(node: Node) -> Vec<Node> {
    let members = match node.value {
        Value::Array(_) => node.items(),
        Value::Object(_) if node.get("ships").is_given() => node.get("ships").items(),
        Value::Object(_) => return vec![node],
        _ => {
            node.expected("a ship or a fleet");
            Vec::new()
        }
    };
    members.into_iter().flat_map(gather).collect()
}
