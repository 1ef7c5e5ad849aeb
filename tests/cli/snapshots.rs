//! A short game of each bundled scenario, compared with its record, `tests/snapshots/SCENARIO.snap`.
//!
//! A record has the words of Ada's reports and receipts. It has only a digest of each state, of each
//! list of events, and of each long table. To see what is behind a digest, compare the copies of
//! `target/tmp/snapshots/` that this test leaves before and after a change: they hold everything.
//!
//! A snapshot shows that something changed, and proves no rule. To accept a change, run
//! `FTPBEM_REFRESH=1 cargo test --test cli snapshots` and read the diff.

use crate::club::{Club, bundled};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::fs;
use std::path::{Path, PathBuf};

/// Names and texts, in the order of play.
type Files = Vec<(String, String)>;

/// The smallest game, whose record shows every section of every mail.
const SHOWN_WHOLE: &str = "first-contact";

/// How the headings start of sections that are long tables, or nearly the same in every mail.
const FOLDED: [&str; 9] = [
    "Contacts",
    "Fair dice",
    "How to play",
    "Ranges",
    "The whole table",
    "Weapons",
    "Your form",
    "Your orders for",
    "Your ships",
];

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
        files.push((format!("{turn}-receipts.txt"), receipts));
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
    vec![
        (
            format!("{turn}-state.jsonl"),
            format!("{battle}\n{}", one_a_line(&units)),
        ),
        (
            format!("{turn}-events.jsonl"),
            one_a_line(&json("events.json")),
        ),
        (format!("{turn}-report.txt"), text),
    ]
}

fn one_a_line(list: &Value) -> String {
    let items = list.as_array().unwrap().iter();
    items.map(|item| format!("{item}\n")).collect()
}

fn digest(text: &str) -> String {
    let hash = hex::encode(&Sha256::digest(text)[..8]);
    format!("[digest {hash}]")
}

/// Cuts mail before each underlined heading.
fn sections(mail: &str) -> Vec<String> {
    let is_underline = |line: &&str| line.starts_with("~~~") || line.starts_with("===");
    let mut sections = vec![String::new()];
    let mut lines = mail.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        if lines.peek().is_some_and(is_underline) {
            sections.push(String::new());
        }
        sections.last_mut().unwrap().push_str(line);
    }
    sections
}

/// The record of a game. Every byte of `files` is in it or under one of its digests.
fn abridged(scenario: &str, files: &Files) -> String {
    let mut record = String::new();
    for (number, (file, text)) in (1..).zip(files) {
        if file.ends_with(".jsonl") {
            record += &format!("#### {file} {}\n", digest(text));
            continue;
        }
        record += &format!("#### {file}\n");
        for section in sections(text) {
            let heading = section.lines().next().unwrap_or_default();
            // The last turn has the most fighting, so its dice are the ones to show.
            let is_folded = FOLDED.iter().any(|start| heading.starts_with(start))
                || (heading == "The dice" && number < files.len());
            if is_folded && scenario != SHOWN_WHOLE {
                record += &format!("{heading} {}\n", digest(&section));
            } else {
                record += &section;
            }
        }
    }
    record
}

/// Leaves the whole texts for whoever has to explain a changed digest.
fn keep_whole(scenario: &str, files: &Files) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("snapshots/{scenario}"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    for (file, text) in files {
        fs::write(folder.join(file), text).unwrap();
    }
}

fn compare(scenario: &str, side: &str) {
    let files = play(scenario, side);
    keep_whole(scenario, &files);
    let (played, file) = (abridged(scenario, &files), format!("{scenario}.snap"));
    if std::env::var_os("FTPBEM_REFRESH").is_some() {
        fs::write(folder().join(&file), &played).unwrap();
    }
    let recorded = fs::read_to_string(folder().join(&file)).expect(&file);
    for (number, (was, is)) in (1..).zip(recorded.lines().zip(played.lines())) {
        assert_eq!(was, is, "{file}, line {number}");
    }
    assert_eq!(recorded, played, "{file}");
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
