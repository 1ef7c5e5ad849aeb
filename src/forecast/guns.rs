//! Where a ship's weapons bear under an order, as tables that need none of the rules to read.

use crate::model::{Battle, Bearing, Motion, Order, Orders, Point, Unit};
use crate::rules::check::OrderValidator;
use crate::rules::{self, Mount, Rehearsal};
use crate::view::{Contact, View};
use serde::Serialize;

/// A bit for each 15 degrees, clockwise from dead astern. Every arc is a whole number of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sectors(pub u32);

impl Sectors {
    pub fn bearings() -> impl Iterator<Item = f64> {
        (0..24).map(|sector| f64::from(sector) * 15.0 - 172.5)
    }

    fn where_true(mut holds: impl FnMut(f64) -> bool) -> Self {
        let bits = Self::bearings().enumerate();
        Self(
            bits.map(|(bit, bearing)| u32::from(holds(bearing)) << bit)
                .sum(),
        )
    }
}

/// A ship as it would be when guns fire, if this were its only order: once for each way that its
/// capacitors may charge, with the fullest last.
pub fn as_it_fires(view: &View, unit: &Unit, order: Option<&Order>) -> Vec<Unit> {
    let known = view.known();
    let alone = Battle {
        turn: known.turn,
        half_played: known.half_played.as_ref().map(|_| Orders::default()),
        bounds: known.bounds,
        units: vec![Unit {
            standing: Vec::new(),
            motion: Motion {
                position: known.bounds.centre(),
                velocity: 0.0,
                ..unit.motion
            },
            ..unit.clone()
        }],
        ..Battle::default()
    };
    let units = [(unit.id, Vec::from_iter(order.cloned()))].into();
    let mut rehearsal = Rehearsal::new(
        alone,
        &Orders {
            units,
            ..Orders::default()
        },
        view.rulebook(),
    );
    let index = rehearsal.battle().index(unit.id);
    index.map_or_else(Vec::new, |at| rehearsal.recharged(at))
}

/// Where a gun bears when its ship is upright: coasting, and under thrust. A turret that is not
/// held to one arc turns to its target.
pub fn sectors(gun: Mount) -> [Sectors; 2] {
    /// Beyond the sensors that can aim astern, whose shots are not of the usual strength.
    const FAR: f64 = 100.0;
    let (mut ship, motion, options) = (gun.ship.clone(), Motion::default(), &gun.book.options);
    let is_held = |it: &Order| {
        matches!(
            it,
            Order::Train {
                at: Bearing::Arc(_),
                ..
            }
        )
    };
    let turret = ship.systems[gun.system].details.turret;
    let turret = turret.filter(|&at| {
        ship.system(at).is_some_and(|it| it.works()) && !gun.unit.standing.iter().any(is_held)
    });
    ship.state.rolled = false;
    [false, true].map(|burned| {
        ship.state.this_turn.burned = burned;
        Sectors::where_true(|bearing| {
            let place = motion.position.step(bearing, FAR);
            if let Some(turret) = turret {
                let arc = rules::arc_toward(&motion, &ship, place, options.edition);
                ship.systems[turret].details.facing =
                    Some(arc).filter(|&arc| rules::can_train(&ship.systems[turret], arc));
            }
            rules::bears(&ship, gun.system, gun.entry, &motion, place, options).is_ok()
        })
    })
}

/// Where the order that `at` makes of a place can be aimed: its sectors, and its longest range.
pub fn launch_area(
    view: &View,
    unit: Contact,
    at: impl Fn(Point) -> Order,
) -> Option<(Sectors, f64)> {
    /// Within the reach of all ordnance, and beyond the least of a two-stage missile.
    const TRIED: u32 = 17;
    const FURTHEST: u32 = 60;
    let validator = OrderValidator::new(view.known(), view.rulebook());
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
