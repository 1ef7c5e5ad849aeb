//! The names within an order: targets, friends and systems.

use super::Writer;
use super::phrase::{measure, name};
use super::vocabulary::Term;
use super::words::{Tokens, Words};
use crate::model::{Likeness, Names, Side, Target};
use crate::rulebook::Rulebook;
use std::cell::Cell;

/// What a reading costs for a verb with no name, a name that is misspelt, and one that is unknown.
pub const BARE: u32 = 2;
pub const MISSPELT: u32 = 10;
pub const UNKNOWN: u32 = 30;

/// Reads the names of one candidate order, and adds up how badly they fit the known ones.
pub struct Objects<'a> {
    pub names: &'a dyn Names,
    pub book: &'a Rulebook,
    cost: Cell<u32>,
    /// A target was `her` or the like, which stands as `nearest` until it is filled in.
    pub has_pronoun: Cell<bool>,
}

impl<'a> Objects<'a> {
    pub fn new(Writer { names, book }: Writer<'a>) -> Self {
        Self {
            names,
            book,
            cost: Cell::new(0),
            has_pronoun: Cell::new(false),
        }
    }

    /// For trying a reading without adding to this one's cost.
    pub fn probe(&self) -> Self {
        let (names, book) = (self.names, self.book);
        Self::new(Writer { names, book })
    }

    pub fn cost(&self) -> u32 {
        self.cost.get()
    }

    pub fn add_cost(&self, cost: u32) {
        self.cost.set(self.cost.get().saturating_add(cost));
    }

    pub fn unit(&self, words: Words) -> Option<String> {
        self.priced(words, |name| self.names.unit(name))
    }

    pub fn system(&self, words: Words) -> Option<String> {
        self.priced(words, |name| self.names.system(name))
    }

    pub fn units(&self, words: Words) -> Option<Vec<String>> {
        let items = self.items(words, |name| self.names.unit(name))?;
        items.into_iter().map(|item| self.unit(item)).collect()
    }

    pub fn systems(&self, words: Words) -> Option<Vec<String>> {
        let items = self.items(words, |name| self.names.system(name))?;
        // `fire` is not the Fire Control, and a count would be taken for a class of battery.
        let is_name = |item: &Words| {
            !item.iter().eq(["fire"]) && (item.len() < 3 || item.before(1).number().is_none())
        };
        let mut names: Vec<String> = Vec::new();
        for item in items {
            // `B-Battery #1 and #2`.
            let kind = names.last().and_then(|last| last.rsplit_once(" #"));
            names.push(
                match kind.filter(|_| item.len() == 1 && item.first().starts_with('#')) {
                    Some((kind, _)) => format!("{kind} {}", item.text()),
                    None => self.system(Some(item).filter(is_name)?)?,
                },
            );
        }
        Some(names)
    }

    pub fn target(&self, words: Words) -> Option<Target<String>> {
        let plain = words.skip_end(Term::Tail);
        let is_name = self.names.unit(words.text()) == Likeness::Whole;
        // A ship's name beats a synonym for `nearest`, but not that word itself.
        let is_keyword = |target: &Target<String>| {
            !is_name
                || matches!(target, Target::Size(_))
                || Target::<String>::of_keyword(words.first()).is_some()
        };
        match keyword(words)
            .filter(is_keyword)
            .or_else(|| keyword(plain).filter(|_| !is_name))
        {
            Some(target) => Some(target),
            None if plain.is(Term::Pronoun) && !is_name => {
                self.has_pronoun.set(true);
                Some(Target::Nearest)
            }
            None if is_name => self.unit(words).map(Target::Unit),
            None if let Some(side) = self.side(plain) => Some(Target::Side(side)),
            // A class is taken nearest first in any case.
            None => {
                let bare = plain.skip(Term::Determiner);
                let of_side = Some(bare.from(1)).filter(|_| {
                    bare.len() > 1
                        && self.names.is_side(bare.first())
                        && !self.names.unit(bare.text()).is_known()
                });
                self.unit(bare.strip(Term::Nearest).or(of_side).unwrap_or(plain))
                    .map(Target::Unit)
            }
        }
    }

    /// `red`, `the reds`, `the red fleet` or `the nearest red ship`.
    pub fn side(&self, words: Words) -> Option<Side> {
        let bare = words.skip(Term::Determiner);
        let shortest = bare.skip(Term::Nearest).skip_end(Term::SideNoun);
        let names = [words, bare, shortest].map(|words| name(words.text()));
        let singular = names[2].strip_suffix('s');
        let mut names = names.iter().map(String::as_str).chain(singular);
        names.find(|name| self.names.is_side(name)).map(Side::new)
    }

    pub fn targets(&self, words: Words) -> Option<Vec<Target<String>>> {
        self.each_target(words, |item| self.target(item))
    }

    /// As [`Self::targets`], and with `fighters` and `gunboats` where guns can fire at those.
    pub fn gun_targets(&self, words: Words) -> Option<Vec<Target<String>>> {
        let squadrons = |item: Words| {
            let plain = item.skip(Term::Determiner).skip(Term::Nearest);
            let kinds = [
                (Term::AnyFighters, Target::Fighters),
                (Term::AnyGunboats, Target::Gunboats),
            ];
            let (_, kind) = kinds.into_iter().find(|(term, _)| plain.is(*term))?;
            let is_name = self.names.unit(item.text()) == Likeness::Whole;
            (self.book.edition().guns_reach_squadrons && !is_name).then_some(kind)
        };
        self.each_target(words, |item| squadrons(item).or_else(|| self.target(item)))
    }

    fn each_target(
        &self,
        words: Words,
        target: impl Fn(Words) -> Option<Target<String>>,
    ) -> Option<Vec<Target<String>>> {
        let items = self.items(words, |name| self.names.unit(name))?;
        let target = |item: Words| target(item.strip(Term::FireAt).unwrap_or(item));
        items.into_iter().map(target).collect()
    }

    /// The items of a list, unless all the words are one name.
    fn items<'w>(
        &self,
        words: Words<'w>,
        likeness: impl Fn(&str) -> Likeness,
    ) -> Option<Vec<Words<'w>>> {
        let mut items = words.list();
        if items.len() > 1 && likeness(words.text()) == Likeness::Whole {
            items = vec![words];
        }
        (!items.is_empty()).then_some(items)
    }

    fn priced(&self, words: Words, likeness: impl Fn(&str) -> Likeness) -> Option<String> {
        let (name, likeness) = best_name(words, likeness)?;
        let length = words.len() as u32;
        self.add_cost(match likeness {
            Likeness::Whole | Likeness::Part => 0,
            _ if [Term::Condition, Term::Denial, Term::Colon]
                .into_iter()
                .any(|term| words.has(term)) =>
            {
                return None;
            }
            Likeness::Misspelt => MISSPELT,
            Likeness::Unknown => UNKNOWN + 10 * (length - 1),
        });
        Some(name)
    }
}

/// Puts double quotes round each target whose whole name has a word of the grammar in it, such as
/// With Honour.
pub fn quote_targets(text: &str, names: &dyn Names) -> String {
    const OPENERS: [&str; 7] = [
        "at",
        "ram",
        "attack",
        "intercept",
        "scan",
        "defend",
        "screen",
    ];
    const LONGEST_NAME: usize = 8;
    let tokens = Tokens::of(text);
    let (mut rest, mut quoted, mut copied) = (tokens.words(), String::new(), 0);
    let mut is_in_list = false;
    while !rest.is_empty() {
        let opens = OPENERS.contains(&rest.first()) || (is_in_list && rest.first() == ",");
        (rest, is_in_list) = (rest.from(1), is_in_list || opens);
        let is_awkward_name = |name: &Words| {
            ["", ",", ".", "and", "within", "aim"].contains(&rest.from(name.len()).first())
                && name.suffixes().any(|it| it.terms().next().is_some())
                && ![name.first(), name.last()]
                    .iter()
                    .any(|word| matches!(*word, "," | "."))
                && !name.text().contains('"')
                && name.from(name.len() - 1).number().is_none()
                && keyword(*name).is_none()
                && names.unit(name.text()) == Likeness::Whole
        };
        let lengths = (2..=rest.len().min(LONGEST_NAME)).rev().filter(|_| opens);
        if let Some(name) = lengths
            .map(|length| rest.before(length))
            .find(is_awkward_name)
        {
            quoted.extend([&text[copied..name.offset()], "\"", name.text(), "\""]);
            (rest, copied) = (rest.from(name.len()), name.offset() + name.text().len());
        }
    }
    quoted + &text[copied..]
}

/// The name that fits best, with or without the articles before it.
pub fn best_name(
    mut words: Words,
    likeness: impl Fn(&str) -> Likeness,
) -> Option<(String, Likeness)> {
    let mut best: Option<(String, Likeness)> = None;
    while !words.is_empty() {
        let name =
            with_figures(words, &likeness).unwrap_or_else(|| name(words.text().trim_matches('*')));
        // Names are matched without their punctuation, but two names with a comma between are not one.
        let found = match likeness(&name) {
            Likeness::Part | Likeness::Misspelt
                if words.has(Term::Separator) || words.has(Term::Colon) =>
            {
                Likeness::Unknown
            }
            // `the` is not Will-o-the-Wisp.
            Likeness::Part
                if name.len() > 1
                    && (words.is(Term::Determiner)
                        || words.first() == "of" && words.len() == 1)
                    && !words.is(Term::Opponent) =>
            {
                Likeness::Unknown
            }
            // A name beside another word is not a slip for that name.
            Likeness::Misspelt
                if [words.from(1), words.before(words.len() - 1)]
                    .iter()
                    .any(|part| likeness(part.text()) == Likeness::Whole) =>
            {
                Likeness::Unknown
            }
            found => found,
        };
        if best
            .as_ref()
            .is_none_or(|(_, best)| found > *best || *best == Likeness::Unknown)
        {
            best = Some((name, found));
        }
        // `BB Anvil`.
        let after_class = Some(words.from(1)).filter(|rest| {
            found < Likeness::Part
                && likeness(words.first()) == Likeness::Part
                && !words.first().ends_with('s')
                && likeness(rest.text()) == Likeness::Whole
                && rest.text().len() > 2
        });
        match words
            .strip(Term::Determiner)
            .or(words.strip(Term::Every))
            .or(after_class)
        {
            Some(rest) if found < Likeness::Whole => words = rest,
            _ => break,
        }
    }
    best.filter(|(name, _)| !name.is_empty())
}

/// `Bogey twelve` as `Bogey 12`, and `second HBW` as `HBW #2`, if only that is known.
fn with_figures(words: Words, likeness: impl Fn(&str) -> Likeness) -> Option<String> {
    let last = Some(words.len() - 1).filter(|&last| last > 0)?;
    let ordinal = ["first", "second", "third", "fourth"]
        .iter()
        .position(|&it| it == words.first());
    let name = match ordinal {
        Some(at) => format!("{} #{}", words.from(1).text(), at + 1),
        None => format!(
            "{} {}",
            words.before(last).text(),
            words.from(last).number()?
        ),
    };
    (likeness(&name).is_known() && !likeness(words.text()).is_known()).then_some(name)
}

/// `the nearest enemy`, `most damaged`, `cruisers`.
pub fn keyword(words: Words) -> Option<Target<String>> {
    let kind = |words: Words| {
        let size = |words: Words| {
            let words = words.skip(Term::Determiner).skip_end(Term::TargetNoun);
            let word = Some(words.first()).filter(|_| words.len() == 1)?;
            Target::of_keyword(word.trim_end_matches('s'))
                .filter(|it| matches!(it, Target::Size(_)))
        };
        let is_noun = |rest: Words| rest.skip(Term::TargetNoun).is_empty();
        match (words.strip(Term::Nearest), words.strip(Term::Weakest)) {
            (Some(rest), _) if is_noun(rest) => Some(Target::Nearest),
            (_, Some(rest)) if is_noun(rest) => Some(Target::Weakest),
            (rest, _) => size(rest.unwrap_or(words)),
        }
    };
    // `whichever bogey is closest`.
    let described = words
        .strip(Term::Whichever)
        .map(|rest| rest.skip(Term::TargetNoun).skip(Term::Auxiliary));
    let words = described.filter(|rest| !rest.is_empty()).unwrap_or(words);
    let mut forms = std::iter::successors(Some(words), |words| words.strip(Term::Determiner));
    forms.find_map(kind)
}

/// `12`, `12"` or `a range of 12 MU`.
pub fn range(words: Words) -> Option<f64> {
    let words = words.skip(Term::RangeFiller).skip_end(Term::RangeFiller);
    let range = measure(words.text()).or(words.number().map(f64::from));
    range.filter(|range| *range >= 0.0)
}
