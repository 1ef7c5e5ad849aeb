//! Why a map cannot be drawn.

use crate::model::{BadSize, limits};
use std::fmt;

/// Everything that stands in the way, one fault a line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Error(pub Vec<ArtError>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ArtError {
    #[error("the sprite `{file}` of the class `{class}` was not found; looked in {places}")]
    MissingSprite {
        class: String,
        file: String,
        places: String,
    },
    #[error("{file} cannot be used: {cause}")]
    BadImage { file: String, cause: String },
    #[error(
        "the sprite of the class `{class}` cannot be drawn: at scale {scale:?} {}",
        ArtError::past_limit()
    )]
    HugeSprite { class: String, scale: f64 },
    #[error(transparent)]
    Size(#[from] BadSize),
    #[error("a GIF is at most 65535 pixels a side, and this map is {0} by {1}; write a PNG")]
    TooLongForGif(u32, u32),
}

impl ArtError {
    pub(super) fn bad_image(file: &str, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_owned(), cause.to_string());
        Self::BadImage { file, cause }
    }

    pub(super) fn past_limit() -> String {
        format!(
            "it is past the limit of {} megapixels",
            limits::PIXELS / 1_000_000
        )
    }
}

impl<F: Into<ArtError>> From<F> for Error {
    fn from(fault: F) -> Self {
        Self(vec![fault.into()])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(ArtError::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
