//! The SMTP conversation: greeting, STARTTLS, signing in, and one reply to each command.
//!
//! lettre words the commands. Its own connection is not used, because it cannot read a reply that
//! is only a code, such as `250`, and cannot be given our certificate check.

use std::fmt::{self, Display};

use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::commands::{Auth, Ehlo, Starttls};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::response::Response;

use crate::mail::config::{Login, Security};
use crate::mail::connection::Connection;
use crate::mail::server_error::quoted;
use crate::mail::{Server, ServerError};

const MAX_REPLY_LINES: usize = 200;
const MAX_CHALLENGES: usize = 3;
const CHALLENGE: u16 = 334;

/// A server's answer to one command.
pub struct Reply {
    pub code: u16,
    /// Each without its code.
    lines: Vec<String>,
}

impl Reply {
    pub fn is_refusal(&self) -> bool {
        self.code >= 400
    }

    /// The enhanced status code of RFC 3463, such as `5.1.1`, or else the first word.
    pub fn status(&self) -> &str {
        let mut words = self.lines.iter().flat_map(|line| line.split_whitespace());
        words.next().unwrap_or_default()
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each line repeats the enhanced code.
        let status = format!("{} ", self.status());
        write!(f, "{}", self.code)?;
        self.lines.iter().enumerate().try_for_each(|(at, line)| {
            let unrepeated = line.strip_prefix(&status).filter(|_| at > 0);
            write!(f, " {}", unrepeated.unwrap_or(line))
        })
    }
}

pub struct Session {
    pub connection: Connection,
    /// What the server said to EHLO, in capitals.
    extensions: Vec<String>,
}

impl Session {
    /// Connects and signs in. `name` is the domain that we give as our own.
    pub fn open(server: &Server, name: &str) -> Result<Self, ServerError> {
        let mut session = Self {
            connection: Connection::open(server)?,
            extensions: Vec::new(),
        };
        let greeting = session.reply()?;
        session.require(greeting)?;
        session.introduce(name)?;
        if server.security == Security::StartTls {
            if !session.offers("STARTTLS") || session.command(Starttls)?.is_refusal() {
                return Err(server.no_starttls());
            }
            session.connection.start_tls()?;
            session.introduce(name)?;
        }
        if let Some(login) = &server.login {
            session.sign_in(login)?;
        }
        Ok(session)
    }

    /// Whether the server named this extension, or this way to sign in.
    pub fn offers(&self, keyword: &str) -> bool {
        let mut words = self.extensions.iter().flat_map(|it| it.split([' ', '=']));
        words.any(|word| word == keyword)
    }

    pub fn command(&mut self, command: impl Display) -> Result<Reply, ServerError> {
        self.connection.write(command.to_string().as_bytes())?;
        self.reply()
    }

    pub fn reply(&mut self) -> Result<Reply, ServerError> {
        let mut lines = Vec::new();
        while lines.len() < MAX_REPLY_LINES {
            let line = self.connection.read_line()?;
            let code = line.get(..3).and_then(|code| code.parse().ok());
            let Some(code @ 200..600) = code else { break };
            lines.push(line.get(4..).unwrap_or_default().to_owned());
            if !line[3..].starts_with('-') {
                return Ok(Reply { code, lines });
            }
        }
        Err(self.connection.server.wrong_protocol())
    }

    /// For a reply without which no mail can be sent.
    pub fn require(&self, reply: Reply) -> Result<Reply, ServerError> {
        match reply.is_refusal() {
            true => Err(self.server_refusal(&reply)),
            false => Ok(reply),
        }
    }

    pub fn server_refusal(&self, reply: &Reply) -> ServerError {
        let what = format!("is not taking mail: {}", quoted(&reply.to_string()));
        self.connection.server.problem(&what, "Try again later")
    }

    fn introduce(&mut self, name: &str) -> Result<(), ServerError> {
        let reply = self.command(Ehlo::new(ClientId::Domain(name.to_owned())))?;
        let lines = self.require(reply)?.lines.into_iter().skip(1);
        self.extensions = lines.map(|line| line.to_uppercase()).collect();
        Ok(())
    }

    fn sign_in(&mut self, login: &Login) -> Result<(), ServerError> {
        let server = self.connection.server.clone();
        let (mechanisms, kind): (&[Mechanism], _) = if login.credential.is_token() {
            (&[Mechanism::Xoauth2], "an OAuth2 token")
        } else {
            (&[Mechanism::Plain, Mechanism::Login], "a password")
        };
        let Some(&mechanism) = mechanisms.iter().find(|it| self.offers(&it.to_string())) else {
            return Err(server.problem(
                &format!("does not offer to sign in with {kind}"),
                "Check `security` in [smtp] and the provider's way to sign in, or leave out `user` if it needs none",
            ));
        };
        let secret = server.secret(login)?;
        let credentials = || Credentials::new(login.user.clone(), secret.expose().to_owned());
        let opening =
            Auth::new(mechanism, credentials(), None).map_err(|_| server.wrong_protocol())?;
        let mut reply = self.command(opening)?;
        for _ in 0..MAX_CHALLENGES {
            if reply.code != CHALLENGE {
                break;
            }
            let challenge = format!("{reply}\r\n").parse::<Response>().ok();
            let answer = challenge
                .and_then(|asked| Auth::new_from_response(mechanism, credentials(), &asked).ok());
            // A bad token draws a challenge that describes the failure, and wants an empty line.
            reply = self.command(answer.map_or("\r\n".to_owned(), |it| it.to_string()))?;
        }
        match reply.code {
            200..300 => Ok(()),
            _ => Err(server.login_refused(login, &secret, &reply.to_string())),
        }
    }
}
