//! Finding the units and systems that one unit's written order names.

use super::outcome::{Reason, Role, missed};
use crate::forecast;
use crate::lookup;
use crate::lookup::{Miss, classes, systems};
use crate::model::{
    BoardingTask, FireOrder, Insight, Mission, Order, Side, Steering, System, Target, Unit, UnitId,
};
use crate::rules::check::{OrderValidator, drop_lost_targets};
use crate::view::{Contact, View};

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
            Order::Spare(name) => return self.spared(name),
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
        drop_lost_targets(&mut order, |id| self.view.known().unit(id));
        if let Order::Repair(names) = &mut order {
            for name in names {
                system(self.view, self.unit, name, System::is_broken)?;
            }
        }
        let (Some(name), Some(ship)) = (order.weapon(), self.unit.ship()) else {
            return Ok(vec![order]);
        };
        let weapons = systems::weapons(ship, name, &self.view.rulebook().catalogue);
        let line = |weapon: String| match &order {
            Order::Fire(fire) => Order::Fire(fire.for_weapon(Some(weapon))),
            _ => Order::Hold(Some(weapon)),
        };
        let weapons = weapons.map_err(missed(name, Role::SystemOf(self.unit.id)))?;
        Ok(weapons.into_iter().map(line).collect())
    }

    fn fire(&mut self, fire: &FireOrder<String>) -> Result<Order, Reason> {
        let mut targets = Vec::new();
        for target in &fire.targets {
            targets.extend(self.targets(target, Role::Target)?);
        }
        let mut line = FireOrder::at(targets);
        (line.weapon, line.within, line.aim) = (fire.weapon.clone(), fire.within, fire.aim.clone());
        Ok(Order::Fire(line))
    }

    /// A class or a size stands for all of its known units.
    fn spared(&mut self, name: &str) -> Result<Vec<Order>, Reason> {
        let (view, unit) = (self.view, self.unit);
        let is_enemy = |other: Contact| allows(view, Role::Target, unit, other);
        let class = classes::find(view, name, |other| other.is_on_table() && is_enemy(other));
        if !class.is_empty() && lookup::called(view, name).next().is_none() {
            return Ok(class.iter().map(|other| Order::Spare(other.id)).collect());
        }
        let id = lookup::resolve(view, name, is_enemy);
        Ok(vec![Order::Spare(id.map_err(missed(name, Role::Target))?)])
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
        let unit = unit_of(&target).and_then(|id| self.view.contact(id));
        let is_squadron = unit.is_some_and(|it| it.squadron().is_some());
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
        let miss = match lookup::resolve(view, name, |other| allows(view, role, unit, other)) {
            Ok(id) => return Ok(vec![Target::Unit(id)]),
            Err(miss) => miss,
        };
        // An ally is a target only by its whole name, and the writer is warned.
        let is_ally = |it: &Contact| it.side != unit.side && view.alliances().are_friends(unit, it);
        if let Some(ally) = lookup::called(view, name)
            .find(is_ally)
            .filter(|_| role == Role::Target)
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
        // `follow the carrier` is a friend, but `close on the carrier` an enemy.
        let sought = if role == Role::Guide {
            Role::Target
        } else {
            role
        };
        let mut class = classes::find(view, name, |other| {
            let is_there = other.is_on_table() || matches!(role, Role::SquadronOf(_));
            other.id != unit.id && is_there && allows(view, sought, unit, other)
        });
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
        let nearest = class
            .iter()
            .take(MOST_OF_CLASS)
            .map(|it| Target::Unit(it.id));
        match classes::size_of(name) {
            _ if !class.is_empty() && !is_bare_bogey => Ok(nearest.collect()),
            Some(size) if matches!(role, Role::Target | Role::Guide) && could_be(size) => {
                self.doubts.push(Reason::TakenAsSize(name.clone(), size));
                Ok(vec![Target::Size(size)])
            }
            _ => Err(missed(name, role)(miss)),
        }
    }

    /// The squadrons of this ship that a name means.
    pub fn squadrons(&mut self, name: &str) -> Result<Vec<UnitId>, Reason> {
        let is_it = |letter: &str| letter.eq_ignore_ascii_case(name);
        let has_letter = |group: &Contact| group.squadron().is_some_and(|it| is_it(&it.letter));
        if let Some(group) = self.view.squadrons(self.unit.id).find(has_letter) {
            return Ok(vec![group.id]);
        }
        let mut ids = self.units(name, Role::SquadronOf(self.unit.id))?;
        ids.sort_by_key(|&id| self.view.name(id));
        Ok(ids)
    }

    pub fn units(&mut self, name: &str, role: Role) -> Result<Vec<UnitId>, Reason> {
        let found = self.targets(&Target::Unit(name.to_owned()), role)?;
        Ok(found.iter().filter_map(unit_of).collect())
    }

    /// For an order that ends up with one unit: the best of those named that it could be obeyed with.
    fn one_unit(&mut self, written: &Order<String>, name: &str) -> Result<UnitId, Reason> {
        let (view, unit) = (self.view, self.unit);
        let is_friend = |other: Contact| view.alliances().are_friends(&other, unit);
        let is_kind =
            || ship_keyword(name).is_some() || !classes::find(view, name, is_friend).is_empty();
        let role = match written {
            Order::Defend(_) | Order::Mission(Mission::Screen(_) | Mission::LandOn(_)) => {
                Role::Friend
            }
            Order::Board(boarding) if boarding.task == BoardingTask::Reinforce => Role::Friend,
            Order::Steer(_) if is_kind() => Role::Friend,
            Order::Steer(_) => Role::Guide,
            _ => Role::Target,
        };
        let is_suitable = |other: Contact| match role {
            _ if other.id == unit.id => false,
            _ if matches!(written, Order::Scan(_)) && other.insight >= Insight::Damage => false,
            Role::Friend => is_friend(other),
            _ => view.known().is_target(unit, &other),
        };
        let mut suited = Vec::new();
        for target in self.targets(&Target::Unit(name.to_owned()), role)? {
            let of_kind =
                || forecast::suited(view, &target, unit.position(), Unit::position, is_suitable);
            match target {
                Target::Unit(id) => suited.push(id),
                _ => suited.extend(of_kind().iter().map(|other| other.id)),
            }
        }
        // `land on the carrier` means its own, if that is one.
        suited.sort_by_key(|&id| {
            !matches!(written, Order::Mission(Mission::LandOn(_))) || unit.parent != Some(id)
        });
        let can_be_hit = |&&id: &&UnitId| {
            !matches!(written, Order::Salvo(_) | Order::Aimed(_))
                || self.validator.order(unit, &written.map(|_| id)).is_ok()
        };
        let best = suited.iter().take(4 * MOST_OF_CLASS).find(can_be_hit);
        let best = best.or(suited.first()).copied();
        best.ok_or_else(|| Reason::unknown(name, role))
    }
}

fn unit_of(target: &Target) -> Option<UnitId> {
    match *target {
        Target::Unit(id) => Some(id),
        _ => None,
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
        let found = systems::resolve(ship, name, &view.rulebook().catalogue, likely);
        *name = found.map_err(missed(name, Role::SystemOf(unit.id)))?;
    }
    Ok(())
}
