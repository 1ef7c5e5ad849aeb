//! What follows a name: clauses, of which some state facts and the rest are the writer's note.

use super::values::LARGEST;

/// Offers the words of each clause to `take`, and gives back those that it left, as written.
///
/// A note in quotes at the end is never looked into, so that any note can be written safely.
pub fn take_facts(text: &str, mut take: impl FnMut(&[&str]) -> bool) -> String {
    let (mut rest, quoted) = part_quoted(text);
    let mut note = String::new();
    let mut gap = "";
    while !rest.is_empty() {
        let (clause, next_gap, after) = first_clause(rest);
        let lower = clause.to_lowercase().replace('/', " of ");
        let words = lower.split_whitespace();
        let words = words.map(|word| word.trim_matches(['.', '*', '!', ':', '#', '(', ')']));
        let words: Vec<&str> = words.filter(|word| !matches!(*word, "" | "-")).collect();
        if !words.is_empty() && !take(&words) {
            note.extend([if note.is_empty() { "" } else { gap }, clause]);
        }
        (gap, rest) = (next_gap, after);
    }
    if let Some(quoted) = quoted {
        note.extend([if note.is_empty() { "" } else { " - " }, quoted]);
    }
    note
}

fn part_quoted(text: &str) -> (&str, Option<&str>) {
    match text.strip_suffix('"').and_then(|text| text.split_once('"')) {
        Some((before, quoted)) if before.is_empty() || before.ends_with("- ") => {
            (before, Some(quoted))
        }
        _ => (text, None),
    }
}

/// A clause, the gap that ends it, and the rest.
fn first_clause(text: &str) -> (&str, &str, &str) {
    const GAPS: [&str; 6] = [" - ", " -- ", "; ", ";", ", ", ". "];
    let gap_at = |(at, _)| {
        let gap = GAPS.iter().find(|gap| text[at..].starts_with(**gap));
        gap.map(|gap| (&text[..at], *gap, &text[at + gap.len()..]))
    };
    let found = text.char_indices().find_map(gap_at);
    found.unwrap_or((text, "", ""))
}

/// Drops the marks that part a name from what follows. A minus sign stays.
pub fn after_marks(text: &str) -> &str {
    let rest = text.trim_start_matches([' ', ':', ',', ';', '-']);
    let marks = &text[..text.len() - rest.len()];
    if marks.ends_with('-') && rest.starts_with(|c: char| c.is_ascii_digit()) {
        return &text[marks.len() - 1..];
    }
    rest
}

/// Parts a line where its name ends.
pub fn part_name(line: &str) -> (&str, &str) {
    let marks = [
        line.find(['(', ':', ',', ';']),
        line.find(" -"),
        line.find("- "),
    ];
    let end = marks.into_iter().flatten().min().unwrap_or(line.len());
    let name = line[..end].trim_end();
    match name.rsplit_once(' ') {
        Some((before, last)) if last.trim_matches('*').eq_ignore_ascii_case("destroyed") => {
            line.split_at(before.len())
        }
        _ => line.split_at(name.len()),
    }
}

/// Whether a clause says that its subject is lost, as `destroyed 2 fighters` does not.
pub fn says_destroyed(words: &[&str]) -> bool {
    match words {
        ["now" | "then", "destroyed"] | ["destroyed"] => true,
        ["destroyed", next, _, ..] => {
            ["on", "by", "in", "at", "turn", "this", "last"].contains(next)
        }
        _ => false,
    }
}

pub fn count(word: &str) -> Option<u32> {
    word.parse().ok().filter(|&count| count <= LARGEST)
}
