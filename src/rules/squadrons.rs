//! What a squadron does without orders, which the book leaves to its player.

use crate::model::{Mission, Squadron, Target};
use crate::rulebook::Edition;

/// Where failures count, a group that fails its morale this often in a row goes home for good.
pub const MOST_FAILED_MORALE: u32 = 3;

/// Whether it can fight no more until it has landed.
pub fn is_spent(group: &Squadron, edition: &Edition) -> bool {
    edition.endurance(group) == 0 || group.failed_morale >= MOST_FAILED_MORALE
}

/// A group whose payload is gone flies home, if it has a home.
pub fn usual_mission(
    group: &Squadron,
    edition: &Edition,
    has_home: impl FnOnce() -> bool,
) -> Mission {
    if is_spent(group, edition) || (group.torpedoes_gone && has_home()) {
        Mission::Return
    } else if group.hunts_ships() {
        Mission::Attack(Target::Nearest)
    } else {
        Mission::Intercept(Target::Nearest)
    }
}
