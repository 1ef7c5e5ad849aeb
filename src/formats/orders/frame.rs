//! Which lines of a text are to be read: the writer's own, within any ORDERS block, and their edits
//! to a quoted form.

use super::form::{self, Form, Stretch};
use super::line::{self, Context};
use super::phrase::{after_word, squashed, without_bullet};
use super::speech::{self, Sign};
use super::tally::TextLimit;
use super::{Writer, header};
use crate::formats::{Line, Source};
use crate::model::words::fold;
use crate::model::{Advice, Clause, Fix, Member, OrderSheet, SheetHeader, Skip};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// Who put a line in a mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Typed,
    Quoted,
    Signature,
    Program,
}

/// A file of orders, or one part of a mail.
pub struct Text {
    /// None for the text of a mail.
    pub file: Option<String>,
    source: Source,
    /// Beside each line. Where it runs out, the lines are typed.
    origins: Vec<Origin>,
}

impl Text {
    pub fn of_file(source: &Source) -> Self {
        Self {
            file: Some(source.name().to_owned()),
            source: source.clone(),
            origins: Vec::new(),
        }
    }

    pub fn of_mail<'a>(
        file: Option<String>,
        lines: impl Iterator<Item = (Origin, &'a str)>,
    ) -> Self {
        let (origins, lines): (Vec<Origin>, Vec<&str>) = lines.unzip();
        let source = Source::new("your mail", &lines.join("\n"));
        Self {
            file,
            source,
            origins,
        }
    }

    fn lines(&self) -> impl Iterator<Item = (Line<'_>, Origin)> {
        let origins = self.origins.iter().copied();
        self.source
            .lines()
            .zip(origins.chain(std::iter::repeat(Origin::Typed)))
    }

    /// What its first ORDERS line says, of those that are quoted or else of those that are not.
    pub fn header(&self, is_quoted: bool) -> Option<SheetHeader> {
        let lines = self
            .lines()
            .filter(|(_, origin)| (*origin == Origin::Quoted) == is_quoted);
        let texts: Vec<&str> = lines.map(|(line, _)| line.text).collect();
        let mut found = (0..texts.len()).filter_map(|at| opening(&texts[at..]));
        found.find_map(|(header, _)| (header != SheetHeader::default()).then_some(header))
    }
}

/// A test of a line, with the one below it.
type LineTest<'a> = &'a dyn Fn(&str, &str) -> bool;

/// What has passed between the referee and the writer in this round.
#[derive(Default)]
pub struct History<'a> {
    /// The key that the mail came with.
    pub key: Option<&'a str>,
    /// Makes the forms that the writer may have been sent, starting with the report's.
    pub make_forms: Option<&'a dyn Fn() -> Vec<String>>,
    pub starts_our_text: Option<LineTest<'a>>,
    /// The orders that our how-to-play text shows.
    pub example: &'a str,
    pub earlier: Option<&'a Earlier>,
    /// None for a file of the GM's.
    pub limit: Option<TextLimit>,
    /// The mail is a reply to one of ours, and not to one of the writer's own.
    pub answers_us: bool,
    pub parsed_forms: OnceCell<Vec<Form>>,
}

impl History<'_> {
    /// Says of each line of a quote or a signature whether the limit leaves room to try it as orders.
    fn tries(&self) -> impl FnMut(&str) -> bool + use<> {
        let mut counter = self.limit.map(TextLimit::counter);
        move |text| counter.as_mut().is_none_or(|fits| fits(text))
    }

    /// Whether an earlier mail had this line. With no unit, under any heading.
    pub(super) fn was_written(&self, unit: &str, line: &str) -> bool {
        let line = || (fold(unit), squashed(&crate::formats::excerpt(line)));
        self.earlier
            .is_some_and(|earlier| earlier.0.contains(&line()))
    }

    pub(super) fn forms(&self) -> &[Form] {
        self.parsed_forms.get_or_init(|| {
            let texts = self.make_forms.map_or_else(Vec::new, |make| make());
            texts.iter().map(|text| Form::parse(text)).collect()
        })
    }
}

/// The lines of a writer's earlier mails, which may come back in a quote.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Earlier(BTreeSet<(String, String)>);

impl Earlier {
    pub fn add(&mut self, sheet: &OrderSheet) {
        let mut unit = String::new();
        for entry in &sheet.entries {
            if let Clause::Heading(heading) = &entry.clause
                && let [Member::Named(name)] = &heading.members[..]
            {
                unit = fold(name);
            }
            if entry.clause.is_business() {
                let line = squashed(Source::new("", &entry.place.quote).text());
                self.0
                    .extend([(unit.clone(), line.clone()), (String::new(), line)]);
            }
        }
    }
}

/// What is to be done with a line.
#[derive(Debug)]
pub enum Role {
    Read,
    /// Typed, but outside the ORDERS and END lines.
    Outside,
    /// Quoted, and not yet looked at.
    Unseen,
    /// Quoted, and nothing to do with this round's orders.
    Quote,
    /// It stands for these clauses.
    Settled(Vec<Clause>),
}

pub struct Marked<'a> {
    pub line: Line<'a>,
    pub is_quoted: bool,
    /// Clauses that come before the line's own.
    pub before: Vec<Clause>,
    pub role: Role,
}

/// Gives each line its role. `first` is the ORDERS line that any other must agree with.
pub fn mark<'a>(
    text: &'a Text,
    first: &mut SheetHeader,
    history: &History,
    writer: &Writer,
) -> Vec<Marked<'a>> {
    let mut marked = by_origin(text, history, writer);
    let cut = |marked: &mut Vec<Marked>| history.limit.inspect(|limit| limit.cut(marked));
    cut(&mut marked);
    let typed = (0..marked.len())
        .filter(|&at| matches!(marked[at].role, Role::Read))
        .collect();
    let quoted = (0..marked.len())
        .filter(|&at| marked[at].is_quoted)
        .collect();
    let mut stretches = typed_stretches(&mut marked, typed, first);
    stretches.extend(quoted_stretches(&mut marked, quoted, history));
    for stretch in &stretches {
        form::mark(&mut marked, stretch, history, writer);
    }
    // Edits to a quoted form are now to be read too.
    cut(&mut marked);
    search_quotes(&mut marked, history, writer);
    marked
}

fn by_origin<'a>(text: &'a Text, history: &History, writer: &Writer) -> Vec<Marked<'a>> {
    let lines: Vec<(Line, Origin)> = text.lines().collect();
    let starts_copy = |&at: &usize| {
        let next = lines.get(at + 1).map_or("", |(line, _)| line.text);
        let is_ours =
            |starts: &dyn Fn(&str, &str) -> bool| starts(lines[at].0.text.trim(), next.trim());
        lines[at].1 == Origin::Typed && history.starts_our_text.is_some_and(is_ours)
    };
    let copy = (0..lines.len()).find(starts_copy).unwrap_or(lines.len());
    let skipped = |skip| Role::Settled(vec![Clause::PassedOver(skip)]);
    let (mut is_postscript, mut may_try) = (false, history.tries());
    let mark = |(at, (line, origin)): (usize, (Line<'a>, Origin))| {
        let origin = if at < copy { origin } else { Origin::Quoted };
        let starts_postscript = origin == Origin::Signature
            && !is_postscript
            && may_try(line.text)
            && is_after_thought(line.text.trim(), writer);
        is_postscript = origin == Origin::Signature && (is_postscript || starts_postscript);
        let role = match origin {
            Origin::Quoted => Role::Unseen,
            Origin::Signature if line.is_blank() || is_postscript => Role::Read,
            Origin::Signature => skipped(Skip::Signature),
            Origin::Program => skipped(Skip::Boilerplate),
            Origin::Typed => Role::Read,
        };
        Marked {
            line,
            is_quoted: origin == Origin::Quoted,
            before: Vec::from_iter(starts_postscript.then_some(Clause::EndOfHeading)),
            role,
        }
    };
    lines.iter().copied().enumerate().map(mark).collect()
}

/// Whether a line below a signature rule is something that the writer has added.
fn is_after_thought(text: &str, writer: &Writer) -> bool {
    line::without_postscript(text) != text
        || header::opening(text).is_some()
        || speech::opening(text, writer).is_some_and(|opening| opening.start == 0)
        // A signature's motto may read as an order, but is exclaimed.
        || speech::sign(text, writer) >= if text.ends_with('!') { Sign::Certain } else { Sign::Reads }
}

/// The header that the lines start with, and how many they take. A narrow screen wraps the line
/// before or after the word `key`.
fn opening(lines: &[&str]) -> Option<(SheetHeader, usize)> {
    let first = lines[0].trim();
    after_word(first.trim_end_matches([':', '.']), "orders")?;
    let is_wrapped = |next: &&&str| {
        first.to_lowercase().ends_with(" key") || after_word(next.trim(), "key").is_some()
    };
    let wrapped = lines.get(1).filter(is_wrapped);
    let joined = wrapped.and_then(|next| header::opening(&format!("{first} {next}")));
    joined
        .map(|header| (header, 2))
        .or_else(|| Some((header::opening(first)?, 1)))
}

/// The lines from one ORDERS or END line to the next.
struct Block {
    /// What the ORDERS line above it says, and where that line is.
    opening: Option<(SheetHeader, usize)>,
    lines: Vec<usize>,
    has_end: bool,
}

/// Parts lines into blocks. The ORDERS and END lines themselves are settled.
fn blocks(marked: &mut [Marked], indexes: Vec<usize>) -> Vec<Block> {
    let texts: Vec<&str> = indexes.iter().map(|&at| marked[at].line.text).collect();
    let block = |opening| Block {
        opening,
        lines: Vec::new(),
        has_end: false,
    };
    let (mut blocks, mut current, mut at) = (Vec::new(), block(None), 0);
    while at < indexes.len() {
        let frame = match opening(&texts[at..]) {
            Some((header, length)) => Some((Some((header, indexes[at])), length)),
            None => header::is_end(texts[at]).then_some((None, 1)),
        };
        let Some((opening, length)) = frame else {
            current.lines.push(indexes[at]);
            at += 1;
            continue;
        };
        current.has_end = opening.is_none();
        blocks.push(std::mem::replace(&mut current, block(opening)));
        for &index in &indexes[at..at + length] {
            marked[index].role = match marked[index].is_quoted {
                true => Role::Quote,
                false => Role::Settled(vec![Clause::PassedOver(Skip::Layout)]),
            };
        }
        at += length;
    }
    blocks.push(current);
    blocks
}

impl Block {
    fn stretch(self, is_quoted: bool) -> Stretch {
        Stretch {
            is_quoted,
            has_key: self
                .opening
                .as_ref()
                .is_some_and(|(header, _)| header.key.is_some()),
            is_whole: self.opening.is_some() && self.has_end,
            lines: self.lines,
        }
    }
}

fn typed_stretches(
    marked: &mut [Marked],
    indexes: Vec<usize>,
    first: &mut SheetHeader,
) -> Vec<Stretch> {
    let blocks = blocks(marked, indexes);
    let has_opening = blocks.iter().any(|block| block.opening.is_some());
    let mut stretches = Vec::new();
    for (number, block) in blocks.into_iter().enumerate() {
        let is_inside = match &block.opening {
            Some((header, _)) if *first == SheetHeader::default() => {
                first.clone_from(header);
                true
            }
            Some((header, at)) if header != first && *header != SheetHeader::default() => {
                let advice = Advice::new("this block is not for the game and turn of the first");
                let advice =
                    advice.hint("send each game's and turn's orders in a mail of their own");
                marked[*at].role =
                    Role::Settled(vec![Clause::Unreadable(advice), Clause::EndOfHeading]);
                false
            }
            opening => opening.is_some() || (number == 0 && !has_opening),
        };
        if is_inside {
            stretches.push(block.stretch(false));
        } else {
            block
                .lines
                .iter()
                .for_each(|&at| marked[at].role = Role::Outside);
        }
    }
    stretches
}

fn quoted_stretches(marked: &mut [Marked], indexes: Vec<usize>, history: &History) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut has_had_form = false;
    for block in blocks(marked, indexes) {
        let key = block
            .opening
            .as_ref()
            .and_then(|(header, _)| header.key.as_deref());
        // Any form below the first is from further back in the thread.
        if key.is_some() && (key != history.key || std::mem::replace(&mut has_had_form, true)) {
            block
                .lines
                .iter()
                .for_each(|&at| marked[at].role = Role::Quote);
        } else {
            stretches.push(block.stretch(true));
        }
    }
    stretches
}

/// Looks at the quoted lines that are not in a form. A heading there is the heading of an answer
/// below it, and an order that we never wrote or read must not vanish without a word.
fn search_quotes(marked: &mut [Marked], history: &History, writer: &Writer) {
    let (mut is_under_heading, mut may_try) = (false, history.tries());
    for item in marked.iter_mut().filter(|item| item.is_quoted) {
        let text = without_bullet(item.line.text.trim());
        if !matches!(item.role, Role::Unseen) || text.is_empty() {
            is_under_heading = false;
            continue;
        }
        let label = text
            .split_once(':')
            .map(|(label, _)| label)
            .filter(|label| label.len() <= 60);
        let is_sheet = label.is_some_and(|label| fold(label) == "shipname");
        let named = text
            .split_once(':')
            .filter(|_| is_sheet)
            .map(|(_, ship)| ship.trim())
            .or(label);
        let may_be_heading = named.is_some_and(|it| writer.names.commanded(it).is_known());
        let found = match may_be_heading || is_under_heading {
            true if text.len() <= super::sheet::LONGEST_LINE && may_try(text) => {
                line::read(text, Context::default(), writer)
            }
            _ => Vec::new(),
        };
        // Our own reports have many lines of the form `Label: value`, so only a sure reading counts.
        let is_sure = |found: &line::Found| match found.clause {
            Clause::Heading(_) => label == Some(&found.text) || (is_sheet && may_be_heading),
            _ => found.cost == 0,
        };
        let found = if found.iter().all(is_sure) {
            found
        } else {
            Vec::new()
        };
        let clauses: Vec<Clause> = found.into_iter().map(|found| found.clause).collect();
        let is_read = |clause: &Clause| clause.is_order() || matches!(clause, Clause::Heading(_));
        let is_message =
            label.is_some_and(|label| after_word(label, "say").is_some()) && may_try(text);
        is_under_heading = (!clauses.is_empty() && clauses.iter().all(is_read))
            || (is_under_heading && text.starts_with('#'));
        if !is_under_heading && !is_message {
            item.role = Role::Quote;
            continue;
        }
        let is_known = || {
            history.was_written("", text)
                || history
                    .example
                    .lines()
                    .any(|line| squashed(line) == squashed(text))
                || history.forms().iter().any(|form| form.has_line(text))
        };
        let is_new = (is_message || clauses.iter().any(Clause::is_order)) && !is_known();
        let mut settled: Vec<Clause> = clauses
            .into_iter()
            .filter(|clause| matches!(clause, Clause::Heading(_)))
            .collect();
        if is_new {
            let fix = if settled.is_empty() && !is_message {
                Fix::Order
            } else {
                Fix::Line
            };
            let advice = Advice::new("this is in the quoted text, and not in the order form there");
            settled.push(Clause::Unreadable(advice.fixes([fix(text.to_owned())])));
        }
        item.role = Role::Settled(settled);
    }
}
