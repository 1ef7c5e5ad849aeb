//! The GM's verbs. This module drives all of the others, and is the only one that knows the time.
//!
//! | Verb | Start at |
//! |---|---|
//! | `new`, `demo` | [`Setup::start`], [`demo::play`] |
//! | `orders` | [`Game::file_orders`] |
//! | `fetch` | [`Game::fetch`], which hands each message to `intake` |
//! | `turn`, `undo` | [`Game::play`], [`Game::rehearse`], [`Game::undo`] |
//! | `send`, `resend` | [`Game::send`], [`Game::resend`] |
//! | `status`, `run` | [`Game::status`], [`Game::tend`] |
//! | `show`, `verify`, `replay` | [`Archive`], which needs nothing that is private |

mod answer;
mod archive;
mod briefing;
mod config;
pub mod demo;
mod fetch;
mod game;
mod gm_orders;
mod intake;
mod keys;
mod muster;
mod pending;
mod post;
mod reading;
mod records;
mod relay;
pub mod replay;
mod reply;
mod reports;
mod roster;
mod run;
pub mod scenario;
mod send;
mod setup;
mod status;
mod threads;
mod timetable;
mod turn;
mod undo;
mod verify;

pub use archive::Archive;
pub use config::read_config;
pub use fetch::Haul;
pub use game::{Game, Office};
#[cfg(test)]
pub use reading::{Sender, read_file};
pub use run::Due;
pub use send::Delivery;
pub use setup::Setup;
pub use status::{PlayerStatus, Status};
pub use timetable::Clock;
pub use turn::Turned;

use crate::formats::{Diagnostic, Problems};
use crate::{mail, render, store};

/// Why a command failed. It prints in full, with `error: ` before each problem.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] Problems),
    #[error("error: {0}")]
    Store(#[from] store::Error),
    #[error("error: {0}")]
    Server(#[from] mail::Problem),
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

pub type Result<T> = std::result::Result<T, Error>;
