//! Old games: a series of map files, or of report files with a header, each taken as a turn.

use super::discretion::{discreet, masked};
use super::lineage::Lineage;
use super::{Showing, logs, nothing_to_show};
use crate::formats::ftmap::{self, Headings};
use crate::formats::{Diagnostic, Problems, Reading, Source, factors, report};
use crate::host::Result;
use crate::model::{Course, MapFile, MapHeader, Movement, Options, Record, Rulebook};
use crate::render::Art;
use crate::replay::{Origin, Replay};
use crate::view::{View, Viewer};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Papers<'a> {
    pub files: &'a [PathBuf],
    /// Searched for sprites before the files' own folders.
    pub images: &'a [PathBuf],
    pub sprites_point: Course,
    pub options: Options,
}

/// What one file holds: a map, reports, or both.
struct Paper {
    name: String,
    map: Option<MapFile>,
    records: Vec<Record>,
}

impl Paper {
    /// A bare header is not one.
    fn is_turn(&self) -> bool {
        !self.records.is_empty() || self.map.as_ref().is_some_and(|map| !map.objects.is_empty())
    }
}

impl Papers<'_> {
    pub fn replay(&self) -> Result<Reading<Showing>> {
        let book = Rulebook {
            options: self.options,
            factors: factors::built_in(self.options.rules),
        };
        let mut problems = Problems::default();
        let read = |path: &PathBuf| self.read(path, &book, &mut problems);
        let papers: Vec<Paper> = self.files.iter().filter_map(read).collect();
        if problems.has_errors() {
            return Err(problems.into());
        }
        let header = joined_header(&papers)?;
        let art = Art::load(&header, &self.folders(), self.sprites_point)?;
        let doubts = art.warnings().iter();
        (problems.0).extend(doubts.map(|doubt| Diagnostic::warning(&papers[0].name, doubt)));
        let views = views(papers, header, &book, &mut problems)?;
        let replay = Replay::new(art, views, Origin::Papers).ok_or_else(nothing_to_show)?;
        let copy = Vec::new();
        Ok(problems.finish(Showing { replay, copy })?)
    }

    fn read(&self, path: &Path, book: &Rulebook, problems: &mut Problems) -> Option<Paper> {
        let source = Source::open(path)
            .map_err(|found| problems.0.extend(found.0))
            .ok()?;
        let name = source.name().to_owned();
        let (map, reports) = match ftmap::split_header(&source) {
            Some((header, rest)) if report::recognises(&rest) => (Some(header), Some(rest)),
            _ if ftmap::recognises(&source) => (Some(source), None),
            _ if report::recognises(&source) => (None, Some(source)),
            _ => {
                problems.push(Diagnostic::error(
                    &name,
                    "is neither map data nor ship reports",
                ));
                return None;
            }
        };
        let headings = match self.options.movement {
            Movement::Cinematic => Headings::Clock,
            Movement::Vector => Headings::Degrees,
        };
        let map = map.and_then(|map| problems.keep(ftmap::read(&map, headings)));
        let records = reports.and_then(|reports| problems.keep(report::read(&reports, book)));
        let records = records.unwrap_or_default();
        Some(Paper { name, map, records })
    }

    fn folders(&self) -> Vec<PathBuf> {
        let mut folders = self.images.to_vec();
        let beside = self.files.iter().filter_map(|file| file.parent());
        for folder in beside.chain([Path::new(".")]) {
            if !folder.as_os_str().is_empty() && !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        folders
    }
}

/// The first header, with the classes that later ones add.
fn joined_header(papers: &[Paper]) -> Result<MapHeader> {
    let mut headers = papers.iter().filter_map(|p| Some(&p.map.as_ref()?.header));
    let Some(mut joined) = headers.next().cloned() else {
        let first = papers.first().ok_or_else(nothing_to_show)?;
        let why = "has ship reports, but no file gives the map's header";
        let hint = "name a .hdr file too, for the bounds, scale and sprites";
        return Err(Diagnostic::error(&first.name, why).hint(hint).into());
    };
    let mut known: BTreeSet<String> = joined.classes.iter().map(|c| c.name.clone()).collect();
    let later = headers.flat_map(|header| &header.classes);
    let added = later.filter(|class| known.insert(class.name.clone()));
    joined.classes.extend(added.cloned());
    joined.title = masked(&joined.title);
    Ok(joined)
}

/// Reports without a header of their own go on the latest map before them, or else the first.
fn views(
    papers: Vec<Paper>,
    mut header: MapHeader,
    book: &Rulebook,
    problems: &mut Problems,
) -> Result<Vec<View>> {
    let names = papers.iter().filter(|paper| paper.is_turn());
    let names: Vec<&str> = names.map(|paper| paper.name.as_str()).collect();
    if names.is_empty() {
        let error = Diagnostic::error(&papers[0].name, "has a header, but no ships");
        return Err(error.hint("name a file for each turn as well").into());
    }
    let mut numbers = turn_numbers(&names, problems).into_iter();
    let (mut lineage, mut before, mut views) = (Lineage::default(), None, Vec::new());
    for paper in papers {
        let turn = paper.is_turn().then(|| numbers.next()).flatten();
        let map = paper.map.unwrap_or(MapFile {
            header,
            objects: Vec::new(),
        });
        if let Some(turn) = turn {
            for record in paper.records.iter().filter(|record| !record.placed) {
                let doubt = format!(
                    "{} has no location, so its place is a guess",
                    record.unit.name
                );
                problems.push(Diagnostic::warning(&paper.name, doubt));
            }
            // The round trip also drops the `Commanded by` lines, which are never stored.
            let battle = discreet(lineage.advance(turn, &map, paper.records, book))?;
            let hits = before.as_ref().map(|before| logs::hits(before, &battle));
            views.push(View::new(
                &battle,
                &hits.unwrap_or_default(),
                book,
                Viewer::Gm,
            ));
            before = Some(battle);
        }
        header = map.header;
    }
    Ok(views)
}

/// The last number in each file's name, if those rise. Otherwise the turns count from 1.
fn turn_numbers(names: &[&str], problems: &mut Problems) -> Vec<u32> {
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
                let doubt = format!("is played after {}, as it was named later", names[at]);
                let hint = "name the files in the order of their turns; `*` puts 10 before 2";
                problems.push(Diagnostic::warning(names[at + 1], doubt).hint(hint));
            }
        }
        None => {}
    }
    (1..).take(names.len()).collect()
}
