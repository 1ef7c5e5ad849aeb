//! Composing.

use mail_parser::{MessageParser, MimeHeaders};

use super::{address, assert_says, body, parse, report, report_to};
use crate::mail::outgoing::ready_to_send;
use crate::mail::{Attachment, Kind, MARKER, Outgoing, Picture, Queued};

fn composed(mail: Outgoing) -> String {
    String::from_utf8(mail.compose().unwrap()).unwrap()
}

#[test]
fn a_report_reads_back_with_all_its_parts() {
    let to = address("bob@example.org");
    let raw = composed(Outgoing {
        subject: "Zoë's turn",
        text: "one\rtwo\r\nZoë\0\n",
        html: Some("<html><body class=a><img src=\"cid:map\"></body></html>"),
        pictures: &[Picture {
            content_id: "map",
            file_name: "map.png",
            png: b"\x89PNG\n",
        }],
        attachments: &[Attachment {
            file_name: "../a\r\nb.ft",
            content_type: "text/plain",
            bytes: b"1\n2",
        }],
        ..report(&to)
    });
    let mail = MessageParser::default().parse(&raw).unwrap();
    assert_eq!(
        mail.body_text(0).unwrap().trim_end(),
        format!("{MARKER}\r\n\r\none\r\ntwo\r\nZoë")
    );
    let html = mail.body_html(0).unwrap();
    assert!(html.starts_with("<html><body class=a><div") && html.contains(MARKER));
    let files: Vec<_> = mail
        .attachments()
        .map(|part| {
            (
                part.attachment_name().unwrap(),
                part.content_id().map(|id| html.contains(id)),
                part.contents(),
            )
        })
        .collect();
    assert_eq!(
        files,
        [
            ("map.png", Some(true), &b"\x89PNG\n"[..]),
            (".._a b.ft", None, b"1\n2")
        ]
    );
    assert_says(
        &raw,
        "Auto-Submitted: auto-generated\r\nX-Auto-Response-Suppress: All\r\n",
    );
    let queued = Queued {
        to,
        subject: "Zoë's turn".into(),
        message_id: "turn-3@example.org".into(),
    };
    assert_eq!(Queued::read(raw.as_bytes()).unwrap(), queued);
}

#[test]
fn nothing_in_our_own_mail_reads_as_newly_written() {
    let to = address("bob@example.org");
    let raw = composed(Outgoing {
        html: Some("<pre>ORDERS\nEND</pre>"),
        ..report(&to)
    });
    assert_eq!(body(raw.as_bytes()).written, "");
}

#[test]
fn a_reply_is_threaded_under_safe_ids_only() {
    let to = address("bob@example.org");
    let mut references: Vec<_> = (0..50).map(|n| format!("{n}@example.org")).collect();
    references.push("x>\r\nBcc: <eve@example.org".into());
    let kind = Kind::Reply {
        message_id: Some("last@example.org"),
        references: &references,
    };
    let raw = composed(Outgoing {
        kind,
        ..report(&to)
    });
    assert_says(&raw, "Auto-Submitted: auto-replied");
    assert!(!raw.contains("Bcc"));
    let mail = parse(raw.as_bytes());
    assert_eq!(mail.in_reply_to.unwrap(), "last@example.org");
    assert_eq!(mail.references[..2], ["0@example.org", "32@example.org"]);
    assert_eq!(
        mail.references[18..],
        ["49@example.org", "last@example.org"]
    );
    assert!(
        Outgoing {
            message_id: "a\r\nBcc: b",
            ..report(&to)
        }
        .compose()
        .is_err()
    );
}

#[test]
fn sending_replaces_the_from_header_and_nothing_else() {
    let from = "Zoë, Referee <thrust@example.org>".parse().unwrap();
    let queued = String::from_utf8(report_to("bob@example.org")).unwrap() + "From: the body\r\n";
    let wire =
        String::from_utf8(ready_to_send(queued.replace('\r', "").as_bytes(), &from)).unwrap();
    assert_eq!(
        wire.split_once("\r\n").unwrap().1,
        queued.split_once("\r\n").unwrap().1
    );
    let mail = MessageParser::default().parse(&wire).unwrap();
    let sender = mail.from().unwrap().first().unwrap();
    assert_eq!(
        (sender.name(), sender.address()),
        (Some("Zoë, Referee"), Some("thrust@example.org"))
    );
}
