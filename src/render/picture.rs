//! A finished map, and its bytes as a PNG or a GIF.

use super::chart::Chart;
use super::indexed::ColourTable;
use super::layout::lay_out;
use super::paint::paint;
use super::{Error, Fault};
use crate::model::Rgb;
use image::RgbImage;
use png::{ColorType, Compression, DeflateCompression, Filter};

/// Mail servers and phones are happy with a picture up to this size.
pub const MAIL_BYTES: usize = 1_000_000;

const IN_MEMORY: &str = "a picture of any allowed size can be encoded in memory";

pub struct Picture {
    pub image: RgbImage,
    /// A line for each unit whose name is nowhere in the picture: its number or place, a tab, its name.
    pub key: Vec<String>,
    pub warnings: Vec<String>,
    /// The colours that were asked for by name.
    exact: Vec<Rgb>,
}

impl Picture {
    pub(super) fn of(chart: &Chart<'_>) -> Self {
        let scene = lay_out(chart);
        let mut exact = chart.palette.exact();
        for tint in chart.units.iter().filter_map(|unit| unit.icon.tint) {
            if !exact.contains(&tint) {
                exact.push(tint);
            }
        }
        Self {
            image: paint(&scene),
            key: scene.key,
            warnings: scene.warnings,
            exact,
        }
    }

    /// In full colour, unless a picture of ordinary size would then be too large to mail.
    pub fn png(&self) -> Vec<u8> {
        const ORDINARY: usize = 1600 * 1600;
        let full = self.encode_png(self.image.as_raw(), |encoder| {
            encoder.set_color(ColorType::Rgb);
            encoder.set_compression(Compression::Fast);
            encoder.set_filter(Filter::Up);
        });
        if full.len() < MAIL_BYTES || self.image.len() > 3 * ORDINARY {
            return full;
        }
        let table = self.colour_table();
        self.encode_png(&table.indices(&self.image), |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(table.palette());
            encoder.set_deflate_compression(DeflateCompression::Level(1));
            encoder.set_filter(Filter::NoFilter);
        })
    }

    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        let (width, height) = self.image.dimensions();
        let (Ok(short_width), Ok(short_height)) = (width.try_into(), height.try_into()) else {
            return Err(Fault::TooLongForGif(width, height).into());
        };
        let table = self.colour_table();
        let frame = gif::Frame::from_indexed_pixels(
            short_width,
            short_height,
            table.indices(&self.image),
            None,
        );
        let mut encoder =
            gif::Encoder::new(Vec::new(), short_width, short_height, &table.palette())
                .expect(IN_MEMORY);
        encoder.write_frame(&frame).expect(IN_MEMORY);
        Ok(encoder.into_inner().expect(IN_MEMORY))
    }

    /// 256 colours that suit this picture, and others like it.
    pub fn colour_table(&self) -> ColourTable {
        ColourTable::new(&self.image, &self.exact)
    }

    fn encode_png(
        &self,
        data: &[u8],
        set_up: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
    ) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.image.width(), self.image.height());
        set_up(&mut encoder);
        let mut writer = encoder.write_header().expect(IN_MEMORY);
        writer
            .write_image_data(data)
            .and_then(|()| writer.finish())
            .expect(IN_MEMORY);
        bytes
    }
}
