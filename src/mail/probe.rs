//! Checks that a server works.

use super::config::Security;
use super::{Imap, ImapConfig, Mailbox, Outcome, Server, ServerError, Smtp};

/// Connects, signs in and offers `from` as a sender. Says in a clause what worked.
pub fn probe_smtp(server: &Server, from: &Mailbox) -> Result<String, ServerError> {
    Smtp::connect(server, from)?.check_sender()?;
    Ok(format!(
        "{}; it takes mail from {}",
        reached(server),
        from.address
    ))
}

/// Sends a real message, as some refusals come only after one. Says in a clause what worked.
pub fn probe_delivery(
    server: &Server,
    from: &Mailbox,
    message: &[u8],
) -> Result<String, ServerError> {
    match Smtp::connect(server, from)?.send(message) {
        Outcome::Delivered => Ok(format!("{}; it took a message", reached(server))),
        Outcome::Deferred(problem) => Err(ServerError::new(problem.what, "Try again later")),
        Outcome::NoMailbox(problem)
        | Outcome::Refused(problem)
        | Outcome::ServerFailed(problem) => Err(problem),
    }
}

/// Connects, signs in and opens the folder. Says in a clause what worked.
pub fn probe_imap(config: &ImapConfig) -> Result<String, ServerError> {
    let mut imap = Imap::connect(config)?;
    let (_, count) = imap.examine()?;
    let alerts: String = imap.alerts().iter().map(|it| format!("; {it}")).collect();
    let noun = if count == 1 { "message" } else { "messages" };
    Ok(format!(
        "{}; {} holds {count} {noun}{alerts}",
        reached(&config.server),
        config.folder
    ))
}

fn reached(server: &Server) -> String {
    let security = match server.security {
        Security::Tls => "over TLS",
        Security::StartTls => "over STARTTLS",
        Security::None => "without encryption",
    };
    let user = server
        .login
        .as_ref()
        .map(|login| format!(" and signed in as {}", login.user));
    format!(
        "reached {} {security}{}",
        server.name(),
        user.unwrap_or_default()
    )
}
