//! System lines.

use super::*;
use crate::model::{Condition, Sensors, SystemKind, Warhead};
use crate::rulebook::editions::edition;

fn fitted(line: &str) -> System {
    system(line, &book(edition("ft2"))).unwrap()
}

#[test]
fn both_styles_of_line_give_the_same_system() {
    let expected = fitted("B-Battery (P/F/S) - fired at Heron; 2 pts");
    assert_eq!(expected.name, "B-Battery");
    assert_eq!(expected.arcs.to_string(), "P/F/S");
    assert_eq!(expected.note, "fired at Heron; 2 pts");
    for start in [
        "b-battery, (PFS) -",
        "B Battery #2: (3-arc)",
        "* B-BATTERY (f, p, s):",
    ] {
        assert_eq!(fitted(&format!("{start} fired at Heron; 2 pts")), expected);
    }
}

#[test]
fn fs_is_two_arcs_under_ft2_and_one_under_fb() {
    let arcs = |rules| system("B2 (FS)", &book(rules)).unwrap().arcs.to_string();
    assert_eq!([arcs(edition("ft2")), arcs(edition("fb"))], ["F/S", "FS"]);
    assert!(error("B-Battery (F/Q)").message.contains("expected arcs"));
}

#[test]
fn only_the_systems_own_loss_destroys_it() {
    for lost in [
        "PDAF DESTROYED",
        "PDAF - 1 kill; destroyed on turn 2",
        "PDAF: destoryed",
        "PDAF - DESTROYED yesterday",
    ] {
        assert_eq!(fitted(lost).condition, Condition::Destroyed, "{lost}");
    }
    assert!(fitted("PDAF - destroyed 2 fighters").works());
    assert!(warnings("PDAF - missile DESTROYED").contains("part of the note"));
}

#[test]
fn stock_and_variety_are_read() {
    let magazine = |salvos, extended| SystemKind::Magazine { salvos, extended };
    let cases = [
        ("Screen (level 2)", SystemKind::Screen { level: 2 }),
        ("Screen 3", SystemKind::Screen { level: 3 }),
        ("Screen Generator 2", SystemKind::Screen { level: 1 }),
        ("Missile (EMP)", SystemKind::Missile(Warhead::Emp)),
        ("Sensors: superior", SystemKind::Sensors(Sensors::Superior)),
        ("Magazine (4 salvos)", magazine(4, false)),
        ("ER Magazine - empty", magazine(0, true)),
        (
            "Mine Layer: 1 mine left",
            SystemKind::MineLayer { mines: 1 },
        ),
    ];
    for (line, kind) in cases {
        assert_eq!(fitted(line).kind, kind, "{line}");
    }
    assert!(fitted("Submunition Pack (F) - fired at Heron").spent);
    assert_eq!(
        ship("2 x PDAF|Fire Control x2|3 C-Batteries").systems.len(),
        7
    );
}

#[test]
fn a_capacitor_feeds_what_it_names_else_the_system_above() {
    let lines = "FTL: Yes|Systems:|  HWB-1 (F)|  HBW-2 (A)|    Capacitor (4): 3|  PDAF\
                 |  HBW-1 Capacitor: 2/5 points|  Jump Engine Capacitor: 1|  Capacitor: 0";
    let stores = ship(lines)
        .systems
        .into_iter()
        .filter_map(|s| match s.kind {
            SystemKind::Capacitor {
                charge,
                capacity,
                feeds,
            } => Some((charge, capacity, feeds.map(|it| it.0))),
            _ => None,
        });
    let expected = [
        (3, 4, Some(1)),
        (2, 5, Some(0)),
        (1, 6, Some(7)),
        (0, 6, None),
    ];
    assert_eq!(stores.collect::<Vec<_>>(), expected);
    assert!(warnings(lines).contains("HBW-1"));
    assert!(error("Capacitor (6): 7").message.contains("cannot hold 7"));
    assert!(error("Capacitor: -1").message.contains("whole numbers"));
}

#[test]
fn an_unknown_system_is_kept_with_a_warning() {
    let lines = "Systems:|  Pulse Torpedoe (F) - DESTROYED";
    let system = &ship(lines).systems[0];
    assert_eq!(
        (system.name.as_str(), system.works()),
        ("Pulse Torpedoe", false)
    );
    assert!(warnings(lines).contains("no effect") && warnings(lines).contains("`Pulse Torpedo`"));
}
