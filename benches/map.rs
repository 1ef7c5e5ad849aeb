//! Times the `ftmap` program on five maps, start to exit: `cargo bench --bench map`.

use std::error::Error;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

/// When this is set, the bench acts as `ftmap` and then prints its own peak memory.
const WEIGH: &str = "FTPBEM_BENCH_WEIGH";

struct Case {
    ships: u32,
    background: &'static str,
    /// In MU. The height is seven tenths of it.
    width: u32,
    scale: u32,
    runs: usize,
    target: &'static str,
}

#[rustfmt::skip]
const CASES: [Case; 5] = [
    Case { ships: 22, background: "-", width: 100, scale: 10, runs: 51, target: "9.9 ms" },
    Case { ships: 22, background: "nebula.gif", width: 100, scale: 10, runs: 31, target: "36 ms, 1 MB file" },
    Case { ships: 200, background: "-", width: 100, scale: 10, runs: 31, target: "53 ms" },
    Case { ships: 2_000, background: "-", width: 400, scale: 10, runs: 7, target: "1 s, 200 MB" },
    Case { ships: 20_000, background: "-", width: 800, scale: 5, runs: 3, target: "5 s, 400 MB" },
];

const COLOURS: &str = "[Color]\nbackgroundColor = 0 12 32\nforegroundColor = 120 220 255\n\
    axesGridColor = 20 40 70\nleaderColor = 200 120 255\nlocusColor = 255 255 255\n";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if std::env::var_os(WEIGH).is_some() {
        let status = ftpbem::cli::ftmap();
        print!("{}", peak_memory().unwrap_or_else(|| "unknown".into()));
        return Ok(status);
    }
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("colours.ini"), COLOURS)?;
    draw_nebula(&folder.join("nebula.gif"))?;
    println!("| Ships | Background | Pixels | Median | Least | Memory | File | Target |");
    println!("|---|---|---|---|---|---|---|---|");
    for case in &CASES {
        fs::write(folder.join("map.ft"), data(case)?)?;
        let program = Path::new(env!("CARGO_BIN_EXE_ftmap"));
        let runs = (0..case.runs).map(|_| run(&mut Command::new(program), folder));
        let mut times = runs
            .map(|run| Ok(run?.0))
            .collect::<Result<Vec<_>, Box<dyn Error>>>()?;
        times.sort();
        let (_, memory) = run(
            Command::new(std::env::current_exe()?).env(WEIGH, "1"),
            folder,
        )?;
        let (width, kilobytes) = (
            case.width * case.scale,
            fs::metadata(folder.join("map.png"))?.len() / 1000,
        );
        let (median, least) = (times[times.len() / 2], times[0]);
        println!(
            "| {} | {} | {width} x {} | {median:.1?} | {least:.1?} | {memory} | {kilobytes} kB | {} |",
            case.ships,
            case.background,
            width * 7 / 10,
            case.target,
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Draws map.ft, and gives the time taken and what was printed.
fn run(program: &mut Command, folder: &Path) -> Result<(Duration, String), Box<dyn Error>> {
    program
        .args(["-a", "-l", "-g", "-r", "colours.ini", "-f", "map.png"])
        .current_dir(folder);
    program
        .stdin(File::open(folder.join("map.ft"))?)
        .stderr(Stdio::piped());
    let start = Instant::now();
    let output = program.output()?;
    let taken = start.elapsed();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((taken, String::from_utf8(output.stdout)?))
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

/// Seeded numbers, each below the limit that it is asked for.
fn dice(mut state: u64) -> impl FnMut(u32) -> u32 {
    move |limit| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as u32 % limit
    }
}

/// Ships of four classes, at seeded places 8 MU or more from the edge.
fn data(case: &Case) -> Result<String, std::fmt::Error> {
    const CLASSES: [&str; 4] = ["carrier", "destroyer", "frigate", "fighters"];
    let (width, height) = (case.width, case.width * 7 / 10);
    let mut text = format!(
        "Bench\n{}\n1\n0\n0\n{width}\n{height}\n{}\n",
        case.background, case.scale
    );
    for class in CLASSES {
        writeln!(text, "{class}\n{class}.gif\n1\n1")?;
    }
    text.push_str("*\n");
    let mut below = dice(case.ships.into());
    for number in 0..case.ships {
        let class = CLASSES[below(4) as usize];
        let [x, y] = [width, height].map(|side| 8.0 + f64::from(below((side - 16) * 10)) / 10.0);
        let (course, speed, turn) = (below(12) + 1, below(13), below(5) as i32 - 2);
        writeln!(
            text,
            "HULL-{number:03}\n{class}\n{x:.1}\n{y:.1}\n{course}\n{course}\n{speed}\n{turn}"
        )?;
    }
    Ok(text + "*\n")
}

/// Grainy clouds, 1,000 pixels a side, which are as much work to decode and encode as a photograph.
fn draw_nebula(path: &Path) -> Result<(), Box<dyn Error>> {
    const SIDE: u16 = 1000;
    let mut below = dice(7);
    let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (f64::from(x), f64::from(y))));
    let pixels: Vec<u8> = places
        .map(|(x, y)| {
            let cloud =
                (x / 170.0 + (y / 90.0).sin()).sin() * (y / 210.0 + (x / 60.0).cos() / 2.0).cos();
            (cloud * cloud * 200.0) as u8 + below(5) as u8
        })
        .collect();
    let palette: Vec<u8> = (0..=255)
        .flat_map(|level| [level / 2, level / 4, level])
        .collect();
    let frame = gif::Frame::from_indexed_pixels(SIDE, SIDE, pixels, None);
    Ok(gif::Encoder::new(File::create(path)?, SIDE, SIDE, &palette)?.write_frame(&frame)?)
}
