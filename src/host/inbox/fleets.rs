//! Reading the fleet in a mail of the set-up round: its attachments, and the lines that change it.
//!
//! An attachment is read from memory and never saved by itself, so its name is only a label.

use crate::formats::{self, Source, design, report as reports};
use crate::mail::{Attached, Incoming};
use crate::model::{Clause, Entry, Fleet, OrderSheet, Orders, Place, Record, limits};
use crate::report::fleet_faults;
use crate::rules::fleet;
use crate::view::View;

/// Reads the mail's text and these attachments, knowing the ships of these orders.
type ReadParts<'a> = &'a dyn Fn(&[&Attached], &Orders) -> OrderSheet;

/// The mail's entries, with the fleet that it comes to if that is legal. `empty` is the sender's
/// fleet before they have sent any.
pub fn read(
    mail: &Incoming,
    view: &View,
    empty: Fleet,
    earlier: &Orders,
    read_parts: ReadParts,
) -> OrderSheet {
    let (files, others): (Vec<&Attached>, Vec<&Attached>) =
        mail.attachments.iter().partition(|it| holds_ships(it));
    let sheet = read_parts(&others, earlier);
    let is_change = |entry: &&Entry| matches!(entry.clause, Clause::FleetChange(_));
    let changes: Vec<Entry> = sheet.entries.iter().filter(is_change).cloned().collect();
    if files.is_empty() && changes.is_empty() {
        return sheet;
    }
    let standing = earlier.fleet_of(&empty.captain).unwrap_or(&empty);
    let mut reader = Reader {
        view,
        standing,
        entries: Vec::new(),
    };
    let fleet = reader.fleet(&files, changes, earlier);
    let mut sheet = match fleet {
        Some(fleet) => {
            let mut orders = earlier.clone();
            orders.merge(Orders {
                fleets: vec![fleet],
                ..Orders::default()
            });
            read_parts(&others, &orders)
        }
        None => sheet,
    };
    sheet.entries.retain(|entry| !is_change(&entry));
    sheet.entries.splice(..0, reader.entries);
    sheet
}

fn holds_ships(attached: &Attached) -> bool {
    let start = &attached.bytes[..attached.bytes.len().min(limits::FLEET_BYTES)];
    let source = Source::decode(&attached.name, start);
    attached.name.to_lowercase().ends_with(".json")
        || source.is_ok_and(|source| design::recognises(&source) || reports::has_a_ship(&source))
}

struct Reader<'a> {
    view: &'a View,
    standing: &'a Fleet,
    /// What has become of each attachment and each line.
    entries: Vec<Entry>,
}

impl Reader<'_> {
    /// None if it is refused, so that the earlier one stands.
    fn fleet(
        &mut self,
        files: &[&Attached],
        changes: Vec<Entry>,
        earlier: &Orders,
    ) -> Option<Fleet> {
        let mut subject = match files.first() {
            Some(file) => attachment_entry(file, Clause::EndOfHeading(false)),
            None => changes.last()?.clone(),
        };
        let Some(mut fleet) = self.attached_fleet(files, &subject) else {
            let unread = |entry| Entry {
                clause: Clause::Unreadable(fleet_faults::awaits_fleet()),
                ..entry
            };
            self.entries.extend(changes.into_iter().map(unread));
            return None;
        };
        let mut made = Vec::new();
        for entry in changes {
            let Clause::FleetChange(change) = &entry.clause else {
                continue;
            };
            match fleet::change(&mut fleet, self.standing, change) {
                Ok(()) => made.push(entry),
                Err(fault) => self.refuse(&entry, &fault, &fleet),
            }
        }
        if files.is_empty() {
            subject = made.last()?.clone();
        }
        let (battle, book) = (self.view.known(), self.view.rulebook());
        let faults = fleet::check(battle, &fleet, &earlier.fleets, book);
        for fault in &faults {
            self.refuse(&subject, fault, &fleet);
        }
        faults.is_empty().then(|| {
            self.entries.extend(made);
            self.entries.push(Entry {
                clause: Clause::Fleet(Box::new(fleet.clone())),
                ..subject
            });
            fleet
        })
    }

    /// One ship of each attached design, or with no attachment the fleet that stands.
    fn attached_fleet(&mut self, files: &[&Attached], subject: &Entry) -> Option<Fleet> {
        if files.is_empty() {
            return Some(self.standing.clone());
        }
        let designs: Vec<Option<Vec<Record>>> =
            files.iter().map(|file| self.designs(file)).collect();
        let designs = designs.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let fleet = fleet::of_designs(self.standing, designs, self.view.rulebook());
        fleet
            .map_err(|fault| self.refuse(subject, &fault, self.standing))
            .ok()
    }

    fn designs(&mut self, file: &Attached) -> Option<Vec<Record>> {
        let mut note = |clause| self.entries.push(attachment_entry(file, clause));
        if file.bytes.len() > limits::FLEET_BYTES {
            let remark = fleet_faults::too_large(file.bytes.len());
            note(Clause::Unreadable(remark));
            return None;
        }
        let source = Source::decode(&file.name, &file.bytes);
        let (designs, problems) =
            match source.and_then(|it| formats::fleet::read(&it, self.view.rulebook())) {
                Ok(reading) => (Some(reading.value), reading.warnings),
                Err(problems) => (None, problems.0),
            };
        for problem in problems.iter().take(crate::orders::MOST_LISTED) {
            let remark = fleet_faults::of_file(problem);
            note(match problem.is_error() {
                true => Clause::Unreadable(remark),
                false => Clause::Doubtful(remark),
            });
        }
        designs
    }

    fn refuse(&mut self, entry: &Entry, fault: &fleet::FleetFault, fleet: &Fleet) {
        let clause = Clause::Unreadable(fleet_faults::advice(fault, fleet, self.view));
        self.entries.push(Entry {
            clause,
            ..entry.clone()
        });
    }
}

pub(super) fn attachment_entry(attached: &Attached, clause: Clause) -> Entry {
    Entry::of(clause).at(&Place {
        file: Some(attached.name.clone()),
        quote: attached.name.as_str().into(),
        ..Place::default()
    })
}
