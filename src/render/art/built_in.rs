//! The art inside the program, which `examples/draw_art` draws.

use super::Sprite;
use super::decode::decode;
use super::files::file_name;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{LazyLock, OnceLock};

static SPRITES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sprites");
static BACKGROUNDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/backgrounds");

/// The sprites are this many times map size, which gives them soft edges and detail in close-ups.
pub const DENSITY: f64 = 3.0;

pub fn sprite_file(name: &str) -> Option<&'static [u8]> {
    find(&SPRITES, name)
}

pub fn background_file(name: &str) -> Option<&'static [u8]> {
    find(&BACKGROUNDS, name)
}

fn find(folder: &Dir<'static>, name: &str) -> Option<&'static [u8]> {
    Some(folder.get_file(file_name(name).to_lowercase())?.contents())
}

/// The file names of the sprites.
pub fn sprite_names() -> impl Iterator<Item = &'static str> {
    SPRITES.files().filter_map(|file| file.path().to_str())
}

/// A sprite by its file name, decoded when first wanted.
pub fn sprite(name: &str) -> Option<&'static Sprite> {
    static DECODED: LazyLock<BTreeMap<&str, OnceLock<Option<Sprite>>>> =
        LazyLock::new(|| sprite_names().map(|name| (name, OnceLock::new())).collect());
    let decoded = DECODED
        .get(file_name(name).to_lowercase().as_str())?
        .get_or_init(|| {
            let image = decode(name, Cursor::new(sprite_file(name)?)).ok()?;
            Some(Sprite::new(image.into_rgba8(), DENSITY, 0.0))
        });
    decoded.as_ref()
}
