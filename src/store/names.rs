//! Turning people's names for things into safe file names.

use crate::model::Side;
use crate::model::words::words;
use std::collections::BTreeSet;

/// The other folders of a turn, and the names that Windows keeps for devices.
const RESERVED: [&str; 7] = ["gm", "orders", "public", "con", "prn", "aux", "nul"];

/// A name in lower-case letters, digits and hyphens. Empty if it has no letter or digit.
pub fn slug(name: &str) -> String {
    const LONGEST: usize = 40;
    let joined: String = words(name).join("-").chars().take(LONGEST).collect();
    joined.trim_end_matches('-').to_owned()
}

/// The last part of a path, in letters that are safe in a file name on any system.
pub fn file_name(path: &str) -> String {
    const LONGEST: usize = 60;
    let last = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let safe = |c: char| c.is_alphanumeric() || " .-_+'()".contains(c);
    let kept = last.chars().map(|c| if safe(c) { c } else { '_' });
    let surplus = last.chars().count().saturating_sub(LONGEST);
    let name: String = kept.skip(surplus).collect();
    match name.trim_matches(['.', ' ']) {
        "" => "file".to_owned(),
        name => name.to_owned(),
    }
}

/// Each side's folder within a turn. Sides keep their order, so they keep their folders.
pub fn side_folders(sides: &[Side]) -> Vec<String> {
    let mut taken: BTreeSet<String> = RESERVED.map(String::from).into();
    let folder = |side: &Side| {
        let stem = Some(slug(side.name())).filter(|slug| !slug.is_empty());
        let stem = stem.unwrap_or_else(|| "side".to_owned());
        let mut name = stem.clone();
        let mut count = 1;
        while !taken.insert(name.clone()) {
            count += 1;
            name = format!("{stem}-{count}");
        }
        name
    };
    sides.iter().map(folder).collect()
}
