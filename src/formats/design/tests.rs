mod continuum;

use super::*;
use crate::formats::{factors, report};
use crate::model::{FighterKind, SystemIndex, SystemKind};
use crate::rulebook::editions::edition;

const PETREL: &str = r#"{
 "name": "Petrel", "class": "Escort Carrier", "mass": 60, "points": 200,
 "hull": {"points": 14, "rows": 4},
 "armour": [[3, 0]],
 "systems": [
  {"name": "drive", "thrust": 4}, {"name": "screen"},
  {"name": "hangar", "id": "h1"}, {"name": "hangar", "id": "h2"},
  {"name": "magazine", "capacity": 2, "modifier": "er", "id": "m"}
 ],
 "weapons": [{"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}],
 "ordnance": [{"name": "salvoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "m"}],
 "fighters": [{"type": "standard", "mods": ["longRange"], "hangar": "h2"}]
}"#;

fn reading(text: &str) -> Result<Reading<Vec<Record>>, Diagnostics> {
    crate::formats::fleet::read(
        &Source::new("fleet.json", text),
        &factors::usual_book(edition("fb")),
    )
}

#[test]
fn a_design_becomes_an_unplaced_record() {
    let Reading { value, warnings } = reading(PETREL).unwrap();
    assert_eq!((warnings, value[0].placed), (vec![], false));
    let ship = value[0].unit.ship().unwrap();
    assert_eq!(ship.hull.as_ref().unwrap().rows, [4, 4, 3, 3]);
    assert_eq!((ship.thrust(), ship.armour.left()), (Some(4), 3));
    assert_eq!((ship.screen_levels(), ship.points), (1, Some(200)));
    assert_eq!(ship.systems[5].name, "Class 2 Beam");
    assert_eq!(ship.systems[5].arcs.to_string(), "AP/FP/F");
    let magazine = Some(SystemIndex(4));
    assert_eq!(ship.systems[6].kind, SystemKind::SalvoLauncher { magazine });
    let group = value[0].squadrons[0].squadron().unwrap();
    assert_eq!(
        (group.kind, group.bay),
        (FighterKind::LongRange, Some(SystemIndex(3)))
    );
}

#[test]
fn a_file_is_a_ship_a_fleet_or_a_list_of_fleets() {
    let fleet = format!(r#"{{"name": "Red", "ships": [{PETREL}, {PETREL}]}}"#);
    let ships = |text: &str| reading(text).unwrap().value.len();
    assert_eq!(ships(&fleet), 2);
    assert_eq!(reading(&PETREL.replace(": 2,", ": 2.0,")), reading(PETREL));
    assert_eq!(ships(&format!("[{fleet}, {fleet}]")), 4);
    assert_eq!(ships(&PETREL.replace('"', "\u{201d}")), 1);
}

#[test]
fn later_systems_are_kept_with_a_warning_and_survive_a_report() {
    let later = r#"{"name": "plasmaCannon", "class": 2}, {"name": "bay"}"#;
    let Reading { value, warnings } =
        reading(&PETREL.replace(r#"{"name": "screen"}"#, later)).unwrap();
    assert_eq!(warnings.len(), 2);
    assert!(warnings[0].message.ends_with("no effect: Plasma Cannon-2"));
    assert!(
        warnings[1]
            .message
            .contains("`Bay Unit` is not a known system")
    );
    let tidy = report::write_record(&value[0], &factors::usual_book(edition("fb")));
    let read_back = report::read(
        &Source::new("tidy", &tidy),
        &factors::usual_book(edition("fb")),
    )
    .unwrap();
    assert_eq!(read_back.value[0].unit, value[0].unit);
}

#[test]
fn errors_name_their_line_and_path() {
    let text = PETREL
        .replace(r#""thrust": 4"#, r#""thrust": -4"#)
        .replace(r#""leftArc": "AP","#, "")
        .replace(r#""hangar": "h2""#, r#""hangar": "m""#);
    let Diagnostics(errors) = reading(&text).unwrap_err();
    let places = errors
        .iter()
        .map(|e| (e.line.unwrap(), e.field.as_deref().unwrap()));
    let expected = [
        (6, "systems[0].thrust"),
        (10, "weapons[0].leftArc"),
        (12, "fighters[0].hangar"),
    ];
    assert_eq!(places.collect::<Vec<_>>(), expected);
    let Diagnostics(errors) = reading(&PETREL.replace("[[3, 0]]", "[[3 0]]")).unwrap_err();
    assert_eq!(errors[0].line, Some(4));
}

#[test]
fn a_comment_on_top_is_named_as_the_fault() {
    let source = Source::new("fleet.json", &format!("// mine\n{PETREL}"));
    let book = factors::usual_book(edition("fb"));
    let problems = crate::formats::fleet::read(&source, &book).unwrap_err();
    assert_eq!(problems.0[0].line, Some(1));
    assert!(problems.0[0].message.contains("not valid JSON"));
}
