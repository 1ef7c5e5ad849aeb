//! Drawing status displays. Lengths are in pixels, two to each of a phone's.

use super::{State, StatusDisplay, Symbol, SystemGroup, Track};
use crate::model::Rgb;
use crate::render::Picture;
use crate::render::scene::{Scene, Shape};
use crate::render::space::{Rect, Spot, toward};
use crate::render::style::{Palette, Pen, mix};
use pixels::Face;

const WIDTH: i32 = 748;
const MARGIN: i32 = 12;
const PAPER: Rgb = [14, 20, 36];
const INK: Rgb = [228, 233, 245];
const DIM: Rgb = [135, 147, 178];
const HARM: Rgb = [255, 92, 108];

const TITLE: Face = Face {
    size: 18,
    bold: true,
};
const TEXT: Face = Face {
    size: 15,
    bold: false,
};
const DIGIT: Face = Face {
    size: 12,
    bold: true,
};
/// From one box to the next.
const BOX: i32 = 20;
const SYMBOL: i32 = 36;
/// A longer track is given in figures alone.
const MOST_BOXES: u64 = 600;
const MOST_SYMBOLS: usize = 64;
const MOST_GROUPS: usize = 60;

pub(super) fn png(displays: &[StatusDisplay]) -> Vec<u8> {
    let mut sheet = Sheet {
        shapes: Vec::new(),
        top: 0,
    };
    let mut inks = vec![INK, DIM, HARM];
    for display in displays {
        sheet.display(display);
        inks.extend(
            Some(display.colour).filter(|colour| !inks.contains(colour) && inks.len() < 80),
        );
    }
    // Three shades of each ink keep the lettering smooth and the file small.
    let shades = inks
        .iter()
        .flat_map(|&ink| [0.3, 0.65, 1.0].map(|share| mix(PAPER, ink, share)));
    let scene = Scene {
        area: Rect::new(0, 0, WIDTH, sheet.top.max(1)),
        palette: Palette {
            background: PAPER,
            ..Palette::default()
        },
        shapes: sheet.shapes,
        ..Scene::default()
    };
    Picture::of_scene(scene).png_in([PAPER].into_iter().chain(shades).collect())
}

struct Sheet {
    shapes: Vec<Shape<'static>>,
    /// Where the next line starts.
    top: i32,
}

impl Sheet {
    fn display(&mut self, display: &StatusDisplay) {
        self.block(Rect::new(0, self.top, WIDTH, 2), display.colour);
        self.top += 8;
        let figures = [
            display.hull.in_words("hull"),
            display.armour.in_words("armour"),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let name = TITLE.shorten(&display.name, WIDTH * 2 / 5);
        let left = MARGIN + TITLE.width(&name) + 14;
        let (figures_left, baseline) = (
            WIDTH - MARGIN - TEXT.width(&figures),
            self.top + TITLE.ascent() - TEXT.ascent(),
        );
        let about = TEXT.shorten(&display.about, figures_left - 14 - left);
        self.shapes
            .push(Shape::text(figures_left, baseline, figures, TEXT, INK));
        self.shapes
            .push(Shape::text(MARGIN, self.top, name, TITLE, display.colour));
        self.shapes
            .push(Shape::text(left, baseline, about, TEXT, DIM));
        self.top += TITLE.height() + 4;

        // The boxes keep to the left, and the systems flow round them.
        let first_line = self.top;
        let armour = self.track(&display.armour, display.colour, true);
        let hull = self.track(&display.hull, display.colour, false);
        let boxes = Rect {
            left: 0,
            top: first_line,
            right: armour.max(hull),
            bottom: self.top,
        };
        self.top = first_line;
        self.systems(display, boxes);
        self.top = self.top.max(boxes.bottom) + 6;
    }

    /// Gives the right edge of its longest row.
    fn track(&mut self, track: &Track, colour: Rgb, is_round: bool) -> i32 {
        let (mut right, mut old) = (0, track.lost().saturating_sub(track.fresh.into()));
        let in_a_line = ((WIDTH - 2 * MARGIN) / BOX) as u32;
        for &(boxes, lost) in track
            .rows
            .iter()
            .filter(|row| row.0 > 0 && track.max() <= MOST_BOXES)
        {
            for number in 0..boxes {
                let (column, line) = ((number % in_a_line) as i32, (number / in_a_line) as i32);
                let area = Rect::new(
                    MARGIN + column * BOX,
                    self.top + line * BOX,
                    BOX - 3,
                    BOX - 3,
                );
                right = right.max(area.right);
                if number < lost {
                    self.cross(
                        area.centre(),
                        6.0,
                        if old > 0 { mix(PAPER, DIM, 0.65) } else { HARM },
                    );
                    old = old.saturating_sub(1);
                } else if is_round {
                    self.shapes.push(Shape::Disc {
                        centre: area.centre(),
                        radius: 8.5,
                        blur: 1.0,
                        paint: INK.into(),
                    });
                } else {
                    self.block(area, colour);
                }
            }
            self.top += BOX * boxes.div_ceil(in_a_line) as i32;
        }
        right
    }

    fn systems(&mut self, display: &StatusDisplay, boxes: Rect) {
        let start = |top: i32| {
            if top < boxes.bottom {
                boxes.right + MARGIN + 6
            } else {
                MARGIN
            }
        };
        let more = display.groups.len().saturating_sub(MOST_GROUPS);
        let more = (more > 0).then(|| SystemGroup {
            name: format!("and {more} more kinds"),
            symbols: Vec::new(),
        });
        let mut left = start(self.top);
        for group in display.groups.iter().take(MOST_GROUPS).chain(&more) {
            let name = TEXT.shorten(&group.name, 260);
            let is_lost = group
                .symbols
                .iter()
                .all(|symbol| symbol.state == State::Lost);
            let kept_together = group.symbols.iter().take(3).map(width).sum::<i32>();
            while left > MARGIN && left + TEXT.width(&name) + 6 + kept_together > WIDTH - MARGIN {
                self.top += SYMBOL;
                left = start(self.top);
            }
            left += self.words(left, name, if is_lost { DIM } else { INK }) + 6;
            let shown = group.symbols.iter().take(MOST_SYMBOLS);
            for (symbol, number) in shown.zip(1..) {
                while left + width(symbol) > WIDTH - MARGIN {
                    self.top += SYMBOL;
                    left = start(self.top);
                }
                self.symbol(
                    left,
                    symbol,
                    (group.symbols.len() > 1).then_some(number),
                    display.colour,
                );
                left += width(symbol);
            }
            left += 14;
        }
        self.top += if display.groups.is_empty() { 0 } else { SYMBOL };
    }

    /// A ring with a segment for each arc, or a square for a system without arcs.
    fn symbol(&mut self, left: i32, symbol: &Symbol, number: Option<u32>, colour: Rgb) {
        let side = side(symbol);
        let area = Rect::new(left, self.top + (SYMBOL - side) / 2 - 2, side, side).grown(-1);
        let (centre, is_ready) = (
            area.centre(),
            matches!(symbol.state, State::Working | State::Halved),
        );
        let ink = if is_ready {
            colour
        } else {
            mix(PAPER, DIM, 0.65)
        };
        let step = 360.0 / symbol.arcs.len() as f64;
        for (&bears, arc) in symbol.arcs.iter().zip(0..) {
            let rim = |radius: f64| {
                (0..=4).map(move |part| {
                    centre
                        + toward(
                            step * f64::from(arc) + (step - 9.0) * (f64::from(part) / 4.0 - 0.5),
                        ) * radius
                })
            };
            let corners = rim(16.5)
                .chain(rim(if bears { 10.0 } else { 15.0 }).rev())
                .collect();
            let paint = if bears { ink } else { mix(PAPER, DIM, 0.65) }.into();
            self.shapes.push(Shape::Polygon { corners, paint });
        }
        if symbol.arcs.is_empty() {
            self.block(area, ink);
            self.block(
                area.grown(if number.is_some() || !is_ready {
                    -2
                } else {
                    -area.width()
                }),
                PAPER,
            );
        }
        if let Some(text) = number.map(|number| number.to_string()) {
            let (left, top) = (
                centre.x as i32 + 1 - DIGIT.width(&text) / 2,
                centre.y as i32 + 1 + DIGIT.size / 2 - DIGIT.ascent(),
            );
            self.shapes.push(Shape::text(
                left,
                top,
                text,
                DIGIT,
                if is_ready { INK } else { DIM },
            ));
        }
        let reach = f64::from(side) * 0.4;
        match symbol.state {
            State::Working => {}
            State::Lost => self.cross(centre, reach, HARM),
            State::Halved => self.stroke(centre, Spot::new(reach, -reach), HARM),
            State::Spent => self.stroke(centre, Spot::new(reach, -reach), DIM),
        }
        if let Some(stock) = symbol.stock {
            self.words(left + side + 2, stock_text(stock), DIM);
        }
    }

    /// Gives their width.
    fn words(&mut self, left: i32, text: String, ink: Rgb) -> i32 {
        let width = TEXT.width(&text);
        self.shapes
            .push(Shape::text(left, self.top + 5, text, TEXT, ink));
        width
    }

    fn block(&mut self, area: Rect, colour: Rgb) {
        self.shapes.push(Shape::Block {
            area,
            paint: colour.into(),
        });
    }

    fn cross(&mut self, centre: Spot, reach: f64, colour: Rgb) {
        self.stroke(centre, Spot::new(reach, reach), colour);
        self.stroke(centre, Spot::new(reach, -reach), colour);
    }

    fn stroke(&mut self, centre: Spot, half: Spot, colour: Rgb) {
        self.shapes.push(Shape::line(
            centre - half,
            centre + half,
            Pen::new(colour, 2.5),
        ));
    }
}

fn side(symbol: &Symbol) -> i32 {
    if symbol.arcs.is_empty() { 24 } else { SYMBOL }
}

fn width(symbol: &Symbol) -> i32 {
    side(symbol)
        + 1
        + symbol
            .stock
            .map_or(0, |stock| TEXT.width(&stock_text(stock)) + 6)
}

fn stock_text(stock: u32) -> String {
    format!("×{stock}")
}
