//! Orders as they were written, before anything has been checked against the game.

use super::{Action, Course, Edict, FireOrder, Move, Order, OrderKind};
use super::{Fleet, FleetChange};

/// Everything in one mail or file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrderSheet {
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
    pub place: Place,
    /// The clause's own part of the line.
    pub text: String,
    pub clause: Clause,
    pub manner: Manner,
}

/// A line of a mail or a file, or a whole attachment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// None for the text of a mail.
    pub file: Option<String>,
    /// Counted from 1. Zero stands for the whole file.
    pub line: usize,
    pub is_quoted: bool,
    /// The whole line, as typed.
    pub quote: String,
}

/// How an order stands to the unit's earlier ones of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// It replaces them, which the writer may not have meant.
    #[default]
    Plain,
    /// `also`: it joins them.
    Also,
    /// `instead`: it is meant to replace them.
    Instead,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// Starts the orders of a unit or a group.
    Heading(Heading),
    /// Something that may have been meant as a heading, so the one above ends here.
    EndOfHeading,
    Move(Move),
    Order(Order<String>),
    Shorthand(Shorthand),
    /// A line of our form that came back as it was sent, or else was taken out.
    FormLine {
        unit: String,
        order: Order<String>,
        is_deleted: bool,
    },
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
    /// A line that changes the writer's fleet in the set-up round.
    FleetChange(FleetChange),
    /// The fleet that a mail's attachments and such lines come to, once it has been found legal.
    Fleet(Box<Fleet>),
    /// What follows is to be tried, and not filed.
    WhatIf,
    PassedOver(Skip),
    /// Something that the writer should look at again.
    Doubtful(Advice),
    Unreadable(Advice),
}

/// Whom orders are for: `Heron`, `the rest`, or `cruisers and Gale, except Swift`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    pub members: Vec<Member>,
    pub except: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Member {
    All,
    Rest,
    /// A unit, or else a class, a size or a side.
    Named(String),
    /// `every cruiser`, where the singular means them all.
    Every(String),
}

/// Words that stand for different orders, depending on the unit.
#[derive(Clone, Debug, PartialEq)]
pub enum Shorthand {
    /// `fire everything`: the general line, and one for each one-shot weapon.
    Everything(FireOrder<String>),
    /// `hold fire until within 12`.
    Within(f64),
    /// `missiles at Heron`: the order, as often as the ship can obey it.
    Repeated(Order<String>),
    /// `same as Heron`, or with a kind, `same move as Heron`.
    SameAs(String, Option<OrderKind>),
    SameAsLastTurn,
    /// `cancel launch`, or with the one order, `cancel launch A`.
    Cancel(OrderKind, Option<Order<String>>),
    /// `arm A as interceptor`, which is written on the carrier's line and is for these squadrons.
    ForSquadrons(Vec<String>, Action),
    /// A squadron's `move 12 on course 3`.
    Fly(f64, Course),
}

/// Why something was not read as an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// A greeting, or anything else that is in the writer's own words.
    Chat,
    /// A reason or an aside beside an order.
    Remark,
    Signature,
    /// A mail program's footer, armour or header.
    Boilerplate,
    /// Quoted or copied text.
    Quote,
    /// A `#` comment, a label or the frame of the form.
    Layout,
    /// An attachment that holds no orders.
    Attachment,
}

/// What is wrong with a line, or may be, and how to mend it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub problem: String,
    pub hint: Option<String>,
    pub fixes: Vec<Fix>,
}

/// Text that a writer can send in place of theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// An order, to stand under the same heading.
    Order(String),
    /// A line that needs no heading, or has its own.
    Line(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    Side,
    Gm,
    /// A player, a side, or a ship whose captain is meant.
    Named(String),
}

/// The name by which a message goes to the one other side in a game of two.
pub const OPPONENT: &str = "the enemy";

/// Something asked of the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Status,
    Resend,
    Help,
    Plan,
    Advise,
    Wait,
    Ready,
}

/// The names that a writer knows. The reader needs them to tell where one order ends and the next
/// begins, and an order from chat.
pub trait Names {
    /// Any contact, or a class of them.
    fn unit(&self, name: &str) -> Likeness;
    /// A unit or group that the writer commands.
    fn commanded(&self, name: &str) -> Likeness;
    /// A system on one of the writer's ships.
    fn system(&self, name: &str) -> Likeness;
    fn is_side(&self, name: &str) -> bool;
    fn has_one_enemy(&self) -> bool;
    fn is_gm(&self) -> bool;
    fn is_setting_up(&self) -> bool;
}

/// How well some words fit a known name, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unknown,
    Misspelt,
    /// The start of a name, or some of its words.
    Part,
    Whole,
}

impl Likeness {
    pub fn is_known(self) -> bool {
        self >= Self::Part
    }
}

impl Advice {
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            problem: problem.into(),
            ..Self::default()
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}

impl Heading {
    pub fn all() -> Self {
        Self {
            members: vec![Member::All],
            except: Vec::new(),
        }
    }

    pub fn of(name: &str) -> Self {
        Self {
            members: vec![Member::Named(name.to_owned())],
            except: Vec::new(),
        }
    }
}

impl Clause {
    /// Whether it tells a unit to do something.
    pub fn is_order(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Order(_) | Self::Shorthand(_))
    }

    /// Whether it asks for anything, or seems to.
    pub fn is_business(&self) -> bool {
        !matches!(
            self,
            Self::PassedOver(_) | Self::Heading(_) | Self::EndOfHeading
        )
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

    /// The clauses that ask for anything, or seem to.
    pub fn business(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.entries.iter();
        entries.filter(|entry| entry.clause.is_business())
    }
}
