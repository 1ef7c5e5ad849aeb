//! What shields a ship from outside itself: terrain (Continuum 17), area screens (7.16) and interceptors.

use super::protection::{AREA_RANGE, Shelter};
use super::terrain::Obstacles;
use crate::model::{Arcs, Battle, FiringArc, Point, Ship, SystemIndex, Unit, UnitId};
use crate::rulebook::{Ability, Rulebook};
use std::collections::BTreeMap;

pub struct Cover {
    pub obstacles: Obstacles,
    /// The ships that were built with an area screen.
    area_screens: Vec<UnitId>,
    /// The PDAFs of each ship that are acting as screens.
    pub interceptors: BTreeMap<UnitId, Vec<SystemIndex>>,
}

impl Cover {
    pub fn of(battle: &Battle, book: &Rulebook) -> Self {
        let has_one = |ship: &Ship| {
            ship.find(|it| book.catalogue.is_able(it, Ability::AreaScreen))
                .is_some()
        };
        let ships = battle
            .units
            .iter()
            .filter(|unit| unit.ship().is_some_and(has_one));
        Self {
            obstacles: Obstacles::of(battle),
            area_screens: ships.map(|unit| unit.id).collect(),
            interceptors: BTreeMap::new(),
        }
    }

    /// The ships whose area screens a unit is inside.
    pub fn area_screens<'b>(&self, battle: &'b Battle, unit: &Unit) -> Vec<&'b Unit> {
        let ships = self.area_screens.iter().filter_map(|&id| battle.unit(id));
        ships
            .filter(|it| it.is_active() && it.position().within(AREA_RANGE, unit.position()))
            .collect()
    }

    /// What lies between a target and a shot from a place.
    pub fn shelter<'b>(
        &self,
        battle: &'b Battle,
        book: &Rulebook,
        from: Point,
        target: &Unit,
    ) -> Shelter<'b> {
        let Some(ship) = target.ship() else {
            return Shelter::default();
        };
        let arc = || {
            book.edition()
                .arcs
                .at(target.motion.bearing(from), ship.attitude())
        };
        let pdafs = self
            .interceptors
            .get(&target.id)
            .into_iter()
            .flatten()
            .map(|&at| &ship.systems[at]);
        let covering =
            pdafs.filter(|it| it.works() && (it.arcs == Arcs::Unlisted || it.arcs.covers(arc())));
        let mut area_screens = self.area_screens(battle, target);
        area_screens.retain(|it| !it.position().within(AREA_RANGE, from));
        Shelter {
            is_in_dust: self
                .obstacles
                .dust_hinders(from, target.position(), book.edition().dust),
            interceptors: covering.count() as u32,
            area_screens,
            is_bow_open: ship.state.this_turn.fires_wave && arc() == FiringArc::Fore,
        }
    }
}
