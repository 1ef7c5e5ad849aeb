//! The grammar of one order, such as `fire at Heron within 12`.
//!
//! The rules are in `commands`. Where several fit, the one whose names are best known wins, and of
//! equals the first.

use super::commands::{RULES, Rule, VERBLESS_RULES, plain_order};
use super::objects::{self, Objects};
use super::vocabulary::{Group, Term};
use super::words::{Tokens, Words};
use super::{Writer, edict, fire, heading, movement, special};
use crate::model::{
    Clause, Likeness, Manner, Mission, Move, Names, Order, OrderKind, Request, Shorthand, Step,
};

/// What some words could mean.
#[derive(Clone, Debug, Default)]
pub struct Interpretation {
    /// A list, as in `launch A, B`, gives several.
    pub clauses: Vec<Clause>,
    /// Zero if every name in it is known.
    pub cost: u32,
    pub manner: Manner,
    pub reference: Option<Reference>,
}

/// Something that a reading takes from the orders above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A bare `fire`: the target last named on the line, or else the nearest.
    Unsaid,
    /// `fire at her`, which is the same, but for which the nearest is only a guess.
    Pronoun,
    /// `the same target`.
    SameTarget,
    /// `follow her` or `cover her`: the friend last named on the line, or else the unit above.
    Friend,
    /// `ditto`: the orders of the unit above.
    Ditto,
    /// `same`, which could also mean as on the last turn.
    Same,
}

impl Interpretation {
    pub fn of(clause: Clause) -> Self {
        Self {
            clauses: vec![clause],
            ..Self::default()
        }
    }

    pub fn order(order: Order<String>) -> Self {
        Self::of(Clause::Order(order))
    }

    pub fn orders(orders: impl IntoIterator<Item = Order<String>>) -> Self {
        Self {
            clauses: orders.into_iter().map(Clause::Order).collect(),
            ..Self::default()
        }
    }

    pub fn shorthand(shorthand: Shorthand) -> Self {
        Self::of(Clause::Shorthand(shorthand))
    }

    pub fn mission(mission: Mission<String>) -> Self {
        Self::order(Order::Mission(mission))
    }

    /// Orders that are the same as those of the unit above, whose name is filled in later.
    pub fn ditto(reference: Reference) -> Self {
        Self {
            reference: Some(reference),
            ..Self::shorthand(Shorthand::SameAs(String::new(), None))
        }
    }
}

/// The best reading of the words as one order, with any courtesies and labels round it.
pub fn read(words: Words, writer: &Writer) -> Option<Interpretation> {
    /// No writer puts more words than this before an order.
    const MOST_LEADS: usize = 6;
    let mut readings = Vec::new();
    let mut next = Some(without_rejected(words, writer));
    for _ in 0..=MOST_LEADS {
        let Some((words, manner)) = next else { break };
        readings.extend(with_tail(words, manner, writer));
        if readings.last().is_some_and(|reading| reading.cost == 0) {
            break;
        }
        next = without_lead(words, manner);
    }
    readings.into_iter().min_by_key(|reading| reading.cost)
}

/// In `S1+2, not P1+2` the second order is the one that the first replaces.
fn without_rejected<'w>(words: Words<'w>, writer: &Writer) -> (Words<'w>, Manner) {
    let is_rejected = |rest: Words| {
        rest.is(Term::Port)
            || rest.is(Term::Starboard)
            || movement::read(rest.text()).is_some()
            || writer.names.unit(rest.text()) == Likeness::Whole
    };
    match words.split(Term::Not) {
        Some((wanted, rest)) if !wanted.is_empty() && is_rejected(rest) => {
            (wanted, Manner::Instead)
        }
        _ => (words, Manner::Plain),
    }
}

fn without_lead(words: Words, manner: Manner) -> Option<(Words, Manner)> {
    let labels = [Term::Label, Term::FireLabel].into_iter();
    let labelled = labels.filter_map(|label| words.strip(label)?.strip(Term::Colon));
    let mut leads = (labelled.map(|rest| (rest, manner)))
        .chain(words.strip(Term::Also).map(|rest| (rest, Manner::Also)))
        .chain(
            words
                .strip(Term::Instead)
                .map(|rest| (rest, Manner::Instead)),
        )
        .chain(words.strip(Term::Lead).map(|rest| (rest, manner)));
    let (rest, manner) = leads.next()?;
    let is_mark = matches!(rest.first(), "," | ":");
    Some((rest.from(usize::from(is_mark)), manner))
}

/// The best reading with none, some or all of the closing words taken off.
fn with_tail(mut words: Words, mut manner: Manner, writer: &Writer) -> Option<Interpretation> {
    let (mut readings, mut must_stand) = (Vec::new(), false);
    loop {
        let stands = |clause: &Clause| match clause {
            Clause::Order(order) => order.kind().stands(),
            other => matches!(
                other,
                Clause::Shorthand(Shorthand::Everything(_) | Shorthand::Within(_))
            ),
        };
        let reading = core(words, writer).filter(|it| !must_stand || it.clauses.iter().all(stands));
        readings.extend(reading.map(|reading| Interpretation { manner, ..reading }));
        let mut tails = [Term::Tail, Term::EveryTurn, Term::Also, Term::Instead].into_iter();
        let tail = tails.find_map(|term| Some((term, words.strip_end(term)?)));
        let is_settled = readings.last().is_some_and(|reading| reading.cost == 0);
        let Some((term, rest)) = tail.filter(|_| !is_settled) else {
            return readings.into_iter().min_by_key(|reading| reading.cost);
        };
        match term {
            Term::EveryTurn => must_stand = true,
            Term::Also => manner = Manner::Also,
            Term::Instead => manner = Manner::Instead,
            _ => {}
        }
        words = rest.skip_end(Term::Separator);
    }
}

fn core(words: Words, writer: &Writer) -> Option<Interpretation> {
    if words.is_empty() {
        return None;
    } else if let Some(order) = after_means(words, writer) {
        return core(order, writer);
    }
    let try_rule = |rule: Rule, words: Words| {
        let objects = Objects::new(*writer);
        let reading = rule(words, &objects)?;
        let reference = reading
            .reference
            .or(objects.has_pronoun.get().then_some(Reference::Pronoun));
        Some(Interpretation {
            cost: objects.cost(),
            reference,
            ..reading
        })
    };
    let special = special::rules(words, writer.book)
        .filter_map(|(rule, rest)| try_rule(rule, rest))
        .min_by_key(|reading| reading.cost);

    // `set speed 10` changes the ship's record if the GM writes it, and is a move from a player.
    let edict = gm_order(words, writer);
    if edict.is_some() && writer.names.is_gm() {
        return edict;
    } else if special.as_ref().is_some_and(|reading| reading.cost == 0) {
        return special;
    } else if let Some(written) = movement::read_in_game(words.text(), &writer.book.options)
        .or_else(|| out_of_order(words))
        .filter(|_| words.last() != ":")
    {
        return Some(Interpretation::of(Clause::Move(written)));
    }
    let mut whole = words.terms().filter(|&(_, length)| length == words.len());
    let plain = whole.find_map(|(term, _)| plain_order(term));
    if let Some(reading) = plain.or_else(|| request(words)).or_else(|| label(words)) {
        return Some(reading);
    }
    let with_verbs = RULES.iter().filter_map(|&(verb, rule)| {
        let rest = words.strip(verb).filter(|rest| rest.first() != ",")?;
        try_rule(rule, rest.strip(Term::Colon).unwrap_or(rest))
    });
    let labelled = words
        .strip(Term::FireLabel)
        .and_then(|rest| rest.strip(Term::Colon));
    let readings = (special.into_iter())
        .chain(edict)
        .chain(with_verbs)
        .chain(labelled.and_then(|rest| try_rule(fire::after_verb, rest)))
        .chain(
            VERBLESS_RULES
                .iter()
                .filter_map(|&rule| try_rule(rule, words)),
        );
    let best = readings.min_by_key(|reading| reading.cost);
    match best {
        Some(reading) if reading.cost == 0 => Some(reading),
        best => with_heading(words, writer).or(best),
    }
}

/// The order in `use the ADFC to cover Heron`.
fn after_means<'w>(words: Words<'w>, writer: &Writer) -> Option<Words<'w>> {
    let (means, order) = words.strip(Term::Use)?.split(Term::To)?;
    let is_for_means = order.starts_with(Term::Defend) || order.starts_with(Term::Scan);
    (is_for_means && is_means(means, writer.names)).then_some(order)
}

pub fn is_means(words: Words, names: &dyn Names) -> bool {
    let means = words.skip(Term::Determiner);
    means.is(Term::Defend) || means.is(Term::Scan) || names.system(means.text()).is_known()
}

/// `burn 4 after rotating 1 to port`.
fn out_of_order(words: Words) -> Option<Move> {
    let at = words
        .iter()
        .position(|word| matches!(word, "after" | "before"))?;
    let [a, b] = [words.before(at), words.from(at + 1)].map(|part| movement::read(part.text()));
    let (first, second) = if words.from(at).first() == "after" {
        (b?, a?)
    } else {
        (a?, b?)
    };
    let clashes = |step: &Step| second.steps.iter().any(|other| step.repeats(other));
    (!first.steps.iter().any(clashes)).then(|| Move {
        steps: [&first.steps[..], &second.steps].concat(),
        ..first
    })
}

fn request(words: Words) -> Option<Interpretation> {
    let request = match Some(words.first()).filter(|_| words.is(Term::Request))? {
        "status" => Request::Status,
        "resend" => Request::Resend,
        "help" => Request::Help,
        "plan" => Request::Plan,
        "advise" | "advice" => Request::Advise,
        "wait" => Request::Wait,
        _ => Request::Ready,
    };
    Some(Interpretation::of(Clause::Request(request)))
}

/// A label with nothing after it, or with `none`.
fn label(words: Words) -> Option<Interpretation> {
    let value = |label: Term| words.strip(label)?.strip(Term::Colon);
    let layout = Interpretation::of(Clause::PassedOver(crate::model::Skip::Layout));
    match (value(Term::FireLabel), value(Term::Label)) {
        (Some(value), _) if value.is(Term::Nothing) || value.is(Term::Hold) => {
            Some(Interpretation::order(Order::Hold(None)))
        }
        (Some(value), _) if value.is_empty() => Some(layout),
        (_, Some(value)) if value.is_empty() || value.is(Term::Nothing) => Some(layout),
        _ => None,
    }
}

/// Those that take any name cost as much as an unknown one, unless it is known or the GM wrote it.
fn gm_order(words: Words, writer: &Writer) -> Option<Interpretation> {
    use crate::model::Edict::{Add, Destroy, Fit, Restore};
    let clause = edict::read(words.text(), writer.book)?;
    let is_sure = match &clause {
        Clause::Edict {
            edict: Destroy(name) | Restore(name),
            ..
        } => writer.names.system(name).is_known(),
        Clause::Edict {
            edict: Add { file, .. },
            ..
        } => file.contains('.'),
        Clause::Edict { edict: Fit(_), .. } => false,
        _ => true,
    };
    let cost = if is_sure || writer.names.is_gm() {
        0
    } else {
        objects::UNKNOWN
    };
    Some(Interpretation {
        cost,
        ..Interpretation::of(clause)
    })
}

/// An order with its ships inside it: `+2 for the cruisers`, or `slow the fleet to 4`.
fn with_heading(words: Words, writer: &Writer) -> Option<Interpretation> {
    const LONGEST_HEADING: usize = 5;
    let links = [
        (Term::For, None),
        (Term::With, Some(OrderKind::Fire)),
        (Term::From, Some(OrderKind::Launch)),
    ];
    let at_end = links.into_iter().filter_map(|(link, kind)| {
        let (order, whom) = words.split(link)?;
        Some((order.text().to_owned(), whom, kind))
    });
    let verbs = words
        .terms()
        .filter(|(term, _)| term.group() == Group::MoveVerb);
    let after_verb = verbs.flat_map(|(_, length)| {
        let (verb, rest) = (words.before(length).text(), words.from(length));
        let ends = (1..rest.len().min(LONGEST_HEADING + 1)).rev();
        ends.map(move |end| {
            (
                format!("{verb} {}", rest.from(end).text()),
                rest.before(end),
                None,
            )
        })
    });
    at_end.chain(after_verb).find_map(|(order, whom, kind)| {
        let (heading, _) = heading::read(whom, writer.names).filter(|it| it.1.is_known())?;
        let tokens = Tokens::of(&order);
        let is_of_kind =
            |clause: &Clause| matches!(clause, Clause::Order(order) if kind == Some(order.kind()));
        let mut reading = core(tokens.words(), writer)
            .filter(|it| it.cost == 0 && (kind.is_none() || it.clauses.iter().all(is_of_kind)))
            // `wait for the carrier` is not said to the referee.
            .filter(|it| !matches!(it.clauses[..], [Clause::Request(_)]))?;
        reading.clauses.insert(0, Clause::Heading(heading));
        Some(reading)
    })
}
