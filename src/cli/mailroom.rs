//! `fetch`, `send`, `resend` and `mail-test`.

use super::console::{self, say, typed};
use super::{Error, Globals, Result, status};
use crate::host::{self, Delivery, Game, Haul};
use crate::mail;
use crate::report::count;
use crate::store;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem fetch narrows
  ftpbem fetch narrows --from ~/Downloads/reply.eml
  ftpbem fetch narrows --from ~/Maildir")]
pub struct Fetch {
    /// The game's folder
    game: PathBuf,
    /// A .eml file, a folder of them, a Maildir or an mbox [default: the mailbox in config.toml]
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
}

impl Fetch {
    pub fn run(self, globals: &Globals) -> Result<()> {
        const NAMED: usize = 5;
        let mut game = globals.open(&self.game)?;
        let haul = game.fetch(self.from.as_deref())?;
        print_news(&haul);
        if haul.known > 0 {
            say!(
                "Passed over {} taken in before.",
                count(haul.known, "message")
            );
        }
        if !haul.foreign.is_empty() {
            say!(
                "Passed over {} not for this game, by subject, ORDERS line or thread:",
                count(haul.foreign.len(), "message")
            );
            let more = haul.foreign.get(NAMED).map(|_| "...");
            for name in haul
                .foreign
                .iter()
                .take(NAMED)
                .map(String::as_str)
                .chain(more)
            {
                say!("  {name}");
            }
        }
        say!(
            "Took in {}, and queued {}.",
            count(haul.news.len(), "new message"),
            count(haul.queued, "answer")
        );
        let readable = haul.news.len() + haul.known + haul.foreign.len();
        if let Some(problem) = haul.failure {
            return Err(problem.into());
        } else if self.from.is_some() && readable == 0 && !haul.unreadable.is_empty() {
            return Err(Error::Refused(
                "nothing there could be read as mail".to_owned(),
            ));
        }
        say!("{}", status::outlook(&game, &game.status()?.due));
        if haul.queued > 0 {
            say!("{}", how_to_send(&game));
        }
        Ok(())
    }
}

pub fn print_news(haul: &Haul) {
    console::warn(&haul.unreadable);
    for news in &haul.news {
        say!("{news}");
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem send narrows
  ftpbem send narrows --config club.toml")]
pub struct Send {
    /// The game's folder
    game: PathBuf,
}

impl Send {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let mut game = globals.open(&self.game)?;
        let delivery = game.send()?;
        if !game.can_send() && delivery.waiting > 0 {
            return Err(Error::Refused(format!(
                "there is no server to send through, so {} kept in {}\n    hint: add [smtp] to \
                 config.toml, or open the .eml files in a mail program",
                count(delivery.waiting, "message")
                    + if delivery.waiting == 1 { " is" } else { " are" },
                game.store().path(store::OUTBOX).display()
            )));
        }
        if delivery.sent == 0 && delivery.waiting == 0 && delivery.rejected.is_empty() {
            say!("There was nothing to send.");
        }
        print_delivery(&game, delivery)?;
        if !game.is_over() {
            say!(
                "Next: `ftpbem fetch {}` takes in the replies.",
                typed(&self.game)
            );
        }
        Ok(())
    }
}

/// Fails if any message did not go.
pub fn print_delivery(game: &Game, delivery: Delivery) -> Result<()> {
    let place = |folder| game.store().path(folder).display().to_string();
    if delivery.sent > 0 {
        say!(
            "Sent {}. Copies are in {}.",
            count(delivery.sent, "message"),
            place(store::SENT)
        );
    }
    let problems = delivery
        .rejected
        .iter()
        .chain(&delivery.deferred)
        .chain(&delivery.failure);
    let problems: Vec<String> = problems.map(ToString::to_string).collect();
    if problems.is_empty() {
        return Ok(());
    }
    if !delivery.rejected.is_empty() {
        say!(
            "Gave up on {}, now in {}.",
            count(delivery.rejected.len(), "message"),
            place(store::FAILED)
        );
    }
    if delivery.waiting > 0 {
        say!(
            "Kept {} in {} for the next try.",
            count(delivery.waiting, "message"),
            place(store::OUTBOX)
        );
    }
    Err(Error::Refused(problems.join("\nerror: ")))
}

pub fn how_to_send(game: &Game) -> String {
    let send = format!("`ftpbem send {}`", typed(game.store().root()));
    if game.can_send() {
        return format!("Next: {send} delivers the mail.");
    }
    format!("Next: open the .eml files in a mail program, or write a config.toml for {send}.")
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem resend narrows
  ftpbem resend narrows Ada
  ftpbem resend narrows ada@example.org")]
pub struct Resend {
    /// The game's folder
    game: PathBuf,
    /// A player's name or address [default: everyone]
    player: Option<String>,
}

impl Resend {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let mut game = globals.open(&self.game)?;
        let names = game.resend(self.player.as_deref())?;
        if names.is_empty() {
            return Err(Error::Refused(
                "nobody in game.toml has an address".to_owned(),
            ));
        }
        say!(
            "Queued the current report for {} in {}.",
            names.join(", "),
            game.store().path(store::OUTBOX).display()
        );
        say!("{}", how_to_send(&game));
        Ok(())
    }
}

pub fn test(globals: &Globals) -> Result<()> {
    let Some((path, config)) = host::read_config(globals.config.as_deref())? else {
        return Err(Error::Refused(
            "there is no config.toml here or in your config folder\n    hint: copy \
             config.example.toml to config.toml and fill it in"
                .to_owned(),
        ));
    };
    say!("Testing {}.", path.display());
    let account = config.smtp.as_ref().zip(config.host.address.as_ref());
    let sending = account.map(|(server, from)| mail::probe_smtp(server, from));
    let fetching = config.imap.as_ref().map(mail::probe_imap);
    if sending.is_none() && fetching.is_none() {
        return Err(Error::Refused(format!(
            "{} has neither [smtp] nor [imap]",
            path.display()
        )));
    }
    let mut problems = Vec::new();
    for (job, section, probe) in [
        ("Sending", "[smtp]", sending),
        ("Fetching", "[imap]", fetching),
    ] {
        match probe {
            Some(Ok(how)) => say!("{job} works: {how}."),
            Some(Err(problem)) => problems.push(problem.to_string()),
            None => say!("{job} is not set up: there is no {section}."),
        }
    }
    if !problems.is_empty() {
        return Err(Error::Refused(problems.join("\nerror: ")));
    }
    say!("Nothing was sent. Next: `ftpbem run GAME` minds a game.");
    Ok(())
}
