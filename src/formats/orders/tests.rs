use super::movement::read as read_move;
use super::*;
use crate::formats::Source;
use crate::model::words::{fold, nearest};
use crate::model::{
    AimPoint, Clause, Entry, FireOrder, Heading, Likeness, Mission, Order, Point, SheetHeader,
    Size, Skip, Steering, Target,
};
use crate::rulebook::Options;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A GM, who commands all of these units.
struct Listed<'a>(&'a [&'a str]);

const UNITS: &[&str] = &[
    "TSS Kestrel",
    "Kestrel",
    "Heron",
    "A",
    "B",
    "C",
    "S1",
    "Wolf: Reborn",
    "St. Ram",
];

impl Names for Listed<'_> {
    fn is_setting_up(&self) -> bool {
        false
    }

    fn unit(&self, name: &str) -> Likeness {
        let is_it = |known: &&str| {
            *known == name || (fold(known) == fold(name) && !name.contains([',', '+']))
        };
        match nearest(name, self.0.iter().copied()) {
            _ if self.0.iter().any(is_it) => Likeness::Whole,
            Some(_) if name.len() > 4 && name.chars().all(char::is_alphabetic) => {
                Likeness::Misspelt
            }
            _ => Likeness::Unknown,
        }
    }

    fn commanded(&self, name: &str) -> Likeness {
        self.unit(name)
    }

    fn system(&self, name: &str) -> Likeness {
        let systems = ["HBW-2", "C-Battery #2", "Drive", "Screen 2", "PDAF #2"];
        Listed(&systems)
            .unit(name)
            .max(Listed(&self.0[UNITS.len().min(self.0.len())..]).unit(name))
    }

    fn is_side(&self, name: &str) -> bool {
        name == "red"
    }

    fn has_one_enemy(&self) -> bool {
        true
    }

    fn is_gm(&self) -> bool {
        true
    }
}

/// `more` are known as units and as systems.
fn entries_knowing(text: &str, more: &[&str]) -> Vec<Entry> {
    let book = crate::formats::factors::book(Options::default());
    let writer = Writer {
        names: &Listed(&[UNITS, more].concat()),
        book: &book,
    };
    read(&[file(text)], &History::default(), &writer).entries
}

fn entries(text: &str) -> Vec<Entry> {
    entries_knowing(text, &[])
}

fn file(text: &str) -> Text {
    Text::of_file(&Source::new("orders", text))
}

/// Each entry in a few characters: `!` is a refusal, `?` a doubt, `~` chat, and `|` a heading's end.
fn digest(text: &str) -> Vec<String> {
    let digest = |entry: Entry| {
        Some(match entry.clause {
            Clause::Heading(heading) => write_group(&heading).replace('"', ""),
            Clause::EndOfHeading => "|".to_owned(),
            Clause::Move(written) => written
                .plot()
                .map_or(format!("{:?}", written.steps), |plot| plot.to_string()),
            Clause::Order(order) => write_order(&order),
            Clause::Edict { after: true, edict } => format!("after {}", write_edict(&edict)),
            Clause::Edict { edict, .. } => write_edict(&edict),
            Clause::Say { to, text } => format!("{to:?} <{text}>"),
            Clause::Comment(text) => format!("comment <{text}>"),
            Clause::Request(request) => format!("{request:?}"),
            Clause::Unreadable(_) => "!".to_owned(),
            Clause::Doubtful(_) => "?".to_owned(),
            Clause::PassedOver(Skip::Chat) => "~".to_owned(),
            Clause::PassedOver(_) => return None,
            other => format!("{other:?}"),
        })
    };
    entries(text).into_iter().filter_map(digest).collect()
}

#[test]
fn a_block_is_read_and_the_chat_round_it_is_not() {
    let text = "Hello Sam,\nORDERS long-watch turn 3 key K7F2\nKestrel: S1-1\n  \
                fire HBW-2 at Heron, capital within 12\nHeron: +2; hold fire; launch A, B\nEND\nBye";
    assert_eq!(
        file(text).header(false),
        Some(SheetHeader {
            game: Some("long-watch".into()),
            turn: Some(3),
            key: Some("k7f2".into()),
        })
    );
    let expected = [
        "Kestrel:",
        "S1-1",
        "fire HBW-2 at Heron, capital within 12",
        "Heron:",
        "+2",
        "hold fire",
        "launch A",
        "launch B",
    ];
    assert_eq!(digest(text), expected);
}

#[test]
fn orders_outside_the_block_are_reported() {
    assert_eq!(
        digest("ORDERS\nHeron: +1\nEND\nKestrel: +2\nThanks"),
        ["Heron:", "+1", "!", "|"]
    );
}

#[test]
fn a_sentence_about_orders_opens_no_block() {
    for chat in [
        "Orders for turn 2 will be late",
        "Orders are key",
        "ORDERS FOR TURN 2 TO FOLLOW",
    ] {
        let text = format!("Heron: +1\n{chat}\nKestrel: +2");
        assert_eq!(file(&text).header(false), None);
        assert_eq!(digest(&text)[..2], ["Heron:", "+1"]);
    }
    assert_eq!(
        file("Orders for turn 2:").header(false).unwrap().turn,
        Some(2)
    );
}

#[test]
fn a_wrapped_orders_line_keeps_its_key() {
    for text in [
        "ORDERS g turn 2 key\nabcd\nHeron: +1",
        "ORDERS g turn 2\nkey abcd\nHeron: +1",
    ] {
        assert_eq!(
            file(text).header(false).unwrap().key.as_deref(),
            Some("abcd")
        );
        assert_eq!(digest(text), ["Heron:", "+1"]);
    }
}

#[test]
fn a_subject_gives_up_its_game_turn_and_key() {
    let found = header("AW: [Long-Watch] Turn 2 report: orders for turn 3, key abcd").unwrap();
    assert_eq!(found.game.as_deref(), Some("long-watch"));
    assert_eq!((found.turn, found.key.as_deref()), (Some(3), Some("abcd")));
    assert_eq!(header("Lunch?"), None);
}

#[test]
fn a_plot_with_a_colon_is_not_a_heading_unless_it_is_a_name() {
    assert_eq!(digest("Heron:\n8P2+4: 12"), ["Heron:", "P2+4"]);
    assert_eq!(digest("S1: +2"), ["S1:", "+2"]);
    assert_eq!(digest("Wolf: Reborn: +2"), ["Wolf: Reborn:", "+2"]);
    assert_eq!(
        digest("Heron: +1; Kestrel: -1"),
        ["Heron:", "+1", "Kestrel:", "-1"]
    );
}

#[test]
fn only_an_order_continues_after_a_comma() {
    let text = "Hi,\nHeron: fire at\n\nKestrel,\n weakest; +1\nfire at S1,\nKestrel: +2";
    let expected = [
        "~",
        "Heron:",
        "fire at Kestrel, weakest",
        "+1",
        "fire at S1",
        "Kestrel:",
        "+2",
    ];
    assert_eq!(digest(text), expected);
}

#[test]
fn a_hash_before_a_number_is_not_a_comment() {
    let text = "# plan\nHeron: hold C-Battery #2 # keep it\n#Kestrel: +1";
    assert_eq!(digest(text), ["Heron:", "hold C-Battery #2"]);
}

#[test]
fn a_name_needs_no_colon_and_a_line_that_may_be_one_ends_the_unit_above() {
    assert_eq!(
        digest("Heron: +1\nKestrel +2"),
        ["Heron:", "+1", "Kestrel:", "+2"]
    );
    assert_eq!(
        digest("Heron: +1\nKestral +2"),
        ["Heron:", "+1", "Kestral:", "+2"]
    );
    assert_eq!(
        digest("Heron: +1\nwibble\nP1"),
        ["Heron:", "+1", "~", "|", "P1"]
    );
    assert_eq!(digest("Heron: +1\nthanks\nP1"), ["Heron:", "+1", "~", "P1"]);
}

#[test]
fn a_message_is_verbatim_and_stops_at_a_heading_even_a_misspelt_one() {
    let text = "say all: It\u{2019}s over; # yield\nPS: now\nHerron: +1\nsay Sam: hi\n\nready";
    let expected = [
        "All <It\u{2019}s over; # yield\nPS: now>",
        "Herron:",
        "+1",
        "Named(\"Sam\") <hi>",
        "Ready",
    ];
    assert_eq!(digest(text), expected);
}

#[test]
fn what_was_not_meant_for_all_is_not_swept_into_a_message() {
    let text =
        "say all: We come in peace\nHeron is no threat\nHeron +2, fire at Kestrel\nKestrel S1";
    assert_eq!(
        digest(text),
        [
            "All <We come in peace\nHeron is no threat>",
            "Heron:",
            "+2",
            "fire at Kestrel",
            "Kestrel:",
            "S1"
        ]
    );
    assert_eq!(
        digest("say all: Hi\nsay gm I plan to ram"),
        ["All <Hi>", "!", "|"]
    );
    assert_eq!(
        digest("say all: Hi\nsay goodbye\nwait"),
        ["All <Hi\nsay goodbye>", "Wait"]
    );
}

#[test]
fn lists_may_end_in_and() {
    let text = "Heron: launch A, B and C; fire at S1 and Kestrel; launch\nHelp please!";
    let expected = [
        "Heron:",
        "launch A",
        "launch B",
        "launch C",
        "fire at S1, Kestrel",
        "launch all",
        "Help",
    ];
    assert_eq!(digest(text), expected);
}

#[test]
fn a_hint_is_a_real_order_or_a_lesson_and_never_a_wild_guess() {
    let hint = |text| match &entries(text)[0].clause {
        Clause::Unreadable(advice) => advice.hint.clone().unwrap_or_default(),
        _ => String::new(),
    };
    assert_eq!(hint("fier at Heron"), "did you mean \"fire at Heron\"?");
    assert_eq!(
        hint("turn 1 to starbord"),
        "did you mean \"turn 1 to starboard\"?"
    );
    assert!(hint("speed 12ish, course 4ish").contains("S1+2"));
    assert_eq!([hint("Good luck Ann!"), hint("Hello")], ["", ""]);
}

#[test]
fn a_phones_habits_change_nothing() {
    let text = "HERON: S1\u{2013}1.\n\u{2022} Fire At \u{201c}Nearest\u{201d}.\n- 2";
    assert_eq!(
        digest(text),
        ["HERON:", "S1-1", "fire at \"Nearest\"", "-2"]
    );
}

#[test]
fn the_gms_orders_read() {
    let lines = [
        "set position 10.5,-3",
        "after damage 3",
        "destroy PDAF #2",
        "set stat heat -4",
        "set charge HBW Capacitor 5",
        "add reserves.txt",
        "end game winner red",
    ];
    assert_eq!(digest(&lines.join("\n")), lines);
}

fn any_name() -> impl Strategy<Value = String> {
    prop_oneof![
        "[A-Za-z][A-Za-z0-9 ',;:#.-]{0,12}[a-z0-9.]",
        "(nearest|Escort|Man at Arms|Aim High|12 30)",
    ]
}

fn any_order() -> impl Strategy<Value = Order<String>> {
    let target = || {
        prop_oneof![
            any_name().prop_map(Target::Unit),
            Just(Target::Weakest),
            Just(Target::Size(Size::Capital)),
        ]
    };
    let place = || {
        (-999..999_i32, -999..999_i32).prop_map(|(x, y)| Point::new(f64::from(x) / 8.0, y.into()))
    };
    let maybe_name = || prop::option::of(any_name());
    let within = prop::option::of((0..99).prop_map(f64::from));
    let fire = (
        maybe_name(),
        prop::collection::vec(target(), 1..4),
        within,
        maybe_name(),
    );
    prop_oneof![
        fire.prop_map(|(weapon, targets, within, aim)| Order::Fire(FireOrder {
            weapon,
            targets,
            within,
            aim
        })),
        prop::collection::vec(any_name(), 1..3).prop_map(Order::Repair),
        any_name().prop_map(Order::Launch),
        any_name().prop_map(|name| Order::Salvo(AimPoint::Unit(name))),
        (target(), 0..99_u8)
            .prop_map(|(target, range)| Order::Steer(Steering::KeepRange(target, range.into()))),
        target().prop_map(|target| Order::Steer(Steering::CloseOn(target))),
        place().prop_map(|place| Order::Salvo(AimPoint::Place(place))),
        place().prop_map(|place| Order::Mission(Mission::MoveTo(place))),
        target().prop_map(|target| Order::Mission(Mission::Attack(target))),
    ]
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn what_we_write_reads_back(unit in any_name(), order in any_order()) {
        let text = format!("{}\n  {}", write_heading(&unit), write_order(&order));
        let mut names = vec![unit.clone()];
        order.map(|name| names.push(name.clone()));
        match &order {
            Order::Fire(fire) => names.extend(fire.weapon.clone()),
            Order::Repair(systems) => names.extend(systems.clone()),
            _ => {}
        }
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let clauses: Vec<_> = entries_knowing(&text, &names).into_iter().map(|entry| entry.clause).collect();
        prop_assert_eq!(clauses, [Clause::Heading(Heading::of(&unit)), Clause::Order(order)]);
    }

    #[test]
    fn every_line_of_any_text_has_an_entry_or_joins_the_one_above(
        text in "(ORDERS|END|key|say |fire |at|aim|within|set |Heron|what if|[:;,#\"\n .+()!?-]|[0-9]|\\PC){0,40}"
    ) {
        let (source, entries) = (Source::new("orders", &text), entries(&text));
        let numbers = 1..=source.lines().count();
        prop_assert!(entries.iter().all(|entry| numbers.contains(&entry.place.line)));
        let first = source.lines().find(|line| line.text.contains(char::is_alphanumeric));
        prop_assert!(first.is_none_or(|line| entries.iter().any(|entry| entry.place.line <= line.number)));
    }
}

#[test]
fn orders_run_together_as_in_prose_are_parted() {
    for text in [
        "S1+2, fire at Heron",
        "S1 +2 fire at Heron",
        "S1+2. Fire at Heron.",
    ] {
        assert_eq!(digest(text), ["S1+2", "fire at Heron"], "{text}");
    }
    assert_eq!(
        digest("Fire at Heron. Launch A."),
        ["fire at Heron", "launch A"]
    );
    assert_eq!(digest("fire at St. Ram").len(), 1);
    assert_eq!(digest("repair Drive, Screen 2").len(), 1);
    assert_eq!(digest("+2, port 1"), ["P1+2"]);
}

#[test]
fn everyday_wordings_are_understood() {
    for (typed, meant) in [
        ("turn 2 to port, decelerate by 1", "P2-1"),
        ("Movement Plot: P2-1", "P2-1"),
        ("no change", "steady"),
        ("shoot at the nearest enemy", "fire at nearest"),
        ("fire salvo at Heron", "salvo at Heron"),
        ("launch missile at Heron", "missile at Heron"),
        ("lay mines", "mine"),
        ("o\tlaunch A", "launch A"),
        ("2) launch A", "launch A"),
    ] {
        assert_eq!(digest(typed), [meant], "{typed}");
    }
    for typed in ["*Heron:* +2", "1. Heron: +2", "Heron\u{ff1a}+2"] {
        assert_eq!(digest(typed), ["Heron:", "+2"], "{typed}");
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for text in [
        "turn 2",
        "hold",
        "go to 10",
        "P1 next turn",
        "if she turns, P2",
        "maybe jump",
    ] {
        assert!(
            digest(&format!("Heron: {text}"))[1..]
                .iter()
                .all(|entry| entry == "!" || entry == "|"),
            "{text}"
        );
    }
    assert_eq!(digest("say: hello"), ["!"]);
}

#[test]
fn a_long_chain_of_continued_lines_needs_no_stack() {
    let text = format!("fire at\n{}Heron", "Heron; fire at\n".repeat(5_000));
    let is_order = |entry: &&Entry| entry.clause.is_order();
    assert!(entries(&text).iter().filter(is_order).count() > 4_900);
}

#[test]
fn orders_past_the_limit_are_not_read() {
    // Each line is 400 orders of 400 targets, so the fourth passes 500,000.
    let line = format!("fire {0} at {0}\n", "x,".repeat(400).trim_end_matches(','));
    let entries = entries_knowing(&line.repeat(100), &["x"]);
    assert_eq!(entries.len(), 4 * 400 + 1);
    assert!(format!("{:?}", entries.last()).contains("past the limit of 500000"));
}

#[test]
fn a_message_or_edict_past_its_limit_is_refused_and_the_rest_count() {
    let ending = |text: String| digest(&(text + "Heron: +1"));
    let long = format!("say all: {}\n", "x".repeat(256 * 1024 + 1));
    assert_eq!(ending(long), ["!", "Heron:", "+1"]);
    assert_eq!(
        ending("comment: x\n".repeat(201))[199..],
        ["comment <x>", "!", "Heron:", "+1"]
    );
    assert_eq!(
        ending("damage 1\n".repeat(5_001))[4_999..],
        ["damage 1", "!", "Heron:", "+1"]
    );
}

#[test]
fn every_notation_reads_to_the_tidy_one() {
    let cases = [
        ("S1-1", "S1-1"),
        ("1S-1", "S1-1"),
        ("P2 +4", "P2+4"),
        ("+2,S1", "S1+2"),
        ("+2 1s", "S1+2"),
        ("Move port 2", "P2"),
        ("turn 1 to starboard and speed up 2", "S1+2"),
        ("left 1, slow down 2", "P1-2"),
        ("steady", "steady"),
        ("S1 roll", "S1 roll"),
        ("MD6 TP3 PS2", "MD6 TP3 PS2"),
        ("MB 4, RP 5", "MD4 TP5"),
        // A leading number is a velocity only when the turn has its own.
        ("8P2+4: 12", "P2+4"),
        ("8P+4", "P8+4"),
    ];
    for (written, tidy) in cases {
        let plot = read_move(written).and_then(|written| written.plot());
        assert_eq!(plot.expect(written).to_string(), tidy);
    }
}

#[test]
fn half_a_plot_is_no_plot() {
    for text in [
        "",
        "move",
        "P",
        "S1 P1",
        "+",
        "4",
        "+1.5",
        "MD6 +2",
        "+99999999999",
    ] {
        assert_eq!(read_move(text), None, "{text}");
    }
}
