//! scenario.toml: a battle that is ready to play.

use super::table;
use crate::formats::{Problems, Source};
use crate::model::Side;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    pub blurb: String,
    /// Fixes the dice of the demo. Other games ignore it.
    pub seed: Option<u32>,
    /// Keys and values for game.toml.
    pub options: Vec<(String, String)>,
    pub sides: Vec<Force>,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub side: Side,
    /// A file in the scenario's folder.
    pub fleet: String,
    /// The side is meant to be left to the autopilot.
    pub autopilot: bool,
}

impl Scenario {
    pub fn read(source: &Source) -> Result<Self, Problems> {
        table::read(source, true, |table| Self {
            title: table.required("title").text,
            blurb: table.required("blurb").text,
            seed: table.number("seed", 0, u32::MAX),
            options: table.tables("options", |options| options.pairs()).concat(),
            sides: table.tables("side", |side| Force {
                side: Side::new(&side.required("name").text),
                fleet: side.required("fleet").text,
                autopilot: side.flag("autopilot").unwrap_or(false),
            }),
        })
    }
}
