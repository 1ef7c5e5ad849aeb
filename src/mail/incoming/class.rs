//! Tells people from programs. No one header does, so each known sign is tried.

use serde::{Deserialize, Serialize};

use super::mime::{Part, Role};
use super::{Author, Body, decode};
use crate::mail::{Address, LOOP_TAG, one_line};

const MAX_DIAGNOSTIC_CHARS: usize = 300;
const ROBOT_SENDERS: [&str; 4] = ["mailerdaemon", "postmaster", "noreply", "donotreply"];
const ROBOT_HEADERS: [&str; 4] = ["List-Id", "X-Autoreply", "X-Autorespond", "X-Autoresponder"];
/// For programs that set no telling header at all.
const ROBOT_SUBJECTS: [&str; 19] = [
    "out of office:",
    "out of office reply:",
    "out of the office:",
    "auto:",
    "auto response:",
    "vacation reply:",
    "abwesenheitsnotiz:",
    "automatisch antwoord:",
    "automatiskt svar:",
    "risposta automatica:",
    "resposta automática:",
    "automatic reply:",
    "auto reply:",
    "autoreply:",
    "auto-reply:",
    "out of office autoreply:",
    "automatische antwort:",
    "réponse automatique",
    "respuesta automática:",
];

/// Who or what wrote a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Class {
    Human,
    /// A vacation reply, list mail or the like, with the sign that showed it.
    Automatic(String),
    Bounce(Bounce),
    /// Our own mail, come back.
    Own,
}

/// What a bounce says, as far as it can be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounce {
    pub recipient: Option<Address>,
    /// The words of the server that refused.
    pub diagnostic: Option<String>,
    /// Of the message that bounced.
    pub message_id: Option<String>,
    /// Of the message that bounced.
    pub subject: Option<String>,
}

pub(super) fn classify(
    root: &Part,
    leaves: &[Part],
    text: Option<&Body>,
    own: Option<&Address>,
) -> Class {
    let sender = sender_name(root);
    let looped = root
        .headers("X-Loop")
        .any(|tag| tag.eq_ignore_ascii_case(LOOP_TAG));
    let reports_delivery = root.media_type() == "multipart/report"
        && root
            .parameter("report-type")
            .is_none_or(|kind| kind.to_lowercase().contains("delivery"));
    if reports_delivery || sender == "mailerdaemon" || root.header("X-Failed-Recipients").is_some()
    {
        delivery_report(root, leaves)
    } else if looped || own.is_some_and(|own| root.address("From").as_ref() == Some(own)) {
        Class::Own
    } else {
        let reaction = is_reaction(leaves, text).then(|| "it is only a reaction".to_owned());
        robot_sign(root, &sender)
            .or(reaction)
            .map_or(Class::Human, Class::Automatic)
    }
}

/// A thumbs-up or the like, as Gmail, Outlook or RFC 9078 sends it.
fn is_reaction(leaves: &[Part], text: Option<&Body>) -> bool {
    let is_marked = |part: &Part| {
        let disposition = part.header("Content-Disposition").unwrap_or_default();
        part.media_type().contains("email-reaction")
            || disposition.to_lowercase().starts_with("reaction")
    };
    let written = text.map(|text| text.by(Author::Sender)).unwrap_or_default();
    let mut opening = written.lines().filter(|line| !line.is_empty()).take(2);
    let says_so = |line: &str| {
        [" reacted via Gmail", " reacted to your message:"]
            .iter()
            .any(|words| line.ends_with(words))
    };
    leaves.iter().any(is_marked) || opening.any(says_so)
}

/// The letters of the sender's address before the `@`. A daemon's may have no domain.
fn sender_name(root: &Part) -> String {
    let name = match root.address("From") {
        Some(address) => address.local_part().to_owned(),
        None => root.header("From").unwrap_or_default(),
    };
    let untagged = name.split('+').next().unwrap_or_default();
    untagged
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

fn robot_sign(root: &Part, sender: &str) -> Option<String> {
    let header_sign = |name: &str, telling: fn(&str) -> bool| {
        let value = root.headers(name).find(|value| {
            let word = value.split([';', '(']).next().unwrap_or_default();
            telling(&word.replace(' ', "").to_lowercase())
        })?;
        Some(format!("it has the header {name}: {value}"))
    };
    let subject = root.subject().to_lowercase();
    header_sign("Auto-Submitted", |value| value != "no")
        .or_else(|| header_sign("Return-Path", |value| value == "<>"))
        .or_else(|| {
            header_sign("Precedence", |value| {
                matches!(value, "bulk" | "junk" | "list" | "auto_reply")
            })
        })
        .or_else(|| header_sign("X-Apple-Action", |value| value == "vacation"))
        .or_else(|| {
            ROBOT_HEADERS
                .iter()
                .find_map(|name| header_sign(name, |_| true))
        })
        .or_else(|| header_sign("Content-Type", |value| value == "multipart/report"))
        .or_else(|| {
            ROBOT_SENDERS
                .contains(&sender)
                .then(|| "its sender is a program's address".to_owned())
        })
        .or_else(|| {
            let start = ROBOT_SUBJECTS
                .iter()
                .find(|start| subject.starts_with(**start))?;
            Some(format!("its subject starts with {start:?}"))
        })
}

/// Reads a report in the form of RFC 3464, or else the prose that some servers send.
fn delivery_report(root: &Part, leaves: &[Part]) -> Class {
    let text_of = |wanted: &dyn Fn(&Part) -> bool| {
        leaves
            .iter()
            .find(|part| wanted(part))
            .map(decode::text)
            .unwrap_or_default()
    };
    let status = text_of(&|part| part.media_type().ends_with("delivery-status"));
    let prose = text_of(&|part| part.role() == Role::Plain);
    let attached = text_of(&|part| {
        let media = part.media_type();
        media.contains("rfc822")
            || matches!(media.as_str(), "message/global" | "message/global-headers")
    });

    let action = |group: &str| field(group, "Action").map(|action| action.to_lowercase());
    let failed = status
        .split("\n\n")
        .find(|group| action(group).is_some_and(|action| action.starts_with("fail")));
    if let (None, Some(action)) = (failed, action(&status)) {
        return Class::Automatic(format!("it reports a message as {action}"));
    }
    let failed = failed.unwrap_or(&status);
    let typed = |name| Some(field(failed, name)?.split_once(';')?.1.trim().to_owned());
    let original = if attached.is_empty() {
        &prose
    } else {
        &attached
    };
    let recipients = [
        typed("Original-Recipient"),
        typed("Final-Recipient"),
        root.header("X-Failed-Recipients"),
        field(original, "To"),
    ];
    Class::Bounce(Bounce {
        recipient: recipients
            .iter()
            .flatten()
            .find_map(|text| first_address(text)),
        diagnostic: typed("Diagnostic-Code")
            .or_else(|| refusal_in(&prose))
            .or_else(|| field(failed, "Status")),
        message_id: copied_header(original, "Message-ID", |part| part.message_id())
            .or_else(|| root.ids("In-Reply-To").pop()),
        subject: copied_header(original, "Subject", |part| Some(part.subject())),
    })
}

/// The value of the first `name:` line in `text`, with the indented lines that continue it.
fn field(text: &str, name: &str) -> Option<String> {
    let mut lines = text.lines();
    let first = lines.find_map(|line| {
        let (label, value) = line.split_once(':')?;
        label.eq_ignore_ascii_case(name).then_some(value)
    })?;
    let rest = lines.take_while(|line| line.starts_with([' ', '\t']));
    let value: String = std::iter::once(first).chain(rest).collect();
    Some(one_line(&value, 2 * MAX_DIAGNOSTIC_CHARS))
}

/// Decodes a header of the message that `text` holds a copy of.
fn copied_header(text: &str, name: &str, read: fn(&Part) -> Option<String>) -> Option<String> {
    let header = format!("{name}: {}\n\n", field(text, name)?);
    read(&Part::read(header.as_bytes()).ok()?)
}

fn first_address(text: &str) -> Option<Address> {
    text.split([' ', ',', '<', '>'])
        .find_map(|word| word.parse().ok())
}

/// The first line that holds an SMTP failure code, else the first line of all.
fn refusal_in(prose: &str) -> Option<String> {
    let is_code = |word: &str| matches!(word.as_bytes(), [b'4' | b'5', b'0'..=b'5', b'0'..=b'9']);
    let mut lines = prose.lines().filter(|line| !line.trim().is_empty());
    let coded = lines
        .clone()
        .find(|line| line.split([' ', '-']).any(is_code));
    Some(one_line(
        coded.or_else(|| lines.next())?,
        MAX_DIAGNOSTIC_CHARS,
    ))
}
