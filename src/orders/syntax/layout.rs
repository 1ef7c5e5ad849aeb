//! Labels, and the titles of sections and columns, which say what the words under them are.

use super::cursor::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Ship,
    Orders,
    Fire,
    Speed,
    Acceleration,
    Course,
}

#[rustfmt::skip]
pub const LABELS: &[(&str, Label)] = &[
    ("ship name|ships|ship|units|unit|name|group", Label::Ship),
    ("fire orders|fire order|firing orders|primary target|fire at|fire|firing|targets|target|weapons|\
      guns|gunnery|shooting|tgt", Label::Fire),
    ("movement orders|movement order|movement plot|move orders|other orders|special orders|\
      standing orders|my orders|our orders|movement|moves|move|orders|order|plot|helm|manoeuvre|\
      maneuver|turn|other|special|actions|action|mission|fighters|squadrons", Label::Orders),
    ("new speed|end speed|speed|velocity", Label::Speed),
    ("acceleration|accel", Label::Acceleration),
    ("new course|course|heading|facing", Label::Course),
];

/// What the lines above have settled.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub section: Option<Label>,
    pub columns: Vec<Label>,
    /// A comma or a semicolon, if that separates the table's cells.
    separator: Option<&'static str>,
    pub has_heading: bool,
}

impl Layout {
    /// Takes the first row of a table, such as `Ship | Move | Target`.
    pub fn take_titles(&mut self, it: &mut Cursor) -> Option<()> {
        let mut columns = Vec::new();
        it.at += usize::from(it.is_at_bar());
        while !it.is_done() {
            columns.push(it.choose(LABELS)?);
            it.at += usize::from(it.is_at_bar() || it.sees(",|;"));
        }
        (columns.len() > 1 && columns[0] == Label::Ship).then_some(())?;
        self.columns = columns;
        self.separator = [",", ";"].into_iter().find(|mark| it.tokens.has(mark));
        Some(())
    }

    /// Takes what stands here between cells, and gives how many cells on that leads.
    pub fn next_cell(&self, it: &mut Cursor) -> usize {
        let is_mark = self.separator.is_some_and(|mark| it.sees(mark)) && !it.tokens.has(":");
        if it.is_at_bar() || is_mark {
            it.at += 1;
            return 1;
        } else if it.at > 0 && it.tokens.at(it.at - 1).is_at_bar() {
            // The bar has been counted, and the gap after it only pads the cell.
            return 0;
        }
        let is_wide = !self.columns.is_empty() && !it.tokens.text.contains(['|', ':']);
        let gap = it.gap();
        gap.matches('\t')
            .count()
            .max(usize::from(is_wide && gap.len() > 1))
    }
}

/// A label and its colon. Some need no colon to be the title of a section.
pub fn label(it: &mut Cursor) -> Option<Label> {
    let is_title = it.sees("movement|moves|firing|targets|shooting|orders|fire orders");
    let (is_first, label) = (it.at == 0, it.choose(LABELS)?);
    (it.take(":") || (is_first && is_title && it.peek(0).is_none())).then_some(label)
}
