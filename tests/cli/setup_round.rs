//! The set-up round: fleets by mail, deployment, and what nobody else may see of them.

use crate::club::{CUTTER, Club, Mail, assert_says};
use serde_json::json;

const NEW: &str = "new picket --scenario ambush --seed 1 --set deadline=2d --player blue=ada@example.org \
    --player blue=ben@example.org --player red=cleo@example.org";

fn game() -> Club {
    let club = Club::with_ambush();
    club.ok(NEW);
    club
}

fn cutters(club: &Club, player: &str, typed: &str) -> Mail {
    club.attach(player, typed, &[("cutter.json", CUTTER)])
}

fn ships_of(club: &Club, player: &str) -> serde_json::Value {
    let status = club.json("status picket");
    let mut players = status["players"].as_array().unwrap().iter();
    players.find(|it| it["name"] == player).unwrap()["ships"].clone()
}

#[test]
fn a_fleet_is_priced_from_its_design_named_placed_and_given_to_its_player() {
    let club = game();
    let invitation = club.report("ada").text;
    for words in [
        "Words for all.",
        "Words for blue.",
        "may bring 300 points",
        "from 0,10 to 20,50",
        "Pulse Torpedo",
    ] {
        assert_says(&invitation, words);
    }
    assert!(!invitation.contains("Words for red") && !invitation.contains("40,20"));

    let receipt = cutters(
        &club,
        "ada",
        "take 3 Cutter named Ibis, Stork\nIbis: deploy at 12,40 course 2 speed 5",
    );
    assert_says(&receipt.text, "Every line was understood.");
    assert_says(&receipt.text, "201 used, and 99 left of 300");
    assert_eq!(receipt.pictures.len(), 1);
    assert_says(
        &club
            .tell("rename Cutter to Crane\nCrane: deploy at 3,11")
            .text,
        "Every line",
    );
    cutters(&club, "ben", "ready");
    assert_says(
        &cutters(&club, "cleo", "Cutter x2").text,
        "The round waits for you",
    );
    assert_says(&club.tend(), "set-up round from Cleo.");
    club.answer("cleo", "Cutter: deploy at 90,30");
    assert_says(&club.tend(), "Closed the set-up round");

    let ibis = club.ship("Ibis");
    let start =
        ["x", "y", "heading", "velocity", "points", "captain_name"].map(|key| ibis[key].clone());
    assert_eq!(json!(start), json!([12, 40, 2, 5, 67, "Ada"]));
    assert_eq!(
        (&club.ship("Crane")["heading"], &club.ship("Stork")["x"]),
        (&json!(3), &json!(10))
    );
    assert_eq!(ships_of(&club, "Ada"), json!(["Crane", "Ibis", "Stork"]));
    assert_eq!(ships_of(&club, "Ben"), json!(["Cutter"]));
    assert_eq!(ships_of(&club, "Cleo"), json!(["Cutter", "Cutter 2"]));
    assert_says(&club.tell("Ibis: +1").text, "Every line");
    assert_says(
        &club.tell("Ibis: deploy at 5,20").text,
        "only in a set-up round",
    );
    club.ok("turn picket");
    assert_eq!(club.ship("Ibis")["velocity"], 6);
    club.ok("verify picket");
    club.ok("undo picket");
    club.ok("undo picket");
    club.ok("turn picket");
    assert_eq!(club.ship("Ibis")["x"], 12);
}

#[test]
fn a_bad_fleet_is_refused_with_its_reason_and_the_earlier_one_stands() {
    let club = game();
    cutters(&club, "ben", "rename Cutter to Mate");
    cutters(&club, "ada", "rename Cutter to First");
    let with = |weapon: &str| CUTTER.replace(r#"{ "name": "pds" }"#, weapon);
    let huge = format!("{CUTTER}{}", format!("{}\n", " ".repeat(99)).repeat(11_000));
    for (typed, file, reason) in [
        (
            "take 4 Cutter",
            CUTTER.to_owned(),
            "costs 268 points, and your team-mates have left 233",
        ),
        (
            "",
            with(r#"{ "name": "deathRay" }"#),
            "which these rules put no price on",
        ),
        (
            "",
            with(r#"{ "name": "torpedoPulse", "leftArc": "F", "numArcs": 1 }"#),
            "Pulse Torpedo, which this scenario bans",
        ),
        (
            "",
            with(r#"{ "name": "pds" }, { "name": "pds" }"#),
            "it has 21 mass fitted, and room for 20",
        ),
        ("", CUTTER[..90].to_owned(), "not valid JSON"),
        ("", huge, "and the limit is 1024 KiB"),
        (
            "",
            "Ship Name: Ghost\nDamage Points: 90\nPoints: 1\n".to_owned(),
            "Ghost gives no mass",
        ),
        (
            "rename Cutter to Mate",
            CUTTER.to_owned(),
            "the name Mate is taken",
        ),
        (
            "rename Cutter to Bogey 2",
            CUTTER.to_owned(),
            "cannot be a ship's name",
        ),
    ] {
        club.wait_hours(1);
        assert_says(
            &club.attach("ada", typed, &[("../../fleet", &file)]).text,
            reason,
        );
        assert_eq!(ships_of(&club, "Ada"), json!(["First"]), "{reason}");
    }
    assert!(
        club.snapshot("")
            .keys()
            .all(|file| !file.ends_with("fleet"))
    );
}

#[test]
fn a_report_brings_only_what_is_paid_for() {
    let club = game();
    let report = "Ship Name: Sly\nSide: red\nCommanded by: eve@example.org\nLocation: 50,30\nVelocity: 30\n\
        Heading: 9\nStatus: to-hit +3, cloaked\nStat: luck 9\nMass: 10\nPoints: 1\nThrust: 4\nDamage Points: 8\n\
        Systems:\n  Main Drive\n";
    club.attach("ada", "", &[("sly.txt", report)]);
    cutters(&club, "cleo", "");
    club.ok("turn picket");
    let sly = club.ship("Sly");
    let keys = [
        "side",
        "captain",
        "x",
        "velocity",
        "status",
        "conditions",
        "stats",
        "points",
    ];
    // The mass costs 10, the hull 16 and the drive 4.
    assert_eq!(
        json!(keys.map(|key| sly[key].clone())),
        json!(["blue", "ada@example.org", 10, 6, "active", [], {}, 30])
    );
}

#[test]
fn a_ship_is_placed_only_in_its_zone_clear_of_terrain_and_by_its_own_player() {
    let club = game();
    cutters(&club, "ben", "rename Cutter to Mate");
    cutters(&club, "ada", "");
    for (typed, reason) in [
        (
            "Cutter: deploy at 21,40",
            "outside the zone from 0,10 to 20,50",
        ),
        ("Cutter: deploy at 15,16", "inside Boulder"),
        ("Cutter: deploy at 5,20 speed 13", "speed 12 at most"),
        ("Cutter: deploy at 5,20 course 13", "NAME: deploy at 12,40"),
        ("Mate: deploy at 5,20", "Mate is not yours to command"),
        ("Cutter: +2", "the battle has not begun"),
        ("take 2 Cuter", "did you mean Cutter?"),
        (
            "take 2 Cutter\nwhat if\nCutter 2: deploy at 5,20",
            "nothing was filed",
        ),
    ] {
        assert_says(&club.tell(typed).text, reason);
    }
    assert_eq!(ships_of(&club, "Ada"), json!(["Cutter"]));
    for typed in [
        "deploy Cutter at (1, 21), heading 4, velocity 0",
        "Cutter: at 1,21 speed 0 course 4",
        "Cutter\n  place at 1 21 course 4 speed 0",
    ] {
        assert_says(
            &club.tell(typed).text,
            "placed at 1.0,21.0, course 4, speed 0",
        );
        club.tell("Cutter: deploy at 9,30");
    }
}

#[test]
fn a_side_without_a_fleet_holds_the_game_until_its_late_one_comes() {
    let club = game();
    cutters(&club, "ada", "ready");
    club.wait_hours(30);
    assert_says(&club.tend(), "Reminded Ben, Cleo");
    club.wait_hours(20);
    assert_says(&club.tend(), "no fleet has come from red");
    club.tend();
    let told = club
        .mail_to("cleo")
        .into_iter()
        .filter(|mail| mail.subject.contains("waits for your fleet"));
    assert_eq!(told.count(), 1);
    assert_says(
        &club.ok("status picket"),
        "turn 0: The set-up round stays open",
    );
    assert_says(&club.fails("turn picket"), "no fleet has come from red");
    assert_says(&cutters(&club, "cleo", "").text, "67 used");
    assert_says(&club.tend(), "Closed the set-up round");
}

#[test]
fn a_replacement_gets_the_ships_and_the_welcome() {
    let club = game();
    cutters(&club, "ben", "rename Cutter to Mate");
    cutters(&club, "ada", "");
    cutters(&club, "cleo", "");
    club.ok("turn picket");
    club.ok("turn picket");
    club.edit(
        "picket/game.toml",
        "\"Ben\"\naddress = \"ben@",
        "\"Erin\"\naddress = \"erin@",
    );
    club.ok("turn picket");
    for words in [
        "Welcome, Erin. You command Mate",
        "Words for blue.",
        "How to win",
        "Boulder",
        "How to play",
    ] {
        assert_says(&club.report("erin").text, words);
    }
    assert!(!club.report("ada").text.contains("Welcome"));
    club.ok("turn picket");
    assert!(!club.report("erin").text.contains("Welcome"));
}

/// All that blue's players and the public are given, less the keys, which differ in any two games.
fn known_to_blue(club: &Club) -> Vec<Vec<u8>> {
    let mut known = Vec::new();
    for mail in [club.mail_to("ada"), club.mail_to("ben")].concat() {
        known.extend(
            [&mail.text, &mail.html].map(|text| text.replace(mail.key(), "KEY").into_bytes()),
        );
        known.extend(mail.pictures);
    }
    for side in ["blue", "public"] {
        known.push(
            club.ok(&format!("show picket --side {side} --json"))
                .into_bytes(),
        );
        club.ok(&format!("replay picket --side {side} -o site"));
        known.extend(club.snapshot("site").into_values());
    }
    known
}

fn assert_twins(one: &Club, other: &Club) {
    let (one, other) = (known_to_blue(one), known_to_blue(other));
    assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(&other) {
        assert_eq!(String::from_utf8_lossy(one), String::from_utf8_lossy(other));
    }
}

#[test]
fn twin_games_show_nothing_of_an_enemy_or_an_ally_while_the_round_is_open() {
    let twin = |typed: &str| {
        let club = Club::with_ambush();
        club.append(
            "ambush/scenario.toml",
            "[[side]]\nname = 'green'\npoints = 300\nallies = ['blue']\n",
        );
        club.ok(&format!("{NEW} --player green=dev@example.org"));
        cutters(&club, "cleo", typed);
        cutters(&club, "dev", typed);
        cutters(&club, "ada", "rename Cutter to Ibis\nIbis: deploy at 19,30");
        club.tell("Fang: deploy at 1,20\nIbis: fire at Cutter 2\nIbs: deploy at 2,20");
        club.tell("help");
        club
    };
    assert_twins(
        &twin("rename Cutter to Ibis"),
        &twin("take 4 Cutter named Fang\nFang: deploy at 80,11"),
    );
}

#[test]
fn twin_games_show_no_design_name_or_secret_objective_behind_a_bogey() {
    let twin = |design: &str, names: &str, secret: &str| {
        let club = Club::with_ambush();
        club.edit(
            "ambush/scenario.toml",
            "kind = \"hold\"\nzone = [40, 20, 60, 40]",
            secret,
        );
        club.edit("ambush/scenario.toml", "Words for red", names);
        club.ok(NEW);
        cutters(&club, "ada", "");
        let receipt = club.attach(
            "cleo",
            &format!("take 2 Cutter named {names}"),
            &[("fleet.json", design)],
        );
        assert_says(&receipt.text, "Every line was understood.");
        club.ok("turn picket");
        club.ok("turn picket");
        club
    };
    let other = CUTTER
        .replace(r#""pds""#, r#""fireControl""#)
        .replace("Patrol", "Revenue");
    assert_twins(
        &twin(CUTTER, "Asp, Zebu", "kind = 'exit'\nedge = 'west'"),
        &twin(
            &other,
            "Cutter, Boa",
            "kind = 'hold'\nzone = [70, 0, 100, 60]\nturns = 1",
        ),
    );
}
