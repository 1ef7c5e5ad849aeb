//! The units that a kind of target stands for, as the viewer sees the table.

use super::{Contact, View};
use crate::model::{Insight, Motion, Point, Target, Unit};
use crate::rulebook::Sequence;
use crate::rules;

impl View {
    /// The `allowed` ships that suit a target, the best first, as seen from a place. `at` gives
    /// the place that a contact is reckoned to be in.
    pub fn suited(
        &self,
        target: &Target,
        from: Point,
        at: impl Fn(&Unit) -> Point,
        allowed: impl Fn(Contact) -> bool,
    ) -> Vec<Contact<'_>> {
        if let Target::Unit(id) = *target {
            return Vec::from_iter(self.contact(id).filter(|unit| unit.is_active()));
        }
        let mut ships = Vec::from_iter(self.of_kind(target).filter(|other| allowed(*other)));
        ships.sort_by_cached_key(|other| rank(target, *other, from.distance(at(other))));
        ships
    }

    fn of_kind(&self, target: &Target) -> impl Iterator<Item = Contact<'_>> {
        let suits = move |other: &Contact| match *target {
            Target::Side(ref side) => other.ship().is_some() && other.side.as_ref() == Some(side),
            Target::Size(size) => other.size == Some(size),
            Target::Fighters => other.squadron().is_some_and(|it| !it.is_gunboats()),
            Target::Gunboats => other.squadron().is_some_and(|it| it.is_gunboats()),
            _ => other.ship().is_some(),
        };
        self.contacts()
            .filter(move |other| other.is_active() && suits(other))
    }

    /// Whether `unit` would attack `other` without being told to.
    pub fn is_target(&self, unit: &Unit, other: &Unit) -> bool {
        self.known.is_target(unit, other)
    }

    /// The enemy that a helm order steers by.
    pub fn enemy_for(&self, unit: &Unit, target: &Target) -> Option<Contact<'_>> {
        if let Target::Unit(id) = *target {
            return self.contact(id).filter(|unit| unit.is_active());
        }
        let mut best = None;
        for other in self.of_kind(target) {
            let rank = rank(target, other, unit.position().distance(other.position()));
            // Comparing sides is the slow part, so it comes last.
            if best.is_none_or(|(least, _)| rank < least) && self.is_target(unit, &other) {
                best = Some((rank, other));
            }
        }
        best.map(|(_, enemy)| enemy)
    }

    /// Whether the ships will move before the guns next fire.
    pub fn moves_before_firing(&self) -> bool {
        !self.awaits_fire() && self.options().sequence != Sequence::FireFirst
    }
}

/// The best target has the least.
fn rank(target: &Target, other: Contact, range: f64) -> impl Ord + Copy + use<> {
    let strength =
        || rules::apparent_strength(&other, other.size, other.insight == Insight::Damage);
    ((*target == Target::Weakest).then(strength), range.to_bits())
}

/// Where a unit will be after a move without thrust.
pub(super) fn drifted(unit: &Unit) -> Motion {
    Motion {
        position: unit.motion.drift(),
        ..unit.motion
    }
}
