//! Orders for the weapons and systems that do nothing unless they are told to.

use super::Captain;
use crate::forecast;
use crate::model::{
    Action, AimPoint, AimedOrder, Bearing, Boarding, BoardingTask, FighterKind, Motion, Order,
    OrdnanceKind, Plot, Point, Ship, Status, SystemIndex, SystemKind,
};
use crate::rulebook::{Ability, CatalogueEntry};
use crate::rules::{self, EXPLOSION_RANGE, STEALTHY_REACH, STRIKE_RANGE};
use crate::view::Contact;
use std::collections::BTreeSet;

/// A ship cloaks while the enemy is further off than this.
const CLOAKING_RANGE: f64 = 30.0;
const TURNS_CLOAKED: u32 = 2;
/// Fighters and ordnance this near could strike in the coming turn.
const THREAT_RANGE: f64 = 24.0;

/// What a ship expects once it has moved.
pub(super) struct Prospect<'a, 'v> {
    pub unit: Contact<'v>,
    pub ship: &'a Ship,
    pub plot: &'a Plot,
    pub end: Motion,
    /// The nearest first.
    pub enemies: &'a [Contact<'v>],
    /// The one that its guns go for.
    pub focus: Contact<'v>,
    /// Where any ship is expected to be.
    pub expected: &'a dyn Fn(Contact) -> Motion,
}

impl Prospect<'_, '_> {
    /// The ship itself if it is expected to drift, and otherwise the place.
    pub fn aim_at(&self, enemy: Contact) -> AimPoint {
        let (place, tenth) = ((self.expected)(enemy).position, |value: f64| {
            (value * 10.0).round() / 10.0
        });
        match place.within(0.1, enemy.motion.drift()) {
            true => AimPoint::Unit(enemy.id),
            false => AimPoint::Place(Point::new(tenth(place.x), tenth(place.y))),
        }
    }
}

impl<'v> Captain<'v> {
    /// As many as might be of use. The order check weeds out those for systems that the ship lacks.
    pub(super) fn system_orders(&self, prospect: &Prospect<'_, 'v>) -> Vec<Order> {
        let mut orders = self.aimed_orders(prospect);
        let has_a_shot = !orders.is_empty()
            || prospect.enemies.iter().any(|&enemy| {
                self.firepower.against(
                    prospect.unit,
                    &prospect.end,
                    enemy,
                    (prospect.expected)(enemy).position,
                ) > 0.0
            });
        orders.extend(
            self.defences(prospect, has_a_shot)
                .into_iter()
                .map(Order::Action),
        );
        orders.extend(self.settings(prospect));
        orders.extend(self.boarding(prospect));
        orders
    }

    fn has(&self, ship: &Ship, ability: Ability) -> bool {
        self.view.rulebook().catalogue.has(ship, ability)
    }

    /// Whether a friend, or the ship itself, is expected to be in danger at its place.
    fn endangers_a_friend(
        &self,
        prospect: &Prospect,
        is_in_danger: impl Fn(Point) -> bool,
    ) -> bool {
        let friends = self.ships.iter().filter(|other| {
            other.id != prospect.unit.id && self.view.alliances().are_friends(other, &prospect.unit)
        });
        friends
            .map(|&friend| (prospect.expected)(friend).position)
            .any(is_in_danger)
    }

    fn aimed_orders(&self, prospect: &Prospect<'_, 'v>) -> Vec<Order> {
        let ship = prospect.ship;
        let weapons = rules::armament(ship, &self.view.rulebook().catalogue)
            .filter(|&(at, entry)| entry.is_aimed() && ship.systems[at].ready());
        let order = |(at, entry): (SystemIndex, &CatalogueEntry)| {
            let targets = prospect.enemies.iter().filter(|&&enemy| {
                self.is_worth_a_shot(prospect, entry, (prospect.expected)(enemy).position)
            });
            let orders = targets.map(|enemy| {
                Order::Aimed(AimedOrder {
                    weapon: ship.label(at),
                    at: match entry.weapon.launches {
                        _ if rules::fires_ahead(entry) => None,
                        None | Some(OrdnanceKind::Rockets) => Some(AimPoint::Unit(enemy.id)),
                        Some(_) => Some(prospect.aim_at(*enemy)),
                    },
                    option: None,
                })
            });
            forecast::feasible(self.view, &prospect.unit, orders.collect()).pop()
        };
        weapons.filter_map(order).collect()
    }

    fn is_worth_a_shot(&self, prospect: &Prospect, entry: &CatalogueEntry, place: Point) -> bool {
        let end = &prospect.end;
        let is_clear_by = |radius: f64| {
            !end.position.within(radius, place)
                && !self.endangers_a_friend(prospect, |friend| friend.within(radius, place))
        };
        match entry.weapon.launches {
            Some(OrdnanceKind::Bolt) => is_clear_by(STRIKE_RANGE + 1.0),
            Some(OrdnanceKind::Antimatter) => is_clear_by(EXPLOSION_RANGE + 1.0),
            Some(_) => {
                !entry.has(Ability::TwoStage) || prospect.unit.position().within(48.0, place)
            }
            None => {
                let reach = rules::reach(entry).unwrap_or(0.0);
                let aim = if rules::fires_ahead(entry) {
                    end.facing.degrees()
                } else {
                    end.position.direction(place)
                };
                let is_in_line = |other: Point| {
                    other.distance_to_leg(end.position, end.position.step(aim, reach)) <= 1.0
                };
                let can_arm = !entry.has(Ability::Nova) || prospect.plot.is_steady();
                can_arm
                    && end.bearing(place).abs() <= 15.0
                    && is_in_line(place)
                    && !self.endangers_a_friend(prospect, is_in_line)
            }
        }
    }

    /// What costs a ship its fire is used only when it has none to lose.
    fn defences(&self, prospect: &Prospect<'_, 'v>, has_a_shot: bool) -> Vec<Action> {
        let Prospect {
            unit,
            ship,
            end,
            enemies,
            ..
        } = *prospect;
        let range = end
            .position
            .distance((prospect.expected)(enemies[0]).position);
        let is_under_fire = enemies.iter().any(|&enemy| {
            self.firepower
                .against(enemy, &(prospect.expected)(enemy), unit, end.position)
                > 0.0
        });
        let is_hunted = || {
            self.view.contacts().any(|other| {
                other.is_active()
                    && other.is_small_craft()
                    && self.view.known().is_target(&unit, &other)
                    && other.position().within(THREAT_RANGE, end.position)
            })
        };
        let has_squadrons = self
            .view
            .squadrons(unit.id)
            .any(|group| !group.status.is_gone());
        let is_late = self
            .view
            .options()
            .turn_limit
            .is_some_and(|limit| self.view.turn() + TURNS_CLOAKED >= limit);
        let is_doomed = ship
            .hull
            .as_ref()
            .is_some_and(|hull| 4 * hull.left() <= hull.max());
        let special = ship.state.special;
        let jams = !has_a_shot && ship.count(SystemKind::Ecm { area: true }) > 0 && is_hunted();
        let goes_active = has_a_shot && range > STEALTHY_REACH;
        let wishes = [
            (
                Action::Cloak(TURNS_CLOAKED),
                range > CLOAKING_RANGE && !has_a_shot && !is_late,
            ),
            (
                Action::Shroud,
                is_under_fire && !has_a_shot && !has_squadrons,
            ),
            (
                Action::Reflex,
                is_under_fire && !has_a_shot && !has_squadrons,
            ),
            (Action::AreaEcm(jams), jams != special.area_ecm),
            (
                Action::ActiveSensors(goes_active),
                goes_active != special.active_sensors,
            ),
            (Action::Stealth(true), special.stealth_off),
            (Action::Charge, self.has(ship, Ability::Wave)),
            (Action::Scramble, has_squadrons),
            (
                Action::Detonate,
                is_doomed
                    && range <= EXPLOSION_RANGE
                    && !self.endangers_a_friend(prospect, |friend| {
                        friend.within(EXPLOSION_RANGE, end.position)
                    }),
            ),
        ];
        wishes
            .into_iter()
            .filter_map(|(action, is_wished)| is_wished.then_some(action))
            .collect()
    }

    /// Turrets follow the guns' target. A slower ship is tuned for a longer range, as it cannot choose one.
    fn settings(&self, prospect: &Prospect) -> Vec<Order> {
        let (ship, book) = (prospect.ship, self.view.rulebook());
        let turrets = book.catalogue.able(ship, Ability::Turret);
        let mut orders: Vec<Order> = turrets
            .map(|at| Order::Train {
                turret: ship.label(at),
                at: Bearing::Unit(prospect.focus.id),
            })
            .collect();
        let range = match ship.thrust() {
            Some(..=1) => 36.0,
            Some(2..=5) => 24.0,
            _ => 12.0,
        };
        let mut tuned = BTreeSet::new();
        for system in ship.systems.iter().filter(|_| self.view.turn() == 0) {
            let Some(entry) = book.catalogue.entry(system).filter(|entry| {
                entry.mode.is_some() && system.details.mode.is_empty() && tuned.insert(&system.name)
            }) else {
                continue;
            };
            let damage = |mode: &CatalogueEntry| {
                rules::usual_bands(mode, &Default::default(), book)
                    .mean_at(range)
                    .unwrap_or(0.0)
            };
            let best = book
                .catalogue
                .modes(entry)
                .max_by(|a, b| damage(a).total_cmp(&damage(b)));
            orders.extend(best.and_then(|best| best.mode.clone()).map(|mode| {
                Order::Action(Action::Tune {
                    weapon: system.name.clone(),
                    mode,
                })
            }));
        }
        orders
    }

    /// Marines stay to defend a ship that has been boarded, and are kept for shuttles that wait for them.
    fn boarding(&self, prospect: &Prospect) -> Option<Order> {
        let Prospect {
            unit, ship, focus, ..
        } = *prospect;
        let has_shuttles = self.view.squadrons(unit.id).any(|group| {
            group.status == Status::Aboard
                && group
                    .squadron()
                    .is_some_and(|it| it.kind == FighterKind::Assault)
        });
        let can_cross = self.has(ship, Ability::Transporter)
            || rules::is_alongside(&prospect.end, &(prospect.expected)(focus));
        let is_ready = can_cross
            && self.has(ship, Ability::Marines)
            && ship.boarders.is_empty()
            && (!has_shuttles || self.has(ship, Ability::Transporter));
        is_ready.then_some(Order::Board(Boarding {
            target: focus.id,
            task: BoardingTask::Capture(None, 0),
        }))
    }

    /// A multi-role group is armed against fighters while the enemy has any in flight.
    pub(super) fn arming(&self, unit: Contact) -> Vec<Order> {
        if unit
            .squadron()
            .is_none_or(|group| group.kind != FighterKind::MultiRole)
        {
            return Vec::new();
        }
        let meets_fighters = self.view.contacts().any(|other| {
            other.is_active()
                && other.squadron().is_some()
                && self.view.known().is_target(&unit, &other)
        });
        vec![Order::Action(Action::Arm(if meets_fighters {
            FighterKind::Interceptor
        } else {
            FighterKind::Attack
        }))]
    }
}
