//! Finding and reading config.toml.

use super::Result;
use crate::formats::{Source, settings};
use crate::mail::Config;
use std::env;
use std::path::{Path, PathBuf};

const FILE: &str = "config.toml";

/// Reads the given file, else the one in the current folder or the user's config folder, if any.
pub fn read_config(given: Option<&Path>) -> Result<Option<(PathBuf, Config)>> {
    let usual = [Some(PathBuf::from(FILE)), users_own()]
        .into_iter()
        .flatten();
    let found = given.map(Path::to_owned);
    let Some(path) = found.or_else(|| usual.into_iter().find(|path| path.exists())) else {
        return Ok(None);
    };
    let source = Source::open(&path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let config = Config::parse(&settings::normalise(&source), folder)
        .map_err(|fault| settings::explain(source.name(), fault.line, &fault.message))?;
    Ok(Some((path, config)))
}

fn users_own() -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let folder = set("XDG_CONFIG_HOME").or_else(|| set("APPDATA"));
    let folder = folder.map(PathBuf::from);
    let folder = folder.or_else(|| Some(env::home_dir()?.join(".config")))?;
    Some(folder.join("ftpbem").join(FILE))
}
