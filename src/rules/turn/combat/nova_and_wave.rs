//! Nova cannon and wave guns (Continuum 7.23 and 7.24), which fire dead ahead.

use super::line_of_fire::{Line, sweep};
use super::state::Combat;
use crate::model::{Body, Motion, Ordnance, OrdnanceKind, SystemIndex, UnitIndex};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::turn::ordnance::launching::launch_marker;
use crate::rules::turn::state::Turn;
use crate::rules::{aimed, reach};

/// A nova round does no harm nearer to its ship than this.
const NOVA_ARMING_RANGE: f64 = 6.0;
/// The turns that a nova round burns on after the one on which it was fired.
const NOVA_MOVES: u32 = 2;

/// A nova cannon or a wave gun that was ordered to fire.
pub fn fire_ahead(turn: &mut Turn, combat: &mut Combat, index: UnitIndex) {
    let Some(ship) = turn
        .ship(index)
        .filter(|ship| !ship.adrift(turn.number) && !ship.is_covered())
    else {
        return;
    };
    let (now, motion) = (ship.state.this_turn, turn.unit(index).motion);
    let is_armed = |&(at, entry): &(SystemIndex, &CatalogueEntry)| {
        let system = &ship.systems[at];
        system.ready()
            && ((now.nova_armed && entry.has(Ability::Nova))
                || (now.fires_wave
                    && entry.has(Ability::Wave)
                    && system.details.stock >= aimed::WAVE_CHARGE))
    };
    if !now.nova_armed && !now.fires_wave {
        return;
    }
    let Some((system, entry)) = crate::rules::armament(ship, &turn.book.catalogue).find(is_armed)
    else {
        return;
    };
    let span = [
        if now.nova_armed {
            NOVA_ARMING_RANGE
        } else {
            0.0
        },
        reach(entry).unwrap_or(0.0),
    ];
    sweep(
        turn,
        index,
        Some(system),
        entry,
        Line {
            start: motion.position,
            degrees: motion.facing.degrees(),
            span,
            flown: 0.0,
        },
    );
    if now.nova_armed {
        let round = Ordnance {
            moves_left: NOVA_MOVES,
            ..Ordnance::new(OrdnanceKind::Nova, (entry.category.clone(), entry.index))
        };
        let end = motion.position.step(motion.facing.degrees(), span[1]);
        let marker = launch_marker(turn, &mut combat.novas, index, round, end);
        marker.motion = Motion::along(end, motion.facing, span[1]);
    } else if let Some(ship) = turn.ship_mut(index) {
        ship.systems[system].details.stock = 0;
    }
}

/// Each nova round from an earlier turn sweeps on by itself.
pub fn advance_novas(turn: &mut Turn) {
    for index in turn
        .on_table(|body| matches!(body, Body::Ordnance(round) if round.kind == OrdnanceKind::Nova))
    {
        let (Some(entry), Some(round)) = (turn.marker_entry(index), turn.unit(index).ordnance())
        else {
            continue;
        };
        let (motion, length) = (turn.unit(index).motion, reach(entry).unwrap_or(0.0));
        let flown = length * f64::from(NOVA_MOVES + 1 - round.moves_left.min(NOVA_MOVES));
        sweep(
            turn,
            index,
            None,
            entry,
            Line {
                start: motion.position,
                degrees: motion.facing.degrees(),
                span: [0.0, length],
                flown,
            },
        );
        let unit = &mut turn.battle.units[index];
        unit.motion.position = motion.position.step(motion.facing.degrees(), length);
        unit.trail = vec![motion.position, unit.position()];
        if let Body::Ordnance(round) = &mut unit.body {
            round.moves_left = round.moves_left.saturating_sub(1);
        }
    }
}
