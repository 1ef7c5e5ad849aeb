//! The lines that inline PGP puts round a text, by RFC 4880.

const SIGNED: &str = "-----BEGIN PGP SIGNED MESSAGE-----";
const ENCRYPTED: &str = "-----BEGIN PGP MESSAGE-----";

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    /// The `Hash:` lines before a signed text.
    Headers,
    Signed,
    /// A signature, a key or an encrypted text.
    Block,
}

pub(super) fn is_encrypted(text: &str) -> bool {
    text.lines().any(|line| line.trim_end() == ENCRYPTED)
}

/// Each line as it was typed, and whether it is armour.
pub(super) fn mark<'a>(
    lines: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = (&'a str, bool)> {
    lines.scan(State::Outside, |state, line| {
        let was = *state;
        *state = match was {
            _ if line.trim_end() == SIGNED => State::Headers,
            _ if line.starts_with("-----BEGIN PGP ") => State::Block,
            State::Block if line.starts_with("-----END PGP ") => State::Outside,
            State::Headers
                if !["Hash:", "Charset:", "Comment:"]
                    .iter()
                    .any(|name| line.starts_with(name)) =>
            {
                State::Signed
            }
            unchanged => unchanged,
        };
        Some(match *state {
            // Signing puts `- ` before any line that starts with a dash.
            State::Signed => (line.strip_prefix("- ").unwrap_or(line), false),
            now => (line, now != State::Outside || was == State::Block),
        })
    })
}
