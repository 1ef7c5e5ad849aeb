//! Most tests start with one of a few games, so each is made once and then copied.

use super::Club;
use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

struct Entry {
    path: PathBuf,
    permissions: Permissions,
    /// None for a folder.
    bytes: Option<Vec<u8>>,
}

type Start = Arc<OnceLock<Vec<Entry>>>;

/// By the command that makes each.
static STARTS: Mutex<BTreeMap<String, Start>> = Mutex::new(BTreeMap::new());

impl Club {
    /// The usual files, and the game `picket` as this command leaves it. Clubs that are started by
    /// the same command have the same keys.
    pub(super) fn started_by(command: &str) -> Self {
        let start = Arc::clone(
            STARTS
                .lock()
                .unwrap()
                .entry(command.to_owned())
                .or_default(),
        );
        let entries = start.get_or_init(|| {
            let first = Self::empty();
            first.ok(command);
            first.entries(Path::new("picket"))
        });
        let club = Self::empty();
        for entry in entries {
            let path = club.path(&entry.path);
            match &entry.bytes {
                Some(bytes) => fs::write(&path, bytes).unwrap(),
                None => fs::create_dir(&path).unwrap(),
            }
            fs::set_permissions(path, entry.permissions.clone()).unwrap();
        }
        club
    }

    /// A file, or a folder and then all that is in it.
    fn entries(&self, path: &Path) -> Vec<Entry> {
        let metadata = fs::metadata(self.path(path)).unwrap();
        let mut entries = vec![Entry {
            path: path.to_owned(),
            permissions: metadata.permissions(),
            bytes: metadata
                .is_file()
                .then(|| fs::read(self.path(path)).unwrap()),
        }];
        for name in self.list(path.to_str().unwrap()) {
            entries.extend(self.entries(&path.join(name)));
        }
        entries
    }
}
