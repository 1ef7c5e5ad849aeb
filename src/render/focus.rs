//! Range rings and firing arcs round one ship.

use super::chart::Annotation;
use super::style::{Paint, Pen};
use crate::model::{ArcSet, Attitude, Motion, Rgb};

/// Beams lose a die at every second ring, and torpedoes a point of accuracy at each.
const RING: f64 = 6.0;
const RINGS: u8 = 6;

pub fn marks(
    ship: &Motion,
    attitude: Attitude,
    arcs: ArcSet,
    colour: Rgb,
) -> Vec<Annotation<'static>> {
    let (centre, bow) = (ship.position, ship.facing.degrees());
    let caption = |degrees: f64, range: f64, text: String| {
        Annotation::Caption(centre.step(bow + degrees, range), text, colour)
    };
    let pen = Pen::new(Paint::new(colour, 0.5), 1.0);
    let dashed = pen.dashed(2.0, 4.0);
    let mut marks = Vec::new();
    for ring in 1..=RINGS {
        let radius = RING * f64::from(ring);
        let pen = if ring % 2 == 0 { pen } else { dashed };
        marks.push(Annotation::Ring(centre, radius, pen));
        marks.extend([15.0, 195.0].map(|degrees| caption(degrees, radius, radius.to_string())));
    }
    let first = match attitude {
        Attitude { beta: false, .. } => 0.0,
        Attitude { rolled: false, .. } => 30.0,
        _ => -30.0,
    };
    let width = arcs.width();
    for step in 0..arcs.all().len() {
        let middle = width * step as f64 + first;
        let bearing = middle - if middle > 180.0 { 360.0 } else { 0.0 };
        let letters = arcs.at(bearing, attitude).letters();
        let edge = centre.step(bow + middle + width / 2.0, RING * f64::from(RINGS));
        marks.push(Annotation::Line(vec![centre, edge], pen));
        marks.extend([2.5, 5.5].map(|rings| caption(middle, RING * rings, letters.to_owned())));
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::fixtures::motion;

    #[test]
    fn each_arc_is_lettered_where_the_rules_put_it() {
        let ship = motion(10.0, 20.0, 5, 0.0);
        for (arcs, rolled) in [
            (ArcSet::Four, false),
            (ArcSet::Six, false),
            (ArcSet::Six, true),
        ] {
            let mut lettered = 0;
            for mark in marks(
                &ship,
                Attitude {
                    rolled,
                    beta: false,
                },
                arcs,
                [0; 3],
            ) {
                let Annotation::Caption(place, text, _) = mark else {
                    continue;
                };
                if let Ok(range) = text.parse::<f64>() {
                    assert!((ship.position.distance(place) - range).abs() < 1e-9);
                } else {
                    let bearing = ship.bearing(place) * if rolled { -1.0 } else { 1.0 };
                    assert_eq!(text, arcs.at(bearing, Attitude::default()).letters());
                    lettered += 1;
                }
            }
            assert_eq!(lettered, 2 * arcs.all().len());
        }
    }
}
