//! Forgiving the ways in which people type TOML.

use crate::formats::Source;
use crate::model::words::nearest;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A file's text with its keys in lower case, and with plain quotes if it needs them to parse.
pub(super) fn normalise(source: &Source) -> String {
    let as_typed = DeTable::parse(source.typed()).is_ok();
    let text = if as_typed {
        source.typed().to_owned()
    } else {
        let lines = source.text().lines().map(lower_boolean);
        lines.collect::<Vec<_>>().join("\n")
    };
    let mut lowered = text.clone();
    if let Ok(table) = DeTable::parse(&text) {
        lower_keys(table.get_ref(), &mut lowered);
    }
    // The parser remembers where only the first of several `[[Player]]` lines stood.
    let lines = lowered.lines().map(|line| {
        let heading = line.trim().strip_prefix("[[");
        match heading.and_then(|rest| rest.split_once("]]")) {
            Some((name, _)) if name.chars().all(char::is_alphabetic) => line.to_ascii_lowercase(),
            _ => line.to_owned(),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn lower_boolean(line: &str) -> String {
    let value = line.split_once('=').map_or("", |(_, value)| value);
    let value = value.split('#').next().unwrap_or_default().trim();
    if value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false") {
        return line.to_ascii_lowercase();
    }
    line.to_owned()
}

fn lower_keys(table: &DeTable, text: &mut String) {
    for (key, value) in table {
        if let Some(written) = text.get_mut(key.span()) {
            written.make_ascii_lowercase();
        }
        let values = listed(value).iter();
        for inner in values.filter_map(|value| value.get_ref().as_table()) {
            lower_keys(inner, text);
        }
    }
}

/// The items of a list, or one value alone.
pub(super) fn listed<'a>(value: &'a Spanned<DeValue<'a>>) -> &'a [Spanned<DeValue<'a>>] {
    match value.get_ref() {
        DeValue::Array(items) => items,
        _ => std::slice::from_ref(value),
    }
}

/// The nearest of the known words, or else all of them.
pub(super) fn suggest(unknown: &str, known: &[&str]) -> String {
    match nearest(unknown, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}
