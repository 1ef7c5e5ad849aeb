//! Fetches new mail by UID, without changing anything in the mailbox.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use jiff::Timestamp;
use rustls::StreamOwned;
use serde::{Deserialize, Serialize};

use super::config::Security;
use super::problem::quoted;
use super::{ImapConfig, MAX_MESSAGE_BYTES, Problem, Server, Unreadable, tls};

const MAX_LINE_BYTES: u64 = 8 << 10;
const MAX_UNTAGGED_LINES: usize = 20;

/// How far a mailbox has been read. The default is its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// The account and folder, since two mailboxes can share a UIDVALIDITY.
    mailbox: String,
    uid_validity: u32,
    last_uid: u32,
}

/// One message from the server.
#[derive(Debug)]
pub struct Fetched {
    /// For errors: the folder and the UID.
    pub name: String,
    /// When the server took the message in.
    pub arrived: Timestamp,
    /// An oversize message is not downloaded.
    pub raw: Result<Vec<u8>, Unreadable>,
    /// The mark to store once this message is safe on disk.
    pub mark: Mark,
}

/// Why a fetch is incomplete.
#[derive(Debug, thiserror::Error)]
pub enum FetchError<E> {
    #[error(transparent)]
    Server(#[from] Problem),
    /// The caller's own failure to keep a message.
    #[error(transparent)]
    Keep(E),
}

trait Link: Read + Write {}
impl<T: Read + Write> Link for T {}

/// A connection that is signed in. Dropping it signs out.
pub struct Imap {
    session: imap::Session<Box<dyn Link>>,
    config: ImapConfig,
    broken: bool,
}

struct Listed {
    uid: u32,
    size: u64,
    arrived: Timestamp,
}

impl Imap {
    /// Connects and signs in.
    pub fn connect(config: &ImapConfig) -> Result<Self, Problem> {
        let server = &config.server;
        let Some(login) = &server.login else {
            return Err(server.problem("needs a user", "Set `user` and a password in [imap]"));
        };
        let client = imap::Client::new(open(server)?);
        let secret = server.secret(login)?;
        let session = if login.credential.is_token() {
            let response = format!(
                "user={}\x01auth=Bearer {}\x01\x01",
                login.user,
                secret.expose()
            );
            client.authenticate("XOAUTH2", &Bearer(response))
        } else {
            client.login(&login.user, secret.expose())
        };
        let session = session.map_err(|(error, _)| match refusal(&error) {
            Some(reply) => server.login_refused(login, &secret, reply),
            None => explain(server, &error),
        })?;
        Ok(Self {
            session,
            config: config.clone(),
            broken: false,
        })
    }

    /// Hands `keep` each message after `mark`, oldest first, and returns the mark at the end.
    /// Messages that arrived before `since` are passed over unread.
    ///
    /// If the server has renumbered the mailbox, all of it comes again, so `keep` must know
    /// messages by their fingerprints. `Ok` means that no message was left out. One that the server
    /// will not hand over holds the mark back and fails the fetch, but only after the rest came.
    pub fn fetch<E>(
        &mut self,
        mark: &Mark,
        since: Option<Timestamp>,
        mut keep: impl FnMut(Fetched) -> Result<(), E>,
    ) -> Result<Mark, FetchError<E>> {
        let (start, count) = self.examine()?;
        let same = start.mailbox == mark.mailbox && start.uid_validity == mark.uid_validity;
        let mut mark = if same { mark.clone() } else { start };
        let listed = if count == 0 {
            Vec::new()
        } else {
            self.list_after(mark.last_uid)?
        };
        let mut withheld = None;
        for Listed { uid, size, arrived } in listed {
            let name = format!("{}, UID {uid}", self.config.folder);
            let raw = if since.is_some_and(|since| arrived < since) {
                None
            } else if size > MAX_MESSAGE_BYTES {
                Some(Err(Unreadable::TooLarge(size)))
            } else {
                match self.download(uid)? {
                    Download::Whole(raw) => Some(Ok(raw)),
                    Download::Deleted => None,
                    Download::Withheld(reply) => {
                        withheld.get_or_insert(format!(
                            "would not hand over {name}, of {arrived}: {}",
                            quoted(&reply)
                        ));
                        None
                    }
                }
            };
            if withheld.is_none() {
                mark.last_uid = uid;
            }
            if let Some(raw) = raw {
                keep(Fetched {
                    name,
                    arrived,
                    raw,
                    mark: mark.clone(),
                })
                .map_err(FetchError::Keep)?;
            }
        }
        let fix = "Try again later. If it stays so, move that message out of the folder";
        withheld.map_or(Ok(mark), |what| {
            Err(self.config.server.problem(&what, fix).into())
        })
    }

    /// Opens the folder read-only, and returns the mark at its start and its number of messages.
    pub(super) fn examine(&mut self) -> Result<(Mark, u32), Problem> {
        let folder = match self.session.examine(modified_utf7(&self.config.folder)) {
            Ok(folder) => folder,
            Err(error) => return Err(self.folder_problem(&error)),
        };
        let ImapConfig {
            server,
            folder: name,
        } = &self.config;
        let Some(uid_validity) = folder.uid_validity else {
            return Err(server.problem(
                "keeps no lasting UIDs for the folder",
                "Choose another `folder` in [imap]",
            ));
        };
        let user = server.login.as_ref().map_or("", |login| &login.user);
        let mailbox = format!("{user} {} {name}", server.host);
        Ok((
            Mark {
                mailbox,
                uid_validity,
                last_uid: 0,
            },
            folder.exists,
        ))
    }

    fn folder_problem(&mut self, error: &imap::Error) -> Problem {
        let Some(reply) = refusal(error) else {
            return self.failed(error);
        };
        let mut fix = "Check `folder` in [imap]".to_owned();
        if let Ok(folders) = self.session.list(None, Some("*")) {
            let names: Vec<_> = folders.iter().map(|folder| folder.name()).collect();
            fix = format!("{fix}. The folders are {}", quoted(&names.join(", ")));
        }
        let what = format!(
            "could not open the folder {:?}: {}",
            self.config.folder,
            quoted(reply)
        );
        self.config.server.problem(&what, fix)
    }

    fn list_after(&mut self, last_uid: u32) -> Result<Vec<Listed>, Problem> {
        let range = format!("{}:*", last_uid.saturating_add(1));
        let answers = self
            .session
            .uid_fetch(range, "(UID RFC822.SIZE INTERNALDATE)");
        let answers = answers.map_err(|error| self.failed(&error))?;
        let listed = answers.iter().filter_map(|answer| {
            let date = answer
                .internal_date()
                .and_then(|date| Timestamp::from_second(date.timestamp()).ok());
            Some(Listed {
                // A range that ends in * holds the newest message even if that is an old one.
                uid: answer.uid.filter(|&uid| uid > last_uid)?,
                // News of changed flags comes in the same form, but without a size.
                size: answer.size?.into(),
                arrived: date.unwrap_or_else(Timestamp::now),
            })
        });
        let mut listed: Vec<_> = listed.collect();
        listed.sort_by_key(|message| message.uid);
        Ok(listed)
    }

    fn download(&mut self, uid: u32) -> Result<Download, Problem> {
        let answers = match self.session.uid_fetch(uid.to_string(), "(UID BODY.PEEK[])") {
            Ok(answers) => answers,
            Err(imap::Error::No(no)) => return Ok(Download::Withheld(no.information)),
            Err(error) => return Err(self.failed(&error)),
        };
        let ours = || answers.iter().filter(|answer| answer.uid == Some(uid));
        Ok(match ours().find_map(|answer| answer.body()) {
            Some(raw) => Download::Whole(raw.to_vec()),
            None if ours().next().is_none() => Download::Deleted,
            None => Download::Withheld("no content".to_owned()),
        })
    }

    fn failed(&mut self, error: &imap::Error) -> Problem {
        self.broken = true;
        explain(&self.config.server, error)
    }
}

impl Drop for Imap {
    fn drop(&mut self) {
        if !self.broken {
            let _ = self.session.logout();
        }
    }
}

enum Download {
    Whole(Vec<u8>),
    /// Someone deleted it since it was listed.
    Deleted,
    Withheld(String),
}

/// The answer to XOAUTH2's first challenge.
struct Bearer(String);

impl imap::Authenticator for Bearer {
    type Response = String;

    fn process(&self, challenge: &[u8]) -> String {
        // A second challenge describes the failure, and wants an empty line.
        if challenge.is_empty() {
            self.0.clone()
        } else {
            String::new()
        }
    }
}

/// Connects, secures the link and reads the greeting. The imap crate's own way has no timeouts.
fn open(server: &Server) -> Result<Box<dyn Link>, Problem> {
    let secure = server.security != Security::None;
    let tls = secure.then(|| tls::for_imap(server)).transpose()?;
    let mut socket = dial(server).map_err(|error| server.explain(&error))?;
    let Some(tls) = tls else {
        read_greeting(server, &mut socket)?;
        return Ok(Box::new(socket));
    };
    if server.security == Security::StartTls {
        read_greeting(server, &mut socket)?;
        start_tls(server, &mut socket)?;
    }
    let mut link = StreamOwned::new(tls, socket);
    link.conn
        .complete_io(&mut link.sock)
        .map_err(|error| server.explain(&error))?;
    if server.security == Security::Tls {
        read_greeting(server, &mut link)?;
    }
    Ok(Box::new(link))
}

fn dial(server: &Server) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("its name has no address");
    for address in (server.host.as_str(), server.port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, server.timeout) {
            Ok(socket) => {
                socket.set_read_timeout(Some(server.timeout))?;
                socket.set_write_timeout(Some(server.timeout))?;
                socket.set_nodelay(true)?;
                return Ok(socket);
            }
            // A refusal says more than a missing IPv6 route does.
            Err(_) if failure.kind() == io::ErrorKind::ConnectionRefused => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn read_line(server: &Server, reader: impl BufRead) -> Result<String, Problem> {
    let mut line = String::new();
    match reader.take(MAX_LINE_BYTES).read_line(&mut line) {
        Ok(0) => Err(server.dropped()),
        Ok(_) => Ok(line),
        Err(error) => Err(server.explain(&error)),
    }
}

fn read_greeting(server: &Server, link: impl Read) -> Result<(), Problem> {
    match read_line(server, BufReader::new(link))? {
        line if line.starts_with("* OK") => Ok(()),
        line if line.starts_with("* BYE") => Err(unwilling(server, &line)),
        _ => Err(server.gibberish()),
    }
}

fn start_tls(server: &Server, socket: &mut TcpStream) -> Result<(), Problem> {
    socket
        .write_all(b"s STARTTLS\r\n")
        .map_err(|error| server.explain(&error))?;
    // Anything that follows the answer in the clear is dropped with this buffer.
    let mut reader = BufReader::new(socket);
    for _ in 0..MAX_UNTAGGED_LINES {
        match read_line(server, &mut reader)? {
            line if line.starts_with("s OK") => return Ok(()),
            line if line.starts_with('*') => {}
            _ => break,
        }
    }
    Err(server.no_starttls())
}

fn refusal(error: &imap::Error) -> Option<&str> {
    match error {
        imap::Error::No(no) => Some(&no.information),
        imap::Error::Bad(bad) => Some(&bad.information),
        _ => None,
    }
}

fn unwilling(server: &Server, reply: &str) -> Problem {
    server.problem(
        &format!("would not go on: {}", quoted(reply)),
        "Try again later",
    )
}

fn explain(server: &Server, error: &imap::Error) -> Problem {
    match (error, refusal(error)) {
        (_, Some(reply)) => unwilling(server, reply),
        (imap::Error::Io(error), _) => server.explain(error),
        (imap::Error::ConnectionLost | imap::Error::Bye(_), _) => server.dropped(),
        _ => server.gibberish(),
    }
}

/// A folder's name as IMAP spells it (RFC 3501, section 5.1.3).
pub(super) fn modified_utf7(name: &str) -> String {
    let printable = |c: char| matches!(c, ' '..='~');
    let chars: Vec<char> = name.chars().collect();
    let runs = chars.chunk_by(|&a, &b| printable(a) == printable(b));
    runs.map(|run| {
        let run: String = run.iter().collect();
        if run.starts_with(printable) {
            return run.replace('&', "&-");
        }
        let utf16: Vec<u8> = run.encode_utf16().flat_map(u16::to_be_bytes).collect();
        format!("&{}-", STANDARD_NO_PAD.encode(utf16).replace('/', ","))
    })
    .collect()
}
