//! Maps for the renderer's tests.

use super::Art;
use crate::model::{Bounds, Course, MapHeader, MapObject, Motion, Point, SpriteClass};

pub const CLASSES: [&str; 4] = ["Carrier", "Cruiser", "Frigate", "Fighters"];

/// A table of `width` by `height` MU at 10 pixels each, with four built-in classes.
pub fn header(width: f64, height: f64) -> MapHeader {
    let class = |name: &str| SpriteClass {
        name: name.into(),
        sprite: format!("{name}.gif"),
        scale: 1.0,
        in_legend: true,
    };
    MapHeader {
        title: "Lantern Reach".into(),
        background: None,
        trails: true,
        bounds: Bounds {
            min: Point::default(),
            max: Point::new(width, height),
        },
        scale: 10.0,
        classes: CLASSES.map(class).into(),
    }
}

pub fn art(header: &MapHeader) -> Art {
    Art::load(header, &[], Course::NORTH).unwrap()
}

pub fn motion(x: f64, y: f64, course: i32, velocity: f64) -> Motion {
    Motion::along(Point::new(x, y), Course::NORTH.turned(course), velocity)
}

pub fn object(name: &str, x: f64, y: f64) -> MapObject {
    MapObject {
        name: name.into(),
        class: 1,
        motion: motion(x, y, 2, 0.0),
        turn: 0,
    }
}

/// `count` ships at seeded places, 8 MU or more from the edges of a table of 100 by 70.
pub fn crowd(count: usize, seed: u64) -> Vec<MapObject> {
    let mut state = seed;
    let mut below = |limit: u32| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as u32 % limit
    };
    let ship = |number| {
        let (x, y) = (
            f64::from(80 + below(840)) / 10.0,
            f64::from(80 + below(540)) / 10.0,
        );
        MapObject {
            name: format!("Hull {number:03}"),
            class: below(4) as usize,
            motion: motion(x, y, below(12) as i32, below(13).into()),
            turn: below(5) as i32 - 2,
        }
    };
    (0..count).map(ship).collect()
}
