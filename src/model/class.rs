//! What the words of a unit's class say about it.

use super::words::words;
use super::{Terrain, TerrainKind};

/// Whether a class such as `Ore Freighter` is a merchant's, as `Merchant Cruiser` is not.
pub fn is_merchant(class: &str) -> bool {
    const TRADES: &str =
        "merchant merchantman freighter tanker liner starliner transport trader hauler cargo";
    const WARSHIPS: &str =
        "corvette frigate destroyer cruiser battleship dreadnought raider escort";
    has_word_of(TRADES, class) && !has_word_of(WARSHIPS, class)
}

pub fn is_decoy(class: &str) -> bool {
    has_word_of("dummy decoy", class)
}

pub fn is_carrier(class: &str) -> bool {
    words(class).iter().any(|word| word.ends_with("carrier"))
}

fn has_word_of(list: &str, class: &str) -> bool {
    let listed = |word: &String| list.split(' ').any(|listed| listed == word);
    words(class).iter().any(listed)
}

/// The terrain that a class such as `Large asteroid` stands for, at its usual radius.
pub fn terrain(class: &str) -> Option<Terrain> {
    let words = words(class);
    // The last word decides, so that a `Planet Killer` or a `Nebula Cruiser` stays a ship.
    let (kind, radius) = match words.last()?.as_str() {
        "asteroid" | "asteroids" => (TerrainKind::Asteroid, 1.5),
        "field" | "belt" if words[0].starts_with("asteroid") => (TerrainKind::AsteroidField, 8.0),
        "planet" | "moon" => (TerrainKind::Planet, 5.0),
        "cloud" | "dust" => (TerrainKind::DustCloud, 8.0),
        "swarm" | "meteors" if words[0].starts_with("meteor") => (TerrainKind::MeteorSwarm, 5.0),
        _ => return None,
    };
    Some(Terrain { kind, radius })
}
