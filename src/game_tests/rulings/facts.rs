//! All that is true of a unit or a game, as short phrases for a case to quote.
//!
//! A case can claim only what is listed here. It cannot deny anything, so a slip of the pen fails.

use crate::forecast;
use crate::game_tests::game::Game;
use crate::lookup::Miss;
use crate::model::{
    Attack, AttackResult, Body, EventKind, Order, Ship, SystemIndex, SystemKind, Unit, UnitId,
};
use crate::orders::{Reason, write_order};
use crate::rulebook::RepairRoll;
use crate::rules;
use serde::Serialize;
use serde_json::Value;

/// Whether a fact starts with the words of a claim. Numbers need agree only to a thousandth.
pub fn says(fact: &str, claim: &str) -> bool {
    let mut words = fact.split([' ', ',']);
    claim.split([' ', ',']).all(|claimed| {
        let Some(word) = words.next() else {
            return false;
        };
        match (word.parse::<f64>(), claimed.parse::<f64>()) {
            (Ok(found), Ok(claimed)) => (found - claimed).abs() <= 0.001,
            _ => word == claimed,
        }
    })
}

pub struct Facts<'a> {
    game: &'a Game,
    list: Vec<String>,
}

impl<'a> Facts<'a> {
    pub fn of(game: &'a Game) -> Self {
        let list = Vec::new();
        Self { game, list }
    }

    fn add(&mut self, fact: String) {
        self.list.push(fact);
    }

    pub fn game(mut self) -> Vec<String> {
        let Game { battle, book, .. } = self.game;
        self.add(format!("turn {}", battle.turn));
        self.add(format!("units {}", battle.units.len()));
        if battle.half_played.is_some() {
            let is_quiet = !rules::anything_in_range(battle, book);
            self.add(if is_quiet { "quiet" } else { "awaits fire" }.to_owned());
        }
        if let Some(outcome) = &battle.outcome {
            self.add(format!("ended by {}", self.words(&outcome.ending)));
            self.list
                .extend(outcome.winners().map(|side| format!("{side} wins")));
            self.add(format!("winners {}", outcome.winners().count()));
            self.list
                .extend(outcome.winner.is_none().then(|| "drawn".to_owned()));
        } else {
            self.add("goes on".to_owned());
        }
        let scores = self.game.view("gm").scores();
        self.add(format!("scores {}", scores.len()));
        for score in scores {
            self.add(format!("{} scores {}", score.side, score.points));
        }
        for side in &battle.sides {
            for score in self.game.view(side.name()).scores() {
                self.add(format!("{side} thinks {} has {}", score.side, score.points));
            }
        }
        for (number, objective) in (1..).zip(&battle.objectives) {
            self.add(match objective.met {
                Some(turn) => format!("objective {number} met on {turn}"),
                None => format!("objective {number} open"),
            });
        }
        for event in &self.game.events {
            match &event.what {
                EventKind::Initiative { first, .. } => self.add(format!("{first} fires first")),
                EventKind::Said(words) => self.add(format!("heard {}", words.text)),
                _ => {}
            }
        }
        self.list
    }

    pub fn unit(mut self, unit: &Unit) -> Vec<String> {
        self.place_and_course(unit);
        self.orders(unit);
        for (&by, boxes) in self
            .game
            .battle
            .history
            .damage
            .get(&unit.id)
            .into_iter()
            .flatten()
        {
            self.add(format!("has lost {boxes} to {}", self.name(by)));
        }
        match &unit.body {
            Body::Ship(ship) => {
                self.ship(ship);
                if let Some(design) = rules::design::appraise(ship, &[], &self.game.book) {
                    self.add(format!("weighs {}", design.used));
                    self.add(format!("costs {}", design.points));
                    self.add(format!("cpv {}", self.words(&design.cpv)));
                }
            }
            Body::Squadron(group) => {
                let endurance = self.game.book.edition().endurance(group);
                self.add(format!("fighters {}", group.fighters));
                self.add(format!("endurance {endurance}"));
                self.add(format!("marines {}", group.marines));
            }
            _ => {}
        }
        for side in &self.game.battle.sides {
            let view = self.game.view(side.name());
            self.add(match view.contact(unit.id) {
                Some(seen) => format!("{side} knows {}", self.words(&seen.insight)),
                None => format!("{side} knows nothing"),
            });
            if let Some(size) = view.contact(unit.id).and_then(|seen| seen.size) {
                self.add(format!("{side} sees a {}", size.word()));
            }
            if let Some(seen) = view.contact(unit.id) {
                self.add(format!("{side} sees it {}", seen.status.word()));
            }
            self.add(format!("{side} calls it {}", view.name(unit.id)));
        }
        self.deeds(unit);
        self.list
    }

    fn place_and_course(&mut self, unit: &Unit) {
        let motion = unit.motion;
        self.add(unit.status.word().to_owned());
        self.add(format!("side {}", self.words(&unit.side)));
        self.add(format!(
            "at {:.4},{:.4}",
            motion.position.x, motion.position.y
        ));
        self.add(format!("course {}", motion.clock_heading()));
        self.add(format!("heading {:.4}", motion.heading));
        self.add(format!("facing {}", motion.facing));
        self.add(format!("speed {}", motion.velocity));
    }

    fn orders(&mut self, unit: &Unit) {
        let in_force = self.game.orders.in_force(unit);
        let written: Vec<String> = in_force.iter().map(|order| self.order(order)).collect();
        self.add(format!("orders [{}]", written.join(" / ")));
        let ships = std::iter::once(unit.id).collect();
        let forecasts = forecast::of_units(&self.game.view("gm"), &self.game.orders, &ships);
        for forecast in forecasts.into_iter().filter(|it| it.unit == unit.id) {
            if let Some(end) = forecast.flight.map(|flight| flight.end.position) {
                self.add(format!("will end at {:.4},{:.4}", end.x, end.y));
            }
            for (_, fault) in &forecast.conflicts {
                self.add(format!("warned {}", self.words(fault)));
            }
        }
    }

    fn ship(&mut self, ship: &Ship) {
        if let Some(hull) = &ship.hull {
            let rows: Vec<String> = hull.rows_left().iter().map(u32::to_string).collect();
            self.add(format!("hull {}", hull.left()));
            self.add(format!("damage {}", hull.damage));
            self.add(format!("rows {}", rows.join("/")));
        }
        self.add(format!("armour {}", ship.armour.left()));
        let layers: Vec<String> = ship
            .armour
            .layers
            .iter()
            .map(|it| it.left().to_string())
            .collect();
        self.add(format!("layers {}", layers.join("/")));
        self.add(format!("boarders {}", ship.boarders.len()));
        self.add(format!(
            "regenerating {}",
            ship.armour
                .layers
                .iter()
                .map(|it| it.regenerating.max)
                .sum::<u32>()
        ));
        self.add(format!("thrust {}", self.words(&ship.thrust())));
        for (name, value) in &ship.stats {
            self.add(format!("stat {name} {value}"));
        }
        for (index, system) in ship.indexed() {
            let label = ship.label(index);
            self.add(format!("{label} {}", self.words(&system.condition)));
            self.add(format!("{label} stock {}", system.details.stock));
            self.add(match system.kind {
                SystemKind::Capacitor {
                    charge, capacity, ..
                } => format!("{label} holds {charge} of {capacity}"),
                SystemKind::Magazine { salvos: stock, .. }
                | SystemKind::MineLayer { mines: stock } => format!("{label} holds {stock}"),
                _ => format!("{label} {}", if system.spent { "spent" } else { "unspent" }),
            });
        }
    }

    /// What the unit did and suffered in the last turn.
    fn deeds(&mut self, unit: &Unit) {
        let label =
            |system: SystemIndex| unit.ship().map_or(String::new(), |ship| ship.label(system));
        let (mut attacks, mut checks, mut parties, mut failures) = (0, 0, 0, 0);
        let game = self.game;
        for event in game.events.iter().filter(|it| it.unit == Some(unit.id)) {
            match &event.what {
                EventKind::Attack(attack) => {
                    attacks += 1;
                    self.attack(attack);
                }
                EventKind::Silent { system, fault, .. } => {
                    self.add(format!("{} silent {}", label(*system), self.words(fault)));
                }
                EventKind::OrderFailed { order, fault } => {
                    failures += 1;
                    self.add(format!("{} fails {}", self.order(order), self.words(fault)));
                }
                EventKind::Threshold { needs, .. } => {
                    checks += 1;
                    self.add(format!("checks on {needs}"));
                }
                EventKind::Repair { needs, dice, .. } => {
                    parties += match game.book.edition().repair {
                        RepairRoll::DieForEachParty => dice.len(),
                        RepairRoll::OneDie => usize::from(7 - needs),
                        RepairRoll::OneLowDie => usize::from(*needs),
                    };
                }
                EventKind::Trimmed { to, .. } => self.add(format!("trimmed to {to}")),
                EventKind::Ordered(_) | EventKind::Damaged { .. } => {}
                other => self.add(self.words(other)),
            }
        }
        self.add(format!("attacks {attacks}"));
        self.add(format!("checks {checks}"));
        self.add(format!("failures {failures}"));
        self.add(format!("parties {parties}"));
    }

    fn attack(&mut self, attack: &Attack) {
        let target = self.name(attack.target);
        let weapon = match attack.weapon.as_str() {
            "" => String::new(),
            weapon => format!("{weapon} "),
        };
        self.add(match &attack.result {
            AttackResult::Miss => format!("{weapon}misses {target}"),
            AttackResult::Hit(points) => format!("{weapon}hits {target} for {points}"),
            AttackResult::Kills(kills) => format!("{weapon}kills {kills} of {target}"),
            other => format!("{weapon}{}", self.words(other)),
        });
        self.add(format!("{weapon}range {:.4}", attack.range));
        for defence in &attack.defences {
            self.add(format!("{weapon}against {defence}"));
        }
        if let Some(arc) = attack.arc {
            self.add(format!("{weapon}arc {arc}"));
        }
        if let Some(needs) = attack.needs {
            self.add(format!("{weapon}needs {needs}"));
        }
    }

    pub fn reason(&self, reason: &Reason) -> String {
        match reason {
            Reason::Illegal { fault, fits, .. } => match fits {
                Some(plot) => format!("{}, try {plot}", self.words(fault)),
                None => self.words(fault),
            },
            Reason::Name { written, miss, .. } => match miss {
                Miss::Unknown { suggestion: None } => format!("unknown {written}, no hint"),
                Miss::Unknown {
                    suggestion: Some(name),
                } => format!("unknown {written}, try {name}"),
                Miss::Ambiguous(_) => format!("ambiguous {written}"),
                Miss::Elsewhere(_) => format!("foreign {written}"),
            },
            Reason::Remark(_) => "unreadable".to_owned(),
            Reason::BelowChat => "below-chat".to_owned(),
            Reason::DropsRestOfMove(_) => "drops-rest-of-move".to_owned(),
            Reason::EmptyGroup => "empty-group".to_owned(),
            Reason::TooManyOrders(_) => "too-many-orders".to_owned(),
            Reason::Circular => "circular".to_owned(),
            Reason::Ally(_) => "ally".to_owned(),
            Reason::Escort => "escort".to_owned(),
            Reason::Replaces(_, order) => format!("replaces {}", self.order(order)),
            Reason::Needless(_, order) => format!("keeps {}", self.order(order)),
            Reason::Drops(_, orders) => format!("drops {}", self.order(&orders[0])),
            Reason::StillStands(_, order) => format!("still has {}", self.order(order)),
            Reason::CannotStop(_, speed) => format!("slows to {speed}"),
            Reason::TakenAsSize(_, size) => format!("taken as {}", size.word()),
            Reason::Lacks(..) => "lacks-means".to_owned(),
            Reason::NotAimed(_) => "not-aimed".to_owned(),
            Reason::OneTarget(_) => "one-target".to_owned(),
            Reason::DeadAhead(_) => "dead-ahead".to_owned(),
            Reason::Settings(..) => "no-such-setting".to_owned(),
            Reason::NoHeading => "no-heading".to_owned(),
            Reason::NoUnit => "no-unit".to_owned(),
            Reason::GmOnly => "gm-only".to_owned(),
            Reason::MissingFile => "missing-file".to_owned(),
        }
    }

    fn order(&self, order: &Order) -> String {
        write_order(&order.map(|&id| self.name(id)))
    }

    fn name(&self, id: UnitId) -> String {
        let unit = self.game.battle.unit(id);
        unit.map_or(id.to_string(), |unit| unit.name.clone())
    }

    /// Anything as events.json spells it, without the punctuation and with names for ids.
    fn words(&self, value: &impl Serialize) -> String {
        let words: Vec<String> = match serde_json::to_value(value).unwrap() {
            Value::String(text) if text.len() == 16 => {
                return UnitId::try_from(text.clone()).map_or(text, |id| self.name(id));
            }
            Value::String(text) => return text,
            Value::Array(items) => items.iter().map(|item| self.words(item)).collect(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, value)| format!("{key} {}", self.words(value)))
                .collect(),
            Value::Null => return "none".to_owned(),
            other => return other.to_string(),
        };
        words.join(" ")
    }
}
