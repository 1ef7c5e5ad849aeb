//! Text as people really save it, made plain once for every reader.

use super::{Diagnostic, Diagnostics};
use crate::model::limits;
use std::io::Read;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// A named text with `\n` line ends and no invisible characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    name: String,
    typed: String,
    plain: String,
}

/// One line of a [`Source`], without trailing space.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub file: &'a str,
    /// Counted from 1.
    pub number: usize,
    /// With ASCII quotes and dashes. Tabs and indentation are kept.
    pub text: &'a str,
    /// With the writer's own punctuation. It has as many characters as `text`.
    pub typed: &'a str,
}

impl Source {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let most = limits::TEXT_BYTES as u64 + 1;
        let mut bytes = Vec::new();
        let (name, read) = if path == Path::new("-") {
            let read = std::io::stdin().take(most).read_to_end(&mut bytes);
            ("standard input".to_owned(), read)
        } else {
            let file = std::fs::File::open(path);
            let read = file.and_then(|file| file.take(most).read_to_end(&mut bytes));
            (path.display().to_string(), read)
        };
        read.map_err(|cause| Diagnostic::error(&name, format!("cannot be read: {cause}")))?;
        Self::decode(&name, &bytes)
    }

    /// Decodes UTF-8, UTF-16 or windows-1252, and unquotes a file that is quoted throughout.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        if bytes.len() > limits::TEXT_BYTES {
            let limit = limits::TEXT_BYTES >> 20;
            let message = format!("is past the limit of {limit} MiB for a text file");
            return Err(Diagnostic::error(name, message).into());
        }
        let text = crate::text::decode(bytes, None);
        if text.trim_end_matches('\0').contains('\0') {
            let error = Diagnostic::error(name, "is not a text file");
            return Err(error
                .hint("save it as plain text, with the encoding UTF-8")
                .into());
        }
        Ok(Self::new(name, &unfence(unquote(&tidy(&text)))))
    }

    /// Wraps text that is already decoded, such as the new part of a mail.
    pub fn new(name: &str, text: &str) -> Self {
        let typed = tidy(text);
        Self {
            name: name.to_owned(),
            plain: typed.chars().map(plain_mark).collect(),
            typed,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text, with ASCII quotes and dashes.
    pub fn text(&self) -> &str {
        &self.plain
    }

    /// The whole text, with the writer's own punctuation.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let pairs = self.plain.lines().zip(self.typed.lines());
        pairs.enumerate().map(|(index, (text, typed))| Line {
            file: &self.name,
            number: index + 1,
            text: text.trim_end(),
            typed: typed.trim_end(),
        })
    }
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.file, message).at(self.number, self.typed)
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(self.file, message).at(self.number, self.typed)
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let value: f64 = text.trim().replacen(',', ".", 1).parse().ok()?;
    value.is_finite().then_some(value)
}

/// A whole number, which may be written `4`, `+4` or `4.0`.
pub fn whole_number(text: &str) -> Option<i64> {
    let value = number(text)?;
    (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
}

/// Evens out line ends and spaces, composes accents, and drops what cannot be seen.
fn tidy(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' | '\t' => Some(c),
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' => None,
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() => None,
        _ => Some(c),
    };
    let text = without_colour_codes(text)
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    if text.is_ascii() {
        text.chars().filter_map(visible).collect()
    } else {
        text.chars().filter_map(visible).nfc().collect()
    }
}

/// Text copied from a terminal can hold codes such as `ESC[32m`.
fn without_colour_codes(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let after = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        text + after.strip_prefix(['m', 'K']).unwrap_or(piece)
    })
}

/// The ASCII quote, dash or colon that a typographic one stands for.
pub fn plain_mark(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' | '\u{2032}' => '\'',
        '\u{201c}'..='\u{201f}' | '\u{2033}' => '"',
        '\u{ff1a}' => ':',
        '\u{ff1b}' => ';',
        _ => c,
    }
}

/// Takes off the code fence round a text copied from a chat or a forum. Lines keep their numbers.
fn unfence(text: String) -> String {
    let fenced = text
        .trim_end()
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("\n```"));
    match fenced.and_then(|rest| rest.split_once('\n')) {
        Some((_language, inside)) => format!("\n{inside}\n"),
        None => text,
    }
}

/// Takes off the `>` marks that every line has in common.
fn unquote(text: &str) -> String {
    let marks = |line: &str| {
        let margin = line.chars().take_while(|c| matches!(c, '>' | ' '));
        margin.filter(|&c| c == '>').count()
    };
    let written = text.lines().filter(|line| !line.trim().is_empty());
    let depth = written.map(marks).min().unwrap_or(0);
    if depth == 0 {
        return text.to_owned();
    }
    let lines = text.lines().map(|line| {
        let rest = line.splitn(depth + 1, '>').last().unwrap_or_default();
        rest.strip_prefix(' ').unwrap_or(rest)
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let source = Source::decode("test", bytes).unwrap();
        source.lines().map(|line| line.text.to_owned()).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let clean = ["Écho's", "  S1-1"];
        let text = "Écho\u{2019}s\u{a0}\r\n  S1\u{2013}1";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        assert_eq!(lines(text.as_bytes()), clean);
        assert_eq!(lines(format!("\u{feff}{text}").as_bytes()), clean);
        let unmarked = Source::decode("test", &utf16(text, u16::to_le_bytes));
        assert!(unmarked.is_err_and(|it| it.to_string().contains("with the encoding UTF-8")));
        assert_eq!(
            lines(&utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
            clean
        );
        assert_eq!(lines("\x1b[1;32mÉcho's\x1b[0m\n  S1-1".as_bytes()), clean);
        assert_eq!(lines(b"\xc9cho\x92s\r  S1\x961\r"), clean);
        assert_eq!(lines("> > E\u{301}cho's\n>>   S1-1\n".as_bytes()), clean);
    }

    #[test]
    fn a_code_fence_is_no_part_of_the_text() {
        assert_eq!(lines(b"```toml\r\nfog = 1\r\n```\r\n"), ["", "fog = 1"]);
    }

    #[test]
    fn a_picture_is_not_text() {
        let error = Source::decode("ship.gif", b"GIF89a\x10\0\x10\0\0\0\x80\x01").unwrap_err();
        assert!(error.to_string().contains("ship.gif: is not a text file"));
    }

    #[test]
    fn numbers_are_finite_and_may_have_a_decimal_comma() {
        assert_eq!(number(" 15,7"), Some(15.7));
        assert_eq!(number("NaN"), None);
        assert_eq!(number("1e999"), None);
        assert_eq!(whole_number("+4.0"), Some(4));
        assert_eq!(whole_number("4.5"), None);
    }
}
