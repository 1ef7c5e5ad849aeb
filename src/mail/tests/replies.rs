//! Telling new text from old.

use super::{Split, body, message};
use crate::mail::MARKER;

const NEW: &str = "Kestrel: S1-1\nOsprey: +2\nsay all: hi\n";
const OLD: &str = "ORDERS ridge turn 2\nKestrel: P3\nEND\n";

fn split(text: &str) -> Split {
    body(&message("", text))
}

#[track_caller]
fn assert_split(text: &str) {
    let body = split(text);
    assert_eq!(body.written, NEW, "in {text}");
    assert!(body.quoted.ends_with(OLD), "{:?} in {text}", body.quoted);
}

fn quote(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

#[test]
fn attributions_in_any_language_belong_to_the_quote() {
    for line in [
        "On Fri, Dec 25, 2026 at 11:00 AM Full Thrust <thrust@example.org> wrote:",
        "On Fri, Dec 25, 2026 at 11:00 AM Full Thrust <\nthrust@example.org> wrote:",
        "On Fri, Dec 25, 2026 at 11:00 AM Full Thrust <thrust@example.org>\nwrote:",
        "On Fri, Dec 25, 2026 at\n11:00 AM Full Thrust <thrust@example.org> wrote:",
        "On 25/12/26 11:00, thrust@example.org <mailto:thrust@example.org> wrote:",
        "Am 25.12.26 um 11:00 schrieb Full Thrust:",
        "Le ven. 25 déc. 2026 à 11:00, Full Thrust <thrust@example.org> a\nécrit\u{a0}:",
        "пт, 25 дек. 2026 г. в 11:00, Full Thrust <thrust@example.org>:",
        "2026年12月25日(金) 11:00 Full Thrust <thrust@example.org>:",
        "Ar Gwe, 25 Rhag 2026 am 11:00 ysgrifennodd Full Thrust:",
        "Full Thrust <thrust@example.org> writes:",
    ] {
        let old = quote(OLD);
        assert_split(&format!("{NEW}\n{line}\n\n{old}"));
        assert_split(&format!("{NEW}{line}\n{old}"));
        assert_split(&format!("{line}\n{old}\n{NEW}"));
    }
}

#[test]
fn answers_between_quotes_are_all_kept() {
    let body = split("> one\nKestrel:\n>> two\n  S1\n > > three\nsay gm: Bob wrote:\n> four\n");
    assert_eq!(body.written, "Kestrel:\n  S1\nsay gm: Bob wrote:\n");
    assert_eq!(body.quoted, "one\ntwo\nthree\nfour\n");
}

#[test]
fn unmarked_copies_are_quoted() {
    for opening in [
        "From: Full Thrust <thrust@example.org>\nSent: Friday, December 25, 2026 11:00 AM\nTo: Alice\nSubject: Turn 2\n",
        "________________________________\nVon: Full Thrust\nGesendet: Freitag\nAn: Alice\nBetreff: Turn 2\n",
        "*De :* Full Thrust [mailto:thrust@example.org]\n\n*Envoyé :* vendredi\n\n*À :* Alice\n",
        "Oddi wrth: Full Thrust <thrust@example.org>\nAnfonwyd: 25 Rhagfyr 2026 11:00\nAt: Alice\nPwnc: Turn 2\n",
        "Saatja: thrust@example.org\nSaadetud: 25. detsember 2026 11:00\nAdressaat: Alice\nTeema: Turn 2\n",
        "-----Original Message-----",
        "-------- Ursprüngliche Nachricht --------",
        "---------- Forwarded message ---------",
        "    On Friday, 25 December 2026 at 11:00:00 GMT, Full Thrust <thrust@example.org> wrote:\n",
        MARKER,
    ] {
        assert_split(&format!("{NEW}\n{opening}\n{OLD}"));
        assert_split(&format!("{NEW}{opening}\n{OLD}"));
    }
}

#[test]
fn thanks_over_old_orders_writes_no_orders() {
    assert_eq!(
        split(&format!("thanks\n\n{MARKER}\n\n{OLD}")).written,
        "thanks\n"
    );
    assert_eq!(split(&quote(OLD)).written, "");
}

#[test]
fn orders_are_never_taken_for_headers_or_signatures() {
    for text in [
        "Van: +1\nKestrel: P2\nData: S1\nOsprey: 8P2+4: 12\n",
        "say gm: my new address is <ann@example.org>\nsay all: away until 3 Jan 2027 12:00\nKestrel: +2\nOsprey: -1\n",
        "comment: ann@example.org\nKestrel: +2\nOsprey: -1\nMerlin: S1\n",
        "Kestrel: +2\n\n--\nOsprey: -1\n\n--\nMerlin:\n  S1\n",
        "----- Picket -----\nKestrel: +2\n--- original message was wrong ---\nOsprey: -1\n",
        "say all: Sent from my phone, with love\nKestrel: \u{2013}2\n- 2\n",
    ] {
        assert_eq!(split(text).written, text);
    }
}

#[test]
fn the_last_order_above_a_marker_is_kept() {
    let text = "Kestrel: +2\nsay all: back on 3 Jan 2027 at 12:00\nOsprey: -1\nMerlin: S1\n";
    assert_eq!(split(&format!("{text}\n{MARKER}\n{OLD}")).written, text);
}

#[test]
fn the_last_order_above_a_cue_is_kept() {
    let header = "From: <thrust@example.org>\nSent: 25 Dec 2026 11:00\nTo: Alice\n";
    for order in [
        "say gm: <ann@example.org>\n",
        "Van: +1\n",
        "fire at Hull 2001\n",
    ] {
        for cue in [header, "Full Thrust wrote:\n> old\n"] {
            assert_eq!(split(&format!("{order}{cue}")).written, order);
        }
    }
}

#[test]
fn signatures_are_set_aside() {
    for signature in [
        "-- \nAlice\nTel: 555 0100",
        "\n--\nAlice",
        "\nSent from my iPhone",
        "Get Outlook for Android<https://example.org/outlook>",
        "\nVon meinem iPad gesendet",
        "\nEnvoyé de mon iPhone",
        "\nEnviado desde mi teléfono",
    ] {
        assert_split(&format!("{NEW}{signature}\n\n{}", quote(OLD)));
    }
    assert_eq!(split("Kestrel: +1\n-- \nAlice\n").signature, "Alice\n");
}

#[test]
fn text_below_a_phones_signature_is_the_senders() {
    assert_eq!(split(&format!("Sent from my iPhone\n{NEW}")).written, NEW);
}

#[test]
fn footers_armour_and_stray_headers_are_not_the_senders() {
    for (above, below) in [
        (
            "",
            "\nSent with [Proton Mail](https://mail.example.org/) secure email.\n",
        ),
        ("", "Virus-free.www.example.org\n"),
        (
            "Subject: Re: [ridge] Turn 2, key bcdfghjk\nTo: thrust@example.org\n",
            "",
        ),
        (
            "",
            "On 25 Dec 2026, Full Thrust <\nthrust@example.org> wrote:\n> old\n",
        ),
        (
            "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n",
            "-----BEGIN PGP SIGNATURE-----\n\nS1+2Zm9v\n=AbCd\n-----END PGP SIGNATURE-----\n",
        ),
    ] {
        assert_eq!(split(&format!("{above}{NEW}{below}")).written, NEW);
    }
    let escaped = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\nKestrel:\n- -2\n";
    assert_eq!(split(escaped).written, "Kestrel:\n-2\n");
}

#[test]
fn an_order_that_a_phone_has_run_into_its_own_text_is_kept() {
    for glued in [
        "Sent from my Galaxy",
        "-------- Original message --------From: x",
        MARKER,
    ] {
        assert_eq!(
            split(&format!("Kestrel: +2{glued}\n")).written,
            "Kestrel: +2\n"
        );
    }
}
