//! ftmap's colour files: a `[Color]` heading, then `name = red green blue` on each line.

use super::{Diagnostic, Diagnostics, Line, Reading, Source, Strictness, whole_number};
use crate::model::words::{fold, nearest};
use crate::model::{Colours, Rgb};

type Slot = fn(&mut Colours) -> &mut Option<Rgb>;

const KEYS: [(&str, Slot); 13] = [
    ("backgroundColor", |colours| &mut colours.background),
    ("foregroundColor", |colours| &mut colours.foreground),
    ("titleTextColor", |colours| &mut colours.title),
    ("axesColor", |colours| &mut colours.axes),
    ("axesGridColor", |colours| &mut colours.grid),
    ("gridColor", |colours| &mut colours.grid),
    ("axesTextColor", |colours| &mut colours.axes_text),
    ("labelTextColor", |colours| &mut colours.label),
    ("leaderColor", |colours| &mut colours.leader),
    ("courseColor", |colours| &mut colours.course),
    ("locusColor", |colours| &mut colours.locus),
    ("legendColor", |colours| &mut colours.legend),
    ("legendTextColor", |colours| &mut colours.legend_text),
];

/// Whether `source` has the heading of a colour file.
pub fn recognises(source: &Source) -> bool {
    let mut lines = source.lines().map(|line| content(&line));
    lines.find(|text| !text.is_empty()).is_some_and(is_heading)
}

pub fn read(source: &Source) -> Result<Reading<Colours>, Diagnostics> {
    read_with(source, Strictness::Strict)
}

pub fn read_with(source: &Source, strictness: Strictness) -> Result<Reading<Colours>, Diagnostics> {
    let mut colours = Colours::default();
    let mut problems = Diagnostics::default();
    for line in source.lines() {
        let text = content(&line);
        if !text.is_empty() && !is_heading(text) {
            problems.extend(set(&mut colours, &line, strictness));
        }
    }
    if colours == Colours::default() && problems.0.is_empty() {
        problems.push(Diagnostic::warning(source.name(), "sets no colours"));
    }
    problems.finish(colours)
}

/// A line without its comment.
fn content<'a>(line: &Line<'a>) -> &'a str {
    let text = line.text.split(';').next().unwrap_or_default().trim();
    // Within a value, `#` and a digit is a colour in hexadecimal, which must get its error.
    let text = text.split("# ").next().unwrap_or_default().trim_end();
    if text.starts_with('#') { "" } else { text }
}

fn is_heading(text: &str) -> bool {
    text.starts_with('[') && matches!(key(text).as_str(), "color" | "colors")
}

fn key(name: &str) -> String {
    fold(name).replace("colour", "color")
}

/// Sets the colour on `line`, and tells of anything amiss.
fn set(colours: &mut Colours, line: &Line<'_>, strictness: Strictness) -> Option<Diagnostic> {
    let refuse = |message: &str| match strictness {
        Strictness::Strict => line.error(message),
        Strictness::AsFtmap => line.warning(format!("{message}, so this line has no effect")),
    };
    let Some((name, value)) = content(line).split_once('=') else {
        let error = refuse("expected a colour's name, `=` and three numbers");
        return Some(error.hint("for example, `courseColor = 255 255 0`"));
    };
    let (name, folded) = (name.trim(), key(name));
    let mut keys = KEYS.iter();
    let Some((known, slot)) = keys.find(|(known, _)| known.eq_ignore_ascii_case(&folded)) else {
        let warning = line.warning("is not a colour that maps use, and has no effect");
        let names = KEYS.map(|(known, _)| known);
        return Some(warning.field(name).hint(match nearest(name, names) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the colours are {}", names.join(", ")),
        }));
    };
    let mut parts = value
        .split([' ', '\t', ',', '"'])
        .filter(|part| !part.is_empty());
    let (colour, extra) = (rgb(&mut parts), parts.next());
    let Some(colour) = colour.filter(|_| extra.is_none() || strictness == Strictness::AsFtmap)
    else {
        let error = refuse("expected red, green and blue, each a whole number from 0 to 255");
        return Some(error.field(*known));
    };
    let earlier = slot(colours).replace(colour);
    let oddity = extra
        .map(|_| "has more after its three numbers, which is not read")
        .or(earlier.map(|_| "is set twice; this line counts"));
    oddity.map(|message| line.warning(message).field(*known))
}

fn rgb<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Rgb> {
    let levels = parts
        .take(3)
        .map(|part| u8::try_from(whole_number(part)?).ok());
    levels.collect::<Option<Vec<u8>>>()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_text(text: &str) -> Result<Reading<Colours>, Diagnostics> {
        read(&Source::new("sea.ini", text))
    }

    #[test]
    fn names_take_any_case_and_comments_are_skipped() {
        let text = "; Sea\n[COLOR]\nBACKGROUNDCOLOR=0 10 40 ; deep\n;locusColor = 1 2 3\n\
                    courseColour =\t\"255, 200, 0\"";
        let expected = Colours {
            background: Some([0, 10, 40]),
            course: Some([255, 200, 0]),
            ..Colours::default()
        };
        let reading = read_text(text).unwrap();
        assert_eq!((reading.value, reading.warnings), (expected, vec![]));
        assert!(recognises(&Source::new("sea.ini", text)));
    }

    #[test]
    fn a_hash_also_starts_a_comment() {
        let colours = read_text("#Sea\n[Color]\naxesColor = 1 2 3  # dim")
            .unwrap()
            .value;
        assert_eq!(colours.axes, Some([1, 2, 3]));
    }

    #[test]
    fn every_bad_line_is_named() {
        let text = "[Color]\naxesColor = 0 256 0\nlocusColor = 1 2\nlegendColor 1 2 3";
        let problems = read_text(text).unwrap_err().0;
        let places: Vec<_> = problems
            .iter()
            .map(|p| (p.line, p.field.as_deref()))
            .collect();
        let expected = [
            (Some(2), Some("axesColor")),
            (Some(3), Some("locusColor")),
            (Some(4), None),
        ];
        assert_eq!(places, expected);
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        let warnings = read_text("[Color]\nlederColor = 1 2 3").unwrap().warnings;
        assert_eq!(
            warnings[0].hint.as_deref(),
            Some("did you mean `leaderColor`?")
        );
    }
}
