//! Why an order failed or a weapon was silent, in words.

use super::phrases::{count, range, tenths};
use crate::model::{Equipment, Fault, Status, UnitId};
use crate::rulebook::Movement;
use crate::view::View;

/// A clause that can follow "because". `target` is what the order or the weapon was aimed at.
pub fn explain(view: &View, fault: &Fault, target: Option<UnitId>) -> String {
    let target = target.map_or("the target", |id| view.name(id));
    match *fault {
        Fault::TooMuchThrust { needs, has } => format!("this needs {needs} thrust, and the ship has {has}"),
        Fault::TooSharpATurn { needs, most } => {
            format!("this takes {} of turn, and the ship can make {most}", count(needs, "point"))
        }
        Fault::TooMuchForThrusters { needs, has } => {
            format!("this needs {}, and the ship has {has}", count(needs, "thruster point"))
        }
        Fault::BrakesPastZero { velocity } => format!("the ship's speed is {}, and cannot go below 0", tenths(velocity)),
        Fault::VelocityDiffers { stated, actual } => format!("the plot says speed {stated} where it would be {}", tenths(actual)),
        Fault::CourseDiffers { stated, actual } => format!("the plot says course {stated} where it would be {actual}"),
        Fault::RepeatedManoeuvre => "a turn allows one rotation, one push and one roll".to_owned(),
        Fault::WrongKindOfPlot => match view.options().movement {
            Movement::Cinematic => "this game has cinematic movement, with plots like S1+2".to_owned(),
            Movement::Vector => "this game has vector movement, with plots like TP2 MD4".to_owned(),
        },
        Fault::NotInTheseRules => "this game's rules have no such order".to_owned(),
        Fault::WrongKindOfUnit => "that is not for this kind of unit: a ship takes plots and fire \
                                   orders, and a squadron takes attack, intercept, screen, move to or return"
            .to_owned(),
        Fault::MoveIsOver => "the ships have moved, and only fire and repair orders are left to give".to_owned(),
        Fault::OutOfPlay(Status::Due(turn)) => format!("it does not arrive until turn {turn}"),
        Fault::OutOfPlay(Status::Aboard) | Fault::StillAboard => "the squadron is aboard".to_owned(),
        Fault::OutOfPlay(status) => format!("it is out of the game ({})", status.word()),
        Fault::Adrift => "the ship is out of control".to_owned(),
        Fault::Jumping => "the ship is jumping out".to_owned(),
        Fault::Sweeping => "the ship is sweeping mines".to_owned(),
        Fault::NotFitted(equipment) => format!("the ship has no {}", equipment.word()),
        Fault::KnockedOut(Equipment::Weapons) => "that weapon is destroyed".to_owned(),
        Fault::KnockedOut(Equipment::Bay) => "the bay is wrecked".to_owned(),
        Fault::KnockedOut(equipment) => format!("the ship has no working {}", equipment.word()),
        Fault::NoneLeft(Equipment::Weapons) => "that weapon has fired its one shot".to_owned(),
        Fault::NoneLeft(Equipment::Salvos) => "the magazine is empty or destroyed".to_owned(),
        Fault::NoneLeft(equipment) => format!("the ship has no {} left", equipment.word()),
        Fault::TooMany { most } => format!("the most that it can manage is {most}"),
        Fault::NotAWeapon => "that system does not fire at ships".to_owned(),
        Fault::NotBroken => "that system is not broken".to_owned(),
        Fault::PastRepair => "that system is past repair".to_owned(),
        Fault::TargetGone(id) => format!("{} is not in play", view.name(id)),
        Fault::WrongKindOfTarget(id) => format!("{} is the wrong kind of target for it", view.name(id)),
        Fault::OutOfRange { range: distance, reach } => {
            format!("{target} is at range {}, beyond {}", range(distance), tenths(reach))
        }
        Fault::Obscured => format!("stealth, a field or ECM puts {target} out of reach"),
        Fault::OutOfArc(arc) => format!("{target} is out of arc, in {arc}"),
        Fault::Astern => format!("{target} is astern, where it may not fire"),
        Fault::BlockedBy(body) => format!("{} is in the way", view.name(body)),
        Fault::LostInDust => format!("{target} was lost in the dust"),
        Fault::NotAnEnemy => "that side is not an enemy".to_owned(),
Fault::Truce => "a truce with that side stands, or an order not to fire at that unit".to_owned(),
Fault::NoTarget => "no such target is anywhere near".to_owned(),
        Fault::FireControlsBusy => format!("no fire control was free for {target}"),
        Fault::LowCharge { needs, has } => format!("it needs {needs} charge, and the capacitor has {has}"),
        Fault::Held => "it was ordered to hold".to_owned(),
        Fault::AwaitsOrder => "a one-shot weapon waits for an order that names it".to_owned(),
        Fault::Defending => "it fired at fighters or missiles instead".to_owned(),
        Fault::Manoeuvring => "a ship must hold course and speed to launch or recover".to_owned(),
        Fault::NotAboard => "the squadron is in flight already".to_owned(),
        Fault::Rearming(Some(turn)) => format!("the squadron is re-arming until turn {turn}"),
        Fault::Rearming(None) => "the squadron cannot fly again in this battle".to_owned(),
        Fault::NoRoomAboard => "no working bay has room".to_owned(),
        Fault::CannotAttackShips => "these fighters have nothing that can hurt a ship".to_owned(),
        Fault::Resting(turn) => format!("that weapon cannot fire again until turn {turn}"),
        Fault::Covered => "a ship cannot do that under a cloak, a shroud or a reflex field".to_owned(),
        Fault::PowerDiverted => "the nova cannon or wave gun takes all of the ship's power".to_owned(),
        Fault::MustCoast => "a ship must coast on the turn after a spinal mount fires, and while a nova cannon does".to_owned(),
        Fault::TurnedLastTurn => "with thrust 1, a ship cannot turn on two turns running".to_owned(),
        Fault::TooClose { range: distance, least } => format!("{target} is at range {}, and a first stage flies at least {}", range(distance), tenths(least)),
        Fault::FriendInTheWay(friend) => format!("{} is in the line of fire; add \"regardless\" to fire anyway", view.name(friend)),
        Fault::OffTheBow => format!("{target} is more than 15 degrees off the bow"),
        Fault::Jammed => "the ship's own area ECM blinds its fire controls".to_owned(),
        Fault::CloakIsUp => "the cloak is up already, and must run its time".to_owned(),
        Fault::NoSuchSetting => "it has no such setting".to_owned(),
        Fault::TooLateToTune => "that weapon can be tuned only with the first turn's orders".to_owned(),
        Fault::TooWellProtected => format!("{target} has armour, a screen or a field left"),
        Fault::NotAlongside => format!("it must be within 6 of {target}, 1 of its speed and 1 point of its course"),
        Fault::ScreensBarLanding => format!("the advanced screens of {target} keep shuttles off"),
        Fault::NotBegun => "the battle has not begun, and until it does a ship can only be deployed".to_owned(),
        Fault::SetupIsOver => "ships are deployed only in a set-up round, before the battle".to_owned(),
        Fault::FixedInPlace => "the scenario says where this ship starts".to_owned(),
        Fault::OutsideZone(zone) => format!("that place is outside {}", super::objectives::zone(&zone)),
        Fault::TooFast { most } => format!("a ship may start at speed {most} at most"),
        Fault::InsideTerrain(body) => format!("that place is inside {}", view.name(body)),
        Fault::Engaged => format!("{target} was attacking or in a dogfight, where only point defence can reach it"),
        Fault::CannotLandOn(id) => format!("{} must be a ship of the same side, with a working bay for it", view.name(id)),
        Fault::InDogfight => "it was busy with enemy fighters".to_owned(),
    }
}

/// The same, for an order that says itself what it was aimed at.
pub fn explain_order(view: &View, order: &crate::model::Order, fault: &Fault) -> String {
    let mut target = None;
    order.map(|&id| target = target.or(Some(id)));
    explain(view, fault, target)
}
