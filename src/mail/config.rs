//! config.toml: who the referee is, and how to reach the mail servers.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::secret::{Credential, Secret};
use super::{Address, Mailbox};

const DEFAULT_TIMEOUT_SECONDS: u64 = 30;
const MAX_TIMEOUT_SECONDS: u64 = 3600;

/// The settings of config.toml. The default is no config at all: mail then stays in files.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub host: HostConfig,
    /// Present only together with `host.address`.
    pub smtp: Option<Server>,
    pub imap: Option<ImapConfig>,
}

/// The `[host]` section.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostConfig {
    /// The From address of all that is sent.
    pub address: Option<Mailbox>,
    /// Where notices for the game master go.
    pub gm: Option<Address>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Security {
    #[serde(alias = "TLS", alias = "ssl", alias = "SSL")]
    Tls,
    #[serde(alias = "STARTTLS")]
    StartTls,
    None,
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

/// A fault in config.toml. It never quotes the line, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ConfigError {
    pub line: usize,
    pub message: String,
}

impl Config {
    /// Reads the text of a config.toml that lies in `folder`, where a relative `ca_file` starts.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, ConfigError> {
        let fault = |offset: usize, message: String| ConfigError {
            line: 1 + text.bytes().take(offset).filter(|&b| b == b'\n').count(),
            message,
        };
        let file: File = toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            fault(offset, error.message().to_owned())
        })?;
        let server = |section: &Spanned<Section>, protocol: Protocol| {
            let checked = section.get_ref().check(protocol, &file.host, folder);
            checked.map_err(|why| {
                fault(
                    section.span().start,
                    format!("{} {why}", protocol.section()),
                )
            })
        };
        let smtp = file.smtp.as_ref().map(|smtp| server(smtp, Protocol::Smtp));
        let imap = file.imap.as_ref().map(|imap| {
            let folder = imap
                .get_ref()
                .folder
                .as_deref()
                .unwrap_or("INBOX")
                .to_owned();
            server(imap, Protocol::Imap).map(|server| ImapConfig { server, folder })
        });
        Ok(Self {
            smtp: smtp.transpose()?,
            imap: imap.transpose()?,
            host: file.host,
        })
    }
}

/// config.toml as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    host: HostConfig,
    smtp: Option<Spanned<Section>>,
    imap: Option<Spanned<Section>>,
}

/// `[smtp]` or `[imap]` as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    host: String,
    port: Option<u16>,
    security: Option<Security>,
    user: Option<String>,
    password: Option<Secret>,
    password_env: Option<Secret>,
    password_command: Option<Secret>,
    oauth_token_command: Option<Secret>,
    ca_file: Option<PathBuf>,
    timeout: Option<u64>,
    folder: Option<String>,
}

impl Section {
    fn check(
        &self,
        protocol: Protocol,
        host: &HostConfig,
        folder: &Path,
    ) -> Result<Server, String> {
        let security = self.security.unwrap_or(protocol.usual_security(self.port));
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS);
        let login = self.login()?;
        let smtp = protocol == Protocol::Smtp;
        let fault = if !is_host_name(&self.host) {
            "needs a plain name for `host`, such as \"mail.example.org\"; the port goes in `port`"
        } else if security == Security::None && !is_loopback(&self.host) {
            "allows security = \"none\" only for a server on this computer (localhost); \
             use \"tls\" or \"starttls\""
        } else if self.port == Some(0) {
            "needs a `port` from 1 to 65535"
        } else if !(1..=MAX_TIMEOUT_SECONDS).contains(&timeout) {
            "needs a `timeout` from 1 to 3600 seconds"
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
                ca_file: self.ca_file.as_ref().map(|file| folder.join(file)),
                timeout: Duration::from_secs(timeout),
            });
        };
        Err(fault.to_owned())
    }

    fn login(&self) -> Result<Option<Login>, String> {
        let sources = [
            self.password.clone().map(Credential::Password),
            self.password_env.clone().map(Credential::PasswordEnv),
            self.password_command
                .clone()
                .map(Credential::PasswordCommand),
            self.oauth_token_command
                .clone()
                .map(Credential::TokenCommand),
        ];
        let mut given = sources.into_iter().flatten();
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
