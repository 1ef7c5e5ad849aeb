//! The sizes past which input is refused, so that time and memory stay in proportion to it.

use super::{Clause, Order};
use serde::{Deserialize, Serialize};

pub const TEXT_BYTES: usize = 16 << 20;
pub const OBJECTS: usize = 50_000;
pub const CLASSES: usize = 2_000;
/// Orders in one mail or file: ten for each object that a game can hold.
pub const ORDERS: usize = 10 * OBJECTS;
/// Each of the GM's orders is checked against those before it.
pub const EDICTS: usize = 5_000;
pub const PIXELS: u64 = 64_000_000;
/// Masses, boxes, speeds and the like, so that sums of them cannot overflow.
pub const LARGEST: u32 = 1_000_000;
/// No table is this big, and sums of smaller coordinates stay exact enough.
pub const FURTHEST: f64 = 1e9;
/// All the files of ships in one mail.
pub const FLEET_BYTES: usize = 1 << 20;
/// The ships that one player brings, and the designs in one mail.
pub const FLEET_SHIPS: usize = 100;
/// The systems and squadrons of all the designs in one mail, and of all the ships that one player brings.
pub const FLEET_SYSTEMS: usize = 4_000;
/// A player's designs stay on offer for the round, up to so many mails' worth.
pub const FLEET_MAILS: usize = 3;
/// The `take`, `drop` and `rename` orders in one mail.
pub const FLEET_CHANGES: usize = 200;
/// The characters in the name or the class of a ship that a player brings.
pub const SHIP_NAME: usize = 40;
pub const ARMOUR_LAYERS: usize = 8;
pub const FORMULA_DEPTH: usize = 32;
pub const FORMULA_DICE: usize = 1_000;

/// What one player has said to one hearer, or to all, in a turn.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spoken {
    messages: usize,
    bytes: usize,
}

impl Spoken {
    const MESSAGES: usize = 20;
    const KIB: usize = 16;

    pub fn and(self, text: &str) -> Self {
        Self {
            messages: self.messages + 1,
            bytes: self.bytes + text.len(),
        }
    }

    /// Fails with the limit that it is past.
    pub fn check(self) -> Result<(), String> {
        if self.messages > Self::MESSAGES {
            Err(format!("{} messages a turn", Self::MESSAGES))
        } else if self.bytes > Self::KIB << 10 {
            Err(format!("{} KiB of messages a turn", Self::KIB))
        } else {
            Ok(())
        }
    }
}

/// What one mail or file has held so far.
#[derive(Default)]
pub struct SheetCount {
    orders: usize,
    edicts: usize,
    spoken: Spoken,
}

impl SheetCount {
    const MESSAGES: usize = 200;
    /// A message to all is copied into every report.
    const SPOKEN_KIB: usize = 256;

    pub fn is_full(&self) -> bool {
        self.orders >= ORDERS
    }

    /// Counts a clause, or fails with the limit that it is past.
    pub fn add(&mut self, clause: &Clause) -> Result<(), String> {
        self.orders += 1;
        match clause {
            Clause::Order(Order::Fire(fire)) => self.orders += fire.targets.len(),
            Clause::Edict { .. } if self.edicts == EDICTS => {
                return Err(format!("{EDICTS} of the GM's orders"));
            }
            Clause::Edict { .. } => self.edicts += 1,
            Clause::Say { text, .. } | Clause::Comment(text) => {
                let spoken = self.spoken.and(text);
                if spoken.messages > Self::MESSAGES {
                    return Err(format!("{} messages", Self::MESSAGES));
                } else if spoken.bytes > Self::SPOKEN_KIB << 10 {
                    return Err(format!("{} KiB of messages", Self::SPOKEN_KIB));
                }
                self.spoken = spoken;
            }
            _ => {}
        }
        Ok(())
    }
}
