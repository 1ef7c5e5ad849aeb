//! Games that were saved by earlier releases. Never regenerate one: add another beside it.

use crate::club::{Club, assert_says};
use std::fs;
use std::path::Path;

fn restore(club: &Club, from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        match fs::read(entry.path()) {
            Ok(bytes) => club.write(target, bytes),
            Err(_) => restore(club, &entry.path(), &target),
        }
    }
}

fn saved(format: &str) -> Club {
    let club = Club::empty();
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
    restore(&club, &saved.join(format), Path::new("picket"));
    club
}

/// Two turns have been played under fog, with a house rule and a squadron in flight. Ada has sent
/// `Heron: +1` for turn 3, and Cleo has sent nothing. Both ships have speed 4.
#[test]
fn a_game_in_format_1_opens_whole_and_plays_on() {
    let club = saved("format-1");
    assert_eq!(
        (club.turns_played(), club.orders_in()),
        (2, vec!["ada".to_owned()])
    );
    assert_says(&club.ok("show picket --turn 1"), "Mind the gap.");
    assert_eq!(club.ship("Heron")["squadrons"][0]["status"], "active");

    // The key in the report that Cleo got before the game was saved is still good.
    club.answer("cleo", "Shrike: +2");
    club.fetch();
    club.ok("turn picket");
    assert_eq!(
        ["Heron", "Shrike"].map(|ship| club.ship(ship)["velocity"].as_u64()),
        [Some(5), Some(6)]
    );
    assert_says(&club.report("ada").text, "Sling");
    club.ok("verify picket");
    club.ok("replay picket -o site");
    club.ok("undo picket");
    assert_eq!(club.turns_played(), 2);
}

/// The usual game after one turn, in which Egret's standing order `close on Merlin` took her to
/// speed 8. For turn 2, Ada has sent `Heron: speed 7` and a message to Cleo, and Dev's report has bounced.
#[test]
fn a_game_in_format_2_opens_whole_and_plays_on() {
    let club = saved("format-2");
    assert_eq!(
        (club.turns_played(), club.orders_in()),
        (1, vec!["ada".to_owned()])
    );
    assert_eq!(
        club.json("status picket")["missing_reports"][0]["player"],
        "Dev"
    );

    // Her message is known to have been passed on, and her key is still good.
    club.post(&club.reply("ada", &club.report("ada"), "say Cleo: Well met."));
    club.fetch();
    assert_says(&club.last_to("ada").text, "Passed on before");
    club.ok("turn picket");
    // Egret ends 50 short of her range. With thrust 4 she may close at 14, of which 4 is Merlin's.
    assert_eq!(club.velocities(), [7.0, 10.0, 4.0, 4.0]);
    for command in ["verify picket", "replay picket -o site", "undo picket"] {
        club.ok(command);
    }
    assert_eq!(club.turns_played(), 1);
}
