//! The ships of the three navies. The Grove's are leaves, the Herd's have horns, and the Band's
//! are ranks of pipes. Each size is half a length and half a width.

use crate::scenarios::oval;
use crate::sheet::{DARK, DIM, LIGHT, MID, Sheet, WHITE};
use crate::sprites::Draw;
use std::f32::consts::PI;

pub const ALL: [(&str, Draw); 24] = [
    ("acorn", |it| leaf(it, (8.5, 4.4), 1, 0)),
    ("fern", |it| leaf(it, (11.0, 5.4), 5, 0)),
    ("birch", |it| leaf(it, (12.5, 6.6), 2, 0)),
    ("maple", |it| leaf(it, (13.5, 10.0), 3, 0)),
    ("willow", |it| leaf(it, (17.0, 5.6), 1, 0)),
    ("cedar", |it| leaf(it, (18.0, 9.6), 4, 0)),
    ("orchard", |it| leaf(it, (18.0, 11.0), 1, 3)),
    ("redwood", |it| leaf(it, (22.5, 12.6), 6, 0)),
    ("pony", |it| beast(it, (8.0, 3.2), &[(1.1, 0.6)])),
    ("llama", |it| beast(it, (10.0, 3.6), &[(1.1, 1.0)])),
    ("zebra", |it| beast(it, (11.5, 4.2), &[(1.6, 0.8)])),
    ("camel", |it| beast(it, (13.5, 5.0), &[(1.2, 1.0)])),
    ("moose", |it| {
        beast(it, (15.0, 5.0), &[(1.3, 1.0), (2.3, 0.8)])
    }),
    ("bison", |it| beast(it, (16.5, 7.0), &[(1.6, 0.75)])),
    ("rhino", |it| {
        beast(it, (19.5, 7.6), &[(0.0, 1.1), (1.2, 0.55)])
    }),
    ("mammoth", |it| {
        beast(it, (21.5, 8.8), &[(0.9, 1.05), (1.6, 0.8)])
    }),
    ("flute", |it| pipes(it, (8.5, 3.2), 1)),
    ("bugle", |it| pipes(it, (10.0, 4.8), 1)),
    ("banjo", |it| pipes(it, (13.0, 5.8), 1)),
    ("violin", |it| pipes(it, (13.0, 6.2), 2)),
    ("guitar", |it| pipes(it, (15.5, 7.6), 2)),
    ("trumpet", |it| pipes(it, (17.0, 8.6), 3)),
    ("piano", |it| pipes(it, (18.5, 10.6), 4)),
    ("organ", |it| pipes(it, (22.0, 11.6), 5)),
];

/// A leaf with a vein to each lobe, and `pods` pairs of fighter pods.
fn leaf(sheet: &mut Sheet, (length, width): (f32, f32), lobes: u8, pods: u8) {
    // `along` runs from 0 at the tip to 1 at the stalk, and `out` from the rib to the edge.
    let place = |along: f32, out: f32| {
        let spread = libm::sinf(PI * libm::powf(along, 1.4)).max(0.0);
        (width * spread * out, length * (1.0 - 1.75 * along))
    };
    let notches: Vec<f32> = (1..lobes)
        .map(|lobe| 0.12 + 0.7 * f32::from(lobe) / f32::from(lobes))
        .collect();
    let edge = (0..=60_u8).map(|step| {
        let along = f32::from(step) / 60.0;
        let next = notches.iter().find(|&&notch| notch > along);
        let cut = next.map_or(0.0, |notch| (0.45 - 4.5 * (notch - along)).max(0.0));
        place(along, 1.0 - cut)
    });
    sheet.drives((0.0, 3.4 - length), 1.0 + length / 16.0);
    sheet.boxes(LIGHT, (0.0, 0.6 + length / 16.0), (0.0, 3.2 - length));
    sheet.hull(WHITE, &edge.collect::<Vec<_>>());
    let veins = if lobes == 1 {
        &[0.4, 0.6][..]
    } else {
        &notches
    };
    for &along in veins {
        let (x, y) = place(along + 0.03, 0.75);
        let root = place(along + 0.2, 0.0);
        sheet.line(DIM, &[(-x, y), root, (x, y)], 0.8);
    }
    sheet.hull(DARK, &[place(0.15, 0.0), (length / 18.0, -0.72 * length)]);
    for pod in 0..pods {
        let (x, y) = place(0.8 - 0.2 * f32::from(pod), 0.8);
        for x in [-x, x] {
            sheet.disc(MID, (x, y), 3.0);
            sheet.disc(DARK, (x, y), 1.8);
        }
    }
}

/// A plated body. Each pair of horns has a spread in widths and a reach in lengths.
fn beast(sheet: &mut Sheet, (length, width): (f32, f32), horns: &[(f32, f32)]) {
    let scaled = |outline: &[(f32, f32)]| -> Vec<(f32, f32)> {
        let points = outline.iter();
        points.map(|(x, y)| (x * width, y * length)).collect()
    };
    sheet.drives((0.45 * width, 3.4 - length), 0.36 * width);
    for &(spread, reach) in horns {
        let horn = [
            (0.0, 0.0),
            (0.85 * spread, 0.08),
            (0.1 + spread, 0.55 * reach),
            (0.75 * spread, reach),
            (spread - 0.3, 0.55 * reach),
            (0.5 * spread, 0.3),
            (0.0, 0.3),
        ];
        sheet.pair(WHITE, &scaled(&horn));
    }
    let stern = 3.2 / length - 1.0;
    let body = [(0.6, 0.1), (1.0, -0.15), (0.8, stern)];
    sheet.hull(LIGHT, &scaled(&body));
    for plate in 0..(length / 5.5) as u8 {
        let y = -0.2 - 3.2 * f32::from(plate) / length;
        let seam = [(-0.8, y), (0.0, y - 0.14), (0.8, y)];
        sheet.line(DARK, &scaled(&seam), 0.9);
    }
    let head = [(0.25, 0.58), (0.65, 0.15), (0.5, -0.08), (0.0, -0.18)];
    sheet.hull(WHITE, &scaled(&head));
    sheet.pair(DARK, &scaled(&[(0.1, 0.3), (0.45, 0.14), (0.15, 0.1)]));
}

/// A finned drum with `count` loaded torpedo tubes, of which the middle ones are the longest.
fn pipes(sheet: &mut Sheet, (length, width): (f32, f32), count: u8) {
    let depth = width.min(0.42 * length);
    let middle = 2.8 + depth - length;
    let pitch = (2.0 * width / f32::from(count)).min(7.0);
    sheet.drives((0.0, 3.4 - length), 1.0 + width / 6.0);
    let fin = [
        (0.7 * width, middle + 0.7 * depth),
        (1.3 * width, -length),
        (0.0, middle),
    ];
    sheet.pair(MID, &fin);
    for pipe in count / 2..count {
        let x = pitch * (f32::from(pipe) - f32::from(count - 1) / 2.0);
        let tip = length - 1.1 * (x - pitch / 2.0).max(0.0);
        let (bore, head) = (0.22 * pitch, 0.36 * pitch);
        let side = [
            (bore, middle),
            (bore, tip - 5.5),
            (head, tip - 5.0),
            (0.0, tip),
        ];
        let there = side.iter().map(|(out, y)| (x + out, *y));
        let back = side.iter().rev().map(|(out, y)| (x - out, *y));
        sheet.pair(LIGHT, &there.chain(back).collect::<Vec<_>>());
    }
    for (grey, size) in [(WHITE, 1.0), (DARK, 0.62), (MID, 0.4)] {
        sheet.hull(grey, &oval(middle, width * size, depth * size));
    }
}
