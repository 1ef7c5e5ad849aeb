//! Splits a message's text into what is new, what is quoted and the signature.

use super::{Author, Body, armour, cues, tidy};

pub(super) fn split(text: &str) -> Body {
    let text = cues::rejoin_attributions(&tidy::visible(text));
    let (lines, is_armour): (Vec<&str>, Vec<bool>) =
        armour::mark(text.lines().flat_map(cues::split_joined_line)).unzip();
    let mut authors = authors(&lines[..copy_start(&lines).unwrap_or(lines.len())]);
    authors.resize(lines.len(), Author::Quote);
    let marked = lines
        .iter()
        .zip(authors)
        .zip(is_armour)
        .map(|((&line, author), is_armour)| match author {
            Author::Quote => (author, cues::unquote(line).unwrap_or(line)),
            Author::Signature if line.trim_end() == "--" => (author, ""),
            _ if is_armour => (Author::Program, line),
            _ => (author, line),
        });
    Body {
        lines: tidy::lines(&marked.collect::<Vec<_>>()),
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn first_text<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().copied().find(|line| !is_blank(line))
}

/// `lines` without the blank ones at the end.
fn trim_end<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let last = lines.iter().rposition(|line| !is_blank(line));
    &lines[..last.map_or(0, |last| last + 1)]
}

/// Where a copy of an old message starts that has no quote marks. Nothing shows where such a copy
/// ends, so it takes all the rest.
fn copy_start(lines: &[&str]) -> Option<usize> {
    let start = (0..lines.len()).find_map(|at| {
        let line = lines[at];
        if is_blank(line) || cues::unquote(line).is_some() {
            return None;
        }
        if cues::is_marker(line) {
            let above = trim_end(&lines[..at]);
            return Some(cues::attribution(above).map_or(at, |found| above.len() - found.lines));
        }
        if cues::is_copy_title(line) || cues::starts_header_block(&lines[at..]) {
            return Some(at);
        }
        let found = cues::attribution(&lines[..=at]).filter(|found| found.certain)?;
        let unmarked = cues::unquote(first_text(&lines[at + 1..])?).is_none();
        unmarked.then_some(at + 1 - found.lines)
    })?;
    Some(match trim_end(&lines[..start]) {
        [above @ .., last] if cues::is_rule(last) => above.len(),
        _ => start,
    })
}

fn authors(lines: &[&str]) -> Vec<Author> {
    let mut authors = Vec::with_capacity(lines.len());
    let mut in_signature = false;
    for (at, line) in lines.iter().enumerate() {
        let author = if cues::unquote(line).is_some() {
            in_signature = false;
            if authors.last() != Some(&Author::Quote) {
                mark_introduction(trim_end(&lines[..at]), &mut authors);
            }
            Author::Quote
        } else if starts_signature(lines, at) {
            in_signature = true;
            Author::Signature
        } else if cues::is_footer(line) || cues::is_copied_header(line) {
            Author::Program
        } else if in_signature {
            Author::Signature
        } else {
            Author::Sender
        };
        authors.push(author);
    }
    authors
}

/// Marks the attribution or rule with which the lines `above` a quote end.
fn mark_introduction(above: &[&str], authors: &mut [Author]) {
    let count = match above.last() {
        Some(line) if cues::unquote(line).is_some() => 0,
        Some(line) if cues::is_rule(line) => 1,
        _ => cues::attribution(above).map_or(0, |found| found.lines),
    };
    authors[above.len() - count..above.len()].fill(Author::Quote);
}

/// People also part their own text with `--`, so a rule above `Name: value` is no signature's.
fn starts_signature(lines: &[&str], at: usize) -> bool {
    let after_gap = at > 0 && is_blank(lines[at - 1]);
    let is_rule = lines[at] == "-- " || after_gap && lines[at].trim_end() == "--";
    let has_label = |line: &str| cues::labelled(line).is_some() || line.trim_end().ends_with(':');
    is_rule && !first_text(&lines[at + 1..]).is_some_and(has_label)
}
