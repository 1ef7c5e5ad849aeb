//! Where a ship's weapons bear and what they do, as tables that need none of the rules to read.

use super::{Contact, View};
use crate::model::{Motion, Order, Point, Ship, SystemIndex};
use crate::rulebook::{Band, Bands, CatalogueEntry};
use crate::rules::check::OrderValidator;
use crate::rules::{self, Mount, Protection};
use serde::Serialize;

/// A bit for each 15 degrees, clockwise from dead astern. Every arc is a whole number of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sectors(pub u32);

impl Sectors {
    fn bearings() -> impl Iterator<Item = f64> {
        (0..24).map(|sector| f64::from(sector) * 15.0 - 172.5)
    }

    fn where_true(holds: impl Fn(f64) -> bool) -> Self {
        let bits = Self::bearings().enumerate();
        Self(
            bits.map(|(bit, bearing)| u32::from(holds(bearing)) << bit)
                .sum(),
        )
    }
}

/// A weapon that fires from a list of targets, and is ready.
#[derive(Clone, Copy)]
pub struct Gun<'v> {
    mount: Mount<'v>,
}

impl<'v> Gun<'v> {
    pub fn row(&self) -> &'v CatalogueEntry {
        self.mount.row
    }

    pub fn system(&self) -> SystemIndex {
        self.mount.system
    }

    pub fn cone(&self) -> Option<f64> {
        self.mount.cone()
    }

    /// Where it bears when its ship is upright: coasting, and under thrust.
    pub fn sectors(&self) -> [Sectors; 2] {
        /// Beyond the sensors that can aim astern, whose shots are not of the usual strength.
        const FAR: f64 = 100.0;
        let Mount {
            ship,
            system,
            row,
            book,
            ..
        } = self.mount;
        let (mut ship, motion) = (ship.clone(), Motion::default());
        ship.state.rolled = false;
        [false, true].map(|burned| {
            ship.state.burned = burned;
            Sectors::where_true(|bearing| {
                rules::bears(
                    &ship,
                    system,
                    row,
                    &motion,
                    motion.position.step(bearing, FAR),
                    &book.options,
                )
                .is_ok()
            })
        })
    }

    /// Its mean damage by true range, against all that the target is known to have.
    pub fn bands_against(&self, target: Contact) -> Bands {
        let Mount { row, book, .. } = self.mount;
        if self.mount.suits(&target).is_err() {
            return Bands::default();
        }
        let seems = |range| rules::apparent_range(row, range, &target, &book.catalogue);
        let true_range = |band: &Band| {
            let (mut low, mut high) = (0.0, band.to);
            while seems(high) > band.to && high - low > 1e-5 {
                let middle = f64::midpoint(low, high);
                *(if seems(middle) > band.to {
                    &mut high
                } else {
                    &mut low
                }) = middle;
            }
            Band {
                to: (high * 1000.0).round() / 1000.0,
                ..*band
            }
        };
        let bands = rules::damage_bands(row, &Protection::of(&target, row, book), book);
        Bands(bands.0.iter().map(true_range).collect())
    }
}

impl View {
    pub fn guns<'v>(&'v self, unit: Contact<'v>) -> Vec<Gun<'v>> {
        let Contact { unit, .. } = unit;
        let Some(ship) = unit.ship() else {
            return Vec::new();
        };
        let ready =
            rules::weapons(ship, &self.book.catalogue).filter(|&(at, _)| ship.systems[at].ready());
        let book = &self.book;
        ready
            .map(|(system, row)| Gun {
                mount: Mount {
                    unit,
                    ship,
                    system,
                    row,
                    book,
                },
            })
            .collect()
    }

    /// Every system of a ship that can attack another, working or not.
    pub fn armament<'v>(
        &'v self,
        ship: &'v Ship,
    ) -> impl Iterator<Item = (SystemIndex, &'v CatalogueEntry)> {
        rules::armament(ship, &self.book.catalogue)
    }

    /// A weapon's mean damage by range, against a ship without screens or defences.
    pub fn bands(&self, row: &CatalogueEntry) -> Bands {
        rules::damage_bands(row, &Protection::default(), &self.book)
    }

    /// How far a ship can aim, if its own stealth limits that.
    pub fn sight(&self, ship: &Ship) -> Option<f64> {
        rules::sight(ship, &self.book.catalogue)
    }

    /// Where the order that `at` makes of a place can be aimed: its sectors, and its longest range.
    pub fn launch_area(
        &self,
        unit: Contact,
        at: impl Fn(Point) -> Order,
    ) -> Option<(Sectors, f64)> {
        /// Within the reach of all ordnance, and beyond the least of a two-stage missile.
        const TRIED: u32 = 17;
        const FURTHEST: u32 = 60;
        let validator = OrderValidator::new(&self.known, &self.book);
        let can = |bearing: f64, range: u32| {
            let place = unit
                .position()
                .step(unit.motion.facing.degrees() + bearing, range.into());
            validator.order(&unit, &at(place)).is_ok()
        };
        let open = Sectors::bearings().filter(|&bearing| can(bearing, TRIED));
        let reach = open.fold(TRIED, |known, bearing| {
            (known + 1..=FURTHEST)
                .take_while(|&range| can(bearing, range))
                .last()
                .unwrap_or(known)
        });
        let sectors = Sectors::where_true(|bearing| can(bearing, TRIED));
        (sectors.0 != 0).then_some((sectors, reach.into()))
    }
}
