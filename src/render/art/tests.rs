use super::*;
use crate::render::fixtures::{art, header};
use image::RgbaImage;

/// A header whose only class uses `sprite`.
fn using(sprite: &str) -> MapHeader {
    let mut header = header(10.0, 10.0);
    header.classes.truncate(1);
    header.classes[0].sprite = sprite.into();
    header
}

fn square(side: u32, path: &Path) {
    RgbaImage::from_pixel(side, side, [255; 4].into())
        .save(path)
        .unwrap();
}

fn load(header: &MapHeader, folders: &[&Path]) -> Result<Art, Error> {
    let folders: Vec<PathBuf> = folders.iter().map(PathBuf::from).collect();
    Art::load(header, &folders, Course::NORTH)
}

fn refusal(header: &MapHeader, folder: &Path) -> String {
    load(header, &[folder]).err().unwrap().to_string()
}

#[test]
fn every_built_in_sprite_decodes_and_has_an_outline_of_its_own() {
    let outline = |name| {
        built_in::sprite(name)
            .unwrap()
            .image
            .pixels()
            .map(|pixel| pixel[3])
            .collect()
    };
    let outlines: std::collections::BTreeSet<Vec<u8>> =
        built_in::sprite_names().map(outline).collect();
    assert_eq!(outlines.len(), built_in::sprite_names().count());
    assert!(outlines.len() >= 12);
}

#[test]
fn folders_are_searched_in_order_and_in_any_case_before_the_built_in_art() {
    let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    square(4, &first.path().join("FRIGATE.GIF"));
    square(6, &second.path().join("frigate.gif"));
    let art = load(&using("ships\\Frigate.gif"), &[first.path(), second.path()]).unwrap();
    assert_eq!(art.class_icon(0).sprite.image.width(), 4);
    assert_eq!(
        art.files().collect::<Vec<_>>(),
        [("Frigate.gif", &*first.path().join("FRIGATE.GIF"))]
    );
}

#[test]
fn a_copy_of_a_built_in_sprite_is_drawn_at_the_same_size() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("mine.gif"),
        built_in::sprite_file("mine.gif").unwrap(),
    )
    .unwrap();
    assert!(
        load(&using("mine.gif"), &[folder.path()])
            .unwrap()
            .class_icon(0)
            .sprite
            .is_built_in()
    );
}

#[test]
fn a_missing_sprite_is_an_error_and_a_missing_background_a_warning() {
    let message = refusal(&using("skiff.gif"), Path::new("pictures"));
    assert!(
        message.contains("`skiff.gif`")
            && message.ends_with("pictures (no such folder), the built-in art")
    );
    let art = art(&MapHeader {
        background: Some("nebula.gif".into()),
        ..using("mine.gif")
    });
    assert!(art.backdrop().is_none() && art.warnings()[0].contains("`nebula.gif`"));
}

#[test]
fn a_bad_image_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let whole = built_in::sprite_file("carrier.gif").unwrap();
    // The screen size, at bytes 6 to 9, says 65535 by 65535.
    let huge = [&whole[..6], &[0xff; 4], &whole[10..]].concat();
    let cases = [
        (&whole[..whole.len() - 300], "cut short"),
        (b"Dear GM,".as_slice(), "not a GIF or PNG"),
        (b"", "not a GIF or PNG"),
        (&huge, "limit of 64 megapixels"),
    ];
    for (bytes, fault) in cases {
        std::fs::write(folder.path().join("skiff.gif"), bytes).unwrap();
        let message = refusal(&using("skiff.gif"), folder.path());
        assert!(
            message.contains("skiff.gif") && message.contains(fault),
            "{message}"
        );
    }
}

#[test]
fn a_sprite_scaled_past_the_limit_is_refused() {
    let mut header = using("mine.gif");
    header.classes[0].scale = 1e4;
    assert!(refusal(&header, Path::new(".")).contains("limit of 64 megapixels"));
}

#[test]
fn a_class_is_found_by_name_or_by_the_longest_whole_words() {
    let mut header = header(10.0, 10.0);
    for (class, name) in header
        .classes
        .iter_mut()
        .zip(["Kite", "Cruiser", "Heavy Cruiser", "kite"])
    {
        class.name = name.into();
    }
    let art = art(&header);
    let classes = [
        "kite",
        "KITE-class 'Sloop'",
        "Kite-class heavy cruiser",
        "Battlecruiser",
        "",
    ];
    assert_eq!(
        classes.map(|class| art.class_for(class)),
        [Some(3), Some(0), Some(2), None, None]
    );
}
