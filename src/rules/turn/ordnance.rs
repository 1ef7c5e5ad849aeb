//! Markers that attack by the catalogue entry which launched them: heavy and antimatter missiles,
//! rockets, plasma bolts, and the payloads of squadrons.

use super::Turn;
use super::attack::AttackPlan;
use super::strike::Strike;
use crate::model::{
    Action, AimOption, AimPoint, AimedOrder, AttackKind, Body, Course, Mission, Motion, Order,
    Ordnance, OrdnanceKind, Point, Status, SystemIndex, Test, Unit, UnitIndex,
};
use crate::rulebook::{Ability, Attacker, CatalogueEntry};
use crate::rules::check::OrderValidator;
use crate::rules::nearby::Nearby;
use crate::rules::{STRIKE_RANGE, aimed};

/// How near to a ship a squadron must be to launch at it, and how far its marker goes.
const PAYLOAD_RANGE: f64 = 12.0;
const ROCKETS_IN_A_POD: u32 = 2;
/// The kills that stop an antimatter missile.
const ANTIMATTER_STRENGTH: u32 = 3;

/// Moves a marker straight to a place, and faces it the way that it went.
pub(super) fn put_at(marker: &mut Unit, place: Point) {
    marker.trail = vec![marker.position(), place];
    marker.motion = Motion::along(
        place,
        Course::nearest(marker.position().direction(place)),
        0.0,
    );
}

impl<'a> Turn<'a> {
    pub(super) fn marker_entry(&self, index: UnitIndex) -> Option<&'a CatalogueEntry> {
        let (category, number) = &self.unit(index).ordnance()?.entry;
        self.book.catalogue.get(category, *number)
    }

    pub(super) fn launch_marker(
        &mut self,
        parent: UnitIndex,
        ordnance: Ordnance,
        place: Point,
    ) -> &mut Unit {
        let marker = self.launch(parent, ordnance.kind.word(), Body::Ordnance(ordnance));
        put_at(marker, place);
        marker
    }

    /// Spends a one-shot weapon, or starts the rest of one that needs it.
    pub(super) fn use_up(&mut self, index: UnitIndex, system: SystemIndex, row: &CatalogueEntry) {
        let number = self.number;
        let Some(system) = self.ship_mut(index).map(|ship| &mut ship.systems[system]) else {
            return;
        };
        system.spent = row.weapon.once;
        if row.has(Ability::Rests) {
            system.details.ready_on = number + 2;
        }
    }

    pub(super) fn launch_aimed(&mut self, index: UnitIndex, order: &AimedOrder) {
        let Some(ship) = self.ship(index) else { return };
        let place =
            OrderValidator::new(&self.battle, self.book).aimed(self.unit(index), ship, order);
        let (Ok(Some(place)), Ok((system, row))) =
            (place, aimed::ready(ship, order, self.number, self.book))
        else {
            return;
        };
        self.use_up(index, system, row);
        let target = order
            .at
            .and_then(AimPoint::unit)
            .and_then(|id| self.find(id));
        self.launch_at(index, row, place, target, |ordnance| {
            ordnance.bursts = order.option == Some(AimOption::Burst)
        });
    }

    /// Rockets are rolled for now, and those that hit wait at the launcher until ships have moved.
    fn launch_at(
        &mut self,
        index: UnitIndex,
        row: &CatalogueEntry,
        mut place: Point,
        target: Option<UnitIndex>,
        amend: impl FnOnce(&mut Ordnance),
    ) {
        let Some(kind) = row.weapon.launches else {
            return;
        };
        let mut ordnance = Ordnance::new(kind, (row.category.clone(), row.index));
        (ordnance.target, ordnance.moves_left) = (
            target.map(|at| self.unit(at).id),
            row.has(Ability::TwoStage).into(),
        );
        amend(&mut ordnance);
        if let (OrdnanceKind::Rockets, Some(target)) = (kind, target) {
            let bands = [6.0, 12.0]
                .into_iter()
                .filter(|&band| !self.is_within(band, index, target))
                .count() as u8;
            let needs = 2 + bands + u8::from(self.squadron(target).is_some());
            let mut stream = self.stream(index, "rockets");
            ordnance.lost = (0..ROCKETS_IN_A_POD)
                .filter(|_| stream.d6() < needs)
                .count() as u32;
            self.log_roll(
                index,
                Test::Rockets(self.unit(target).id),
                stream,
                ordnance.lost < ROCKETS_IN_A_POD,
            );
            if ordnance.lost == ROCKETS_IN_A_POD {
                return;
            }
            place = self.unit(index).position();
        }
        self.launch_marker(index, ordnance, place);
    }

    /// Missile fighters and gunboats launch as soon as the ship that they attack is near enough.
    pub(super) fn launch_payloads(&mut self) {
        if !self.edition().fighters.has_mods {
            return;
        }
        let (positions, catalogue) = (self.positions(), &self.book.catalogue);
        for index in self.squadrons() {
            let is_attacking = matches!(self.mission(index), Mission::Attack(_))
                && !self.is_told(index, Action::HoldPayload);
            let Some(group) = self
                .squadron(index)
                .filter(|group| is_attacking && group.dogfight.is_none() && !group.torpedoes_gone)
                .cloned()
            else {
                continue;
            };
            let Some(target) = self
                .mission_target(index, &positions)
                .filter(|&ship| self.is_within(PAYLOAD_RANGE, index, ship))
            else {
                continue;
            };
            let (from, drift) = (
                self.unit(index).position(),
                self.unit(target).motion.drift(),
            );
            let boats = group
                .build
                .boats
                .iter()
                .enumerate()
                .filter(|(_, boat)| !boat.spent)
                .map(|(at, boat)| (Some(at), Attacker::Gunboat(boat.kind)));
            let loads: Vec<(Option<usize>, Attacker)> = boats
                .chain([(None, Attacker::Fighters(group.kind))])
                .collect();
            let mut has_launched = false;
            for (boat, by) in loads {
                let Some((row, kind)) = catalogue
                    .attack(by)
                    .and_then(|row| Some((row, row.weapon.launches?)))
                else {
                    continue;
                };
                let is_bolt = kind == OrdnanceKind::Bolt;
                let place = if is_bolt {
                    from
                } else {
                    from.toward(drift, PAYLOAD_RANGE)
                };
                if kind != OrdnanceKind::Rockets && !place.within(STRIKE_RANGE, drift) {
                    continue;
                }
                let lost = if boat.is_none() {
                    group.kind.full_strength().saturating_sub(group.fighters)
                } else {
                    0
                };
                for _ in 0..crate::rules::shots(row) {
                    self.launch_at(index, row, place, Some(target), |ordnance| {
                        ordnance.lost = lost
                    });
                }
                self.spend_payload(index, boat);
                if !std::mem::replace(&mut has_launched, true) {
                    self.spend_endurance(index);
                }
                // It must get clear of its own bolts.
                if is_bolt {
                    self.battle.units[index].standing = vec![Order::Mission(Mission::Return)];
                }
            }
        }
    }

    /// Whether a squadron has ordnance of its own out, which it can only have launched this turn.
    pub(super) fn has_launched_payload(&self, index: UnitIndex) -> bool {
        let id = self.unit(index).id;
        self.edition().fighters.has_mods
            && self.battle.units.iter().any(|unit| unit.parent == Some(id))
    }

    /// Each two-stage marker that found no target makes for where its own would drift to.
    pub(super) fn fly_second_stages(&mut self) {
        let ships = Nearby::ships(&self.battle);
        for index in self.on_table(|body| matches!(body, Body::Ordnance(it) if it.moves_left > 0 && it.kind != OrdnanceKind::Nova)) {
let Motion { position, facing, .. } = self.unit(index).motion;
let own = self.unit(index).ordnance().and_then(|it| self.find_target(index, it.target?));
let target = own.or_else(|| ships.nearest(position, |other| self.is_target(index, other)));
let goal = target.map_or(position.step(facing.degrees(), aimed::STAGE[1]), |at| self.unit(at).motion.drift());
let swing = self.unit(index).motion.bearing(goal).clamp(-30.0, 30.0);
let marker = &mut self.battle.units[index];
put_at(marker, position.step(facing.degrees() + swing, position.distance(goal).clamp(aimed::STAGE[0], aimed::STAGE[1])));
if let Body::Ordnance(ordnance) = &mut marker.body { ordnance.moves_left -= 1; }
}
    }

    /// Whether so many kills leave nothing of a marker.
    pub(super) fn is_stopped(&self, index: UnitIndex, kills: u32) -> bool {
        let strength = match self.unit(index).ordnance().map(|it| it.kind) {
            Some(OrdnanceKind::Antimatter) => ANTIMATTER_STRENGTH,
            Some(OrdnanceKind::Rockets) => ROCKETS_IN_A_POD,
            // A gunboat's bolt is of class 1, whatever its row's index.
            Some(OrdnanceKind::Bolt) => self
                .marker_entry(index)
                .map_or(0, |row| if row.weapon.once { 1 } else { row.index as u32 }),
            Some(OrdnanceKind::Missile) => 1,
            _ if matches!(self.unit(index).body, Body::Missile(_)) => 1,
            _ => u32::MAX,
        };
        kills >= strength
    }

    pub(super) fn resolve_ordnance(&mut self, strike: &Strike) {
        let (index, shot_down) = (strike.attacker, strike.kills);
        let (Some(row), Some(ordnance)) = (
            self.marker_entry(index),
            self.unit(index).ordnance().cloned(),
        ) else {
            return;
        };
        match (ordnance.kind, strike.target) {
            (OrdnanceKind::Antimatter, Some(target)) => {
                let place = self.unit(target).position();
                let marker = &mut self.battle.units[index];
                marker.motion.position = place;
                marker.trail.push(place);
                self.blast_round(index, row, shot_down);
            }
            (kind, None) if kind == OrdnanceKind::Bolt || ordnance.bursts => {
                self.blast_round(index, row, shot_down)
            }
            (kind, Some(target)) => {
                let kind = if kind == OrdnanceKind::Salvo {
                    AttackKind::Salvo
                } else {
                    AttackKind::Missile
                };
                let plan = AttackPlan {
                    shot_down,
                    ..self.plan_attack(kind, index, target, row)
                };
                let stream = self.stream(index, "strike");
                self.attack(&plan, stream);
            }
            (_, None) => {
                if let Body::Ordnance(waiting) = &mut self.battle.units[index].body {
                    waiting.lost = shot_down;
                }
                return;
            }
        }
        self.remove(index, Status::Spent);
    }
}
