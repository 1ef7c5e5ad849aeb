//! Understands a message: who sent it, whether a person did, and what they newly wrote.
//!
//! `mime` finds the parts and `decode` turns each into text, with `html` for HTML. Then `reply`
//! splits that text at the signs that `cues` knows, and `tidy` undoes the mail program's layout.

mod class;
mod cues;
mod decode;
mod html;
mod mime;
mod reply;
mod tidy;

use sha2::{Digest, Sha256};

pub use class::{Bounce, Class};
pub(super) use mime::Part;
use mime::Role;

use super::{Address, MAX_MESSAGE_BYTES};

/// Each line is searched for cues, and 25 MiB could hold millions.
const MAX_TEXT_LINES: usize = 250_000;

/// A message that arrived. Ids have no angle brackets, and headers no control characters.
#[derive(Clone, Debug)]
pub struct Incoming {
    /// The From address, if there is just one and it is valid. Anyone can forge it.
    pub from: Option<Address>,
    pub subject: String,
    pub message_id: Option<String>,
    pub in_reply_to: Option<String>,
    pub references: Vec<String>,
    /// 32 hex digits, the same for every copy of a message, however it was delivered or stored.
    pub fingerprint: String,
    /// Only [`Class::Human`] mail may be obeyed or answered.
    pub class: Class,
    /// The plain text, the HTML and each text attachment, in that order, where present.
    pub bodies: Vec<Body>,
}

/// The text of a message, split by author. Lines end in `\n`; punctuation is as it was typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// What the sender newly wrote, above, below or between quotes.
    pub written: String,
    /// What they quoted or their mail program copied, without quote marks.
    pub quoted: String,
    /// What followed a signature rule.
    pub signature: String,
}

/// Why a message cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is {0} bytes long, and the limit for a message is {limit} MiB", limit = MAX_MESSAGE_BYTES >> 20)]
    TooLarge(u64),
    #[error("it is not a mail message: it has no valid {0} header")]
    Missing(&'static str),
    #[error("its headers are longer than the limit of {} KiB", mime::MAX_HEAD_BYTES >> 10)]
    LongHeaders,
    #[error("its parts are nested deeper than the limit of {}", mime::MAX_DEPTH)]
    TooDeep,
    #[error("it has more parts than the limit of {}", mime::MAX_PARTS)]
    TooManyParts,
    #[error("its text has more lines than the limit of {MAX_TEXT_LINES}")]
    TooManyLines,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Incoming {
    /// Reads a message in time and memory proportional to its size. `own` is the address that we
    /// send from, if there is one.
    pub fn parse(raw: &[u8], own: Option<&Address>) -> Result<Self, Unreadable> {
        if raw.len() as u64 > MAX_MESSAGE_BYTES {
            return Err(Unreadable::TooLarge(raw.len() as u64));
        }
        let raw = decode::as_delivered(raw);
        let root = Part::read(&raw)?;
        if root.header("From").is_none() {
            return Err(Unreadable::Missing("From"));
        }
        let leaves = Part::read(&raw)?.leaves()?;
        Ok(Self {
            from: root.address("From"),
            subject: root.subject(),
            message_id: root.message_id(),
            in_reply_to: root.ids("In-Reply-To").into_iter().next(),
            references: root.ids("References"),
            fingerprint: fingerprint(&root),
            class: class::classify(&root, &leaves, own),
            bodies: bodies(&leaves)?,
        })
    }

    /// The body to act on: the first whose new text is `wanted`, else the first with any new text.
    ///
    /// Wanted text below a signature rule counts as written, as people do type there.
    pub fn body(&self, wanted: impl Fn(&str) -> bool) -> Body {
        let find =
            |test: &dyn Fn(&Body) -> bool| self.bodies.iter().find(|body| test(body)).cloned();
        let below_signature = |mut body: Body| {
            body.written.push_str(&std::mem::take(&mut body.signature));
            body
        };
        find(&|body| wanted(&body.written))
            .or_else(|| find(&|body| wanted(&body.signature)).map(below_signature))
            .or_else(|| find(&|body| !body.written.is_empty()))
            .or_else(|| find(&|_| true))
            .unwrap_or_default()
    }
}

fn fingerprint(root: &Part) -> String {
    let mut hash = Sha256::new();
    for name in ["From", "Message-ID", "Date", "Subject"] {
        hash.update(root.header(name).unwrap_or_default());
        hash.update("\n");
    }
    // Stores differ in line ends, in closing blank lines and in how they escape "From ".
    for line in root.body.trim_ascii_end().split(|&byte| byte == b'\n') {
        let unescaped = line
            .strip_prefix(b">")
            .filter(|rest| rest.starts_with(b"From "));
        hash.update(unescaped.unwrap_or(line).trim_ascii_end());
        hash.update("\n");
    }
    hex::encode(&hash.finalize()[..16])
}

fn bodies(leaves: &[Part]) -> Result<Vec<Body>, Unreadable> {
    let readable = leaves.iter().filter(|part| part.role() != Role::Other);
    let decoded: Vec<_> = readable
        .map(|part| (part.role(), decode::text(part)))
        .collect();
    if decoded
        .iter()
        .map(|(_, text)| text.lines().count())
        .sum::<usize>()
        > MAX_TEXT_LINES
    {
        return Err(Unreadable::TooManyLines);
    }
    let texts = |wanted: Role| {
        let parts = decoded.iter().filter(move |(role, _)| *role == wanted);
        parts.map(|(_, text)| text.as_str())
    };
    // An inline picture cuts the text around it into several parts.
    let joined = |role: Role| {
        let pieces: Vec<_> = texts(role).collect();
        (!pieces.is_empty()).then(|| reply::split(&pieces.join("\n")))
    };
    let (mut plain, html) = (joined(Role::Plain), joined(Role::Html));
    if let (Some(plain), Some(html)) = (&mut plain, &html)
        && is_wrapped_copy(&plain.written, &html.written)
    {
        plain.written.clone_from(&html.written);
    }
    let attached = texts(Role::TextFile).map(reply::split);
    Ok(plain.into_iter().chain(html).chain(attached).collect())
}

/// Whether `plain` is `html` with more line breaks. Gmail wraps its plain text, but not its HTML.
fn is_wrapped_copy(plain: &str, html: &str) -> bool {
    let lines = |text: &str| text.lines().filter(|line| !line.is_empty()).count();
    lines(plain) > lines(html) && plain.split_whitespace().eq(html.split_whitespace())
}
