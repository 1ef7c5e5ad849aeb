//! The clauses that only some systems take: what they hold, a setting, a rest and a turret.

use super::arcs;
use super::clauses::count;
use super::facts::Facts;
use super::values::expected;
use crate::model::words::fold;
use crate::model::{Ship, SystemIndex};
use crate::rulebook::{Ability, Catalogue, CatalogueEntry};

impl Facts {
    pub(super) fn detail(&mut self, words: &[&str], catalogue: &Catalogue) -> Option<()> {
        let entry = catalogue.entry(&self.system)?;
        let details = &mut self.system.details;
        let modes = || catalogue.modes(entry).filter_map(|it| it.mode.as_deref());
        match *words {
            ["set", "to", ref mode @ ..] if entry.mode.is_some() => {
                let wanted = fold(mode.concat().trim_end_matches("range"));
                match modes().find(|&known| known == wanted) {
                    Some(known) => known.clone_into(&mut details.mode),
                    None => {
                        let shape = format!("one of {}", modes().collect::<Vec<_>>().join(", "));
                        self.errors.push(expected(&shape, &mode.join(" ")));
                    }
                }
            }
            [mode] | [mode, "range"] if modes().any(|known| known == mode) => {
                mode.clone_into(&mut details.mode)
            }
            ["ready", "on", "turn", turn] if rests(entry) => match count(turn) {
                Some(turn) => details.ready_on = turn,
                None => self.errors.push(expected("the number of a turn", turn)),
            },
            ["facing", ref arc @ ..] if entry.has(Ability::Turret) => {
                details.facing = arcs::arc(&fold(&arc.concat()));
                if details.facing.is_none() {
                    self.errors
                        .push(expected("one arc, such as `facing FS`", &arc.join(" ")));
                }
            }
            ["in", ref label @ ..] if names_a_turret(label, catalogue) => {
                self.turret = Some(label.join(" "))
            }
            _ => {
                let held = held(words, entry.holds.as_deref()?).filter(|_| !self.stocked)?;
                (details.stock, self.stocked) = (held, true);
            }
        }
        Some(())
    }
}

fn rests(entry: &CatalogueEntry) -> bool {
    use Ability::{Nova, Rests, Retunes, Wave};
    let abilities = [Rests, Retunes, Nova, Wave];
    abilities.into_iter().any(|ability| entry.has(ability))
}

fn names_a_turret(label: &[&str], catalogue: &Catalogue) -> bool {
    let name = label.concat();
    let entry = catalogue.find(name.trim_end_matches(char::is_numeric));
    entry.is_some_and(|entry| entry.has(Ability::Turret))
}

/// The number in `12 mass`, `mass 12`, `1 torpedo left`, `3/4 torpedoes` or `empty`.
fn held(words: &[&str], noun: &str) -> Option<u32> {
    let is_noun = |word: &&str| singular(word) == singular(noun) || *word == "left";
    let bare: Vec<&str> = words.iter().copied().filter(|w| !is_noun(w)).collect();
    match bare[..] {
        ["empty"] => Some(0),
        [held] => count(held),
        [held, "of", most] => count(most).and(count(held)),
        _ => None,
    }
}

fn singular(noun: &str) -> &str {
    match noun.strip_suffix('s') {
        Some(stem) if stem.ends_with("oe") => &stem[..stem.len() - 1],
        Some(stem) if !stem.ends_with('s') => stem,
        _ => noun,
    }
}

/// Whether a system of this entry is of no use, or of no size, until its stock is given.
pub fn needs_stock(entry: &CatalogueEntry) -> bool {
    entry.holds.is_some() && (entry.has(Ability::TorpedoMagazine) || entry.has(Ability::Hold))
}

pub fn write(ship: &Ship, index: SystemIndex, catalogue: &Catalogue) -> Vec<String> {
    let system = &ship.systems[index];
    let details = &system.details;
    let entry = catalogue.entry(system);
    // A ship without a hull is seen through fog, which shows no stock.
    let shows_stock = details.stock > 0 || (ship.hull.is_some() && entry.is_some_and(needs_stock));
    let holder = entry.filter(|_| shows_stock);
    let noun = holder.and_then(|entry| entry.holds.as_deref());
    let turret = details.turret.map(|turret| ship.label(turret));
    let clauses = [
        noun.map(|noun| match details.stock {
            1 => format!("1 {}", singular(noun)),
            stock => format!("{stock} {noun}"),
        }),
        (!details.mode.is_empty()).then(|| format!("set to {}", details.mode)),
        details.facing.map(|arc| format!("facing {arc}")),
        turret.map(|turret| format!("in {turret}")),
        (details.ready_on > 0).then(|| format!("ready on turn {}", details.ready_on)),
    ];
    clauses.into_iter().flatten().collect()
}
