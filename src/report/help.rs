//! Teaching the orders: a primer for the opening mail, and the full reference for `help`.

use super::letter::{Block, Letter};
use super::own_text::{HELP_OPENING, HELP_TITLE, PRIMER_HEADING, PRIMER_OPENING};
use crate::formats::orders::{Topic, usage, write_heading, write_order};
use crate::model::{FireOrder, Order, OrderKind, Status, Target};
use crate::rulebook::{Edges, Fire, Fog, Movement, Options, Sequence};
use crate::view::{Contact, View};
use strum::VariantArray;

/// The game's options, in a sentence or two.
pub fn terms(options: &Options) -> String {
    let rules = format!("The rules are {}", options.edition.title);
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

/// The orders that the opening mail shows, for the first of these ships that is in play.
pub fn example(view: &View, fleet: &[Contact]) -> Option<String> {
    let mut ships = fleet.iter().filter(|unit| unit.is_active());
    let (flagship, ship) = ships.find_map(|unit| Some((unit, unit.ship()?)))?;
    let plot = match view.options().movement {
        Movement::Cinematic if ship.thrust().is_some_and(|thrust| thrust < 2) => "S1",
        Movement::Cinematic => "S1+1",
        Movement::Vector => "TS1 MD1",
    };
    let enemy = view
        .contacts()
        .find(|other| other.is_active() && other.ship().is_some() && other.is_enemy_of(flagship));
    let fire = enemy.filter(|_| view.is_armed(ship)).map(|enemy| {
        let targets = vec![Target::Unit(enemy.short_name().to_owned()), Target::Nearest];
        format!("\n  {}", write_order(&Order::Fire(FireOrder::at(targets))))
    });
    Some(format!(
        "{} {plot}{}",
        write_heading(flagship.short_name()),
        fire.unwrap_or_default()
    ))
}

/// All that a new player needs for their first turn, in terms of their own ships.
pub(super) fn primer(view: &View, fleet: &[Contact]) -> Vec<Block> {
    let options = view.options();
    let Some(example) = example(view, fleet) else {
        return Vec::new();
    };
    let steering = match options.movement {
        Movement::Cinematic => {
            "S1 turns one clock point to starboard (clockwise) and P1 to port; +1 and -1 change speed. Each point costs 1 thrust. Plain words do too, such as \"hard to port\" or \"speed 10\"."
        }
        Movement::Vector => {
            "Your ship keeps drifting. TS1 or TP1 turns its bow one clock point to starboard or port; MD1 then burns 1 thrust that way. Plain words do too, such as \"rotate port 1, burn 4\"."
        }
    };
    let mut points = vec![steering.to_owned()];
    if example.contains('\n') {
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
    points.push("You get a receipt, and can reply again to change anything. Start with \"what if\" to try orders without giving them, and reply \"help\" for every order.".to_owned());
    vec![
        Block::heading(PRIMER_HEADING),
        Block::paragraph(PRIMER_OPENING),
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
type Examples = &'static [(&'static str, &'static str)];

const CINEMATIC: Examples = &[
    ("S1+2", "turn 1 point to starboard, and speed up by 2"),
    ("P2 -1", "turn 2 points to port, and slow down by 1"),
    ("course 4, speed 10", "the turn and thrust that give these"),
    ("hard to port", "as sharp a turn as the ship can make"),
    (
        "full speed",
        "use all the thrust that is left; all stop brakes with it",
    ),
    ("steady", "hold course and speed"),
];
const VECTOR: Examples = &[
    ("TP2 MD4", "turn the bow 2 points to port, then burn 4"),
    ("MD4 TS3", "burn first, then turn to starboard"),
    ("PP1", "push 1 to port; PS to starboard, PR astern"),
    ("rotate port 2, burn 4", "the same as TP2 MD4"),
    ("face Heron", "turn the bow to where it would drift to"),
    ("coast", "drift"),
];
const GROUPS: Examples = &[
    ("all: +2", "every ship of yours; a ship's own line beats it"),
    ("Kestrel and Osprey: S1", "several ships"),
    ("cruisers: fire at nearest", "a class or a size"),
    ("the rest: steady", "those that you have not named"),
    ("Osprey: same as Kestrel", "its move and its fire orders"),
    ("all: same as last turn", "fly the last plot again"),
];
const ROLL: Examples = &[(
    "roll",
    "swap the port and starboard arcs, for 1 point of turn",
)];
const PLAYER: Examples = &[
    (
        "say all: Surrender!",
        "goes out with the report; also say side, say gm, say NAME",
    ),
    (
        "what if",
        "answer the orders below with a receipt, and file nothing",
    ),
    ("status", "your orders so far, and the deadline"),
    ("resend", "the last report again"),
    ("wait", "do not run the turn before its deadline"),
    ("ready", "take back a wait"),
    ("help", "this mail"),
];

/// Every order that this game's options allow.
pub fn help(options: &Options) -> Letter {
    let when = |condition: bool, topic: Examples| if condition { topic } else { &[] };
    let plots = if options.movement == Movement::Vector {
        VECTOR
    } else {
        CINEMATIC
    };
    let can_roll = options.edition.can_roll || options.movement == Movement::Vector;
    let of_topic = |topic: Topic| -> Vec<_> {
        // `clear` sorts first among orders, but reads best last.
        let kinds = OrderKind::VARIANTS[1..].iter().chain([&OrderKind::Clear]);
        let usages = kinds
            .map(|&kind| usage(kind))
            .filter(|usage| usage.topic == topic);
        usages.flat_map(|usage| usage.examples).copied().collect()
    };
    let mut for_a_ship = of_topic(Topic::Ship);
    if options.fog == Fog::Sensors {
        for_a_ship.extend(of_topic(Topic::Sensors));
    }
    let sections = [
        ("Moving", [plots, when(can_roll, ROLL)].concat()),
        (
            "Helm orders (these stand until the ship gets a plot)",
            of_topic(Topic::Helm),
        ),
        ("Several ships at once", GROUPS.to_vec()),
        (
            "Firing (these orders stand until changed)",
            of_topic(Topic::Firing),
        ),
        ("Other orders for a ship", for_a_ship),
        (
            "Under a squadron's name, such as \"Kestrel A:\" (these stand too)",
            of_topic(Topic::Squadron),
        ),
        ("To the referee and the other players", PLAYER.to_vec()),
    ];
    let mut blocks = vec![
        Block::Title(HELP_TITLE.to_owned()),
        Block::Paragraph(format!(
            "{HELP_OPENING} Write a unit's name, then its orders, in notation or in plain words. \
             The start of a name will do. A later mail replaces only the same kind of order for the \
             same unit, unless you write \"also\". The receipt says what became of every line."
        )),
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
