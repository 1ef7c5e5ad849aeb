//! Timing and weighing whole runs of the programs.

// Each bench uses its own part of this.
#![allow(dead_code)]

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// When this is set, the bench acts as the program and then prints its own peak memory.
const WEIGH: &str = "FTPBEM_BENCH_WEIGH";

/// Call this first in `main`. It runs `program` if this process was started by [`weigh`].
pub fn act_as(program: fn() -> ExitCode) -> Option<ExitCode> {
    std::env::var_os(WEIGH)?;
    let status = program();
    print!("\n{}", peak_memory().unwrap_or_else(|| "unknown".into()));
    Some(status)
}

/// The peak memory of one run of the program.
pub fn weigh(folder: &Path, arguments: &[&str], input: Option<&str>) -> Outcome<String> {
    let mut ourselves = Command::new(std::env::current_exe()?);
    let (_, printed) = run(ourselves.env(WEIGH, "1"), folder, arguments, input)?;
    Ok(printed.lines().last().unwrap_or_default().to_owned())
}

pub fn ftpbem(folder: &Path, arguments: &[&str]) -> Outcome<Duration> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_ftpbem"));
    Ok(run(&mut program, folder, arguments, None)?.0)
}

/// Runs a program in `folder`, and gives the time taken and what it printed.
pub fn run(
    program: &mut Command,
    folder: &Path,
    arguments: &[&str],
    input: Option<&str>,
) -> Outcome<(Duration, String)> {
    // Keeps the config of whoever runs the bench out of it.
    program
        .args(arguments)
        .current_dir(folder)
        .env("XDG_CONFIG_HOME", folder);
    if let Some(file) = input {
        program.stdin(File::open(folder.join(file))?);
    }
    let start = Instant::now();
    let output = program.output()?;
    let taken = start.elapsed();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((taken, String::from_utf8(output.stdout)?))
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn copy(from: &Path, to: &Path) -> Outcome<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

/// Only Linux tells a process this through a file.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kibibytes * 1024 / 1_000_000))
}
