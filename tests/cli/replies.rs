//! Every line and part of a mail has one fate: messages, signatures, attachments and boilerplate.

use crate::club::{Club, Mail, assert_says};

const TEXT: &str = "Content-Type: text/plain\n";

/// Ada's mail of several parts, from the headers and the body of each.
fn multipart(club: &Club, kind: &str, parts: &[(&str, &str)]) -> String {
    let parts = parts
        .iter()
        .map(|(headers, body)| format!("--cut\n{headers}\n{body}\n"));
    let headers = format!("Content-Type: multipart/{kind}; boundary=cut\n");
    club.message(
        "ada",
        &club.report("ada").subject,
        &headers,
        &(parts.collect::<String>() + "--cut--"),
    )
}

fn attach(club: &Club, text: &str, media: &str, name: &str, content: &str) -> Mail {
    let headers =
        format!("Content-Type: {media}\nContent-Disposition: attachment; filename={name}\n");
    club.receipt_for(&multipart(
        club,
        "mixed",
        &[(TEXT, text), (&headers, content)],
    ))
}

#[test]
fn orders_after_a_message_are_obeyed_and_never_published() {
    for typed in [
        "Heron:\nsay all: good luck!\nP1+3\nhold fire",
        "Heron: P1+3; say all: good luck!; hold fire",
        "say all: good luck! Heron: P1+3, hold fire",
        "say all: good luck!\nHeron P1+3 and hold fire",
    ] {
        let club = Club::with_game(&[]);
        club.tell(typed);
        assert_eq!(
            club.played_orders(&["Heron"]),
            ["P1+3; hold fire"],
            "{typed}"
        );
        assert_says(&club.report("cleo").text, "says: | good luck!");
        assert_eq!(club.report("cleo").text.matches("\n| ").count(), 1);
        assert!(!club.report("cleo").text.contains("hold fire"));
    }
}

#[test]
fn words_that_could_be_a_message_or_an_order_are_neither_until_the_writer_says() {
    let club = Club::with_game(&[]);
    let receipt = club.tell("say Cleo: Yield. Fire at Merlin.");
    assert_eq!(
        receipt.offers(),
        ["say Cleo: \"Yield.\"; RNS Heron: Fire at Merlin"]
    );
    assert_eq!((club.problems(), club.mail_to("cleo").len()), ([1, 0], 1));
    club.tell("yes");
    assert!(!club.last_to("cleo").text.contains("Merlin"));
    assert_eq!(club.played_orders(&["Heron"]), ["fire at Merlin"]);
}

#[test]
fn an_order_under_a_message_is_obeyed_with_a_remark_and_is_not_sent() {
    let club = Club::with_game(&[]);
    club.tell("say Cleo: Stay away or I will\nfire at Merlin.");
    assert_eq!(club.problems(), [0, 1]);
    assert!(!club.last_to("cleo").text.contains("Merlin"));
}

#[test]
fn a_taunt_in_double_quotes_is_sent_whole() {
    let club = Club::with_game(&[]);
    let taunt = "Ready, aim, fire! Attack at dawn.\nSurrender!\nHeron is no threat to you";
    assert_says(
        &club.tell(&format!("say all: \"{taunt}\"")).text,
        "Every line was understood.",
    );
    assert_eq!(club.played_orders(&["Heron"]), [""]);
    assert_says(&club.report("cleo").text, &taunt.replace('\n', " | "));
}

#[test]
fn a_postscript_under_a_signature_counts_and_the_signature_does_not() {
    let club = Club::with_game(&[]);
    let receipt = club.tell("Heron: P1+3\n\n-- \nAda\nTel: +44 20 7946 0000\n\nP.S. hold fire");
    assert!(!receipt.text.contains("7946"), "{}", receipt.text);
    assert_eq!(club.problems(), [0, 0]);
    assert_eq!(club.played_orders(&["Heron"]), ["P1+3; hold fire"]);
}

#[test]
fn boilerplate_holds_a_turn_only_the_first_time() {
    let club = Club::with_game(&[]);
    club.all_answer();
    let footer = "Ada Vane | Mobile: 07700 900123\nRegistered in England, no. 0123456\n\
                  This mail is confidential. If it is not for you, please\ndestroy all copies.\n\
                  X-Scanned: by the office";
    club.tell(&format!("Heron: +1\n\n{footer}"));
    assert_eq!(club.problems(), [0, 5]);
    club.tell(&format!("Heron: +3\n\n{footer}"));
    assert_eq!(club.problems(), [0, 0]);
    club.tend();
    assert_eq!(club.velocities()[0], 7.0);
}

#[test]
fn a_doubt_holds_the_turn_for_an_hour_from_its_own_mail() {
    let club = Club::with_game(&[]);
    club.all_answer();
    club.fetch();
    club.wait_hours(5);
    club.post(&club.reply("ada", &club.report("ada"), "Heron: +2; +3"));
    assert_says(&club.fetch(), "1 line in doubt");
    assert_says(&club.ok("status picket"), "1 line in doubt");
    for (minutes, turns) in [(59, 0), (1, 1)] {
        club.wait_minutes(minutes);
        club.tend();
        assert_eq!(club.turns_played(), turns);
    }
}

#[test]
fn the_console_the_receipt_and_status_count_the_same_lines() {
    let club = Club::with_game(&[]);
    club.answer(
        "ada",
        "Hello\nHeron: +9; fire at Nobody\nsay Cloe: hi\n\nHeron: fier at Shrike\nBye",
    );
    assert_says(&club.fetch(), "3 lines refused");
    assert_says(&club.last_to("ada").text, "3 lines had a problem");
    assert_eq!(club.problems(), [3, 0]);
}

#[test]
fn an_attached_text_is_read_beside_the_mails_own() {
    let club = Club::with_game(&[]);
    let receipt = attach(
        &club,
        "Heron: hold fire\nsay gm: see the file",
        "text/plain",
        "orders.txt",
        "Heron: +2\nEgret: +2",
    );
    assert_says(
        &receipt.text,
        "orders.txt, line 2: Egret: +2 RNS Egret is not yours",
    );
    assert_says(&receipt.text, "To the GM: | see the file");
    assert_eq!(club.played_orders(&["Heron"]), ["+2; hold fire"]);
}

#[test]
fn a_part_that_cannot_be_read_is_named() {
    let club = Club::with_game(&[]);
    for (text, media, name, problems) in [
        ("", "application/pkcs7-mime", "smime.p7m", [1, 0]),
        ("", "application/ms-tnef", "winmail.dat", [1, 0]),
        ("Heron: +1", "application/ms-tnef", "winmail.dat", [0, 0]),
        ("Heron: +1", "application/pdf", "orders.pdf", [0, 1]),
        ("Heron: +1", "image/png", "logo.png", [0, 0]),
    ] {
        assert_says(
            &attach(&club, text, media, name, "AAAA").text,
            &format!("the attachment {name}"),
        );
        assert_eq!(club.problems(), problems, "{name}");
    }
}

#[test]
fn the_part_that_has_kept_its_line_breaks_is_read() {
    for (plain, html) in [
        (
            "say all: hiHeron: +2hold fire",
            "<div>say all: hi</div><div>Heron: +2</div><div>hold fire</div>",
        ),
        (
            "Heron: +2\nhold fire",
            "<div style=white-space:pre>Heron: +2\nhold fire</div>",
        ),
    ] {
        let club = Club::with_game(&[]);
        let parts = [(TEXT, plain), ("Content-Type: text/html\n", html)];
        club.receipt_for(&multipart(&club, "alternative", &parts));
        assert_eq!(club.played_orders(&["Heron"]), ["+2; hold fire"]);
    }
}
