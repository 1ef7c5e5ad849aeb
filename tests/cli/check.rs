//! `ftpbem check`, and the examples in the manual's pages on formats and house rules.

use serde_json::{Value, json};
use std::process::Command;

const FORMATS: &str = include_str!("../../docs/formats.md");
const HOUSE_RULES: &str = include_str!("../../docs/house-rules.md");
const MAP: &str = "Picket\n-\n1\n0 0 100 70\n10\nOsprey\ncruiser.gif\n1\n1\n*\n\
                   Heron\nOsprey\n40\n20\n9\n9\n6\n0\nTern\nOsprey\n5\n6\n3\n3\n2\n0\n*\n";

struct Checked {
    code: i32,
    out: String,
    err: String,
}

impl Checked {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

/// Checks files named `1`, `2` and so on, so that only their content can tell what they are.
fn check(files: &[impl AsRef<[u8]>], flags: &[&str]) -> Checked {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ftpbem"));
    command.current_dir(&folder).arg("check").args(flags);
    for (name, bytes) in (1..).map(|n: u32| n.to_string()).zip(files) {
        std::fs::write(folder.path().join(&name), bytes).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    Checked {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The fenced blocks of a page that have this tag.
fn examples<'a>(page: &'a str, tag: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let tagged = fenced.filter_map(|block| block.strip_prefix(tag));
    tagged.map(str::trim_start).collect()
}

#[test]
fn the_manuals_examples_read_without_a_warning() {
    let tags = [
        (FORMATS, "report"),
        (FORMATS, "design"),
        (HOUSE_RULES, "factors"),
    ];
    let all = tags.map(|(page, tag)| examples(page, tag)).concat();
    assert_eq!(all.len(), 4);
    for example in all {
        let problems = &check(&[example], &["--json"]).json()["problems"];
        assert_eq!(problems, &json!([]), "{example}");
    }
}

#[test]
fn the_manual_shows_the_form_that_we_write() {
    let report = examples(FORMATS, "report")[0];
    let out = check(&[report], &[]).out;
    assert!(out.contains(&report.replace('\r', "")), "{out}");
}

#[test]
fn json_has_the_shape_that_show_shares() {
    let all = check(&examples(FORMATS, "report")[..1], &["--json"]).json();
    let ship = &all["ships"][0];
    let expected = json!({
        "name": "RNS Kestrel", "side": "red", "captain": "ada@example.org", "x": 12.5, "y": 30,
        "heading": 3, "facing": 3, "velocity": 8, "mass": 32, "thrust": 4, "thrust_now": 2,
        "hull": {"max": 16, "left": 9, "rows": [5, 5, 6], "rows_left": [0, 3, 6]},
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&ship[key], value, "{key}");
    }
    assert_eq!(all["turn"], 0);
    assert_eq!(ship["systems"][1]["charge"], 4);
    assert_eq!(ship["systems"][3]["arcs"], json!(["P", "F", "S"]));
    assert_eq!(ship["systems"][3]["destroyed"], true);
    assert_eq!(ship["squadrons"][0]["name"], "A");
    assert_eq!(ship["squadrons"][0]["y"], 34.5);
}

#[test]
fn a_report_saved_by_notepad_or_quoted_in_a_reply_reads_the_same() {
    let clean = examples(FORMATS, "report")[0];
    let typed = format!(
        "\u{feff}{}",
        clean.replace('\n', "\r\n").replace('-', "\u{2013}")
    );
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted: String = clean.lines().map(|line| format!("> {line}\n")).collect();
    let expected = check(&[clean], &["--json"]).json();
    assert_eq!(check(&[utf16], &["--json"]).json(), expected);
    assert_eq!(check(&[quoted], &["--json"]).json(), expected);
}

#[test]
fn files_are_told_apart_and_a_report_stands_in_for_its_object() {
    let files = [
        MAP,
        "Ship: Heron\nMass: 12\nShip: Auk",
        "[Color]\naxesColor = 1 2 3",
    ];
    let all = check(&files, &["--json"]).json();
    let column = |list: &str, key: &str| -> Value {
        let entries = all[list].as_array().unwrap().iter();
        entries.map(|entry| entry[key].clone()).collect()
    };
    assert_eq!(
        column("files", "kind"),
        json!(["map", "reports", "colours"])
    );
    assert_eq!(column("ships", "name"), json!(["Tern", "Heron", "Auk"]));
    assert_eq!(column("ships", "x"), json!([5, 40, null]));
}

#[test]
fn a_table_arms_the_reports_beside_it_and_shows_its_averages() {
    let report = "Ship: Heron\nStat: ammo 2\nHull: 4\nSystems:\n  Sling (F)\n  Fire Control";
    let table = "house  1  Sling  d6 + ammo  -  range 12, hit 3 + band(6)";
    assert!(check(&[report], &[]).err.contains("not a known system"));
    assert_eq!(check(&[table], &[]).code, 1);
    let all = check(&[report, table], &["--json"]).json();
    assert_eq!(all["problems"], json!([]));
    // A die averages 3.5, and hits four times in six up to range 6, then three.
    let averages = &all["weapons"][0]["average_damage"];
    let expected = [json!(2.333), json!(1.75), json!(null)];
    assert_eq!(
        ["6", "12", "18"].map(|range| averages[range].clone()),
        expected
    );
}

#[test]
fn a_design_is_priced_and_an_illegal_one_is_a_warning() {
    // Base 20; hull 6, armour 2, drive 6 and FTL 2 at 2 each; fire control 4; beam 6; PDS 3.
    let design = examples(FORMATS, "design")[0];
    assert!(
        check(&[design], &[])
            .out
            .contains("mass 20 fitted of 20; 65 points")
    );
    let heavy = check(&[design.replace("\"thrust\": 6", "\"thrust\": 8")], &[]);
    assert_eq!(heavy.code, 0);
    assert!(
        heavy
            .err
            .contains("illegal under fb: it has 22 mass fitted")
    );
}

#[test]
fn a_continuum_ship_is_priced_and_a_stated_figure_that_differs_is_a_warning() {
    // Base 100, hull 36, armour 18, drive 60, FTL 24, fire control 4, pulser 20, turret 3,
    // graser 12, bolt 9, marines 15, hangar 27, fighters 42, gunboats 39.
    let report = examples(FORMATS, "continuum-report")[0];
    let rules = ["--rules", "continuum"];
    let checked = check(&[report], &rules);
    assert!(
        checked.out.contains("mass 100 fitted of 100; 409 points"),
        "{}",
        checked.out
    );
    assert!(checked.err.contains("0 warnings"), "{}", checked.err);
    let stated = check(
        &[report.replace("Systems:", "Points: 400\nSystems:")],
        &rules,
    );
    assert!(
        stated
            .err
            .contains("states 400 points, which is kept, but its design comes to 409")
    );
}

#[test]
fn the_continuum_scenarios_have_legal_ships() {
    let fleets = [
        include_str!("../../games/scenarios/cutting-out/convoy.txt"),
        include_str!("../../games/scenarios/cutting-out/corsairs.txt"),
        include_str!("../../games/scenarios/forge-and-reef/forge.txt"),
        include_str!("../../games/scenarios/forge-and-reef/reef.txt"),
    ];
    let checked = check(&fleets, &["--rules", "continuum", "--json"]).json();
    assert_eq!(checked["problems"], json!([]));
    for ship in checked["ships"].as_array().unwrap() {
        assert_eq!(ship["design"]["unpriced"], json!([]));
    }
}

#[test]
fn every_files_problems_are_reported_and_the_good_files_still_shown() {
    let checked = check(
        &["Ship: Auk\nHeading: 14", "Dear all,", "", "Ship: Tern"],
        &[],
    );
    assert_eq!(checked.code, 1);
    assert!(checked.out.contains("Tern") && !checked.out.contains("Auk"));
    for words in [
        "1, line 2, Heading",
        "2, line 1: this is not a map",
        "3: is empty",
    ] {
        assert!(checked.err.contains(words), "{}", checked.err);
    }
}
