//! Choosing a fleet in the set-up round, and whether it may be brought.

use super::{deploy, design};
use crate::model::words::{fold, nearest, words};
use crate::model::{
    Battle, Deployment, FighterMod, Fleet, FleetChange, FleetShip, Hull, Record, Ship, Side,
    Squadron, Status, System, SystemIndex, SystemKind, Target, Unit, limits,
};
use crate::rulebook::{Ability, Appraisal, Catalogue, DesignFault, Rulebook};
use std::collections::BTreeSet;

/// Why a fleet, or a change to one, is refused.
#[derive(Clone, Debug, PartialEq)]
pub enum FleetFault {
    BringsNone,
    NoDesigns,
    /// With the names that it could be: one for a slip, or several that fit.
    UnknownName(String, Vec<String>),
    MoreNamesThanShips,
    TooManyShips,
    OverPoints {
        cost: u64,
        limit: u32,
        team_mates: u64,
    },
    BadName(String),
    NameTaken(String),
    /// With the design's index.
    Design(usize, Unfit),
}

/// Why no ship of a design can be brought.
#[derive(Clone, Debug, PartialEq)]
pub enum Unfit {
    NotAShip,
    /// Its mass, hull or thrust is not given.
    Lacks(&'static str),
    Unpriced(String),
    Banned(String),
    Illegal(DesignFault, Box<Appraisal>),
}

/// The fleet that takes one ship of each of these designs. A ship that has the name of one in the
/// `earlier` fleet keeps its id, and so its place.
pub fn of_designs(
    earlier: &Fleet,
    designs: Vec<Record>,
    book: &Rulebook,
) -> Result<Fleet, FleetFault> {
    if designs.len() > limits::FLEET_SHIPS {
        return Err(FleetFault::TooManyShips);
    }
    let designs: Vec<Record> = designs
        .into_iter()
        .map(|design| as_built(design, book))
        .collect();
    let mut fleet = Fleet {
        designs,
        ships: Vec::new(),
        ..earlier.clone()
    };
    for design in 0..fleet.designs.len() {
        let name = unused_name(&fleet, &fleet.designs[design].unit.name);
        fleet.designs[design].unit.name.clone_from(&name);
        add_ship(&mut fleet, earlier, design, name);
    }
    Ok(fleet)
}

/// `earlier` is the fleet as it was before the mail.
pub fn change(fleet: &mut Fleet, earlier: &Fleet, change: &FleetChange) -> Result<(), FleetFault> {
    if fleet.designs.is_empty() {
        return Err(FleetFault::NoDesigns);
    }
    match change {
        FleetChange::Take {
            design,
            count,
            names,
        } => {
            let design = find_design(fleet, design)?;
            let others = fleet
                .ships
                .iter()
                .filter(|ship| ship.design != design)
                .count();
            if others.saturating_add(*count as usize) > limits::FLEET_SHIPS {
                return Err(FleetFault::TooManyShips);
            } else if names.len() > *count as usize {
                return Err(FleetFault::MoreNamesThanShips);
            }
            let old: Vec<FleetShip> = fleet
                .ships
                .extract_if(.., |ship| ship.design == design)
                .collect();
            for at in 0..*count as usize {
                let kept = old
                    .get(at)
                    .map(|ship| &ship.name)
                    .filter(|name| fleet.ship_called(name).is_none());
                let name = names.get(at).or(kept).cloned();
                let name =
                    name.unwrap_or_else(|| unused_name(fleet, &fleet.designs[design].unit.name));
                add_ship(fleet, earlier, design, name);
            }
        }
        FleetChange::Drop(name) if fold(name) == "all" => fleet.ships.clear(),
        FleetChange::Drop(name) => _ = fleet.ships.remove(find_ship(fleet, name)?),
        FleetChange::Rename { old, new } => {
            let at = find_ship(fleet, old)?;
            fleet.ships[at].name.clone_from(new);
        }
    }
    Ok(())
}

/// An id says nothing of the ship's name or design, as the order of ids can be seen in a report.
fn add_ship(fleet: &mut Fleet, earlier: &Fleet, design: usize, name: String) {
    let kept = earlier.ship_called(&name).map(|ship| ship.id);
    let kept = kept.filter(|&id| fleet.ships.iter().all(|ship| ship.id != id));
    let id = kept.unwrap_or_else(|| {
        fleet.taken += 1;
        deploy::id_of(&format!(
            "{}/{}/ship {}",
            fleet.side, fleet.captain, fleet.taken
        ))
    });
    fleet.ships.push(FleetShip { id, name, design });
}

fn unused_name(fleet: &Fleet, stem: &str) -> String {
    let mut names =
        std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names
        .find(|name| fleet.ship_called(name).is_none())
        .unwrap_or_default()
}

/// A design goes by its name, its class, or the name of a ship of it.
fn find_design(fleet: &Fleet, name: &str) -> Result<usize, FleetFault> {
    let designs = || fleet.designs.iter().map(|design| &design.unit).zip(0..);
    let names = designs().map(|(unit, at)| (unit.name.as_str(), at));
    let classes = designs().map(|(unit, at)| (unit.class.as_str(), at));
    let ships = fleet
        .ships
        .iter()
        .map(|ship| (ship.name.as_str(), ship.design));
    find(
        name,
        &[names.collect(), ships.collect(), classes.collect()],
        |at| &fleet.designs[at].unit.name,
    )
}

fn find_ship(fleet: &Fleet, name: &str) -> Result<usize, FleetFault> {
    let names = fleet.ships.iter().map(|ship| ship.name.as_str()).zip(0..);
    find(name, &[names.collect()], |at| &fleet.ships[at].name)
}

/// The index that a name stands for in the first of the `lists` that has it: whole, in the plural,
/// or else by some of its words.
fn find<'f>(
    name: &str,
    lists: &[Vec<(&str, usize)>],
    name_of: impl Fn(usize) -> &'f String,
) -> Result<usize, FleetFault> {
    let (folded, wanted) = (fold(name), words(name));
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|known| fold(known) == folded,
        &|known| fold(known) + "s" == folded,
        &|known| wanted.iter().all(|word| words(known).contains(word)),
    ];
    let searches = tests.iter().flat_map(|test| {
        lists.iter().map(move |list| {
            list.iter()
                .filter(|it| test(it.0))
                .map(|it| it.1)
                .collect::<Vec<_>>()
        })
    });
    let found = searches
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default();
    let meant = match found[..] {
        [at] => return Ok(at),
        [] => {
            Vec::from_iter(nearest(name, lists.iter().flatten().map(|it| it.0)).map(String::from))
        }
        _ => found.into_iter().map(|at| name_of(at).clone()).collect(),
    };
    Err(FleetFault::UnknownName(name.to_owned(), meant))
}

/// A design as it leaves the yard. Only what the design rules put a price on is taken from the file.
fn as_built(
    Record {
        unit, squadrons, ..
    }: Record,
    book: &Rulebook,
) -> Record {
    let mut built = Unit::new(unit.name, unit.class, unit.body);
    if let Some(ship) = built.ship_mut() {
        *ship = new_ship(std::mem::take(ship), book);
    }
    deploy::fill_in_defaults(&mut built, book);
    let new_squadron = |unit: Unit| {
        let old = unit.squadron()?;
        let mut group = Squadron::new(
            &old.letter,
            old.kind,
            old.fighters.min(old.kind.full_strength()),
        );
        (group.bay, group.build) = (old.bay, old.build.clone());
        group
            .build
            .boats
            .iter_mut()
            .for_each(|boat| boat.spent = false);
        let unit = Unit::new(unit.name, unit.class, crate::model::Body::Squadron(group));
        Some(Unit {
            status: Status::Aboard,
            ..unit
        })
    };
    let squadrons = squadrons.into_iter().filter(|unit| !unit.status.is_gone());
    Record {
        unit: built,
        squadrons: squadrons.filter_map(new_squadron).collect(),
        placed: false,
    }
}

fn new_ship(old: Ship, book: &Rulebook) -> Ship {
    let edition = book.edition();
    let hull = old
        .hull
        .as_ref()
        .map(|hull| match edition.chooses_hull_rows {
            true => Hull::new(hull.max(), hull.rows.len() as u32, edition.spare_boxes),
            false => edition.hull(hull.max(), old.mass.unwrap_or(0)),
        });
    let mut armour = old.armour;
    armour.set_left(armour.max());
    let new_system = |old: System| {
        let mut system = System {
            arcs: old.arcs.clone(),
            details: old.details.clone(),
            ..System::new(&old.name, old.kind)
        };
        system.details.ready_on = 0;
        if let SystemKind::Capacitor { charge, .. } = &mut system.kind {
            *charge = 0;
        } else if book.catalogue.is_able(&system, Ability::Wave) {
            system.details.stock = 0;
        }
        system
    };
    Ship {
        mass: old.mass,
        thrust_rating: old.thrust_rating,
        hull,
        armour,
        systems: old.systems.into_iter().map(new_system).collect(),
        merchant: old.merchant,
        beta: old.beta,
        decoy: old.decoy,

        ..Ship::default()
    }
}

/// What one ship of a design costs, with its squadrons.
pub fn cost(design: &Record, book: &Rulebook) -> u64 {
    let groups: Vec<&Squadron> = design.squadrons.iter().filter_map(Unit::squadron).collect();
    design
        .unit
        .ship()
        .map_or(0, |ship| design::points(ship, &groups, book).into())
}

pub fn total_cost(fleet: &Fleet, book: &Rulebook) -> u64 {
    let designs = fleet
        .ships
        .iter()
        .filter_map(|ship| fleet.designs.get(ship.design));
    designs.map(|design| cost(design, book)).sum()
}

/// All that is wrong with a fleet, beside the `others` that have been brought. Only those of its
/// own side count, and only that side's ships in `battle`.
pub fn check(battle: &Battle, fleet: &Fleet, others: &[Fleet], book: &Rulebook) -> Vec<FleetFault> {
    let deployment = battle.deployment(&fleet.side);
    let Some((deployment, limit)) = deployment.and_then(|it| Some((it, it.points?))) else {
        return vec![FleetFault::BringsNone];
    };
    let mates = || {
        others
            .iter()
            .filter(|it| it.side == fleet.side && it.captain != fleet.captain)
    };
    let mut faults = Vec::new();
    for at in fleet
        .ships
        .iter()
        .map(|ship| ship.design)
        .collect::<BTreeSet<_>>()
    {
        let unfit = unfit(&fleet.designs[at], deployment, book).into_iter();
        faults.extend(unfit.map(|why| FleetFault::Design(at, why)));
    }
    let given = battle
        .units
        .iter()
        .filter(|unit| unit.side.as_ref().is_none_or(|side| *side == fleet.side));
    let brought = mates().flat_map(|mate| &mate.ships).map(|ship| &ship.name);
    let mut taken: BTreeSet<String> = given
        .map(|unit| &unit.name)
        .chain(brought)
        .map(|name| fold(name))
        .collect();
    for FleetShip { name, design, .. } in &fleet.ships {
        let class = &fleet.designs[*design].unit.class;
        if !can_be_a_name(name, &battle.sides) {
            faults.push(FleetFault::BadName(name.clone()));
        } else if class.chars().count() > limits::SHIP_NAME || class.contains('@') {
            faults.push(FleetFault::BadName(class.clone()));
        } else if !taken.insert(fold(name)) {
            faults.push(FleetFault::NameTaken(name.clone()));
        }
    }
    let (cost, team_mates) = (
        total_cost(fleet, book),
        mates().map(|mate| total_cost(mate, book)).sum(),
    );
    if cost + team_mates > u64::from(limit) {
        faults.push(FleetFault::OverPoints {
            cost,
            limit,
            team_mates,
        });
    }
    faults.dedup();
    faults
}

/// A name must not be one that an order could mean something else by.
fn can_be_a_name(name: &str, sides: &[Side]) -> bool {
    let folded = fold(name);
    let stem = folded.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_label = ["bogey", "flight", "salvo", "missile", "mine"].contains(&stem);
    let is_keyword = ["", "all", "rest", "therest", "end", "orders"].contains(&&*folded)
        || matches!(Target::<()>::of_keyword(&folded), Some(it) if !matches!(it, Target::Size(_)));
    name.chars().count() <= limits::SHIP_NAME
        && !name.contains(['@', '"'])
        && !is_label
        && !is_keyword
        && !sides.iter().any(|side| fold(side.name()) == folded)
}

fn unfit(design: &Record, deployment: &Deployment, book: &Rulebook) -> Vec<Unfit> {
    let Some(ship) = design.unit.ship() else {
        return vec![Unfit::NotAShip];
    };
    let groups: Vec<&Squadron> = design.squadrons.iter().filter_map(Unit::squadron).collect();
    let Some(appraisal) = design::appraise(ship, &groups, book) else {
        return vec![Unfit::Lacks("mass")];
    };
    let lacks = [
        (ship.hull.is_none(), "hull"),
        (ship.thrust_rating.is_none(), "thrust"),
    ];
    let mut unfit: Vec<Unfit> = lacks
        .into_iter()
        .filter(|it| it.0)
        .map(|it| Unfit::Lacks(it.1))
        .collect();
    let name = |at: &SystemIndex| ship.systems[*at].name.clone();
    unfit.extend(appraisal.unpriced.iter().map(name).map(Unfit::Unpriced));
    if groups.iter().any(|group| group.has(FighterMod::Ace)) {
        unfit.push(Unfit::Unpriced("an ace".to_owned()));
    }
    for word in &deployment.banned {
        let mut systems = ship
            .systems
            .iter()
            .filter(|system| is_called(system, word, &book.catalogue));
        let fighters = (fold(word) == FIGHTERS && !groups.is_empty()).then(|| FIGHTERS.to_owned());
        unfit.extend(
            systems
                .next()
                .map(|system| system.name.clone())
                .or(fighters)
                .map(Unfit::Banned),
        );
    }
    unfit.extend(
        appraisal
            .faults
            .iter()
            .map(|&fault| Unfit::Illegal(fault, Box::new(appraisal.clone()))),
    );
    unfit
}

/// Among banned systems, this word stands for every kind of squadron.
const FIGHTERS: &str = "fighters";

/// Every word that a scenario can ban systems by: the catalogue's names and categories.
pub fn bannable(catalogue: &Catalogue) -> impl Iterator<Item = &str> {
    let entries = catalogue
        .entries()
        .iter()
        .filter(|entry| entry.role.group() < 2);
    let names = entries.flat_map(|entry| entry.names().chain([&entry.category]));
    names.map(String::as_str).chain([FIGHTERS])
}

fn is_called(system: &System, word: &str, catalogue: &Catalogue) -> bool {
    let entry = catalogue.entry(system).into_iter();
    let mut names = entry
        .flat_map(|entry| entry.names().chain([&entry.category]))
        .chain([&system.name]);
    names.any(|name| fold(name) == fold(word))
}
