//! What is made from a game's key secret: the players' keys, and the ids of its messages.

use super::roster::Player;
use crate::mail::Address;
use crate::model::Side;
use crate::store::Stage;
use sha2::{Digest, Sha256};

/// Without vowels, so that no key is a word, and without the signs that look alike.
const ALPHABET: &[u8] = b"bcdfghjkmnpqrstvwxz2345679";
const KEY_LENGTH: usize = 8;

pub struct Keys {
    secret: [u8; 32],
}

impl Keys {
    pub fn new(secret: [u8; 32]) -> Self {
        Self { secret }
    }

    /// A player's key for the orders that follow `stage`. It changes with their side or addresses.
    pub fn key(&self, player: &Player, stage: Stage) -> String {
        self.key_for(player, &player.addresses, stage)
    }

    /// Whether this is the player's key, or was until addresses were added to the end of their list.
    pub fn fits(&self, key: &str, player: &Player, stage: Stage) -> bool {
        let mut lists = (1..=player.addresses.len()).map(|count| &player.addresses[..count]);
        lists.any(|addresses| self.key_for(player, addresses, stage) == key)
    }

    fn key_for(&self, player: &Player, addresses: &[Address], stage: Stage) -> String {
        let side = player.side.as_ref().map_or("", Side::name);
        let addresses = addresses.iter();
        let mut addresses: Vec<String> = addresses.map(|a| a.as_str().to_lowercase()).collect();
        addresses.sort();
        let hash = self.hash(&format!("key {stage} {} {side}", addresses.join(",")));
        let letter = |pair: &[u8]| {
            let number = usize::from(pair[0]) << 8 | usize::from(pair[1]);
            char::from(ALPHABET[number % ALPHABET.len()])
        };
        hash.chunks(2).take(KEY_LENGTH).map(letter).collect()
    }

    /// An id that shows which game sent the message. `unique` differs for each.
    pub fn message_id(&self, unique: &str, domain: &str) -> String {
        let own = hex::encode(&self.hash(&format!("message {unique}"))[..8]);
        format!("{own}{}{domain}", self.tag())
    }

    pub fn is_own_message(&self, id: &str) -> bool {
        id.contains(&self.tag())
    }

    /// Whether some game, perhaps another, sent the message.
    pub fn is_any_games_message(id: &str) -> bool {
        id.contains(".ftpbem@")
    }

    /// Stands in the id of each of the game's messages.
    pub fn tag(&self) -> String {
        format!(".{}.ftpbem@", hex::encode(&self.hash("game")[..5]))
    }

    /// Only a part of the result is ever shown, so nobody can extend it to another text's.
    fn hash(&self, text: &str) -> [u8; 32] {
        let hash = Sha256::new_with_prefix(self.secret);
        hash.chain_update(text).finalize().into()
    }
}
