//! Whom orders are for.

use super::commands::{order, usage};
use super::cursor::{Cursor, is_keyword};
use super::layout::LABELS;
use crate::model::{Heading, Member};
use crate::orders::names::{Among, Fit};

/// A heading whose names are all of the writer's own units, and its colon.
pub fn heading_with_colon(it: &mut Cursor) -> Option<Heading> {
    let is_label = it.clone().choose(LABELS).is_some() && !it.sees("fighters|squadrons");
    let is_word = is_label || it.sees("gm|comment|say|what if");
    let is_shadowed = is_word && it.whole(Among::Own).is_none();
    let short_names = it.short_names.clone();
    let heading = heading(it, false).filter(|_| !is_shadowed && it.take(":"))?;
    it.short_names = short_names;
    Some(heading)
}

/// The heading that a line starts with, if it has a colon or is made of whole names.
pub fn leading_heading(it: &mut Cursor) -> Option<Heading> {
    it.attempt(heading_with_colon).or_else(|| {
        it.whole(Among::Own)?;
        heading(it, false).filter(|_| usage(it).is_some() || order(&mut it.clone()).is_some())
    })
}

/// `Heron`, `Gale and Wren`, `cruisers` or `all except Wren`.
pub fn heading(it: &mut Cursor, may_be_unknown: bool) -> Option<Heading> {
    let known = |it: &mut Cursor| {
        let is_plain = is_keyword(it.word(0)) && it.word(0).len() > 1;
        let (name, fit) = it.known(Among::Own)?;
        (fit > Fit::Part || !is_plain || name.contains(' ') || it.sees(":")).then_some(name)
    };
    let unknown = |it: &mut Cursor| may_be_unknown.then(|| it.name(Among::Units))?;
    let name = |it: &mut Cursor| it.attempt(known).or_else(|| unknown(it));
    let member = |it: &mut Cursor| {
        let (whole, wide) = (
            it.whole(Among::Own),
            [("all", Member::All), ("the rest", Member::Rest)],
        );
        let is_name = |it: &Cursor| whole.is_some_and(|name| name.has_capitals || name.end > it.at);
        let every = |it: &mut Cursor| {
            it.need("every").filter(|()| !is_name(it))?;
            name(it).map(Member::Every)
        };
        (it.attempt(|it| it.choose(&wide).filter(|_| !is_name(it))))
            .or_else(|| it.attempt(every))
            .or_else(|| name(it).map(Member::Named))
    };
    let members = separated(it, member)?;
    let except = |it: &mut Cursor| it.take("except|, except").then(|| separated(it, name))?;
    let except = it.attempt(except).unwrap_or_default();
    Some(Heading { members, except })
}

/// A list of units. After a comma, words that are also an order are a name only with its capitals.
fn separated<T>(it: &mut Cursor, item: impl Fn(&mut Cursor) -> Option<T>) -> Option<Vec<T>> {
    let mut items = vec![item(it)?];
    let next = |it: &mut Cursor| {
        it.need(", and|,|and|&|/")?;
        (it.is_at_name(Among::Own) || order(&mut it.clone()).is_none()).then(|| item(it))?
    };
    items.extend(std::iter::from_fn(|| it.attempt(next)));
    Some(items)
}
