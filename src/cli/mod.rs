//! The programs: arguments in, text out.

mod check;
mod ftmap;
mod map;

pub use ftmap::ftmap;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A referee for the starship wargame Full Thrust, played by email.
#[derive(Parser)]
#[command(name = "ftpbem", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a map from ftmap data, or from a header and ship reports
    Map(map::Args),
    /// Say what some files hold, and what is wrong with them
    Check(check::Args),
}

/// Runs `ftpbem` with the process's arguments.
pub fn ftpbem() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Map(args) => map::run(&args),
        Command::Check(args) => check::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            eprintln!("{problems}");
            ExitCode::FAILURE
        }
    }
}
