//! Words that stand for something above them: `her`, `the same target`, `ditto`.

use crate::formats::orders::clause::Reference;
use crate::formats::orders::line::Found;
use crate::model::{
    Advice, Clause, FireOrder, Fix, Heading, Member, Mission, Names, Order, Shorthand, Steering,
    Step, Target,
};

/// What the orders so far have named.
pub struct Named {
    has_one_enemy: bool,
    /// The first name in each heading.
    headings: Vec<String>,
    /// The targets last named, and the number of their line.
    last_targets: Option<(Vec<Target<String>>, usize)>,
    last_friends: Option<(Vec<Target<String>>, usize)>,
}

impl Named {
    pub fn new(names: &dyn Names) -> Self {
        Self {
            has_one_enemy: names.has_one_enemy(),
            headings: Vec::new(),
            last_targets: None,
            last_friends: None,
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
        let is_friend = matches!(
            found.clause,
            Clause::Order(Order::Defend(_) | Order::Steer(Steering::Follow(_)))
        );
        let last = if is_friend {
            &mut self.last_friends
        } else {
            &mut self.last_targets
        };
        if let Some(targets) = targets_of(&mut found.clause) {
            *last = Some((targets, line));
        }
        doubt
    }

    fn fill_in(&self, found: &mut Found, line: usize) -> Option<Advice> {
        let (reference, clause) = (found.reference?, &mut found.clause);
        let above = self
            .headings
            .iter()
            .rev()
            .nth(1)
            .filter(|name| !name.is_empty());
        let last = match reference {
            Reference::Friend => self.last_friends.as_ref(),
            _ => self.last_targets.as_ref(),
        };
        let on_line = last
            .filter(|(_, named_on)| *named_on == line)
            .map(|it| &it.0);
        let last_turn = [Fix::Order("same as last turn".to_owned())];
        let missing = match (reference, last, above) {
            (Reference::Unsaid | Reference::Pronoun, ..) => {
                let is_guess =
                    reference == Reference::Pronoun && on_line.is_none() && !self.has_one_enemy;
                on_line.inspect(|targets| set_targets(clause, targets));
                return is_guess.then(|| {
                    Advice::new("this names no ship, so it was taken to mean the nearest enemy")
                });
            }
            (Reference::SameTarget, Some((targets, _)), _) => {
                set_targets(clause, targets);
                return None;
            }
            (Reference::SameTarget, None, _) => {
                Advice::new("no order above this one names a target")
                    .hint("name the target. Last turn's fire orders stand without being sent again")
                    .fixes([Fix::Order("fire at nearest".to_owned())])
            }
            (Reference::Friend, ..) => {
                let above = above.map(|name| vec![Target::Unit(name.clone())]);
                match on_line.or(above.as_ref()) {
                    Some(friend) => {
                        set_targets(clause, friend);
                        return None;
                    }
                    None => Advice::new("this does not say which ship it means"),
                }
            }
            (Reference::Ditto | Reference::Same, _, Some(above)) => {
                *clause = Clause::Shorthand(Shorthand::SameAs(above.clone(), None));
                let advice = Advice::new(format!("this was taken to mean the same as {above}"));
                return (reference == Reference::Same).then(|| advice.fixes(last_turn));
            }
            (Reference::Ditto | Reference::Same, _, None) => {
                Advice::new("this does not say the same as what")
                    .hint("write \"same as\" and a ship's name")
                    .fixes(last_turn)
            }
        };
        *clause = Clause::Unreadable(missing);
        None
    }
}

/// An order that takes one target takes the first.
fn set_targets(clause: &mut Clause, targets: &[Target<String>]) {
    if let Some(fire) = fire_order(clause) {
        fire.targets = targets.to_vec();
    } else if let Some(target) = sole_target(clause) {
        target.clone_from(&targets[0]);
    } else if let (Some(name), Target::Unit(target)) = (sole_name(clause), &targets[0]) {
        name.clone_from(target);
    }
}

fn targets_of(clause: &mut Clause) -> Option<Vec<Target<String>>> {
    (fire_order(clause).map(|fire| fire.targets.clone()))
        .or_else(|| Some(vec![sole_target(clause)?.clone()]))
        .or_else(|| Some(vec![Target::Unit(sole_name(clause)?.clone())]))
}

fn fire_order(clause: &mut Clause) -> Option<&mut FireOrder<String>> {
    match clause {
        Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)) => {
            Some(fire)
        }
        _ => None,
    }
}

fn sole_name(clause: &mut Clause) -> Option<&mut String> {
    match clause {
        Clause::Order(
            Order::Scan(name) | Order::Defend(name) | Order::Steer(Steering::Follow(name)),
        ) => Some(name),
        _ => None,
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
