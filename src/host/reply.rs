//! Writing back to a player, at the address that they wrote from and within an hourly allowance.

use super::briefing::{Plate, preview};
use super::intake::{Pass, Visit, subject_words};
use super::pending::Pending;
use super::post::Content;
use super::{Game, Result};
use crate::model::Request;
use crate::report;
use crate::report::notices::{self, Notice};
use crate::store::Change;
use crate::view::Checked;
use jiff::SignedDuration;

/// Answers to one player in an hour. Their orders still count beyond it.
const REPLIES: usize = 15;
/// Of those, for mail without a key. Anyone can forge that, so it must not use them all up.
const KEYLESS_REPLIES: usize = 10;

impl Game {
    pub(super) fn send_receipt(
        &mut self,
        change: &Change,
        visit: &Visit,
        pending: &Pending,
        checked: &Checked,
        notes: &[String],
    ) -> Result<()> {
        let Visit { player, mail, .. } = visit;
        let envelope = self.envelope("receipt", &player.name, visit.from);
        let view = self.view(&player.viewer());
        // Lost art must not cost a player their receipt. The next turn will name the file.
        let art = self.art().ok();
        let preview = art
            .and_then(|art| preview(art, view, &checked.tried_on(&pending.orders), &player.ships));
        let plates = Vec::from_iter(preview.as_deref().map(|png| Plate {
            file: "preview.png",
            caption: "Your plotted moves",
            png,
        }));
        let letter = self.brief(Some(player), &pending.orders, &plates, notes, |briefing| {
            report::receipt(view, briefing, checked)
        });
        let subject = self.reply_subject(visit, "receipt");
        self.queue(
            change,
            &envelope,
            Content::letter(&subject, &letter, &plates).answering(mail),
        )
    }

    pub(super) fn reply(&mut self, change: &Change, visit: &Visit, notice: &Notice) -> Result<()> {
        if !self.may_reply(visit) {
            return Ok(());
        }
        let envelope = self.envelope(notice.kind, &visit.player.name, visit.from);
        let subject = notices::reply_subject(&visit.mail.subject);
        self.queue(
            change,
            &envelope,
            Content::plain(&subject, &notice.text).answering(visit.mail),
        )
    }

    pub(super) fn serve(
        &mut self,
        change: &mut Change,
        visit: &Visit,
        favour: Request,
    ) -> Result<&'static str> {
        if !self.may_reply(visit) {
            return Ok("not answered: too many replies this hour");
        }
        if favour == Request::Resend {
            let seats = self.roster.at(visit.from).into_iter();
            let seats: Vec<_> = seats
                .map(|player| (player.clone(), visit.from.clone()))
                .collect();
            self.reissue(change, seats)?;
            return Ok("report sent again");
        }
        let envelope = self.envelope("help", &visit.player.name, visit.from);
        let letter = report::help(&self.book.options);
        let subject = self.reply_subject(visit, "how to write orders");
        self.queue(
            change,
            &envelope,
            Content::letter(&subject, &letter, &[]).answering(visit.mail),
        )?;
        Ok("help sent")
    }

    /// Mail programs thread by subject too, so the player's own is kept if it has their key.
    fn reply_subject(&self, visit: &Visit, topic: &str) -> String {
        let key = self.key(&visit.player);
        if subject_words(visit.mail).any(|word| word == key) {
            return notices::reply_subject(&visit.mail.subject);
        }
        self.subject(Some(&visit.player), topic)
    }

    /// Takes one answer from the player's allowance, if any is left.
    pub(super) fn may_reply(&mut self, visit: &Visit) -> bool {
        let is_recent =
            |time: &_| self.now.duration_since(*time).abs() < SignedDuration::from_hours(1);
        self.ledger.replies.retain(|_, times| {
            times.retain(is_recent);
            !times.is_empty()
        });
        let times = self
            .ledger
            .replies
            .entry(visit.player.name.clone())
            .or_default();
        let most = if visit.pass == Pass::ThisRound {
            REPLIES
        } else {
            KEYLESS_REPLIES
        };
        let allowed = times.len() < most;
        if allowed {
            times.push(self.now);
        }
        allowed
    }
}
