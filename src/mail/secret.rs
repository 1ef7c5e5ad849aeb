//! Passwords and tokens, and the places they come from. No error or `Debug` output shows one.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::server_error::quoted;

const COMPLAINT_WAIT: Duration = Duration::from_secs(2);
const MAX_SECRET_BYTES: u64 = 64 << 10;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Text that must never be shown.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub(super) fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(hidden)")
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text)
    }
}

/// Where a password or token comes from.
///
/// Commands and variable names are hidden too, as people paste passwords into both.
#[derive(Clone, Debug)]
pub enum Credential {
    Password(Secret),
    PasswordEnv(Secret),
    PasswordCommand(Secret),
    TokenCommand(Secret),
}

impl Credential {
    /// The key that sets this in config.toml.
    pub(super) fn key(&self) -> &'static str {
        match self {
            Self::Password(_) => "password",
            Self::PasswordEnv(_) => "password_env",
            Self::PasswordCommand(_) => "password_command",
            Self::TokenCommand(_) => "oauth_token_command",
        }
    }

    pub(super) fn is_token(&self) -> bool {
        matches!(self, Self::TokenCommand(_))
    }

    /// Gets the secret, or says why there is none.
    pub(super) fn resolve(&self, timeout: Duration) -> Result<Secret, String> {
        let key = self.key();
        let secret = match self {
            Self::Password(password) => password.0.clone(),
            Self::PasswordEnv(name) => std::env::var(&name.0)
                .map_err(|_| format!("the environment variable that `{key}` names is not set"))?,
            Self::PasswordCommand(command) | Self::TokenCommand(command) => {
                first_line_of(&command.0, timeout, self.is_token())
                    .map_err(|why| format!("`{key}` {why}"))?
            }
        };
        if secret.is_empty() {
            Err(format!("`{key}` gave nothing"))
        } else if secret.contains(char::is_control) {
            Err(format!("`{key}` gave text with a control character in it"))
        } else {
            Ok(Secret(secret))
        }
    }
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

/// cmd does not undo the usual quoting of arguments. With /S it takes off one pair of quotes.
#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/D /S /C \"{command}\""));
    shell
}

/// Runs a shell command and returns the first line that it prints. What it complains of is quoted only if it
/// `may_be_quoted`, as a shell would repeat a password that was pasted in place of a command.
fn first_line_of(command: &str, timeout: Duration, may_be_quoted: bool) -> Result<String, String> {
    let deadline = Instant::now() + timeout;
    let too_slow = || format!("did not finish within {} s", timeout.as_secs());
    let mut child = shell(command)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(if may_be_quoted {
            Stdio::piped()
        } else {
            Stdio::null()
        })
        .spawn()
        .map_err(|error| format!("could not be started: {error}"))?;

    // The command may leave a daemon holding the pipe open, so nobody waits for the reader to end.
    let (sender, receiver) = mpsc::channel();
    if let Some(stdout) = child.stdout.take() {
        thread::spawn(move || {
            let mut output = BufReader::new(stdout.take(MAX_SECRET_BYTES));
            let mut line = String::new();
            let _ = sender.send(output.read_line(&mut line).map(|_| line));
            let _ = std::io::copy(&mut output, &mut std::io::sink());
        });
    }

    let (sender, complaints) = mpsc::channel();
    let stderr = child.stderr.take();
    thread::spawn(move || {
        let lines = stderr.into_iter().flat_map(|it| BufReader::new(it).lines());
        let lines = lines
            .map_while(Result::ok)
            .filter(|it| !it.trim().is_empty());
        lines.last().map(|last| sender.send(last))
    });

    let status = loop {
        match child.try_wait() {
            Ok(Some(status)) => break status,
            Ok(None) if Instant::now() < deadline => thread::sleep(POLL_INTERVAL),
            _ => {
                let _ = child.kill();
                let _ = child.wait();
                return Err(too_slow());
            }
        }
    };
    if !status.success() {
        let said = complaints.recv_timeout(COMPLAINT_WAIT);
        let said = said.map(|line| format!(": {}", quoted(&line.replace(command, "(hidden)"))));
        return Err(format!("failed ({status}){}", said.unwrap_or_default()));
    }
    let line = receiver
        .recv_timeout(deadline.saturating_duration_since(Instant::now()))
        .map_err(|_| too_slow())?
        .map_err(|_| "printed something that is not UTF-8 text")?;
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}
