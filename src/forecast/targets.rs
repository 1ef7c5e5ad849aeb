//! The units that a kind of target stands for, as the viewer sees the table.

use crate::model::{Insight, Mission, Motion, Point, Target, Unit};
use crate::rules;
use crate::view::{Contact, View};

/// The `allowed` ships that suit a target, the best first, as seen from a place. `at` gives
/// the place that a contact is reckoned to be in.
pub fn suited<'v>(
    view: &'v View,
    target: &Target,
    from: Point,
    at: impl Fn(&Unit) -> Point,
    allowed: impl Fn(Contact) -> bool,
) -> Vec<Contact<'v>> {
    if let Target::Unit(id) = *target {
        return Vec::from_iter(view.contact(id).filter(|unit| unit.is_active()));
    }
    let mut ships = Vec::from_iter(of_kind(view, target).filter(|other| allowed(*other)));
    ships.sort_by_cached_key(|other| rank(target, *other, from.distance(at(other))));
    ships
}

fn of_kind<'v>(view: &'v View, target: &Target) -> impl Iterator<Item = Contact<'v>> {
    let wants_craft = matches!(target, Target::Fighters | Target::Gunboats);
    view.contacts().filter(move |it| {
        it.is_active()
            && (wants_craft || it.ship().is_some())
            && rules::is_of_kind(target, it, it.size)
    })
}

/// The enemy that a helm order steers by.
pub fn enemy_for<'v>(view: &'v View, unit: &Unit, target: &Target) -> Option<Contact<'v>> {
    if let Target::Unit(id) = *target {
        return view.contact(id).filter(|unit| unit.is_active());
    }
    let mut best = None;
    for other in of_kind(view, target) {
        let rank = rank(target, other, unit.position().distance(other.position()));
        // Comparing sides is the slow part, so it comes last.
        if best.is_none_or(|(least, _)| rank < least) && view.known().is_target(unit, &other) {
            best = Some((rank, other));
        }
    }
    best.map(|(_, enemy)| enemy)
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

/// What a squadron would do without a mission.
pub fn usual_mission(view: &View, unit: &Unit) -> Option<Mission> {
    let (battle, book) = (view.known(), view.rulebook());
    let has_home = || {
        rules::home(
            unit,
            battle,
            &battle.squadrons_by_carrier(),
            &book.catalogue,
        )
        .is_some()
    };
    Some(rules::usual_mission(
        unit.squadron()?,
        book.edition(),
        has_home,
    ))
}
