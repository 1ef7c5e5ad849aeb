//! The examples in the README and the manual, run as they are written.

use crate::club::Club;
use std::fs;
use std::path::Path;

/// Each fenced block of this kind: its page, the rest of its opening line, and its text.
fn examples(kind: &str) -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root.join("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let mut found = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            let (opening, body) = block.split_once('\n').unwrap();
            if let Some(rest) = opening.strip_prefix(kind) {
                let page = page.file_name().unwrap().to_string_lossy().into_owned();
                found.push((page, rest.trim().to_owned(), body.to_owned()));
            }
        }
    }
    assert!(!found.is_empty(), "the manual has no `{kind}` blocks");
    found
}

/// A command's arguments, where single quotes keep spaces and `#` starts a comment.
fn arguments(line: &str) -> Vec<&str> {
    let line = line.split(" # ").next().unwrap();
    let piece = |(nth, piece): (usize, _)| match nth % 2 {
        0 => str::split_whitespace(piece).collect(),
        _ => vec![piece],
    };
    line.split('\'').enumerate().flat_map(piece).collect()
}

#[test]
fn every_example_order_is_accepted_in_the_scenario_that_it_names() {
    for (page, scenario, orders) in examples("orders") {
        let club = Club::empty();
        club.ok(&format!("new picket --scenario {scenario}"));
        let receipt = club.orders(&orders);
        assert!(
            receipt.contains("Every line was understood."),
            "{page}:\n{receipt}"
        );
    }
}

/// The blocks of one page are one sitting at the terminal. A block that names a file is that file.
#[test]
fn every_example_command_succeeds() {
    for sitting in examples("console").chunk_by(|a, b| a.0 == b.0) {
        let club = Club::empty();
        club.write("phoned-in.txt", "Heron: S1+1\n");
        club.write("orders.txt", "Heron: +2; fire at Shrike\n");
        fs::create_dir(club.path("saved-mail")).unwrap();
        for (_, file, text) in ["toml", "text"].into_iter().flat_map(examples) {
            if !file.is_empty() {
                club.write(file, text);
            }
        }
        for (page, _, commands) in sitting {
            for line in commands.lines() {
                let arguments = arguments(line);
                assert_eq!(arguments[0], "ftpbem", "{page}: {line}");
                let output = club.command("").args(&arguments[1..]).output().unwrap();
                let complaint = String::from_utf8_lossy(&output.stderr);
                assert!(output.status.success(), "{page}: {line}\n{complaint}");
            }
        }
    }
}
