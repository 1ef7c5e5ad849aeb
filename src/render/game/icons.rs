//! Choosing a unit's sprite from what the viewer knows of it.

use crate::model::words::words;
use crate::model::{Body, Insight, OrdnanceKind, Ship, Size, SpriteClass, TerrainKind};
use crate::render::Art;
use crate::render::art::Icon;
use crate::rulebook::Edition;
use crate::view::{Contact, View};

/// The warships' sprites, from the lightest. An edition gives the masses that they stand for.
const WARSHIPS: [&str; 9] = [
    "scout",
    "corvette",
    "frigate",
    "destroyer",
    "light-cruiser",
    "cruiser",
    "battlecruiser",
    "battleship",
    "dreadnought",
];

pub fn is_bogey(unit: &Contact<'_>) -> bool {
    unit.insight == Insight::Bogey && unit.ship().is_some()
}

/// The sprite of the map's class for `unit`, or else a built-in one, at its size on the map.
pub fn icon<'a>(art: &'a Art, view: &View, unit: &Contact<'_>) -> Icon<'a> {
    let icon = match art.class_for(&unit.class) {
        Some(class) => art.class_icon(class),
        None => Art::silhouette(silhouette(unit, view.options().edition)),
    };
    match (unit.terrain(), unit.size) {
        (Some(terrain), _) if icon.sprite.is_built_in() => {
            icon.with_radius(terrain.radius * art.header().scale)
        }
        // Size is the one thing that a bogey shows.
        (_, Some(Size::Escort)) if is_bogey(unit) => icon.scaled(0.85),
        (_, Some(Size::Cruiser | Size::Merchant)) if is_bogey(unit) => icon.scaled(1.15),
        (_, Some(Size::Capital)) if is_bogey(unit) => icon.scaled(1.5),
        _ => icon,
    }
}

/// The class that `unit` is drawn with, for a map file.
pub fn sprite_class(art: &Art, view: &View, unit: &Contact<'_>) -> SpriteClass {
    let named = art
        .class_for(&unit.class)
        .map(|class| art.header().classes[class].clone());
    named.unwrap_or_else(|| {
        let name = silhouette(unit, view.options().edition);
        SpriteClass {
            name: name.to_owned(),
            sprite: format!("{name}.gif"),
            scale: 1.0,
            in_legend: true,
        }
    })
}

fn silhouette(unit: &Contact<'_>, edition: &Edition) -> &'static str {
    match &unit.body {
        Body::Ship(_) if is_bogey(unit) => "bogey",
        Body::Ship(ship) => ship_silhouette(ship, unit, edition),
        Body::Squadron(_) => "fighters",
        Body::Missile(_) => "missile",
        Body::Salvo => "salvo",
        Body::Ordnance(ordnance) => match ordnance.kind {
            OrdnanceKind::Missile | OrdnanceKind::Antimatter => "missile",
            OrdnanceKind::Salvo | OrdnanceKind::Rockets => "salvo",
            OrdnanceKind::Bolt | OrdnanceKind::Nova => "mine",
        },
        Body::Mine { .. } => "mine",
        Body::Terrain(terrain) => match terrain.kind {
            TerrainKind::Asteroid => "asteroid",
            TerrainKind::Planet => "planet",
            TerrainKind::DustCloud => "cloud",
            TerrainKind::MeteorSwarm | TerrainKind::AsteroidField => "meteors",
        },
    }
}

fn ship_silhouette(ship: &Ship, unit: &Contact<'_>, edition: &Edition) -> &'static str {
    let words = words(&unit.class);
    let says = |word: &str| words.iter().any(|own| own == word);
    let warship = match ship.mass {
        Some(mass) => Some(WARSHIPS[edition.sprite_masses.partition_point(|&most| most < mass)]),
        None => WARSHIPS.into_iter().find(|name| name.split('-').all(says)),
    };
    match (warship, unit.size) {
        _ if ship.decoy => "bogey",
        _ if ["station", "starbase", "base"].into_iter().any(says) => "station",
        _ if says("carrier") => "carrier",
        _ if ship.merchant || says("freighter") => "merchant",
        (Some(name), _) => name,
        (None, Some(Size::Escort)) => "frigate",
        (None, Some(Size::Capital)) => "battleship",
        (None, _) => "cruiser",
    }
}
