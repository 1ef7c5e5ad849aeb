//! A starfield that tiles without a seam. Its sky is one flat colour, which keeps maps small.

const SIDE: usize = 512;
const SKY: [u8; 3] = [9, 13, 26];
/// Blue, white and amber stars.
const HUES: [[u8; 3]; 3] = [[165, 190, 255], [225, 230, 245], [255, 215, 170]];
const LEVELS: u8 = 16;
const STARS: usize = 420;

pub fn draw() -> gif::Frame<'static> {
    let mut pixels = vec![0; SIDE * SIDE];
    let mut state = 1997_u64;
    let mut random = |below: usize| {
        // Knuth's linear congruential generator: the same sky every time.
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    };
    for _ in 0..STARS {
        let (x, y) = (1 + random(SIDE - 2), 1 + random(SIDE - 2));
        let hue = random(HUES.len()) as u8 * LEVELS;
        // Few stars are bright, and none so bright as to pass for a unit.
        let level = if random(14) == 0 {
            7 + random(4)
        } else {
            2 + random(4)
        } as u8;
        let at = y * SIDE + x;
        pixels[at] = hue + level;
        if level >= 7 {
            for beside in [at - 1, at + 1, at - SIDE, at + SIDE] {
                pixels[beside] = hue + level / 3;
            }
        }
    }
    let shades = HUES
        .iter()
        .flat_map(|&hue| (0..LEVELS).flat_map(move |level| shade(hue, level)));
    gif::Frame::from_palette_pixels(
        SIDE as u16,
        SIDE as u16,
        pixels,
        shades.collect::<Vec<_>>(),
        None,
    )
}

fn shade(hue: [u8; 3], level: u8) -> [u8; 3] {
    std::array::from_fn(|channel| SKY[channel] + (hue[channel] - SKY[channel]) / LEVELS * level)
}
