//! A finished map, and its bytes as a PNG or a GIF.

use super::chart::Chart;
use super::layout::lay_out;
use super::paint::{paint, paint_strips};
use super::scene::{Scene, Shapes};
use super::space::Rect;
use super::style::{PAPER, Palette};
use super::{ArtError, Error};
use crate::model::Rgb;
use image::RgbImage;
use pixels::{ColourTable, MOST_COLOURS};
use png::{ColorType, Compression, DeflateCompression, Filter};
use std::io::{self, Write};

/// Mail servers and phones are happy with a picture up to this size.
pub const MAIL_BYTES: usize = 1_000_000;

/// Levels of compression.
const QUICK: u8 = 1;
const THOROUGH: u8 = 4;
const IN_MEMORY: &str = "a picture of any allowed size can be encoded in memory";

/// A map that is laid out, and is painted when it is asked for in some form.
pub struct Picture<'a> {
    scene: Scene<'a>,
    /// The colours that were asked for by name.
    exact: Vec<Rgb>,
}

impl<'a> Picture<'a> {
    pub(super) fn of(chart: &Chart<'a>) -> Self {
        let mut exact = chart.palette.exact();
        for tint in chart.units.iter().filter_map(|unit| unit.icon.tint) {
            if !exact.contains(&tint) {
                exact.push(tint);
            }
        }
        Self {
            scene: lay_out(chart),
            exact,
        }
    }

    /// For a picture that is no map, and so has no chart.
    pub(super) fn sheet(width: i32, height: i32, shapes: Shapes<'a>) -> Self {
        let scene = Scene {
            area: Rect::new(0, 0, width, height),
            palette: Palette::on(PAPER),
            shapes,
            ..Scene::default()
        };
        Self {
            scene,
            exact: Vec::new(),
        }
    }

    /// A small file, in which each pixel is the nearest of `colours`.
    pub(super) fn png_in(&self, colours: Vec<Rgb>) -> Vec<u8> {
        self.indexed_png(THOROUGH, |_| ColourTable::of(colours))
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.scene.warnings.push(warning);
    }

    pub fn warnings(&self) -> &[String] {
        &self.scene.warnings
    }

    /// A line for each name that is nowhere in the picture: its number or place, a tab, the name.
    pub fn key(&self) -> &[String] {
        &self.scene.key
    }

    pub fn size(&self) -> (u32, u32) {
        let area = self.scene.area;
        (area.width() as u32, area.height() as u32)
    }

    pub fn image(&self) -> RgbImage {
        paint(&self.scene)
    }

    /// In full colour, unless a picture of ordinary size would then be too large to mail.
    pub fn png(&self) -> Vec<u8> {
        const ORDINARY: u32 = 1600 * 1600;
        let (width, height) = self.size();
        if width * height > ORDINARY {
            return self.encode_png(None, |out| out.write_all(&self.image()));
        }
        let full = self.encode_png(None, |out| {
            paint_strips(&self.scene, |strip| out.write_all(strip))
        });
        if full.len() < MAIL_BYTES {
            return full;
        }
        self.indexed_png(QUICK, |image| self.table(image, MOST_COLOURS))
    }

    /// A small file in so many colours, for a picture that is mailed or kept every turn.
    pub fn small_png(&self, colours: usize) -> Vec<u8> {
        self.indexed_png(THOROUGH, |image| self.table(image, colours))
    }

    /// So many colours that suit `image`.
    fn table(&self, image: &RgbImage, colours: usize) -> ColourTable {
        ColourTable::new(image, &self.exact, colours)
    }

    fn indexed_png(&self, level: u8, choose: impl FnOnce(&RgbImage) -> ColourTable) -> Vec<u8> {
        let image = self.image();
        let table = choose(&image);
        self.encode_png(Some((table.palette(), level)), |out| {
            out.write_all(&table.indices(&image))
        })
    }

    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        let (width, height) = self.size();
        let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
            return Err(ArtError::TooLongForGif(width, height).into());
        };
        let image = self.image();
        let table = self.table(&image, MOST_COLOURS);
        let frame = gif::Frame::from_indexed_pixels(width, height, table.indices(&image), None);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &table.palette()).expect(IN_MEMORY);
        encoder.write_frame(&frame).expect(IN_MEMORY);
        Ok(encoder.into_inner().expect(IN_MEMORY))
    }

    fn encode_png(
        &self,
        palette: Option<(Vec<u8>, u8)>,
        rows: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Vec<u8> {
        const CHUNK: usize = 1 << 15;
        let (mut bytes, (width, height)) = (Vec::new(), self.size());
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        if let Some((palette, level)) = palette {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette);
            encoder.set_deflate_compression(DeflateCompression::Level(level));
            encoder.set_filter(Filter::NoFilter);
        } else {
            encoder.set_color(ColorType::Rgb);
            encoder.set_compression(Compression::Fast);
            encoder.set_filter(Filter::Up);
        }
        let mut writer = encoder.write_header().expect(IN_MEMORY);
        let mut stream = writer.stream_writer_with_size(CHUNK).expect(IN_MEMORY);
        rows(&mut stream).expect(IN_MEMORY);
        stream
            .finish()
            .and_then(|()| writer.finish())
            .expect(IN_MEMORY);
        bytes
    }
}
