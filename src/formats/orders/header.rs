//! The line that says which game, turn and key a set of orders is for.

use super::phrase::after_word;
use crate::model::SheetHeader;

/// Finds the game, turn and key in an `ORDERS` line or a subject. None if it names none of them.
pub fn header(text: &str) -> Option<SheetHeader> {
    let is_mark = |c: char| c.is_whitespace() || ",:;()[]".contains(c);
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

/// The header of a line that opens a block of orders. `Orders are below` is only chat.
pub fn opening(line: &str) -> Option<SheetHeader> {
    let line = line.trim().trim_end_matches([':', '.']);
    let rest = after_word(line, "orders")?;
    let found = header(line).unwrap_or_default();
    (rest.is_empty() || found.turn.is_some() || found.key.is_some() || is_game_alone(line, rest))
        .then_some(found)
}

/// `ORDERS narrows`, as against `Orders follow`.
fn is_game_alone(line: &str, rest: &str) -> bool {
    line.starts_with("ORDERS") && !rest.contains(' ')
}
