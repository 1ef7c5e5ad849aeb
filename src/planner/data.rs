//! What the planning page knows: the table, the units, and tables in place of the rules.

use super::orders::OrderLines;
use crate::model::{Body, Insight, Point, Status};
use crate::report::{self, Briefing};
use crate::rulebook::{AftFire, Band, Bands, Edges, Movement};
use crate::view::{Contact, FirePlanner, Forecast, Gun, View};
use crate::web;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A hosted page refuses data of another version, so this must rise with any change of shape.
const VERSION: u32 = 1;

pub(super) fn plan(view: &View, briefing: &Briefing) -> Value {
    let (options, edition) = (view.options(), view.options().edition);
    let forecasts = view.forecast(briefing.pending, briefing.ships);
    let forecasts: BTreeMap<_, &Forecast> = forecasts.iter().map(|it| (it.unit, it)).collect();
    let fleet = view.fleet(briefing.ships);
    let is_ordered = |unit: &Contact| {
        forecasts.contains_key(&unit.id)
            && !unit.name.is_empty()
            && !matches!(unit.status, Status::Due(_))
    };
    let own: Vec<Contact> = fleet
        .into_iter()
        .filter(is_ordered)
        .filter(|unit| unit.is_on_table() || !view.is_setting_up())
        .collect();
    let others: Vec<Contact> = view
        .contacts()
        .filter(|unit| unit.is_on_table() && !is_ordered(unit))
        .collect();
    let is_enemy = |unit: &Contact| {
        own.first()
            .is_some_and(|ours| view.alliances().are_enemies(ours, unit))
    };
    let targets: Vec<Contact> = others
        .iter()
        .copied()
        .filter(|unit| is_enemy(unit) && (unit.ship().is_some() || unit.squadron().is_some()))
        .collect();

    let (mut weapons, fire_planner) = (Weapons::default(), FirePlanner::new(view));
    let lines = OrderLines::new(view, &targets);
    let mut units = Vec::new();
    for &contact in &own {
        let forecast = forecasts[&contact.id];
        let unordered = Forecast {
            orders: Vec::new(),
            ..forecast.clone()
        };
        let can_fire = fire_planner
            .plan(&unordered)
            .is_some_and(|plan| plan.silenced.is_none());
        let guns = view.guns(contact).into_iter().filter(|_| can_fire);
        let mut unit = unit(view, contact, "own");
        unit["guns"] = guns.map(|gun| weapons.gun(contact, gun)).collect();
        unit["sight"] = json!(contact.ship().and_then(|ship| view.sight(ship)));
        unit["lines"] = lines.filed(contact, forecast);
        unit["offers"] = lines.offers(contact);
        unit["zone"] = json!(view.deployment_of(contact).map(
            |it| json!({"area": [exact(it.zone.min), exact(it.zone.max)], "fastest": it.max_speed})
        ));
        units.push(without_nulls(unit));
    }
    let mut profiles: Vec<Vec<Bands>> = Vec::new();
    for &contact in &others {
        let is_target = targets.iter().any(|target| target.id == contact.id);
        let is_friend = own
            .first()
            .is_some_and(|ours| view.alliances().are_friends(ours, &contact));
        let mut unit = unit(
            view,
            contact,
            if is_target {
                "enemy"
            } else if is_friend {
                "friend"
            } else {
                "other"
            },
        );
        if is_target {
            let profile = weapons
                .0
                .iter()
                .map(|gun| gun.bands_against(contact))
                .collect();
            unit["profile"] = json!(place_in(&mut profiles, profile, PartialEq::eq));
        }
        units.push(without_nulls(unit));
    }
    json!({
        "version": VERSION,
        "title": format!("{}: {}", briefing.game, report::coming_turn(view)),
        "player": briefing.player,
        "deadline": briefing.deadline,
        "header": report::form_header(view, briefing),
        "address": briefing.reply_to,
        "subject": briefing.subject,
        "phase": if view.is_setting_up() { "deploy" } else if view.awaits_fire() { "fire" } else { "move" },
        "rules": {
            "vector": options.movement == Movement::Vector,
            "wholeMu": options.whole_mu || edition.whole_mu,
            "rolls": edition.can_roll || options.movement == Movement::Vector,
            "turnsTwice": edition.double_changes,
            "turningBurns": edition.aft_fire == AftFire::Steady,
            "movesFirst": view.moves_before_firing(),
            "arcs": edition.arcs.all(),
        },
        "table": web::area(view.bounds()),
        "edged": options.edges == Edges::Retreat,
        "sides": view.sides().iter().map(|side| web::side(view, Some(side))).collect::<Value>(),
        "neutral": web::side(view, None),
        "zones": web::zones(view),
        "weapons": weapons.0.iter().map(|gun| json!({"once": gun.row().weapon.once, "cone": gun.cone(), "bands": bands(&view.bands(gun.row()))})).collect::<Value>(),
        "profiles": profiles.iter().map(|profile| profile.iter().map(bands).collect::<Value>()).collect::<Value>(),
        "units": units,
    })
}

/// One gun of each kind that the player has.
#[derive(Default)]
struct Weapons<'v>(Vec<Gun<'v>>);

impl<'v> Weapons<'v> {
    fn gun(&mut self, unit: Contact, gun: Gun<'v>) -> Value {
        let kind = place_in(&mut self.0, gun, |one, other| {
            std::ptr::eq(one.row(), other.row())
        });
        let name = unit.ship().map(|ship| &ship.systems[gun.system()].name);
        json!({"name": name, "weapon": kind, "sectors": gun.sectors()})
    }
}

/// The place of an item in a list, to which it is added if it is new.
fn place_in<T>(list: &mut Vec<T>, item: T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    list.iter()
        .position(|known| is_same(known, &item))
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}

fn unit(view: &View, unit: Contact, role: &str) -> Value {
    let ship = unit.ship();
    let hull = ship
        .and_then(|ship| ship.hull.as_ref())
        .map(|hull| [hull.left(), hull.max()]);
    let moves = !view.awaits_fire() && !view.is_setting_up();
    json!({
        "name": view.name(unit.id),
        "written": super::orders::written(&unit.name),
        "about": match unit.size.filter(|_| unit.insight == Insight::Bogey) {
            Some(size) => format!("unidentified {}", size.word()),
            None => unit.class.clone(),
        },
        "role": role,
        "side": web::side_index(view, unit.side.as_ref()),
        "kind": match &unit.body {
            Body::Ship(_) => "ship",
            Body::Squadron(_) => "squadron",
            Body::Terrain(terrain) if terrain.is_solid() => "rock",
            Body::Terrain(_) => "cloud",
            _ => "ordnance",
        },
        "size": unit.size,
        "at": exact(unit.position()),
        "heading": unit.motion.heading,
        "facing": unit.motion.facing.degrees(),
        "speed": unit.motion.velocity,
        "drift": exact(if moves { view.drift(unit) } else { unit.position() }),
        "limits": view.plot_limits(unit).filter(|_| moves),
        "rolled": ship.and_then(|ship| ship.state.rolled.then_some(true)),
        "beta": ship.and_then(|ship| ship.beta.then_some(true)),
        "hull": hull,
        "radius": unit.terrain().map(|terrain| terrain.radius),
        "fighters": unit.squadron().map(|group| group.fighters),
        "move": unit.squadron().filter(|_| unit.own).map(|group| view.options().edition.speed(group)),
        "aboard": (unit.status == Status::Aboard).then_some(true),
    })
}

fn bands(bands: &Bands) -> Value {
    let band = |band: &Band| {
        json!([
            band.to,
            band.mean.map(|mean| (mean * 1000.0).round() / 1000.0)
        ])
    };
    bands.0.iter().map(band).collect()
}

/// Ships often lie just on the edge of an arc, so a place must be finer than the rules' slack.
fn exact(point: Point) -> Value {
    json!([point.x, point.y].map(|axis| (axis * 1e9).round() / 1e9))
}

/// A link has no room for what a unit lacks.
fn without_nulls(mut unit: Value) -> Value {
    if let Some(fields) = unit.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    unit
}
