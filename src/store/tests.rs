use super::*;
use crate::model::{Battle, Deployment, Edge, Goal, Objective, Side, UnitId};
use crate::rulebook::{Options, Sequence};
use tempfile::TempDir;

/// A game with nothing but its start.
fn game() -> (TempDir, PathBuf) {
    let scratch = TempDir::new().unwrap();
    let home = scratch.path().join("game");
    let (draft, store) = Draft::begin(&home).unwrap();
    let change = store.begin().unwrap();
    let state = State::new(Battle::default(), Options::default(), "hash".into());
    change.write_state(&state, &[], None).unwrap();
    change.write("mail/outbox/old.eml", "old").unwrap();
    change.commit("new").unwrap();
    draft.publish().unwrap();
    (scratch, home)
}

fn open(home: &Path) -> Result<Store, Error> {
    Store::open(home, Duration::ZERO)
}

#[test]
fn a_change_that_is_dropped_leaves_no_trace() {
    let (_scratch, home) = game();
    let before = entries(&home).unwrap();
    let store = open(&home).unwrap();
    let mut change = store.begin().unwrap();
    change.write("mail/outbox/new.eml", "new").unwrap();
    change.relocate("mail/outbox/old.eml", "mail/withdrawn/old.eml");
    drop(change);
    assert_eq!(store.outbox().unwrap(), ["old.eml"]);
    assert_eq!(entries(&home).unwrap(), before);
}

#[test]
fn the_next_command_finishes_a_committed_change() {
    let (_scratch, home) = game();
    let store = open(&home).unwrap();
    fs::write(home.join(SENT), "in the way").unwrap();
    let mut change = store.begin().unwrap();
    change.relocate("mail/outbox/old.eml", "mail/withdrawn/old.eml");
    change.write("mail/outbox/new.eml", "new").unwrap();
    change.write("mail/sent/done.eml", "done").unwrap();
    assert!(matches!(change.commit("turn"), Err(Error::Unfinished(_))));
    drop(store);

    fs::remove_file(home.join(SENT)).unwrap();
    let store = open(&home).unwrap();
    assert_eq!(store.finished(), Some("turn"));
    assert_eq!(store.outbox().unwrap(), ["new.eml"]);
    assert_eq!(store.list(SENT).unwrap(), ["done.eml"]);
    assert_eq!(store.list(WITHDRAWN).unwrap(), ["old.eml"]);
}

#[test]
fn a_change_cannot_write_outside_the_game() {
    let (scratch, home) = game();
    let store = open(&home).unwrap();
    let change = store.begin().unwrap();
    assert!(change.write("../../../escaped", "x").is_err());
    assert!(change.write(scratch.path().join("escaped"), "x").is_err());
    assert_eq!(entries(scratch.path()).unwrap(), ["game"]);
}

#[test]
fn the_lock_keeps_a_second_command_out_until_the_first_ends() {
    let (_scratch, home) = game();
    let first = open(&home).unwrap();
    assert!(matches!(open(&home), Err(Error::Busy(_))));
    drop(first);
    assert!(Store::open(&home, Duration::from_secs(5)).is_ok());
}

#[test]
fn a_draft_never_replaces_a_game_and_clears_up_after_itself() {
    let (scratch, home) = game();
    assert!(matches!(Draft::begin(&home), Err(Error::Exists(_))));
    drop(Draft::begin(&scratch.path().join("other")).unwrap());
    assert_eq!(entries(scratch.path()).unwrap(), ["game"]);
}

#[test]
fn sides_get_distinct_harmless_folders() {
    let sides = ["gm", "../..", "Île d'Or", "ile dor", "orders", "a/b"].map(Side::new);
    let folders = ["gm-2", "side", "ile-dor", "ile-dor-2", "orders-2", "a-b"];
    assert_eq!(side_folders(&sides), folders);
    assert_eq!(file_name("..\\art/../big:ship.gif"), "big_ship.gif");
    assert_eq!(file_name("art/.."), "file");
}

#[test]
fn a_move_half_comes_before_the_end_of_its_turn() {
    let two_phase = Options {
        sequence: Sequence::TwoPhase,
        ..Options::default()
    };
    let half = Stage::end_of(2).next(&two_phase);
    assert_eq!(half.to_string(), "003-move");
    assert_eq!("3-move".parse(), Ok(half));
    assert_eq!(half.next(&two_phase), Stage::end_of(3));
    assert!(half.follows(Stage::end_of(2)) && Stage::end_of(3).follows(half));
    assert!(!Stage::end_of(4).follows(half) && !half.follows(half));
}

/// Windows refuses such a rename, so every rename of every unit test is checked.
#[cfg(target_os = "linux")]
pub(super) fn assert_nothing_is_open_in(folder: &Path) {
    let Ok(folder) = folder.canonicalize() else {
        return;
    };
    let handles = fs::read_dir("/proc/self/fd").unwrap().flatten();
    let mut open = handles.filter_map(|handle| fs::read_link(handle.path()).ok());
    assert_eq!(
        open.find(|file| file.starts_with(&folder)),
        None,
        "open during a rename"
    );
}

#[cfg(target_os = "linux")]
#[test]
#[should_panic = "open during a rename"]
fn a_rename_with_a_file_open_inside_is_caught() {
    let (_scratch, home) = game();
    let _store = open(&home).unwrap();
    change::rename(&home, &home.with_file_name("moved")).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn the_lock_is_open_for_reading_and_writing_as_windows_needs() {
    use std::os::fd::AsRawFd;
    let (_scratch, home) = game();
    let lock = open(&home).unwrap()._lock.unwrap();
    let facts = fs::read_to_string(format!("/proc/self/fdinfo/{}", lock.as_raw_fd())).unwrap();
    let flags = facts
        .lines()
        .find_map(|line| line.strip_prefix("flags:"))
        .unwrap();
    let (access_or_append, read_write) = (0o2003, 0o2);
    assert_eq!(
        u32::from_str_radix(flags.trim(), 8).unwrap() & access_or_append,
        read_write
    );
}

#[test]
fn a_draft_takes_the_place_of_a_folder_that_holds_only_a_file_managers_files() {
    let scratch = TempDir::new().unwrap();
    let home = scratch.path().join("game");
    fs::create_dir(&home).unwrap();
    fs::write(home.join("Thumbs.db"), "x").unwrap();
    let (draft, _store) = Draft::begin(&home).unwrap();
    assert!(matches!(Draft::begin(&home), Err(Error::Busy(_))));
    draft.publish().unwrap();
    assert_eq!(entries(&home).unwrap(), [LOCK]);
    assert_eq!(entries(scratch.path()).unwrap(), ["game"]);
}

#[test]
fn no_name_is_one_that_windows_keeps_for_a_device() {
    let sides = ["CON", "com1", "LPT9", "com10", "nul"].map(Side::new);
    assert_eq!(
        side_folders(&sides),
        ["con-2", "com1-2", "lpt9-2", "com10", "nul-2"]
    );
    assert_eq!(file_name("art/Aux.tar.gif"), "_Aux.tar.gif");
    assert_eq!(
        ["ship.gif", "prn.gif", "a:b.gif", "ship."].map(is_portable),
        [true, false, false, false]
    );
}

#[test]
fn a_game_before_its_battle_is_saved_whole_and_comes_before_turn_0() {
    let (_scratch, home) = game();
    let (store, side) = (open(&home).unwrap(), Side::new("blue"));
    let mut battle = Battle {
        setting_up: Some(vec![Deployment {
            shipyard: Vec::new(),
            banned: vec!["Nova Cannon".to_owned()],
            side: side.clone(),
            points: Some(1500),
            zone: Default::default(),
            max_speed: 12,
            unplaced: Default::default(),
        }]),
        objectives: vec![Objective {
            named: vec!["merchant".to_owned()],
            turns: None,
            held: 0,
            side,
            goal: Goal::ExitBy(Edge::East),
            ships: vec![UnitId(1)],
            count: Some(1),
            points: 300,
            wins: true,
            secret: true,
            met: None,
        }],
        ..Battle::default()
    };
    battle
        .history
        .damage
        .insert(UnitId(1), [(UnitId(2), 5)].into());
    let change = store.begin().unwrap();
    let state = State::new(battle.clone(), Options::default(), "hash".into());
    change.write_state(&state, &[], None).unwrap();
    change.commit("new").unwrap();

    assert!(store.has("turns/setup/state.json"));
    assert_eq!(store.stages().unwrap(), [Stage::SETUP, Stage::START]);
    assert_eq!(Stage::SETUP.next(&state.options), Stage::START);
    assert!(Stage::START.follows(Stage::SETUP));
    assert_eq!(store.state(Stage::SETUP).unwrap().battle, battle);
}
