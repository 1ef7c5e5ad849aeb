//! Playing a turn: the pending orders and the autopilot's go in, and a new stage comes out.

use super::pending::Pending;
use super::reading::read_file;
use super::records::Round;
use super::timetable::Timetable;
use super::{Error, Game, Result};
use crate::formats::{Diagnostic, Source};
use crate::model::{
    AttackResult, Battle, Decree, Edict, Event, Happening, Orders, Setting, Side, UnitId,
};
use crate::report::{self, notices};
use crate::store::{Change, Stage, State};
use crate::view::{self, Author, View, Viewer};
use crate::{autopilot, rules};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LABEL: &str = "turn";

#[derive(Debug)]
pub struct Turned {
    pub stage: Stage,
    /// The players who sent no orders.
    pub silent: Vec<String>,
    /// How many reports were queued.
    pub reports: usize,
    /// Shots that house rules leave to the GM.
    pub to_settle: usize,
}

/// One run of the rules, with all that is kept of it.
struct Half {
    state: State,
    events: Vec<Event>,
    orders: Orders,
    orders_text: String,
}

impl Game {
    /// Whether opening the game finished a `turn` that had been stopped.
    pub fn finished_a_turn(&self) -> bool {
        self.store().finished() == Some(LABEL)
    }

    /// Plays the next turn or half-turn, whether or not it is due, and queues the reports.
    pub fn play(&mut self) -> Result<Turned> {
        self.play_orders(&self.pending()?)
    }

    /// Plays the next turn without keeping it. Draws its maps in `folder`, and gives its report.
    pub fn rehearse(&self, folder: &Path) -> Result<String> {
        let (first, second) = self.resolve(&self.pending()?)?;
        let news = news(&first, second.as_ref());
        let battle = self.captained(&second.unwrap_or(first).state.battle);
        self.depict(&battle, &news, &|file, bytes| {
            let path = folder.join(file);
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.and_then(|()| std::fs::write(&path, bytes))
                .map_err(|cause| Diagnostic::unwritable(path.display(), &cause).into())
        })?;
        Ok(report::gazette(&View::new(
            &battle,
            &news,
            &self.book,
            Viewer::Gm,
        )))
    }

    pub(super) fn refuse_if_over(&self) -> Result<()> {
        if self.is_over() {
            return Err(Error::Refused(
                "the game is over\n    hint: `ftpbem undo` takes its last turn back".to_owned(),
            ));
        }
        Ok(())
    }

    pub(super) fn play_orders(&mut self, pending: &Pending) -> Result<Turned> {
        let (first, second) = self.resolve(pending)?;
        let news = news(&first, second.as_ref());
        let silent = self.debtors(pending);
        let is_new_turn = self.stage().whole && !self.round.played;
        let next = Round {
            timetable: Timetable::open(self.now),
            correction: self.round.played,
            missed: self.missed(pending),
            piloted: self.piloted(pending),
            ..Round::default()
        };
        let mut change = self.store().begin()?;
        self.round.played = true;
        self.round.write(&change, self.stage())?;
        if second.is_some() {
            self.keep_unmailed(&change, &first)?;
        }
        let last = second.unwrap_or(first);
        self.keep(&change, &last)?;

        self.move_to(last.state)?;
        let stage = self.stage();
        self.ledger.undone.retain(|&undone| undone > stage);
        // After an undo, the next round may already have orders.
        self.round = Round {
            filings: std::mem::take(&mut self.round.filings),
            played: self.round.played,
            relayed: std::mem::take(&mut self.round.relayed),
            ..next
        };
        self.keep_time();
        let reports = self.publish(&mut change, &news)?;
        if is_new_turn && !self.is_over() {
            self.report_absentees(&change)?;
        }
        self.commit(change, LABEL)?;
        Ok(Turned {
            stage,
            silent,
            reports,
            to_settle: news.iter().filter(|event| is_unsettled(event)).count(),
        })
    }

    /// The next stage, and the one after it if that is a fire half with nothing in range.
    fn resolve(&self, pending: &Pending) -> Result<(Half, Option<Half>)> {
        self.refuse_if_over()?;
        self.archive.check_seed(&self.seed, &self.state)?;
        let mut orders = Orders::default();
        orders
            .decrees
            .extend(self.roster.enlisted.iter().map(|(&unit, side)| Decree {
                unit: Some(unit),
                after: false,
                edict: Edict::Set(Setting::Side(side.clone())),
            }));
        for (side, ships) in self.pilotless(pending) {
            orders.merge(self.autopilot(side, ships));
        }
        orders.merge(pending.orders.clone());
        let text = report::order_text(self.view(&Viewer::Gm), &orders);
        for viewer in view::steering_viewers(&self.battle, &orders) {
            self.view(&viewer).add_helm_plots(&mut orders);
        }
        let first = self.half(&self.state.battle, orders, text);
        let moved = &first.state.battle;
        let is_idle = moved.half_played.is_some()
            && moved.outcome.is_none()
            && !rules::anything_in_range(moved, &self.book);
        let mut second = is_idle.then(|| self.half(moved, Orders::default(), String::new()));
        if let Some(second) = &mut second {
            second.state.at_once = true;
        }
        Ok((first, second))
    }

    fn half(&self, battle: &Battle, orders: Orders, orders_text: String) -> Half {
        let played = rules::play(battle, &orders, &self.book, &self.seed);
        Half {
            state: State::new(
                played.battle,
                self.book.options,
                self.state.seed_hash.clone(),
            ),
            events: played.events,
            orders,
            orders_text,
        }
    }

    fn keep(&self, change: &Change, half: &Half) -> Result<()> {
        change.write_state(&half.state, &half.events, self.house_rules.as_ref())?;
        Ok(change.write_orders(half.state.stage(), &half.orders, &half.orders_text)?)
    }

    /// A move half that nobody is asked about still has its folder, with its maps.
    fn keep_unmailed(&self, change: &Change, half: &Half) -> Result<()> {
        let folder = half.state.stage().folder();
        let sink = |file: PathBuf, bytes: &[u8]| Ok(change.write(folder.join(file), bytes)?);
        self.depict(&self.captained(&half.state.battle), &half.events, &sink)?;
        self.keep(change, half)
    }

    /// The ships that are left to the autopilot: it never overrules a player or the GM.
    fn pilotless(&self, pending: &Pending) -> BTreeMap<&Side, BTreeSet<UnitId>> {
        let mut fleets: BTreeMap<&Side, BTreeSet<UnitId>> = BTreeMap::new();
        for unit in self
            .battle
            .units
            .iter()
            .filter(|unit| unit.parent.is_none())
        {
            let Some(side) = &unit.side else { continue };
            let is_flown = match self.roster.captain(unit.id) {
                Some(player) => {
                    player.autopilot && !pending.stance(player).is_some_and(|s| s.is_in())
                }
                None => self.roster.autopilot_sides.contains(side),
            };
            if is_flown && pending.orders.of(unit.id).is_empty() {
                fleets.entry(side).or_default().insert(unit.id);
            }
        }
        fleets
    }

    /// The autopilot's orders are written out, read and checked like anyone's.
    fn autopilot(&self, side: &Side, ships: BTreeSet<UnitId>) -> Orders {
        let view = self.view(&Viewer::Side(side.clone()));
        let text = report::order_text(view, &autopilot::orders(view, &ships));
        let name = "the autopilot".to_owned();
        let author = Author::Player { name, ships };
        let sheet = read_file(
            &Source::new("the autopilot's orders", &text),
            view,
            &author,
            &Vec::new,
        );
        view.check(&sheet, &author, &Orders::default()).orders
    }

    fn piloted(&self, pending: &Pending) -> BTreeSet<String> {
        let players = self.roster.players.iter();
        let flown =
            players.filter(|p| p.autopilot && self.is_in_play(p) && !self.is_in(p, pending));
        flown.map(|player| player.name.clone()).collect()
    }

    /// Fire orders stand, so silence in a fire half is not one more missed turn.
    fn missed(&self, pending: &Pending) -> BTreeMap<String, u32> {
        let players = self.roster.players.iter();
        let silent = players.filter(|player| {
            let has_orders = player
                .ships
                .iter()
                .any(|&ship| !pending.orders.of(ship).is_empty());
            self.owes(player, pending) && !has_orders
        });
        let tally = silent.map(|player| {
            let before = self.round.missed.get(&player.name).copied().unwrap_or(0);
            (player.name.clone(), before + u32::from(self.stage().whole))
        });
        tally.filter(|&(_, turns)| turns > 0).collect()
    }

    /// The GM hears after two missed turns in a row, and after every two more.
    fn report_absentees(&mut self, change: &Change) -> Result<()> {
        for (name, turns) in self.round.missed.clone() {
            if turns.is_multiple_of(2) {
                self.tell_gm(change, &notices::absent(&name, turns))?;
            }
        }
        Ok(())
    }
}

fn is_unsettled(event: &Event) -> bool {
    let Happening::Attack(attack) = &event.what else {
        return false;
    };
    matches!(
        attack.result,
        AttackResult::Custom | AttackResult::Unworkable { .. }
    )
}

fn news(first: &Half, second: Option<&Half>) -> Vec<Event> {
    let halves = [first].into_iter().chain(second);
    halves
        .flat_map(|half| half.events.iter().cloned())
        .collect()
}
