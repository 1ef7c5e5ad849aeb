//! Whether an order can be obeyed.
//!
//! The receipt runs these checks on what a side knows, and the turn runs them again on the truth.

mod conflicts;
mod special;

use super::equipment::{fire_controls, loaded_layer, missiles, working};
use super::movement::Drive;
use super::salvo::FiredSalvo;
use super::{Obstacles, capacitor, crew, hangars, movement, salvo};
use crate::model::{
    AimPoint, Battle, Body, Edict, Equipment, Fault, Mission, Order, OrderKind, Point, Ship, Side,
    Status, System, SystemIndex, SystemKind, Target, Unit, UnitId,
};
use crate::rulebook::{Ability, Ecm, Fog, Rulebook};

/// The table that orders are checked against.
pub struct OrderValidator<'a> {
    battle: &'a Battle,
    book: &'a Rulebook,
    obstacles: Obstacles,
}

impl<'a> OrderValidator<'a> {
    pub fn new(battle: &'a Battle, book: &'a Rulebook) -> Self {
        Self {
            battle,
            book,
            obstacles: Obstacles::of(battle),
        }
    }

    /// Checks one order by itself.
    pub fn order(&self, unit: &Unit, order: &Order) -> Result<(), Fault> {
        let kind = order.kind();
        match order {
            Order::Deploy(placement) => {
                return super::setup::start(self.battle, unit, placement, &self.obstacles)
                    .map(drop);
            }
            Order::Clear => {}
            _ if self.battle.setting_up.is_some() => return Err(Fault::NotBegun),
            _ => {}
        }
        let can_wait = kind.stands() || kind == OrderKind::Clear;
        if unit.status.is_gone() || !(unit.is_on_table() || can_wait) {
            return Err(Fault::OutOfPlay(unit.status));
        }
        if self.battle.half_played.is_some() && !kind.traits().in_fire_half {
            return Err(Fault::MoveIsOver);
        }
        match (&unit.body, order) {
            (_, Order::Clear) => Ok(()),
            (Body::Squadron(_), Order::Mission(mission)) => self.mission(unit, mission),
            (Body::Squadron(_), Order::Spare(_)) => Ok(()),
            (Body::Squadron(_), Order::Truce(side)) => self.enemy_side(unit, side),
            (Body::Squadron(group), _) => self.squadron_order(unit, group, order),
            (Body::Ship(ship), _) => self.ship_order(unit, ship, order),
            (Body::Terrain(_), Order::Plot(plot)) => {
                movement::check(&unit.motion, Drive::default(), plot, &self.book.options)
            }
            _ => Err(Fault::WrongKindOfUnit),
        }
    }

    fn ship_order(&self, unit: &Unit, ship: &Ship, order: &Order) -> Result<(), Fault> {
        let options = &self.book.options;
        let needs_control = !order.kind().traits().without_control;
        let is_steady = matches!(order, Order::Plot(plot) if plot.is_steady() && !plot.rolls());
        if needs_control && !is_steady {
            if ship.adrift(self.battle.turn + 1) {
                return Err(Fault::Adrift);
            }
            if movement::is_jumping_out(ship, self.battle.turn + 1) {
                return Err(Fault::Jumping);
            }
        }
        if ship.state.special.cloaked && needs_open_ship(order) {
            return Err(Fault::Covered);
        }
        let drive = Drive::of(unit, self.battle.turn + 1, self.book);
        let fitted = |equipment, kind: fn(&SystemKind) -> bool| {
            working(ship, equipment, |system| kind(&system.kind))
        };
        match order {
            Order::Plot(plot) => movement::check(&unit.motion, drive, plot, options),
            Order::Steer(steering)
                if matches!(steering.target(), Target::Fighters | Target::Gunboats) =>
            {
                Err(Fault::NoTarget)
            }
            Order::Truce(side) => self.enemy_side(unit, side),
            Order::Steer(steering) => self.target(unit, &steering.target(), |unit| Some(unit)),
            Order::Fire(fire) => {
                self.armed(ship, fire.weapon.as_deref())?;
                fire.targets
                    .iter()
                    .try_for_each(|target| self.gun_target(unit, target))
            }
            Order::Hold(_)
            | Order::FireAtWill
            | Order::Spare(_)
            | Order::Aim(_)
            | Order::Surrender
            | Order::Clear => Ok(()),
            Order::Repair(systems) => systems.iter().try_for_each(|name| self.repair(ship, name)),
            Order::Defend(friend) if *friend == unit.id => Ok(()),
            Order::Defend(friend) => {
                working(ship, Equipment::AreaDefence, |system| {
                    matches!(
                        system.kind,
                        SystemKind::AreaDefence | SystemKind::AreaControl
                    ) || self.book.catalogue.is_able(system, Ability::Scattergun)
                })?;
                self.on_table(*friend, Unit::ship).map(drop)
            }
            Order::Launch(group) => self.launch(ship, *group),
            Order::Recover(group) => {
                fitted(Equipment::Bay, |kind| *kind == SystemKind::Bay)?;
                match self.battle.unit(*group) {
                    Some(group) if group.status == Status::Aboard => Err(Fault::StillAboard),
                    _ => self.on_table(*group, Unit::squadron).map(drop),
                }
            }
            Order::Salvo(mark) => self.salvo(unit, &mut ship.clone(), mark, &[]).map(drop),
            Order::Missile(target) => {
                missiles(ship)?;
                self.on_table(*target, Unit::ship).map(drop)
            }
            Order::Mine => {
                fitted(Equipment::MineLayer, |kind| {
                    matches!(kind, SystemKind::MineLayer { .. })
                })?;
                loaded_layer(ship)
                    .map(drop)
                    .ok_or(Fault::NoneLeft(Equipment::Mines))
            }
            Order::Sweep => fitted(Equipment::MineSweeper, |kind| {
                *kind == SystemKind::MineSweeper
            })
            .map(drop),
            Order::Scan(_) if options.fog == Fog::Open => Err(Fault::NotInTheseRules),
            Order::Ecm(_)
                if options.fog == Fog::Open && options.edition.ecm == Ecm::SpoilsScans =>
            {
                Err(Fault::NotInTheseRules)
            }
            Order::Scan(target) => {
                fire_controls(ship, &self.book.catalogue)?;
                self.on_table(*target, |unit| Some(unit)).map(drop)
            }
            Order::Ecm(false) => Ok(()),
            Order::Ecm(true) => fitted(Equipment::Ecm, |kind| {
                matches!(kind, SystemKind::Ecm { .. })
            })
            .map(drop),
            Order::Jump if drive.must_coast => Err(Fault::MustCoast),
            Order::Jump => jump(ship),
            Order::Ram(target) => {
                ship.hull
                    .as_ref()
                    .ok_or(Fault::NotFitted(Equipment::Hull))?;
                self.on_table(*target, Unit::ship).map(drop)
            }
            Order::Aimed(order) => self.aimed(unit, ship, order).map(drop),
            Order::Board(boarding) => self.board(unit, ship, boarding),
            Order::Train { turret, at } => self.train(ship, turret, at),
            Order::Action(action) => self.action(ship, action),
            Order::Mission(_) | Order::Deploy(_) => Err(Fault::WrongKindOfUnit),
        }
    }

    /// Takes a salvo from `stores`.
    pub(super) fn salvo(
        &self,
        unit: &Unit,
        stores: &mut Ship,
        mark: &AimPoint,
        used: &[SystemIndex],
    ) -> Result<FiredSalvo, Fault> {
        salvo::fire(
            unit,
            stores,
            self.place(*mark)?,
            used,
            &self.obstacles,
            self.book,
        )
    }

    fn place(&self, mark: AimPoint) -> Result<Point, Fault> {
        match mark {
            AimPoint::Place(place) => Ok(place),
            AimPoint::Unit(target) => Ok(self.on_table(target, Unit::ship)?.motion.drift()),
        }
    }

    fn gun_target(&self, unit: &Unit, target: &Target) -> Result<(), Fault> {
        let reaches_squadrons = self.book.edition().guns_reach_squadrons;
        match target {
            Target::Fighters | Target::Gunboats if !reaches_squadrons => {
                Err(Fault::NotInTheseRules)
            }
            Target::Unit(id) if reaches_squadrons && self.on_table(*id, Unit::squadron).is_ok() => {
                Ok(())
            }
            _ => self.target(unit, target, Unit::ship),
        }
    }

    fn mission(&self, unit: &Unit, mission: &Mission) -> Result<(), Fault> {
        let catalogue = &self.book.catalogue;
        match mission {
            Mission::Attack(_)
                if !unit
                    .squadron()
                    .is_some_and(|group| self.book.edition().can_attack_ships(group)) =>
            {
                Err(Fault::CannotAttackShips)
            }
            Mission::Attack(Target::Fighters | Target::Gunboats) => Err(Fault::NoTarget),
            Mission::Attack(target) => self.target(unit, target, Unit::ship),
            Mission::Intercept(Target::Size(_)) => Err(Fault::NoTarget),
            Mission::Intercept(target) => self.target(unit, target, Unit::squadron),
            Mission::Screen(friend) => self.on_table(*friend, Unit::ship).map(drop),
            Mission::MoveTo(_) => Ok(()),
            Mission::Return | Mission::LandOn(_) if unit.status == Status::Aboard => {
                Err(Fault::StillAboard)
            }
            Mission::LandOn(id) => {
                let other = self.on_table(*id, Unit::ship)?;
                let has_bay = other
                    .ship()
                    .zip(unit.squadron())
                    .is_some_and(|(ship, group)| hangars::can_take(ship, group, catalogue));
                (other.side == unit.side && has_bay)
                    .then_some(())
                    .ok_or(Fault::CannotLandOn(*id))
            }
            Mission::Return
                if hangars::home(
                    unit,
                    self.battle,
                    &self.battle.squadrons_by_carrier(),
                    catalogue,
                )
                .is_some() =>
            {
                Ok(())
            }
            Mission::Return => unit.parent.map_or(Err(Fault::NoRoomAboard), |carrier| {
                self.on_table(carrier, Unit::ship).map(drop)
            }),
        }
    }

    fn launch(&self, ship: &Ship, group: UnitId) -> Result<(), Fault> {
        let unit = self.battle.unit(group).ok_or(Fault::TargetGone(group))?;
        let squadron = unit.squadron().ok_or(Fault::WrongKindOfTarget(group))?;
        let bay = squadron.bay.and_then(|bay| ship.system(bay));
        if unit.is_active() {
            Err(Fault::NotAboard)
        } else if bay.is_some_and(|bay| !bay.works()) {
            Err(Fault::KnockedOut(Equipment::Bay))
        } else if unit.status != Status::Aboard {
            Err(Fault::TargetGone(group))
        } else if squadron.ready_on > self.battle.turn + 1 {
            Err(Fault::Rearming(
                Some(squadron.ready_on).filter(|&turn| turn != u32::MAX),
            ))
        } else {
            Ok(())
        }
    }

    /// A general fire order needs a weapon, and a weapon's own line needs that one to be of use.
    fn armed(&self, ship: &Ship, name: Option<&str>) -> Result<(), Fault> {
        let mut weapons: Vec<SystemIndex> = super::armament(ship, &self.book.catalogue)
            .filter(|(_, entry)| !entry.is_aimed() && !entry.has(Ability::Transporter))
            .map(|(index, _)| index)
            .collect();
        let Some(name) = name else {
            return weapons
                .first()
                .map(drop)
                .ok_or(Fault::NotFitted(Equipment::Weapons));
        };
        let named = ship.systems_named(name);
        weapons.retain(|index| named.contains(index));
        let systems = || weapons.iter().map(|&index| &ship.systems[index]);
        if weapons.is_empty() {
            Err(Fault::NotAWeapon)
        } else if systems().any(System::ready) {
            Ok(())
        } else if systems().any(System::works) {
            Err(Fault::NoneLeft(Equipment::Weapons))
        } else {
            Err(Fault::KnockedOut(Equipment::Weapons))
        }
    }

    fn repair(&self, ship: &Ship, name: &str) -> Result<(), Fault> {
        let named = ship.systems_named(name);
        if crew::parties(ship, self.book.edition()) == 0 {
            Err(Fault::NoneLeft(Equipment::DamageControl))
        } else if named.iter().any(|&system| crew::can_mend(ship, system)) {
            Ok(())
        } else if named.iter().any(|&system| ship.systems[system].is_broken()) {
            Err(Fault::PastRepair)
        } else {
            Err(Fault::NotBroken)
        }
    }

    fn enemy_side(&self, unit: &Unit, side: &Side) -> Result<(), Fault> {
        match &unit.side {
            Some(own) if self.battle.alliances.unite(own, side) => Err(Fault::NotAnEnemy),
            _ => Ok(()),
        }
    }

    fn target<T>(
        &self,
        unit: &Unit,
        target: &Target,
        kind: fn(&Unit) -> Option<&T>,
    ) -> Result<(), Fault> {
        match target {
            Target::Side(side) => self.enemy_side(unit, side),
            Target::Unit(id) => self.on_table(*id, kind).map(drop),
            _ => Ok(()),
        }
    }

    fn on_table<T>(&self, id: UnitId, kind: fn(&Unit) -> Option<&T>) -> Result<&'a Unit, Fault> {
        let unit = self
            .battle
            .unit(id)
            .filter(|unit| unit.is_active())
            .ok_or(Fault::TargetGone(id))?;
        kind(unit).map(|_| unit).ok_or(Fault::WrongKindOfTarget(id))
    }
}

/// Checks that an edict makes sense for its unit.
pub fn edict(unit: &Unit, edict: &Edict) -> Result<(), Fault> {
    let hull = || unit.ship()?.hull.as_ref();
    match edict {
        Edict::Set(setting) => super::apply_setting(&mut unit.clone(), setting, Default::default()),
        Edict::Damage(_) if hull().is_none() => Err(Fault::NotFitted(Equipment::Hull)),
        Edict::Damage(_) if unit.status.is_gone() => Err(Fault::OutOfPlay(unit.status)),
        Edict::Destroy(_) | Edict::Restore(_) | Edict::Fit(_) if unit.ship().is_none() => {
            Err(Fault::WrongKindOfUnit)
        }
        _ => Ok(()),
    }
}

fn jump(ship: &Ship) -> Result<(), Fault> {
    working(ship, Equipment::JumpEngines, |system| {
        system.kind == SystemKind::Jump
    })?;
    let needs = capacitor::FULL_CHARGE;
    match capacitor::of_jump_engines(ship).map(|store| capacitor::charge(ship, store)) {
        Some(has) if has < needs => Err(Fault::LowCharge { needs, has }),
        _ => Ok(()),
    }
}

/// Whether a standing order can go on naming a unit.
pub(super) fn can_be_named(unit: &Unit) -> bool {
    !unit.status.is_gone() && unit.status != Status::Cloaked
}

/// Whether a cloak, a shroud or a reflex field rules an order out.
fn needs_open_ship(order: &Order) -> bool {
    use OrderKind::{
        Aimed, CombatLanding, Jump, Launch, Mine, Missile, Ram, Recover, Salvo, Scan, Sweep,
    };
    matches!(
        order.kind(),
        Aimed
            | CombatLanding
            | Jump
            | Launch
            | Mine
            | Missile
            | Ram
            | Recover
            | Salvo
            | Scan
            | Sweep
    )
}

/// Strikes lost ships off a fire order. With none left it falls back on `nearest`.
pub fn drop_lost_targets<'a>(order: &mut Order, find: impl Fn(UnitId) -> Option<&'a Unit>) {
    let Order::Fire(fire) = order else { return };
    fire.targets.retain(|target| match *target {
        Target::Unit(id) => find(id).is_some_and(can_be_named),
        _ => true,
    });
    if fire.targets.is_empty() {
        fire.targets.push(Target::Nearest);
    }
}
