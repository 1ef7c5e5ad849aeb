//! The grammar of a heading: `Heron`, `Gale and Squall`, `now for the cruisers`, `all but Wren`.

use super::objects::best_name;
use super::phrase::name;
use super::vocabulary::Term;
use super::words::Words;
use crate::model::{Heading, Likeness, Member, Names};

/// The words as a heading, and how well its worst name fits one that the writer commands.
pub fn read(words: Words, names: &dyn Names) -> Option<(Heading, Likeness)> {
    let mut best: Option<(Heading, Likeness)> = None;
    let shorter = |words: &Words<'_>| words.strip(Term::HeadingLead).map(|rest| rest.len());
    let mut words = words;
    loop {
        let found = members_and_exceptions(words, names);
        if found.as_ref().map(|it| it.1) > best.as_ref().map(|it| it.1) {
            best = found;
        }
        match shorter(&words) {
            Some(left) if best.as_ref().is_none_or(|it| it.1 < Likeness::Whole) => {
                words = words.from(words.len() - left).skip(Term::Separator);
            }
            _ => return best,
        }
    }
}

fn members_and_exceptions(words: Words, names: &dyn Names) -> Option<(Heading, Likeness)> {
    let whole = name(words.text());
    if names.commanded(&whole) == Likeness::Whole && !words.has(Term::Colon) {
        return Some((Heading::of(&whole), Likeness::Whole));
    }
    let (listed, except) = words
        .split(Term::Except)
        .unwrap_or((words, words.before(0)));
    if words.has(Term::Colon) || (except.is_empty() && listed.len() < words.len()) {
        return None;
    }
    let (mut heading, mut worst) = (Heading::default(), Likeness::Whole);
    for item in listed.list() {
        let (members, likeness) = members(item, names)?;
        heading.members.extend(members);
        worst = worst.min(likeness);
    }
    for item in except.list() {
        let (name, likeness) = best_name(item, |name| names.commanded(name))?;
        heading.except.push(name);
        worst = worst.min(likeness);
    }
    (!heading.members.is_empty()).then_some((heading, worst))
}

/// The names in `except Gale and Swift`, if all are known.
pub fn exceptions(words: Words, names: &dyn Names) -> Option<Vec<String>> {
    let known = |item| best_name(item, |name| names.commanded(name)).filter(|it| it.1.is_known());
    let listed = words
        .strip(Term::Except)
        .filter(|rest| !rest.is_empty() && words.first() != "but")?;
    listed
        .list()
        .into_iter()
        .map(|item| Some(known(item)?.0))
        .collect()
}

fn members(words: Words, names: &dyn Names) -> Option<(Vec<Member>, Likeness)> {
    let (name, likeness) = best_name(words, |name| names.commanded(name))?;
    let plain = words.skip(Term::Determiner);
    let member = match likeness {
        _ if plain.is(Term::All) && names.commanded(words.text()) < Likeness::Whole => Member::All,
        _ if plain.is(Term::Rest) && names.commanded(words.text()) < Likeness::Whole => {
            Member::Rest
        }
        Likeness::Whole | Likeness::Part if plain.starts_with(Term::Every) => Member::Every(name),
        Likeness::Whole | Likeness::Part => return Some((vec![Member::Named(name)], likeness)),
        _ => {
            return Some(
                without_commas(words, names).unwrap_or((vec![Member::Named(name)], likeness)),
            );
        }
    };
    Some((vec![member], Likeness::Whole))
}

/// `Gale Squall Zephyr`.
fn without_commas(words: Words, names: &dyn Names) -> Option<(Vec<Member>, Likeness)> {
    let each = words.suffixes().map(|rest| {
        let name = rest.before(1).text();
        (names.commanded(name) == Likeness::Whole && !super::movement::is_notation(name))
            .then(|| Member::Named(name.to_owned()))
    });
    Some((each.collect::<Option<_>>()?, Likeness::Whole))
}

/// Whether a heading is `all` or `the rest`, which are also everyday words.
pub fn is_wide(heading: &Heading) -> bool {
    let mut members = heading.members.iter();
    members.any(|member| matches!(member, Member::All | Member::Rest))
}
