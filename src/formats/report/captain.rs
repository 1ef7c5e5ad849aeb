//! The `Commanded by` line.

/// Who commands a ship, as far as its report says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Captain {
    pub name: Option<String>,
    /// The first word with an `@`, which may still not be a valid address.
    pub address: Option<String>,
}

impl Captain {
    /// Parts `Captain Ada Vane, ada@example.org` or `Ada Vane <ada@example.org>`.
    pub fn of(line: &str) -> Self {
        let words = line.split(|c: char| c.is_whitespace() || "<>()[],;\"".contains(c));
        let (addresses, mut name): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('@'));
        name.retain(|word| word.contains(char::is_alphanumeric));
        let bare = |word: &&str| {
            let after_scheme = word.rsplit(':').next().unwrap_or(word);
            after_scheme.trim_matches(['.', '\'']).to_owned()
        };
        Self {
            name: (!name.is_empty()).then(|| name.join(" ")),
            address: addresses.first().map(bare),
        }
    }
}
