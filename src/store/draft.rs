//! A new game is built beside its folder, and appears by one rename.

use super::{Error, LOCK, Store, cannot, change, entries};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The hidden folder in which a game is being made. Dropped unpublished, it is removed.
#[derive(Debug)]
pub struct Draft {
    folder: PathBuf,
    home: PathBuf,
    published: bool,
}

impl Draft {
    /// Starts a game that will live at `home`, and gives the store to fill.
    pub fn begin(home: &Path) -> Result<(Self, Store), Error> {
        refuse_taken(home)?;
        let found = home.canonicalize().unwrap_or_else(|_| home.to_owned());
        let name = found.file_name();
        let name = name.ok_or_else(|| Error::Exists(home.to_owned()))?;
        let folder = found.with_file_name(format!(".{}.new", name.display()));
        fs::create_dir_all(&folder).map_err(cannot("make", home))?;
        let lock = super::lock(&folder, Duration::ZERO).map_err(|error| match error {
            Error::Busy(_) => Error::Busy(home.to_owned()),
            other => other,
        })?;
        let draft = Self {
            folder,
            home: found,
            published: false,
        };
        refuse_taken(home)?;
        // A command that was stopped may have left its draft here.
        for name in entries(&draft.folder)?.iter().filter(|&name| name != LOCK) {
            change::remove(&draft.folder.join(name))?;
        }
        let store = Store {
            root: draft.folder.clone(),
            finished: None,
            _lock: lock,
        };
        Ok((draft, store))
    }

    pub fn publish(mut self) -> Result<(), Error> {
        change::rename(&self.folder, &self.home)?;
        self.published = true;
        if let Some(parent) = self.home.parent() {
            change::sync_folder(parent);
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.published {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

fn refuse_taken(home: &Path) -> Result<(), Error> {
    let is_empty = fs::read_dir(home).is_ok_and(|mut entries| entries.next().is_none());
    if fs::symlink_metadata(home).is_ok() && !is_empty {
        return Err(Error::Exists(home.to_owned()));
    }
    Ok(())
}
