//! The grammar of sending parties to other ships, and of fighting off the enemy's.

use super::clause::Interpretation;
use super::commands::sole_target;
use super::objects::Objects;
use super::vocabulary::Term;
use super::words::Words;
use super::write::quoted;
use super::{fire, special};
use crate::model::words::count;
use crate::model::{Action, Boarding, BoardingTask, Likeness, Order};

pub fn write(Boarding { target, task }: &Boarding<String>) -> String {
    let target = quoted(target);
    let marines = |marines: Option<u32>| {
        marines.map_or("all marines".to_owned(), |marines| count(marines, "marine"))
    };
    match *task {
        BoardingTask::Capture(None, 0) => format!("board {target}"),
        BoardingTask::Capture(sent, 0) => format!("board {target} with {}", marines(sent)),
        BoardingTask::Capture(Some(0), parties) => format!("board {target} with {parties} dcp"),
        BoardingTask::Capture(sent, parties) => {
            format!("board {target} with {}, {parties} dcp", marines(sent))
        }
        BoardingTask::Raid(None) => format!("raid {target}"),
        BoardingTask::Raid(Some(ref system)) => format!("raid {target} aim {}", quoted(system)),
        BoardingTask::Reinforce => format!("reinforce {target}"),
    }
}

/// `board Heron`, or `board Heron with 2 marines, 1 dcp`.
pub fn board(words: Words, objects: &Objects) -> Option<Interpretation> {
    match split_unless_name(words, Term::With, objects) {
        Some((target, parties)) => order(target, capture(parties)?, objects),
        None => order(words, BoardingTask::Capture(None, 0), objects),
    }
}

/// `send 2 marines to Heron`.
pub fn send(words: Words, objects: &Objects) -> Option<Interpretation> {
    let (parties, target) = words.split(Term::FireAt)?;
    order(target.skip(Term::Board), capture(parties)?, objects)
}

/// `raid Heron aim Drive`.
pub fn raid(words: Words, objects: &Objects) -> Option<Interpretation> {
    let Some((target, system)) = split_unless_name(words, Term::Aim, objects) else {
        return order(words, BoardingTask::Raid(None), objects);
    };
    let task = BoardingTask::Raid(Some(fire::one_system(system)?));
    order(target.skip_end(Term::Separator), task, objects)
}

pub fn reinforce(words: Words, objects: &Objects) -> Option<Interpretation> {
    order(words, BoardingTask::Reinforce, objects)
}

/// `repel with 2`, or `repel boarders with two parties`.
pub fn repel(words: Words, _: &Objects) -> Option<Interpretation> {
    let parties = words.skip(Term::With).skip_end(Term::Parties);
    let none = parties.is(Term::Nothing).then_some(0);
    special::action(Action::Repel(parties.number().or(none)?))
}

fn order(target: Words, task: BoardingTask, objects: &Objects) -> Option<Interpretation> {
    let target = sole_target(target, objects)?;
    let boarding = Boarding { target, task };
    Some(Interpretation::order(Order::Board(boarding)))
}

fn split_unless_name<'w>(
    words: Words<'w>,
    term: Term,
    objects: &Objects,
) -> Option<(Words<'w>, Words<'w>)> {
    let cut = words.split(term);
    cut.filter(|_| objects.names.unit(words.text()) != Likeness::Whole)
}

/// `2 marines and 1 dcp`. Marines without a number are all of them.
fn capture(words: Words) -> Option<BoardingTask> {
    let number = |words: Words| words.number().or((words.text() == "a").then_some(1));
    let (mut marines, mut parties) = (None, None);
    for item in words.list() {
        let is_repeated = match item.strip_end(Term::Marines) {
            Some(all) if number(all).is_none() => {
                let rest = all.skip(Term::Every).skip(Term::Determiner);
                !rest.is_empty() || marines.replace(None).is_some()
            }
            Some(some) => marines.replace(number(some)).is_some(),
            None => {
                let sent = number(item.strip_end(Term::Parties)?)?;
                parties.replace(sent).is_some()
            }
        };
        if is_repeated {
            return None;
        }
    }
    let sent = (marines.unwrap_or(Some(0)), parties.unwrap_or(0));
    (sent != (Some(0), 0)).then_some(BoardingTask::Capture(sent.0, sent.1))
}
