//! Orders as they were written, before anything has been checked against the game.

use super::{Edict, Order, Plot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrderSheet {
    /// The `ORDERS` line, if there was one.
    pub header: Option<SheetHeader>,
    pub entries: Vec<Entry>,
}

/// `ORDERS narrows turn 3 key b7kq2wxd`. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetHeader {
    pub game: Option<String>,
    pub turn: Option<u32>,
    /// In lower case.
    pub key: Option<String>,
}

/// One clause, with where it stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub line: usize,
    /// The whole line, as typed.
    pub quote: String,
    pub clause: Clause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// `NAME:` starts a unit's orders.
    Heading(String),
    /// A plot, with the old and new velocities if they were stated.
    Plot {
        plot: Plot,
        from: Option<u32>,
        to: Option<u32>,
    },
    Order(Order<String>),
    Edict {
        after: bool,
        edict: Edict,
    },
    Say {
        to: Audience,
        text: String,
    },
    Comment(String),
    Request(Request),
    Unreadable {
        problem: String,
        hint: Option<String>,
        /// It may have been meant as a heading, so what follows must not land on the unit above.
        ends_unit: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    Side,
    Gm,
    /// A player, a side, or a ship whose captain is meant.
    Named(String),
}

/// Something asked of the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Status,
    Resend,
    Help,
    Wait,
    Ready,
}

impl Entry {
    /// Whether it is unreadable, and more likely a greeting than a slip.
    pub fn is_chat(&self) -> bool {
        let has_signs = self
            .quote
            .contains(|c: char| c.is_ascii_digit() || c == ':');
        !has_signs && matches!(self.clause, Clause::Unreadable { hint: None, .. })
    }
}

impl OrderSheet {
    /// The files that `add` lines name.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| match &entry.clause {
            Clause::Edict {
                edict: Edict::Add { file, .. },
                ..
            } => Some(file.as_str()),
            _ => None,
        })
    }
}
