//! The sequence of play. State, orders and dice go in; the new state and its events come out.
//!
//! Each step has a module of its own, which adds its methods to [`Turn`]. Units are taken in the
//! order of their ids throughout, so the order of the files that they came from means nothing.

mod attack;
mod blasts;
mod boarding;
mod carriers;
mod cloaks;
mod combat;
mod controls;
mod damage;
mod declare;
mod defence;
mod detection;
mod dogfight;
mod edicts;
mod escorts;
mod flak;
mod flight;
mod gunnery;
mod hazards;
mod jump;
mod lines;
mod mines;
mod missiles;
mod orders;
mod ordnance;
mod reflex;
mod sides;
mod squadron_attack;
mod steering;
mod strike;
mod thresholds;
mod units;
mod upkeep;

pub use blasts::EXPLOSION_RANGE;
pub use combat::anything_in_range;

use super::dice::{Dice, StreamKey};
use super::setup;
use super::{Obstacles, victory};
use crate::model::{Battle, Edict, Event, Orders, SystemIndex, Unit, UnitId, UnitIndex};
use crate::rulebook::{Rulebook, Sequence};
use std::collections::{BTreeMap, BTreeSet};

/// The outcome of a turn, or of one half of a two-phase turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub battle: Battle,
    pub events: Vec<Event>,
}

/// Plays the next turn or the next half of one, or closes the set-up round.
pub fn play(battle: &Battle, orders: &Orders, book: &Rulebook, dice: &dyn Dice) -> Played {
    if battle.setting_up.is_some() {
        return close_setup(battle, orders, book, dice);
    }
    let sequence = book.options.sequence;
    let has_moved = battle.half_played.is_some();
    let move_half = sequence == Sequence::TwoPhase && !has_moved;
    let mut turn = Turn::new(battle, book, dice, move_half);
    if !has_moved {
        turn.clear_last_turn();
    }
    turn.log_broadcasts(&orders.broadcasts);
    turn.apply_edicts(&orders.decrees, false);
    if turn.gm_ending.is_none() {
        turn.take_orders(orders);
        if has_moved {
            turn.fight(true);
        } else {
            turn.move_and_fight(sequence);
        }
    }
    turn.apply_edicts(&orders.decrees, true);
    turn.finish()
}

/// Puts the fleets on the table. The GM's edicts come after the players' choices.
fn close_setup(battle: &Battle, orders: &Orders, book: &Rulebook, dice: &dyn Dice) -> Played {
    let mut battle = battle.clone();
    setup::arrange(&mut battle, orders, book);
    let mut turn = Turn::new(&battle, book, dice, false);
    turn.number = battle.turn;
    turn.log_broadcasts(&orders.broadcasts);
    turn.apply_edicts(&orders.decrees, false);
    turn.apply_edicts(&orders.decrees, true);
    setup::close(&mut turn.battle, book);
    super::add_to_history(&mut turn.battle, &turn.events, &book.options);
    if turn.gm_ending.is_some() {
        victory::judge(&mut turn.battle, book, turn.gm_ending.as_ref());
    }
    Played {
        battle: turn.battle,
        events: turn.events,
    }
}

struct Turn<'a> {
    battle: Battle,
    book: &'a Rulebook,
    dice: &'a dyn Dice,
    /// The turn being played, counted from 1.
    number: u32,
    move_half: bool,
    /// This turn's orders, less those that have failed.
    orders: Orders,
    events: Vec<Event>,
    obstacles: Obstacles,
    /// Each carrier's squadrons.
    squadrons_by_carrier: BTreeMap<UnitId, Vec<UnitId>>,
    /// Damage that has been rolled, but does not count yet.
    pending_hits: Vec<damage::PendingHit>,
    /// The ships whose boxes have been crossed off, and whose threshold check is yet to come.
    unchecked: BTreeMap<UnitIndex, thresholds::Unchecked>,
    /// The ships that were built with an area screen.
    area_screens: Vec<UnitId>,
    /// The shots at each squadron that wait to see whether it evades.
    flak: BTreeMap<UnitIndex, Vec<(UnitIndex, SystemIndex)>>,
    /// Damage control parties that have fought boarders, and so repair nothing.
    repelling: BTreeMap<UnitId, u32>,
    /// What each squadron without endurance rolled when it was caught.
    spent_rolls: BTreeMap<UnitId, u8>,
    /// Launched in the step under way. They join the battle at its end, so that indexes hold.
    launched: Vec<Unit>,
    /// Systems that have had their one shot of the turn.
    fired: BTreeSet<(UnitId, SystemIndex)>,
    /// The PDAFs of each ship that are acting as screens.
    intercepting: BTreeMap<UnitId, Vec<SystemIndex>>,
    /// Squadrons that have had their one fight of the turn.
    engaged: BTreeSet<UnitId>,
    /// The units that the GM has moved to another side in this turn.
    changed_side: BTreeSet<UnitId>,
    streams: BTreeMap<StreamKey, u32>,
    /// The GM has ended the game, perhaps naming the winner.
    gm_ending: Option<Edict>,
}

impl<'a> Turn<'a> {
    fn new(battle: &Battle, book: &'a Rulebook, dice: &'a dyn Dice, move_half: bool) -> Self {
        let mut battle = battle.clone();
        book.catalogue.link(&mut battle);
        Self {
            book,
            dice,
            number: battle.turn + 1,
            move_half,
            orders: Orders::default(),
            events: Vec::new(),
            obstacles: Obstacles::of(&battle),
            squadrons_by_carrier: battle.squadrons_by_carrier(),
            area_screens: attack::with_area_screens(&battle, book),
            battle,
            pending_hits: Vec::new(),
            unchecked: BTreeMap::new(),
            flak: BTreeMap::new(),
            repelling: BTreeMap::new(),
            spent_rolls: BTreeMap::new(),
            launched: Vec::new(),
            fired: BTreeSet::new(),
            intercepting: BTreeMap::new(),
            engaged: BTreeSet::new(),
            changed_side: BTreeSet::new(),
            streams: BTreeMap::new(),
            gm_ending: None,
        }
    }

    fn move_and_fight(&mut self, sequence: Sequence) {
        self.open_jump_points();
        self.recharge();
        self.charge_wave_guns();
        let drive_hits = self.roll_emergency_thrust();
        self.note_burns();
        self.train_turrets();
        if sequence == Sequence::FireFirst {
            self.choose_interceptors();
            self.exchange_fire(&mut Vec::new());
            self.apply_hits();
            self.drop_failed_orders();
        }
        self.manoeuvre(&drive_hits);
        if !self.move_half {
            self.fight(sequence != Sequence::FireFirst);
        }
    }

    fn manoeuvre(&mut self, drive_hits: &[UnitId]) {
        self.launch_ordnance();
        self.steer_missiles();
        self.launch_squadrons();
        let attached = self.steer_squadrons();
        self.raise_cloaking_fields();
        self.move_ships();
        self.strain_drives(drive_hits);
        self.keep_up(&attached);
        self.cross_terrain();
        self.trigger_mines();
        self.update_cloaks();
        self.apply_hits();
        self.jump_out();
        self.arrive();
        self.ram();
        self.apply_hits();
        self.recover_squadrons();
        self.leave_by_objectives();
        self.leave_by_the_edge();
        self.detect();
    }

    fn fight(&mut self, with_guns: bool) {
        self.make_second_moves();
        self.dogfight();
        self.attack_ships(with_guns);
        self.unmask_dummies();
        self.repair_systems();
        self.end_of_turn_losses();
        self.regrow_armour();
        self.drop_broken_cloaks();
        self.add_launched();
    }

    fn finish(mut self) -> Played {
        self.forget_lost_targets();
        let is_whole = !self.move_half || self.gm_ending.is_some();
        self.battle.half_played = (!is_whole).then(|| self.orders_for_the_fire_half());
        self.battle.turn += u32::from(is_whole);
        super::add_to_history(&mut self.battle, &self.events, &self.book.options);
        super::history::note_scans(&mut self.battle);
        if is_whole {
            victory::judge(&mut self.battle, self.book, self.gm_ending.as_ref());
        }
        Played {
            battle: self.battle,
            events: self.events,
        }
    }
}
