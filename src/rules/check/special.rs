//! Checking the orders for systems that only some ships and editions have.

use super::OrderValidator;
use crate::model::{
    Action, AimOption, AimPoint, AimedOrder, Bearing, Boarding, BoardingTask, Core, Equipment,
    Fault, FighterKind, FighterMod, Order, OrdnanceKind, Point, Ship, Squadron, Status, SystemKind,
    Unit,
};
use crate::rulebook::{Ability, Attacker, Ecm};
use crate::rules::equipment::{able, working};
use crate::rules::{aimed, crew};

impl OrderValidator<'_> {
    /// Gives the place for the order's marker, if it launches one. The aim of any other weapon is
    /// judged when it fires.
    pub(in crate::rules) fn aimed(
        &self,
        unit: &Unit,
        ship: &Ship,
        order: &AimedOrder,
    ) -> Result<Option<Point>, Fault> {
        let (system, entry) = aimed::ready(ship, order, self.battle.turn + 1, self.book)?;
        let marker = aimed::launches(entry, order);
        if self.battle.half_played.is_some() && (marker.is_some() || aimed::fires_ahead(entry)) {
            return Err(Fault::MoveIsOver);
        }
        if aimed::fires_ahead(entry) {
            return Ok(None);
        }
        let needs_ship =
            marker == Some(OrdnanceKind::Rockets) || order.option == Some(AimOption::Shaped);
        let goal = match order.at {
            // Rockets are rolled for as they are launched, and can go for gunboats.
            Some(AimPoint::Unit(id)) if needs_ship => {
                let boats = self.on_table(id, |unit| {
                    unit.squadron().filter(|group| group.is_gunboats())
                });
                boats.or_else(|_| self.on_table(id, Unit::ship))?.position()
            }
            Some(mark) if !needs_ship => self.place(mark)?,
            _ => return Err(Fault::NoTarget),
        };
        marker
            .map(|_| {
                aimed::place_marker(
                    unit,
                    ship,
                    (system, entry),
                    goal,
                    &self.obstacles,
                    self.book.edition(),
                )
            })
            .transpose()
    }

    pub(super) fn board(&self, unit: &Unit, ship: &Ship, boarding: &Boarding) -> Result<(), Fault> {
        let catalogue = &self.book.catalogue;
        let by_parties = self.book.edition().has_boarding_parties();
        let is_plain = boarding.task == BoardingTask::Capture(None, 0);
        if self.book.edition().boarding.is_none() || !(by_parties || is_plain) {
            return Err(Fault::NotInTheseRules);
        }
        let target = self.on_table(boarding.target, Unit::ship)?;
        let suits = match boarding.task {
            BoardingTask::Reinforce => {
                self.battle.alliances.are_friends(unit, target) && unit.id != target.id
            }
            _ => !self.battle.alliances.are_friends(unit, target),
        };
        if !suits {
            return Err(Fault::WrongKindOfTarget(target.id));
        }
        if !by_parties {
            return (crew::boarding_dice(ship) > 0)
                .then_some(())
                .ok_or(Fault::NoneLeft(Equipment::Boarders));
        }
        let (marines, parties) = match boarding.task {
            BoardingTask::Capture(marines, parties) => {
                (marines.unwrap_or(u32::from(parties == 0)), parties)
            }
            _ => able(
                ship,
                Equipment::Transporter,
                Ability::Transporter,
                catalogue,
            )
            .map(|_| (1, 0))?,
        };
        let has = (
            crew::marines(ship, catalogue).len() as u32,
            crew::parties(ship, self.book.edition()),
        );
        match has {
            (0, _) if marines > 0 => able(ship, Equipment::Marines, Ability::Marines, catalogue)
                .and(Err(Fault::NoneLeft(Equipment::Marines))),
            (most, _) if marines > most => Err(Fault::TooMany { most }),
            (_, most) if parties > most => Err(Fault::TooMany { most }),
            _ => Ok(()),
        }
    }

    pub(super) fn train(&self, ship: &Ship, name: &str, at: &Bearing) -> Result<(), Fault> {
        let mut turrets = able(
            ship,
            Equipment::Turret,
            Ability::Turret,
            &self.book.catalogue,
        )?;
        turrets.retain(|turret| ship.systems_named(name).contains(turret));
        turrets
            .first()
            .ok_or(Fault::KnockedOut(Equipment::Turret))?;
        match *at {
            Bearing::Unit(id) => self.on_table(id, |unit| Some(unit)).map(drop),
            Bearing::Arc(arc)
                if turrets
                    .iter()
                    .any(|&turret| crate::rules::mount::can_train(&ship.systems[turret], arc)) =>
            {
                Ok(())
            }
            Bearing::Arc(arc) => Err(Fault::OutOfArc(arc)),
        }
    }

    pub(super) fn action(&self, ship: &Ship, action: &Action) -> Result<(), Fault> {
        let (options, catalogue) = (&self.book.options, &self.book.catalogue);
        let needs = |equipment, ability| able(ship, equipment, ability, catalogue).map(drop);
        let needs_rule = |is_in_use: bool| is_in_use.then_some(()).ok_or(Fault::NotInTheseRules);
        let needs_kind =
            |equipment, kind| working(ship, equipment, |system| system.kind == kind).map(drop);
        match action {
            Action::Tune { weapon, mode } => self.tune(ship, weapon, mode),
            Action::Charge => needs(Equipment::WaveGun, Ability::Wave),
            Action::Shroud => needs(Equipment::Shroud, Ability::Shroud),
            Action::Reflex => needs(Equipment::ReflexField, Ability::Reflex),
            Action::Cloak(_) if ship.state.special.cloak_until.is_some() => Err(Fault::CloakIsUp),
            Action::Cloak(0) => Err(Fault::NoSuchSetting),
            Action::Cloak(_) => working(ship, Equipment::Cloak, |system| {
                catalogue.is_able(system, Ability::CloakDevice)
                    || catalogue.is_able(system, Ability::CloakField)
            })
            .map(drop),
            Action::Stealth(_) => needs(Equipment::Stealth, Ability::StealthField),
            Action::ActiveSensors(_) => needs(Equipment::Stealth, Ability::StealthHull)
                .or_else(|_| needs(Equipment::Stealth, Ability::StealthField)),
            Action::AreaEcm(_) => needs_rule(options.edition.ecm == Ecm::ShortensRanges).and(
                needs_kind(Equipment::AreaEcm, SystemKind::Ecm { area: true }),
            ),
            Action::Detonate => needs(Equipment::SuicideCharge, Ability::SuicideCharge),
            Action::DumpCore => {
                needs_rule(
                    options.core_systems && catalogue.attack(Attacker::PowerCore).is_some(),
                )?;
                let core = SystemKind::Core(Core::Power);
                (ship.has(core) && ship.count(core) == 0 && !ship.state.hulk)
                    .then_some(())
                    .ok_or(Fault::NotBroken)
            }
            Action::BoardersFight(_) | Action::Repel(_) => {
                needs_rule(options.edition.has_boarding_parties())
            }
            Action::Scramble => {
                needs_rule(options.scramble).and(needs_kind(Equipment::Bay, SystemKind::Bay))
            }
            Action::CombatLanding => {
                needs_rule(options.combat_landings).and(needs_kind(Equipment::Bay, SystemKind::Bay))
            }
            Action::Arm(_)
            | Action::Load(_)
            | Action::Evade(_)
            | Action::HoldPayload
            | Action::PressOn(_) => Err(Fault::WrongKindOfUnit),
        }
    }

    fn tune(&self, ship: &Ship, name: &str, mode: &str) -> Result<(), Fault> {
        let catalogue = &self.book.catalogue;
        let entry = ship
            .systems_named(name)
            .first()
            .and_then(|&at| catalogue.entry(&ship.systems[at]))
            .ok_or(Fault::NotAWeapon)?;
        if catalogue
            .modes(entry)
            .all(|other| other.mode.as_deref() != Some(mode))
        {
            Err(Fault::NoSuchSetting)
        } else if self.battle.turn > 0 && !entry.has(Ability::Retunes) {
            Err(Fault::TooLateToTune)
        } else {
            Ok(())
        }
    }

    pub(super) fn squadron_order(
        &self,
        unit: &Unit,
        group: &Squadron,
        order: &Order,
    ) -> Result<(), Fault> {
        use FighterKind::{Assault, Attack, Interceptor, MultiRole, Standard};
        let (edition, catalogue) = (self.book.edition(), &self.book.catalogue);
        let has_needle = group.has(FighterMod::Ace) || group.is_gunboats();
        let has_payload = group.is_gunboats()
            || catalogue
                .attack(Attacker::Fighters(group.kind))
                .is_some_and(|entry| entry.weapon.once);
        match *order {
            Order::Aim(_) if has_needle => Ok(()),
            Order::Jump if group.is_gunboats() => group
                .has(FighterMod::Ftl)
                .then_some(())
                .ok_or(Fault::NotFitted(Equipment::JumpEngines)),
            Order::Action(
                Action::Evade(_) | Action::HoldPayload | Action::Arm(_) | Action::Load(_),
            ) if !edition.fighters.has_mods => Err(Fault::NotInTheseRules),
            Order::Action(Action::Evade(_)) => Ok(()),
            Order::Action(Action::PressOn(_)) => edition
                .fighters
                .can_press_on
                .then_some(())
                .ok_or(Fault::NotInTheseRules),
            Order::Action(Action::HoldPayload) if has_payload => Ok(()),
            Order::Action(Action::Arm(_) | Action::Load(_)) if unit.status != Status::Aboard => {
                Err(Fault::NotAboard)
            }
            Order::Action(Action::Arm(Standard | Interceptor | Attack))
                if group.kind == MultiRole =>
            {
                Ok(())
            }
            Order::Action(Action::Load(marines)) if group.kind == Assault => (marines
                <= group.fighters)
                .then_some(())
                .ok_or(Fault::TooMany {
                    most: group.fighters,
                }),
            Order::Action(Action::Arm(_) | Action::Load(_) | Action::HoldPayload) => {
                Err(Fault::NoSuchSetting)
            }
            _ => Err(Fault::WrongKindOfUnit),
        }
    }
}
