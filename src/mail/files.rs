//! Mail on disk: an .eml file, a folder of them, a Maildir or an mbox.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::incoming::Part;
use super::{MAX_MESSAGE_BYTES, Unreadable};

/// Enough of a message to hold its newest Received header.
const HEAD_BYTES: u64 = 32 << 10;
const MBOX_SEPARATOR: &[u8] = b"From ";

/// The mail files found at a path, not yet opened.
#[derive(Debug, Default)]
pub struct Source {
    pub files: Vec<PathBuf>,
    /// What a folder holds besides mail.
    pub skipped: Vec<PathBuf>,
    is_maildir: bool,
}

/// One message on disk, not yet read.
#[derive(Debug)]
pub struct Stored {
    /// For errors: the path, and the message's number in an mbox.
    pub name: String,
    pub arrived: Timestamp,
    /// Where `arrived` comes from.
    pub clock: Clock,
    pub path: PathBuf,
    in_mbox: Option<Range<u64>>,
}

/// What tells a message's time of arrival. The sender's own Date header never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    #[strum(to_string = "its name in the Maildir")]
    MaildirName,
    #[strum(to_string = "its newest Received header")]
    ReceivedHeader,
    #[strum(to_string = "its From line in the mbox")]
    MboxSeparator,
    #[strum(to_string = "the time of its file")]
    FileTime,
}

impl Source {
    /// Lists the mail at `path`. A message that cannot be read fails later, in [`Stored::read`].
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut source = Self::default();
        let maildir = ["cur", "new"].map(|name| path.join(name));
        if !fs::metadata(path)?.is_dir() {
            source.files.push(path.to_owned());
        } else if maildir.iter().any(|folder| folder.is_dir()) {
            source.is_maildir = true;
            for folder in maildir.iter().filter(|folder| folder.is_dir()) {
                source.files.extend(visible_entries(folder)?);
            }
            // A message keeps its place when a mail program moves it from new to cur.
            source
                .files
                .sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        } else {
            let entries = visible_entries(path)?.into_iter();
            (source.files, source.skipped) = entries.partition(|entry| is_mail_file(entry));
        }
        Ok(source)
    }

    /// In order of arrival; then by file name, or by place in an mbox.
    pub fn messages(&self) -> Vec<Stored> {
        let mut messages = Vec::new();
        for path in &self.files {
            if self.is_maildir {
                messages
                    .push(Stored::new(path, None).dated(maildir_time(path), Clock::MaildirName));
                continue;
            }
            let entries = mbox_entries(path).unwrap_or_default();
            if entries.is_empty() {
                messages.push(Stored::new(path, None));
            }
            let numbered = entries.into_iter().zip(1..);
            messages.extend(numbered.map(|(entry, at)| Stored::in_mbox(path, entry, at)));
        }
        messages.sort_by_key(|message| message.arrived);
        messages
    }
}

impl Stored {
    /// The message's bytes. One that is too large is refused unread.
    pub fn read(&self) -> Result<Vec<u8>, Unreadable> {
        let (file, size) = self.open()?;
        if size > MAX_MESSAGE_BYTES {
            return Err(Unreadable::TooLarge(size));
        }
        let mut raw = Vec::new();
        file.take(size).read_to_end(&mut raw)?;
        Ok(if self.in_mbox.is_some() {
            unescape_mbox(&raw)
        } else {
            raw
        })
    }

    /// The file, wound to the start of the message, and the message's size.
    fn open(&self) -> io::Result<(File, u64)> {
        let mut file = open_regular(&self.path)?;
        let whole = 0..file.metadata()?.len();
        let range = self.in_mbox.clone().unwrap_or(whole);
        file.seek(SeekFrom::Start(range.start))?;
        Ok((file, range.end - range.start))
    }

    fn new(path: &Path, in_mbox: Option<Range<u64>>) -> Self {
        let modified = fs::metadata(path).and_then(|file| file.modified()).ok();
        let modified = modified.and_then(|time| Timestamp::try_from(time).ok());
        let message = Self {
            name: path.display().to_string(),
            arrived: modified.unwrap_or_else(Timestamp::now),
            clock: Clock::FileTime,
            path: path.to_owned(),
            in_mbox,
        };
        let received = message
            .start()
            .and_then(|start| Part::read(&start).ok()?.received());
        message.dated(received, Clock::ReceivedHeader)
    }

    /// Takes its time of arrival from `clock`, if that tells one.
    fn dated(mut self, time: Option<Timestamp>, clock: Clock) -> Self {
        if let Some(time) = time {
            (self.arrived, self.clock) = (time, clock);
        }
        self
    }

    fn in_mbox(path: &Path, entry: MboxEntry, number: usize) -> Self {
        let mut message = Self::new(path, Some(entry.bytes));
        message.name = format!("{}, message {number}", message.name);
        // The separator names no time zone, so a Received header is the better witness.
        let time = entry.time.filter(|_| message.clock == Clock::FileTime);
        message.dated(time, Clock::MboxSeparator)
    }

    /// The start of the message, which holds its headers unless they are very long.
    pub fn start(&self) -> Option<Vec<u8>> {
        let (file, size) = self.open().ok()?;
        let mut start = Vec::new();
        file.take(size.min(HEAD_BYTES))
            .read_to_end(&mut start)
            .ok()?;
        Some(start)
    }
}

/// Opens a file, but not a pipe or a device, which could block for ever.
fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    File::open(path)
}

fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn is_mail_file(path: &Path) -> bool {
    let known = |extension: &std::ffi::OsStr| {
        ["eml", "mbox", "mbx"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    !path.is_dir() && path.extension().is_none_or(known)
}

/// The time in a name like `1798196400.M250000P41.host`: seconds, then microseconds after the `M`.
fn maildir_time(path: &Path) -> Option<Timestamp> {
    let mut fields = path.file_name()?.to_str()?.split('.');
    let seconds = fields
        .next()
        .filter(|digits| digits.len() >= 9)?
        .parse()
        .ok()?;
    let micros = fields.next()?.split_once('M').and_then(|(_, rest)| {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits
            .parse()
            .ok()
            .filter(|&micros: &i32| micros < 1_000_000)
    });
    Timestamp::new(seconds, micros.unwrap_or(0) * 1000).ok()
}

struct MboxEntry {
    bytes: Range<u64>,
    time: Option<Timestamp>,
}

/// Finds the messages of an mbox, in constant memory for each. Any other file has none.
fn mbox_entries(path: &Path) -> io::Result<Vec<MboxEntry>> {
    let mut reader = BufReader::new(open_regular(path)?);
    let mut entries: Vec<MboxEntry> = Vec::new();
    let (mut line, mut offset) = (Vec::new(), 0);
    let (mut at_line_start, mut after_blank) = (true, true);
    while reader
        .by_ref()
        .take(HEAD_BYTES)
        .read_until(b'\n', &mut line)?
        > 0
    {
        offset += line.len() as u64;
        let from = at_line_start && line.starts_with(MBOX_SEPARATOR);
        let time = from.then(|| separator_time(&line)).flatten();
        // Not every writer escapes "From " in a body, so a separator has to look like one.
        if from
            && (time.is_some() || entries.is_empty() || after_blank && starts_header(&mut reader)?)
        {
            entries.push(MboxEntry {
                bytes: offset..offset,
                time,
            });
        } else if let Some(entry) = entries.last_mut() {
            entry.bytes.end = offset;
        } else {
            break;
        }
        after_blank = at_line_start && line.trim_ascii().is_empty();
        at_line_start = line.ends_with(b"\n");
        line.clear();
    }
    Ok(entries)
}

/// Whether the next line is one of the headers that a message starts with.
fn starts_header(reader: &mut BufReader<File>) -> io::Result<bool> {
    const FIRST_HEADERS: [&str; 11] = [
        "from:",
        "to:",
        "date:",
        "subject:",
        "received:",
        "return-path:",
        "delivered-to:",
        "message-id:",
        "mime-version:",
        "content-",
        "x-",
    ];
    let mut next = Vec::new();
    let count = reader.by_ref().take(16).read_to_end(&mut next)?;
    reader.seek_relative(-(count as i64))?;
    next.make_ascii_lowercase();
    Ok(FIRST_HEADERS
        .iter()
        .any(|name| next.starts_with(name.as_bytes())))
}

/// The time in `From alice@example.org Fri Dec 25 11:00:00 2026`, taken as UTC.
fn separator_time(line: &[u8]) -> Option<Timestamp> {
    let words = std::str::from_utf8(line).ok()?.split_whitespace().skip(3);
    let date: Vec<_> = words.filter(|word| !word.starts_with(['+', '-'])).collect();
    let time = DateTime::strptime("%b %d %H:%M:%S %Y", date.join(" ")).ok()?;
    Offset::UTC.to_timestamp(time).ok()
}

/// Takes one `>` off lines like `>From `, which an mbox writer escaped.
fn unescape_mbox(raw: &[u8]) -> Vec<u8> {
    let mut message = Vec::with_capacity(raw.len());
    for line in raw.split_inclusive(|&byte| byte == b'\n') {
        let marks = line.iter().take_while(|&&byte| byte == b'>').count();
        let escaped = marks > 0 && line[marks..].starts_with(MBOX_SEPARATOR);
        message.extend_from_slice(&line[usize::from(escaped)..]);
    }
    message
}
