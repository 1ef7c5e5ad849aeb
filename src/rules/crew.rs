//! Damage control: how many parties a ship has, and what they work on.

use crate::model::{Condition, Core, Ruleset, Ship, Size, SystemKind};

/// More parties than this on one job are no help under fb, and a waste under ft2.
const MOST_ON_A_JOB: u32 = 3;

pub fn parties(ship: &Ship, ruleset: Ruleset) -> u32 {
    let (Some(mass), Some(hull)) = (ship.mass, &ship.hull) else {
        return ship.count(SystemKind::DamageControl) as u32;
    };
    match ruleset {
        Ruleset::Ft2 if ship.has(SystemKind::DamageControl) => {
            ship.count(SystemKind::DamageControl) as u32
        }
        Ruleset::Ft2 => match ship.size(ruleset) {
            Size::Escort | Size::Merchant => u32::from(mass >= 6),
            Size::Cruiser => 2,
            Size::Capital => 3,
        },
        Ruleset::Fb if hull.left() == 0 => 0,
        Ruleset::Fb => {
            let crew = mass.div_ceil(if ship.merchant { 50 } else { 20 }).max(1);
            let lost = hull.damage / hull.max().div_ceil(crew);
            crew.saturating_sub(lost).max(1)
        }
    }
}

/// Broken, and not past mending.
pub fn can_mend(ship: &Ship, index: usize) -> bool {
    let system = &ship.systems[index];
    match (system.kind, system.condition) {
        (_, Condition::Working | Condition::Wrecked) => false,
        (SystemKind::Drive, _) => !ship.state.drive_needled,
        (SystemKind::Capacitor { .. }, Condition::Halved) | (SystemKind::DamageControl, _) => false,
        _ => !system.spent,
    }
}

/// Each job with its parties. The jobs ordered share them; any left over find their own work.
pub fn assign(ship: &Ship, ordered: &[String], ruleset: Ruleset) -> Vec<(usize, u32)> {
    let mut jobs: Vec<(usize, u32)> = Vec::new();
    let is_free = |jobs: &[(usize, u32)], system: usize| {
        can_mend(ship, system) && jobs.iter().all(|&(job, _)| job != system)
    };
    for name in ordered {
        let first_broken = ship
            .systems_named(name)
            .into_iter()
            .find(|&system| is_free(&jobs, system));
        jobs.extend(first_broken.map(|system| (system, 0)));
    }
    let mut idle = parties(ship, ruleset);
    let rounds = if ruleset == Ruleset::Fb {
        MOST_ON_A_JOB
    } else {
        idle
    };
    for job in (0..jobs.len())
        .cycle()
        .take(jobs.len() * rounds as usize)
        .take(idle as usize)
    {
        jobs[job].1 += 1;
        idle -= 1;
    }
    let mut others: Vec<usize> = (0..ship.systems.len())
        .filter(|&system| is_free(&jobs, system))
        .collect();
    others.sort_by_key(|&system| repair_priority(ship, system));
    for system in others {
        let sent = idle.min(MOST_ON_A_JOB);
        jobs.push((system, sent));
        idle -= sent;
    }
    jobs.retain(|&(_, parties)| parties > 0);
    jobs
}

/// Lower is sooner: what kills the ship, then what leaves it helpless, then what makes it weaker.
fn repair_priority(ship: &Ship, system: usize) -> u8 {
    match ship.systems[system].kind {
        SystemKind::Core(Core::Power) => 0,
        SystemKind::Core(_) => 1,
        SystemKind::FireControl if ship.count(SystemKind::FireControl) == 0 => 2,
        SystemKind::Drive => 3,
        SystemKind::Screen { .. } => 4,
        SystemKind::Weapon | SystemKind::SalvoLauncher { .. } | SystemKind::Magazine { .. } => 5,
        SystemKind::FireControl => 6,
        _ => 7,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Hull;

    #[test]
    fn fb_crew_are_lost_at_even_steps_down_the_hull() {
        let parties_at = |damage| {
            let hull = Hull {
                damage,
                ..Hull::new(27, 4, Ruleset::Fb)
            };
            let ship = Ship {
                mass: Some(90),
                hull: Some(hull),
                ..Ship::default()
            };
            parties(&ship, Ruleset::Fb)
        };
        let losses: Vec<u32> = (1..=27)
            .filter(|&damage| parties_at(damage) < parties_at(damage - 1))
            .collect();
        assert_eq!(parties_at(0), 5);
        assert_eq!(losses, [6, 12, 18, 24, 27]);
    }
}
