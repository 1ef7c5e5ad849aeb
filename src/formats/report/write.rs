//! The tidy form of a report, which reads back as the same ship.

use super::clauses::after_marks;
use super::facts::Facts;
use super::key::Key;
use super::links::{Owners, bays, magazines};
use super::names::equipment;
use super::{arcs, boarders, details, status, strength, track};
use crate::model::words::{self, capitalised, single_spaced};
use crate::model::{
    Body, Condition, FighterKind, Motion, Record, Sensors, Ship, Squadron, Status, System,
    SystemIndex, SystemKind, Unit, Warhead,
};
use crate::rulebook::Rulebook;

/// A unit's report, ending in a line break. What is unknown of it is left out.
///
/// Ordnance, and a squadron without its carrier, get one line that reads back as prose.
pub fn write(unit: &Unit, squadrons: &[&Unit], book: &Rulebook) -> String {
    report(unit, squadrons, true, book)
}

/// The report of a record that has not been deployed, and so may have no position.
pub fn write_record(record: &Record, book: &Rulebook) -> String {
    let squadrons: Vec<&Unit> = record.squadrons.iter().collect();
    report(&record.unit, &squadrons, record.placed, book)
}

fn report(unit: &Unit, squadrons: &[&Unit], placed: bool, book: &Rulebook) -> String {
    let mut page = Page::default();
    match &unit.body {
        Body::Ship(ship) => {
            page.head(unit, placed);
            page.particulars(ship, book);
            page.systems(ship, squadrons, book);
            page.log(&ship.log);
        }
        Body::Terrain(terrain) => {
            page.head(unit, placed);
            page.key(Key::Radius, Some(decimal(terrain.radius, 3)));
        }
        _ => page.line(0, &summary(unit)),
    }
    page.0
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn line(&mut self, indent: usize, text: &str) {
        self.0.extend([&" ".repeat(indent), text.trim_end(), "\n"]);
    }

    fn gap(&mut self) {
        if !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    fn key(&mut self, key: Key, value: Option<impl ToString>) {
        if let Some(value) = value {
            let (label, value) = (format!("{}:", key.label()), value.to_string());
            self.line(0, &format!("{label:14} {}", single_spaced(&value)));
        }
    }

    fn head(&mut self, unit: &Unit, placed: bool) {
        self.key(Key::Name, Some(&unit.name));
        self.key(Key::Class, said(unit.class.clone()));
        self.key(Key::Side, unit.side.as_ref());
        self.key(Key::Captain, unit.captain.as_ref());
        self.key(Key::Status, said(status::describe(unit).join(", ")));
        if let Status::Due(turn) = unit.status {
            self.key(Key::Arrives, Some(format!("turn {turn}")));
        }
        for (key, value) in motion(&unit.motion).into_iter().filter(|_| placed) {
            self.key(key, Some(value));
        }
        self.key(Key::Plot, unit.plot.as_ref());
    }

    fn particulars(&mut self, ship: &Ship, book: &Rulebook) {
        self.key(Key::Mass, ship.mass);
        self.key(Key::Points, ship.points);
        self.key(Key::Cpv, ship.cpv);
        self.key(Key::Orientation, ship.beta.then_some("beta"));
        let thrust = ship.thrust_rating.zip(ship.thrust());
        let thrust = thrust.map(|(rating, now)| match rating == now {
            true => format!("{rating}"),
            false => format!("{rating} (now {now})"),
        });
        self.key(Key::Thrust, thrust);
        // Only a ship that is known in full is known to lack something.
        let lacks_jump = ship.hull.as_ref().map(|_| "No");
        let jump = ship.has(SystemKind::Jump).then_some("Yes");
        self.key(Key::Jump, jump.or(lacks_jump));
        let sensors = ship.systems.iter().find_map(|system| match system.kind {
            SystemKind::Sensors(_) => Some(book.catalogue.usual_name(system.kind)),
            _ => None,
        });
        self.key(Key::Scanners, sensors);
        self.key(Key::Armour, said(track::write_armour(&ship.armour)));
        let track = |hull| track::write(hull, book.edition());
        self.key(Key::Hull, ship.hull.as_ref().map(track));
        for parties in boarders::write(&ship.boarders) {
            self.key(Key::Boarders, Some(parties));
        }
        for (name, value) in &ship.stats {
            self.key(Key::Stat, Some(format!("{name} {value}")));
        }
    }

    fn systems(&mut self, ship: &Ship, squadrons: &[&Unit], book: &Rulebook) {
        let groups = squadrons.iter();
        let groups = groups.filter_map(|&unit| Some((unit, unit.squadron()?)));
        let mut groups: Vec<_> = groups.collect();
        groups.sort_by_key(|(_, group)| (group.letter.len(), &group.letter));
        if ship.systems.is_empty() && groups.is_empty() {
            return;
        }
        self.gap();
        self.line(0, &format!("{}:", Key::Systems.label()));
        let owners = Owners::of(&ship.systems, &book.catalogue);
        let bays: Vec<SystemIndex> = bays(ship).collect();
        let mut above = None;
        for (index, system) in ship.indexed() {
            let (nested, link) = link(ship, index, above, &owners);
            above = if nested { above } else { Some(index) };
            let text = system_line(ship, index, link, book);
            self.line(if nested { 4 } else { 2 }, &text);
            if system.kind == SystemKind::Bay {
                let housed = || groups.iter().filter(|(_, group)| group.bay == Some(index));
                let number = bays.partition_point(|&bay| bay <= index);
                let shared = (housed().count() > 1).then(|| format!("bay {number}"));
                housed().for_each(|(unit, group)| {
                    self.squadron(unit, group, shared.clone(), book);
                });
            }
        }
        for (unit, group) in groups {
            if group.bay.is_none_or(|bay| !bays.contains(&bay)) {
                let homeless = (!bays.is_empty()).then(|| "no bay".to_owned());
                self.squadron(unit, group, homeless, book);
            }
        }
        if self.0.ends_with("\n\n") {
            self.0.pop();
        }
    }

    fn squadron(&mut self, unit: &Unit, group: &Squadron, bay: Option<String>, book: &Rulebook) {
        let aboard = unit.status == Status::Aboard;
        let edition = book.edition();
        let (left, full) = (edition.endurance(group), edition.full_endurance(group));
        let mut facts = strength::write(group);
        facts.extend(status::describe(unit));
        let payload = match group.kind == FighterKind::Torpedo || !edition.fighters.has_mods {
            true => "torpedoes",
            false => "payload",
        };
        let more = [
            aboard.then(|| "aboard".to_owned()),
            bay,
            (left < full).then(|| format!("endurance {left}/{full}")),
            group.torpedoes_gone.then(|| format!("{payload} gone")),
            group.spent_since.map(|n| format!("exhausted on turn {n}")),
            match group.ready_on {
                u32::MAX => Some("grounded".to_owned()),
                turn => (aboard && turn > 0).then(|| format!("ready on turn {turn}")),
            },
        ];
        facts.extend(more.into_iter().flatten());
        let name = format!("{} Squadron {}", capitalised(craft(group)), group.letter);
        self.line(4, &format!("{}: {}", name.trim_end(), facts.join(", ")));
        let flying = motion(&unit.motion)
            .into_iter()
            .filter(|_| unit.is_active());
        let note = said(single_spaced(&group.note)).map(|note| (Key::Other, note));
        for (key, value) in flying.chain(note) {
            self.line(4, &format!("{}: {value}", key.label()));
        }
        self.gap();
    }

    fn log(&mut self, log: &[String]) {
        if !log.is_empty() {
            self.gap();
            self.line(0, &format!("{}:", Key::Log.label()));
        }
        for entry in log {
            self.line(2, &single_spaced(entry));
        }
    }
}

fn craft(group: &Squadron) -> &str {
    match group.is_gunboats() {
        true => "gunboat",
        false => "fighter",
    }
}

fn said(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// A number to so many places, without trailing zeros.
fn decimal(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}

fn motion(motion: &Motion) -> [(Key, String); 4] {
    let [x, y] = [motion.position.x, motion.position.y].map(|value| match decimal(value, 3) {
        text if text.contains('.') => text,
        text => text + ".0",
    });
    let heading = Some(decimal(motion.clock_heading(), 4)).filter(|text| text != "0");
    [
        (Key::Location, format!("{x},{y}")),
        (Key::Velocity, decimal(motion.velocity, 3)),
        (Key::Heading, heading.unwrap_or("12".to_owned())),
        (Key::Facing, motion.facing.to_string()),
    ]
}

/// A unit and its motion on one line.
pub fn summary(unit: &Unit) -> String {
    let [(_, place), (_, velocity), (_, heading), _] = motion(&unit.motion);
    let mut facts: Vec<String> = unit.side.iter().map(ToString::to_string).collect();
    let strength = |group: &Squadron| words::count(group.fighters, craft(group));
    facts.extend(unit.squadron().map(strength));
    facts.extend(status::describe(unit));
    facts.push(format!(
        "at {place}, heading {heading}, velocity {velocity}"
    ));
    let Unit { name, class, .. } = unit;
    single_spaced(&format!("{name} ({class}): {}", facts.join(", ")))
}

/// Whether a system is set in under the one `above`, and the clause that its link still needs.
fn link(
    ship: &Ship,
    index: SystemIndex,
    above: Option<SystemIndex>,
    owners: &Owners,
) -> (bool, Option<String>) {
    match ship.systems[index].kind {
        SystemKind::Capacitor { feeds, .. } => {
            let nested = feeds.is_some() && feeds == above;
            let unsaid = owners.of_capacitor(index, above.filter(|_| nested));
            let owner = feeds.map_or("nothing".to_owned(), |owner| ship.label(owner));
            (nested, (unsaid != feeds).then(|| format!("feeds {owner}")))
        }
        SystemKind::SalvoLauncher { magazine } => {
            let place = magazines(ship).position(|other| Some(other) == magazine);
            (false, place.map(|n| format!("uses magazine {}", n + 1)))
        }
        _ => (false, None),
    }
}

fn system_line(ship: &Ship, index: SystemIndex, link: Option<String>, book: &Rulebook) -> String {
    let system = &ship.systems[index];
    let condition = match system.condition {
        Condition::Working => None,
        Condition::Halved if system.details.is_past_repair => Some("HALVED, beyond repair"),
        Condition::Halved => Some("HALVED"),
        Condition::Destroyed => Some("DESTROYED"),
        Condition::Wrecked => Some("DESTROYED, beyond repair"),
    };
    let words = [
        variety(system, book),
        condition,
        system.spent.then_some("SPENT"),
    ];
    let words = words.into_iter().flatten().map(String::from);
    let facts: Vec<String> = stock(system, book)
        .into_iter()
        .chain(details::write(ship, index, &book.catalogue))
        .chain(link)
        .chain(words)
        .collect();
    let clauses = [said(facts.join(", ")), note(system, book)];
    let clauses: Vec<String> = clauses.into_iter().flatten().collect();
    let arcs = arcs::write(&system.arcs, book.edition().arcs).unwrap_or_default();
    let label = ship.label(index);
    match format!("{arcs} {}", clauses.join(" - ")).trim() {
        // A ship without a hull is seen through fog, which shows nothing of its state.
        "" if ship.hull.is_none() => label,
        "" => format!("{label}: OK"),
        information => format!("{label}: {information}"),
    }
}

/// The kind that a system's name alone would read as.
fn kind_by_name(system: &System, book: &Rulebook) -> Option<SystemKind> {
    equipment(&system.name, &book.catalogue).map(|(_, kind)| kind)
}

fn stock(system: &System, book: &Rulebook) -> Option<String> {
    Some(match system.kind {
        SystemKind::Capacitor {
            charge, capacity, ..
        } => format!("{charge}/{capacity} points"),
        SystemKind::Magazine { salvos, .. } => words::count(salvos, "salvo"),
        SystemKind::MineLayer { mines } => words::count(mines, "mine"),
        kind if kind_by_name(system, book) == Some(kind) => return None,
        SystemKind::Screen { level } => format!("level {level}"),
        _ => return None,
    })
}

fn variety(system: &System, book: &Rulebook) -> Option<&'static str> {
    match system.kind {
        kind if kind_by_name(system, book) == Some(kind) => None,
        SystemKind::Missile(Warhead::Emp) => Some("EMP warhead"),
        SystemKind::Missile(Warhead::Needle) => Some("needle warhead"),
        SystemKind::Sensors(Sensors::Enhanced) => Some("enhanced"),
        SystemKind::Sensors(Sensors::Superior) => Some("superior"),
        SystemKind::Ecm { area: true } => Some("area"),
        SystemKind::SalvoRack { extended: true } | SystemKind::Magazine { extended: true, .. } => {
            Some("extended range")
        }
        _ => None,
    }
}

/// A system's note, in quotes if it could be mistaken for a fact.
fn note(system: &System, book: &Rulebook) -> Option<String> {
    let note = said(single_spaced(&system.note))?;
    let mut facts = Facts::of(system.clone());
    let is_plain = facts.take_facts(&note, book) == note
        && facts.system == *system
        && after_marks(&note) == note
        && !note.starts_with('(')
        && !(system.works() && note.contains("DESTROYED"));
    Some(if is_plain {
        note
    } else {
        format!("\"{note}\"")
    })
}
