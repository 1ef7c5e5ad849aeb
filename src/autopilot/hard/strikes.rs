//! Fighters and ordnance: timing ours with the ships' guns, and knowing whom the enemy's will go for.

use super::courses::{Piece, Table};
use crate::autopilot::squadrons::mission_order;
use crate::forecast;
use crate::model::{
    Body, Insight, Mission, Order, Point, Ship, Size, Squadron, Status, SystemKind, Target, UnitId,
};
use crate::rules;
use crate::rules::STRIKE_RANGE;
use crate::view::Contact;

/// The share of a squadron's attack that a ship escapes by not drifting.
const DODGED: f64 = 0.5;
/// How many launchers a large ship is taken to have until it is scanned.
const UNSEEN_LAUNCHERS: f64 = 0.3;
/// How far interceptors go after an enemy squadron.
const CHASE_IN_MOVES: f64 = 1.5;
/// Squadrons strike an enemy once one of their ships is this near it.
const SUPPORT_RANGE: f64 = 36.0;
/// How much each point defence system puts squadrons off a target.
const POINT_DEFENCE: f64 = 0.2;

/// The mean damage of one fighter's attack, and of one salvo or other marker that arrives.
const FIGHTER_DAMAGE: f64 = 0.7;
const ORDNANCE_DAMAGE: f64 = 7.0;
/// The usual reach of a launcher, and of a missile's move and strike together.
const ORDNANCE_REACH: f64 = 24.0;

impl Table<'_> {
    /// For each ship of the table, what the enemy's strikes would cost if it drifted.
    pub(super) fn strikes_expected(&self) -> Vec<f64> {
        let (view, mut costs) = (self.captain.view, vec![0.0; self.pieces.len()]);
        let Some(ours) = self.pieces.iter().find(|piece| piece.is_ours) else {
            return costs;
        };
        let hostile = view
            .contacts()
            .filter(|unit| unit.is_active() && view.alliances().are_enemies(&ours.unit, unit));
        for unit in hostile {
            let (damage, reach) = match &unit.body {
                Body::Squadron(group) if group.hunts_ships() => (
                    FIGHTER_DAMAGE * f64::from(group.fighters) * DODGED,
                    view.options().edition.speed(group) + STRIKE_RANGE,
                ),
                Body::Missile(_) => (ORDNANCE_DAMAGE, ORDNANCE_REACH),
                Body::Ship(ship) => (ORDNANCE_DAMAGE * self.launchers(unit, ship), ORDNANCE_REACH),
                _ => continue,
            };
            let range = |piece: &Piece| unit.position().distance(piece.unit.motion.drift());
            let targets = self
                .pieces
                .iter()
                .enumerate()
                .filter(|(_, piece)| damage > 0.0 && !piece.is_enemy && range(piece) <= reach);
            let mut targets: Vec<(usize, &Piece)> = targets.collect();
            targets.sort_by(|a, b| {
                unit.position()
                    .distance(a.1.unit.position())
                    .total_cmp(&unit.position().distance(b.1.unit.position()))
            });
            for ((at, piece), chance) in targets.into_iter().zip([0.8, 0.3]) {
                costs[at] += chance * damage * piece.worth;
            }
        }
        costs
    }

    /// How many markers a ship can be expected to launch.
    fn launchers(&self, unit: Contact, ship: &Ship) -> f64 {
        let view = self.captain.view;
        if unit.insight < Insight::Systems {
            return if unit.size >= Some(Size::Cruiser) {
                UNSEEN_LAUNCHERS
            } else {
                0.0
            };
        }
        let markers = rules::armament(ship, &view.rulebook().catalogue).filter(|&(at, entry)| {
            entry.weapon.launches.is_some()
                && ship.systems[at].ready()
                && forecast::has_rested(view, &ship.systems[at])
        });
        let salvos = ship.systems.iter().filter(|system| {
            system.ready()
                && matches!(
                    system.kind,
                    SystemKind::SalvoLauncher { .. } | SystemKind::SalvoRack { .. }
                )
        });
        (markers.count() + salvos.count()) as f64
    }

    /// Squadrons wait with the fleet until its guns come into action, and then strike together.
    pub(super) fn squadron_orders(&self, fleet: &[Contact]) -> Vec<(UnitId, Vec<Order>)> {
        let view = self.captain.view;
        let is_launched = |unit: &Contact| {
            let carrier = unit.parent.and_then(|id| self.places.get(&id));
            unit.is_active()
                || carrier
                    .is_some_and(|&at| self.pieces[at].launches.contains(&Order::Launch(unit.id)))
        };
        let mut assigned = vec![0.0; self.pieces.len()];
        let mut orders = Vec::new();
        for (&unit, group) in fleet
            .iter()
            .filter_map(|unit| Some((unit, unit.unit.squadron()?)))
        {
            let mut given = if unit.status == Status::Aboard {
                self.captain.arming(unit)
            } else {
                Vec::new()
            };
            if let Some(usual) = forecast::usual_mission(view, &unit).filter(|_| is_launched(&unit))
            {
                let mission = match usual {
                    Mission::Return => Mission::Return,
                    usual => self.mission(unit, group, &mut assigned).unwrap_or(usual),
                };
                given.extend(mission_order(unit, mission));
            }
            orders.push((unit.id, given));
        }
        orders
    }

    /// None if there is nothing better than what it would do by itself.
    fn mission(&self, unit: Contact, group: &Squadron, assigned: &mut [f64]) -> Option<Mission> {
        let (view, from) = (self.captain.view, unit.position());
        let speed = view.options().edition.speed(group);
        let hunter = |other: &Contact| {
            other.is_active()
                && other.squadron().is_some()
                && !other.name.is_empty()
                && view.known().is_target(&unit, other)
        };
        let prey = nearest(from, view.contacts().filter(hunter), |other| {
            other.position()
        });
        let prey = prey.filter(|prey| from.within(speed * CHASE_IN_MOVES, prey.position()));
        if let Some(prey) = prey.filter(|_| !group.hunts_ships()) {
            return Some(Mission::Intercept(Target::Unit(prey.id)));
        }
        if group.hunts_ships()
            && let Some(at) = self.strike_target(unit, group, assigned)
        {
            assigned[at] += FIGHTER_DAMAGE * f64::from(group.fighters);
            return Some(Mission::Attack(Target::Unit(self.pieces[at].unit.id)));
        }
        let fighting = self.pieces.iter().filter(|piece| {
            piece.unit.own
                && piece.unit.is_active()
                && !piece.keeps_away
                && !piece.enemies.is_empty()
        });
        let exposure = |piece: &&Piece| {
            piece
                .unit
                .position()
                .distance(self.pieces[piece.enemies[0]].unit.position())
        };
        let foremost = fighting.min_by(|a, b| exposure(a).total_cmp(&exposure(b)))?;
        Some(Mission::Screen(foremost.unit.id))
    }

    /// The enemy that it can hurt most this turn, once the fleets are near enough for it to go.
    fn strike_target(&self, unit: Contact, group: &Squadron, assigned: &[f64]) -> Option<usize> {
        let view = self.captain.view;
        let edition = view.options().edition;
        let slack = STRIKE_RANGE + edition.fighters.second_move.unwrap_or(0.0);
        let is_supported = |enemy: &Piece| {
            let mut friends = enemy.enemies.iter().map(|&at| &self.pieces[at]);
            friends.any(|friend| {
                friend.course[0]
                    .position
                    .within(SUPPORT_RANGE, enemy.course[0].position)
            })
        };
        let value = |(at, enemy): (usize, &Piece)| {
            // The referee sends a squadron to where its target would drift to.
            let arrives = unit
                .position()
                .toward(enemy.unit.motion.drift(), edition.speed(group));
            let caught = enemy
                .ends
                .iter()
                .filter(|(_, end)| arrives.within(slack - 1.0, end.position));
            let chance = caught.map(|end| end.0).sum::<f64>()
                + 1.0 / (10.0 + arrives.distance(enemy.course[0].position));
            let defences = if enemy.unit.insight < Insight::Systems {
                enemy.boxes / 8.0
            } else {
                enemy.ship.count(SystemKind::PointDefence) as f64
            };
            let joined = assigned[at] / enemy.boxes;
            let massed = if joined > 1.2 { 0.3 } else { 1.0 + joined };
            (
                at,
                chance * massed * enemy.worth
                    / (1.0 + POINT_DEFENCE * defences + 0.3 * f64::from(enemy.screens)),
            )
        };
        let is_open = |(_, enemy): &(usize, &Piece)| {
            enemy.is_enemy
                && !enemy.unit.name.is_empty()
                && view.known().is_target(&unit, &enemy.unit)
                && is_supported(enemy)
        };
        let values = self.pieces.iter().enumerate().filter(is_open).map(value);
        values.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }
}

fn nearest<T>(
    from: Point,
    items: impl Iterator<Item = T>,
    place: impl Fn(&T) -> Point,
) -> Option<T> {
    items.min_by(|a, b| from.distance(place(a)).total_cmp(&from.distance(place(b))))
}
