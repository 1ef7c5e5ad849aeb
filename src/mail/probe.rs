//! Checks that a server works, without sending or reading any mail.

use super::config::Security;
use super::{Imap, ImapConfig, Mailbox, Problem, Server, Smtp};

/// Connects, signs in and offers `from` as a sender. Says in a clause what worked.
pub fn probe_smtp(server: &Server, from: &Mailbox) -> Result<String, Problem> {
    Smtp::connect(server, from)?.check_sender()?;
    Ok(format!(
        "{}; it takes mail from {}",
        reached(server),
        from.address
    ))
}

/// Connects, signs in and opens the folder. Says in a clause what worked.
pub fn probe_imap(config: &ImapConfig) -> Result<String, Problem> {
    let (_, count) = Imap::connect(config)?.examine()?;
    let noun = if count == 1 { "message" } else { "messages" };
    Ok(format!(
        "{}; {} holds {count} {noun}",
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
