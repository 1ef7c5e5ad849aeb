//! A short game of each bundled scenario, compared whole with its record in `tests/snapshots/`.
//!
//! A snapshot shows that something changed, and proves no rule. To accept a change, run
//! `FTPBEM_REFRESH=1 cargo test --test cli snapshots` and read the diff.

use crate::club::{Club, bundled};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

type Files = BTreeMap<String, String>;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots")
}

/// Ada commands `side` against the autopilot. Her mails are in `SCENARIO.txt`, where a line of
/// `---` ends a mail and a line of `===` ends a turn. A mail that starts with `attach FILE` has that file of the
/// scenario attached.
fn play(scenario: &str, side: &str) -> Files {
    let club = Club::with_scenario(scenario, side);
    let script = fs::read_to_string(folder().join(format!("{scenario}.txt"))).unwrap();
    let is_setting_up = club.json("status picket")["setting_up"] == true;
    let mut files = record(&club, if is_setting_up { "setup" } else { "000" });
    for (turn, mails) in (u32::from(!is_setting_up)..).zip(script.split("===\n")) {
        let key = club.report("ada").key().to_owned();
        let mut receipts = String::new();
        for typed in mails.split("---\n") {
            let attached = typed
                .strip_prefix("attach ")
                .and_then(|rest| rest.split_once('\n'));
            let receipt = match attached {
                Some((file, typed)) => club.attach(
                    "ada",
                    typed,
                    &[(
                        file,
                        &fs::read_to_string(bundled().join(scenario).join(file)).unwrap(),
                    )],
                ),
                None => club.tell(typed),
            };
            receipts += &receipt.text.replace(&key, "KEY");
        }
        files.insert(format!("{turn}-receipts.txt"), receipts);
        club.ok("turn picket");
        files.append(&mut record(&club, &format!("{turn:03}")));
    }
    files
}

fn record(club: &Club, stage: &str) -> Files {
    let turn = stage.strip_prefix("00").unwrap_or(stage);
    let json = |file: &str| -> Value {
        serde_json::from_str(&club.read(&format!("picket/turns/{stage}/{file}"))).unwrap()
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

const GAMES: [(&str, &str); 9] = [
    ("blind-strike", "aerie"),
    ("cutting-out", "corsairs"),
    ("first-contact", "blue"),
    ("forge-and-reef", "reef"),
    ("grain-run", "convoy"),
    ("line-of-battle", "league"),
    ("open-challenge", "blue"),
    ("three-claims", "green"),
    ("vector-duel", "blue"),
];

#[test]
fn every_bundled_scenario_plays_as_recorded() {
    assert_eq!(fs::read_dir(bundled()).unwrap().count(), GAMES.len());
    std::thread::scope(|scope| {
        for (scenario, side) in GAMES {
            scope.spawn(move || compare(scenario, side));
        }
    });
}
