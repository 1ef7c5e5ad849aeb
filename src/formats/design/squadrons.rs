//! A design's fighter groups and gunboat squadrons.

use super::links::Ids;
use super::node::Node;
use crate::formats::excerpt;
use crate::formats::report::{boat_kind, fighter_class, fighter_kind};
use crate::model::words::fold;
use crate::model::{
    Boat, BoatKind, Body, FighterKind, FighterMod, Ship, Squadron, Status, SystemIndex, SystemKind,
    Unit,
};
use crate::rulebook::{Ability, Edition, Rulebook, editions};
use strum::VariantArray;

/// Fighters and then gunboats, lettered in that order.
pub fn read(
    fighters: &[Node],
    gunboats: &[Node],
    ship: &Ship,
    ids: &Ids,
    book: &Rulebook,
) -> Vec<Unit> {
    let edition = book.edition();
    let group = |node| (node, fighter_group(node, edition));
    let mut groups: Vec<(&Node, Squadron)> = fighters.iter().map(group).collect();
    for node in gunboats {
        let squadron = gunboat_squadron(node, edition);
        match edition.fighters.has_mods {
            true => groups.push((node, squadron)),
            false => node.needs_latest("gunboats"),
        }
    }
    house(&mut groups, ship, ids, book);
    let unit = |(index, (_, mut group)): (usize, (_, Squadron))| {
        group.letter = Squadron::nth_letter(index);
        let status = match group.fighters {
            0 => Status::Destroyed,
            _ => Status::Aboard,
        };
        let class = fighter_class(group.kind);
        Unit {
            status,
            ..Unit::new(Squadron::nth_letter(index), class, Body::Squadron(group))
        }
    };
    groups.into_iter().enumerate().map(unit).collect()
}

/// Puts each group in the bay that it names, or else in a free one.
fn house(groups: &mut [(&Node, Squadron)], ship: &Ship, ids: &Ids, book: &Rulebook) {
    let holds = |bay: SystemIndex, group: &Squadron| {
        let system = &ship.systems[bay];
        system.kind == SystemKind::Bay
            && book.catalogue.is_able(system, Ability::GunboatRack) == group.is_gunboats()
    };
    let sort = |group: &Squadron| match group.is_gunboats() {
        true => "rack",
        false => "hangar",
    };
    let mut free: Vec<SystemIndex> = ship.indexes().collect();
    for (node, group) in groups.iter_mut() {
        let reference = node.get(sort(group));
        group.bay = ids.referred(&reference, |bay| holds(bay, group), sort(group));
        if group.bay.is_some_and(|bay| !free.contains(&bay)) {
            reference.warning(format!("another group is in this {} too", sort(group)));
        }
        free.retain(|&bay| Some(bay) != group.bay);
    }
    for (node, group) in groups {
        let sort = sort(group);
        if !node.get(sort).text().is_empty() || (group.is_gunboats() && group.has(FighterMod::Ftl))
        {
            continue;
        }
        let place = free.iter().position(|&bay| holds(bay, group));
        group.bay = place.map(|place| free.remove(place));
        node.warning(match group.bay {
            Some(_) => format!("this group names no {sort}, so it starts aboard in a free one"),
            None => format!("this group names no {sort}, and none is free"),
        });
    }
}

fn fighter_group(node: &Node, edition: &Edition) -> Squadron {
    let mut group = Squadron::new("", FighterKind::Standard, 0);
    if !node.value.is_object() {
        node.expected("a fighter group with a `type`");
    }
    let mods = node.get("mods").items();
    let traits = [vec![node.get("type")], mods, vec![node.get("skill")]];
    for word in traits.iter().flatten().filter(|word| word.is_given()) {
        add_trait(&mut group, word, edition);
    }
    let full = group.kind.full_strength();
    group.fighters = node.get("number").optional(0..=full).unwrap_or(full);
    group
}

/// Takes a type, a modification or a skill. Without modifications, a group is of the first kind named.
fn add_trait(group: &mut Squadron, node: &Node, edition: &Edition) {
    if !node.value.is_string() {
        return node.expected("a word");
    }
    let word = node.text();
    let modification = FighterMod::VARIANTS
        .iter()
        .find(|it| fold(&it.to_string()) == fold(&word));
    match (fighter_kind(&word, edition), modification) {
        (Some(FighterKind::Standard), _) => {}
        (Some(kind), _) if group.kind == FighterKind::Standard => group.kind = kind,
        (_, Some(&modification)) if edition.fighters.has_mods => {
            _ = group.build.mods.insert(modification)
        }
        (_, Some(modification)) => node.needs_latest(&format!("{modification} fighters")),
        (None, None) if fighter_kind(&word, editions::LATEST).is_some() => {
            node.needs_latest(&format!("{word} fighters"))
        }
        _ => node.warning(format!("`{}` has no effect on this group", excerpt(&word))),
    }
}

fn gunboat_squadron(node: &Node, edition: &Edition) -> Squadron {
    let full = FighterKind::Gunboat.full_strength();
    let list = node.get("boats");
    let boats = list.items();
    let (is_list, number) = (list.value.is_array() || !list.is_given(), boats.len());
    if is_list && !(1..=full as usize).contains(&number) {
        list.error(format!(
            "expected from 1 to {full} boats, but found {number}"
        ));
    }
    let mut group = Squadron::new("", FighterKind::Gunboat, number as u32);
    for kind in boats.iter().map(|boat| boat.get("type")) {
        if let Some(kind) = boat_kind(&kind.text()) {
            group.build.boats.push(Boat { kind, spent: false });
        } else {
            let kinds: Vec<String> = BoatKind::VARIANTS.iter().map(BoatKind::to_string).collect();
            kind.expected(&format!("one of {}", kinds.join(", ")));
        }
    }
    let mods = &mut group.build.mods;
    for modification in node.get("mods").items() {
        mods.extend(modification.choice(&["ftl"]).map(|_| FighterMod::Ftl));
    }
    // The two kinds of protection play alike.
    let protection = node.get("protection").choice(&["heavy", "screened"]);
    mods.extend(protection.map(|_| FighterMod::Heavy));
    group.build.ecm = node.get("ecm").optional(0..=3).unwrap_or(0);
    let left = node.get("endurance").optional(0..=6);
    let endurance = edition.full_endurance(&group);
    group.endurance_used = left.map_or(0, |left| endurance.saturating_sub(left));
    group
}
