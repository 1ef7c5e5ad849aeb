//! How much mail one player may send and be sent, so that nobody can use up the provider's limit.

use super::Inbox;
use super::admission::{KeyCheck, PlayerMail};
use crate::mail::Address;
use crate::report::notices;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Mails with a good key from one player in a round.
pub const MAILS: usize = 100;
/// Answers to one player in an hour. Their orders still count beyond it.
const REPLIES: usize = 15;
/// Of those, for mail without a key. Anyone can forge that, so it must not use them all up.
const KEYLESS_REPLIES: usize = 10;
const KEYLESS_REPLIES_A_ROUND: usize = 30;

/// What one player has used in a round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub mails: usize,
    keyless_replies: usize,
    /// Those that their key has come from, and that the GM has been told of.
    pub other_addresses: BTreeSet<Address>,
}

/// Permission to send one answer.
pub struct ReplyPermit {
    /// To be said in it, if it is the last for now.
    pub last: Option<String>,
}

impl Inbox {
    /// Takes one answer from the player's allowance, if any is left.
    pub(super) fn reply_permit(
        &mut self,
        sent: &PlayerMail,
        now: Timestamp,
    ) -> Option<ReplyPermit> {
        let is_recent =
            |time: &Timestamp| now.duration_since(*time).abs() < SignedDuration::from_hours(1);
        self.progress.replies.retain(|_, times| {
            times.retain(is_recent);
            !times.is_empty()
        });
        let has_key = sent.key == KeyCheck::ThisRound && sent.player.addresses.contains(sent.from);
        let usage = self.received.usage(sent.player);
        let name = sent.player.name.clone();
        let times = self.progress.replies.entry(name).or_default();
        let limits: &[(usize, usize, &str)] = match has_key {
            true => &[(times.len(), REPLIES, "an hour")],
            false => &[
                (
                    usage.keyless_replies,
                    KEYLESS_REPLIES_A_ROUND,
                    "a turn for mail without this turn's key",
                ),
                (
                    times.len(),
                    KEYLESS_REPLIES,
                    "an hour for mail without this turn's key",
                ),
            ],
        };
        if limits.iter().any(|(used, most, _)| used >= most) {
            return None;
        }
        times.push(now);
        usage.keyless_replies += usize::from(!has_key);
        let reached = limits.iter().find(|(used, most, _)| used + 1 == *most);
        Some(ReplyPermit {
            last: reached.map(|&(_, most, span)| notices::last_answer(most, span)),
        })
    }
}
