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

/// The colours of sides. The first seven are Okabe and Ito's, which stay apart under colour
/// blindness, lightened for a dark sky. A side without a colour of its own takes one of those.
pub const SIDE_COLOURS: [(&[&str], Rgb); 9] = [
    (&["blue", "cyan"], [96, 190, 245]),
    (&["orange", "amber"], [250, 165, 40]),
    (&["green", "teal"], [20, 200, 150]),
    (&["pink", "magenta"], [228, 138, 188]),
    (&["yellow", "gold"], [244, 234, 90]),
    (&["red", "crimson", "scarlet"], [240, 105, 50]),
    (&["violet", "purple", "indigo"], [120, 135, 255]),
    (&["white", "silver"], [240, 240, 245]),
    (&["grey", "gray", "black"], [140, 146, 158]),
];

/// The colour that a word such as `red` or `reds` names.
pub fn side_colour(word: &str) -> Option<Rgb> {
    let word = word.strip_suffix('s').unwrap_or(word);
    let found = SIDE_COLOURS.iter().find(|(names, _)| names.contains(&word));
    found.map(|&(_, colour)| colour)
}
