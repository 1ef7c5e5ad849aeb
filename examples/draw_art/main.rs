//! Draws the art that is built into the program: `cargo run --example draw_art`.

mod navies;
mod scenarios;
mod sheet;
mod sprites;
mod starfield;

use std::error::Error;
use std::fs::File;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for (name, draw) in [&sprites::ALL[..], &scenarios::ALL, &navies::ALL].concat() {
        let mut sheet = sheet::Sheet::new();
        draw(&mut sheet);
        save(
            &assets.join(format!("sprites/{name}.gif")),
            sheet.into_frame(),
        )?;
    }
    save(&assets.join("backgrounds/starfield.gif"), starfield::draw())
}

fn save(path: &Path, frame: gif::Frame<'_>) -> Result<(), Box<dyn Error>> {
    gif::Encoder::new(File::create(path)?, frame.width, frame.height, &[])?.write_frame(&frame)?;
    println!("wrote {}", path.display());
    Ok(())
}
