//! Finding what is near a place without looking at every unit on the table.

use crate::model::{Battle, EDGE, Point, Unit, UnitIndex};
use crate::rulebook::Edition;
use std::cmp::Ordering;

/// Some of a battle's active units, sorted from west to east.
pub struct Nearby(Vec<(Point, UnitIndex)>);

impl Nearby {
    pub fn of(battle: &Battle, wanted: impl Fn(&Unit) -> bool) -> Self {
        let units = battle.indexes().zip(&battle.units);
        let mut places: Vec<_> = units
            .filter(|(_, unit)| unit.is_active() && wanted(unit))
            .map(|(index, unit)| (unit.position(), index))
            .collect();
        places.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self(places)
    }

    /// Every ship that can be hurt, or that looks as if it can.
    pub fn ships(battle: &Battle) -> Self {
        Self::of(battle, can_be_hurt)
    }

    /// The ships, and the squadrons too where guns can fire at them.
    pub fn gun_targets(battle: &Battle, edition: &Edition) -> Self {
        Self::of(battle, |unit| {
            can_be_hurt(unit) || (edition.guns_reach_squadrons && unit.squadron().is_some())
        })
    }

    pub fn squadrons(battle: &Battle) -> Self {
        Self::of(battle, |unit| unit.squadron().is_some())
    }

    /// The indexes of those that are within `range` and `wanted`, nearest first, then by id.
    pub fn within(
        &self,
        range: f64,
        place: Point,
        wanted: impl Fn(UnitIndex) -> bool,
    ) -> Vec<UnitIndex> {
        let mut found: Vec<(f64, UnitIndex)> = self.ranges(range, place, wanted).collect();
        found.sort_by(nearer);
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// The nearest that is `wanted`, however far off.
    pub fn nearest(&self, place: Point, wanted: impl Fn(UnitIndex) -> bool) -> Option<UnitIndex> {
        self.nearest_within(f64::INFINITY, place, wanted)
    }

    pub fn nearest_within(
        &self,
        range: f64,
        place: Point,
        wanted: impl Fn(UnitIndex) -> bool,
    ) -> Option<UnitIndex> {
        let mut widening = [12.0, 48.0, 192.0]
            .into_iter()
            .filter(|&step| step < range)
            .chain([range]);
        let (_, index) =
            widening.find_map(|range| self.ranges(range, place, &wanted).min_by(nearer))?;
        Some(index)
    }

    fn ranges(
        &self,
        range: f64,
        place: Point,
        wanted: impl Fn(UnitIndex) -> bool,
    ) -> impl Iterator<Item = (f64, UnitIndex)> {
        let reach = range + EDGE;
        let first = self
            .0
            .partition_point(|(other, _)| other.x < place.x - reach);
        self.0[first..]
            .iter()
            .take_while(move |(other, _)| other.x <= place.x + reach)
            .filter(move |(other, _)| (other.y - place.y).abs() <= reach)
            .map(move |&(other, index)| (place.distance(other), index))
            .filter(move |&(distance, index)| distance <= reach && wanted(index))
    }
}

fn can_be_hurt(unit: &Unit) -> bool {
    unit.ship()
        .is_some_and(|ship| ship.hull.is_some() || ship.decoy)
}

fn nearer(a: &(f64, UnitIndex), b: &(f64, UnitIndex)) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
}
