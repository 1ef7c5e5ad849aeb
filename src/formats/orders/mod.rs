//! Reading and writing orders.
//!
//! Reading never fails: every line becomes entries that say what it is, and the lines round a bad
//! one still count. What a name means, and whether an order is legal, is checked later.
//!
//! | Module | Decides |
//! |---|---|
//! | `frame`, `form` | Which lines are the writer's own, and which are quoted or came from our form |
//! | `sheet`, `speech` | Where an order or a message runs on to the next line, and where it ends |
//! | `line`, `sentence`, `remark` | How a line parts into headings, orders and other words |
//! | `heading`, `clause`, `commands`, `fire`, `movement`, `edict` | The grammar, whose words are in `vocabulary` |
//! | `special`, `aimed`, `boarding` | The grammar of the orders that only some games have |
//! | `setup` | The grammar of the set-up round |
//! | `prose`, `advice` | Whether other words are chat or a failed order, and what to advise |

mod advice;
mod aimed;
mod boarding;
mod clause;
mod commands;
mod edict;
mod fire;
mod form;
mod frame;
mod header;
mod heading;
mod line;
mod movement;
mod objects;
mod phrase;
mod prose;
mod remark;
mod sentence;
mod setup;
mod sheet;
mod special;
mod speech;
mod tally;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;
mod write;

pub use commands::{Topic, usage, write_order};
pub use form::tagged_form;
pub use frame::{Earlier, History, Origin, Text};
pub use header::header;
pub use movement::read_in_game as read_move;
pub use sheet::read;
pub use special::write_for_squadron;
pub use tally::TextLimit;
pub use write::{write_edict, write_group, write_heading};

use crate::model::Names;
use crate::rulebook::Rulebook;

/// What the reader needs to know of the game, as the writer knows it.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub names: &'a dyn Names,
    pub book: &'a Rulebook,
}
