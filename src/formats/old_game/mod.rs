//! Old games: a series of map files, or of report files with a header, each taken as a turn.

mod damage_log;
mod history;

pub use damage_log::logged_hits;
pub use history::History;

use super::{Diagnostic, Diagnostics, Reading, Source, ftmap, report};
use crate::model::{MapFile, MapHeader, Record};
use crate::rulebook::Rulebook;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct OldGame {
    /// The first header, with the classes that later ones add.
    pub header: MapHeader,
    pub turns: Vec<Turn>,
}

pub struct Turn {
    pub number: u32,
    pub map: MapFile,
    pub records: Vec<Record>,
}

/// What one file holds: a map, reports, or both.
struct File {
    name: String,
    map: Option<MapFile>,
    records: Vec<Record>,
}

impl File {
    /// A bare header is not one.
    fn is_turn(&self) -> bool {
        !self.records.is_empty() || self.map.as_ref().is_some_and(|map| !map.objects.is_empty())
    }
}

/// Reads the files in the order of their turns. There must be at least one.
pub fn read(paths: &[PathBuf], book: &Rulebook) -> Result<Reading<OldGame>, Diagnostics> {
    let mut problems = Diagnostics::default();
    let read = |path: &PathBuf| read_file(path, book, &mut problems);
    let files: Vec<File> = paths.iter().filter_map(read).collect();
    if problems.has_errors() {
        return Err(problems);
    }
    let header = joined_header(&files)?;
    let turns = turns(files, header.clone(), &mut problems)?;
    problems.finish(OldGame { header, turns })
}

fn read_file(path: &Path, book: &Rulebook, problems: &mut Diagnostics) -> Option<File> {
    let source = Source::open(path)
        .map_err(|found| problems.0.extend(found.0))
        .ok()?;
    let name = source.name().to_owned();
    let (map, reports) = match ftmap::split_header(&source) {
        Some((header, rest)) if report::recognises(&rest) => (Some(header), Some(rest)),
        _ if ftmap::recognises(&source) => (Some(source), None),
        _ if report::recognises(&source) => (None, Some(source)),
        _ => {
            let message = "is neither map data nor ship reports";
            problems.push(Diagnostic::error(&name, message));
            return None;
        }
    };
    let headings = book.options.movement.into();
    let map = map.and_then(|map| problems.keep(ftmap::read(&map, headings)));
    let records = reports.and_then(|reports| problems.keep(report::read(&reports, book)));
    let records = records.unwrap_or_default();
    Some(File { name, map, records })
}

fn joined_header(files: &[File]) -> Result<MapHeader, Diagnostics> {
    let mut headers = files
        .iter()
        .filter_map(|file| Some(&file.map.as_ref()?.header));
    let Some(mut joined) = headers.next().cloned() else {
        let why = "has ship reports, but no file gives the map's header";
        let hint = "name a .hdr file too, for the bounds, scale and sprites";
        return Err(Diagnostic::error(&files[0].name, why).hint(hint).into());
    };
    let mut known: BTreeSet<String> = joined.classes.iter().map(|c| c.name.clone()).collect();
    let later = headers.flat_map(|header| &header.classes);
    let added = later.filter(|class| known.insert(class.name.clone()));
    joined.classes.extend(added.cloned());
    Ok(joined)
}

/// Reports without a header of their own go on the latest map before them, or else the first.
fn turns(
    files: Vec<File>,
    mut header: MapHeader,
    problems: &mut Diagnostics,
) -> Result<Vec<Turn>, Diagnostics> {
    let names = files.iter().filter(|file| file.is_turn());
    let names: Vec<&str> = names.map(|file| file.name.as_str()).collect();
    if names.is_empty() {
        let error = Diagnostic::error(&files[0].name, "has a header, but no ships");
        return Err(error.hint("name a file for each turn as well").into());
    }
    let mut numbers = turn_numbers(&names, problems).into_iter();
    let mut turns = Vec::new();
    for file in files {
        let number = file.is_turn().then(|| numbers.next()).flatten();
        let map = file.map.unwrap_or(MapFile {
            header,
            objects: Vec::new(),
        });
        header = map.header.clone();
        let Some(number) = number else { continue };
        let records = file.records;
        for record in records.iter().filter(|record| !record.placed) {
            let name = &record.unit.name;
            let message = format!("{name} has no location, so its place is a guess");
            problems.push(Diagnostic::warning(&file.name, message));
        }
        turns.push(Turn {
            number,
            map,
            records,
        });
    }
    Ok(turns)
}

/// The last number in each file's name, if those rise. Otherwise the turns count from 1.
fn turn_numbers(names: &[&str], problems: &mut Diagnostics) -> Vec<u32> {
    let number = |name: &&str| {
        let stem = Path::new(name).file_stem()?.to_str()?;
        let mut runs = stem.rsplit(|c: char| !c.is_ascii_digit());
        let digits = runs.find(|run| !run.is_empty())?;
        // A longer number is a date.
        digits.parse().ok().filter(|&number| number < 1000)
    };
    let numbers: Option<Vec<u32>> = names.iter().map(number).collect();
    match numbers {
        Some(numbers) if numbers.is_sorted_by(|a, b| a < b) => return numbers,
        Some(numbers) => {
            if let Some(at) = numbers.windows(2).position(|pair| pair[0] > pair[1]) {
                let message = format!("is played after {}, as it was named later", names[at]);
                let hint = "name the files in the order of their turns; `*` puts 10 before 2";
                problems.push(Diagnostic::warning(names[at + 1], message).hint(hint));
            }
        }
        None => {}
    }
    (1..).take(names.len()).collect()
}
