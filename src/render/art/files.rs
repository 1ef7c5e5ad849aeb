//! Finding image files in any letter case.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The folders where images are looked for, in order.
pub struct Folders(Vec<Folder>);

struct Folder {
    path: PathBuf,
    /// Each entry under its name in lower case. Listed only if a name does not match as it is.
    entries: OnceCell<BTreeMap<String, PathBuf>>,
}

impl Folder {
    fn new(path: &Path) -> Self {
        let path = if path.as_os_str().is_empty() {
            Path::new(".")
        } else {
            path
        };
        Self {
            path: path.to_owned(),
            entries: OnceCell::new(),
        }
    }

    fn find(&self, name: &str) -> Option<PathBuf> {
        let exact = self.path.join(name);
        if exact.is_file() {
            return Some(exact);
        }
        let entries = self.entries.get_or_init(|| self.list());
        match name.split_once(['/', '\\']) {
            Some((folder, rest)) => Self::new(entries.get(&folder.to_lowercase())?).find(rest),
            None => entries
                .get(&name.to_lowercase())
                .filter(|path| path.is_file())
                .cloned(),
        }
    }

    fn list(&self) -> BTreeMap<String, PathBuf> {
        let entries = self.path.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        // Of names that differ only in case, the same one must win every time.
        paths.sort();
        let key = |path: &Path| file_name(&path.to_string_lossy()).to_lowercase();
        paths.into_iter().map(|path| (key(&path), path)).collect()
    }
}

impl Folders {
    pub fn new(paths: &[PathBuf]) -> Self {
        let mut folders: Vec<Folder> = paths.iter().map(|path| Folder::new(path)).collect();
        folders.dedup_by(|later, earlier| later.path == earlier.path);
        Self(folders)
    }

    /// A name with folders in it is tried whole, then bare, as it is in a game's own folder.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.0
            .iter()
            .find_map(|folder| folder.find(name).or_else(|| folder.find(file_name(name))))
    }

    /// Every place that is searched, for a message.
    pub fn describe(&self) -> String {
        let places = self.0.iter().map(|folder| match folder.path.to_str() {
            Some(".") => "the current folder, ".to_owned(),
            _ if folder.path.is_dir() => format!("{}, ", folder.path.display()),
            _ => format!("{} (no such folder), ", folder.path.display()),
        });
        places.collect::<String>() + "the built-in art"
    }
}

/// The last part of a path written on any system.
pub fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}
