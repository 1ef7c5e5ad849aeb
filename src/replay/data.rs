//! What the site's scripts animate. `tests/browser/battle.d.ts` describes the same shapes.

use super::sprites::Sprites;
use super::{Replay, anchor, has_just_left, heading, seen, turn};
use crate::model::words::capitalised;
use crate::model::words::fold;
use crate::model::{
    AttackKind, Body, Bounds, Condition, Ordnance, OrdnanceKind, Point, Ship, Side, Status,
    TerrainKind,
};
use crate::render;
use crate::render::Zone;
use crate::report::Sheets;
use crate::rulebook::{Edges, Movement};
use crate::view::{self, Contact, Shot, View, Volley};
use serde_json::{Value, json};

/// A script, as a page at a file:// address may not fetch JSON.
pub fn script(replay: &Replay, sprites: &Sprites) -> String {
    let sides = replay.sides().iter();
    let turns = replay.views.iter();
    let battle = json!({
        "sides": sides.map(|side| side_style(replay, Some(side))).collect::<Value>(),
        "neutral": side_style(replay, None),
        "sprites": sprites.all,
        "turns": turns.map(|view| turn_data(replay, sprites, view)).collect::<Value>(),
    });
    format!("\"use strict\";\nconst BATTLE = {battle};\n")
}

fn side_style(replay: &Replay, side: Option<&Side>) -> Value {
    let side_style = render::side_style(replay.latest(), side);
    let corners = side_style.marker.outline().into_iter();
    json!({
        "name": side.map(|side| capitalised(side.name())),
        "colour": side_style.colour,
        "marker": corners.map(|spot| place(Point::new(spot.x, spot.y))).collect::<Value>(),
    })
}

fn turn_data(replay: &Replay, sprites: &Sprites, view: &View) -> Value {
    let sheets = Sheets::of(view);
    // Lost ships can still be looked up. What else has gone is forgotten.
    let units = seen(view)
        .filter(|unit| !unit.status.is_gone() || unit.ship().is_some() || has_just_left(view, unit))
        .map(|unit| {
            json!({
                "number": unit.number,
                "name": view.name(unit.id),
                "class": unit.class,
                "captain": unit.captain,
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
    let Bounds { min, max } = view.bounds();
    json!({
        "number": turn(view),
        "anchor": anchor(view),
        "heading": heading(view),
        "table": [place(min), place(max)],
        "edged": view.options().edges == Edges::Retreat,
        "vector": view.options().movement == Movement::Vector,
        "zones": render::zones(view).iter().map(|it| zone(replay, it)).collect::<Value>(),
        "units": units.collect::<Value>(),
        "volleys": volleys(view),
    })
}

fn zone(replay: &Replay, zone: &Zone) -> Value {
    json!({
        "side": replay.side_index(Some(zone.side)),
        "label": zone.label,
        "area": [place(zone.area.min), place(zone.area.max)],
    })
}

fn kind(unit: &Contact) -> &'static str {
    match &unit.body {
        Body::Ship(_) => "ship",
        Body::Squadron(_) => "squadron",
        Body::Missile(_) => "missile",
        Body::Ordnance(Ordnance {
            kind: OrdnanceKind::Missile | OrdnanceKind::Antimatter,
            ..
        }) => "missile",
        Body::Salvo | Body::Ordnance(_) => "salvo",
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
    let systems = ship.systems.iter().map(|system| {
        let state = match system.condition {
            Condition::Destroyed | Condition::Wrecked => "lost",
            Condition::Halved => "halved",
            Condition::Working if system.spent => "spent",
            Condition::Working => "working",
        };
        json!({"name": system.name, "arcs": system.arcs.to_string(), "state": state})
    });
    let hull = ship.hull.as_ref().filter(|hull| hull.max() > 0);
    json!({
        "mass": ship.mass,
        "thrust": ship.thrust(),
        "hull": hull.map(|hull| json!({"rows": hull.rows, "max": hull.max(), "left": hull.left()})),
        "armour": ship.armour,
        "battles": ship.battles,
        "log": ship.log,
        "systems": systems.collect::<Value>(),
    })
}

/// In the order in which they opened fire.
fn volleys(view: &View) -> Vec<Value> {
    let volley = |Volley {
                      first,
                      style,
                      shots,
                      hits,
                      points,
                      ..
                  }| {
        json!({
            "by": first.by.number, "at": first.at.number, "style": style, "early": first.early,
            "shots": shots, "hits": hits, "points": points,
        })
    };
    view::volleys(view, style).into_iter().map(volley).collect()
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

fn place(point: Point) -> Value {
    json!([rounded(point.x), rounded(point.y)])
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
