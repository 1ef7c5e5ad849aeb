//! `show`: a turn as the GM or one side knows it.

use super::console::{self, say};
use super::{Result, map};
use crate::host::Archive;
use crate::store::Stage;
use crate::{render, report};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem show narrows
  ftpbem show narrows --turn 2 --side blue --json
  ftpbem show narrows --focus Heron -o heron.png")]
pub struct Args {
    /// The game's folder
    game: PathBuf,
    /// After this turn: 0 is the start, and 3-move the move half of turn 3 [default: the latest]
    #[arg(long, value_name = "N")]
    turn: Option<Stage>,
    /// Only what this side knows; `public` is what every side knows [default: everything]
    #[arg(long)]
    side: Option<String>,
    /// Print JSON, not ship reports
    #[arg(long, conflicts_with_all = ["output", "focus"])]
    json: bool,
    /// Draw the map as a PNG, and print nothing else; `-` is standard output
    #[arg(short, long, value_name = "FILE", value_parser = png_name)]
    output: Option<PathBuf>,
    /// Draw the map with range rings and firing arcs round a ship [default file: map.png]
    #[arg(long, value_name = "SHIP")]
    focus: Option<String>,
}

fn png_name(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_png = text == "-" || text.to_lowercase().ends_with(".png");
    is_png
        .then(|| text.into())
        .ok_or("expected a name that ends in .png")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let archive = Archive::open(&self.game)?;
        let view = archive.view(self.turn, self.side.as_deref())?;
        if self.output.is_none() && self.focus.is_none() {
            // A pager may hold the output for hours, and must not hold the game's lock too.
            drop(archive);
            return match self.json {
                true => console::print_json(&report::json(&view)),
                false => console::print(&report::full_report(&view)),
            };
        }
        let art = archive.art(&archive.settings()?)?;
        let unit = self
            .focus
            .map(|name| Archive::unit(&view, &name))
            .transpose()?;
        let focused = unit.and_then(|unit| render::focus(&art, &view, unit));
        let output = self.output.unwrap_or_else(|| "map.png".into());
        map::write(
            &output,
            &focused.unwrap_or_else(|| render::map(&art, &view)),
        )?;
        if output != Path::new("-") {
            say!("Wrote {}.", output.display());
        }
        Ok(())
    }
}
