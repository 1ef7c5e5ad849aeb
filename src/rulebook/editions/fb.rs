//! The Fleet Book rules.

use crate::model::{ArcSet, FighterKind, Hull, Ship, SpareBoxes, SystemKind};
use crate::rulebook::{
    AftFire, Appraisal, Crew, DesignFault, Edition, FighterRules, Initiative, MoraleRoll,
    RepairRoll, half_thrust,
};

pub static EDITION: Edition = Edition {
    name: "fb",
    title: "Full Thrust with Fleet Book 1",
    catalogue: &[
        include_str!("../../../assets/catalogue/common.txt"),
        include_str!("../../../assets/catalogue/fb.txt"),
    ],
    first_catalogue: include_str!("../../../assets/catalogue/format-1/fb.txt"),
    takes_designs: true,

    turn_allowance: half_thrust,
    can_roll: true,

    arcs: ArcSet::Six,
    aft_fire: AftFire::WhenCoasting,
    rerolls_sixes: true,
    most_screens: 2,
    initiative: Initiative::HighestDie,
    strikes_follow_guns: false,
    flak_needs_fire_control: false,

    size_limits: [44, 100],
    sprite_masses: [10, 18, 28, 44, 64, 100, 116, 150],
    hull_rows: |_| 4,
    spare_boxes: SpareBoxes::First,
    hull_boxes: None,
    threshold: |row| 7 - row.min(3),
    crew: Crew::InHull {
        warship: 20,
        merchant: 50,
    },
    repair: RepairRoll::OneDie,

    fighters: FighterRules {
        speed: |kind| {
            if kind == FighterKind::Fast {
                36.0
            } else {
                24.0
            }
        },
        endurance: |kind| if kind == FighterKind::LongRange { 9 } else { 6 },
        points: fighter_points,
        points_in_bay: 0,
        half_move_on_launch: false,
        second_move: Some(12.0),
        morale: MoraleRoll::AfterDefence,
        moves_when_spent: true,
        turns_of_reserve: None,
    },
    appraise,
};

fn fighter_points(kind: FighterKind) -> u64 {
    match kind {
        FighterKind::Standard | FighterKind::Interceptor => 18,
        FighterKind::Attack | FighterKind::Fast | FighterKind::LongRange => 24,
        FighterKind::Heavy => 30,
        FighterKind::Torpedo => 36,
    }
}

/// Hull, engines and systems all have mass, and must add up to the ship's.
fn appraise(ship: &Ship, mass: u32, appraisal: &mut Appraisal) {
    let mass = u64::from(mass);
    let share = |percent: u64| match percent {
        0 => 0,
        _ => ((mass * percent + 50) / 100).max(1),
    };
    let hull = u64::from(ship.hull.as_ref().map_or(0, Hull::max));
    let drive = share(5 * u64::from(ship.thrust_rating.unwrap_or(0)));
    let jump = share(10 * u64::from(ship.has(SystemKind::Jump)));
    let structure = hull + u64::from(ship.armour.max()) + drive + jump;
    let levels = ship.screens_built();
    let screens = share(5 * levels).max(3 * levels);
    appraisal.room = mass;
    appraisal.fit(structure + screens, mass + 2 * structure + 3 * screens);

    appraisal.forbid(
        hull < share(10),
        DesignFault::HullUnder { boxes: share(10) },
    );
    appraisal.forbid(levels > 2, DesignFault::Screens { most: 2 });
    let kinds = || ship.systems.iter().map(|system| system.kind);
    let launcher = kinds().any(|kind| matches!(kind, SystemKind::SalvoLauncher { .. }));
    let magazine = kinds().any(|kind| matches!(kind, SystemKind::Magazine { .. }));
    appraisal.forbid(launcher && !magazine, DesignFault::LauncherWithoutMagazine);
    // A merchant's spare mass is its hold, and an unpriced system may weigh anything.
    let is_complete = !ship.merchant && appraisal.unpriced.is_empty();
    appraisal.forbid(
        is_complete && appraisal.used < mass,
        DesignFault::Underweight,
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spare_hull_boxes_go_first() {
        assert_eq!(EDITION.hull(27, 90).rows, [7, 7, 7, 6]);
        assert_eq!(EDITION.hull(2, 10).rows, [1, 1, 0, 0]);
    }
}
