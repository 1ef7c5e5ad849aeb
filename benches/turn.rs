//! Times whole turns, maps and mail included, start to exit: `cargo bench --bench turn`.

mod common;

use common::{FTPBEM, Outcome, bytes_in, copy, ftpbem, median, weigh};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Duration;

struct Case {
    rules: &'static str,
    ships: usize,
    players: usize,
    runs: usize,
    target: &'static str,
}

#[rustfmt::skip]
const CASES: [Case; 6] = [
    Case { rules: "ft2", ships: 22, players: 8, runs: 11, target: "0.3 s" },
    Case { rules: "ft2", ships: 220, players: 80, runs: 5, target: "" },
    Case { rules: "ft2", ships: 2_000, players: 20, runs: 3, target: "5 s, 500 MB" },
    Case { rules: "continuum", ships: 22, players: 8, runs: 11, target: "0.3 s" },
    Case { rules: "continuum", ships: 220, players: 80, runs: 5, target: "" },
    Case { rules: "continuum", ships: 2_000, players: 20, runs: 3, target: "5 s, 500 MB" },
];

const LONG_GAME: u32 = 200;

fn main() -> Outcome<()> {
    println!(
        "| Rules | Ships | Squadrons in flight | Players | Median | Memory | Growth | Target |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for case in &CASES {
        time_a_fight(case, tempfile::tempdir()?.path())?;
    }
    time_the_autopilot(tempfile::tempdir()?.path())?;
    time_a_long_game(tempfile::tempdir()?.path())?;
    Ok(())
}

/// The fleets launch on turn 1. Turn 2 is timed: every ship has orders, and the fighters strike.
fn time_a_fight(case: &Case, folder: &Path) -> Outcome<()> {
    let squadrons = start(case, 30, folder)?;
    file_orders(case, folder, |carrier| {
        if carrier {
            "launch A; hold fire"
        } else {
            "hold fire"
        }
    })?;
    ftpbem(folder, &["turn", "game"])?;
    file_orders(case, folder, |_| "S1+1; fire at weakest, nearest")?;
    let on_a_copy = |run: usize| -> Outcome<String> {
        let name = format!("copy-{run}");
        copy(&folder.join("game"), &folder.join(&name))?;
        Ok(name)
    };
    let times = (0..case.runs).map(|run| ftpbem(folder, &["turn", &on_a_copy(run)?]));
    let time = median(times.collect::<Outcome<_>>()?);
    let memory = weigh(FTPBEM, folder, &["turn", &on_a_copy(case.runs)?], None)?;
    let growth = (bytes_in(&folder.join("copy-0"))? - bytes_in(&folder.join("game"))?) as f64 / 1e6;
    let Case {
        rules,
        ships,
        players,
        target,
        ..
    } = case;
    println!(
        "| {rules} | {ships} | {squadrons} | {players} | {time:.2?} | {memory} | {growth:.1} MB | {target} |"
    );
    Ok(())
}

/// Nobody sends orders, so the hard autopilot flies every ship.
fn time_the_autopilot(folder: &Path) -> Outcome<()> {
    let case = &CASES[2];
    start(case, 30, folder)?;
    let settings = folder.join("game/game.toml");
    let text = fs::read_to_string(&settings)?;
    fs::write(
        settings,
        text.replace("autopilot = false", "autopilot = true"),
    )?;
    let times = (0..3).map(|_| ftpbem(folder, &["turn", "game"]));
    let times = times.collect::<Outcome<Vec<Duration>>>()?;
    println!(
        "\nUnder the autopilot, the first turns of {} ships take {times:.2?}.",
        case.ships
    );
    Ok(())
}

/// Shows whether a turn costs more as the archive grows. The fleets lie still, out of range.
fn time_a_long_game(folder: &Path) -> Outcome<()> {
    let case = &CASES[1];
    start(case, 60, folder)?;
    file_orders(case, folder, |_| "-4")?;
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..LONG_GAME {
        times.push(ftpbem(folder, &["turn", "game"])?);
        // As `send` would, and so that the bench does not fill the disk.
        for mail in fs::read_dir(folder.join("game/mail/outbox"))? {
            let mail = mail?;
            fs::remove_file(mail.path())?;
            fs::write(folder.join("game/mail/sent").join(mail.file_name()), "")?;
        }
    }
    let (early, late) = (
        median(times[1..11].to_vec()),
        median(times[times.len() - 10..].to_vec()),
    );
    let memory = weigh(FTPBEM, folder, &["turn", "game"], None)?;
    let verify = ftpbem(folder, &["verify", "game"])?;
    println!(
        "\n{} ships and {} players: a turn takes {early:.2?} early on, and {late:.2?} and {memory} \
         by turn {LONG_GAME}. `verify` takes {verify:.2?}.",
        case.ships, case.players
    );
    Ok(())
}

fn is_carrier(ship: usize) -> bool {
    ship.is_multiple_of(4)
}

/// Two walls of ships, `gap` apart and closing. Gives the number of squadrons.
fn start(case: &Case, gap: usize, folder: &Path) -> Outcome<usize> {
    let systems = match case.rules {
        "continuum" => {
            "Graser-3 (FP/F/FS)\n  K-Gun-3 (F)\n  2 x Pulser (all)\n  Scattergun\n  ADS\n  Advanced Screen\n  Stealth Field\n  ECM"
        }
        _ => "A-Battery (P/F/S)\n  2 x B-Battery (P/F/S)\n  2 x PDAF\n  Screen",
    };
    let a_side = case.ships / 2;
    let ranks = (a_side / 100).clamp(1, 4);
    let height = a_side.div_ceil(ranks) * 5 + 10;
    let header = format!(
        "Bench\nstarfield.gif\n1\n0 0 100 {height}\n{}\n*\n",
        700.0 / height as f64
    );
    fs::write(folder.join("map.hdr"), header)?;
    for (side, heading) in [("blue", 3), ("red", 9)] {
        let mut fleet = String::new();
        for ship in 0..a_side {
            let depth = (gap / 2 + ship % ranks * 3) as f64;
            let (x, y) = (
                50.0 + if side == "blue" { -depth } else { depth },
                7 + ship / ranks * 5,
            );
            let captain = ship * (case.players / 2) / a_side;
            let bay = if is_carrier(ship) {
                "Hangar Bay - 6 standard fighters"
            } else {
                "Pulse Torpedo (F)"
            };
            writeln!(
                fleet,
                "Ship Name: {side}-{ship}\nShip Class: Cruiser\nCommanded by: {side}{captain}@example.org\n\
                 Location: {x},{y}\nVelocity: 4\nHeading: {heading}\nMass: 36\nThrust Rating: 4\n\
                 Damage Points: 18\nSystems:\n  {systems}\n  2 x Fire Control\n  {bay}\n"
            )?;
        }
        fs::write(folder.join(side), fleet)?;
    }
    let fleets = ["--fleet", "blue=blue", "--fleet", "red=red"];
    ftpbem(
        folder,
        &[
            &[
                "new", "game", "--map", "map.hdr", "--seed", "1", "--rules", case.rules,
            ][..],
            &fleets,
        ]
        .concat(),
    )?;
    Ok(2 * (0..a_side).filter(|&ship| is_carrier(ship)).count())
}

fn file_orders(case: &Case, folder: &Path, orders: fn(bool) -> &'static str) -> Outcome<()> {
    let mut text = String::new();
    for ship in 0..case.ships / 2 {
        let orders = orders(is_carrier(ship));
        writeln!(text, "blue-{ship}: {orders}\nred-{ship}: {orders}")?;
    }
    fs::write(folder.join("orders.txt"), text)?;
    ftpbem(folder, &["orders", "game", "orders.txt"]).map(drop)
}
