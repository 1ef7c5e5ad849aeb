//! Orders in the tidy form, which reads back to the same orders.

use super::phrase::point;
use super::words::Tokens;
use super::{fire, objects};
use crate::model::{Award, Edict, FireOrder, Heading, Member, Point, Target};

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
    let except: Vec<String> = heading.except.iter().map(|name| quoted(name)).collect();
    match except.as_slice() {
        [] => format!("{}:", members.join(", ")),
        _ => format!("{} except {}:", members.join(", "), except.join(", ")),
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
        Edict::Award(Award {
            side,
            points,
            reason,
        }) => match reason.as_str() {
            "" => format!("award {points} points to {side}"),
            reason => format!("award {points} points to {side} for {reason}"),
        },
        Edict::End(None) => "end game".to_owned(),
        Edict::End(Some(winner)) => format!("end game winner {winner}"),
        Edict::Withdraw => "clear".to_owned(),
    }
}

pub fn write_fire(fire: &FireOrder<String>) -> String {
    let weapon = fire
        .weapon
        .as_ref()
        .map(|weapon| format!(" {}", quoted(weapon)));
    let targets: Vec<String> = fire.targets.iter().map(target).collect();
    let within = fire.within.map(|range| format!(" within {range}"));
    let aim = fire
        .aim
        .as_ref()
        .map(|system| format!(" {}", write_aim(system)));
    let [weapon, within, aim] = [weapon, within, aim].map(Option::unwrap_or_default);
    format!("fire{weapon} at {}{within}{aim}", targets.join(", "))
}

pub fn write_aim(systems: &str) -> String {
    match fire::emp_list(Tokens::of(systems).words()) {
        Some(list) if list == systems => format!("aim {list}"),
        _ => format!("aim {}", quoted(systems)),
    }
}

pub fn target(target: &Target<String>) -> String {
    match target {
        Target::Unit(name) => quoted(name),
        Target::Side(side) => quoted(side.name()),
        keyword => keyword.keyword().unwrap_or_default().to_owned(),
    }
}

pub fn exact(place: Point) -> String {
    format!("{},{}", place.x, place.y)
}

/// Puts a name in quotes if it could be taken for part of the order round it.
pub fn quoted(name: &str) -> String {
    // Quotes are ignored when names are matched, so a name's own can be dropped.
    let name = name.replace('"', "");
    let keywords = [
        "and", "at", "on", "within", "aim", "say", "comment", "orders", "end", "with", "using",
        "then", "or",
    ];
    let tokens = Tokens::of(&name);
    let words = tokens.words();
    let is_awkward = name.contains([',', ';', ':', '!', '?', '&', '/', '['])
        || name.contains("# ")
        || name.starts_with(['#', '-', '*', '>'])
        || name.ends_with(['.', '#'])
        || words.iter().any(|word| keywords.contains(&word))
        || point(&name).is_some()
        || objects::keyword(words).is_some();
    if is_awkward {
        format!("\"{name}\"")
    } else {
        name
    }
}
