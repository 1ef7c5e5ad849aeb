//! What a text is read as, before anything is checked against the rules.

use super::game::Game;
use super::random::config;
use crate::formats::Source;
use crate::formats::reply::{Text, header::header};
use crate::host::read_file;
use crate::model::{
    AimPoint, Clause, Entry, FireOrder, Heading, Mission, Order, Point, SheetHeader, Size,
    Steering, Target,
};
use crate::orders::{Author, write_edict, write_heading, write_order};
use proptest::prelude::*;
use std::collections::BTreeMap;

const TABLE: &str = "options rules=fb
    ship blue Kestrel at 0,0: Thrust: 4; Screen; HBW-2; 2 x C-Battery; 2 x PDAF; 3 x Hangar: 6 fighters
    ship blue Heron at 0,9: Thrust: 4
    ship red S1 at 9,9: Thrust: 4
    ship red St. Ram at 9,0: Thrust: 4";

/// Read for the GM, who commands every unit.
fn entries_in(game: &Game, text: &str) -> Vec<Entry> {
    let gm = Author::Gm {
        files: BTreeMap::new(),
    };
    read_file(
        &Source::new("orders", text),
        &game.view("gm"),
        &gm,
        &Vec::new,
    )
    .entries
}

fn entries(text: &str) -> Vec<Entry> {
    entries_in(&Game::new(TABLE), text)
}

/// Each entry in a few characters: `!` is a refusal, `?` a doubt, `~` a line that was not read, `=` one
/// that was interpreted, `+` an offer, and `|` the end of a heading after such a line.
fn digest(text: &str) -> String {
    let digest = |entry: Entry| {
        Some(match entry.clause {
            Clause::Heading(_) => format!("{}:", entry.text.trim_end_matches([':', '\u{ff1a}'])),
            Clause::EndOfHeading(is_after_words) => is_after_words.then_some("|")?.to_owned(),
            Clause::Move(written) => written.plot().map_or(entry.text, |it| it.to_string()),
            Clause::Order(order) => write_order(&order),
            Clause::Edict { after: true, edict } => format!("after {}", write_edict(&edict)),
            Clause::Edict { edict, .. } => write_edict(&edict),
            Clause::Say { to, text } => format!("{to:?} <{text}>"),
            Clause::Comment(text) => format!("comment <{text}>"),
            Clause::Request(request) => format!("{request:?}"),
            Clause::Unreadable(_) => "!".to_owned(),
            Clause::Doubtful(_) => "?".to_owned(),
            Clause::NotRead(_) => "~".to_owned(),
            Clause::ReadAs(_) => "=".to_owned(),
            Clause::Offer(text) => format!("+<{text}>"),
            other => format!("{other:?}"),
        })
    };
    Vec::from_iter(entries(text).into_iter().filter_map(digest)).join(" / ")
}

fn assert_all(cases: &[(&str, &str)]) {
    let found = cases
        .iter()
        .map(|&(text, meant)| (text, meant, digest(text)));
    let wrong = Vec::from_iter(found.filter(|(_, meant, found)| meant != found));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn header_of(text: &str) -> Option<SheetHeader> {
    Text::of_file(&Source::new("orders", text)).header(false)
}

#[test]
#[rustfmt::skip]
fn only_the_lines_inside_a_block_count() {
    let block = "Hello Sam,\nORDERS long-watch turn 3 key K7F2\nKestrel: S1-1\n  \
        fire HBW-2 at Heron, capital within 12\nHeron: +2; hold fire; launch A, B\nEND\nBye";
    assert_all(&[
        (block, "Kestrel: / S1-1 / fire HBW-2 at Heron, capital within 12 / Heron: / +2 / hold fire / launch A / launch B"),
        ("ORDERS\nHeron: +1\nEND\nKestrel: +2\nThanks", "Heron: / +1 / | / ! / +<Kestrel: +2>"),
        ("ORDERS g turn 2 key\nabcd\nHeron: +1", "Heron: / +1"),
        ("ORDERS g turn 2\nkey abcd\nHeron: +1", "Heron: / +1"),
    ]);
    let (game, key) = (Some("long-watch".into()), Some("k7f2".into()));
    assert_eq!(header_of(block), Some(SheetHeader { game, turn: Some(3), key }));
    for wrapped in ["ORDERS g turn 2 key\nabcd", "ORDERS g turn 2\nkey abcd"] {
        assert_eq!(header_of(wrapped).unwrap().key.as_deref(), Some("abcd"));
    }
}

#[test]
fn a_sentence_about_orders_opens_no_block() {
    for chat in [
        "Orders for turn 2 will be late",
        "Orders are key",
        "ORDERS FOR TURN 2 TO FOLLOW",
    ] {
        let text = format!("Heron: +1\n{chat}\nKestrel: +2");
        assert_eq!(header_of(&text), None);
        assert_eq!(digest(&text), "Heron: / +1 / ~ / | / Kestrel: / +2");
    }
    assert_eq!(header_of("Orders for turn 2:").unwrap().turn, Some(2));
}

#[test]
fn a_subject_gives_up_its_game_turn_and_key() {
    let found = header("AW: [Long-Watch] Turn 2 report: orders for turn 3, key abcd").unwrap();
    assert_eq!(found.game.as_deref(), Some("long-watch"));
    assert_eq!((found.turn, found.key.as_deref()), (Some(3), Some("abcd")));
    assert_eq!(header("Lunch?"), None);
}

#[test]
#[rustfmt::skip]
fn headings_lists_and_continued_lines_read_one_way() {
    assert_all(&[
        ("Heron:\n8P2+4: 12", "Heron: / P2+4"),
        ("S1: +2", "S1: / +2"),
        ("Heron: +1; Kestrel: -1", "Heron: / +1 / Kestrel: / -1"),
        ("Heron: +1\nKestrel +2", "Heron: / +1 / Kestrel: / +2"),
        ("Heron s 1 + 2", "Heron: / S1+2"),
        ("Heron: +1\nwibble\nP1", "Heron: / +1 / ~ / | / P1"),
        ("Heron: +1\nthanks\nP1", "Heron: / +1 / P1"),
        ("Heron: fire at\n\nKestrel,\n weakest; +1", "Heron: / fire at Kestrel, weakest / +1"),
        ("Heron: fire at S1,\nKestrel: +2", "Heron: / fire at S1 / Kestrel: / +2"),
        ("# plan\nKestrel: hold C-Battery #2 # keep it\n#Heron: +1", "Kestrel: / hold C-Battery #2"),
        ("launch A, B and C; fire at S1 and Kestrel", "launch A / launch B / launch C / fire at S1, Kestrel"),
        ("fire at St. Ram", "fire at St. Ram"),
        ("repair Drive, Screen", "repair Drive, Screen"),
        ("P1+2, fire at Heron", "P1+2 / fire at Heron"),
        ("P1 +2 fire at Heron", "P1+2 / fire at Heron"),
        ("Fire at Heron. Launch A.", "fire at Heron / launch A"),
        ("fire at anything but Heron", "fire at nearest / don't fire at Heron"),
    ]);
}

#[test]
#[rustfmt::skip]
fn marks_that_only_lay_a_line_out_change_nothing() {
    assert_all(&[
        ("HERON: P1\u{2013}1.\n\u{2022} Fire At Nearest.\n- 2", "HERON: / P1-1 / fire at nearest / -2"),
        ("Heron: P1 \u{2014} fire at Kestrel \u{1f680}", "Heron: / P1 / fire at Kestrel"),
        ("- 2 to port", "P2"),
        ("o\tlaunch A", "launch A"),
        ("2) launch A", "launch A"),
        ("*Heron:* +2", "Heron: / +2"),
        ("1. Heron: +2", "Heron: / +2"),
        ("Heron\u{ff1a}+2", "Heron: / +2"),
        ("Movement Plot: P2-1", "P2-1"),
        ("Heron: ~~jump~~ +1", "Heron: / +1 / ?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn tables_and_sections_say_what_their_cells_are() {
    let meant = "Heron: / P1 / fire at S1, St. Ram / Kestrel: / +2";
    assert_all(&[
        ("Ship | Move | Target\n--- | --- | ---\nHeron | P1 | S1, St. Ram\nKestrel | +2 |", meant),
        ("Ship\tTurn\tAccel\tTarget\nHeron\tP1\t\tS1, St. Ram\nKestrel\t-\t2", meant),
        ("Ship     Move  Fire\nHeron    P1    S1, St. Ram\nKestrel  +2", meant),
        ("ship,move,target\nHeron,P1,S1 and St. Ram\nKestrel,+2,", meant),
        ("Ship;Move;Target\nHeron;P1;S1, St. Ram\nKestrel;+2;", meant),
        ("Movement:\nHeron +2\n\nFiring:\nHeron at St. Ram", "Heron: / +2 / Heron: / fire at St. Ram"),
        ("Ship: Heron\nSpeed: 8\nTarget: St. Ram", "Heron: / speed 8 / fire at St. Ram"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_message_to_another_side_is_one_line_or_a_quotation() {
    assert_all(&[
        ("say all: It\u{2019}s over; see https://example.org/#2\n\nready", "All <It\u{2019}s over; see https://example.org/#2> / Ready"),
        ("say all: Good luck # he will need it", "! / |"),
        ("say all: Hi\nMy plan is to run", "All <Hi> / ~ / | / +<say all: \"My plan is to run\">"),
        ("say all: Hi\nHeron is the bait", "All <Hi> / ~ / |"),
        ("say all: \"Hi.\n\nYield!\"\nHeron +2", "All <Hi.\n\nYield!> / Heron: / +2"),
        ("say all: \"Hi\nHeron: +2", "! / | / Heron: / +2"),
        ("say gm: Hi\nand more\nHeron +2", "Gm <Hi\nand more> / Heron: / +2"),
        ("say all: Hi\nwait", "All <Hi> / Wait"),
    ]);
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
        "end game as a draw",
        "cancel end game",
    ];
    assert_eq!(digest(&lines.join("\n")), lines.join(" / "));
}

#[test]
#[rustfmt::skip]
fn every_notation_reads_to_the_tidy_one() {
    assert_all(&[
        ("P1-1", "P1-1"), ("1S-1", "S1-1"), ("P2 +4", "P2+4"), ("+2,P1", "P1+2"), ("+2 1s", "S1+2"),
        ("+2, port 1", "P1+2"), ("steady", "steady"), ("P1 roll", "P1 roll"),
        ("MD6 TP3 PS2", "MD6 TP3 PS2"), ("MB 4, RP 5", "MD4 TP5"),
        // A leading number is a velocity only when the turn has its own.
        ("8P2+4: 12", "P2+4"), ("8P+4", "P8+4"),
        ("Move port 2", "= / P2"), ("left 1, slow down 2", "= / P1-2"),
        ("turn 1 to starboard and speed up 2", "= / S1+2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn half_an_order_or_one_with_two_meanings_gives_none() {
    for text in [
        "move", "P", "+", "4", "+1.5", "+99999999999", "+1 (555) 555-0100", "1 Port Street",
        "turn 2", "hold", "go to 10", "P1 next turn", "if she turns, P2", "jump maybe", "strike the colours",
        "end game in my favour", "say: hello",
    ] {
        let found = entries(&format!("Heron:\n{text}"));
        let has_effect = |it: &&Entry| it.clause.is_business() && !matches!(it.clause, Clause::Unreadable(_));
        assert_eq!(found.iter().find(has_effect), None, "{text}");
        assert!(found.iter().any(|it| it.place.line == 2), "{text}");
    }
}

#[test]
fn a_hint_fits_the_game_and_talk_gets_none() {
    let hint = |text| {
        let mut clauses = entries(text).into_iter().map(|entry| entry.clause);
        clauses.find_map(|clause| match clause {
            Clause::Unreadable(advice) => advice.hint,
            Clause::NotRead(hint) => hint,
            _ => None,
        })
    };
    let lesson = hint("Heron: speed 12ish, course 4ish").unwrap();
    assert!(
        lesson.contains("S1+2") && !lesson.contains("MD"),
        "{lesson}"
    );
    assert_eq!(
        [hint("1 Port Street"), hint("Fire Safety Officer")],
        [None, None]
    );
}

#[test]
fn a_long_chain_of_continued_lines_needs_no_stack() {
    let text = format!("fire at\n{}Heron", "Heron; fire at\n".repeat(5_000));
    let last = entries(&text).pop().unwrap();
    assert!(last.place.line > 4_990, "{last:?}");
}

#[test]
fn orders_past_the_limit_are_not_read() {
    // Each line is 300 orders of 300 targets, so the sixth passes 500,000.
    let (weapons, targets) = (["C"; 300].join(","), ["S1"; 300].join(","));
    let entries = entries(&format!("fire {weapons} at {targets}\n").repeat(100));
    assert_eq!(
        entries.iter().filter(|it| it.clause.is_order()).count(),
        6 * 300
    );
    assert!(format!("{:?}", entries.last()).contains("past the limit of 500000"));
}

#[test]
fn a_message_or_edict_past_its_limit_is_refused_and_the_rest_count() {
    for (text, last) in [
        (format!("say all: {}\n", "x".repeat(256 * 1024 + 1)), ""),
        ("comment: x\n".repeat(201), "comment <x> / "),
        ("damage 1\n".repeat(5_001), "damage 1 / "),
    ] {
        let digest = digest(&(text + "Heron: +1"));
        assert!(digest.ends_with(&format!("{last}! / Heron: / +1")));
        assert_eq!(digest.matches('!').count(), 1);
    }
}

fn any_name() -> impl Strategy<Value = String> {
    prop_oneof![
        "[A-Za-z][A-Za-z0-9 ',;:#.-]{0,12}[a-z0-9.]",
        "(nearest|Escort|Man at Arms|Aim High|12 30|Wolf: Reborn)",
    ]
}

/// An order that names one unit.
fn any_order() -> impl Strategy<Value = Order<()>> {
    let target = || {
        prop::sample::select(vec![
            Target::Unit(()),
            Target::Weakest,
            Target::Size(Size::Capital),
        ])
    };
    let place =
        (-999..999_i32, -999..999_i32).prop_map(|(x, y)| Point::new(f64::from(x) / 8.0, y.into()));
    let fire = (
        prop::collection::vec(target(), 1..4),
        prop::option::of(0..99_u8),
    );
    prop_oneof![
        fire.prop_map(|(targets, within)| Order::Fire(FireOrder {
            within: within.map(f64::from),
            ..FireOrder::at(targets)
        })),
        Just(Order::Spare(())),
        Just(Order::Salvo(AimPoint::Unit(()))),
        (target(), 0..99_u8)
            .prop_map(|(it, range)| Order::Steer(Steering::KeepRange(it, range.into()))),
        target().prop_map(|target| Order::Steer(Steering::CloseOn(target))),
        place
            .clone()
            .prop_map(|place| Order::Salvo(AimPoint::Place(place))),
        place.prop_map(|place| Order::Mission(Mission::MoveTo(place))),
        target().prop_map(|target| Order::Mission(Mission::Attack(target))),
    ]
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn what_we_write_reads_back(unit in any_name(), other in any_name(), order in any_order()) {
        let mut game = Game::new(TABLE);
        for (old, new) in [("Heron", &unit), ("S1", &other)] {
            let found = game.battle.units.iter_mut().find(|it| it.name == old);
            found.unwrap().name.clone_from(new);
        }
        let order = order.map(|()| other.clone());
        let text = format!("{}\n  {}", write_heading(&unit), write_order(&order));
        let clauses = Vec::from_iter(entries_in(&game, &text).into_iter().skip(1).map(|it| it.clause));
        prop_assert_eq!(clauses, [Clause::Heading(Heading::of(&unit)), Clause::Order(order)]);
    }

    #[test]
    fn any_text_is_read_without_a_panic_and_every_entry_has_its_line(
        text in "(ORDERS|END|key|say |fire |at|aim|within|set |Heron|what if|[:;,#\"\n .+()!?|-]|[0-9]|\\PC){0,40}"
    ) {
        let numbers = 1..=Source::new("orders", &text).lines().count();
        prop_assert!(entries(&text).iter().skip(1).all(|entry| numbers.contains(&entry.place.line)));
    }
}
