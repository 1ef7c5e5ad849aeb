//! One row of the table: its six fields, and the keywords of the last.

use super::formula::{self, Mention, VARIABLES, is_stat_name};
use super::span::{RowError, Span};
use crate::formats::{Diagnostic, Line, Problems, excerpt, whole_number};
use crate::model::words::{fold, nearest, words};
use crate::model::{DamageTerm, Factors, Formula, Size, Weapon};
use std::collections::BTreeSet;

const KEYWORDS: [&str; 21] = [
    "range",
    "hit",
    "once",
    "charge",
    "aoe",
    "blast",
    "stun",
    "att",
    "def",
    "only",
    "not",
    "stat",
    "alias",
    "custom",
    "needle",
    "own_control",
    "flak",
    "turret",
    "cone",
    "recharge",
    "volatile",
];

/// Of one kind in one row. Past this the row is not a row with mistakes in it, but something else.
const MOST_ERRORS: usize = 25;

pub struct Row<'a> {
    pub line: Line<'a>,
    pub weapon: Weapon,
    /// The stats that its `stat` keywords declare, even where their formulas are wrong.
    pub declared: Vec<String>,
    mentions: Vec<Mention<'a>>,
}

impl<'a> Row<'a> {
    /// Reads as much as it can. None if the line does not have a row's shape.
    pub fn read(line: Line<'a>, problems: &mut Problems) -> Option<Self> {
        let fields = Span::of(line.text).fields();
        let &[category, index, name, damage, to_self, special] = &fields[..] else {
            problems.push(too_few_fields(&line, fields.len()));
            return None;
        };
        let mut row = Self {
            line,
            weapon: Weapon {
                category: category.text.to_lowercase(),
                name: name.text.to_owned(),
                ..Weapon::default()
            },
            declared: Vec::new(),
            mentions: Vec::new(),
        };
        let mut report = |field, error| problems.push(diagnostic(&line, field, error));
        match whole_number(index.text) {
            Some(index) => row.weapon.index = index,
            None => report("index", index.error("expected a whole number")),
        }
        if fold(name.text).is_empty() {
            report("name", name.error("expected the name that reports use"));
        }
        let mut damage_terms = |field, text| {
            let read = row.damage_terms(text);
            read.map_err(|error| report(field, error))
                .unwrap_or_default()
        };
        (row.weapon.damage, row.weapon.to_self) = (
            damage_terms("damage", damage),
            damage_terms("to self", to_self),
        );
        let mut last = String::new();
        let keywords = special.split(b',');
        let keywords = keywords.filter(|text| !text.is_empty() && text.text != "-");
        let errors = keywords.filter_map(|text| row.keyword(text, &mut last).err());
        errors
            .take(MOST_ERRORS)
            .for_each(|error| report("special", error));
        row.check_pairs(special, problems);
        Some(row)
    }

    fn damage_terms(&mut self, text: Span<'a>) -> Result<Vec<DamageTerm>, RowError> {
        match text.text {
            "-" => Ok(Vec::new()),
            _ => formula::damage_terms(text, &mut self.mentions),
        }
    }

    /// Reads one keyword. `last` is the one before, so that `only escort, cruiser` is one list.
    fn keyword(&mut self, text: Span<'a>, last: &mut String) -> Result<(), RowError> {
        let (word, mut value) = text.word();
        if matches!(last.as_str(), "only" | "not") && size(&fold(word.text)).is_some() {
            value = text;
        } else {
            *last = word.text.to_lowercase();
            value = value.after(":").or(value.after("=")).unwrap_or(value);
        }
        let keyword = last.as_str();
        if let Some(flag) = flag(&mut self.weapon, keyword) {
            *flag = true;
            return match value.text {
                "" => Ok(()),
                _ => Err(value.error(format!("expected a comma, as `{keyword}` stands alone"))),
            };
        }
        if let Some(slot) = slot(&mut self.weapon, keyword) {
            return match slot.replace(formula::formula(value, &mut self.mentions)?) {
                Some(_) => Err(word.error(format!("`{keyword}` is given twice"))),
                None => Ok(()),
            };
        }
        match keyword {
            "only" => self.weapon.only.extend(sizes(value)?),
            "not" => self.weapon.not.extend(sizes(value)?),
            "alias" if fold(value.text).is_empty() => return Err(value.error("expected a name")),
            "alias" => self.weapon.aliases.push(value.text.to_owned()),
            "stat" => self.stat(value)?,
            _ => return Err(unknown_keyword(if word.is_empty() { text } else { word })),
        }
        Ok(())
    }

    fn stat(&mut self, text: Span<'a>) -> Result<(), RowError> {
        let (word, amount) = text.word();
        let name = word.text.to_lowercase();
        if !is_stat_name(&name) {
            let error = word.error("expected a name for the stat that is not a variable's");
            return Err(error.hint("for example, stat heat 2"));
        }
        self.declared.push(name.clone());
        let amount = formula::formula(amount, &mut self.mentions)?;
        self.weapon.stats.push((name, amount));
        Ok(())
    }

    /// Warns of a keyword that lacks the one that it works with.
    fn check_pairs(&self, special: Span, problems: &mut Problems) {
        let weapon = &self.weapon;
        let pairs = [
            ("aoe", &weapon.aoe, "blast", &weapon.blast),
            ("blast", &weapon.blast, "aoe", &weapon.aoe),
            ("needle", &weapon.needle, "hit", &weapon.hit),
        ];
        for (keyword, given, partner, needed) in pairs {
            if given.is_some() && needed.is_none() {
                let message = format!("`{keyword}` works with `{partner}`, which is missing");
                let warning = self.line.warning(message);
                problems.push(warning.column(special.column).field("special"));
            }
        }
    }

    /// Reports each name in a formula that is neither a variable nor one of `stats`.
    pub fn check_stats(&self, stats: &BTreeSet<String>, problems: &mut Problems) {
        // Enough for any real game, and it keeps the search for a near name short.
        const SEARCHED: usize = 100;
        let unknown = self
            .mentions
            .iter()
            .filter(|(name, _)| !stats.contains(name));
        for (name, word) in unknown.take(MOST_ERRORS) {
            let known = stats.iter().take(SEARCHED).map(String::as_str);
            let name = excerpt(name);
            let hint = match nearest(&name, known.chain(VARIABLES)) {
                Some(near) if near != name => format!("did you mean `{near}`?"),
                _ => {
                    format!("declare a stat with `Stat: {name} 0` in a report, or a `stat` keyword")
                }
            };
            let message = format!("`{}` is not a variable or a stat", excerpt(word.text));
            problems.push(self.line.error(message).column(word.column).hint(hint));
        }
    }

    /// Warns when the row takes a name from a row that it does not replace.
    pub fn check_names(&self, factors: &Factors, problems: &mut Problems) {
        let weapon = &self.weapon;
        for name in weapon.aliases.iter().chain([&weapon.name]) {
            let differs =
                |row: &&Weapon| (&row.category, row.index) != (&weapon.category, weapon.index);
            if let Some(other) = factors.find(name).filter(differs) {
                let (name, category) = (excerpt(name), excerpt(&other.category));
                let other = format!("{category} {}", other.index);
                let message = format!("`{name}` now means this row, and no longer `{other}`");
                problems.push(self.line.warning(message).field("name"));
            }
        }
    }
}

fn flag<'w>(weapon: &'w mut Weapon, keyword: &str) -> Option<&'w mut bool> {
    Some(match keyword {
        "once" => &mut weapon.once,
        "custom" => &mut weapon.custom,
        "own_control" => &mut weapon.own_control,
        "flak" => &mut weapon.flak,
        "turret" => &mut weapon.turret,
        "volatile" => &mut weapon.volatile,
        _ => return None,
    })
}

fn slot<'w>(weapon: &'w mut Weapon, keyword: &str) -> Option<&'w mut Option<Formula>> {
    Some(match keyword {
        "range" => &mut weapon.range,
        "hit" => &mut weapon.hit,
        "charge" => &mut weapon.charge,
        "aoe" => &mut weapon.aoe,
        "blast" => &mut weapon.blast,
        "stun" => &mut weapon.stun,
        "att" => &mut weapon.att,
        "def" => &mut weapon.def,
        "needle" => &mut weapon.needle,
        "cone" => &mut weapon.cone,
        "recharge" => &mut weapon.recharge,
        _ => return None,
    })
}

fn size(word: &str) -> Option<Size> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    Size::EVERY.into_iter().find(|size| size.word() == singular)
}

fn sizes(text: Span) -> Result<Vec<Size>, RowError> {
    let mut words = words(text.text);
    words.retain(|word| !matches!(word.as_str(), "and" | "or"));
    let sizes: Option<Vec<Size>> = words.iter().map(|word| size(word)).collect();
    sizes
        .filter(|sizes| !sizes.is_empty())
        .ok_or_else(|| text.error("expected escort, cruiser, capital or merchant"))
}

fn unknown_keyword(word: Span) -> RowError {
    let error = word.error(format!("`{}` is not a keyword", excerpt(word.text)));
    error.hint(match nearest(word.text, KEYWORDS) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the keywords are {}", KEYWORDS.join(", ")),
    })
}

fn too_few_fields(line: &Line, found: usize) -> Diagnostic {
    let names = "category, index, name, damage, to self, special";
    line.error(format!("expected 6 fields ({names}), but found {found}"))
        .column(line.text.chars().count() + 1)
        .hint("part fields with a tab or two spaces, and write - for an empty one")
}

fn diagnostic(line: &Line, field: &str, error: RowError) -> Diagnostic {
    Diagnostic {
        hint: error.hint,
        ..line.error(error.message).column(error.column).field(field)
    }
}
