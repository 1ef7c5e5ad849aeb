//! What the site's scripts animate. `tests/browser/battle.d.ts` describes the same shapes.

use super::displays::Displays;
use super::sprites::Sprites;
use super::{Replay, anchor, has_just_left, heading, seen, turn};
use crate::model::words::fold;
use crate::model::{AttackKind, Body, Insight, OrdnanceKind, Ship, Status, TerrainKind, UnitId};
use crate::render::{self, Shot, Volley};
use crate::report::Sheets;
use crate::rulebook::{Edges, Movement};
use crate::view::{Contact, View};
use crate::web::{self, place, rounded};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A script, as a page at a file:// address may not fetch JSON.
pub fn script(replay: &Replay, sprites: &Sprites, displays: &Displays) -> String {
    let sides = replay.sides().iter();
    let turns = replay.views.iter().zip(&displays.by_turn);
    let battle = json!({
        "sides": sides.map(|side| web::side(replay.latest(), Some(side))).collect::<Value>(),
        "neutral": web::side(replay.latest(), None),
        "sprites": sprites.all,
        "displays": displays.described(),
        "turns": turns.map(|(view, displays)| turn_data(replay, sprites, displays, view)).collect::<Value>(),
    });
    format!("\"use strict\";\nconst BATTLE = {battle};\n")
}

fn turn_data(
    replay: &Replay,
    sprites: &Sprites,
    displays: &BTreeMap<UnitId, usize>,
    view: &View,
) -> Value {
    let sheets = Sheets::rounded(view);
    // Lost ships can still be looked up. What else has gone is forgotten.
    let units = seen(view)
        .filter(|unit| !unit.status.is_gone() || unit.ship().is_some() || has_just_left(view, unit))
        .map(|unit| {
            json!({
                "number": unit.number,
                "name": view.name(unit.id),
                "class": unit.class,
                "captain": unit.captain,
                "bogey": unit.size.filter(|_| unit.insight == Insight::Bogey),
                "display": displays.get(&unit.id),
                "side": replay.side_index(unit.side.as_ref()),
                "kind": kind(&unit),
                "status": fate(&unit),
                "sprite": sprites.index(view, &unit),
                "at": place(unit.position()),
                "trail": unit.trail.iter().copied().map(place).collect::<Value>(),
                "facing": unit.motion.facing.degrees(),
                "course": rounded(unit.motion.clock_heading()),
                "speed": rounded(unit.motion.velocity),
                "radius": unit.terrain().map(|terrain| terrain.radius),
                "fighters": unit.squadron().map(|group| group.fighters),
                "ship": unit.ship().map(ship),
                "sheet": sheets.sheet(unit),
            })
        });
    json!({
        "number": turn(view),
        "anchor": anchor(view),
        "heading": heading(view),
        "table": web::area(view.bounds()),
        "edged": view.options().edges == Edges::Retreat,
        "vector": view.options().movement == Movement::Vector,
        "zones": web::zones(view),
        "units": units.collect::<Value>(),
        "volleys": render::volleys(view, style).iter().map(volley).collect::<Value>(),
    })
}

fn kind(unit: &Contact) -> &'static str {
    match &unit.body {
        Body::Ship(_) => "ship",
        Body::Squadron(_) => "squadron",
        Body::Missile(_) => "missile",
        Body::Ordnance(ordnance) => match ordnance.kind {
            OrdnanceKind::Missile | OrdnanceKind::Antimatter => "missile",
            _ => "salvo",
        },
        Body::Salvo => "salvo",
        Body::Mine { .. } => "mine",
        Body::Terrain(terrain) => match terrain.kind {
            TerrainKind::Planet => "planet",
            TerrainKind::Asteroid => "asteroid",
            TerrainKind::DustCloud | TerrainKind::MeteorSwarm | TerrainKind::AsteroidField => {
                "cloud"
            }
        },
    }
}

/// A unit's status in a word.
pub fn fate(unit: &Contact) -> &'static str {
    match unit.status {
        Status::Spent if unit.ship().is_some() => "dummy",
        // Its sheet says that it is cloaked, to those who can see it at all.
        Status::Cloaked => "active",
        status => status.word(),
    }
}

fn ship(ship: &Ship) -> Value {
    let hull = ship.hull.as_ref().filter(|hull| hull.max() > 0);
    json!({
        "mass": ship.mass,
        "thrust": ship.thrust(),
        "hull": hull.map(|hull| json!({"max": hull.max(), "left": hull.left()})),
        "battles": ship.battles,
        "log": ship.log,
    })
}

fn volley(volley: &Volley<&str>) -> Value {
    let Shot { by, at, early, .. } = volley.first;
    json!({
        "by": by.number, "at": at.number, "style": volley.style, "early": early,
        "shots": volley.shots, "hits": volley.hits, "points": volley.points,
    })
}

/// How a shot is drawn. House rules can name any gun, so those that throw something go by name.
fn style(shot: &Shot) -> &'static str {
    const THROWN: [&str; 5] = ["torp", "submun", "rail", "plasma", "cannon"];
    let weapon = fold(&shot.attack.weapon);
    match shot.attack.kind {
        AttackKind::Gun if THROWN.iter().any(|word| weapon.contains(word)) => "bolt",
        AttackKind::Gun => "beam",
        AttackKind::PointDefence | AttackKind::Strafe | AttackKind::Dogfight => "tracer",
        AttackKind::Missile | AttackKind::Salvo | AttackKind::Mine => "warhead",
        AttackKind::Blast | AttackKind::Ram => "impact",
    }
}
