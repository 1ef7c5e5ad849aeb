//! `new`, `trial`, `scenarios` and `demo`.

use super::console::{self, say, typed};
use super::{Globals, Result, status};
use crate::formats::ftmap::Headings;
use crate::formats::{Diagnostic, Source};
use crate::host::replay::ReplayViewer;
use crate::host::{Archive, Game, Setup, demo, scenario};
use crate::mail::Mailbox;
use crate::model::Side;
use crate::report::count;
use crate::rulebook::Edition;
use crate::rules::Seed;
use crate::store;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ftpbem new lesson --scenario first-contact --player blue=ada@example.org
  ftpbem new narrows --map picket.hdr --fleet blue=blue.txt --fleet red=red.txt --images art
  ftpbem new raid --map raid.hdr --fleet blue=ships.json --player blue=ada@example.org \\
      --rules fb --set fog=sensors --set 'deadline=Friday 18:00' --set zone=Europe/London")]
pub struct New {
    /// The folder to make. Its name is the game's name
    game: PathBuf,
    /// An ftmap header, or whole ftmap data whose objects join the game
    #[arg(long, value_name = "FILE", required_unless_present = "scenario")]
    map: Option<PathBuf>,
    /// Ship reports or ftLibShip designs for one side. Players come from `Commanded by`
    #[arg(long, value_name = "SIDE=FILE", value_parser = fleet)]
    fleet: Vec<(Option<Side>, PathBuf)>,
    /// A built-in battle, in place of --map and --fleet
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "fleet"])]
    scenario: Option<String>,
    /// A captain for a side's ships that have none. In a scenario, a side without one gets the autopilot
    #[arg(long, value_name = "SIDE=ADDRESS", value_parser = player)]
    player: Vec<(Side, Mailbox)>,
    /// A folder of sprites and backgrounds
    #[arg(short, long, value_name = "DIR")]
    images: Vec<PathBuf>,
    /// House rules: rows to add to the weapons table
    #[arg(long, value_name = "FILE")]
    factors: Option<PathBuf>,
    /// The edition of the rules [default: ft2]
    #[arg(long, value_parser = super::map::edition(), ignore_case = true)]
    rules: Option<&'static Edition>,
    /// Set a key of game.toml, such as fog=sensors or 'deadline=3 days'
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// The map's headings are in degrees, as under ftmap's -t
    #[arg(short = 't', long)]
    degrees: bool,
    /// Fix the dice, for tests and demos: players could guess them
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

type Parsed<T> = std::result::Result<T, String>;

fn pair(text: &str) -> Parsed<(String, String)> {
    let pair = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = pair.ok_or("expected a name, then `=`, then a value")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// A file alone serves when each of its ships has a `Side` line.
fn fleet(text: &str) -> Parsed<(Option<Side>, PathBuf)> {
    if !text.contains('=') {
        return Ok((None, text.into()));
    }
    pair(text).map(|(side, file)| (Some(Side::new(&side)), file.into()))
}

fn player(text: &str) -> Parsed<(Side, Mailbox)> {
    let (side, address) = pair(text)?;
    let mailbox = address.parse::<Mailbox>().map_err(|why| why.to_string())?;
    Ok((Side::new(&side), mailbox))
}

impl New {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let environment = globals.environment()?;
        let started = self.setup()?.start(&self.game, &environment)?;
        console::warn(&started.warnings);
        if self.seed.is_some() {
            let warning = Diagnostic::warning("--seed", "can be guessed, and with it every die");
            console::warn(&[warning.hint("leave it out of a real game")]);
        }
        let game = Game::open(&self.game, &environment)?;
        let status = game.status()?;
        say!(
            "Started {} in {}, with {}.",
            status.game,
            self.game.display(),
            count(started.units, "unit")
        );
        status::print_roster(&game, &status);
        let store = game.store();
        say!(
            "Wrote {} for you to edit, and the first maps in {}.",
            store.path(store::SETTINGS).display(),
            store.path(game.stage().folder()).display()
        );
        if started.reports == 0 {
            say!("Nobody has an address yet, so no mail was queued.");
            say!(
                "Next: add players to game.toml, or file orders with `ftpbem orders {} FILE`.",
                typed(&self.game)
            );
        } else {
            say!(
                "Queued {} in {}.",
                count(started.reports, "opening mail"),
                store.path(store::OUTBOX).display()
            );
            say!("{}", super::fetch_send::how_to_send(&game));
        }
        Ok(())
    }

    fn setup(&self) -> Result<Setup> {
        let mut setup = match (&self.map, &self.scenario) {
            (Some(map), _) => self.own_battle(map)?,
            (None, name) => scenario::named(name.as_deref().unwrap_or_default())?.setup()?,
        };
        if let Some(path) = &self.factors {
            setup.house_rules = Some(Source::open(path)?);
        }
        if let Some(missing) = self.images.iter().find(|folder| !folder.is_dir()) {
            return Err(
                Diagnostic::error(&missing.display().to_string(), "is not a folder")
                    .field("--images")
                    .into(),
            );
        }
        setup.image_folders.splice(..0, self.images.clone());
        setup.options.extend(
            self.rules
                .map(|edition| ("rules".to_owned(), edition.name.to_owned())),
        );
        setup.options.extend(self.set.clone());
        setup.players.clone_from(&self.player);
        setup.seed = self.seed.map(Seed::from_number);
        Ok(setup)
    }

    fn own_battle(&self, map: &Path) -> Result<Setup> {
        let mut setup = Setup::new(Source::open(map)?);
        for (side, file) in &self.fleet {
            setup.fleets.push((side.clone(), Source::open(file)?));
        }
        if self.degrees {
            setup.headings = Headings::Degrees;
        }
        setup.image_folders.extend(map.parent().map(Path::to_owned));
        setup.image_folders.push(".".into());
        Ok(setup)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example, to see what happens at a deadline:
  ftpbem trial narrows scratch
  FTPBEM_NOW=2027-01-08T18:05Z ftpbem run scratch")]
pub struct Trial {
    /// The game's folder, which is left as it is
    game: PathBuf,
    /// A new or empty folder for the copy
    dir: PathBuf,
}

impl Trial {
    pub fn run(self, globals: &Globals) -> Result<()> {
        globals
            .open(&self.game)?
            .copy_for_trial(&self.dir, &globals.environment()?)?;
        say!(
            "Copied {} to {} as a trial, with the orders so far.",
            self.game.display(),
            self.dir.display()
        );
        say!("It has other dice and keys, and never uses a mail server.");
        say!(
            "Next: any command works on it, such as `ftpbem turn {}`.",
            typed(&self.dir)
        );
        Ok(())
    }
}

pub fn scenarios() -> Result<()> {
    let indented = textwrap::Options::new(78)
        .initial_indent("  ")
        .subsequent_indent("  ");
    for bundled in scenario::all()? {
        let about = &bundled.about;
        say!(
            "{}: {}\n{}",
            bundled.name,
            about.title,
            textwrap::fill(&about.blurb, &indented)
        );
        let manned = about.sides.iter().filter(|force| !force.autopilot);
        let players: String = manned
            .map(|force| format!(" --player {}=ADDRESS", force.side))
            .collect();
        say!("    ftpbem new GAME --scenario {}{players}\n", bundled.name);
    }
    say!("A side that gets no --player is flown by the autopilot.");
    Ok(())
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ftpbem demo\n  ftpbem demo /tmp/battle")]
pub struct Demo {
    /// A new or empty folder [default: ftpbem-demo, numbered if that is taken]
    dir: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let numbered = (2..).map(|number| PathBuf::from(format!("ftpbem-demo-{number}")));
        let mut usual = [PathBuf::from("ftpbem-demo")].into_iter().chain(numbered);
        let folder = self
            .dir
            .or_else(|| usual.find(|folder| !folder.exists()))
            .unwrap_or_default();
        let game = demo::play(&folder, |fetched, played| {
            for summary in &fetched.summaries {
                console::progress(format!("  {summary}"));
            }
            console::progress(format!("Played {}.", played.stage.title()));
        })?;
        if let Some(outcome) = game.status()?.outcome {
            say!("{}", status::describe_outcome(&outcome));
        }
        let store = game.store();
        say!(
            "Nothing was sent. The players' mail is in {}, for any mail program to open.",
            store.path(store::OUTBOX).display()
        );
        say!(
            "The last map is {}.",
            store
                .path(game.stage().folder())
                .join("gm/map.png")
                .display()
        );
        say!(
            "Next: `ftpbem show {}` prints the ships, and `ftpbem scenarios` lists battles.",
            typed(&folder)
        );
        // The game holds the folder's lock.
        drop(game);
        let showing = Archive::open(&folder)?.replay(ReplayViewer::Usual)?;
        let page = showing.write_site(&folder.join("replay"))?;
        say!("To watch the battle, open {}", page.display());
        Ok(())
    }
}
