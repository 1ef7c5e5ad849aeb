//! A rehearsal of the turn up to ship fire (Continuum 2.6, phase 11), which is how every forecast of fire
//! is made. It takes the turn's own steps, less those that only chance or an enemy's orders decide.

use super::combat::state::Combat;
use super::combat::{fire_control, guns, interceptors, nova_and_wave, spinal_mounts};
use super::state::{ExpectedShot, Turn};
use super::{leaving, movement, start};
use crate::model::{Battle, Event, Orders, SystemIndex, Unit, UnitId, UnitIndex};
use crate::rulebook::{Rulebook, Sequence};
use crate::rules::cover::Cover;
use crate::rules::dice::{Dice, StreamKey, TurnDice};
use crate::rules::nearby::Nearby;
use std::collections::BTreeSet;

/// Dice that show one face. Only the first few of a roll do, so that sixes cannot go on for ever.
struct Showing(u8);

impl Dice for Showing {
    fn face(&self, _: &StreamKey, nth: usize) -> u8 {
        if nth < 8 { self.0 } else { 1 }
    }
}

static FACES: [Showing; 6] = [
    Showing(1),
    Showing(2),
    Showing(3),
    Showing(4),
    Showing(5),
    Showing(6),
];
/// A 4 keeps a target in sight in dust, lets a ship jump out even from a crowd, and adds no die.
static USUAL: Showing = Showing(4);

/// The table as it stands when guns fire.
pub struct Rehearsal<'a> {
    turn: Turn<'a>,
    /// The PDAFs that have given up their shot.
    fired: BTreeSet<(UnitId, SystemIndex)>,
    targets: Nearby,
}

/// One ship's fire. Its events say why any other weapon is silent.
pub struct RehearsedFire {
    pub shots: Vec<ExpectedShot>,
    pub events: Vec<Event>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(battle: Battle, orders: &Orders, book: &'a Rulebook) -> Self {
        let mut whole = Turn::new(battle, book, TurnDice::new(&USUAL, false));
        let (turn, mut combat) = (&mut whole, Combat::default());
        let has_moved = turn.battle.half_played.is_some();
        if !has_moved {
            start::last_turn::clear_last_turn(turn);
        }
        start::orders::take_orders(turn, orders, &BTreeSet::new());
        if !has_moved {
            movement::jumps::open_jump_points(turn);
            movement::ships::note_burns(turn);
            start::turrets::train_turrets(turn);
        }
        if !has_moved && book.options.sequence != Sequence::FireFirst {
            movement::cloaks::raise_cloaking_fields(turn);
            movement::ships::move_ships(turn);
            movement::cloaks::update_cloaks(turn);
            movement::jumps::jump_out(turn);
            leaving::leave_by_objectives(turn);
            leaving::leave_by_the_edge(turn);
        }
        interceptors::choose_interceptors(turn, &mut combat);
        Self {
            targets: Nearby::gun_targets(&turn.battle, book.edition()),
            fired: combat.fired,
            turn: whole,
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.turn.battle
    }

    pub fn cover(&self) -> &Cover {
        &self.turn.cover
    }

    /// A ship as its capacitors may leave it: once, or once for each face of their die, from 1 to 6.
    pub fn recharged(&mut self, index: UnitIndex) -> Vec<Unit> {
        let (before, turn) = (self.turn.unit(index).clone(), &mut self.turn);
        if turn.battle.half_played.is_some()
            || start::capacitors::to_recharge(turn, index).is_empty()
        {
            return vec![before];
        }
        let recharge = |face| {
            turn.dice = TurnDice::new(face, false);
            start::capacitors::recharge(turn, index);
            std::mem::replace(&mut turn.battle.units[index], before.clone())
        };
        FACES
            .iter()
            .map(|face| face as &dyn Dice)
            .map(recharge)
            .collect()
    }

    /// A ship's fire, for each way that [`Self::recharged`] gives.
    pub fn fire(&mut self, index: UnitIndex) -> Vec<RehearsedFire> {
        let ways = self.recharged(index).into_iter();
        let (turn, targets) = (&mut self.turn, &self.targets);
        let fire = |unit: Unit| {
            let before = std::mem::replace(&mut turn.battle.units[index], unit);
            (turn.dice, turn.expected) = (TurnDice::new(&USUAL, false), Some(Vec::new()));
            turn.events.clear();
            let combat = &mut Combat {
                fired: self.fired.clone(),
                ..Combat::default()
            };
            spinal_mounts::fire_aimed_weapons(turn, combat, index);
            nova_and_wave::fire_ahead(turn, combat, index);
            let declared = fire_control::declare(turn, combat, index, targets);
            guns::fire_guns(turn, combat, index, declared, targets);
            let mut shots = turn.expected.take().unwrap_or_default();
            for (&target, guns) in &combat.flak {
                shots.extend(guns.iter().map(|&(_, system)| ExpectedShot {
                    system,
                    target,
                    mean: 0.0,
                }));
            }
            turn.battle.units[index] = before;
            RehearsedFire {
                shots,
                events: std::mem::take(&mut turn.events),
            }
        };
        ways.map(fire).collect()
    }
}
