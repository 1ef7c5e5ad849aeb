//! Choosing a plot: every legal one is tried against where the enemy would drift to.

use super::Captain;
use crate::model::{Motion, Plot, Point, Ship};
use crate::rules::helm::{self, MOST_THRUST};
use crate::rules::movement::{self, Flight};
use crate::view::Contact;

/// Damage taken counts for less than damage done, or no ship would ever close.
const CAUTION: f64 = 0.6;
/// What it costs to end a move one unit of velocity off the ideal, in points of damage.
const OFF_PACE: f64 = 0.3;
/// What it costs to face directly away from the way to go.
const OFF_COURSE: f64 = 2.0;
/// Where a ship without guns keeps station.
const SAFE_RANGE: f64 = 40.0;

impl Captain<'_> {
    pub(super) fn flight(&self, unit: Contact, plot: &Plot) -> Flight {
        movement::fly(&unit.motion, plot, self.view.options())
    }

    /// Where an enemy will be when guns next fire, unless it manoeuvres.
    pub(super) fn expected(&self, enemy: Contact) -> Motion {
        let position = if self.view.awaits_fire() {
            enemy.position()
        } else {
            enemy.motion.drift()
        };
        Motion {
            position,
            ..enemy.motion
        }
    }

    pub(super) fn best_plot(&self, unit: Contact, ship: &Ship, enemies: &[Contact]) -> Plot {
        let options = self.view.options();
        let thrust = ship.thrust().unwrap_or(MOST_THRUST).min(MOST_THRUST);
        let legal = helm::legal_plots(&unit.motion, self.view.drive(&unit), options);
        let scored = legal.map(|plot| {
            let flight = self.flight(unit, &plot);
            (
                self.position_score(unit, &flight.end, enemies, thrust)
                    - self.danger(unit, &flight),
                plot,
            )
        });
        // Of equals the first wins, and that is to hold steady.
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map_or(Plot::STEADY, |(_, plot)| plot)
    }

    /// The exchange of fire from here, and how well the ship is placed for the turns after.
    fn position_score(&self, unit: Contact, end: &Motion, enemies: &[Contact], thrust: u32) -> f64 {
        let Some(&quarry) = enemies.first() else {
            return -OFF_PACE * end.velocity;
        };
        let (mut dealt, mut taken) = (0.0_f64, 0.0);
        for &enemy in enemies {
            let theirs = self.expected(enemy);
            if self
                .hazards
                .obstacles
                .blocking(end.position, theirs.position)
                .is_some()
            {
                continue;
            }
            dealt = dealt.max(self.firepower.against(unit, end, theirs.position));
            taken += self.firepower.against(enemy, &theirs, end.position) / enemies.len() as f64;
        }
        let ideal = self.ideal_drift(unit, end, &self.expected(quarry), thrust);
        let wrong_way = end.bearing(ideal).abs() / 180.0;
        dealt - CAUTION * taken - OFF_PACE * end.drift().distance(ideal) - OFF_COURSE * wrong_way
    }

    /// Where the next drift should lead: at the target's pace, and closing no faster than can be undone.
    fn ideal_drift(&self, unit: Contact, end: &Motion, quarry: &Motion, thrust: u32) -> Point {
        let range = self.firepower.best_range(unit).unwrap_or(SAFE_RANGE);
        let gap = end.position.distance(quarry.position) - range;
        let closing = (gap.abs() * f64::from(thrust.max(1)))
            .sqrt()
            .min(gap.abs() / 1.5);
        let to_quarry = end.position.direction(quarry.position);
        // Against an enemy that is coming on, a ship need not run to match it until they are close.
        let is_oncoming = gap > 0.0 && quarry.bearing(end.position).abs() < 60.0;
        let pace = if is_oncoming { 0.0 } else { quarry.velocity };
        let closing = if is_oncoming {
            (closing - quarry.velocity).max(3.0)
        } else {
            closing.copysign(gap)
        };
        end.position
            .step(quarry.heading, pace)
            .step(to_quarry, closing)
    }

    pub(super) fn danger(&self, unit: Contact, flight: &Flight) -> f64 {
        self.hazards
            .danger(flight, unit.ship().and_then(Ship::thrust))
    }
}
