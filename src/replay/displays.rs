//! The site's status displays. One that stays the same from turn to turn is drawn once.

use super::{File, part, seen};
use crate::model::UnitId;
use crate::render::StatusDisplay;
use crate::view::{Contact, View};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

pub struct Displays {
    all: Vec<StatusDisplay>,
    /// For each view, each ship's place in `all`.
    pub by_turn: Vec<BTreeMap<UnitId, usize>>,
}

impl Displays {
    pub fn of(views: &[View]) -> Self {
        let (mut places, mut all) = (HashMap::new(), Vec::new());
        let mut of_view = |view: &View| {
            let place = |unit: Contact| {
                let place = places
                    .entry(StatusDisplay::of(view, unit)?)
                    .or_insert_with_key(|display| {
                        all.push(display.clone());
                        all.len() - 1
                    });
                Some((unit.id, *place))
            };
            seen(view).filter_map(place).collect()
        };
        let by_turn = views.iter().map(&mut of_view).collect();
        Self { all, by_turn }
    }

    pub fn described(&self) -> Value {
        let all = self.all.iter().enumerate();
        all.map(|(place, display)| json!({"file": path(place), "words": display.in_words()}))
            .collect()
    }

    pub fn files(&self) -> Vec<File> {
        let all = self.all.par_iter().enumerate();
        all.map(|(place, display)| (path(place), display.png()))
            .collect()
    }
}

fn path(place: usize) -> String {
    part(format!("displays/{place}.png"))
}
