//! A unit's orders as the planning page holds them: those in force, and those on its menu.

use crate::forecast;
use crate::forecast::Forecast;
use crate::model::{
    AimPoint, AimedOrder, Allowed, FireOrder, Mission, MoveEffect, Order, OrderKind, OrdnanceKind,
    Placement, Point, Ship, Status, Steering, Target,
};
use crate::orders::{write_heading, write_order};
use crate::rulebook::Ability;
use crate::rules;
use crate::rules::Mount;
use crate::view::{Contact, View};
use serde_json::{Value, json};

/// Stands for the unit that the player has yet to choose, at the end of an order.
const CHOSEN: &str = "CHOSEN";

/// What the player must tap to finish an order.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Needs {
    Enemy,
    Squadron,
    Friend,
    Place,
}

/// A name as an order must have it.
pub(super) fn written(name: &str) -> String {
    write_heading(name)
        .strip_suffix(':')
        .unwrap_or(name)
        .to_owned()
}

pub(super) struct OrderLines<'v> {
    view: &'v View,
    /// Examples to check an order with.
    enemy: Option<Contact<'v>>,
    squadron: Option<Contact<'v>>,
}

impl<'v> OrderLines<'v> {
    pub fn new(view: &'v View, enemies: &[Contact<'v>]) -> Self {
        let first = |is_ship: bool| {
            enemies
                .iter()
                .copied()
                .find(|unit| unit.ship().is_some() == is_ship)
        };
        Self {
            view,
            enemy: first(true),
            squadron: first(false),
        }
    }

    /// The orders in force. A ship that has been lined up has its place as an order.
    pub fn filed(
        &self,
        unit: Contact,
        forecast: &Forecast,
        line: &mut dyn FnMut(&Order<String>) -> Value,
    ) -> Value {
        if self.view.deployment_of(unit).is_some() {
            let tenth = |value: f64| (value * 10.0).round() / 10.0;
            let lined_up = Placement {
                at: Point::new(tenth(unit.position().x), tenth(unit.position().y)),
                course: Some(unit.motion.facing),
                speed: Some(unit.motion.velocity as u32),
            };
            return json!([line(&Order::Deploy(lined_up))]);
        }
        let filed = |order: &Order| {
            let mut line = line(&self.view.with_names(order));
            if let (Order::Steer(_), Some(plot)) = (order, &forecast.steered) {
                line["plot"] = json!(plot.to_string());
            }
            line
        };
        forecast.orders.iter().map(filed).collect()
    }

    /// The orders that the unit could be given now.
    pub fn offers(&self, unit: Contact, line: &mut dyn FnMut(&Order<String>) -> Value) -> Value {
        let view = self.view;
        if view.is_setting_up() {
            return json!([]);
        }
        let can = |order: &Order| !forecast::feasible(view, &unit, vec![order.clone()]).is_empty();
        let mut offers = Vec::new();
        for (order, needs) in self
            .usual_orders(unit)
            .into_iter()
            .filter(|(order, _)| can(order))
        {
            offers.push(match needs {
                Some(needs) => unfinished(&order, needs),
                None => line(&view.with_names(&order)),
            });
        }
        offers.extend(
            unit.ship()
                .into_iter()
                .flat_map(|ship| self.ordnance(unit, ship)),
        );
        let special = forecast::special_orders_now(view)(unit).into_iter();
        let is_new = |order: &Order<String>| {
            !matches!(
                order,
                Order::Aimed(AimedOrder {
                    at: Some(_),
                    option: None,
                    ..
                })
            )
        };
        offers.extend(special.filter(is_new).map(|order| line(&order)));
        offers.dedup();
        offers.into()
    }

    fn usual_orders(&self, unit: Contact) -> Vec<(Order, Option<Needs>)> {
        let view = self.view;
        let mut orders: Vec<(Order, Option<Needs>)> = Vec::new();
        let mut offer = |needs: Option<Needs>, more: Vec<Order>| {
            let more = more.into_iter().filter(|order| {
                unit.ship().is_none() || forecast::has_means(view, unit, order.kind())
            });
            orders.extend(more.map(|order| (order, needs)));
        };
        let fire_at = |target| Order::Fire(FireOrder::at(vec![target]));
        if let Some(id) = self.enemy.map(|enemy| enemy.id) {
            let target = Target::Unit(id);
            offer(
                Some(Needs::Enemy),
                vec![
                    fire_at(target.clone()),
                    Order::Mission(Mission::Attack(target.clone())),
                    Order::Steer(Steering::CloseOn(target.clone())),
                    Order::Missile(id),
                    Order::Scan(id),
                    Order::Ram(id),
                ],
            );
            let guns = Mount::all(unit.unit, view.rulebook()).filter(Mount::is_usual);
            let mut names: Vec<&String> = guns.map(|it| &it.ship.systems[it.system].name).collect();
            names.sort();
            names.dedup();
            let own_line = |name: &String| {
                Order::Fire(FireOrder {
                    weapon: Some(name.clone()),
                    ..FireOrder::at(vec![target.clone()])
                })
            };
            offer(
                Some(Needs::Enemy),
                names.into_iter().map(own_line).collect(),
            );
        }
        let intercept = |group: Contact| Order::Mission(Mission::Intercept(Target::Unit(group.id)));
        offer(
            Some(Needs::Squadron),
            self.squadron.map(intercept).into_iter().collect(),
        );
        let is_friend = |other: &Contact| {
            other.id != unit.id
                && other.is_active()
                && other.ship().is_some()
                && view.alliances().are_friends(other, &unit)
        };
        if let Some(id) = view.contacts().find(is_friend).map(|friend| friend.id) {
            offer(
                Some(Needs::Friend),
                vec![
                    Order::Steer(Steering::Follow(id)),
                    Order::Defend(id),
                    Order::Mission(Mission::Screen(id)),
                ],
            );
        }
        if unit.squadron().is_some() {
            let others = view
                .contacts()
                .filter(|it| is_friend(it) && unit.parent != Some(it.id));
            let carriers = others.filter(|it| view.squadrons(it.id).next().is_some());
            offer(
                None,
                carriers
                    .map(|it| Order::Mission(Mission::LandOn(it.id)))
                    .collect(),
            );
        }
        let hangar = |group: Contact| match group.status {
            Status::Aboard => Order::Launch(group.id),
            _ => Order::Recover(group.id),
        };
        offer(None, view.squadrons(unit.id).map(hangar).collect());
        let repairs = unit.ship().into_iter().flat_map(|ship| {
            ship.indexed()
                .filter(|(_, system)| system.is_broken())
                .map(|(at, _)| Order::Repair(vec![ship.label(at)]))
        });
        offer(None, repairs.collect());
        offer(
            None,
            vec![
                Order::Mission(Mission::Return),
                fire_at(Target::Weakest),
                Order::FireAtWill,
                Order::Hold(None),
                Order::Mine,
                Order::Sweep,
                Order::Ecm(true),
                Order::Jump,
                Order::Surrender,
            ],
        );
        orders
    }

    /// Salvos and aimed weapons, each with the area that it can be put in.
    fn ordnance(&self, unit: Contact, ship: &Ship) -> Vec<Value> {
        let offer = |make: &dyn Fn(AimPoint) -> Order| {
            let at_a_ship = make(AimPoint::Unit(self.enemy.map_or(unit.id, |enemy| enemy.id)));
            let (sectors, reach) =
                forecast::launch_area(self.view, unit, |place| make(AimPoint::Place(place)))?;
            let mut offer = unfinished(&at_a_ship, Needs::Place);
            offer["area"] = json!({"sectors": sectors, "reach": reach});
            Some(offer)
        };
        let aimed = rules::armament(ship, &self.view.rulebook().catalogue)
            .filter(|(_, entry)| entry.is_aimed())
            .filter_map(|(at, entry)| {
                let shot = |point| {
                    Order::Aimed(AimedOrder {
                        weapon: ship.label(at),
                        at: Some(point),
                        option: None,
                    })
                };
                match entry.weapon.launches {
                    _ if entry.has(Ability::Nova)
                        || entry.has(Ability::Wave)
                        || !ship.systems[at].ready() =>
                    {
                        None
                    }
                    Some(OrdnanceKind::Rockets) => Some(unfinished(
                        &shot(AimPoint::Unit(self.enemy?.id)),
                        Needs::Enemy,
                    )),
                    _ => offer(&shot),
                }
            });
        let salvo =
            forecast::has_means(self.view, unit, OrderKind::Salvo).then(|| offer(&Order::Salvo));
        salvo.flatten().into_iter().chain(aimed).collect()
    }
}

/// A line of a kind takes the place of the others, unless a unit can have `many`.
pub(super) fn line(order: &Order<String>) -> Value {
    let (kind, traits) = (order.kind(), order.kind().traits());
    let name = match order.system() {
        _ if kind.is_move() => "Move".to_owned(),
        Some(system) => format!("{kind:?} {system}"),
        None => format!("{kind:?}"),
    };
    let mut line = json!({"text": write_order(order), "kind": name});
    for (flag, is_set) in [
        (
            "many",
            matches!(traits.number, Allowed::Different | Allowed::Any),
        ),
        ("repeats", traits.number == Allowed::Any),
        ("steady", traits.moves == MoveEffect::HoldsSteady),
    ] {
        if is_set {
            line[flag] = json!(true);
        }
    }
    line
}

/// The line without the unit that it ends in.
fn unfinished(example: &Order, needs: Needs) -> Value {
    let order = example.map(|_| CHOSEN.to_owned());
    let mut line = line(&order);
    line["text"] = json!(write_order(&order).strip_suffix(CHOSEN));
    line["needs"] = json!(needs);
    line
}
