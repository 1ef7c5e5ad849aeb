//! What only the later editions' designs have.

use super::*;
use crate::model::{Body, Point, Status};

/// A ship of mass 100 with some more fields.
fn design(fields: &str) -> String {
    format!(r#"{{"name": "Tern", "mass": 100, "hull": {{"points": 20}}, {fields}}}"#)
}

fn under(rules: &str, text: &str) -> Result<Reading<Vec<Record>>, Diagnostics> {
    crate::formats::fleet::read(
        &Source::new("fleet.json", text),
        &factors::usual_book(edition(rules)),
    )
}

/// Imports a design without a warning, and checks that its report has these lines and reads back.
fn assert_imports(text: &str, lines: &[&str]) {
    let book = factors::usual_book(edition("continuum"));
    let Reading { value, warnings } = under("continuum", text).unwrap();
    assert_eq!(warnings, []);
    let tidy = report::write_record(&value[0], &book);
    let written: Vec<String> = tidy
        .lines()
        .map(crate::model::words::single_spaced)
        .collect();
    for line in lines {
        assert!(written.iter().any(|it| it == line), "{line}\n{tidy}");
    }
    let back = report::read(&Source::new("tidy", &tidy), &book).unwrap();
    let bodies = |record: &Record| -> Vec<Body> {
        let mut units: Vec<_> = record.squadrons.iter().collect();
        units.sort_by_key(|unit| &unit.name);
        units
            .into_iter()
            .chain([&record.unit])
            .map(|unit| unit.body.clone())
            .collect()
    };
    assert_eq!(
        (bodies(&back.value[0]), back.warnings),
        (bodies(&value[0]), vec![])
    );
}

#[test]
fn the_fields_of_the_ship_and_its_hull_are_read() {
    let text = r#"{"mass": 100, "civilian": true, "flawed": true, "orientation": "beta", "cpv": 140,
        "hull": {"points": 20, "rows": 6, "stealth": 2, "streamlining": "partial"},
        "armour": [[3, 0], [1, 2]], "extras": {}}"#;
    let lines = [
        "Status: merchant",
        "CPV: 140",
        "Orientation: beta",
        "Damage Points: [20] 20: 4/4/3/3/3/3",
        "Armour: [1] 1 + [2] 2 regenerating | [3] 3",
        "Stealth Hull-2: OK",
        "Partial Streamlining: OK",
        "Design Flaw: OK",
    ];
    assert_imports(text, &lines);
}

#[test]
fn the_fields_of_a_system_choose_its_entry_and_its_stock() {
    let cases = [
        (r#""ftl", "transferMass": 20"#, "FTL Drive: 20 towed"),
        (r#""mineLayer""#, "Minelayer: 2 mines"),
        (r#""screen", "level": 2"#, "Level 2 Screen: OK"),
        (
            r#""screen", "level": 2, "advanced": true"#,
            "Advanced Screen: level 2",
        ),
        (
            r#""screen", "level": 1, "area": true, "advanced": true"#,
            "Advanced Area Screen: OK",
        ),
        (
            r#""bay", "type": "troop", "capacity": 10"#,
            "Troop Bay: 4 mass",
        ),
        (
            r#""bay", "type": "boat", "capacity": 5"#,
            "Boat Bay: 8 mass",
        ),
        (
            r#""bay", "type": "passenger", "capacity": 10, "ratio": 0.5"#,
            "Passenger Bay: 5 mass",
        ),
        (
            r#""magazine", "modifier": "twostage", "capacity": 3"#,
            "Two-Stage Magazine: 3 salvos",
        ),
        (
            r#""boardingTorpedoMagazine", "capacity": 4"#,
            "Boarding Torpedo Magazine: 4 torpedoes",
        ),
        (r#""decoy", "type": "cruiser""#, "Cruiser Decoy: OK"),
        (r#""mkp", "arc": "AS""#, "MKP: (AS)"),
        (
            r#""kgun", "class": 1, "leftArc": "F", "numArcs": 1"#,
            "K-Gun-1: (all)",
        ),
        (
            r#""needle", "class": 3, "leftArc": "F", "numArcs": 1"#,
            "Needle Beam-3: (F)",
        ),
        (
            r#""graser", "class": 2, "heavy": true"#,
            "Heavy Graser-2: OK",
        ),
        (r#""spinalBeam", "range": "long""#, "Long Spinal Beam: OK"),
        (r#""spinalPlasma""#, "Short Spinal Plasma: OK"),
        (r#""pulser", "range": "long""#, "Pulser: set to long"),
        (r#""pulser", "range": "undefined""#, "Pulser: OK"),
        (r#""missile", "leftArc": "F""#, "Heavy Missile: (F/FS/AS)"),
    ];
    for (fields, line) in cases {
        assert_imports(
            &design(&format!(r#""systems": [{{"name": {fields}}}]"#)),
            &[line],
        );
    }
}

#[test]
fn a_turret_houses_the_guns_that_it_names() {
    let text = design(
        r#""systems": [{"name": "turret", "leftArc": "FP", "numArcs": 3, "facingArc": "FS", "weapons": ["b"]}],
        "weapons": [{"name": "gatling", "id": "a"}, {"name": "gatling", "id": "b"}]"#,
    );
    let lines = [
        "Turret: (FP/F/FS) facing FS",
        "Gatling Battery #1: OK",
        "Gatling Battery #2: in Turret",
    ];
    assert_imports(&text, &lines);
}

#[test]
fn squadrons_keep_their_numbers_skills_and_boats() {
    let text = design(
        r#""systems": [{"name": "hangar", "id": "1"}, {"name": "hangar", "id": "2"}, {"name": "gunboatRack", "id": "r"}],
        "fighters": [{"type": "attack", "mods": ["heavy", "longRange"], "skill": "ace", "number": 4, "hangar": "1"},
                     {"type": "lightInterceptor", "hangar": "2"}],
        "gunboatSquadrons": [
            {"rack": "r", "protection": "screened", "ecm": 2, "endurance": 5, "boats": [{"type": "kGun"}, {"type": "ads"}]},
            {"mods": ["ftl"], "boats": [{"type": "pointDefense"}]}]"#,
    );
    let lines = [
        "Fighter Squadron A: 4 heavy long-range ace attack fighters, aboard",
        "Fighter Squadron B: 8 light-interceptor fighters, aboard",
        "Gunboat Squadron C: 2 heavy gunboats: k-gun, ads, ECM 2, aboard, endurance 5/6",
        "Gunboat Squadron D: 1 ftl gunboat: point-defense, aboard, no bay",
    ];
    assert_imports(&text, &lines);
}

#[test]
fn equal_warnings_are_given_once_with_a_count() {
    let text = design(
        r#""systems": [{"name": "hangar"}, {"name": "hangar"}],
        "fighters": [{"type": "standard"}, {"type": "standard", "number": 0}]"#,
    );
    let Reading { value, warnings } = under("fb", &text).unwrap();
    let [warning] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert!(warning.message.contains("names no hangar") && warning.message.contains("(2 times"));
    let statuses: Vec<Status> = value[0].squadrons.iter().map(|unit| unit.status).collect();
    assert_eq!(statuses, [Status::Aboard, Status::Destroyed]);
}

#[test]
fn one_warning_names_all_that_needs_the_latest_edition() {
    let text = design(
        r#""flawed": true, "systems": [{"name": "screen", "advanced": true}, {"name": "hangar", "id": "h"}],
        "weapons": [{"name": "needle", "class": 2}, {"name": "needle", "class": 2}, {"name": "needle", "class": 1},
                    {"name": "kgun", "class": 3}, {"name": "pulser", "range": "short"}],
        "fighters": [{"type": "graser", "skill": "ace", "hangar": "h"}],
        "gunboatSquadrons": [{"boats": [{"type": "beam"}]}]"#,
    );
    let warnings = under("fb", &text).unwrap().warnings;
    let [warning] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    let named = ": Advanced Screen, Design Flaw, Needle Beam-2 (2), ace fighters, graser fighters, gunboats";
    assert!(warning.message.ends_with(named), "{warning}");
    assert!(
        warning
            .hint
            .as_ref()
            .unwrap()
            .contains("`--rules continuum`")
    );
    assert_eq!(under("ft2", &text).unwrap().warnings.len(), 1);
}

#[test]
fn a_field_of_the_wrong_type_names_its_path() {
    let cases = [
        (r#""civilian": "yes""#, "civilian"),
        (r#""orientation": 2"#, "orientation"),
        (r#""class": ["Scout"]"#, "class"),
        (r#""armour": ["thick"]"#, "armour[0]"),
        (r#""systems": ["ftl"]"#, "systems[0]"),
        (
            r#""systems": [{"name": "ftl", "advanced": 1}]"#,
            "systems[0].advanced",
        ),
        (
            r#""systems": [{"name": "bay", "type": "cargo", "capacity": "big"}]"#,
            "systems[0].capacity",
        ),
        (
            r#""systems": [{"name": "turret", "weapons": [["x"]]}]"#,
            "systems[0].weapons[0]",
        ),
        (
            r#""weapons": [{"name": "graser", "class": [2]}]"#,
            "weapons[0].class",
        ),
        (
            r#""fighters": [{"type": "attack", "number": 7}]"#,
            "fighters[0].number",
        ),
        (
            r#""gunboatSquadrons": [{"boats": [{"type": 3}]}]"#,
            "gunboatSquadrons[0].boats[0].type",
        ),
    ];
    for (fields, path) in cases {
        let Diagnostics(problems) = under("continuum", &design(fields)).unwrap_err();
        let errors = problems.iter().filter(|problem| problem.is_error());
        assert_eq!(
            errors
                .map(|it| it.field.as_deref().unwrap())
                .collect::<Vec<_>>(),
            [path]
        );
    }
}

#[test]
fn a_saved_game_gives_its_ships_and_their_places() {
    let text = format!(
        r#"{{"commands": [{{"name": "placeShip", "owner": "Gold", "object": {},
            "position": {{"x": 4.5, "y": 30}}, "facing": 9, "speed": 7}}, {{"name": "moveShip"}}]}}"#,
        design(r#""points": 150"#)
    );
    let Reading { value, warnings } = under("continuum", &text).unwrap();
    let (unit, motion) = (&value[0].unit, value[0].unit.motion);
    assert_eq!(
        (unit.name.as_str(), unit.side.as_ref().unwrap().name()),
        ("Tern", "gold")
    );
    assert_eq!(
        (
            value[0].placed,
            motion.position,
            motion.heading,
            motion.velocity
        ),
        (true, Point::new(4.5, 30.0), 270.0, 7.0)
    );
    assert!(warnings[0].message.contains("not the 1 other command"));
}

/// Each weapon's figures are ftLibShip's: the arcs that a file asks for, those that it has, and its points.
#[test]
fn a_weapon_has_the_arcs_and_the_price_that_the_builder_gives_it() {
    type Cases = &'static [(u32, Option<(usize, u64)>)];
    #[rustfmt::skip]
    let weapons: &[(&str, Cases)] = &[
        (r#""beam", "class": 1"#, &[(1, Some((6, 3)))]),
        (r#""beam", "class": 2"#, &[(1, Some((2, 3))), (2, Some((2, 3))), (4, Some((3, 6))), (5, Some((3, 6))), (6, Some((6, 9)))]),
        (r#""beam", "class": 3"#, &[(1, Some((1, 12))), (5, Some((5, 24)))]),
        (r#""emp", "class": 2"#, &[(1, Some((3, 6))), (5, Some((3, 6)))]),
        (r#""transporter", "class": 2"#, &[(2, Some((3, 6))), (4, Some((3, 6)))]),
        (r#""gravitic", "class": 2"#, &[(4, Some((3, 6))), (6, Some((6, 9)))]),
        (r#""plasmaCannon", "class": 1"#, &[(1, Some((3, 3))), (5, Some((3, 3))), (6, Some((6, 6)))]),
        (r#""phaser", "class": 2"#, &[(4, Some((3, 14))), (6, Some((6, 20)))]),
        (r#""graser", "class": 1"#, &[(2, Some((3, 3))), (4, Some((6, 6)))]),
        (r#""graser", "class": 2, "highIntensity": true"#, &[(5, Some((3, 16)))]),
        (r#""graser", "class": 1, "heavy": true"#, &[(1, Some((1, 6))), (2, Some((3, 9))), (4, Some((6, 12)))]),
        (r#""graser", "class": 4, "heavy": true"#, &[(1, Some((1, 72)))]),
        (r#""needle", "class": 1"#, &[(1, Some((2, 6))), (3, Some((3, 9))), (4, None)]),
        (r#""pbl", "class": 2"#, &[(3, Some((3, 30))), (4, None)]),
        (r#""kgun", "class": 1, "modifier": "long""#, &[(1, Some((6, 16)))]),
        (r#""kgun", "class": 2"#, &[(2, Some((2, 16))), (3, None)]),
        (r#""kgun", "class": 4, "modifier": "short""#, &[(1, Some((1, 16))), (2, None), (6, None)]),
        (r#""gatling""#, &[(2, Some((2, 10))), (5, Some((3, 12)))]),
        (r#""particle""#, &[(1, Some((1, 8))), (4, Some((3, 12)))]),
        (r#""meson""#, &[(2, Some((1, 8))), (5, Some((3, 12)))]),
        (r#""fusion""#, &[(3, Some((3, 15))), (4, None)]),
        (r#""torpedoPulse", "modifier": "short""#, &[(3, Some((3, 9))), (4, None)]),
        (r#""pulser""#, &[(2, Some((3, 15))), (4, Some((6, 20)))]),
        (r#""ads""#, &[(1, Some((3, 6))), (4, Some((6, 9)))]),
        (r#""submunition""#, &[(3, Some((3, 3))), (6, None)]),
        (r#""mkp""#, &[(1, Some((1, 4))), (6, None)]),
        (r#""boardingTorpedoLauncher""#, &[(1, Some((3, 6))), (6, None)]),
        (r#""amt""#, &[(1, Some((3, 10))), (6, None)]),
        (r#""missile""#, &[(2, Some((3, 6))), (6, None)]),
        (r#""salvo""#, &[(1, Some((3, 12))), (4, None)]),
        (r#""rocketPod""#, &[(6, Some((3, 3)))]),
        (r#""salvoLauncher""#, &[(1, Some((3, 9))), (6, Some((3, 9)))]),
    ];
    let book = factors::usual_book(edition("continuum"));
    let built = |weapons: &str| {
        let stores = r#""systems": [{"name": "magazine"}, {"name": "boardingTorpedoMagazine"}]"#;
        let text = design(&format!(r#"{stores}, "weapons": [{weapons}]"#));
        let record = under("continuum", &text).unwrap().value.remove(0);
        let ship = record.unit.ship().unwrap();
        let appraisal = crate::rules::design::appraise(ship, &[], &book).unwrap();
        let arcs = ship
            .systems
            .last()
            .unwrap()
            .arcs
            .list(crate::model::ArcSet::Six)
            .len();
        appraisal
            .faults
            .is_empty()
            .then_some((arcs, appraisal.points))
    };
    let (_, bare) = built("").unwrap();
    for (weapon, cases) in weapons {
        for &(asked, expected) in *cases {
            let found = built(&format!(
                r#"{{"name": {weapon}, "leftArc": "AP", "numArcs": {asked}}}"#
            ));
            assert_eq!(
                found.map(|(arcs, points)| (arcs, points - bare)),
                expected,
                "{weapon}, {asked}"
            );
        }
    }
}

#[test]
fn what_the_builder_leaves_in_a_file_is_read_as_the_builder_reads_it() {
    let fields = r#""armour": [4, 2],
        "systems": [{"name": "turret", "leftArc": "FP", "numArcs": 3, "weapons": ["gone", "s"]}],
        "weapons": [{"name": "graser", "class": 4, "heavy": true, "leftArc": "F", "numArcs": 1}],
        "ordnance": [{"name": "salvo", "id": "s"}]"#;
    let lines = [
        "Salvo Rack: in Turret",
        "Heavy Graser-3: (F)",
        "Armour: [2] 2 | [4] 4",
    ];
    assert_imports(&design(fields), &lines);
}
