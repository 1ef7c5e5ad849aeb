//! Choosing a plot: every legal one is tried against where the enemy would drift to.

use super::{Captain, Task};
use crate::model::{Goal, Motion, Plot, Point, Ship};
use crate::rules::helm::{self, MOST_THRUST};
use crate::rules::movement::{self, Flight};
use crate::view::Contact;

/// Damage taken counts for less than damage done, or no ship would ever close.
const CAUTION: f64 = 0.6;
/// What it costs to end a move one unit of velocity off the ideal, in points of damage.
const OFF_PACE: f64 = 0.3;
/// What it costs to face directly away from the way to go.
const OFF_COURSE: f64 = 2.0;
/// How much more it costs to be off the pace for a ship that has somewhere to be.
const URGENCY: f64 = 5.0;
/// A ship that runs aims for the speed that this many turns of thrust give, so that it can still steer.
const TURNS_OF_THRUST: f64 = 4.0;
/// However weak its drive, it does not brake below this.
const SLOWEST_RUN: f64 = 12.0;
/// The score of a move that meets an exit objective, which only a collision outweighs.
const SAFELY_AWAY: f64 = 500.0;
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

    pub(super) fn best_plot(
        &self,
        unit: Contact,
        ship: &Ship,
        task: Task,
        enemies: &[Contact],
    ) -> Plot {
        let options = self.view.options();
        let thrust = ship.thrust().unwrap_or(MOST_THRUST).min(MOST_THRUST);
        let legal = helm::legal_plots(&unit.motion, self.view.drive(&unit), options);
        let scored = legal.map(|plot| {
            let flight = self.flight(unit, &plot);
            (
                self.position_score(unit, task, &flight, enemies, thrust)
                    - self.danger(unit, task, &flight),
                plot,
            )
        });
        // Of equals the first wins, and that is to hold steady.
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map_or(Plot::STEADY, |(_, plot)| plot)
    }

    /// The exchange of fire from here, and how well the ship is placed for the turns after.
    fn position_score(
        &self,
        unit: Contact,
        task: Task,
        flight: &Flight,
        enemies: &[Contact],
        thrust: u32,
    ) -> f64 {
        let (end, table) = (&flight.end, self.view.bounds());
        let has_left = match task {
            Task::LeaveBy(edge) => Goal::ExitBy(edge).is_exit_at(&table, end.position),
            Task::LeaveInto(zone) => flight
                .trail
                .windows(2)
                .any(|leg| zone.entry(leg[0], leg[1]).is_some()),
            _ => false,
        };
        if has_left {
            return SAFELY_AWAY;
        }
        let quarry = enemies.first().map(|&enemy| self.expected(enemy));
        let Some(ideal) = self.drift_for(unit, task, end, quarry, thrust) else {
            return -OFF_PACE * end.velocity;
        };
        let off_station = match task {
            Task::Hold(zone) => end.position.distance(zone.nearest_to(end.position)),
            _ => 0.0,
        };
        let urgency = if task == Task::Fight { 1.0 } else { URGENCY };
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
        let wrong_way = end.bearing(ideal).abs() / 180.0;
        dealt
            - CAUTION * taken
            - urgency * OFF_PACE * (end.drift().distance(ideal) + off_station)
            - OFF_COURSE * wrong_way
    }

    /// Where a task would have the next drift lead. None if the ship may as well stop.
    fn drift_for(
        &self,
        unit: Contact,
        task: Task,
        end: &Motion,
        quarry: Option<Motion>,
        thrust: u32,
    ) -> Option<Point> {
        let pace = (f64::from(thrust) * TURNS_OF_THRUST).max(end.velocity.min(SLOWEST_RUN));
        Some(match (task, &quarry) {
            (Task::LeaveBy(edge), _) => end.position.step(edge.outward(), pace),
            (Task::LeaveInto(zone), _) => end.position.toward(
                zone.centre(),
                pace.min(end.position.distance(zone.centre()) / 2.0 + 1.0),
            ),
            (Task::Hold(zone), _) => {
                let gap = end.position.distance(zone.centre());
                end.position.toward(
                    zone.centre(),
                    (gap * f64::from(thrust.max(1))).sqrt().min(gap / 2.0),
                )
            }
            (Task::Flee, Some(threat))
                if end
                    .position
                    .within(SAFE_RANGE + 3.0 * threat.velocity, threat.position) =>
            {
                end.position
                    .step(threat.position.direction(end.position), pace)
            }
            (Task::Fight, Some(quarry)) => self.ideal_drift(unit, end, quarry, thrust),
            (Task::Fight | Task::Flee, _) => return None,
        })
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

    pub(super) fn danger(&self, unit: Contact, task: Task, flight: &Flight) -> f64 {
        let exit = match task {
            Task::LeaveBy(edge) => Some(edge),
            _ => None,
        };
        self.hazards
            .danger(flight, unit.ship().and_then(Ship::thrust), exit)
    }
}
