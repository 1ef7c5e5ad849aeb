//! Choosing what part of the table a picture shows.

use super::Move;
use super::chart_builder::{has_just_left, shows_drift};
use crate::model::{Bounds, Point, Status};
use crate::render::Art;
use crate::render::space::Frame;
use crate::rulebook::Edges;
use crate::view::{Contact, View};

/// The longer side of a mailed map, in pixels.
const LARGEST: f64 = 1600.0;
const SMALLEST: f64 = 400.0;
/// More units than this need the largest map, with the smallest lettering, for their names.
pub const FEW: usize = 80;
/// The longer side of a close-up or a preview.
const DETAIL: u32 = 900;

// Distances on the whole map, in pixels, so that they suit any scale.
/// Units nearer than this are hard to tell apart on a phone.
const BUNCHED: f64 = 45.0;
/// Enemies nearer than this are worth a closer look.
const ENGAGED: f64 = 125.0;
/// A close-up holds the units this near to its middle one.
const CLOSE_UP_REACH: f64 = 190.0;
const CLOSE_UP_UNITS: usize = 24;

/// The header's table. Under open edges it slides, and then grows, to keep every ship in view.
pub fn whole(art: &Art, view: &View) -> Frame {
    let bounds = extent(view);
    let pixels = (bounds.width().max(bounds.height()) * art.header().scale).round();
    let least = if fleet(view).count() > FEW {
        LARGEST
    } else {
        SMALLEST
    };
    Frame::fitting(bounds, pixels.clamp(least, LARGEST) as u32)
}

/// The part of the table that a view's map shows.
pub fn extent(view: &View) -> Bounds {
    let table = view.bounds();
    let mut places: Vec<Point> = fleet(view).map(|unit| unit.position()).collect();
    places.extend(
        fleet(view)
            .filter(|unit| shows_drift(view, unit))
            .map(|unit| unit.motion.drift()),
    );
    if view.options().edges == Edges::Retreat || places.iter().all(|&place| table.contains(place)) {
        return table;
    }
    let ships = around(places).unwrap_or(table);
    let longest = [ships, table].map(|bounds| bounds.width().max(bounds.height()));
    let needed = grown(ships, 0.08 * longest[0].max(longest[1]));
    let (width, height) = (
        needed.width().max(table.width()),
        needed.height().max(table.height()),
    );
    let (width, height) = (width.max(height / 2.0), height.max(width / 2.0));
    let slide = |low: f64, high: f64, length: f64, home: f64| {
        home.min(low + length / 2.0).max(high - length / 2.0)
    };
    let x = slide(needed.min.x, needed.max.x, width, table.centre().x);
    let y = slide(needed.min.y, needed.max.y, height, table.centre().y);
    centred(Point::new(x, y), width, height)
}

/// The densest cluster of units, if the whole map shows it too small.
pub fn densest_cluster(view: &View, whole: &Frame) -> Option<Frame> {
    /// Enough middles to try, however many units there are.
    const TRIES: usize = 200;
    let units: Vec<Contact<'_>> = fleet(view).collect();
    let clusters = units
        .iter()
        .step_by(units.len().div_ceil(TRIES).max(1))
        .map(|middle| cluster(middle, &units, whole.scale));
    let (_, members) = clusters
        .filter_map(|members| Some((priority(view, &members, whole.scale)?, members)))
        .max_by_key(|(priority, _)| *priority)?;
    let bounds = padded(
        around(members.iter().map(|unit| unit.position()))?,
        45.0 / whole.scale,
        190.0 / whole.scale,
    );
    (bounds.width() < 0.75 * whole.bounds.width()).then(|| Frame::fitting(bounds, DETAIL))
}

/// The plotted moves, with the enemies nearest to where they end.
pub fn round_moves(art: &Art, view: &View, moves: &[Move]) -> Frame {
    /// The reach of the longest beams.
    const IN_RANGE: f64 = 36.0;
    let paths = || {
        moves
            .iter()
            .flat_map(|plotted| plotted.path.iter().copied())
    };
    let Some(flown) = around(paths()) else {
        return whole(art, view);
    };
    let near = grown(flown, IN_RANGE);
    let others = fleet(view)
        .filter(|unit| !unit.own)
        .map(|unit| unit.position())
        .filter(|&place| near.contains(place));
    let all = around(paths().chain(others)).unwrap_or(flown);
    Frame::fitting(
        padded(all, (0.1 * all.width().max(all.height())).max(6.0), 36.0),
        DETAIL,
    )
}

/// The ships and squadrons that a map must hold, this turn's losses included.
fn fleet(view: &View) -> impl Iterator<Item = Contact<'_>> {
    view.contacts().filter(|unit| match unit.ship() {
        Some(_) => {
            unit.is_on_table() || (has_just_left(view, unit) && unit.status != Status::Removed)
        }
        None => unit.is_on_table() && unit.squadron().is_some(),
    })
}

/// `middle` and the units nearest to it.
fn cluster<'v>(middle: &Contact<'_>, units: &[Contact<'v>], scale: f64) -> Vec<Contact<'v>> {
    let range = |unit: &Contact<'_>| unit.position().distance(middle.position());
    let mut near: Vec<_> = units
        .iter()
        .copied()
        .filter(|unit| range(unit) * scale <= CLOSE_UP_REACH)
        .collect();
    near.sort_by(|a, b| range(a).total_cmp(&range(b)));
    near.truncate(CLOSE_UP_UNITS);
    near
}

/// How much a cluster deserves the close-up: a fight first, then the viewer's own, then the crowd.
fn priority(view: &View, members: &[Contact<'_>], scale: f64) -> Option<(bool, bool, usize)> {
    let pairs = || {
        members
            .iter()
            .enumerate()
            .flat_map(|(index, a)| members[..index].iter().map(move |b| (a, b)))
    };
    let pixels =
        |(a, b): &(&Contact<'_>, &Contact<'_>)| a.position().distance(b.position()) * scale;
    let is_fight =
        pairs().any(|pair| view.alliances().are_enemies(pair.0, pair.1) && pixels(&pair) < ENGAGED);
    let bunched = pairs().filter(|pair| pixels(pair) < BUNCHED).count();
    (is_fight || bunched >= 2).then(|| {
        (
            is_fight,
            members.iter().any(|unit| unit.own),
            members.len() + bunched,
        )
    })
}

fn around(places: impl IntoIterator<Item = Point>) -> Option<Bounds> {
    let dots = places.into_iter().map(|place| Bounds {
        min: place,
        max: place,
    });
    dots.reduce(|a, b| Bounds {
        min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
    })
}

fn centred(centre: Point, width: f64, height: f64) -> Bounds {
    Bounds {
        min: Point::new(centre.x - width / 2.0, centre.y - height / 2.0),
        max: Point::new(centre.x + width / 2.0, centre.y + height / 2.0),
    }
}

fn grown(bounds: Bounds, margin: f64) -> Bounds {
    centred(
        bounds.centre(),
        bounds.width() + 2.0 * margin,
        bounds.height() + 2.0 * margin,
    )
}

/// With a margin, at least `least` wide, and no taller than wide, as a phone shows it by width.
fn padded(bounds: Bounds, margin: f64, least: f64) -> Bounds {
    let needed = grown(bounds, margin);
    let width = needed.width().max(needed.height()).max(least);
    centred(needed.centre(), width, needed.height().max(width * 0.8))
}
