//! The systems, squadrons and states of Project Continuum.

use super::*;
use crate::model::{
    BoatKind, Condition, FighterKind, FighterMod, FiringArc, Squadron, Status, SystemIndex,
    SystemKind,
};
use crate::rulebook::Role;
use strum::VariantArray;

fn under(rules: &str, lines: &str) -> Result<Reading<Vec<Record>>, Diagnostics> {
    let text = format!("Ship Name: Kestrel|Hull: 12|{lines}").replace('|', "\n");
    read(&Source::new("test", &text), &book(edition(rules)))
}

/// Reads a report without a warning, and checks that its tidy form reads back the same.
fn whole(lines: &str) -> Record {
    let book = book(edition("continuum"));
    let Reading {
        mut value,
        warnings,
    } = under("continuum", lines).unwrap();
    assert_eq!(warnings, []);
    let tidy = write_record(&value[0], &book);
    let back = read(&Source::new("tidy", &tidy), &book).unwrap();
    assert_eq!((&back.value, back.warnings), (&value, vec![]), "{tidy}");
    value.remove(0)
}

fn whole_ship(lines: &str) -> Ship {
    whole(lines).unit.ship().unwrap().clone()
}

fn group(line: &str) -> Squadron {
    whole(line).squadrons[0].squadron().unwrap().clone()
}

#[test]
fn every_system_of_the_catalogue_reads_back_as_its_own_entry() {
    let book = book(edition("continuum"));
    let systems = book
        .catalogue
        .entries()
        .iter()
        .filter(|entry| !matches!(entry.role, Role::Attack(_)));
    // `Missile` is the marker here, so the flying one goes by an alias.
    for entry in systems {
        let name = if entry.is("missile-rack", 1) {
            "MT Missile"
        } else {
            &entry.name
        };
        let has_stock = entry.holds.is_some()
            || matches!(
                entry.kind(),
                SystemKind::Magazine { .. } | SystemKind::Capacitor { .. }
            );
        let stock = if has_stock { "2" } else { "OK" };
        let ship = whole_ship(&format!("Thrust: 2|Systems:|  {name} (FP/F) - {stock}"));
        assert_eq!(book.catalogue.entry(&ship.systems[0]), Some(entry));
        assert_eq!(ship.systems[0].note, "", "{name}");
    }
}

#[test]
fn stock_settings_and_turrets_are_read() {
    let ship = whole_ship(
        "Cargo Bay - 12 mass|Boarding Torpedo Magazine - 1 torpedo|Wave Gun - 4 charge|FTL Drive - 20 towed\
         |Pulser (all) - set to long|Turret (F)|Turret (FP/F/FS) - facing FS|Class 2 Beam - in Turret #2\
         |Spinal Beam - ready on turn 4|Cloaking Field - damaged|Marines x3",
    );
    let details: Vec<_> = ship.systems.iter().map(|system| &system.details).collect();
    assert_eq!(
        details[..4].iter().map(|it| it.stock).collect::<Vec<_>>(),
        [12, 1, 4, 20]
    );
    assert_eq!((details[4].mode.as_str(), details[8].ready_on), ("long", 4));
    assert_eq!(
        (details[6].facing, details[7].turret),
        (Some(FiringArc::ForeStarboard), Some(SystemIndex(6)))
    );
    assert_eq!(
        (ship.systems[9].condition, ship.systems.len()),
        (Condition::Halved, 13)
    );
}

#[test]
fn a_missile_is_a_marker_here_and_flies_under_fb() {
    for line in ["Missile", "Heavy Missile", "2 x Missiles", "Missile 2"] {
        assert_eq!(
            whole_ship(line).systems[0].kind,
            SystemKind::Other,
            "{line}"
        );
        let old = under("fb", line).unwrap().value.remove(0);
        assert!(matches!(
            old.unit.ship().unwrap().systems[0].kind,
            SystemKind::Missile(_)
        ));
    }
}

#[test]
fn modifications_stand_beside_the_kind_only_where_the_rules_have_them() {
    let found = group("Hangar Bay - 5 heavy fast ace attack fighters");
    assert_eq!((found.fighters, found.kind), (5, FighterKind::Attack));
    assert_eq!(
        found.build.mods,
        [FighterMod::Heavy, FighterMod::Fast, FighterMod::Ace].into()
    );
    assert_eq!(group("Bay - 6 heavy fighters").kind, FighterKind::Standard);
    assert_eq!(
        group("Bay|Squadron A: 6 long-range fighters, endurance 2").endurance_used,
        7
    );
    assert_eq!(group("Bay - 6 assault shuttles, 4 marines").marines, 4);
    assert_eq!(
        group("Bay - 6 multi-role fighters, armed as interceptor").fights_as(),
        FighterKind::Interceptor
    );
    for &kind in &FighterKind::VARIANTS[6..16] {
        let found = group(&format!(
            "Bay|Squadron A: 3 robot {} fighters, payload gone",
            kind.word()
        ));
        assert_eq!((found.kind, found.torpedoes_gone), (kind, true));
    }
    let old = under("fb", "Bay - 8 light fighters").unwrap();
    assert!(
        old.value[0].squadrons.is_empty() && old.warnings[0].message.contains("kept as a note")
    );
}

#[test]
fn gunboats_are_listed_by_type() {
    let boats = |line| {
        group(line)
            .build
            .boats
            .iter()
            .map(|boat| (boat.kind, boat.spent))
            .collect::<Vec<_>>()
    };
    let (beam, mkp) = ((BoatKind::Beam, false), (BoatKind::Mkp, true));
    assert_eq!(
        boats("Gunboat Rack - 3 heavy gunboats: beam, beam, spent MKP"),
        [beam, beam, mkp]
    );
    assert_eq!(
        boats("Gunboat Rack - 3 gunboats: 2 beams, spent mkp"),
        [beam, beam, mkp]
    );
    assert_eq!(boats("Gunboat Rack - 2 beam gunboats"), [beam, beam]);
    for &kind in BoatKind::VARIANTS {
        assert_eq!(
            group(&format!("Gunboat Rack - 2 gunboats: {kind}, {kind}"))
                .build
                .boats[1]
                .kind,
            kind
        );
    }
}

#[test]
fn the_state_of_cloaks_fields_and_boarders_is_read() {
    let record = whole(
        "Orientation: Beta|CPV: 88|Boarders: 2 red|Boarders: 1 gold fleet, landed on turn 3\
         |Status: cloaked until turn 5, shrouded, ECM off, 2 emergency burns, 1 party away, spinal mount fired on turn 2\
         |Cloaking Field",
    );
    let ship = record.unit.ship().unwrap();
    let special = ship.state.special;
    assert_eq!(
        (record.unit.status, special.cloak_until, special.cloaked),
        (Status::Cloaked, Some(5), false)
    );
    assert_eq!(
        (
            special.emergencies,
            special.parties_away,
            special.spinal_fired_on
        ),
        (2, 1, Some(2))
    );
    assert!(ship.state.this_turn.shrouded && special.ecm_off && ship.beta && ship.cpv == Some(88));
    let boarders: Vec<_> = ship
        .boarders
        .iter()
        .map(|it| (it.side.name(), it.landed))
        .collect();
    assert_eq!(boarders, [("red", 0), ("red", 0), ("gold fleet", 3)]);

    let device = whole("Status: cloaked until turn 2|Cloaking Device").unit;
    assert!(device.is_active() && device.ship().unwrap().state.special.cloaked);
    assert_eq!(
        whole("Status: captured on turn 4").unit.status,
        Status::Captured
    );
}

#[test]
fn a_slip_is_named() {
    let cases = [
        ("Pulser - set to far", "one of medium, short, long"),
        ("Turret (F/FS) - facing A", "cannot face A"),
        ("Class 2 Beam - in Turret #2|Turret", "has no turret 2"),
        ("Class 2 Beam - in Turret|Turret|Turret", "several turrets"),
        ("Fire Control - in Turret|Turret", "only a weapon"),
        ("Cargo Bay - 1.5 mass", "whole numbers"),
        ("Boarding Torpedo Magazine", "starts empty"),
        ("Fire Control (advanced)", "write `Advanced Fire Control`"),
        ("Gunboat Rack - 3 gunboats: beam, needle", "2 known types"),
        ("Gunboat Rack - 3 gunboats", "they carry beams"),
        ("Orientation: gamma", "`alpha` or `beta`"),
        ("Boarders: red", "a number and a side"),
        ("Status: cloaked", "no working cloak"),
        ("Status: cloaked|Cloaking Field", "stays up for good"),
        ("FTL Drive - 20 tons", "like `4 towed`"),
        ("System: PDS", "Ground Zero Format"),
    ];
    for (lines, expected) in cases {
        let told = under("continuum", lines)
            .map_or_else(|problems| problems, |read| Diagnostics(read.warnings));
        assert!(told.to_string().contains(expected), "{lines}: {told}");
    }
}

#[test]
fn another_edition_names_the_systems_that_it_lacks_in_one_warning() {
    let warnings = under("fb", "Systems:|  2 x Graser-1|  Holofield|  Graser-1")
        .unwrap()
        .warnings;
    let [warning] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert!(
        warning.message.ends_with(": Graser-1 (3), Holofield"),
        "{warning}"
    );
    assert!(
        warning
            .hint
            .as_ref()
            .unwrap()
            .contains("`--rules continuum`")
    );
}

#[test]
fn the_second_editions_own_spellings_are_known() {
    assert_eq!(
        warnings("Systems:|  Class 'A' Battery (F)|  PDAF System"),
        ""
    );
}
