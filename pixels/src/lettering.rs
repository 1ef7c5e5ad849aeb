//! Painting text. Each letter is drawn from the font once on each thread.

use crate::canvas::blend;
use crate::font::Glyph;
use crate::{Canvas, Face, Paint, Rect, Rgb};
use std::cell::RefCell;
use std::collections::HashMap;

thread_local! {
    /// By face, letter and whether it is for print. A turn has many small pictures with the same letters.
    static LETTERS: RefCell<HashMap<(Face, char, bool), Letter>> = RefCell::default();
}

struct Letter {
    ink: Glyph,
    /// The letter grown by a pixel, which keeps lines and stars from running into it.
    rim: Glyph,
    advance: i32,
}

pub struct Lettering {
    rim: Paint,
    print: bool,
}

impl Lettering {
    pub fn new(background: Rgb, print: bool) -> Self {
        Self {
            rim: Paint::new(background, if print { 1.0 } else { 0.85 }),
            print,
        }
    }

    pub fn write(
        &self,
        canvas: &mut Canvas<'_>,
        (left, top): (i32, i32),
        text: &str,
        face: Face,
        paint: Paint,
    ) {
        let (print, line) = (
            self.print,
            Rect::new(0, top, canvas.area.width(), face.height()),
        );
        if line.grown(face.size).within(canvas.area).is_empty() {
            return;
        }
        if print {
            // With no greys, a dot of the grid between letters would read as one of them.
            canvas.block(
                Rect::new(
                    left,
                    top + face.ascent() - face.size,
                    face.width(text),
                    face.size,
                ),
                self.rim,
            );
        }
        // All rims first, or each would eat into the letter before it.
        LETTERS.with_borrow_mut(|letters| {
            for is_rim in [true, false] {
                let mut pen = (left, top + face.ascent());
                for letter in text.chars() {
                    let letter = letters
                        .entry((face, letter, print))
                        .or_insert_with(|| Letter::new(face, letter, print));
                    let (glyph, paint) = if is_rim {
                        (&letter.rim, self.rim)
                    } else {
                        (&letter.ink, paint)
                    };
                    stamp(canvas, glyph, pen, paint);
                    pen.0 += letter.advance;
                }
            }
        });
    }
}

impl Letter {
    fn new(face: Face, letter: char, print: bool) -> Self {
        // Without greys, a stem that straddles two pixels is lost or doubled, so print tries harder.
        let nudges: &[f32] = if print {
            &[-0.4, -0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5]
        } else {
            &[-0.25, 0.08, 0.42]
        };
        let mut ink = face.glyph(letter, nudges);
        // Thin strokes look dim when they are blended without regard to gamma.
        ink.cover
            .iter_mut()
            .for_each(|cover| *cover = (*cover * if print { 1.15 } else { 1.3 }).min(1.0));
        Self {
            rim: grown(&ink),
            ink,
            advance: face.advance(letter),
        }
    }
}

fn grown(glyph: &Glyph) -> Glyph {
    let area = glyph.area.grown(1);
    let (inner, width) = (glyph.area.width() as usize, area.width() as usize);
    let mut cover = vec![0.0_f32; width * area.height() as usize];
    for (index, &share) in glyph.cover.iter().enumerate() {
        let corner = index / inner * width + index % inner;
        for row in 0..3 {
            for near in &mut cover[corner + row * width..][..3] {
                *near = near.max(share);
            }
        }
    }
    Glyph { area, cover }
}

fn stamp(canvas: &mut Canvas<'_>, glyph: &Glyph, (x, y): (i32, i32), paint: Paint) {
    let area = glyph.area.moved(x, y);
    canvas.each(area, |pixel, x, y| {
        let cover = glyph.cover[((y - area.top) * area.width() + x - area.left) as usize];
        if cover > 0.0 {
            blend(pixel, paint.colour, cover * paint.opacity);
        }
    });
}
