//! ftLibShip's systems, as ours.

use super::node::{Findings, Node};
use crate::formats::excerpt;
use crate::formats::report::{self, LARGEST};
use crate::model::words::capitalised;
use crate::model::words::fold;
use crate::model::{ArcSet, Arcs, FiringArc, Ship, System, SystemKind};
use crate::rulebook::{Catalogue, CatalogueEntry, DesignKey, Rulebook};

/// Adds exactly one system, so that the ship's indexes match the design's.
pub fn fit(node: &Node, ship: &mut Ship, book: &Rulebook, findings: &mut Findings) {
    let name = fold(&node.get("name").text());
    if name.is_empty() {
        findings.expected(&node.get("name"), "the name of a system");
    }
    if name == "drive" {
        let thrust = node.get("thrust").within(0..=LARGEST, findings);
        ship.thrust_rating = ship.thrust_rating.max(Some(thrust));
    }
    let mut system = match entry_for(&name, node, &book.catalogue) {
        Some((entry, key)) => {
            let kind = with_stock(entry.kind(), node, findings);
            let system = System::new(key.called.as_ref().unwrap_or(&entry.name), kind);
            warn_of_unused_options(node, &system, &key.fields, findings);
            system
        }
        None => unlisted(&name, node, book, findings),
    };
    system.arcs = arcs(node, findings);
    ship.systems.push(system);
}

/// The entry whose `design` keyword fits the most of a system's fields.
fn entry_for<'c>(
    name: &str,
    node: &Node,
    catalogue: &'c Catalogue,
) -> Option<(&'c CatalogueEntry, &'c DesignKey)> {
    let fits = |key: &DesignKey| {
        key.name == name
            && key
                .fields
                .iter()
                .all(|(field, value)| fold(&node.get(field).text()) == *value)
    };
    let keys = catalogue
        .entries()
        .iter()
        .flat_map(|entry| entry.designs.iter().map(move |key| (entry, key)));
    keys.filter(|(_, key)| fits(key))
        .max_by_key(|(_, key)| key.fields.len())
}

fn with_stock(mut kind: SystemKind, node: &Node, findings: &mut Findings) -> SystemKind {
    match &mut kind {
        SystemKind::Screen { level } => {
            *level = node.get("level").count(findings).unwrap_or(*level)
        }
        SystemKind::MineLayer { mines } => {
            *mines = node.get("capacity").count(findings).unwrap_or(*mines)
        }
        SystemKind::Magazine { salvos, .. } => {
            *salvos = node.get("capacity").within(0..=LARGEST, findings)
        }
        _ => {}
    }
    kind
}

/// A system that no `design` keyword names. A `plasmaCannon` of class 2 becomes `Plasma Cannon-2`,
/// which a house rule of that name can arm.
fn unlisted(folded: &str, node: &Node, book: &Rulebook, findings: &mut Findings) -> System {
    let (class, written) = (fold(&node.get("class").text()), node.get("name").text());
    let mut name = match title(&format!("{} {written}", node.get("type").text())) {
        _ if folded == "beam" && !class.is_empty() => format!("Class {class} Beam"),
        name => [name, class].join("-").trim_end_matches('-').to_owned(),
    };
    // A report must not mistake it for one of ours, as it would a cargo `bay` for a hangar.
    if report::system(&name, book).is_some_and(|system| system.kind != SystemKind::Other) {
        name += " Unit";
    }
    let system = System::new(name, SystemKind::Other);
    if book.catalogue.entry(&system).is_some() {
        warn_of_unused_options(node, &system, &[], findings);
    } else if !folded.is_empty() {
        let name = excerpt(&system.name);
        let message = format!("`{name}` is not in these rules: it is kept, but has no effect");
        findings.warning(&node.get("name"), message);
    }
    system
}

fn title(camel_case: &str) -> String {
    let mut spaced = String::new();
    for letter in camel_case.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words: Vec<String> = spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect();
    words.join(" ")
}

fn warn_of_unused_options(
    node: &Node,
    system: &System,
    used: &[(String, String)],
    findings: &mut Findings,
) {
    for key in ["advanced", "area", "isRack", "critRules", "modifier"] {
        let option = node.get(key);
        if used.iter().all(|(field, _)| field != key)
            && !["", "false", "none"].contains(&fold(&option.text()).as_str())
        {
            let message = format!("this is not in these rules: the {} is plain", system.name);
            findings.warning(&option, message);
        }
    }
}

/// `numArcs` arcs, clockwise from `leftArc`.
fn arcs(node: &Node, findings: &mut Findings) -> Arcs {
    let (left, count) = (node.get("leftArc"), node.get("numArcs"));
    if !left.is_given() && !count.is_given() {
        return Arcs::Unlisted;
    }
    let count = count.within(1..=6, findings) as usize;
    if count == 6 {
        return Arcs::All;
    }
    let ring = ArcSet::Six.all();
    let is_left = |arc: &FiringArc| arc.letters().eq_ignore_ascii_case(&left.text());
    let start = ring.iter().position(is_left).unwrap_or_else(|| {
        findings.expected(&left, "F, FS, AS, A, AP or FP");
        0
    });
    let clockwise = ring.iter().cycle().skip(start);
    clockwise.take(count).copied().collect()
}
