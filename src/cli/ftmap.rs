//! The `ftmap` program, which takes the old tool's command line unchanged.

use super::map::{Flags, Job};
use clap::{ArgAction, Parser};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

/// Draws a Full Thrust map from ftmap data. Flag letters work in either case.
#[derive(Parser)]
#[command(
    name = "ftmap",
    version,
    disable_version_flag = true,
    args_override_self = true,
    after_help = "Example: ftmap -a -g -l -i sprites -f turn3.png < turn3.ft"
)]
struct Args {
    /// The data, or a header and ship reports [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// The picture to write: a PNG if it ends in .png, or else a GIF
    #[arg(
        short = 'f',
        short_alias = 'F',
        long,
        value_name = "FILE",
        default_value = "ftmap.gif"
    )]
    output: PathBuf,
    #[command(flatten)]
    flags: Flags,
    /// Print the version
    #[arg(long, action = ArgAction::Version)]
    version: (),
}

/// Runs `ftmap` with the process's arguments.
pub fn ftmap() -> ExitCode {
    let args = Args::parse_from(wild::args_os());
    if args.files == [PathBuf::from("-")] && std::io::stdin().is_terminal() {
        eprintln!("Reading map data from the keyboard. To read a file: ftmap < FILE");
    }
    let job = Job {
        files: &args.files,
        output: &args.output,
        flags: &args.flags,
        as_ftmap: true,
    };
    match job.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            eprintln!("{problems}");
            ExitCode::FAILURE
        }
    }
}
