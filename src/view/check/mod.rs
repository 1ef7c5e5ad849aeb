//! The one order check, behind the receipt, the `orders` command and the turn alike.
//!
//! | Module | Decides |
//! |---|---|
//! | `headings` | Which units each entry is for |
//! | `checker` | The order of work, and what is gathered |
//! | `meaning`, `moves`, `shorthands`, `naming` | What an entry means for one of its units |
//! | `shots`, `settings`, `squadrons` | Which of a ship's weapons, turrets or squadrons an order is for |
//! | `conflicts`, `draft` | How new orders stand to one another, and to the earlier ones |
//! | `edicts` | The GM's own orders |

mod checker;
mod conflicts;
mod draft;
mod edicts;
mod headings;
mod meaning;
mod moves;
mod naming;
mod settings;
mod shorthands;
mod shots;
mod squadrons;

use super::{Author, Checked, Fate, Message, Miss, Problem, Reason, Role, Verdict, View, Viewer};
use crate::model::Fleet;
use crate::model::limits::Spoken;
use crate::model::{Advice, Audience, Broadcast, Clause, Entry, OrderSheet, Orders, Skip};

impl View {
    /// Checks what was written against what the viewer knows. `earlier` holds the orders so far.
    pub fn check(&self, sheet: &OrderSheet, author: &Author, earlier: &Orders) -> Checked {
        let entries = &sheet.entries;
        let Some(mut start) = entries
            .iter()
            .position(|entry| entry.clause == Clause::WhatIf)
        else {
            return self.check_entries(entries, author, earlier, entries.len());
        };
        // With nothing below it, `what if` is about what stands above.
        // In the set-up round it is about the whole mail, whose lines may name an attachment's ships.
        if self.is_setting_up()
            || !entries[start + 1..]
                .iter()
                .any(|entry| entry.clause.is_business())
        {
            start = 0;
        }
        let filed = self.check_entries(&entries[..start], author, earlier, start);
        let tried = self.check_entries(entries, author, earlier, start);
        Checked {
            trial: Some(tried.orders),
            orders: filed.orders,
            messages: filed.messages,
            ..tried
        }
    }

    /// In the set-up round, the orders are for the ships of the fleet that stands or that comes with them.
    fn check_entries(
        &self,
        entries: &[Entry],
        author: &Author,
        earlier: &Orders,
        trial_from: usize,
    ) -> Checked {
        if !self.is_setting_up() {
            return self.check_on_table(entries, author, earlier, trial_from);
        }
        let fleets = entries.iter().filter_map(|entry| match &entry.clause {
            Clause::Fleet(fleet) => Some(Fleet::clone(fleet)),
            _ => None,
        });
        let (fleets, mut orders): (Vec<Fleet>, _) = (fleets.collect(), earlier.clone());
        orders.merge(Orders {
            fleets: fleets.clone(),
            ..Orders::default()
        });
        let author = author.with_brought(&orders);
        let mut checked = self
            .deployed(&orders)
            .check_on_table(entries, &author, &orders, trial_from);
        checked.orders.fleets = fleets;
        checked
    }

    fn check_on_table(
        &self,
        entries: &[Entry],
        author: &Author,
        earlier: &Orders,
        trial_from: usize,
    ) -> Checked {
        let mut fates = Fates::new(entries.len());
        let scopes = headings::scopes(self, entries, author, earlier, &mut fates);
        let mut checked = Checked::default();
        for (at, entry) in entries.iter().enumerate() {
            let fate = self.take_words(
                entry,
                &scopes.of(at).heading(),
                author,
                earlier,
                &mut checked,
            );
            fate.into_iter().for_each(|fate| fates.add(at, fate));
        }
        checked.orders.decrees = edicts::check(self, entries, &scopes, author, earlier, &mut fates);
        let mut decreed = Orders {
            decrees: earlier.decrees.clone(),
            ..Orders::default()
        };
        decreed.merge(Orders {
            decrees: checked.orders.decrees.clone(),
            ..Orders::default()
        });
        let view = self.after_edicts(&decreed.decrees);
        (checked.orders.units, checked.changes) =
            checker::check(&view, entries, &scopes, author, earlier, &mut fates);
        for (at, (entry, fates)) in entries.iter().zip(fates.0).enumerate() {
            let default = match entry.clause {
                Clause::Heading(_) | Clause::EndOfHeading | Clause::FormLine { .. } => {
                    Fate::PassedOver(Skip::Layout)
                }
                _ => Fate::Obeyed,
            };
            let default = fates.is_empty().then_some(default);
            for fate in fates.into_iter().chain(default) {
                let verdict = Verdict {
                    place: entry.place.clone(),
                    text: entry.text.clone(),
                    fate,
                    is_trial: at >= trial_from,
                };
                if !repeats(&verdict, &checked.verdicts) {
                    checked.verdicts.push(verdict);
                }
            }
        }
        checked
    }

    /// Deals with an entry that is for no unit. Gives its fate, unless that is the usual one.
    fn take_words(
        &self,
        entry: &Entry,
        heading: &Option<crate::model::Heading>,
        author: &Author,
        earlier: &Orders,
        checked: &mut Checked,
    ) -> Option<Fate> {
        let advised = |advice: &Advice| Problem::advised(advice.clone(), heading.as_ref());
        let (from, text) = match (&entry.clause, author) {
            // People greet and sign a mail, but every line of the GM's file is meant as an order.
            (Clause::PassedOver(Skip::Chat), Author::Gm { .. }) => {
                return Some(Fate::Refused(advised(&Advice::new(
                    "this is not an order that I know",
                ))));
            }
            (Clause::PassedOver(skip), _) => return Some(Fate::PassedOver(*skip)),
            (Clause::Unreadable(advice), _) => return Some(Fate::Refused(advised(advice))),
            (Clause::Doubtful(advice), _) => return Some(Fate::Doubtful(advised(advice))),
            (Clause::Request(request), _) => {
                checked.requests.push(*request);
                return None;
            }
            (Clause::Say { to, text }, _) if *to != Audience::All => {
                checked.messages.push(Message {
                    to: to.clone(),
                    text: text.clone(),
                    place: entry.place.clone(),
                });
                return Some(Fate::Sent);
            }
            (Clause::Comment(_), Author::Player { .. }) => {
                return Some(Fate::Refused(Reason::GmOnly.into()));
            }
            (Clause::Say { text, .. }, Author::Player { name, .. }) => {
                (Some(name.clone()), text.clone())
            }
            (Clause::Say { text, .. } | Clause::Comment(text), _) => (None, text.clone()),
            _ => return None,
        };
        let side = match self.viewer() {
            Viewer::Side(side) => Some(side.clone()),
            Viewer::Gm | Viewer::Public => None,
        };
        let new = Broadcast { from, side, text };
        let said = earlier.broadcasts.iter().chain(&checked.orders.broadcasts);
        let said = said.filter(|old| old.from == new.from && **old != new);
        let total = said
            .chain([&new])
            .fold(Spoken::default(), |total, it| total.and(&it.text));
        if let (Err(limit), Some(_)) = (total.check(), &new.from) {
            let problem = format!("this was not sent, as it is past the limit of {limit} to all");
            return Some(Fate::Refused(advised(&Advice::new(problem))));
        }
        checked.orders.broadcasts.push(new);
        Some(Fate::Sent)
    }
}

/// What has become of each entry, where that is more than the usual.
struct Fates(Vec<Vec<Fate>>);

impl Fates {
    fn new(entries: usize) -> Self {
        Self(vec![Vec::new(); entries])
    }

    fn add(&mut self, entry: usize, fate: Fate) {
        // A name that is wrong for one member of a group is wrong for the next.
        if self.0[entry].last() != Some(&fate) {
            self.0[entry].push(fate);
        }
    }

    fn refuse(&mut self, entry: usize, problem: impl Into<Problem>) {
        self.add(entry, Fate::Refused(problem.into()));
    }

    fn doubt(&mut self, entry: usize, problem: impl Into<Problem>) {
        self.add(entry, Fate::Doubtful(problem.into()));
    }
}

/// Whether a refusal only says again what the one before it on its line did.
fn repeats(verdict: &Verdict, before: &[Verdict]) -> bool {
    let Fate::Refused(problem) = &verdict.fate else {
        return false;
    };
    let mut on_line = before
        .iter()
        .rev()
        .take_while(|other| other.place == verdict.place);
    let last = on_line.find_map(|other| match &other.fate {
        Fate::Refused(last) => Some(last),
        _ => None,
    });
    last.is_some_and(|last| last == problem || problem.reason == Reason::NoUnit)
}

fn missed(written: &str, role: Role) -> impl FnOnce(Miss) -> Reason + use<> {
    let written = written.to_owned();
    move |miss| Reason::Name {
        written,
        role,
        miss,
    }
}

/// The names that a writer may have meant.
fn guesses(miss: &Miss) -> &[String] {
    const MOST: usize = 3;
    match miss {
        Miss::Unknown { suggestion } => suggestion.as_slice(),
        Miss::Ambiguous(names) => &names[..names.len().min(MOST)],
        Miss::Elsewhere(_) => &[],
    }
}
