//! The catalogue entries that a game has put to use.

use crate::game_tests::game::Game;
use crate::model::{AttackKind, Body, EventKind, Test, Unit};
use crate::rulebook::{Attacker, CatalogueEntry};

/// The entries of the weapons that attacked in the last turn, and of the other systems on the table.
pub fn entries_in(game: &Game) -> Vec<CatalogueEntry> {
    let catalogue = &game.book.catalogue;
    let systems = game
        .battle
        .units
        .iter()
        .filter_map(Unit::ship)
        .flat_map(|ship| &ship.systems);
    let mut used: Vec<&CatalogueEntry> = systems
        .filter(|system| catalogue.gun(system).is_none())
        .filter_map(|system| catalogue.entry(system))
        .collect();
    for event in &game.events {
        let Some(unit) = event.unit.and_then(|id| game.battle.unit(id)) else {
            continue;
        };
        match (&event.what, &unit.body) {
            (EventKind::Attack(attack), body) => {
                used.extend(
                    attack
                        .system
                        .and_then(|at| catalogue.entry(unit.ship()?.system(at)?)),
                );
                used.extend(
                    catalogue
                        .entries()
                        .iter()
                        .filter(|entry| attack.system.is_none() && entry.name == attack.weapon),
                );
                used.extend(match body {
                    Body::Ordnance(marker) => catalogue.get(&marker.entry.0, marker.entry.1),
                    Body::Missile(missile) => catalogue.attack(Attacker::Missile(missile.warhead)),
                    Body::Salvo => catalogue.attack(Attacker::Salvo),
                    Body::Mine { .. } => catalogue.attack(Attacker::Mine),
                    Body::Ship(_) if attack.kind == AttackKind::Ram => {
                        catalogue.attack(Attacker::Ram)
                    }
                    Body::Ship(_) if game.book.options.shaped_charges => {
                        catalogue.attack(Attacker::ShapedCharge)
                    }
                    _ => None,
                });
                if let (Body::Squadron(group), AttackKind::PointDefence) = (body, attack.kind) {
                    used.extend(
                        group
                            .build
                            .boats
                            .iter()
                            .filter_map(|boat| catalogue.attack(Attacker::Gunboat(boat.kind))),
                    );
                }
            }
            (
                EventKind::Rolled {
                    test: Test::Landing(_),
                    ..
                },
                Body::Squadron(group),
            ) => used.extend(catalogue.attack(Attacker::Fighters(group.kind))),
            _ => {}
        }
    }
    used.into_iter().cloned().collect()
}
