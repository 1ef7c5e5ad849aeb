use super::*;
use crate::formats::{Diagnostics, Reading, Source};
use crate::model::{Bounds, Course, MapFile, MapHeader, MapObject, Motion, Point, SpriteClass};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Lines 1 to 13, with `|` for each line end.
const HEAD: &str = "Picket|-|1|0|0|100|70|10|Heavy Cruiser|cruiser.gif|1.5|1|*|";
const HERON: &str = "Heron|Heavy Cruiser|15.7|37.3|12|1|5.5|-2|";

fn source(text: &str) -> Source {
    Source::new("map.ft", &text.replace('|', "\n"))
}

fn read_text(text: &str) -> Result<Reading<MapFile>, Diagnostics> {
    read(&source(text), Headings::Clock)
}

fn clean(text: &str) -> MapFile {
    let reading = read_text(text).unwrap();
    assert_eq!(reading.warnings, []);
    reading.value
}

/// The line and field of each problem.
fn faults(text: &str) -> Vec<(usize, String)> {
    let problems = read_text(text).unwrap_err().0.into_iter();
    problems
        .map(|p| (p.line.unwrap_or(0), p.field.unwrap_or_default()))
        .collect()
}

fn at(line: usize, field: &str) -> (usize, String) {
    (line, field.to_owned())
}

#[test]
fn every_value_lands_in_its_field() {
    let map = clean(&format!("{HEAD}{HERON}*"));
    assert_eq!(
        (map.header.title.as_str(), &map.header.background),
        ("Picket", &None)
    );
    assert_eq!(
        (map.header.bounds.max, map.header.scale),
        (Point::new(100.0, 70.0), 10.0)
    );
    assert_eq!(
        (map.header.classes[0].scale, map.header.classes[0].in_legend),
        (1.5, true)
    );
    let motion = Motion {
        position: Point::new(15.7, 37.3),
        heading: 0.0,
        facing: Course::new(1).unwrap(),
        velocity: 5.5,
    };
    assert_eq!(
        map.objects,
        [MapObject {
            name: "Heron".into(),
            class: 0,
            motion,
            turn: -2
        }]
    );
}

#[test]
fn untidy_files_read_like_the_clean_one() {
    let untidy = "|| Picket |-||1|0 0\t100 70|10,0||Heavy Cruiser|cruiser.gif|1,5 1||*||\
                  Heron||HEAVY\tcruiser|15.7, 37.3|0|1|5,5|\u{2212}2||*|||";
    assert_eq!(clean(untidy), clean(&format!("{HEAD}{HERON}*")));
}

#[test]
fn a_header_file_has_no_objects() {
    let prefixed = format!(
        "HEADER: {}",
        HEAD.trim_end_matches('|').replace('|', "|header: ")
    );
    assert_eq!(clean(&prefixed), clean(&format!("{HEAD}*")));
    assert!(recognises(&source(&prefixed)) && recognises(&source(HEAD)));
    assert!(!recognises(&source(
        "Ship Name: Heron|Mass: 20|Velocity: 4"
    )));
}

#[test]
fn an_empty_name_is_told_from_a_spare_line_by_what_follows() {
    let rest = "Heavy Cruiser|1|2|3|3|0|0|";
    let map = clean(&format!(
        "{HEAD}|{rest}||{rest}|Heavy Cruiser|{rest}101|{rest}*"
    ));
    let names: Vec<_> = map
        .objects
        .iter()
        .map(|object| object.name.as_str())
        .collect();
    assert_eq!(names, ["", "", "Heavy Cruiser", "101"]);
}

#[test]
fn vector_headings_are_degrees() {
    let text = format!("{HEAD}Heron|Heavy Cruiser|1|2|247.5|3|4|0|*");
    let map = read(&source(&text), Headings::Degrees).unwrap().value;
    assert_eq!(map.objects[0].motion.heading, 247.5);
    assert_eq!(faults(&text), [at(18, "heading")]);
}

#[test]
fn a_missing_last_star_and_text_after_it_are_warnings() {
    for text in [format!("{HEAD}{HERON}"), format!("{HEAD}{HERON}*|Regards")] {
        let reading = read_text(&text).unwrap();
        assert_eq!(
            (reading.value.objects.len(), reading.warnings.len()),
            (1, 1)
        );
    }
}

#[test]
fn all_problems_are_reported_in_one_go() {
    let short = "Tern|Heavy Cruiser|1|2|3|4|0|";
    let unknown = "Skua|Heavy Cruser|1|2|3|3|4|0|";
    let mistyped = "Gull|Heavy Cruiser|NaN|2|13|3|-1|left|";
    let expected = [
        at(14, ""),
        at(22, "class"),
        at(31, "x"),
        at(33, "heading"),
        at(35, "speed"),
        at(36, "change of heading"),
    ];
    assert_eq!(
        faults(&format!("{HEAD}{short}{unknown}{mistyped}{HERON}*")),
        expected
    );
}

#[test]
fn any_dropped_line_is_one_error_at_its_record() {
    let lines: Vec<&str> = HERON.split_inclusive('|').collect();
    for dropped in 0..lines.len() {
        let record = [&lines[..dropped], &lines[dropped + 1..]].concat().concat();
        let found = faults(&format!("{HEAD}{HERON}{record}{HERON}*"));
        assert_eq!((found.len(), found[0].0), (1, 22), "without line {dropped}");
    }
    assert_eq!(
        faults(&format!("{}{HERON}*", HEAD.replace("*|", ""))),
        [at(13, "")]
    );
}

#[test]
fn bounds_and_scale_must_make_a_picture() {
    let header = |numbers: &str| faults(&format!("Picket|-|1|{numbers}|*|*"));
    assert_eq!(header("0|70|0|0|10"), [at(6, "max x"), at(7, "max y")]);
    for scale in ["0", "-1", "inf", "0.001", "1000", "1e300"] {
        assert_eq!(
            header(&format!("0|0|100|70|{scale}")),
            [at(8, "scale")],
            "{scale}"
        );
    }
}

#[test]
fn the_limits_are_named() {
    let objects = format!("{HEAD}{}*", HERON.repeat(50_001));
    assert!(
        read_text(&objects)
            .unwrap_err()
            .to_string()
            .contains("limit of 50000 objects")
    );
    let classes: String = (0..2_001).map(|n| format!("C{n}|c.gif|1|0|")).collect();
    let error = read_text(&format!("T|-|1|0 0 9 9|1|{classes}*")).unwrap_err();
    assert!(error.to_string().contains("limit of 2000 classes"));
}

fn any_object(classes: usize) -> impl Strategy<Value = MapObject> {
    let name = "|[0-9]{1,3}|Class 0|[A-Zé][a-z'-]{0,6}( [A-ZЖ][a-z]{0,4})?";
    let numbers = (
        -9_999..9_999,
        -9_999..9_999,
        0..12,
        1..=12,
        0..400,
        -12..=12,
    );
    (name, 0..classes, numbers).prop_map(|(name, class, (x, y, heading, facing, speed, turn))| {
        let motion = Motion {
            position: Point::new(f64::from(x) / 100.0, f64::from(y) / 100.0),
            heading: f64::from(heading) * 30.0,
            facing: Course::NORTH.turned(facing),
            velocity: f64::from(speed) / 10.0,
        };
        MapObject {
            name,
            class,
            motion,
            turn,
        }
    })
}

prop_compose! {
    fn any_map()(
        title in "|[0-9]{4}|[A-Z][a-z]{0,8}",
        background in proptest::option::of("[a-z]{1,8}\\.gif"),
        (trails, left, scale) in (any::<bool>(), -500.0..0.0, 0.5..9.0),
        objects in proptest::collection::vec(any_object(3), 0..8),
    ) -> MapFile {
        let class = |index| SpriteClass {
            name: format!("Class {index}"),
            sprite: format!("my ship {index}.gif"),
            scale: scale / 3.0,
            in_legend: index == 1,
        };
        let bounds = Bounds { min: Point::new(left, -3.25), max: Point::new(40.0, 70.0) };
        let classes = (0..3).map(class).collect();
        MapFile { header: MapHeader { title, background, trails, bounds, scale, classes }, objects }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_the_same(map in any_map(), vector in any::<bool>()) {
        let headings = if vector { Headings::Degrees } else { Headings::Clock };
        let reading = read(&source(&write(&map, headings)), headings).unwrap();
        prop_assert_eq!(reading, Reading { value: map, warnings: vec![] });
    }

    #[test]
    fn any_text_gives_a_sound_map_or_an_error(
        kept in 0..=HEAD.len(),
        lines in proptest::collection::vec("|\\*|Heavy Cruiser|HEADER:|[0-9]|[-0-9e,.; ]{1,9}|\\PC{1,6}", 0..30),
    ) {
        match read_text(&format!("{}{}", &HEAD[..kept], lines.join("|"))) {
            Ok(Reading { value: map, .. }) => {
                prop_assert!(map.header.picture_size().is_ok());
                prop_assert!(map.objects.iter().all(|object| object.class < map.header.classes.len()));
            }
            Err(problems) => prop_assert!(problems.has_errors()),
        }
    }
}
