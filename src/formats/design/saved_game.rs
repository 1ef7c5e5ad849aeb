//! The ships of a game that ftGameViewer saved, and where they were placed.

use super::node::{Findings, Node};
use super::ship;
use crate::formats::report::LARGEST;
use crate::model::limits::FURTHEST;
use crate::model::words::{count, fold};
use crate::model::{Course, Motion, Point, Record, Side};
use crate::rulebook::Rulebook;

pub fn is_one(root: &Node) -> bool {
    !root.get("hull").is_given()
        && (root.get("commands").is_given() || root.get("initialState").is_given())
}

/// The objects and the commands that put a ship on the table.
pub fn placements<'a>(root: &Node<'a>, findings: &mut Findings) -> Vec<Node<'a>> {
    let (objects, commands) = (
        root.get("initialState").get("objects"),
        root.get("commands"),
    );
    let lists = [
        (objects, "objType", "ship", "other object"),
        (commands, "name", "placeship", "other command"),
    ];
    let mut placements = Vec::new();
    for (list, key, wanted, noun) in lists {
        let (ships, others): (Vec<Node>, Vec<Node>) = list
            .items(findings)
            .into_iter()
            .partition(|item| fold(&item.get(key).text()) == wanted);
        if !others.is_empty() {
            let message = format!(
                "only the ships are read, as they were placed, and not the {}",
                count(others.len(), noun)
            );
            findings.warning(&list, message);
        }
        placements.extend(ships);
    }
    placements
}

pub fn read(placement: &Node, number: usize, book: &Rulebook, findings: &mut Findings) -> Record {
    let mut record = ship::read(&placement.get("object"), number, book, findings);
    let owner = placement.get("owner").name(findings);
    record.unit.side = (!owner.is_empty()).then(|| Side::new(&owner));
    let position = placement.get("position");
    if position.is_given() {
        let [x, y] =
            ["x", "y"].map(|axis| position.get(axis).number(-FURTHEST..=FURTHEST, findings));
        let facing = Course::new(placement.get("facing").within(1..=12, findings).into());
        let speed = placement
            .get("speed")
            .number(0.0..=LARGEST.into(), findings);
        record.unit.motion =
            Motion::along(Point::new(x, y), facing.unwrap_or(Course::NORTH), speed);
        record.placed = true;
        for field in ["course", "vectors"].map(|field| placement.get(field)) {
            if field.is_given() {
                findings.warning(
                    &field,
                    "this is passed over: the ship travels the way that it faces",
                );
            }
        }
    }
    record
}
