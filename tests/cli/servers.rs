//! A whole game through Dovecot and aiosmtpd, which tests/servers/run starts.

use crate::club::{Club, Mail, NEW, assert_says};
use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

fn setting(name: &str) -> String {
    std::env::var(format!("FTPBEM_TEST_{name}")).expect("run this through tests/servers/run")
}

fn maildir(account: &str) -> PathBuf {
    PathBuf::from(setting("MAIL_DIR")).join(account)
}

fn write_config(club: &Club, imap_port: &str) {
    let server = |section: &str, port: &str, security: &str| {
        format!(
            "[{section}]\nhost = '{}'\nport = {port}\nsecurity = '{security}'\nuser = 'thrust@example.org'\n\
             password_env = 'FTPBEM_TEST_PASSWORD'\nca_file = '{}'\n",
            setting("HOST"),
            setting("CA_FILE")
        )
    };
    let host = "[host]\naddress = 'thrust@example.org'\ngm = 'gm@example.org'\n";
    let smtp = server("smtp", &setting("SMTP_STARTTLS_PORT"), "starttls");
    club.write(
        "config.toml",
        format!("{host}{smtp}{}", server("imap", imap_port, "tls")),
    );
}

/// What the SMTP server has delivered to an account.
fn received(account: &str) -> Vec<Mail> {
    let files = fs::read_dir(maildir(account).join("new")).unwrap();
    files
        .map(|file| Mail::parse(&fs::read(file.unwrap().path()).unwrap()))
        .collect()
}

fn report(account: &str, turn: u32) -> Mail {
    let asks = |mail: &Mail| mail.is_report() && mail.subject.contains(&format!("Turn {turn},"));
    received(account).into_iter().find(asks).expect(account)
}

/// Puts a reply in the referee's mailbox. Dovecot takes its file's time as its time of arrival.
fn answer(club: &Club, account: &str, turn: u32, typed: &str) {
    club.wait_minutes(1);
    let seconds = club.now.get().as_second();
    let [draft, delivered] = ["tmp", "new"]
        .map(|folder| maildir("thrust").join(format!("{folder}/{seconds}.M1P1.test")));
    fs::write(&draft, club.reply(account, &report(account, turn), typed)).unwrap();
    let arrived = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.unsigned_abs());
    let file = File::options().write(true).open(&draft);
    file.unwrap().set_modified(arrived).unwrap();
    fs::rename(draft, delivered).unwrap();
}

fn was_told(account: &str, words: &str) -> bool {
    received(account)
        .iter()
        .any(|mail| mail.text.contains(words))
}

#[test]
#[ignore = "needs tests/servers/run"]
fn four_players_play_three_turns_with_run_as_the_gms_only_command() {
    let club = Club::empty();
    club.now.set("2020-03-02T09:00Z".parse().unwrap());
    for (file, old, new) in [
        ("blue.txt", "ada@", "alice@"),
        ("blue.txt", "ben@", "bob@"),
        ("red.txt", "cleo@", "carol@"),
        ("red.txt", "dev@", "dave@"),
    ] {
        club.edit(file, old, new);
    }
    write_config(&club, &setting("IMAP_TLS_PORT"));
    assert_says(&club.ok("mail-test"), "Fetching works");
    club.ok(&format!("{NEW} --set deadline=2d --set turn_limit=3"));

    // For a day the server refuses every message after DATA.
    let flags = ["alice", "bob", "carol", "dave", "gm"].map(|name| maildir(name).join("refuse"));
    flags.iter().for_each(|flag| fs::write(flag, "").unwrap());
    for _ in 0..4 {
        assert_says(&club.fails("run picket"), "rejected as spam");
        club.wait_hours(6);
    }
    flags.iter().for_each(|flag| fs::remove_file(flag).unwrap());
    club.ok("run picket");
    assert_eq!(club.deadline(), "2020-03-05T09:00:00Z");

    // Turn 1: the mailbox warns of its quota from now on, an order is corrected, and the turn is
    // played early.
    fs::write(maildir("thrust").join("alert"), "").unwrap();
    answer(&club, "alice", 1, "Heron: +4");
    assert_says(&club.run("run picket").err, "97% of its quota");
    for (account, typed) in [
        ("alice", "Heron: +1"),
        ("bob", "Egret: +2"),
        ("carol", "Shrike: +3"),
        ("dave", "Merlin: +4"),
    ] {
        answer(&club, account, 1, typed);
    }
    club.ok("run picket");
    assert_eq!(club.velocities(), [5.0, 6.0, 7.0, 8.0]);

    // Turn 2: the mailbox is out of reach across the deadline. Dave's orders come late.
    answer(&club, "alice", 2, "Heron: -1");
    club.wait_hours(30);
    club.ok("run picket");
    assert!(was_told("bob", "are due by") && !was_told("alice", "and none have come"));
    let dead = TcpListener::bind("127.0.0.1:0").unwrap();
    write_config(&club, &dead.local_addr().unwrap().port().to_string());
    std::thread::spawn(move || dead.incoming().for_each(drop));
    answer(&club, "bob", 2, "Egret: -1");
    answer(&club, "carol", 2, "Shrike: -1");
    club.wait_hours(20);
    answer(&club, "dave", 2, "Merlin: -1");
    club.fails("run picket");
    assert_eq!(club.turns_played(), 1);
    write_config(&club, &setting("IMAP_TLS_PORT"));
    club.wait_hours(5);
    club.ok("run picket");
    assert_eq!(club.velocities(), [4.0, 5.0, 6.0, 8.0]);
    assert!(was_told("dave", "it came late"));

    // Turn 3: Erin takes Dave's place, and Carol floods the game.
    club.edit(
        "picket/game.toml",
        "\"Dev\"\naddress = \"dave@",
        "\"Erin\"\naddress = \"erin@",
    );
    club.ok("run picket");
    answer(&club, "carol", 3, "ready");
    let bobs_before = received("bob").len();
    for number in 0..110 {
        let words = format!("w{number} ").repeat(1000);
        answer(
            &club,
            "carol",
            3,
            &format!("say Ben: {number}\nsay all: {words}"),
        );
    }
    club.ok("run picket");
    assert_eq!(received("bob").len() - bobs_before, 20);
    assert!(was_told("carol", "limit of 100 mails") && was_told("gm", "limit of 100 mails"));
    club.wait_hours(1);
    for (account, typed) in [
        ("alice", "ready"),
        ("bob", "ready"),
        ("erin", "Merlin: -3"),
        ("dave", "Merlin: +4"),
    ] {
        answer(&club, account, 3, typed);
    }
    club.ok("run picket");
    assert_eq!(club.velocities(), [4.0, 5.0, 6.0, 5.0]);
    for account in ["alice", "bob", "carol", "erin"] {
        let closing = received(account)
            .into_iter()
            .find(|mail| mail.subject.contains("over"));
        let closing = closing.expect(account);
        assert!(image::load_from_memory(&closing.pictures[0]).is_ok());
        assert!(closing.text.contains("w0 ") && !closing.text.contains("w9 "));
    }
    assert_eq!(
        received("alice").len(),
        4 + 4,
        "a report a turn and a receipt a mail"
    );
    club.ok("verify picket");
}
