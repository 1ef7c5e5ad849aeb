//! The set-up round's mail: the invitation, the form, and how a side's fleets stand.

use super::letter::Block;
use super::objectives::zone;
use super::phrases::{count, listed, tenths};
use crate::model::words::capitalised;
use crate::model::{
    Deployment, Fleet, Navy, Order, OrderKind, Orders, Placement, Point, Record, Status, System,
    UnitId, limits,
};
use crate::orders::{write_heading, write_order};
use crate::rulebook::Ability;
use crate::rules;
use crate::view::{Contact, View, Viewer};
use std::collections::BTreeSet;

fn own_deployment(view: &View) -> Option<&Deployment> {
    match view.viewer() {
        Viewer::Side(side) => view.deployment(side),
        Viewer::Gm | Viewer::Public => None,
    }
}

/// Whether the viewer's side has points to spend.
pub(super) fn may_bring_ships(view: &View) -> bool {
    own_deployment(view).is_some_and(|it| it.points.is_some())
}

/// Whether the captain of these ships has any choice to make.
pub(super) fn has_choices(view: &View, ships: &[Contact]) -> bool {
    may_bring_ships(view) || ships.iter().any(|&ship| view.deployment_of(ship).is_some())
}

/// What to send, in terms of the reader's own zone.
pub(super) fn instructions(view: &View) -> Vec<Block> {
    let Some(deployment) = own_deployment(view) else {
        return Vec::new();
    };
    let mut blocks = Vec::new();

    if let Some(points) = deployment.points {
        let unit = if view.options().cpv {
            "points of combat value"
        } else {
            "points"
        };
        let send = format!(
            "attach your ships as the JSON that ftShipBuilder saves, or as ship reports in a text file, up to {} KiB in all. You get one ship of each design. If that is more than you can bring, you get only those that you take.",
            limits::FLEET_BYTES >> 10
        );
        let mut designs = deployment.shipyard.iter().flat_map(|navy| &navy.designs);
        let example = designs.next().map_or("Heron", |it| &it.unit.name);
        let take = format!(
            "\"take 2 {example}\" gives two ships of a design, and \"take 2 {example} named Ibis, Egret\" names them too. \"drop Ibis\", \"drop all\" and \"rename Ibis to Stork\" change your mind."
        );
        let mut rules = vec![format!(
            "Your side's players may bring {points} {unit} between them."
        )];
        rules.extend(match deployment.shipyard.first() {
            Some(navy) => vec![
                format!("The quickest way is to reply with the two lines \"take any\" and \"ready\". The autopilot then chooses your fleet, or with \"take any {}\", one from that navy.", navy.name),
                format!("Or choose from the shipyard below. {take}"),
                format!("To bring designs of your own, {send}"),
            ],
            None => vec![format!("Reply, and {send}"), take],
        });
        if !deployment.banned.is_empty() {
            let banned = listed(&deployment.banned);
            rules.insert(1, format!("No ship that you bring may have: {banned}."));
        }
        Block::section(&mut blocks, "Bring your fleet", [Block::Bullets(rules)]);
        let navies = deployment.shipyard.iter().flat_map(|it| navy(view, it));
        Block::section(&mut blocks, "The shipyard", navies);
    }
    let (course, speed) = rules::usual_start(&view.bounds(), deployment);
    let middle = deployment.zone.centre();
    let example = Placement {
        at: Point::new(middle.x.round(), middle.y.round()),
        course: Some(course),
        speed: Some(speed),
    };
    blocks.extend([
        Block::heading("Deploy"),
        Block::Paragraph(format!(
            "Your ships start in {}, at a speed of up to {}. A course is a clock point: 12 is north and 3 is east. Place a ship with a line like this:",
            zone(&deployment.zone), deployment.max_speed
        )),
        Block::Lines(format!("NAME: {}", write_order(&Order::Deploy(example)))),
        Block::paragraph("Ships that you do not place are lined up in the zone. Each mail gets a receipt with a picture, and no other side sees any of it before the battle. The round waits for you until you place a ship or write \"ready\"."),
    ]);
    blocks
}

/// A line for each design, with its points and what it fights with.
fn navy(view: &View, navy: &Navy) -> [Block; 2] {
    let book = view.rulebook();
    let line = |design: &Record| {
        let ship = design.unit.ship()?;
        let is_chief = |it: &&System| {
            let is_defence = book
                .catalogue
                .entry(it)
                .is_some_and(|entry| entry.has(Ability::Auxiliary));
            (book.catalogue.is_weapon(it) && !is_defence) || it.screen_level() > 0
        };
        let mut systems: Vec<(&str, usize)> = Vec::new();
        for system in ship.systems.iter().filter(is_chief) {
            match systems.iter_mut().find(|it| it.0 == system.name) {
                Some(known) => known.1 += 1,
                None => systems.push((&system.name, 1)),
            }
        }
        let mut parts = vec![
            format!("thrust {}", ship.thrust_rating?),
            format!("hull {}", ship.hull.as_ref()?.max()),
        ];
        parts.extend((ship.armour.max() > 0).then(|| format!("armour {}", ship.armour.max())));
        parts.extend(systems.iter().map(|&(name, number)| match number {
            1 => name.to_owned(),
            _ => format!("{number} x {name}"),
        }));
        parts.extend(
            (!design.squadrons.is_empty()).then(|| count(design.squadrons.len(), "squadron")),
        );
        let (name, cost) = (
            &design.unit.name,
            count(rules::fleet::cost(design, book), "point"),
        );
        let class = design
            .unit
            .class
            .trim_start_matches(&format!("{name}-class "));
        let class = if class.is_empty() {
            String::new()
        } else {
            format!(" ({class})")
        };
        Some(format!("{name}{class}, {cost}: {}", parts.join(", ")))
    };
    let about = format!("The {} navy. {}", capitalised(&navy.name), navy.about);
    [
        Block::paragraph(about.trim_end()),
        Block::Bullets(navy.designs.iter().filter_map(line).collect()),
    ]
}

/// The form's lines: each ship that can be placed, and where it now stands.
pub(super) fn form_lines(view: &View, ships: &BTreeSet<UnitId>) -> Vec<String> {
    let (mut lines, fleet) = (Vec::new(), view.fleet(ships).into_iter());
    for ship in fleet.filter(|&ship| view.deployment_of(ship).is_some()) {
        let tenth = |value: f64| (value * 10.0).round() / 10.0;
        let placement = Placement {
            at: Point::new(tenth(ship.position().x), tenth(ship.position().y)),
            course: Some(ship.motion.facing),
            speed: Some(ship.motion.velocity as u32),
        };
        lines.extend([
            String::new(),
            write_heading(&ship.name),
            format!("  {}", write_order(&Order::Deploy(placement))),
        ]);
    }
    lines
}

/// The points used and left, and each of the reader's ships with its cost and its place.
pub(super) fn standing(view: &View, ships: &BTreeSet<UnitId>, orders: &Orders) -> Vec<Block> {
    let sides = view.deployments().iter();
    let mut blocks: Vec<Block> = sides.filter_map(|it| points(view, it, orders)).collect();
    let cost_of = |id: UnitId| {
        let brought = |fleet: &Fleet| {
            let ship = fleet.ships.iter().find(|it| it.id == id)?;
            let design = fleet.designs.get(ship.design)?;
            Some(rules::fleet::cost(design, view.rulebook()))
        };
        orders.fleets.iter().find_map(brought)
    };
    let line = |ship: Contact| {
        let cost = cost_of(ship.id).map(|cost| count(cost, "point"));
        let class = Some(ship.class.clone()).filter(|it| !it.is_empty());
        let about = match Vec::from_iter(class.into_iter().chain(cost)).join(", ") {
            about if about.is_empty() => about,
            about => format!(" ({about})"),
        };
        let mut kinds = orders.of(ship.id).iter().map(Order::kind);
        let is_ordered = kinds.any(|kind| kind == OrderKind::Deploy);
        let how = match (ship.status, view.deployment_of(ship)) {
            (Status::Due(turn), _) => format!("arrives on turn {turn} at"),
            _ if is_ordered => "placed at".to_owned(),
            (_, Some(deployment)) if deployment.unplaced.contains(&ship.id) => {
                "lined up at".to_owned()
            }
            _ => "starts at".to_owned(),
        };
        format!(
            "{}{about}: {how} {}, course {}, speed {}",
            ship.name,
            ship.position(),
            ship.motion.facing,
            tenths(ship.motion.velocity)
        )
    };
    let mut own = view.fleet(ships);
    own.retain(|unit| unit.ship().is_some() && !unit.status.is_gone());
    let lines: Vec<String> = own.into_iter().map(line).collect();
    blocks.push(match lines.is_empty() {
        true => Block::paragraph("You have no ships yet."),
        false => Block::Bullets(lines),
    });
    blocks
}

/// None for a side whose points the reader does not know.
fn points(view: &View, deployment: &Deployment, orders: &Orders) -> Option<Block> {
    let limit = u64::from(deployment.points?);
    let (side, mut used, mut shares) = (&deployment.side, 0, Vec::new());
    for fleet in orders.fleets.iter().filter(|fleet| fleet.side == *side) {
        let cost = rules::fleet::total_cost(fleet, view.rulebook());
        used += cost;
        shares.push(format!("{} {cost}", fleet.captain));
    }
    let shares = match shares.len() {
        0 | 1 => String::new(),
        _ => format!(" ({})", listed(&shares)),
    };
    let left = limit.saturating_sub(used);
    let text = format!("Points for {side}: {used} used{shares}, and {left} left of {limit}.");
    Some(Block::Paragraph(text))
}

/// What each side has and may bring, for the GM.
pub(super) fn forces(view: &View) -> Vec<String> {
    let line = |side: &crate::model::Side| {
        let ships = view
            .contacts()
            .filter(|unit| unit.ship().is_some() && unit.side.as_ref() == Some(side));
        let name = |ship: &Contact| match ship.status {
            Status::Due(turn) => format!("{} (turn {turn})", ship.name),
            _ => ship.name.clone(),
        };
        let ships: Vec<Contact> = ships.collect();
        let mut names: Vec<String> = ships.iter().map(name).collect();
        names.sort();
        let points = ships.iter().filter_map(|unit| unit.ship()?.points);
        let worth: u64 = points.map(u64::from).sum();
        let mut parts = vec![match names.len() {
            0 => "no ships are given".to_owned(),
            number => format!(
                "{} of {worth} points: {}",
                count(number, "ship"),
                listed(&names)
            ),
        }];
        if let Some(deployment) = view.deployment(side) {
            if let Some(points) = deployment.points {
                parts.push(format!("its players bring up to {points} points"));
            }
            parts.push(format!("it deploys in {}", zone(&deployment.zone)));
        }
        format!("{side}: {}.", parts.join("; "))
    };
    view.sides().iter().map(line).collect()
}
