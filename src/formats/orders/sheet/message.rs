//! Reading a message, with the lines that it runs on to.

use super::Reader;
use crate::formats::excerpt;
use crate::formats::orders::speech::{self, Ending, Opening, Sign};
use crate::formats::orders::tally::MOST_SPOKEN_KIB;
use crate::model::{Advice, Audience, Clause, Fix};

impl Reader<'_> {
    /// Gives any orders that follow the message on its line.
    pub(super) fn message<'t>(&mut self, line: &'t str, opening: &Opening, typed: &str) -> &'t str {
        let (label, first) = (&line[opening.start..opening.text], &line[opening.text..]);
        let is_public = speech::is_public(opening.audience.as_ref());
        let as_typed = |end: usize| {
            typed
                .chars()
                .take(first[..end].chars().count())
                .collect::<String>()
        };
        // A longer one will be refused in any case.
        let ending = match first.len() > MOST_SPOKEN_KIB << 10 {
            true => Ending::Open,
            false => speech::ending(first, is_public, self.writer),
        };
        match ending {
            Ending::Unclear(at) if is_public => self.unclear_message(label, first, &first[at..]),
            Ending::Unclear(at) => {
                self.whole_message(opening, label, typed.to_owned(), line);
                self.doubt_within_message(first[at..].trim());
            }
            Ending::Orders(end, rest) => {
                self.say(opening, label, &as_typed(end));
                self.doubt_after_message(first[rest..].trim());
                return first[rest..].trim();
            }
            Ending::Open => self.whole_message(opening, label, typed.to_owned(), line),
        }
        ""
    }

    fn whole_message(
        &mut self,
        opening: &Opening,
        label: &str,
        mut text: String,
        first_line: &str,
    ) {
        let is_public = speech::is_public(opening.audience.as_ref());
        let mut above = first_line.to_owned();
        while text.trim().is_empty() && self.next_line(str::is_empty).is_some() {}
        let mut unsure = None;
        loop {
            let (writer, mut sign) = (self.writer, Sign::None);
            let next = self.next_line(|next| {
                sign = speech::sign_below(&above, next, opening, writer);
                sign <= Sign::Resembles
            });
            let Some(next) = next else {
                self.say(opening, label, &text);
                let next = self.lines.peek().map(|next| next.line.text.trim());
                if let Some(next) = next.filter(|_| sign == Sign::Reads) {
                    self.doubt_after_message(next);
                }
                break;
            };
            above = next.text.trim().to_owned();
            if sign == Sign::Resembles && is_public {
                let whole = format!("{} {above}", text.trim().replace('\n', " "));
                return self.unclear_message(label, &whole, &above);
            } else if sign == Sign::Resembles {
                unsure.get_or_insert_with(|| above.clone());
            }
            text = format!("{text}\n{}", next.typed.trim());
        }
        unsure.inspect(|line| self.doubt_within_message(line));
    }

    fn doubt_within_message(&mut self, words: &str) {
        let problem = format!(
            "\"{}\" was sent as part of the message, and not obeyed",
            excerpt(words)
        );
        let advice = Advice::new(problem).hint("if it is an order, send it on a line of its own");
        self.push(words, Clause::Doubtful(advice));
    }

    fn say(&mut self, opening: &Opening, label: &str, text: &str) {
        let text = text.trim().to_owned();
        let clause = match opening.audience.clone() {
            _ if text.is_empty() => Clause::Unreadable(Advice::new("this message is empty")),
            Some(Audience::Named(whom)) if whom.is_empty() => {
                let fixes = ["all", "side", "gm"]
                    .map(|whom| Fix::Line(format!("say {whom}: {}", excerpt(&text))));
                Clause::Unreadable(Advice::new("this message is for nobody").fixes(fixes))
            }
            Some(to) => Clause::Say { to, text },
            None => Clause::Comment(text),
        };
        self.push(label, clause);
    }

    fn doubt_after_message(&mut self, orders: &str) {
        let problem = format!(
            "\"{}\" was taken as orders, and not as part of the message",
            excerpt(orders)
        );
        let advice =
            Advice::new(problem).hint("to send such words in a message, put them in double quotes");
        self.push(orders, Clause::Doubtful(advice));
    }

    fn unclear_message(&mut self, label: &str, whole: &str, doubtful: &str) {
        let doubtful = doubtful.trim();
        let problem = format!(
            "\"{}\" could be an order, so this message was not sent and nothing in it was obeyed",
            excerpt(doubtful)
        );
        let order = match speech::sign(doubtful, self.writer) {
            Sign::Certain if doubtful.contains(':') => Some(Fix::Line(doubtful.to_owned())),
            Sign::Certain | Sign::Reads => Some(Fix::Order(doubtful.to_owned())),
            _ => None,
        };
        let quoted = Fix::Line(format!("{label} \"{}\"", whole.trim().replace('"', "'")));
        self.push(
            label,
            Clause::Unreadable(Advice::new(problem).fixes([quoted]).fixes(order)),
        );
    }
}
