//! The start and end of a turn: capacitors, repairs, and things that run out.

use super::Turn;
use crate::model::{
    Action, Body, Condition, Core, EventKind, Layer, Note, Order, Ship, SpecialState, Status,
    SystemIndex, SystemKind, Test, Unit, UnitIndex,
};
use crate::rulebook::RepairRoll;
use crate::rulebook::Rulebook;
use crate::rules::mount::Mount;
use crate::rules::{capacitor, crew, deploy};

impl Turn<'_> {
    /// Takes away what belonged to the last turn alone.
    pub(super) fn clear_last_turn(&mut self) {
        let is_ordnance =
            |unit: &Unit| unit.is_ordnance() || matches!(unit.body, Body::Mine { .. });
        self.battle
            .units
            .retain(|unit| unit.is_active() || !is_ordnance(unit));
        for unit in &mut self.battle.units {
            unit.trail.clear();
            unit.plot = None;
            // A group back in its bay is out of sight, and is a new contact when it launches again.
            if unit.status == Status::Aboard && std::mem::take(&mut unit.number) != 0 {
                self.battle
                    .intel
                    .values_mut()
                    .for_each(|intel| _ = intel.remove(&unit.id));
            }
            match &mut unit.body {
                Body::Ship(ship) => clear_ship(ship, self.book),
                Body::Squadron(group) => group.note.clear(),
                _ => {}
            }
        }
    }

    /// Each capacitor gains a die, unless a jump point is being held open.
    pub(super) fn recharge(&mut self) {
        for index in self.ships() {
            let Some(ship) = self.ship(index) else {
                continue;
            };
            let stores: Vec<SystemIndex> = ship
                .indexes()
                .filter(|&store| takes_charge(ship, store))
                .collect();
            for system in stores {
                let mut stream = self.system_stream(index, "charge", system);
                let gain = self
                    .house_recharge(index, system, &mut stream)
                    .unwrap_or_else(|| stream.sum(1));
                let Some(ship) = self.ship_mut(index) else {
                    continue;
                };
                let charge = capacitor::add(ship, system, gain);
                let dice = stream.rolled;
                self.log(
                    index,
                    EventKind::Charged {
                        system,
                        dice,
                        charge,
                    },
                );
            }
        }
    }

    /// What a capacitor gains by the `recharge` of the weapon that it belongs to.
    fn house_recharge(
        &self,
        index: UnitIndex,
        store: SystemIndex,
        stream: &mut crate::rules::dice::DiceStream,
    ) -> Option<i64> {
        let SystemKind::Capacitor { feeds, .. } = self.ship(index)?.systems[store].kind else {
            return None;
        };
        let mount: Mount = self.mount(index, feeds?)?;
        mount
            .scope(mount.unit)
            .keyword(&mount.row.weapon.recharge, stream)
            .ok()?
    }

    pub(super) fn repair_systems(&mut self) {
        for index in self.ships() {
            let Some(ship) = self.ship(index).filter(|ship| !ship.state.hulk) else {
                continue;
            };
            let ordered = self.given(index).iter().flat_map(|order| match order {
                Order::Repair(systems) => systems.as_slice(),
                _ => &[],
            });
            let ordered: Vec<String> = ordered.cloned().collect();
            let busy = self
                .repelling
                .get(&self.unit(index).id)
                .copied()
                .unwrap_or(0);
            for (system, parties) in crew::assign(ship, &ordered, busy, self.book) {
                self.repair(index, system, parties);
            }
        }
    }

    fn repair(&mut self, index: UnitIndex, system: SystemIndex, parties: u32) {
        let (dice, needs) = match self.edition().repair {
            RepairRoll::DieForEachParty => (parties, 6),
            RepairRoll::OneDie => (1, 7 - parties as u8),
            RepairRoll::OneLowDie => (1, parties as u8),
        };
        let mut stream = self.system_stream(index, "repair", system);
        stream.sum(dice);
        let rolls_low = self.edition().repair == RepairRoll::OneLowDie;
        let mended = stream.rolled.iter().any(|&die| {
            if rolls_low {
                die <= needs
            } else {
                die >= needs
            }
        });
        let dice = stream.rolled;
        self.log(
            index,
            EventKind::Repair {
                system,
                needs,
                dice,
                mended,
            },
        );
        let Some(ship) = self.ship(index).filter(|_| mended) else {
            return;
        };
        let broken = &ship.systems[system];
        let by_stages =
            !broken.works() && super::damage::has_two_boxes(ship, broken, &self.book.catalogue);
        self.restore_system(
            index,
            system,
            if by_stages {
                Condition::Halved
            } else {
                Condition::Working
            },
        );
    }

    /// Power cores blow, air and fuel give out, and missiles burn out.
    pub(super) fn end_of_turn_losses(&mut self) {
        for index in self.on_table(|_| true) {
            match &self.unit(index).body {
                _ if self.unit(index).status.is_gone() => {}
                Body::Ship(_) => {
                    self.fail_core_systems(index);
                    self.roll_for_damaged_charges(index);
                }
                Body::Ordnance(ordnance) if ordnance.moves_left > 0 => {}
                Body::Squadron(_) => self.run_out_of_fuel(index),
                Body::Missile(missile) if missile.moves_left > 0 => {}
                Body::Missile(_) | Body::Salvo | Body::Ordnance(_) => {
                    self.remove(index, Status::Spent)
                }
                Body::Mine { .. } | Body::Terrain(_) => {}
            }
        }
        self.apply_hits();
    }

    /// Each damaged box of regenerating armour comes back on 5 or 6, and dies on 1.
    pub(super) fn regrow_armour(&mut self) {
        for index in self.ships() {
            let is_damaged = |layer: &Layer| layer.regenerating.left < layer.regenerating.max;
            if !self
                .ship(index)
                .is_some_and(|ship| ship.armour.layers.iter().any(is_damaged))
            {
                continue;
            }
            let (mut stream, mut mended, mut dead) = (self.stream(index, "regrowth"), 0, 0);
            for layer in self
                .ship_mut(index)
                .into_iter()
                .flat_map(|ship| &mut ship.armour.layers)
            {
                let boxes = &mut layer.regenerating;
                for _ in boxes.left..boxes.max {
                    match stream.d6() {
                        1 => (boxes.max, dead) = (boxes.max - 1, dead + 1),
                        5.. => (boxes.left, mended) = (boxes.left + 1, mended + 1),
                        _ => {}
                    }
                }
            }
            self.log_roll(index, Test::Regrowth { mended, dead }, stream, mended > 0);
        }
    }

    fn fail_core_systems(&mut self, index: UnitIndex) {
        let (number, in_use) = (self.number, self.book.options.core_systems);
        let dumps = self.is_told(index, Action::DumpCore);
        let Some(ship) = self
            .ship_mut(index)
            .filter(|ship| in_use && !ship.state.hulk)
        else {
            return;
        };
        let core = SystemKind::Core(Core::Power);
        let unstable = ship.has(core) && ship.count(core) == 0;
        if unstable && dumps {
            ship.state.hulk = true;
            self.note(index, Note::DumpedCore);
            return self.log(index, EventKind::Adrift { until: None });
        }
        if ship.state.air_until.is_some_and(|last| number >= last) {
            ship.state.hulk = true;
            self.log(index, EventKind::Adrift { until: None });
        }
        if unstable {
            let mut stream = self.stream(index, "core");
            let holds = stream.d6() < 5;
            self.log_roll(index, Test::PowerCore, stream, holds);
            if !holds {
                self.explode_core(index);
            }
        }
    }

    fn run_out_of_fuel(&mut self, index: UnitIndex) {
        let (number, edition) = (self.number, self.edition());
        let Some(group) = self
            .squadron_mut(index)
            .filter(|group| edition.endurance(group) == 0)
        else {
            return;
        };
        let since = *group.spent_since.get_or_insert(number);
        if edition
            .fighters
            .turns_of_reserve
            .is_some_and(|turns| number >= since + turns)
        {
            self.remove(index, Status::Spent);
        }
    }
}

fn clear_ship(ship: &mut Ship, book: &Rulebook) {
    ship.systems
        .iter_mut()
        .for_each(|system| system.note.clear());
    ship.state.modifiers = std::mem::take(&mut ship.state.next_modifiers);
    (ship.state.burned, ship.state.sweeping) = (false, false);
    ship.state.special = SpecialState {
        shrouded: false,
        reflex: false,
        nova_armed: false,
        fires_wave: false,
        scanned: false,
        ..ship.state.special
    };
    if book.options.core_systems {
        deploy::fit_core_systems(ship);
    }
}

fn takes_charge(ship: &Ship, store: SystemIndex) -> bool {
    let SystemKind::Capacitor {
        charge,
        capacity,
        feeds,
    } = ship.systems[store].kind
    else {
        return false;
    };
    let owner = feeds.and_then(|owner| ship.system(owner));
    let engines_down = owner.is_some_and(|owner| owner.kind == SystemKind::Jump && !owner.works());
    let idle = ship.state.hulk || ship.state.jumping_since.is_some();
    ship.systems[store].works() && charge < capacity && !engines_down && !idle
}
