//! The GM's slips and edits.

use crate::club::{Club, NEW, assert_says};

/// Every command that could mail or play is refused, and changes nothing.
#[track_caller]
fn assert_stopped(club: &Club, words: &str) {
    let before = club.snapshot("picket");
    for command in [
        "run picket --from post",
        "fetch picket --from post",
        "turn picket",
        "send picket",
        "status picket",
    ] {
        assert_says(&club.fails(command), words);
    }
    assert!(club.snapshot("picket") == before);
}

fn overdue() -> Club {
    let club = Club::with_game(&["deadline=1d"]);
    club.answer("ada", "Heron: +1");
    club.wait_hours(30);
    club
}

#[test]
fn a_game_toml_that_has_lost_a_sides_players_stops_the_game() {
    let club = overdue();
    let whole = club.read("picket/game.toml");
    for (first_lost, names) in [("Ben", "(Ada, Ben, Cleo, Dev)"), ("Dev", "(Cleo, Dev)")] {
        let end = whole
            .find(&format!("[[player]]\nname = \"{first_lost}\""))
            .unwrap();
        club.write("picket/game.toml", &whole[..end]);
        assert_stopped(&club, &format!("game.toml: has lost players {names}"));
    }
    club.append(
        "picket/game.toml",
        "[[side]]\nname = 'red'\nautopilot = true",
    );
    club.tend();
    assert_eq!(club.ship("Heron")["velocity"], 5);
}

#[test]
fn a_lost_line_does_not_lift_the_fog() {
    let club = Club::with_game(&["fog=sensors"]);
    club.edit("picket/game.toml", "fog = \"sensors\"", "#");
    assert_stopped(&club, "has lost its line `fog = \"sensors\"`");
    club.write(
        "picket/game.toml",
        "fog = \"open\"\n".to_owned() + &club.read("picket/game.toml"),
    );
    club.ok("turn picket");
}

#[test]
fn a_run_stops_for_one_lost_player_until_the_gm_accepts_the_edit() {
    let club = overdue();
    let whole = club.read("picket/game.toml");
    club.write(
        "picket/game.toml",
        &whole[..whole.find("[[player]]\nname = \"Cleo\"").unwrap()],
    );
    assert_says(
        &club.fails("run picket --from post"),
        "has lost players (Cleo)",
    );
    assert_eq!((club.turns_played(), club.orders_in().len()), (0, 0));
    club.run("send picket");
    club.tend();
    assert_eq!(club.turns_played(), 1);
}

#[test]
fn another_games_secrets_stop_the_game_whether_or_not_its_seed_is_the_same() {
    let club = overdue();
    for (seed, words) in [
        (1, "does not hold the key_secret"),
        (2, "does not match the hash"),
    ] {
        let other = NEW.replace("picket --map", &format!("other-{seed} --map"));
        club.ok(&other.replace("--seed 1", &format!("--seed {seed}")));
        club.write(
            "picket/secrets.toml",
            club.read(&format!("other-{seed}/secrets.toml")),
        );
        assert_stopped(&club, words);
    }
}

#[test]
fn resend_accepts_a_key_secret_that_was_changed_on_purpose() {
    let club = Club::with_game(&[]);
    let (old, secrets) = (club.report("ada"), club.read("picket/secrets.toml"));
    club.edit(
        "picket/secrets.toml",
        secrets.split('"').nth(3).unwrap(),
        &"7".repeat(64),
    );
    club.ok("resend picket");
    assert_ne!(club.report("ada").key(), old.key());
    club.tell("Heron: +1");
}

#[test]
fn orders_that_are_voided_at_the_deadline_can_still_be_replaced() {
    let club = overdue();
    club.fetch();
    club.edit(
        "picket/game.toml",
        "movement = \"cinematic\"",
        "movement = \"vector\"",
    );
    club.tend();
    club.wait_minutes(59);
    club.answer("ada", "Heron: MD3");
    club.wait_minutes(2);
    club.tend();
    assert_eq!(club.ship("Heron")["velocity"], 7);
}

#[test]
fn a_player_who_is_handed_a_ship_owes_orders_again() {
    let club = Club::with_game(&[]);
    for player in ["ada", "cleo", "dev"] {
        club.answer(player, "ready");
    }
    club.fetch();
    club.edit("picket/game.toml", "[\"RNS Egret\"]", "[]");
    club.edit(
        "picket/game.toml",
        "[\"RNS Heron\"]",
        "[\"Heron\", \"Egret\"]",
    );
    assert_says(&club.tend(), "Waiting for orders for turn 1 from Ada.");
    club.answer("ada", "Egret: +2");
    club.tend();
    assert_eq!(club.velocities(), [4.0, 6.0, 4.0, 4.0]);
}

#[test]
fn a_missing_record_stops_the_game_and_the_hint_gets_it_going() {
    for file in [
        "picket/mail/rounds/after-000.json",
        "picket/mail/ledger.json",
    ] {
        let club = Club::with_game(&["deadline=1d"]);
        std::fs::remove_file(club.path(file)).unwrap();
        assert_stopped(&club, ".json: is missing");
        club.write(file, "{}");
        club.wait_hours(12);
        club.tend();
        assert_eq!(club.turns_played(), 0);
        club.all_answer();
        club.tend();
        assert_eq!(club.velocities(), [5.0, 6.0, 7.0, 8.0]);
    }
}

#[test]
fn an_edit_that_voids_accepted_orders_tells_their_sender_once_and_gives_them_an_hour() {
    let club = Club::with_game(&[]);
    club.answer("ada", "Heron: S1 +1; fire at Shrike");
    for player in ["ben", "cleo", "dev"] {
        club.answer(player, "ready");
    }
    club.fetch();
    club.edit(
        "picket/game.toml",
        "movement = \"cinematic\"",
        "movement = \"vector\"",
    );
    club.ok("resend picket Ben");
    club.tend();
    club.tend();
    let notices = |player: &str| {
        let mut mail = club.mail_to(player);
        mail.retain(|mail| mail.subject.contains("no longer count"));
        mail
    };
    assert_eq!(
        (
            notices("ada").len(),
            notices("ben").len(),
            club.turns_played()
        ),
        (1, 0, 0)
    );
    assert_says(&notices("ada")[0].text, "| RNS Heron: | S1+1 Reply");
    club.post(&club.reply("ada", &notices("ada")[0], "Heron: MD2"));
    club.tend();
    assert_eq!(club.ship("Heron")["velocity"], 6);
}

#[test]
fn images_that_another_system_could_not_keep_apart_draw_a_warning() {
    let club = Club::empty();
    let sprite = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sprites/cruiser.gif");
    club.write("art/ship.gif", std::fs::read(sprite).unwrap());
    club.write(
        "art/Ship.gif",
        std::fs::read(sprite.replace("cruiser", "destroyer")).unwrap(),
    );
    let keeps_case = club.list("art").len() == 2;
    club.write("map.ft", "Case\n-\n0\n0 0 50 50\n8\nA\nship.gif\n1\n0\nB\nShip.gif\n1\n0\n*\nBuoy\nA\n5 5 3 3 0 0\n*\n");
    let ran = club.run("new picket --map map.ft --images art");
    assert_eq!(
        (ran.code, ran.err.contains("Windows or macOS")),
        (Some(0), keeps_case)
    );
}
