//! A simulation's results as text, as JSON and as a chart.

use crate::model::{Objective, Side};
use crate::render::{self, Bar};
use crate::report::{self, count};
use crate::simulation::{Simulation, Totals, interval};
use crate::view::{Contact, View, Viewer};
use serde_json::{Map, Value, json};

pub struct Results<'a> {
    simulation: &'a Simulation,
    totals: &'a Totals,
    /// Of the start.
    view: View,
    games: u32,
}

struct ShipResult<'v> {
    ship: Contact<'v>,
    survived: u32,
    /// The mean of a game.
    damage: f64,
}

impl<'a> Results<'a> {
    pub fn new(simulation: &'a Simulation, totals: &'a Totals) -> Self {
        let view = View::new(&simulation.start, &[], &simulation.book, Viewer::Gm);
        Self {
            simulation,
            totals,
            view,
            games: totals.games.len() as u32,
        }
    }

    fn share(&self, times: u32) -> f64 {
        f64::from(times) / f64::from(self.games)
    }

    /// With None, the draws.
    fn wins(&self, side: Option<&Side>) -> u32 {
        self.totals.won_by(side).count() as u32
    }

    /// Each side, and then None for a draw.
    fn outcomes(&self) -> impl Iterator<Item = Option<&Side>> {
        self.view.sides().iter().map(Some).chain([None])
    }

    fn skill(&self, side: &Side) -> String {
        self.simulation
            .skills
            .get(side)
            .map_or("none".to_owned(), ToString::to_string)
    }

    fn outcome_label(&self, side: Option<&Side>) -> String {
        side.map_or("draws".to_owned(), |side| {
            format!("{side} ({})", self.skill(side))
        })
    }

    fn odds(&self, side: Option<&Side>) -> String {
        let (low, high) = interval(self.wins(side), self.games);
        format!(
            "{} ({} to {})",
            percent(self.share(self.wins(side))),
            percent(low),
            percent(high)
        )
    }

    /// The shortest, the mean and the longest.
    fn turns(&self) -> (u32, f64, u32) {
        let turns = || self.totals.games.values().map(|game| game.1);
        (
            turns().min().unwrap_or(0),
            turns().map(f64::from).sum::<f64>() / f64::from(self.games),
            turns().max().unwrap_or(0),
        )
    }

    /// Each with the games in which it was met.
    fn objectives(&self) -> impl Iterator<Item = (&Objective, u32)> {
        let objectives = self.view.objectives().iter().enumerate();
        objectives.map(|(place, objective)| {
            (
                objective,
                self.totals.objectives_met.get(&place).copied().unwrap_or(0),
            )
        })
    }

    /// By side and name.
    fn ships(&self) -> Vec<ShipResult<'_>> {
        let ships = self
            .view
            .contacts()
            .filter(|unit| unit.ship().is_some() && unit.side.is_some() && !unit.status.is_gone());
        let mut ships: Vec<ShipResult> = ships
            .map(|ship| ShipResult {
                survived: self.totals.survivals.get(&ship.id).copied().unwrap_or(0),
                damage: self.totals.damage_dealt.get(&ship.id).copied().unwrap_or(0) as f64
                    / f64::from(self.games),
                ship,
            })
            .collect();
        let place = |ship: &Contact| {
            self.view
                .sides()
                .iter()
                .position(|side| Some(side) == ship.side.as_ref())
        };
        ships.sort_by_cached_key(|it| (place(&it.ship), it.ship.name.to_lowercase()));
        ships
    }

    pub fn text(&self) -> String {
        let (shortest, mean, longest) = self.turns();
        let mut lines = vec![
            format!(
                "Played {} with --seed {}.",
                count(self.games, "game"),
                self.simulation.seed
            ),
            format!("They took {mean:.1} turns on average, and from {shortest} to {longest}."),
            "\nWins, with the 95% interval:".to_owned(),
        ];
        let width = self
            .outcomes()
            .map(|side| self.outcome_label(side).chars().count())
            .max()
            .unwrap_or(0);
        for side in self.outcomes() {
            let first = self
                .totals
                .won_by(side)
                .next()
                .map(|number| format!(", such as game {number}"));
            lines.push(format!(
                "  {:width$} {:>6}  {}{}",
                self.outcome_label(side),
                self.wins(side),
                self.odds(side),
                first.unwrap_or_default()
            ));
        }
        lines.extend(
            self.objectives()
                .next()
                .map(|_| "\nObjectives met:".to_owned()),
        );
        lines.extend(self.objectives().map(|(objective, met)| {
            format!(
                "  {:>4}  {}",
                percent(self.share(met)),
                report::objective(&self.view, objective)
            )
        }));
        let ships = self.ships();
        let label = |ship: &Contact| {
            format!(
                "{} ({})",
                self.view.name(ship.id),
                ship.side.as_ref().map_or("", Side::name)
            )
        };
        let width = ships
            .iter()
            .map(|it| label(&it.ship).chars().count())
            .max()
            .unwrap_or(0);
        lines.push(format!(
            "\n{:width$}    Survives  Mean damage dealt",
            "Ship"
        ));
        lines.extend(ships.iter().map(|it| {
            format!(
                "  {:width$}  {:>8}  {:>17.1}",
                label(&it.ship),
                percent(self.share(it.survived)),
                it.damage
            )
        }));
        lines.join("\n") + "\n"
    }

    pub fn json(&self) -> Value {
        let by_side = |value: &dyn Fn(&Side) -> Value| -> Map<String, Value> {
            self.view
                .sides()
                .iter()
                .map(|side| (side.to_string(), value(side)))
                .collect()
        };
        let (shortest, mean, longest) = self.turns();
        let objective = |(objective, met): (&Objective, u32)| json!({"side": objective.side, "text": report::objective(&self.view, objective), "met": met});
        let ship = |it: &ShipResult| json!({"name": it.ship.name, "side": it.ship.side, "survived": it.survived, "mean_damage_dealt": it.damage});
        json!({
            "games": self.games,
            "seed": self.simulation.seed,
            "autopilot": by_side(&|side| json!(self.skill(side))),
            "wins": by_side(&|side| json!(self.wins(Some(side)))),
            "draws": self.wins(None),
            "intervals": by_side(&|side| json!(interval(self.wins(Some(side)), self.games))),
            "turns": {"shortest": shortest, "mean": mean, "longest": longest},
            "objectives": self.objectives().map(objective).collect::<Value>(),
            "ships": self.ships().iter().map(ship).collect::<Value>(),
            "winners": self.totals.games.values().map(|game| json!(game.0)).collect::<Value>(),
        })
    }

    pub fn chart(&self, title: &str) -> Vec<u8> {
        let bar = |label: String, side: Option<&Side>, times: u32, note: String| Bar {
            label,
            colour: render::side_style(&self.view, side).colour,
            share: self.share(times),
            interval: None,
            note,
        };
        let wins = self.outcomes().map(|side| Bar {
            interval: Some(interval(self.wins(side), self.games)),
            ..bar(
                self.outcome_label(side),
                side,
                self.wins(side),
                self.odds(side),
            )
        });
        let objectives = self.objectives().map(|(objective, met)| {
            bar(
                report::objective(&self.view, objective),
                Some(&objective.side),
                met,
                percent(self.share(met)),
            )
        });
        let ships = self.ships().into_iter().map(|it| {
            let note = format!(
                "{}, and deals {:.1} damage",
                percent(self.share(it.survived)),
                it.damage
            );
            bar(
                self.view.name(it.ship.id).to_owned(),
                it.ship.side.as_ref(),
                it.survived,
                note,
            )
        });
        render::bar_chart(
            &format!(
                "{title}: {} of {:.1} turns on average",
                count(self.games, "game"),
                self.turns().1
            ),
            &[
                ("Wins, with the 95% interval", wins.collect()),
                ("Objectives met", objectives.collect()),
                ("Ships that survive", ships.collect()),
            ],
        )
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
