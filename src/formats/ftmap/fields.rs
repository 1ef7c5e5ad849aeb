//! The numbers in each kind of record, and what they may be.

use super::Headings;

/// One of a record's numbers, and what it may be.
pub struct Field {
    pub name: &'static str,
    pub expected: &'static str,
    pub fits: fn(f64) -> bool,
    /// What the old ftmap made of a number that does not fit, if it drew one.
    pub as_ftmap: Option<fn(f64) -> f64>,
}

impl Field {
    const fn place(name: &'static str) -> Self {
        // Further out, a double can no longer tell one MU from the next.
        let fits = |value: f64| value.abs() <= 1e15;
        Self {
            name,
            expected: "a number of up to 15 digits",
            as_ftmap: None,
            fits,
        }
    }

    const fn switch(name: &'static str) -> Self {
        Self {
            name,
            expected: "1 or 0",
            as_ftmap: Some(|_| 1.0),
            fits: |value| value == 0.0 || value == 1.0,
        }
    }

    const fn scale(name: &'static str) -> Self {
        Self {
            name,
            expected: "a number above 0",
            as_ftmap: None,
            fits: |value| value > 0.0,
        }
    }

    const fn clock(name: &'static str) -> Self {
        let fits = |value: f64| value.fract() == 0.0 && (0.0..=12.0).contains(&value);
        Self {
            name,
            expected: "a clock point from 1 to 12",
            as_ftmap: Some(|value| (value.trunc() - 1.0).rem_euclid(12.0) + 1.0),
            fits,
        }
    }
}

pub const HEADER: [Field; 6] = [
    Field::switch("trails"),
    Field::place("min x"),
    Field::place("min y"),
    Field::place("max x"),
    Field::place("max y"),
    Field::scale("scale"),
];
pub const CLASS: [Field; 2] = [Field::scale("scale"), Field::switch("legend")];
const DEGREES: Field = Field {
    name: "heading",
    expected: "degrees from 0 to 360",
    as_ftmap: Some(|value| value.rem_euclid(360.0)),
    fits: |value| (0.0..=360.0).contains(&value),
};
const SPEED: Field = Field {
    name: "speed",
    expected: "a number from 0 up, of up to 15 digits",
    as_ftmap: Some(|value| value),
    fits: |value| (0.0..=1e15).contains(&value),
};
const TURN: Field = Field {
    name: "change of heading",
    expected: "a whole number from -12 to 12",
    as_ftmap: Some(|value| value.trunc() % 24.0),
    fits: |value| value.fract() == 0.0 && value.abs() <= 12.0,
};

/// An object's numbers, and the degrees in one unit of its heading.
pub fn object(headings: Headings) -> ([Field; 6], f64) {
    let (heading, unit) = match headings {
        Headings::Clock => (Field::clock("heading"), 30.0),
        Headings::Degrees => (DEGREES, 1.0),
    };
    let (x, y) = (Field::place("x"), Field::place("y"));
    ([x, y, heading, Field::clock("facing"), SPEED, TURN], unit)
}
