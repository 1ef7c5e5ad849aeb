//! What a receipt does with words that it cannot obey, and how a player answers it.

use crate::club::{Club, assert_says};

#[test]
fn yes_takes_the_offers_and_ends_the_wait() {
    let club = Club::with_game(&[]);
    club.all_answer();
    let receipt = club.tell("Heron: +3; fire at strike");
    assert_eq!(receipt.offers(), ["Heron: +3; fire at Shrike"]);
    club.tend();
    assert_eq!(club.turns_played(), 0);
    assert_says(&club.tell("Yes please").text, "fire at Shrike");
    club.tend();
    assert_eq!((club.turns_played(), club.velocities()[0]), (1, 7.0));
}

#[test]
fn a_choice_of_offers_needs_a_number_and_the_others_stay_open() {
    let club = Club::with_scenario("line-of-battle", "league");
    club.tell("Mer: +1\nGail: P1\nWren: S1");
    assert_says(&club.tell("yes 9").text, "the last receipt has no offer 9");
    assert_says(&club.copy().tell("Gale: yes").text, "nothing has changed");
    let receipt = club.tell("yes");
    assert_says(
        &receipt.text,
        "Some lines of your earlier mail still do not count",
    );
    assert_says(&receipt.text, "offer 2, only with \"yes 2\": Meridian: +1");
    club.tell("2. yes");
    assert_says(&club.tell("yes").text, "there is no offer to take");
    let played = club.played_orders(&["Merlin", "Meridian", "Gale", "Wren"]);
    assert_eq!(played, ["", "+1", "P1", "S1"]);
}

#[test]
fn what_cannot_be_undone_is_never_taken_by_a_yes() {
    for typed in [
        "Heron: strike the colours",
        "Heron: ram Strike",
        "Herron: jump",
        "Herron: +1\njump",
    ] {
        let club = Club::with_game(&[]);
        assert_says(&club.tell(typed).text, "send");
        club.tell("yes");
        assert_eq!(
            club.played_orders(&["Heron"])[0].replace("+1", ""),
            "",
            "{typed}"
        );
    }
}

#[test]
fn talk_is_shown_whole_and_holds_the_turn_for_an_hour() {
    for talk in [
        "scratch that",
        "Sorry, I meant port for both",
        "I concede",
        "1 Port Street",
    ] {
        let club = Club::with_game(&[]);
        club.all_answer();
        let receipt = club.tell(&format!("Heron: +3\n\n{talk}"));
        assert_says(&receipt.text, &format!("Not read ~~~~~~~~ line 3: {talk}"));
        club.tend();
        assert_eq!(club.turns_played(), 0, "{talk}");
        club.wait_minutes(61);
        club.tend();
        assert_eq!(club.velocities()[0], 7.0);
    }
}

#[test]
fn closing_lines_that_ended_an_earlier_mail_are_a_signature_in_any_later_turn() {
    let club = Club::with_game(&[]);
    let signature = "Ada Vane | Fire Safety Officer\n1 Port Street\n+1 (555) 555-0100";
    club.tell(&format!("Heron: +1\n{signature}"));
    assert_ne!(club.problems(), [0, 0]);
    club.ok("turn picket");
    club.all_answer();
    club.tell(&format!("Heron: +2\n{signature}"));
    assert_eq!(club.problems(), [0, 0]);
    club.tend();
    assert_eq!((club.turns_played(), club.velocities()[0]), (2, 7.0));
}

#[test]
fn one_closing_line_or_a_repeated_order_is_no_signature() {
    let club = Club::with_game(&[]);
    for _ in 0..2 {
        club.tell("Heron: +1\nhold fire\nI give up");
        assert_eq!(club.problems(), [0, 1]);
        assert_eq!(club.played_orders(&["Heron"]), ["+1; hold fire"]);
    }
}

#[test]
fn struck_out_text_is_not_obeyed() {
    for struck in [
        "<s>P2</s>",
        "<span style=\"text-decoration: line-through\">P2</span>",
    ] {
        let club = Club::with_game(&[]);
        let (subject, html) = (club.report("ada").subject, "Content-Type: text/html\n");
        let body = format!("<p>Heron: {struck} +1</p>");
        let receipt = club.receipt_for(&club.message("ada", &subject, html, &body));
        assert_says(&receipt.text, "\"~~P2~~\" was not read");
        assert_eq!(club.played_orders(&["Heron"]), ["+1"]);
    }
}

#[test]
fn wait_in_a_trial_asks_for_nothing_and_no_change_is_a_whole_answer() {
    let club = Club::with_game(&[]);
    for player in ["ben", "cleo", "dev"] {
        club.answer(player, "No change.");
    }
    club.tell("Heron: +1\nwhat if:\nHeron: +3\nwait");
    club.tell("Heron: +2");
    club.wait_minutes(61);
    club.tend();
    assert_eq!((club.turns_played(), club.velocities()[0]), (1, 6.0));
}

#[test]
fn only_the_first_line_of_a_message_reaches_the_enemy_unless_the_rest_is_asked_for() {
    let club = Club::with_game(&[]);
    let receipt = club.tell("say all: Good hunting\nMy plan is to run for it");
    assert_says(
        &receipt.text,
        "To all, with the turn's report: | Good hunting",
    );
    let asked = club.copy();
    asked.tell("yes 1");
    club.tell("yes\nbut not to Cleo");
    for (club, is_sent) in [(club, false), (asked, true)] {
        club.ok("turn picket");
        assert_says(&club.report("cleo").text, "Good hunting");
        assert_eq!(club.report("cleo").text.contains("My plan"), is_sent);
    }
}

#[test]
fn the_turn_plays_what_the_receipt_accepted_and_not_what_the_mail_now_says() {
    let club = Club::with_game(&[]);
    club.tell("Heron: +1");
    let mail = format!("picket/mail/inbox/{}", club.list("picket/mail/inbox")[0]);
    club.edit(&mail, "Heron: +1", "Heron: +3");
    std::fs::remove_dir_all(club.path("picket/mail/cache")).unwrap();
    assert_eq!(club.played_orders(&["Heron"]), ["+1"]);
}

#[test]
fn our_own_report_in_a_quote_is_never_refused() {
    let club = Club::empty();
    let ship = "Ship Name: All Stop\nShip Class: Escort Cruiser\nLocation: 9,9\nSpeed: 0\nCourse: 3\n\
                Mass: 8\nThrust: 4\n\n";
    club.write(
        "blue.txt",
        ship.to_owned() + &ship.replace("All Stop", "Hold Fire"),
    );
    club.ok(&format!(
        "{} --player blue=ada@example.org",
        crate::club::NEW
    ));
    for _ in 0..2 {
        assert_says(
            &club.tell("All Stop: +1").text,
            "Every line was understood.",
        );
        club.ok("turn picket");
    }
}

#[test]
fn a_receipt_says_once_what_a_group_was_told() {
    let club = Club::with_scenario("line-of-battle", "league");
    club.tell("Gale: +1");
    let receipt = club.tell("destroyers: +2");
    assert_says(
        &receipt.text,
        "* Gale now has \"+2\", which replaces \"+1\".",
    );
    assert_says(&receipt.text, "* Squall and Zephyr now have \"+2\".");
}
