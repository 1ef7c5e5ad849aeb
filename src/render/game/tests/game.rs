//! A battle that a test can arrange by hand, seen by the league.

use crate::model::{
    Attack, AttackKind, AttackResult, Battle, Body, Cause, Event, EventKind, MapFile, MapHeader,
    Motion, Record, Ship, Side, Status, Unit,
};
use crate::render::Art;
use crate::render::chart::Chart;
use crate::render::fixtures::{art, header, motion};
use crate::render::game::{framing, whole_chart};
use crate::rulebook::editions::edition;
use crate::rulebook::{Options, Rulebook};
use crate::rules;
use crate::view::{View, Viewer};

pub struct Game {
    pub art: Art,
    pub battle: Battle,
    events: Vec<Event>,
    book: Rulebook,
}

pub fn ship(name: &str, side: &str, mass: u32, motion: Motion) -> Record {
    let ship = Ship {
        mass: Some(mass),
        hull: Some(edition("ft2").hull(mass.div_ceil(2), mass)),
        ..Ship::default()
    };
    let unit = Unit {
        side: Some(Side::new(side)),
        motion,
        ..Unit::new(name, "Sloop", Body::Ship(Box::new(ship)))
    };
    Record {
        unit,
        squadrons: Vec::new(),
        placed: true,
    }
}

/// Heron and Tern, of the league, and Skua, of the raiders, `apart` MU east of Heron.
pub fn skirmish(apart: f64) -> Vec<Record> {
    vec![
        ship("Heron", "league", 40, motion(20.0, 30.0, 3, 8.0)),
        ship("Tern", "league", 10, motion(20.0, 50.0, 12, 4.0)),
        ship("Skua", "raiders", 30, motion(20.0 + apart, 30.0, 9, 6.0)),
    ]
}

impl Game {
    pub fn new(records: Vec<Record>, options: Options) -> Self {
        Self::on(
            MapHeader {
                background: Some("starfield.gif".into()),
                ..header(100.0, 70.0)
            },
            records,
            options,
        )
    }

    pub fn on(header: MapHeader, records: Vec<Record>, options: Options) -> Self {
        let book = crate::formats::factors::book(options);
        let art = art(&header);
        let (battle, _) = rules::deploy(
            &MapFile {
                header,
                objects: Vec::new(),
            },
            records,
            &book,
        );
        Self {
            art,
            battle,
            events: Vec::new(),
            book,
        }
    }

    pub fn unit(&mut self, name: &str) -> &mut Unit {
        self.battle
            .units
            .iter_mut()
            .find(|unit| unit.name == name)
            .unwrap()
    }

    pub fn happen(&mut self, name: &str, what: EventKind) {
        let unit = Some(self.unit(name).id);
        self.events.push(Event { unit, what });
    }

    pub fn fire(&mut self, from: &str, at: &str, result: AttackResult) {
        let attack = Attack {
            kind: AttackKind::Gun,
            weapon: "Beam".into(),
            system: None,
            target: self.unit(at).id,
            range: 0.0,
            arc: None,
            needs: None,
            screens: 0,
            defences: Vec::new(),
            fields: Vec::new(),
            dice: Vec::new(),
            result,
        };
        self.happen(from, EventKind::Attack(attack));
    }

    pub fn damage(&mut self, name: &str, boxes: u32) {
        self.unit(name)
            .ship_mut()
            .unwrap()
            .hull
            .as_mut()
            .unwrap()
            .damage += boxes;
        self.happen(
            name,
            EventKind::Damaged {
                by: Cause::Gm,
                armour: 0,
                hull: boxes.into(),
            },
        );
    }

    pub fn destroy(&mut self, name: &str, turn: u32) {
        let unit = self.unit(name);
        (unit.status, unit.ended) = (Status::Destroyed, Some(turn));
    }

    pub fn view(&self) -> View {
        View::new(
            &self.battle,
            &self.events,
            &self.book,
            Viewer::Side(Side::new("league")),
        )
    }

    pub fn chart(&self) -> Chart<'_> {
        let view = self.view();
        whole_chart(&self.art, &view, framing::whole(&self.art, &view))
    }
}
