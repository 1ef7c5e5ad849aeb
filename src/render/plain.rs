//! Maps outside a game, at exactly the header's bounds and scale and with ftmap's choices.

use super::chart::{Annotation, Chart, ChartUnit, Entry, Sample};
use super::space::Frame;
use super::style::{Leaders, Palette, Pen};
use super::{Art, Error, Picture, focus, game};
use crate::model::{ArcSet, Attitude, Colours, MapObject, Motion};
use crate::view::View;

/// How a one-off map is to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapOptions {
    pub grid: bool,
    pub legend: bool,
    /// Pure black on white.
    pub print: bool,
    pub tiled: bool,
    /// In place of the header's choice.
    pub trails: Option<bool>,
    /// Trails run forward, as under vector movement.
    pub tracks: bool,
    pub colours: Option<Colours>,
    /// Labels have no leaders unless `colours` asks for them.
    pub no_leaders: bool,
    /// Outline the boxes that layout keeps apart.
    pub outlines: bool,
    /// The ship to draw rings and arcs round, and its set of arcs.
    pub focus: Option<(Motion, ArcSet)>,
}

/// Draws ftmap data. The objects' classes are those of the header that `art` was loaded for.
pub fn draw_objects<'a>(
    art: &'a Art,
    objects: &[MapObject],
    options: &MapOptions,
) -> Result<Picture<'a>, Error> {
    Ok(finish(&object_chart(art, objects, options)?))
}

/// Draws ships from their reports, with hull bars, squadrons and any sides.
pub fn draw_reports<'a>(
    art: &'a Art,
    view: &View,
    options: &MapOptions,
) -> Result<Picture<'a>, Error> {
    let mut chart = blank_chart(art, options)?;
    let trails = options.trails.unwrap_or(art.header().trails);
    game::chart_reports(&mut chart, art, view, trails);
    if options.legend {
        chart.legend.splice(0..0, game::side_entries(view));
    }
    Ok(finish(&chart))
}

pub(super) fn object_chart<'a>(
    art: &'a Art,
    objects: &[MapObject],
    options: &MapOptions,
) -> Result<Chart<'a>, Error> {
    let mut chart = blank_chart(art, options)?;
    let pen = Pen::new(chart.palette.course, 1.2).dashed(3.0, 3.0);
    let icons: Vec<_> = (0..art.header().classes.len())
        .map(|class| art.class_icon(class))
        .collect();
    let trails = options.trails.unwrap_or(art.header().trails);
    for object in objects {
        let motion = &object.motion;
        if trails && motion.velocity > 0.0 {
            chart.below.push(if options.tracks {
                let (from, to) = (motion.position, motion.drift());
                Annotation::Arrow { from, to, pen }
            } else {
                Annotation::Line(motion.trail(object.turn), pen)
            });
        }
        let icon = icons[object.class].tinted(chart.palette.sprites);
        chart.units.push(ChartUnit::new(&object.name, motion, icon));
    }
    Ok(chart)
}

fn blank_chart<'a>(art: &'a Art, options: &MapOptions) -> Result<Chart<'a>, Error> {
    let header = art.header();
    let mut chart = Chart::new(Frame::of(header)?, palette(options));
    chart.title.clone_from(&header.title);
    chart.backdrop = art.backdrop().filter(|_| !options.print);
    (chart.grid, chart.tiled, chart.outlines) = (options.grid, options.tiled, options.outlines);
    for (index, class) in header.classes.iter().enumerate() {
        if options.legend && class.in_legend {
            let sample = Sample::Icon(art.class_icon(index).tinted(chart.palette.sprites));
            chart.legend.push(Entry::new(sample, &class.name));
        }
    }
    if let Some((ship, arcs)) = &options.focus {
        chart.below = focus::marks(ship, Attitude::default(), *arcs, chart.palette.legend_text);
    }
    Ok(chart)
}

fn palette(options: &MapOptions) -> Palette {
    let palette = match &options.colours {
        Some(colours) => Palette::with(colours),
        None if options.no_leaders => Palette {
            leaders: Leaders::Never,
            ..Palette::default()
        },
        None => Palette::default(),
    };
    if options.print {
        palette.printed()
    } else {
        palette
    }
}

fn finish<'a>(chart: &Chart<'a>) -> Picture<'a> {
    const NAMED: usize = 20;
    let mut picture = Picture::of(chart);
    let is_outside = |unit: &&ChartUnit| !chart.frame.bounds.contains(unit.place);
    let mut outside = chart.units.iter().filter(is_outside);
    for ChartUnit { name, place, .. } in outside.by_ref().take(NAMED) {
        let name = match name.as_str() {
            "" => "an unnamed object",
            name => name,
        };
        picture.warn(format!(
            "{name}, at {place}, is outside the map; an arrow points to it"
        ));
    }
    if let more @ 1.. = outside.count() {
        picture.warn(format!("and {more} more outside the map"));
    }
    picture
}
