//! The numbered cases, which are read from `tests/rulings/` when the test runs. The README there
//! gives their notation.

mod case;
mod facts;
mod script;
mod usage;

use crate::formats::factors;
use crate::rulebook::{CatalogueEntry, editions};
use case::Case;
use std::path::Path;

/// Each file of cases, by name, with its text.
fn files() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rulings");
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let mut files: Vec<(String, String)> = paths
        .filter(|path| path.extension().is_some_and(|kind| kind == "txt"))
        .map(|path| {
            let name = path.file_name().unwrap().to_string_lossy().into_owned();
            (name, std::fs::read_to_string(path).unwrap())
        })
        .collect();
    files.sort();
    files
}

#[test]
fn every_case_holds() {
    let (mut failures, mut played) = (Vec::new(), 0);
    for (file, text) in files() {
        for case in Case::all_in(&text) {
            played += 1;
            if let Err((line, problem)) = case.play() {
                let Case { number, title, .. } = case;
                failures.push(format!(
                    "tests/rulings/{file}:{line}: case {number}, {title}\n    {problem}"
                ));
            }
        }
    }
    assert!(played > 0, "no cases were found");
    let (count, failures) = (failures.len(), failures.join("\n"));
    assert!(count == 0, "{count} of {played} cases fail:\n{failures}");
}

#[test]
fn every_entry_of_the_latest_catalogue_is_used_in_a_case() {
    let cases = files();
    let used: Vec<_> = cases
        .iter()
        .flat_map(|(_, text)| Case::all_in(text))
        .flat_map(|case| case.play().unwrap_or_default())
        .collect();
    let book = factors::usual_book(editions::LATEST);
    let is_used = |entry: &&CatalogueEntry| {
        used.iter().any(|other| {
            other.is(&entry.category, entry.index) && other.weapon.damage == entry.weapon.damage
        })
    };
    let unused: Vec<&str> = book
        .catalogue
        .entries()
        .iter()
        .filter(|entry| !is_used(entry))
        .map(|entry| entry.name.as_str())
        .collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn cases_are_numbered_in_order_under_their_files_number() {
    for (file, text) in files() {
        let topic: u32 = file[..2].parse().unwrap();
        for (case, place) in Case::all_in(&text).iter().zip(1..) {
            assert_eq!(case.number, format!("{topic}.{place}"), "in {file}");
        }
    }
}

#[test]
fn a_case_fails_at_the_line_that_is_wrong() {
    let play = |ending: &str| {
        let text = format!(
            "== 0.1 A shot
             ship blue Ajax at 0,0: C-Battery; FC
             ship red Brand at 0,5
             {ending}"
        );
        Case::all_in(&text)[0]
            .play()
            .map(drop)
            .map_err(|(line, _)| line)
    };
    assert_eq!(
        play("dice Ajax fire: 6\nturn\nthen Brand: damage 2"),
        Ok(())
    );
    let wrong_fact = "dice Ajax fire: 6\nturn\nthen Brand: damage 1";
    let spare_die = "dice Ajax fire: 6 6\nturn\nthen Brand: damage 2";
    let missing_die = "turn\nthen Brand: active";
    let unexpected_refusal = "blue> Ajax: jump\nthen Ajax: active";
    let expects_nothing = "dice Ajax fire: 6\nturn";
    assert_eq!(play(wrong_fact), Err(6));
    assert_eq!(play(spare_die), Err(5));
    assert_eq!(play(missing_die), Err(4));
    assert_eq!(play(unexpected_refusal), Err(5));
    assert_eq!(play(expects_nothing), Err(5));
}
