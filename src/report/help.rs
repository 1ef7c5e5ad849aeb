//! Teaching the orders: a primer for the opening mail, and the full reference for `help`.

use super::letter::{Block, Letter};
use crate::formats::orders::{write_heading, write_order};
use crate::model::{
    Edges, Fire, FireOrder, Fog, Movement, Options, Order, Ruleset, Sequence, Status, Target,
};
use crate::view::{Contact, View};

/// The game's options, in a sentence or two.
pub fn terms(options: &Options) -> String {
    let rules = match options.rules {
        Ruleset::Ft2 => "The rules are Full Thrust second edition",
        Ruleset::Fb => "The rules are Full Thrust with Fleet Book 1",
    };
    let switches = [
        (options.movement == Movement::Vector, "vector movement"),
        (options.fire == Fire::Alternating, "ships firing by turns"),
        (options.fog == Fog::Sensors, "fog of war"),
        (options.core_systems, "core systems"),
        (options.morale, "fighter morale"),
        (options.interceptors, "interceptors"),
        (options.aft_fire, "aft fire when coasting"),
    ];
    let chosen: Vec<&str> = switches
        .into_iter()
        .filter_map(|(on, name)| on.then_some(name))
        .collect();
    let mut terms = match chosen.as_slice() {
        [] => format!("{rules}."),
        _ => format!("{rules}, using {}.", super::phrases::listed(&chosen)),
    };
    if options.edges == Edges::Retreat {
        terms.push_str(" A ship that leaves the map is out of the game.");
    }
    terms.extend(
        options
            .turn_limit
            .map(|limit| format!(" The game ends after turn {limit}.")),
    );
    terms
}

/// All that a new player needs for their first turn, in terms of their own ships.
pub(super) fn primer(view: &View, fleet: &[Contact]) -> Vec<Block> {
    let options = view.options();
    let Some((flagship, ship)) = fleet
        .iter()
        .filter(|unit| unit.is_active())
        .find_map(|unit| Some((unit, unit.ship()?)))
    else {
        return Vec::new();
    };
    let (plot, steering) = match options.movement {
        Movement::Cinematic => (
            if ship.thrust().is_some_and(|thrust| thrust < 2) {
                "S1"
            } else {
                "S1+1"
            },
            "S1 turns one clock point to starboard (clockwise) and P1 to port; +1 and -1 change speed. Each point costs 1 thrust.",
        ),
        Movement::Vector => (
            "TS1 MD1",
            "Your ship keeps drifting. TS1 or TP1 turns its bow one clock point to starboard or port; MD1 then burns 1 thrust that way.",
        ),
    };
    let is_armed = |unit: &Contact| unit.ship().is_some_and(|ship| view.is_armed(ship));
    let enemy = view
        .contacts()
        .find(|other| other.is_active() && other.ship().is_some() && other.is_enemy_of(flagship));
    let mut example = format!("{} {plot}", write_heading(flagship.short_name()));
    let mut points = vec![steering.to_owned()];
    if let Some(enemy) = enemy.filter(|_| is_armed(flagship)) {
        let order = Order::Fire(FireOrder {
            weapon: None,
            targets: vec![Target::Unit(enemy.short_name().to_owned()), Target::Nearest],
            within: None,
            aim: None,
        });
        example.push_str(&format!("\n  {}", write_order(&order)));
        points.push(format!(
            "{} With no fire order, they take the nearest enemy.",
            when_guns_fire(options)
        ));
    }
    let aboard = fleet.iter().filter(|unit| unit.status == Status::Aboard);
    if let Some(group) = aboard.filter_map(|unit| unit.squadron()).next() {
        points.push(format!(
            "To send out fighters, give their ship \"steady; launch {}\". They find their own target.",
            group.letter
        ));
    }
    points.push("You get a receipt, and can reply again to change anything. Reply \"help\" for every order.".to_owned());
    vec![
        Block::heading("How to play"),
        Block::paragraph("Press Reply, and type something like this for each ship:"),
        Block::Lines(example),
        Block::Bullets(points),
    ]
}

fn when_guns_fire(options: &Options) -> &'static str {
    match options.sequence {
        Sequence::Standard => {
            "Guns fire after all ships move, at the first target on your list that they can reach."
        }
        Sequence::FireFirst => {
            "Guns fire before ships move, at the first target on your list that they can reach."
        }
        Sequence::TwoPhase => {
            "After the move you get a new map, and can choose your targets again."
        }
    }
}

/// Orders, each with what it does.
type Topic = &'static [(&'static str, &'static str)];

const CINEMATIC: Topic = &[
    ("S1+2", "turn 1 point to starboard, and speed up by 2"),
    ("P2 -1", "turn 2 points to port, and slow down by 1"),
    ("steady", "hold course and speed"),
];
const VECTOR: Topic = &[
    ("TP2 MD4", "turn the bow 2 points to port, then burn 4"),
    ("MD4 TS3", "burn first, then turn to starboard"),
    ("PP1", "push 1 to port; PS to starboard, PR astern"),
    ("steady", "drift"),
];
const ROLL: Topic = &[(
    "roll",
    "swap the port and starboard arcs, for 1 point of turn",
)];
const GUNS: Topic = &[
    (
        "fire at Heron, nearest",
        "each weapon takes the first target that it can reach",
    ),
    (
        "fire at weakest within 12",
        "also: escort, cruiser, capital",
    ),
    (
        "fire B-Battery #2 at Heron",
        "one weapon's own line; one-shot weapons need one",
    ),
    (
        "aim Fire Control",
        "what needle beams and needle missiles go for",
    ),
    ("hold fire", "or hold one weapon: hold B-Battery"),
    ("fire at will", "back to the nearest enemy"),
];
const SHIP: Topic = &[
    ("repair Drive, Fire Control", "otherwise the crew choose"),
    ("defend Heron", "lend area defences to a friend within 6"),
    (
        "salvo at Heron",
        "at where it would drift to; or salvo at 40,25",
    ),
    ("missile at Heron", "one missile for each such line"),
    ("mine", "drop a mine; sweep clears them"),
    ("ram Heron", "needs to end within 2, and a lucky roll"),
    ("jump", "no thrust or fire now, and gone next turn"),
    ("surrender", "take this ship out of the game"),
    ("clear", "cancel all of this unit's orders"),
];
const SENSORS: Topic = &[
    ("scan Bogey 3", "identify it at up to 54, and show yourself"),
    ("ecm on", "spoil enemy scans, and your own; ecm off"),
];
const CARRIER: Topic = &[
    ("launch A", "the ship must hold course and speed"),
    ("recover A", "likewise"),
];
const SQUADRON: Topic = &[
    ("attack Heron", "or attack nearest"),
    ("intercept Heron A", "or intercept nearest"),
    ("screen Kestrel", "escort a friend against fighters"),
    ("move to 40,25", "fly there and wait"),
    ("return", "go home to re-arm"),
];
const PLAYER: Topic = &[
    (
        "say all: Surrender!",
        "goes out with the report; also say side, say gm, say NAME",
    ),
    ("status", "your orders so far, and the deadline"),
    ("resend", "the last report again"),
    ("wait", "do not run the turn before its deadline"),
    ("ready", "take back a wait"),
    ("help", "this mail"),
];

/// Every order that this game's options allow.
pub fn help(options: &Options) -> Letter {
    let when = |condition: bool, topic: Topic| if condition { topic } else { &[] };
    let plots = if options.movement == Movement::Vector {
        VECTOR
    } else {
        CINEMATIC
    };
    let can_roll = options.rules == Ruleset::Fb || options.movement == Movement::Vector;
    let sections = [
        ("Moving", [plots, when(can_roll, ROLL)].concat()),
        ("Firing (these orders stand until changed)", GUNS.to_vec()),
        (
            "Other orders for a ship",
            [SHIP, when(options.fog == Fog::Sensors, SENSORS), CARRIER].concat(),
        ),
        (
            "Under a squadron's name, such as \"Kestrel A:\" (these stand too)",
            SQUADRON.to_vec(),
        ),
        ("To the referee and the other players", PLAYER.to_vec()),
    ];
    let mut blocks = vec![
        Block::Title("How to write orders".to_owned()),
        Block::paragraph(
            "Reply to your latest report, and type above the quoted text. Write a unit's name and a colon, \
             then its orders, on separate lines or parted by semicolons. Any part of a name will do. \
             A later mail replaces only the same kind of order for the same unit.",
        ),
        Block::Paragraph(format!("{} {}", terms(options), when_guns_fire(options))),
    ];
    for (heading, orders) in sections {
        let lines = orders
            .iter()
            .map(|(order, meaning)| format!("\"{order}\" - {meaning}"));
        blocks.extend([Block::heading(heading), Block::Bullets(lines.collect())]);
    }
    Letter::of(&blocks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::{Source, factors, orders};
    use crate::model::{Clause, Rulebook};

    #[test]
    fn every_order_in_the_reference_reads() {
        let book = Rulebook {
            options: Options::default(),
            factors: factors::built_in(Ruleset::Ft2),
        };
        for (order, _) in [
            CINEMATIC, VECTOR, ROLL, GUNS, SHIP, SENSORS, CARRIER, SQUADRON, PLAYER,
        ]
        .concat()
        {
            let sheet = orders::read(&Source::new("help", order), &[], &book);
            let is_an_order =
                |clause: &Clause| !matches!(clause, Clause::Unreadable { .. } | Clause::Heading(_));
            assert!(
                matches!(&sheet.entries[..], [entry] if is_an_order(&entry.clause)),
                "{order}"
            );
        }
    }
}
