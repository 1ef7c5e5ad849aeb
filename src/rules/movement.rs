//! Cinematic and vector movement: what a plot costs, and where it leads.

use crate::model::{Course, EDGE, Fault, Helm, Manoeuvre, Motion, Plot, Point, Push, Ship, Unit};
use crate::rulebook::{Edition, Movement, Options, half_thrust};

/// A move: where it ends, and its corners from start to end.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub end: Motion,
    pub trail: Vec<Point>,
}

/// A unit's move on `turn`: its plot, or half of a straight move for a ship that is jumping out.
pub fn next_move(unit: &Unit, plot: &Plot, turn: u32, options: &Options) -> Flight {
    if !unit.ship().is_some_and(|ship| is_jumping_out(ship, turn)) {
        return fly(&unit.motion, plot, options);
    }
    let Flight { mut end, trail } = fly(&unit.motion, &Plot::STEADY, options);
    end.position = trail[0].between(end.position, 0.5);
    Flight {
        end,
        trail: vec![trail[0], end.position],
    }
}

/// Whether the ship was ordered to jump before `turn`, and so leaves on it.
pub(super) fn is_jumping_out(ship: &Ship, turn: u32) -> bool {
    ship.state.jumping_since.is_some_and(|since| since != turn)
}

/// Flies a plot, legal or not.
pub fn fly(start: &Motion, plot: &Plot, options: &Options) -> Flight {
    match (plot, options.movement) {
        (Plot::Cinematic(helm), Movement::Cinematic) => cinematic(start, helm, options.whole_mu),
        (Plot::Cinematic(_), Movement::Vector) => vector(start, &[]),
        (Plot::Vector(steps), _) => vector(start, steps),
    }
}

fn cinematic(start: &Motion, helm: &Helm, whole_mu: bool) -> Flight {
    let course = Course::nearest(start.heading);
    let velocity = (start.velocity + f64::from(helm.speed)).max(0.0);
    let first_leg = if whole_mu {
        (velocity / 2.0).floor()
    } else {
        velocity / 2.0
    };
    let midpoint = start
        .position
        .step(course.turned(helm.turn / 2).degrees(), first_leg);
    let course = course.turned(helm.turn);
    let end = midpoint.step(course.degrees(), velocity - first_leg);
    Flight {
        end: Motion::along(end, course, velocity),
        trail: vec![start.position, midpoint, end],
    }
}

fn vector(start: &Motion, steps: &[Manoeuvre]) -> Flight {
    let mut end = Motion {
        position: start.drift(),
        ..*start
    };
    let drifted = end.position;
    for &step in steps {
        let (points_off_bow, thrust) = match step {
            Manoeuvre::Burn(thrust) => (0, thrust),
            Manoeuvre::Push(Push::Starboard, thrust) => (3, thrust),
            Manoeuvre::Push(Push::Astern, thrust) => (6, thrust),
            Manoeuvre::Push(Push::Port, thrust) => (9, thrust),
            Manoeuvre::Rotate(points) => {
                end.facing = end.facing.turned(points);
                continue;
            }
            Manoeuvre::Roll => continue,
        };
        let direction = end.facing.turned(points_off_bow).degrees();
        end.position = end.position.step(direction, thrust.into());
    }
    // Measuring a pure drift would only add rounding error to the course.
    if end.position != drifted {
        let distance = start.position.distance(end.position);
        end.velocity = (distance + EDGE).round();
        if distance > EDGE {
            end.heading = start.position.direction(end.position);
        }
    }
    Flight {
        end,
        trail: vec![start.position, end.position],
    }
}

/// Whether a ship can fly a plot. `thrust` is None when it has no limit.
pub fn check(
    start: &Motion,
    thrust: Option<u32>,
    plot: &Plot,
    options: &Options,
) -> Result<(), Fault> {
    let thrust = thrust.unwrap_or(u32::MAX);
    match (plot, options.movement) {
        (Plot::Cinematic(helm), Movement::Cinematic) => {
            check_helm(start, thrust, helm, options.edition)
        }
        (Plot::Vector(steps), Movement::Vector) => check_manoeuvres(thrust, steps),
        (Plot::Cinematic(helm), Movement::Vector) if plot.is_steady() => {
            check_manoeuvres(thrust, &[Manoeuvre::Roll][..usize::from(helm.roll)])
        }
        _ => Err(Fault::WrongKindOfPlot),
    }
}

fn check_helm(start: &Motion, thrust: u32, helm: &Helm, edition: &Edition) -> Result<(), Fault> {
    if helm.roll && !edition.can_roll {
        return Err(Fault::NotInTheseRules);
    }
    if start.velocity + f64::from(helm.speed) < 0.0 {
        let velocity = start.velocity;
        return Err(Fault::BrakesPastZero { velocity });
    }
    let turning = helm.turn.unsigned_abs() + u32::from(helm.roll);
    let spins_in_place = start.velocity == 0.0 && helm.speed == 0 && !helm.roll;
    let most = if spins_in_place {
        12
    } else {
        (edition.turn_allowance)(thrust).min(12)
    };
    let needs = turning + helm.speed.unsigned_abs();
    if needs > thrust && !spins_in_place {
        Err(Fault::TooMuchThrust { needs, has: thrust })
    } else if turning > most {
        Err(Fault::TooSharpATurn {
            needs: turning,
            most,
        })
    } else {
        Ok(())
    }
}

fn check_manoeuvres(thrust: u32, steps: &[Manoeuvre]) -> Result<(), Fault> {
    let (mut main_drive, mut needs) = (0, 0);
    let mut kinds = Vec::new();
    for step in steps {
        match *step {
            Manoeuvre::Burn(burn) => {
                main_drive += burn;
                continue;
            }
            Manoeuvre::Push(_, push) => needs += push,
            Manoeuvre::Rotate(_) | Manoeuvre::Roll => needs += 1,
        }
        if kinds.contains(&std::mem::discriminant(step)) {
            return Err(Fault::RepeatedManoeuvre);
        }
        kinds.push(std::mem::discriminant(step));
    }
    let has = half_thrust(thrust);
    if main_drive > thrust {
        Err(Fault::TooMuchThrust {
            needs: main_drive,
            has: thrust,
        })
    } else if needs > has {
        Err(Fault::TooMuchForThrusters { needs, has })
    } else {
        Ok(())
    }
}

/// The nearest plot that the ship can fly. The change of speed gives way first.
pub fn trim(start: &Motion, thrust: Option<u32>, plot: &Plot, options: &Options) -> Plot {
    let budget = thrust.unwrap_or(u32::MAX);
    let trimmed = match plot {
        Plot::Cinematic(helm) => Plot::Cinematic(trim_helm(start, budget, helm, options.edition)),
        Plot::Vector(steps) => Plot::Vector(trim_manoeuvres(budget, steps)),
    };
    let candidates = [plot.clone(), trimmed].into_iter();
    let mut legal = candidates.filter(|plot| check(start, thrust, plot, options).is_ok());
    legal.next().unwrap_or(Plot::STEADY)
}

fn trim_helm(start: &Motion, thrust: u32, helm: &Helm, edition: &Edition) -> Helm {
    let allowance = (edition.turn_allowance)(thrust).min(12);
    let points = helm.turn.unsigned_abs().min(allowance);
    let roll = helm.roll && edition.can_roll && points < allowance;
    let mut change = helm
        .speed
        .unsigned_abs()
        .min(thrust - points - u32::from(roll));
    if helm.speed < 0 {
        change = change.min(start.velocity as u32);
    }
    Helm {
        turn: helm.turn.signum() * points as i32,
        speed: helm.speed.signum() * change as i32,
        roll,
    }
}

fn trim_manoeuvres(thrust: u32, steps: &[Manoeuvre]) -> Vec<Manoeuvre> {
    let mut main_drive = thrust;
    // The rotation has first call on the thrusters, as the burns after it depend on it.
    let rotates = steps
        .iter()
        .any(|step| matches!(step, Manoeuvre::Rotate(_)));
    let mut for_rotation = half_thrust(thrust).min(rotates.into());
    let mut for_the_rest = half_thrust(thrust) - for_rotation;
    let draw = |budget: &mut u32, wanted: u32| {
        let given = wanted.min(*budget);
        *budget -= given;
        (given > 0).then_some(given)
    };
    let afford = |step: &Manoeuvre| match *step {
        Manoeuvre::Burn(burn) => draw(&mut main_drive, burn).map(Manoeuvre::Burn),
        Manoeuvre::Push(way, push) => {
            draw(&mut for_the_rest, push).map(|push| Manoeuvre::Push(way, push))
        }
        Manoeuvre::Rotate(_) => draw(&mut for_rotation, 1).map(|_| *step),
        Manoeuvre::Roll => draw(&mut for_the_rest, 1).map(|_| *step),
    };
    steps.iter().filter_map(afford).collect()
}

/// Whether a plot lights the main drive, which shuts the aft arc.
pub fn burns(plot: &Plot) -> bool {
    match plot {
        Plot::Cinematic(helm) => helm.speed != 0,
        Plot::Vector(steps) => steps
            .iter()
            .any(|step| matches!(step, Manoeuvre::Burn(1..))),
    }
}
