//! The table that every phase of a turn works on, and ways to look its units up.

use crate::model::{
    Action, Battle, Body, Cause, Event, Order, Orders, Ship, Squadron, Status, SystemIndex, Unit,
    UnitId, UnitIndex,
};
use crate::rulebook::{Ability, CatalogueEntry, Edition, Rulebook};
use crate::rules::cover::Cover;
use crate::rules::damage::Damage;
use crate::rules::dice::TurnDice;
use crate::rules::mount::Mount;
use crate::rules::shot_roll::Effect;
use crate::rules::turn::damage::hits::{Hits, PendingHit};
use std::collections::BTreeMap;

/// A gun's shot, with its mean damage.
pub struct ExpectedShot {
    pub system: SystemIndex,
    pub target: UnitIndex,
    pub mean: f64,
}

pub struct Turn<'a> {
    pub battle: Battle,
    pub book: &'a Rulebook,
    /// The turn being played, counted from 1.
    pub number: u32,
    /// This turn's orders, less those that have failed.
    pub orders: Orders,
    pub events: Vec<Event>,
    pub dice: TurnDice<'a>,
    pub cover: Cover,
    /// Each carrier's squadrons.
    pub squadrons_by_carrier: BTreeMap<UnitId, Vec<UnitId>>,
    pub hits: Hits,
    /// In a rehearsal, the shots of guns so far.
    pub expected: Option<Vec<ExpectedShot>>,
}

impl<'a> Turn<'a> {
    pub fn new(mut battle: Battle, book: &'a Rulebook, dice: TurnDice<'a>) -> Self {
        book.catalogue.link(&mut battle);
        Self {
            book,
            dice,
            number: battle.turn + u32::from(battle.setting_up.is_none()),
            orders: Orders::default(),
            events: Vec::new(),
            cover: Cover::of(&battle, book),
            expected: None,
            squadrons_by_carrier: battle.squadrons_by_carrier(),
            hits: Hits::default(),
            battle,
        }
    }
}

impl<'a> Turn<'a> {
    /// A squadron's carrier, while it is in play.
    pub fn carrier_of(&self, index: UnitIndex) -> Option<UnitIndex> {
        self.find(self.unit(index).parent?)
    }

    /// For damage that is no attack, such as a collision.
    pub fn queue_damage(&mut self, target: UnitIndex, by: Cause, damage: Damage) {
        self.hits.pending.push(PendingHit {
            target: self.unit(target).id,
            by,
            effect: Effect {
                damage,
                ..Effect::default()
            },
            aim: None,
            emp_hits: 0,
            scorers: 0,
            can_be_reflected: false,
        });
    }

    pub fn is_able(&self, index: UnitIndex, system: SystemIndex, ability: Ability) -> bool {
        self.unit(index)
            .ship()
            .is_some_and(|ship| self.book.catalogue.is_able(&ship.systems[system], ability))
    }

    pub fn gun_entry(&self, index: UnitIndex, system: SystemIndex) -> Option<&'a CatalogueEntry> {
        self.book
            .catalogue
            .gun(self.unit(index).ship()?.system(system)?)
    }

    pub fn mount(&self, index: UnitIndex, system: SystemIndex) -> Option<Mount<'_>> {
        Mount::of(self.unit(index), system, self.book)
    }

    /// The system that a ship's `aim` order names.
    pub fn standing_aim(&self, index: UnitIndex) -> Option<String> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Aim(system) => Some(system.clone()),
                _ => None,
            })
    }

    /// This turn's orders for a unit. Its standing orders are on the unit.
    pub fn given(&self, index: UnitIndex) -> &[Order] {
        self.orders.of(self.unit(index).id)
    }

    pub fn marker_entry(&self, index: UnitIndex) -> Option<&'a CatalogueEntry> {
        let (category, number) = &self.unit(index).ordnance()?.entry;
        self.book.catalogue.get(category, *number)
    }

    pub fn edition(&self) -> &'static Edition {
        self.book.edition()
    }

    pub fn unit(&self, index: UnitIndex) -> &Unit {
        &self.battle.units[index]
    }

    /// The ship at `index`, while it is on the table, cloaked or not.
    pub fn ship(&self, index: UnitIndex) -> Option<&Ship> {
        Some(self.unit(index))
            .filter(|unit| unit.is_on_table())?
            .ship()
    }

    pub fn ship_mut(&mut self, index: UnitIndex) -> Option<&mut Ship> {
        self.battle.units[index].ship_mut()
    }

    /// The squadron at `index`, while it is in flight.
    pub fn squadron(&self, index: UnitIndex) -> Option<&Squadron> {
        Some(self.unit(index))
            .filter(|unit| unit.is_active())?
            .squadron()
    }

    pub fn squadron_mut(&mut self, index: UnitIndex) -> Option<&mut Squadron> {
        self.battle.units[index].squadron_mut()
    }

    /// The index of a unit that is in play, and not under a cloaking field.
    pub fn find(&self, id: UnitId) -> Option<UnitIndex> {
        self.battle
            .index(id)
            .filter(|&index| self.unit(index).is_active())
    }

    /// The units on the table, cloaked or not.
    pub fn on_table(&self, wanted: fn(&Body) -> bool) -> Vec<UnitIndex> {
        let is_wanted =
            |&index: &UnitIndex| self.unit(index).is_on_table() && wanted(&self.unit(index).body);
        self.battle.indexes().filter(is_wanted).collect()
    }

    pub fn ships(&self) -> Vec<UnitIndex> {
        self.on_table(|body| matches!(body, Body::Ship(_)))
    }

    pub fn squadrons(&self) -> Vec<UnitIndex> {
        self.on_table(|body| matches!(body, Body::Squadron(_)))
    }

    /// The squadrons in a ship's bays.
    pub fn aboard(&self, carrier: UnitIndex) -> Vec<UnitIndex> {
        let groups = self
            .squadrons_by_carrier
            .get(&self.unit(carrier).id)
            .into_iter()
            .flatten();
        groups
            .filter_map(|&id| self.battle.index(id))
            .filter(|&index| self.unit(index).status == Status::Aboard)
            .collect()
    }

    pub fn in_bay(&self, carrier: UnitIndex, bay: SystemIndex) -> Vec<UnitIndex> {
        let mut groups = self.aboard(carrier);
        groups.retain(|&group| {
            self.unit(group)
                .squadron()
                .is_some_and(|group| group.bay == Some(bay))
        });
        groups
    }

    pub fn range(&self, from: UnitIndex, to: UnitIndex) -> f64 {
        self.unit(from)
            .position()
            .distance(self.unit(to).position())
    }

    pub fn is_within(&self, range: f64, from: UnitIndex, to: UnitIndex) -> bool {
        self.unit(from)
            .position()
            .within(range, self.unit(to).position())
    }

    /// Whether `other` is in play and an enemy of `index`.
    pub fn is_enemy(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.unit(other).is_active()
            && self
                .battle
                .alliances
                .are_enemies(self.unit(index), self.unit(other))
    }

    /// Whether `other` is an enemy that `index` keeps no truce with.
    pub fn is_target(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.unit(other).is_active() && self.battle.is_target(self.unit(index), self.unit(other))
    }

    pub fn is_friend(&self, index: UnitIndex, other: UnitIndex) -> bool {
        self.battle
            .alliances
            .are_friends(self.unit(index), self.unit(other))
    }

    /// The unit that an order names as a target, if it is in play and no truce covers it.
    pub fn find_target(&self, index: UnitIndex, id: UnitId) -> Option<UnitIndex> {
        self.find(id)
            .filter(|&other| !self.battle.keeps_truce(self.unit(index), self.unit(other)))
    }

    /// The first of a unit's standing actions that `pick` takes.
    pub fn standing<T>(&self, index: UnitIndex, pick: impl Fn(&Action) -> Option<T>) -> Option<T> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Action(action) => pick(action),
                _ => None,
            })
    }

    /// Whether a unit has this order, from this turn or an earlier one.
    pub fn is_told(&self, index: UnitIndex, action: Action) -> bool {
        let order = Order::Action(action);
        self.given(index).contains(&order) || self.unit(index).standing.contains(&order)
    }

    pub fn has(&self, index: UnitIndex, ability: Ability) -> bool {
        self.ship(index)
            .is_some_and(|ship| self.book.catalogue.has(ship, ability))
    }

    /// Gives a unit the next number, as it comes on the table.
    pub fn assign_number(&mut self, index: UnitIndex) {
        self.battle.numbered = self.battle.numbered.saturating_add(1);
        self.battle.units[index].number = self.battle.numbered;
    }
}
