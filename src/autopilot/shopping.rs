//! Choosing a fleet for a player who has written `take any`.

use crate::model::{Deployment, Record};
use crate::rulebook::Rulebook;
use crate::rules::{self, brought, fleet};

/// How many fleets are drawn, of which the best is taken.
const TRIES: u32 = 40;
/// A fleet of more ships than this is a chore to give orders to.
const HANDY: usize = 8;

/// A ship for each entry, within `points` and `most` ships. The same `seed` gives the same fleet, so it must
/// be one that the enemy does not know.
pub fn choose_fleet<'d>(
    designs: &[&'d Record],
    (points, most): (u64, usize),
    deployment: &Deployment,
    book: &Rulebook,
    seed: &str,
) -> Vec<&'d Record> {
    let can_fight = |design: &Record| {
        let is_weapon = |it| book.catalogue.is_weapon(it);
        !design.squadrons.is_empty()
            || design
                .unit
                .ship()
                .is_some_and(|ship| ship.systems.iter().any(is_weapon))
    };
    let fit = designs
        .iter()
        .filter(|it| can_fight(it) && brought::unfit(it, deployment, book).is_empty());
    let priced: Vec<(&Record, u64)> = fit.map(|&it| (it, fleet::cost(it, book).max(1))).collect();
    let draw = |attempt: u32| {
        let (mut ships, mut left) = (Vec::new(), points);
        while ships.len() < most {
            // The dearer a design is, the likelier, which puts big ships first and fills up with small ones.
            let within = || priced.iter().filter(|it| it.1 <= left);
            let total: u64 = within().map(|it| it.1).sum();
            let mut lot =
                rules::leading_number(&format!("{seed} {attempt} {}", ships.len())) % total.max(1);
            let Some(&(design, cost)) =
                within().find(|it| lot.checked_sub(it.1).map(|rest| lot = rest).is_none())
            else {
                break;
            };
            ships.push(design);
            left -= cost;
        }
        (ships, left)
    };
    let best = (0..TRIES)
        .map(draw)
        .min_by_key(|(ships, left)| (ships.len().max(HANDY), *left));
    best.map(|it| it.0).unwrap_or_default()
}
