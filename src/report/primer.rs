//! The primer in the opening mail: all that a new player needs for their first turn.

use super::help::when_guns_fire;
use super::letter::Block;
use super::own_text::{PRIMER_HEADING, PRIMER_OPENING};
use crate::forecast;
use crate::model::{FireOrder, Order, Status, Target};
use crate::orders::{write_heading, write_order};
use crate::rulebook::Movement;
use crate::view::{Contact, View};

/// The orders that the opening mail shows, for the first of these ships that is in play or due.
pub fn example(view: &View, fleet: &[Contact]) -> Option<String> {
    let due = fleet
        .iter()
        .filter(|unit| matches!(unit.status, Status::Due(_)));
    let mut ships = fleet.iter().filter(|unit| unit.is_on_table()).chain(due);
    let (flagship, ship) = ships.find_map(|unit| Some((unit, unit.ship()?)))?;
    let plot = match view.options().movement {
        Movement::Cinematic if ship.thrust().is_some_and(|thrust| thrust < 2) => "S1",
        Movement::Cinematic => "S1+1",
        Movement::Vector => "TS1 MD1",
    };
    let enemy = view.contacts().find(|other| {
        other.is_active() && other.ship().is_some() && view.alliances().are_enemies(other, flagship)
    });
    let fire = enemy
        .filter(|_| forecast::is_armed(view, ship))
        .map(|enemy| {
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
    if !fleet.iter().any(|unit| unit.is_on_table()) {
        points.insert(
            0,
            "Your ships have yet to arrive, so no orders are due from you until they have."
                .to_owned(),
        );
    }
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
    if fleet
        .iter()
        .any(|&unit| !forecast::special_orders(view, unit).is_empty())
    {
        points.push("The form's \"may add\" lines show orders for your ships' special systems. To give one, copy it to a line of its own, without the #.".to_owned());
    }
    points.push("You get a receipt, and can reply again to change anything. Start with \"what if\" to try orders without giving them, and reply \"help\" for every order.".to_owned());
    vec![
        Block::heading(PRIMER_HEADING),
        Block::paragraph(PRIMER_OPENING),
        Block::Lines(example),
        Block::Bullets(points),
    ]
}
