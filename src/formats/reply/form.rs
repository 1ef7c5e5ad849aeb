//! An order form that we sent. It carries a tag made from its text, as a player may answer any of
//! those sent in a round.

use crate::formats::Source;
use crate::model::words::fold;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const TAG: &str = "#form";

/// A line as it is compared with another: in lower case, and however it was spaced or wrapped.
pub fn squashed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

/// The lines of a form under the comment that tells it from the others.
pub fn tagged_form(lines: &str) -> String {
    let tag = digest(&[Source::new("form", lines).text()]);
    format!("# form {tag}\n{lines}")
}

pub fn digest(lines: &[&str]) -> String {
    let text = squashed(&lines.concat());
    hex::encode(&Sha256::digest(text)[..3])
}

pub fn tag_of(line: &str) -> Option<String> {
    let tag = squashed(line).strip_prefix(TAG)?.to_owned();
    (tag.len() == 6 && hex::decode(&tag).is_ok()).then_some(tag)
}

/// A form that we sent.
#[derive(Default)]
pub struct Form {
    pub tag: Option<String>,
    /// By the unit's folded name.
    pub sections: BTreeMap<String, Section>,
}

pub struct Section {
    pub unit: String,
    /// Orders and comments.
    pub lines: Vec<String>,
}

impl Form {
    pub fn parse(text: &str) -> Self {
        let (mut form, mut unit) = (Self::default(), String::new());
        for line in Source::new("form", text).lines().map(|line| line.text) {
            match (line.strip_prefix("  "), line.strip_suffix(':')) {
                (Some(line), _) => {
                    if let Some(section) = form.sections.get_mut(&unit) {
                        section.lines.push(line.to_owned());
                    }
                }
                (None, Some(heading)) => {
                    unit = fold(heading);
                    let section = Section {
                        unit: heading.trim_matches('"').to_owned(),
                        lines: Vec::new(),
                    };
                    form.sections.insert(unit.clone(), section);
                }
                (None, None) => form.tag = form.tag.or(tag_of(line)),
            }
        }
        form
    }

    /// The section that a line is the heading of, and whatever follows the heading on that line.
    pub fn heading<'t>(&self, line: &'t str) -> Option<(&Section, &'t str)> {
        let colons = line.match_indices(':').filter(|_| !line.starts_with('#'));
        colons.take(3).find_map(|(at, _)| {
            let section = self.sections.get(&fold(&line[..at]))?;
            Some((section, line[at + 1..].trim()))
        })
    }

    /// How many of these lines it has under the same heading.
    pub fn likeness(&self, lines: &[&str]) -> usize {
        let mut section = None;
        let matches = lines.iter().filter(|&line| {
            section = self.heading(line).map(|(found, _)| found).or(section);
            section.is_some_and(|it: &Section| it.lines.iter().any(|sent| sent == line))
        });
        matches.count()
    }

    pub fn has_line(&self, line: &str) -> bool {
        let mut sent = self.sections.values().flat_map(|section| &section.lines);
        sent.any(|sent| sent == line)
    }
}

impl Section {
    /// The sent lines that `text` is a copy of. Outlook joins some lines, so they may be several.
    pub fn copied(&self, text: &str, used: &[bool]) -> Option<std::ops::Range<usize>> {
        (0..self.lines.len())
            .filter(|&first| !used[first])
            .find_map(|first| {
                let mut rest = text;
                let count = self.lines[first..].iter().map_while(|sent| {
                    rest = rest.strip_prefix(&squashed(sent))?;
                    Some(rest.is_empty())
                });
                Some(first..first + 1 + count.into_iter().position(|is_whole| is_whole)?)
            })
    }

    /// For a comment that is one of ours with other numbers, the pieces that differ.
    pub fn edited_comment<'t>(&self, line: &'t str) -> Option<Vec<&'t str>> {
        let pieces = |line: &'t str| line.trim_start_matches('#').split(',').map(str::trim);
        let opening = |line: &str| {
            let first = line.strip_prefix('#')?.split_whitespace().next();
            first.map(str::to_lowercase)
        };
        let wanted = Some(opening(line)?);
        let sent = self.lines.iter().find(|sent| opening(sent) == wanted)?;
        let sent: Vec<String> = sent[1..].split(',').map(squashed).collect();
        let is_new = |piece: &&str| {
            piece.contains(|c: char| c.is_ascii_digit()) && !sent.contains(&squashed(piece))
        };
        Some(pieces(line).filter(is_new).collect())
    }
}
