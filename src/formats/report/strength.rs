//! What a squadron is made of: `6 heavy attack fighters` or `3 gunboats: beam, beam, needle`.

use super::clauses::count;
use crate::model::words::{self, capitalised, fold};
use crate::model::{Boat, BoatKind, FighterKind, FighterMod, Squadron, SquadronBuild};
use crate::rulebook::Edition;
use strum::VariantArray;

/// The most gunboats that one clause can stand for.
const MOST_BOATS: u32 = 20;

/// As much of a squadron as its clauses have given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strength {
    pub fighters: Option<u32>,
    pub kind: Option<FighterKind>,
    pub build: SquadronBuild,
    pub marines: u32,
}

impl Strength {
    /// Reads `6 heavy fighters`, `3/6 ftrs left`, `6 interceptors` or `fast fighters`.
    pub fn read(words: &[&str], edition: &Edition) -> Option<Self> {
        let words = match words {
            [words @ .., "left" | "remaining" | "aboard"] => words,
            _ => words,
        };
        // The dash of `Bay -6 fighters` is no minus.
        let fighters = count(words.first()?.trim_start_matches('-'));
        let words = match (fighters, words) {
            (Some(_), [_, "of", _, rest @ ..] | [_, rest @ ..]) => rest,
            _ => words,
        };
        let mut strength = Self {
            fighters,
            ..Self::default()
        };
        let is_gunboat = |word: &&str| word.trim_end_matches('s') == "gunboat";
        let noun = words.iter().position(is_gunboat);
        if let Some(noun) = noun.filter(|_| edition.fighters.has_mods) {
            strength.kind = Some(FighterKind::Gunboat);
            let before =
                strength.take_mods(fold(&words[..noun].concat()).replace("screened", "heavy"));
            for boat in [&[before.as_str()], &words[noun + 1..]] {
                if !boat.concat().is_empty() {
                    strength.take_boats(boat)?;
                }
            }
            return Some(strength);
        }
        let mut name = fold(&words.concat());
        if edition.fighters.has_mods {
            name = strength.take_mods(name);
        }
        let singular = name.trim_end_matches('s');
        let shuttle = edition.fighters.has_mods.then_some("shuttle");
        let mut nouns = ["fighter", "ftr", "bomber"].into_iter().chain(shuttle);
        strength.kind = match nouns.find_map(|noun| singular.strip_suffix(noun)) {
            Some("") => None,
            None if singular.is_empty() && !strength.build.mods.is_empty() => None,
            kind => Some(fighter_kind(kind.unwrap_or(singular), edition)?),
        };
        Some(strength)
    }

    /// Takes the modifications out of a folded name, and gives what is left of it.
    fn take_mods(&mut self, mut name: String) -> String {
        for &modification in FighterMod::VARIANTS {
            let word = fold(&modification.to_string());
            if let Some(start) = name.find(&word) {
                name.replace_range(start..start + word.len(), "");
                self.build.mods.insert(modification);
            }
        }
        name
    }

    /// Takes `beam`, `2 beams` or `spent missile`.
    fn take_boats(&mut self, words: &[&str]) -> Option<()> {
        let copies = count(words.first()?.trim_end_matches('x'));
        let rest = &words[usize::from(copies.is_some())..];
        let is_name = |word: &&str| !["x", "spent"].contains(word);
        let name: String = rest.iter().copied().filter(is_name).collect();
        let boat = Boat {
            kind: boat_kind(&name)?,
            spent: rest.contains(&"spent"),
        };
        let copies = Some(copies.unwrap_or(1)).filter(|&copies| copies <= MOST_BOATS)?;
        self.build
            .boats
            .extend(std::iter::repeat_n(boat, copies as usize));
        Some(())
    }

    /// Takes a clause that follows the strength: a gunboat, a role, a level of ECM or a load.
    pub fn take_detail(&mut self, words: &[&str], edition: &Edition) -> Option<()> {
        match *words {
            _ if !edition.fighters.has_mods => return None,
            ["ecm", level] | ["ecm", "level", level] => {
                self.build.ecm = count(level).filter(|&level| level <= 3)?
            }
            [parties, "marine" | "marines"] => self.marines = count(parties)?,
            ["armed", "as", role] => {
                use FighterKind::{Attack, Interceptor, Standard};
                let role = fighter_kind(role.trim_end_matches('s'), edition);
                self.build.role =
                    Some(role.filter(|role| matches!(role, Standard | Interceptor | Attack))?);
            }
            _ if self.kind == Some(FighterKind::Gunboat) && self.take_boats(words).is_some() => {}
            _ => {
                let mut found = Self::default();
                let rest = found.take_mods(fold(&words.concat()));
                rest.is_empty().then_some(())?;
                self.build.mods.extend(found.build.mods);
            }
        }
        Some(())
    }

    /// Fills in what this leaves unsaid from another account of the same squadron.
    pub fn fill_from(&mut self, other: Self) {
        self.fighters = self.fighters.or(other.fighters);
        self.kind = self.kind.or(other.kind);
        self.marines = self.marines.max(other.marines);
        let build = &mut self.build;
        build.mods.extend(other.build.mods);
        build.role = build.role.or(other.build.role);
        build.ecm = build.ecm.max(other.build.ecm);
        if build.boats.is_empty() {
            build.boats = other.build.boats;
        }
    }
}

/// The kind that a word names. Where groups have no modifications, three of them are kinds.
pub fn fighter_kind(word: &str, edition: &Edition) -> Option<FighterKind> {
    use FighterKind::{Attack, Fast, Gunboat, Heavy, Interceptor, LongRange, Standard, Torpedo};
    let is_played = |kind: &FighterKind| match kind {
        Standard | Interceptor | Attack | Torpedo => true,
        Heavy | Fast | LongRange => !edition.fighters.has_mods,
        Gunboat => false,
        _ => edition.fighters.has_mods,
    };
    let word = fold(word);
    let mut played = FighterKind::VARIANTS.iter().copied().filter(is_played);
    played.find(|kind| fold(kind.word()) == word)
}

pub fn boat_kind(word: &str) -> Option<BoatKind> {
    let singular = |word: &str| {
        let folded = fold(word).replace("defence", "defense");
        folded.trim_end_matches('s').to_owned()
    };
    let word = singular(word);
    let mut kinds = BoatKind::VARIANTS.iter().copied();
    kinds.find(|kind| singular(&kind.to_string()) == word)
}

/// The class of a squadron on the map: `Heavy Fighters`.
pub fn fighter_class(kind: FighterKind) -> String {
    match kind {
        FighterKind::Gunboat => "Gunboats".to_owned(),
        FighterKind::Mkp => "MKP Fighters".to_owned(),
        _ => format!("{} Fighters", capitalised(kind.word())),
    }
}

/// The clauses that give a squadron's strength.
pub fn write(group: &Squadron) -> Vec<String> {
    let build = &group.build;
    let mods: String = build.mods.iter().map(|it| format!("{it} ")).collect();
    let noun = if group.is_gunboats() { "" } else { " fighter" };
    let craft = format!("{mods}{}{noun}", group.kind.word());
    let mut first = words::count(group.fighters, &craft);
    let boat = |boat: &Boat| format!("{}{}", if boat.spent { "spent " } else { "" }, boat.kind);
    let boats: Vec<String> = build.boats.iter().map(boat).collect();
    if !boats.is_empty() {
        first += &format!(": {}", boats.join(", "));
    }
    let clauses = [
        Some(first),
        build.role.map(|role| format!("armed as {}", role.word())),
        (build.ecm > 0).then(|| format!("ECM {}", build.ecm)),
        (group.marines > 0).then(|| words::count(group.marines, "marine")),
    ];
    clauses.into_iter().flatten().collect()
}
