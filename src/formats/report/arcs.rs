//! The arcs in a system's brackets.

use crate::model::words::{fold, words};
use crate::model::{ArcSet, Arcs, FiringArc};

/// In the order of [`FiringArc::EVERY`].
const NAMES: [&str; 8] = [
    "aft-port",
    "port",
    "fore-port",
    "fore",
    "fore-starboard",
    "starboard",
    "aft-starboard",
    "aft",
];

pub fn read(text: &str, set: ArcSet) -> Option<Arcs> {
    let folded = fold(text);
    let counted = folded.strip_suffix("arcs").or(folded.strip_suffix("arc"));
    match (counted.unwrap_or(&folded), counted.is_some(), set) {
        ("all" | "allround" | "360", ..) | ("6", true, _) | ("4", true, ArcSet::Four) => {
            return Some(Arcs::All);
        }
        ("3", true, _) => return Some(set.forward()),
        ("1", true, _) => return Some(Arcs::Listed(vec![FiringArc::Fore])),
        _ => {}
    }
    // With four arcs a lone `FS` is fore and starboard, like `PFS`.
    let lettered = || folded.split_inclusive(|_| true).map(arc).collect();
    let listed = || {
        text.split(['/', ','])
            .map(|part| arc(&fold(part)))
            .collect()
    };
    let spaced = || words(text).iter().map(|word| arc(word)).collect();
    let arcs: Option<Arcs> = match (words(text).len(), set) {
        (1, ArcSet::Four) => Option::or_else(lettered(), listed),
        (1, ArcSet::Six) => Option::or_else(listed(), lettered),
        _ => Option::or_else(listed(), spaced),
    };
    arcs.filter(|arcs| *arcs != Arcs::Unlisted)
}

pub fn arc(word: &str) -> Option<FiringArc> {
    let word = match word {
        "forward" | "front" | "fwd" => "f",
        "rear" => "a",
        "stbd" => "s",
        _ => word,
    };
    FiringArc::EVERY.into_iter().find(|&arc| {
        let name = NAMES[arc as usize].bytes().filter(|&byte| byte != b'-');
        word.eq_ignore_ascii_case(arc.letters()) || word.bytes().eq(name)
    })
}

/// The arcs in brackets, or none when they are unlisted.
pub fn write(arcs: &Arcs, set: ArcSet) -> Option<String> {
    match (arcs.list(set), set) {
        ([], _) => None,
        (&[arc], ArcSet::Four) if arc.letters().len() > 1 => {
            Some(format!("({})", NAMES[arc as usize]))
        }
        _ => Some(format!("({arcs})")),
    }
}
