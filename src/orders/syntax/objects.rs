//! The names within an order: units, systems, targets, and lists of them.

use super::cursor::{Cursor, is_keyword, is_link, is_verb};
use super::tokens::Kind;
use crate::model::{Side, Target};
use crate::orders::names::{Among, Fit};

/// A name that is not written whole has no more words than this.
const MOST_WORDS: usize = 5;

impl Cursor<'_> {
    /// Whether a whole name starts here, typed with its own capitals.
    pub fn is_at_name(&self, among: Among) -> bool {
        self.whole(among).is_some_and(|name| name.has_capitals)
    }

    /// Where a name could end that starts here and is not written whole.
    pub fn word_ends(&self) -> Vec<usize> {
        let (list, mut ends) = (&self.tokens.list, Vec::new());
        for (at, token) in list.iter().enumerate().skip(self.at) {
            let is_joint = at > self.at && !self.tokens.is_word_end(at + 1);
            match (token.kind, token.word.as_str()) {
                (Kind::Mark, "#") if is_joint => continue,
                (Kind::Mark, "-") if is_joint && token.is_glued => continue,
                (Kind::Mark | Kind::Quoted, _) => break,
                (_, word) if at > self.at && is_link(word) => break,
                (_, "s" | "p") if at > self.at && self.tokens.at(at + 1).number().is_some() => {
                    break;
                }
                _ if ends.len() == MOST_WORDS => break,
                _ => ends.extend(self.tokens.is_word_end(at + 1).then_some(at + 1)),
            }
        }
        ends
    }

    /// The longest known name that starts here, with or without `the`.
    pub fn known(&mut self, among: Among) -> Option<(String, Fit)> {
        let names = self.tokens.names;
        let quoted = |it: &mut Self| {
            let name = it.quoted()?;
            Some((name.to_owned(), names.fit(among, name))).filter(|it| it.1 > Fit::Unknown)
        };
        if let Some(found) = self.attempt(quoted) {
            return Some(found);
        }
        let whole = self.peek(0)?.name(among).map(|name| (name.end, Fit::Whole));
        if self.sees("the") && whole.is_none_or(|(end, _)| end == self.at + 1) {
            let after_article = |it: &mut Self| it.need("the").filter(|_| !it.sees("the"));
            let found = self.attempt(|it| after_article(it).and_then(|()| it.known(among)));
            if found.is_some() || whole.is_none() {
                return found;
            }
        }
        let fit = |end: usize| (end, names.fit(among, self.tokens.text_of(self.at..end)));
        let longer = |&end: &usize| whole.is_none_or(|(whole, _)| end > whole);
        // The first word of `main drive` is no name, but later words only narrow one.
        let (is_known, ends) = (|run: &(usize, Fit)| run.1 > Fit::Unknown, self.word_ends());
        let mut runs = ends.into_iter().filter(longer).map(fit);
        let first = runs.next().filter(is_known);
        let part = runs.take_while(is_known).last().or(first);
        let class = self
            .whole(Among::Classes)
            .map(|it| fit(it.end))
            .filter(is_known);
        let (mut end, fit) = [class, whole, part]
            .into_iter()
            .flatten()
            .max_by_key(|it| it.0)?;
        let after = self.tokens.at(end);
        if among == Among::Systems && after.sees("#") && !after.is_done() {
            end += 2;
        } else if among != Among::Systems && fit == Fit::Part && end == self.at + 1 {
            self.short_names.push(self.word(0));
        }
        let name = self.tokens.text_of(self.at..end).to_owned();
        self.at = end;
        Some((name, fit))
    }

    /// A known name, or else the words that stand where one must. The check says what is wrong with those.
    pub fn name(&mut self, among: Among) -> Option<String> {
        // There may be a class Bogey and no Bogey 12.
        let has_no_number = |it: &Self| {
            let mut after = it.clone();
            after.number().is_none() || !after.is_at_break()
        };
        let known = self.attempt(|it| it.known(among).filter(|_| has_no_number(it)));
        known.map(|(name, _)| name).or_else(|| self.unknown_name())
    }

    pub fn unknown_name(&mut self) -> Option<String> {
        self.has_unknown_name = true;
        if let Some(name) = self.quoted() {
            return Some(name.to_owned());
        }
        self.take("the");
        let mut ends = self.word_ends().into_iter();
        let end = ends.find(|&end| is_verb(self.tokens.at(end).word(0)));
        let end = end.or(self.word_ends().pop());
        let start = self.at;
        self.at = end.filter(|_| !is_link(self.word(0)))?;
        Some(self.tokens.text_of(start..self.at).to_owned())
    }

    pub fn side(&mut self) -> Option<Side> {
        self.attempt(|it| {
            if let Some(name) = it.quoted() {
                return it.tokens.names.side(name);
            }
            let named = |end: usize| it.tokens.names.side(it.tokens.text_of(it.at..end));
            let mut ends = it.word_ends().into_iter().rev();
            let (side, end) = ends.find_map(|end| Some((named(end)?, end)))?;
            let unit = it.peek(0)?.name(Among::Units);
            it.at = end;
            unit.is_none_or(|unit| unit.end < end).then_some(side)
        })
    }

    /// A name, a class, a side, or a keyword such as `nearest`.
    pub fn target(&mut self) -> Option<Target<String>> {
        let mut named = self.clone();
        let name_end = named.known(Among::Units).map_or(0, |_| named.at);
        let keyword = |it: &mut Self| {
            it.take("the");
            let (word, is_name) = (it.word(0), it.is_at_name(Among::Units));
            let size = word.strip_suffix('s').and_then(Target::of_keyword);
            let has_squadrons = it.tokens.names.book().edition().guns_reach_squadrons;
            it.at += 1;
            match Target::of_keyword(word).or(size.filter(|it| matches!(it, Target::Size(_))))? {
                Target::Fighters | Target::Gunboats if !has_squadrons => None,
                target => (!is_name && it.at >= name_end).then_some(target),
            }
        };
        let side = |it: &mut Self| it.side().filter(|_| it.at >= name_end).map(Target::Side);
        let found = self.attempt(keyword).or_else(|| self.attempt(side));
        found.or_else(|| self.name(Among::Units).map(Target::Unit))
    }

    /// For an order that ends up with one unit. The check chooses the unit that a keyword stands for.
    pub fn one_unit(&mut self) -> Option<String> {
        Some(match self.target()? {
            Target::Unit(name) => name,
            Target::Side(side) => side.name().to_owned(),
            keyword => keyword.keyword()?.to_owned(),
        })
    }

    /// A list of enemies. One of a player's own ships ends it, as that starts the next orders.
    pub fn targets(&mut self) -> Option<Vec<Target<String>>> {
        let (names, start) = (self.tokens.names, self.at);
        self.list(Among::Units, "within|aim|with|except|but", |it| {
            let (is_first, target) = (it.at == start, it.target()?);
            let is_own = matches!(&target, Target::Unit(name) if names.is_only_own(name));
            (is_first || !is_own || it.is_done() || it.sees(";")).then_some(target)
        })
    }

    pub fn systems(&mut self, ends: &str) -> Option<Vec<String>> {
        self.list(Among::Systems, ends, |it| it.name(Among::Systems))
    }

    /// Items separated by commas or `and`. Orders are separated so too, and so a later item counts only
    /// if it is an enemy's whole name, or if the order ends or goes on with one of `ends` after it.
    pub fn list<T>(
        &mut self,
        among: Among,
        ends: &str,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        let next = |it: &mut Self| {
            it.need(", and|, then|,|and|then|&|/")?;
            let first = it.peek(0)?;
            let whole = first.name(among);
            let is_name = whole.is_some_and(|name| name.has_capitals || among == Among::Systems);
            let found = item(it).filter(|_| is_name || !is_keyword(&first.word))?;
            let is_foreign = among == Among::Units && !first.is_name(Among::Own);
            let is_enemy = is_foreign && whole.is_some() && !it.sees(":");
            (is_enemy || it.is_at_break() || it.sees(ends)).then_some(found)
        };
        items.extend(std::iter::from_fn(|| self.attempt(next)));
        Some(items)
    }
}
