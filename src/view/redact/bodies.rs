//! What each level of insight tells of a ship, a squadron or a missile.

use super::shown;
use crate::model::{
    Boarder, Body, Insight, Missile, Ordnance, Ship, ShipState, SpecialState, Squadron, System,
    SystemKind, Terrain, ThisTurn, Warhead,
};
use crate::rulebook::Catalogue;

pub(super) fn body(body: &Body, insight: Insight, named: bool, catalogue: &Catalogue) -> Body {
    match body {
        Body::Ship(truth) => Body::Ship(Box::new(ship(truth, insight, catalogue))),
        Body::Squadron(truth) => Body::Squadron(squadron(truth, insight, named)),
        &Body::Missile(Missile {
            warhead,
            target: _,
            aim: _,
            moves_left,
        }) => Body::Missile(Missile {
            warhead: if insight == Insight::Damage {
                warhead
            } else {
                Warhead::Normal
            },
            target: None,
            aim: None,
            moves_left,
        }),
        Body::Ordnance(Ordnance {
            kind,
            entry,
            lost,
            target: _,
            moves_left,
            bursts: _,
        }) => Body::Ordnance(Ordnance {
            kind: *kind,
            entry: entry.clone(),
            lost: *lost,
            target: None,
            moves_left: *moves_left,
            bursts: false,
        }),
        Body::Salvo | Body::Mine { laid: _ } | Body::Terrain(Terrain { kind: _, radius: _ }) => {
            body.clone()
        }
    }
}

fn squadron(truth: &Squadron, insight: Insight, named: bool) -> Squadron {
    let Squadron {
        letter,
        kind,
        fighters,
        bay,
        endurance_used,
        torpedoes_gone,
        launched,
        ready_on,
        spent_since,
        failed_morale,
        dogfight,
        note,
        build,
        marines,
        pursuing: _,
    } = truth;
    let all = named && insight == Insight::Damage;
    Squadron {
        letter: shown(letter, named),
        kind: shown(kind, named),
        fighters: *fighters,
        bay: shown(bay, all),
        endurance_used: shown(endurance_used, all),
        torpedoes_gone: shown(torpedoes_gone, all),
        launched: shown(launched, all),
        ready_on: shown(ready_on, all),
        spent_since: shown(spent_since, all),
        failed_morale: shown(failed_morale, all),
        dogfight: shown(dogfight, all),
        build: shown(build, all),
        marines: shown(marines, all),
        pursuing: None,
        note: shown(note, all),
    }
}

fn ship(truth: &Ship, insight: Insight, catalogue: &Catalogue) -> Ship {
    let Ship {
        id,
        mass,
        thrust_rating,
        hull,
        armour,
        systems,
        stats,
        points,
        cpv,
        lost_at_start,
        beta,
        boarders,
        merchant,
        decoy,
        is_brought,
        battles,
        log,
        state,
    } = truth;
    let (identified, all) = (insight >= Insight::Identified, insight == Insight::Damage);
    let is_shown = |system: &&System| {
        let needs = || {
            catalogue
                .entry(system)
                .and_then(|entry| entry.scan)
                .unwrap_or(Insight::Systems)
        };
        all || (insight >= Insight::Drive && insight >= needs())
    };
    Ship {
        id: shown(id, identified),
        mass: shown(mass, insight >= Insight::Mass),
        thrust_rating: shown(thrust_rating, insight >= Insight::Drive),
        hull: shown(hull, all),
        armour: shown(armour, all),
        systems: systems
            .iter()
            .filter(is_shown)
            .map(|it| system(it, all))
            .collect(),
        stats: shown(stats, all),
        points: shown(points, all),
        cpv: shown(cpv, all),
        lost_at_start: shown(lost_at_start, all),
        beta: shown(beta, insight >= Insight::Systems),
        boarders: boarders
            .iter()
            .filter(|_| identified)
            .map(
                |Boarder {
                     side,
                     from: _,
                     landed,
                 }| Boarder {
                    side: side.clone(),
                    from: None,
                    landed: *landed,
                },
            )
            .collect(),
        merchant: *merchant && (all || !decoy),
        decoy: *decoy && identified,
        is_brought: shown(is_brought, all),
        battles: shown(battles, all),
        log: shown(log, all),
        state: ship_state(state, insight),
    }
}

fn ship_state(truth: &ShipState, insight: Insight) -> ShipState {
    let ShipState {
        rolled,
        ecm: _,
        jumping_since,
        stunned_until,
        bridge_out_until,
        air_until,
        hulk,
        next_modifiers,
        this_turn,
        special,
    } = truth;
    let all = insight == Insight::Damage;
    ShipState {
        rolled: shown(rolled, all),
        ecm: false,
        jumping_since: *jumping_since,
        stunned_until: shown(stunned_until, all),
        bridge_out_until: shown(bridge_out_until, all),
        air_until: shown(air_until, all),
        hulk: shown(hulk, insight >= Insight::Identified),
        next_modifiers: shown(next_modifiers, all),
        this_turn: this_turn_state(this_turn, all),
        special: special_state(special, all),
    }
}

/// A reflex field is secret until it is hit.
fn this_turn_state(truth: &ThisTurn, all: bool) -> ThisTurn {
    ThisTurn {
        modifiers: shown(&truth.modifiers, all),
        burned: false,
        sweeping: false,
        shrouded: truth.shrouded,
        reflex: false,
        nova_armed: truth.nova_armed && all,
        fires_wave: truth.fires_wave && all,
        scanned: false,
    }
}

/// How long a cloak will last is secret.
fn special_state(truth: &SpecialState, all: bool) -> SpecialState {
    let SpecialState {
        cloak_until: _,
        cloaked,
        stealth_off,
        active_sensors,
        ecm_off,
        area_ecm,
        emergencies,
        turned_on,
        spinal_fired_on,
        parties_away,
    } = truth;
    SpecialState {
        cloak_until: None,
        cloaked: *cloaked,
        stealth_off: shown(stealth_off, all),
        active_sensors: shown(active_sensors, all),
        ecm_off: shown(ecm_off, all),
        area_ecm: shown(area_ecm, all),
        emergencies: shown(emergencies, all),
        turned_on: shown(turned_on, all),
        spinal_fired_on: shown(spinal_fired_on, all),
        parties_away: shown(parties_away, all),
    }
}

/// Without `all`, it is the system as built: its damage, stores and links are left out.
fn system(truth: &System, all: bool) -> System {
    let System {
        name,
        kind,
        arcs,
        condition,
        spent,
        note,
        details,
        entry: _,
    } = truth;
    let kind = match kind {
        SystemKind::Capacitor { .. }
        | SystemKind::Magazine { .. }
        | SystemKind::MineLayer { .. }
            if !all =>
        {
            SystemKind::Other
        }
        SystemKind::SalvoLauncher { .. } if !all => SystemKind::SalvoLauncher { magazine: None },
        kind => *kind,
    };
    System {
        name: name.clone(),
        kind,
        arcs: arcs.clone(),
        condition: shown(condition, all),
        spent: shown(spent, all),
        note: shown(note, all),
        details: shown(details, all),
        entry: Default::default(),
    }
}
