//! What was wrong with a line of orders, and how to mend it.

use super::faults::{explain, explain_order};
use super::phrases::listed;
use crate::formats::{Diagnostic, excerpt};
use crate::view::{Miss, Reason, Refusal, Role, View};

/// A refused line as a diagnostic. `file` is what the writer calls their orders.
pub fn diagnose(view: &View, refusal: &Refusal, file: &str) -> Diagnostic {
    let (message, hint) = match &refusal.reason {
        Reason::Unreadable { problem, hint } => (problem.clone(), hint.clone()),
        Reason::Name {
            written,
            role,
            miss,
        } => name(view, &excerpt(written), *role, miss),
        Reason::NoHeading => (
            "this order is not under a unit's name".to_owned(),
            Some("start with the unit's name and a colon, as in \"NAME: S1+2\"".to_owned()),
        ),
        Reason::NoUnit => (
            "this is under a line that was refused, so it is not clear which unit it is for"
                .to_owned(),
            Some("send it again under a correct name".to_owned()),
        ),
        Reason::GmOnly => ("only the GM can give this order".to_owned(), None),
        Reason::MissingFile => (
            "that file was not handed in with these orders".to_owned(),
            None,
        ),
        Reason::Illegal {
            unit,
            order,
            fault,
            fits,
        } => {
            let why = order.as_ref().map_or_else(
                || explain(view, fault, None),
                |order| explain_order(view, order, fault),
            );
            (
                format!("{}: {why}", view.name(*unit)),
                fits.as_ref().map(|plot| format!("{plot} fits")),
            )
        }
    };
    Diagnostic {
        hint,
        ..Diagnostic::error(file, message).at(refusal.line, &refusal.quote)
    }
}

fn name(view: &View, written: &str, role: Role, miss: &Miss) -> (String, Option<String>) {
    let wanted = match role {
        Role::Heading => "unit of yours".to_owned(),
        Role::Target => "contact".to_owned(),
        Role::Friend => "ship on your side".to_owned(),
        Role::SquadronOf(carrier) => format!("squadron of {}", view.name(carrier)),
        Role::SystemOf(ship) => format!("system on {}", view.name(ship)),
        Role::Side => "side".to_owned(),
    };
    match miss {
        Miss::Unknown { .. }
            if [" and ", " or ", " then ", ", "]
                .iter()
                .any(|link| written.contains(link)) =>
        {
            let hint = match role {
                Role::Heading => "give each unit a heading of its own",
                _ => "put only commas between names",
            };
            (
                format!("no {wanted} is called \"{written}\""),
                Some(hint.to_owned()),
            )
        }
        Miss::Unknown { suggestion } => (
            format!("no {wanted} is called \"{written}\""),
            suggestion
                .as_ref()
                .map(|name| format!("did you mean {name}?")),
        ),
        Miss::Ambiguous(names) => (
            format!("\"{written}\" fits {}", listed(names)),
            Some("write more of the name".to_owned()),
        ),
        Miss::Elsewhere(unit) => {
            let unit = view.name(*unit);
            let message = match role {
                Role::Heading => format!("{unit} is not yours to command"),
                Role::Target => format!("{unit} is on your own side"),
                _ => format!("{unit} is not a {wanted}"),
            };
            (message, None)
        }
    }
}
