//! Noticing orders that a player typed into the quoted form, where they do not count.

use crate::formats::{Source, excerpt};
use crate::model::words::fold;
use std::collections::BTreeMap;

/// The lines of the first quoted form that no `known` text has for that unit, under their headings.
pub fn edits(quoted: &str, known: &[&str]) -> Vec<String> {
    /// More than a player types by hand.
    const MOST: usize = 200;
    const LONGEST_FORM: usize = 10_000;
    // Mail programs wrap a quote anew, so a line is known if its words stand together anywhere.
    let mut by_unit: BTreeMap<String, String> = BTreeMap::new();
    for text in known {
        for (heading, line) in headed(Source::new("known", text).text().lines()) {
            *by_unit.entry(fold(heading)).or_default() += run_of_words(line).trim_end();
        }
    }
    by_unit.values_mut().for_each(|text| text.push(' '));

    let quoted = Source::new("quoted", quoted);
    let lines = quoted.text().lines().map(str::trim);
    let form = lines
        .skip_while(|line| !line.starts_with("ORDERS "))
        .skip(1);
    let form = form.take_while(|line| !line.eq_ignore_ascii_case("end"));
    let is_new = |(heading, line): &(&str, &str)| {
        let text = by_unit.get(&fold(heading));
        !line.starts_with('#') && !text.is_some_and(|text| text.contains(&run_of_words(line)))
    };
    let (mut edits, mut shown) = (Vec::new(), "");
    for (heading, line) in headed(form.take(LONGEST_FORM)).filter(is_new).take(MOST) {
        if std::mem::replace(&mut shown, heading) != heading && !line.contains(':') {
            edits.push(excerpt(&format!("{heading}:")));
        }
        edits.push(excerpt(line));
    }
    edits
}

/// Each line that is not blank, with the heading that it stands under.
fn headed<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let written = lines.map(str::trim).filter(|line| !line.is_empty());
    written.scan("", |heading, line| {
        if let Some((name, _)) = line.split_once(':').filter(|_| !line.starts_with('#')) {
            *heading = name;
        }
        Some((*heading, line))
    })
}

fn run_of_words(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORM: &str =
        "ORDERS duel turn 1 key bcdfghjk\nHeron: S1-1\n  fire at nearest\nEgret: steady\nEND";

    #[test]
    fn a_form_that_was_only_wrapped_has_no_edits() {
        let quoted = "Orders for turn 1 are due.\nHello\nORDERS duel turn 1\n\
                      key bcdfghjk\nHeron: S1\u{2013}1\nfire at\nnearest\nEND\nDice: 4";
        assert_eq!(edits(quoted, &[FORM]), [""; 0]);
    }

    #[test]
    fn one_ships_line_is_new_under_another() {
        let quoted = FORM.replace("steady", "steady\nfire at nearest");
        assert_eq!(edits(&quoted, &[FORM]), ["Egret:", "fire at nearest"]);
    }

    #[test]
    fn changed_lines_come_back_ready_to_send() {
        let quoted = FORM.replace("nearest", "Shrike").replace("steady", "+2");
        assert_eq!(
            edits(&quoted, &[FORM]),
            ["Heron:", "fire at Shrike", "Egret: +2"]
        );
        assert_eq!(edits(&FORM.replace("S1-1", "S1"), &[FORM]), ["Heron: S1"]);
    }
}
