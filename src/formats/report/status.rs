//! The `Status` line, and what a ship's class says of it.

use super::clauses::{count, take_facts};
use super::values::expected;
use crate::model::class::{is_decoy, is_merchant};
use crate::model::{Ship, ShipState, Status, Unit, words};

/// The status that a word names, if it is one that ships and squadrons share.
pub fn named(word: &str) -> Option<Status> {
    use Status::{
        Active, Captured, Destroyed, Exited, Jumped, Removed, Retreated, Spent, Surrendered,
    };
    [
        Active,
        Destroyed,
        Jumped,
        Retreated,
        Exited,
        Surrendered,
        Captured,
        Spent,
        Removed,
    ]
    .into_iter()
    .find(|status| status.word() == word)
}

pub fn read(text: &str, unit: &mut Unit, ship: &mut Ship) -> Result<(), String> {
    let unread = take_facts(text, |words| take(words, unit, ship).is_some());
    if unread.is_empty() {
        return Ok(());
    }
    let shape = "active, destroyed, jumped, retreated, exited, surrendered, captured, removed, cloaked, rolled or hulk";
    Err(expected(shape, &unread))
}

fn take(words: &[&str], unit: &mut Unit, ship: &mut Ship) -> Option<()> {
    let modifier = |word: &str| word.parse::<i32>().ok().map(i64::from);
    let state = &mut ship.state;
    match *words {
        ["ok" | "operational"] => {}
        ["rolled"] => state.rolled = true,
        ["hulk"] => state.hulk = true,
        ["ecm", "on"] => state.ecm = true,
        ["merchant"] => ship.merchant = true,
        ["dummy"] => ship.decoy = true,
        ["not", "a", "merchant"] => ship.merchant = false,
        ["not", "a", "dummy"] => ship.decoy = false,
        ["to-hit", change] => state.this_turn.modifiers.to_hit = modifier(change)?,
        ["screens", change] => state.this_turn.modifiers.screens = modifier(change)?,
        ["jumping", "since", "turn", n] => state.jumping_since = Some(count(n)?),
        ["stunned", "until", "turn", n] => state.stunned_until = Some(count(n)?),
        ["bridge", "out", "until", "turn", n] => state.bridge_out_until = Some(count(n)?),
        ["stunned", "for", "good"] => state.stunned_until = Some(u32::MAX),
        ["bridge", "out", "for", "good"] => state.bridge_out_until = Some(u32::MAX),
        ["air", "until", "turn", n] => state.air_until = Some(count(n)?),
        ["cloaked"] => unit.status = Status::Cloaked,
        ["cloaked", "until", "turn", n] => {
            (unit.status, state.special.cloak_until) = (Status::Cloaked, Some(count(n)?));
        }
        _ if take_special(words, state).is_some() => {}
        [word] => unit.status = named(word)?,
        [word, "on", "turn", n] => (unit.status, unit.ended) = (named(word)?, Some(count(n)?)),
        _ => return None,
    }
    Some(())
}

type Flag = fn(&mut ShipState) -> &mut bool;
type Turn = fn(&mut ShipState) -> &mut Option<u32>;

const FLAGS: [(&str, Flag); 9] = [
    ("cloaking device on", |it| &mut it.special.cloaked),
    ("shrouded", |it| &mut it.this_turn.shrouded),
    ("reflex field on", |it| &mut it.this_turn.reflex),
    ("nova cannon armed", |it| &mut it.this_turn.nova_armed),
    ("wave gun firing", |it| &mut it.this_turn.fires_wave),
    ("stealth off", |it| &mut it.special.stealth_off),
    ("active sensors", |it| &mut it.special.active_sensors),
    ("ECM off", |it| &mut it.special.ecm_off),
    ("area ECM on", |it| &mut it.special.area_ecm),
];

/// The number of a turn follows each.
const TURNS: [(&str, Turn); 3] = [
    ("cloak until turn", |it| &mut it.special.cloak_until),
    ("turned on turn", |it| &mut it.special.turned_on),
    ("spinal mount fired on turn", |it| {
        &mut it.special.spinal_fired_on
    }),
];

fn take_special(words: &[&str], state: &mut ShipState) -> Option<()> {
    let spell = |words: &[&str], phrase: &str| words.join(" ").eq_ignore_ascii_case(phrase);
    if let Some((_, flag)) = FLAGS.iter().find(|(phrase, _)| spell(words, phrase)) {
        *flag(state) = true;
        return Some(());
    }
    match *words {
        [n, "emergency", "burn" | "burns"] => state.special.emergencies = count(n)?,
        [n, "party" | "parties", "away"] => state.special.parties_away = count(n)?,
        [ref before @ .., n] => {
            let (_, turn) = TURNS.iter().find(|(phrase, _)| spell(before, phrase))?;
            *turn(state) = Some(count(n)?);
        }
        [] => return None,
    }
    Some(())
}

fn describe_special(mut state: ShipState) -> Vec<String> {
    let (mut clauses, special) = (Vec::new(), state.special);
    for (phrase, flag) in FLAGS {
        clauses.extend(flag(&mut state).then(|| phrase.to_owned()));
    }
    for (phrase, turn) in TURNS {
        clauses.extend(turn(&mut state).map(|turn| format!("{phrase} {turn}")));
    }
    clauses.extend(
        (special.emergencies > 0).then(|| words::count(special.emergencies, "emergency burn")),
    );
    clauses.extend(match special.parties_away {
        0 => None,
        1 => Some("1 party away".to_owned()),
        parties => Some(format!("{parties} parties away")),
    });
    clauses
}

/// All that is out of the ordinary about a unit, in the words of the `Status` line.
pub fn describe(unit: &Unit) -> Vec<String> {
    let gone = unit.status.is_gone().then(|| match unit.ended {
        Some(turn) => format!("{} on turn {turn}", unit.status.word()),
        None => unit.status.word().to_owned(),
    });
    let Some(ship) = unit.ship() else {
        return gone.into_iter().collect();
    };
    let state = &ship.state;
    let flag = |holds: bool, word: &str| holds.then(|| word.to_owned());
    let unlike_class = |is: bool, by_class: bool, word: &str| {
        flag(is && !by_class, word).or(flag(by_class && !is, &format!("not a {word}")))
    };
    let until = |what: &str, turn: Option<u32>| match turn? {
        turn if turn > super::LARGEST => Some(format!("{what} for good")),
        turn => Some(format!("{what} until turn {turn}")),
    };
    let modifier = |what: &str, change: i64| (change != 0).then(|| format!("{what} {change:+}"));
    let jumping = |turn| format!("jumping since turn {turn}");
    let all = [
        gone,
        flag(unit.status == Status::Cloaked, "cloaked"),
        unlike_class(ship.merchant, is_merchant(&unit.class), "merchant"),
        unlike_class(ship.decoy, is_decoy(&unit.class), "dummy"),
        flag(state.rolled, "rolled"),
        flag(state.hulk, "hulk"),
        flag(state.ecm, "ECM on"),
        state.jumping_since.map(jumping),
        until("stunned", state.stunned_until),
        until("bridge out", state.bridge_out_until),
        until("air", state.air_until),
        modifier("to-hit", state.this_turn.modifiers.to_hit),
        modifier("screens", state.this_turn.modifiers.screens),
    ];
    all.into_iter()
        .flatten()
        .chain(describe_special(*state))
        .collect()
}
