//! What a ship's guns could do from where its move ends, if their targets drift.

use super::targets::drifted;
use super::{Contact, Forecast, View};
use crate::model::{
    Action, Equipment, Fault, FireOrder, FiringArc, Order, Plot, Point, Ship, SystemIndex,
    SystemKind, Unit, UnitId,
};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::{self, Mount, Obstacles, Protection, movement};

/// Of each weapon's list of targets, this many are worked out.
const MOST_TARGETS: usize = 3;
/// For `nearest` and its kin, this many ships within reach are tried for one that a weapon bears on.
const MOST_TRIED: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FirePlan {
    pub targets: Vec<TargetForecast>,
    /// Weapons that take the nearest enemy for want of any order.
    pub at_will: Vec<SystemIndex>,
    /// One-shot weapons that have no line of their own.
    pub kept_back: Vec<SystemIndex>,
    /// Why no weapon can fire.
    pub silenced: Option<Fault>,
}

/// How one target lies.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetForecast {
    pub target: UnitId,
    pub range: f64,
    pub arc: FiringArc,
    pub blocked_by: Option<UnitId>,
    /// The weapons that have it on their list and could fire at it.
    pub weapons: Vec<SystemIndex>,
    /// Their mean damage together, against its screens and defences as far as those are known.
    pub damage: f64,
}

pub struct FirePlanner<'a> {
    view: &'a View,
    obstacles: Obstacles,
}

impl<'a> FirePlanner<'a> {
    pub fn new(view: &'a View) -> Self {
        Self {
            view,
            obstacles: Obstacles::of(&view.known),
        }
    }

    /// None for a unit that has no weapons, or is not on the table.
    pub fn plan(&self, forecast: &Forecast) -> Option<FirePlan> {
        let view = self.view;
        let unit = self.as_it_fires(
            view.contact(forecast.unit)
                .filter(|unit| unit.is_on_table())?,
            forecast,
        );
        let ship = unit.ship().filter(|ship| view.is_armed(ship))?;
        let mut plan = FirePlan::default();
        let has = |order: Order| forecast.orders.contains(&order);
        plan.silenced = match ship.count(SystemKind::FireControl) {
            _ if ship.adrift(view.turn() + 1) => Some(Fault::Adrift),
            _ if has(Order::Jump) || ship.state.jumping_since.is_some() => Some(Fault::Jumping),
            _ if self.is_covered(ship, &forecast.orders) => Some(Fault::Covered),
            _ if forecast.orders.iter().any(|order| {
                view.fires_with(ship, order, Ability::Nova)
                    || view.fires_with(ship, order, Ability::Wave)
            }) =>
            {
                Some(Fault::PowerDiverted)
            }
            _ if has(Order::Sweep) => Some(Fault::Sweeping),
            0 => Some(Fault::KnockedOut(Equipment::FireControl)),
            _ => None,
        };
        let has_general_line = forecast.orders.iter().any(|order| {
            matches!(order, Order::Fire(_) | Order::Hold(_)) && order.weapon().is_none()
        });
        let mut candidates = Vec::new();
        let ready =
            rules::weapons(ship, &view.book.catalogue).filter(|&(at, _)| ship.systems[at].ready());
        for (system, row) in ready.filter(|_| plan.silenced.is_none()) {
            let mount = Mount {
                unit: &unit,
                ship,
                system,
                row,
                book: &view.book,
            };
            let order = match mount.fire_order(&forecast.orders) {
                Ok(order) => order,
                Err(fault) => {
                    plan.kept_back
                        .extend((fault == Fault::AwaitsOrder).then_some(system));
                    continue;
                }
            };
            plan.at_will
                .extend((order.weapon.is_none() && !has_general_line).then_some(system));
            for target in order.targets.iter().take(MOST_TARGETS) {
                if !candidates.iter().any(|(known, _)| known == target) {
                    let suited = view.suited(
                        target,
                        unit.position(),
                        |other| self.place(other),
                        |other| view.is_target(&unit, &other),
                    );
                    candidates.push((target.clone(), suited));
                }
                let suited = candidates.iter().find(|(known, _)| known == target);
                self.aim(
                    &mut plan.targets,
                    mount,
                    row,
                    &order,
                    suited.map_or(&[], |(_, ships)| ships),
                );
            }
        }
        Some(plan)
    }

    /// Whether a cloak, a shroud or a reflex field will be up when guns fire.
    fn is_covered(&self, ship: &Ship, orders: &[Order]) -> bool {
        let covers = |order: &Order| match order {
            // A field of one turn is down again once the ship has moved.
            Order::Action(Action::Cloak(1)) => {
                !self.view.book.catalogue.has(ship, Ability::CloakField)
            }
            Order::Action(Action::Shroud | Action::Reflex | Action::Cloak(_)) => true,
            _ => false,
        };
        let stays_cloaked = ship
            .state
            .special
            .cloak_until
            .is_some_and(|until| until > self.view.turn() + 1);
        stays_cloaked || (self.view.awaits_fire() && ship.is_covered()) || orders.iter().any(covers)
    }

    /// The unit where it stands when its guns fire, rolled and under thrust as it is then.
    fn as_it_fires(&self, contact: Contact, forecast: &Forecast) -> Unit {
        let mut unit = contact.unit.clone();
        unit.standing.clone_from(&forecast.orders);
        let given = forecast.orders.iter().find_map(|order| match order {
            Order::Plot(plot) => Some(plot),
            _ => None,
        });
        let plot = given.or(forecast.steered.as_ref()).unwrap_or(&Plot::STEADY);
        let flight = forecast
            .flight
            .as_ref()
            .filter(|_| self.view.moves_before_firing());
        unit.motion = flight.map_or(unit.motion, |flight| flight.end);
        if let Some(ship) = unit.ship_mut().filter(|_| !self.view.awaits_fire()) {
            ship.state.rolled ^= flight.is_some() && plot.rolls();
            ship.state.burned = movement::burns(plot, self.view.options().edition);
        }
        unit
    }

    fn place(&self, target: &Unit) -> Point {
        match self.view.moves_before_firing() {
            true => drifted(target).position,
            false => target.position(),
        }
    }

    /// Adds a weapon to the first of `suited` that it could fire at. Failing any, notes how the first lies.
    fn aim(
        &self,
        targets: &mut Vec<TargetForecast>,
        mount: Mount,
        row: &'a CatalogueEntry,
        order: &FireOrder,
        suited: &[Contact],
    ) {
        let is_under_truce = |target: &Contact| self.view.known.keeps_truce(mount.unit, target);
        if suited.first().is_some_and(is_under_truce) {
            return;
        }
        let from = mount.unit.position();
        let reach = [rules::reach(row), order.within]
            .into_iter()
            .flatten()
            .fold(f64::INFINITY, f64::min);
        let can_fire = |target: &&Contact| {
            let mut moved = target.unit.clone();
            moved.motion.position = self.place(target);
            let is_clear = self.obstacles.blocking(from, moved.position()).is_none();
            is_clear && Mount { ..mount }.would_reach(&moved)
        };
        let within_reach = suited
            .iter()
            .filter(|target| from.within(reach, self.place(target)));
        let hit = within_reach.take(MOST_TRIED).find(can_fire);
        let Some(target) = hit.or(suited.first()) else {
            return;
        };
        let place = self.place(target);
        let (range, edition) = (from.distance(place), self.view.options().edition);
        let known = targets
            .iter()
            .position(|prospect| prospect.target == target.id);
        let at = known.unwrap_or_else(|| {
            targets.push(TargetForecast {
                target: target.id,
                range,
                arc: rules::arc_toward(&mount.unit.motion, mount.ship, place, edition),
                blocked_by: self.obstacles.blocking(from, place),
                weapons: Vec::new(),
                damage: 0.0,
            });
            targets.len() - 1
        });
        if hit.is_some() && !targets[at].weapons.contains(&mount.system) {
            let book = &self.view.book;
            let range = rules::apparent_range(row, range, target, &book.catalogue);
            let bands = rules::damage_bands(row, &Protection::of(target, row, book), book);
            targets[at].damage += bands.mean_at(range).unwrap_or(0.0);
            targets[at].weapons.push(mount.system);
        }
    }
}
