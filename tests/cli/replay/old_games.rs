//! Replays of games that were refereed by hand.

use super::{headings, unit};
use crate::club::{Club, assert_says};
use serde_json::json;

/// Each object is a name, then x, y, heading, facing, velocity and turn.
fn write_map(club: &Club, file: &str, objects: &[(&str, &str)]) {
    let object = |(name, numbers): &(&str, &str)| {
        format!("{name}\nCruiser\n{}\n", numbers.replace(' ', "\n"))
    };
    let objects: String = objects.iter().map(object).collect();
    club.write(file, club.read("picket.hdr") + &objects + "*\n");
}

fn report(x: u32, left: u32, log: &[&str]) -> String {
    format!(
        "Ship Name: Kite\nShip Class: Cruiser\nCommanded by: Ada <ada@example.org>\n\
         Location: {x},10\nVelocity: 4\nHeading: 3\nDamage Points: [15] {left}\n\
         Damage Sustained:\n  {}\n",
        log.join("\n  ")
    )
}

#[test]
fn ships_in_a_series_of_maps_are_matched_by_name() {
    let club = Club::empty();
    write_map(
        &club,
        "t3.ft",
        &[("Kite", "10 10 3 3 4 0"), ("Rook", "50 50 6 6 0 0")],
    );
    write_map(
        &club,
        "t4.ft",
        &[("Wren", "5 5 3 3 0 0"), ("KITE", "13.73 9 4 4 4 1")],
    );
    write_map(
        &club,
        "t5.ft",
        &[("Kite", "40 40 4 4 4 0"), ("Wren", "5 5 3 3 0 0")],
    );
    club.ok("replay t3.ft t4.ft t5.ft -o site");
    let turns = club.replayed("site");
    assert_eq!(headings(&turns), ["Turn 3", "Turn 4", "Turn 5"]);
    let kite = unit(&turns[1], "KITE");
    assert_eq!(kite["number"], unit(&turns[0], "Kite")["number"]);
    assert_eq!(
        kite["trail"],
        json!([[10.0, 10.0], [12.0, 10.0], [13.73, 9.0]])
    );
    // No plot leads there, so it goes straight.
    assert_eq!(
        unit(&turns[2], "Kite")["trail"],
        json!([[13.73, 9.0], [40.0, 40.0]])
    );
    let page = club.read("site/index.html");
    for news in ["Rook is no longer listed.", "Wren appears."] {
        assert_eq!(page.matches(news).count(), 1, "{news}");
    }
    assert_says(
        &club.run("replay t4.ft t3.ft -o site").err,
        "is played after t4.ft",
    );
    club.ok("replay t3.ft t4.ft -o old.gif --width 320");
}

#[test]
fn namesakes_go_by_where_they_were() {
    let club = Club::empty();
    write_map(
        &club,
        "a.ft",
        &[("Raider", "10 10 3 3 20 0"), ("Raider", "30 20 9 9 20 0")],
    );
    write_map(
        &club,
        "b.ft",
        &[("Raider", "10 20 9 9 20 0"), ("Raider", "30 10 3 3 20 0")],
    );
    club.ok("replay a.ft b.ft -o site");
    let turns = club.replayed("site");
    let lanes = |turn: usize| [0, 1].map(|raider| &turns[turn]["units"][raider]["at"][1]);
    assert_eq!(lanes(0), lanes(1));
}

#[test]
fn damage_logs_are_joined() {
    let club = Club::empty();
    let (early, twin) = ("3 pts from Rook on Turn 1", "2 pts from Wren on Turn 2");
    club.write("one.txt", report(10, 12, &[early]));
    club.write("two.txt", report(14, 8, &[early, twin, twin]));
    club.write(
        "three.txt",
        report(18, 0, &[twin, "8 pts from Rook on Turn 3"]),
    );
    club.ok("replay picket.hdr one.txt two.txt three.txt -o site");
    let turns = club.replayed("site");
    assert_eq!(headings(&turns), ["Turn 1", "Turn 2", "Turn 3"]);
    let page = club.read("site/index.html");
    for text in [unit(&turns[2], "Kite")["sheet"].as_str().unwrap(), &page] {
        let counts = [early, twin, "8 pts"].map(|line| text.matches(line).count());
        assert_eq!(counts, [1, 2, 1], "{text}");
    }
    assert_says(&page, "Kite lost 4 hull (8 of 15 left).");
    assert_says(&page, "Kite is listed as destroyed.");
    assert!(!club.read("site/parts/battle.js").contains("example.org"));
}

#[test]
fn a_logged_hit_is_drawn_once_from_the_ship_that_it_names() {
    let club = Club::empty();
    let rook = "\nShip Name: RNS Rook\nLocation: 30,10\n";
    let log = ["3 pts from ROOK on Turn 2", "1 pt from a mine on Turn 2"];
    club.write("1.txt", report(10, 15, &[]) + rook);
    club.write("2.txt", report(14, 11, &log) + rook);
    club.write("3.txt", report(18, 11, &log) + rook);
    club.ok("replay picket.hdr 1.txt 2.txt 3.txt -o site");
    let turns = club.replayed("site");
    let [rook, kite] = ["RNS Rook", "Kite"].map(|name| &unit(&turns[0], name)["number"]);
    assert_eq!(
        turns[1]["volleys"],
        json!([{"by": rook, "at": kite, "style": "beam", "early": false, "shots": 1, "hits": 1, "points": 3}])
    );
    assert_eq!(turns[2]["volleys"], json!([]));
}

#[test]
fn what_is_missing_is_named() {
    let club = Club::empty();
    club.write("letter.txt", "Dear all,\n");
    for (files, error) in [
        ("blue.txt red.txt", "no file gives the map's header"),
        ("picket.hdr", "has a header, but no ships"),
        (
            "picket.hdr letter.txt",
            "is neither map data nor ship reports",
        ),
        ("picket.hdr gone.txt", "gone.txt"),
    ] {
        assert_says(&club.fails(&format!("replay {files} -o site")), error);
    }
    assert!(!club.path("site").exists());
}
