//! Passing on private messages at once.

use super::roster::{Player, meant};
use super::{Game, Result};
use crate::model::{Audience, Insight, OPPONENT, words};
use crate::report::notices::{self, Undeliverable};
use crate::store::Change;
use crate::view::{Checked, Message, Viewer};
use sha2::{Digest, Sha256};

impl Game {
    /// Refuses the messages of a player, or with none of the GM, that cannot be passed on.
    pub(super) fn check_messages(&self, from: Option<&Player>, checked: &mut Checked) {
        /// So that one mail cannot flood the other players.
        const MOST: usize = 20;
        for message in std::mem::take(&mut checked.messages) {
            let hearers = match checked.messages.len() {
                MOST => Err(Undeliverable::PastLimit(MOST)),
                _ => self.hearers(from, &message.to),
            };
            match hearers {
                Ok(_) => checked.messages.push(message),
                Err(why) => checked.refuse_message(&message, why.advice(&message.text)),
            }
        }
    }

    /// Queues messages that have been checked. Gives the receipt a line on each.
    pub(super) fn relay(
        &mut self,
        change: &Change,
        from: Option<&Player>,
        messages: &[Message],
    ) -> Result<Vec<String>> {
        let sender = from.map_or("the GM", |player| &player.name);
        let mut notes = Vec::new();
        for message in messages {
            let digest = Sha256::digest(format!("{sender}\n{:?}\n{}", message.to, message.text));
            let is_new = self.round.relayed.insert(hex::encode(&digest[..8]));
            notes.push(notices::relayed(&message.place.quote, is_new));
            if !is_new {
                continue;
            }
            let notice = notices::message(sender, &message.to, &message.text);
            if message.to == Audience::Gm {
                self.tell_gm(change, &notice)?;
            }
            for hearer in self.hearers(from, &message.to).unwrap_or_default() {
                self.tell(change, &hearer, &notice)?;
            }
        }
        Ok(notes)
    }

    fn hearers(
        &self,
        from: Option<&Player>,
        to: &Audience,
    ) -> std::result::Result<Vec<Player>, Undeliverable> {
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
            return Err(Undeliverable::NobodyThere);
        }
        Ok(hearers.into_iter().cloned().collect())
    }

    /// A player, a side, or the captain of a ship that the sender knows by that name.
    fn named(
        &self,
        from: Option<&Player>,
        name: &str,
    ) -> std::result::Result<Vec<&Player>, Undeliverable> {
        let view = self.view(&from.map_or(Viewer::Gm, Player::viewer));
        let players = || self.roster.players.iter();
        let people = players().map(|player| (player.name.as_str(), vec![player]));
        let sides = view.sides().iter().map(|side| {
            let members = players().filter(|player| player.side.as_ref() == Some(side));
            (side.name(), members.collect())
        });
        let is_enemy = |player: &&Player| {
            player.side.is_some() && from.is_some_and(|from| from.side != player.side)
        };
        let enemy =
            (view.sides().len() == 2).then(|| (OPPONENT, players().filter(is_enemy).collect()));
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
        let everyone: Vec<(&str, Vec<&Player>)> =
            people.chain(sides).chain(enemy).chain(ships).collect();
        let names = everyone.iter().map(|(name, _)| *name);
        let nearest = words::nearest(name, names).map(str::to_owned);
        let mut found = meant(name, everyone);
        match (found.pop(), found.is_empty()) {
            (Some(hearers), true) => Ok(hearers),
            (Some(_), false) => Err(Undeliverable::Ambiguous),
            (None, _) => Err(Undeliverable::Unknown { nearest }),
        }
    }
}
