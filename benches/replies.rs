//! Counts the players' replies that are understood: `cargo bench --bench replies`.
//!
//! A row of replies.tsv has a scenario, `clear` or `unclear`, a reply, and its meaning as exact orders.
//! A model that had seen only the opening reports wrote and labelled them. Do not tune to them.

mod common;

use common::{FTPBEM, Outcome, adas_key, ftpbem, run};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The side that Ada commands in each scenario, and any that another player does.
const SIDES: [(&str, &[&str]); 5] = [
    ("line-of-battle", &["league", "crown"]),
    ("forge-and-reef", &["reef", "forge"]),
    ("blind-strike", &["aerie"]),
    ("vector-duel", &["blue", "red"]),
    ("first-contact", &["blue", "red"]),
];

/// Each order on the form beside its unit, without those that a unit has by default.
type Form = BTreeSet<(String, String)>;

fn main() -> Outcome<()> {
    let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for row in include_str!("replies.tsv").lines() {
        let [scenario, kind, reply, meaning] = Vec::from_iter(row.split('\t'))[..] else {
            return Err(format!("not four columns: {row}").into());
        };
        let (meant, _) = play(scenario, &[meaning])?.remove(0);
        let played = play(scenario, &[reply, "yes"])?;
        let result = match (played[0].0 == meant, played[0].1) {
            (true, false) => "Right",
            (true, true) => "Right, and the turn waits",
            (false, true) if played[1].0 == meant => "Right after yes",
            (false, true) => "Not right, and the turn waits",
            (false, false) => "Wrong in silence",
        };
        *counts.entry((kind, result)).or_default() += 1;
    }
    println!("| Kind | Result | Replies |\n|---|---|---|");
    for ((kind, result), count) in counts {
        println!("| {kind} | {result} | {count} |");
    }
    Ok(())
}

/// Sends some mails to a new game. Gives Ada's form after each, and whether that mail holds the turn.
fn play(scenario: &str, mails: &[&str]) -> Outcome<Vec<(Form, bool)>> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let sides = SIDES.iter().find(|it| it.0 == scenario).ok_or(scenario)?.1;
    let mut new = format!("new game --seed 1 --scenario {scenario}");
    for (side, player) in sides.iter().zip(["ada", "ben"]) {
        new += &format!(" --player {side}={player}@example.org");
    }
    ftpbem(folder, &Vec::from_iter(new.split(' ')))?;
    let key = adas_key(folder)?;
    let send = |(number, text): (usize, &&str)| {
        let text = text.replace("\\n", "\n").replace("\\t", "\t");
        let mail = format!(
            "From: ada@example.org\nSubject: Re: [game] Turn 1, key {key}\nMessage-ID: <{number}@example.org>\n\
             Content-Type: text/plain; charset=utf-8\n\n{text}\n"
        );
        fs::write(folder.join("reply.eml"), mail)?;
        let fetch = ["fetch", "game", "--from", "reply.eml"];
        let (_, said) = run(&mut Command::new(FTPBEM), folder, &fetch, None)?;
        Ok((
            last_form(folder)?,
            said.contains("refused") || said.contains("in doubt"),
        ))
    };
    mails.iter().enumerate().map(send).collect()
}

fn last_form(folder: &Path) -> Outcome<Form> {
    let files = fs::read_dir(folder.join("game/mail/outbox"))?.flatten();
    let to_ada = files
        .map(|it| it.path())
        .filter(|it| it.to_string_lossy().ends_with("ada.eml"));
    let raw = fs::read(to_ada.max().ok_or("no mail")?)?;
    let mail = mail_parser::MessageParser::new()
        .parse(&raw)
        .ok_or("no mail")?;
    let text = mail.body_text(0).ok_or("no text")?;
    let lines = text.lines().skip_while(|line| !line.starts_with("ORDERS "));
    let (mut form, mut unit) = (Form::new(), "");
    for line in lines.take_while(|&line| line != "END") {
        match line.strip_prefix("  ") {
            None => unit = line,
            Some("steady" | "fire at will" | "fire at nearest") => {}
            Some(order) if order.starts_with('#') => {}
            Some(order) => _ = form.insert((unit.to_owned(), order.to_owned())),
        }
    }
    Ok(form)
}
