//! Reading the files that a map is drawn from.

use super::{Flags, movement, options};
use crate::formats::{
    Diagnostic, Diagnostics, Source, Strictness, colours, factors, ftmap, report,
};
use crate::model::{
    Colours, MapFile, MapHeader, MapObject, Motion, Record, SetupIssue, SetupNote, words,
};
use crate::rulebook::Rulebook;
use crate::rules;
use crate::view::{View, Viewer};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Input {
    /// The file with the header, for messages.
    pub name: String,
    pub header: MapHeader,
    pub subject: Subject,
    pub colours: Option<Colours>,
    /// Where images are looked for, in order.
    pub folders: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

pub enum Subject {
    Objects(Vec<MapObject>),
    Reports(Box<View>),
}

impl Input {
    pub fn read(
        files: &[PathBuf],
        flags: &Flags,
        strictness: Strictness,
    ) -> Result<Self, Diagnostics> {
        let (source, folder, fleets) = sort(files)?;
        let mut problems = Diagnostics::default();
        let headings = movement(flags.tracks).into();
        let map = problems.keep(ftmap::read_with(&source, headings, strictness));
        let reports = (!fleets.is_empty()).then(|| Reports::read(&fleets, flags, &mut problems));
        let read_colours = |path: &Path| {
            let read =
                Source::open(path).and_then(|source| colours::read_with(&source, strictness));
            if read.is_err() && flags.black_on_white && strictness == Strictness::AsFtmap {
                let message = "cannot be read, but -b needs no colours";
                let warning = Diagnostic::warning(path.display(), message);
                return Diagnostics::from(warning).finish(Colours::default());
            }
            read
        };
        let colours = flags.colours.as_deref().map(read_colours);
        let colours = colours.and_then(|read| problems.keep(read));
        let Some(map) = map.filter(|_| !problems.has_errors()) else {
            return Err(problems);
        };
        let subject = match reports {
            Some(reports) => {
                Subject::Reports(Box::new(reports.view(&map, source.name(), &mut problems)))
            }
            None => Subject::Objects(map.objects),
        };
        Ok(Self {
            name: source.name().to_owned(),
            header: map.header,
            subject,
            colours,
            folders: [&flags.images[..], &[folder, ".".into()]].concat(),
            warnings: problems.0,
        })
    }

    /// The name and motion of everything that is drawn.
    pub fn units(&self) -> Vec<(&str, Motion)> {
        match &self.subject {
            Subject::Objects(objects) => objects
                .iter()
                .map(|object| (object.name.as_str(), object.motion))
                .collect(),
            Subject::Reports(view) => {
                let shown = view.contacts().filter(|contact| contact.number > 0);
                shown
                    .map(|contact| (contact.unit.name.as_str(), contact.motion))
                    .collect()
            }
        }
    }

    /// The unit that `name` means: the one of that name, else the one whose name has those words.
    pub fn find(&self, name: &str) -> Result<Motion, Diagnostics> {
        let (units, wanted) = (self.units(), words::words(name));
        let is_squadron = |name: &str| match &self.subject {
            Subject::Objects(_) => false,
            Subject::Reports(view) => view
                .contacts()
                .any(|unit| unit.name == name && unit.squadron().is_some()),
        };
        let holds = |name: &str| {
            let own = words::words(name);
            !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
        };
        let is_same = |own: &str| words::fold(own) == words::fold(name);
        let mut found: Vec<_> = units.iter().filter(|(own, _)| is_same(own)).collect();
        if found.is_empty() {
            found.extend(units.iter().filter(|(own, _)| holds(own)).take(20));
        }
        if found.iter().any(|(own, _)| !is_squadron(own)) {
            found.retain(|(own, _)| !is_squadron(own));
        }
        let error = |message: String| Diagnostic::error(&self.name, message).field("--focus");
        match found[..] {
            [(_, motion)] => Ok(*motion),
            [] => {
                let mut error = error(format!("there is no ship called `{name}`"));
                let near = words::nearest(name, units.iter().map(|&(own, _)| own));
                error.hint = near.map(|near| format!("did you mean `{near}`?"));
                Err(error.into())
            }
            _ => {
                let names: Vec<&str> = found.iter().take(8).map(|&&(own, _)| own).collect();
                Err(error(format!("`{name}` could be any of {}", names.join(", "))).into())
            }
        }
    }
}

/// Tells the files apart by what is in them: the one with the map's header, its folder, and the fleets.
fn sort(files: &[PathBuf]) -> Result<(Source, PathBuf, Vec<Source>), Diagnostics> {
    let (mut maps, mut fleets) = (Vec::new(), Vec::new());
    for path in files {
        let source = Source::open(path)?;
        let folder = path.parent().unwrap_or(Path::new(".")).to_owned();
        match ftmap::split_header(&source) {
            Some((header, rest)) if report::recognises(&rest) => {
                maps.push((header, folder));
                fleets.push(rest);
            }
            _ if !ftmap::recognises(&source) && report::recognises(&source) => fleets.push(source),
            _ => maps.push((source, folder)),
        }
    }
    // Of several, a file that looks like nothing is the one to complain of.
    maps.sort_by_cached_key(|(source, _)| !ftmap::recognises(source));
    let mut maps = maps.into_iter();
    let error = match (maps.next(), maps.next()) {
        (Some((source, folder)), None) => return Ok((source, folder, fleets)),
        (_, Some((extra, _))) if ftmap::recognises(&extra) => {
            Diagnostic::error(extra.name(), "is a second map, and a picture has only one")
        }
        (_, Some((extra, _))) => {
            Diagnostic::error(extra.name(), "is neither map data nor ship reports")
        }
        (None, None) => Diagnostic::error(
            fleets[0].name(),
            "has ship reports, but no file gives the map's header",
        )
        .hint("name a .hdr or .ft file too, for the bounds, scale and sprites"),
    };
    Err(error.into())
}

/// Ships from their reports, and the rules that those were read under.
struct Reports {
    book: Rulebook,
    records: Vec<Record>,
}

impl Reports {
    fn read(fleets: &[Source], flags: &Flags, problems: &mut Diagnostics) -> Self {
        let book = factors::book(options(flags.rules, flags.tracks));
        let records = fleets
            .iter()
            .filter_map(|fleet| problems.keep(report::read(fleet, &book)))
            .flatten()
            .collect();
        Self { book, records }
    }

    /// The ships set out on `map`, as the GM would see them.
    fn view(self, map: &MapFile, file: &str, problems: &mut Diagnostics) -> View {
        let names = map.objects.iter().map(|object| words::fold(&object.name));
        let objects: BTreeSet<String> = names.collect();
        for Record { unit, .. } in self.records.iter().filter(|record| !record.placed) {
            if !objects.contains(&words::fold(&unit.name)) {
                let name = &unit.name;
                let message =
                    format!("{name} has no location, and is drawn where a game would deploy it");
                problems.push(Diagnostic::warning(file, message));
            }
        }
        let (battle, notices) = rules::deploy(map, self.records, &self.book);
        for SetupNote { ship, about } in notices {
            if let SetupIssue::Renamed(name) = about {
                let message = format!("a second {ship} is labelled {name}");
                problems.push(Diagnostic::warning(file, message));
            }
        }
        View::new(&battle, &[], &self.book, Viewer::Gm)
    }
}
