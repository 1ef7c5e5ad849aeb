//! The examples that `help` gives for each kind of order.

use crate::model::OrderKind;

/// The part of `help` that an order stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Helm,
    Firing,
    Ship,
    /// For a ship, in a game with fog.
    Sensors,
    Squadron,
    /// For a system that few ships have. Its examples are made from the reader's own ships.
    Special,
}

/// Orders of a kind, each with what it does.
#[rustfmt::skip]
pub fn usage(kind: OrderKind) -> (Topic, &'static [(&'static str, &'static str)]) {
    use Topic::{Firing, Helm, Sensors, Ship, Special, Squadron};
    match kind {
        // Plots differ with the game's movement, and `help` has a section for each.
        OrderKind::Plot => (Ship, &[]),
        OrderKind::Steer => (Helm, &[
            ("follow Osprey", "keep formation with a friend"),
            ("close on Heron", "make for it; or close on nearest"),
            ("keep range 30 from Heron", "stand off at that range"),
        ]),
        OrderKind::Fire => (Firing, &[
            ("fire at Heron, nearest", "each weapon takes the first target that it can reach"),
            ("fire at weakest within 12", "also a size, such as capital, or a class, such as the carrier"),
            ("fire B-Battery #2 at Heron", "one weapon's own line; one-shot weapons need one"),
            ("fire everything at Heron", "one-shot weapons too"),
            ("hold fire", "or hold one weapon: hold B-Battery"),
            ("fire at will", "back to the nearest enemy"),
        ]),
        OrderKind::Truce => (Firing, &[
            ("fire at red", "the nearest ship of that side"),
            ("hold fire at red", "keep a truce with that side, until: end truce"),
        ]),
        OrderKind::Spare => (Firing, &[("don't fire at Heron", "leave it out, until you name it as a target")]),
        OrderKind::Aim => (Firing, &[("aim Fire Control", "what needle beams and needle missiles go for")]),
        OrderKind::Repair => (Ship, &[("repair Drive, Fire Control", "otherwise the crew choose")]),
        OrderKind::Defend => (Ship, &[("defend Osprey", "lend area defences to a friend within 6")]),
        OrderKind::Launch => (Ship, &[("launch A", "the ship must hold course and speed")]),
        OrderKind::Recover => (Ship, &[("recover A", "likewise")]),
        OrderKind::Salvo => (Ship, &[("salvo at Heron", "at where it would drift to; or salvo at 40,25")]),
        OrderKind::Missile => (Ship, &[("missile at Heron", "one missile for each such line")]),
        OrderKind::Mine => (Ship, &[("mine", "drop a mine")]),
        OrderKind::Sweep => (Ship, &[("sweep", "clear mines, in place of firing")]),
        OrderKind::Scan => (Sensors, &[("scan Bogey 3", "identify it at up to 54, and show yourself")]),
        OrderKind::Ecm => (Sensors, &[("ecm on", "spoil enemy scans, and your own; ecm off")]),
        OrderKind::Jump => (Ship, &[("jump", "no thrust or fire now, and gone next turn")]),
        OrderKind::Ram => (Ship, &[("ram Heron", "needs to end within 2, and a lucky roll")]),
        OrderKind::Surrender => (Ship, &[("surrender", "take this ship out of the game")]),
        OrderKind::Mission => (Squadron, &[
            ("attack Heron", "or attack nearest"),
            ("intercept Heron A", "or intercept nearest"),
            ("screen Kestrel", "escort a friend against fighters"),
            ("move to 40,25", "fly there and wait"),
            ("return", "go home to re-arm"),
            ("land on Kestrel", "re-arm on another ship of your side"),
        ]),
        OrderKind::Clear => (Ship, &[
            ("cancel launch", "take back one kind of order"),
            ("clear", "cancel all of this unit's orders"),
        ]),
        _ => (Special, &[]),
    }
}
