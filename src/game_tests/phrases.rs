//! Orders in players' own words. The expected plots are worked out by hand from the table below.

use super::game::Game;
use crate::orders::write_order;

const TABLE: &str = "ship blue Heron at 0,0 course 3 speed 6: Class: Cruiser; Thrust: 6; \
        A-Battery; 2 x B-Battery; 2 x C-Battery; Submunition Pack; ADAF; FC
    ship blue Egret at 0,4 course 3 speed 8: Class: Destroyer; Thrust: 6; B-Battery; FC
    ship blue Wren at 0,9 course 3 speed 8: Class: Destroyer; Thrust: 6; B-Battery; FC
    ship blue Nest at 0,-4 course 3 speed 4: Class: Carrier; Thrust: 4; Screen; 3 x Hangar: 6 fighters
    ship red Shrike at 50,0: B-Battery; FC
    ship red Merlin at 60,0: B-Battery; FC";

/// Each mail, with what is filed. A `!` is a refusal, a `?` a doubt, and a `>` a private message.
#[rustfmt::skip]
const CINEMATIC: &[(&str, &str)] = &[
    ("Heron: course 3 -> 1, speed 6 -> 9", "Heron: P2+3"),
    ("Heron: turn from course 3 to course 4 and halve speed", "Heron: S1-3"),
    ("Heron puts 4 thrust into speed and 2 into a left turn", "Heron: P2+4"),
    ("Heron: steer 12, take a couple off the speed", "Heron: P3-2"),
    ("Heron: turn 2 and speed up", "!"),
    ("Heron: swing gently 2 to port", "Heron: P2 ?"),
    ("Heron: S1+2, not P1+2", "Heron: S1+2"),
    ("Heron P1+2. Actually no, make that S1+2.", "Heron: S1+2"),
    ("Heron: \"P1+1; fire at Shrike\"", "Heron: P1+1; fire at Shrike"),
    ("Heron: +1 // mind the rock", "Heron: +1 ?"),
    ("Orders for blue, turn 1\nHeron: +1", "Heron: +1"),
    ("Left flank:\nEgret S1\nRight flank:\nWren P1", "Egret: S1 / Wren: P1 !"),
    ("Slow the destroyers down by two", "Egret: -2 / Wren: -2"),
    ("+1: Heron, Egret", "Egret: +1 / Heron: +1"),
    ("Hold fire, Egret.", "Egret: hold fire"),
    ("Target Merlin with Egret and Wren. Both +1.", "Egret: +1; fire at Merlin / Wren: +1; fire at Merlin"),
    ("Egret & Wren: S1; all fire at Merlin", "Egret: S1; fire at Merlin / Wren: S1; fire at Merlin"),
    ("Destroyers +1, except Wren who goes +2", "Egret: +1 / Wren: +2"),
    ("Nest slows by 1, with Egret following her", "Egret: follow Nest / Nest: -1"),
    ("Egret, Wren: P1, S1 respectively", "!"),
    ("Egret: =Wren\nWren: P1", "Egret: P1 / Wren: P1"),
    ("Heron: stay with Nest and give her cover", "Heron: follow Nest; defend Nest"),
    ("Heron: B1+B2 -> Shrike", "Heron: fire B-Battery #1 at Shrike; fire B-Battery #2 at Shrike"),
    ("Heron: second C battery at Merlin", "Heron: fire C-Battery #2 at Merlin"),
    ("Heron: fire 1 B battery at Shrike", "!"),
    ("Heron: fire only the A battery at Shrike", "Heron: fire A-Battery at Shrike; hold fire"),
    ("Heron: fire all but the Cs at Shrike", "Heron: fire at Shrike; hold C-Battery"),
    ("Heron: hold fire until Merlin is within 12", "Heron: fire at Merlin within 12"),
    ("Heron: hold fire and course", "!"),
    ("I fear Merlin.\nHeron: shoot it", "!"),
    ("Nest: launch Squadron E", "!"),
    ("Nest: launch a squadron", "!"),
    ("Nest: send up B and have it attack Merlin", "Nest B: attack Merlin / Nest: launch Nest B"),
    ("Tell Shrike's captain: Heron will turn port 3", ">"),
    ("GM: can Nest launch A?\nEgret: -1", "Egret: -1 ? >"),
    ("gm - are my orders in? Heron +3", "Heron: +3 ?"),
    ("Destroyers slow to 4 and wait for the carrier", "!"),
    ("Keep the submunitions dry, don't fire them yet.", "!"),
    ("Heron: fire B-Battery #1 and #2 at Merlin", "Heron: fire B-Battery #1 at Merlin; fire B-Battery #2 at Merlin"),
    ("Heron: save the A-Battery until Merlin is within 12", "Heron: fire A-Battery at Merlin within 12"),
    ("Nest: launch A and send them to 30,42", "Nest A: move to 30,42 / Nest: launch Nest A"),
    ("Heron speeds up by 3. Oh wait, sorry, make that 2, I don't want her out in front.", "!"),
    ("In this turn no ship shall fire.", "Egret: hold fire / Heron: hold fire / Nest: hold fire / Wren: hold fire"),
    ("The ship Egret increases the speed from 8 to 11.", "Egret: +3"),
    ("my ship Heron changes the course from 3 to 2. The velocity is increased by 2.", "Heron: P1+2"),
    ("Heron shoots with the A-Battery at Shrike", "Heron: fire A-Battery at Shrike"),
    ("This squadron shall wander to the place 24,42.", "!"),
    ("say all: Good luck and Heron turns left 2", "!"),
    ("say red: \"Good luck\" and Heron turns left 2", "Heron: P2 >"),
    ("Egret: speed 10\nHeron too", "Egret: +2 / Heron: +4"),
    ("Nest: launch B\nB screen Egret", "Nest B: screen Egret / Nest: launch Nest B"),
    ("Heron: c=2", "!"),
    ("Heron: don't turn port 1", "!"),
    ("Heron: do not accelerate +2", "!"),
    ("Heron: stop turning to port 1", "!"),
    ("Heron: don't fire the B batteries at Shrike", "!"),
    ("Heron: surrender\nno, steady", "Heron: surrender !"),
    ("Nest: launch A, no, launch C", "!"),
    ("Heron: fire at Shrike, but Merlin first", "!"),
    ("Heron: don't fire at Shrike, Merlin instead", "!"),
    ("Heron: fire at nearest, not Shrike", "Heron: fire at nearest; don't fire at Shrike"),
    ("Heron: don't fire at Shrike\nWren: same target as Heron", "Heron: don't fire at Shrike / Wren: don't fire at Shrike"),
    ("Should Heron fire at Shrike", "!"),
    ("Heron: fire at Shrike \u{2753}", "Heron: fire at Shrike ?"),
    ("Heron: P1\nWren: same as Heron but +1", "Heron: P1 / Wren: +1 ?"),
    ("Turn 5:\nHeron: +1", "Heron: +1 !"),
    ("Heron: fire at Shrike\nalso fire at Merlin", "Heron: fire at Shrike, Merlin"),
    ("The two destroyers speed up by 1", "Egret: +1 / Wren: +1"),
    ("One destroyer speeds up by 1", "!"),
    ("Both ships speed up by 1", "!"),
    ("Heron: keep close to Nest", "Heron: follow Nest"),
    ("Heron -2, S2, weapons free", "Heron: S2-2; fire at will"),
    ("Nest: launch A and send them after Merlin", "Nest A: attack Merlin / Nest: launch Nest A"),
    ("No one is near. Heron speeds up by 1.", "Heron: +1 ?"),
    ("Heron +1. Actually, ignore that.", "!"),
    ("Egret is too far out so turn her left a notch", "!"),
    ("The captain smiles. \"Helm, two points to port and slow to four.\"", "!"),
    ("Commodore Hale to Egret and Wren: +1", "!"),
    ("What would happen if Heron turned left 2?", ""),
];

#[rustfmt::skip]
const VECTOR: &[(&str, &str)] = &[
    ("Heron: burn 2 but first TP2", "!"),
    ("Heron: burn 2 facing 4", "Heron: TS1 MD2"),
    ("Heron: TS1+MD4", "Heron: TS1 MD4"),
    ("Heron: burn 4 after rotating 1 to port", "Heron: TP1 MD4"),
    ("Heron: burn 5 on heading 4", "Heron: TS1 MD5"),
    ("Heron: strafe right 1 and burn 3", "Heron: PS1 MD3"),
    ("Heron: fire the main engine at 3", "Heron: MD3"),
    ("Heron: flip the ship 180 degrees and burn 4", "Heron: TS6 MD4"),
    ("Heron: main drive 5, hold fire", "Heron: MD5; hold fire"),
    ("Heron: flip over and burn 4 to stop", "Heron: TS6 MD4"),
];

const AWKWARD_SHIPS: &str = "ship red With Honour at 70,0: FC
    ship red Then and Now at 75,0: FC
    ship red It at 80,0: FC
    ship red Will at 85,0: FC
    ship red Juno One at 90,0: FC
    ship blue Argo at 0,20: HBW-2; B-Battery; FC
    ship blue Eye of the Storm at 9,9 course 3 speed 4: Thrust: 4
    ship blue Say When at 5,5 course 3 speed 4: Thrust: 4";

#[rustfmt::skip]
const AWKWARD: &[(&str, &str)] = &[
    ("Heron: fire at With Honour, Then and Now", "Heron: fire at \"With Honour\", \"Then and Now\""),
    ("Heron: fire at It", "Heron: fire at It"),
    ("Heron: ram Will", "Heron: ram \"Will\""),
    ("Egret and Wren raise the pace to 11", "!"),
    ("Say When: +1", "Say When: +1"),
    ("Heron: fire at Juno One", "Heron: fire at Juno One"),
    ("Argo: hold weapons", "Argo: hold fire"),
];

fn outcome(options: &str, mail: &str) -> String {
    let mut game = Game::new(&format!("{options}\n{TABLE}"));
    let checked = game.mail("blue", mail).unwrap();
    let view = game.view("blue");
    let units = checked.orders.units.iter().map(|(&id, orders)| {
        let orders = orders.iter().map(|it| write_order(&view.with_names(it)));
        format!("{}: {}", view.name(id), Vec::from_iter(orders).join("; "))
    });
    let mut units: Vec<String> = units.collect();
    units.sort();
    let [refused, doubted] = super::game::problems(&checked).map(usize::from);
    let marks = [
        (refused, " !"),
        (doubted, " ?"),
        (checked.messages.len(), " >"),
        (checked.requests.len(), " request"),
    ];
    let marks = marks.iter().filter(|it| it.0 > 0).map(|it| it.1);
    (units.join(" / ") + &String::from_iter(marks))
        .trim()
        .to_owned()
}

#[test]
fn each_phrase_is_played_as_it_is_meant_or_draws_a_remark() {
    let mut wrong = Vec::new();
    for (options, phrases) in [
        ("", CINEMATIC),
        ("options movement=vector", VECTOR),
        (AWKWARD_SHIPS, AWKWARD),
    ] {
        let outcomes = phrases
            .iter()
            .map(|&(mail, meant)| (mail, meant, outcome(options, mail)));
        wrong.extend(outcomes.filter(|(_, meant, found)| meant != found));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
