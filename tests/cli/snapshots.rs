//! A short game of each bundled scenario, compared whole with its record in `tests/snapshots/`.
//!
//! A snapshot shows that something changed, and proves no rule. To accept a change, run
//! `FTPBEM_REFRESH=1 cargo test --test cli snapshots` and read the diff.

use crate::club::Club;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

type Files = BTreeMap<String, String>;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots")
}

/// Ada commands `side` against the autopilot. Her mails are in `SCENARIO.txt`, where a line of
/// `---` ends a mail and a line of `===` ends a turn.
fn play(scenario: &str, side: &str) -> Files {
    let club = Club::with_scenario(scenario, side);
    let script = fs::read_to_string(folder().join(format!("{scenario}.txt"))).unwrap();
    let mut files = record(&club, 0);
    for (turn, mails) in (1..).zip(script.split("===\n")) {
        let key = club.report("ada").key().to_owned();
        let mut receipts = String::new();
        for typed in mails.split("---\n") {
            receipts += &club.tell(typed).text.replace(&key, "KEY");
        }
        files.insert(format!("{turn}-receipts.txt"), receipts);
        club.ok("turn picket");
        files.append(&mut record(&club, turn));
    }
    files
}

fn record(club: &Club, turn: u32) -> Files {
    let json = |file: &str| -> Value {
        serde_json::from_str(&club.read(&format!("picket/turns/{turn:03}/{file}"))).unwrap()
    };
    let mut battle = json("state.json")["battle"].take();
    let units = battle["units"].take();
    let report = club.report("ada");
    let text = match report.subject.contains(" key ") {
        true => report.text.replace(report.key(), "KEY"),
        false => report.text,
    };
    Files::from([
        (
            format!("{turn}-state.jsonl"),
            format!("{battle}\n{}", one_a_line(&units)),
        ),
        (
            format!("{turn}-events.jsonl"),
            one_a_line(&json("events.json")),
        ),
        (format!("{turn}-report.txt"), text),
    ])
}

fn one_a_line(list: &Value) -> String {
    let items = list.as_array().unwrap().iter();
    items.map(|item| format!("{item}\n")).collect()
}

fn compare(scenario: &str, side: &str) {
    let (played, folder) = (play(scenario, side), folder().join(scenario));
    if std::env::var_os("FTPBEM_REFRESH").is_some() {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        for (file, text) in &played {
            fs::write(folder.join(file), text).unwrap();
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), played.len());
    for (file, text) in played {
        let recorded = fs::read_to_string(folder.join(&file)).unwrap();
        for (number, (was, is)) in (1..).zip(recorded.lines().zip(text.lines())) {
            assert_eq!(was, is, "{scenario}/{file}, line {number}");
        }
        assert_eq!(recorded, text, "{scenario}/{file}");
    }
}

const GAMES: [(&str, &str); 6] = [
    ("blind-strike", "aerie"),
    ("cutting-out", "corsairs"),
    ("first-contact", "blue"),
    ("forge-and-reef", "reef"),
    ("line-of-battle", "league"),
    ("vector-duel", "blue"),
];

#[test]
fn every_bundled_scenario_plays_as_recorded() {
    let bundled = Path::new(env!("CARGO_MANIFEST_DIR")).join("games/scenarios");
    assert_eq!(fs::read_dir(bundled).unwrap().count(), GAMES.len());
    std::thread::scope(|scope| {
        for (scenario, side) in GAMES {
            scope.spawn(move || compare(scenario, side));
        }
    });
}
