//! Random battles with random orders, good and bad, under every mix of options.

use super::game::Game;
use crate::rules::Seed;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub const SIDES: [&str; 3] = ["blue", "red", "green"];
const NAMES: [&str; 8] = [
    "Ajax", "Brand", "Crux", "Dirk", "Echo", "Foil", "Grail", "Hawk",
];

#[rustfmt::skip]
const OPTIONS: &[&[&str]] = &[
    &["rules=ft2", "rules=fb"],
    &["movement=cinematic", "movement=cinematic", "movement=vector"],
    &["sequence=standard", "sequence=fire-first", "sequence=two-phase"],
    &["fire=simultaneous", "fire=alternating"],
    &["fog=open", "fog=sensors"],
    &["edges=open", "edges=retreat"],
    &["whole_mu", "whole_mu=false"],
    &["rerolls", "rerolls=false"],
    &["aft_fire", "aft_fire=false"],
    &["core_systems", "core_systems=false"],
    &["morale", "morale=false"],
    &["interceptors", "interceptors=false"],
];

const ARMOUR: &[&str] = &["0", "1", "2", "4", "1 regenerating"];

const HOUSE_RULES: &str = "
row house  1  Lance  2d6 armour|heat / 2 hull  1 hull  range 12, stun 1, stat heat 2
row house  2  Burst  d6 / (d6 - 1)  -  range 18, hit 3, aoe 3, blast 9, att -1, def -1";

#[rustfmt::skip]
const FITTINGS: &[&str] = &[
    "FC", "FC", "A-Battery", "B-Battery (P/F/S)", "2 x C-Battery", "B4 (all)", "Pulse Torpedo",
    "Needle Beam", "Submunition Pack", "HBW-2 (A)", "HBW-3 (F);   HBW Capacitor (6): 4",
    "EarthForce Beam (F);   Capacitor (6): 3", "Lance", "Burst", "B-Battery - DESTROYED",
    "Screen", "2 x PDAF", "PDAF - DESTROYED", "ADAF", "ADFC", "Damage Control", "Jump Engines",
    "Hangar: 6 fighters", "Hangar: 4 heavy fighters", "Hangar: 6 interceptors",
    "Hangar: 5 torpedo fighters", "Hangar: 3 fast fighters", "2 x Missile", "EMP Missile",
    "Needle Missile", "Salvo Rack", "Salvo Launcher; Magazine: 2 salvos", "Minelayer",
    "Minelayer", "Minesweeper", "Superior Sensors", "Area ECM",
];

/// `@` stands for another ship.
#[rustfmt::skip]
const ORDERS: &[&str] = &[
    "+2", "-3", "S1", "P2+1", "S6", "roll", "MD3", "TS3 MD2", "PP1 TP2", "fire at @",
    "fire at @, weakest within 20", "fire at capital, escort", "fire Submunition Pack at @",
    "hold fire", "hold PDAF", "fire at will", "aim FC", "repair B-Battery", "defend @", "launch A",
    "launch A", "launch A, B", "recover A", "salvo at @", "salvo at 0,0", "missile at @",
    "missile at @", "mine", "mine", "mine", "sweep", "scan @", "ecm on", "jump", "ram @",
    "surrender", "clear", "missile at @", "missile at @", "salvo at @", "salvo at @",
];

#[rustfmt::skip]
const MISSIONS: &[&str] = &[
    "attack @", "attack weakest", "attack cruiser", "intercept nearest", "screen @",
    "move to 0,0", "return",
];

#[rustfmt::skip]
const EDICTS: &[&str] = &[
    "damage 5", "after damage -9", "set hull 0", "set hull 50", "destroy FC", "destroy Hangar",
    "restore PDAF", "remove", "set side red", "set velocity 0", "set position 0,0",
    "set arrival 4", "set mass 0", "set thrust 0", "fit A-Battery", "after add spare.txt",
    "destroy Bridge", "after end game",
];

#[rustfmt::skip]
const CONTINUUM_FITTINGS: &[&str] = &[
    "Advanced Fire Control", "B3", "Graser-2 (all)", "Phaser-2", "Plasma Cannon-2", "EMP Projector-2", "K-Gun-1",
    "Needle Beam-2", "Pulser", "Fusion Array", "Gravitic Gun-2", "MKP", "Spinal Beam", "Spinal Singularity",
    "Nova Cannon", "Wave Gun - 6 charge", "Antimatter Missile", "Rocket Pod", "Two-Stage Missile", "Plasma Bolt-3",
    "Two-Stage Salvo Rack", "Transporter-3; 4 x Marines", "2 x Marines", "ADS; Advanced ADFC", "2 x Scattergun",
    "Boarding Torpedo Launcher; Boarding Torpedo Magazine - 2 torpedoes", "Grapeshot", "2 x PDS", "Advanced Screen",
    "Area Screen", "Stealth Hull-2", "Holofield", "Reflex Field", "Shroud", "Cloaking Device", "Cloaking Field",
    "Area ECM", "Suicide Charge", "Design Flaw", "Advanced Drive", "Enhanced Sensors", "Launch Tube",
    "Hangar: 6 ace graser fighters", "Hangar: 6 missile fighters", "Hangar: 6 assault fighters; 2 x Marines",
    "Hangar: 8 light fighters", "Fighter Rack: 6 robot fighters",
    "Gunboat Rack: 5 gunboats: beam, rocket, plasma-bomber, ads, mkp",
];

#[rustfmt::skip]
const CONTINUUM_ORDERS: &[&str] = &[
    "+2", "S1", "S2 P1", "P4+4 emergency", "MD9 emergency", "fire at @", "fire at fighters", "launch A", "launch A",
    "launch A, B", "recover all now", "scramble", "missile at @", "salvo at @", "antimatter at @", "rockets at @",
    "bolt at @", "bolt at @ shaped", "fire Spinal Beam at @ regardless", "fire Spinal Singularity at 0,0", "fire Nova Cannon",
    "fire Wave Gun", "charge Wave Gun", "tune all long", "shroud", "reflex", "cloak 2", "go active", "area ecm on",
    "detonate", "dump core", "board @", "board @ with 1 marine, 1 dcp", "raid @", "reinforce @", "boarders fight",
    "repel with 1", "defend @", "jump", "close on @",
];

const CONTINUUM_OPTIONS: &str = "emergency_thrust rear_attacks drive_damage core_explosions shaped_charges scramble combat_landings hangar_explosions cpv";

/// A whole game as text, so that a failure prints as something that can be read.
#[derive(Clone, Debug)]
pub struct Plan {
    pub options: String,
    pub ships: Vec<String>,
    /// The mails of each turn, each with its writer.
    pub turns: Vec<Vec<(&'static str, String)>>,
    pub seed: u64,
}

impl Plan {
    /// The same game, with an option forced.
    pub fn with(mut self, option: &str) -> Self {
        let key = option.split_inclusive('=').next().unwrap_or(option);
        let others = self.options.split(' ').filter(|old| !old.starts_with(key));
        self.options = others.chain([option]).collect::<Vec<_>>().join(" ");
        self
    }

    pub fn start(&self) -> Game {
        Game::new(&format!(
            "options {}
             {HOUSE_RULES}
             object Rock at 12,-9 course 10 speed 2: Class: Asteroid
             object Haze at -14,12: Class: Dust Cloud
             object Hail at 20,20: Class: Meteor Swarm
             ship red Wisp at 60,0 course 9 speed 8: Class: Dummy
             spare green Ibis at 0,0: B-Battery; FC; Hangar: 6 fighters
             {}",
            self.options,
            self.ships.join("\n")
        ))
    }

    /// The game before each turn, with its orders filed, and after it.
    pub fn play(&self) -> Vec<(Game, Game)> {
        let mut game = self.start();
        let turn = |mails: &Vec<(&str, String)>| {
            for (writer, orders) in mails {
                game.mail(writer, orders).unwrap();
            }
            let before = game.clone();
            game.play(&Seed::from_number(self.seed));
            (before, game.clone())
        };
        self.turns.iter().map(turn).collect()
    }
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..ProptestConfig::default()
    }
}

/// Games in which only the players give orders.
pub fn plans() -> impl Strategy<Value = Plan> {
    plans_with(0, FITTINGS, ORDERS)
}

/// Games in which the GM meddles too.
pub fn meddled_plans() -> impl Strategy<Value = Plan> {
    prop_oneof![plans_with(3, FITTINGS, ORDERS), continuum_plans()]
}

/// Meddled games of Project Continuum, with its own systems and all of its options.
fn continuum_plans() -> impl Strategy<Value = Plan> {
    plans_with(3, CONTINUUM_FITTINGS, CONTINUUM_ORDERS)
        .prop_map(|plan| plan.with("rules=continuum").with(CONTINUUM_OPTIONS))
}

fn plans_with(
    most_edicts: usize,
    fittings: &'static [&'static str],
    orders: &'static [&'static str],
) -> impl Strategy<Value = Plan> {
    let options: Vec<_> = OPTIONS.iter().map(|&values| select(values)).collect();
    let ships: Vec<_> = (0..NAMES.len())
        .map(|index| ship(index, fittings))
        .collect();
    let mails = (
        prop::collection::vec(mail(orders, ""), 0..24),
        prop::collection::vec(mail(MISSIONS, " A"), 0..4),
        prop::collection::vec(mail(EDICTS, ""), 0..=most_edicts),
    );
    let turn = mails.prop_map(|(orders, missions, edicts)| {
        let edicts = edicts.into_iter().map(|(_, text)| ("gm", text));
        orders.into_iter().chain(missions).chain(edicts).collect()
    });
    let turns = prop::collection::vec(turn, 1..7);
    (options, ships, turns, any::<u64>()).prop_map(|(options, ships, turns, seed)| Plan {
        options: options.join(" "),
        ships,
        turns,
        seed,
    })
}

fn side_of(ship: usize) -> &'static str {
    SIDES[if ship == 7 { 2 } else { ship % 2 }]
}

fn ship(index: usize, fittings: &'static [&'static str]) -> impl Strategy<Value = String> {
    // Most start in a heap, some on the very same spot, and a few are still far off.
    let coordinate = || prop_oneof![1 => Just(0), 8 => -15..15, 1 => -99..99];
    let motion = (coordinate(), coordinate(), 1..=12, 0..15);
    let build = (
        4..120,
        1..30,
        select(ARMOUR),
        0..8,
        prop::bool::weighted(0.1),
    );
    let fittings = prop::collection::vec(select(fittings), 0..12);
    (motion, build, fittings).prop_map(move |(motion, build, fittings)| {
        let ((x, y, course, speed), (mass, hull, armour, thrust, late)) = (motion, build);
        let arrival = if late { "Arrives: turn 2; " } else { "" };
        format!(
            "ship {} {} at {x},{y} course {course} speed {speed}: {arrival}Mass: {mass}; \
             Hull: {hull}; Armour: {armour}; Thrust: {thrust}; FC; 2 x Missile; Salvo Rack; {}",
            side_of(index),
            NAMES[index],
            fittings.join("; ")
        )
    })
}

fn mail(
    orders: &'static [&'static str],
    squadron: &'static str,
) -> impl Strategy<Value = (&'static str, String)> {
    (0..NAMES.len(), select(orders), select(&NAMES[..])).prop_map(move |(ship, order, other)| {
        let order = order.replace('@', &format!("{{{other}}}"));
        (side_of(ship), format!("{}{squadron}: {order}", NAMES[ship]))
    })
}
