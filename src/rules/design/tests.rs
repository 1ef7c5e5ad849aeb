use super::*;
use crate::formats::{Source, factors, report};
use crate::model::Unit;
use crate::rulebook::editions::edition;

/// Appraises a report whose lines are parted by `|`.
fn appraised(edition: &'static Edition, lines: &str) -> (Option<Appraisal>, u32) {
    let book = factors::usual_book(edition);
    let source = Source::new("test", &format!("Ship: Test|{lines}").replace('|', "\n"));
    let record = report::read(&source, &book).unwrap().value.remove(0);
    let groups: Vec<_> = record.squadrons.iter().filter_map(Unit::squadron).collect();
    let ship = record.unit.ship().unwrap();
    (appraise(ship, &groups, &book), points(ship, &groups, &book))
}

fn figures(edition: &'static Edition, lines: &str) -> (u64, u64, u64, Vec<DesignFault>) {
    let appraisal = appraised(edition, lines).0.unwrap();
    let (used, room) = (appraisal.used, appraisal.room);
    (used, room, appraisal.points, appraisal.faults)
}

#[test]
fn an_ft2_cruiser_pays_for_arcs_and_for_its_third_fire_control() {
    // Hull 60, FTL 30, drive 75, A 10, C 5, screen 25, ADAF 10, fire control 10, missile 6.
    let ship = "Mass: 30|Thrust: 5|FTL: Yes|A-Battery (F/S)|C-Battery|Screen|ADAF\
                |3 x Fire Control|Missile";
    assert_eq!(figures(edition("ft2"), ship), (15, 15, 231, vec![]));
}

#[test]
fn an_ft2_bay_includes_a_standard_group() {
    // Hull 240, drive 480, and 20, 38 and 20 for the bays. Without FTL it has 90 of room.
    let ship = "Mass: 120|Thrust: 2|Bay - 6 fighters|Bay - 6 torpedo fighters|Bay - empty";
    assert_eq!(figures(edition("ft2"), ship), (18, 90, 798, vec![]));
}

#[test]
fn an_ft2_merchant_has_a_tenth_of_its_mass_for_systems() {
    // Hull 60, FTL 40, drive 80, torpedo 15.
    let ship = "Class: Tanker|Mass: 40|Thrust: 2|FTL: Yes|Pulse Torpedo (F)";
    let overweight = vec![DesignFault::Overweight];
    assert_eq!(figures(edition("ft2"), ship), (5, 4, 195, overweight));
}

#[test]
fn ft2_limits_hull_armour_thrust_screens_parties_and_arcs() {
    let ship = "Mass: 36|Thrust: 9|Hull: 20|Armour: 2|Needle Beam (P/F)|4 x Screen|5 x DCP";
    let expected = [
        DesignFault::Arcs {
            system: SystemIndex(0),
            most: 1,
        },
        DesignFault::Parties { most: 4 },
        DesignFault::HullNot { boxes: 18 },
        DesignFault::Armour,
        DesignFault::Thrust { most: 8 },
        DesignFault::Screens { most: 3 },
    ];
    assert_eq!(figures(edition("ft2"), ship).3, expected);
}

#[test]
fn fb_masses_add_up_with_halves_rounded_up() {
    // Structure: hull 19, armour 4, drive 11.25 as 11, FTL 7.5 as 8. That is 42, at 2 points.
    // Systems: screen 4, beam 10, bay 9, launcher 3, magazine 6. That is 32, at 3 points.
    // With the base 75, a fire control at 4 and heavy fighters at 30: 289.
    let ship = "Mass: 75|Thrust: 3|FTL: Yes|Hull: 19|Armour: 4|Screen|Class 4 Beam (FP/F)\
                |Bay - 6 heavy fighters|SML (3-arc)|Magazine: 2 salvos, ER|Fire Control";
    assert_eq!(figures(edition("fb"), ship), (75, 75, 289, vec![]));
}

#[test]
fn fb_asks_for_a_tenth_in_hull_and_no_mass_to_spare() {
    let expected = [
        DesignFault::HullUnder { boxes: 5 },
        DesignFault::LauncherWithoutMagazine,
        DesignFault::Underweight,
    ];
    assert_eq!(figures(edition("fb"), "Mass: 50|Hull: 4|SML").3, expected);
}

#[test]
fn a_heavy_beam_has_no_price() {
    let (appraisal, points) = appraised(edition("ft2"), "Mass: 20|PDAF|HBW-2 (F)");
    assert_eq!(
        (appraisal.unwrap().unpriced, points),
        (vec![SystemIndex(1)], 43)
    );
}

#[test]
fn stated_points_win_and_no_mass_is_worth_nothing() {
    assert_eq!(appraised(edition("ft2"), "Mass: 20|Points: 77").1, 77);
    assert_eq!(appraised(edition("ft2"), "PDAF"), (None, 0));
}
