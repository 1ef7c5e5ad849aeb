//! Delivers queued messages, and judges whose fault a refusal is.

use std::error::Error as _;
use std::net::Ipv4Addr;

use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::SmtpConnection;
use lettre::transport::smtp::commands::{Data, Mail, Rcpt, Rset};
use lettre::transport::smtp::extension::{ClientId, Extension, MailBodyParameter, MailParameter};

use super::config::{Login, Security};
use super::outgoing::ready_to_send;
use super::problem::{io_cause, quoted};
use super::{Address, Mailbox, Problem, Queued, Server, tls};

/// Enhanced status codes that are about our account, even in answer to a recipient.
const ACCOUNT_CODES: [&str; 6] = ["5.1.7", "5.1.8", "5.4.5", "5.7.8", "5.7.57", "5.7.60"];
/// Words to the same effect, for servers that give no such code.
const ACCOUNT_WORDS: [&str; 9] = [
    "authentication required",
    "sender address rejected",
    "sendasdenied",
    "sending limit",
    "sending quota",
    "submissionquota",
    "outboundspam",
    "daily limit",
    "daily quota",
];
/// Words of a refusal that probably is about our account, but may be about one destination.
const DOUBTFUL_WORDS: [&str; 5] = ["relay", "rate limit", "ratelimit", "too many", "per hour"];

/// What became of one message.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Delivered,
    /// The recipient or the message is refused for good.
    Rejected(Problem),
    /// Keep this message queued, and go on with the others.
    Deferred(Problem),
    /// Keep every message queued: none would get through now.
    ServerFailed(Problem),
}

/// A connection that is signed in. Dropping it says goodbye.
pub struct Smtp {
    connection: SmtpConnection,
    server: Server,
    from: Mailbox,
    failure: Option<Problem>,
}

/// The command that a server refused.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Sender,
    Recipient,
    Data,
    Content,
}

impl Smtp {
    /// Connects and signs in, to send as `from`.
    pub fn connect(server: &Server, from: &Mailbox) -> Result<Self, Problem> {
        let secure = server.security != Security::None;
        let tls = secure.then(|| tls::for_smtp(server)).transpose()?;
        // The server sees our address anyway, and this computer's name is none of its business.
        let hello = ClientId::Ipv4(Ipv4Addr::LOCALHOST);
        let implicit = tls.as_ref().filter(|_| server.security == Security::Tls);
        let address = (server.host.as_str(), server.port);
        let mut connection =
            SmtpConnection::connect(address, Some(server.timeout), &hello, implicit, None)
                .map_err(|error| explain(server, &error))?;
        if let (Security::StartTls, Some(tls)) = (server.security, &tls) {
            if !connection.can_starttls() {
                return Err(server.no_starttls());
            }
            connection
                .starttls(tls, &hello)
                .map_err(|error| explain(server, &error))?;
        }
        if let Some(login) = &server.login {
            sign_in(&mut connection, server, login)?;
        }
        Ok(Self {
            connection,
            server: server.clone(),
            from: from.clone(),
            failure: None,
        })
    }

    /// Sends the bytes of a composed message to the address in its To header.
    ///
    /// After [`Outcome::ServerFailed`], every call gives that outcome again at once.
    pub fn send(&mut self, queued: &[u8]) -> Outcome {
        if let Some(problem) = &self.failure {
            return Outcome::ServerFailed(problem.clone());
        }
        let to = match Queued::read(queued) {
            Ok(headers) => headers.to,
            Err(why) => {
                let what = format!("a queued file cannot be sent: {why}");
                return Outcome::Deferred(Problem::new(
                    what,
                    "Mend it or take it out of the outbox",
                ));
            }
        };
        let Err((step, error)) = self.transact(&to, &ready_to_send(queued, &self.from)) else {
            return Outcome::Delivered;
        };
        let outcome = self.judge(step, &error, &to);
        self.failure = match &outcome {
            Outcome::ServerFailed(problem) => Some(problem.clone()),
            _ => self.reset().err(),
        };
        outcome
    }

    /// Asks whether the server takes mail from our address, and sends none.
    pub(super) fn check_sender(&mut self) -> Result<(), Problem> {
        let sender = Mail::new(Some(self.from.address.to_lettre()), Vec::new());
        self.connection
            .command(sender)
            .map_err(|error| self.account_problem(&error))?;
        self.reset()
    }

    /// Readies the connection for the next message. Some servers hang up after a refusal.
    fn reset(&mut self) -> Result<(), Problem> {
        if let Err(error) = self.connection.command(Rset) {
            self.failure = Some(explain(&self.server, &error));
            *self = Self::connect(&self.server, &self.from)?;
        }
        Ok(())
    }

    fn transact(&mut self, to: &Address, wire: &[u8]) -> Result<(), (Step, Error)> {
        let link = &mut self.connection;
        let eight_bit =
            !wire.is_ascii() && link.server_info().supports_feature(Extension::EightBitMime);
        let options = eight_bit.then_some(MailParameter::Body(MailBodyParameter::EightBitMime));
        let sender = Mail::new(
            Some(self.from.address.to_lettre()),
            options.into_iter().collect(),
        );
        let at = |step| move |error| (step, error);
        link.command(sender).map_err(at(Step::Sender))?;
        link.command(Rcpt::new(to.to_lettre(), Vec::new()))
            .map_err(at(Step::Recipient))?;
        link.command(Data).map_err(at(Step::Data))?;
        // lettre ends the last line itself.
        link.message(wire.strip_suffix(b"\r\n").unwrap_or(wire))
            .map_err(at(Step::Content))?;
        Ok(())
    }

    fn judge(&self, step: Step, error: &Error, to: &Address) -> Outcome {
        let Some((code, reply)) = reply_of(error) else {
            return Outcome::ServerFailed(explain(&self.server, error));
        };
        let words = reply.to_lowercase();
        let about_account = step == Step::Sender
            || matches!(code, 421 | 500 | 502..=504 | 521 | 530 | 534 | 535 | 538)
            || words
                .split_whitespace()
                .any(|word| ACCOUNT_CODES.contains(&word))
            || ACCOUNT_WORDS.iter().any(|sign| words.contains(sign));
        if about_account {
            return Outcome::ServerFailed(self.account_problem(error));
        }
        let problem = |verb, fix| {
            self.server
                .problem(&format!("{verb} the mail to {to}: {}", quoted(&reply)), fix)
        };
        let doubtful =
            DOUBTFUL_WORDS.iter().any(|sign| words.contains(sign)) && !words.contains("5.1.1");
        if code < 500 {
            Outcome::Deferred(problem("put off", "It stays queued; send again later"))
        } else if doubtful || step == Step::Data {
            let fix = "It stays queued; check that the account may send to this address, and is within its limits";
            Outcome::Deferred(problem("would not take", fix))
        } else if step == Step::Recipient {
            Outcome::Rejected(problem("refused", "Check the address, then resend"))
        } else {
            Outcome::Rejected(problem(
                "refused",
                "Ask the provider about its limits on size and content, then resend",
            ))
        }
    }

    fn account_problem(&self, error: &Error) -> Problem {
        match reply_of(error) {
            Some((500.., reply)) => self.server.problem(
                &format!("will not send mail from {}: {}", self.from.address, quoted(&reply)),
                "Check that `user` in [smtp] may send as `address` in [host], and is within its sending limit",
            ),
            _ => explain(&self.server, error),
        }
    }
}

impl Drop for Smtp {
    fn drop(&mut self) {
        // A failed server would only keep us waiting for its answer.
        if self.failure.is_none() {
            self.connection.abort();
        }
    }
}

fn sign_in(connection: &mut SmtpConnection, server: &Server, login: &Login) -> Result<(), Problem> {
    let (mechanisms, kind): (&[Mechanism], _) = if login.credential.is_token() {
        (&[Mechanism::Xoauth2], "an OAuth2 token")
    } else {
        (&[Mechanism::Plain, Mechanism::Login], "a password")
    };
    if connection
        .server_info()
        .get_auth_mechanism(mechanisms)
        .is_none()
    {
        return Err(server.problem(
            &format!("does not offer to sign in with {kind}"),
            "Check `security` in [smtp] and the provider's way to sign in, or leave out `user` if it needs none",
        ));
    }
    let secret = server.secret(login)?;
    let credentials = Credentials::new(login.user.clone(), secret.expose().to_owned());
    let Err(error) = connection.auth(mechanisms, &credentials) else {
        return Ok(());
    };
    Err(match reply_of(&error) {
        Some((_, reply)) => server.login_refused(login, &secret, &reply),
        // A bad token is answered with a challenge, which lettre does not expect.
        None if error.is_client() => server.login_refused(login, &secret, "not accepted"),
        None => explain(server, &error),
    })
}

/// The code and the whole text of the server's refusal, if it gave one.
fn reply_of(error: &Error) -> Option<(u16, String)> {
    let code = u16::from(error.status()?);
    let text = error.source().map(ToString::to_string).unwrap_or_default();
    Some((code, format!("{code} {text}")))
}

fn explain(server: &Server, error: &Error) -> Problem {
    if let Some((_, reply)) = reply_of(error) {
        server.problem(
            &format!("is not taking mail: {}", quoted(&reply)),
            "Try again later",
        )
    } else if let Some(cause) = io_cause(error) {
        server.explain(cause)
    } else if error.to_string().contains("incomplete response") {
        // lettre has no other way to say that the stream ended.
        server.dropped()
    } else {
        server.gibberish()
    }
}
