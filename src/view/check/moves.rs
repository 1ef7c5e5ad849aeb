//! Taking in the pieces of a ship's move.

use super::checker::{Checker, Task};
use crate::model::{Fault, Manner, Move, Order, Plot, Steering, Step, Target, Unit};
use crate::rules::movement;
use crate::view::plots::{Mover, Unplotted};
use crate::view::{Offer, Problem, Reason, Role};

impl Checker<'_> {
    pub(super) fn take_move(
        &mut self,
        task: Task,
        unit: &Unit,
        piece: &Move,
    ) -> Result<(), Problem> {
        if self
            .draft(unit.id)
            .is_beaten(&Order::Plot(Plot::STEADY), task.rank)
        {
            return Ok(());
        }
        let joined = self.joined(task, unit, piece);
        let written = joined.clone().unwrap_or_else(|| piece.clone());
        let plot = self.plot(task, unit, &written)?;
        if written.steps.contains(&Step::Stop) {
            let speed = movement::fly(&unit.motion, &plot, self.view.options())
                .end
                .velocity;
            if speed > 0.0 {
                self.fates
                    .doubt(task.entry, Reason::CannotStop(unit.id, speed));
            }
        }
        if self.accept(task, unit, Order::Plot(plot), joined.is_some())? {
            self.draft(unit.id).written_move = Some((written, task.rank, task.entry));
        }
        Ok(())
    }

    /// In `full speed, close on Heron` the helm order only says which way, and so does not stand.
    pub(super) fn take_helm_order(
        &mut self,
        task: Task,
        unit: &Unit,
        written: &Order<String>,
    ) -> Option<Result<(), Problem>> {
        let Order::Steer(Steering::CloseOn(target)) = written else {
            return None;
        };
        let (so_far, rank, _) = self.draft(unit.id).written_move.as_ref()?;
        let face = Move::of(Step::Face {
            target: target.clone(),
            away: false,
        });
        (*rank == task.rank && is_only_speed(so_far)).then(|| self.take_move(task, unit, &face))
    }

    /// The piece with the move so far. None if it stands alone, or says again what that did.
    fn joined(&mut self, task: Task, unit: &Unit, piece: &Move) -> Option<Move> {
        let (view, manner) = (self.view, self.entries[task.entry].manner);
        let filed = self.earlier.plot(unit.id);
        let numbers = &self.scopes.numbers;
        let draft = self.drafts.entry(unit.id).or_default();
        let closing = draft.given.iter().find_map(|given| match given.order {
            Order::Steer(Steering::CloseOn(ref target))
                if given.rank == task.rank && is_only_speed(piece) =>
            {
                Some(target.clone())
            }
            _ => None,
        });
        let (mut so_far, is_same_heading) = match (&draft.written_move, closing) {
            (_, Some(target)) => {
                let target: Target<String> = target.map(|&id| view.name(id).to_owned());
                (
                    Move::of(Step::Face {
                        target,
                        away: false,
                    }),
                    true,
                )
            }
            (Some((so_far, rank, entry)), _) if *rank == task.rank => {
                (so_far.clone(), numbers[*entry] == numbers[task.entry])
            }
            _ => (
                Move::from(filed.filter(|&plot| {
                    manner == Manner::Also || Some(plot) == draft.form_plot.as_ref()
                })?),
                false,
            ),
        };
        // Vector steps under one heading are flown one after another.
        let clashes = |new: &Step, old: &Step| {
            new.repeats(old)
                && !(is_same_heading && matches!((new, old), (Step::Vector(_), Step::Vector(_))))
        };
        let overlaps = piece
            .steps
            .iter()
            .any(|new| so_far.steps.iter().any(|old| clashes(new, old)));
        if overlaps || piece.steps == [Step::Steady] || manner == Manner::Instead {
            return None;
        }
        let is_face = matches!(piece.steps[..], [Step::Face { .. }]);
        let at = if is_face { 0 } else { so_far.steps.len() };
        so_far.steps.splice(at..at, piece.steps.iter().cloned());
        so_far.is_notation |= piece.is_notation;
        Some(so_far)
    }

    fn plot(&mut self, task: Task, unit: &Unit, written: &Move) -> Result<Plot, Problem> {
        let view = self.view;
        let mut mark = None;
        for step in &written.steps {
            if let Step::Face { target, .. } = step {
                let target = self.named(task, unit, |namer| namer.target(target, Role::Guide))?;
                let found = view.enemy_for(unit, &target);
                mark = Some(
                    found
                        .ok_or(Reason::illegal(unit.id, Fault::NoTarget))?
                        .motion
                        .drift(),
                );
            }
        }
        let drive = view.drive(unit);
        let pilot = Mover {
            start: &unit.motion,
            drive,
            options: view.options(),
            mark,
        };
        let plotted = pilot.plot(written);
        let check = |plot: &Plot| self.validator.order(unit, &Order::Plot(plot.clone()));
        let (fault, meant) = match plotted {
            Ok(plot) => match check(&plot) {
                Ok(()) => return Ok(plot),
                Err(fault) => (fault, vec![plot]),
            },
            // That the ship cannot be steered at all says more than what is wrong with the plot.
            Err(Unplotted { fault, meant }) => match meant.first().map(check) {
                Some(Err(other)) if fault != Fault::WrongKindOfPlot => (other, meant),
                _ => (fault, meant),
            },
        };
        let trimmed = meant
            .iter()
            .map(|plot| movement::trim(&unit.motion, drive, plot, view.options()));
        let mut fits: Vec<Plot> = trimmed.filter(|plot| check(plot).is_ok()).take(2).collect();
        fits.dedup();
        let offer = |plot: &Plot| Offer::order(unit.id, Order::Plot(plot.clone()));
        let risky = meant.first().filter(|_| view.options().emergency_thrust);
        let risky = risky
            .filter(|plot| check(plot).is_err())
            .and_then(as_emergency);
        let risky = risky.filter(|plot| check(plot).is_ok());
        Err(Problem {
            offers: fits.iter().chain(&risky).map(offer).collect(),
            reason: Reason::Illegal {
                unit: unit.id,
                order: meant
                    .into_iter()
                    .next()
                    .map(|plot| Box::new(Order::Plot(plot))),
                fault,
                fits: fits.into_iter().next(),
            },
        })
    }
}

fn as_emergency(plot: &Plot) -> Option<Plot> {
    let mut written = Move::from(plot);
    written.steps.push(Step::Emergency);
    written.plot()
}

fn is_only_speed(written: &Move) -> bool {
    let is_speed = |step: &Step| {
        step.changes_speed() || matches!(step, Step::ToSpeed { .. } | Step::SpeedTimes(_))
    };
    written.steps.iter().all(is_speed)
}
