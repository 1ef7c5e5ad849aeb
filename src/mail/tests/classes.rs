//! People, robots and bounces.

use super::{address, assert_says, message, multipart, parse, report_to};
use crate::mail::{Bounce, Class};

fn class_of_sender(from: &str) -> Class {
    parse(format!("From: {from}\n\nhello").as_bytes()).class
}

#[test]
fn each_sign_of_a_robot_suffices() {
    for header in [
        "Auto-Submitted: auto-replied",
        "Return-Path: <>",
        "Precedence: Bulk",
        "Precedence: auto_reply",
        "List-Id: <fleet.example.org>",
        "X-Autoreply: yes",
        "X-Autorespond: away",
        "X-Apple-Action: VACATION",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ] {
        match parse(&message(&format!("{header}\n"), "away")).class {
            Class::Automatic(sign) => assert_says(sign, header),
            other => panic!("{header} gave {other:?}"),
        }
    }
    for from in ["no-reply@example.org", "Do_Not_Reply+7@example.org"] {
        assert!(
            matches!(class_of_sender(from), Class::Automatic(_)),
            "{from}"
        );
    }
}

#[test]
fn reactions_and_absence_notes_are_automatic() {
    let reaction = "Content-Type: text/vnd.google.email-reaction+json\n";
    for raw in [
        multipart("alternative", &[("", "\u{1f44d}"), (reaction, "{}")]),
        message("Content-Disposition: reaction\n", "\u{1f44d}"),
        message("", "[like] Alice Lee reacted to your message:\n"),
        Vec::from("From: alice@example.org\nSubject: Out of Office: Turn 3\n\nBack on Monday"),
    ] {
        assert!(matches!(parse(&raw).class, Class::Automatic(_)));
    }
    let away = b"From: alice@example.org\nSubject: Out of office next week\n\nKestrel: +1";
    assert_eq!(parse(away).class, Class::Human);
}

#[test]
fn people_are_not_taken_for_robots() {
    let headers = "Auto-Submitted: No (typed)\nX-Auto-Response-Suppress: All\n\
                   Return-Path: <alice@example.org>\nX-Loop: another\nPrecedence: first-class\n";
    assert_eq!(parse(&message(headers, "hello")).class, Class::Human);
}

#[test]
fn our_own_mail_is_known_by_its_tag_or_its_sender() {
    assert_eq!(parse(&report_to("alice@example.org")).class, Class::Own);
    assert_eq!(class_of_sender("THRUST@example.org"), Class::Own);
}

fn bounce_for_bob() -> Class {
    Class::Bounce(Bounce {
        recipient: Some(address("bob@example.org")),
        diagnostic: Some("550 5.1.1 No such user".into()),
        message_id: Some("turn-3@example.org".into()),
        subject: Some("Turn 3".into()),
    })
}

fn delivery_report(action: &str) -> Class {
    let status = format!(
        "Reporting-MTA: dns; mx.example.org\n\nFinal-Recipient: rfc822; bob@example.org\n\
         Action: {action}\nDiagnostic-Code: smtp; 550 5.1.1\n    No such user\n"
    );
    let original = String::from_utf8(report_to("robert@example.org")).unwrap();
    let parts = [
        ("", "Sorry."),
        ("Content-Type: message/delivery-status\n", &*status),
        ("Content-Type: message/rfc822\n", &*original),
    ];
    parse(&multipart("report; report-type=delivery-status", &parts)).class
}

#[test]
fn a_delivery_report_names_what_failed() {
    assert_eq!(delivery_report("failed"), bounce_for_bob());
}

#[test]
fn a_delay_is_no_bounce() {
    assert_eq!(
        delivery_report("delayed"),
        Class::Automatic("it reports a message as delayed".into())
    );
}

#[test]
fn a_bounce_in_prose_is_read_too() {
    let prose = b"From: MAILER-DAEMON\n\nIt did not arrive.\n\n550 5.1.1 No such user\n\n";
    let raw = [prose.as_slice(), &report_to("bob@example.org")].concat();
    assert_eq!(parse(&raw).class, bounce_for_bob());
}

#[test]
fn a_bounce_is_known_by_its_sender_or_its_return_path() {
    let failure =
        "Undeliverable: [picket] Turn 3\n\nIt never reached:\n  bob@example.org.\n  550 5.1.1 gone";
    for head in [
        "From: Admin <postmaster@example.org>",
        "From: relay@example.org\nReturn-Path: <>\nAuto-Submitted: auto-replied",
        "From: relay@example.org\nReturn-Path: <MAILER-DAEMON@example.org>",
    ] {
        assert_eq!(
            parse(format!("{head}\nSubject: {failure}").as_bytes()).class,
            Class::Bounce(Bounce {
                recipient: Some(address("bob@example.org")),
                diagnostic: Some("550 5.1.1 gone".into()),
                message_id: None,
                subject: Some("Undeliverable: [picket] Turn 3".into()),
            })
        );
    }
}

#[test]
fn an_absence_note_or_a_delay_with_an_empty_return_path_is_no_bounce() {
    for rest in [
        "From: bob@example.org\nSubject: Re: Turn 3\n\nI am away. Ring 01632 550 123.",
        "From: postmaster@example.org\nSubject: Delivered: [picket] Turn 3\n\nIt has arrived.",
        "From: bob@example.org\nSubject: Automatic reply: Turn 3\n\nUndelivered parcels go next door.",
        "From: postmaster@example.org\nSubject: Delivery delayed: [picket] Turn 3\n\nStill trying.",
    ] {
        let class = parse(format!("Return-Path: <>\n{rest}").as_bytes()).class;
        assert!(matches!(class, Class::Automatic(_)), "{rest}");
    }
}

#[test]
fn other_spellings_of_an_address_resemble_it() {
    let ann = address("ann.lee@example.org");
    let others = [
        "Ann.Lee+thrust@example.org",
        "annlee@example.org",
        "ann@example.org",
    ];
    assert_eq!(
        others.map(|other| ann.resembles(&address(other))),
        [true, true, false]
    );
}

#[test]
fn a_reason_without_a_code_is_found_below_the_address() {
    let raw = b"From: MAILER-DAEMON\n\nThis is the mail server.\n\n<bob@example.org>:\nMailbox is full.\n";
    let Class::Bounce(bounce) = parse(raw).class else {
        panic!("it is a bounce")
    };
    assert_eq!(bounce.diagnostic.unwrap(), "Mailbox is full.");
}
