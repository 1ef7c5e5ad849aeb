//! `ftpbem map`, and all that it shares with the `ftmap` program.

mod input;
mod output;

pub use output::{Format, write};

use super::console::{self, say};
use crate::formats::{Diagnostic, Diagnostics, Strictness};
use crate::model::Course;
use crate::model::words::count;
use crate::render::{self, Art, MapOptions, Picture};
use crate::rulebook::{Edition, Movement, Options, editions};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use input::{Input, Subject};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// ftmap data, or a header and ship reports; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The picture to write, ending in .png or .gif; `-` is a PNG on standard output
    #[arg(
        short,
        long,
        visible_short_alias = 'f',
        short_alias = 'F',
        value_name = "OUT",
        default_value = "map.png",
        value_parser = PathBufValueParser::new().try_map(picture_name),
    )]
    output: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

/// ftmap's flags, and ours.
#[derive(clap::Args)]
pub struct Flags {
    /// A folder of sprites and backgrounds, searched before the data's own folder
    #[arg(short, short_alias = 'I', long, value_name = "DIR")]
    images: Vec<PathBuf>,
    /// Draw a grid every 10 units
    #[arg(short, short_alias = 'G', long)]
    grid: bool,
    /// Draw a legend of the classes flagged 1
    #[arg(short, short_alias = 'L', long)]
    legend: bool,
    /// Pure black on white, for printing
    #[arg(short, short_alias = 'B', long)]
    black_on_white: bool,
    /// Tile the background instead of scaling it
    #[arg(short = 'w', short_alias = 'W', long)]
    tile: bool,
    /// Vector movement: headings are degrees, and trails run forward
    #[arg(short, short_alias = 'T', long)]
    tracks: bool,
    /// A colour file
    #[arg(
        short = 'r',
        short_alias = 'R',
        long,
        alias = "colors",
        value_name = "FILE"
    )]
    colours: Option<PathBuf>,
    /// Smooth the sprites, which is always done
    #[arg(short = 'a', short_alias = 'A')]
    _smooth: bool,
    /// Say what was read
    #[arg(short, short_alias = 'V', long)]
    verbose: bool,
    /// Outline the boxes of labels, panels and sprites
    #[arg(short = 'd', short_alias = 'D', long)]
    outlines: bool,
    /// Draw trails, whatever the header says
    #[arg(long, overrides_with = "no_trails")]
    trails: bool,
    /// Draw no trails, whatever the header says
    #[arg(long)]
    no_trails: bool,
    /// The clock point that the bows point at in your sprites
    #[arg(long, value_name = "POINT", default_value = "12", value_parser = clock_point)]
    sprites_point: Course,
    /// Draw range rings and firing arcs round a ship
    #[arg(long, value_name = "SHIP")]
    focus: Option<String>,
    /// The rules that give the firing arcs and that reports are read under
    #[arg(
        long,
        default_value = editions::USUAL.name,
        ignore_case = true,
        value_parser = edition(),
    )]
    rules: &'static Edition,
}

fn picture_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_known = Format::of(&path).is_some() || path == Path::new("-");
    is_known
        .then_some(path)
        .ok_or("expected a name that ends in .png or .gif")
}

pub fn clock_point(text: &str) -> Result<Course, &'static str> {
    text.parse()
        .ok()
        .and_then(Course::new)
        .ok_or("expected a clock point from 1 to 12")
}

/// Reads the value of `--rules`.
pub fn edition() -> impl TypedValueParser<Value = &'static Edition> {
    let names = PossibleValuesParser::new(editions::EVERY.map(|edition| edition.name));
    names.map(|name| editions::named(&name).unwrap_or(editions::USUAL))
}

/// The movement that `--tracks` stands for.
pub fn movement(tracks: bool) -> Movement {
    match tracks {
        true => Movement::Vector,
        false => Movement::Cinematic,
    }
}

/// The options that files are read under when there is no game to give them.
pub fn options(edition: &'static Edition, tracks: bool) -> Options {
    Options {
        edition,
        movement: movement(tracks),
        ..Options::default()
    }
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let job = Job {
        files: &args.files,
        output: &args.output,
        flags: &args.flags,
        as_ftmap: false,
    };
    job.run()
}

/// One map to draw.
pub struct Job<'a> {
    pub files: &'a [PathBuf],
    pub output: &'a Path,
    pub flags: &'a Flags,
    /// Like ftmap, draw odd data too, draw no leaders unless a colour file asks, write a GIF unless
    /// the name asks for a PNG, and say nothing unless verbose.
    pub as_ftmap: bool,
}

impl Job<'_> {
    pub fn run(&self) -> Result<(), Diagnostics> {
        let (strictness, usual_format) = match self.as_ftmap {
            true => (Strictness::AsFtmap, Format::Gif),
            false => (Strictness::Strict, Format::Png),
        };
        let mut input = Input::read(self.files, self.flags, strictness)?;
        console::warn(&std::mem::take(&mut input.warnings));
        let name = &input.name;
        let refused = |error: render::Error| {
            let faults = error.0.iter().map(ToString::to_string);
            Diagnostics(faults.map(|fault| Diagnostic::error(name, fault)).collect())
        };
        let art =
            Art::load(&input.header, &input.folders, self.flags.sprites_point).map_err(refused)?;
        if self.flags.verbose {
            describe(&input, &art);
        }
        let map_options = self.map_options(&input)?;
        let picture = match &input.subject {
            Subject::Objects(objects) => render::draw_objects(&art, objects, &map_options),
            Subject::Reports(view) => render::draw_reports(&art, view, &map_options),
        };
        let picture = picture.map_err(refused)?;
        let warnings = art.warnings().iter().chain(picture.warnings());
        let warnings = warnings.map(|warning| Diagnostic::warning(name, warning));
        console::warn(&warnings.collect::<Vec<_>>());
        let bytes = match Format::of(self.output).unwrap_or(usual_format) {
            Format::Png => picture.png(),
            Format::Gif => picture.gif().map_err(refused)?,
        };
        output::write(self.output, &bytes)?;
        output::write_key(self.output, picture.key())?;
        self.report(&input, &picture);
        Ok(())
    }

    fn map_options(&self, input: &Input) -> Result<MapOptions, Diagnostics> {
        let flags = self.flags;
        let focus = flags.focus.as_deref().map(|name| input.find(name));
        Ok(MapOptions {
            grid: flags.grid,
            legend: flags.legend,
            print: flags.black_on_white,
            tiled: flags.tile,
            trails: (flags.trails || flags.no_trails).then_some(flags.trails),
            tracks: flags.tracks,
            colours: input.colours,
            no_leaders: self.as_ftmap,
            outlines: flags.outlines,
            focus: focus.transpose()?.map(|ship| (ship, flags.rules.arcs)),
        })
    }

    fn report(&self, input: &Input, picture: &Picture<'_>) {
        if output::is_stream(self.output) || (self.as_ftmap && !self.flags.verbose) {
            return;
        }
        let (width, height) = picture.size();
        let (file, objects) = (self.output.display(), count(input.units().len(), "object"));
        // The map is written, so a reader who has gone away is no failure.
        say!("Wrote {file}: {width} by {height} pixels, {objects}.");
    }
}

fn describe(input: &Input, art: &Art) {
    let header = &input.header;
    let (min, max, scale) = (header.bounds.min, header.bounds.max, header.scale);
    let (title, classes) = (&header.title, header.classes.len());
    let noun = if classes == 1 { "class" } else { "classes" };
    let heading =
        format!("{title}: from {min} to {max} at {scale} pixels a unit, {classes} {noun}");
    let mut lines = vec![heading];
    for (_, path) in art.files() {
        lines.push(format!("read {}", path.display()));
    }
    for (name, motion) in input.units() {
        let (place, facing, speed) = (motion.position, motion.facing, motion.velocity);
        lines.push(format!("{name} at {place}, facing {facing}, speed {speed}"));
    }
    eprintln!("{}", lines.join("\n"));
}
