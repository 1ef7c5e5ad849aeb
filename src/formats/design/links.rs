//! The systems that name others by their ids: launchers and turrets.

use super::node::Node;
use super::system::arc;
use crate::formats::excerpt;
use crate::model::{Ship, SystemIndex, SystemKind};
use crate::rulebook::{Ability, Catalogue};

/// The id of each of a design's systems, in the ship's order.
pub struct Ids(Vec<String>);

impl Ids {
    pub fn of(fittings: &[Node]) -> Self {
        Self(fittings.iter().map(|node| node.get("id").text()).collect())
    }

    /// The system that `reference` gives the id of, if it gives one. It must be of the `sort` named.
    pub fn referred(
        &self,
        reference: &Node,
        fits: impl Fn(SystemIndex) -> bool,
        sort: &str,
    ) -> Option<SystemIndex> {
        let id = Some(reference.name()).filter(|id| !id.is_empty())?;
        let mut indexes = (0..self.0.len()).map(SystemIndex);
        let found = indexes.find(|&index| self.0[index.0] == id && fits(index));
        if found.is_none() {
            let message = format!("the ship has no {sort} with the id `{}`", excerpt(&id));
            reference.error(message);
        }
        found
    }
}

pub fn link(ship: &mut Ship, fittings: &[Node], ids: &Ids, catalogue: &Catalogue) {
    for (index, node) in ship.indexes().zip(fittings) {
        let system = &ship.systems[index];
        if matches!(system.kind, SystemKind::SalvoLauncher { .. }) {
            let fits =
                |at: SystemIndex| matches!(ship.systems[at].kind, SystemKind::Magazine { .. });
            let magazine = ids.referred(&node.get("magazine"), fits, "magazine");
            ship.systems[index].kind = SystemKind::SalvoLauncher { magazine };
        } else if catalogue.is_able(system, Ability::BoardingTorpedo) {
            // Such a launcher draws on any magazine, so its own only has to be there.
            let fits =
                |at: SystemIndex| catalogue.is_able(&ship.systems[at], Ability::TorpedoMagazine);
            ids.referred(&node.get("magazine"), fits, "boarding torpedo magazine");
        } else if catalogue.is_able(system, Ability::Turret) {
            fill_turret(ship, index, node, ids, catalogue);
        }
    }
}

fn fill_turret(
    ship: &mut Ship,
    turret: SystemIndex,
    node: &Node,
    ids: &Ids,
    catalogue: &Catalogue,
) {
    let facing = node.get("facingArc");
    if facing.is_given() {
        let (arc, system) = (arc(&facing), &mut ship.systems[turret]);
        if system.arcs.covers(arc) {
            system.details.facing = Some(arc);
        } else {
            facing.warning(format!(
                "the turret cannot face {arc}, so this is passed over"
            ));
        }
    }
    for weapon in node.get("weapons").items() {
        let is_gun = |at: SystemIndex| catalogue.gun(&ship.systems[at]).is_some();
        let Some(gun) = ids.referred(&weapon, is_gun, "gun") else {
            continue;
        };
        let earlier = ship.systems[gun].details.turret.replace(turret);
        if earlier.is_some_and(|other| other != turret) {
            weapon.error("this gun is in another turret too");
        }
    }
}
