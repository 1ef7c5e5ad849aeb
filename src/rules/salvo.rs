//! Salvo missiles (Continuum 6): which launcher can put a salvo where.

use super::Obstacles;
use super::equipment::working;
use super::{aimed, equipment};
use crate::model::{Equipment, Fault, Point, Ship, System, SystemIndex, SystemKind, Unit};
use crate::rulebook::{Ability, Rulebook};

const RANGE: f64 = 24.0;
const EXTENDED_RANGE: f64 = 36.0;

pub struct FiredSalvo {
    pub tube: SystemIndex,
    /// Where its marker goes.
    pub place: Point,
    pub has_second_stage: bool,
}

/// Fires a salvo at `place` from a launcher that is not `used`.
///
/// Launchers go before racks, which cannot be reloaded. On a fault, nothing is spent.
pub fn fire(
    unit: &Unit,
    ship: &mut Ship,
    place: Point,
    used: &[SystemIndex],
    obstacles: &Obstacles,
    book: &Rulebook,
) -> Result<FiredSalvo, Fault> {
    let is_rack = |system: &System| matches!(system.kind, SystemKind::SalvoRack { .. });
    let is_tube = |system: &System| {
        is_rack(system) || matches!(system.kind, SystemKind::SalvoLauncher { .. })
    };
    let mut tubes = working(ship, Equipment::SalvoLauncher, is_tube)?;
    equipment::fire_controls(ship, &book.catalogue)?;
    if let Some(body) = obstacles.blocking(unit.position(), place) {
        return Err(Fault::BlockedBy(body));
    }
    tubes.sort_by_key(|&tube| is_rack(&ship.systems[tube]));
    let mut fault = Fault::TooMany {
        most: used.len() as u32,
    };
    for tube in tubes.into_iter().filter(|tube| !used.contains(tube)) {
        match aim(unit, ship, tube, place, book) {
            Ok((store, salvo)) => {
                match &mut ship.systems[store] {
                    System {
                        kind: SystemKind::Magazine { salvos, .. },
                        ..
                    } => *salvos -= 1,
                    rack => rack.spent = true,
                }
                return Ok(salvo);
            }
            // An empty tube says less than one that is loaded but cannot reach.
            Err(Fault::NoneLeft(_)) if !matches!(fault, Fault::TooMany { most: 0 }) => {}
            Err(other) => fault = other,
        }
    }
    Err(fault)
}

/// The magazine or rack that the salvo would come from.
fn aim(
    unit: &Unit,
    ship: &Ship,
    tube: SystemIndex,
    place: Point,
    book: &Rulebook,
) -> Result<(SystemIndex, FiredSalvo), Fault> {
    let loaded = |store: SystemIndex| match ship.system(store).filter(|system| system.ready())?.kind
    {
        SystemKind::Magazine {
            salvos: 1..,
            extended,
        } => Some((store, extended)),
        SystemKind::SalvoRack { extended } if store == tube => Some((store, extended)),
        _ => None,
    };
    let load = match ship.systems[tube].kind {
        SystemKind::SalvoLauncher {
            magazine: Some(magazine),
        } => loaded(magazine),
        SystemKind::SalvoLauncher { magazine: None } => ship.indexes().find_map(loaded),
        _ => loaded(tube),
    };
    let (store, extended) = load.ok_or(Fault::NoneLeft(Equipment::Salvos))?;
    let has_second_stage = book
        .catalogue
        .is_able(&ship.systems[store], Ability::TwoStage);
    let place = if has_second_stage {
        aimed::first_stage(unit.position(), place)?
    } else {
        place
    };
    let reach = if extended { EXTENDED_RANGE } else { RANGE };
    aimed::check_launch(unit, ship, tube, place, reach, book.edition())?;
    Ok((
        store,
        FiredSalvo {
            tube,
            place,
            has_second_stage,
        },
    ))
}
