//! Designs that are pasted into the text of a mail, and not attached.

use crate::formats::{Source, report as reports};
use crate::mail::{Author, Body};
use std::borrow::Cow;

/// The text without any designs, and each of those as a file would hold it.
pub fn take_out(body: &Body) -> (Cow<'_, Body>, Vec<String>) {
    let (mut rest, mut designs, mut at) = (Cow::Borrowed(body), Vec::new(), 0);
    while at < body.lines.len() {
        let typed = body.lines[at..]
            .iter()
            .take_while(|it| it.0 == Author::Sender);
        let typed = typed.map(|it| it.1.as_str());
        let (before, length, design) = json(typed.clone())
            .or_else(|| report(typed))
            .unwrap_or(("", 1, None));
        if let Some(design) = design {
            // Blank lines stand in for the design, so that the others keep their numbers.
            let lines = &mut rest.to_mut().lines[at..at + length];
            lines.iter_mut().for_each(|line| line.1 = String::new());
            before.clone_into(&mut lines[0].1);
            designs.push(design);
        }
        at += length;
    }
    (rest, designs)
}

/// What stands before a design on its first line, how many lines it takes, and the design if it proves to be one.
type Found<'a> = (&'a str, usize, Option<String>);

/// From an opening brace to the one that closes it. One that is never closed runs to the end, and is then refused.
fn json<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<Found<'a>> {
    let first = lines.next()?;
    let start = first.find(['{', '['])?;
    let all = || [&first[start..]].into_iter().chain(lines.clone());
    let mut marks = all()
        .take(3)
        .flat_map(str::chars)
        .filter(|it| !it.is_whitespace())
        .take(3);
    marks.find(|&it| it != '[').filter(|&it| it == '{')?;
    marks
        .next()
        .filter(|it| "\"\u{201c}\u{201d}".contains(*it))?;
    let (mut depth, mut design, mut length) = (0, String::new(), 0);
    for line in all() {
        depth += line.matches(['{', '[']).count() as i64 - line.matches(['}', ']']).count() as i64;
        // A mail program may have broken the line at a space inside a name.
        design += line;
        design.push(' ');
        length += 1;
        if depth <= 0 {
            break;
        }
    }
    Some((&first[..start], length, Some(design)))
}

/// From `Ship Name:` to the first line of orders, or of prose after a blank line.
fn report<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<Found<'a>> {
    lines
        .clone()
        .next()
        .filter(|line| reports::starts_a_ship(line))?;
    let mut after_blank = false;
    let is_part = |line: &&str| {
        let lower = line.trim().to_lowercase();
        let is_order = ["take ", "drop ", "rename ", "ready"]
            .iter()
            .any(|it| lower.starts_with(it))
            || lower.contains("deploy");
        let belongs = !after_blank
            || lower.is_empty()
            || line.starts_with(char::is_whitespace)
            || reports::has_a_key(line);
        after_blank = lower.is_empty();
        belongs && !is_order
    };
    let design: Vec<&str> = lines.take_while(is_part).collect();
    let text = design.join("\n");
    let is_one = reports::has_a_ship(&Source::new("", &text));
    (!design.is_empty()).then_some(("", design.len(), is_one.then_some(text)))
}
