//! A game map's legend. It lists only what is in view, so it gives nothing away.

use super::{chart_builder, fire, icons, side_style};
use crate::model::Side;
use crate::render::Art;
use crate::render::chart::{Entry, Sample};
use crate::rulebook::Movement;
use crate::view::{View, Viewer};
use std::collections::BTreeMap;

/// Past this many, classes that the map file does not ask for would crowd out the map.
const MOST_CLASSES: usize = 10;

pub fn side_name(side: &Side) -> String {
    crate::model::words::capitalised(side.name())
}

pub fn side_entries(view: &View) -> Vec<Entry<'static>> {
    let entry = |side: &Side| {
        let is_own = matches!(view.viewer(), Viewer::Side(own) if own == side);
        let text = side_name(side) + if is_own { " (you)" } else { "" };
        Entry {
            sample: Sample::SideStyle(side_style(view, Some(side))),
            text,
        }
    };
    view.sides().iter().map(entry).collect()
}

pub fn entries<'a>(art: &'a Art, view: &View) -> Vec<Entry<'a>> {
    let mut entries = side_entries(view);
    entries.extend(classes(art, view));
    let mut line = |pen, text: &str| {
        entries.push(Entry {
            sample: Sample::Line(pen),
            text: text.into(),
        })
    };
    match view.viewer() {
        Viewer::Side(side) => line(
            chart_builder::drift_pen(side_style(view, Some(side)).colour),
            "Drift next turn",
        ),
        _ if view.options().movement == Movement::Vector => line(
            chart_builder::drift_pen(side_style(view, None).colour),
            "Drift next turn",
        ),
        _ => {}
    }
    if fire::any(view) {
        line(fire::HIT, "Hit");
        line(fire::MISS, "Miss");
    }
    entries
}

fn classes<'a>(art: &'a Art, view: &View) -> impl Iterator<Item = Entry<'a>> {
    let mut in_view = BTreeMap::new();
    for unit in view
        .contacts()
        .filter(|unit| unit.is_on_table() && unit.terrain().is_none())
    {
        in_view.entry(unit.unit.class.as_str()).or_insert(unit);
    }
    let (mut listed, mut others) = (BTreeMap::new(), Vec::new());
    for (name, unit) in in_view {
        match art.class_for(name) {
            Some(index) if art.header().classes[index].in_legend => {
                listed.insert(
                    index,
                    (
                        art.header().classes[index].name.clone(),
                        art.class_icon(index),
                    ),
                );
            }
            None if !name.is_empty() => {
                others.push((name.to_owned(), icons::icon(art, view, &unit)))
            }
            _ => {}
        }
    }
    if listed.len() + others.len() > MOST_CLASSES {
        others.clear();
    }
    let all = listed.into_values().chain(others);
    all.map(|(text, icon)| Entry {
        sample: Sample::Icon(icon),
        text,
    })
}
