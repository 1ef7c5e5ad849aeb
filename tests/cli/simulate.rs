//! `simulate`.

use crate::club::{Club, assert_says};

const DUEL: &str =
    "simulate --scenario first-contact --games 12 --autopilot blue=easy --autopilot red=easy";

#[test]
fn one_seed_gives_one_result_on_any_number_of_cores() {
    let club = Club::empty();
    let on = |cores: &str, seed: u32| {
        let mut command = club.command(&format!("{DUEL} --seed {seed} --json"));
        let output = command.env("RAYON_NUM_THREADS", cores).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    };
    let result = on("1", 5);
    assert_eq!(result, on("3", 5));
    assert_ne!(result["ships"], on("3", 6)["ships"]);
    let counts = [
        &result["wins"]["blue"],
        &result["wins"]["red"],
        &result["draws"],
    ];
    assert_eq!(
        counts
            .map(|count| count.as_u64().unwrap())
            .iter()
            .sum::<u64>(),
        12
    );
}

#[test]
fn a_game_is_left_as_it_is_and_its_own_seed_plays_no_part() {
    let club = Club::with_game(&["turn_limit=6"]);
    club.ok("turn picket");
    let (before, command) = (
        club.snapshot("picket"),
        "simulate picket --games 4 --seed 1",
    );
    let result = club.json(command);
    assert!(club.snapshot("picket") == before);
    assert!(result["turns"]["longest"].as_u64().unwrap() <= 5);

    std::fs::remove_file(club.path("picket/secrets.toml")).unwrap();
    assert_eq!(club.json(command), result);
}

#[test]
fn the_results_can_be_drawn_and_any_one_game_watched() {
    let club = Club::empty();
    let winners = club.json(&format!("{DUEL} --seed 5"))["winners"].clone();
    let won = |number: usize| Some((winners[number - 1][0].as_str()?, number));
    let (winner, number) = (2..=12).find_map(won).unwrap();
    let text = club.ok(&format!(
        "{DUEL} --seed 5 -o odds.png --replay site --number {number}"
    ));
    assert_says(&text, "Wins, with the 95% interval");
    assert_says(
        &club.read("site/index.html").to_lowercase(),
        &format!("victory goes to {winner}"),
    );
    assert!(image::open(club.path("odds.png")).unwrap().width() > 400);
}

#[test]
fn a_side_that_is_not_in_the_battle_is_named() {
    let error = Club::empty().fails("simulate --scenario first-contact --autopilot bleu=easy");
    assert_says(&error, "bleu");
}

#[test]
fn the_hard_autopilot_beats_the_easy_one_with_the_same_fleet() {
    let result = Club::empty().json(
        "simulate --scenario forge-and-reef --mirror forge --autopilot mirror=easy --games 8 --seed 1",
    );
    assert!(result["wins"]["forge"].as_u64().unwrap() >= 6, "{result}");
}
