//! What goes into the order check, and what comes out of it.

use super::Miss;
use crate::model::{Audience, Fault, Order, Orders, Plot, Record, Request, UnitId};
use std::collections::{BTreeMap, BTreeSet};

/// Who wrote a set of orders.
#[derive(Clone, Debug)]
pub enum Author {
    /// Squadrons follow their carrier.
    Player {
        name: String,
        ships: BTreeSet<UnitId>,
    },
    /// With the records of each file that an `add` line names.
    Gm {
        files: BTreeMap<String, Vec<Record>>,
    },
}

/// What came of a set of orders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    pub orders: Orders,
    pub refusals: Vec<Refusal>,
    /// To be passed on at once. Words for everyone are among the orders.
    pub messages: Vec<Message>,
    pub requests: Vec<Request>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub to: Audience,
    pub text: String,
    pub line: usize,
    pub quote: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub line: usize,
    pub quote: String,
    pub reason: Reason,
    /// It is more likely a greeting than a slip.
    pub is_chat: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Unreadable {
        problem: String,
        hint: Option<String>,
    },
    Name {
        written: String,
        role: Role,
        miss: Miss,
    },
    NoHeading,
    /// It follows a heading that was refused.
    NoUnit,
    GmOnly,
    MissingFile,
    Illegal {
        unit: UnitId,
        /// None for an edict.
        order: Option<Box<Order>>,
        fault: Fault,
        /// For a plot, the nearest one that is legal.
        fits: Option<Plot>,
    },
}

/// What a name was meant to be the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Heading,
    Target,
    Friend,
    SquadronOf(UnitId),
    SystemOf(UnitId),
    Side,
}
