//! Which units each entry is for.

use super::findings::Findings;
use super::outcome::{Reason, Role, missed};
use crate::lookup;
use crate::lookup::{Miss, classes};
use crate::model::{
    Clause, Entry, Heading, Member, Order, OrderKind, Orders, Shorthand, Side, UnitId, limits,
};
use crate::orders::author::Author;
use crate::view::{Contact, View};
use std::collections::{BTreeMap, BTreeSet};

/// How closely a heading names a unit. Orders under a closer one beat those under a wider one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    All,
    Class,
    Listed,
    Own,
}

pub type Units = BTreeMap<UnitId, Closeness>;

/// A run of entries that are for the same units.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Without any, why the entries cannot be obeyed.
    pub units: Result<Units, Reason>,
    /// The heading as written, or without units, the one that may have been meant.
    pub heading: Option<Heading>,
}

pub struct Scopes {
    scopes: Vec<Scope>,
    /// Beside each entry.
    pub numbers: Vec<usize>,
}

impl Scopes {
    pub fn of(&self, entry: usize) -> &Scope {
        &self.scopes[self.numbers[entry]]
    }
}

pub fn scopes(
    view: &View,
    entries: &[Entry],
    author: &Author,
    earlier: &Orders,
    findings: &mut Findings,
) -> Scopes {
    let finder = Finder { view, author };
    let is_own_ship =
        |it: &Contact| it.ship().is_some() && it.is_on_table() && author.commands(*it);
    let ships = Vec::from_iter(view.contacts().filter(is_own_ship));
    let mut carriers = ships.clone();
    carriers.retain(|ship| view.squadrons(ship.id).next().is_some());
    // A player with one ship needs no heading.
    let only_ship = sole(&ships).filter(|_| matches!(author, Author::Player { .. }));
    let without_heading = |heading: Option<Heading>| {
        let units = Err(Reason::NoHeading);
        only_ship.clone().unwrap_or(Scope { units, heading })
    };
    let mut scopes = Scopes {
        scopes: vec![without_heading(Some(Heading::all()))],
        numbers: Vec::new(),
    };
    let mut wide = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let last = &scopes.scopes[scopes.scopes.len() - 1];
        let scope = match &entry.clause {
            Clause::Heading(heading) => {
                let units = finder.units(heading).map_err(|reason| {
                    findings.refuse(at, reason);
                    Reason::NoUnit
                });
                let is_wide = |it: &Member| matches!(it, Member::All | Member::Rest);
                if units.is_ok() && heading.members.iter().any(is_wide) {
                    wide.push(scopes.scopes.len());
                }
                Some(Scope {
                    units,
                    heading: Some(heading.clone()),
                })
            }
            Clause::EndOfHeading(may_name_unit)
                if last.units != Err(Reason::NoUnit) || only_ship.is_none() =>
            {
                let is_named = last.units != Err(Reason::NoUnit) && !may_name_unit;
                Some(without_heading(last.heading.clone().filter(|_| is_named)))
            }
            // With one carrier, a launch needs no heading.
            Clause::Order(Order::Launch(_) | Order::Recover(_))
            | Clause::Shorthand(Shorthand::Cancel(OrderKind::Launch, _))
                if last.units == Err(Reason::NoHeading) =>
            {
                sole(&carriers)
            }
            _ => None,
        };
        scopes.scopes.extend(scope);
        scopes.numbers.push(scopes.scopes.len() - 1);
    }
    finder.fill_wide_scopes(&mut scopes, &wide, entries, earlier);
    scopes
}

fn sole(ships: &[Contact]) -> Option<Scope> {
    let [ship] = ships else { return None };
    Some(Scope {
        units: Ok(Units::from([(ship.id, Closeness::Own)])),
        heading: Some(Heading::of(&ship.name)),
    })
}

struct Finder<'a> {
    view: &'a View,
    author: &'a Author,
}

impl Finder<'_> {
    /// The units that a heading names, leaving out `all` and `the rest`.
    fn units(&self, heading: &Heading) -> Result<Units, Reason> {
        let own = match heading.members.len() {
            1 => Closeness::Own,
            _ => Closeness::Listed,
        };
        let named = |name, every| {
            self.named(name, every, own)
                .map_err(missed(name, Role::Heading))
        };
        let mut units = Units::new();
        for member in &heading.members {
            if let Member::Named(name) | Member::Every(name) = member {
                units.extend(named(name, matches!(member, Member::Every(_)))?);
            }
        }
        for name in &heading.except {
            let left_out = named(name, true)?;
            units.retain(|id, _| !left_out.contains_key(id));
        }
        Ok(units)
    }

    /// A unit, or else a class, a size or a side.
    fn named(&self, name: &str, means_every: bool, closeness: Closeness) -> Result<Units, Miss> {
        let commands = |unit: Contact| self.author.commands(unit);
        let class = classes::find(self.view, name, commands);
        let miss = match lookup::resolve(self.view, name, commands) {
            Ok(id) if class.len() < 2 || lookup::called(self.view, name).next().is_some() => {
                return Ok(Units::from([(id, closeness)]));
            }
            found => found.err(),
        };
        let is_plural = means_every || name.ends_with(['s', 'S']) || name.len() <= 3;
        let side = Some(Side::new(name));
        let is_of_side = |unit: &Contact| unit.side == side && commands(*unit) && is_in_fleet(unit);
        let of_side = Vec::from_iter(self.view.contacts().filter(is_of_side));
        let (units, closeness) = match &class[..] {
            [] if of_side.is_empty() => {
                return Err(miss.unwrap_or(Miss::Unknown { suggestion: None }));
            }
            [] => (&of_side, Closeness::All),
            [_] => (&class, closeness),
            _ if is_plural => (&class, Closeness::Class),
            _ => {
                return Err(Miss::Ambiguous(
                    class.iter().map(|it| it.name.clone()).collect(),
                ));
            }
        };
        Ok(units.iter().map(|unit| (unit.id, closeness)).collect())
    }

    /// Gives `all` and `the rest` their units, which depend on the other headings.
    fn fill_wide_scopes(
        &self,
        scopes: &mut Scopes,
        wide: &[usize],
        entries: &[Entry],
        earlier: &Orders,
    ) {
        let mut with_orders = BTreeSet::new();
        for (entry, &number) in entries.iter().zip(&scopes.numbers) {
            if entry.clause.is_order() || matches!(entry.clause, Clause::Unreadable(_)) {
                with_orders.insert(number);
            }
        }
        let named_in = |scopes: &Scopes, numbers: std::ops::Range<usize>| -> BTreeSet<UnitId> {
            let named = with_orders
                .range(numbers)
                .flat_map(|&it| &scopes.scopes[it].units);
            named.flat_map(|units| units.keys().copied()).collect()
        };
        let anywhere = named_in(scopes, 0..scopes.scopes.len());
        // The GM commands every side, but a file that names ships is about theirs.
        let side = |&id: &UnitId| self.view.contact(id)?.unit.side.as_ref();
        let sides = BTreeSet::from_iter(anywhere.iter().filter_map(side));
        let is_named = |side: &Side| sides.is_empty() || sides.contains(side);
        let mut fleet = Vec::from_iter(self.view.contacts().filter(is_in_fleet));
        fleet.retain(|it| self.author.commands(*it) && it.side.as_ref().is_some_and(is_named));
        let mut from = 0;
        for (count, &number) in wide.iter().enumerate() {
            let heading = scopes.scopes[number].heading.clone().unwrap_or_default();
            let excepted = heading
                .except
                .iter()
                .flat_map(|it| self.named(it, true, Closeness::Own));
            let mut left_out = BTreeSet::from_iter(excepted.flat_map(Units::into_keys));
            if !heading.members.contains(&Member::All) {
                // The rest are those not named above, or failing any, in the mail, or in earlier mails.
                let before = earlier.units.keys().copied().collect();
                let choices = [&named_in(scopes, from..number), &anywhere, &before];
                left_out.extend(
                    choices
                        .into_iter()
                        .find(|it| !it.is_empty())
                        .unwrap_or(&before),
                );
            }
            from = number + 1;
            let units = &mut scopes.scopes[number].units;
            if count * fleet.len() > limits::ORDERS {
                *units = Err(Reason::TooManyOrders(limits::ORDERS));
            }
            for unit in fleet.iter().filter(|unit| !left_out.contains(&unit.id)) {
                if let Ok(units) = units {
                    units.entry(unit.id).or_insert(Closeness::All);
                }
            }
        }
    }
}

/// Whether a unit is among those that `all` means.
fn is_in_fleet(unit: &Contact) -> bool {
    unit.is_on_table() && (unit.ship().is_some() || unit.squadron().is_some())
}
