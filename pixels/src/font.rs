//! The built-in lettering: DejaVu Sans Condensed, whose notice is in `assets/fonts`.
//!
//! There is no hinting. Text is crisp because capitals are a whole number of pixels high, and
//! each letter starts on a whole pixel and is nudged to where its stems fill pixels best.

use crate::Rect;
use ab_glyph::{Font, FontRef, GlyphId, Outline, OutlinedGlyph, PxScale, ScaleFont, point};
use std::sync::LazyLock;

/// The height of a capital in the font's own units.
const CAPITAL: f32 = 1493.0;

static REGULAR: LazyLock<FontRef<'static>> =
    LazyLock::new(|| parse(dejavu::sans_condensed::regular()));
static BOLD: LazyLock<FontRef<'static>> = LazyLock::new(|| parse(dejavu::sans_condensed::bold()));

fn parse(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the built-in font is sound")
}

/// A size and weight of lettering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// The height of a capital in pixels.
    pub size: i32,
    pub bold: bool,
}

/// How much of each pixel a letter covers, from 0 to 1. `area` is from the start of the baseline.
#[derive(Default)]
pub struct Glyph {
    pub area: Rect,
    pub cover: Vec<f32>,
}

impl Face {
    pub fn regular(size: f64) -> Self {
        Self {
            size: size.round() as i32,
            bold: false,
        }
    }

    pub fn bold(size: f64) -> Self {
        Self {
            bold: true,
            ..Self::regular(size)
        }
    }

    /// From the top of a line of text to its baseline, with room for accents.
    pub fn ascent(self) -> i32 {
        self.size + self.size / 4
    }

    pub fn height(self) -> i32 {
        self.ascent() + (self.size + 2) / 3
    }

    pub fn advance(self, letter: char) -> i32 {
        let font = self.font();
        // Rounding up a little keeps narrow letters from touching.
        (font.h_advance_unscaled(font.glyph_id(letter)) * self.size as f32 / CAPITAL + 0.7) as i32
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn has(self, letter: char) -> bool {
        letter.is_ascii() || self.font().glyph_id(letter).0 != 0
    }

    /// `text`, ending in an ellipsis if it has to be cut to fit `width`.
    pub fn shorten(self, text: &str, width: i32) -> String {
        let (mut used, mut kept) = (0, 0);
        let ellipsis = self.advance('…');
        for (index, letter) in text.char_indices() {
            if used + ellipsis <= width {
                kept = index;
            }
            used += self.advance(letter).max(1);
            if used > width {
                return format!("{}…", text[..kept].trim_end());
            }
        }
        text.to_owned()
    }

    /// The sharpest drawing of `letter` among those moved sideways by each of `nudges`.
    pub(crate) fn glyph(self, letter: char, nudges: &[f32]) -> Glyph {
        let sharpness = |glyph: &Glyph| glyph.cover.iter().map(|cover| cover * cover).sum::<f32>();
        let id = self.font().glyph_id(letter);
        let Some(outline) = self.font().outline(id) else {
            return Glyph::default();
        };
        let drawings = nudges
            .iter()
            .map(|&nudge| self.draw(id, outline.clone(), nudge));
        drawings
            .max_by(|a, b| sharpness(a).total_cmp(&sharpness(b)))
            .unwrap_or_default()
    }

    fn draw(self, id: GlyphId, outline: Outline, nudge: f32) -> Glyph {
        let font = self.font();
        let scale = PxScale::from(self.size as f32 / CAPITAL * font.height_unscaled());
        let placed = id.with_scale_and_position(scale, point(nudge, 0.0));
        let outline = OutlinedGlyph::new(placed, outline, font.as_scaled(scale).scale_factor());
        let bounds = outline.px_bounds();
        let width = bounds.width() as usize;
        let mut cover = vec![0.0; width * bounds.height() as usize];
        outline.draw(|x, y, share| cover[y as usize * width + x as usize] = share.min(1.0));
        let area = Rect::new(
            bounds.min.x as i32,
            bounds.min.y as i32,
            width as i32,
            bounds.height() as i32,
        );
        Glyph { area, cover }
    }

    fn font(self) -> &'static FontRef<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_and_cyrillic_have_letters() {
        let face = Face::regular(9.0);
        assert!("ÉñøßłЖщЇΩ".chars().all(|letter| face.has(letter)));
        assert!(!face.has('艦'));
        assert!(face.glyph('É', &[0.0]).area.top < face.glyph('E', &[0.0]).area.top);
    }

    #[test]
    fn long_text_is_cut_to_fit() {
        let face = Face::regular(9.0);
        let short = face.shorten("Indefatigable", 50);
        assert!(short.starts_with("Ind") && short.ends_with('…') && face.width(&short) <= 50);
        assert_eq!(face.shorten("Tern", 50), "Tern");
    }
}
