//! The words for rolls that are no attack, and for what happens without a roll.

use super::phrases;
use crate::model::{Note, Test, UnitId};
use crate::view::View;

/// A clause about `unit`, which rolled.
pub(super) fn test(view: &View, unit: UnitId, test: Test, passed: bool) -> String {
    let name = |id| view.name(id);
    let either = |good: &str, bad: &str| if passed { good } else { bad }.to_owned();
    match test {
        Test::Morale => either("kept its nerve", "lost its nerve and broke off"),
        Test::Rearm => either("is re-arming", "cannot be re-armed"),
        Test::DustLock(id) => format!("{} {} in the dust", either("found", "lost"), name(id)),
        Test::Hazard(id) => format!("{} {}", either("came safely past", "ran into"), name(id)),
        Test::Sweep(id) => format!("{} {}", either("swept", "failed to sweep"), name(id)),
        Test::Scan(id) => format!(
            "scanned {}, and learnt {}",
            name(id),
            either("more", "no more than its name")
        ),
        Test::Ecm(_) => "jammed a scan".to_owned(),
        Test::Ram(id) => format!("{} {}", either("rammed", "failed to ram"), name(id)),
        Test::Tie => "chose between targets at the same range".to_owned(),
        Test::JumpOut => either(
            "jumped too near another mass",
            "misjumped, too near another mass",
        ),
        Test::JumpIn => either("jumped in off its mark", "jumped in too near another mass"),
        Test::JumpShock => "was caught by a jump point".to_owned(),
        Test::Bridge => "took a hit on the bridge".to_owned(),
        Test::LifeSupport => "has air for that many turns".to_owned(),
        Test::PowerCore => either(
            "kept its damaged power core from blowing",
            "lost control of its power core",
        ),
        Test::EmergencyThrust => either(
            "got emergency thrust from its drive",
            "could not get emergency thrust",
        ),
        Test::Regrowth { mended, dead } => {
            format!("regrew {mended} armour, and lost {dead} for good")
        }
        Test::Emp(system) => format!(
            "{} {} an EMP hit",
            phrases::system(view, unit, system),
            either("withstood", "failed under")
        ),
        Test::Reflex(id) => format!(
            "{} the fire of {} with its reflex field",
            either("turned aside", "failed to turn aside"),
            name(id)
        ),
        Test::SuicideCharge => either(
            "kept its damaged suicide charge from going off",
            "had its damaged suicide charge go off",
        ),
        Test::Antimatter => {
            "was caught by an antimatter missile that went off in its rack".to_owned()
        }
        Test::HangarExplosion => either(
            "kept a wrecked hangar from exploding",
            "had a hangar explode",
        ),
        Test::Scramble => either("scrambled fighters", "failed to scramble fighters"),
        Test::Rockets(id) => format!(
            "fired rockets at {}, {}",
            name(id),
            either("on target", "and missed")
        ),
        Test::SpentFighters => either(
            "had no fuel left, but evaded on 3 or 4 or fought on 5 or 6",
            "had no fuel left to fire back",
        ),
        Test::Debris => either(
            "flew clear of its kills",
            "flew into the debris of its kills",
        ),
        Test::BoatsLost => "rolled for which boats were lost".to_owned(),
        Test::Repel { parties: 0 } => format!(
            "a marine party {} a boarder, on 4+",
            either("killed", "failed to kill")
        ),
        Test::Repel { parties } => format!(
            "{parties} damage control {} {} a boarder",
            if parties == 1 { "party" } else { "parties" },
            either("killed", "failed to kill")
        ),
        Test::Boarding { boarders, crew, .. } => format!(
            "its crew {} a round against the boarders, who rolled the first {boarders} of {} dice",
            either("held for", "lost"),
            boarders + crew
        ),
        Test::Melee => format!(
            "a boarder {} a marine party, on 4+",
            either("killed", "failed to kill")
        ),
        Test::BoardersSurvive => either(
            "its boarders lived through the damage",
            "some of its boarders died in the damage",
        ),
        Test::Raid(id) => format!(
            "raided {}, {}",
            name(id),
            either("and destroyed a system", "in vain")
        ),
        Test::Landing(id) => format!(
            "{} marines on {}",
            either("landed", "failed to land"),
            name(id)
        ),
        Test::Capacitor => either("had a capacitor drained", "had a capacitor burn out"),
    }
}

/// A clause that follows the unit's name.
pub(super) fn note(view: &View, unit: UnitId, note: Note) -> String {
    let parties = |parties: u32| {
        if parties == 1 {
            "1 party".to_owned()
        } else {
            format!("{parties} parties")
        }
    };
    match note {
        Note::Cloaked(Some(turn)) => format!("cloaked until it has moved on turn {turn}"),
        Note::Cloaked(None) => "cloaked".to_owned(),
        Note::Decloaked => "came out of its cloak".to_owned(),
        Note::Shrouded => "raised its shroud".to_owned(),
        Note::DumpedCore => "dumped its power core".to_owned(),
        Note::Exploded => "exploded".to_owned(),
        Note::PressedOn => "pressed on with its attack, and did not fire back".to_owned(),
        Note::Rehoused(from) => format!(
            "was a squadron of {} until it landed, and has a new name",
            view.name(from)
        ),
        Note::FiredAtNothing(at) => format!(
            "fired {}, but nothing was in its path",
            super::phrases::system(view, unit, at)
        ),
        Note::Evaded => "spent a turn of endurance to evade ships' guns".to_owned(),
        Note::Boarded {
            from,
            parties: count,
        } => format!("was boarded by {} from {}", parties(count), view.name(from)),
        Note::Reinforced {
            from,
            parties: count,
        } => format!(
            "was reinforced by {} from {}",
            parties(count),
            view.name(from)
        ),
    }
}
