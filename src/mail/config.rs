//! Who the referee is, how to reach the mail servers, and which settings of a server make sense.

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::secret::Credential;
use super::{Address, Mailbox};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// The settings of config.toml. The default is no config at all: mail then stays in files.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub host: HostConfig,
    /// Present only together with `host.address`.
    pub smtp: Option<Server>,
    pub imap: Option<ImapConfig>,
}

impl Config {
    /// The address that the referee's mail comes from.
    pub fn own_address(&self) -> Option<&Address> {
        self.host.address.as_ref().map(|host| &host.address)
    }
}

/// The `[host]` section.
#[derive(Clone, Debug, Default)]
pub struct HostConfig {
    /// The From address of all that is sent.
    pub address: Option<Mailbox>,
    /// Where notices for the game master go.
    pub gm: Option<Address>,
    /// Where the blank planning page is hosted.
    pub planner_url: Option<String>,
}

/// The `[imap]` section.
#[derive(Clone, Debug)]
pub struct ImapConfig {
    pub server: Server,
    pub folder: String,
}

/// How to reach one server and sign in to it.
#[derive(Clone, Debug)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub(super) protocol: Protocol,
    pub(super) security: Security,
    pub(super) login: Option<Login>,
    pub(super) ca_file: Option<PathBuf>,
    pub(super) timeout: Duration,
}

#[derive(Clone, Debug)]
pub(super) struct Login {
    pub user: String,
    pub credential: Credential,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Security {
    Tls,
    StartTls,
    None,
}

impl FromStr for Security {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "tls" | "ssl" => Ok(Self::Tls),
            "starttls" => Ok(Self::StartTls),
            "none" => Ok(Self::None),
            _ => Err("expected one of: tls, starttls, none".to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Smtp,
    Imap,
}

impl Protocol {
    pub fn section(self) -> &'static str {
        match self {
            Self::Smtp => "[smtp]",
            Self::Imap => "[imap]",
        }
    }

    pub fn usual_port(self, security: Security) -> u16 {
        match (self, security) {
            (Self::Smtp, Security::Tls) => 465,
            (Self::Smtp, Security::StartTls) => 587,
            (Self::Smtp, Security::None) => 25,
            (Self::Imap, Security::Tls) => 993,
            (Self::Imap, Security::StartTls | Security::None) => 143,
        }
    }

    fn usual_security(self, port: Option<u16>) -> Security {
        match (self, port) {
            (Self::Smtp, Some(25 | 587)) | (Self::Imap, Some(143)) => Security::StartTls,
            _ => Security::Tls,
        }
    }
}

/// `[smtp]` or `[imap]` as written, before it is checked.
#[derive(Debug)]
pub struct ServerSettings {
    pub host: String,
    pub port: Option<u16>,
    pub security: Option<Security>,
    pub user: Option<String>,
    pub credentials: Vec<Credential>,
    pub ca_file: Option<PathBuf>,
    pub timeout: Option<Duration>,
    pub folder: Option<String>,
}

impl ServerSettings {
    pub fn smtp(&self, host: &HostConfig) -> Result<Server, String> {
        self.check(Protocol::Smtp, host)
    }

    pub fn imap(&self, host: &HostConfig) -> Result<ImapConfig, String> {
        Ok(ImapConfig {
            server: self.check(Protocol::Imap, host)?,
            folder: self.folder.as_deref().unwrap_or("INBOX").to_owned(),
        })
    }

    fn check(&self, protocol: Protocol, host: &HostConfig) -> Result<Server, String> {
        let security = self.security.unwrap_or(protocol.usual_security(self.port));
        let login = self.login()?;
        let smtp = protocol == Protocol::Smtp;
        let fault = if !is_host_name(&self.host) {
            "needs a plain name for `host`, such as \"mail.example.org\"; the port goes in `port`"
        } else if security == Security::None && !is_loopback(&self.host) {
            "allows security = \"none\" only for a server on this computer (localhost); \
             use \"tls\" or \"starttls\""
        } else if smtp && self.folder.is_some() {
            "has no `folder`; that key belongs in [imap]"
        } else if smtp && host.address.is_none() {
            "needs an address to send from: set `address` in [host]"
        } else if !smtp && login.is_none() {
            "needs a `user` and a password"
        } else {
            return Ok(Server {
                host: self.host.clone(),
                port: self.port.unwrap_or(protocol.usual_port(security)),
                protocol,
                security,
                login,
                ca_file: self.ca_file.clone(),
                timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            });
        };
        Err(fault.to_owned())
    }

    fn login(&self) -> Result<Option<Login>, String> {
        let mut given = self.credentials.iter().cloned();
        match (&self.user, given.next(), given.next()) {
            (None, None, _) => Ok(None),
            (_, Some(first), Some(second)) => Err(format!(
                "has both `{}` and `{}`; keep one",
                first.key(),
                second.key()
            )),
            (None, Some(credential), _) => Err(format!("has `{}` but no `user`", credential.key())),
            (Some(_), None, _) => Err("has a `user`, so it needs one of `password`, \
                 `password_env`, `password_command` and `oauth_token_command`"
                .to_owned()),
            (Some(user), ..) if user.is_empty() || user.contains(char::is_control) => {
                Err("needs a `user` of one line of text".to_owned())
            }
            (Some(user), Some(credential), None) => Ok(Some(Login {
                user: user.clone(),
                credential,
            })),
        }
    }
}

fn is_host_name(host: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
    host.parse::<IpAddr>().is_ok() || (!host.is_empty() && host.chars().all(allowed))
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
