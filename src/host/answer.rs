//! Answering a player: filing their orders, serving their requests, and sending a receipt.

use super::briefing::{Plate, preview};
use super::intake::{Pass, Visit, subject_words};
use super::pending::Pending;
use super::post::Content;
use super::records::{Filer, Filing, IncidentKind, Round};
use super::{Game, Result, quote};

use crate::model::{Clause, Orders, Request};

use crate::report::notices::{self, Notice, Refusal};
use crate::report::{self, count};
use crate::store::{Change, Stage};
use crate::view::{Author, Checked};
use jiff::SignedDuration;

/// Answers to one player in an hour. Their orders still count beyond it.
const REPLIES: usize = 15;
/// Of those, for mail without a key. Anyone can forge that, and must not use up a player's receipts.
const KEYLESS_REPLIES: usize = 10;

impl Game {
    /// Does what a message asks, as far as its key allows, and says what that was.
    pub(super) fn answer(
        &mut self,
        change: &mut Change,
        visit: &Visit,
        pending: &mut Option<Pending>,
    ) -> Result<String> {
        let pending = match pending {
            Some(pending) => pending,
            None => pending.insert(self.pending()?),
        };
        let (favours, is_all) = favours(visit);
        let mut news = Vec::new();
        if !is_all {
            news.push(match &visit.pass {
                Pass::ThisRound => self.take_orders(change, visit, pending)?,
                Pass::Later(stage) => self.keep_for_later(change, visit, *stage)?,
                Pass::Refused(refusal) => self.refuse(change, visit, refusal)?,
            });
        }
        for favour in favours {
            news.push(self.serve(change, visit, favour)?.to_owned());
        }
        Ok(format!("{}: {}", visit.player.name, news.join("; ")))
    }

    fn take_orders(
        &mut self,
        change: &Change,
        visit: &Visit,
        pending: &mut Pending,
    ) -> Result<String> {
        let Visit {
            player, written, ..
        } = visit;
        let place = self.place_for(visit);
        let is_latest = place == self.round.filings.len();
        let earlier = (!is_latest)
            .then(|| self.pending_from(&self.round.filings[..place]))
            .transpose()?;
        let author = Author::Player {
            name: player.name.clone(),
            ships: player.ships.clone(),
        };
        let earlier = &earlier.as_ref().unwrap_or(pending).orders;
        let checked = self
            .view(&player.viewer())
            .check(&written.sheet, &author, earlier);
        let mut notes = self.relay(change, Some(player), &checked.messages)?;
        if let Some(refusal) = self
            .closed(visit)
            .filter(|_| checked.orders != Orders::default())
        {
            return self.refuse(change, visit, &refusal);
        }
        let known = [
            self.form(player, &Orders::default()),
            self.form(player, &pending.orders),
        ];
        let typed = pending.stance(player).map_or("", |stance| &stance.written);
        let edited = quote::edits(
            &written.body.quoted,
            &[&known[0], &known[1], typed, &written.body.written],
        );
        if self.closed(visit).is_none()
            && let Some(filing) = filing(visit)
        {
            pending.add(&filing, &written.body.written, &checked);
            self.round.filings.insert(place, filing);
            if !is_latest {
                *pending = self.pending_around(place, visit, &checked)?;
                notes.push(notices::OVERTAKEN.to_owned());
            }
        }
        notes.extend(self.request_notes(&checked.requests, pending));
        notes.extend(notices::quoted_form(&edited));
        let news = self.describe(visit, &checked, &edited);
        if !self.may_reply(visit) {
            return Ok(format!("{news} (no receipt: too many this hour)"));
        }
        self.send_receipt(change, visit, pending, &checked, notes)?;
        Ok(news)
    }

    /// Where a message belongs among the round's filings.
    fn place_for(&self, visit: &Visit) -> usize {
        let is_before = |filing: &Filing| {
            !visit.arrival.witnessed || filing.arrived.as_second() <= visit.arrival.time.as_second()
        };
        let last_before = self.round.filings.iter().rposition(is_before);
        last_before.map_or(0, |index| index + 1)
    }

    /// The pending orders with a filing at `place` whose file is not yet in the inbox.
    fn pending_around(&self, place: usize, visit: &Visit, checked: &Checked) -> Result<Pending> {
        let filings = &self.round.filings;
        let mut pending = self.pending_from(&filings[..place])?;
        pending.add(&filings[place], &visit.written.body.written, checked);
        self.add_filings(&mut pending, &filings[place + 1..])?;
        Ok(pending)
    }

    /// Why the round takes no more orders from players, if it does not.
    fn closed(&self, visit: &Visit) -> Option<Refusal> {
        if self.round.played {
            return Some(Refusal::Reopened);
        }
        // When the GM plays each turn by hand, orders are welcome until then.
        let cutoff = self
            .cutoff()
            .filter(|_| !self.settings.schedule.notify_only)?;
        (visit.arrival.time > cutoff).then(|| Refusal::Late {
            arrived: self.spell(visit.arrival.time),
            cutoff: self.spell(cutoff),
        })
    }

    fn request_notes(&self, requests: &[Request], pending: &Pending) -> Vec<String> {
        let note = |request: &Request| match request {
            Request::Wait => Some(notices::WAITING.to_owned()),
            Request::Ready => Some(notices::READY.to_owned()),
            Request::Status => Some(notices::who_owes(&self.debtors(pending))),
            Request::Resend | Request::Help => None,
        };
        requests.iter().filter_map(note).collect()
    }

    /// The GM's summary. What did not count is also noted for `status`.
    fn describe(&mut self, visit: &Visit, checked: &Checked, edited: &[String]) -> String {
        let mut news = match checked.orders.units.len() {
            0 if edited.is_empty() => "no orders".to_owned(),
            0 => "no orders, but some were typed inside the quote".to_owned(),
            units => format!("orders for {}", count(units, "unit")),
        };
        if let Some(first) = checked.refusals.first() {
            news += &format!(
                ", {} refused (first: {})",
                count(checked.refusals.len(), "line"),
                first.quote
            );
        }
        if !checked.refusals.is_empty() || !edited.is_empty() {
            self.log(
                IncidentKind::Refused,
                format!("{}: {news} ({})", visit.player.name, visit.file),
            );
        }
        news
    }

    fn send_receipt(
        &mut self,
        change: &Change,
        visit: &Visit,
        pending: &Pending,
        checked: &Checked,
        notes: Vec<String>,
    ) -> Result<()> {
        let Visit { player, mail, .. } = visit;
        let envelope = self.envelope("receipt", &player.name, visit.from);
        let view = self.view(&player.viewer());
        // Lost art must not cost a player their receipt. The next turn will name the file.
        let art = self.art().ok();
        let preview = art.and_then(|art| preview(art, view, &pending.orders, &player.ships));
        let plates = Vec::from_iter(preview.as_deref().map(|png| Plate {
            file: "preview.png",
            caption: "Your plotted moves",
            png,
        }));
        let letter = self.brief(Some(player), &pending.orders, &plates, &notes, |briefing| {
            report::receipt(view, briefing, checked, None)
        });
        let subject = self.reply_subject(visit, "receipt");
        self.queue(
            change,
            &envelope,
            Content::letter(&subject, &letter, &plates).answering(mail),
        )
    }

    /// Orders for the turn after one that was taken back cannot be checked until that is played.
    fn keep_for_later(&mut self, change: &Change, visit: &Visit, stage: Stage) -> Result<String> {
        let mut round = Round::read(self.store(), stage)?.unwrap_or_default();
        if round.played {
            return self.refuse(change, visit, &Refusal::Reopened);
        }
        round.filings.extend(filing(visit));
        round.write(change, stage)?;
        self.reply(change, visit, &notices::kept_for_later(&stage.title()))?;
        Ok(format!(
            "orders kept until {} has been played again",
            stage.title()
        ))
    }

    fn refuse(&mut self, change: &Change, visit: &Visit, refusal: &Refusal) -> Result<String> {
        let news = format!("refused, as {}", refusal.reason());
        let entry = format!(
            "{} ({}): {news} ({})",
            visit.player.name, visit.from, visit.file
        );
        self.log(IncidentKind::Refused, entry);
        self.reply(change, visit, &refusal.notice())?;
        Ok(news)
    }

    fn reply(&mut self, change: &Change, visit: &Visit, notice: &Notice) -> Result<()> {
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

    fn serve(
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

    /// Mail programs thread by subject too, so the player's own is kept if a reply to it would count.
    fn reply_subject(&self, visit: &Visit, topic: &str) -> String {
        let key = self.key(&visit.player);
        if subject_words(visit.mail).any(|word| word == key) {
            return notices::reply_subject(&visit.mail.subject);
        }
        self.subject(Some(&visit.player), topic)
    }

    /// Takes one answer from the player's allowance, if any is left.
    fn may_reply(&mut self, visit: &Visit) -> bool {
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

/// The requests that need no key, and whether the message holds nothing else.
fn favours(visit: &Visit) -> (Vec<Request>, bool) {
    let entries = visit.written.sheet.entries.iter();
    let mut clauses: Vec<&Clause> = entries.map(|entry| &entry.clause).collect();
    clauses.retain(|clause| !matches!(clause, Clause::Unreadable { .. }));
    let in_subject = |word: &str| {
        let is_reply = visit.mail.in_reply_to.is_some();
        clauses.is_empty() && !is_reply && subject_words(visit.mail).any(|own| own == word)
    };
    let favours: Vec<Request> = [(Request::Help, "help"), (Request::Resend, "resend")]
        .into_iter()
        .filter(|&(favour, word)| clauses.contains(&&Clause::Request(favour)) || in_subject(word))
        .map(|(favour, _)| favour)
        .collect();
    let is_favour =
        |clause: &&Clause| matches!(clause, Clause::Request(asked) if favours.contains(asked));
    let is_all = !favours.is_empty() && clauses.iter().all(is_favour);
    (favours, is_all)
}

fn filing(visit: &Visit) -> Option<Filing> {
    Some(Filing {
        file: visit.file.to_owned(),
        arrived: visit.arrival.time,
        filer: Filer::Player {
            name: visit.player.name.clone(),
            address: visit.from.clone(),
            side: visit.player.side.clone()?,
            ships: visit.player.ships.clone(),
        },
    })
}
