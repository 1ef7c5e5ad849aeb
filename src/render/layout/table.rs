//! The legend and the key: boxed lists, in as many columns as the empty space calls for.

use super::Layout;
use super::panels::Corner;
use super::tag::{LETTERING, marker};
use crate::render::chart::{Entry, Sample};
use crate::render::scene::Shape;
use crate::render::space::{Rect, Spot};
use pixels::Face;

const PADDING: f64 = 7.0;
const LONGEST_TEXT: f64 = 190.0;
/// The most room that a sprite gets in the legend.
const ICON: Spot = Spot { x: 34.0, y: 17.0 };

/// The sizes of one entry's parts, in pixels.
#[derive(Clone, Copy)]
pub struct Cell {
    face: Face,
    sample: i32,
    text: i32,
    height: i32,
}

/// A table that has its place.
pub struct Table {
    area: Rect,
    cell: Cell,
    rows: usize,
    columns: usize,
}

impl Table {
    pub fn capacity(&self) -> usize {
        self.rows * self.columns
    }

    /// How many of `count` entries it shows. If not all, its last line says how many more.
    pub fn shown(&self, count: usize) -> usize {
        if count <= self.capacity() {
            count
        } else {
            self.capacity() - 1
        }
    }
}

impl<'a> Layout<'_, 'a> {
    pub(super) fn legend(&mut self) {
        let (entries, face) = (&self.chart.legend, self.lettering(LETTERING));
        let longest = self.pixels(LONGEST_TEXT);
        let widths = entries
            .iter()
            .map(|entry| face.width(&face.shorten(&entry.text, longest)));
        let Some(text) = widths.max() else { return };
        let has_icons = entries
            .iter()
            .any(|entry| matches!(entry.sample, Sample::Icon(_)));
        let (sample, height) = if has_icons {
            (ICON.x, ICON.y + 1.0)
        } else {
            (22.0, 16.0)
        };
        let cell = Cell {
            face,
            sample: self.pixels(sample),
            text,
            height: self.pixels(height),
        };
        let count = entries.len();
        let table = self.empty_table(cell, count, Corner::TopRight);
        let table = table.or_else(|| self.covering_table(cell, count));
        let shown = table.as_ref().map_or(0, |table| table.shown(count));
        if shown < count {
            self.warnings.push(format!(
                "the picture has room for {shown} of the legend's {count} lines"
            ));
        }
        if let Some(table) = table {
            self.occupancy.write(table.area.grown(2));
            self.draw_table(&table, entries, count);
        }
    }

    /// For a legend that has no empty place: a table of up to half the picture's width.
    fn covering_table(&self, cell: Cell, count: usize) -> Option<Table> {
        let rows = self.most_rows(cell).min(count);
        let columns = (self.panel_space().width() / 2 / self.column_width(cell)).max(1) as usize;
        let columns = columns.min(count.div_ceil(rows));
        let (width, height) = self.table_size(cell, rows, columns);
        let area = self.any_place(width, height, Corner::TopRight)?;
        Some(Table {
            area,
            cell,
            rows,
            columns,
        })
    }

    /// Sets aside the largest empty space there is for a key of up to `count` names.
    pub(super) fn reserve_key(&mut self, count: usize, widest: i32) -> Option<Table> {
        let face = self.face;
        let text = widest
            .min(self.pixels(LONGEST_TEXT))
            .max(face.width("and 9999 more"));
        let cell = Cell {
            face,
            sample: face.width(&(count * 2).to_string()),
            text,
            height: face.height(),
        };
        let space = self.panel_space();
        let most = self.most_rows(cell) * (space.width() / self.column_width(cell)).max(1) as usize;
        let fewer = |&count: &usize| (count > 2).then_some(count * 2 / 3);
        let mut counts = std::iter::successors(Some(count.min(most)), fewer);
        let table = counts.find_map(|count| self.empty_table(cell, count, Corner::BottomRight))?;
        self.occupancy.write(table.area.grown(2));
        Some(table)
    }

    /// The tallest table of `count` entries that has an empty place.
    fn empty_table(&self, cell: Cell, count: usize, corner: Corner) -> Option<Table> {
        let tallest = self.most_rows(cell).min(count);
        let mut heights =
            std::iter::successors(Some(tallest), |&rows| (rows > 1).then(|| rows.div_ceil(2)));
        heights.find_map(|rows| {
            let columns = count.div_ceil(rows);
            let rows = count.div_ceil(columns);
            let (width, height) = self.table_size(cell, rows, columns);
            Some(Table {
                area: self.empty_place(width, height, corner)?,
                cell,
                rows,
                columns,
            })
        })
    }

    fn most_rows(&self, cell: Cell) -> usize {
        ((self.panel_space().height() - 2 * self.pixels(PADDING)) / cell.height).max(1) as usize
    }

    fn column_width(&self, cell: Cell) -> i32 {
        cell.sample + cell.text + 2 * self.pixels(PADDING)
    }

    fn table_size(&self, cell: Cell, rows: usize, columns: usize) -> (i32, i32) {
        let padding = self.pixels(PADDING);
        (
            columns as i32 * self.column_width(cell) + padding,
            rows as i32 * cell.height + padding + 2,
        )
    }

    /// Draws as many of `entries` as fit, of `count` in all, in a box no larger than they need.
    pub(super) fn draw_table(&mut self, table: &Table, entries: &[Entry<'a>], count: usize) {
        let Table { cell, rows, .. } = *table;
        let shown = entries.len().min(table.shown(count));
        let more = (shown < count)
            .then(|| Entry::new(Sample::None, format!("and {} more", count - shown)));
        let lines = shown + usize::from(more.is_some());
        let (width, height) = self.table_size(cell, rows.min(lines), lines.div_ceil(rows));
        let Rect { right, bottom, .. } = table.area;
        let area = Rect::new(right - width, bottom - height, width, height);
        self.panels.push(area);
        let (palette, padding) = (self.chart.palette, self.pixels(PADDING));
        self.shapes
            .plate(area, palette.background, palette.legend.into());
        for (index, entry) in entries[..shown].iter().chain(&more).enumerate() {
            let left = area.left + padding + (index / rows) as i32 * self.column_width(cell);
            let top = area.top + padding / 2 + 1 + (index % rows) as i32 * cell.height;
            self.draw_entry(entry, Rect::new(left, top, cell.sample, cell.height), cell);
        }
    }

    fn draw_entry(&mut self, entry: &Entry<'a>, sample: Rect, cell: Cell) {
        let (face, magnify, palette) = (cell.face, self.chart.magnify, self.chart.palette);
        let centre = sample.centre();
        let top = sample.top + (sample.height() - face.height()) / 2;
        match entry.sample {
            Sample::Icon(icon) => {
                // A long ship lies on its side, and a wide one stands up.
                let upright = icon.footprint(centre, 0.0).extent();
                let is_long = upright.y > 1.2 * upright.x;
                let facing = if is_long { 90.0 } else { 0.0 };
                let size = icon.footprint(centre, facing).extent() * 2.0;
                let fit = (ICON.x * magnify / size.x).min(ICON.y * magnify / size.y);
                let icon = icon.scaled(fit.min(1.0));
                self.shapes.push(Shape::Sprite(centre, facing, icon));
            }
            Sample::SideStyle(style) => marker(style, centre, 4.8 * magnify, &mut self.shapes),
            Sample::Line(pen) => {
                let (centre, half) = (centre.rounded(), Spot::new(10.0 * magnify, 0));
                self.shapes
                    .line(centre - half, centre + half, pen.scaled(magnify));
            }
            Sample::Number(number) => {
                let text = number.to_string();
                let left = sample.right - face.width(&text);
                self.shapes.text(left, top, &text, face, palette.label);
            }
            Sample::None => {}
        }
        let left = sample.right + self.pixels(PADDING);
        let text = face.shorten(&entry.text, cell.text);
        self.shapes
            .text(left, top, &text, face, palette.legend_text);
    }
}
