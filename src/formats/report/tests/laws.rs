//! What we write reads back the same, and no text makes a reader panic.

use super::*;
use crate::model::*;
use crate::rulebook::editions::edition;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

const SYSTEMS: &str = "A-Battery|Class 2 Beam|HBW-2|Submunition Pack|Cloaking Field|Capacitor: 2/4\
    |HBW Capacitor: 6|Jump Engine Capacitor: 0|Fire Control|Screen|Screen (2)|Level 3 Screen|Drive\
    |Jump Engines|DCP|PDS|ADAF|ADFC|Hangar Bay|Fighter Bay|Sensors|Sensors (superior)\
    |Enhanced Sensors|ECM|ECM (area)|Missile|Missile (needle)|EMP Missile|SML|SMR|SMR (ER)\
    |Magazine: 1|ER Magazine: 3|Minelayer: 0|Minesweeper|Bridge|Life Support|Power Core";

const NOTES: &str = "|||hit Heron; 2 pts|missed, destroyed|Heron DESTROYED|(F) spent|3|OK|- \"so\"\
    |6 heavy fighters|launched A|fired at Heron|feeds nothing|Yes|uses magazine 9";

fn one_of(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split('|').collect::<Vec<_>>())
}

fn motion() -> impl Strategy<Value = Motion> {
    let eighths = |range: std::ops::Range<i32>| range.prop_map(|n| f64::from(n) / 8.0);
    let parts = (
        eighths(-900..900),
        eighths(-900..900),
        eighths(0..96),
        eighths(0..200),
    );
    (parts, 1..=12_i64).prop_map(|((x, y, points, velocity), facing)| Motion {
        position: Point::new(x, y),
        heading: points * 30.0,
        facing: Course::new(facing).unwrap(),
        velocity,
    })
}

fn any_system() -> impl Strategy<Value = System> {
    use Condition::{Destroyed, Halved, Working, Wrecked};
    let listed = vec(select(&FiringArc::EVERY[..]), 0..4).prop_map(Arcs::from_iter);
    let arcs = prop_oneof![4 => listed, 1 => Just(Arcs::All)];
    let condition = select(&[Working, Working, Halved, Destroyed, Wrecked][..]);
    let book = book(edition("ft2"));
    let parts = (
        one_of(SYSTEMS),
        arcs,
        condition,
        any::<bool>(),
        one_of(NOTES),
    );
    parts.prop_map(move |(line, arcs, condition, spent, note)| System {
        arcs,
        condition,
        spent: spent || note.starts_with("fired") || note.starts_with("launched"),
        note: note.to_owned(),
        ..system(line, &book).unwrap()
    })
}

/// The `pick`th of some indexes, where one past the last is none.
fn chosen(ship: &Ship, pick: usize, fits: fn(SystemKind) -> bool) -> Option<SystemIndex> {
    let all = ship
        .indexes()
        .filter(|&index| fits(ship.systems[index].kind));
    all.clone().nth(pick % (all.count() + 1))
}

prop_compose! {
    fn any_ship()(
        systems in vec((any_system(), 0..99_usize), 0..14),
        rows in vec(0..9_u32, 1..6),
        numbers in [0..40_u32, 0..9_u32, 0..9_u32],
        flags in any::<[bool; 4]>(),
        log in vec(one_of("3 pts from Heron|Mass: lost|PDAF - DESTROYED"), 0..3),
    ) -> Ship {
        let [damage, thrust, armour] = numbers;
        let mut ship = Ship {
            mass: flags[0].then_some(damage),
            hull: Some(Hull { damage: damage.min(rows.iter().sum()), rows }),
            armour: Armour::of((0..armour % 4).map(|layer| Layer {
 plain: Boxes { max: armour * (layer % 2), left: armour / 2 * (layer % 2) },
 regenerating: Boxes { max: layer, left: layer / 2 },
}).chain([Layer { plain: Boxes::whole(armour), ..Layer::default() }])),
            systems: systems.iter().map(|(system, _)| system.clone()).collect(),
            stats: [("heat".to_owned(), i64::from(thrust) - 4)].into(),
            merchant: flags[1],
            decoy: flags[2],
            log: log.into_iter().map(String::from).collect(),
            ..Ship::default()
        };
        ship.thrust_rating = ship.has(SystemKind::Drive).then_some(thrust);
        ship.state.rolled = flags[3];
        ship.state.bridge_out_until = [None, Some(4), Some(u32::MAX)][armour as usize % 3];
        for (index, &(_, pick)) in systems.iter().enumerate() {
            let owner = chosen(&ship, pick, |kind| !matches!(kind, SystemKind::Capacitor { .. }));
            let store = chosen(&ship, pick, |kind| matches!(kind, SystemKind::Magazine { .. }));
            match &mut ship.systems[index].kind {
                SystemKind::Capacitor { feeds, .. } => *feeds = owner,
                SystemKind::SalvoLauncher { magazine } => *magazine = store,
                _ => {}
            }
        }
        ship
    }
}

prop_compose! {
    fn any_record()(
        ship in any_ship(),
        class in one_of("|Osprey-class 'Cruiser'|Tanker|Dummy"),
        status in select(&[Status::Active, Status::Due(2), Status::Jumped][..]),
        own in motion(),
        groups in vec((select(&FighterKind::VARIANTS[..7]), 0..=6_u32, 0..99_usize, motion()), 0..4),
    ) -> Record {
        let squadron = |(index, (kind, fighters, pick, motion))| {
            let status = match fighters {
                0 => Status::Destroyed,
                _ => [Status::Active, Status::Aboard, Status::Removed][pick % 3],
            };
            let squadron = Squadron {
                bay: chosen(&ship, pick, |kind| kind == SystemKind::Bay),
                endurance_used: pick as u32 % 4,
                torpedoes_gone: pick % 5 == 0,
                note: ["", "destroyed; 2 ftrs"][pick % 2].to_owned(),
                ..Squadron::new(Squadron::nth_letter(index), kind, fighters)
            };
            let name = format!("Kestrel {}", squadron.letter);
            Unit {
                status,
                motion: if status == Status::Active { motion } else { own },
                ..Unit::new(name, fighter_class(kind), Body::Squadron(squadron))
            }
        };
        let squadrons = groups.into_iter().enumerate().map(squadron).collect();
        let unit = Unit {
            side: Some(Side::new("red")),
            captain: Some("Ada Vane <ada@example.org>".to_owned()),
            status,
            motion: own,
            plot: Some(Plot::STEADY),
            ..Unit::new("RNS Kestrel", class, Body::Ship(Box::new(ship)))
        };
        Record { unit, squadrons, placed: true }
    }
}

/// Pieces of every format, to be strung together at random.
const SCRAPS: &str = "\n|\n|\n|\n  |\nShip: |\nSystems:\n|Hull: |Location: |Thrust: |Status: |Stat: \
    |Damage Log:|Bay|Squadron |Fighter #|Capacitor|HWB-2|SML|magazine |feeds |bay |fighters|x |#|(|)\
    |[|]|:|/|,|;| - |-|\"| |  |\t|0|1|7|1000000|4294967296|1e999|é|İ|\nhouse  1  Gun  |d6|beam(|sum(\
    |*|<=|stat |only |{|}|\"ships\":|\"hull\":|\"systems\":|\"name\":|null";

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn what_we_write_reads_back(records in vec(any_record(), 1..3), fb in any::<bool>()) {
        let rules = if fb { edition("fb") } else { edition("ft2") };
        let reports: Vec<String> = records.iter().map(|r| write_record(r, &book(rules))).collect();
        let text = reports.join("\n");
        let read = read(&Source::new("test", &text), &book(rules));
        let mut found = read.map_err(|errors| TestCaseError::fail(errors.to_string()))?.value;
        for record in &mut found {
            record.squadrons.sort_by(|one, other| one.name.cmp(&other.name));
        }
        prop_assert_eq!(found, records, "{}", text);
    }

    #[test]
    fn any_text_gives_a_result_or_an_error(scraps in vec(one_of(SCRAPS), 0..60)) {
        let (book, text) = (book(edition("ft2")), scraps.concat());
        let source = |start: &str| Source::new("test", &format!("{start}{text}"));
        let stats = declared_stats(&source(""));
        let failures = [
            read(&source("Ship: Kestrel\nSystems:\n  "), &book).err(),
            crate::formats::fleet::read(&source("{"), &book).err(),
            factors::extend(&mut book.clone(), &source("house  1  Gun  "), &stats).err(),
        ];
        prop_assert!(failures.iter().flatten().all(Diagnostics::has_errors));
    }
}
