//! The line that says which game, turn and key a set of orders is for.

use super::phrase::{after_word, first_clause};
use crate::model::SheetHeader;
use crate::model::words::fold;

/// Finds the game, turn and key in an `ORDERS` line or a subject. None if it names none of them.
pub fn header(text: &str) -> Option<SheetHeader> {
    let words: Vec<String> = text
        .split(is_mark)
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_end_matches('.').to_lowercase())
        .collect();
    // The last one counts, as a game may have such a word in its name.
    let after = |wanted: &'static str| {
        let pairs = words.windows(2).rev();
        pairs
            .filter(move |pair| pair[0] == wanted)
            .map(|pair| &pair[1])
    };
    let bracketed = text
        .split_once('[')
        .and_then(|(_, rest)| rest.split_once(']'));
    let named = after("orders")
        .next_back()
        .filter(|word| !["turn", "key", "for"].contains(&word.as_str()));
    let header = SheetHeader {
        game: named
            .cloned()
            .or(bracketed.map(|(game, _)| game.trim().to_lowercase())),
        turn: after("turn").find_map(|word| word.parse().ok()),
        key: after("key").next().cloned(),
    };
    (header != SheetHeader::default()).then_some(header)
}

/// The header of a line that opens a block of orders. `Orders for turn 2 will be late` is only chat.
pub fn opening(line: &str) -> Option<SheetHeader> {
    let line = line.trim().trim_end_matches([':', '.']);
    let rest = after_word(line, "orders")?;
    let found = header(line).unwrap_or_default();
    let is_shouted = line.starts_with("ORDERS");
    let is_key = |key: &String| {
        is_shouted || found.turn.is_some() || !key.contains(['a', 'e', 'i', 'o', 'u'])
    };
    let words = rest
        .split(is_mark)
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("for"));
    let named = usize::from(found.game.is_some()) + 2 * usize::from(found.turn.is_some());
    let says_no_more = words.count() == named && (is_shouted || found.turn.is_some());
    (rest.is_empty() || found.key.as_ref().is_some_and(is_key) || says_no_more).then_some(found)
}

pub fn is_end(line: &str) -> bool {
    let (clause, rest) = first_clause(line);
    let is_short = clause.len() <= 20;
    is_short
        && rest.is_empty()
        && ["end", "endorders", "endoforders"].contains(&fold(clause).as_str())
}

fn is_mark(c: char) -> bool {
    c.is_whitespace() || ",:;()[]".contains(c)
}
