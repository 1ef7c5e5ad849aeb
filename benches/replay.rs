//! Times the replay of a 30-turn game of 22 ships, start to exit: `cargo bench --bench replay`.

mod common;

use common::{FTPBEM, Outcome, bytes_in, ftpbem, median, weigh};
use std::fmt::Write;
use std::fs;
use std::path::Path;

const SHIPS: usize = 22;
const TURNS: usize = 30;
const RUNS: usize = 5;

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    play(folder)?;
    println!("| Replay of {TURNS} turns, {SHIPS} ships | Median | Memory | Size | Target |");
    println!("|---|---|---|---|---|");
    for (output, target) in [("site", "3 s"), ("battle.gif", "")] {
        let arguments = ["replay", "game", "-o", output];
        let times = (0..RUNS).map(|_| ftpbem(folder, &arguments));
        let time = median(times.collect::<Outcome<_>>()?);
        let memory = weigh(FTPBEM, folder, &arguments, None)?;
        let megabytes = bytes_in(&folder.join(output))? as f64 / 1e6;
        println!("| {output} | {time:.2?} | {memory} | {megabytes:.1} MB | {target} |");
    }
    Ok(())
}

/// The autopilot flies both sides. Their hulls are thick enough to keep them fighting to the end.
fn play(folder: &Path) -> Outcome<()> {
    let header = "Bench\nstarfield.gif\n1\n0 0 100 70\n10\n*\n";
    fs::write(folder.join("map.hdr"), header)?;
    for side in ["blue", "red"] {
        let mut fleet = String::new();
        for ship in 1..=SHIPS / 2 {
            writeln!(
                fleet,
                "Ship Name: {side}-{ship}\nShip Class: Cruiser\nMass: 36\nThrust Rating: 4\n\
                 Damage Points: 400\nSystems:\n  A-Battery (P/F/S)\n  2 x B-Battery (P/F/S)\n  \
                 Pulse Torpedo (F)\n  2 x PDAF\n  Screen\n  2 x Fire Control\n"
            )?;
        }
        fs::write(folder.join(side), fleet)?;
    }
    let new = format!(
        "new game --map map.hdr --fleet blue=blue --fleet red=red --seed 1 --set turn_limit={TURNS}"
    );
    ftpbem(folder, &new.split(' ').collect::<Vec<_>>())?;
    (0..TURNS).try_for_each(|_| ftpbem(folder, &["turn", "game"]).map(drop))
}
