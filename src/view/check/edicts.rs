//! Checking the orders that only the GM may give.

use super::headings::Scopes;
use super::{Fates, missed, naming};
use crate::model::words::nearest;
use crate::model::{
    Award, Clause, Edict, Entry, GmOrder, Order, Orders, Side, System, Unit, UnitId, limits,
};
use crate::rules;
use crate::view::{Author, Miss, Reason, Role, View};

/// The edicts that the entries give, in the order written.
pub fn check(
    view: &View,
    entries: &[Entry],
    scopes: &Scopes,
    author: &Author,
    earlier: &Orders,
    fates: &mut Fates,
) -> Vec<GmOrder> {
    let mut decrees: Vec<GmOrder> = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let (edict, after, files) = match (&entry.clause, author) {
            (Clause::Edict { edict, after }, Author::Gm { files }) => (edict, *after, files),
            (Clause::Order(Order::Clear), Author::Gm { files }) => (&Edict::Withdraw, false, files),
            (Clause::Edict { .. }, Author::Player { .. }) => {
                fates.refuse(at, Reason::GmOnly);
                continue;
            }
            _ => continue,
        };
        let units: Vec<Option<UnitId>> = match &scopes.of(at).units {
            _ if !edict.needs_a_unit() => vec![None],
            Ok(units) if decrees.len() + units.len() <= limits::EDICTS => {
                units.keys().copied().map(Some).collect()
            }
            Ok(_) => {
                fates.refuse(at, Reason::TooManyOrders(limits::EDICTS));
                continue;
            }
            Err(_) if *edict == Edict::Withdraw => continue,
            Err(reason) => {
                fates.refuse(at, reason.clone());
                continue;
            }
        };
        for id in units {
            let unit = id.and_then(|id| as_set(view, id, earlier.decrees.iter().chain(&decrees)));
            let mut edict = edict.clone();
            let named = match (&mut edict, &unit) {
                (Edict::Add { file, records }, _) => files
                    .get(file)
                    .map(|found| records.clone_from(found))
                    .ok_or(Reason::MissingFile),
                (Edict::End(Some(side)) | Edict::Award(Award { side, .. }), _) => {
                    check_side(view, side)
                }
                (Edict::Destroy(name), Some(unit)) => {
                    naming::system(view, unit, name, System::works)
                }
                (Edict::Restore(name), Some(unit)) => {
                    naming::system(view, unit, name, System::is_broken)
                }
                _ => Ok(()),
            };
            let is_legal = |unit: &Unit| {
                let illegal = |fault| Reason::Illegal {
                    unit: unit.id,
                    order: None,
                    fault,
                    fits: None,
                };
                rules::check::edict(unit, &edict).map_err(illegal)
            };
            if let Err(reason) = named.and_then(|()| unit.as_ref().map_or(Ok(()), is_legal)) {
                fates.refuse(at, reason);
                continue;
            }
            decrees.retain(|decree| edict != Edict::Withdraw || decree.unit != id);
            decrees.push(GmOrder {
                unit: id,
                after,
                edict,
            });
        }
    }
    decrees
}

/// A unit as the `set` orders so far will leave it.
fn as_set<'a>(view: &View, id: UnitId, decrees: impl Iterator<Item = &'a GmOrder>) -> Option<Unit> {
    let mut unit = view.contact(id)?.unit.clone();
    for decree in decrees.filter(|decree| decree.unit == Some(id) && !decree.after) {
        if let Edict::Set(setting) = &decree.edict {
            // It was checked when it was filed.
            let _ = rules::apply_setting(&mut unit, setting, *view.options());
        }
    }
    Some(unit)
}

fn check_side(view: &View, side: &Side) -> Result<(), Reason> {
    if view.sides().contains(side) {
        return Ok(());
    }
    let suggestion = nearest(side.name(), view.sides().iter().map(Side::name)).map(String::from);
    Err(missed(side.name(), Role::Side)(Miss::Unknown {
        suggestion,
    }))
}
