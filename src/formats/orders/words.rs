//! A clause as a row of words, each marked with the terms that start there.

use super::vocabulary::{self, Term};
use std::ops::Range;

#[derive(Debug)]
struct Token {
    span: Range<usize>,
    /// In lower case, without apostrophes. A name in double quotes keeps them, so it is no term.
    word: String,
    /// Each with how many words it takes.
    terms: Vec<(Term, usize)>,
}

/// Owns the words that [`Words`] points into.
pub struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl<'a> Tokens<'a> {
    /// Parts a text at spaces and punctuation, so that `S1+2` and `A-Battery` are one word each.
    pub fn of(text: &'a str) -> Self {
        Self::cut(text, word_length)
    }

    /// Also parts letters, digits and signs, as a plot needs.
    pub fn of_plot(text: &'a str) -> Self {
        Self::cut(text, symbol_length)
    }

    fn cut(text: &'a str, length: fn(&str) -> usize) -> Self {
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(gap) = text[at..].find(|c: char| !c.is_whitespace() && c != '*') {
            let start = at + gap;
            at = start + length(&text[start..]);
            tokens.push(Token {
                span: start..at,
                // The table of synonyms cannot hold a bar.
                word: text[start..at]
                    .to_lowercase()
                    .replace(['\'', '*'], "")
                    .replace('|', "/"),
                terms: Vec::new(),
            });
        }
        for at in 0..tokens.len() {
            let follows = |rest: &[&str]| {
                let next = tokens[at + 1..].iter().take(rest.len());
                let is_same = |(token, word): (&Token, &&str)| {
                    token.word == *word
                        || (word.len() > 3 && token.word.strip_suffix('s') == Some(word))
                };
                next.len() == rest.len() && next.zip(rest).all(is_same)
            };
            tokens[at].terms = vocabulary::starting_with(&tokens[at].word)
                .filter(|phrase| follows(&phrase.rest))
                .map(|phrase| (phrase.term, 1 + phrase.rest.len()))
                .collect();
        }
        Self { text, tokens }
    }

    pub fn words(&self) -> Words<'_> {
        Words {
            text: self.text,
            tokens: &self.tokens,
        }
    }
}

fn word_length(text: &str) -> usize {
    const MARKS: [char; 11] = [',', ':', '(', ')', '!', '?', '/', '&', '=', '|', '@'];
    if text.starts_with("=>") {
        return 2;
    }
    if let Some(end) = text.strip_prefix('"').and_then(|rest| rest.find('"')) {
        return end + 2;
    }
    let end = text.find(|c: char| c.is_whitespace() || MARKS.contains(&c));
    let word = &text[..end.unwrap_or(text.len())];
    // A plus before a letter is `and`, as in `A1+A2`.
    let mut pluses = word.match_indices('+').map(|(at, _)| at);
    if let Some(at) = pluses.find(|&at| word[at + 1..].starts_with(char::is_alphabetic)) {
        return at.max(1);
    }
    match word.trim_end_matches('.') {
        "" => word.len().max(1),
        word => word.len(),
    }
}

fn symbol_length(text: &str) -> usize {
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    match text.chars().next() {
        _ if text.starts_with("->") => 2,
        Some('0'..='9') => run(|c| c.is_ascii_digit()),
        Some(first) if first.is_alphabetic() => run(|c| c.is_alphabetic() || c == '\''),
        first => first.map_or(0, char::len_utf8),
    }
}

/// Some consecutive words of a clause.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl<'a> Words<'a> {
    pub fn len(self) -> usize {
        self.tokens.len()
    }

    pub fn is_empty(self) -> bool {
        self.tokens.is_empty()
    }

    /// As written.
    pub fn text(self) -> &'a str {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => &self.text[first.span.start..last.span.end],
            _ => "",
        }
    }

    /// Where they start in the text that they were cut from.
    pub fn offset(self) -> usize {
        let first = self.tokens.first();
        first.map_or(self.text.len(), |first| first.span.start)
    }

    /// Each word, in lower case.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.tokens.iter().map(|token| token.word.as_str())
    }

    pub fn first(self) -> &'a str {
        self.iter().next().unwrap_or_default()
    }

    pub fn last(self) -> &'a str {
        self.iter().next_back().unwrap_or_default()
    }

    pub fn before(self, end: usize) -> Self {
        let tokens = &self.tokens[..end.min(self.len())];
        Self { tokens, ..self }
    }

    pub fn from(self, start: usize) -> Self {
        let tokens = &self.tokens[start.min(self.len())..];
        Self { tokens, ..self }
    }

    /// The words that follow some of these.
    pub fn after(self, part: Self) -> Self {
        let start = self
            .tokens
            .partition_point(|token| token.span.start < part.offset());
        self.from(start + part.len())
    }

    /// The terms of every game that the words start with, and the length of each.
    pub fn terms(self) -> impl Iterator<Item = (Term, usize)> + 'a {
        self.all_terms().filter(|(term, _)| !term.is_special())
    }

    fn all_terms(self) -> impl Iterator<Item = (Term, usize)> + 'a {
        let terms = self.tokens.first().into_iter().flat_map(|it| &it.terms);
        terms.copied().filter(move |&(_, len)| len <= self.len())
    }

    /// What follows the longest synonym of `term` that the words start with.
    pub fn strip(self, term: Term) -> Option<Self> {
        let lengths = self.all_terms().filter(|&(found, _)| found == term);
        Some(self.from(lengths.map(|(_, len)| len).max()?))
    }

    pub fn strip_end(self, term: Term) -> Option<Self> {
        const LONGEST_SYNONYM: usize = 7;
        let mut starts = self.len().saturating_sub(LONGEST_SYNONYM)..self.len();
        Some(self.before(starts.find(|&at| self.from(at).is(term))?))
    }

    /// Without any number of `term` at the start.
    pub fn skip(mut self, term: Term) -> Self {
        while let Some(rest) = self.strip(term) {
            self = rest;
        }
        self
    }

    pub fn skip_end(mut self, term: Term) -> Self {
        while let Some(rest) = self.strip_end(term) {
            self = rest;
        }
        self
    }

    pub fn starts_with(self, term: Term) -> bool {
        self.strip(term).is_some()
    }

    pub fn is(self, term: Term) -> bool {
        self.strip(term).is_some_and(Self::is_empty)
    }

    pub fn has(self, term: Term) -> bool {
        self.split(term).is_some()
    }

    /// The words before and after the first `term`.
    pub fn split(self, term: Term) -> Option<(Self, Self)> {
        (0..self.len()).find_map(|at| Some((self.before(at), self.from(at).strip(term)?)))
    }

    /// The items of a list such as `A, B and C`.
    pub fn list(mut self) -> Vec<Self> {
        let mut items = Vec::new();
        while let Some((item, rest)) = self.split(Term::ListSeparator) {
            items.push(item);
            self = rest;
        }
        items.push(self);
        items.retain(|item| !item.is_empty());
        items
    }

    /// Each way of starting later, beginning with the words as they are.
    pub fn suffixes(self) -> impl Iterator<Item = Self> {
        (0..self.len()).map(move |at| self.from(at))
    }

    /// A whole number in digits, or up to twelve in letters.
    pub fn number(self) -> Option<u32> {
        const SPELT: &str = "zero one two three four five six seven eight nine ten eleven twelve";
        let word = Some(self.first()).filter(|_| self.len() == 1)?;
        let spelt = || SPELT.split(' ').position(|number| number == word);
        let in_digits = word.starts_with(|c: char| c.is_ascii_digit());
        match in_digits {
            true => word.parse().ok(),
            false => spelt().map(|number| number as u32),
        }
    }
}
