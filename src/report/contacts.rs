//! What a player needs for plotting: who is out there, and how they lie from each of their ships.

use super::letter::Block;
use super::phrases::{count, range, tenths, way};
use crate::model::{Body, FighterKind, Insight, Motion, Ship, SystemKind};
use crate::view::{Contact, View};
use std::fmt::Write;

/// The contacts in each ship's range table.
const NEAREST: usize = 5;
/// In a great battle, only the closest contacts are listed.
const MOST_LISTED: usize = 40;
/// Each ship is measured against every contact, so in a vast fleet only so many are.
const MOST_MEASURED: usize = 200;

/// Range, bearing and arc from each ship to its nearest contacts, now and after a turn adrift.
pub(super) fn range_tables(view: &View, ships: &[Contact]) -> Option<Block> {
    let others: Vec<Contact> = view
        .contacts()
        .filter(|other| other.is_active() && other.terrain().is_none())
        .collect();
    let mut text = String::new();
    let mut active = ships.iter().filter(|ship| ship.is_on_table());
    for ship in active.by_ref().take(MOST_MEASURED) {
        let foes = others
            .iter()
            .filter(|other| other.id != ship.id && !view.alliances().are_friends(&other, &ship));
        let mut foes: Vec<(f64, &Contact)> = foes
            .map(|foe| (ship.position().distance(foe.position()), foe))
            .collect();
        // Swarms of fighters must not crowd the ships out of the table.
        foes.retain(|(distance, foe)| foe.ship().is_some() || *distance <= 24.0);
        foes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut small_craft = 0;
        foes.retain(|(_, foe)| {
            small_craft += usize::from(foe.ship().is_none());
            foe.ship().is_some() || small_craft <= 2
        });
        if !foes.is_empty() {
            let _ = writeln!(
                text,
                "{:<21} range  bearing arc  drift",
                fitted(&ship.name, 21)
            );
            foes.iter()
                .take(NEAREST)
                .for_each(|(_, foe)| text.push_str(&row(view, ship, foe)));
            text.push('\n');
        }
    }
    if !text.is_empty() && active.next().is_some() {
        let _ = writeln!(
            text,
            "These tables stop at the limit of {MOST_MEASURED} ships."
        );
    }
    (!text.is_empty()).then_some(Block::Lines(text))
}

pub(super) const RANGE_TABLE_KEY: &str = "Bearing is in degrees from the bow, to port or starboard. \
    \"Drift\" is the range and arc after a turn in which neither ship changes course or speed.";

fn row(view: &View, ship: &Contact, foe: &Contact) -> String {
    let attitude = ship.ship().map(Ship::attitude).unwrap_or_default();
    let arc = |from: &Motion, to| view.options().edition.arcs.at(from.bearing(to), attitude);
    let bearing = match ship.motion.bearing(foe.position()).round() {
        degrees if degrees.abs() % 180.0 == 0.0 => format!("{}  ", degrees.abs()),
        degrees => format!(
            "{} {}",
            degrees.abs(),
            if degrees < 0.0 { 'P' } else { 'S' }
        ),
    };
    let drifted = Motion {
        position: ship.motion.drift(),
        ..ship.motion
    };
    let later = foe.ship().map(|_| {
        let place = foe.motion.drift();
        format!(
            "{:>5} {}",
            range(drifted.position.distance(place)),
            arc(&drifted, place)
        )
    });
    let now = range(ship.position().distance(foe.position()));
    let (name, arc) = (
        fitted(view.name(foe.id), 19),
        arc(&ship.motion, foe.position()),
    );
    let line = format!(
        "  {name:<19} {now:>5}  {bearing:>7} {arc:<3}  {}",
        later.unwrap_or_default()
    );
    format!("{}\n", line.trim_end())
}

fn fitted(name: &str, width: usize) -> String {
    if name.chars().count() <= width {
        return name.to_owned();
    }
    name.chars().take(width - 1).chain(['~']).collect()
}

/// Everything on the table but `ships` and their squadrons, with all that is known of it.
pub(super) fn others(view: &View, fleet: &[Contact]) -> Vec<Block> {
    let ours: std::collections::BTreeSet<_> = fleet.iter().map(|unit| unit.id).collect();
    let is_listed = |other: &Contact| {
        !ours.contains(&other.id)
            && (other.is_on_table() || matches!(other.status, crate::model::Status::Due(_)))
    };
    let mut others: Vec<Contact> = view.contacts().filter(is_listed).collect();
    let unlisted = others.len().saturating_sub(MOST_LISTED);
    if unlisted > 0 {
        let gap = |other: &Contact| {
            fleet
                .iter()
                .step_by(1 + fleet.len() / MOST_MEASURED)
                .map(|own| own.position().distance(other.position()).to_bits())
                .min()
        };
        others.sort_by_cached_key(gap);
        others.truncate(MOST_LISTED);
    }
    others.sort_by_cached_key(|other| {
        (
            other.side.is_none(),
            other.own,
            other.side.clone(),
            other.ship().is_none(),
            other.name.len() * usize::from(other.insight == Insight::Bogey),
            other.name.to_lowercase(),
        )
    });
    let mut blocks: Vec<Block> = others.into_iter().map(|other| entry(view, other)).collect();
    blocks.extend(
        (unlisted > 0).then(|| Block::Paragraph(format!("{unlisted} more are further off."))),
    );
    blocks
}

fn entry(view: &View, other: Contact) -> Block {
    let kind = match (other.insight, other.size) {
        (Insight::Bogey, Some(size)) => format!("unidentified {}", size.word()),
        _ => other.class.clone(),
    };
    let side = other.side.iter().map(|side| side.to_string());
    let label = format!(
        "{} ({})",
        view.name(other.id),
        side.chain([kind]).collect::<Vec<_>>().join(", ")
    );
    let mut facts = vec![format!("at {}", other.position())];
    let mut lines = Vec::new();
    match &other.body {
        Body::Ship(ship) => {
            facts.push(way(view, &other.motion));
            facts.extend(state(ship));
            facts.extend(crate::formats::report::describe(&other));
            lines.extend(armament(view, ship));
        }
        Body::Squadron(group)
            if view.options().edition.fighters.has_mods && group.kind != FighterKind::Standard =>
        {
            facts.push(group.strength())
        }
        Body::Squadron(group) => facts.push(count(group.fighters, "fighter")),
        Body::Ordnance(ordnance) => facts.push(format!(
            "course {}, {} left",
            other.motion.facing,
            count(ordnance.moves_left, "move")
        )),
        Body::Missile(missile) => facts.push(format!(
            "course {}, {} left",
            other.motion.facing,
            count(missile.moves_left, "move")
        )),
        Body::Terrain(terrain) => facts.push(format!(
            "radius {}, {}",
            tenths(terrain.radius),
            way(view, &other.motion)
        )),
        Body::Salvo | Body::Mine { .. } => {}
    }
    if let crate::model::Status::Due(turn) = other.status {
        facts.insert(0, format!("due on turn {turn}"));
    }
    lines.insert(0, facts.join(", "));
    Block::Entry(label, lines)
}

fn state(ship: &Ship) -> Vec<String> {
    let facts = [
        ship.thrust().map(|thrust| format!("thrust {thrust}")),
        ship.hull
            .as_ref()
            .map(|hull| format!("hull {} of {}", hull.left(), hull.max())),
        (ship.armour.left() > 0).then(|| format!("armour {}", ship.armour.left())),
        ship.mass
            .filter(|_| ship.hull.is_none())
            .map(|mass| format!("mass {mass}")),
        (ship.screen_levels() > 0).then(|| format!("screen {}", ship.screen_levels())),
    ];
    facts.into_iter().flatten().collect()
}

/// The working systems that matter to an enemy, with equal ones counted together.
fn armament(view: &View, ship: &Ship) -> Option<String> {
    use SystemKind::{Capacitor, Core, DamageControl, Drive, Jump, Screen};
    let mut kinds: Vec<(String, usize)> = Vec::new();
    for system in ship.systems.iter().filter(|system| system.ready()) {
        if matches!(
            system.kind,
            Capacitor { .. } | Core(_) | DamageControl | Drive | Jump | Screen { .. }
        ) {
            continue;
        }
        let is_gun = view.rulebook().catalogue.find(&system.name).is_some();
        let name = match system.arcs.to_string() {
            arcs if arcs.is_empty() || !is_gun && arcs == "all" => system.name.clone(),
            arcs => format!("{} ({arcs})", system.name),
        };
        match kinds.iter_mut().find(|(known, _)| *known == name) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((name, 1)),
        }
    }
    let counted = |(name, copies): (String, usize)| {
        if copies > 1 {
            format!("{copies} x {name}")
        } else {
            name
        }
    };
    let kinds: Vec<String> = kinds.into_iter().map(counted).collect();
    (!kinds.is_empty()).then(|| kinds.join(", "))
}
