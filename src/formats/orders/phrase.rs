//! Cutting a line into its parts. Double quotes keep an awkward name whole.

use crate::formats::number;
use crate::model::Point;
use crate::model::limits::FURTHEST;

/// The characters outside double quotes, with their offsets. A lone quote is only a character.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut inside = false;
    text.char_indices().filter(move |&(at, c)| {
        if c == '"' && (inside || text[at + 1..].contains('"')) {
            inside = !inside;
            return false;
        }
        !inside
    })
}

/// What follows `word`, if the text starts with it as a whole word, in any case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = text.get(word.len()..)?;
    let starts = text[..word.len()].eq_ignore_ascii_case(word);
    (starts && (rest.is_empty() || rest.starts_with([' ', '\t']))).then(|| rest.trim())
}

/// The first word in lower case, and the rest.
pub fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}

/// A name without the quotes round it.
pub fn name(text: &str) -> String {
    let text = text.trim();
    let inside = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'));
    inside.unwrap_or(text).trim().to_owned()
}

/// `X,Y`, where the comma always separates.
pub fn point(text: &str) -> Option<Point> {
    let text = text.trim().trim_start_matches('(').trim_end_matches(')');
    let (x, y) = text.split_once(',').or_else(|| text.split_once(' '))?;
    (!y.contains(',')).then_some(Point::new(measure(x)?, measure(y)?))
}

/// A distance or a coordinate, perhaps with its unit.
pub fn measure(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let digits = text.trim_end_matches("mu").trim_end_matches(['"', '\'']);
    number(digits).filter(|value| value.abs() <= FURTHEST)
}

/// The text up to a `;` or a comment, and what follows the `;`.
pub fn first_clause(text: &str) -> (&str, &str) {
    let opens_comment = |at: usize| {
        text[at + 1..]
            .chars()
            .next()
            .is_none_or(char::is_whitespace)
    };
    match unquoted(text).find(|&(at, c)| c == ';' || (c == '#' && opens_comment(at))) {
        Some((at, ';')) => (text[..at].trim(), text[at + 1..].trim()),
        Some((at, _)) => (text[..at].trim(), ""),
        None => (text.trim(), ""),
    }
}

/// Mail programs turn indented lines into lists. `- 2` stays a change of speed.
pub fn without_bullet(text: &str) -> &str {
    let Some((mark, rest)) = text.split_once([' ', '\t']) else {
        return text;
    };
    let rest = rest.trim_start();
    let is_number = |digits: &str| digits.len() <= 2 && digits.parse::<u8>().is_ok();
    let is_bullet = match mark {
        "-" => !rest.starts_with(|c: char| c.is_ascii_digit()),
        "*" | "\u{2022}" | "\u{b7}" | "\u{25e6}" | "\u{a7}" => true,
        // Outlook's second level.
        "o" => text[1..].starts_with('\t') || text[1..].starts_with("  "),
        _ if mark.starts_with('+') => false,
        _ => mark.strip_suffix(['.', ')']).is_some_and(is_number),
    };
    if is_bullet { rest } else { text }
}

/// A line as it is compared with another: in lower case, and however it was spaced or wrapped.
pub fn squashed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}
