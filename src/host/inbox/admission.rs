//! Deciding whether a message is for this game, whose it is, and what its key is good for.

use super::reading::{claim, typed_header};
use crate::formats::excerpt;
use crate::formats::reply::header::header;
use crate::host::context::Context;
use crate::host::keys::Keys;
use crate::host::outbox::IncidentKind;
use crate::host::roster::Player;
use crate::mail::{Address, Class, Incoming};
use crate::model::SheetHeader;
use crate::report::notices::MailRefusal;
use crate::store::Stage;
use jiff::Timestamp;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub time: Timestamp,
    /// A server gave the time. A mere file time does not say which of two messages came first.
    pub witnessed: bool,
}

pub enum Admission<'a> {
    /// From a registered address.
    Player(PlayerMail<'a>),
    /// With a player's key for this round, but from an address that is not theirs.
    OtherAddress(PlayerMail<'a>),
    /// Neither obeyed nor answered, and why.
    Ignored(IncidentKind, String),
}

pub struct PlayerMail<'a> {
    pub mail: &'a Incoming,
    pub from: &'a Address,
    /// Its name in the inbox.
    pub file: &'a str,
    pub arrival: Arrival,
    pub player: &'a Player,
    pub key: KeyCheck,
}

/// What a message's key is good for.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyCheck {
    ThisRound,
    /// The round after a stage that has been taken back.
    Later(Stage),
    Refused(MailRefusal),
}

/// Whether a message's headers are enough to show that it is not for this game. The text of a
/// bounce or of a player's mail may still name the game.
pub fn is_plainly_foreign(context: &Context, headers: &Incoming) -> bool {
    let mut registered = context.roster.players.iter().flat_map(|it| &it.addresses);
    let text_matters = match &headers.class {
        Class::Bounce(_) => true,
        Class::Human => {
            registered.any(|it| headers.from.as_ref().is_some_and(|from| from.resembles(it)))
        }
        Class::Automatic(_) | Class::Own => false,
    };
    !text_matters && !is_for_this_game(context, headers)
}

/// Games can share a mailbox, so each takes only what names it or answers it.
pub fn is_for_this_game(context: &Context, mail: &Incoming) -> bool {
    let line = typed_header(mail);
    let mut ids: Vec<&String> = mail.in_reply_to.iter().chain(&mail.references).collect();
    let mut subjects = vec![&mail.subject];
    let mut bounced_player = false;
    if let Class::Bounce(bounce) = &mail.class {
        ids.extend(&bounce.message_id);
        subjects.extend(&bounce.subject);
        let recipient = bounce.recipient.as_ref();
        bounced_player = recipient.is_some_and(|to| !context.roster.at(to).is_empty());
    }
    let name = &context.settings.name;
    let tagged = |subject: &&String| subject.to_lowercase().contains(&format!("[{name}]"));
    if line.game.as_ref() == Some(name)
        || subjects.iter().any(tagged)
        || ids.iter().any(|id| context.keys.is_own_message(id))
    {
        return true;
    }
    // Our name may be an ordinary word in another game's subject.
    let is_anothers = ids.iter().any(|id| Keys::is_any_games_message(id))
        || line.game.is_some()
        || header(&mail.subject).is_some_and(|subject| {
            subject.key.is_some()
                && mail.subject.contains('[')
                && subject.game.as_ref() != Some(name)
        });
    !is_anothers && (bounced_player || subject_words(mail).any(|word| word == *name))
}

pub fn admit<'a>(
    context: &'a Context,
    mail: &'a Incoming,
    file: &'a str,
    arrival: Arrival,
) -> Admission<'a> {
    let sender = mail.from.as_ref();
    let sender = sender.map_or("no valid address", Address::as_str);
    let ignored =
        |kind, why: &str| Admission::Ignored(kind, format!("ignored {sender}: {why} ({file})"));
    let stranger = || ignored(IncidentKind::Stranger, "a stranger, not in game.toml");
    let from = match (&mail.class, &mail.from) {
        (Class::Human, Some(from)) => from,
        (Class::Human, None) => return stranger(),
        (Class::Bounce(_), _) => return ignored(IncidentKind::Bounce, "it is a bounce"),
        (Class::Own, _) => return ignored(IncidentKind::Automatic, "it is our own mail"),
        (Class::Automatic(sign), _) => {
            let why = format!("automatic mail, as {sign}");
            return ignored(IncidentKind::Automatic, &why);
        }
    };
    let claim = claim(mail);
    let as_from = |player: &'a Player| PlayerMail {
        mail,
        from,
        file,
        arrival,
        player,
        key: check_key(context, player, &claim),
    };
    let registered = context.roster.at(from).into_iter().map(as_from);
    let best = registered.min_by_key(|sent| match sent.key {
        KeyCheck::ThisRound | KeyCheck::Later(_) => 0,
        KeyCheck::Refused(MailRefusal::OldKey { .. } | MailRefusal::WrongTurn { .. }) => 1,
        KeyCheck::Refused(_) => 2,
    });
    let by_key = || {
        let mut all = context.roster.players.iter().map(as_from);
        all.find(|sent| sent.key == KeyCheck::ThisRound)
    };
    best.map(Admission::Player)
        .or_else(|| by_key().map(Admission::OtherAddress))
        .unwrap_or_else(stranger)
}

fn check_key(context: &Context, player: &Player, claim: &SheetHeader) -> KeyCheck {
    let refused = KeyCheck::Refused;
    let Some(key) = claim.key.as_ref().filter(|_| player.side.is_some()) else {
        return refused(match player.side {
            None => MailRefusal::Watching,
            Some(_) if context.is_over() => MailRefusal::Over,
            Some(_) => MailRefusal::NoKey,
        });
    };
    let fits = |stage: &Stage| context.keys.fits(key, player, *stage);
    let current = context.awaited().turn;
    if let Some(&stage) = context.past.undone.iter().find(|stage| fits(stage)) {
        return KeyCheck::Later(stage);
    } else if context.is_over() {
        return refused(MailRefusal::Over);
    } else if !fits(&context.stage()) {
        let halves = |turn| [true, false].map(|whole| Stage { turn, whole });
        let mut earlier = (0..=context.stage().turn).rev().take(10).flat_map(halves);
        return refused(earlier.find(fits).map_or(MailRefusal::WrongKey, |stage| {
            MailRefusal::OldKey {
                turn: stage.next(&context.book.options).turn,
            }
        }));
    }
    match (&claim.game, claim.turn) {
        (Some(game), _) if *game != context.settings.name => {
            refused(MailRefusal::WrongGame(excerpt(game)))
        }
        (_, Some(written)) if written != current => {
            refused(MailRefusal::WrongTurn { written, current })
        }
        _ => KeyCheck::ThisRound,
    }
}

pub fn subject_words(mail: &Incoming) -> impl Iterator<Item = String> {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '-';
    mail.subject.split(is_gap).map(str::to_lowercase)
}
