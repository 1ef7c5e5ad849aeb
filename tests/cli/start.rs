//! `new`, `scenarios`, `demo`, and the files that the GM edits.

use crate::club::{Club, NEW, PLAYERS, assert_says};
use std::process::Stdio;

const DRIFTERS: &str = "Drift\n-\n1\n0 0 100 60\n4\nScout\nscout.gif\n1\n1\n*\n\
                        Tern\nScout\n20\n30\n3\n3\n6\n0\nSkua\nScout\n80\n30\n12\n12\n5\n0\n*\n";

#[test]
fn a_new_game_has_its_folder_and_an_opening_mail_for_each_captain() {
    let club = Club::empty();
    assert_says(&club.run(NEW).err, "--seed: can be guessed");
    assert_eq!(
        club.list("picket/turns/000"),
        ["blue", "events.json", "gm", "red", "state.json"]
    );
    assert_eq!(
        club.list("picket/turns/000/red"),
        ["map.ft", "map.png", "report.txt"]
    );
    assert_eq!(club.turns_played(), 0);
    let mut keys = PLAYERS.map(|player| {
        let report = club.report(player);
        assert_says(
            &report.text,
            &format!("ORDERS picket turn 1 key {}", report.key()),
        );
        assert_says(&report.html, "cid:");
        report.key().to_owned()
    });
    keys.sort();
    assert!(keys.is_sorted_by(|one, other| one < other));
    assert_eq!(club.mail().len(), 4);
    assert_eq!(club.ship("Heron")["captain"], "ada@example.org");
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_secrets() {
    use std::os::unix::fs::PermissionsExt;
    let club = Club::with_game(&[]);
    let file = club.path("picket/secrets.toml").metadata().unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);
}

#[test]
fn new_never_overwrites_and_leaves_nothing_when_it_fails() {
    let club = Club::with_game(&[]);
    club.write("bad.txt", "Ship Name: Tern\nLocation: here\n");
    club.write(
        "bare.hdr",
        club.read("picket.hdr").replace("cruiser.gif", "lost.gif"),
    );
    let (before, names) = (club.snapshot(""), club.list(""));
    assert_says(&club.fails(NEW), "picket already exists");
    for (arguments, complaint) in [
        ("--map picket.hdr --fleet blue=bad.txt", "bad.txt, line 2"),
        ("--map bare.hdr", "lost.gif"),
        ("--map picket.hdr --fleet blue.txt", "--fleet SIDE=blue.txt"),
        ("--map picket.hdr --set fogg=open", "did you mean `fog`?"),
        (
            "--map picket.hdr --fleet blue=blue.txt --player bleu=x@example.org",
            "did you mean `blue`?",
        ),
        ("--scenario no-such-thing", "there is no scenario"),
    ] {
        assert_says(&club.fails(&format!("new other {arguments}")), complaint);
    }
    assert_eq!(club.run("new other").code, Some(2));
    assert!(club.snapshot("") == before && club.list("") == names);
}

#[test]
fn a_game_can_be_moved_with_its_own_art() {
    let club = Club::empty();
    club.write(
        "art/Own.GIF",
        include_bytes!("../../assets/sprites/station.gif"),
    );
    club.edit("picket.hdr", "cruiser.gif", "../elsewhere/own.gif");
    club.ok(&format!("{NEW} --images art"));
    assert_eq!(club.list("picket/images"), ["own.gif"]);
    std::fs::remove_dir_all(club.path("art")).unwrap();
    std::fs::rename(club.path("picket"), club.path("moved")).unwrap();
    club.ok("turn moved");
}

#[test]
fn awkward_names_stay_inside_the_game_folder() {
    let club = Club::empty();
    club.edit("blue.txt", "Ada <", "../../Zoé/.. <");
    club.ok("new picket --map picket.hdr --fleet ../../out=blue.txt --fleet GM=red.txt");
    club.ok("turn picket");
    assert_eq!(
        club.list(""),
        ["blue.txt", "picket", "picket.hdr", "post", "red.txt"]
    );
    let turn = ["events.json", "gm", "gm-2", "orders", "out", "state.json"];
    assert_eq!(club.list("picket/turns/001"), turn);
    assert_eq!(club.list("picket/mail/outbox").len(), 8);
}

#[test]
fn a_map_alone_makes_a_game_whose_objects_can_be_given_to_players() {
    let club = Club::empty();
    club.write("drift.ft", DRIFTERS);
    club.ok("new picket --map drift.ft");
    club.orders("Skua: +5");
    club.append(
        "picket/game.toml",
        "[[player]]\nname = 'Ada'\naddress = 'ada@example.org'\nships = ['tern']\n",
    );
    club.ok("resend picket");
    club.answer("ada", "Tern: +3\nSkua: +9");
    club.fetch();
    club.ok("turn picket");
    let (tern, skua) = (club.ship("Tern"), club.ship("Skua"));
    assert_eq!(
        (tern["x"].as_f64(), tern["side"].as_str()),
        (Some(29.0), Some("ada"))
    );
    assert_eq!(skua["y"].as_f64(), Some(40.0));
    club.ok("verify picket");
}

#[test]
fn the_autopilot_plays_the_continuum_scenarios_to_the_end() {
    for scenario in ["cutting-out", "forge-and-reef"] {
        let club = Club::empty();
        club.ok(&format!("new picket --scenario {scenario} --seed 1"));
        let is_over = |_| club.ok("turn picket").contains("The game is over");
        assert!((1..=15).any(is_over), "{scenario}");
    }
}

#[test]
fn the_referees_own_address_cannot_play() {
    let club = Club::empty();
    club.write("config.toml", "[host]\naddress = 'referee@example.org'\n");
    let new = "new picket --scenario first-contact --player red=ben@example.org --player blue=";
    assert_says(
        &club.fails(&format!("{new}Referee@example.org")),
        "the referee's own address",
    );
    club.ok(&format!("{new}ada@example.org"));
    club.edit("picket/game.toml", "ben@example.org", "referee@example.org");
    assert_says(
        &club.run("status picket").err,
        "Ben has the referee's own address",
    );
}

#[test]
fn every_scenario_starts_by_the_command_that_is_listed_for_it() {
    let club = Club::empty();
    let listed = club.ok("scenarios");
    let commands = listed
        .lines()
        .filter_map(|line| line.trim().strip_prefix("ftpbem "));
    let commands: Vec<&str> = commands.collect();
    assert!(!commands.is_empty());
    for (number, command) in commands.iter().enumerate() {
        let game = format!("game-{number}");
        let words = command.split(' ').enumerate().map(|(at, word)| {
            word.replace("GAME", &game)
                .replace("ADDRESS", &format!("player{at}@example.org"))
        });
        let ran = club.run(&Vec::from_iter(words).join(" "));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{command}");
        assert_eq!(
            club.list(&format!("{game}/mail/outbox")).len(),
            command.matches("--player").count()
        );
        let status = club.json(&format!("status {game}"));
        if status["setting_up"] == false {
            club.ok(&format!("turn {game}"));
        }
    }
}

#[test]
fn the_demo_plays_to_the_end_in_a_fresh_folder_and_sends_nothing() {
    let club = Club::empty();
    let server = crate::club::Smtp::serve(&club);
    club.write("ftpbem-demo/mine.txt", "keep me");
    assert_says(&club.ok("demo"), "The game is over");
    assert_eq!(club.list("ftpbem-demo"), ["mine.txt"]);
    assert!(server.delivered().is_empty());
    let status = club.json("status ftpbem-demo-2");
    let log = status["log"].as_array().unwrap();
    assert!(
        log.iter().all(|incident| incident["kind"] != "stranger"),
        "{log:?}"
    );
    assert!(
        !club
            .list("ftpbem-demo-2/mail/outbox")
            .iter()
            .any(|file| file.contains("refusal"))
    );
    club.ok("verify ftpbem-demo-2");
    assert_says(
        &club.read("ftpbem-demo-2/replay/index.html"),
        "Victory goes to",
    );
}

#[test]
fn a_slip_in_game_toml_is_named_with_its_line_and_its_cure() {
    let club = Club::with_game(&[]);
    let clean = club.read("picket/game.toml");
    for (old, new, cure) in [
        ("\nmorale =", "\nmorael =", "did you mean `morale`?"),
        (
            "fire = \"simultaneous\"",
            "fire = \"alternate\"",
            "did you mean `alternating`?",
        ),
        (
            "\"RNS Egret\"",
            "\"RNS Egert\"",
            "did you mean `RNS Egret`?",
        ),
        ("name = \"red\"", "name = \"rde\"", "did you mean `red`?"),
        (
            "\"dev@example.org\"",
            "\"dev.example.org\"",
            "is not a mail address",
        ),
    ] {
        club.write("picket/game.toml", clean.replacen(old, new, 1));
        let line = 1 + clean[..=clean.find(old).unwrap()].matches('\n').count();
        let error = club.fails("turn picket");
        assert_says(&error, &format!("game.toml, line {line}"));
        assert_says(&error, cure);
    }
    assert_eq!(club.list("picket/turns"), ["000"]);
}

#[test]
fn config_toml_may_come_from_notepad_and_its_slips_are_named_without_its_password() {
    let club = Club::with_game(&[]);
    let server = crate::club::Smtp::serve(&club);
    let clean = club.read("config.toml");
    club.edit("config.toml", "password", "pasword");
    let error = club.fails("send picket");
    assert_says(
        &error,
        "config.toml, line 9: `pasword` is not a setting here hint: did you mean `password`?",
    );
    assert!(!error.contains("sesame"));

    let typed = clean
        .replace("[smtp]\nhost", "[SMTP]\nHost")
        .replace("= '", "= \u{201c}")
        .replace("'\n", "\u{201d}\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{typed}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::remove_file(club.path("config.toml")).unwrap();
    club.write("home/ftpbem/config.toml", utf16);
    assert_says(&club.ok("mail-test"), "Sending works");
    club.ok("send picket");
    assert_eq!(server.delivered().len(), 4);
    assert_says(&club.fails("send picket --config lost.toml"), "lost.toml");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let club = Club::empty();
    let (help, completions) = (club.ok("--help"), club.ok("completions bash"));
    let listed = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .take_while(|line| !line.is_empty());
    let commands = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        let own = club.ok(&format!("{command} --help"));
        assert_says(
            own.split_once("Example").expect(command).1,
            &format!("ftpbem {command}"),
        );
        assert_says(&completions, command);
    }
}

#[test]
fn a_closed_pipe_stops_nothing() {
    let club = Club::with_game(&[]);
    for command in [
        "turn picket",
        "show picket --json",
        "status picket",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = club
            .command(command)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{command}: {output:?}"
        );
    }
    assert_eq!(club.turns_played(), 1);
}

#[test]
fn the_guides_example_of_players_works() {
    let guide = include_str!("../../docs/gm-guide.md");
    let example = guide
        .split("```")
        .find_map(|block| block.strip_prefix("toml\n"));
    let club = Club::with_game(&[]);
    club.write(
        "picket/game.toml",
        format!("name = 'picket'\n{}", example.unwrap()),
    );
    assert_eq!(club.ship("Heron")["captain"], "erin@example.org");
}
