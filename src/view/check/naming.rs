//! Finding the units and systems that one unit's written order names.

use super::missed;
use crate::model::{
    Boarding, BoardingTask, FireOrder, Insight, Mission, Order, Side, Steering, System, Target,
    Unit, UnitId,
};
use crate::rules::check::{OrderValidator, drop_lost_targets};
use crate::view::{Contact, Miss, Reason, Role, View, classes, systems};

/// A class as a target stands for this many of its nearest ships.
const MOST_OF_CLASS: usize = 6;

pub struct Namer<'a> {
    pub view: &'a View,
    pub validator: &'a OrderValidator<'a>,
    pub unit: &'a Unit,
    /// Guesses that the writer should check.
    pub doubts: Vec<Reason>,
}

impl Namer<'_> {
    /// The orders that a written one stands for. A plural weapon gives one for each kind.
    pub fn orders(&mut self, written: &Order<String>) -> Result<Vec<Order>, Reason> {
        let mut order = match written {
            Order::Fire(fire) => self.fire(fire)?,
            Order::Mission(Mission::Attack(target) | Mission::Intercept(target)) => {
                self.attack(written, target)?
            }
            Order::Steer(Steering::CloseOn(target)) => {
                Order::Steer(Steering::CloseOn(self.target(target, Role::Guide)?))
            }
            Order::Steer(Steering::KeepRange(target, range)) => Order::Steer(Steering::KeepRange(
                self.target(target, Role::Guide)?,
                *range,
            )),
            _ => written.try_map(|name| self.one_unit(written, name))?,
        };
        drop_lost_targets(&mut order, |id| self.view.known.unit(id));
        if let Order::Repair(names) = &mut order {
            names
                .iter_mut()
                .try_for_each(|name| system(self.view, self.unit, name, System::is_broken))?;
        }
        let (Some(name), Some(ship)) = (order.weapon(), self.unit.ship()) else {
            return Ok(vec![order]);
        };
        let weapons = systems::weapons(ship, name, &self.view.book.catalogue);
        let line = |weapon: String| match &order {
            Order::Fire(fire) => Order::Fire(FireOrder {
                weapon: Some(weapon),
                ..fire.clone()
            }),
            _ => Order::Hold(Some(weapon)),
        };
        Ok(weapons
            .map_err(missed(name, Role::SystemOf(self.unit.id)))?
            .into_iter()
            .map(line)
            .collect())
    }

    fn fire(&mut self, fire: &FireOrder<String>) -> Result<Order, Reason> {
        let mut targets = Vec::new();
        for target in &fire.targets {
            targets.extend(self.targets(target, Role::Target)?);
        }
        let (weapon, aim) = (fire.weapon.clone(), fire.aim.clone());
        Ok(Order::Fire(FireOrder {
            weapon,
            targets,
            within: fire.within,
            aim,
        }))
    }

    /// Against fighters, `attack` is `intercept`.
    fn attack(
        &mut self,
        written: &Order<String>,
        target: &Target<String>,
    ) -> Result<Order, Reason> {
        let is_fighters = matches!(target, Target::Unit(name) if classes::is_fighters(name));
        if is_fighters || *target == Target::Fighters {
            return Ok(Order::Mission(Mission::Intercept(Target::Nearest)));
        }
        let target = match target {
            Target::Gunboats => self.target(&Target::Unit("gunboats".to_owned()), Role::Target)?,
            _ => self.target(target, Role::Target)?,
        };
        let is_squadron = matches!(target, Target::Unit(id) if self.view.contact(id).is_some_and(|it| it.squadron().is_some()));
        Ok(Order::Mission(match written {
            Order::Mission(Mission::Attack(_)) if !is_squadron => Mission::Attack(target),
            _ => Mission::Intercept(target),
        }))
    }

    pub fn target(&mut self, target: &Target<String>, role: Role) -> Result<Target, Reason> {
        Ok(self.targets(target, role)?.swap_remove(0))
    }

    /// Never empty. A class gives its known ships, the nearest first.
    fn targets(&mut self, target: &Target<String>, role: Role) -> Result<Vec<Target>, Reason> {
        let name = match target {
            Target::Unit(name) => name,
            // Only a named unit is mapped, so the default id is never used.
            kind => return Ok(vec![kind.map(|_| UnitId::default())]),
        };
        let (view, unit) = (self.view, self.unit);
        let miss = match view.resolve(name, |other| allows(view, role, unit, other)) {
            Ok(id) => return Ok(vec![Target::Unit(id)]),
            Err(miss) => miss,
        };
        // An ally is a target only by its whole name, and the writer is warned.
        if role == Role::Target
            && let Some(ally) = view
                .called(name)
                .find(|other| other.side != unit.side && view.alliances().are_friends(unit, other))
        {
            self.doubts.push(Reason::Ally(ally.id));
            return Ok(vec![Target::Unit(ally.id)]);
        }
        if view.sides().contains(&Side::new(name)) && !matches!(role, Role::SquadronOf(_)) {
            return Ok(vec![Target::Side(Side::new(name))]);
        }
        if let Some(keyword) = ship_keyword(name) {
            return Ok(vec![keyword]);
        }
        let of_class = |role: Role| {
            classes::find(view, name, |other| {
                other.id != unit.id
                    && allows(view, role, unit, other)
                    && (other.is_on_table() || matches!(role, Role::SquadronOf(_)))
            })
        };
        let mut class = of_class(role);
        // `follow the carrier` is a friend, but `close on the carrier` an enemy.
        if role == Role::Guide {
            class = of_class(Role::Target);
        }
        class.sort_by_key(|other| unit.position().distance(other.position()).to_bits());
        let could_be = |size| {
            view.contacts().any(|other| {
                other.insight == Insight::Bogey
                    && other.is_active()
                    && other.size == Some(size)
                    && view.alliances().are_enemies(&other, unit)
            })
        };
        let is_bare_bogey =
            matches!(miss, Miss::Ambiguous(_)) && name.eq_ignore_ascii_case("bogey");
        match classes::size_of(name) {
            _ if !class.is_empty() && !is_bare_bogey => Ok(class
                .iter()
                .take(MOST_OF_CLASS)
                .map(|other| Target::Unit(other.id))
                .collect()),
            Some(size) if matches!(role, Role::Target | Role::Guide) && could_be(size) => {
                self.doubts.push(Reason::TakenAsSize(name.clone(), size));
                Ok(vec![Target::Size(size)])
            }
            _ => Err(missed(name, role)(miss)),
        }
    }

    /// The squadrons of this ship that a name means.
    pub fn squadrons(&mut self, name: &str) -> Result<Vec<UnitId>, Reason> {
        let has_letter = |group: &Contact| {
            group
                .squadron()
                .is_some_and(|it| it.letter.eq_ignore_ascii_case(name))
        };
        if let Some(group) = self.view.squadrons(self.unit.id).find(has_letter) {
            return Ok(vec![group.id]);
        }
        let found = self.targets(
            &Target::Unit(name.to_owned()),
            Role::SquadronOf(self.unit.id),
        )?;
        let mut ids: Vec<UnitId> = found
            .into_iter()
            .filter_map(|target| {
                if let Target::Unit(id) = target {
                    Some(id)
                } else {
                    None
                }
            })
            .collect();
        ids.sort_by_key(|&id| self.view.name(id));
        Ok(ids)
    }

    /// For an order that ends up with one unit: the best of those named that it could be obeyed with.
    fn one_unit(&mut self, written: &Order<String>, name: &str) -> Result<UnitId, Reason> {
        let (view, unit) = (self.view, self.unit);
        let role = match written {
            Order::Defend(_)
            | Order::Mission(Mission::Screen(_))
            | Order::Board(Boarding {
                task: BoardingTask::Reinforce,
                ..
            }) => Role::Friend,
            Order::Steer(_)
                if classes::find(view, name, |other| {
                    view.alliances().are_friends(&other, unit)
                })
                .is_empty()
                    && ship_keyword(name).is_none() =>
            {
                Role::Guide
            }
            Order::Steer(_) => Role::Friend,
            _ => Role::Target,
        };
        let targets = self.targets(&Target::Unit(name.to_owned()), role)?;
        let is_suitable = |other: Contact| {
            let is_news = !matches!(written, Order::Scan(_)) || other.insight < Insight::Damage;
            other.id != unit.id
                && is_news
                && if role == Role::Friend {
                    view.alliances().are_friends(&other, unit)
                } else {
                    view.is_target(unit, &other)
                }
        };
        let suited = targets.iter().flat_map(|target| match target {
            Target::Unit(id) => vec![*id],
            kind => view
                .suited(kind, unit.position(), Unit::position, is_suitable)
                .iter()
                .map(|other| other.id)
                .collect(),
        });
        let suited: Vec<UnitId> = suited.collect();
        let can_be_hit = |&&id: &&UnitId| {
            !matches!(written, Order::Salvo(_) | Order::Aimed(_))
                || self.validator.order(unit, &written.map(|_| id)).is_ok()
        };
        let best = suited
            .iter()
            .take(4 * MOST_OF_CLASS)
            .find(can_be_hit)
            .or(suited.first());
        best.copied()
            .ok_or_else(|| missed(name, role)(Miss::Unknown { suggestion: None }))
    }
}

/// `fighters` is a keyword only in a list of targets for guns. Elsewhere it is a class.
fn ship_keyword(word: &str) -> Option<Target> {
    Target::of_keyword(word).filter(|it| !matches!(it, Target::Fighters | Target::Gunboats))
}

fn allows(view: &View, role: Role, unit: &Unit, other: Contact) -> bool {
    match role {
        Role::SquadronOf(carrier) => other.parent == Some(carrier) && other.squadron().is_some(),
        Role::Friend => other.id == unit.id || view.alliances().are_friends(&other, unit),
        Role::Guide => other.id != unit.id,
        _ => other.id != unit.id && !view.alliances().are_friends(&other, unit),
    }
}

/// Puts the record's own name for a system in place of the written one.
pub fn system(
    view: &View,
    unit: &Unit,
    name: &mut String,
    likely: fn(&System) -> bool,
) -> Result<(), Reason> {
    if let Some(ship) = unit.ship() {
        let found = systems::resolve(ship, name, &view.book.catalogue, likely);
        *name = found.map_err(missed(name, Role::SystemOf(unit.id)))?;
    }
    Ok(())
}
