//! The battles that are built into the program.
//!
//! Each is a folder with scenario.toml, map.ft, the fleet files, and perhaps a factors.txt.

use super::{Error, Result, Setup};
use crate::formats::settings::Scenario;
use crate::formats::{Diagnostic, Source};
use crate::store;
use include_dir::{Dir, include_dir};

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/games/scenarios");

pub struct Bundled {
    pub name: &'static str,
    pub about: Scenario,
    folder: &'static Dir<'static>,
}

/// Every scenario, by name.
pub fn all() -> Result<Vec<Bundled>> {
    let mut all = SCENARIOS
        .dirs()
        .map(Bundled::read)
        .collect::<Result<Vec<_>>>()?;
    all.sort_by_key(|scenario| scenario.name);
    Ok(all)
}

pub fn named(name: &str) -> Result<Bundled> {
    let mut all = all()?;
    match all
        .iter()
        .position(|scenario| scenario.name == store::slug(name))
    {
        Some(index) => Ok(all.swap_remove(index)),
        None => Err(Error::unknown(
            "scenario",
            name,
            all.iter().map(|scenario| scenario.name),
        )),
    }
}

impl Bundled {
    pub(super) fn read(folder: &'static Dir<'static>) -> Result<Self> {
        Ok(Self {
            name: folder.path().to_str().unwrap_or_default(),
            about: Scenario::read(&source(folder, "scenario.toml")?)?,
            folder,
        })
    }

    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new(source(self.folder, store::MAP)?);
        for force in &self.about.sides {
            setup
                .fleets
                .push((Some(force.side.clone()), source(self.folder, &force.fleet)?));
        }
        if self
            .folder
            .contains(self.folder.path().join(store::FACTORS))
        {
            setup.house_rules = Some(source(self.folder, store::FACTORS)?);
        }
        setup.autopilot_fills_in = true;
        setup.options.clone_from(&self.about.options);
        Ok(setup)
    }
}

fn source(folder: &Dir, file: &str) -> Result<Source> {
    let path = folder.path().join(file);
    let name = path.display().to_string();
    let found = folder.get_file(&path);
    let found = found.ok_or_else(|| Diagnostic::error(&name, "is not built in"))?;
    Ok(Source::decode(&name, found.contents())?)
}
