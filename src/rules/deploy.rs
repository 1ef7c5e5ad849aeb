//! Setting out the table: records and map objects become a battle.

use super::line_up::line_up;
use super::{capacitor, design};
use crate::model::words::fold;
use crate::model::{
    Battle, Body, Core, MapFile, MapObject, Plot, Point, Record, SetupIssue, SetupNote, Ship,
    ShipId, Side, Status, System, SystemIndex, SystemKind, Unit, UnitId, class,
};
use crate::rulebook::{Ability, CatalogueEntry, Edges, Rulebook};
use std::collections::{BTreeMap, BTreeSet};

/// Starts a battle. The units keep their records' captains, for the caller to make players of.
pub fn deploy(map: &MapFile, records: Vec<Record>, book: &Rulebook) -> (Battle, Vec<SetupNote>) {
    let empty = Battle {
        bounds: map.header.bounds,
        ..Battle::default()
    };
    deploy_in(empty, map, records, book)
}

/// The same, in a `battle` that has a scenario's sides, objectives and zones, and no units yet.
pub fn deploy_in(
    mut battle: Battle,
    map: &MapFile,
    mut records: Vec<Record>,
    book: &Rulebook,
) -> (Battle, Vec<SetupNote>) {
    let mut reported: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, record) in records.iter().enumerate().rev() {
        reported
            .entry(fold(&record.unit.name))
            .or_default()
            .push(index);
    }
    for object in &map.objects {
        let unit = unit_of(object, map);
        let reports = reported.get_mut(&fold(&object.name));
        match reports.and_then(Vec::pop).map(|index| &mut records[index]) {
            Some(record) if record.placed => {}
            Some(record) => {
                (record.unit.motion, record.unit.plot) = (unit.motion, unit.plot);
                record.placed = true;
            }
            None => records.push(Record {
                unit,
                squadrons: Vec::new(),
                placed: true,
            }),
        }
    }
    let notices = add_units(&mut battle, records, book);
    super::add_to_history(&mut battle, &[], &book.options);
    (battle, notices)
}

/// The id that a ship gets in its first game. No other game's ships can have it.
pub fn ship_id(seed_hash: &str, unit: UnitId) -> ShipId {
    ShipId(id_of(&format!("{seed_hash}/{unit}")).0.to_be_bytes())
}

fn unit_of(object: &MapObject, map: &MapFile) -> Unit {
    let class = &map.header.classes[object.class].name;
    let body = class::terrain(class).map_or_else(|| Body::Ship(Box::default()), Body::Terrain);
    let helm = crate::model::Helm {
        turn: object.turn,
        ..Default::default()
    };
    Unit {
        motion: object.motion,
        plot: Some(Plot::Cinematic(helm)),
        ..Unit::new(&object.name, class, body)
    }
}

/// Adds records to a battle, at its start or by the GM's order.
pub(super) fn add_units(
    battle: &mut Battle,
    mut records: Vec<Record>,
    book: &Rulebook,
) -> Vec<SetupNote> {
    for side in records
        .iter()
        .filter_map(|record| record.unit.side.as_ref())
    {
        if !battle.sides.contains(side) {
            battle.sides.push(side.clone());
        }
    }
    let unplaced = records.iter_mut().filter(|record| !record.placed);
    line_up(unplaced.map(|record| &mut record.unit), battle);
    // Ships on one spot are told apart by what all can see of them, and last by name.
    records.sort_by_cached_key(|Record { unit, .. }| {
        let size = unit.ship().map(|ship| book.edition().size(ship));
        let motion = (unit.motion.facing, unit.motion.velocity.to_bits());
        (start_key(unit), motion, size, unit.name.clone())
    });
    let mut ids = Ids::of(battle);
    let mut names = Names::of(battle);
    let mut notices = Vec::new();
    let mut newcomers = Vec::new();
    for Record {
        mut unit,
        squadrons,
        placed,
    } in records
    {
        // A ship that a player brings has had its id since it was chosen.
        if unit.id == UnitId::default() {
            unit.id = ids.unique(&start_key(&unit));
        }
        if !placed {
            super::setup::note_unplaced(battle, &unit);
        }
        let name = unit.name.clone();
        fix_points(&mut unit, &squadrons, book);
        let mut issues = fill_in_defaults(&mut unit, book);
        super::score::note_starting_damage(&mut unit, book);
        issues.extend(names.make_unique(&mut unit).map(SetupIssue::Renamed));
        if book.options.edges == Edges::Retreat && !battle.bounds.contains(unit.position()) {
            issues.push(SetupIssue::OffTheTable);
        }
        notices.extend(issues.into_iter().map(|about| SetupNote {
            ship: name.clone(),
            about,
        }));
        if placed && unit.is_on_table() {
            unit.trail = unit.motion.trail(unit.plot.as_ref().map_or(0, Plot::turn));
        }
        for squadron in squadrons {
            newcomers.push(attach_squadron(squadron, &unit, &mut ids));
        }
        newcomers.push(unit);
    }
    add_numbered(battle, newcomers);

    super::objectives::choose_ships(battle, book);
    super::sensors::sight_passively(battle, &book.options);
    notices
}

/// Numbers the units that all can see, and puts them among the battle's.
pub(super) fn add_numbered(battle: &mut Battle, mut units: Vec<Unit>) {
    // A squadron's id comes from its letter, which is secret, so its number comes from its place.
    units.sort_by_cached_key(|unit| (unit.parent.is_some(), id_of(&start_key(unit)), unit.id));
    for mut unit in units {
        if unit.is_on_table() || (unit.parent.is_none() && unit.status.is_gone()) {
            battle.numbered = battle.numbered.saturating_add(1);
            unit.number = battle.numbered;
        }
        battle.units.push(unit);
    }
    battle.units.sort_by_key(|unit| unit.id);
}

fn attach_squadron(mut squadron: Unit, carrier: &Unit, ids: &mut Ids) -> Unit {
    let letter = squadron
        .squadron()
        .map_or("", |group| &group.letter)
        .to_owned();
    squadron.id = ids.unique(&format!("{}/squadron {letter}", carrier.id));
    squadron.name = format!("{} {letter}", carrier.short_name());
    squadron.parent = Some(carrier.id);
    squadron.side = carrier.side.clone();
    squadron.captain = carrier.captain.clone();
    if squadron.is_active() {
        squadron.trail = squadron.motion.trail(0);
    } else {
        squadron.motion = carrier.motion;
    }
    squadron
}

/// The text that a unit's id is the hash of.
fn start_key(unit: &Unit) -> String {
    let side = unit.side.as_ref().map_or("", Side::name);
    let Point { x, y } = unit.position();
    format!("{side}@{:.3},{:.3}", x + 0.0, y + 0.0)
}

pub(super) fn id_of(text: &str) -> UnitId {
    UnitId(super::dice::leading_number(text))
}

/// The ids in use, and how many units have started from each place.
struct Ids {
    taken: BTreeSet<UnitId>,
    shared: BTreeMap<UnitId, u32>,
}

impl Ids {
    fn of(battle: &Battle) -> Self {
        Self {
            taken: battle.units.iter().map(|unit| unit.id).collect(),
            shared: BTreeMap::new(),
        }
    }

    fn unique(&mut self, start_key: &str) -> UnitId {
        let first = id_of(start_key);
        let mut id = first;
        while !self.taken.insert(id) {
            let count = self.shared.entry(first).or_insert(1);
            *count += 1;
            id = id_of(&format!("{start_key}#{count}"));
        }
        id
    }
}

/// How often each side has used each name. Another side's names may be secret, so they change nothing
/// here, and each view tells apart those that it knows.
struct Names(BTreeMap<(Option<Side>, String), u32>);

impl Names {
    fn of(battle: &Battle) -> Self {
        let used = |unit: &Unit| ((unit.side.clone(), fold(&unit.name)), 1);
        Self(battle.units.iter().map(used).collect())
    }

    /// Numbers a unit whose name is taken, and gives the new name.
    fn make_unique(&mut self, unit: &mut Unit) -> Option<String> {
        let key = |name: &str| (unit.side.clone(), fold(name));
        let mut name = unit.name.clone();
        while !fold(&unit.name).is_empty() && self.0.contains_key(&key(&name)) {
            let count = self.0.entry(key(&unit.name)).or_default();
            *count += 1;
            name = format!("{} {count}", unit.name);
        }
        self.0.insert(key(&name), 1);
        (name != unit.name).then(|| {
            unit.name.clone_from(&name);
            name
        })
    }
}

/// What deployment would have to say of one ship by itself.
pub fn inspect(unit: &Unit, book: &Rulebook) -> Vec<SetupNote> {
    let issues = fill_in_defaults(&mut unit.clone(), book).into_iter();
    issues
        .map(|about| SetupNote {
            ship: unit.name.clone(),
            about,
        })
        .collect()
}

/// A ship is worth what it was at the start, though its magazines empty and its fighters die.
fn fix_points(unit: &mut Unit, squadrons: &[Unit], book: &Rulebook) {
    let groups: Vec<_> = squadrons.iter().filter_map(Unit::squadron).collect();
    if let Some(ship) = unit.ship_mut().filter(|ship| ship.mass.is_some()) {
        ship.points = Some(design::plain_points(ship, &groups, book));
        ship.cpv = design::combat_points_value(ship, &groups, book);
    }
}

/// Fills in what the rules give a ship whose record is silent.
pub(super) fn fill_in_defaults(unit: &mut Unit, book: &Rulebook) -> Vec<SetupIssue> {
    let Some(ship) = unit.ship_mut() else {
        return Vec::new();
    };
    let mut issues = Vec::new();
    match (&ship.hull, ship.mass, book.edition().hull_boxes) {
        _ if ship.decoy => {}
        (None, Some(mass), Some(boxes)) if mass > 0 => {
            let hull = ship
                .hull
                .insert(book.edition().hull(boxes(mass, ship.merchant), mass));
            issues.push(SetupIssue::HullFromMass(hull.max()));
        }
        (None, ..) if !ship.systems.is_empty() => issues.push(SetupIssue::NoHull),
        _ => {}
    }
    let weapons: Vec<_> = super::weapons(ship, &book.catalogue).collect();
    let needs_control = weapons
        .iter()
        .any(|(_, entry)| !entry.has(Ability::Auxiliary));
    if needs_control && !ship.has(SystemKind::FireControl) {
        issues.push(SetupIssue::NoFireControl);
    }
    let unpowered = |&(index, entry): &(SystemIndex, &CatalogueEntry)| {
        entry.weapon.charge.is_some() && capacitor::feeding(ship, index).is_none()
    };
    if weapons.iter().any(unpowered) {
        issues.push(if capacitor::fit_to_jump_engines(ship) {
            SetupIssue::GivenJumpCapacitor
        } else {
            SetupIssue::NoCapacitor
        });
    }
    if book.options.core_systems {
        fit_core_systems(ship);
    }
    if ship.hull.as_ref().is_some_and(|hull| hull.left() == 0) && unit.status != Status::Captured {
        unit.status = Status::Destroyed;
    }
    issues
}

pub(super) fn fit_core_systems(ship: &mut Ship) {
    for core in Core::EVERY {
        if ship.hull.is_some() && !ship.has(SystemKind::Core(core)) {
            ship.systems
                .push(System::new(core.name(), SystemKind::Core(core)));
        }
    }
}
