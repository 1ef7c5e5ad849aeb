//! A finished map, and its bytes as a PNG or a GIF.

use super::chart::Chart;
use super::layout::lay_out;
use super::paint::{paint, paint_strips};
use super::scene::Scene;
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
    pub(super) fn of_scene(scene: Scene<'a>) -> Self {
        Self {
            scene,
            exact: Vec::new(),
        }
    }

    /// A small file, in which each pixel is the nearest of `colours`.
    pub(super) fn png_in(&self, colours: Vec<Rgb>) -> Vec<u8> {
        self.indexed_png(&ColourTable::of(colours), &self.image(), THOROUGH)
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
        (
            self.scene.area.width() as u32,
            self.scene.area.height() as u32,
        )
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
        let image = self.image();
        self.indexed_png(
            &ColourTable::new(&image, &self.exact, MOST_COLOURS),
            &image,
            QUICK,
        )
    }

    /// A small file in so many colours, for a picture that is mailed or kept every turn.
    pub fn small_png(&self, colours: usize) -> Vec<u8> {
        let image = self.image();
        self.indexed_png(
            &ColourTable::new(&image, &self.exact, colours),
            &image,
            THOROUGH,
        )
    }

    fn indexed_png(&self, table: &ColourTable, image: &RgbImage, level: u8) -> Vec<u8> {
        self.encode_png(Some((table.palette(), level)), |out| {
            out.write_all(&table.indices(image))
        })
    }

    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        let (width, height) = self.size();
        let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
            return Err(ArtError::TooLongForGif(width, height).into());
        };
        let (table, indices) = self.indexed();
        let frame = gif::Frame::from_indexed_pixels(width, height, indices, None);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &table.palette()).expect(IN_MEMORY);
        encoder.write_frame(&frame).expect(IN_MEMORY);
        Ok(encoder.into_inner().expect(IN_MEMORY))
    }

    /// 256 colours that suit this picture and others like it, and each pixel's place among them.
    pub fn indexed(&self) -> (ColourTable, Vec<u8>) {
        let image = self.image();
        let table = ColourTable::new(&image, &self.exact, MOST_COLOURS);
        let indices = table.indices(&image);
        (table, indices)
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
