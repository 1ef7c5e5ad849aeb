//! Writing a map file that ftmap itself can draw.

use super::Headings;
use super::cursor::after_prefix;
use crate::model::words::single_spaced;
use crate::model::{Course, MapFile, MapObject, Point};

/// The text of `map`. Objects' places and speeds are written to a millionth of an MU.
pub fn write(map: &MapFile, headings: Headings) -> String {
    let header = &map.header;
    let (min, max) = (header.bounds.min, header.bounds.max);
    let mut lines = vec![
        name(&header.title),
        header.background.as_deref().unwrap_or("-").to_owned(),
        u8::from(header.trails).to_string(),
    ];
    lines.extend([min.x, min.y, max.x, max.y, header.scale].map(|value| value.to_string()));
    for class in &header.classes {
        lines.extend([name(&class.name), class.sprite.clone()]);
        lines.extend([
            class.scale.to_string(),
            u8::from(class.in_legend).to_string(),
        ]);
    }
    lines.push("*".into());
    for object in &map.objects {
        lines.extend([name(&object.name), name(&header.classes[object.class].name)]);
        lines.extend(numbers(object, headings).map(|value| rounded(value).to_string()));
    }
    lines.push("*\n".into());
    lines.join("\n")
}

fn numbers(object: &MapObject, headings: Headings) -> [f64; 6] {
    let motion = object.motion;
    let heading = match headings {
        Headings::Clock => Course::nearest(motion.heading).point().into(),
        Headings::Degrees => motion.heading.rem_euclid(360.0),
    };
    let (Point { x, y }, facing) = (motion.position, motion.facing.point().into());
    [x, y, heading, facing, motion.velocity, object.turn.into()]
}

fn rounded(value: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (value * 1e6).round() / 1e6 + 0.0
}

/// A name on one line, in quotes if it would otherwise be taken for part of the format.
fn name(text: &str) -> String {
    let text = single_spaced(text);
    if text == "*" || after_prefix(&text).is_some() {
        format!("\"{text}\"")
    } else {
        text
    }
}
