//! Boarding in the second edition (More Thrust, pages 7 and 8), which is settled in one turn.

use super::boarding::come_alongside;
use crate::model::{Note, Order, Status, Test, UnitIndex};
use crate::rulebook::BoardingRules;
use crate::rules::crew;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;
use std::collections::BTreeMap;

/// Friends that board one ship fight together. A ship that is taken first sends nobody.
pub fn storm_ships(turn: &mut Turn) {
    if turn.edition().boarding != Some(BoardingRules::ByHull) {
        return;
    }
    let mut attempts: BTreeMap<UnitIndex, Vec<UnitIndex>> = BTreeMap::new();
    for index in turn.ships() {
        if let Some(target) = come_alongside(turn, index) {
            attempts.entry(target).or_default().push(index);
        }
    }
    for (target, mut ships) in attempts {
        while let Some(&first) = ships.first() {
            let friends = ships.extract_if(.., |&mut it| it == first || turn.is_friend(first, it));
            let friends: Vec<UnitIndex> = friends.collect();
            storm(turn, &friends, target);
        }
    }
}

/// The dice that a ship boards or defends with. None once its last box is gone, as there is nothing to take.
fn crew_dice(turn: &Turn, index: UnitIndex) -> Option<u32> {
    let ship = turn.ship(index)?;
    (ship.hull.as_ref()?.left() > 0).then(|| {
        if ship.state.hulk {
            0
        } else {
            crew::boarding_dice(ship)
        }
    })
}

fn storm(turn: &mut Turn, ships: &[UnitIndex], target: UnitIndex) {
    let sent = ships
        .iter()
        .filter_map(|&it| Some((it, crew_dice(turn, it).filter(|&dice| dice > 0)?)));
    let sent: Vec<(UnitIndex, u32)> = sent.collect();
    let (Some(whole_crew), &[(leader, _), ..]) = (crew_dice(turn, target), &sent[..]) else {
        return;
    };
    for &(index, parties) in &sent {
        let unit = &mut turn.battle.units[index];
        unit.standing
            .retain(|order| !matches!(order, Order::Board(_)));
        let from = unit.id;
        turn.note(target, Note::Boarded { from, parties });
    }
    let (mut boarders, mut crew) = (sent.iter().map(|it| it.1).sum::<u32>(), whole_crew);
    let from = turn.unit(leader).id;
    let is_taken = loop {
        if boarders == 0 || crew == 0 {
            break boarders > 0;
        }
        let mut stream = turn.stream(target, "boarders");
        let (attack, defence) = (stream.sum(boarders), stream.sum(crew));
        turn.log_roll(
            target,
            Test::Boarding {
                from,
                boarders,
                crew,
            },
            stream,
            defence >= attack,
        );
        if attack > 2 * defence || defence > 2 * attack {
            break attack > defence;
        }
        boarders -= u32::from(attack <= defence);
        crew -= u32::from(defence <= attack);
    };
    // The winners stay as a prize crew. Half of those who were beaten off get back.
    let mut back = if is_taken { 0 } else { boarders.div_ceil(2) };
    for (index, parties) in sent {
        let returned = parties.min(back);
        back -= returned;
        lose_parties(turn, index, parties - returned);
    }
    lose_parties(turn, target, whole_crew - crew);
    if is_taken {
        remove(turn, target, Status::Captured);
    }
}

fn lose_parties(turn: &mut Turn, index: UnitIndex, parties: u32) {
    if let Some(ship) = turn.ship_mut(index) {
        ship.state.special.parties_away += parties;
    }
}
