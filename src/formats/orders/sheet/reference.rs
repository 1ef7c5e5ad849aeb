//! Words that stand for something above them: `her`, `the same target`, `ditto`.

use crate::formats::orders::clause::Reference;
use crate::formats::orders::line::Found;
use crate::model::{
    Advice, Clause, Fix, Heading, Member, Mission, Names, Order, Shorthand, Steering, Step, Target,
};

/// What the orders so far have named.
pub struct Named {
    has_one_enemy: bool,
    /// The first name in each heading.
    headings: Vec<String>,
    /// The targets last named, and the number of their line.
    last_targets: Option<(Vec<Target<String>>, usize)>,
}

impl Named {
    pub fn new(names: &dyn Names) -> Self {
        Self {
            has_one_enemy: names.has_one_enemy(),
            headings: Vec::new(),
            last_targets: None,
        }
    }

    pub fn has_heading(&self) -> bool {
        !self.headings.is_empty()
    }

    pub fn note_heading(&mut self, heading: &Heading) {
        self.headings.push(match heading.members.first() {
            Some(Member::Named(name) | Member::Every(name)) => name.clone(),
            _ => String::new(),
        });
    }

    /// Puts in what a clause refers to, and notes its targets. Gives any doubt about the reference.
    pub fn resolve(&mut self, found: &mut Found, line: usize) -> Option<Advice> {
        let doubt = self.fill_in(found, line);
        if let Some(targets) = targets_of(&mut found.clause) {
            self.last_targets = Some((targets, line));
        }
        doubt
    }

    fn fill_in(&self, found: &mut Found, line: usize) -> Option<Advice> {
        let reference = found.reference?;
        let above = self
            .headings
            .iter()
            .rev()
            .nth(1)
            .filter(|name| !name.is_empty());
        let last_turn = Fix::Order("same as last turn".to_owned());
        let targets = self.last_targets.as_ref();
        let targets =
            targets.filter(|(_, named_on)| reference == Reference::SameTarget || *named_on == line);
        match (&mut found.clause, targets, above) {
            (
                Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)),
                Some((targets, _)),
                _,
            ) => fire.targets.clone_from(targets),
            (Clause::Order(Order::Scan(name)), Some((targets, _)), _) => {
                if let Target::Unit(target) = &targets[0] {
                    name.clone_from(target);
                }
            }
            (Clause::Order(Order::Steer(Steering::Follow(leader))), _, Some(above)) => {
                leader.clone_from(above)
            }
            (clause, ..) if reference == Reference::Leader => {
                *clause = Clause::Unreadable(Advice::new("this does not say whom to follow"));
            }
            (clause, Some((targets, _)), _) if reference == Reference::Pronoun => {
                sole_target(clause)
                    .into_iter()
                    .for_each(|target| target.clone_from(&targets[0]));
            }
            (_, None, _) if reference == Reference::Pronoun && !self.has_one_enemy => {
                return Some(Advice::new(
                    "this names no ship, so it was taken to mean the nearest enemy",
                ));
            }
            (clause, None, _) if reference == Reference::SameTarget => {
                let advice = Advice::new("no order above this one names a target");
                let advice = advice.hint(
                    "name the target. Last turn's fire orders stand without being sent again",
                );
                *clause =
                    Clause::Unreadable(advice.fixes([Fix::Order("fire at nearest".to_owned())]));
            }
            (Clause::Shorthand(Shorthand::SameAs(ship, _)), _, Some(above)) => {
                ship.clone_from(above);
                let advice = Advice::new(format!("this was taken to mean the same as {above}"));
                return (reference == Reference::Same).then(|| advice.fixes([last_turn]));
            }
            (clause @ Clause::Shorthand(Shorthand::SameAs(..)), ..) => {
                let advice = Advice::new("this does not say the same as what")
                    .hint("write \"same as\" and a ship's name");
                *clause = Clause::Unreadable(advice.fixes([last_turn]));
            }
            _ => {}
        }
        None
    }
}

fn targets_of(clause: &mut Clause) -> Option<Vec<Target<String>>> {
    match clause {
        Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)) => {
            Some(fire.targets.clone())
        }
        Clause::Order(Order::Scan(name)) => Some(vec![Target::Unit(name.clone())]),
        _ => Some(vec![sole_target(clause)?.clone()]),
    }
}

fn sole_target(clause: &mut Clause) -> Option<&mut Target<String>> {
    match clause {
        Clause::Order(
            Order::Steer(Steering::CloseOn(target) | Steering::KeepRange(target, _))
            | Order::Mission(Mission::Attack(target)),
        ) => Some(target),
        Clause::Move(written) => written.steps.iter_mut().find_map(|step| match step {
            Step::Face { target, .. } => Some(target),
            _ => None,
        }),
        _ => None,
    }
}
