//! Scrambling (Continuum 8.3).

use super::dogfights::fight_at_close_quarters;
use super::hangars::launch_squadron;
use crate::model::{Action, Condition, Mission, Order, Target, Test, UnitIndex};
use crate::rules::turn::combat::state::{Combat, Strike};
use crate::rules::turn::damage::systems::hit_system;
use crate::rules::turn::state::Turn;

/// A steady carrier that fighters are about to attack tries to get groups away to meet them.
pub fn scramble(turn: &mut Turn, combat: &mut Combat, strikes: &mut Vec<Strike>) {
    for carrier in turn
        .ships()
        .into_iter()
        .filter(|_| turn.book.options.scramble)
    {
        let is_steady = turn.ship(carrier).is_some_and(|ship| {
            !ship.state.this_turn.burned && !ship.is_covered() && !ship.adrift(turn.number)
        });
        let attackers: Vec<UnitIndex> = strikes
            .iter()
            .filter(|it| it.target == Some(carrier) && turn.squadron(it.attacker).is_some())
            .map(|it| it.attacker)
            .collect();
        let mut ready = turn.aboard(carrier);
        ready.retain(|&at| {
            turn.unit(at)
                .squadron()
                .is_some_and(|group| group.ready_on <= turn.number && group.bay.is_some())
        });
        if !is_steady
            || attackers.is_empty()
            || ready.is_empty()
            || !turn.is_told(carrier, Action::Scramble)
        {
            continue;
        }
        let mut stream = turn.stream(carrier, "scramble");
        let die = stream.d6();
        turn.log_roll(carrier, Test::Scramble, stream, die >= 4);
        if let (1, Some(bay)) = (
            die,
            turn.unit(ready[0]).squadron().and_then(|group| group.bay),
        ) {
            hit_system(turn, carrier, bay, Condition::Destroyed);
        }
        for (&group, &attacker) in ready
            .iter()
            .zip(attackers.iter().cycle())
            .take(usize::from(die >= 4) + usize::from(die == 6))
        {
            launch_squadron(turn, carrier, group);
            // On a 4 the attack is made first, so the two meet in the next turn's dogfights.
            if die > 4 {
                fight_at_close_quarters(turn, combat, group, attacker);
                strikes.retain(|strike| strike.attacker != attacker);
            } else {
                turn.battle.units[group].standing = vec![Order::Mission(Mission::Intercept(
                    Target::Unit(turn.unit(attacker).id),
                ))];
            }
        }
    }
}
