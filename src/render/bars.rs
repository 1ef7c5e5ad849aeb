//! A chart of shares, as rows of bars under headings.

use super::Picture;
use super::scene::Shapes;
use super::space::Rect;
use super::style::{Paint, Palette};
use crate::model::Rgb;
use pixels::Face;

const WIDTH: i32 = 900;
const MARGIN: i32 = 20;
const ROW: i32 = 24;
/// The bars run from the first of these to the second.
const TRACK: (i32, i32) = (300, 650);
/// Further rows of one section would make a picture that few programs can open.
const MOST_ROWS: usize = 100;

pub struct Bar {
    pub label: String,
    pub colour: Rgb,
    /// From 0 to 1.
    pub share: f64,
    pub interval: Option<(f64, f64)>,
    pub note: String,
}

/// A PNG of each section's heading and bars.
pub fn bar_chart(title: &str, sections: &[(&str, Vec<Bar>)]) -> Vec<u8> {
    let palette = Palette::default();
    let (large, heading, text) = (Face::bold(15.0), Face::bold(12.0), Face::regular(11.0));
    let mut shapes = Shapes::default();
    let title = large.shorten(title, WIDTH - 2 * MARGIN);
    shapes.text(MARGIN, MARGIN, &title, large, palette.title);
    let mut top = MARGIN + ROW;
    let along = |share: f64| TRACK.0 + (share * f64::from(TRACK.1 - TRACK.0)).round() as i32;
    for (name, bars) in sections.iter().filter(|section| !section.1.is_empty()) {
        top += ROW / 2;
        shapes.text(MARGIN, top, name, heading, palette.title);
        for (share, mark) in [(0.0, "0"), (0.5, "50%"), (1.0, "100%")] {
            let left = along(share) - text.width(mark) / 2;
            shapes.text(left, top + 2, mark, text, palette.axes_text);
        }
        top += ROW;
        for bar in bars.iter().take(MOST_ROWS) {
            // A long label gets a line of its own, above its bar.
            let label = text.shorten(&bar.label, WIDTH - 2 * MARGIN);
            shapes.text(MARGIN, top, &label, text, palette.label);
            if text.width(&bar.label) > TRACK.0 - MARGIN - 8 {
                top += ROW;
            }
            let mut block = |left: i32, right: i32, inset: i32, paint: Paint| {
                let area = Rect::new(left, top + inset, right - left, 16 - 2 * inset);
                shapes.block(area, paint);
            };
            block(TRACK.0, TRACK.1, 0, Paint::new(palette.axes, 0.2));
            block(TRACK.0, along(bar.share), 0, bar.colour.into());
            let half = along(0.5);
            block(half, half + 1, -4, Paint::new(palette.axes, 0.7));
            if let Some((low, high)) = bar.interval.map(|(low, high)| (along(low), along(high))) {
                block(low, high, 7, palette.title.into());
                block(low, low + 2, 3, palette.title.into());
                block(high - 2, high, 3, palette.title.into());
            }
            let note = text.shorten(&bar.note, WIDTH - TRACK.1 - 16);
            shapes.text(TRACK.1 + 10, top, &note, text, palette.legend_text);
            top += ROW;
        }
        if bars.len() > MOST_ROWS {
            let more = format!("and {} more", bars.len() - MOST_ROWS);
            shapes.text(MARGIN, top, &more, text, palette.label);
            top += ROW;
        }
    }
    Picture::sheet(WIDTH, top + MARGIN, shapes).png()
}
