//! Weapons that attack everything along a line (Continuum 5.23, 7.23 and 7.24).

use super::attack::{AttackPlan, attack, plan_attack};
use crate::model::{AttackKind, EDGE, Note, Point, SystemIndex, UnitIndex};
use crate::rulebook::CatalogueEntry;
use crate::rules::formula::by_class;
use crate::rules::turn::state::Turn;

/// The stretch that a weapon sweeps.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: Point,
    pub degrees: f64,
    /// Where along it the harm begins and ends.
    pub span: [f64; 2],
    /// How far the shot has come on earlier turns.
    pub flown: f64,
}

/// Everything whose centre is within half the weapon's width of a line, each with its range.
pub fn swept(
    turn: &Turn,
    source: UnitIndex,
    entry: &CatalogueEntry,
    line: Line,
) -> Vec<(UnitIndex, f64)> {
    let (east, north) = crate::model::sin_cos(line.degrees);
    let in_line = |other: UnitIndex| {
        let (unit, place) = (turn.unit(other), turn.unit(other).position());
        let (dx, dy) = (place.x - line.start.x, place.y - line.start.y);
        let (along, across) = (dx * east + dy * north, dx * north - dy * east);
        let is_target =
            other != source && unit.is_active() && (unit.ship().is_some() || unit.is_small_craft());
        let is_inside = is_target
            && (line.span[0] - EDGE..=line.span[1] + EDGE).contains(&along)
            && across.abs()
                <= by_class(entry, &entry.weapon.width, line.flown + along).unwrap_or(0) as f64
                    / 4.0
                    + EDGE;
        (is_inside && turn.cover.obstacles.blocking(line.start, place).is_none())
            .then_some((other, line.flown + along))
    };
    let mut swept: Vec<(UnitIndex, f64)> = turn.battle.indexes().filter_map(in_line).collect();
    swept.sort_by(|a, b| a.1.total_cmp(&b.1));
    swept
}

pub fn sweep(
    turn: &mut Turn,
    source: UnitIndex,
    system: Option<SystemIndex>,
    entry: &CatalogueEntry,
    line: Line,
) {
    let swept = swept(turn, source, entry, line);
    if let (Some(system), []) = (system, &swept[..]) {
        turn.note(source, Note::FiredAtNothing(system));
    }
    for (other, range) in swept {
        let kind = if system.is_some() {
            AttackKind::Gun
        } else {
            AttackKind::Blast
        };
        let plan = AttackPlan {
            system,
            rolled_at: Some(range),
            ..plan_attack(turn, kind, source, other, entry)
        };
        let stream = turn.system_stream(source, "fire", system.unwrap_or(SystemIndex(0)));
        attack(turn, &plan, stream);
    }
}
