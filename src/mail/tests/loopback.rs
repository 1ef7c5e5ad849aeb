//! SMTP and IMAP against scripted servers in this process, for the ways that servers fail.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use image::{ImageFormat, Rgb, RgbImage};
use mail_parser::MessageParser;

use super::{address, assert_says, config, parse, referee, report, report_to};
use crate::mail::imap::modified_utf7;
use crate::mail::{Config, Imap, Mark, Outcome, Outgoing, Picture, Smtp, probe_imap, probe_smtp};

const HANG_UP: &str = "(hang up)";
const SILENCE: &str = "(silence)";
const GREETING: &str = "(greeting)";

/// Pairs of some text in a command and the answer to it. The first match counts.
type Script = &'static [(&'static str, &'static str)];

const SMTP: Script = &[
    (GREETING, "220 ready"),
    ("EHLO", "250-hello\r\n250 AUTH PLAIN"),
    ("AUTH", "235 welcome"),
    ("DATA", "354 go on"),
    ("", "250 OK"),
];
const IMAP: Script = &[
    (GREETING, "* OK ready"),
    (
        "EXAMINE",
        "* 2 EXISTS\r\n* OK [UIDVALIDITY 9] valid\r\nTAG OK done",
    ),
    (
        "INTERNALDATE",
        "* 1 FETCH (UID 1 RFC822.SIZE 3 INTERNALDATE \"25-Dec-2026 11:00:00 +0000\")\r\n\
         * 2 FETCH (UID 2 RFC822.SIZE 3 INTERNALDATE \"25-Dec-2026 11:00:00 +0000\")\r\nTAG OK done",
    ),
    (
        "FETCH 2 ",
        "* 2 FETCH (UID 2 BODY[] {3}\r\ntwo)\r\nTAG OK done",
    ),
    ("", "TAG OK done"),
];

/// Serves `faults`, and otherwise `usual`. Returns a config for it, and the messages that it takes.
fn serve(faults: Script, usual: Script) -> (Config, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut lines = BufReader::new(stream.try_clone().unwrap())
                .lines()
                .map_while(Result::ok);
            let mut next = Some(GREETING.to_owned());
            while let Some(command) = next {
                let (_, answer) = faults
                    .iter()
                    .chain(usual)
                    .find(|(text, _)| command.contains(text))
                    .unwrap();
                let tag = command.split(' ').next().unwrap();
                match *answer {
                    HANG_UP => break,
                    SILENCE => {}
                    _ => drop(
                        stream.write_all(format!("{}\r\n", answer.replace("TAG", tag)).as_bytes()),
                    ),
                }
                next = if answer.starts_with("354") {
                    let text = lines.by_ref().take_while(|line| line != ".");
                    let unstuffed =
                        text.map(|line| format!("{}\r\n", line.strip_prefix('.').unwrap_or(&line)));
                    let _ = sender.send(unstuffed.collect());
                    Some("(content)".to_owned())
                } else {
                    lines.next()
                };
            }
        }
    });
    let timeout = if faults.iter().any(|(_, answer)| *answer == SILENCE) {
        2
    } else {
        60
    };
    (config_for(port, timeout), messages)
}

fn config_for(port: u16, timeout: u64) -> Config {
    let keys = format!(
        "host = '127.0.0.1'\nport = {port}\nsecurity = 'none'\nuser = 'u'\npassword = 'hunter2'\ntimeout = {timeout}\n"
    );
    config(&format!("[smtp]\n{keys}[imap]\n{keys}"))
}

/// The outcomes of sending to Bob and then to Carol.
fn send_two(faults: Script) -> [Outcome; 2] {
    let mut smtp = Smtp::connect(&serve(faults, SMTP).0.smtp.unwrap(), &referee()).unwrap();
    ["bob@example.org", "carol@example.org"].map(|to| smtp.send(&report_to(to)))
}

#[test]
fn a_report_arrives_with_its_picture() {
    let map = RgbImage::from_fn(64, 48, |x, y| Rgb([x as u8, y as u8, 7]));
    let mut png = Cursor::new(Vec::new());
    map.write_to(&mut png, ImageFormat::Png).unwrap();
    let to = address("bob@example.org");
    let mail = Outgoing {
        text: "above\n.\nbelow\n",
        html: Some("<img src=\"cid:map\">"),
        pictures: &[Picture {
            content_id: "map",
            file_name: "map.png",
            png: png.get_ref(),
        }],
        ..report(&to)
    };
    let (config, messages) = serve(&[], SMTP);
    let mut smtp = Smtp::connect(&config.smtp.unwrap(), &referee()).unwrap();
    assert_eq!(smtp.send(&mail.compose().unwrap()), Outcome::Delivered);

    let raw = messages.recv().unwrap();
    let arrived = MessageParser::default().parse(&raw).unwrap();
    assert_eq!(parse(raw.as_bytes()).from, Some(referee().address));
    assert_eq!(arrived.message_id(), Some("turn-3@example.org"));
    assert_says(arrived.body_text(0).unwrap(), "above\r\n.\r\nbelow");
    let picture = image::load_from_memory(arrived.attachment(0).unwrap().contents()).unwrap();
    assert_eq!(picture.to_rgb8(), map);
}

#[test]
fn one_bad_recipient_does_not_block_the_next() {
    use Outcome::{Deferred, Delivered, Rejected};
    let outcomes = send_two(&[("bob@", "550 5.1.1 No such user")]);
    assert!(matches!(&outcomes, [Rejected(why), Delivered] if why.what.contains("No such user")));
    assert!(matches!(
        send_two(&[("bob@", "552 5.2.2 Over quota"), ("RSET", HANG_UP)]),
        [Rejected(_), Delivered]
    ));
    assert!(matches!(
        send_two(&[("bob@", "451 4.2.1 Later")]),
        [Deferred(_), Delivered]
    ));
    assert!(matches!(
        send_two(&[("bob@", "554 5.7.1 Relay access denied")]),
        [Deferred(_), Delivered]
    ));
    assert!(matches!(
        send_two(&[("(content)", "552 5.3.4 Too big")]),
        [Rejected(_), Rejected(_)]
    ));
}

#[test]
fn trouble_with_the_account_or_the_line_gives_nothing_up() {
    let cases: [(Script, &str); 7] = [
        (
            &[("MAIL", "553 Not your address")],
            "will not send mail from thrust@example.org",
        ),
        (
            &[("RCPT", "553 5.7.1 Sender address rejected")],
            "will not send mail from",
        ),
        (&[("RCPT", "530 5.7.0 Sign in first")], "Sign in first"),
        (
            &[("(content)", "550 5.4.5 Daily user sending limit exceeded")],
            "sending limit",
        ),
        (&[("RCPT", "421 Closing down")], "is not taking mail"),
        (&[("(content)", HANG_UP)], "dropped the connection"),
        (&[("(content)", SILENCE)], "did not answer within 2 s"),
    ];
    for (faults, words) in cases {
        for outcome in send_two(faults) {
            let Outcome::ServerFailed(problem) = outcome else {
                panic!("{faults:?} gave {outcome:?}")
            };
            assert_says(problem, words);
        }
    }
}

#[test]
fn the_smtp_probe_says_what_is_wrong() {
    let cases: [(Script, &str); 5] = [
        (
            &[("AUTH", "535 hunter2 in AHUAaHVudGVyMg== is bad")],
            "sign in: \"535 (hidden) in (hidden) is bad\"",
        ),
        (
            &[("EHLO", "250 hello")],
            "does not offer to sign in with a password",
        ),
        (&[("MAIL", "550 No")], "may send as `address`"),
        (&[(GREETING, "* OK IMAP here")], "not in its protocol"),
        (
            &[(GREETING, SILENCE)],
            "waiting in silence for security = \"tls\"",
        ),
    ];
    for (faults, words) in cases {
        assert_says(
            probe_smtp(&serve(faults, SMTP).0.smtp.unwrap(), &referee()).unwrap_err(),
            words,
        );
    }
}

#[test]
fn the_imap_probe_says_what_is_wrong() {
    let cases: [(Script, &str); 4] = [
        (
            &[("LOGIN", "TAG NO hunter2 is bad")],
            "sign in: \"(hidden) is bad\"",
        ),
        (&[(GREETING, "220 SMTP here")], "not in its protocol"),
        (&[("LOGIN", HANG_UP)], "dropped the connection"),
        (&[("EXAMINE", SILENCE)], "did not answer within 2 s"),
    ];
    for (faults, words) in cases {
        assert_says(
            probe_imap(&serve(faults, IMAP).0.imap.unwrap()).unwrap_err(),
            words,
        );
    }
}

#[test]
fn a_closed_port_is_a_refused_connection() {
    // The near end of a connection keeps its port from others, and does not listen.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let near_end = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let config = config_for(near_end.local_addr().unwrap().port(), 60);
    assert_says(
        probe_smtp(&config.smtp.unwrap(), &referee()).unwrap_err(),
        "refused the connection",
    );
    assert_says(
        probe_imap(&config.imap.unwrap()).unwrap_err(),
        "refused the connection",
    );
}

#[test]
fn a_withheld_message_holds_the_mark_but_not_the_rest() {
    let (config, _) = serve(&[("FETCH 1 ", "TAG NO disk trouble")], IMAP);
    let mut imap = Imap::connect(&config.imap.unwrap()).unwrap();
    let (start, _) = imap.examine().unwrap();
    let mut kept = Vec::new();
    let end = imap.fetch(&Mark::default(), None, |mail| {
        mail.raw.map(|raw| kept.push((raw, mail.mark)))
    });
    assert_says(end.unwrap_err(), "would not hand over INBOX, UID 1");
    assert_eq!(kept, [(b"two".to_vec(), start)]);
}

#[test]
fn folder_names_are_spelled_as_in_rfc_3501() {
    assert_eq!(
        modified_utf7("mail/台北/日本語 & co"),
        "mail/&U,BTFw-/&ZeVnLIqe- &- co"
    );
}
