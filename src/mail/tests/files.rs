//! Mail on disk.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::{assert_says, body, message};
use crate::mail::files::Clock;
use crate::mail::{MAX_MESSAGE_BYTES, Source};

const TEN_O_CLOCK: u64 = 1_798_192_800;
const RECEIVED_AT_NINE: &str = "Received: by mx.example.org;\n Fri, 25 Dec 2026 10:00:00 +0100 (CET)\n\
                                Received: by forged.example.org; Thu, 1 Jan 2026 00:00:00 +0000\n";

/// Writes a file that was last changed at ten o'clock.
fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(TEN_O_CLOCK);
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(time)
        .unwrap();
}

#[track_caller]
fn assert_lists(path: &Path, expected: &[(&str, &str, Clock)]) {
    let messages = Source::open(path).unwrap().messages();
    assert_eq!(messages.len(), expected.len());
    for (stored, &(text, time, clock)) in messages.iter().zip(expected) {
        assert_eq!(body(&stored.read().unwrap()).written.trim_end(), text);
        assert_eq!(stored.arrived.to_string(), format!("2026-12-25T{time}Z"));
        assert_eq!(stored.clock, clock);
    }
}

#[test]
fn a_folder_is_ordered_by_arrival_and_then_by_name() {
    let dir = tempfile::tempdir().unwrap();
    let file = |name| dir.path().join(name);
    write(&file("a.eml"), message("", "a"));
    write(
        &file("b.EML"),
        message("Date: Thu, 1 Jan 2026 00:00:00 +0000\n", "b"),
    );
    write(&file("c.eml"), message(RECEIVED_AT_NINE, "c"));
    write(&file("notes.txt"), "notes");
    write(&file(".hidden"), "");
    let first = ("c", "09:00:00", Clock::ReceivedHeader);
    assert_lists(
        dir.path(),
        &[
            first,
            ("a", "10:00:00", Clock::FileTime),
            ("b", "10:00:00", Clock::FileTime),
        ],
    );
    assert_lists(&file("c.eml"), &[first]);
    assert_eq!(
        Source::open(dir.path()).unwrap().skipped,
        [file("notes.txt")]
    );
    assert!(Source::open(&file("absent")).is_err());
}

#[test]
fn a_maildir_is_ordered_by_the_times_in_its_names() {
    let dir = tempfile::tempdir().unwrap();
    write(
        &dir.path().join("cur/1798196400.M100000P1.host"),
        message("", "second"),
    );
    write(
        &dir.path().join("new/1798196400.M90000P1.host"),
        message("", "first"),
    );
    write(
        &dir.path().join("tmp/1798196400.M1P1.host"),
        message("", "unfinished"),
    );
    let clock = Clock::MaildirName;
    assert_lists(
        dir.path(),
        &[
            ("first", "11:00:00.09", clock),
            ("second", "11:00:00.1", clock),
        ],
    );
}

#[test]
fn an_mbox_is_cut_at_its_separators_only() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("inbox");
    let mbox = [
        b"From alice@example.org Fri Dec 25 11:00:00 2026\n".as_slice(),
        &message("", ">From escaped\n\nFrom here on, war.\nKestrel: +1\n\n"),
        b"From - Fri Dec 25 12:00:00 2026\n",
        &message(RECEIVED_AT_NINE, "two\n\n"),
        b"From nobody\n",
        &message("", "three"),
    ];
    write(&path, mbox.concat());
    assert_lists(
        &path,
        &[
            ("two", "09:00:00", Clock::ReceivedHeader),
            ("three", "10:00:00", Clock::FileTime),
            (
                "From escaped\n\nFrom here on, war.\nKestrel: +1",
                "11:00:00",
                Clock::MboxSeparator,
            ),
        ],
    );
    assert_says(
        &Source::open(&path).unwrap().messages()[0].name,
        "inbox, message 2",
    );
}

#[test]
fn an_oversize_or_vanished_message_does_not_block_the_rest() {
    let dir = tempfile::tempdir().unwrap();
    let file = |name| dir.path().join(name);
    write(&file("a.eml"), message("", "a"));
    write(&file("b.eml"), message("", "b"));
    File::create(file("huge.eml"))
        .unwrap()
        .set_len(MAX_MESSAGE_BYTES + 1)
        .unwrap();
    let messages = Source::open(dir.path()).unwrap().messages();
    fs::remove_file(file("a.eml")).unwrap();
    let read = |name| {
        messages
            .iter()
            .find(|stored| stored.name.ends_with(name))
            .unwrap()
            .read()
    };
    assert!(read("a.eml").is_err());
    assert_eq!(read("b.eml").unwrap(), message("", "b"));
    assert_says(read("huge.eml").unwrap_err(), "25 MiB");
}
