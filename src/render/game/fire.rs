//! The turn's shots and hits.

use super::Moment;
use crate::model::{EventKind, UnitId};
use crate::render::chart::{Annotation, Chart};
use crate::render::style::{Paint, Pen};
use crate::render::{Shot, volleys};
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

/// At a `moment`, only the fire from before the move or from after it is drawn.
pub fn draw(chart: &mut Chart<'_>, view: &View, moment: Option<Moment>) {
    let pixel = chart.magnify / chart.frame.scale;
    let mut volleys = volleys(view, |_| ());
    volleys.retain(|volley| moment.is_none_or(|moment| volley.first.early == (moment.flown < 1.0)));
    for volley in volleys {
        let Shot { by, at, early, .. } = volley.first;
        let place = |unit: Contact| match unit.trail.first() {
            Some(&start) if early => start,
            _ => unit.position(),
        };
        let (from, to) = (place(by), place(at));
        // Each line keeps to its own right, so that return fire does not hide it.
        let way = from.direction(to);
        let [from, to] = [from, to].map(|end| end.step(way + 90.0, 2.0 * pixel));
        if volley.is_aimed {
            let pen = if volley.hits > 0 { HIT } else { MISS };
            chart.below.push(Annotation::Line(vec![from, to], pen));
        }
        if volley.hits > 0 {
            let size = (4.0 + 1.5 * (volley.points as f64).sqrt()).min(11.0);
            // On the side that was struck, which shows who fired and leaves the ship in view.
            let place = to.toward(from, 11.0 * pixel);
            chart.above.push(Annotation::Burst { place, size });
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
