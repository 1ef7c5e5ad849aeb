//! The orders for systems that only some games have: how they read, and how they are shown.

use super::game::{Game, is_exact};
use crate::model::{Orders, Status, Unit};
use crate::orders::{Checked, write_order};
use crate::report::{self, Addressee};
use crate::rules::Seed;

const CONTINUUM: &str = "options rules=continuum";
const WITH_OPTIONS: &str =
    "options rules=continuum emergency_thrust shaped_charges scramble combat_landings core_systems";

const TABLE: &str = "ship blue Heron at 0,0 speed 6: Thrust: 6; FC; Class 2 Beam; 2 x Pulser; \
        Fusion Array; 2 x Heavy Missile; Antimatter Missile; Rocket Pod; 2 x Plasma Bolt-3; \
        Spinal Beam; 2 x Scattergun; Grapeshot; PDS; Vapour Shroud
    ship blue Egret at 4,0 speed 6: Thrust: 4; Advanced Fire Control; Phaser-2; EMP Projector-2; \
        Transporter-2; 3 x Marines; Damage Control; Nova Cannon; Wave Gun; 2 x Turret; \
        Cloaking Field; Suicide Charge; ECM; Area ECM
    ship blue Wren at -4,0 speed 6: Thrust: 4; FC; Class 1 Beam; Reflex Field; Stealth Hull-1; \
        Stealth Field
    ship blue Nest at -8,0 speed 6: Thrust: 2; FC; 4 x Marines; Hangar: 6 multi-role fighters; \
        Hangar: 6 assault fighters; Hangar: 6 torpedo fighters
    ship red Shrike at 0,16: Class 2 Beam; FC
    ship red Merlin at 3,17: Class 2 Beam; FC";

/// Each mail, with what is filed. After a `!` come some words of the refusal, and a `?` is a doubt.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("Heron: S2 P1 +1", "Heron: S2 P1+1"),
    ("Heron: turn 1 to port, then 1 to starboard, and slow down by 2", "Heron: P1 S1-2"),
    ("Heron: 2 starboard 1 port", "Heron: S2 P1"),
    ("Heron: S2 P1, full speed", "Heron: S2 P1+3"),
    ("Heron: S1, make it P1", "Heron: P1"),
    ("Heron: S1; P1", "Heron: P1 ?"),
    ("Heron: S2 P2", "! 4 points of turn"),
    ("Heron: P4+4 emergency", "Heron: P4+4 emergency"),
    ("Heron: emergency thrust, full speed", "Heron: +9 emergency"),
    ("Heron: emergency stop", "Heron: -6"),
    ("Heron: P4+4", "! : Heron: P4+4 emergency"),

    ("Heron: tune Pulser #2 long", "Heron: tune Pulser #2 long"),
    ("Heron: tune all short", "Heron: tune Pulser short"),
    ("Heron: set the pulsers to long range", "Heron: tune Pulser long"),
    ("Heron: tune pulser 2 long, tune all short", "Heron: tune Pulser short; tune Pulser #2 long"),
    ("Heron: tune Fusion torpedo", "Heron: tune Fusion Array torpedo"),
    ("Heron: tune Pulser wide", "! the settings of Pulser are medium, short and long"),
    ("Heron: tune PDS long", "! PDS has no settings"),
    ("Wren: tune all short", "! no weapon that can be tuned"),
    ("all: tune all long", "Heron: tune Pulser long"),

    ("Egret: train Turret #2 FS", "Egret: train Turret #2 FS"),
    ("Egret: turret 1 to the fore port arc", "Egret: train Turret #1 FP"),
    ("Egret: train the turrets on Shrike", "Egret: train Turret #1 at Shrike; train Turret #2 at Shrike"),
    ("Egret: train Turret #3 F", "! no system on Egret"),
    ("Egret: train Turret to port", "! : Egret: train Turret AP"),
    ("Heron: train Turret F", "! no turret"),
    ("Heron: train the pulsers on Shrike", "Heron: fire Pulser at Shrike"),

    ("Heron: missile at Shrike", "Heron: fire Heavy Missile #1 at Shrike"),
    ("Heron: missile at Shrike, missile at 3,20", "Heron: fire Heavy Missile #1 at Shrike; fire Heavy Missile #2 at 3,20"),
    ("Heron: all missiles at nearest", "Heron: fire Heavy Missile #1 at Shrike; fire Heavy Missile #2 at Shrike"),
    ("Heron: fire heavy missiles at Merlin", "Heron: fire Heavy Missile #1 at Merlin; fire Heavy Missile #2 at Merlin"),
    ("Heron: 3 bolts at Merlin", "! is 2"),
    ("Heron: antimatter at 0,15 burst", "Heron: fire Antimatter Missile at 0,15 burst"),
    ("Heron: launch the rockets at Shrike", "Heron: fire Rocket Pod at Shrike"),
    ("Heron: 2 rockets at Shrike", "! a pod holds two rockets"),
    ("Heron: bolt at Shrike shaped", "Heron: fire Plasma Bolt-3 #1 at Shrike shaped"),
    ("Heron: fire Plasma Bolt-3 #2 at 2,20, S1", "Heron: S1; fire Plasma Bolt-3 #2 at 2,20"),
    ("Heron: bolt at 0,90", "! beyond 30"),
    ("Wren: bolt at Shrike", "! no plasma bolt launcher"),
    ("Heron: fire Spinal Beam at 0,30 regardless", "Heron: fire Spinal Beam at 0,30 regardless"),
    ("Heron: shoot Shrike with the spinal", "Heron: fire Spinal Beam at Shrike"),
    ("Heron: fire the beams at Shrike", "Heron: fire Class 2 Beam at Shrike"),
    ("Heron: fire Spinal Beam at Shrike within 12", "! takes one ship or place"),
    ("Heron: fire Pulser at 3,20", "! takes no place"),
    ("Egret: fire Nova", "Egret: fire Nova Cannon"),
    ("Egret: fire Nova at Shrike", "! dead ahead"),
    ("Egret: fire Wave Gun", "! Wave Gun needs 6 charge, and has 0"),
    ("Egret: charge the wave gun", "Egret: charge Wave Gun"),
    ("Egret: charge", "! \"yes 2\": Egret: charge Wave Gun"),
    ("Egret: charge Shrike", "Egret: close on Shrike"),

    ("Egret: fire Phaser at Shrike aim Drive", "Egret: fire Phaser-2 at Shrike aim Drive"),
    ("Egret: aim Fire Control, screens and the drive", "Egret: aim Fire Control, screens, drive"),
    ("Egret: aim Drive, +1", "Egret: +1; aim Drive"),
    ("Heron: hold Scattergun, Grapeshot", "Heron: hold Scattergun; hold Grapeshot"),
    ("Heron: fire Scattergun at Shrike, PDS at Merlin", "Heron: fire Scattergun at Shrike; fire PDS at Merlin"),
    ("Heron: fire at Shrike, gunboats, fighters", "Heron: fire at Shrike, gunboats, fighters"),
    ("Heron: attack the fighters", "Heron: fire at fighters"),
    ("Nest A: fire at fighters", "Nest A: intercept nearest"),

    ("Heron: raise the shroud", "Heron: shroud"),
    ("Wren: shroud", "! no shroud"),
    ("Wren: reflex; stealth off; go active", "Wren: reflex; stealth off; go active"),
    ("Egret: ecm off, area ecm on", "Egret: ecm off; area ecm on"),
    ("Egret: cloak for three turns", "Egret: cloak 3"),
    ("Egret:\n  cloak\n  +1", "Egret: +1 ! cloak 3, for three turns"),
    ("Egret: cloack 2", "! offer 1: Egret: cloak 2"),
    ("Egret: self-destruct", "! send \"Egret: detonate\""),
    ("Egret: dump the core", "! only in the exact words"),
    ("Egret: dump core", "! only a damaged power core"),
    ("Egret: detonate if boarded", "! "),

    ("Egret: board Shrike", "Egret: board Shrike"),
    ("Egret: board Shrike with 2 marines, 1 dcp, S1", "Egret: S1; board Shrike with 2 marines, 1 dcp"),
    ("Egret: board nearest with all marines and a party", "Egret: board Shrike with all marines, 1 dcp"),
    ("Egret: send one dcp to Shrike", "Egret: board Shrike with 1 dcp"),
    ("Egret: transport the marines to Shrike", "Egret: board Shrike"),
    ("Egret: fire the transporter at Shrike", "! offer 1: Egret: board Shrike"),
    ("Egret: raid Shrike aim Fire Control", "Egret: raid Shrike aim Fire Control"),
    ("Egret: reinforce Heron", "Egret: reinforce Heron"),
    ("Egret: board Shrike with 9 marines", "! has only 3"),
    ("Egret: board Heron", "! on your own side"),
    ("Egret: reinforce Shrike", "! not a ship on your side"),
    ("Egret: boarders wreck; repel boarders with one party", "Egret: boarders wreck; repel with 1"),

    ("Nest: arm A as interceptors", "Nest A: arm as interceptor"),
    ("Nest A: arm as attack", "Nest A: arm as attack"),
    ("Nest: arm E as attack", "! no squadron of Nest"),
    ("Nest: arm C as attack", "! only a multi-role group"),
    ("Nest: load A with 2 marines", "! only assault shuttles"),
    ("Nest: load B with 4 marines", "Nest B: load 4 marines"),
    ("Nest: load 2 marines into B", "Nest B: load 2 marines"),
    ("Nest: launch C and evade", "Nest C: evade / Nest: launch Nest C"),
    ("Nest: stand", "Nest A: stand / Nest B: stand / Nest C: stand"),
    ("Nest C: pursue Shrike, hold payload", "Nest C: attack Shrike; hold payload"),
    ("Nest C: hold the torpedoes", "Nest C: hold payload"),
    ("Nest B: board Shrike", "Nest B: attack Shrike"),
    ("Heron: evade", "! for squadrons"),
    ("Nest: scramble", "Nest: scramble"),
    ("Nest: scramble A", "Nest: launch Nest A"),
    ("Nest: recover all now", "Nest: recover all now"),
];

/// Two mails, with the orders that then stand.
#[rustfmt::skip]
const AMENDMENTS: &[(&str, &str, &str)] = &[
    ("Heron: bolt at Shrike", "Heron: also bolt at Merlin", "Heron: fire Plasma Bolt-3 #1 at Shrike; fire Plasma Bolt-3 #2 at Merlin"),
    ("Heron: bolt at Shrike", "Heron: bolt at Merlin", "Heron: fire Plasma Bolt-3 #1 at Merlin"),
    ("Heron: bolt at Shrike; missile at Shrike", "Heron: cancel bolts", "Heron: fire Heavy Missile #1 at Shrike"),
    ("Heron: rockets at Shrike; missile at Shrike", "Heron: cancel missiles", "Heron: fire Rocket Pod at Shrike"),
    ("Egret: fire Nova; fire at Shrike", "Egret: don't fire the nova", "Egret: fire at Shrike"),
    ("Egret: charge Wave Gun; close on Shrike", "Egret: stop charging", "Egret: close on Shrike"),
    ("Egret: raid Shrike; +1", "Egret: cancel boarding", "Egret: +1"),
    ("Egret: train F; +1", "Egret: cancel turrets", "Egret: +1"),
    ("Heron: shroud; +1", "Heron: shroud off", "Heron: +1"),
    ("Nest C: hold payload; evade", "Nest: use payload", "Nest C: evade"),
];

const PLAIN_TABLE: &str =
    "ship blue Nest at 0,0 speed 6: Thrust: 6; FC; Class 1 Beam; Hangar: 6 fighters
    ship red Shrike at 0,16: Class 2 Beam; FC";

/// In a game without the system or the option, its words mean what they always have.
#[rustfmt::skip]
const ELSEWHERE: &[(&str, &str, &str)] = &[
    ("fb", "Nest: S2 P1", "Nest: P1 ?"),
    ("fb", "Nest: +2 emergency", "Nest: +2 ?"),
    ("fb", "Nest: charge", "! offer 1: Nest: close on nearest"),
    ("fb", "Nest: scramble", "Nest: launch Nest A"),
    ("continuum", "Nest: scramble", "Nest: launch Nest A"),
    ("fb", "Nest: recover all now", "! the squadron is aboard"),
    ("continuum", "Nest: recover all now", "! the squadron is aboard"),
    ("continuum", "Nest: combat landing", "! does not use the option"),
    ("continuum", "Nest: +7 emergency", "! does not use the option"),
    ("fb", "Nest A: evade", "! not an order that I know"),
    ("fb", "Nest: board Shrike", "! not an order that I know"),
    ("fb", "Nest: fire at fighters", "! on your own side"),
    ("fb", "Board meeting tonight, so I may be late\nNest: +1", "Nest: +1 ! Not read"),
    ("fb", "Nest: bolt at Shrike", "! no plasma bolt launcher"),
    ("ft2", "Nest: shroud", "! not an order that I know"),
];

fn game(options: &str) -> Game {
    Game::new(&format!("{options}\n{TABLE}"))
}

fn in_force(game: &Game) -> String {
    let view = game.view("blue");
    let units = game.battle.units.iter().filter_map(|unit| {
        let orders = game.orders.in_force(unit);
        let words = orders.iter().map(|it| write_order(&view.with_names(it)));
        (!orders.is_empty()).then(|| format!("{}: {}", unit.name, Vec::from_iter(words).join("; ")))
    });
    let mut units: Vec<String> = units.collect();
    units.sort();
    units.join(" / ")
}

/// The receipt on one line.
fn receipt(game: &Game, checked: &Checked) -> String {
    let (view, ships) = (game.view("blue"), game.ships_of("blue"));
    let pending = view.own_orders(&game.orders, &ships);
    let addressee = Addressee {
        key: None,
        ..Addressee::example(&ships, &pending)
    };
    unwrapped(&report::receipt(&view, &addressee, checked).text)
}

fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn form(game: &Game) -> String {
    report::form_body(&game.view("blue"), &game.ships_of("blue"), &game.orders)
}

/// What is wrong with the way that a mail was taken, if anything.
fn mistake(mut game: Game, mail: &str, meant: &str) -> Option<String> {
    let checked = game.mail("blue", mail).unwrap();
    let [is_refused, is_doubted] = super::game::problems(&checked);
    let doubt = if is_doubted { " ?" } else { "" };
    let (filed, receipt) = (in_force(&game) + doubt, || receipt(&game, &checked));
    let is_right = match meant.split_once("! ") {
        Some((orders, words)) => filed == orders.trim() && is_refused && receipt().contains(words),
        None => filed == meant && !is_refused,
    };
    (!is_right).then(|| {
        format!(
            "{mail}\n  meant {meant}\n  filed {filed}\n  {}\n",
            receipt()
        )
    })
}

fn assert_none(mistakes: impl Iterator<Item = String>) {
    let mistakes: String = mistakes.collect();
    assert!(mistakes.is_empty(), "{mistakes}");
}

#[test]
fn each_phrase_is_filed_as_it_is_meant_or_refused_with_its_cause() {
    let game = game(WITH_OPTIONS);
    assert_none(
        PHRASES
            .iter()
            .filter_map(|(mail, meant)| mistake(game.clone(), mail, meant)),
    );
}

#[test]
fn a_game_without_a_system_reads_its_words_as_before() {
    assert_none(ELSEWHERE.iter().filter_map(|(rules, mail, meant)| {
        let game = Game::new(&format!("options rules={rules}\n{PLAIN_TABLE}"));
        mistake(game, mail, meant)
    }));
}

#[test]
fn a_later_mail_adds_to_an_order_or_takes_it_back() {
    let start = game(WITH_OPTIONS);
    assert_none(AMENDMENTS.iter().filter_map(|(first, second, meant)| {
        let mut game = start.clone();
        assert!(!game.mail("blue", first).unwrap().holds_turn(), "{first}");
        game.mail("blue", second).unwrap();
        let filed = in_force(&game);
        (filed != *meant).then(|| format!("{first} + {second}: {filed}\n"))
    }));
}

#[test]
fn emergency_thrust_is_read_in_a_vector_plot() {
    let game = game("options rules=continuum movement=vector emergency_thrust");
    let meant = "Heron: TP1 MD8 emergency";
    assert_eq!(
        mistake(game, "Heron: rotate port 1, burn 8, emergency", meant),
        None
    );
}

#[test]
fn what_is_filed_reads_back_the_same_and_a_form_sent_back_changes_nothing() {
    let start = game(WITH_OPTIONS);
    for (mail, _) in PHRASES {
        let (mut game, mut copy) = (start.clone(), start.clone());
        game.mail("blue", mail).unwrap();
        let text = report::order_text(&game.view("blue"), &game.orders);
        assert!(is_exact(&copy.mail("blue", &text).unwrap()), "{text}");
        assert_eq!(copy.orders, game.orders, "{text}");

        let form = form(&game);
        let checked = game.mail("blue", &form).unwrap();
        assert!(is_exact(&checked), "{form}");
        let mut changed = checked
            .changes
            .iter()
            .flat_map(|it| it.added.iter().chain(&it.removed));
        assert!(changed.all(|order| order.is_default()), "{form}");
    }
}

#[test]
fn the_form_offers_each_ship_only_orders_that_it_can_take() {
    let start = game(WITH_OPTIONS);
    let (mut unit, mut offers) = ("", Vec::new());
    let form = form(&start);
    for line in form.lines() {
        unit = Some(line).filter(|it| it.ends_with(':')).unwrap_or(unit);
        let listed = line.strip_prefix("  # may add: ").into_iter();
        offers.extend(
            listed
                .flat_map(|it| it.split("; "))
                .map(|it| format!("{unit} {it}")),
        );
    }
    for offer in &offers {
        let checked = start.clone().mail("blue", offer).unwrap();
        assert!(
            is_exact(&checked) && checked.orders != Orders::default(),
            "{offer}"
        );
    }
    let of = |ship: &str| Vec::from_iter(offers.iter().filter_map(|it| it.strip_prefix(ship)));
    assert_eq!(of("Wren: "), ["reflex", "stealth off", "go active"]);
    assert!(
        of("Heron: ").contains(&"fire Plasma Bolt-3 #1 at Shrike"),
        "{form}"
    );
    assert!(of("Nest: ").contains(&"arm A as interceptor"), "{form}");
}

#[test]
fn the_form_repeats_standing_orders_and_drops_offers_that_are_past() {
    let mut game = game(CONTINUUM);
    let mail = "Egret: charge Wave Gun; train Turret #1 FS; boarders wreck\nHeron: shroud";
    game.mail("blue", mail).unwrap();
    game.play(&Seed::from_number(1));
    let form = form(&game);
    for line in ["charge Wave Gun", "train Turret #1 FS", "boarders wreck"] {
        assert!(form.contains(&format!("\n  {line}\n")), "{form}");
    }
    assert!(
        !form.contains("\n  shroud") && !form.contains("tune Pulser"),
        "{form}"
    );
    assert!(form.contains("tune Fusion Array torpedo"), "{form}");
}

#[test]
fn a_cloaked_ship_stays_on_the_form_and_takes_orders() {
    let mut game = game(CONTINUUM);
    game.mail("blue", "Egret: cloak 3").unwrap();
    game.play(&Seed::from_number(1));
    assert_eq!(game.unit("Egret").unwrap().status, Status::Cloaked);
    assert!(
        form(&game).contains("# cloaked until it has moved on turn 3"),
        "{}",
        form(&game)
    );
    let meant = "Egret: +1 / Heron: +1 / Nest: +1 / Wren: +1";
    assert_eq!(mistake(game.clone(), "all: +1", meant), None);
    assert_eq!(mistake(game, "Egret: decloak", "! cloak"), None);
}

#[test]
fn help_shows_the_readers_own_orders_and_each_of_them_reads() {
    let mut game = game(WITH_OPTIONS);
    let ships = game.battle.units.iter_mut().filter_map(Unit::ship_mut);
    let guns = ships
        .flat_map(|ship| &mut ship.systems)
        .filter(|it| it.name == "Wave Gun");
    guns.for_each(|gun| gun.details.stock = 6);
    let help_for = |ships| report::help(&game.view("blue"), &ships).text;
    let help = unwrapped(&help_for(game.ships_of("blue")));
    let examples = help
        .split("* \"")
        .skip(1)
        .filter_map(|it| it.split('"').next());
    let special: Vec<&str> = examples
        .skip_while(|it| !it.starts_with("Egret: train"))
        .take_while(|it| !it.starts_with("say"))
        .collect();
    assert!(special.len() > 35, "{help}");
    for order in special {
        let mut game = game.clone();
        let checked = game.mail("blue", order).unwrap();
        assert!(!checked.holds_turn(), "{}", receipt(&game, &checked));
    }
    assert!(
        !help.contains("\" - *") && !help.contains("\" - (stands)"),
        "{help}"
    );

    let wrens = help_for([game.unit("Wren").unwrap().id].into());
    assert!(
        wrens.contains("\"Wren: reflex\"") && wrens.contains("\"fire Class 1 Beam at Merlin\""),
        "{wrens}"
    );
    for absent in [
        "tune",
        "cloak",
        "launch A",
        "salvo",
        "intercept",
        "Kestrel",
        "Osprey",
    ] {
        assert!(!wrens.contains(absent), "{absent}: {wrens}");
    }
}

#[test]
fn a_receipt_says_what_an_order_does_and_what_happens_without_one() {
    #[rustfmt::skip]
    let cases = [
        ("Heron: +1", "set to medium for the whole battle: 2 x Pulser", "emergency"),
        ("Heron: tune Pulser #1 long", "set to medium for the whole battle: Pulser", "2 x Pulser silent"),
        ("Heron: tune Pulser long", "tune Pulser long: it is set to long for the whole battle", "set to medium"),
        ("Heron: bolt at Shrike", "everything within 6, friends too", "2 x Plasma Bolt-3"),
        ("Heron: +1", "Rocket Pod and Spinal Beam", "turns toward"),
        ("Heron: +7 emergency", "may damage the drive", "midpoint"),
        ("Egret: train Turret #1 F", "it turns toward its target: Turret", "2 x Turret"),
        ("Egret: raid Shrike", "sends one marine to destroy a system", "idle without"),
        ("Nest: launch A, B; load B with 2 marines", "so it flies as standard fighters", "all the marines that fit"),
        ("Nest: recover all now", "none of them flies again", "silent without"),
    ];
    for (mail, said, unsaid) in cases {
        let mut game = game(WITH_OPTIONS);
        let checked = game.mail("blue", mail).unwrap();
        let receipt = receipt(&game, &checked);
        assert!(
            receipt.contains(said) && !receipt.contains(unsaid),
            "{mail}: {receipt}"
        );
    }
}
