//! The pending orders of a game in format 2, which kept only the sum of its receipts.

use super::accepted::{Accepted, Filer, Filing};
use crate::host::context::Context;
use crate::model::{Orders, UnitId};
use crate::store::Stage;
use jiff::Timestamp;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Deserialize)]
struct Saved {
    stage: Stage,
    value: Sum,
}

#[derive(Deserialize)]
struct Sum {
    orders: Orders,
    submissions: Vec<Submission>,
}

#[derive(Deserialize)]
struct Submission {
    name: String,
    units: BTreeSet<UnitId>,
    refused: Vec<String>,
    doubtful: usize,
    to_mend: Option<Timestamp>,
    ready: bool,
    waits: bool,
}

/// By the mail's name. Each writer's last mail gets all of their orders, and their others none.
/// Empty if the game has no such sum for this round.
pub fn read(context: &Context, filings: &[Filing]) -> BTreeMap<String, Accepted> {
    let saved: Option<Saved> = context
        .store()
        .read_json("mail/cache/orders.json")
        .ok()
        .flatten();
    let Some(Sum {
        mut orders,
        submissions,
    }) = saved
        .filter(|saved| saved.stage == context.stage())
        .map(|it| it.value)
    else {
        return BTreeMap::new();
    };
    let mut all = BTreeMap::from_iter(
        filings
            .iter()
            .map(|filing| (filing.file.clone(), Accepted::default())),
    );
    let last = |writer: Option<&String>| {
        let is_theirs = |filing: &&Filing| match &filing.filer {
            Filer::Player { name, .. } => writer == Some(name),
            Filer::Gm { .. } => writer.is_none(),
        };
        filings
            .iter()
            .rfind(is_theirs)
            .map(|filing| filing.file.clone())
    };
    for sent in submissions {
        let Some(file) = last(Some(&sent.name)) else {
            continue;
        };
        let own = Orders {
            units: orders
                .units
                .extract_if(.., |id, _| sent.units.contains(id))
                .collect(),
            decrees: Vec::new(),
            broadcasts: orders
                .broadcasts
                .extract_if(.., |it| it.from.as_ref() == Some(&sent.name))
                .collect(),
            fleets: orders
                .fleets
                .extract_if(.., |it| it.captain == sent.name)
                .collect(),
        };
        let accepted = Accepted {
            orders: own,
            voided: Vec::new(),
            refused: sent.refused.len(),
            doubtful: sent.doubtful,
            holds: sent.to_mend.is_some(),
            settles: true,
            is_ready: (sent.ready || sent.waits).then_some(sent.ready),
        };
        all.insert(file, accepted);
    }
    all.extend(last(None).map(|file| {
        (
            file,
            Accepted {
                orders,
                ..Accepted::default()
            },
        )
    }));
    all
}
