//! One design: its hull, armour, systems and squadrons.

use super::links::{self, Ids};
use super::node::{Findings, Node};
use super::{squadrons, system};
use crate::formats::report::{LARGEST, MOST_SYSTEMS};
use crate::model::class::{is_decoy, is_merchant};
use crate::model::limits::ARMOUR_LAYERS;
use crate::model::{ArcSet, Armour, Body, Boxes, Hull, Layer, Record, Ship, SpareBoxes, Unit};
use crate::rulebook::Rulebook;
use serde_json::Value;

/// `number` is its place in the file, which names a design that has neither name nor class.
pub fn read(node: &Node, number: usize, book: &Rulebook, findings: &mut Findings) -> Record {
    let class = node.get("class").name(findings);
    let names = [node.get("name").name(findings), class.clone()];
    let name = names.into_iter().find(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| format!("Ship {number}"));
    let cpv = Some(node.get("cpv")).filter(Node::is_given);
    let mut ship = Ship {
        mass: Some(node.get("mass").within(1..=LARGEST, findings)),
        thrust_rating: Some(0),
        points: node.get("points").count(findings),
        cpv: cpv.map(|cpv| cpv.within(0..=u32::MAX, findings)),
        hull: hull(&node.get("hull"), findings),
        armour: armour(&node.get("armour"), findings),
        merchant: node.get("civilian").flag(findings) == Some(true) || is_merchant(&class),
        decoy: is_decoy(&class),
        beta: node.get("orientation").choice(&["alpha", "beta"], findings) == Some("beta"),
        ..Ship::default()
    };
    if ship.beta && book.edition().arcs != ArcSet::Six {
        ship.beta = false;
        findings.needs_latest("beta arcs");
    }
    let lists = ["systems", "weapons", "ordnance"].map(|list| node.get(list).items(findings));
    let mut fittings = [lists.concat(), extras(&node.get("extras"), findings)].concat();
    let [mut fighters, mut gunboats] =
        ["fighters", "gunboatSquadrons"].map(|list| node.get(list).items(findings));
    if fittings.len().max(fighters.len() + gunboats.len()) > MOST_SYSTEMS {
        let message = format!("the ship is past the limit of {MOST_SYSTEMS} systems or squadrons");
        findings.error(node, message);
        (fittings, fighters, gunboats) = Default::default();
    }
    for fitting in &fittings {
        system::fit(fitting, &mut ship, book, findings);
    }
    let ids = Ids::of(&fittings);
    links::link(&mut ship, &fittings, &ids, &book.catalogue, findings);
    fit_built_ins(node, &mut ship, book, findings);
    let squadrons = squadrons::read(&fighters, &gunboats, &ship, &ids, book, findings);
    Record {
        unit: Unit::new(name, class, Body::Ship(Box::new(ship))),
        squadrons,
        placed: false,
    }
}

/// The format gives `extras` no type, and programs save an empty one as a list or as an object.
fn extras<'a>(node: &Node<'a>, findings: &mut Findings) -> Vec<Node<'a>> {
    match node.value {
        Value::Array(_) => return node.items(findings),
        Value::Null => {}
        Value::Object(keys) if keys.is_empty() => {}
        _ => findings.warning(node, "this is no list of systems, so it is passed over"),
    }
    Vec::new()
}

/// The fields of the hull and of the ship that are systems here.
fn fit_built_ins(node: &Node, ship: &mut Ship, book: &Rulebook, findings: &mut Findings) {
    let choices = [
        ("stealth", ["0", "1", "2"]),
        ("streamlining", ["none", "partial", "full"]),
    ];
    for (field, values) in choices {
        if let Some(value) = node.get("hull").get(field).choice(&values, findings) {
            system::fit_built_in("hull", (field, value), ship, book, findings);
        }
    }
    if node.get("flawed").flag(findings) == Some(true) {
        system::fit_built_in("ship", ("flawed", "true"), ship, book, findings);
    }
}

fn hull(node: &Node, findings: &mut Findings) -> Option<Hull> {
    if !node.value.is_object() {
        findings.expected(node, "a hull with `points` and `rows`");
        return None;
    }
    let boxes = node.get("points").within(1..=LARGEST, findings);
    let rows = Some(node.get("rows")).filter(Node::is_given);
    let rows = rows.map_or(4, |rows| rows.within(1..=100, findings));
    Some(Hull::new(boxes, rows, SpareBoxes::First))
}

/// The file lists the layers from the inside out, each as its plain and its regenerating boxes.
fn armour(node: &Node, findings: &mut Findings) -> Armour {
    let mut layers = Vec::new();
    for layer in node.items(findings) {
        let parts = layer.items(findings);
        if parts.len() > 2 {
            findings.error(
                &layer,
                "expected two numbers: the plain boxes, and the regenerating ones",
            );
        }
        let mut boxes = |sort: usize| {
            Boxes::whole(
                parts
                    .get(sort)
                    .map_or(0, |part| part.within(0..=LARGEST, findings)),
            )
        };
        layers.push(Layer {
            plain: boxes(0),
            regenerating: boxes(1),
        });
    }
    let armour = Armour::of(layers.into_iter().rev());
    if armour.layers.len() > ARMOUR_LAYERS {
        findings.error(
            node,
            format!("this is past the limit of {ARMOUR_LAYERS} layers"),
        );
    }
    armour
}
