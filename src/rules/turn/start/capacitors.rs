//! Capacitors (the Babylon 5 house rules) and wave guns (Continuum 7.24), which gain a die each turn.

use crate::model::{Action, EventKind, Ship, SystemIndex, SystemKind, UnitIndex};
use crate::rulebook::Ability;
use crate::rules::mount::Mount;
use crate::rules::turn::state::Turn;
use crate::rules::{aimed, capacitor};

pub fn charge_wave_guns(turn: &mut Turn) {
    for index in turn.ships() {
        let is_charging = turn.is_told(index, Action::Charge);
        let Some(ship) = turn.ship(index).filter(|ship| {
            is_charging && !ship.state.this_turn.fires_wave && !ship.adrift(turn.number)
        }) else {
            continue;
        };
        let guns = turn
            .book
            .catalogue
            .able(ship, Ability::Wave)
            .filter(|&at| ship.systems[at].details.stock < aimed::WAVE_CHARGE);
        for system in guns.collect::<Vec<_>>() {
            let mut stream = turn.system_stream(index, "charge", system);
            let Some(ship) = turn.ship_mut(index) else {
                continue;
            };
            ship.systems[system].details.stock += u32::from(stream.d6());
            let charge = ship.systems[system].details.stock;
            turn.log(
                index,
                EventKind::Charged {
                    system,
                    dice: stream.rolled,
                    charge,
                },
            );
        }
    }
}

/// Each capacitor gains a die, unless a jump point is being held open.
pub fn recharge(turn: &mut Turn, index: UnitIndex) {
    for system in to_recharge(turn, index) {
        let mut stream = turn.system_stream(index, "charge", system);
        let gain =
            house_recharge(turn, index, system, &mut stream).unwrap_or_else(|| stream.sum(1));
        let Some(ship) = turn.ship_mut(index) else {
            return;
        };
        let (charge, dice) = (capacitor::add(ship, system, gain), stream.rolled);
        turn.log(
            index,
            EventKind::Charged {
                system,
                dice,
                charge,
            },
        );
    }
}

pub fn to_recharge(turn: &Turn, index: UnitIndex) -> Vec<SystemIndex> {
    let stores = |ship: &Ship| {
        ship.indexes()
            .filter(|&at| takes_charge(ship, at))
            .collect()
    };
    turn.ship(index).map_or_else(Vec::new, stores)
}

/// What a capacitor gains by the `recharge` of the weapon that it belongs to.
fn house_recharge(
    turn: &Turn,
    index: UnitIndex,
    store: SystemIndex,
    stream: &mut crate::rules::dice::DiceStream,
) -> Option<i64> {
    let SystemKind::Capacitor { feeds, .. } = turn.ship(index)?.systems[store].kind else {
        return None;
    };
    let mount: Mount = turn.mount(index, feeds?)?;
    mount
        .scope(mount.unit)
        .keyword(&mount.entry.weapon.recharge, stream)
        .ok()?
}

fn takes_charge(ship: &Ship, store: SystemIndex) -> bool {
    let SystemKind::Capacitor {
        charge,
        capacity,
        feeds,
    } = ship.systems[store].kind
    else {
        return false;
    };
    let owner = feeds.and_then(|owner| ship.system(owner));
    let engines_down = owner.is_some_and(|owner| owner.kind == SystemKind::Jump && !owner.works());
    let idle = ship.state.hulk || ship.state.jumping_since.is_some();
    ship.systems[store].works() && charge < capacity && !engines_down && !idle
}
