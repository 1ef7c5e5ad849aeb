//! What goes into the order check, and what comes out of it.
//!
//! Every line of a mail ends with a [`Fate`]. The receipt, the console and `status` are all worded
//! from those.

use super::{Contact, Miss};
use crate::model::{
    Advice, Audience, Fault, Fix, Heading, Order, Orders, OrdnanceKind, Place, Plot, Record,
    Request, Size, Skip, UnitId,
};
use std::borrow::Cow;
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

impl Author {
    /// The author with the ships that they are bringing under these orders.
    pub fn with_brought(&self, orders: &Orders) -> Self {
        match self {
            Self::Player { name, ships } => Self::Player {
                name: name.clone(),
                ships: orders.with_brought(name, ships),
            },
            Self::Gm { .. } => self.clone(),
        }
    }

    pub fn commands(&self, unit: Contact) -> bool {
        match self {
            Self::Gm { .. } => true,
            Self::Player { ships, .. } => super::is_commanded(unit, ships),
        }
    }
}

/// What came of a set of orders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    /// What is to be filed.
    pub orders: Orders,
    /// With `what if`: what would be filed if every line counted.
    pub trial: Option<Orders>,
    /// In the order of the text. A line with several orders has a verdict on each.
    pub verdicts: Vec<Verdict>,
    /// What the orders, or the trial, did to those that stood before.
    pub changes: Vec<Change>,
    /// To be passed on at once. Words for everyone are among the orders.
    pub messages: Vec<Message>,
    pub requests: Vec<Request>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub place: Place,
    /// Its own part of the line.
    pub text: String,
    pub fate: Fate,
    /// It follows `what if`, so whatever its fate, it is not filed.
    pub is_trial: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Obeyed,
    Sent,
    PassedOver(Skip),
    /// A group's order that is not for this member, which lacks the means.
    Excused(Problem),
    /// Something that the writer should look at again.
    Doubtful(Problem),
    Refused(Problem),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub reason: Reason,
    /// What the writer could send to mend it.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// The writer's own words, mended.
    Text {
        heading: Option<Heading>,
        text: String,
    },
    Orders {
        unit: UnitId,
        orders: Vec<Order>,
        /// They join the unit's others of their kind.
        also: bool,
    },
}

/// How one unit's orders changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub unit: UnitId,
    pub added: Vec<Order>,
    pub removed: Vec<Order>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub to: Audience,
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The reader's own complaint.
    Advice(Advice),
    Name {
        written: String,
        role: Role,
        miss: Miss,
    },
    NoHeading,
    /// It follows a heading that was refused.
    NoUnit,
    /// It stands below some chat, and would undo an order above that.
    BelowChat,
    /// A group has no unit left in it.
    EmptyGroup,
    /// Groups have multiplied the orders past this limit.
    TooManyOrders(usize),
    /// Two ships are each to do the same as the other.
    Circular,
    /// A ship is told to `escort` another, which could be to follow it or to defend it.
    Escort,
    /// The target is an ally's unit.
    Ally(UnitId),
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
    /// It took the place of an order that the same mail gave.
    Replaces(UnitId, Box<Order>),
    /// It says what a ship does without orders, beside this order, which was kept.
    Needless(UnitId, Box<Order>),
    /// Orders from an earlier mail that went only because they were of the same kind.
    Drops(UnitId, Vec<Order>),
    /// Taking this order out of the form did not cancel it.
    StillStands(UnitId, Box<Order>),
    /// The ship cannot stop this turn, and slows to this speed.
    CannotStop(UnitId, f64),
    /// No ship is known to be of this class, so its size was taken.
    TakenAsSize(String, Size),
    /// The unit has no system or squadron of the kind that the order is for.
    Lacks(UnitId, Means),
    /// This weapon fires from a list of targets, and was given a place or an option.
    NotAimed(String),
    /// This weapon takes one target, and was given a list, a range or a system to aim for.
    OneTarget(String),
    /// This weapon fires dead ahead, and was given a target.
    DeadAhead(String),
    /// This weapon has only these settings.
    Settings(String, Vec<String>),
}

/// What an order needs, where no fault of the rules names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Ordnance(OrdnanceKind),
    TunableWeapon,
}

/// What a name was meant to be the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Heading,
    Target,
    Friend,
    /// Any unit, to steer by.
    Guide,
    SquadronOf(UnitId),
    SystemOf(UnitId),
    Side,
}

impl Offer {
    pub(super) fn order(unit: UnitId, order: Order) -> Self {
        Self::Orders {
            unit,
            orders: vec![order],
            also: false,
        }
    }
}

impl Reason {
    /// For a fault that is found before there is an order to show.
    pub(super) fn illegal(unit: UnitId, fault: Fault) -> Self {
        Self::Illegal {
            unit,
            order: None,
            fault,
            fits: None,
        }
    }
}

impl From<Reason> for Problem {
    fn from(reason: Reason) -> Self {
        let offers = Vec::new();
        Self { reason, offers }
    }
}

impl Checked {
    /// The orders so far as they would stand if any trial were filed too.
    pub fn tried_on<'a>(&self, pending: &'a Orders) -> Cow<'a, Orders> {
        let mut orders = Cow::Borrowed(pending);
        if let Some(trial) = &self.trial {
            orders.to_mut().merge(trial.clone());
        }
        orders
    }

    pub fn refusals(&self) -> impl Iterator<Item = (&Verdict, &Problem)> {
        self.verdicts
            .iter()
            .filter_map(|verdict| match &verdict.fate {
                Fate::Refused(problem) => Some((verdict, problem)),
                _ => None,
            })
    }

    pub fn doubts(&self) -> impl Iterator<Item = (&Verdict, &Problem)> {
        self.verdicts
            .iter()
            .filter_map(|verdict| match &verdict.fate {
                Fate::Doubtful(problem) => Some((verdict, problem)),
                _ => None,
            })
    }

    /// Each line that was refused in whole or in part, and was not just tried.
    pub fn refused_lines(&self) -> Vec<&Place> {
        lines(self.refusals())
    }

    /// Each other line that the writer should look at again.
    pub fn doubtful_lines(&self) -> Vec<&Place> {
        let refused: BTreeSet<_> = self
            .refused_lines()
            .into_iter()
            .map(|place| (&place.file, place.line))
            .collect();
        let mut lines = lines(self.doubts());
        lines.retain(|place| !refused.contains(&(&place.file, place.line)));
        lines
    }

    /// Whether the writer is owed time to mend something.
    pub fn needs_mending(&self) -> bool {
        self.refusals()
            .chain(self.doubts())
            .any(|(verdict, _)| !verdict.is_trial)
    }

    /// Refuses a message after all, as its hearers cannot be found.
    pub fn refuse_message(&mut self, message: &Message, advice: Advice) {
        let is_it =
            |verdict: &&mut Verdict| verdict.fate == Fate::Sent && verdict.place == message.place;
        if let Some(verdict) = self.verdicts.iter_mut().find(is_it) {
            verdict.fate = Fate::Refused(Problem::advised(advice, None));
        }
    }
}

fn lines<'a>(problems: impl Iterator<Item = (&'a Verdict, &'a Problem)>) -> Vec<&'a Place> {
    let filed = problems.filter(|(verdict, _)| !verdict.is_trial);
    let mut places: Vec<&Place> = filed.map(|(verdict, _)| &verdict.place).collect();
    places.dedup();
    places
}

impl Problem {
    /// The reader's complaint, with its fixes under the heading that the line stood under.
    pub(super) fn advised(advice: Advice, heading: Option<&Heading>) -> Self {
        let offer = |fix: &Fix| match fix.clone() {
            Fix::Order(text) => Offer::Text {
                heading: heading.cloned(),
                text,
            },
            Fix::Line(text) => Offer::Text {
                heading: None,
                text,
            },
        };
        Self {
            offers: advice.fixes.iter().map(offer).collect(),
            reason: Reason::Advice(advice),
        }
    }
}
