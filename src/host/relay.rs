//! Passing on private messages at once.

use super::roster::{Player, meant};
use super::{Game, Result};
use crate::model::{Audience, Insight, words};
use crate::report::notices::{self, Relayed};
use crate::store::Change;
use crate::view::{Message, Viewer};
use sha2::{Digest, Sha256};

impl Game {
    /// Queues a player's messages, or with none, the GM's. Gives the receipt a line on each.
    pub(super) fn relay(
        &mut self,
        change: &Change,
        from: Option<&Player>,
        messages: &[Message],
    ) -> Result<Vec<String>> {
        /// So that one mail cannot flood the other players.
        const MOST: usize = 20;
        let mut notes = Vec::new();
        for message in messages.iter().take(MOST) {
            let outcome = self.pass_on(change, from, message)?;
            notes.push(notices::relayed(&message.quote, outcome));
        }
        let surplus = messages.get(MOST).map(|first| &first.quote);
        notes.extend(surplus.map(|quote| notices::too_many_messages(quote, MOST)));
        Ok(notes)
    }

    fn pass_on(
        &mut self,
        change: &Change,
        from: Option<&Player>,
        message: &Message,
    ) -> Result<Relayed> {
        let sender = from.map_or("the GM", |player| &player.name);
        let hearers = match self.hearers(from, &message.to) {
            Ok(hearers) => hearers,
            Err(why_not) => return Ok(why_not),
        };
        let digest = Sha256::digest(format!("{sender}\n{:?}\n{}", message.to, message.text));
        if !self.round.relayed.insert(hex::encode(&digest[..8])) {
            return Ok(Relayed::Before);
        }
        let notice = notices::message(sender, &message.to, &message.text);
        if message.to == Audience::Gm {
            self.tell_gm(change, &notice)?;
        }
        for hearer in &hearers {
            self.tell(change, hearer, &notice)?;
        }
        Ok(Relayed::Now)
    }

    fn hearers(
        &self,
        from: Option<&Player>,
        to: &Audience,
    ) -> std::result::Result<Vec<Player>, Relayed> {
        let players = self.roster.players.iter();
        let mut hearers: Vec<&Player> = match to {
            Audience::Gm => return Ok(Vec::new()),
            Audience::All => players.collect(),
            Audience::Side => players
                .filter(|other| from.is_some_and(|from| from.side == other.side))
                .collect(),
            Audience::Named(name) => self.named(from, name)?,
        };
        hearers.retain(|hearer| {
            !hearer.addresses.is_empty() && from.is_none_or(|from| from.name != hearer.name)
        });
        if hearers.is_empty() {
            return Err(Relayed::NobodyThere);
        }
        Ok(hearers.into_iter().cloned().collect())
    }

    /// A player, a side, or the captain of a ship that the sender knows by that name.
    fn named(
        &self,
        from: Option<&Player>,
        name: &str,
    ) -> std::result::Result<Vec<&Player>, Relayed> {
        let view = self.view(&from.map_or(Viewer::Gm, Player::viewer));
        let players = || self.roster.players.iter();
        let people = players().map(|player| (player.name.as_str(), vec![player]));
        let sides = view.sides().iter().map(|side| {
            let members = players().filter(|player| player.side.as_ref() == Some(side));
            (side.name(), members.collect())
        });
        let ships = view.contacts().filter(|contact| contact.parent.is_none());
        let ships = ships.map(|ship| {
            // Whether a bogey has a captain is a secret, so its whole side hears.
            let hearers = match ship.insight {
                Insight::Bogey => players()
                    .filter(|player| player.side.is_some() && player.side == ship.side)
                    .collect(),
                _ => Vec::from_iter(self.roster.captain(ship.id)),
            };
            (ship.unit.name.as_str(), hearers)
        });
        let everyone: Vec<(&str, Vec<&Player>)> = people.chain(sides).chain(ships).collect();
        let names = everyone.iter().map(|(name, _)| *name);
        let nearest = words::nearest(name, names).map(str::to_owned);
        let mut found = meant(name, everyone);
        match (found.pop(), found.is_empty()) {
            (Some(hearers), true) => Ok(hearers),
            (Some(_), false) => Err(Relayed::Ambiguous),
            (None, _) => Err(Relayed::Unknown { nearest }),
        }
    }
}
