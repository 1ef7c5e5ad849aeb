//! Writing a new game.toml, with the comments that tell the GM what can be changed.

use super::loose::suggest;
use super::{Person, Placed, Settings, SideSettings};
use crate::formats::{Diagnostic, Diagnostics, Source};
use crate::model::Skill;

const TEMPLATE: &str = include_str!("../../../assets/templates/game.toml");

/// A game.toml in the making.
#[derive(Clone, Debug)]
pub struct Template {
    lines: Vec<String>,
}

impl Template {
    pub fn new() -> Self {
        Self {
            lines: TEMPLATE.lines().map(String::from).collect(),
        }
    }

    /// Sets a key as `--set` does. A key of the schedule may have `schedule.` before it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostics> {
        let flag = format!("--set {key}={value}");
        let key = key.trim().to_lowercase().replace('-', "_");
        let key = key.strip_prefix("schedule.").unwrap_or(&key);
        let Some(place) = self.lines.iter().position(|line| key_of(line) == Some(key)) else {
            let known: Vec<&str> = TEMPLATE.lines().filter_map(key_of).collect();
            let error = Diagnostic::error(&flag, format!("`{key}` is not a setting"));
            return Err(error.hint(suggest(key, &known)).into());
        };
        let value = value.trim().trim_matches(['"', '\'']);
        let written = if self.lines[place].ends_with(']') {
            let items = value.trim_matches(['[', ']']).split(',');
            let items = items.map(|item| item.trim().trim_matches(['"', '\'']));
            list(items.filter(|item| !item.is_empty()))
        } else if self.lines[place].ends_with('"') || !is_bare(value) {
            quoted(value)
        } else {
            value.to_owned()
        };
        let old = std::mem::replace(&mut self.lines[place], format!("{key} = {written}"));
        Settings::read(&Source::new(&flag, &self.text()))
            .map(drop)
            .map_err(|mut problems| {
                self.lines[place] = old;
                for problem in &mut problems.0 {
                    (problem.line, problem.quote, problem.field) = (None, None, None);
                }
                problems
            })
    }

    pub fn add_side(&mut self, side: &SideSettings) {
        self.lines.extend([
            "\n[[side]]".to_owned(),
            format!("name = {}", quoted(&side.name.text)),
            match side.autopilot {
                Some(Skill::Easy) => "autopilot = \"easy\"".to_owned(),
                skill => format!("autopilot = {}", skill.is_some()),
            },
        ]);
        let colour = side.colour.iter().map(|colour| quoted(&colour.text));
        self.lines
            .extend(colour.map(|colour| format!("colour = {colour}")));
    }

    pub fn add_player(&mut self, player: &Person) {
        let all = |texts: &[Placed]| list(texts.iter().map(|placed| placed.text.as_str()));
        let address = match &player.addresses[..] {
            [only] => quoted(&only.text),
            several => all(several),
        };
        self.lines.extend([
            "\n[[player]]".to_owned(),
            format!("name = {}", quoted(&player.name.text)),
            format!("address = {address}"),
        ]);
        let side = player.side.iter().map(|side| quoted(&side.text));
        self.lines.extend(side.map(|side| format!("side = {side}")));
        let ships = player.ships.as_deref().map(all);
        self.lines
            .extend(ships.map(|ships| format!("ships = {ships}")));
    }

    pub fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }
}

/// The key that a line sets, or shows how to set.
fn key_of(line: &str) -> Option<&str> {
    let (key, _) = line.trim_start_matches("# ").split_once(" = ")?;
    let is_key = key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    is_key.then_some(key)
}

fn is_bare(value: &str) -> bool {
    let number = value
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == value);
    number || value.parse::<bool>().is_ok()
}

/// Always on one line and in double quotes, whatever the text holds.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list<'a>(items: impl Iterator<Item = &'a str>) -> String {
    const WIDEST: usize = 80;
    let items: Vec<String> = items.map(quoted).collect();
    match items.join(", ") {
        line if line.len() <= WIDEST => format!("[{line}]"),
        _ => format!("[\n    {},\n]", items.join(",\n    ")),
    }
}
