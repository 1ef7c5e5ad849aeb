//! The speed of `simulate`, the autopilot's strength and the bundled scenarios' balance:
//! `cargo bench --bench simulate`, with `-- speed`, `-- strength` or `-- balance` for one of them.

mod common;

use common::{FTPBEM, Outcome, run, weigh};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// The autopilot and the scenarios were tuned on other seeds.
const SEED: &str = "2027";
const GAMES: u32 = 200;

type Part = fn(&Path) -> Outcome<()>;

fn main() -> Outcome<()> {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let parts: [(&str, Part); 3] = [
        ("speed", speed),
        ("strength", strength),
        ("balance", balance),
    ];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            part(tempfile::tempdir()?.path())?;
        }
    }
    Ok(())
}

fn speed(folder: &Path) -> Outcome<()> {
    println!("| Autopilot | 1,000 games | Memory |\n|---|---|---|");
    for skill in ["easy", "hard"] {
        let line = format!(
            "simulate --scenario line-of-battle --games 1000 --seed {SEED} --autopilot league={skill} --autopilot crown={skill}"
        );
        let start = Instant::now();
        let memory = weigh(FTPBEM, folder, &line.split(' ').collect::<Vec<_>>(), None)?;
        println!("| `{skill}` | {:.0?} | {memory} |", start.elapsed());
    }
    Ok(())
}

/// The two sides of a scenario take turns to be the fleet that is mirrored.
fn strength(folder: &Path) -> Outcome<()> {
    println!("| Scenario | Beats `easy` | Beats no orders |\n|---|---|---|");
    for scenario in scenarios()? {
        let sides = wins(folder, &format!("--scenario {scenario}"), 1)?;
        let against = |skill: &str| -> Outcome<f64> {
            let mut won = 0.0;
            for (side, _) in &sides[..2] {
                let flags =
                    format!("--scenario {scenario} --mirror {side} --autopilot mirror={skill}");
                let shares = wins(folder, &flags, GAMES / 2)?;
                won += shares
                    .iter()
                    .find(|it| it.0 == *side)
                    .map_or(0.0, |it| it.1)
                    / 2.0;
            }
            Ok(won)
        };
        println!(
            "| `{scenario}` | {:.1}% | {:.1}% |",
            against("easy")?,
            against("none")?
        );
    }
    Ok(())
}

fn balance(folder: &Path) -> Outcome<()> {
    println!("| Scenario | Wins |\n|---|---|");
    for scenario in scenarios()? {
        let wins = wins(folder, &format!("--scenario {scenario}"), GAMES)?;
        let shares: Vec<String> = wins
            .iter()
            .map(|(side, share)| format!("{side} {share:.1}%"))
            .collect();
        println!("| `{scenario}` | {} |", shares.join(", "));
    }
    Ok(())
}

fn scenarios() -> Outcome<Vec<String>> {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games/scenarios"))?;
    let names = folders.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<Outcome<Vec<String>>>()?;
    names.sort();
    Ok(names)
}

/// The percentage of the games that each side won.
fn wins(folder: &Path, flags: &str, games: u32) -> Outcome<Vec<(String, f64)>> {
    let line = format!("simulate {flags} --games {games} --seed {SEED} --json");
    let mut program = Command::new(FTPBEM);
    let (_, printed) = run(
        &mut program,
        folder,
        &line.split(' ').collect::<Vec<_>>(),
        None,
    )?;
    let results: Value = serde_json::from_str(&printed)?;
    let wins = results["wins"].as_object().ok_or("no wins were printed")?;
    let share = |won: &Value| 100.0 * won.as_f64().unwrap_or(0.0) / f64::from(games);
    Ok(wins
        .iter()
        .map(|(side, won)| (side.clone(), share(won)))
        .collect())
}
