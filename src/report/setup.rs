//! What the GM should know about a ship before play.

use crate::model::{SetupIssue, SetupNote};

pub fn notice(SetupNote { ship, about }: &SetupNote) -> String {
    match about {
        SetupIssue::Renamed(name) => {
            format!("more than one ship is called {ship}, so one is now {name}")
        }
        SetupIssue::HullFromMass(boxes) => format!(
            "{ship} has no Damage Points line, so it gets the {boxes} boxes that its mass gives"
        ),
        SetupIssue::NoHull => format!("{ship} has no Damage Points line, so it cannot be damaged"),
        SetupIssue::NoFireControl => {
            format!("{ship} has weapons but no Fire Control line, so it cannot fire")
        }
        SetupIssue::GivenJumpCapacitor => {
            format!(
                "{ship} has a weapon that needs charge but lists no capacitor for it, so its jump engines get an empty one"
            )
        }
        SetupIssue::NoCapacitor => format!(
            "{ship} has a weapon that needs charge, but no capacitor or jump engines to draw on"
        ),
        SetupIssue::OffTheTable => {
            format!("{ship} starts off the map, and leaves the game unless it flies onto it")
        }
    }
}
