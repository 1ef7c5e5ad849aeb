//! What must hold of every turn, whatever the ships, orders and options.

use super::game::Game;
use super::random::{Plan, SIDES, config, meddled_plans, plans};
use super::secrecy::words_for;
use crate::model::{
    Attack, AttackKind, Battle, Event, EventKind, SystemIndex, SystemKind, Unit, UnitId,
};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::{BTreeMap, BTreeSet};

fn attacks(game: &Game) -> impl Iterator<Item = (UnitId, &Attack)> {
    game.events.iter().filter_map(|event| match &event.what {
        EventKind::Attack(attack) => Some((event.unit?, attack)),
        _ => None,
    })
}

/// The dice of each system's one shot.
fn shots(game: &Game) -> BTreeMap<(UnitId, SystemIndex), &[u8]> {
    let guns = attacks(game).filter(|(_, attack)| attack.kind == AttackKind::Gun);
    guns.filter_map(|(unit, attack)| Some(((unit, attack.system?), attack.dice.as_slice())))
        .collect()
}

/// Hull, armour that does not regenerate, and fighters.
fn strength(unit: &Unit) -> [u32; 3] {
    let hull = unit.ship().and_then(|ship| ship.hull.as_ref());
    [
        hull.map_or(0, |hull| hull.left()),
        unit.ship().map_or(0, |ship| {
            ship.armour.layers.iter().map(|it| it.plain.left).sum()
        }),
        unit.squadron().map_or(0, |group| group.fighters),
    ]
}

fn history(plan: &Plan) -> Vec<(Battle, Vec<Event>)> {
    let turns = plan.play().into_iter();
    turns.map(|(_, game)| (game.battle, game.events)).collect()
}

/// The laws below would hold of battles in which nothing happens.
#[test]
fn random_battles_see_guns_fighters_and_missiles_in_action() {
    let mut runner = TestRunner::new(config(0));
    // Mines and rams strike home too seldom to count on.
    let mut unseen = vec![
        AttackKind::Gun,
        AttackKind::Blast,
        AttackKind::PointDefence,
        AttackKind::Strafe,
        AttackKind::Dogfight,
        AttackKind::Missile,
        AttackKind::Salvo,
    ];
    for _ in 0..200 {
        if unseen.is_empty() {
            break;
        }
        for (_, after) in plans().new_tree(&mut runner).unwrap().current().play() {
            unseen.retain(|&kind| attacks(&after).all(|(_, attack)| attack.kind != kind));
        }
    }
    assert_eq!(unseen, []);
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn any_turn_plays_and_can_be_told_to_everyone(plan in meddled_plans()) {
        let (_, last) = plan.play().pop().unwrap();
        prop_assert!(last.battle.units.is_sorted_by(|a, b| a.id < b.id));
        for viewer in SIDES.into_iter().chain(["gm", "public"]) {
            let view = last.view(viewer);
            for event in view.events() {
                let target = match &event.what {
                    EventKind::Attack(attack) => Some(attack.target),
                    _ => None,
                };
                prop_assert!(event.unit.is_none_or(|id| view.contact(id).is_some()));
                prop_assert!(target.is_none_or(|id| view.name(id) != "a lost contact"));
            }
            words_for(&last, viewer);
        }
    }

    #[test]
    fn nothing_grows_back_or_returns_unasked(plan in plans()) {
        for (before, after) in plan.play() {
            for old in &before.battle.units {
                let Some(new) = after.battle.unit(old.id) else { continue };
                let pairs = strength(old).into_iter().zip(strength(new));
                prop_assert!(pairs.clone().all(|(old, new)| new <= old), "{}: {pairs:?}", old.name);
                prop_assert!(!old.status.is_gone() || old.status == new.status, "{}", old.name);
                let is_wreck = new.ship().and_then(|ship| ship.hull.as_ref()).is_some_and(|hull| hull.left() == 0);
                prop_assert!(!is_wreck || new.status.is_gone(), "{}", old.name);
            }
        }
    }

    #[test]
    fn a_destroyed_system_or_unit_never_acts(plan in plans()) {
        for (before, after) in plan.play() {
            for (id, attack) in attacks(&after) {
                let Some(unit) = before.battle.unit(id) else { continue };
                prop_assert!(!unit.status.is_gone(), "{}", unit.name);
                if let (Some(ship), Some(system)) = (unit.ship(), attack.system) {
                    prop_assert!(ship.systems[system].ready(), "{} of {}", attack.weapon, unit.name);
                }
            }
        }
    }

    #[test]
    fn a_system_fires_once_and_a_ship_at_one_target_for_each_fire_control(plan in plans()) {
        for (before, after) in plan.play() {
            let (mut fired, mut targets) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
            for (id, attack) in attacks(&after).filter(|(_, attack)| attack.kind != AttackKind::Blast) {
                prop_assert!(attack.system.is_none() || fired.insert((id, attack.system)), "{attack:?}");
                if attack.kind == AttackKind::Gun {
                    targets.entry(id).or_default().insert(attack.target);
                }
            }
            for (id, targets) in targets {
                let ship = before.battle.unit(id).and_then(Unit::ship).unwrap();
                prop_assert!(targets.len() <= ship.count(SystemKind::FireControl));
            }
        }
    }

    #[test]
    fn the_same_inputs_give_the_same_turn(plan in meddled_plans()) {
        prop_assert_eq!(history(&plan), history(&plan));
    }

    #[test]
    fn the_order_of_ships_in_the_files_changes_nothing(plan in plans(), cut in 0..8_usize) {
        let mut shuffled = plan.clone();
        shuffled.ships.reverse();
        shuffled.ships.rotate_left(cut);
        for ((one, its_events), (other, events)) in history(&plan).into_iter().zip(history(&shuffled)) {
            prop_assert_eq!((one.units, one.intel, one.outcome), (other.units, other.intel, other.outcome));
            prop_assert_eq!(its_events, events);
        }
    }

    #[test]
    fn a_correction_to_one_ship_leaves_other_ships_dice_alone(
        mut plan in plans(),
        correction in prop::sample::select(&["remove", "hold fire", "set position 3,3", "fit A-Battery"][..]),
    ) {
        plan.turns.truncate(1);
        let mut corrected = plan.clone();
        corrected.turns[0].push(("gm", format!("Ajax: {correction}")));
        let (one, other) = (&plan.play()[0].1, &corrected.play()[0].1);
        let rerun = shots(other);
        for (gun, dice) in shots(one) {
            // At another range or target a gun may roll more dice or fewer, but the same ones first.
            let again = rerun.get(&gun).copied().unwrap_or_default();
            prop_assert!(dice.starts_with(again) || again.starts_with(dice), "{dice:?} became {again:?}");
        }
    }

    #[test]
    fn a_battle_with_its_orders_and_events_survives_json(plan in meddled_plans()) {
        for (before, after) in plan.play() {
            let mut battle = after.battle;
            let history = std::mem::take(&mut battle.history);
            let saved = (before.orders, battle, history, after.events);
            let text = serde_json::to_string(&saved).unwrap();
            prop_assert_eq!(saved, serde_json::from_str(&text).unwrap());
        }
    }
}
