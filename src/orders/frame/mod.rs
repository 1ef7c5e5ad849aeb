//! Which lines of a text are to be read: the writer's own, within any ORDERS block and above any
//! signature, and their edits to a quoted form.

mod edits;
mod history;
mod marked;

pub use history::{History, SentLines};
pub use marked::{Marked, Role, TextLimit};

use super::names::{Among, Fit, Names};
use super::reading::{LONGEST_LINE, LineReader};
use super::syntax::{self, Layout, Tokens};
use crate::formats::Line;
use crate::formats::reply::header::{self, opening};
use crate::formats::reply::{Origin, Text, form};
use crate::model::{Clause, Remark, SheetHeader, Skip};
use edits::Stretch;

/// Gives each line its role. `first` is the ORDERS line that any other must agree with.
pub fn mark<'a>(
    text: &'a Text,
    first: &mut SheetHeader,
    history: &History,
    reader: &LineReader,
) -> Vec<Marked<'a>> {
    let mut marked = by_origin(text, history, reader);
    let cut = |marked: &mut Vec<Marked>| history.limit.inspect(|limit| limit.cut(marked));
    cut(&mut marked);
    let lines = |is: fn(&Marked) -> bool| (0..marked.len()).filter(|&at| is(&marked[at])).collect();
    let typed = lines(|it| matches!(it.role, Role::Read));
    let quoted = lines(|it| it.is_quoted);
    let mut stretches = typed_stretches(&mut marked, typed, first);
    stretches.extend(quoted_stretches(&mut marked, quoted, history));
    for stretch in &stretches {
        edits::mark(&mut marked, stretch, history, reader.names);
    }
    // Edits to a quoted form are now to be read too.
    cut(&mut marked);
    search_quotes(&mut marked, history, reader.names);
    marked
}

fn by_origin<'a>(text: &'a Text, history: &History, reader: &LineReader) -> Vec<Marked<'a>> {
    let lines: Vec<(Line, Origin)> = text.lines().collect();
    let starts_copy = |&at: &usize| {
        let next = lines.get(at + 1).map_or("", |(line, _)| line.text);
        let is_ours =
            |starts: &dyn Fn(&str, &str) -> bool| starts(lines[at].0.text.trim(), next.trim());
        lines[at].1 == Origin::Typed && history.starts_our_text.is_some_and(is_ours)
    };
    let copy = (0..lines.len()).find(starts_copy).unwrap_or(lines.len());
    let (mut is_postscript, mut may_try) = (false, history.tries());
    let mark = |(at, (line, origin)): (usize, (Line<'a>, Origin))| {
        let origin = if at < copy { origin } else { Origin::Quoted };
        let starts_postscript = origin == Origin::Signature
            && !is_postscript
            && may_try(line.text)
            && is_after_thought(line.text.trim(), reader);
        is_postscript = origin == Origin::Signature && (is_postscript || starts_postscript);
        let role = match origin {
            Origin::Quoted => Role::Unseen,
            Origin::Signature if line.is_blank() || is_postscript => Role::Read,
            Origin::Signature | Origin::Program => Role::Settled(Vec::new()),
            Origin::Typed => Role::Read,
        };
        Marked {
            line,
            is_quoted: origin == Origin::Quoted,
            before: Vec::from_iter(starts_postscript.then_some(Clause::EndOfHeading(false))),
            role,
        }
    };
    lines.iter().copied().enumerate().map(mark).collect()
}

/// Whether a line below a signature rule is something that the writer has added.
fn is_after_thought(text: &str, reader: &LineReader) -> bool {
    let is_order = || {
        reader
            .read(text)
            .is_ok_and(|it| it.parsed.has(Clause::is_business))
    };
    let is_postscript = reader.tokens(text).at(0).sees("ps|pps|p . s|p . p . s");
    is_postscript || opening(&[text]).is_some() || (!text.ends_with('!') && is_order())
}

/// Marks the closing lines that also ended an earlier mail, if there are two or more. Gives a digest of
/// each line that could be such a signature. An order never is, however often it is sent.
pub fn mark_signature(
    marked: &mut [Marked],
    history: &History,
    reader: &LineReader,
) -> Vec<String> {
    const LONGEST: usize = 40;
    let is_typed = |it: &&mut Marked| {
        matches!(it.role, Role::Read | Role::Outside) && !it.is_quoted && !it.line.is_blank()
    };
    let closing = marked.iter_mut().rev().filter(is_typed).take(LONGEST);
    let closing = closing.take_while(|it| !reader.may_ask_for_something(it.line.typed.trim()));
    let mut closing = Vec::from_iter(closing);
    let ending = Vec::from_iter(closing.iter().map(|it| form::digest(&[it.line.text])));
    let shared = |old: &Vec<String>| old.iter().zip(&ending).take_while(|(a, b)| a == b).count();
    let lengths = history.endings.iter().map(shared);
    for it in &mut closing[..lengths.filter(|&length| length > 1).max().unwrap_or(0)] {
        it.role = Role::Settled(vec![Clause::Skipped(Skip::Signature)]);
    }
    ending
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
                false => Role::Settled(Vec::new()),
            };
        }
        at += length;
    }
    blocks.push(current);
    blocks
}

impl Block {
    fn key(&self) -> Option<&str> {
        self.opening.as_ref()?.0.key.as_deref()
    }

    fn stretch(self, is_quoted: bool) -> Stretch {
        Stretch {
            is_quoted,
            has_key: self.key().is_some(),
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
                let advice = Remark::new("this block is not for the game and turn of the first");
                let advice =
                    advice.hint("send each game's and turn's orders in a mail of their own");
                let clauses = vec![Clause::Unreadable(advice), Clause::EndOfHeading(false)];
                marked[*at].role = Role::Settled(clauses);
                false
            }
            opening => opening.is_some() || (number == 0 && !has_opening),
        };
        if is_inside {
            stretches.push(block.stretch(false));
        } else {
            Role::Outside.give(marked, &block.lines);
        }
    }
    stretches
}

fn quoted_stretches(marked: &mut [Marked], indexes: Vec<usize>, history: &History) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut has_had_form = false;
    for block in blocks(marked, indexes) {
        let key = block.key();
        // Any form below the first is from further back in the thread.
        if key.is_some() && (key != history.key || std::mem::replace(&mut has_had_form, true)) {
            Role::Quote.give(marked, &block.lines);
        } else {
            stretches.push(block.stretch(true));
        }
    }
    stretches
}

/// Looks at the quoted lines that are not in a form. A heading there is the heading of an answer
/// below it, and an order that we never wrote or read must not vanish without a word.
fn search_quotes(marked: &mut [Marked], history: &History, names: &Names) {
    let (mut is_under_heading, mut may_try) = (false, history.tries());
    for item in marked.iter_mut().filter(|item| item.is_quoted) {
        let text = item.line.text.trim();
        // We set other people's words, and lists of old orders, behind a margin.
        if !matches!(item.role, Role::Unseen) || text.is_empty() || text.starts_with('|') {
            is_under_heading = false;
            continue;
        }
        item.role = Role::Quote;
        // Of a ship's record only the name is read, as `Heading: 3` there is no order.
        let label = text
            .split_once(':')
            .map(|it| it.0)
            .filter(|it| it.len() <= 60);
        let is_record = label == Some("Ship Name");
        let is_ours = |label: &str| {
            label.starts_with("say ")
                || label == "all"
                || names.fit(Among::Own, label) == Fit::Whole
        };
        let is_tried = is_under_heading || is_record || label.is_some_and(is_ours);
        let tokens = (is_tried && text.len() <= LONGEST_LINE && may_try(text))
            .then(|| Tokens::of(text, names));
        let parsed = tokens.and_then(|tokens| syntax::parse(&tokens, &Layout::default()));
        let Some(parsed) = parsed.filter(|it| !it.has_unknown_name && it.remarks.is_empty()) else {
            is_under_heading = false;
            continue;
        };
        let mut settled = Vec::from_iter(parsed.clauses().filter(|it| it.is_heading()).cloned());
        is_under_heading = !is_record && (is_under_heading || !settled.is_empty());
        let is_order = |clause: &Clause| clause.is_order() || matches!(clause, Clause::Say { .. });
        if parsed.has(is_order) && !history.was_shown(text) {
            let advice = Remark::new("this is in the quoted text, and not in the order form there");
            settled.extend([Clause::Unreadable(advice), Clause::Offer(text.to_owned())]);
        }
        item.role = Role::Settled(settled);
    }
}
