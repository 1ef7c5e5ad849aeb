//! Boarding (Continuum 5.9, 5.18 and 12.7): getting parties on to another ship.

use super::attack::AttackPlan;
use super::state::Combat;
use crate::model::{
    Action, Boarder, Boarding, BoardingTask, Condition, Fault, FighterKind, Note, Order, Test,
    UnitIndex,
};
use crate::rulebook::Ability;
use crate::rules::turn::damage::systems::{hit_system, lose_system, needle_target};
use crate::rules::turn::fighters::endurance::spend_payload;
use crate::rules::turn::fighters::missions::mission;
use crate::rules::turn::state::Turn;
use crate::rules::{crew, is_alongside, protection};

const MARINES_IN_A_TORPEDO: u32 = 2;

fn boarding_order(turn: &Turn, index: UnitIndex) -> Option<Boarding> {
    turn.unit(index)
        .standing
        .iter()
        .find_map(|order| match order {
            Order::Board(boarding) => Some(boarding.clone()),
            _ => None,
        })
}

/// What the hits of a transporter or a boarding torpedo bring with them.
pub fn carry_boarders(turn: &mut Turn, combat: &mut Combat, plan: &AttackPlan, hits: u32) {
    if plan.entry.has(Ability::BoardingTorpedo) {
        put_aboard(turn, plan.attacker, plan.target, MARINES_IN_A_TORPEDO);
    } else if plan.entry.has(Ability::Transporter) {
        match boarding_order(turn, plan.attacker).map(|order| order.task) {
            Some(BoardingTask::Raid(aim)) => {
                raid(turn, combat, plan.attacker, plan.target, aim.as_deref())
            }
            Some(BoardingTask::Reinforce) => reinforce(turn, plan.attacker, plan.target, hits),
            _ => send_parties(turn, plan.attacker, plan.target, hits),
        }
    }
}

/// Takes up to `most` marine parties off a ship, and says how many there were.
fn take_marines(turn: &mut Turn, index: UnitIndex, most: u32) -> u32 {
    let catalogue = &turn.book.catalogue;
    let Some(ship) = turn.ship_mut(index) else {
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
fn send_parties(turn: &mut Turn, index: UnitIndex, target: UnitIndex, most: u32) {
    let Some(Boarding {
        target: id,
        task: BoardingTask::Capture(marines, crews),
    }) = boarding_order(turn, index)
    else {
        return;
    };
    let (edition, catalogue) = (turn.edition(), &turn.book.catalogue);
    let sent = take_marines(turn, index, most.min(marines.unwrap_or(u32::MAX)));
    let Some(ship) = turn.ship_mut(index) else {
        return;
    };
    let crews_sent = crews.min(most - sent).min(crew::parties(ship, edition));
    ship.state.special.parties_away += crews_sent;
    let (marines, crews) = (marines.map(|marines| marines - sent), crews - crews_sent);
    let has_more = (marines != Some(0) && !crew::marines(ship, catalogue).is_empty())
        || (crews > 0 && crew::parties(ship, edition) > 0);
    let standing = &mut turn.battle.units[index].standing;
    standing.retain(|order| !matches!(order, Order::Board(_)));
    standing.extend(has_more.then_some(Order::Board(Boarding {
        target: id,
        task: BoardingTask::Capture(marines, crews),
    })));
    standing.sort_by_key(Order::kind);
    put_aboard(turn, index, target, sent + crews_sent);
}

fn put_aboard(turn: &mut Turn, from: UnitIndex, target: UnitIndex, parties: u32) {
    let sender = turn.unit(from);
    let (Some(side), 1..) = (sender.side.clone(), parties) else {
        return;
    };
    let (from, boarder) = (
        sender.id,
        Boarder {
            side,
            from: sender.carrier().or(Some(sender.id)),
            landed: turn.number,
        },
    );
    if let Some(ship) = turn.ship_mut(target) {
        ship.boarders
            .extend(std::iter::repeat_n(boarder, parties as usize));
    }
    turn.note(target, Note::Boarded { from, parties });
}

fn reinforce(turn: &mut Turn, index: UnitIndex, friend: UnitIndex, most: u32) {
    let party = turn.ship(index).and_then(|ship| {
        Some(ship.systems[*crew::marines(ship, &turn.book.catalogue).first()?].clone())
    });
    let parties = take_marines(turn, index, most);
    if let (Some(party), Some(ship)) = (party, turn.ship_mut(friend)) {
        ship.systems
            .extend(std::iter::repeat_n(party, parties as usize));
        turn.note(
            friend,
            Note::Reinforced {
                from: turn.unit(index).id,
                parties,
            },
        );
    }
}

fn raid(
    turn: &mut Turn,
    combat: &mut Combat,
    index: UnitIndex,
    target: UnitIndex,
    aim: Option<&str>,
) {
    let catalogue = &turn.book.catalogue;
    let (id, marines) = (
        turn.unit(index).id,
        turn.ship(index)
            .map(|ship| crew::marines(ship, catalogue))
            .unwrap_or_default(),
    );
    // Each party raids once a turn at the most.
    let Some(marine) = marines
        .into_iter()
        .find(|&marine| combat.fired.insert((id, marine)))
    else {
        return;
    };
    let system = turn
        .ship(target)
        .and_then(|ship| needle_target(ship, aim, catalogue));
    let mut stream = turn.stream(index, "raid");
    let die = stream.d6();
    let is_lost = matches!(die, 2 | 3 | 5) || (die == 4 && stream.d6() < 4);
    turn.log_roll(index, Test::Raid(turn.unit(target).id), stream, die >= 5);
    if is_lost {
        lose_system(turn, index, marine, Condition::Wrecked);
    }
    if let Some(system) = system.filter(|_| die >= 5) {
        hit_system(turn, target, system, Condition::Wrecked);
    }
}

/// As many marines as are ordered, or as fit, go with assault shuttles that launch.
pub fn load_shuttles(turn: &mut Turn, carrier: UnitIndex, index: UnitIndex) {
    let Some(group) = turn
        .squadron(index)
        .filter(|group| group.kind == FighterKind::Assault)
    else {
        return;
    };
    let ordered = turn.standing(index, |action| match action {
        Action::Load(marines) => Some(*marines),
        _ => None,
    });
    let loaded = take_marines(
        turn,
        carrier,
        ordered
            .unwrap_or(u32::MAX)
            .min(group.fighters)
            .saturating_sub(group.marines),
    );
    if let Some(group) = turn.squadron_mut(index) {
        group.marines += loaded;
        group.torpedoes_gone = group.marines == 0;
    }
}

/// Each shuttle lands its marines on 2 or more, or loses them.
pub fn land_shuttles(turn: &mut Turn, index: UnitIndex, target: UnitIndex) {
    let id = turn.unit(target).id;
    if turn.ship(target).is_some_and(|ship| {
        protection::advanced_screens(ship, &turn.book.catalogue, turn.edition()) > 0
    }) {
        return turn.log_failure(
            index,
            Order::Mission(mission(turn, index)),
            Fault::ScreensBarLanding,
        );
    }
    let marines = turn
        .squadron_mut(index)
        .map_or(0, |group| std::mem::take(&mut group.marines));
    let mut stream = turn.stream(index, "landing");
    let landed = (0..marines).filter(|_| stream.d6() >= 2).count() as u32;
    turn.log_roll(index, Test::Landing(id), stream, landed > 0);
    spend_payload(turn, index, None);
    put_aboard(turn, index, target, landed);
}

/// The ship that this one is ordered to capture, if it has matched that ship's course and speed.
/// Otherwise the order's failure is logged.
pub fn come_alongside(turn: &mut Turn, index: UnitIndex) -> Option<UnitIndex> {
    let order =
        boarding_order(turn, index).filter(|it| matches!(it.task, BoardingTask::Capture(..)))?;
    let target = turn.find(order.target)?;
    turn.ship(index)?.check_can_fire(turn.number).ok()?;
    let is_alongside = is_alongside(&turn.unit(index).motion, &turn.unit(target).motion);
    if !is_alongside && !turn.has(index, Ability::Transporter) {
        turn.log_failure(index, Order::Board(order), Fault::NotAlongside);
    }
    is_alongside.then_some(target)
}

/// All that were ordered go at once.
pub fn board_from_alongside(turn: &mut Turn, index: UnitIndex) {
    if let Some(target) = come_alongside(turn, index) {
        send_parties(turn, index, target, u32::MAX);
    }
}
