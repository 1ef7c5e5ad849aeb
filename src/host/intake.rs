//! Deciding what an incoming message is, and whether it can be trusted.
//!
//! A message is stored in the same change as its answers, and under a name made from its content,
//! so it is acted on exactly once however often it is fetched.

use super::keys::Keys;
use super::pending::Pending;
use super::reading::{claim, typed_header};
use super::records::IncidentKind;
use super::roster::Player;
use super::{Game, Result};
use crate::formats::{excerpt, orders};
use crate::mail::{Address, Bounce, Class, Incoming};
use crate::model::SheetHeader;
use crate::report::notices::Refusal;
use crate::store::{self, Stage};
use jiff::Timestamp;
use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub time: Timestamp,
    /// A server gave the time. A mere file time does not say which of two messages came first.
    pub witnessed: bool,
}

pub enum Fate {
    /// Taken in before.
    Known,
    /// Not for this game.
    Foreign,
    /// What became of it.
    New(String),
}

/// A message from a registered address.
pub struct Visit<'a> {
    pub mail: &'a Incoming,
    pub from: &'a Address,
    /// Its name in the inbox.
    pub file: &'a str,
    pub arrival: Arrival,
    pub player: Player,
    pub pass: Pass,
}

/// What a message's key is good for.
#[derive(Clone, Debug, PartialEq)]
pub enum Pass {
    ThisRound,
    /// The round after a stage that has been taken back.
    Later(Stage),
    Refused(Refusal),
}

impl Game {
    /// Acts on one message. `pending` saves working the orders out again for each of a batch.
    pub(super) fn receive(
        &mut self,
        mail: &Incoming,
        raw: &[u8],
        arrival: Arrival,
        pending: &mut Option<Pending>,
    ) -> Result<Fate> {
        let sender = mail.from.as_ref().map_or("", Address::local_part);
        let file = format!("from-{}-{}.eml", store::slug(sender), mail.fingerprint);
        let path = Path::new(store::INBOX).join(&file);
        if self.store().has(&path) {
            return Ok(Fate::Known);
        }
        if !self.is_for_this_game(mail, &typed_header(mail)) {
            return Ok(Fate::Foreign);
        }
        let mut change = self.store().begin()?;
        change.write(path, raw)?;
        let news = match self.admit(mail, &file, arrival) {
            Ok(visit) => self.answer(&mut change, &visit, pending)?,
            Err((kind, news)) => {
                self.log(kind, news.clone());
                news
            }
        };
        self.commit(change, "mail")?;
        Ok(Fate::New(news))
    }

    /// Games can share a mailbox, so each takes only what names it or answers it.
    fn is_for_this_game(&self, mail: &Incoming, line: &SheetHeader) -> bool {
        let mut ids: Vec<&String> = mail.in_reply_to.iter().chain(&mail.references).collect();
        let mut subjects = vec![&mail.subject];
        let mut bounced_player = false;
        if let Class::Bounce(bounce) = &mail.class {
            ids.extend(&bounce.message_id);
            subjects.extend(&bounce.subject);
            let recipient = bounce.recipient.as_ref();
            bounced_player = recipient.is_some_and(|to| !self.roster.at(to).is_empty());
        }
        let name = &self.settings.name;
        let tagged = |subject: &&String| subject.to_lowercase().contains(&format!("[{name}]"));
        if line.game.as_ref() == Some(name)
            || subjects.iter().any(tagged)
            || ids.iter().any(|id| self.keys.is_own_message(id))
        {
            return true;
        }
        // Our name may be an ordinary word in another game's subject.
        let is_anothers = ids.iter().any(|id| Keys::is_any_games_message(id))
            || line.game.is_some()
            || orders::header(&mail.subject).is_some_and(|subject| {
                subject.key.is_some()
                    && mail.subject.contains('[')
                    && subject.game.as_ref() != Some(name)
            });
        !is_anothers && (bounced_player || subject_words(mail).any(|word| word == *name))
    }

    /// Finds whose message it is, or else says why it is neither obeyed nor answered.
    fn admit<'a>(
        &self,
        mail: &'a Incoming,
        file: &'a str,
        arrival: Arrival,
    ) -> std::result::Result<Visit<'a>, (IncidentKind, String)> {
        let sender = mail
            .from
            .as_ref()
            .map_or("no valid address", Address::as_str);
        let ignored = |kind, why: &str| (kind, format!("ignored {sender}: {why} ({file})"));
        match &mail.class {
            Class::Human => {}
            Class::Bounce(bounce) => return Err((IncidentKind::Bounce, bounced(bounce, file))),
            Class::Own => return Err(ignored(IncidentKind::Automatic, "it is our own mail")),
            Class::Automatic(sign) => {
                return Err(ignored(
                    IncidentKind::Automatic,
                    &format!("automatic mail, as {sign}"),
                ));
            }
        }
        let claim = claim(mail);
        let seats = mail.from.iter().flat_map(|from| {
            self.roster
                .at(from)
                .into_iter()
                .map(move |player| (from, player))
        });
        let (from, player, pass) = seats
            .map(|(from, player)| (from, player, self.pass(player, &claim)))
            .min_by_key(|(.., pass)| match pass {
                Pass::ThisRound | Pass::Later(_) => 0,
                Pass::Refused(Refusal::OldKey { .. } | Refusal::WrongTurn { .. }) => 1,
                Pass::Refused(_) => 2,
            })
            .ok_or_else(|| ignored(IncidentKind::Stranger, "a stranger, not in game.toml"))?;
        Ok(Visit {
            mail,
            from,
            file,
            arrival,
            player: player.clone(),
            pass,
        })
    }

    fn pass(&self, player: &Player, claim: &SheetHeader) -> Pass {
        let refused = Pass::Refused;
        let Some(key) = claim.key.as_ref().filter(|_| player.side.is_some()) else {
            return refused(match player.side {
                None => Refusal::Watching,
                Some(_) if self.is_over() => Refusal::Over,
                Some(_) => Refusal::NoKey,
            });
        };
        let fits = |stage: &Stage| self.keys.key(player, *stage) == *key;
        let current = self.awaited().turn;
        if let Some(&stage) = self.ledger.undone.iter().find(|stage| fits(stage)) {
            return Pass::Later(stage);
        } else if self.is_over() {
            return refused(Refusal::Over);
        } else if !fits(&self.stage()) {
            let halves = |turn| [true, false].map(|whole| Stage { turn, whole });
            let mut earlier = (0..=self.stage().turn).rev().take(10).flat_map(halves);
            return refused(earlier.find(fits).map_or(Refusal::WrongKey, |stage| {
                Refusal::OldKey {
                    turn: stage.next(&self.book.options).turn,
                }
            }));
        }
        match (&claim.game, claim.turn) {
            (Some(game), _) if *game != self.settings.name => {
                refused(Refusal::WrongGame(excerpt(game)))
            }
            (_, Some(written)) if written != current => {
                refused(Refusal::WrongTurn { written, current })
            }
            _ => Pass::ThisRound,
        }
    }
}

pub fn subject_words(mail: &Incoming) -> impl Iterator<Item = String> {
    let words = mail
        .subject
        .split(|c: char| !c.is_alphanumeric() && c != '-');
    words.map(str::to_lowercase)
}

fn bounced(bounce: &Bounce, file: &str) -> String {
    let to = bounce.recipient.as_ref().map_or("someone", Address::as_str);
    let why = bounce
        .diagnostic
        .as_deref()
        .unwrap_or("no reason was given");
    format!("mail to {to} bounced: {why} ({file})")
}
