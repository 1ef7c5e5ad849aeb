//! The shape that `check --json` and `show --json` share. What is unknown is null.

use super::report::Captain;
use crate::model::{Body, Condition, Ship, Status, SystemIndex, SystemKind, Unit};
use crate::rulebook::Edition;
use serde_json::{Value, json};

/// A ship with its squadrons. `placed` is false for a record that gives no position.
pub fn ship(unit: &Unit, squadrons: &[&Unit], placed: bool, edition: &Edition) -> Value {
    let unknown = Ship::default();
    let ship = unit.ship().unwrap_or(&unknown);
    let captain = Captain::of(unit.captain.as_deref().unwrap_or_default());
    let hull = ship.hull.as_ref().map(|hull| {
        json!({
            "max": hull.max(),
            "left": hull.left(),
            "rows": hull.rows,
            "rows_left": hull.rows_left(),
        })
    });
    let armour = (hull.is_some() || ship.armour.max() > 0).then_some(&ship.armour);
    let systems = ship.indexes().map(|index| system(ship, index, edition));
    let mut squadrons = squadrons.to_vec();
    squadrons.sort_by_key(|unit| unit.squadron().map(|g| (g.letter.len(), &g.letter)));
    let squadrons = squadrons.iter().map(|group| {
        let letter = group.squadron().map(|group| group.letter.as_str());
        merged([
            json!({"name": letter.and_then(known).unwrap_or(&group.name), "full_name": group.name}),
            particulars(group, edition),
            state(group, placed || group.is_active()),
        ])
    });
    merged([
        identity(unit),
        json!({"captain": captain.address, "captain_name": captain.name}),
        state(unit, placed),
        json!({
            "plot": unit.plot.as_ref().map(ToString::to_string),
            "mass": ship.mass,
            "points": ship.points,
            "cpv": ship.cpv,
            "orientation": if ship.beta { "beta" } else { "alpha" },
            "boarders": ship.boarders.iter().map(|boarder| &boarder.side).collect::<Vec<_>>(),
            "thrust": ship.thrust_rating,
            "thrust_now": ship.thrust(),
            "hull": hull,
            "armour": armour,
            "rolled": ship.state.rolled,
            "conditions": super::report::describe(unit),
            "stats": ship.stats,
            "systems": systems.collect::<Value>(),
            "squadrons": squadrons.collect::<Value>(),
            "log": ship.log,
        }),
    ])
}

/// A missile, salvo, mine or piece of terrain, or a squadron whose carrier is not known.
pub fn other(unit: &Unit, edition: &Edition) -> Value {
    let kind = match unit.body {
        Body::Ship(_) => "ship",
        Body::Squadron(_) => "squadron",
        Body::Missile(_) => "missile",
        Body::Salvo => "salvo",
        Body::Ordnance(_) => "ordnance",
        Body::Mine { .. } => "mine",
        Body::Terrain(_) => "terrain",
    };
    merged([
        identity(unit),
        json!({"kind": kind}),
        state(unit, true),
        particulars(unit, edition),
    ])
}

/// A number that prints without `.0` when it is whole.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

fn known(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// The keys of several objects in one, in order.
fn merged<const N: usize>(parts: [Value; N]) -> Value {
    let keys = parts.into_iter().filter_map(|part| match part {
        Value::Object(keys) => Some(keys),
        _ => None,
    });
    Value::Object(keys.flatten().collect())
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(keys) = &mut object {
        keys.retain(|_, value| !value.is_null());
    }
    object
}

fn identity(unit: &Unit) -> Value {
    json!({"name": unit.name, "class": known(&unit.class), "side": unit.side})
}

fn state(unit: &Unit, placed: bool) -> Value {
    let motion = &unit.motion;
    let given = |value| placed.then(|| number(value));
    // Degrees and clock points do not convert exactly, and 10.97 should not print as 10.969999.
    let heading = (motion.clock_heading() * 1e9).round() / 1e9;
    json!({
        "x": given(motion.position.x),
        "y": given(motion.position.y),
        "heading": given(heading),
        "facing": given(motion.facing.point().into()),
        "velocity": given(motion.velocity),
        "status": unit.status.word(),
        "arrives": if let Status::Due(turn) = unit.status { Some(turn) } else { None },
        "ended": unit.ended,
        "number": (unit.number > 0).then_some(unit.number),
    })
}

fn particulars(unit: &Unit, edition: &Edition) -> Value {
    match &unit.body {
        Body::Squadron(group) => json!({
                    "fighters": group.fighters,
                    "type": group.kind,
                    "endurance": edition.endurance(group),
                    "note": known(&group.note), "mods": group.build.mods, "role": group.build.role, "boats": group.build.boats, "marines": group.marines, "payload_gone": group.torpedoes_gone,
        }),
        Body::Ordnance(ordnance) => {
            json!({"type": ordnance.kind, "moves_left": ordnance.moves_left})
        }
        Body::Missile(missile) => {
            json!({"warhead": missile.warhead, "moves_left": missile.moves_left})
        }
        Body::Mine { laid } => json!({"laid": laid}),
        Body::Terrain(terrain) => json!({"type": terrain.kind, "radius": number(terrain.radius)}),
        Body::Ship(_) | Body::Salvo => Value::Null,
    }
}

fn system(ship: &Ship, index: SystemIndex, edition: &Edition) -> Value {
    let system = &ship.systems[index];
    let label = |link: Option<SystemIndex>| link.map(|index| ship.label(index));
    let stock = match system.kind {
        SystemKind::Capacitor {
            charge,
            capacity,
            feeds,
        } => json!({"charge": charge, "capacity": capacity, "feeds": label(feeds)}),
        SystemKind::Screen { level } => json!({"level": level}),
        SystemKind::Missile(warhead) => json!({"warhead": warhead}),
        SystemKind::SalvoLauncher { magazine } => json!({"magazine": label(magazine)}),
        SystemKind::SalvoRack { extended } => json!({"extended": extended}),
        SystemKind::Magazine { salvos, extended } => {
            json!({"salvos": salvos, "extended": extended})
        }
        SystemKind::MineLayer { mines } => json!({"mines": mines}),
        _ => Value::Null,
    };
    let (details, arcs) = (&system.details, system.arcs.list(edition.arcs));
    merged([
        json!({"name": system.name, "label": ship.label(index)}),
        without_nulls(json!({
            "arcs": (!arcs.is_empty()).then_some(arcs),
            "destroyed": !system.works(),
            "condition": (system.condition != Condition::Working).then_some(system.condition),
            "spent": system.spent.then_some(true),
        })),
        stock,
        without_nulls(json!({
            "holds": (details.stock > 0).then_some(details.stock),
            "mode": known(&details.mode),
            "ready_on": (details.ready_on > 0).then_some(details.ready_on),
            "turret": label(details.turret),
            "facing": details.facing,
            "note": known(&system.note),
        })),
    ])
}
