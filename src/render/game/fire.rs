//! The turn's shots and hits.

use super::Moment;
use crate::model::{Attack, AttackKind, AttackResult, EventKind, Point, Sequence, UnitId};
use crate::render::chart::{Annotation, Chart};
use crate::render::style::{Paint, Pen};
use crate::view::{Contact, View};
use std::collections::BTreeMap;

const FIRE: [u8; 3] = [255, 84, 104];
pub const HIT: Pen = Pen {
    paint: Paint::new(FIRE, 0.9),
    width: 1.5,
    dash: None,
};
pub const MISS: Pen = Pen {
    paint: Paint::new(FIRE, 0.6),
    width: 1.0,
    dash: Some((2.0, 4.0)),
};

/// All of one unit's fire at another.
struct Volley {
    from: Point,
    to: Point,
    /// The points scored or the kills made, if anything hit.
    scored: Option<i64>,
    /// A blast comes from the shot at another ship, and has no line of its own.
    has_line: bool,
}

pub fn any(view: &View) -> bool {
    attacks(view).next().is_some()
}

/// At a `moment`, only the fire from before the move or from after it is drawn.
pub fn draw(chart: &mut Chart<'_>, view: &View, moment: Option<Moment>) {
    let pixel = chart.magnify / chart.frame.scale;
    for Volley {
        from,
        to,
        scored,
        has_line,
    } in volleys(view, moment)
    {
        // Each line keeps to its own right, so that return fire does not hide it.
        let way = from.direction(to);
        let [from, to] = [from, to].map(|end| end.step(way + 90.0, 2.0 * pixel));
        if has_line {
            chart.below.push(Annotation::Line {
                points: vec![from, to],
                pen: if scored.is_some() { HIT } else { MISS },
            });
        }
        if let Some(points) = scored {
            let size = (4.0 + 1.5 * (points.max(0) as f64).sqrt()).min(11.0);
            // On the side that was struck, which shows who fired and leaves the ship in view.
            chart.above.push(Annotation::Burst {
                place: to.toward(from, 11.0 * pixel),
                size,
            });
        }
    }
}

/// The hull boxes that each ship lost this turn, less any that were mended.
pub fn hull_lost(view: &View) -> BTreeMap<UnitId, i64> {
    let mut lost = BTreeMap::<UnitId, i64>::new();
    for event in view.events() {
        if let (Some(ship), EventKind::Damaged { hull, .. }) = (event.unit, &event.what) {
            let total = lost.entry(ship).or_default();
            *total = total.saturating_add(*hull);
        }
    }
    lost
}

fn attacks(view: &View) -> impl Iterator<Item = (Contact<'_>, &Attack, Contact<'_>)> {
    view.events().iter().filter_map(|event| match &event.what {
        EventKind::Attack(attack) => Some((
            view.contact(event.unit?)?,
            attack,
            view.contact(attack.target)?,
        )),
        _ => None,
    })
}

fn volleys(view: &View, moment: Option<Moment>) -> impl Iterator<Item = Volley> {
    let mut volleys = BTreeMap::new();
    for (attacker, attack, target) in attacks(view) {
        let is_gun = matches!(attack.kind, AttackKind::Gun | AttackKind::Blast);
        let is_early = is_gun && view.options().sequence == Sequence::FireFirst;
        if moment.is_some_and(|moment| is_early != (moment.flown < 1.0)) {
            continue;
        }
        let place = |unit: &Contact<'_>| {
            unit.trail
                .first()
                .copied()
                .filter(|_| is_early)
                .unwrap_or(unit.position())
        };
        let volley = volleys
            .entry((attacker.number, target.number, is_early))
            .or_insert(Volley {
                from: place(&attacker),
                to: place(&target),
                scored: None,
                has_line: false,
            });
        volley.has_line |= attack.kind != AttackKind::Blast;
        let points = match attack.result {
            AttackResult::Hit(points) => points,
            AttackResult::Kills(kills @ 1..) => kills.into(),
            _ => continue,
        };
        volley.scored = Some(volley.scored.unwrap_or(0).saturating_add(points));
    }
    volleys.into_values()
}
