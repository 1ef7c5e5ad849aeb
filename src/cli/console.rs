//! Printing. A reader that has gone away, as `head` does, never stops a command.

use super::Result;
use crate::formats::{Diagnostic, Diagnostics};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};

/// A line on standard output about what was done.
macro_rules! say {
    ($($format:tt)*) => {
        drop($crate::cli::console::print(&(format!($($format)*) + "\n")))
    };
}
pub(super) use say;

/// A command's whole result, which must not be cut short without a word.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::unwritable("standard output", &cause).into())
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_value(value).unwrap_or_default();
    print(&format!("{json:#}\n"))
}

/// A line on standard error.
pub fn complain(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(warnings: &[Diagnostic]) {
    if !warnings.is_empty() {
        complain(Diagnostics(warnings.to_vec()));
    }
}

/// The width of a column that holds these cells.
pub fn widest(cells: impl Iterator<Item = impl AsRef<str>>) -> usize {
    let widths = cells.map(|cell| cell.as_ref().chars().count());
    widths.max().unwrap_or(0)
}

/// A path as it would be typed in a command.
pub fn typed(path: &std::path::Path) -> String {
    quoted(&path.display().to_string(), cfg!(windows))
}

/// cmd knows only double quotes, which no Windows path can hold.
fn quoted(text: &str, is_windows: bool) -> String {
    let plain = if is_windows { r"/\:._-" } else { "/._-" };
    let is_plain = |c: char| c.is_alphanumeric() || plain.contains(c);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else if is_windows {
        // A last backslash would escape the quote.
        format!("\"{}\"", text.trim_end_matches('\\'))
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// How far a command has got. It is no part of the result, so it goes to standard error.
pub fn progress(text: impl Display) {
    complain(text);
}

/// It draws itself only on a terminal.
pub fn progress_bar(doing: &str, length: u64, things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{doing} {{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"
    ));
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn a_path_is_quoted_as_its_systems_shell_wants() {
        assert_eq!(quoted(r"C:\games\picket", true), r"C:\games\picket");
        assert_eq!(
            quoted(r"Ann's games\picket\", true),
            r#""Ann's games\picket""#
        );
        assert_eq!(
            quoted("Ann's games/picket", false),
            r"'Ann'\''s games/picket'"
        );
    }
}
