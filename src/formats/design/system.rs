//! ftLibShip's systems, as ours.

use super::node::Node;
use crate::formats::excerpt;
use crate::formats::lacking::LATEST;
use crate::formats::report::{self, LARGEST};
use crate::model::words::{capitalised, fold};
use crate::model::{ArcSet, Arcs, FiringArc, Ship, System, SystemKind};
use crate::rulebook::{Ability, Catalogue, CatalogueEntry, DesignKey, Rulebook};

/// The fields that make one system a variant of another: those that are true or false, and those
/// that are words.
const FLAGS: [&str; 7] = [
    "advanced",
    "area",
    "isRack",
    "critRules",
    "heavy",
    "highIntensity",
    "catapult",
];
const CHOICES: [&str; 3] = ["modifier", "range", "mode"];

type Match<'c> = (&'c CatalogueEntry, &'c DesignKey);

/// Adds exactly one system, so that the ship's indexes match the design's.
pub fn fit(node: &Node, ship: &mut Ship, book: &Rulebook) {
    if !node.value.is_object() {
        node.expected("a system with a `name`");
        return ship.systems.push(System::new("", SystemKind::Other));
    }
    let name = fold(&node.get("name").text());
    if name.is_empty() {
        node.get("name").expected("the name of a system");
    }
    check_types(node);
    if name == "drive" {
        let thrust = node.get("thrust").within(0..=LARGEST);
        ship.thrust_rating = ship.thrust_rating.max(Some(thrust));
    }
    let field = |field: &str| match fold(&node.text_of(field)) {
        none if none.is_empty() && field == "range" && name.starts_with("spinal") => {
            "short".to_owned()
        }
        value => value,
    };
    let ours = entry_for(&name, &field, &book.catalogue);
    let latest = entry_for(&name, &field, &LATEST.catalogue);
    let mut system = match ours {
        Some(found) => listed(found, node),
        None => unlisted(&name, node, book),
    };
    let is_inert = book.catalogue.entry(&system).is_none();
    match latest.filter(|&latest| is_inert || is_more_exact(latest, ours)) {
        Some((entry, key)) => node.needs_latest(key.called.as_ref().unwrap_or(&entry.name)),
        None if is_inert && !name.is_empty() => {
            let name = excerpt(&system.name);
            let message = format!("`{name}` is not a known system: it is kept, but has no effect");
            node.get("name").warning(message);
        }
        None => warn_of_unused_options(node, &system, ours.map(|(_, key)| key)),
    }
    system.arcs = arcs(&name, node, book.catalogue.entry(&system), ship.beta);
    ship.systems.push(system);
}

/// Adds the system that a field of the hull or of the ship stands for, such as `stealth`.
pub fn fit_built_in(
    node: &Node,
    owner: &str,
    (field, value): (&str, &str),
    ship: &mut Ship,
    book: &Rulebook,
) {
    let fields = |wanted: &str| if wanted == field { value } else { "" }.to_owned();
    if let Some((entry, _)) = entry_for(owner, &fields, &book.catalogue) {
        ship.systems.push(System::new(&entry.name, entry.kind()));
    } else if let Some((entry, _)) = entry_for(owner, &fields, &LATEST.catalogue) {
        node.needs_latest(&entry.name);
    }
}

fn check_types(node: &Node) {
    for flag in FLAGS {
        node.get(flag).flag();
    }
    for field in CHOICES.into_iter().chain(["type"]) {
        let word = node.get(field);
        if word.is_given() && !word.value.is_string() {
            word.expected("a word");
        }
    }
    node.get("id").name();
    node.get("class").count();
    node.get("level").count();
}

/// The entry whose `design` keyword fits the most of a system's fields.
fn entry_for<'c>(
    name: &str,
    field: &dyn Fn(&str) -> String,
    catalogue: &'c Catalogue,
) -> Option<Match<'c>> {
    let has = |(wanted, value): &(String, String)| field(wanted) == *value;
    let fits = |key: &DesignKey| key.name == name && key.fields.iter().all(has);
    let keys = catalogue
        .entries()
        .iter()
        .flat_map(|entry| entry.designs.iter().map(move |key| (entry, key)));
    keys.filter(|(_, key)| fits(key))
        .max_by_key(|(_, key)| key.fields.len())
}

/// Whether the latest edition tells a variant that these rules take for the plain system.
fn is_more_exact((entry, key): Match, ours: Option<Match>) -> bool {
    match ours {
        Some((our_entry, our_key)) => {
            key.fields.len() > our_key.fields.len()
                && !entry.is(&our_entry.category, our_entry.index)
        }
        // A house rule has armed it by its name, which gives only its class and its type.
        None => key
            .fields
            .iter()
            .any(|(field, _)| field != "class" && field != "type"),
    }
}

fn listed((entry, key): Match, node: &Node) -> System {
    let mut system = System::new(key.called.as_ref().unwrap_or(&entry.name), entry.kind());
    if !key.fields.is_empty() {
        system.details.mode = entry.mode.clone().unwrap_or_default();
    }
    let rounds = || node.get("capacity").count().unwrap_or(2);
    match &mut system.kind {
        SystemKind::Screen { level } => {
            let given = node.get("level").text().parse();
            *level = given.map_or(*level, |given: u32| given.min(LARGEST));
        }
        SystemKind::MineLayer { mines: stock } | SystemKind::Magazine { salvos: stock, .. } => {
            *stock = rounds()
        }
        SystemKind::Jump => match node.get("transferMass").count() {
            Some(towed) if entry.holds.is_some() => system.details.stock = towed,
            Some(1..) => node.needs_latest("FTL tug"),
            _ => {}
        },
        _ if entry.has(Ability::TorpedoMagazine) => system.details.stock = rounds(),
        _ if key.name == "bay" => system.details.stock = bay_mass(node),
        _ => {}
    }
    system
}

/// A bay's capacity is in passengers, troops or the mass of what it carries.
fn bay_mass(node: &Node) -> u32 {
    let usual = match fold(&node.get("type").text()).as_str() {
        "passenger" => 1.0 / 4.0,
        "troop" => 1.0 / 3.0,
        "boat" | "tender" => 1.5,
        _ => 1.0,
    };
    let given = node.get("ratio");
    let ratio = if given.is_given() {
        given.size()
    } else {
        usual
    };
    ((node.get("capacity").size() * ratio).ceil() as u32).min(LARGEST)
}

/// A system that no `design` keyword names. A `plasmaCannon` of class 2 becomes `Plasma Cannon-2`,
/// which a house rule of that name can arm.
fn unlisted(folded: &str, node: &Node, book: &Rulebook) -> System {
    let (class, written) = (fold(&node.get("class").text()), node.get("name").text());
    let mut name = match title(&format!("{} {written}", node.get("type").text())) {
        _ if folded == "beam" && !class.is_empty() => format!("Class {class} Beam"),
        name => [name, class].join("-").trim_end_matches('-').to_owned(),
    };
    // A report must not mistake it for one of ours, as it would a `bay` of no type for a hangar.
    if report::system(&name, book).is_some_and(|system| system.kind != SystemKind::Other) {
        name += " Unit";
    }
    System::new(name, SystemKind::Other)
}

fn title(camel_case: &str) -> String {
    let mut spaced = String::new();
    for letter in camel_case.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words: Vec<String> = spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect();
    words.join(" ")
}

fn warn_of_unused_options(node: &Node, system: &System, key: Option<&DesignKey>) {
    let used =
        |field: &str| key.is_some_and(|key| key.fields.iter().any(|(used, _)| used == field));
    // The name of an unlisted system holds its class and its type.
    let in_name = ["class", "type"].into_iter().filter(|_| key.is_some());
    let fields = FLAGS.into_iter().chain(CHOICES).chain(in_name);
    for field in fields.filter(|field| !used(field)) {
        let (option, value) = (node.get(field), fold(&node.get(field).text()));
        let is_usual = matches!(
            (field, value.as_str()),
            (_, "" | "false" | "none" | "undefined") | ("class", "1") | ("type", "cruiser")
        );
        if !is_usual {
            let (value, name) = (excerpt(&option.text()), &system.name);
            option.warning(format!(
                "`{field}: {value}` has no effect, so the {name} is plain"
            ));
        }
    }
}

/// `numArcs` arcs, clockwise from `leftArc`, or the one `arc`. The mount then has as many as
/// ftShipBuilder would make of that.
fn arcs(name: &str, node: &Node, entry: Option<&CatalogueEntry>, is_beta: bool) -> Arcs {
    let (single, left, count) = (node.get("arc"), node.get("leftArc"), node.get("numArcs"));
    if single.is_given() && !left.is_given() {
        return [arc(&single)].into_iter().collect();
    }
    let is_ordnance = ["amt", "rocketpod", "missile", "salvo"].contains(&name);
    if !left.is_given() && !count.is_given() {
        return Arcs::Unlisted;
    }
    let asked = match is_ordnance && !count.is_given() {
        true => 3,
        false => count.within(1..=6),
    };
    let is_broadside = entry.is_some_and(|it| it.has(Ability::Broadside));
    let count = match entry
        .and_then(|it| it.price.mount)
        .map_or(asked, |it| it[asked as usize - 1])
    {
        2 if is_broadside && is_beta => 3,
        count => count,
    };
    let mut first = match count {
        6 => return Arcs::All,
        _ if (is_ordnance || asked == 6) && !left.is_given() => FiringArc::ForePort,
        _ => arc(&left),
    };
    if is_broadside && count == 2 && !matches!(first, FiringArc::AftPort | FiringArc::ForeStarboard)
    {
        left.warning(
            "a mount of two arcs faces one side, so this one covers AP/FP, as in ftShipBuilder",
        );
        first = FiringArc::AftPort;
    }
    let ring = ArcSet::Six.all().iter().copied().cycle();
    ring.skip_while(|&arc| arc != first)
        .take(count as usize)
        .collect()
}

pub fn arc(node: &Node) -> FiringArc {
    let mut ring = ArcSet::Six.all().iter().copied();
    ring.find(|arc| arc.letters().eq_ignore_ascii_case(&node.text()))
        .unwrap_or_else(|| {
            node.expected("F, FS, AS, A, AP or FP");
            FiringArc::Fore
        })
}
