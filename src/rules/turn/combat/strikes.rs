//! Strikes (Continuum 2.6, phases 7 and 10): fighters and ordnance take their targets, and attack.

use super::attack::strike_with;
use super::attack::{AttackPlan, plan_own_attack};
use super::state::{Combat, Strike};
use crate::model::{Body, Status, UnitIndex};
use crate::rulebook::{Attacker, MoraleRoll};
use crate::rules::turn::fighters::attack_runs::{passes_morale, squadron_target, strafe};
use crate::rules::turn::leaving::remove;
use crate::rules::turn::ordnance::markers::{marker_strike, resolve_ordnance};
use crate::rules::turn::ordnance::missiles::missile_target;
use crate::rules::turn::ordnance::salvos::salvo_target;
use crate::rules::turn::state::Turn;
use crate::rules::turn::targets::Positions;

pub fn declare_strikes(turn: &mut Turn, combat: &mut Combat, positions: &Positions) -> Vec<Strike> {
    let attackers = turn.on_table(|body| {
        matches!(
            body,
            Body::Squadron(_) | Body::Missile(_) | Body::Salvo | Body::Ordnance(_)
        )
    });
    let strike = |attacker: UnitIndex| {
        let target = match turn.unit(attacker).body.clone() {
            Body::Missile(missile) => missile_target(turn, attacker, &missile, positions),
            Body::Salvo => salvo_target(turn, attacker, positions),
            Body::Ordnance(ordnance) => {
                return marker_strike(turn, attacker, &ordnance, positions);
            }
            _ => squadron_target(turn, combat, attacker, positions),
        }?;
        // Gunboats stand off, where guns can fire at them first.
        if turn.squadron(attacker).is_some_and(|it| !it.is_gunboats()) {
            combat.attacking.insert(turn.unit(attacker).id);
        }
        Some(Strike {
            attacker,
            target: Some(target),
            threatened: vec![target],
            kills: 0,
            defences: Vec::new(),
        })
    };
    attackers.into_iter().filter_map(strike).collect()
}

/// What point defence has left of a strike attacks its ship.
pub fn resolve_strike(turn: &mut Turn, combat: &mut Combat, strike: &Strike) {
    let attacker = strike.attacker;
    if !turn.unit(attacker).is_active()
        || strike
            .target
            .is_some_and(|target| !turn.unit(target).is_active())
    {
        return;
    }
    let (by, aim, target) = match (&turn.unit(attacker).body, strike.target) {
        (Body::Ordnance(_), _) | (_, None) => return resolve_ordnance(turn, strike),
        (Body::Squadron(_), Some(target)) => {
            if turn.edition().fighters.morale == MoraleRoll::BeforeDefence
                || passes_morale(turn, attacker)
            {
                strafe(turn, combat, attacker, target);
            }
            return;
        }
        (Body::Missile(missile), Some(target)) => (
            Attacker::Missile(missile.warhead),
            missile.aim.clone(),
            target,
        ),
        (_, Some(target)) => (Attacker::Salvo, None, target),
    };
    if let Some(plan) = plan_own_attack(turn, by, attacker, target) {
        let shot_down = strike.kills;
        strike_with(
            turn,
            &AttackPlan {
                aim,
                shot_down,
                ..plan
            },
        );
    }
    remove(turn, attacker, Status::Spent);
}
