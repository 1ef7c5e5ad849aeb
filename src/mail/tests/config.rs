//! config.toml, addresses and secrets.

use std::path::Path;

use super::{address, assert_says, config, parse_config};
use crate::mail::config::Security;
use crate::mail::{Address, Mailbox};

const EXAMPLE: &str = include_str!("../../../config.example.toml");
const SMTP: &str = "[smtp]\nhost = 'smtp.example.org'\n";

fn fault(sections: &str) -> String {
    let text = format!("[host]\naddress = 'thrust@example.org'\n{sections}");
    parse_config(&text, "").unwrap_err().to_string()
}

#[test]
fn the_example_parses_with_each_of_its_alternatives() {
    let example = parse_config(EXAMPLE, "").unwrap();
    assert_eq!(example.host.gm, Some(address("gm@example.org")));
    assert_eq!(example.imap.unwrap().folder, "INBOX");
    for key in ["password", "password_command", "oauth_token_command"] {
        let text = EXAMPLE
            .replacen("\npassword_env", "\n# password_env", 1)
            .replace(&format!("# {key} ="), &format!("{key} ="))
            .replace("# ca_file", "ca_file");
        let smtp = parse_config(&text, "etc").unwrap().smtp.unwrap();
        assert_eq!(smtp.login.unwrap().credential.key(), key);
        assert_eq!(smtp.ca_file.unwrap(), Path::new("etc/private-ca.pem"));
    }
}

#[test]
fn every_section_is_optional() {
    let empty = parse_config("", "").unwrap();
    assert!(empty.smtp.is_none() && empty.imap.is_none() && empty.host.address.is_none());
    assert_says(
        parse_config(SMTP, "").unwrap_err(),
        "set `address` in [host]",
    );
}

#[test]
fn port_and_security_follow_each_other() {
    for (keys, port, security) in [
        ("", 465, Security::Tls),
        ("port = 587", 587, Security::StartTls),
        ("port = 0x24B", 587, Security::StartTls),
        ("port = +1_465\nsecurity = 'SSL'", 1465, Security::Tls),
        ("security = 'starttls'", 587, Security::StartTls),
    ] {
        let smtp = config(&format!("{SMTP}{keys}")).smtp.unwrap();
        assert_eq!((smtp.port, smtp.security), (port, security));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (keys, words) in [
        ("prot = 25", "line 5: `prot` is not a setting here"),
        (
            "security = 'none'",
            "line 3: [smtp] allows security = \"none\" only",
        ),
        ("user = 'a'", "needs one of `password`"),
        ("password = 'a'", "no `user`"),
        (
            "user = 'a'\npassword = 'b'\npassword_env = 'C'",
            "both `password` and `password_env`",
        ),
        ("timeout = 0", "timeout: expected a whole number from 1"),
        ("folder = 'INBOX'", "belongs in [imap]"),
        ("[imap]\nhost = 'imap.example.org'", "[imap] needs a `user`"),
        (
            "[imap]\nhost = 'imap.example.org:993'",
            "the port goes in `port`",
        ),
    ] {
        assert_says(fault(&format!("{SMTP}{keys}")), words);
    }
}

#[test]
fn secrets_are_never_shown() {
    for line in [
        "password = 735911",
        "pasword = '735911'",
        "password = '735911",
        "password = x735911",
        "security = '735911'",
        "port = 735911",
    ] {
        assert!(
            !fault(&format!("{SMTP}user = 'a'\n{line}")).contains("735911"),
            "{line}"
        );
    }
    for key in [
        "password",
        "password_env",
        "password_command",
        "oauth_token_command",
    ] {
        let config = config(&format!("{SMTP}user = 'a'\n{key} = '735911'"));
        assert!(!format!("{config:?}").contains("735911"));
    }
}

#[test]
fn a_password_keeps_its_spaces_and_punctuation() {
    let password = " Pa\u{2019}ss\u{2013}#=TRUE ";
    let config = config(&format!("{SMTP}user = 'a'\nPassword = '{password}'"));
    let credential = config.smtp.unwrap().login.unwrap().credential;
    let secret = credential.resolve(std::time::Duration::ZERO).unwrap();
    assert_eq!(secret.expose(), password);
}

#[cfg(unix)]
#[test]
fn secrets_come_from_variables_and_commands() {
    let resolve = |line: &str, seconds| {
        let login = config(&format!("{SMTP}user = 'a'\n{line}"))
            .smtp
            .unwrap()
            .login
            .unwrap();
        let secret = login
            .credential
            .resolve(std::time::Duration::from_secs(seconds));
        secret.map(|secret| secret.expose().to_owned())
    };
    assert_eq!(
        resolve("password_env = 'CARGO_PKG_NAME'", 60).unwrap(),
        "ftpbem"
    );
    assert_eq!(
        resolve("password_command = 'echo two words; echo notes'", 60).unwrap(),
        "two words"
    );
    for (line, seconds, why) in [
        ("password_env = 'FTPBEM_NEVER_SET'", 60, "is not set"),
        (
            "password_command = 'echo 735911; exit 3'",
            60,
            "`password_command` failed (exit status: 3)",
        ),
        (
            "oauth_token_command = 'echo 735911; echo trying >&2; echo invalid_grant >&2; exit 1'",
            60,
            "failed (exit status: 1): \"invalid_grant\"",
        ),
        ("oauth_token_command = 'token735911'", 60, "(hidden)"),
        ("oauth_token_command = 'true'", 60, "gave nothing"),
        (
            "password_command = 'exec sleep 600'",
            1,
            "did not finish within 1 s",
        ),
    ] {
        assert_says(resolve(line, seconds).unwrap_err(), why);
    }
}

#[test]
fn addresses_compare_without_case_and_keep_it() {
    let mixed = address(" O'Neil+ft@Example.ORG ");
    assert_eq!(mixed, address("o'neil+ft@example.org"));
    assert_eq!(
        serde_json::to_string(&mixed).unwrap(),
        "\"O'Neil+ft@Example.ORG\""
    );
}

#[test]
fn unsafe_addresses_are_refused() {
    for text in [
        "",
        "alice",
        "a@",
        "\"a\"@example.org",
        "a@example.org\r\nBcc: b@example.org",
        "a,b@example.org",
        "a>@example.org",
        "ë@example.org",
    ] {
        assert!(text.parse::<Address>().is_err(), "{text}");
    }
}

#[test]
fn a_display_name_is_one_line() {
    let mailbox: Mailbox = "\"Full,\r\nThrust\" <thrust@example.org>".parse().unwrap();
    assert_eq!(mailbox.to_string(), "Full, Thrust <thrust@example.org>");
}
