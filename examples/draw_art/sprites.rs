//! The sprites. Each has an outline of its own, since little else shows at map size.

use crate::sheet::{DARK, DIM, LIGHT, MID, Sheet, WHITE};

pub type Draw = fn(&mut Sheet);

pub const ALL: [(&str, Draw); 22] = [
    ("scout", scout),
    ("corvette", corvette),
    ("frigate", frigate),
    ("destroyer", destroyer),
    ("light-cruiser", light_cruiser),
    ("cruiser", cruiser),
    ("battlecruiser", battlecruiser),
    ("battleship", battleship),
    ("dreadnought", dreadnought),
    ("carrier", carrier),
    ("merchant", merchant),
    ("station", station),
    ("fighters", fighters),
    ("missile", missile),
    ("salvo", salvo),
    ("mine", mine),
    ("asteroid", asteroid),
    ("planet", planet),
    ("cloud", cloud),
    ("meteors", meteors),
    ("bogey", bogey),
    ("wreck", wreck),
];

/// The place `distance` from the centre, `degrees` clockwise from the bow.
pub fn polar(degrees: f32, distance: f32) -> (f32, f32) {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    (sin * distance, cos * distance)
}

fn scout(sheet: &mut Sheet) {
    sheet.drives((0.0, -4.6), 1.5);
    sheet.pair(MID, &[(1.0, 0.0), (4.6, -6.5), (1.0, -4.0)]);
    sheet.hull(WHITE, &[(0.0, 8.5), (2.2, -1.0), (1.7, -4.8)]);
    sheet.hull(DARK, &[(0.0, 2.5), (0.8, 0.0), (0.0, -1.0)]);
}

fn corvette(sheet: &mut Sheet) {
    sheet.drives((0.0, -5.5), 1.8);
    sheet.pair(LIGHT, &[(1.0, 4.0), (6.6, -3.5), (6.6, -7.0), (1.0, -3.0)]);
    sheet.hull(WHITE, &[(0.0, 9.5), (2.2, 4.0), (2.4, -5.7)]);
    sheet.turret((0.0, -0.5), 1.3);
}

fn frigate(sheet: &mut Sheet) {
    sheet.drives((4.7, -8.0), 1.3);
    sheet.pair(DIM, &[(1.0, 0.0), (5.0, -3.0), (5.0, -6.0), (1.0, -4.5)]);
    sheet.pair(
        LIGHT,
        &[
            (4.7, 1.0),
            (6.0, -1.5),
            (6.0, -8.2),
            (3.5, -8.2),
            (3.5, -1.5),
        ],
    );
    sheet.hull(WHITE, &[(0.0, 11.5), (2.4, 5.5), (2.2, -4.0), (1.0, -7.0)]);
    sheet.turret((0.0, 2.5), 1.3);
}

fn destroyer(sheet: &mut Sheet) {
    sheet.drives((1.9, -10.0), 1.6);
    sheet.hull(MID, &[(1.7, 6.0), (1.7, -3.0)]);
    sheet.hull(WHITE, &[(0.0, 13.5), (5.0, 5.5), (4.6, 3.2), (1.6, 4.5)]);
    sheet.hull(LIGHT, &[(1.8, -0.5), (4.0, -3.5), (4.0, -10.2)]);
    sheet.turret((0.0, 7.0), 1.3);
    sheet.turret((0.0, -6.0), 1.6);
}

fn light_cruiser(sheet: &mut Sheet) {
    sheet.drives((0.0, -11.5), 2.4);
    sheet.pair(MID, &[(2.0, -2.5), (7.2, 0.5), (7.2, -5.0), (2.0, -10.0)]);
    sheet.pair(
        LIGHT,
        &[(7.4, 6.5), (8.5, 1.0), (8.2, -6.0), (6.3, -5.0), (6.3, 1.0)],
    );
    sheet.hull(WHITE, &[(0.0, 15.0), (2.7, 8.0), (3.3, -3.0), (2.7, -11.7)]);
    sheet.turret((0.0, 4.0), 1.5);
    sheet.turret((0.0, -5.0), 1.5);
}

fn cruiser(sheet: &mut Sheet) {
    sheet.drives((3.6, -12.8), 2.0);
    sheet.hull(MID, &[(0.0, 15.0), (8.6, -8.5), (8.6, -11.0), (6.0, -13.0)]);
    sheet.hull(
        WHITE,
        &[(0.0, 16.5), (3.4, 4.0), (4.0, -10.0), (2.0, -13.0)],
    );
    sheet.pair(DARK, &[(5.0, -4.5), (5.7, -4.5), (7.0, -9.5), (5.3, -9.5)]);
    sheet.turret((0.0, 4.0), 1.6);
    sheet.turret((0.0, -2.5), 1.6);
    sheet.boxes(DARK, (0.0, 2.0), (-7.0, -8.3));
}

fn battlecruiser(sheet: &mut Sheet) {
    sheet.drives((2.6, -15.0), 2.1);
    sheet.pair(
        MID,
        &[(4.0, -2.0), (10.0, -12.0), (10.0, -16.5), (4.0, -12.0)],
    );
    sheet.pair(LIGHT, &[(2.0, 18.5), (5.2, 9.0), (5.2, 0.0), (1.5, 0.0)]);
    sheet.hull(WHITE, &[(0.0, 9.0), (3.2, 4.5), (5.4, -3.0), (5.0, -15.2)]);
    sheet.turret((0.0, -1.0), 1.8);
    sheet.turret((0.0, -8.0), 1.8);
    sheet.boxes(DARK, (0.0, 3.0), (-12.0, -13.0));
}

fn battleship(sheet: &mut Sheet) {
    sheet.drives((0.0, -16.6), 2.0);
    sheet.drives((4.6, -16.0), 1.9);
    sheet.pair(MID, &[(4.0, 7.0), (9.8, 2.5), (9.8, -7.0), (4.0, -10.5)]);
    sheet.hull(
        LIGHT,
        &[
            (0.0, 20.0),
            (4.2, 14.5),
            (5.6, 6.0),
            (5.6, -9.0),
            (7.0, -12.0),
            (7.0, -16.4),
        ],
    );
    sheet.hull(WHITE, &[(0.0, 17.0), (2.8, 12.5), (3.2, -16.8)]);
    for y in [10.0, 3.0, -11.5] {
        sheet.turret((0.0, y), 2.0);
    }
    for x in [-7.4, 7.4] {
        sheet.turret((x, -3.0), 1.4);
    }
    sheet.boxes(DARK, (0.0, 2.4), (-2.5, -4.0));
}

fn dreadnought(sheet: &mut Sheet) {
    sheet.drives((2.8, -19.0), 2.3);
    sheet.drives((9.6, -17.5), 2.2);
    sheet.boxes(DIM, (0.0, 9.0), (-3.0, -14.0));
    sheet.pair(
        LIGHT,
        &[
            (9.0, 4.0),
            (12.4, -2.0),
            (12.4, -17.7),
            (7.0, -17.7),
            (7.0, -1.0),
        ],
    );
    sheet.hull(
        LIGHT,
        &[
            (0.0, 22.5),
            (3.0, 20.5),
            (9.0, 13.5),
            (9.0, 9.5),
            (4.0, 8.0),
        ],
    );
    sheet.hull(
        WHITE,
        &[
            (0.0, 21.0),
            (4.0, 14.0),
            (4.4, 2.0),
            (5.5, -5.0),
            (5.5, -19.2),
        ],
    );
    for y in [12.0, 4.5, -3.0] {
        sheet.turret((0.0, y), 2.1);
    }
    for place in [(-9.7, -5.0), (9.7, -5.0), (-9.7, -12.0), (9.7, -12.0)] {
        sheet.turret(place, 1.5);
    }
    sheet.boxes(DARK, (0.0, 3.4), (-10.0, -11.6));
}

fn carrier(sheet: &mut Sheet) {
    sheet.drives((4.4, -18.0), 2.6);
    for y in [7.0, -1.0, -9.0] {
        sheet.pair(
            MID,
            &[
                (7.0, y + 2.5),
                (10.8, y + 1.0),
                (10.8, y - 3.5),
                (7.0, y - 3.5),
            ],
        );
    }
    sheet.hull(WHITE, &[(3.5, 21.0), (7.8, 13.5), (7.8, -18.2)]);
    sheet.hull(DARK + 20, &[(2.2, 21.0), (3.4, 13.0), (3.4, -14.5)]);
    for y in [15.0, 9.0, 3.0, -3.0, -9.0] {
        sheet.hull(WHITE, &[(0.0, y + 1.6), (1.4, y - 1.4)]);
    }
}

fn merchant(sheet: &mut Sheet) {
    sheet.drives((0.0, -13.2), 2.4);
    sheet.boxes(DIM, (0.0, 1.0), (12.0, -11.0));
    for (y, grey) in [(8.6, LIGHT), (2.4, MID), (-3.8, LIGHT)] {
        sheet.boxes(grey, (1.2, 6.0), (y, y - 4.7));
    }
    sheet.hull(WHITE, &[(1.2, 16.5), (3.2, 13.5), (3.2, 10.4)]);
    sheet.boxes(DARK, (0.0, 1.6), (14.0, 13.0));
    sheet.hull(WHITE, &[(2.2, -10.0), (3.6, -13.4)]);
}

fn station(sheet: &mut Sheet) {
    sheet.ring(LIGHT, 12.0, 3.2);
    for degrees in [0.0, 60.0, 120.0, 180.0, 240.0, 300.0] {
        sheet.line(MID, &[(0.0, 0.0), polar(degrees, 11.0)], 1.3);
        sheet.line(WHITE, &[polar(degrees, 9.6), polar(degrees, 15.0)], 4.0);
    }
    // The dock shows which way the station faces.
    sheet.hull(WHITE, &[(0.0, 18.5), (2.0, 15.0)]);
    sheet.disc(WHITE, (0.0, 0.0), 4.8);
    sheet.disc(DARK, (0.0, 0.0), 2.0);
}

fn fighters(sheet: &mut Sheet) {
    for (x, y) in [(0.0, 3.2), (-4.8, -3.2), (4.8, -3.2)] {
        sheet.shape(
            WHITE,
            &[
                (x, y + 3.8),
                (x + 2.9, y - 3.0),
                (x, y - 1.5),
                (x - 2.9, y - 3.0),
            ],
        );
    }
}

fn missile(sheet: &mut Sheet) {
    sheet.pair(MID, &[(1.0, -1.0), (3.2, -5.2), (1.0, -4.2)]);
    sheet.hull(WHITE, &[(0.0, 7.5), (1.3, 4.5), (1.3, -4.4)]);
    sheet.hull(MID, &[(0.9, -5.0), (0.0, -7.5)]);
}

fn salvo(sheet: &mut Sheet) {
    for degrees in [0.0, 60.0, 120.0, 180.0, 240.0, 300.0] {
        sheet.shape(
            WHITE,
            &[
                polar(degrees, 2.2),
                polar(degrees - 13.0, 8.0),
                polar(degrees + 13.0, 8.0),
            ],
        );
    }
}

fn mine(sheet: &mut Sheet) {
    for degrees in [0.0, 45.0, 90.0, 135.0] {
        sheet.line(LIGHT, &[polar(degrees, -5.8), polar(degrees, 5.8)], 1.1);
    }
    sheet.disc(WHITE, (0.0, 0.0), 3.6);
    sheet.disc(DARK, (0.0, 0.0), 1.4);
}

fn asteroid(sheet: &mut Sheet) {
    let radii = [
        11.5, 12.6, 10.4, 12.0, 13.0, 10.8, 11.8, 12.8, 10.2, 11.6, 12.4,
    ];
    for (grey, size, shift) in [(DIM, 1.0, 0.0), (MID, 0.86, 1.0), (LIGHT - 20, 0.55, 2.8)] {
        let corners = radii.iter().zip(0u8..).map(|(radius, step)| {
            let (x, y) = polar(f32::from(step) * 360.0 / 11.0, radius * size);
            (x - shift, y + shift)
        });
        sheet.shape(grey, &corners.collect::<Vec<_>>());
    }
    for (x, y, radius) in [
        (3.5, 3.5, 2.7),
        (-4.5, -2.5, 2.1),
        (2.0, -5.5, 1.5),
        (-3.5, 5.5, 1.2),
    ] {
        sheet.disc(LIGHT, (x + 0.4, y - 0.4), radius);
        sheet.disc(DIM - 30, (x, y), radius);
    }
}

fn planet(sheet: &mut Sheet) {
    // Smaller, brighter discs toward the light make a globe.
    for step in 0..56_u8 {
        let inset = f32::from(step) * 0.5;
        let light = libm::sqrtf(f32::from(step) / 56.0);
        sheet.disc(
            DARK + (light * 180.0) as u8,
            polar(-45.0, inset * 0.62),
            30.0 - inset,
        );
    }
}

/// `count` places spread evenly over a disc, by the sunflower's golden angle.
fn scatter(count: u16, radius: f32) -> impl Iterator<Item = (u16, (f32, f32))> {
    (0..count).map(move |index| {
        let (step, wobble) = (f32::from(index), f32::from(index * 7 % 11));
        (
            index,
            polar(
                step * 137.508 + wobble * 1.5,
                radius * libm::sqrtf((step + 0.5) / f32::from(count)),
            ),
        )
    })
}

fn cloud(sheet: &mut Sheet) {
    for (index, place) in scatter(260, 29.0) {
        sheet.disc(
            [WHITE, MID, LIGHT][usize::from(index % 3)],
            place,
            0.3 + f32::from(index % 4) * 0.08,
        );
    }
}

fn meteors(sheet: &mut Sheet) {
    for (index, (x, y)) in scatter(34, 26.0) {
        let size = 1.0 + f32::from(index * 5 % 4) * 0.45;
        let corners = [
            (10.0, 1.0),
            (85.0, 0.8),
            (150.0, 1.1),
            (220.0, 0.75),
            (290.0, 1.0),
        ]
        .map(|(degrees, share)| {
            let corner = polar(degrees + f32::from(index) * 47.0, size * share);
            (x + corner.0, y + corner.1)
        });
        sheet.shape(if index % 2 == 0 { WHITE } else { MID }, &corners);
    }
}

fn bogey(sheet: &mut Sheet) {
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let corner = [
            polar(degrees - 27.0, 6.9),
            polar(degrees, 9.2),
            polar(degrees + 27.0, 6.9),
        ];
        sheet.line(WHITE, &corner, 1.6);
    }
    sheet.shape(WHITE, &[(0.0, 4.2), (2.8, -2.8), (0.0, -1.3), (-2.8, -2.8)]);
}

fn wreck(sheet: &mut Sheet) {
    sheet.shape(
        LIGHT,
        &[
            (-3.5, 11.0),
            (1.2, 5.0),
            (1.5, 1.5),
            (-0.8, 3.0),
            (-2.0, 0.8),
            (-4.6, 2.4),
        ],
    );
    sheet.shape(
        MID,
        &[
            (-2.6, -2.6),
            (0.0, -1.4),
            (1.4, -3.4),
            (4.0, -1.2),
            (6.0, -9.0),
            (-0.8, -10.6),
        ],
    );
    sheet.shape(LIGHT, &[(4.6, 4.6), (7.8, 3.0), (5.2, 1.6)]);
    sheet.shape(MID, &[(-5.4, -2.2), (-8.2, -4.6), (-5.0, -5.4)]);
    sheet.disc(DARK, (2.2, -6.0), 1.3);
}
