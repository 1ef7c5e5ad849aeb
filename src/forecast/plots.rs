//! Turning a written move into the plot that it means for one ship.

use crate::model::{Course, Fault, Helm, Manoeuvre, Motion, Move, Plot, Point, Step};
use crate::rulebook::{Movement, Options};
use crate::rules::helm::{MOST_THRUST, legal_plots};
use crate::rules::movement::{self, Drive};

/// The ship that a move is for.
pub struct Mover<'a> {
    pub start: &'a Motion,
    pub drive: Drive,
    pub options: &'a Options,
    /// Where the unit that the move turns toward, or away from, would drift to.
    pub mark: Option<Point>,
}

/// Why a move makes no plot, and the plots that may have been meant.
pub struct Unplotted {
    pub fault: Fault,
    pub meant: Vec<Plot>,
}

impl Mover<'_> {
    /// The plot, which may yet be more than the ship can fly.
    pub fn plot(&self, written: &Move) -> Result<Plot, Unplotted> {
        let is_vector = self.options.movement == Movement::Vector;
        let steps: Vec<Step> = written
            .steps
            .iter()
            .map(|step| self.in_figures(step))
            .collect();
        let steps = self.without_openings(&steps);
        let turns = self.turns(&steps, is_vector);
        let plots = turns
            .iter()
            .map(|&turn| self.with_turn(&steps, turn, is_vector));
        let away = steps
            .iter()
            .any(|step| matches!(step, Step::Face { away: true, .. }));
        let off_bow = |plot: &Plot| {
            let end = movement::fly(self.start, plot, self.options).end;
            self.mark.map_or(0.0, |mark| {
                end.bearing(mark).abs() * if away { -1.0 } else { 1.0 }
            })
        };
        let best = plots
            .clone()
            .min_by(|a, b| off_bow(a).total_cmp(&off_bow(b)));
        let plot = best.unwrap_or(Plot::STEADY);
        let is_of_other_kind = |step: &Step| match step {
            Step::Vector(_) => !is_vector,
            Step::SecondTurn(_) => is_vector,
            Step::Turn(0) | Step::Speed(0) => false,
            Step::Hard(_) | Step::Speed(..=-1) => is_vector,
            Step::Turn(_) | Step::Speed(_) => is_vector && written.is_notation,
            // Under vector movement a speed says enough only if a burn along the bow gives it.
            Step::ToSpeed { .. } => {
                is_vector
                    && !steps.iter().any(Step::changes_speed)
                    && (movement::fly(self.start, &plot, self.options).end.facing
                        != self.start.facing
                        || steps.iter().any(Step::turns))
            }
            _ => false,
        };
        if steps.iter().any(is_of_other_kind) {
            let (fault, meant) = (Fault::WrongKindOfPlot, vec![plot]);
            return Err(Unplotted { fault, meant });
        }
        match (
            movement::check(self.start, self.drive, &plot, self.options),
            self.misstated(&steps, &plot),
        ) {
            (Err(fault), _) => Err(Unplotted {
                fault,
                meant: plots.collect(),
            }),
            (_, Some(fault)) => Err(Unplotted {
                fault,
                meant: vec![plot],
            }),
            _ => Ok(plot),
        }
    }

    /// The thrust that words such as `full speed` may use up.
    fn thrust_for(&self, steps: &[Step]) -> Option<u32> {
        self.drive.thrust.map(|_| self.limits(steps).0)
    }

    fn limits(&self, steps: &[Step]) -> (u32, u32) {
        let thrust = self.drive.thrust.or(Some(MOST_THRUST));
        let drive = Drive {
            thrust,
            ..self.drive
        };
        drive.limits(steps.contains(&Step::Emergency), self.options)
    }

    fn in_figures(&self, step: &Step) -> Step {
        match *step {
            Step::SpeedTimes(factor) => Step::ToSpeed {
                speed: (self.start.velocity * factor).round() as u32,
                way: 0,
            },
            _ => step.clone(),
        }
    }

    /// Drops a statement of the present course or speed that comes before a change to it.
    fn without_openings(&self, steps: &[Step]) -> Vec<Step> {
        let is_opening = |at: usize| match steps[at] {
            Step::ToCourse { course, way: 0 } => {
                course == self.start.facing && steps[at..].iter().any(Step::turns)
            }
            Step::ToSpeed { speed, way: 0 } => {
                f64::from(speed) == self.start.velocity
                    && steps[at..].iter().any(Step::changes_speed)
            }
            _ => false,
        };
        (0..steps.len())
            .filter(|&at| !is_opening(at))
            .map(|at| steps[at].clone())
            .collect()
    }

    /// The change of speed that the move states or implies, unless it is "as much as is left".
    fn stated_change(&self, steps: &[Step]) -> Option<i32> {
        let mut changes = steps.iter().filter_map(|step| match *step {
            Step::Speed(change) => Some(change),
            Step::Vector(Manoeuvre::Burn(thrust)) => Some(thrust as i32),
            _ => None,
        });
        let mut goals = steps.iter().filter_map(|step| match *step {
            Step::ToSpeed { speed, .. } => {
                Some((f64::from(speed) - self.start.velocity).round() as i32)
            }
            _ => None,
        });
        changes.next().or(goals.next())
    }

    /// The turns that the move could mean, the likeliest first.
    fn turns(&self, steps: &[Step], is_vector: bool) -> Vec<i32> {
        let (thrust, turning) = self.limits(steps);
        let spent = self.stated_change(steps).unwrap_or(0).unsigned_abs();
        let rolls = u32::from(steps.contains(&Step::Roll));
        let allowance = turning.saturating_sub(rolls);
        let most = allowance.min(thrust.saturating_sub(spent + rolls)).min(6) as i32;
        let spins = is_vector
            || (self.options.edition.spins_at_rest
                && self.start.velocity == 0.0
                && spent == 0
                && !steps.iter().any(Step::changes_speed));
        let stated = steps.iter().find_map(|step| match *step {
            Step::Turn(points) | Step::Vector(Manoeuvre::Rotate(points)) => Some(vec![points]),
            _ => None,
        });
        let hard = steps.iter().find_map(|step| {
            if let Step::Hard(way) = *step {
                Some(way)
            } else {
                None
            }
        });
        let to_course = steps.iter().find_map(|step| match *step {
            Step::ToCourse { course, way } => Some(
                match (self.start.facing.turn_to(course), hard.unwrap_or(way)) {
                    (6, 0) => vec![6, -6],
                    (points, way) if points * way < 0 => vec![points + 12 * way],
                    (points, _) => vec![points],
                },
            ),
            _ => None,
        });
        let open = steps.iter().find_map(|step| match *step {
            Step::Hard(way) => Some(vec![way * if is_vector { 3 } else { most.max(1) }]),
            Step::About => Some(vec![6, -6]),
            Step::Face { .. } => Some(
                (0..=if spins { 6 } else { most })
                    .flat_map(|points| [points, -points])
                    .collect(),
            ),
            _ => None,
        });
        stated.or(to_course).or(open).unwrap_or(vec![0])
    }

    fn with_turn(&self, steps: &[Step], turn: i32, is_vector: bool) -> Plot {
        let roll = steps.contains(&Step::Roll);
        if is_vector {
            return self.vector_plot(steps, turn);
        }
        let second_turn = steps.iter().find_map(|step| match *step {
            Step::SecondTurn(points) => Some(points),
            _ => None,
        });
        let second_turn = second_turn.unwrap_or(0);
        let stopping = self.start.velocity as u32;
        let left = |unlimited: u32| {
            self.thrust_for(steps).map_or(unlimited, |thrust| {
                let turning = turn.unsigned_abs() + second_turn.unsigned_abs();
                thrust.saturating_sub(turning + u32::from(roll))
            })
        };
        let speed = match self.stated_change(steps) {
            Some(change) => change,
            None if steps.contains(&Step::FullSpeed) => left(MOST_THRUST) as i32,
            None if steps.contains(&Step::Stop) => -(left(stopping).min(stopping) as i32),
            None => 0,
        };
        Plot::Cinematic(Helm {
            turn,
            speed,
            roll,
            second_turn,
            emergency: steps.contains(&Step::Emergency),
        })
    }

    fn vector_plot(&self, steps: &[Step], turn: i32) -> Plot {
        let has_turn = steps.iter().any(Step::turns);
        let has_burn = steps.iter().any(Step::changes_speed);
        let mut manoeuvres = Vec::new();
        for step in steps {
            let rotation = |points: i32| (points != 0).then_some(Manoeuvre::Rotate(points));
            manoeuvres.extend(match *step {
                Step::Vector(manoeuvre) => Some(manoeuvre),
                Step::Roll => Some(Manoeuvre::Roll),
                Step::Emergency => Some(Manoeuvre::Emergency),
                Step::Turn(points) => rotation(points),
                Step::Hard(_) | Step::About | Step::Face { .. } => rotation(turn),
                Step::ToCourse { .. } if !has_turn => rotation(turn),
                Step::Speed(change @ 1..) => Some(Manoeuvre::Burn(change as u32)),
                Step::FullSpeed => Some(Manoeuvre::Burn(
                    self.thrust_for(steps).unwrap_or(MOST_THRUST),
                )),
                Step::Speed(change @ ..=-1) => {
                    return self.nearest_to_speed(self.start.velocity + f64::from(change));
                }
                Step::ToSpeed { speed, .. } if !has_burn => {
                    return self.nearest_to_speed(speed.into());
                }
                Step::Stop => return self.nearest_to_speed(0.0),
                _ => None,
            });
        }
        let steps = manoeuvres.into_iter().map(|it| match it {
            Manoeuvre::Roll => Step::Roll,
            Manoeuvre::Emergency => Step::Emergency,
            _ => Step::Vector(it),
        });
        let plain = Move {
            steps: steps.collect(),
            is_notation: false,
        };
        plain.plot().unwrap_or(Plot::STEADY)
    }

    /// The vector plot that comes nearest to a speed along the present course.
    fn nearest_to_speed(&self, speed: f64) -> Plot {
        let ideal = self.start.position.step(self.start.heading, speed.max(0.0));
        let miss = |plot: &Plot| {
            movement::fly(self.start, plot, self.options)
                .end
                .position
                .distance(ideal)
        };
        let plots = legal_plots(self.start, self.drive, self.options);
        plots
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .unwrap_or(Plot::STEADY)
    }

    /// The first speed or course that the move states and the plot does not bear out.
    fn misstated(&self, steps: &[Step], plot: &Plot) -> Option<Fault> {
        let end = movement::fly(self.start, plot, self.options).end;
        let speed = |stated: u32, actual: f64| {
            (f64::from(stated) != actual.round())
                .then_some(Fault::VelocityDiffers { stated, actual })
        };
        // Under vector movement, players say `heading` for the facing and for the course alike.
        let course = |stated: Course, motion: &Motion| {
            let agrees = stated == motion.facing || stated == Course::nearest(motion.heading);
            (!agrees).then_some(Fault::CourseDiffers {
                stated,
                actual: motion.facing,
            })
        };
        steps.iter().find_map(|step| match *step {
            Step::StartSpeed(stated) => speed(stated, self.start.velocity),
            Step::ToSpeed { speed: stated, way }
                if f64::from(way) * (f64::from(stated) - self.start.velocity) < 0.0 =>
            {
                speed(stated, self.start.velocity)
            }
            Step::EndSpeed(stated) | Step::ToSpeed { speed: stated, .. } => {
                speed(stated, end.velocity)
            }
            Step::StartCourse(stated) => course(stated, self.start),
            Step::ToCourse { course: stated, .. } => course(stated, &end),
            _ => None,
        })
    }
}
