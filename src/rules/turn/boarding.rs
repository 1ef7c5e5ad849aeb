//! Getting parties on to another ship, and the fight aboard it.

use super::Turn;
use super::attack::AttackPlan;
use super::damage::needle_target;
use crate::model::{
    Action, Boarder, Boarding, BoardingTask, Cause, Condition, Core, Fault, FighterKind, Note,
    Order, Status, SystemKind, Test, UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::crew::{self, MOST_ON_A_JOB};
use crate::rules::damage::Damage;
use crate::rules::{is_alongside, protection};
use std::collections::{BTreeMap, BTreeSet};

const MARINES_IN_A_TORPEDO: u32 = 2;

impl Turn<'_> {
    fn boarding_order(&self, index: UnitIndex) -> Option<Boarding> {
        self.unit(index)
            .standing
            .iter()
            .find_map(|order| match order {
                Order::Board(boarding) => Some(boarding.clone()),
                _ => None,
            })
    }

    /// What the hits of a transporter or a boarding torpedo bring with them.
    pub(super) fn carry_boarders(&mut self, plan: &AttackPlan, hits: u32) {
        if plan.row.has(Ability::BoardingTorpedo) {
            self.put_aboard(plan.attacker, plan.target, MARINES_IN_A_TORPEDO);
        } else if plan.row.has(Ability::Transporter) {
            match self.boarding_order(plan.attacker).map(|order| order.task) {
                Some(BoardingTask::Raid(aim)) => {
                    self.raid(plan.attacker, plan.target, aim.as_deref())
                }
                Some(BoardingTask::Reinforce) => self.reinforce(plan.attacker, plan.target, hits),
                _ => self.send_parties(plan.attacker, plan.target, hits),
            }
        }
    }

    /// Takes up to `most` marine parties off a ship, and says how many there were.
    fn take_marines(&mut self, index: UnitIndex, most: u32) -> u32 {
        let catalogue = &self.book.catalogue;
        let Some(ship) = self.ship_mut(index) else {
            return 0;
        };
        let going: Vec<_> = crew::marines(ship, catalogue)
            .into_iter()
            .take(most as usize)
            .collect();
        going.iter().for_each(|&at| ship.systems[at].spent = true);
        going.len() as u32
    }

    /// Marines go first. What is sent comes off the order, which ends when nobody is left to send.
    fn send_parties(&mut self, index: UnitIndex, target: UnitIndex, most: u32) {
        let Some(Boarding {
            target: id,
            task: BoardingTask::Capture(marines, crews),
        }) = self.boarding_order(index)
        else {
            return;
        };
        let (edition, catalogue) = (self.edition(), &self.book.catalogue);
        let sent = self.take_marines(index, most.min(marines.unwrap_or(u32::MAX)));
        let Some(ship) = self.ship_mut(index) else {
            return;
        };
        let crews_sent = crews.min(most - sent).min(crew::parties(ship, edition));
        ship.state.special.parties_away += crews_sent;
        let (marines, crews) = (marines.map(|marines| marines - sent), crews - crews_sent);
        let has_more = (marines != Some(0) && !crew::marines(ship, catalogue).is_empty())
            || (crews > 0 && crew::parties(ship, edition) > 0);
        let standing = &mut self.battle.units[index].standing;
        standing.retain(|order| !matches!(order, Order::Board(_)));
        standing.extend(has_more.then_some(Order::Board(Boarding {
            target: id,
            task: BoardingTask::Capture(marines, crews),
        })));
        standing.sort_by_key(Order::kind);
        self.put_aboard(index, target, sent + crews_sent);
    }

    fn put_aboard(&mut self, from: UnitIndex, target: UnitIndex, parties: u32) {
        let sender = self.unit(from);
        let (Some(side), 1..) = (sender.side.clone(), parties) else {
            return;
        };
        let (from, boarder) = (
            sender.id,
            Boarder {
                side,
                from: sender.carrier().or(Some(sender.id)),
                landed: self.number,
            },
        );
        if let Some(ship) = self.ship_mut(target) {
            ship.boarders
                .extend(std::iter::repeat_n(boarder, parties as usize));
        }
        self.note(target, Note::Boarded { from, parties });
    }

    fn reinforce(&mut self, index: UnitIndex, friend: UnitIndex, most: u32) {
        let party = self.ship(index).and_then(|ship| {
            Some(ship.systems[*crew::marines(ship, &self.book.catalogue).first()?].clone())
        });
        let parties = self.take_marines(index, most);
        if let (Some(party), Some(ship)) = (party, self.ship_mut(friend)) {
            ship.systems
                .extend(std::iter::repeat_n(party, parties as usize));
            self.note(
                friend,
                Note::Reinforced {
                    from: self.unit(index).id,
                    parties,
                },
            );
        }
    }

    fn raid(&mut self, index: UnitIndex, target: UnitIndex, aim: Option<&str>) {
        let catalogue = &self.book.catalogue;
        let (id, marines) = (
            self.unit(index).id,
            self.ship(index)
                .map(|ship| crew::marines(ship, catalogue))
                .unwrap_or_default(),
        );
        // Each party raids once a turn at the most.
        let Some(marine) = marines
            .into_iter()
            .find(|&marine| self.fired.insert((id, marine)))
        else {
            return;
        };
        let system = self
            .ship(target)
            .and_then(|ship| needle_target(ship, aim, catalogue));
        let mut stream = self.stream(index, "raid");
        let die = stream.d6();
        let is_lost = matches!(die, 2 | 3 | 5) || (die == 4 && stream.d6() < 4);
        self.log_roll(index, Test::Raid(self.unit(target).id), stream, die >= 5);
        if is_lost {
            self.lose_system(index, marine, Condition::Wrecked);
        }
        if let Some(system) = system.filter(|_| die >= 5) {
            self.hit_system(target, system, Condition::Wrecked);
        }
    }

    /// As many marines as are ordered, or as fit, go with assault shuttles that launch.
    pub(super) fn load_shuttles(&mut self, carrier: UnitIndex, index: UnitIndex) {
        let Some(group) = self
            .squadron(index)
            .filter(|group| group.kind == FighterKind::Assault)
        else {
            return;
        };
        let ordered = self.standing(index, |action| match action {
            Action::Load(marines) => Some(*marines),
            _ => None,
        });
        let loaded = self.take_marines(
            carrier,
            ordered
                .unwrap_or(u32::MAX)
                .min(group.fighters)
                .saturating_sub(group.marines),
        );
        if let Some(group) = self.squadron_mut(index) {
            group.marines += loaded;
            group.torpedoes_gone = group.marines == 0;
        }
    }

    /// Each shuttle lands its marines on 2 or more, or loses them.
    pub(super) fn land_shuttles(&mut self, index: UnitIndex, target: UnitIndex) {
        let id = self.unit(target).id;
        if self.ship(target).is_some_and(|ship| {
            protection::advanced_screens(ship, &self.book.catalogue, self.edition()) > 0
        }) {
            return self.log_failure(
                index,
                Order::Mission(self.mission(index)),
                Fault::ScreensBarLanding,
            );
        }
        let marines = self
            .squadron_mut(index)
            .map_or(0, |group| std::mem::take(&mut group.marines));
        let mut stream = self.stream(index, "landing");
        let landed = (0..marines).filter(|_| stream.d6() >= 2).count() as u32;
        self.log_roll(index, Test::Landing(id), stream, landed > 0);
        self.spend_payload(index, None);
        self.put_aboard(index, target, landed);
    }

    /// A ship that has matched its target's course and speed sends all that were ordered at once.
    fn board_from_alongside(&mut self, index: UnitIndex) {
        let Some(
            order @ Boarding {
                task: BoardingTask::Capture(..),
                ..
            },
        ) = self.boarding_order(index)
        else {
            return;
        };
        let Some(target) = self.find(order.target).filter(|_| {
            self.ship(index)
                .is_some_and(|ship| ship.check_can_fire(self.number).is_ok())
        }) else {
            return;
        };
        if is_alongside(&self.unit(index).motion, &self.unit(target).motion) {
            self.send_parties(index, target, u32::MAX);
        } else if !self.has(index, Ability::Transporter) {
            self.log_failure(index, Order::Board(order), Fault::NotAlongside);
        }
    }

    pub(super) fn fight_boarders(&mut self) {
        if !self.edition().boarding {
            return;
        }
        self.ships()
            .into_iter()
            .for_each(|index| self.board_from_alongside(index));
        for index in self.ships() {
            let has_hull = |turn: &Self| {
                turn.ship(index)
                    .and_then(|ship| ship.hull.as_ref())
                    .is_some_and(|hull| hull.left() > 0)
            };
            if self
                .ship(index)
                .is_some_and(|ship| !ship.boarders.is_empty())
                && has_hull(self)
            {
                self.fight_aboard(index);
                self.mark_hits();
                if !has_hull(self) {
                    self.remove(index, Status::Captured);
                }
            }
        }
    }

    fn fight_aboard(&mut self, index: UnitIndex) {
        let Some(ship) = self.ship(index) else { return };
        let mut marines = crew::marines(ship, &self.book.catalogue);
        let boarders = self.boarders_by_task(&ship.boarders, marines.len());
        let crews = self
            .crews_to_repel(index)
            .min(MOST_ON_A_JOB * boarders.len() as u32);
        self.repelling.insert(self.unit(index).id, crews);
        let mut dead = BTreeSet::new();
        let teams = crews.div_ceil(MOST_ON_A_JOB) as usize;
        for team in 0..teams {
            let parties = (crews - team as u32 * MOST_ON_A_JOB).min(MOST_ON_A_JOB);
            dead.extend(
                self.test(index, "repel", Test::Repel { parties }, 7 - parties as u8)
                    .then_some(team),
            );
        }
        // Marines and the boarders who fight them roll together.
        let fighters = (0..boarders.len())
            .filter(|at| boarders[*at].1 && !dead.contains(at))
            .count();
        let targets: Vec<usize> = (teams..boarders.len())
            .chain(0..teams)
            .filter(|at| !dead.contains(at))
            .collect();
        for &target in targets.iter().cycle().take(marines.len()) {
            dead.extend(
                self.test(index, "marines", Test::Repel { parties: 0 }, 4)
                    .then_some(target),
            );
        }
        for _ in 0..fighters {
            if let (true, Some(&marine)) =
                (self.test(index, "boarders", Test::Melee, 4), marines.last())
            {
                self.lose_system(index, marine, Condition::Wrecked);
                marines.pop();
            }
        }
        let alive: Vec<(Boarder, bool)> = boarders
            .into_iter()
            .enumerate()
            .filter(|(at, _)| !dead.contains(at))
            .map(|(_, boarder)| boarder)
            .collect();
        let mut wrecked: BTreeMap<_, i64> = BTreeMap::new();
        alive
            .iter()
            .filter(|(_, fights)| !fights)
            .for_each(|(boarder, _)| *wrecked.entry(boarder.from).or_default() += 1);
        for (from, points) in wrecked {
            self.queue_damage(index, Cause::Boarders(from), Damage::past_armour(points));
        }
        if let Some(ship) = self.ship_mut(index) {
            ship.boarders = alive.into_iter().map(|(boarder, _)| boarder).collect();
        }
    }

    /// Each boarder, and whether it fights the marines. Wreckers come first.
    fn boarders_by_task(&self, boarders: &[Boarder], marines: usize) -> Vec<(Boarder, bool)> {
        let ordered = |boarder: &Boarder| {
            self.standing(self.battle.index(boarder.from?)?, |action| match action {
                Action::BoardersFight(fights) => Some(*fights),
                _ => None,
            })
        };
        let tasks = boarders.iter().enumerate().map(|(nth, boarder)| {
            (
                boarder.clone(),
                marines > 0 && ordered(boarder).unwrap_or(nth < marines),
            )
        });
        let mut tasks: Vec<(Boarder, bool)> = tasks.collect();
        tasks.sort_by_key(|&(_, fights)| fights);
        tasks
    }

    /// Without an order, all the parties that a broken core system can spare.
    fn crews_to_repel(&self, index: UnitIndex) -> u32 {
        let Some(ship) = self.ship(index).filter(|ship| !ship.state.hulk) else {
            return 0;
        };
        let parties = crew::parties(ship, self.edition());
        let broken_cores = Core::EVERY
            .into_iter()
            .map(SystemKind::Core)
            .filter(|&core| ship.has(core) && ship.count(core) == 0)
            .count() as u32;
        let ordered = self.standing(index, |action| match action {
            Action::Repel(parties) => Some(*parties),
            _ => None,
        });
        ordered
            .unwrap_or(parties.saturating_sub(MOST_ON_A_JOB * broken_cores))
            .min(parties)
    }

    /// Boarders are lost at a threshold as systems are, but not on the turn that they land.
    pub(super) fn roll_for_boarders(&mut self, index: UnitIndex, needs: u8) {
        let number = self.number;
        if self
            .ship(index)
            .is_none_or(|ship| ship.boarders.iter().all(|boarder| boarder.landed == number))
        {
            return;
        }
        let mut stream = self.stream(index, "boarders-threshold");
        if let Some(ship) = self.ship_mut(index) {
            ship.boarders
                .retain(|boarder| boarder.landed == number || stream.d6() < needs);
        }
        let all_live = stream.rolled.iter().all(|&die| die < needs);
        self.log_roll(index, Test::BoardersSurvive, stream, all_live);
    }
}
