//! The limits on one set of orders, which keep the cost of checking and mailing it in proportion.

use super::frame::{Marked, Role};
use crate::model::{Advice, Clause, Order, limits};

const MOST_MESSAGES: usize = 200;
/// A message to all is copied into every report.
pub const MOST_SPOKEN_KIB: usize = 256;

/// How much a player may write in one part of a mail. Quotes and blank lines do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextLimit {
    lines: usize,
    kib: usize,
}

impl TextLimit {
    /// For mail that can give no orders, and is read only for a request such as `help`.
    pub const REQUEST: Self = Self { lines: 20, kib: 1 };

    /// Leaves room for a form that has been filled in, and for messages.
    pub fn for_ships(ships: usize) -> Self {
        Self {
            lines: 500 + 20 * ships,
            kib: 24 + ships / 2,
        }
    }

    /// Counts each line that it is given, and says whether the total is still within the limit.
    pub(super) fn counter(self) -> impl FnMut(&str) -> bool {
        let (mut lines, mut bytes) = (0, 0);
        move |text| {
            (lines, bytes) = (lines + 1, bytes + text.len());
            lines <= self.lines && bytes <= self.kib << 10
        }
    }

    /// Refuses the first line that is past the limit, and drops all below it.
    pub(super) fn cut(self, marked: &mut Vec<Marked>) {
        let mut fits = self.counter();
        let is_past = |it: &Marked| {
            matches!(it.role, Role::Read | Role::Outside)
                && !it.line.is_blank()
                && !fits(it.line.text)
        };
        let Some(at) = marked.iter().position(is_past) else {
            return;
        };
        let problem = format!(
            "this mail is past the limit of {} lines or {} KiB of text, so nothing from here on was read",
            self.lines, self.kib
        );
        marked.truncate(at + 1);
        marked[at].role = Role::Settled(vec![Clause::Unreadable(Advice::new(problem))]);
    }
}

#[derive(Default)]
pub struct TextCount {
    items: usize,
    edicts: usize,
    messages: usize,
    spoken: usize,
}

impl TextCount {
    /// Whether reading must stop.
    pub fn is_full(&self) -> bool {
        self.items >= limits::ORDERS
    }

    /// Counts a clause. Gives the limit that it passes, if any.
    pub fn count(&mut self, clause: &Clause) -> Option<String> {
        self.items += 1;
        match clause {
            Clause::Order(Order::Fire(fire)) => self.items += fire.targets.len(),
            Clause::Edict { .. } if self.edicts == limits::EDICTS => {
                return Some(format!("{} of the GM's orders", limits::EDICTS));
            }
            Clause::Edict { .. } => self.edicts += 1,
            Clause::Say { text, .. } | Clause::Comment(text) => {
                if self.messages == MOST_MESSAGES {
                    return Some(format!("{MOST_MESSAGES} messages"));
                } else if self.spoken + text.len() > MOST_SPOKEN_KIB << 10 {
                    return Some(format!("{MOST_SPOKEN_KIB} KiB of messages"));
                }
                self.messages += 1;
                self.spoken += text.len();
            }
            _ => {}
        }
        None
    }
}
