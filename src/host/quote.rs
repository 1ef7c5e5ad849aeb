//! Noticing orders that a player typed into the quoted form, where they do not count.

use crate::formats::{Source, excerpt};

/// The lines of the first quoted form that are in none of the `known` texts, under their headings.
pub fn edits(quoted: &str, known: &[&str]) -> Vec<String> {
    /// More than a player types by hand, and few enough to compare quickly.
    const MOST: usize = 200;
    const LONGEST_FORM: usize = 10_000;
    // Mail programs wrap a quote anew, so a line is known if its words stand together anywhere.
    let known = run_of_words(Source::new("known", &known.join("\n")).text());
    let quoted = Source::new("quoted", quoted);
    let lines = quoted.lines().map(|line| line.text.trim());
    let form = lines
        .skip_while(|line| !line.starts_with("ORDERS "))
        .skip(1);
    let mut edits = Vec::new();
    let mut heading = None;
    let form = form
        .take_while(|line| !line.eq_ignore_ascii_case("end"))
        .take(LONGEST_FORM);
    for line in form.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let name = line.split_once(':').map(|(name, _)| name);
        if edits.len() >= MOST {
            break;
        } else if known.contains(&run_of_words(line)) {
            heading = name.or(heading);
        } else {
            let above = heading.take().filter(|_| name.is_none());
            edits.extend(above.map(|name| format!("{name}:")));
            edits.push(excerpt(line));
        }
    }
    edits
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
        let quoted = "Orders for turn 1 are due.\nHello\nORDERS duel turn 1\nkey bcdfghjk\nHeron: S1\u{2013}1\nfire at\nnearest\nEND\nDice: 4";
        assert_eq!(edits(quoted, &[FORM]), [""; 0]);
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
