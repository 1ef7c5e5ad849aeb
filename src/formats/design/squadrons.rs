//! A design's fighter groups and gunboat squadrons.

use super::links::Ids;
use super::node::{Findings, Node};
use crate::formats::excerpt;
use crate::formats::report::{boat_kind, fighter_class, fighter_kind, letter};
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
    findings: &mut Findings,
) -> Vec<Unit> {
    let edition = book.edition();
    let mut groups: Vec<(&Node, Squadron)> = fighters
        .iter()
        .map(|node| (node, fighter_group(node, edition, findings)))
        .collect();
    for node in gunboats {
        let squadron = gunboat_squadron(node, edition, findings);
        match edition.fighters.has_mods {
            true => groups.push((node, squadron)),
            false => findings.needs_latest("gunboats"),
        }
    }
    house(&mut groups, ship, ids, book, findings);
    let unit = |(index, (_, group)): (usize, (_, Squadron))| Unit {
        status: if group.fighters == 0 {
            Status::Destroyed
        } else {
            Status::Aboard
        },
        ..Unit::new(
            letter(index),
            fighter_class(group.kind),
            Body::Squadron(Squadron {
                letter: letter(index),
                ..group
            }),
        )
    };
    groups.into_iter().enumerate().map(unit).collect()
}

/// Puts each group in the bay that it names, or else in a free one.
fn house(
    groups: &mut [(&Node, Squadron)],
    ship: &Ship,
    ids: &Ids,
    book: &Rulebook,
    findings: &mut Findings,
) {
    let holds = |bay: SystemIndex, group: &Squadron| {
        let system = &ship.systems[bay];
        system.kind == SystemKind::Bay
            && book.catalogue.is_able(system, Ability::GunboatRack) == group.is_gunboats()
    };
    let sort = |group: &Squadron| {
        if group.is_gunboats() {
            "rack"
        } else {
            "hangar"
        }
    };
    let mut free: Vec<SystemIndex> = ship.indexes().collect();
    for (node, group) in groups.iter_mut() {
        let reference = node.get(sort(group));
        group.bay = ids.referred(&reference, |bay| holds(bay, group), sort(group), findings);
        if group.bay.is_some_and(|bay| !free.contains(&bay)) {
            findings.warning(
                &reference,
                format!("another group is in this {} too", sort(group)),
            );
        }
        free.retain(|&bay| Some(bay) != group.bay);
    }
    for (node, group) in groups {
        let sort = sort(group);
        if !node.get(sort).text().is_empty() || (group.is_gunboats() && group.has(FighterMod::Ftl))
        {
            continue;
        }
        group.bay = free
            .iter()
            .position(|&bay| holds(bay, group))
            .map(|place| free.remove(place));
        findings.warning(
            node,
            match group.bay {
                Some(_) => format!("this group names no {sort}, so it starts aboard in a free one"),
                None => format!("this group names no {sort}, and none is free"),
            },
        );
    }
}

fn fighter_group(node: &Node, edition: &Edition, findings: &mut Findings) -> Squadron {
    let mut group = Squadron::new("", FighterKind::Standard, 0);
    if !node.value.is_object() {
        findings.expected(node, "a fighter group with a `type`");
    }
    let mods = node.get("mods").items(findings);
    let traits = [node.get("type")]
        .into_iter()
        .chain(mods)
        .chain([node.get("skill")]);
    for word in traits.filter(Node::is_given) {
        add_trait(&mut group, &word, edition, findings);
    }
    let (number, full) = (node.get("number"), group.kind.full_strength());
    group.fighters = if number.is_given() {
        number.within(0..=full, findings)
    } else {
        full
    };
    group
}

/// Takes a type, a modification or a skill. Without modifications, a group is of the first kind named.
fn add_trait(group: &mut Squadron, node: &Node, edition: &Edition, findings: &mut Findings) {
    if !node.value.is_string() {
        return findings.expected(node, "a word");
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
        (_, Some(modification)) => findings.needs_latest(&format!("{modification} fighters")),
        (None, None) if fighter_kind(&word, editions::LATEST).is_some() => {
            findings.needs_latest(&format!("{word} fighters"))
        }
        _ => findings.warning(
            node,
            format!("`{}` has no effect on this group", excerpt(&word)),
        ),
    }
}

fn gunboat_squadron(node: &Node, edition: &Edition, findings: &mut Findings) -> Squadron {
    let full = FighterKind::Gunboat.full_strength();
    let boats = node.get("boats").items(findings);
    let is_list = node.get("boats").value.is_array() || !node.get("boats").is_given();
    if is_list && !(1..=full as usize).contains(&boats.len()) {
        findings.error(
            &node.get("boats"),
            format!("expected from 1 to {full} boats, but found {}", boats.len()),
        );
    }
    let mut group = Squadron::new("", FighterKind::Gunboat, boats.len() as u32);
    for kind in boats.iter().map(|boat| boat.get("type")) {
        let found = boat_kind(&kind.text());
        if found.is_none() {
            let kinds: Vec<String> = BoatKind::VARIANTS.iter().map(BoatKind::to_string).collect();
            findings.expected(&kind, &format!("one of {}", kinds.join(", ")));
        }
        group
            .build
            .boats
            .extend(found.map(|kind| Boat { kind, spent: false }));
    }
    for modification in node.get("mods").items(findings) {
        group.build.mods.extend(
            modification
                .choice(&["ftl"], findings)
                .map(|_| FighterMod::Ftl),
        );
    }
    // The two kinds of protection play alike.
    let protection = node
        .get("protection")
        .choice(&["heavy", "screened"], findings);
    group
        .build
        .mods
        .extend(protection.map(|_| FighterMod::Heavy));
    let mut up_to = |field, most| {
        Some(node.get(field))
            .filter(Node::is_given)
            .map(|it| it.within(0..=most, findings))
    };
    group.build.ecm = up_to("ecm", 3).unwrap_or(0);
    let endurance = edition.full_endurance(&group);
    group.endurance_used = up_to("endurance", 6).map_or(0, |left| endurance.saturating_sub(left));
    group
}
