//! The ships of the Continuum scenarios. The Forge builds in slabs, and the Reef grows its ships.

use crate::sheet::{DARK, DIM, LIGHT, MID, Sheet, WHITE};
use crate::sprites::{Draw, polar};

pub const ALL: [(&str, Draw); 10] = [
    ("maul", maul),
    ("adze", adze),
    ("awl", awl),
    ("nautilus", nautilus),
    ("ray", ray),
    ("urchin", urchin),
    ("wraith", wraith),
    ("grapple", grapple),
    ("galleon", galleon),
    ("warden", warden),
];

/// The starboard edge of an oval about the point `middle` of the keel.
pub fn oval(middle: f32, half_width: f32, half_length: f32) -> Vec<(f32, f32)> {
    let corner = |step: u8| polar(f32::from(step) * 15.0, 1.0);
    (0..=12)
        .map(corner)
        .map(|(x, y)| (x * half_width, middle + y * half_length))
        .collect()
}

fn maul(sheet: &mut Sheet) {
    sheet.boxes(MID, (4.5, 6.7), (20.0, 6.0));
    sheet.boxes(DIM, (0.0, 9.0), (-13.0, -16.0));
    sheet.boxes(LIGHT, (7.0, 10.0), (-10.0, -19.0));
    sheet.hull(LIGHT, &[(3.8, 4.0), (3.8, -18.0)]);
    sheet.hull(WHITE, &[(9.5, 12.0), (12.5, 9.0), (12.5, 2.0), (4.0, -1.5)]);
    sheet.boxes(DARK, (5.1, 6.1), (11.0, 3.0));
    for y in [-4.0, -8.0, -12.0] {
        sheet.boxes(DARK, (0.0, 2.2), (y, y - 1.4));
    }
}

fn adze(sheet: &mut Sheet) {
    sheet.boxes(MID, (1.6, 3.2), (16.0, 4.0));
    sheet.pair(
        LIGHT,
        &[(2.0, -7.0), (6.5, -10.0), (6.5, -14.5), (2.0, -12.0)],
    );
    sheet.hull(LIGHT, &[(2.6, 2.0), (2.6, -13.0)]);
    sheet.hull(WHITE, &[(4.0, 7.0), (9.5, 11.0), (9.5, 5.0), (3.0, -2.0)]);
    sheet.boxes(DARK, (0.0, 1.5), (3.5, 0.5));
    sheet.boxes(DARK, (0.0, 1.5), (-6.0, -7.2));
}

fn awl(sheet: &mut Sheet) {
    sheet.boxes(MID, (0.0, 1.0), (12.0, 0.0));
    sheet.boxes(LIGHT, (3.4, 5.6), (1.5, -9.5));
    sheet.hull(WHITE, &[(2.0, 3.5), (3.6, 0.0), (3.6, -6.5)]);
    sheet.boxes(DARK, (0.0, 1.4), (-1.5, -3.5));
}

fn nautilus(sheet: &mut Sheet) {
    for (root, tip) in [(1.5, (2.2, 20.0)), (5.0, (7.5, 17.0))] {
        sheet.pair(MID, &[(root - 1.4, 4.0), tip, (root + 1.8, 4.0)]);
    }
    for (grey, middle, size) in [
        (LIGHT, -5.0, 1.0),
        (DIM, -6.6, 0.8),
        (WHITE, -7.4, 0.72),
        (DIM, -9.2, 0.5),
        (WHITE, -10.0, 0.42),
    ] {
        sheet.hull(grey, &oval(middle, 12.5 * size, 13.5 * size));
    }
    sheet.disc(DARK, (0.0, -11.0), 2.0);
}

fn ray(sheet: &mut Sheet) {
    sheet.hull(MID, &[(1.4, -4.0), (0.0, -16.0)]);
    sheet.pair(MID, &[(1.2, 9.0), (3.2, 14.0), (4.0, 7.5)]);
    sheet.hull(
        LIGHT,
        &[
            (3.0, 9.5),
            (8.0, 6.5),
            (11.5, 2.0),
            (13.0, -4.0),
            (8.0, -1.5),
            (4.0, -3.5),
            (1.5, -7.0),
        ],
    );
    sheet.hull(WHITE, &oval(2.5, 3.8, 8.0));
    sheet.disc(DARK, (0.0, 4.5), 1.6);
}

fn urchin(sheet: &mut Sheet) {
    for (degrees, length) in [(0.0, 12.0), (55.0, 9.0), (110.0, 8.5), (155.0, 10.0)] {
        sheet.pair(
            LIGHT,
            &[
                polar(degrees - 22.0, 4.0),
                polar(degrees, length),
                polar(degrees + 22.0, 4.0),
            ],
        );
    }
    sheet.hull(WHITE, &oval(0.0, 4.8, 5.6));
    sheet.disc(DARK, (0.0, 1.2), 1.5);
}

fn wraith(sheet: &mut Sheet) {
    sheet.drives((0.0, -8.0), 2.0);
    sheet.hull(
        MID,
        &[
            (0.0, 9.0),
            (7.0, 3.0),
            (11.0, -5.0),
            (10.5, -16.0),
            (7.0, -6.5),
            (2.5, -4.0),
        ],
    );
    sheet.hull(WHITE, &[(0.0, 16.5), (3.2, 4.0), (2.2, -8.2)]);
    sheet.pair(DARK, &[(4.6, 1.5), (8.4, -4.5), (4.6, -2.0)]);
    sheet.hull(DARK, &[(0.0, 8.0), (1.2, 3.0), (0.0, 0.0)]);
}

fn grapple(sheet: &mut Sheet) {
    sheet.drives((3.0, -11.5), 2.0);
    sheet.pair(
        LIGHT,
        &[
            (4.0, 0.0),
            (9.5, 4.0),
            (9.0, 11.0),
            (3.5, 15.5),
            (6.2, 10.0),
            (6.0, 6.0),
            (3.0, 4.0),
        ],
    );
    sheet.hull(WHITE, &[(3.0, 6.0), (5.8, 1.0), (5.8, -11.7)]);
    sheet.boxes(DARK, (0.0, 2.0), (6.0, -3.0));
    sheet.turret((0.0, -8.0), 1.5);
}

fn galleon(sheet: &mut Sheet) {
    sheet.drives((3.0, -16.0), 2.2);
    for y in [6.5, -5.0] {
        for x in [-6.0, 6.0] {
            sheet.disc(MID, (x, y), 5.2);
            sheet.disc(LIGHT, (x - 0.7, y + 0.7), 3.6);
        }
    }
    sheet.hull(
        WHITE,
        &[
            (0.0, 19.5),
            (3.6, 15.0),
            (2.2, 11.0),
            (2.2, -10.5),
            (6.0, -13.0),
            (6.0, -16.2),
        ],
    );
    sheet.boxes(DARK, (0.0, 1.8), (15.5, 14.2));
}

fn warden(sheet: &mut Sheet) {
    sheet.drives((0.0, -10.5), 2.4);
    sheet.hull(LIGHT, &[(2.8, 4.0), (3.4, -10.7)]);
    sheet.pair(MID, &[(3.0, -4.0), (6.0, -7.0), (6.0, -11.5), (3.0, -9.5)]);
    sheet.hull(
        WHITE,
        &[(0.0, 13.5), (4.8, 11.5), (7.6, 7.0), (7.6, 1.5), (3.0, 3.5)],
    );
    sheet.turret((0.0, 6.5), 1.6);
    sheet.turret((0.0, -4.5), 1.4);
}
