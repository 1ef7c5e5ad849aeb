//! The limits on one set of orders, which keep the cost of checking and mailing it in proportion.

use crate::model::{Clause, Order, limits};

const MOST_MESSAGES: usize = 200;
/// A message to all is copied into every report.
pub const MOST_SPOKEN_KIB: usize = 256;

#[derive(Default)]
pub struct Tally {
    items: usize,
    edicts: usize,
    messages: usize,
    spoken: usize,
}

impl Tally {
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
