//! What a receipt tells a player who has yet to decide.

use crate::club::{Club, assert_says};

#[test]
fn a_receipt_says_what_changed_and_offers_back_what_was_lost() {
    let club = Club::with_scenario("blind-strike", "aerie");
    club.tell("Eyrie: launch A");
    let receipt = club.tell("Eyrie: launch B");
    assert_says(
        &receipt.text,
        "What this mail changed ~~~~~~~~~~~~~~~~~~~~~~ \
         * Eyrie now has \"launch Eyrie B\", which replaces \"launch Eyrie A\".",
    );
    club.tell(receipt.offers()[0]);
    assert_eq!(
        club.played_orders(&["Eyrie"]),
        ["launch Eyrie B; launch Eyrie A"]
    );
}

/// Heron ends at 16,40 facing east. Shrike drifts from 26,48 to 22,48: 6 east and 8 north of her.
#[test]
fn it_gives_the_range_arc_guns_and_mean_damage_from_the_end_of_the_move() {
    let club = Club::with_game(&[]);
    club.orders("Shrike: set position 26,48");
    // Within 12 a B-Battery rolls two dice, and each is worth 2/3.
    assert_says(
        &club.tell("Heron: +2; fire at Shrike, Merlin").text,
        "if Shrike drifts, it is at range 10, arc P: B-Battery would bear, for a mean damage of 1.3 \
         if Merlin drifts, it is at range 72.9, arc F: no gun would bear",
    );
    // A screen takes a die down to 1/2.
    club.orders("Shrike: fit Screen");
    assert_says(&club.tell("status").text, "for a mean damage of 1 if");
}

#[test]
fn it_says_what_the_other_guns_do_and_why_squadrons_stay_aboard() {
    let club = Club::with_scenario("line-of-battle", "league");
    let receipt = club
        .tell("Anvil: fire HBW at Sceptre\nGale: fire at Page")
        .text;
    assert_says(
        &receipt,
        "fire HBW-3 at Sceptre the other guns fire at will",
    );
    assert_says(&receipt, "or for \"fire everything\": Submunition Pack");
    let receipt = Club::with_scenario("blind-strike", "aerie")
        .tell("launch all")
        .text;
    assert_says(
        &receipt,
        "Eyrie C and Eyrie D will stay aboard, as the ship can launch only 2 a turn",
    );
}

#[test]
fn it_allows_for_the_gms_pending_changes_and_warns_of_the_edge() {
    let club = Club::with_game(&[]);
    club.orders("Heron: set position 97,50; set velocity 2\nEgret: after damage 2");
    let receipt = club.tell("Heron: +2").text;
    assert_says(
        &receipt,
        "+2: ends at 101.0,50.0, course 3, speed 4 WARNING: this move leaves the map",
    );
    assert_says(&receipt, "By the GM's order RNS Heron: set position 97,50");
    assert!(!receipt.contains("damage 2"));
}

#[test]
fn it_tells_nothing_of_the_gms_pending_changes_to_a_bogey() {
    let receipts = [
        "",
        "Shrike: set position 20,40; set mass 90\nMerlin: remove",
    ]
    .map(|edicts| {
        let club = Club::with_game(&["fog=sensors"]);
        club.orders(edicts);
        let receipt = club.tell("Heron: close on nearest; fire at nearest");
        receipt.text.replace(club.report("ada").key(), "")
    });
    assert_eq!(receipts[0], receipts[1]);
}

#[test]
fn what_if_answers_with_a_receipt_and_files_and_sends_nothing() {
    let club = Club::with_game(&[]);
    for typed in [
        "Heron: what if +2?",
        "What if\nHeron: +2\nsay Cleo: boo",
        "Heron: +2\nwhat if?",
    ] {
        let receipt = club.tell(typed);
        assert_says(&receipt.text, "nothing was filed");
        assert_says(&receipt.text, "+2: ends at 16.0,40.0");
        assert_says(receipt.form(), "steady");
    }
    assert_says(&club.orders("what if\nShrike: +2"), "+2: ends at 84.0,40.0");
    assert_eq!((club.orders_in().len(), club.mail_to("cleo").len()), (0, 1));
    club.tell("What if I am away next week?\nHeron: +1");
    assert_eq!(club.played_orders(&["Heron", "Shrike"]), ["+1", ""]);
}

#[test]
fn a_helm_order_stands_and_the_form_shows_the_plot_that_is_then_flown() {
    let club = Club::with_game(&[]);
    // Shrike is 80 dead ahead, so Heron uses all her thrust.
    assert_says(
        &club.tell("Heron: close on Shrike").text,
        "close on Shrike, which this turn gives +4",
    );
    club.ok("turn picket");
    assert_eq!(club.velocities()[0], 8.0);
    let report = club.report("ada");
    let (_, promised) = report.form().split_once("the order below gives ").unwrap();
    let promised: f64 = promised.lines().next().unwrap().trim().parse().unwrap();
    assert!(promised > 0.0);
    club.ok("turn picket");
    assert_eq!(club.velocities()[0], 8.0 + promised);
    club.ok("verify picket");
}

#[test]
fn each_offered_line_is_accepted_when_it_is_sent() {
    let club = Club::with_scenario("line-of-battle", "league");
    for typed in [
        "Gail: P1; fire at Regant",
        "Anvil: P2+4",
        "Anvil: turn 2",
        "Anvil: come about",
        "Anvil: fier at Regent",
        "Mer: +1",
        "destroyer: +1",
        "fire at Regent",
        "Anvil: fire at Page if she turns",
        "Anvil: fire A at Page, B at Regant",
    ] {
        let receipt = club.copy().tell(typed);
        assert!(!receipt.offers().is_empty(), "{}", receipt.text);
        for offer in receipt.offers() {
            assert_says(&club.copy().tell(offer).text, "Every line was understood.");
        }
    }
}

#[test]
fn every_order_in_the_help_reads_as_one() {
    for options in [["rules=fb", "fog=sensors"], ["movement=vector", "fog=open"]] {
        let club = Club::with_game(&options);
        let help = club.tell("help").text;
        let orders = help
            .lines()
            .filter_map(|line| line.strip_prefix("* \"")?.split('"').next());
        let text: String = orders
            .map(|order| format!("Heron: +0\n{order}\n\n"))
            .collect();
        let text = text
            .replace("Heron A", "nearest")
            .replace("Kestrel", "Egret")
            .replace("Osprey", "Merlin");
        club.write("orders.txt", text);
        let receipt = club.run("orders picket orders.txt").out;
        assert!(
            receipt.contains("Not accepted") && !receipt.contains("that I know"),
            "{receipt}"
        );
    }
}
