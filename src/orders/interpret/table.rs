//! The rules of `assets/phrases.txt`, made ready for matching. The top of that file gives their notation.

use std::collections::HashMap;
use std::sync::LazyLock;

/// In a rule's text, these stand round the choices of a guess and between them. No mail can hold
/// them, as control characters are dropped from all text.
pub const GUESS: [char; 3] = ['\u{1}', '\u{2}', '\u{3}'];
/// Stands for the `@` before a word that refers to something said earlier.
pub const EARLIER: char = '\u{4}';

type Symbols = std::vec::IntoIter<&'static str>;
pub type RuleId = usize;
pub type WordId = usize;

pub enum Item {
    Word(WordId),
    Rule(RuleId),
    /// Any one of these rows. An optional group has an empty one.
    Group(Vec<Vec<Item>>),
    Not(Box<Item>),
}

pub enum Part {
    Text(String),
    Rule(RuleId),
}

pub struct Pattern {
    pub items: Vec<Item>,
    /// Without one, the pattern gives the texts of its rules.
    pub output: Option<Vec<Part>>,
}

#[derive(Default)]
pub struct Table {
    /// A rule without patterns is one that the matcher works out from the game.
    pub rules: Vec<(&'static str, Vec<Pattern>)>,
    ids: HashMap<&'static str, RuleId>,
    pub words: HashMap<&'static str, WordId>,
}

pub static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::of(include_str!("../../../assets/phrases.txt")));

impl Table {
    fn of(text: &'static str) -> Self {
        let (mut table, mut rule) = (Self::default(), 0);
        let is_rule = |line: &&str| !line.is_empty() && !line.starts_with('#');
        for line in text.lines().filter(is_rule) {
            if !line.starts_with(' ') {
                rule = table.add_rule(line.trim_end_matches(':'));
                continue;
            }
            let halves = line.split_once(" =>");
            let (pattern, output) = halves.map_or((line, None), |(a, b)| (a, Some(b)));
            for items in table.rows(&mut symbols(pattern).into_iter()) {
                let output = output.map(|text| table.output(text.trim()));
                table.rules[rule].1.push(Pattern { items, output });
            }
        }
        table
    }

    pub fn rule(&self, name: &str) -> Option<RuleId> {
        self.ids.get(name).copied()
    }

    fn add_rule(&mut self, name: &'static str) -> RuleId {
        self.rule(name).unwrap_or_else(|| {
            self.ids.insert(name, self.rules.len());
            self.rules.push((name, Vec::new()));
            self.rules.len() - 1
        })
    }

    /// The alternatives up to the bracket that closes them.
    fn rows(&mut self, symbols: &mut Symbols) -> Vec<Vec<Item>> {
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        while let Some(symbol) = symbols.next().filter(|it| !matches!(*it, ")" | "]")) {
            match symbol {
                "|" => rows.push(std::mem::take(&mut row)),
                _ => row.push(self.item(symbol, symbols)),
            }
        }
        rows.push(row);
        rows
    }

    fn item(&mut self, symbol: &'static str, symbols: &mut Symbols) -> Item {
        let rule = symbol.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
        match (symbol, rule) {
            (_, Some(name)) => Item::Rule(self.add_rule(name)),
            ("(", _) => Item::Group(self.rows(symbols)),
            ("[", _) => Item::Group(self.rows(symbols).into_iter().chain([Vec::new()]).collect()),
            ("!(", _) => Item::Not(self.item("(", symbols).into()),
            _ if symbol.len() > 1 && symbol.starts_with('!') => {
                Item::Not(self.item(&symbol[1..], symbols).into())
            }
            _ => {
                let id = self.words.len();
                Item::Word(*self.words.entry(symbol.trim_matches('\'')).or_insert(id))
            }
        }
    }

    fn output(&mut self, text: &'static str) -> Vec<Part> {
        let plain = |text: &str| {
            let text = text.replace('@', &EARLIER.to_string());
            Part::Text(text.replace("||", &GUESS[1].to_string()))
        };
        let mut pieces = text.split('$');
        let mut parts = Vec::from_iter(pieces.next().map(plain));
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
            let rule = self.add_rule(&piece[..piece.len() - rest.len()]);
            parts.extend([Part::Rule(rule), plain(rest)]);
        }
        if text.contains("||") {
            parts.insert(0, Part::Text(GUESS[0].into()));
            parts.push(Part::Text(GUESS[2].into()));
        }
        parts
    }

    /// The table's words that a typed word may be: itself, or a form of one that ends in -s or -ing.
    pub fn forms_of(&self, word: &str) -> Vec<WordId> {
        let stem = |ending: &str| word.strip_suffix(ending).filter(|stem| stem.len() > 1);
        let mut forms = vec![word.to_owned()];
        forms.extend(stem("s").filter(|stem| stem.len() > 2).map(String::from));
        forms.extend(stem("es").map(String::from));
        forms.extend(stem("ies").map(|stem| format!("{stem}y")));
        if let Some(stem) = stem("ing") {
            // `scanning` doubles its last letter, and `firing` drops one.
            let mut letters = stem.chars();
            let is_doubled = letters
                .next_back()
                .is_some_and(|last| letters.as_str().ends_with(last));
            forms.extend([stem.to_owned(), format!("{stem}e")]);
            forms.extend(is_doubled.then(|| letters.as_str().to_owned()));
        }
        let id = |form: String| self.words.get(&*form).copied();
        forms.into_iter().filter_map(id).collect()
    }

    /// The table's words that an unknown word may be a slip for.
    pub fn near(&self, word: &str) -> Vec<WordId> {
        let slips = if word.len() > 7 { 2 } else { 1 };
        let is_near = |known: &str| {
            let shares_end =
                known.get(..1) == word.get(..1) || known.bytes().last() == word.bytes().last();
            shares_end
                && known.len().min(word.len()) > 3
                && known.len().abs_diff(word.len()) <= slips
                && strsim::osa_distance(word, known) <= slips
        };
        let near = self.words.iter().filter(|(known, _)| is_near(known));
        near.map(|(_, &id)| id).collect()
    }
}

/// A pattern's words, with the brackets round them set apart.
fn symbols(pattern: &'static str) -> Vec<&'static str> {
    let mut symbols = Vec::new();
    for mut word in pattern.split_whitespace() {
        while !word.is_empty() {
            let length = match word.as_bytes() {
                [b'\'', _, b'\'', ..] => 3,
                [b'!', b'(', ..] => 2,
                [b'(' | b')' | b'[' | b']', ..] => 1,
                _ => word.find([')', ']']).unwrap_or(word.len()),
            };
            symbols.push(&word[..length]);
            word = &word[length..];
        }
    }
    symbols
}
