//! Orders in the tidy form, which reads back to the same orders.

use super::commands::PLAIN;
use super::cursor::{is_keyword, is_listed};
use crate::formats::plain_mark;
use crate::model::words::{count, words};
use crate::model::{
    Action, AimPoint, AimedOrder, Audience, Bearing, Boarding, BoardingTask, Clause, Edict, Entry,
    FireOrder, Heading, Manner, Member, Mission, Move, OPPONENT, Order, Placement, Plot, Steering,
    Step, Target,
};
use crate::rulebook::Movement;

pub fn write_heading(unit: &str) -> String {
    format!("{}:", quoted(unit))
}

pub fn write_group(heading: &Heading) -> String {
    let member = |member: &Member| match member {
        Member::All => "all".to_owned(),
        Member::Rest => "the rest".to_owned(),
        Member::Named(name) => quoted(name),
        Member::Every(name) => format!("every {}", quoted(name)),
    };
    let members: Vec<String> = heading.members.iter().map(member).collect();
    match heading.except.as_slice() {
        [] => format!("{}:", members.join(", ")),
        except => format!("{} except {}:", members.join(", "), list(except)),
    }
}

pub fn write_order(order: &Order<String>) -> String {
    let with = |verb: &str, name: &str| format!("{verb} {}", quoted(name));
    match order {
        Order::Deploy(Placement { at, course, speed }) => {
            let (course, speed) = (optional("course", *course), optional("speed", *speed));
            format!("deploy at {},{}{course}{speed}", at.x, at.y)
        }
        Order::Plot(plot) => plot.to_string(),
        Order::Steer(Steering::Follow(ship)) => with("follow", ship),
        Order::Steer(Steering::CloseOn(ship)) => format!("close on {}", write_target(ship)),
        Order::Steer(Steering::KeepRange(ship, range)) => {
            format!("keep range {range} from {}", write_target(ship))
        }
        Order::Fire(fire) => write_fire(fire),
        Order::Hold(None) => "hold fire".to_owned(),
        Order::Hold(Some(weapon)) => with("hold", weapon),
        Order::FireAtWill => "fire at will".to_owned(),
        Order::Truce(side) => with("hold fire at", side.name()),
        Order::Spare(ship) => with("don't fire at", ship),
        Order::Aim(systems) => format!("aim {}", aimed_systems(systems)),
        Order::Repair(systems) => format!("repair {}", list(systems)),
        Order::Defend(ship) => with("defend", ship),
        Order::Launch(group) => with("launch", group),
        Order::Recover(group) => with("recover", group),
        Order::Salvo(at) => format!("salvo at {}", aim_point(at)),
        Order::Missile(ship) => with("missile at", ship),
        Order::Scan(ship) => with("scan", ship),
        Order::Ram(ship) => with("ram", ship),
        Order::Mission(Mission::Attack(ship)) => format!("attack {}", write_target(ship)),
        Order::Mission(Mission::Intercept(group)) => format!("intercept {}", write_target(group)),
        Order::Mission(Mission::Screen(ship)) => with("screen", ship),
        Order::Mission(Mission::LandOn(ship)) => with("land on", ship),
        Order::Mission(Mission::MoveTo(at)) => format!("move to {},{}", at.x, at.y),
        Order::Aimed(AimedOrder { weapon, at, option }) => {
            let at = optional("at", at.as_ref().map(aim_point));
            let option = option.map(|option| format!(" {option}"));
            with("fire", weapon) + &at + &option.unwrap_or_default()
        }
        Order::Board(boarding) => write_boarding(boarding),
        Order::Train { turret, at } => match at {
            Bearing::Arc(arc) => format!("{} {arc}", with("train", turret)),
            Bearing::Unit(ship) => format!("{} at {}", with("train", turret), quoted(ship)),
        },
        Order::Action(Action::Tune { weapon, mode }) => format!("{} {mode}", with("tune", weapon)),
        Order::Action(Action::Charge) => "charge Wave Gun".to_owned(),
        Order::Action(Action::Cloak(turns)) => format!("cloak {turns}"),
        Order::Action(Action::Repel(parties)) => format!("repel with {parties}"),
        Order::Action(Action::Arm(kind)) => format!("arm as {}", kind.word()),
        Order::Action(Action::Load(marines)) => format!("load {}", count(*marines, "marine")),
        plain => {
            let phrases = PLAIN.iter().filter(|(_, order)| order == plain);
            phrases
                .flat_map(|(phrases, _)| phrases.split('|').next())
                .collect()
        }
    }
}

/// A squadron's order as it is written on its carrier's line, if it can name the squadron there.
pub fn write_for_squadron(letter: &str, order: &Order<String>) -> Option<String> {
    let letter = quoted(letter);
    match order {
        Order::Action(Action::Arm(kind)) => Some(format!("arm {letter} as {}", kind.word())),
        Order::Action(Action::Load(marines)) => {
            Some(format!("load {letter} with {}", count(*marines, "marine")))
        }
        _ => None,
    }
}

pub fn write_edict(edict: &Edict) -> String {
    match edict {
        Edict::Set(setting) => {
            let (field, value) = setting.written();
            format!("set {field} {value}")
        }
        Edict::Damage(points) => format!("damage {points}"),
        Edict::Destroy(system) => format!("destroy {}", quoted(system)),
        Edict::Restore(system) => format!("restore {}", quoted(system)),
        Edict::Fit(system) => match system.arcs.to_string().as_str() {
            "" => format!("fit {}", system.name),
            arcs => format!("fit {} ({arcs})", system.name),
        },
        Edict::Remove => "remove".to_owned(),
        Edict::Add { file, .. } => format!("add {}", quoted(file)),
        Edict::Award(award) => {
            let reason = optional("for", Some(&award.reason).filter(|it| !it.is_empty()));
            format!("award {} points to {}{reason}", award.points, award.side)
        }
        Edict::End(winner) => format!("end game{}", optional("winner", winner.as_ref())),
        Edict::Draw => "end game as a draw".to_owned(),
        Edict::PlayOn => "cancel end game".to_owned(),
        Edict::Withdraw => "clear".to_owned(),
    }
}

/// A message in double quotes, so that it ends where its text does.
pub fn write_message(message: &Clause) -> String {
    let (opening, text) = match message {
        Clause::Say { to, text } => match to {
            Audience::All => ("say all".to_owned(), text),
            Audience::Side => ("say side".to_owned(), text),
            Audience::Gm => ("say gm".to_owned(), text),
            Audience::Named(name) if name == OPPONENT => ("tell my opponent".to_owned(), text),
            Audience::Named(name) => (format!("say {}", quoted(name)), text),
        },
        Clause::Comment(text) => ("comment".to_owned(), text),
        _ => return String::new(),
    };
    let text = text.replace(|c| plain_mark(c) == '"', "'");
    format!("{opening}: \"{text}\"")
}

fn write_fire(fire: &FireOrder<String>) -> String {
    let weapon = fire.weapon.iter().map(|it| format!(" {}", quoted(it)));
    let weapon = String::from_iter(weapon);
    let targets = Vec::from_iter(fire.targets.iter().map(write_target)).join(", ");
    let within = optional("within", fire.within);
    let aim = optional("aim", fire.aim.as_deref().map(aimed_systems));
    format!("fire{weapon} at {targets}{within}{aim}")
}

fn write_boarding(Boarding { target, task }: &Boarding<String>) -> String {
    let target = quoted(target);
    let marines =
        |sent: Option<u32>| sent.map_or("all marines".to_owned(), |sent| count(sent, "marine"));
    match *task {
        BoardingTask::Capture(None, 0) => format!("board {target}"),
        BoardingTask::Capture(sent, 0) => format!("board {target} with {}", marines(sent)),
        BoardingTask::Capture(Some(0), parties) => format!("board {target} with {parties} dcp"),
        BoardingTask::Capture(sent, parties) => {
            format!("board {target} with {}, {parties} dcp", marines(sent))
        }
        BoardingTask::Raid(ref system) => {
            let aim = optional("aim", system.as_deref().map(quoted));
            format!("raid {target}{aim}")
        }
        BoardingTask::Reinforce => format!("reinforce {target}"),
    }
}

fn optional(word: &str, value: Option<impl std::fmt::Display>) -> String {
    value.map_or(String::new(), |value| format!(" {word} {value}"))
}

fn list(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| quoted(name))).join(", ")
}

/// The commas of a list for EMP hits are kept outside the quotes.
fn aimed_systems(systems: &str) -> String {
    list(&Vec::from_iter(systems.split(", ").map(String::from)))
}

fn aim_point(at: &AimPoint<String>) -> String {
    match at {
        AimPoint::Place(place) => format!("{},{}", place.x, place.y),
        AimPoint::Unit(ship) => quoted(ship),
    }
}

pub fn write_target(target: &Target<String>) -> String {
    match target {
        Target::Unit(name) => quoted(name),
        Target::Side(side) => quoted(side.name()),
        keyword => keyword.keyword().unwrap_or_default().to_owned(),
    }
}

/// Puts a name in quotes if a reader could take it for part of the order round it.
pub fn quoted(name: &str) -> String {
    const LINKS: &str = "and at on within aim say comment orders end with using then or";
    const LONE: &str = "all rest therest will nearest weakest anything everything";
    // Quotes are ignored when names are matched, so a name's own can be dropped.
    let name = name.replace(['"', '\u{201c}', '\u{201d}'], "");
    let (words, folded) = (words(&name), words(&name).concat());
    let is_awkward = name.contains([',', ';', ':', '!', '?', '&', '/', '[', '|', '~'])
        || ["# ", "- ", " -"].iter().any(|mark| name.contains(mark))
        || name.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_punctuation))
        || (name.contains('\'') && name.contains(char::is_numeric))
        || !name.starts_with(char::is_alphanumeric)
        || name.ends_with(['.', '#'])
        || words.iter().any(|word| is_listed(LINKS, word))
        || !name.contains(char::is_alphabetic)
        || is_listed(LONE, &folded)
        || Target::<()>::of_keyword(folded.trim_end_matches('s')).is_some()
        // Without capitals of its own, a name cannot be told from the keyword.
        || (!name.contains(char::is_uppercase) && words.first().is_some_and(|it| is_keyword(it)));
    if is_awkward {
        format!("\"{name}\"")
    } else {
        name
    }
}

/// Entries as one line, in which each heading has its colon and each plot is in notation.
pub fn tidy(entries: &[Entry], movement: Movement) -> String {
    let is_plain = |step: &Step| !matches!(step, Step::StartSpeed(_) | Step::EndSpeed(_));
    let notation = |written: &Move| {
        let mut written = written.clone();
        written.steps.iter().all(is_plain).then_some(())?;
        if movement == Movement::Vector {
            written.steps.iter_mut().for_each(Step::make_vector);
        }
        let is_same =
            |plot: &Plot| matches!(plot, Plot::Vector(_)) == (movement == Movement::Vector);
        written
            .plot()
            .filter(|plot| is_same(plot) && !plot.is_steady())
    };
    // A list gives several clauses with the same text.
    let is_list = |a: &Entry, b: &Entry| {
        let is_counted = a.text.starts_with(char::is_numeric);
        a.text == b.text && b.clause.is_order() && (a.clause != b.clause || is_counted)
    };
    let mut line = String::new();
    for entry in entries.chunk_by(is_list).map(|list| &list[0]) {
        let written = match (&entry.clause, entry.manner) {
            (Clause::Heading(heading), _) => write_group(heading),
            (Clause::Move(it), Manner::Plain) if let Some(plot) = notation(it) => plot.to_string(),
            (Clause::WhatIf, _) => "what if:".to_owned(),
            _ => entry.text.clone(),
        };
        let gap = if line.ends_with(':') { " " } else { "; " };
        line.extend([if line.is_empty() { "" } else { gap }, &written]);
    }
    line
}
