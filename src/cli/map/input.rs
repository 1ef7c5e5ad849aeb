//! Reading the files that a map is drawn from.

use super::Flags;
use crate::formats::ftmap::{self, Headings};
use crate::formats::{Diagnostic, Problems, Reading, Source, colours};
use crate::model::{Colours, MapHeader, MapObject, Motion, words};
use crate::view::View;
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

/// Keeps a reading's problems, so that those of all the files are reported together.
fn keep<T>(problems: &mut Problems, reading: Result<Reading<T>, Problems>) -> Option<T> {
    let (value, found) = match reading {
        Ok(Reading { value, warnings }) => (Some(value), warnings),
        Err(Problems(found)) => (None, found),
    };
    problems.0.extend(found);
    value
}

impl Input {
    pub fn read(files: &[PathBuf], flags: &Flags) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let source = Source::open(&files[0])?;
        let headings = if flags.tracks {
            Headings::Degrees
        } else {
            Headings::Clock
        };
        let map = keep(&mut problems, ftmap::read(&source, headings));
        let colours = flags.colours.as_ref().and_then(|path| {
            keep(
                &mut problems,
                Source::open(path).and_then(|source| colours::read(&source)),
            )
        });
        let Some(map) = map.filter(|_| !problems.has_errors()) else {
            return Err(problems);
        };
        let beside = files[0].parent().map(Path::to_owned);
        Ok(Self {
            name: source.name().to_owned(),
            header: map.header,
            subject: Subject::Objects(map.objects),
            colours,
            folders: flags
                .images
                .iter()
                .cloned()
                .chain(beside)
                .chain([".".into()])
                .collect(),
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
    pub fn find(&self, name: &str) -> Result<Motion, Problems> {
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
        let mut found: Vec<_> = units
            .iter()
            .filter(|(own, _)| words::fold(own) == words::fold(name))
            .collect();
        if found.is_empty() {
            found = units
                .iter()
                .filter(|(own, _)| holds(own))
                .take(20)
                .collect();
        }
        if found.iter().any(|(own, _)| !is_squadron(own)) {
            found.retain(|(own, _)| !is_squadron(own));
        }
        let error = |message: String| Diagnostic::error(&self.name, message).field("--focus");
        match found[..] {
            [(_, motion)] => Ok(*motion),
            [] => {
                let error = error(format!("there is no ship called `{name}`"));
                Err(
                    match words::nearest(name, units.iter().map(|&(own, _)| own)) {
                        Some(near) => error.hint(format!("did you mean `{near}`?")).into(),
                        None => error.into(),
                    },
                )
            }
            _ => {
                let names: Vec<&str> = found.iter().take(8).map(|&&(own, _)| own).collect();
                Err(error(format!("`{name}` could be any of {}", names.join(", "))).into())
            }
        }
    }
}
