//! Finding what is near a place without looking at every unit on the table.

use crate::model::{Battle, EDGE, Point, Unit};

/// Some of a battle's active units, sorted from west to east.
pub struct Nearby(Vec<(Point, usize)>);

impl Nearby {
    pub fn of(battle: &Battle, wanted: impl Fn(&Unit) -> bool) -> Self {
        let units = battle.units.iter().enumerate();
        let mut places: Vec<_> = units
            .filter(|(_, unit)| unit.is_active() && wanted(unit))
            .map(|(index, unit)| (unit.position(), index))
            .collect();
        places.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self(places)
    }

    /// Every ship that can be hurt, or that looks as if it can.
    pub fn ships(battle: &Battle) -> Self {
        Self::of(battle, |unit| {
            unit.ship()
                .is_some_and(|ship| ship.hull.is_some() || ship.decoy)
        })
    }

    pub fn squadrons(battle: &Battle) -> Self {
        Self::of(battle, |unit| unit.squadron().is_some())
    }

    /// The indexes of those that are within `range` and `wanted`, nearest first, then by id.
    pub fn within(&self, range: f64, place: Point, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let reach = range + EDGE;
        let first = self
            .0
            .partition_point(|(other, _)| other.x < place.x - reach);
        let strip = self.0[first..]
            .iter()
            .take_while(|(other, _)| other.x <= place.x + reach);
        let mut found: Vec<(f64, usize)> = strip
            .map(|&(other, index)| (place.distance(other), index))
            .filter(|&(distance, index)| distance <= reach && wanted(index))
            .collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// The nearest that is `wanted`, however far off.
    pub fn nearest(&self, place: Point, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let ranges = [12.0, 48.0, 192.0, f64::INFINITY].into_iter();
        ranges
            .flat_map(|range| self.within(range, place, &wanted))
            .next()
    }
}
