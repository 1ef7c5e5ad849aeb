//! Setting a ship's systems as the turn starts: switches, tuning, turrets and wave guns.

use super::Turn;
use crate::model::{
    Action, AimedOrder, Bearing, EventKind, FiringArc, Note, Order, Point, SystemIndex, Target,
    UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::nearby::Nearby;
use crate::rules::{aimed, mount};

impl Turn<'_> {
    pub(super) fn set_control(&mut self, index: UnitIndex, action: Action) {
        let Some(special) = self.ship_mut(index).map(|ship| &mut ship.state.special) else {
            return;
        };
        match action {
            Action::Shroud => {
                special.shrouded = true;
                self.note(index, Note::Shrouded);
            }
            Action::Reflex => special.reflex = true,
            Action::Stealth(on) => special.stealth_off = !on,
            Action::ActiveSensors(on) => special.active_sensors = on,
            Action::AreaEcm(on) => special.area_ecm = on,
            Action::Cloak(turns) => self.order_cloak(index, turns),
            Action::Tune { weapon, mode } => self.tune(index, &weapon, &mode),
            _ => {}
        }
    }

    /// After the first turn, a change costs the weapon its shot.
    fn tune(&mut self, index: UnitIndex, name: &str, mode: &str) {
        let (number, catalogue) = (self.number, &self.book.catalogue);
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        for at in ship.systems_named(name) {
            let system = &mut ship.systems[at];
            if catalogue
                .entry(system)
                .is_some_and(|entry| entry.mode.as_deref() != Some(mode))
            {
                (system.details.mode, system.entry.0) = (mode.to_owned(), None);
                system.details.ready_on = if number > 1 { number + 1 } else { 0 };
            }
        }
    }

    /// A nova cannon or a wave gun takes the ship's power for the whole turn.
    pub(super) fn divert_power(&mut self, index: UnitIndex, order: &AimedOrder) {
        let (number, book) = (self.number, self.book);
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        if let Ok((_, row)) = aimed::ready(ship, order, number, book) {
            ship.state.special.nova_armed |= row.has(Ability::Nova);
            ship.state.special.fires_wave |= row.has(Ability::Wave);
        }
    }

    pub(super) fn charge_wave_guns(&mut self) {
        for index in self.ships() {
            let is_charging = self.is_told(index, Action::Charge);
            let Some(ship) = self.ship(index).filter(|ship| {
                is_charging && !ship.state.special.fires_wave && !ship.adrift(self.number)
            }) else {
                continue;
            };
            let guns = self
                .book
                .catalogue
                .able(ship, Ability::Wave)
                .filter(|&at| ship.systems[at].details.stock < aimed::WAVE_CHARGE);
            for system in guns.collect::<Vec<_>>() {
                let mut stream = self.system_stream(index, "charge", system);
                let Some(ship) = self.ship_mut(index) else {
                    continue;
                };
                ship.systems[system].details.stock += u32::from(stream.d6());
                let charge = ship.systems[system].details.stock;
                self.log(
                    index,
                    EventKind::Charged {
                        system,
                        dice: stream.rolled,
                        charge,
                    },
                );
            }
        }
    }

    /// A turret that has been knocked out stays as it was.
    pub(super) fn train_turrets(&mut self) {
        let ships = Nearby::ships(&self.battle);
        for index in self.ships() {
            let Some(ship) = self.ship(index).filter(|ship| !ship.adrift(self.number)) else {
                continue;
            };
            let turrets = self.book.catalogue.able(ship, Ability::Turret);
            let arcs: Vec<_> = turrets
                .filter_map(|turret| Some((turret, self.arc_for(index, turret, &ships)?)))
                .collect();
            for (turret, arc) in arcs {
                if let Some(ship) = self.ship_mut(index) {
                    ship.systems[turret].details.facing = Some(arc);
                }
            }
        }
    }

    /// The arc ordered, or the one nearest to where the turret's target would drift to.
    fn arc_for(&self, index: UnitIndex, turret: SystemIndex, ships: &Nearby) -> Option<FiringArc> {
        let (unit, ship) = (self.unit(index), self.ship(index)?);
        let can_train = |arc: FiringArc| mount::can_train(&ship.systems[turret], arc);
        let ordered = unit.standing.iter().rev().find_map(|order| match order {
            Order::Train { turret: name, at } if ship.systems_named(name).contains(&turret) => {
                Some(*at)
            }
            _ => None,
        });
        let target = match ordered {
            Some(Bearing::Arc(arc)) => return Some(arc).filter(|&arc| can_train(arc)),
            Some(Bearing::Unit(id)) => self.find(id),
            None => self.named_target(index, turret),
        };
        let target = target
            .or_else(|| ships.nearest(unit.position(), |other| self.is_target(index, other)))?;
        let (end, goal): (_, Point) = match self.book.options.sequence {
            crate::rulebook::Sequence::FireFirst => (unit.motion, self.unit(target).position()),
            _ => (self.flight(index).end, self.unit(target).motion.drift()),
        };
        let mut attitude = ship.attitude();
        attitude.rolled ^= self.plot_flown(index).rolls();
        let (arcs, bearing) = (self.edition().arcs, end.bearing(goal));
        let swings = (0..=6)
            .flat_map(|step| [step, -step])
            .map(|step| (bearing + 30.0 * f64::from(step) + 180.0).rem_euclid(360.0) - 180.0);
        swings
            .map(|bearing| arcs.at(bearing, attitude))
            .find(|&arc| can_train(arc))
    }

    /// The first ship that the orders of a turret's weapons name.
    fn named_target(&self, index: UnitIndex, turret: SystemIndex) -> Option<UnitIndex> {
        let weapon = self
            .ship(index)?
            .find(|system| system.details.turret == Some(turret))?;
        match *self
            .mount(index, weapon)?
            .fire_order(&self.unit(index).standing)
            .ok()?
            .targets
            .first()?
        {
            Target::Unit(id) => self.find(id),
            _ => None,
        }
    }
}
