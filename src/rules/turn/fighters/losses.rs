//! Kills on small craft (Continuum 8.8 and 9.1).

use crate::model::{
    Attack, AttackKind, AttackResult, FighterMod, Squadron, Status, SystemIndex, Test, UnitIndex,
};
use crate::rules::point_defence::KillDice;
use crate::rules::turn::leaving::remove;
use crate::rules::turn::state::Turn;

/// Rolls and records the fire of a squadron, or of one system of a ship, at a small craft.
pub fn roll_kills(
    turn: &mut Turn,
    kind: AttackKind,
    (index, system): (UnitIndex, Option<SystemIndex>),
    target: UnitIndex,
    dice: KillDice,
    count: u32,
) -> u32 {
    let purpose = match kind {
        AttackKind::Dogfight => "dogfight",
        AttackKind::Gun => "fire",
        _ => "defence",
    };
    let mut stream = turn.system_stream(index, purpose, system.unwrap_or(SystemIndex(0)));
    let mut kills = dice.roll(count, &mut stream);
    if kind == AttackKind::Dogfight && turn.unit(target).squadron().is_some() {
        kills = kills.min(turn.squadron(target).map_or(0, |group| group.fighters));
    }
    let attack = Attack {
        system,
        ..turn.attack_record(kind, index, target, stream, AttackResult::Kills(kills))
    };
    turn.log_attack(index, attack);
    kills
}

/// Takes craft off a squadron. Any kill is the end of ordnance that a line or a blast has caught.
pub fn shoot_down(turn: &mut Turn, index: UnitIndex, kills: u32) {
    match turn.squadron(index).map(|group| group.fighters) {
        Some(fighters) if fighters <= kills => remove(turn, index, Status::Destroyed),
        Some(_) => {
            lose_boats(turn, index, kills);
            if let Some(group) = turn.squadron_mut(index) {
                group.fighters -= kills;
                group.marines = group.marines.min(group.fighters);
            }
        }
        None if kills > 0 && turn.unit(index).is_active() && turn.unit(index).is_ordnance() => {
            remove(turn, index, Status::Destroyed)
        }
        None => {}
    }
}

/// Dice choose among gunboats that differ.
fn lose_boats(turn: &mut Turn, index: UnitIndex, kills: u32) {
    if kills == 0 || !turn.squadron(index).is_some_and(Squadron::is_gunboats) {
        return;
    }
    let mut stream = turn.stream(index, "losses");
    let Some(boats) = turn.squadron_mut(index).map(|group| &mut group.build.boats) else {
        return;
    };
    for _ in 0..boats.len().min(kills as usize) {
        let are_alike = boats.iter().all(|boat| *boat == boats[0]);
        boats.remove(if are_alike {
            0
        } else {
            stream.pick(boats.len())
        });
    }
    if !stream.rolled.is_empty() {
        turn.log_roll(index, Test::BoatsLost, stream, true);
    }
}

/// A die for each craft, and one more for an ace.
pub fn dice_of(group: &Squadron) -> u32 {
    group.fighters + u32::from(group.has(FighterMod::Ace))
}
