//! Saving the pending orders, so that a command need not read the round's mail again.
//!
//! The mail stays the record. A cache is used only while all that it was made from is unchanged.

use super::Received;
use super::pending::Pending;
use super::reading::Written;
use crate::host::Result;
use crate::host::context::Context;
use crate::store::{Change, Stage, VERSION};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const ORDERS: &str = "mail/cache/orders.json";
const WRITTEN: &str = "mail/cache/written.json";

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    stage: Stage,
    /// A digest of all that it was made from.
    #[serde(rename = "basis")]
    inputs_digest: String,
    value: T,
}

pub struct Cache {
    pending: Pending,
    /// The pending orders came from the disk, and lack what the players wrote.
    is_loaded: bool,
    is_unsaved: bool,
    /// What was saved before an edit of the GM's, until the players have been told.
    outdated: Option<Pending>,
}

impl Cache {
    pub fn open(context: &Context, received: &Received) -> Result<Self> {
        if received.filings.is_empty() {
            return Self::fresh(context, received);
        }
        match read::<Pending>(context, ORDERS) {
            Some(saved) if saved.inputs_digest == inputs_digest(context, received, None) => {
                Ok(Self {
                    pending: saved.value,
                    is_loaded: true,
                    is_unsaved: false,
                    outdated: None,
                })
            }
            saved => Ok(Self {
                outdated: saved.map(|saved| saved.value),
                ..Self::fresh(context, received)?
            }),
        }
    }

    pub fn fresh(context: &Context, received: &Received) -> Result<Self> {
        Ok(Self {
            pending: Pending::of(context, received, &received.filings)?,
            is_loaded: false,
            is_unsaved: !received.filings.is_empty(),
            outdated: None,
        })
    }

    pub fn pending(&self) -> &Pending {
        &self.pending
    }

    /// The pending orders with all that the players wrote, for a new filing to be added to.
    pub fn pending_mut(&mut self, context: &Context, received: &Received) -> Result<&mut Pending> {
        if self.is_loaded {
            match read::<BTreeMap<String, Written>>(context, WRITTEN) {
                Some(saved) if saved.inputs_digest == inputs_digest(context, received, None) => {
                    self.pending.written = saved.value;
                }
                _ => self.pending = Pending::of(context, received, &received.filings)?,
            }
        }
        (self.is_loaded, self.is_unsaved) = (false, true);
        Ok(&mut self.pending)
    }

    pub fn refresh(&mut self, context: &Context, received: &Received) -> Result<()> {
        if self.is_loaded {
            let saved = std::mem::replace(self, Self::fresh(context, received)?).pending;
            self.is_unsaved = saved.orders != self.pending.orders;
            self.outdated = self.is_unsaved.then_some(saved);
        }
        Ok(())
    }

    pub fn has_changed(&self) -> bool {
        self.outdated.is_some() || self.is_unsaved
    }

    pub fn take_outdated(&mut self) -> Option<Pending> {
        self.outdated.take()
    }

    pub fn write(&mut self, context: &Context, received: &Received, change: &Change) -> Result<()> {
        if self.outdated.is_some() || !std::mem::take(&mut self.is_unsaved) {
            return Ok(());
        }
        let (stage, inputs_digest) = (
            context.stage(),
            inputs_digest(context, received, Some(change)),
        );
        let orders = Saved {
            stage,
            inputs_digest: inputs_digest.clone(),
            value: &self.pending,
        };
        change.write_json(ORDERS, &orders)?;
        Ok(change.write_json(
            WRITTEN,
            &Saved {
                stage,
                inputs_digest,
                value: &self.pending.written,
            },
        )?)
    }
}

/// A cache that is damaged, or from another round, is as good as none.
fn read<T: DeserializeOwned>(context: &Context, file: &str) -> Option<Saved<T>> {
    let saved: Saved<T> = context.store().read_json(file).ok()??;
    (saved.stage == context.stage()).then_some(saved)
}

/// `change` may hold a filing that is not yet in the inbox.
fn inputs_digest(context: &Context, received: &Received, change: Option<&Change>) -> String {
    let house_rules = context
        .tables
        .house_rules
        .as_ref()
        .map(|source| source.typed());
    let (name, options) = (&context.settings.name, context.book.options);
    let players = &context.roster.players;
    let mut hash = Sha256::new_with_prefix(format!(
        "{VERSION} {name} {options:?} {house_rules:?} {players:?}"
    ));
    hash.update(serde_json::to_vec(&context.battle).unwrap_or_default());
    for filing in &received.filings {
        let staged = change.and_then(|change| change.size(&filing.path()));
        let size = staged.or_else(|| context.store().size(&filing.path()));
        hash.update(format!("{} {size:?}", filing.file));
    }
    hex::encode(&hash.finalize()[..16])
}
