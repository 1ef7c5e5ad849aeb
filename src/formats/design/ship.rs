//! One design: its hull, armour, systems and fighters.

use super::node::{Findings, Node};
use super::system;
use crate::formats::excerpt;
use crate::formats::report::{LARGEST, MOST_SYSTEMS, fighter_class, letter};
use crate::model::class::{is_decoy, is_merchant};
use crate::model::words::fold;
use crate::model::{
    Armour, Body, Boxes, FighterKind, Hull, Record, Ship, SpareBoxes, Squadron, Status,
    SystemIndex, SystemKind, Unit,
};
use crate::rulebook::Rulebook;

/// `number` is its place in the file, which names a design that has neither name nor class.
pub fn read(node: &Node, number: usize, book: &Rulebook, findings: &mut Findings) -> Record {
    let class = node.get("class").name(findings);
    let names = [node.get("name").name(findings), class.clone()];
    let name = names.into_iter().find(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| format!("Ship {number}"));
    let mut ship = Ship {
        mass: Some(node.get("mass").within(1..=LARGEST, findings)),
        thrust_rating: Some(0),
        points: node.get("points").count(findings),
        hull: hull(&node.get("hull"), findings),
        armour: armour(&node.get("armour"), findings),
        merchant: is_merchant(&class),
        decoy: is_decoy(&class),
        ..Ship::default()
    };
    if fold(&node.get("orientation").text()) == "beta" {
        let message = "these rules have one set of arcs, so the design is read as `alpha`";
        findings.warning(&node.get("orientation"), message);
    }
    let lists = ["systems", "weapons", "ordnance", "extras"];
    let lists = lists.map(|list| node.get(list).items(findings));
    let (mut fittings, mut groups) = (lists.concat(), node.get("fighters").items(findings));
    if fittings.len().max(groups.len()) > MOST_SYSTEMS {
        let message = format!("the ship is past the limit of {MOST_SYSTEMS} systems or squadrons");
        findings.error(node, message);
        (fittings, groups) = Default::default();
    }
    let ids: Vec<String> = fittings.iter().map(|node| node.get("id").text()).collect();
    for fitting in &fittings {
        system::fit(fitting, &mut ship, book, findings);
    }
    load_launchers(&mut ship, &fittings, &ids, findings);
    let squadrons = squadrons(&groups, &ship, &ids, findings);
    Record {
        unit: Unit::new(name, class, Body::Ship(Box::new(ship))),
        squadrons,
        placed: false,
    }
}

fn hull(node: &Node, findings: &mut Findings) -> Option<Hull> {
    if !node.value.is_object() {
        findings.expected(node, "a hull with `points` and `rows`");
        return None;
    }
    for (key, plain) in [("stealth", "0"), ("streamlining", "none")] {
        let extra = node.get(key);
        if extra.is_given() && fold(&extra.text()) != plain {
            findings.warning(&extra, format!("{key} has no effect in these rules"));
        }
    }
    let boxes = node.get("points").within(1..=LARGEST, findings);
    let rows = Some(node.get("rows")).filter(Node::is_given);
    let rows = rows.map_or(4, |rows| rows.within(1..=100, findings));
    Some(Hull::new(boxes, rows, SpareBoxes::First))
}

fn armour(node: &Node, findings: &mut Findings) -> Armour {
    let (mut boxes, mut rows) = (0, 0);
    for layer in node.items(findings) {
        for (sort, part) in layer.items(findings).iter().enumerate() {
            let count = part.within(0..=LARGEST, findings);
            boxes = (boxes + count).min(LARGEST);
            rows += usize::from(count > 0) * (sort + 1);
        }
    }
    if rows > 1 {
        let message = format!("layered or regenerating armour is read as {boxes} plain boxes");
        findings.warning(node, message);
    }
    Armour::plain(Boxes::whole(boxes))
}

/// The system that `reference` gives the id of, if it gives one. It must be of the `sort` named.
fn referred(
    reference: &Node,
    ids: &[String],
    fits: impl Fn(usize) -> bool,
    sort: &str,
    findings: &mut Findings,
) -> Option<usize> {
    let id = Some(reference.text()).filter(|id| !id.is_empty())?;
    let found = (0..ids.len()).find(|&index| ids[index] == id && fits(index));
    if found.is_none() {
        let message = format!("the ship has no {sort} with the id `{}`", excerpt(&id));
        findings.error(reference, message);
    }
    found
}

fn load_launchers(ship: &mut Ship, fittings: &[Node], ids: &[String], findings: &mut Findings) {
    for (index, node) in fittings.iter().enumerate() {
        if matches!(ship.systems[index].kind, SystemKind::SalvoLauncher { .. }) {
            let fits = |i: usize| matches!(ship.systems[i].kind, SystemKind::Magazine { .. });
            let magazine = referred(&node.get("magazine"), ids, fits, "magazine", findings);
            ship.systems[index].kind = SystemKind::SalvoLauncher {
                magazine: magazine.map(SystemIndex),
            };
        }
    }
}

fn squadrons(groups: &[Node], ship: &Ship, ids: &[String], findings: &mut Findings) -> Vec<Unit> {
    let is_bay = |index: usize| ship.systems[index].kind == SystemKind::Bay;
    let named = |group: &Node| referred(&group.get("hangar"), ids, is_bay, "hangar", findings);
    let named: Vec<Option<usize>> = groups.iter().map(named).collect();
    let mut free = (0..ids.len()).filter(|&bay| is_bay(bay) && !named.contains(&Some(bay)));
    let squadron = |(index, group): (usize, &Node)| {
        let kind = fighter_kind(group, findings);
        let squadron = Squadron {
            bay: named[index].or_else(|| free.next()).map(SystemIndex),
            ..Squadron::new(letter(index), kind, 6)
        };
        Unit {
            status: Status::Aboard,
            ..Unit::new(letter(index), fighter_class(kind), Body::Squadron(squadron))
        }
    };
    groups.iter().enumerate().map(squadron).collect()
}

/// A group here has one speciality: its `type`, else the first of its `mods`.
fn fighter_kind(group: &Node, findings: &mut Findings) -> FighterKind {
    let mut chosen = FighterKind::Standard;
    let traits = std::iter::once(group.get("type")).chain(group.get("mods").items(findings));
    for node in traits.filter(Node::is_given) {
        let named = |kind: &FighterKind| fold(kind.word()) == fold(&node.text());
        match <FighterKind as strum::VariantArray>::VARIANTS.iter().copied().find(named) {
            Some(kind) if chosen == FighterKind::Standard => chosen = kind,
            _ => {
                let name = excerpt(&node.text());
                findings.warning(&node, format!("`{name}` has no effect on this group"));
            }
        }
    }
    chosen
}
