//! ftLibShip's systems, as ours.

use super::node::{Findings, Node};
use crate::formats::excerpt;
use crate::formats::report::{self, LARGEST, usual_name};
use crate::model::words::capitalised;
use crate::model::words::fold;
use crate::model::{
    Arcs, FiringArc, Rulebook, Ruleset, Sensors, Ship, System, SystemKind, Warhead,
};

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
    let mut system = match kind(&name, node, findings) {
        Some(kind) => System::new(fleet_book_name(kind), kind),
        None => System::new(weapon_name(&name, node, book), SystemKind::Weapon),
    };
    if system.kind != SystemKind::Weapon || book.factors.find(&system.name).is_some() {
        warn_of_later_options(node, &system, findings);
    } else if !name.is_empty() {
        let name = excerpt(&system.name);
        let message = format!("`{name}` is not in these rules: it is kept, but has no effect");
        findings.warning(&node.get("name"), message);
    }
    system.arcs = arcs(node, findings);
    ship.systems.push(system);
}

fn kind(name: &str, node: &Node, findings: &mut Findings) -> Option<SystemKind> {
    let extended = fold(&node.get("modifier").text()) == "er";
    let mut stock = |key, usual| node.get(key).count(findings).unwrap_or(usual);
    Some(match name {
        "drive" => SystemKind::Drive,
        "ftl" => SystemKind::Jump,
        "firecontrol" => SystemKind::FireControl,
        "screen" => SystemKind::Screen {
            level: stock("level", 1),
        },
        "hangar" => SystemKind::Bay,
        "pds" => SystemKind::PointDefence,
        "adfc" => SystemKind::AreaControl,
        "damagecontrol" => SystemKind::DamageControl,
        "sensors" if node.get("advanced").is_true() => SystemKind::Sensors(Sensors::Superior),
        "sensors" => SystemKind::Sensors(Sensors::Enhanced),
        "ecm" => SystemKind::Ecm {
            area: node.get("area").is_true(),
        },
        "missile" => SystemKind::Missile(Warhead::Normal),
        "salvo" => SystemKind::SalvoRack { extended },
        "salvolauncher" => SystemKind::SalvoLauncher { magazine: None },
        "magazine" => SystemKind::Magazine {
            salvos: node.get("capacity").within(0..=LARGEST, findings),
            extended,
        },
        "minelayer" => SystemKind::MineLayer {
            mines: stock("capacity", 3),
        },
        "minesweeper" => SystemKind::MineSweeper,
        _ => return None,
    })
}

fn fleet_book_name(kind: SystemKind) -> &'static str {
    match kind {
        SystemKind::Drive => "Main Drive",
        SystemKind::Jump => "FTL Drive",
        SystemKind::PointDefence => "PDS",
        SystemKind::Magazine { .. } => "Magazine",
        _ => usual_name(kind),
    }
}

/// The table's name for a weapon. A later `plasmaCannon` of class 2 is `Plasma Cannon-2`.
fn weapon_name(folded: &str, node: &Node, book: &Rulebook) -> String {
    let class = fold(&node.get("class").text());
    let name = match folded {
        "beam" if !class.is_empty() => return format!("Class {class} Beam"),
        "torpedopulse" => return "Pulse Torpedo".to_owned(),
        "needle" => return "Needle Beam".to_owned(),
        "submunition" => return "Submunition Pack".to_owned(),
        _ => title(&format!(
            "{} {}",
            node.get("type").text(),
            node.get("name").text()
        )),
    };
    let name = [name, class].join("-").trim_end_matches('-').to_owned();
    // A report must not mistake it for one of ours, as it would a cargo `bay` for a hangar.
    match report::system(&name, book) {
        Some(system) if system.kind != SystemKind::Weapon => format!("{name} Unit"),
        _ => name,
    }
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

fn warn_of_later_options(node: &Node, system: &System, findings: &mut Findings) {
    let used = match system.kind {
        SystemKind::Sensors(_) => "advanced",
        SystemKind::Ecm { .. } => "area",
        SystemKind::SalvoRack { extended: true } | SystemKind::Magazine { extended: true, .. } => {
            "modifier"
        }
        _ => "",
    };
    for key in ["advanced", "area", "isRack", "critRules", "modifier"] {
        let option = node.get(key);
        if key != used && !["", "false", "none"].contains(&fold(&option.text()).as_str()) {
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
    let ring = FiringArc::of(Ruleset::Fb);
    let is_left = |arc: &FiringArc| arc.letters().eq_ignore_ascii_case(&left.text());
    let start = ring.iter().position(is_left).unwrap_or_else(|| {
        findings.expected(&left, "F, FS, AS, A, AP or FP");
        0
    });
    let clockwise = ring.iter().cycle().skip(start);
    clockwise.take(count).copied().collect()
}
