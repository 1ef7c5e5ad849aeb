use super::*;
use crate::model::{Colours, MapObject};
use crate::render::fixtures::{art, crowd, header, object};
use crate::render::plain::object_chart;
use crate::render::scene::Shape;
use crate::render::space::Spot;
use crate::render::{Art, MapOptions};

fn scene<'a>(art: &'a Art, objects: &[MapObject], look: MapOptions) -> Scene<'a> {
    lay_out(
        &object_chart(
            art,
            objects,
            &MapOptions {
                legend: true,
                ..look
            },
        )
        .unwrap(),
    )
}

fn overlap(a: Rect, b: Rect) -> bool {
    !a.within(b).is_empty()
}

/// Tested pixel by pixel, so as not to rely on the index that layout uses.
fn covers(area: Rect, footprint: &Footprint) -> bool {
    let near = area.within(Rect::around(footprint.centre, footprint.extent()));
    (near.top..near.bottom)
        .any(|y| (near.left..near.right).any(|x| footprint.distance(Spot::new(x, y)) == 0.0))
}

fn assert_nothing_is_covered(scene: &Scene<'_>) {
    let labels = scene.labels.iter().map(|label| label.area);
    let boxes: Vec<Rect> = labels.chain(scene.panels.iter().copied()).collect();
    for (index, &area) in boxes.iter().enumerate() {
        assert!(scene.area.holds(area), "{area:?} is over the edge");
        assert!(
            !boxes[..index].iter().any(|&other| overlap(area, other)),
            "{area:?} covers writing"
        );
        assert!(
            !scene
                .footprints
                .iter()
                .flatten()
                .any(|footprint| covers(area, footprint)),
            "{area:?} covers a ship"
        );
    }
}

fn texts<'s>(scene: &'s Scene<'_>) -> Vec<&'s str> {
    let text = |shape: &'s Shape<'_>| match shape {
        Shape::Text { text, .. } => Some(text.as_str()),
        _ => None,
    };
    scene.shapes.iter().filter_map(text).collect()
}

#[test]
fn with_room_every_ship_has_its_name_and_nothing_is_covered() {
    let art = art(&header(100.0, 70.0));
    for (count, seed) in [(22, 1), (22, 2), (60, 3), (60, 4), (120, 5)] {
        let scene = scene(&art, &crowd(count, seed), MapOptions::default());
        assert_eq!(
            scene
                .labels
                .iter()
                .filter(|label| label.number.is_none())
                .count(),
            count
        );
        assert_eq!(scene.panels.len(), 2);
        assert_nothing_is_covered(&scene);
    }
}

#[test]
fn each_label_is_nearest_its_own_ship_or_has_a_leader_to_it() {
    let art = art(&header(100.0, 70.0));
    let scene = scene(&art, &crowd(150, 3), MapOptions::default());
    let footprints: Vec<Footprint> = scene.footprints.iter().flatten().copied().collect();
    for label in &scene.labels {
        let gap = |footprint: &Footprint| footprint.distance(label.area.nearest(footprint.centre));
        let own = &footprints[label.unit];
        match label.leader {
            Some((from, to)) => assert_eq!((from, to), (own.centre, label.area.nearest(to))),
            None => {
                assert!(gap(own) < 13.0 && footprints.iter().all(|other| gap(other) >= gap(own)))
            }
        }
    }
    let led = scene
        .labels
        .iter()
        .filter(|label| label.leader.is_some())
        .count();
    assert!((1..75).contains(&led), "{led} leaders");
}

#[test]
fn a_colour_file_decides_whether_there_are_leaders() {
    let art = art(&header(100.0, 70.0));
    let leaders = |leader| {
        let look = MapOptions {
            colours: Some(Colours {
                leader,
                ..Colours::default()
            }),
            ..MapOptions::default()
        };
        let scene = scene(&art, &crowd(22, 1), look);
        scene
            .labels
            .iter()
            .filter(|label| label.leader.is_some())
            .count()
    };
    assert_eq!((leaders(None), leaders(Some([9, 9, 9]))), (0, 22));
}

#[test]
fn the_title_and_legend_leave_their_corners_to_ships() {
    let art = art(&header(100.0, 70.0));
    let scene = scene(
        &art,
        &[object("Heron", 8.0, 68.0), object("Tern", 94.0, 66.0)],
        MapOptions::default(),
    );
    assert_eq!((scene.panels.len(), scene.labels.len()), (2, 2));
    assert_nothing_is_covered(&scene);
}

#[test]
fn without_room_names_become_numbers_with_a_key() {
    let art = art(&header(100.0, 70.0));
    let name = |number| format!("Her Majesty's Cutter {number}");
    let heap: Vec<_> = (0..60)
        .map(|n| object(&name(n), 30.0 + f64::from(n % 8), 30.0 + f64::from(n / 8)))
        .collect();
    let scene = scene(&art, &heap, MapOptions::default());
    assert_nothing_is_covered(&scene);
    assert!(scene.labels.iter().any(|label| label.number.is_some()));
    let texts = texts(&scene);
    for Label { unit, number, .. } in &scene.labels {
        let key_line = number.map(|number| [number.to_string(), heap[*unit].name.clone()]);
        assert!(key_line.is_none_or(|line| texts.windows(2).any(|pair| pair == line)));
    }
    assert_eq!((scene.labels.len(), scene.key.len()), (60, 0));
}

#[test]
fn no_name_is_lost_even_when_the_key_is_full() {
    let art = art(&header(100.0, 70.0));
    let ships = crowd(900, 6);
    let scene = scene(&art, &ships, MapOptions::default());
    let listed = scene.key.iter().filter_map(|line| line.split('\t').nth(1));
    let mut names: Vec<&str> = texts(&scene)
        .into_iter()
        .chain(listed)
        .filter(|text| text.starts_with("Hull"))
        .collect();
    names.sort_unstable();
    assert!(!scene.key.is_empty());
    assert_eq!(
        names,
        ships
            .iter()
            .map(|ship| ship.name.as_str())
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_far_ship_becomes_an_arrow_at_the_edge() {
    let art = art(&header(100.0, 70.0));
    let scene = scene(&art, &[object("Skua", 1e6, 35.0)], MapOptions::default());
    let arrow = scene.footprints[0].unwrap();
    assert_eq!((arrow.centre.y, arrow.up), (350.0, Spot::new(1, 0)));
    assert!(arrow.centre.x > 985.0 && arrow.centre.x + arrow.half.y < 1000.0);
    assert_eq!(scene.labels.len(), 1);
    assert_nothing_is_covered(&scene);
}

#[test]
fn a_picture_too_small_for_its_panels_says_so() {
    let art = art(&header(3.0, 2.0));
    let warnings = scene(&art, &[], MapOptions::default()).warnings;
    assert!(
        warnings[0].contains("title") && warnings[1].contains("0 of the legend's 4"),
        "{warnings:?}"
    );
}

#[test]
fn a_picture_that_travels_alone_has_no_number_that_its_key_lacks() {
    let art = art(&header(100.0, 70.0));
    let mut chart = object_chart(&art, &crowd(900, 6), &MapOptions::default()).unwrap();
    chart.key_continues = false;
    let scene = lay_out(&chart);
    let unlabelled = 900 - scene.labels.len();
    assert!(scene.key.iter().all(|line| line.starts_with("at ")));
    assert!(texts(&scene).contains(&format!("and {unlabelled} more").as_str()));
}
