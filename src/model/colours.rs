//! The colours that a map's author asks for.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// What a colour file says. The renderer chooses whatever it leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colours {
    pub background: Option<Rgb>,
    /// Takes the place of white in sprites.
    pub foreground: Option<Rgb>,
    pub title: Option<Rgb>,
    pub axes: Option<Rgb>,
    pub grid: Option<Rgb>,
    pub axes_text: Option<Rgb>,
    pub label: Option<Rgb>,
    /// Lines from labels to their objects. Left out, they are not drawn.
    pub leader: Option<Rgb>,
    pub course: Option<Rgb>,
    /// A dot at the exact place of each object. Left out, it is not drawn.
    pub locus: Option<Rgb>,
    pub legend: Option<Rgb>,
    pub legend_text: Option<Rgb>,
}
