//! Words that stand for something said before them: `her`, `the same target`, `ditto`, `both`.

use super::pieces::Piece;
use super::table::{EARLIER, GUESS};
use crate::model::{
    Clause, Heading, Member, Mission, Order, OrderKind, Shorthand, Steering, Step, Target,
};
use crate::orders::names::{Among, Names};
use crate::orders::syntax::{self, Layout, Token, Tokens, quoted, write_group, write_target};

/// No line is offered in more ways than this.
const MOST_GUESSES: usize = 3;

/// What the orders so far have named.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    /// The last two, the latest at the end.
    headings: Vec<Heading>,
    targets: Option<String>,
    /// Of the last order.
    kind: Option<OrderKind>,
    on_line: OnLine,
}

/// A pronoun does not reach beyond its own line.
#[derive(Clone, Debug, Default)]
struct OnLine {
    members: Vec<Member>,
    target: Option<String>,
    friend: Option<String>,
}

impl Earlier {
    pub fn note(&mut self, clause: &Clause) {
        if clause.is_order() {
            self.kind = kind_to_correct(clause);
        }
        let targets = match clause {
            Clause::Heading(heading) => {
                self.headings.drain(..self.headings.len().saturating_sub(1));
                self.headings.push(heading.clone());
                let is_new = |member: &&Member| !self.on_line.members.contains(member);
                let members = Vec::from_iter(heading.members.iter().filter(is_new).cloned());
                return self.on_line.members.extend(members);
            }
            Clause::Order(Order::Defend(name) | Order::Steer(Steering::Follow(name))) => {
                return self.on_line.friend = Some(quoted(name));
            }
            Clause::Order(Order::Fire(fire)) | Clause::Shorthand(Shorthand::Everything(fire)) => {
                fire.targets.clone()
            }
            Clause::Order(Order::Scan(name)) => vec![Target::Unit(name.clone())],
            Clause::Order(
                Order::Steer(Steering::CloseOn(target) | Steering::KeepRange(target, _))
                | Order::Mission(Mission::Attack(target)),
            ) => vec![target.clone()],
            Clause::Move(written) => {
                Vec::from_iter(written.steps.iter().filter_map(|step| match step {
                    Step::Face { target, .. } => Some(target.clone()),
                    _ => None,
                }))
            }
            _ => return,
        };
        if let Some(first) = targets.first() {
            self.on_line.target = Some(write_target(first));
            self.targets = Some(Vec::from_iter(targets.iter().map(write_target)).join(", "));
        }
    }

    /// Joins a line's phrases, with all that they refer to filled in. Gives the texts, and
    /// whether they are guesses.
    pub(super) fn fill_in(&self, phrases: &[Piece], line: &Tokens) -> Option<(Vec<String>, bool)> {
        let (mut earlier, names, tokens) = (self.clone(), line.names, &line.list);
        earlier.on_line = OnLine::default();
        let (mut line, mut follows_unread) = (String::new(), false);
        for phrase in phrases {
            let Piece::Read(phrase) = phrase else {
                let names_ship = |token: &Token| token.is_name(Among::Own);
                let is_reason = matches!(phrase, Piece::Reason(at) if !tokens[at.clone()].iter().any(names_ship));
                follows_unread |= names.fleet_size() != 1 && !is_reason;
                continue;
            };
            if phrase.is_empty() {
                continue;
            }
            let mut pieces = phrase.split(EARLIER);
            let mut text = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let rest = piece.trim_start_matches(char::is_alphabetic);
                let word = &piece[..piece.len() - rest.len()];
                text += &earlier.referent(word, text.contains(':'), names)?;
                text += rest;
            }
            let first = choices(&text).swap_remove(0);
            let parsed = syntax::parse(&Tokens::of(&first, names), &Layout::default())?;
            // The words that were not read may have named another ship.
            let needs_heading = parsed.clauses().next().is_some_and(Clause::is_order);
            if needs_heading && follows_unread {
                return None;
            }
            let new = parsed
                .clauses()
                .find(|it| it.is_order())
                .and_then(kind_to_correct);
            if phrase.ends_with("corrects") && (new.is_none() || new != earlier.kind) {
                text.extend(GUESS);
            }
            follows_unread &= !parsed.starts_with_heading();
            parsed.clauses().for_each(|clause| earlier.note(clause));
            line.extend([if line.is_empty() { "" } else { "; " }, &text]);
        }
        Some((choices(&line), line.contains(GUESS)))
    }

    /// `is_headed` says that the phrase has a heading of its own, which has not been noted yet.
    fn referent(&self, word: &str, is_headed: bool, names: &Names) -> Option<String> {
        let above = || {
            let heading = self.headings.iter().nth_back(usize::from(!is_headed))?;
            let (Member::Named(name) | Member::Every(name)) = heading.members.first()? else {
                return None;
            };
            Some(quoted(name))
        };
        let (members, target) = (self.on_line.members.clone(), self.on_line.target.clone());
        let [open, or, close] = GUESS;
        match word {
            "corrects" => Some(String::new()),
            "above" => above(),
            "friend" => self.on_line.friend.clone().or_else(above),
            "targets" => self.targets.clone(),
            "target" if target.is_none() && !names.has_one_enemy() => {
                Some(format!("{open}nearest{or}{close}"))
            }
            "target" | "unsaid" => target.or(Some("nearest".to_owned())),
            _ if members.is_empty() || (word == "both" && members.len() > 2) => None,
            _ => {
                let except = Vec::new();
                let mut heading = write_group(&Heading { members, except });
                heading.pop().map(|_| heading)
            }
        }
    }
}

/// A move or a fire order, which a second one takes the place of. Other orders stand side by side.
fn kind_to_correct(clause: &Clause) -> Option<OrderKind> {
    match clause {
        Clause::Move(_) => Some(OrderKind::Plot),
        Clause::Order(order) => Some(order.kind()).filter(|&kind| kind == OrderKind::Fire),
        _ => None,
    }
}

/// Each way of choosing among the guesses in a text. Never empty.
fn choices(text: &str) -> Vec<String> {
    let [open, or, close] = GUESS;
    let (to_close, after) = text.split_once(close).unwrap_or_default();
    let Some((before, guess)) = to_close.rsplit_once(open) else {
        return vec![text.to_owned()];
    };
    let mut options = Vec::from_iter(guess.split(or).map(str::trim).filter(|it| !it.is_empty()));
    options.resize(options.len().max(1), "");
    let with = |option| choices(&format!("{before}{option}{after}"));
    options.iter().flat_map(with).take(MOST_GUESSES).collect()
}
