//! The GM's commands. This module drives all of the others, and is the only one that knows the time.
//!
//! A [`Game`] is open for one command. It joins four parts, each of which keeps its own notes and
//! reads the rest from a `Context`:
//!
//! | Part | Does |
//! |---|---|
//! | `outbox` | Queues mail, delivers it, and keeps the GM's log |
//! | `schedule` | Keeps the deadline, and says when a turn is due |
//! | `inbox` | Decides whose a message is, files its orders and answers it |
//! | `publisher` | Writes a turn's maps and reports, and knows who has had theirs |
//!
//! A part uses only those above it. [`Setup::start`], [`demo::play`] and [`Game::copy_for_trial`]
//! make a game. An [`Archive`] reads its past, and needs nothing that is private.

mod archive;
mod config;
mod context;
pub mod demo;
mod game;
mod inbox;
mod keys;
mod mailing;
mod new_battle;
mod new_players;
mod notes;
mod outbox;
mod publisher;
mod referee;
pub mod replay;
mod roster;
pub mod scenario;
mod schedule;
mod setup;
pub mod simulate;
mod survivors;
mod verify;

pub use archive::Archive;
#[cfg(test)]
pub use config::parse_config;
pub use config::read_config;
pub use context::Environment;
pub use game::{FetchReport, Game, PlayedTurn, PlayerStatus, Status};
#[cfg(test)]
pub use inbox::{Sender, read_file};
pub use new_battle::NewBattle;
pub use outbox::{Delivery, IncidentKind, test_message};
pub use schedule::{Clock, Due};
pub use setup::{FleetFile, Setup};
pub use survivors::Survivors;

use crate::formats::{Diagnostic, Diagnostics};
use crate::model::{Battle, Side};
use crate::{mail, render, store};

/// Why a command failed. It prints in full, with `error: ` before each problem.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] Diagnostics),
    #[error("error: {0}")]
    Store(#[from] store::Error),
    #[error("error: {0}")]
    Server(#[from] mail::ServerError),
    #[error("error: {0}")]
    Compose(#[from] mail::ComposeError),
    #[error("error: {}", .0.to_string().replace('\n', "\nerror: "))]
    Art(#[from] render::Error),
    /// The command makes no sense as things stand.
    #[error("error: {0}")]
    Refused(String),
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

impl Error {
    /// There is no `kind` of thing called `name`. Suggests the nearest, or lists a few.
    fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let hint = suggestion(kind, name, known);
        Self::Refused(format!("there is no {kind} `{name}`\n    hint: {hint}"))
    }

    fn unknown_side(name: &str, battle: &Battle) -> Self {
        Self::unknown("side", name, battle.sides.iter().map(Side::name))
    }
}

fn suggestion<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
    match crate::model::words::nearest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => format!("this game has no {kind}s"),
        None if known.len() > LISTED => format!("there are {}, ...", known[..LISTED].join(", ")),
        None => format!("there are: {}", known.join(", ")),
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
