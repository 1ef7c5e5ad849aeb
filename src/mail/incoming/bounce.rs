//! Reads a bounce: which message failed, for whom, and why.

use super::mime::{Part, Role};
use super::{Class, decode};
use crate::mail::{Address, one_line};

const MAX_DIAGNOSTIC_CHARS: usize = 300;
/// In the subject or first lines of a bounce that gives no status code.
const FAILURE_WORDS: [&str; 12] = [
    "undeliver",
    "not delivered",
    "not be delivered",
    "delivery fail",
    "delivery has failed",
    "delivery status",
    "failure notice",
    "returned mail",
    "unzustellbar",
    "non remis",
    "no se puede entregar",
    "onbestelbaar",
];

/// What a bounce says, as far as it can be read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounce {
    pub recipient: Option<Address>,
    /// The words of the server that refused.
    pub diagnostic: Option<String>,
    /// Of the message that bounced.
    pub message_id: Option<String>,
    /// Of the message that bounced.
    pub subject: Option<String>,
}

/// Whether the subject or the opening lines say that a message failed.
pub(super) fn tells_of_failure(root: &Part, leaves: &[Part]) -> bool {
    const OPENING_LINES: usize = 30;
    let prose = prose(leaves);
    let mut lines = prose
        .lines()
        .take(OPENING_LINES)
        .map(str::to_owned)
        .chain([root.subject()]);
    lines.any(|line| {
        let line = line.to_lowercase();
        // A bare 550 could be part of a telephone number, unless it starts the line.
        let is_status = |word: &str| {
            let word = word.trim_matches(['#', '(', ')', '\'', ':']);
            matches!(
                word.as_bytes(),
                [b'5', b'.', b'0'..=b'7', b'.', b'0'..=b'9']
            )
        };
        let is_reply = matches!(
            line.trim_start().as_bytes(),
            [b'5', b'5', b'0'..=b'4', b' ', b'a'..=b'z', ..]
        );
        is_reply
            || line.split(' ').any(is_status)
            || FAILURE_WORDS.iter().any(|words| line.contains(words))
    })
}

fn prose(leaves: &[Part]) -> String {
    let with = |role: Role| leaves.iter().find(|part| part.role() == role);
    let part = with(Role::Plain).or_else(|| with(Role::Html));
    part.map(decode::text).unwrap_or_default()
}

/// Reads a report in the form of RFC 3464, or else the prose that some servers send.
pub(super) fn read(root: &Part, leaves: &[Part]) -> Class {
    let text_of = |wanted: fn(&str) -> bool| {
        let part = leaves.iter().find(|part| wanted(&part.media_type()));
        part.map(decode::text).unwrap_or_default()
    };
    let status = text_of(|media| media.ends_with("delivery-status"));
    let prose = prose(leaves);
    let attached = text_of(|media| {
        media.contains("rfc822") || matches!(media, "message/global" | "message/global-headers")
    });

    let action = |group: &str| field(group, "Action").map(|action| action.to_lowercase());
    let failed = status
        .split("\n\n")
        .find(|group| action(group).is_some_and(|action| action.starts_with("fail")));
    if let (None, Some(action)) = (failed, action(&status)) {
        return Class::Automatic(format!("it reports a message as {action}"));
    }
    let subject = root.subject().to_lowercase();
    let own_words = subject.split('[').next().unwrap_or_default();
    let is_delay = ["delay", "warning"]
        .iter()
        .any(|word| own_words.contains(word));
    let is_success = ["delivered", "relayed", "success"]
        .iter()
        .any(|word| own_words.starts_with(word));
    if failed.is_none() && (is_delay || is_success) {
        let action = if is_delay { "delayed" } else { "delivered" };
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
    let parties = ["From", "To"].map(|name| root.address(name));
    let is_third_party = |address: &Address| !parties.iter().flatten().any(|it| it == address);
    Class::Bounce(Bounce {
        recipient: recipients
            .iter()
            .flatten()
            .find_map(|text| addresses(text).next())
            .or_else(|| addresses(&prose).find(is_third_party)),
        diagnostic: typed("Diagnostic-Code")
            .or_else(|| refusal_in(&prose))
            .or_else(|| field(failed, "Status")),
        // Outlook.com gives what it sends an id of its own, and keeps ours in this header.
        message_id: field(original, "X-Microsoft-Original-Message-ID")
            .map(|id| id.trim_matches(['<', '>', ' ']).to_owned())
            .or_else(|| copied_header(original, "Message-ID", |part| part.message_id()))
            .or_else(|| root.ids("In-Reply-To").pop()),
        subject: copied_header(original, "Subject", |part| Some(part.subject()))
            .or_else(|| Some(root.subject()).filter(|own| own.contains('['))),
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

fn addresses(text: &str) -> impl Iterator<Item = Address> {
    let words = text.split(|c: char| c.is_whitespace() || ",<>()\"".contains(c));
    let words = words.filter(|word| word.contains('@'));
    words.filter_map(|word| word.trim_end_matches(['.', ':']).parse().ok())
}

/// The first line that holds an SMTP failure code. Else the one below an address that stands alone,
/// as qmail and Exim put it, and else the first line of all.
fn refusal_in(prose: &str) -> Option<String> {
    let is_code = |word: &str| matches!(word.as_bytes(), [b'4' | b'5', b'0'..=b'5', b'0'..=b'9']);
    let mut lines = prose.lines().filter(|line| !line.trim().is_empty());
    let coded = lines
        .clone()
        .find(|line| line.split([' ', '-']).any(is_code));
    let is_address =
        |line: &&str| line.split_whitespace().count() == 1 && addresses(line).next().is_some();
    let below_address = lines.clone().skip_while(|line| !is_address(line)).nth(1);
    Some(one_line(
        coded.or(below_address).or_else(|| lines.next())?,
        MAX_DIAGNOSTIC_CHARS,
    ))
}
