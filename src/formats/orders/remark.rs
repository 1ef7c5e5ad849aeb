//! Remarks beside an order: words in brackets, or after `//`.

use super::phrase::{point, unquoted};
use super::vocabulary::Term;
use super::words::Tokens;
use super::{Writer, clause, movement, objects, prose};
use crate::formats::excerpt;
use crate::model::{Advice, Clause, Fix, Likeness, Skip, Step};

/// A remark is never obeyed, so one that might have changed the order draws a doubt.
pub fn clause(text: &str, writer: &Writer) -> Clause {
    let tokens = Tokens::of(text);
    let words = tokens.words();
    let is_order = clause::read(words, writer)
        .is_some_and(|it| it.cost == 0 && it.clauses.iter().all(Clause::is_order));
    let may_matter = is_order
        || words.has(Term::Condition)
        || words.has(Term::Denial)
        || prose::has_notation(words)
        || (words.has(Term::FireAt)
            && prose::names_a_unit(words, writer)
            && !prose::is_reason(words));
    if !may_matter {
        return Clause::PassedOver(Skip::Remark);
    }
    let problem = format!(
        "\"{}\" is set apart, so it was taken as a remark and changed nothing",
        excerpt(text)
    );
    Clause::Doubtful(Advice::new(problem).fixes(is_order.then(|| Fix::Order(text.to_owned()))))
}

/// The text with its remarks blanked out, and the remarks. Brackets that belong to the order, as in
/// `(within 12)`, lose only the brackets.
pub fn take_out<'t>(text: &'t str, writer: &Writer) -> (String, Vec<&'t str>) {
    let (text, comment) = text.split_once(" // ").unwrap_or((text, ""));
    let (mut kept, mut remarks, mut open) = (text.to_owned(), Vec::new(), None);
    let mut blank =
        |from: usize, to: usize| kept.replace_range(from..=to, &" ".repeat(to + 1 - from));
    // The GM's `fit SYSTEM (ARCS)`.
    let is_fitting = text
        .split(' ')
        .take(2)
        .any(|word| word.eq_ignore_ascii_case("fit"));
    for (at, c) in unquoted(text).filter(|_| !is_fitting) {
        if matches!(c, '(' | '[') {
            open = Some(at);
        }
        let closed = open.take_if(|_| matches!(c, ')' | ']'));
        let Some(start) = closed.filter(|&start| !ends_a_name(&text[..=at], start, writer)) else {
            continue;
        };
        let inside = text[start + 1..at].trim();
        if is_part_of_order(inside, &text[..start]) {
            blank(start, start);
            blank(at, at);
        } else {
            blank(start, at);
            remarks.push(inside);
        }
    }
    remarks.push(comment.trim());
    remarks.retain(|remark| !remark.is_empty());
    (kept, remarks)
}

fn ends_a_name(text: &str, bracket: usize, writer: &Writer) -> bool {
    let gaps = text[..bracket]
        .trim_end()
        .rmatch_indices(' ')
        .map(|(at, _)| at);
    gaps.take(4).chain([0]).any(|start| {
        let name = text[start..].trim();
        let is_whole = writer.names.unit(name).max(writer.names.system(name)) == Likeness::Whole;
        start < bracket && is_whole && text[bracket..].contains(char::is_alphanumeric)
    })
}

/// A place, a range, or the speed or course that a move is said to end with.
fn is_part_of_order(inside: &str, before: &str) -> bool {
    let (tokens, before) = (Tokens::of(inside), Tokens::of(before));
    let (words, before) = (tokens.words(), before.words());
    let is_check = |step: &Step| matches!(step, Step::ToSpeed { .. } | Step::ToCourse { .. });
    let range = words.skip(Term::If).skip(Term::RangeFiller);
    let follows_move = before
        .suffixes()
        .any(|rest| movement::read(rest.text()).is_some());
    (point(inside).is_some() && before.strip_end(Term::At).is_some())
        || (words.has(Term::Within) && objects::range(range).is_some())
        || (words.is(Term::Tail) && !before.is_empty())
        || (follows_move && movement::read(inside).is_some_and(|it| it.steps.iter().all(is_check)))
}
