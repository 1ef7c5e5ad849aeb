//! One player cannot hurt the rest, and hears of each limit that they pass.

use crate::club::{Club, NEW, assert_says};

#[test]
fn words_for_all_are_limited_for_each_player_and_turn() {
    let club = Club::with_game(&[]);
    for letter in ["a", "b", "c"] {
        club.answer(
            "ada",
            &format!("say all: {}", format!("{letter}xyz ").repeat(1400)),
        );
    }
    club.answer("ben", "say all: still heard");
    club.fetch();
    assert_says(
        &club.last_to("ada").text,
        "limit of 16 KiB of messages a turn to all",
    );
    club.ok("turn picket");
    let report = club.report("dev").text;
    assert_eq!(
        ["axyz", "bxyz", "cxyz", "still heard"].map(|words| report.contains(words)),
        [true, true, false, true]
    );
    assert_says(&club.tell("say all: a new turn").text, "a new turn");
    assert_eq!(club.problems(), [0, 0]);
}

#[test]
fn one_mails_messages_to_a_person_are_one_mail_and_a_turns_are_limited() {
    let club = Club::with_game(&[]);
    for mail in 0..3 {
        let lines = (0..8).map(|line| format!("say Cleo: number {mail}{line}\n"));
        club.answer("ada", &lines.collect::<String>());
    }
    club.fetch();
    let heard = club.mail_to("cleo").split_off(1);
    let counts: Vec<usize> = heard
        .iter()
        .map(|mail| mail.text.matches("| number").count())
        .collect();
    assert_eq!(counts, [8, 8, 4]);
    assert_says(
        &club.last_to("ada").text,
        "limit of 20 messages a turn to one person",
    );
    club.tell("say Dev: another person");
    assert_says(&club.last_to("dev").text, "another person");
}

#[test]
fn a_round_takes_100_mails_from_a_player_and_says_so_once() {
    let club = Club::with_game(&[]);
    let subject = club.report("ada").subject;
    for body in std::iter::repeat_n("ready", 99).chain(["Heron: +1", "Heron: +2", "Heron: +3"]) {
        club.post(&club.message("ada", &subject, "", body));
    }
    club.answer("ben", "Egret: +2");
    club.fetch();
    let answers = club.mail_to("ada").split_off(1);
    assert_eq!(answers.len(), 15 + 1);
    assert_says(&answers[14].text, "limit of 15 answers an hour");
    assert_says(&answers[15].text, "limit of 100 mails");
    club.ok("turn picket");
    assert_eq!(club.velocities(), [5.0, 6.0, 4.0, 4.0]);
}

#[test]
fn mail_without_a_key_gets_30_answers_a_turn_and_uses_up_nothing_else() {
    let club = Club::with_game(&[]);
    for _ in 0..4 {
        for _ in 0..10 {
            club.post(&club.message("ada", "picket", "", "Heron: +4"));
        }
        club.fetch();
        club.wait_hours(1);
    }
    assert_eq!(club.mail_to("ada").len(), 1 + 30);
    assert_says(&club.last_to("ada").text, "limit of 30 answers a turn");
    club.tell("Heron: +1");
}

#[test]
fn a_long_mail_is_read_as_far_as_the_limit() {
    let club = Club::with_game(&[]);
    let receipt = club.tell(&format!(
        "Heron: +1\n{}Heron: +2",
        "Heron: dance\n".repeat(600)
    ));
    assert_says(&receipt.text, "limit of 520 lines");
    assert_eq!(club.played_orders(&["Heron"]), ["+1"]);
}

#[test]
fn the_form_of_2000_ships_fits_in_a_mail() {
    let club = Club::empty();
    let ship = |number| {
        format!("Ship: Gull {number}\nLocation: 9,9\nSpeed: 0\nCourse: 3\nMass: 8\nThrust: 4\n")
    };
    club.write("blue.txt", (0..2000).map(ship).collect::<String>());
    club.ok(&format!("{NEW} --player blue=ada@example.org"));
    let report = club.report("ada");
    let form = report.form().replace("steady", "+1");
    club.receipt_for(&club.message("ada", &report.subject, "", &form));
    assert_eq!(club.problems(), [0, 0]);
    let file = &club.list("picket/mail/accepted")[0];
    let filed = club.read(&format!("picket/mail/accepted/{file}"));
    assert_eq!(filed.matches("\"plot\"").count(), 2000);
}
