//! A place in a line's tokens, from which keywords and numbers are taken.

use super::tokens::{Kind, Token, Tokens, WholeName};
use crate::model::Point;
use crate::model::limits::{FURTHEST, LARGEST};
use crate::orders::names::Among;

/// The words that an order can start with.
const VERBS: &str = "accelerate aim all also antimatter area arm attack board boarders bolt burn \
    cancel charge clear cloak close coast come course decelerate defend deploy detonate dont dump \
    ecm emergency end evade face fight fire follow full go hard heading help hold intercept jump keep \
    land launch load mb md mine missile move p plan port pp pr press ps pursue push raid ram ready recover \
    reflex reinforce repair repel resend return rockets roll rotate rp rs s salvo same say scan \
    scramble screen shroud slow speed stand starboard status stealth steady stop surrender sweep \
    tp train truce ts tune turn use wait what";

/// The words that join the parts of an order, and so end a name that is not written whole.
const LINKS: &str =
    "aim and as at burst but except from instead on regardless shaped to with within";

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    let (mut list, word) = (list.as_bytes().split(|&it| it == b' '), word.as_bytes());
    list.any(|listed| listed.first() == word.first() && listed == word)
}

pub(super) fn is_verb(word: &str) -> bool {
    is_listed(VERBS, word)
}

pub(super) fn is_link(word: &str) -> bool {
    is_listed(LINKS, word)
}

pub fn is_keyword(word: &str) -> bool {
    is_verb(word) || is_link(word)
}

#[derive(Clone)]
pub struct Cursor<'a> {
    pub tokens: &'a Tokens<'a>,
    pub at: usize,
    /// Some words have been taken as a name only because a name must stand there.
    pub has_unknown_name: bool,
    /// The single words that have been taken as part of a unit's name.
    pub short_names: Vec<&'a str>,
}

impl<'a> Tokens<'a> {
    pub fn at(&'a self, at: usize) -> Cursor<'a> {
        Cursor {
            tokens: self,
            at,
            has_unknown_name: false,
            short_names: Vec::new(),
        }
    }

    pub fn places(&'a self) -> impl Iterator<Item = Cursor<'a>> {
        (0..self.list.len()).map(|at| self.at(at))
    }

    /// Whether one of some phrases stands anywhere in the line.
    pub fn has(&self, phrases: &str) -> bool {
        self.places().any(|it| it.sees(phrases))
    }
}

impl<'a> Cursor<'a> {
    /// The whole name that starts here.
    pub fn whole(&self, among: Among) -> Option<WholeName> {
        self.peek(0)?.name(among)
    }

    /// Whether a whole name of more than one token starts here.
    pub fn is_at_long_name(&self, among: Among) -> bool {
        self.whole(among).is_some_and(|name| name.end > self.at + 1)
    }

    /// The typed text from `start` to here.
    pub fn since(&self, start: usize) -> &'a str {
        self.tokens.text_of(start..self.at)
    }

    /// Moves on only if `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens.list.get(self.at + ahead)
    }

    /// The spaces before the token here, unless it is the first.
    pub fn gap(&self) -> &'a str {
        let ends = self.tokens.list[..self.at].last().zip(self.peek(0));
        ends.map_or("", |(last, next)| {
            self.tokens.text[last.span.end..next.span.start].trim_matches(['*', '_'])
        })
    }

    /// Empty at the end of the line.
    pub fn word(&self, ahead: usize) -> &'a str {
        self.peek(ahead).map_or("", |token| &token.word)
    }

    /// Whether nothing is left but a comment, which starts with `#` and a space.
    pub fn is_done(&self) -> bool {
        let is_comment = self.word(0) == "#" && self.peek(1).is_none_or(|next| !next.is_glued);
        self.peek(0).is_none() || is_comment
    }

    /// Whether an order that has come this far cannot go on.
    pub fn is_at_break(&self) -> bool {
        let is_dash = self.word(0) == "-" && self.peek(1).is_none_or(|it| it.kind != Kind::Number);
        self.is_done()
            || is_dash
            || self.sees(",|;|.|!|?|/|&|(|[|//|and|instead")
            || self.is_at_bar()
    }

    pub fn is_at_bar(&self) -> bool {
        self.word(0) == "|"
    }

    /// Takes the first of some phrases that stands here. Bars separate the phrases.
    pub fn take(&mut self, phrases: &str) -> bool {
        let first = self.word(0).as_bytes().first();
        let phrases = phrases.as_bytes().split(|&it| it == b'|');
        let length = phrases.filter(|it| it.first() == first).find_map(|phrase| {
            let mut words = phrase.split(|&it| it == b' ');
            words.try_fold(0, |at, word| {
                (self.word(at).as_bytes() == word).then_some(at + 1)
            })
        });
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    pub fn need(&mut self, phrases: &str) -> Option<()> {
        self.take(phrases).then_some(())
    }

    pub fn sees(&self, phrases: &str) -> bool {
        self.tokens.at(self.at).take(phrases)
    }

    /// Takes the first phrase of a table that stands here, and gives what is beside it.
    pub fn choose<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let (_, found) = table.iter().find(|(phrases, _)| self.take(phrases))?;
        Some(found.clone())
    }

    /// A whole number. One with a leading zero is a bearing or a telephone's.
    pub fn number(&mut self) -> Option<u32> {
        let digits = Some(self.word(0)).filter(|it| it.len() == 1 || !it.starts_with('0'))?;
        let number = digits.parse().ok().filter(|&number| number <= LARGEST)?;
        self.at += 1;
        Some(number)
    }

    /// A number that may have a sign and a fraction.
    pub fn decimal(&mut self) -> Option<f64> {
        self.attempt(|it| {
            let sign = it.choose(&[("-", -1.0), ("+", 1.0)]).unwrap_or(1.0);
            let digits = it.peek(0).filter(|token| token.kind == Kind::Number)?;
            it.at += 1;
            let size = digits.word.parse::<f64>().ok();
            size.filter(|&size| size <= FURTHEST)
                .map(|size| sign * size)
        })
    }

    /// A distance, perhaps with its unit.
    pub fn range(&mut self) -> Option<f64> {
        let range = self.decimal().filter(|&range| range >= 0.0)?;
        self.take("mu|\"");
        Some(range)
    }

    /// `X,Y`, perhaps in brackets.
    pub fn point(&mut self) -> Option<Point> {
        self.attempt(|it| {
            let has_brackets = it.take("(");
            let x = it.decimal()?;
            it.need(",")?;
            let y = it.decimal()?;
            (!has_brackets || it.take(")")).then_some(Point::new(x, y))
        })
    }

    /// The text in the double quotes that stand here.
    pub fn quoted(&mut self) -> Option<&'a str> {
        self.peek(0).filter(|token| token.kind == Kind::Quoted)?;
        let mut text = self.tokens.text_of(self.at..self.at + 1).chars();
        text.next();
        text.next_back();
        self.at += 1;
        Some(text.as_str().trim())
    }

    /// A name that cannot be looked up, such as a file's. It runs to a semicolon, or to one of `ends`.
    pub fn free_text(&mut self, ends: &str) -> Option<String> {
        self.text_until(|it| it.sees(ends))
    }

    pub fn text_until(&mut self, is_at_end: impl Fn(&Self) -> bool) -> Option<String> {
        if let Some(text) = self.quoted() {
            return Some(text.to_owned());
        }
        let start = self.at;
        while !self.is_done() && !self.sees(";") && !is_at_end(self) {
            self.at += 1;
        }
        let text = self.tokens.text_of(start..self.at);
        let text = text.trim_end_matches(['.', ',', ' ']);
        (!text.is_empty()).then(|| text.to_owned())
    }
}
