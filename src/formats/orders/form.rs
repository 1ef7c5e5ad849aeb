//! Our order form when it comes back: which of its lines are as we sent them, and which are edits.
//!
//! A form carries a tag made from its text, as a player may answer any of those sent in a round.

use super::frame::{History, Marked, Role};
use super::phrase::{name, squashed};
use super::words::Tokens;
use super::{Writer, clause, movement};
use crate::formats::Source;
use crate::model::words::fold;
use crate::model::{Advice, Clause, Fix, Heading, Order, Skip, Step};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};

const TAG: &str = "#form";
/// A mail program may wrap one line of a form into this many.
const MOST_WRAPPED: usize = 4;

/// The lines of a form under the comment that tells it from the others.
pub fn tagged_form(lines: &str) -> String {
    let tag = digest(Source::new("form", lines).text().lines());
    format!("# form {tag}\n{lines}")
}

fn digest<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let text: String = lines.map(squashed).collect();
    hex::encode(&Sha256::digest(text)[..3])
}

fn tag_of(line: &str) -> Option<String> {
    let tag = squashed(line).strip_prefix(TAG)?.to_owned();
    (tag.len() == 6 && hex::decode(&tag).is_ok()).then_some(tag)
}

/// A form that we sent.
#[derive(Default)]
pub struct Form {
    tag: Option<String>,
    /// By the unit's folded name.
    sections: BTreeMap<String, Section>,
}

struct Section {
    unit: String,
    /// Orders and comments.
    lines: Vec<String>,
}

impl Form {
    pub fn parse(text: &str) -> Self {
        let (mut form, mut unit) = (Self::default(), String::new());
        for line in Source::new("form", text).lines().map(|line| line.text) {
            match (line.strip_prefix("  "), line.strip_suffix(':')) {
                (Some(line), _) => form
                    .sections
                    .get_mut(&unit)
                    .into_iter()
                    .for_each(|it| it.lines.push(line.to_owned())),
                (None, Some(heading)) => {
                    unit = fold(heading);
                    let section = Section {
                        unit: name(heading),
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
    fn heading<'t>(&self, line: &'t str) -> Option<(&Section, &'t str)> {
        let mut colons = line
            .match_indices(':')
            .take(3)
            .filter(|_| !line.starts_with('#'));
        colons.find_map(|(at, _)| {
            Some((
                self.sections.get(&fold(&line[..at]))?,
                line[at + 1..].trim(),
            ))
        })
    }

    /// How many of these lines it has under the same heading.
    fn likeness<'t>(&self, lines: impl Iterator<Item = &'t str>) -> usize {
        let mut section = None;
        let matches = lines.filter(|line| {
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
    fn copied(&self, text: &str, used: &[bool]) -> Option<std::ops::Range<usize>> {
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
    fn edited_comment<'t>(&self, line: &'t str) -> Option<Vec<&'t str>> {
        let pieces = |line: &'t str| line.trim_start_matches('#').split(',').map(str::trim);
        let opening = |line: &str| {
            line.strip_prefix('#')?
                .split_whitespace()
                .next()
                .map(str::to_lowercase)
        };
        let mut comments = self.lines.iter();
        let sent =
            comments.find(|sent| opening(sent).is_some() && opening(sent) == opening(line))?;
        let sent: Vec<String> = sent[1..].split(',').map(squashed).collect();
        let is_new = |piece: &&str| {
            piece.contains(|c: char| c.is_ascii_digit()) && !sent.contains(&squashed(piece))
        };
        Some(pieces(line).filter(is_new).collect())
    }
}

/// Some lines of one origin that may hold a form.
pub struct Stretch {
    /// Indexes of the lines. Typed lines may stand between quoted ones.
    pub lines: Vec<usize>,
    pub is_quoted: bool,
    /// It follows an ORDERS line that has this round's key.
    pub has_key: bool,
    /// It runs from an ORDERS line to an END line.
    pub is_whole: bool,
}

/// Gives a role to each line of the stretch that belongs to a form.
pub fn mark(marked: &mut [Marked], stretch: &Stretch, history: &History, writer: &Writer) {
    let texts: Vec<&str> = stretch
        .lines
        .iter()
        .map(|&at| marked[at].line.text.trim())
        .collect();
    let tag = texts.iter().position(|line| tag_of(line).is_some());
    let is_unbroken = stretch
        .lines
        .last()
        .zip(stretch.lines.first())
        .is_some_and(|(last, first)| last - first + 1 == texts.len());
    let is_as_sent = tag.is_some_and(|at| {
        tag_of(texts[at]) == Some(digest(texts[at + 1..].iter().copied()))
            && texts[..at].iter().all(|line| line.is_empty())
    });
    if stretch.is_quoted && stretch.is_whole && is_unbroken && is_as_sent {
        return stretch
            .lines
            .iter()
            .for_each(|&at| marked[at].role = Role::Quote);
    }
    let has_heading = |line: &&str| super::line::exact_heading(line, writer).is_some();
    let may_be_form =
        stretch.is_quoted || stretch.has_key || texts.iter().any(|line| line.starts_with('#'));
    if !may_be_form || !texts.iter().any(has_heading) {
        return;
    }
    let forms = history.forms();
    let tag = tag.and_then(|at| tag_of(texts[at]));
    let tagged = forms.iter().find(|form| tag.is_some() && form.tag == tag);
    let is_lost = tag.is_some() && tagged.is_none();
    let closest = || {
        forms
            .iter()
            .rev()
            .max_by_key(|form| form.likeness(texts.iter().copied()))
    };
    let form = match tagged {
        None if is_lost || (stretch.is_quoted && !stretch.has_key) => closest(),
        // The first release's forms have no tag, and the one in its report shows no new orders.
        tagged => tagged.or(forms.first()),
    };
    let Some(form) = form else { return };
    let mut comparison = Comparison {
        marked,
        stretch,
        texts: &texts,
        form,
        history,
        writer,
        is_lost,
        used: BTreeMap::new(),
    };
    comparison.run(tag.is_some());
}

struct Comparison<'a, 'm> {
    marked: &'a mut [Marked<'m>],
    stretch: &'a Stretch,
    texts: &'a [&'m str],
    form: &'a Form,
    history: &'a History<'a>,
    writer: &'a Writer<'a>,
    /// The tag is of no form that we can make again, as after an `undo`.
    is_lost: bool,
    /// By unit: the place of its heading, which of its lines came back, and whether any is new.
    used: BTreeMap<&'a str, (usize, Vec<bool>, bool)>,
}

impl<'a> Comparison<'a, '_> {
    fn run(&mut self, has_tag: bool) {
        let sections = self.sections();
        let has_comment = |(section, lines): &(&Section, std::ops::Range<usize>)| {
            let mut texts = self.texts[lines.clone()].iter();
            texts.any(|line| section.edited_comment(line).is_some())
        };
        // The first release left the comments out of a long form's link, but no unit.
        let units: BTreeSet<&str> = sections
            .iter()
            .filter(|(_, lines)| self.texts[lines.start].ends_with(':'))
            .map(|(it, _)| it.unit.as_str())
            .collect();
        let is_bare_form = units.len() > 1 && units.len() == self.form.sections.len();
        let is_form = has_tag
            || (self.stretch.has_key
                && (self.stretch.is_quoted || is_bare_form || sections.iter().any(has_comment)));
        let in_form: Vec<_> = sections
            .iter()
            .filter(|section| is_form || has_comment(section))
            .cloned()
            .collect();
        if self.stretch.is_quoted && self.stretch.has_key && self.stretch.is_whole {
            let in_sections: BTreeSet<usize> = in_form
                .iter()
                .flat_map(|(_, lines)| lines.clone())
                .collect();
            (0..self.texts.len())
                .filter(|at| !in_sections.contains(at))
                .for_each(|at| _ = self.new_line(at, ""));
        }
        for (section, lines) in in_form {
            self.section(section, lines);
        }
        for (unit, (heading, used, is_edited)) in std::mem::take(&mut self.used) {
            self.missing_lines(&self.form.sections[&fold(unit)], heading, &used, is_edited);
        }
    }

    /// Each of the form's headings in the stretch, with the lines that stand under it.
    fn sections(&self) -> Vec<(&'a Section, std::ops::Range<usize>)> {
        let mut sections: Vec<(&Section, std::ops::Range<usize>)> = Vec::new();
        for (at, line) in self.texts.iter().enumerate() {
            let ends_section = (line.ends_with(':') && !line.starts_with('#'))
                || (line.is_empty() && !self.stretch.is_whole);
            match (self.form.heading(line), sections.last_mut()) {
                (Some((section, _)), _) => sections.push((section, at..at + 1)),
                (None, Some((_, lines))) if lines.end == at && !ends_section => lines.end += 1,
                _ => {}
            }
        }
        sections
    }

    fn section(&mut self, section: &'a Section, lines: std::ops::Range<usize>) {
        let fresh = (lines.start, vec![false; section.lines.len()], false);
        let (first, mut used, mut is_edited) =
            self.used.remove(section.unit.as_str()).unwrap_or(fresh);
        let heading = Clause::Heading(Heading::of(&section.unit));
        let is_alone = self
            .form
            .heading(self.texts[lines.start])
            .is_some_and(|(_, rest)| rest.is_empty());
        if is_alone || !self.new_line(lines.start, &section.unit) {
            self.marked[self.stretch.lines[lines.start]].role =
                Role::Settled(vec![heading.clone()]);
        }
        is_edited |= !is_alone;
        let mut at = lines.start + 1;
        while at < lines.end {
            let index = self.stretch.lines[at];
            if index > self.stretch.lines[at - 1] + 1 {
                // The player has typed something here, perhaps for another unit.
                self.marked[index].before.push(heading.clone());
                is_edited = true;
            }
            let mut joins =
                (1..=MOST_WRAPPED.min(lines.end - at)).filter(|_| !self.texts[at].is_empty());
            let copy = joins.find_map(|count| {
                Some((
                    count,
                    section.copied(&squashed(&self.texts[at..at + count].concat()), &used)?,
                ))
            });
            let Some((count, sent)) = copy else {
                is_edited |= self.edit(at, section);
                at += 1;
                continue;
            };
            used[sent].fill(true);
            for &index in &self.stretch.lines[at..at + count] {
                self.marked[index].role = Role::Settled(Vec::new());
            }
            at += count;
        }
        self.used.insert(&section.unit, (first, used, is_edited));
    }

    /// Marks a line that is not as we sent it. False if it changes nothing.
    fn edit(&mut self, at: usize, section: &Section) -> bool {
        let line = self.texts[at];
        let changed = section
            .edited_comment(line)
            .filter(|pieces| !pieces.is_empty() && !self.is_lost);
        let Some(changed) = changed.filter(|_| !self.is_echo(line, &section.unit)) else {
            return self.new_line(at, &section.unit);
        };
        let is_goal = |step: &Step| matches!(step, Step::ToCourse { .. } | Step::ToSpeed { .. });
        let is_move =
            |piece: &&str| movement::read(piece).is_some_and(|it| it.steps.iter().all(is_goal));
        let order = changed
            .into_iter()
            .filter(is_move)
            .collect::<Vec<_>>()
            .join(", ");
        let advice = Advice::new(
            "this line is only a note, so the numbers that you changed in it are not orders",
        );
        let advice = advice.fixes((!order.is_empty()).then_some(Fix::Order(order)));
        self.marked[self.stretch.lines[at]].role = Role::Settled(vec![Clause::Doubtful(advice)]);
        false
    }

    /// A reply to one of the player's own mails quotes edits that have counted once already.
    fn is_echo(&self, line: &str, unit: &str) -> bool {
        self.stretch.is_quoted && !self.history.answers_us && self.history.was_written(unit, line)
    }

    fn new_line(&mut self, at: usize, unit: &str) -> bool {
        let line = self.texts[at];
        let is_order = !line.is_empty() && !line.starts_with('#') && !self.is_echo(line, unit);
        let marked = &mut self.marked[self.stretch.lines[at]];
        if is_order || line.is_empty() {
            marked.role = Role::Read;
        } else {
            marked.role = Role::Settled(vec![Clause::PassedOver(Skip::Layout)]);
        }
        if is_order && self.is_lost && self.stretch.is_quoted {
            let problem =
                "this is in the quote of a form that is out of date, and was taken as your edit";
            marked.before.push(Clause::Doubtful(Advice::new(problem)));
        }
        is_order
    }

    /// Says beside the heading which of the unit's orders came back, and which were taken out.
    fn missing_lines(&mut self, section: &Section, heading: usize, used: &[bool], is_edited: bool) {
        let is_complete = self.stretch.is_whole || !self.stretch.is_quoted;
        let sent = section.lines.iter().zip(used);
        let orders: Vec<(Order<String>, bool)> = sent
            .filter_map(|(line, &used)| Some((order_in(line, self.writer)?, used)))
            .collect();
        let is_touched = is_edited
            || (is_complete
                && orders
                    .iter()
                    .any(|(order, used)| !used && !order.is_default()));
        let is_last = self
            .stretch
            .lines
            .last()
            .is_some_and(|&last| self.marked.get(last + 1).is_some())
            && !self.stretch.is_whole;
        if self.stretch.is_quoted && !is_touched && !is_last {
            return;
        }
        let line = |(order, used): (Order<String>, bool)| {
            // A quote that was cut short says nothing of the orders below the cut.
            let is_cut = !used && !is_complete;
            (!(is_cut && order.kind().is_move())).then(|| Clause::FormLine {
                unit: section.unit.clone(),
                order,
                is_deleted: !used && is_complete,
            })
        };
        let marked = &mut self.marked[self.stretch.lines[heading]];
        marked.before.extend(orders.into_iter().filter_map(line));
    }
}

/// The order on a line that we wrote.
fn order_in(line: &str, writer: &Writer) -> Option<Order<String>> {
    let tokens = Tokens::of(Some(line).filter(|line| !line.starts_with('#'))?);
    match clause::read(tokens.words(), writer)?.clauses.pop()? {
        Clause::Move(written) => written.plot().map(Order::Plot),
        Clause::Order(order) => Some(order),
        _ => None,
    }
}
