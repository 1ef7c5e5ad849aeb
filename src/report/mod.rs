//! A view put into words: reports, receipts and the order form.
//!
//! Nothing here sees the battle itself, so nothing here can give a secret away.

mod contacts;
mod data;
mod deployment;
mod dice_log;
mod effects;
mod faults;
pub mod fleet_faults;
mod forecast;
mod form;
mod help;
mod letter;
pub mod notices;
mod objectives;
mod own_text;
mod phrases;
mod primer;
mod receipt;
mod refusals;
mod rolls;
mod scenario;
mod setup;
mod sheets;
mod summary;
mod turn;

pub use data::{json, map_file};
pub use dice_log::{LogSection, dice_log};
pub use form::{form, form_body, order_text};
pub use help::{help, terms};
pub use letter::Letter;
pub use objectives::result;
pub use own_text::starts_our_text;
pub use phrases::{count, listed};
pub use primer::example;
pub use receipt::{MOST_LISTED, problem_counts, receipt};
pub use refusals::offered;
pub use scenario::scenario_summary;
pub use setup::notice;
pub use sheets::{Sheets, damage_log};
pub use summary::summary;
pub use turn::{full_report, turn_report};

use crate::model::UnitId;
use crate::view::OwnOrders;
use std::collections::BTreeSet;

/// What a mail must say that a view cannot tell: whom it is for, and how to answer.
#[derive(Clone, Copy, Debug)]
pub struct Briefing<'a> {
    pub game: &'a str,
    pub player: &'a str,
    /// The ships that the reader commands. A spectator has none.
    pub ships: &'a BTreeSet<UnitId>,
    /// None for the GM and for spectators.
    pub key: Option<&'a str>,
    /// In words, such as `Friday 8 January, 20:00 GMT`.
    pub deadline: Option<&'a str>,
    /// The game's address and the subject, for the "Write orders" link.
    pub reply_to: Option<&'a str>,
    pub subject: &'a str,
    pub figures: &'a [Figure<'a>],
    /// The reader's own orders so far for the coming turn.
    pub pending: &'a OwnOrders,
    /// The turn was taken back and run again.
    pub correction: bool,
    /// It is the reader's first report, or the game's.
    pub is_welcome: bool,
    /// For the opening and closing mails.
    pub seed_hash: Option<&'a str>,
    /// For the closing mail only.
    pub seed: Option<&'a str>,
    /// Paragraphs from the host, shown near the top. Line breaks in one are kept.
    pub notes: &'a [String],
}

/// A picture that is shown inline.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// The content id of its part of the mail.
    pub id: &'a str,
    pub caption: &'a str,
}
