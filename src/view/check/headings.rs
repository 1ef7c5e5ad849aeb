//! Which units each entry is for.

use super::{Fates, guesses, missed};
use crate::model::{
    Clause, Entry, Heading, Member, Order, OrderKind, Orders, Shorthand, Side, Skip, UnitId, limits,
};
use crate::view::{Author, Contact, Fate, Miss, Offer, Problem, Reason, Role, View, classes};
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
    /// The heading as written, or without units, the headings that may have been meant.
    pub headings: Vec<Heading>,
}

impl Scope {
    pub fn heading(&self) -> Option<Heading> {
        self.headings.first().cloned()
    }

    /// An entry's text under each heading that it may have been meant for.
    pub fn offers(&self, text: &str) -> Vec<Offer> {
        let offer = |heading: &Heading| Offer::Text {
            heading: Some(heading.clone()),
            text: text.to_owned(),
        };
        self.headings.iter().map(offer).collect()
    }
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
    fates: &mut Fates,
) -> Scopes {
    let finder = Finder { view, author };
    let ships: Vec<Contact> = view
        .contacts()
        .filter(|&unit| unit.ship().is_some() && unit.is_on_table() && author.commands(unit))
        .collect();
    let carriers: Vec<Contact> = ships
        .iter()
        .copied()
        .filter(|ship| view.squadrons(ship.id).next().is_some())
        .collect();
    // A player with one ship needs no heading.
    let only_ship = sole(&ships).filter(|_| matches!(author, Author::Player { .. }));
    let without_heading = |last: Option<Heading>| {
        let headings = vec![last.unwrap_or_else(Heading::all)];
        only_ship.clone().unwrap_or(Scope {
            units: Err(Reason::NoHeading),
            headings,
        })
    };
    let mut scopes = Scopes {
        scopes: vec![without_heading(None)],
        numbers: Vec::new(),
    };
    let mut wide = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let last = &scopes.scopes[scopes.scopes.len() - 1];
        let has_orders = || {
            let mut below = entries[at + 1..]
                .iter()
                .map(|entry| &entry.clause)
                .take_while(|it| !matches!(it, Clause::Heading(_) | Clause::EndOfHeading));
            below.any(|it| {
                it.is_order() || matches!(it, Clause::Edict { .. } | Clause::Unreadable(_))
            })
        };
        let scope = match &entry.clause {
            Clause::Heading(heading) => {
                let (scope, problems) = finder.scope(heading, &entries[at..], only_ship.as_ref());
                for problem in problems {
                    // `Ann wrote:` is a heading only if orders follow it.
                    let is_chat = matches!(
                        &problem.reason,
                        Reason::Name {
                            miss: Miss::Unknown { .. },
                            ..
                        }
                    ) && !has_orders()
                        && !matches!(author, Author::Gm { .. });
                    fates.add(
                        at,
                        if is_chat {
                            Fate::PassedOver(Skip::Chat)
                        } else {
                            Fate::Refused(problem)
                        },
                    );
                }
                if scope.units.is_ok()
                    && heading
                        .members
                        .iter()
                        .any(|it| matches!(it, Member::All | Member::Rest))
                {
                    wide.push(scopes.scopes.len());
                }
                Some(scope)
            }
            Clause::EndOfHeading if last.units != Err(Reason::NoUnit) => {
                Some(without_heading(last.heading()))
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
        headings: vec![Heading::of(&ship.name)],
    })
}

struct Finder<'a> {
    view: &'a View,
    author: &'a Author,
}

impl Finder<'_> {
    /// The units that a heading names, leaving out `all` and `the rest`. `line` starts at the heading.
    fn scope(
        &self,
        heading: &Heading,
        line: &[Entry],
        only_ship: Option<&Scope>,
    ) -> (Scope, Vec<Problem>) {
        let (mut units, mut misses) = (Units::new(), Vec::new());
        let own = if heading.members.len() == 1 {
            Closeness::Own
        } else {
            Closeness::Listed
        };
        let mut is_wide = false;
        for member in &heading.members {
            match member {
                Member::All | Member::Rest => is_wide = true,
                Member::Named(name) | Member::Every(name) => {
                    match self.named(name, matches!(member, Member::Every(_)), own) {
                        Ok(named) => units.extend(named),
                        Err(miss) => misses.push((name, miss, false)),
                    }
                }
            }
        }
        for name in &heading.except {
            match self.named(name, true, own) {
                Ok(named) => units.retain(|id, _| !named.contains_key(id)),
                Err(miss) => misses.push((name, miss, true)),
            }
        }
        let is_refused = misses.iter().any(|&(.., is_exception)| is_exception)
            || (units.is_empty() && !is_wide && !misses.is_empty());
        let on_line = line[1..].iter().take_while(|entry| {
            entry.place == line[0].place && !matches!(entry.clause, Clause::Heading(_))
        });
        let mut orders: Vec<String> = on_line
            .filter(|entry| entry.clause.is_order())
            .map(|entry| self.respelt(entry))
            .collect();
        orders.dedup();
        let (mut meant, mut problems) = (Vec::new(), Vec::new());
        for (name, miss, is_exception) in misses {
            let mended = |guess: &String| match is_exception {
                false => Heading::of(guess),
                true => Heading {
                    except: heading
                        .except
                        .iter()
                        .map(|it| if it == name { guess } else { it })
                        .cloned()
                        .collect(),
                    ..heading.clone()
                },
            };
            let headings = match (&miss, only_ship) {
                (Miss::Unknown { suggestion: None }, Some(ship)) => ship.headings.clone(),
                _ => guesses(&miss).iter().map(mended).collect(),
            };
            let scope = Scope {
                units: Err(Reason::NoUnit),
                headings,
            };
            let offers = if orders.is_empty() {
                Vec::new()
            } else {
                scope.offers(&orders.join("; "))
            };
            problems.push(Problem {
                reason: missed(name, Role::Heading)(miss),
                offers,
            });
            meant.extend(scope.headings);
        }
        let scope = match is_refused {
            true => Scope {
                units: Err(Reason::NoUnit),
                headings: meant,
            },
            false => Scope {
                units: Ok(units),
                headings: vec![heading.clone()],
            },
        };
        (scope, problems)
    }

    /// An order's text with any misspelt name put right, so that one offer mends the whole line.
    fn respelt(&self, entry: &Entry) -> String {
        let mut text = entry.text.clone();
        if let Clause::Order(order) = &entry.clause {
            order.map(|name| {
                if let Err(Miss::Unknown {
                    suggestion: Some(meant),
                }) = self.view.resolve(name, |_| true)
                {
                    text = text.replace(name, &meant);
                }
            });
        }
        text
    }

    /// A unit, or else a class, a size or a side.
    fn named(&self, name: &str, means_every: bool, closeness: Closeness) -> Result<Units, Miss> {
        let commands = |unit: Contact| self.author.commands(unit);
        let class = classes::find(self.view, name, commands);
        let miss = match self.view.resolve(name, commands) {
            Ok(id) if class.len() < 2 || self.view.called(name).next().is_some() => {
                return Ok(Units::from([(id, closeness)]));
            }
            found => found.err(),
        };
        let is_plural = means_every || name.ends_with(['s', 'S']) || name.len() <= 3;
        let side = Side::new(name);
        let of_side = self
            .view
            .contacts()
            .filter(|unit| unit.side.as_ref() == Some(&side) && commands(*unit));
        match (
            &class[..],
            of_side
                .filter(is_in_fleet)
                .map(|unit| (unit.id, Closeness::All))
                .collect::<Units>(),
        ) {
            ([], units) if units.is_empty() => {
                Err(miss.unwrap_or(Miss::Unknown { suggestion: None }))
            }
            ([], units) => Ok(units),
            ([one], _) => Ok(Units::from([(one.id, closeness)])),
            _ if is_plural => Ok(class
                .iter()
                .map(|unit| (unit.id, Closeness::Class))
                .collect()),
            _ => Err(Miss::Ambiguous(
                class.iter().map(|unit| unit.name.clone()).collect(),
            )),
        }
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
                .filter_map(|&number| scopes.scopes[number].units.as_ref().ok());
            named.flat_map(|units| units.keys().copied()).collect()
        };
        let anywhere = named_in(scopes, 0..scopes.scopes.len());
        // The GM commands every side, but a file that names ships is about theirs.
        let sides: BTreeSet<&Side> = anywhere
            .iter()
            .filter_map(|&id| self.view.contact(id)?.unit.side.as_ref())
            .collect();
        let is_of_fleet = |unit: &Contact| {
            is_in_fleet(unit)
                && self.author.commands(*unit)
                && unit
                    .side
                    .as_ref()
                    .is_some_and(|side| sides.is_empty() || sides.contains(side))
        };
        let fleet: Vec<UnitId> = self
            .view
            .contacts()
            .filter(is_of_fleet)
            .map(|unit| unit.id)
            .collect();
        let mut from = 0;
        for (count, &number) in wide.iter().enumerate() {
            let heading = scopes.scopes[number].headings[0].clone();
            let mut left_out: BTreeSet<UnitId> = heading
                .except
                .iter()
                .flat_map(|name| self.named(name, true, Closeness::Own))
                .flat_map(Units::into_keys)
                .collect();
            if !heading.members.contains(&Member::All) {
                // The rest are those not named above, or failing any, in the mail, or in earlier mails.
                let choices = [
                    named_in(scopes, from..number),
                    anywhere.clone(),
                    earlier.units.keys().copied().collect(),
                ];
                left_out.extend(
                    choices
                        .into_iter()
                        .find(|named| !named.is_empty())
                        .unwrap_or_default(),
                );
            }
            from = number + 1;
            match &mut scopes.scopes[number].units {
                units if count * fleet.len() > limits::ORDERS => {
                    *units = Err(Reason::TooManyOrders(limits::ORDERS))
                }
                Ok(units) => fleet
                    .iter()
                    .filter(|id| !left_out.contains(id))
                    .for_each(|&id| _ = units.entry(id).or_insert(Closeness::All)),
                Err(_) => {}
            }
        }
    }
}

/// Whether a unit is among those that `all` means.
fn is_in_fleet(unit: &Contact) -> bool {
    unit.is_on_table() && (unit.ship().is_some() || unit.squadron().is_some())
}
